use std::thread::sleep;
use std::time::Duration;

use terra_world::{Bot, Difficulty, LinkKind, Scenario, TICKS_PER_SECOND};

use super::*;
use crate::app::scene::camera::centre_of;
use crate::app::scene::course::Courses;
use crate::app::scene::folk::Doing;
use crate::app::scene::lands::Beyond;

const LAKE: Command = Command::Erase { at: Cell::new(40, 30), radius: Some(5) };

fn paused() -> Look {
    Look { still: true, ..Look::default() }
}

/// Four settlements on an island, and one across a strait.
fn country() -> World {
    let is_land = |cell| Cell::new(40, 32).within(22, cell) || Cell::new(80, 32).within(11, cell);
    let mut world = World::sandbox_under(Ruleset::Peoples, &Grid::from_fn(100, 64, |x, y| is_land(Cell::new(x, y))), 1);
    world.apply(&Command::SetSettlers(false)).unwrap();
    run(&mut world, 120);
    let shore = |cell: &Cell| {
        world.tile(*cell).land && (!world.tile(cell.offset(1, 0)).land || !world.tile(cell.offset(-1, 0)).land)
    };
    let strait = (50..80).map(|x| Cell::new(x, 32)).filter(shore);
    for at in Vec::from_iter([Cell::new(31, 15), Cell::new(44, 12), Cell::new(55, 19)].into_iter().chain(strait)) {
        world.apply(&Command::Found { at }).unwrap();
    }
    run(&mut world, 120);
    let has = |kind| world.links().iter().any(|link| link.kind == kind);
    assert!(has(LinkKind::Road) && has(LinkKind::Ferry), "{:?}", world.links());
    world
}

fn run(world: &mut World, ticks: u64) {
    (0..ticks).for_each(|_| world.tick());
}

/// Polls for work that goes on in the background.
fn wait_until(mut is_done: impl FnMut() -> bool) {
    assert!((0..20_000).inspect(|_| sleep(Duration::from_millis(2))).any(|_| is_done()), "it never came");
}

fn game() -> World {
    Scenario::Island.level().under(Ruleset::Peoples).start(7, Difficulty::Normal).unwrap()
}

fn played(seconds: u64) -> World {
    let mut world = game();
    while world.now() < seconds * TICKS_PER_SECOND {
        Bot::Expert.decide(&world).iter().for_each(|command| world.apply(command).unwrap());
        world.tick();
    }
    world
}

fn landing() -> World {
    let mut world = game();
    while world.offer().is_none() {
        world.tick();
    }
    world
}

fn sites(world: &World) -> Vec<Cell> {
    world.offer().unwrap().sites.iter().map(|site| site.at).collect()
}

/// What picks a site and is drawn last, which is its marker.
fn marker(scene: &Scene, site: Cell) -> Rect {
    scene.targets.sites.iter().rfind(|&&(_, cell)| cell == site).unwrap().0
}

#[test]
fn a_marker_is_as_large_as_a_finger_and_waits_in_view() {
    let mut showing = Showing::of(landing());
    for zoom in [1.0, 12.0] {
        showing.scene.camera.zoom_by(zoom);
        showing.show(&paused());
        for site in sites(&showing.world) {
            let area = marker(&showing.scene, site);
            assert!(SCREEN.contains_rect(area) && area.size().min_elem() >= 44.0, "{area}");
            assert_eq!(showing.scene.site_at(area.center()), Some(site));
            assert!(zoom == 1.0 || !SCREEN.contains(showing.scene.camera.to_screen(site)));
        }
    }
    let at = sites(&showing.world)[0];
    showing.world.apply(&Command::Land { at }).unwrap();
    showing.show(&paused());
    assert!(showing.scene.targets.sites.is_empty());
}

#[test]
fn a_marker_stays_put_under_the_pointer_and_makes_way_for_a_crisis() {
    let mut showing = Showing::of(landing());
    showing.show(&paused());
    let site = sites(&showing.world)[0];
    let before = marker(&showing.scene, site);
    showing.scene.focus = Some(site);
    showing.show(&paused());
    assert_eq!(marker(&showing.scene, site), before);

    let mut output = showing.ctx.run_ui(RawInput { screen_rect: Some(SCREEN), ..Default::default() }, |ui| {
        let mut canvas = Canvas::new(ui.painter_at(SCREEN), &showing.scene.camera, 0.0, Sky::at(0));
        let mut berths = sites::Berths::new();
        // Wherever the marker goes, a badge comes.
        for _ in 0..8 {
            let targets = sites::draw_markers(&mut canvas, &showing.world, &mut berths, None);
            let area = targets.iter().rfind(|&&(_, cell)| cell == site).unwrap().0;
            assert!(canvas.alerts.iter().all(|&badge| area.distance_to_pos(badge) > BADGE), "{area}");
            canvas.taken.clear();
            canvas.alert(area.center(), BADGE, Icon::Plague, theme::PLAGUE, Threat::Here);
        }
    });
    output.textures_delta.clear();
}

