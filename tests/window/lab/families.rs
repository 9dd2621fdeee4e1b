//! Rules of other families: many states, hexagons, Hensel's letters and rule files.

use eframe::egui::{Event, Key};

use super::{GLIDER, at, clipboard, drag, empty, go_to, universe, wait_for_generation, with};
use crate::support::Window;

/// A lone cell ripens from state 1 to state 2.
const RIPEN: &str = "@RULE Ripen\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n";
const SEED: &str = "x = 1, y = 1, rule = Ripen\nA!\n";

fn states(window: &Window) -> Vec<(i64, i64, u8)> {
    universe(window).states().iter().collect()
}

fn rule(window: &Window) -> String {
    universe(window).automaton().to_string()
}

fn type_rule(window: &mut Window, rule: &str) {
    window.type_into("RULE AND GRID", rule);
    window.press(Key::Enter);
}

#[test]
fn a_wire_is_drawn_from_the_palette_and_carries_a_spark() {
    let mut window = empty();
    ["Rules", "Use WireWorld", "Close", "Pick state 3: wire"].iter().for_each(|button| window.click(button));
    drag(&mut window, (0, 0), (4, 0));
    for (name, x) in [("Pick state 2: tail", 0), ("Pick state 1: head", 1)] {
        window.click(name);
        window.click_at(at(&window, x, 0));
    }
    window.assert_tidy();
    go_to(&mut window, "2");
    wait_for_generation(&mut window, 2);
    assert_eq!(states(&window), [(0, 0, 3), (1, 0, 3), (2, 0, 2), (3, 0, 1), (4, 0, 3)]);
    window.click("Step back");
    wait_for_generation(&mut window, 1);
    assert_eq!(states(&window), [(0, 0, 3), (1, 0, 2), (2, 0, 1), (3, 0, 3), (4, 0, 3)]);
}

#[test]
fn marks_survive_turning_copying_and_a_relaunch() {
    let mut window = with("x = 3, y = 1, rule = LifeHistory\nCBD!");
    window.click("Select");
    drag(&mut window, (0, 0), (2, 0));
    window.click("Turn clockwise");
    window.harness.event(Event::Copy);
    assert!(clipboard(&mut window).ends_with("rule = LifeHistory\nC$B$D!\n"));
    let mut window = window.relaunch();
    window.click("Place and deselect");
    assert_eq!(states(&window), [(1, -1, 3), (1, 0, 2), (1, 1, 4)]);
}

#[test]
fn a_rule_with_fewer_states_says_what_it_changed_and_undo_brings_it_back() {
    let mut window = with("x = 3, y = 1, rule = LifeHistory\nCBA!");
    window.click("Rules");
    type_rule(&mut window, "Life");
    window.wait_for_text("2 cells were in states that B3/S23 lacks");
    assert_eq!(states(&window), [(0, 0, 1), (2, 0, 1)]);
    window.click("Undo");
    assert_eq!(states(&window), [(0, 0, 3), (1, 0, 2), (2, 0, 1)]);
}

#[test]
fn a_hensel_letter_is_switched_by_its_picture() {
    let mut window = with(GLIDER);
    ["Rules", "Where the neighbours are"].iter().for_each(|button| window.click(button));
    window.run_for(0.5, 30);
    ["Survivals", "Survives with 2i"].iter().for_each(|button| window.click(button));
    assert_eq!(rule(&window), "B3/S2-i3");
    window.click("Survives with 2");
    assert_eq!(rule(&window), "B3/S23");
}

#[test]
fn on_hexagons_six_neighbours_are_equally_near_and_a_turn_is_a_sixth() {
    let mut window = with("x = 1, y = 1, rule = B2/S34H\no!");
    let distance = |(x, y)| at(&window, x, y).distance(at(&window, 0, 0));
    let ring = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];
    assert!(ring.iter().all(|&cell| (distance(cell) - distance((1, 0))).abs() < 1.5));
    assert!(distance((1, -1)) > 1.6 * distance((1, 0)));
    for (x, y) in [(1, 0), (-1, 0)] {
        window.click_at(at(&window, x, y));
    }
    window.click("Select");
    drag(&mut window, (-1, 0), (1, 0));
    ["Turn clockwise", "Place and deselect"].iter().for_each(|button| window.click(button));
    assert_eq!(states(&window), [(-1, -1, 1), (0, 0, 1), (1, 1, 1)]);
}

#[test]
fn a_rule_file_is_kept_for_the_patterns_that_name_it() {
    let mut window = empty();
    window.harness.event(Event::Paste(SEED.into()));
    window.wait_for_text("found no Ripen.rule");
    window.open_file("Ripen.rule", RIPEN);
    window.wait_for_text("Switched to Ripen");
    window.click("Rules");
    type_rule(&mut window, "Life");
    let mut window = window.relaunch();
    window.harness.event(Event::Paste(SEED.into()));
    window.wait_until("the pattern", |window| rule(window) == "Ripen");
}

#[test]
fn a_rule_that_came_with_its_pattern_stays_in_the_draft_and_in_a_link() {
    let mut window = with(&format!("{SEED}{RIPEN}"));
    window.click_at(at(&window, 3, 0));
    let mut window = window.relaunch();
    window.widget("Share").click_accesskit();
    let mut friend = with(&clipboard(&mut window));
    friend.click("Step");
    wait_for_generation(&mut friend, 1);
    assert_eq!(states(&friend), [(0, 0, 2), (3, 0, 2)]);
}
