//! The mode bar, opening files, and the settings.

use std::fs;

use eframe::egui::accesskit::Toggled;
use eframe::egui::{Key, vec2};
use egui_kittest::kittest::NodeT;
use terra::Mode;

use crate::support::Window;

const SETTINGS: &str = "settings/settings.json";
const SETTINGS_1: &str = include_str!("fixtures/settings-1.json");

#[test]
fn the_mode_bar_switches_modes() {
    let mut window = Window::open(Mode::Steward);
    for (name, mode) in [("Lab", Mode::Lab), ("Steward", Mode::Steward), ("Sandbox", Mode::Sandbox)] {
        window.click(name);
        assert_eq!(window.app().mode(), mode);
    }
}

#[test]
fn a_pattern_opens_in_the_lab_whatever_its_name() {
    let mut window = Window::open(Mode::Steward);
    window.open_file("glider.png", "x = 3, y = 3\nbo$2bo$3o!\n");
    window.wait_until("the Lab", |window| window.app().mode() == Mode::Lab);
}

#[test]
fn settings_and_keys_are_remembered() {
    let mut window = Window::open(Mode::Steward);
    window.click("Settings");
    window.click("Everywhere key for Mute: M");
    window.press(Key::F11);
    assert!(window.shows("Everywhere key for Full screen: M"), "the two swap keys");
    window.click("Done");
    let mut window = window.relaunch();
    assert!(window.shows("Sound off"));
    window.press(Key::F11);
    assert!(window.relaunch().shows("Sound on"));
}

#[test]
fn the_map_s_detail_is_remembered() {
    let mut window = Window::open(Mode::Lab);
    window.click("Settings");
    window.click("Light");
    let mut window = window.relaunch();
    window.click("Settings");
    let is_chosen = |name| window.widget(name).accesskit_node().toggled() == Some(Toggled::True);
    assert_eq!(["Automatic", "Full", "Light"].map(is_chosen), [false, false, true]);
}

#[test]
fn settings_of_version_1_still_open() {
    for text in [SETTINGS_1.to_owned(), format!("\u{FEFF}{}", SETTINGS_1.replace('\n', "\r\n"))] {
        let mut window = Window::with_stored(SETTINGS, text);
        window.resize(vec2(1920.0, 1080.0));
        assert_eq!(window.harness.ctx.zoom_factor(), 1.1);
        assert!(window.shows("Sound on"));
        window.press(Key::K);
        assert!(window.shows("Sound off"));
    }
}

#[test]
fn unusable_settings_fall_back_say_so_and_are_kept() {
    let newer = SETTINGS_1.replace("\"version\": 1", "\"version\": 2");
    for (text, cause) in [(&SETTINGS_1[..60], "damaged"), ("", "damaged"), (&newer, "a newer Terra")] {
        let mut window = Window::with_stored(SETTINGS, text);
        assert!(window.shows("Your settings could not be read") && window.shows(cause));
        window.click("Sound off");
        let window = window.relaunch();
        assert!(!window.shows("could not be read"));
        assert_eq!(fs::read_to_string(window.path("settings/damaged-settings.json")).unwrap(), text);
    }
}

#[test]
fn taking_the_key_of_mute_gives_it_one_that_no_mode_uses() {
    let mut window = Window::open(Mode::Steward);
    window.click("Settings");
    window.click("Steward key for Earthquake: 1");
    window.press(Key::M);
    assert!(window.shows("Steward key for Earthquake: M") && window.shows("“Mute” has moved to K"));
    assert_eq!(window.texts().iter().filter(|text| text.contains(" key for ") && text.ends_with(": K")).count(), 1);
}

#[test]
fn a_key_that_two_modes_share_is_moved_without_a_clash_in_either() {
    let mut window = Window::open(Mode::Steward);
    window.click("Settings");
    window.click("Steward key for Tsunami: 2");
    window.press(Key::A);
    assert!(window.shows("Sandbox key for Tsunami: 2") && !window.shows("key for View left: 2"));
}

#[test]
fn a_clash_in_stored_keys_is_pointed_out() {
    let mut window = Window::with_stored(SETTINGS, r#"{"version":1,"keys":{"mute":"1","steward.earthquake":"M"}}"#);
    window.click("Settings");
    assert!(window.shows("1 is the key of both “Mute” and"));
}
