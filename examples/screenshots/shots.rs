//! Each picture, and how its moment is found or staged.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context as _, Result};
use eframe::egui::{Event, Key, vec2};
use egui_kittest::kittest::Queryable;
use terra::Mode;
use terra::app::Steward;
use terra::app::scene::Look;
use terra_atlas::{Recipe, Shape, Source};
use terra_life::library::Gate;
use terra_world::{Cell, Command, Crisis, Outbreak, Rect, Rule, Settlement, TICKS_PER_SECOND, World, generate};

use crate::stage::Stage;
use crate::staging::{Window, busiest, neglect};
use crate::studio::{FRAMES_A_SECOND, Studio};
use crate::{peoples, voyage};

type Shot = fn(&Studio, &str) -> Result<()>;

pub const SHOTS: &[(&str, Shot)] = &[
    ("start", start),
    ("tutorial", tutorial),
    ("steward", steward),
    ("drought", |studio, name| crisis(studio, name, Crisis::Drought)),
    ("famine", |studio, name| crisis(studio, name, Crisis::Famine)),
    ("plague", |studio, name| crisis(studio, name, Crisis::Plague)),
    ("tsunami", |studio, name| cure(studio, name, Crisis::Drought, 0.6)),
    ("volcano", |studio, name| cure(studio, name, Crisis::Famine, 1.6)),
    ("earthquake", |studio, name| cure(studio, name, Crisis::Plague, 0.55)),
    ("glider", glider),
    ("storm", storm),
    ("finale", finale),
    ("busiest", |studio, name| studio.take(&play(studio, &busiest(&studio.game)?, 0.5)?.harness, name)),
    ("sandbox", sandbox),
    ("sandbox-history", history),
    ("lab", lab),
    ("crises", |studio, name| stricken(studio, name, |_| {})),
    ("bare-cells", |studio, name| stricken(studio, name, |look| look.bare_cells = true)),
    ("reduced-motion", |studio, name| stricken(studio, name, |look| look.reduced_motion = true)),
    ("close", |studio, name| city(studio, name, false)),
    ("night", |studio, name| city(studio, name, true)),
    ("earth", earth),
    ("powers", powers),
    ("peoples", peoples::overview),
    ("landing", peoples::landing),
    ("trade", peoples::trade),
    ("closed-road", peoples::closed_road),
    ("outlook", peoples::outlook),
    ("building", peoples::building),
    ("country", peoples::country),
    ("voyage", voyage::chart),
    ("puzzle", voyage::puzzle),
];

/// Shots look for their moment from this second on, when the island has towns.
const SETTLED: usize = 360;

/// The length of a day, and its hours, in seconds.
pub const DAY: u64 = 180;
pub const DUSK: u64 = 105;
pub const MIDNIGHT: u64 = 145;

pub fn second(world: &World) -> u64 {
    world.now() / TICKS_PER_SECOND
}

pub fn frames(seconds: f32) -> usize {
    (seconds * FRAMES_A_SECOND as f32).round() as usize
}

/// Goes on with a game for so long.
pub fn play(studio: &Studio, world: &World, seconds: f32) -> Result<Window> {
    let mut window = studio.open_world(world)?;
    window.harness.key_press(Key::Space);
    window.harness.run_steps(frames(seconds));
    Ok(window)
}

fn point_at(window: &mut Window, cell: Cell) -> Result<()> {
    let steward = window.harness.state().screen::<Steward>();
    window.harness.hover_at(steward.and_then(|steward| steward.position_of(cell)).context("no game is on")?);
    window.harness.run_steps(3);
    Ok(())
}

fn worst(world: &World, crisis: Crisis) -> Option<Outbreak> {
    world.outbreaks().into_iter().filter(|it| it.crisis == crisis).max_by_key(|it| it.cells.len())
}

