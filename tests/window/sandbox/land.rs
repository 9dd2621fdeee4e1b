//! Brushes for the relief, and new worlds with shapes, heights, keys and climates.

use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use terra_atlas::{Biome, Format, Map, Recipe, Relief, Shape, Source};
use terra_world::Cell;

use super::{INLAND, create, enter, paused, sandbox, stroke, world};
use crate::support::Window;

const WEST_PEAK: &[u8] = include_bytes!("../../../crates/atlas/tests/atlas/land-pictures/height-west-peak.png");
const WISH: &[u8] = include_bytes!("../../../crates/atlas/tests/atlas/land-pictures/wish.png");

fn relief(window: &Window) -> Relief {
    Relief::of(world(window)).finish()
}

fn height(window: &Window, cell: Cell) -> f32 {
    relief(window).ground(cell.x, cell.y).height
}

#[test]
fn each_brush_is_one_step_of_undo() {
    let mut window = paused();
    let (before, line) = (relief(&window), [INLAND.offset(-12, 0), INLAND, INLAND.offset(12, 0)]);
    let tools = [
        ("Height", "Raise"),
        ("Height", "Lower"),
        ("Height", "Smooth"),
        ("Height", "Range"),
        ("Plant", "Plant"),
        ("River", "Draw"),
    ];
    for (tool, kind) in tools {
        window.click(tool);
        window.click(kind);
        stroke(&mut window, &line);
        let after = relief(&window);
        let [old, new] = [&before, &after].map(|relief| relief.ground(INLAND.x, INLAND.y));
        let has_worked = match kind {
            "Raise" => new.height > old.height,
            "Lower" => new.height < old.height,
            "Smooth" => new.height != old.height,
            "Range" => new.height > 0.52,
            "Plant" => after.biome(INLAND.x, INLAND.y) == Some(Biome::Forest),
            _ => new.river > 0.0,
        };
        assert!(has_worked, "{kind}");
        window.click("Undo");
        assert!(relief(&window) == before, "{kind}");
        window.click("Redo");
        assert!(relief(&window) == after, "{kind}");
        window.click("Undo");
    }
}

#[test]
fn a_held_brush_goes_on_raising_and_a_new_survey_can_be_undone() {
    let mut window = paused();
    window.press(Key::H);
    let (first, pos) = (relief(&window), sandbox(&window).place_of(INLAND));
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    window.harness.hover_at(pos);
    window.harness.event(button(true));
    window.run_for(0.6, 20);
    window.harness.event(button(false));
    window.settle();
    let raised = height(&window, INLAND);
    assert!(raised > (first.ground(INLAND.x, INLAND.y).height + 0.1).min(0.99));
    window.click("Survey again");
    assert!(relief(&window) == first);
    window.click("Undo");
    assert_eq!(height(&window, INLAND), raised);
}

#[test]
fn the_tools_and_new_world_fit_a_small_window() {
    let mut window = paused();
    window.resize(vec2(1024.0, 600.0));
    for name in ["Height", "Plant", "River", "New world", "Fjords", "Earth"] {
        window.click(name);
        window.assert_tidy();
    }
}

#[test]
fn a_shape_with_a_climate_of_one_s_own_is_the_one_that_the_command_line_makes() {
    let mut window = paused();
    window.click("New world");
    window.click("Inland sea");
    window.type_into("Seed", "42");
    for (field, value) in
        [("Width", "160"), ("Height", "90"), ("Latitude of the top", "20"), ("Latitude of the bottom", "-5")]
    {
        enter(&mut window, field, value);
    }
    window.wait_for_text("Preview");
    create(&mut window, (160, 90));
    let mut recipe = Recipe::new(Source::Shape(Shape::InlandSea));
    (recipe.seed, recipe.size, recipe.latitudes) = (Some(42), Some((160, 90)), Some((20.0, -5.0)));
    assert!(relief(&window) == Relief::of(&recipe.make().finish().unwrap().into_world()).finish());
    assert!(!world(&window).erosion());
}

#[test]
fn a_picture_can_be_read_as_heights_or_as_a_key() {
    let mut window = paused();
    window.open_file("peak.png", WEST_PEAK);
    window.wait_for_text("Fill the outline");
    window.click("Heights");
    enter(&mut window, "Sea level", "51");
    create(&mut window, (160, 120));
    assert!(height(&window, Cell::new(45, 60)) > 0.85 && world(&window).land().population() / 192 == 39);

    let mut window = paused();
    window.open_file("wish.png", WISH);
    window.wait_for_text("Fill the outline");
    window.click("Key");
    create(&mut window, (240, 160));
    assert_eq!(relief(&window).biome(172, 82), Some(Biome::Desert));
}

#[test]
fn raw_heights_open_at_the_size_that_is_picked() {
    let heights = |map: Map| map.export(vec![(Format::HeightRaw, "a.r16".into())]).finish().unwrap().remove(0).main;
    let mut recipe = Recipe::new(Source::Island);
    recipe.size = Some((120, 80));
    let (raw, mut window) = (heights(recipe.make().finish().unwrap()), paused());
    window.open_file("isle.r16", &raw);
    window.wait_for_text("Sea level");
    window.click("Samples");
    window.click("120 × 80");
    enter(&mut window, "Sea level", "16384");
    create(&mut window, (120, 80));
    assert!(heights(world(&window).clone().into()) == raw);
}

#[test]
fn a_key_of_another_size_is_named_and_nothing_is_made() {
    let mut window = paused();
    window.click("New world");
    window.pick_file("Choose a key…", "wish.png", WISH);
    window.wait_for_text("Remove the key");
    enter(&mut window, "Width", "100");
    window.wait_for_text("240x160 pixels");
    window.click("Create");
    enter(&mut window, "Width", "240");
    window.wait_until("the preview", |window| !window.shows("240x160 pixels"));
    create(&mut window, (240, 160));
    assert_eq!(relief(&window).biome(120, 80), Some(Biome::Mountains));
}
