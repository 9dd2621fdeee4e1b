//! The Lab by touch.

use eframe::egui::Vec2;
use terra::Mode;

use super::TOUCH_SCREENS;
use crate::lab::{GLIDER, GLIDER_CELLS, at, cells, universe};
use crate::support::Window;

fn empty(size: Vec2) -> Window {
    let mut window = Window::open_on_touch_screen(Mode::Lab, size);
    window.tap_all(&["Close", "Menu", "New"]);
    window
}

#[test]
fn a_pattern_is_drawn_and_run_by_touch_alone() {
    for size in TOUCH_SCREENS {
        let mut window = empty(size);
        GLIDER_CELLS[..2].iter().for_each(|&(x, y)| window.tap_at(at(&window, x, y)));
        window.swipe(&[at(&window, 0, 2), at(&window, 2, 2)]);
        assert_eq!(cells(&window), GLIDER_CELLS, "at {size:?}");
        window.tap("Run");
        window.wait_until("a period", |window| *universe(window).generation() >= 4u8.into());
        window.tap("Pause");
        assert!(cells(&window).len() == 5 && cells(&window).iter().all(|&(x, y)| x > 0 && y > 0));
    }
}

#[test]
fn text_is_pasted_through_a_field_and_its_buttons_suit_phones() {
    let mut window = empty(TOUCH_SCREENS[0]);
    window.tap_all(&["Menu", "Paste…"]);
    window.type_into("Text to paste", GLIDER);
    window.assert_suits_phones("paste");
    window.tap("Paste");
    window.wait_until("the pattern", |window| cells(window).len() == 5);
    window.tap_all(&["Library", "Add Glider to the pattern"]);
    window.assert_suits_phones("selection");
    window.tap_all(&["Place and deselect", "Menu", "Go to…"]);
    window.assert_suits_phones("go to");
    window.tap_all(&["Cancel", "Menu", "New tab", "Menu", "New tab"]);
    window.tap_at(at(&window, 0, 0));
    window.assert_suits_phones("tabs");
}

#[test]
fn the_dock_and_each_drawer_suit_phones() {
    let mut window = Window::open_on_touch_screen(Mode::Lab, TOUCH_SCREENS[0]);
    window.assert_suits_phones("lab help");
    window.tap("Close");
    window.assert_suits_phones("lab");
    let steps: [(&str, &[&str], &str); 11] = [
        ("lab menu", &["Menu"], "Paste…"),
        ("save", &["Save"], "Macrocell"),
        ("identify", &["Close", "Identify"], "It makes in each period"),
        ("library", &["Close", "Library"], "Glider"),
        ("rules", &["Close", "Rules", "Where the neighbours are"], "Born with 2n"),
        ("explorer", &["Explore", "Born with 3i"], "before, "),
        ("soup", &["Close", "Soup"], "New soup"),
        ("search", &["Search", "Start"], "Open Block"),
        ("gate", &["Stop", "Close", "Library", "Logic gates", "AND gate", "Pause"], "A is off"),
        ("facts", &["The pattern: "], "The lamp is"),
        ("palette", &["Close", "Rules", "Choose", "Use Super", "The pattern: "], "Pick state 3"),
    ];
    for (screen, taps, awaited) in steps {
        for name in taps {
            if name.ends_with(' ') { window.tap_containing(name) } else { window.tap(name) }
        }
        window.wait_for_text(awaited);
        window.assert_suits_phones(screen);
    }
}

#[test]
fn long_notes_and_long_work_suit_phones() {
    let mut window = empty(TOUCH_SCREENS[0]);
    let comment = "#C A line of a comment, as long as the eighty columns that such are written for.\n";
    window.tap("Menu");
    window.open_file("notes.rle", format!("{}x = 3, y = 3\n{GLIDER}", comment.repeat(9)));
    window.wait_until("the pattern", |window| cells(window).len() == 5);
    window.tap_containing("The pattern: ");
    window.tap("Read all the notes");
    window.assert_suits_phones("notes");
    window.tap_all(&["Close", "Close", "Soup", "New soup", "Close", "Rules", "Use Bugs", "Use Brian's Brain"]);
    window.tap_all(&["Menu", "Go to…"]);
    window.type_into("Generation to go to", "1e30");
    window.tap("Go");
    window.wait_for_text("Going to generation");
    window.assert_suits_phones("progress");
}
