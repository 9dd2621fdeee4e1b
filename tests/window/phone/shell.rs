//! The shell's menu and dialogs by touch, and the compact layout under a mouse.

use eframe::egui::{Key, TouchPhase, vec2};
use terra::Mode;

use super::TOUCH_SCREENS;
use crate::lab::at;
use crate::steward::under_way;
use crate::support::Window;

#[test]
fn each_menu_leads_to_the_other_modes() {
    let mut window = Window::open_on_touch_screen(Mode::Steward, TOUCH_SCREENS[2]);
    window.tap("Menu");
    window.assert_suits_phones("start menu");
    window.tap_all(&["Close", "Play", "Skip"]);
    for mode in [Mode::Sandbox, Mode::Lab, Mode::Steward] {
        window.tap_all(&["Menu", &mode.to_string()]);
        assert!(window.app().mode() == mode && !window.shows("Open a file"), "the menu closes");
    }
}

#[test]
fn a_tap_outlasts_a_slow_frame() {
    let mut window = Window::open_on_touch_screen(Mode::Lab, TOUCH_SCREENS[0]);
    let button = window.widget("Menu").rect().center();
    window.touch(TouchPhase::Start, button);
    window.harness.input_mut().time = Some(window.harness.ctx.time() + 2.0);
    window.touch(TouchPhase::End, button);
    window.harness.input_mut().time = None;
    window.settle();
    assert!(window.shows("Open a file"));
}

#[test]
fn the_dialogs_suit_phones() {
    let mut window = Window::open_on_touch_screen(Mode::Lab, TOUCH_SCREENS[0]);
    window.tap("Close");
    window.tap_at(at(&window, 0, -6));
    window.tap_all(&["Menu", "New"]);
    window.assert_suits_phones("unsaved work");
    window.tap("Keep as a draft");
    window.finish_storing();
    window.tap_at(at(&window, 0, 0));
    window.tap_all(&["Menu", "Drafts"]);
    window.tap_containing("Delete ");
    window.assert_suits_phones("drafts");
    window.tap_all(&["Close", "Menu", "Settings"]);
    window.assert_suits_phones("settings");
    window.tap_all(&["Done", "Menu", "Open a file"]);
    window.assert_suits_phones("file dialog");
    window.tap_all(&["Cancel", "Menu"]);
    window.open_file("A shopping list with a very long name, which is no pattern.txt", "Buy milk.");
    window.wait_for_text("Cannot open");
    window.assert_suits_phones("warning");
    assert!(window.shows("Cannot open"), "it has been up all the while");
}

#[test]
fn a_laptop_really_doubles_its_interface() {
    let game = under_way();
    let files: [(&str, &[u8]); 2] = [
        ("settings/settings.json", br#"{"version": 1, "interface_scale": 2.0}"#),
        ("data/autosave.terra", &game.to_save()),
    ];
    let mut window = Window::with_all_stored(&files);
    window.resize(vec2(1366.0, 657.0));
    assert_eq!(window.harness.ctx.zoom_factor(), 2.0);
    // The harness takes its pointer's place in points, and gives a widget's in pixels.
    for name in ["Continue", "Volcano", "Put down", "Menu", "Settings"] {
        window.widget(name).click_accesskit();
        window.settle();
        window.assert_tidy();
    }
    assert!(window.shows("Steward key for Volcano"), "a keyboard keeps its keys");
    window.press(Key::Escape);
    window.press(Key::Num3);
    assert!(window.shows("Volcano: click the map"));
}
