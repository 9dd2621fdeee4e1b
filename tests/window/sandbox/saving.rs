//! Saves, recent files, the draft, and the question before work is dropped.

use std::fs;

use terra_world::World;

use super::{AT_SEA, paused, save_to, size, stroke, world};
use crate::support::Window;

const SQUARE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><path d="M9 5h12v12h-12z"/></svg>"#;

fn saved(window: &Window, name: &str) -> World {
    World::from_save(&fs::read(window.path(name)).unwrap()).unwrap()
}

fn make_earth(window: &mut Window) {
    window.click("New world");
    window.click("Earth");
    window.click("Create");
}

#[test]
fn save_asks_for_a_name_once_and_the_file_is_then_a_recent_one() {
    let mut window = paused();
    window.click("Save the map");
    save_to(&mut window, "isle");
    window.wait_for_text("Saved isle.terra");
    stroke(&mut window, &[AT_SEA]);
    window.click("Save the map");
    window.wait_until("the save", |window| !window.app().has_unsaved_work());
    assert!(saved(&window, "isle.terra").tile(AT_SEA).land);

    window.click("File menu");
    window.click("Save as…");
    save_to(&mut window, "copy.terra");
    window.wait_for_text("Saved copy.terra");
    make_earth(&mut window);
    window.wait_until("Earth", |window| size(window) == (720, 360));
    let mut window = window.relaunch();
    window.click("Sandbox");
    window.click("File menu");
    window.click("isle.terra");
    window.wait_until("the isle", |window| size(window) == (192, 108));
    assert!(world(&window).tile(AT_SEA).land);
}

#[test]
fn a_new_world_waits_for_the_word_on_unsaved_work() {
    let mut window = paused();
    stroke(&mut window, &[AT_SEA]);
    make_earth(&mut window);
    window.wait_for_text("Unsaved work");
    window.click("Cancel");
    assert!(size(&window) == (192, 108) && world(&window).tile(AT_SEA).land);
    make_earth(&mut window);
    window.wait_for_text("Unsaved work");
    window.click("Discard");
    window.wait_until("Earth", |window| size(window) == (720, 360));
}

#[test]
fn saving_first_goes_on_to_the_new_world_unless_the_save_is_cancelled() {
    let mut window = paused();
    stroke(&mut window, &[AT_SEA]);
    let save_first = |window: &mut Window| {
        make_earth(window);
        window.wait_for_text("Unsaved work");
        window.click("Save first");
        window.wait_for_text("File name");
    };
    save_first(&mut window);
    window.click("Cancel");
    stroke(&mut window, &[AT_SEA.offset(1, 0)]);
    assert_eq!(size(&window), (192, 108));
    save_first(&mut window);
    save_to(&mut window, "kept");
    window.wait_until("Earth", |window| size(window) == (720, 360));
    assert!(saved(&window, "kept.terra").tile(AT_SEA).land);
}

#[test]
fn unsaved_work_comes_back_unless_it_was_discarded() {
    let mut window = paused();
    stroke(&mut window, &[AT_SEA]);
    let mut window = window.relaunch();
    window.click("Sandbox");
    assert!(world(&window).tile(AT_SEA).land && window.app().has_unsaved_work());

    window.ask_to_close();
    window.answer("Keep as a draft");
    let mut window = window.relaunch();
    assert!(world(&window).tile(AT_SEA).land);

    window.click("Let time run");
    window.ask_to_close();
    window.answer("Discard");
    window.run_for(1.0, 4);
    let mut window = window.relaunch();
    window.click("Sandbox");
    assert!(!window.app().has_unsaved_work() && !window.shows("could not"));
    assert_eq!(window.other_drafts(), [""; 0]);
}

#[test]
fn recent_files_of_version_1_still_open() {
    let mut window = Window::with_stored("data/sandbox.json", include_str!("../fixtures/sandbox-1.json"));
    window.click("Sandbox");
    window.click("File menu");
    assert!(window.shows("old isle.terra"));
}

#[test]
fn a_picture_that_is_opened_and_cancelled_leaves_the_map_guarded() {
    let mut window = paused();
    stroke(&mut window, &[AT_SEA]);
    window.open_file("square.svg", SQUARE);
    window.wait_for_text("Fill the outline");
    window.click("Cancel");
    make_earth(&mut window);
    window.answer("Cancel");
    assert!(size(&window) == (192, 108) && world(&window).tile(AT_SEA).land);
}

#[test]
fn a_traced_picture_is_unsaved_work() {
    let mut window = paused();
    window.open_file("square.svg", SQUARE);
    window.wait_for_text("Fill the outline");
    window.click("Create");
    window.wait_until("the square", |window| size(window) == (40, 20));
    make_earth(&mut window);
    window.answer("Cancel");
    assert!(size(&window) == (40, 20) && window.shows("unsaved"));
}

#[test]
fn a_save_ends_even_when_another_mode_is_in_front() {
    let mut window = paused();
    stroke(&mut window, &[AT_SEA]);
    window.click("Save the map");
    window.wait_for_text("File name");
    window.widget("Save").click();
    window.harness.run_steps(3);
    window.click("Lab");
    window.wait_for_text("Saved Untitled.terra");
    assert!(!window.app().has_unsaved_work());
}
