//! The library, the gates, the rules and identification.

use eframe::egui::Key;

use super::{GLIDER, GLIDER_CELLS, cells, drag, empty, universe, with};

#[test]
fn a_library_pattern_opens_with_its_credit_or_is_added_to_what_is_there() {
    let mut window = empty();
    ["Library", "Oscillators", "Blinker", "Pause"].iter().for_each(|button| window.click(button));
    assert!(window.shows("John Conway, 1969") && cells(&window).len() == 3);
    ["Still lifes", "Add Block to the pattern"].iter().for_each(|button| window.click(button));
    (0..5).for_each(|_| window.press(Key::ArrowDown));
    window.click("Place and deselect");
    assert_eq!(cells(&window).len(), 7);
}

#[test]
fn the_and_gate_s_lamp_follows_its_switches() {
    let mut window = empty();
    ["Library", "Logic gates", "AND gate"].iter().for_each(|button| window.click(button));
    (0..2).for_each(|_| window.press(Key::CloseBracket));
    window.click("A is off");
    window.press(Key::B);
    assert!(window.shows("A is on") && window.shows("B is on"));
    window.wait_for_text("The lamp is on.");
    window.click("B is on");
    window.wait_for_text("The lamp is off.");
}

#[test]
fn the_rule_is_set_by_switch_by_name_and_by_text() {
    let mut window = with(GLIDER);
    let rule = |window: &crate::support::Window| format!("{}{}", universe(window).rule(), universe(window).topology());
    ["Rules", "Born with 6", "Survives with 2"].iter().for_each(|button| window.click(button));
    assert_eq!(rule(&window), "B36/S3");
    for (text, expected) in [("23/3:T20,10", "B3/S23:T20,10"), ("B2-a/S12", "B3/S23:T20,10")] {
        window.type_into("RULE AND GRID", text);
        window.press(Key::Enter);
        assert_eq!(rule(&window), expected);
    }
    assert!(window.shows("Hensel"));
    window.click("Copy");
    assert_eq!((rule(&window), cells(&window)), ("B1357/S1357:T20,10".into(), GLIDER_CELLS.into()));
    window.click("Show Terrain");
    assert!(rule(&window) == "B5678/S45678" && cells(&window).len() > 1000);
}

#[test]
fn the_selection_is_identified_apart_from_its_neighbours() {
    let mut window = with("bo$2bo3b2o$3o3b2o!");
    window.click("Select");
    drag(&mut window, (-1, -1), (3, 3));
    window.click("Identify");
    window.wait_for_text("xq4_153");
    assert!(["Glider", "spaceship", "c/4 diagonal"].iter().all(|text| window.shows(text)));
}
