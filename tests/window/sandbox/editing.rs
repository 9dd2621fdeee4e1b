//! The tools, erosion and undo.

use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use terra::Mode;
use terra_world::{Cell, Crisis, Rule};

use super::{AT_SEA, AWKWARD_NAME, INLAND, enter, paused, sandbox, stroke, use_tool, world};
use crate::support::Window;

fn is_land(window: &Window, cell: Cell) -> bool {
    world(window).tile(cell).land
}

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step_of_undo() {
    let mut window = paused();
    let before = world(&window).land();
    enter(&mut window, "Tool size", "0");
    stroke(&mut window, &[Cell::new(10, 5), Cell::new(180, 5), Cell::new(160, 25)]);
    assert!((10..=180).all(|x| is_land(&window, Cell::new(x, 5)) && !is_land(&window, Cell::new(x, 4))));
    assert!((0..=20).all(|step| is_land(&window, Cell::new(180 - step, 5 + step))));
    let after = world(&window).land();
    window.click("Undo");
    assert_eq!(world(&window).land(), before);
    window.click("Redo");
    assert_eq!(world(&window).land(), after);
}

#[test]
fn a_hundred_strokes_can_be_undone_and_redone() {
    let mut window = paused();
    enter(&mut window, "Tool size", "0");
    let mut states = vec![world(&window).land()];
    for x in 10..110 {
        stroke(&mut window, &[Cell::new(x, 3)]);
        states.push(world(&window).land());
    }
    assert_eq!(states[100].population(), states[0].population() + 100);
    for expected in states[..100].iter().rev() {
        window.press_with(Modifiers::COMMAND, Key::Z);
        assert_eq!(&world(&window).land(), expected);
    }
    (0..100).for_each(|_| window.press_with(Modifiers::COMMAND, Key::Y));
    assert_eq!(world(&window).land(), states[100]);
}

#[test]
fn erosion_waits_for_a_held_stroke_and_spares_the_usual_brush() {
    let mut window = Window::open(Mode::Sandbox);
    stroke(&mut window, &[AT_SEA]);
    enter(&mut window, "Tool size", "1");
    let thin = Cell::new(170, 20);
    let pos = sandbox(&window).place_of(thin);
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    window.harness.hover_at(pos);
    window.harness.event(button(true));
    window.run_for(2.0, 20);
    assert!(is_land(&window, thin));
    window.harness.event(button(false));
    window.run_for(2.0, 20);
    assert!(!is_land(&window, thin) && is_land(&window, AT_SEA));
}

#[test]
fn erosion_can_be_stopped_stepped_and_given_another_rule() {
    let mut window = Window::open(Mode::Sandbox);
    window.click("Erosion");
    enter(&mut window, "Tool size", "0");
    stroke(&mut window, &[AT_SEA.offset(-1, 0), AT_SEA.offset(1, 0)]);
    window.run_for(1.0, 20);
    enter(&mut window, "The terrain rule", "B3/S23");
    window.click("Erode one step");
    let blinker = [(0, -1), (0, 1), (1, 0)].map(|(dx, dy)| is_land(&window, AT_SEA.offset(dx, dy)));
    assert_eq!(blinker, [true, true, false]);
    window.click("Undo");
    window.click("Undo");
    assert!(world(&window).terrain_rule() == Rule::TERRAIN && is_land(&window, AT_SEA.offset(1, 0)));
}

#[test]
fn erase_fill_and_soil_change_the_land() {
    let mut window = paused();
    use_tool(&mut window, "Erase", INLAND);
    assert!(!is_land(&window, INLAND.offset(3, 0)));
    use_tool(&mut window, "Fill", INLAND);
    assert!(is_land(&window, INLAND.offset(3, 0)) && !is_land(&window, AT_SEA));
    use_tool(&mut window, "Soil", INLAND);
    assert_eq!(world(&window).tile(INLAND).fertility, u8::MAX);
}

#[test]
fn names_and_labels_outlast_the_land_around_them() {
    let mut window = paused();
    use_tool(&mut window, "Settle", INLAND);
    stroke(&mut window, &[INLAND]);
    enter(&mut window, "Name", AWKWARD_NAME);
    use_tool(&mut window, "Label", INLAND.offset(0, 12));
    enter(&mut window, "Name", "The Wold");
    use_tool(&mut window, "Fill", INLAND);
    assert!(!is_land(&window, INLAND.offset(0, 12)));
    let names = (&*world(&window).settlements()[0].name, &*world(&window).labels()[0].text);
    assert_eq!(names, (AWKWARD_NAME, "The Wold"));

    use_tool(&mut window, "Settle", INLAND);
    window.click("Remove");
    assert!(world(&window).settlements().is_empty());
    window.click("Undo");
    assert_eq!(&*world(&window).settlements()[0].name, AWKWARD_NAME);
}

#[test]
fn a_power_has_the_size_that_is_asked_for_and_can_be_undone() {
    let mut window = paused();
    window.click("Volcano");
    enter(&mut window, "Tool size", "16");
    stroke(&mut window, &[AT_SEA]);
    window.run_for(4.0, 20);
    assert!(is_land(&window, AT_SEA.offset(13, 0)) && !is_land(&window, AT_SEA.offset(0, -18)));
    window.click("Undo");
    window.run_for(1.0, 20);
    assert!(!is_land(&window, AT_SEA.offset(13, 0)));
}

#[test]
fn any_crisis_can_be_started_and_settlers_can_be_stopped() {
    let mut window = paused();
    window.click("Settlers");
    use_tool(&mut window, "Settle", INLAND);
    window.click("Crisis");
    for (name, crisis, at) in [("Drought", Crisis::Drought, (-15, 0)), ("Famine", Crisis::Famine, (15, 0))] {
        use_tool(&mut window, name, INLAND.offset(at.0, at.1));
        assert_eq!(world(&window).tile(INLAND.offset(at.0, at.1)).active_crisis(), Some(crisis));
    }
    use_tool(&mut window, "Plague", INLAND.offset(1, 0));
    window.run_for(3.0, 20);
    assert!(matches!(world(&window).settlements(), [only] if only.plague.is_some()));
    window.click("Settlers");
    window.run_for(3.0, 20);
    assert!(world(&window).settlements().len() > 1);
}

#[test]
fn any_rule_can_be_a_storm_or_a_law() {
    let mut window = paused();
    window.click("Storm");
    enter(&mut window, "The storm's rule", "B36/S125");
    stroke(&mut window, &[INLAND]);
    assert_eq!(world(&window).storms()[0].rule, "B36/S125".parse().unwrap());

    window.click("Law");
    enter(&mut window, "The law's rule", "B012345678/S012345678");
    stroke(&mut window, &[AT_SEA]);
    window.run_for(1.0, 20);
    assert!(is_land(&window, AT_SEA));
    use_tool(&mut window, "Repeal", AT_SEA);
    assert_eq!(world(&window).tile(AT_SEA).law, 0);
}

#[test]
fn every_tool_fits_the_smallest_window() {
    let mut window = paused();
    window.resize(vec2(1024.0, 600.0));
    for tool in "Move Paint Erase Fill Soil Settle Label Earthquake Tsunami Volcano Crisis Storm Law"
        .split(' ')
        .chain(["Sea life"])
    {
        window.click(tool);
        window.assert_tidy();
    }
}

#[test]
fn the_speed_that_is_already_chosen_lets_time_run() {
    let mut window = paused();
    let stopped_at = world(&window).now();
    window.click("1×");
    window.wait_until("a tick", |window| world(window).now() > stopped_at);
    assert!(window.shows("Stop time"));
}