#[test]
fn a_road_is_drawn_on_land_and_a_ferry_on_water_from_door_to_door() {
    for world in [country(), played(200)] {
        for link in world.links().iter().filter(|link| link.is_open()) {
            let course = Courses::default().route(link, &world).course;
            let ends = [link.from, link.to].map(|end| centre_of(world.settlement(end).unwrap().at));
            assert!(course.at(0.0).distance(ends[0]) + course.at(course.length()).distance(ends[1]) < 0.01);
            for place in (6..(4.0 * course.length()) as u16 - 6).map(|step| course.at(f32::from(step) / 4.0)) {
                let mut near = terra_world::Rect::around(cell_of(place), 1).cells();
                let is_fit = |cell| world.tile(cell).land == (link.kind == LinkKind::Road);
                assert!(near.any(|cell| is_fit(cell) && centre_of(cell).distance(place) < 1.0), "{link:?} at {place}");
            }
        }
    }
}

#[test]
fn a_border_encloses_its_land_and_meets_every_neighbour_by_road() {
    let world = country();
    for holding in world.holdings() {
        let border = lands::trace(&world, holding);
        let swept = |stretch: &lands::Stretch| {
            let point = |step: u8| stretch.course.at(stretch.course.length() * f32::from(step) / 200.0);
            (0..200).map(|step| point(step).x * point(step + 1).y - point(step + 1).x * point(step).y).sum::<f32>()
                / 2.0
        };
        let (area, cells) = (border.iter().map(swept).sum::<f32>(), holding.cells().count() as f32);
        assert!((area / cells - 1.0).abs() < 0.06, "{area} for {cells} cells");
        for road in world.links().iter().filter(|link| link.kind == LinkKind::Road) {
            let meets = |far| border.iter().any(|stretch| stretch.beyond == Beyond::Neighbour(far));
            assert!(road.beyond(holding.id).is_none_or(meets), "{road:?}");
        }
    }
}

#[test]
fn borders_and_roads_that_follow_a_change_end_at_the_picture_of_a_fresh_start() {
    let (mut showing, look) = (Showing::of(country()), Look { reduced_motion: true, ..paused() });
    let at_rest = |showing: &mut Showing| (0..30).map(|_| showing.show(&look).0).last();
    let before = at_rest(&mut showing);
    for command in [LAKE, Command::Found { at: Cell::new(30, 46) }, Command::Remove { at: Cell::new(44, 12) }] {
        showing.world.apply(&command).unwrap();
        run(&mut showing.world, 120);
        showing.show(&look);
    }
    let after = at_rest(&mut showing);
    assert!(after != before && after == at_rest(&mut Showing::of(showing.world)));
}

#[test]
fn a_cart_leaves_each_end_with_its_good_and_none_goes_by_a_closed_road() {
    let mut world = played(200).into_sandbox();
    world.apply(&Command::SetSettlers(false)).unwrap();
    while !world.active_powers().is_empty() || !world.storms().is_empty() || !world.gliders().is_empty() {
        run(&mut world, 60);
    }
    run(&mut world, 300);
    // Begun afresh, it has no custom that keeps a road open.
    [false, true].into_iter().for_each(|on| world.apply(&Command::SetPeoples(on)).unwrap());
    let good = |world: &World, id| world.holding(id).unwrap().good;
    let trades = |link: &&terra_world::Link| link.is_open() && good(&world, link.from) != good(&world, link.to);
    let link = world.links().iter().filter(trades).find(|link| link.kind == LinkKind::Road).unwrap().clone();
    let trips = |world: &World| {
        let link = world.links().iter().find(|other| other.ends() == link.ends()).unwrap();
        let route = Courses::default().route(link, world);
        Vec::from_iter((0..600_u16).map(|step| traffic::trip(world, &route, f32::from(step) / 4.0)))
    };
    let mut loads = Vec::new();
    for pair in trips(&world).windows(2) {
        if let [Some(earlier), Some(later)] = pair {
            let origin = if later.along > earlier.along { link.from } else { link.to };
            assert_eq!(later.load, good(&world, origin));
            loads.push(later.load);
        }
    }
    assert!(loads.contains(&good(&world, link.from)) && loads.contains(&good(&world, link.to)));
    world.apply(&Command::Afflict { crisis: Crisis::Drought, at: link.middle(), radius: Some(2) }).unwrap();
    run(&mut world, 30);
    assert!(trips(&world).iter().all(Option::is_none));
}