/// A game in which a crisis has been left to grow.
fn grown(studio: &Studio, crisis: Crisis) -> Result<(World, Outbreak)> {
    let size = if crisis == Crisis::Plague { 2 } else { 150 };
    studio.find(SETTLED, |world| {
        world.omens().iter().find(|omen| omen.crisis == crisis)?;
        neglect(world).take(80).find_map(|world| {
            let outbreak = worst(&world, crisis).filter(|outbreak| outbreak.cells.len() >= size)?;
            (world.energy() >= Some(crisis.cure().cost())).then_some((world, outbreak))
        })
    })
}

fn start(studio: &Studio, name: &str) -> Result<()> {
    let mut window = studio.open_mode(Mode::Steward)?;
    window.harness.run_steps(frames(8.0));
    studio.take(&window.harness, name)
}

fn tutorial(studio: &Studio, name: &str) -> Result<()> {
    let mut window = studio.open_mode(Mode::Steward)?;
    window.harness.get_by_label("Play").click();
    window.harness.run_steps(frames(2.6));
    studio.take(&window.harness, name)
}

fn steward(studio: &Studio, name: &str) -> Result<()> {
    let is_lively = |world: &World| {
        let is_sized =
            |crisis, sizes: Range<usize>| worst(world, crisis).is_some_and(|it| sizes.contains(&it.cells.len()));
        has_glider_in_view(world)
            && world.lanes().iter().any(|lane| lane.ticks_left > 11 * TICKS_PER_SECOND)
            && is_sized(Crisis::Drought, 100..450)
            && is_sized(Crisis::Plague, 1..4)
    };
    studio.take(&play(studio, &by_day(studio, is_lively)?, 0.6)?.harness, name)
}

/// A crisis, under the ghost of its cure.
fn crisis(studio: &Studio, name: &str, crisis: Crisis) -> Result<()> {
    let (world, outbreak) = grown(studio, crisis)?;
    let mut window = play(studio, &world, 0.4)?;
    window.harness.key_press(match crisis {
        Crisis::Drought => Key::Num2,
        Crisis::Famine => Key::Num3,
        _ => Key::Num1,
    });
    point_at(&mut window, outbreak.centre)?;
    studio.take(&window.harness, name)
}

fn cure(studio: &Studio, name: &str, crisis: Crisis, seconds: f32) -> Result<()> {
    let (mut world, outbreak) = grown(studio, crisis)?;
    world.apply(&Command::cast(crisis.cure(), outbreak.centre))?;
    studio.take(&play(studio, &world, seconds)?.harness, name)
}

/// Whether a glider threatens from open water, well away from the corners that the panels cover.
fn has_glider_in_view(world: &World) -> bool {
    let is_open = |cell: Cell| Rect::around(cell, 5).cells().all(|cell| !world.tile(cell).land);
    let middle = world.bounds().height / 2;
    let is_in_view = |cell: Cell| {
        (cell.y - middle).abs() < 30 || (cell.x - world.bounds().width / 2).abs() < 50 && (cell.y - middle).abs() < 42
    };
    world.guns().is_empty()
        && world.lanes().iter().any(|lane| {
            lane.landfall.is_some()
                && !lane.guarded
                && lane.ticks_left > 300
                && is_open(lane.from)
                && is_in_view(lane.from)
        })
}

/// The first daylit moment that passes a test, in a game that is left alone from some time on.
fn by_day(studio: &Studio, is_wanted: impl Fn(&World) -> bool) -> Result<World> {
    studio.find(SETTLED / 2, |world| {
        let futures = neglect(world).take(if second(world).is_multiple_of(4) { 80 } else { 0 });
        futures.filter(|world| second(world) % DAY < DUSK).find(&is_wanted)
    })
}

/// A glider, with the reef aimed at its lane.
fn glider(studio: &Studio, name: &str) -> Result<()> {
    let world = by_day(studio, has_glider_in_view)?;
    let site = world.lanes().iter().find_map(|lane| world.suggest_site(lane)).context("no reef can stop it")?;
    let mut window = play(studio, &world, 0.4)?;
    window.harness.key_press(Key::Num4);
    point_at(&mut window, site)?;
    studio.take(&window.harness, name)
}

