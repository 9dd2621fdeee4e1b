//! Several patterns open at once.

use std::fs;

use eframe::egui::{Event, Key, Modifiers, vec2};

use super::{GLIDER, GLIDER_CELLS, at, cells, clipboard, empty, go_to, universe, wait_for_generation, with};
use crate::support::Window;

fn tabs(window: &Window) -> Vec<String> {
    let titles = window.texts().into_iter().filter(|text| text.starts_with("Tab "));
    titles.map(|text| text.split_once(": ").unwrap().1.to_owned()).collect()
}

fn open_in_new_tab(window: &mut Window, name: &str) {
    window.click("New tab");
    window.harness.event(Event::Paste(format!("#N {name}\nx = 3, y = 3\n{GLIDER}")));
    window.wait_until("the pattern", |window| !cells(window).is_empty());
}

/// A drawing of one cell, and in front of it a glider that has run for a period.
fn drawing_and_glider() -> Window {
    let mut window = empty();
    window.click_at(at(&window, 2, 3));
    open_in_new_tab(&mut window, "Wisp");
    go_to(&mut window, "4");
    wait_for_generation(&mut window, 4);
    window
}

#[test]
fn each_tab_has_its_own_undo_rule_and_view() {
    let mut window = drawing_and_glider();
    ["Zoom out", "Rules", "Born with 6"].iter().for_each(|button| window.click(button));
    let place = at(&window, 0, 0);
    window.click("Tab 1: Your pattern");
    assert_eq!((cells(&window), universe(&window).rule().to_string()), (vec![(2, 3)], "B3/S23".into()));
    assert_ne!(at(&window, 0, 0), place);
    window.click("Undo");
    assert_eq!(cells(&window), []);
    window.press_with(Modifiers::COMMAND, Key::PageDown);
    assert_eq!((universe(&window).rule().to_string(), at(&window, 0, 0)), ("B36/S23".into(), place));
    ["Undo"; 2].iter().for_each(|button| window.click(button));
    assert_eq!(cells(&window), GLIDER_CELLS);
    window.press_with(Modifiers::CTRL, Key::Tab);
    window.click("Redo");
    assert_eq!(cells(&window), [(2, 3)]);
}

#[test]
fn cells_are_copied_from_one_tab_to_another_and_a_duplicate_goes_its_own_way() {
    let mut window = with(GLIDER);
    window.harness.event(Event::Copy);
    let copied = clipboard(&mut window);
    window.press_with(Modifiers::COMMAND, Key::T);
    window.click_at(at(&window, -9, -9));
    window.harness.hover_at(at(&window, 1, 1));
    window.harness.event(Event::Paste(copied));
    window.wait_for_text("Xor");
    window.press(Key::Enter);
    let both = cells(&window);
    assert_eq!(both[1..], GLIDER_CELLS);
    window.click("Duplicate this tab");
    assert_eq!(cells(&window), both);
    window.click_at(at(&window, -9, -9));
    assert_eq!(cells(&window), GLIDER_CELLS);
    window.click("Tab 2: Your pattern");
    assert_eq!(cells(&window), both);
}

#[test]
fn tabs_come_back_after_a_quit_or_a_crash_even_if_they_are_never_shown() {
    for crashes in [false, true] {
        let mut window = drawing_and_glider();
        // More than the drafts that are kept of closed patterns.
        let names: Vec<_> = (3..=12).map(|number| format!("Glider {number}")).collect();
        names.iter().for_each(|name| open_in_new_tab(&mut window, name));
        window.click("Tab 3: Glider 3");
        for _ in 0..2 {
            window.wait_for_drafts();
            window = if crashes { window.crash() } else { window.relaunch() };
        }
        assert_eq!(tabs(&window), [vec!["Your pattern".into(), "Wisp".into()], names].concat());
        window.click("Tab 2: Wisp");
        assert_eq!(cells(&window), GLIDER_CELLS.map(|(x, y)| (x + 1, y + 1)));
        assert_eq!(window.other_drafts(), [""; 0]);
        window.click("Tab 1: Your pattern");
        assert!(cells(&window) == [(2, 3)] && window.app().has_unsaved_work());
        window.click("Library");
        window.resize(vec2(1024.0, 600.0));
        window.assert_tidy();
    }
}

#[test]
fn closing_a_tab_asks_about_a_drawing() {
    for (answer, left, drafts) in [("Cancel", 2, 0), ("Keep as a draft", 0, 1), ("Discard", 0, 0)] {
        let mut window = drawing_and_glider();
        window.click("Close tab 1");
        window.answer(answer);
        let mut window = window.relaunch();
        assert_eq!((tabs(&window).len(), window.other_drafts().len()), (left, drafts), "{answer}");
    }
    let mut window = drawing_and_glider();
    window.press_with(Modifiers::COMMAND, Key::W);
    window.press_with(Modifiers::COMMAND, Key::W);
    assert!(cells(&window) == [(2, 3)] && !window.shows("Unsaved work"));
}

#[test]
fn a_draft_that_a_tab_has_is_not_opened_twice() {
    let mut window = drawing_and_glider();
    window.click("Sandbox");
    let mut window = window.relaunch();
    window.open_draft("Your pattern");
    assert_eq!((tabs(&window), cells(&window)), (vec!["Your pattern".into(), "Wisp".into()], vec![(2, 3)]));
}

#[test]
fn a_closing_window_asks_about_each_tab_whose_draft_cannot_be_stored() {
    let mut window = empty();
    window.wait_for_drafts();
    fs::remove_dir_all(window.path("data/drafts")).unwrap();
    fs::write(window.path("data/drafts"), "").unwrap();
    for x in [1, 2] {
        window.click_at(at(&window, x, 0));
        window.click("New tab");
        window.wait_for_drafts();
    }
    window.ask_to_close();
    for x in [1, 2] {
        window.wait_for_text("A draft cannot be kept");
        assert_eq!(cells(&window), [(x, 0)]);
        window.answer("Discard");
    }
    assert!(!window.shows("Unsaved work"));
}

#[test]
fn the_first_format_of_a_session_with_tabs_still_opens() {
    let window = Window::with_all_stored(&[
        ("data/session.json", include_bytes!("../fixtures/session-tabs-1.json")),
        ("data/drafts/lab-1.draft", include_bytes!("../fixtures/lab-1.draft")),
    ]);
    let mut window = window.relaunch();
    assert_eq!(tabs(&window)[1..], ["Wisp"]);
    window.click("Tab 2: Wisp");
    assert!(window.shows("Wisp") && !window.shows("could not"));
    assert_eq!(universe(&window).rule().to_string(), "B36/S23");
}
