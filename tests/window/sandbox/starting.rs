//! New worlds, from a seed or a picture, and sending a world to another mode.

use eframe::egui::{Event, vec2};
use terra::Mode;
use terra::app::Steward;
use terra_atlas::{LandMode, Recipe, Source};
use terra_world::{Grid, Ruleset};

use super::{AT_SEA, SKETCH, create, enter, paused, size, stroke, world};
use crate::support::Window;

/// The left half is green land, and the right a blue sea.
const HALVES: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">
    <path d="M0 0h40v20h-40z" fill="#2050c0"/><path d="M0 0h20v20h-20z" fill="#308040"/></svg>"##;

#[test]
fn a_new_world_is_the_one_that_the_command_line_makes() {
    let mut window = paused();
    let sources = [("Island", Source::Island), ("Archipelago", Source::Archipelago), ("Noise", Source::Noise(0.45))];
    for (width, (name, source)) in
        (100..).zip(sources.into_iter().chain([("Earth", Source::Earth), ("Empty sea", Source::Sea)]))
    {
        window.click("New world");
        window.click(name);
        window.type_into("Seed", "42");
        enter(&mut window, "Width", &width.to_string());
        enter(&mut window, "Height", "60");
        window.wait_for_text("Preview");
        create(&mut window, (width, 60));
        let mut recipe = Recipe::new(source);
        (recipe.seed, recipe.size) = (Some(42), Some((width as u32, 60)));
        assert_eq!(&world(&window).land(), recipe.make().finish().unwrap().land(), "{name}");
        assert!(window.shows("seed 42"));
        assert_eq!(world(&window).erosion(), name != "Earth");
    }
}

#[test]
fn a_sketch_is_traced_and_opens_with_erosion_off() {
    let mut window = paused();
    window.resize(vec2(1024.0, 600.0));
    window.open_file("sketch.jpg", SKETCH);
    window.wait_for_text("Fill the outline");
    window.click("Auto");
    window.wait_for_text("Nearly all land or all sea");
    window.assert_tidy();
    window.click("Fill the outline");
    create(&mut window, (960, 640));
    let mut recipe = Recipe::new(Source::open(SKETCH).unwrap());
    (recipe.tracing.mode, recipe.tracing.fill) = (LandMode::Auto, true);
    assert!(&world(&window).land() == recipe.make().finish().unwrap().land());
    assert!(!world(&window).erosion());
}

#[test]
fn the_eyedropper_picks_the_land_and_then_the_sea() {
    let mut window = paused();
    window.open_file("halves.svg", HALVES);
    window.wait_for_text("Fill the outline");
    for offset in [-40.0, 40.0] {
        window.click_at(window.widget("The picture").rect().center() + vec2(offset, 0.0));
    }
    create(&mut window, (40, 20));
    assert_eq!(world(&window).land(), Grid::from_fn(40, 20, |x, _| x < 20));
}

#[test]
fn a_damaged_picture_is_refused_and_the_map_stays() {
    let mut window = paused();
    window.open_file("cut.jpg", &SKETCH[..9000]);
    window.wait_for_text("Cannot open cut.jpg: the picture is damaged");
    assert_eq!(size(&window), (192, 108));
}

#[test]
fn a_world_can_be_played_or_says_why_not() {
    let mut window = paused();
    stroke(&mut window, &[AT_SEA]);
    window.click("Play this world");
    window.wait_until("the game", |window| window.app().screen::<Steward>().is_some_and(|it| it.world().is_some()));
    assert!(window.app().screen::<Steward>().unwrap().world().unwrap().tile(AT_SEA).land);

    let mut window = paused();
    window.open_file("rock.cells", "....\n.OO.\n....\n");
    window.wait_until("the rock", |window| size(window) == (4, 3));
    window.click("Play this world");
    window.wait_for_text("This world cannot be played: its coast has room for");
    assert_eq!(window.app().mode(), Mode::Sandbox);
}

#[test]
fn a_coloured_map_is_noticed_and_one_click_reads_it_rightly() {
    let island = r##"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">
        <path d="M0 0h40v20h-40z" fill="#2050c0"/><path d="M10 5h20v10h-20z" fill="#70a040"/></svg>"##;
    let mut window = paused();
    window.resize(vec2(1024.0, 600.0));
    window.open_file("island.svg", island);
    window.wait_for_text("This is a coloured map");
    window.assert_tidy();
    window.click("Mend it");
    create(&mut window, (40, 20));
    assert_eq!(world(&window).land(), Grid::from_fn(40, 20, |x, y| (10..30).contains(&x) && (5..15).contains(&y)));
}

#[test]
fn a_history_in_which_nobody_settled_is_reported() {
    let mut window = paused();
    window.click("New world");
    window.click("Empty sea");
    enter(&mut window, "History", "1");
    window.click("Create");
    window.wait_for_text("Nobody settled");
}

#[test]
fn a_new_world_grows_roads_until_peoples_is_switched_off_and_a_released_link_has_none() {
    let mut window = Window::open(Mode::Sandbox);
    window.click("16×");
    window.wait_until("a road", |window| !world(window).links().is_empty());
    window.click("Stop time");
    window.click("Peoples");
    assert!(world(&window).links().is_empty());
    window.click("Undo");
    assert!(!world(&window).links().is_empty());

    let mut window = Window::open(Mode::Sandbox);
    window.harness.event(Event::Paste("https://example.org/#mode=sandbox&seed=7".into()));
    window.wait_until("the link's island", |window| world(window).seed() == 7);
    assert_eq!(world(&window).ruleset(), Ruleset::Classic);
}