#[test]
fn people_build_then_work_then_flee_a_plague() {
    let (mut world, mut folk) = (country(), Folk::default());
    world.take_events().iter().for_each(|event| folk.notice(event));
    let doing = |world: &World| folk.doing(world, &world.settlements()[0]);
    assert_eq!(doing(&world), Doing::Building);
    run(&mut world, 10 * TICKS_PER_SECOND);
    assert_eq!(doing(&world), Doing::Working);
    world.apply(&Command::Afflict { crisis: Crisis::Plague, at: world.settlements()[0].at, radius: None }).unwrap();
    assert_eq!(doing(&world), Doing::Fleeing);
}

#[test]
fn with_reduced_motion_no_cart_marker_or_worker_moves() {
    for (world, zoom) in [(country(), 2.0), (landing(), 1.0)] {
        for reduced_motion in [false, true] {
            let (mut showing, look) = (Showing::of(world.clone()), Look { reduced_motion, ..Look::default() });
            showing.show(&look);
            showing.scene.camera.zoom_by(zoom);
            let frames = Vec::from_iter((0..12).map(|_| showing.show(&look).0));
            assert_eq!(frames[8] == frames[11], reduced_motion);
        }
    }
}

#[test]
fn a_paused_ghost_comes_to_rest_with_its_outlook_and_takes_it_away_with_it() {
    let mut showing = Showing { ghost: Some(LAKE), ..Showing::of(country()) };
    wait_until(|| !showing.show(&paused()).1 && showing.scene.outlook().is_some());
    let expected = showing.world.outlook(&LAKE).unwrap().finish();
    assert!(!expected.sunk.is_empty());
    assert_eq!(showing.scene.outlook(), Some(&expected));
    showing.ghost = None;
    (0..2).for_each(|_| drop(showing.show(&paused())));
    assert_eq!(showing.scene.outlook(), None);
}

#[test]
fn an_outlook_outlasts_the_clock_but_not_a_change_of_the_land() {
    let (ctx, mut world, mut foresight) = (Context::default(), country(), Foresight::default());
    wait_until(|| {
        foresight.update(&ctx, &world, &LAKE);
        foresight.outlook().is_some()
    });
    let first = foresight.outlook().cloned();
    run(&mut world, 60);
    assert!(foresight.is_answered(&world, &LAKE), "it would start again");

    world.apply(&Command::Erase { at: Cell::new(44, 34), radius: Some(5) }).unwrap();
    run(&mut world, 120);
    wait_until(|| {
        foresight.update(&ctx, &world, &LAKE);
        assert!(foresight.outlook().is_some(), "it flickered");
        foresight.is_answered(&world, &LAKE)
    });
    assert_ne!(foresight.outlook(), first.as_ref());
    assert_eq!(foresight.outlook(), Some(&world.outlook(&LAKE).unwrap().finish()));
}

#[test]
fn a_pointer_that_never_rests_still_gets_outlooks_and_never_a_wrong_one() {
    let (ctx, world, mut foresight) = (Context::default(), country(), Foresight::default());
    let commands = [40, 41, 42].map(|x| Command::Erase { at: Cell::new(x, 30), radius: Some(5) });
    let expected = commands.each_ref().map(|command| world.outlook(command).unwrap().finish());
    let (mut frame, mut answers) = (0, 0);
    wait_until(|| {
        // Every frame aims elsewhere, and in no fixed round.
        frame += 1 + usize::from(luck(frame as u32, 0) < 0.5);
        foresight.update(&ctx, &world, &commands[frame % 3]);
        if let Some(outlook) = foresight.outlook() {
            assert_eq!(*outlook, expected[frame % 3]);
            answers += 1;
        }
        answers == 5
    });
}

#[test]
fn settlements_out_of_view_add_nothing_to_a_frame() {
    let vertices = |columns: i32| {
        let mut world = World::sandbox_under(Ruleset::Peoples, &Grid::from_fn(640, 48, |_, y| (4..44).contains(&y)), 1);
        for column in 0..columns {
            world.apply(&Command::Found { at: Cell::new(10 + 15 * column, 6) }).unwrap();
        }
        run(&mut world, 30);
        let look = Look { home: Home::Part(terra_world::Rect::new(0, 0, 80, 48)), ..paused() };
        let mut showing = Showing::of(world);
        (0..10).map(|_| showing.show(&look).0.len()).last()
    };
    assert_eq!(vertices(12), vertices(40));
}
