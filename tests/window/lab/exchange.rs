//! Files, links and Sandbox.

use std::fs;

use eframe::egui::{Event, Key, Modifiers};
use terra::app::Sandbox;
use terra_life::format;

use super::{GLIDER, GLIDER_CELLS, at, cells, clipboard, empty, universe, with};

#[test]
fn a_file_opens_with_its_rule_and_notes_and_a_bad_one_changes_nothing() {
    let mut window = empty();
    window.open_file("ship.lif", "#Life 1.05\n#D Seen on a Tuesday\n#R 23/36\n#P 0 0\n.*\n..*\n***");
    window.wait_for_text("Seen on a Tuesday");
    assert!(window.shows("ship") && window.shows("B36/S23"));
    window.open_file("bad.rle", "x = 1, y = 1, rule = JvN29\nA!");
    window.wait_for_text("Cannot open bad.rle: line 1: cannot run the rule \"JvN29\"");
    assert_eq!(cells(&window), GLIDER_CELLS);
}

#[test]
fn every_kind_of_file_is_saved() {
    let mut window = with(GLIDER);
    window.click("Save");
    window.type_into("NAME", "Île");
    for (button, name) in
        [("RLE", "a.rle"), ("Plaintext", "a.cells"), ("Macrocell", "a.mc.gz"), ("PNG", "a.png"), ("GIF", "a.gif")]
    {
        window.click(button);
        window.wait_for_text("File name");
        window.type_into("File name", name);
        window.press(Key::Enter);
        window.wait_for_text(&format!("Saved {name}"));
    }
    let saved = |name: &str| fs::read(window.path(name)).unwrap();
    for pattern in ["a.rle", "a.cells", "a.mc.gz"].map(|name| format::read(&saved(name)).unwrap()) {
        assert_eq!((pattern.universe.cells(), pattern.notes.name.as_str()), (universe(&window).cells(), "Île"));
    }
    assert!(
        saved("a.mc.gz")[0] == 0x1f && saved("a.png").starts_with(b"\x89PNG") && saved("a.gif").starts_with(b"GIF89a")
    );
}

#[test]
fn a_drawing_is_not_dropped_unasked() {
    let mut window = empty();
    window.click_at(at(&window, 0, 0));
    window.open_file("glider.rle", GLIDER);
    window.wait_for_text("your pattern");
    window.click("Cancel");
    assert_eq!(cells(&window), [(0, 0)]);
}

#[test]
fn a_shared_link_opens_the_pattern_under_its_rule() {
    let mut sender = with(&format!("x = 3, y = 3, rule = B36/S23\n{GLIDER}"));
    sender.widget("Share").click_accesskit();
    let link = clipboard(&mut sender);
    assert!(link.contains("#mode=lab"));
    let mut window = empty();
    window.harness.event(Event::Paste(link));
    window.wait_for_text("B36/S23");
    assert_eq!(cells(&window), GLIDER_CELLS);
}

#[test]
fn the_view_becomes_land_in_sandbox_and_comes_back() {
    let mut window = empty();
    window.click("Make this land");
    assert!(window.shows("no live cell in view"));
    let mut window = with(GLIDER);
    window.click("Make this land");
    window.wait_until("the land", |window| {
        window.app().screen::<Sandbox>().is_some_and(|sandbox| sandbox.world().land().population() == 5)
    });
    window.click("Send this land to the Lab");
    window.wait_for_text("Land from Sandbox");
    let (x, y) = cells(&window)[0];
    assert_eq!(cells(&window), GLIDER_CELLS.map(|(across, down)| (x - 1 + across, y + down)));
}

#[test]
fn long_notes_are_shown_line_for_line_in_a_dialog() {
    let comments: String = (1..=40).map(|line| format!("#C   table row {line}\n")).collect();
    let mut window = with(&format!("{comments}x = 3, y = 3\n{GLIDER}"));
    assert!(window.shows("table row 1 table row 2") && !window.shows("row 40"));
    window.click("Read all the notes");
    window.press(Key::N);
    assert!(window.shows("  table row 39\n  table row 40"));
    window.assert_tidy();
    window.press(Key::Escape);
    assert!(!window.shows("row 40") && cells(&window) == GLIDER_CELLS);
}

#[test]
fn an_edit_that_is_made_while_a_file_is_written_is_still_unsaved() {
    let mut window = with(GLIDER);
    window.press_with(Modifiers::COMMAND, Key::A);
    window.press_with(Modifiers::COMMAND, Key::S);
    window.click("RLE");
    window.type_into("File name", "glider");
    // A frame each, so that the edit comes before the file can be reported as written.
    window.harness.key_down(Key::Enter);
    window.harness.key_down(Key::T);
    window.wait_for_text("Saved glider.rle");
    let saved = format::read(&fs::read(window.path("glider.rle")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(saved.universe.cells().live_cells()), GLIDER_CELLS);
    assert!(window.app().has_unsaved_work());
}

#[test]
fn land_opens_in_the_lab_under_its_own_terrain_rule() {
    let mut window = crate::sandbox::paused();
    window.type_into("The terrain rule", "B678/S345678");
    window.press(Key::Enter);
    window.click("Send this land to the Lab");
    window.wait_for_text("Land from Sandbox");
    assert_eq!(universe(&window).rule().to_string(), "B678/S345678");
}

#[test]
fn a_pattern_that_is_probably_misread_opens_with_a_warning() {
    let mut window = empty();
    window.open_file("cut.rle", "x = 3, y = 3\nbo$2bo$");
    window.wait_for_text("probably cut short");
    assert_eq!(cells(&window), [(1, 0), (2, 1)]);
    window.harness.event(Event::Paste("x = 3, y = 1\n30!".into()));
    window.wait_for_text("a zero (`0`) stands where");
}

#[test]
fn a_drawing_that_has_run_on_is_saved_only_by_a_file_that_holds_it() {
    let mut window = empty();
    super::drag(&mut window, (0, 0), (4, 0));
    let drawn = cells(&window);
    window.click("Step");
    super::wait_for_generation(&mut window, 1);
    let mut window = window.relaunch();
    for (buttons, name) in [(["Save", "RLE"], "later.rle"), (["New", "Save first"], "drawn.rle")] {
        assert!(window.app().has_unsaved_work());
        buttons.iter().for_each(|button| window.click(button));
        window.wait_for_text("File name");
        window.type_into("File name", name);
        window.press(Key::Enter);
        window.wait_for_text(&format!("Saved {name}"));
    }
    let saved = |name| format::read(&fs::read(window.path(name)).unwrap()).unwrap().universe;
    assert_eq!(Vec::from_iter(saved("drawn.rle").cells().live_cells()), drawn);
    assert_eq!(*saved("later.rle").generation(), 1u8.into());
    assert_eq!(cells(&window), []);
}

#[test]
fn escape_straight_after_saving_closes_the_drawer_and_cancels_nothing() {
    let mut window = with(GLIDER);
    ["Save", "RLE"].iter().for_each(|button| window.click(button));
    window.type_into("File name", "glider");
    window.harness.key_down(Key::Enter);
    window.harness.key_down(Key::Escape);
    window.wait_for_text("Saved glider.rle");
}
