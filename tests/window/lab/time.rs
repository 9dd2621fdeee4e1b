//! Running, stepping, going back and leaping.

use eframe::egui::{Event, Key};
use egui_kittest::kittest::NodeT;

use super::{GLIDER, GLIDER_CELLS, R_PENTOMINO, at, cells, empty, go_to, universe, wait_for_generation, with};

#[test]
fn go_to_step_back_and_reset_are_exact() {
    let mut window = with(R_PENTOMINO);
    let mut reference = universe(&window).clone();
    go_to(&mut window, "1103");
    window.wait_for_text("1,103");
    assert!(window.texts().contains(&"116".into()));
    window.click("Step back");
    window.click("Step back");
    wait_for_generation(&mut window, 1101);
    reference.advance(1101u32).unwrap();
    assert_eq!(universe(&window).cells(), reference.cells());
    window.click("Reset");
    assert_eq!((cells(&window).len(), universe(&window).generation()), (5, &0u8.into()));
}

#[test]
fn going_back_respects_an_edit_made_on_the_way() {
    let mut window = with("x = 1, y = 1, rule = B/S012345678\no!");
    go_to(&mut window, "10");
    wait_for_generation(&mut window, 10);
    window.click_at(at(&window, 3, 0));
    for (generation, population) in [(50, 2), (30, 2), (10, 2), (9, 1), (20, 1)] {
        go_to(&mut window, &generation.to_string());
        wait_for_generation(&mut window, generation);
        assert_eq!(cells(&window).len(), population, "at {generation}");
    }
}

#[test]
fn a_generation_before_the_file_s_or_a_wrong_one_is_refused() {
    let mut window = with("#CXRLE Gen=5000\n2o$2o!");
    go_to(&mut window, "4999");
    window.wait_for_text("Nothing is known from before generation 5,000");
    window.type_into("Generation to go to", "soon");
    window.press(Key::Enter);
    window.wait_for_text("That is no generation");
}

#[test]
fn doubling_leaps_pass_64_bits() {
    let mut window = with(GLIDER);
    (0..14).for_each(|_| window.press(Key::CloseBracket));
    assert!(window.shows("doubling leaps"));
    window.press(Key::Space);
    wait_for_generation(&mut window, 1 + 2 + 4 + 8);
    go_to(&mut window, "2^70");
    wait_for_generation(&mut window, 1 << 70);
    assert_eq!(universe(&window).cells().translated(-1i128 << 68, -1i128 << 68), GLIDER_CELLS.into_iter().collect());
    assert!(window.shows("1.180×10^21"));
}

#[test]
fn the_window_answers_during_a_leap_and_escape_cancels_it() {
    let mut window = with("x = 0, y = 0, rule = B34/S34\n3ob2o$ob4o$4obo$b2ob2o$5o$2ob3o$ob2obo!");
    window.click("Soup");
    window.click("New soup");
    go_to(&mut window, "1e12");
    window.wait_for_text("Going to generation 1,000,000,000,000");
    window.click("Rules");
    assert!(window.shows("Show Conway") && window.shows("Cancel"));
    window.press(Key::Escape);
    let stopped_at = universe(&window).generation().clone();
    assert!(!window.shows("Going to generation"));
    window.click("Step");
    window.wait_until("one step", |window| *universe(window).generation() == &stopped_at + 1u8);
}

#[test]
fn a_paused_lab_asks_for_no_frames() {
    let mut window = empty();
    window.click_at(at(&window, 0, 0));
    window.wait_for_drafts();
    window.wait_for_drafts();
    assert!(!window.harness.ctx.has_requested_repaint());
}

#[test]
fn a_signed_generation_counts_from_the_present_one() {
    let mut window = with(GLIDER);
    for (text, generation) in [("+100", 100), ("+2^3", 108), ("-8", 100), ("-1e6", 0)] {
        go_to(&mut window, text);
        wait_for_generation(&mut window, generation);
    }
}

#[test]
fn going_back_past_an_edit_says_so_and_can_be_undone() {
    for button in ["Step back", "Reset"] {
        let mut window = with("2o$2o!");
        go_to(&mut window, "10");
        wait_for_generation(&mut window, 10);
        window.click_at(at(&window, 5, 0));
        window.click(button);
        window.wait_for_text("Going back has dropped your edit at generation 10");
        assert_eq!(cells(&window).len(), 4);
        window.click("Undo");
        assert!(cells(&window).contains(&(5, 0)));
    }
}

#[test]
fn a_rule_that_is_picked_during_a_run_outlasts_going_back() {
    for (button, generation) in [("Reset", 0), ("Step back", 7)] {
        let mut window = with(GLIDER);
        go_to(&mut window, "8");
        wait_for_generation(&mut window, 8);
        ["Rules", "Born with 6", button].iter().for_each(|button| window.click(button));
        wait_for_generation(&mut window, generation);
        assert_eq!(universe(&window).rule().to_string(), "B36/S23");
        assert!(!window.shows("dropped"));
    }
}

#[test]
fn the_field_for_a_generation_opens_during_a_leap_and_takes_the_digits() {
    let mut window = with("x = 0, y = 0, rule = B34/S34\no!");
    ["Soup", "New soup"].iter().for_each(|button| window.click(button));
    go_to(&mut window, "1e12");
    window.wait_for_text("Going to generation");
    window.press(Key::G);
    window.harness.event(Event::Text("2".into()));
    window.press(Key::Num2);
    window.press(Key::Enter);
    wait_for_generation(&mut window, 2);
    assert_eq!(window.widget("Erase").accesskit_node().toggled(), Some(false.into()), "2 is also the eraser's key");
}