fn storm(studio: &Studio, name: &str) -> Result<()> {
    let world = neglect(&by_day(studio, has_glider_in_view)?)
        .find(|world| !world.storms().is_empty())
        .context("no storm lands")?;
    studio.take(&play(studio, &world, 2.4)?.harness, name)
}

fn finale(studio: &Studio, name: &str) -> Result<()> {
    // From just before the second gun rises, so that the expert has not yet answered it.
    let world = studio.find(SETTLED, |world| {
        neglect(world).nth(3).filter(|soon| soon.guns().len() > 1)?;
        neglect(world).nth(17)
    })?;
    studio.take(&play(studio, &world, 2.0)?.harness, name)
}

/// The island late in the game, as a Sandbox with nothing wrong.
fn at_peace(studio: &Studio) -> Result<World> {
    let is_calm = |world: &&World| world.outbreaks().is_empty() && world.sea_life().is_empty();
    let calm = studio.game.iter().rev().filter(is_calm).find(|world| world.active_powers().is_empty());
    Ok(calm.context("the game has no calm moment")?.clone().into_sandbox())
}

/// The settlement that lies farthest in a direction.
fn outermost(world: &World, (dx, dy): (i32, i32)) -> Result<&Settlement> {
    world.settlements().iter().max_by_key(|place| place.at.x * dx + place.at.y * dy).context("nobody lives here")
}

/// Drought in the west, famine in the east and plague in the north, with the cure for each.
fn afflicted(studio: &Studio) -> Result<(World, Vec<Command>)> {
    let mut world = at_peace(studio)?;
    let places = [
        (Crisis::Drought, outermost(&world, (-1, 0))?.at.offset(12, 0), 8),
        (Crisis::Plague, outermost(&world, (0, -1))?.at, 0),
        (Crisis::Famine, outermost(&world, (1, 0))?.at.offset(-14, 0), 6),
    ];
    for (crisis, at, radius) in places {
        world.apply(&Command::Afflict { crisis, at, radius: Some(radius) })?;
    }
    let cures = places
        .map(|(crisis, at, _)| Command::cast(crisis.cure(), at.offset(0, 8 * i32::from(crisis == Crisis::Plague))));
    Ok((neglect(&world).nth(7).context("the game ends")?, cures.into()))
}

fn stricken(studio: &Studio, name: &str, adjust: fn(&mut Look)) -> Result<()> {
    let mut stage = Stage::open(studio, afflicted(studio)?.0);
    adjust(&mut stage.state_mut().look);
    stage.run_steps(frames(0.5));
    studio.take(&stage, name)
}

fn city(studio: &Studio, name: &str, at_night: bool) -> Result<()> {
    let mut world = at_peace(studio)?;
    if at_night {
        world = neglect(&world).find(|world| second(world) % DAY == MIDNIGHT).context("the game ends")?;
    }
    let at = world.settlements().iter().max_by_key(|place| place.tier).context("nobody lives here")?.at;
    let mut stage = Stage::open(studio, world);
    stage.state_mut().look.nights = at_night;
    stage.hover_at(stage.state().scene.camera.to_screen(at));
    stage.event(Event::Zoom(if at_night { 1.3 } else { 2.6 }));
    stage.run_steps(frames(2.5));
    studio.take(&stage, name)
}

