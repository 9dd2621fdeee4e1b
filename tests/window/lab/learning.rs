//! The library, the gates, the rules and identification.

use eframe::egui::{Event, Key};
use terra::Mode;

use super::{GLIDER, GLIDER_CELLS, at, cells, clipboard, drag, empty, universe, with};
use crate::support::Window;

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
    let rule = |window: &Window| format!("{}{}", universe(window).rule(), universe(window).topology());
    ["Rules", "Born with 6", "Survives with 2"].iter().for_each(|button| window.click(button));
    assert_eq!(rule(&window), "B36/S3");
    for (text, expected) in [("23/3:T20,10", "B3/S23:T20,10"), ("B1a/S12", "B3/S23:T20,10")] {
        window.type_into("RULE AND GRID", text);
        window.press(Key::Enter);
        assert_eq!(rule(&window), expected);
    }
    assert!(window.shows("only the letters ce"));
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

#[test]
fn with_identify_open_a_click_on_an_object_names_it() {
    let mut window = with("bo$2bo4b2o$3o4b2o!");
    window.click("Identify");
    for ((x, y), code) in [((7, 1), "xs4_33"), ((1, 1), "xq4_153")] {
        window.click_at(at(&window, x, y));
        window.wait_for_text(code);
    }
    assert_eq!(cells(&window).len(), 9);
}

#[test]
fn the_cell_under_the_pointer_has_its_fate_explained() {
    let mut window = with("3o!");
    let fates = [
        ((0, 0), "(0, 0) has 1 neighbour, so it dies"),
        ((1, 0), "(1, 0) has 2 neighbours, so it lives on"),
        ((1, -1), "(1, -1) has 3 neighbours, so it is born"),
        ((0, 1), "(0, 1) has 2 neighbours, so it stays empty"),
    ];
    for ((x, y), fate) in fates {
        window.harness.hover_at(at(&window, x, y));
        window.settle();
        assert!(window.shows(fate), "{fate}");
    }
}

#[test]
fn the_help_leads_to_a_glider_and_a_gate_and_a_copied_gate_keeps_its_switches() {
    let mut window = Window::open(Mode::Lab);
    window.click("Watch a glider");
    assert!(window.shows("Richard Guy") && cells(&window).len() == 5);
    window.click("Try a logic gate");
    window.wait_for_text("The lamp is on.");
    window.click("A is off");
    window.harness.event(Event::Copy);
    assert!(with(&clipboard(&mut window)).shows("A is on"));
}

#[test]
fn an_edit_or_another_rule_renews_the_answer_of_identify() {
    let mut window = with("2o$2o!");
    window.click("Identify");
    window.wait_for_text("xs4_33");
    window.click("Erase");
    drag(&mut window, (0, 1), (1, 1));
    window.wait_for_text("It dies out at generation 1");
    assert!(!window.shows("xs4_33"));
    window.click("Undo");
    window.wait_for_text("xs4_33");
}

#[test]
fn the_list_of_rules_stays_put_when_a_world_is_shown() {
    let mut window = with(GLIDER);
    window.click("Rules");
    let names: Vec<_> = terra_life::library::World::all().map(|world| format!("Show {}", world.name)).collect();
    let last = names.last().unwrap();
    window.widget(last).scroll_to_me();
    window.run_for(2.0, 30);
    let place = window.widget(last).rect();
    for name in [&names[names.len() - 2], last, &names[names.len() - 2]] {
        window.click_at(window.widget(name).rect().center());
        window.run_for(0.5, 30);
        assert_eq!(window.widget(last).rect(), place, "after {name}");
    }
}

#[test]
fn a_refused_rule_is_forgotten_with_its_pattern() {
    let mut window = with(GLIDER);
    window.click("Rules");
    window.type_into("RULE AND GRID", "B9/S23");
    window.press(Key::Enter);
    assert!(window.shows("Terra cannot"));
    window.click("New");
    assert!(!window.shows("Terra cannot") && !window.shows("B9/S23"));
}

#[test]
fn a_gate_has_its_switches_back_with_its_rule() {
    let mut window = empty();
    ["Library", "Logic gates", "AND gate", "Pause", "Rules", "Born with 6"]
        .iter()
        .for_each(|button| window.click(button));
    assert!(!window.shows("A is off"));
    window.click("Born with 6");
    assert!(window.shows("A is off"));
}