fn history(studio: &Studio, name: &str) -> Result<()> {
    let mut recipe = Recipe::new(Source::Shape(Shape::Continent));
    (recipe.seed, recipe.size, recipe.years) = (Some(studio.game[0].seed()), Some((384, 216)), 500);
    let world = recipe.make().finish()?.into_world();
    let rank = |town: &&Settlement| (town.tier, -town.at.distance_squared(world.bounds().centre()));
    let city = world.settlements().iter().max_by_key(rank).context("nobody has settled")?;
    let mut window = studio.open_world(&world)?;
    let harness = &mut window.harness;
    harness.key_press(Key::V);
    harness.key_press(Key::J);
    while harness.query_by_label("Search the gazetteer").is_none() {
        harness.step();
    }
    harness.get_by_label("Search the gazetteer").focus();
    harness.get_by_label("Search the gazetteer").type_text(&city.name);
    harness.run_steps(frames(0.5));
    harness.get_by_label(&city.name).click();
    harness.run_steps(frames(0.5));
    harness.hover_at(harness.ctx.content_rect().center());
    harness.event(Event::Zoom(1.25));
    harness.remove_cursor();
    harness.run_steps(frames(3.0));
    studio.take(harness, name)
}

fn sandbox(studio: &Studio, name: &str) -> Result<()> {
    let seed = studio.game[0].seed();
    let land = generate::smooth(generate::archipelago(224, 126, seed), Rule::TERRAIN, generate::USUAL_STEPS);
    let mut world = neglect(&World::sandbox(&land, seed)).nth(4 * DAY as usize + 40).context("the world ends")?;
    let open_sea = |cell: &Cell| {
        Rect::around(*cell, 4)
            .cells()
            .flat_map(|cell| [-10, 0, 10].map(|dx| cell.offset(dx, 0)))
            .all(|cell| !world.tile(cell).land)
    };
    let middle = Cell::new(112, 63);
    let at = world.bounds().cells().filter(open_sea).min_by_key(|cell| cell.distance_squared(middle));
    world.apply(&Command::Label { at: at.context("there is no open sea")?, text: "The Inner Sea".into() })?;
    let mut window = studio.open_world(&world)?;
    window.harness.hover_at(window.harness.ctx.content_rect().lerp_inside(vec2(0.36, 0.46)));
    window.harness.event(Event::Zoom(1.42));
    window.harness.remove_cursor();
    window.harness.run_steps(frames(1.5));
    studio.take(&window.harness, name)
}

/// A large map from afar, once its survey is done.
fn earth(studio: &Studio, name: &str) -> Result<()> {
    let mut stage = Stage::open(studio, World::sandbox(&generate::earth(720, 360), 0));
    stage.state_mut().look = Look { still: true, ..Look::default() };
    stage.state_mut().world.apply(&Command::SetErosion(false))?;
    stage.run_steps(frames(20.0));
    studio.take(&stage, name)
}

fn lab(studio: &Studio, name: &str) -> Result<()> {
    let mut window = studio.open_mode(Mode::Lab)?;
    window.harness.key_press(Key::L);
    window.harness.run_steps(3);
    for name in ["Logic gates", Gate::And.name()] {
        window.harness.query_all_by_label(name).last().with_context(|| format!("nothing is called {name}"))?.click();
        window.harness.run_steps(3);
    }
    window.harness.key_press(Key::A);
    window.harness.key_press(Key::B);
    window.harness.remove_cursor();
    // The Lab steps on a thread of its own.
    for _ in 0..frames(14.0) {
        std::thread::sleep(Duration::from_millis(5));
        window.harness.step();
    }
    studio.take(&window.harness, name)
}

/// The frames of the animation: each crisis meets its power.
fn powers(studio: &Studio, name: &str) -> Result<()> {
    let (world, cures) = afflicted(studio)?;
    let mut stage = Stage::open(studio, world);
    let scenes = cures.into_iter().flat_map(|cure| [(Some(cure), 0.5), (None, 1.0)]).chain([(None, 2.7)]);
    let mut frame = 0;
    for (aimed, seconds) in scenes {
        let Stage { world, ghost, .. } = stage.state_mut();
        std::mem::replace(ghost, aimed).map(|cure| world.apply(&cure)).transpose()?;
        for _ in 0..frames(seconds) {
            stage.step();
            studio.take(&stage, &format!("{name}-{frame:03}"))?;
            frame += 1;
        }
    }
    Ok(())
}
