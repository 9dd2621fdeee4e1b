//! Sandbox by touch.

use std::fs;

use eframe::egui::{Pos2, Vec2};
use terra::Mode;
use terra::app::Sandbox;
use terra_world::Cell;

use super::TOUCH_SCREENS;
use crate::sandbox::{AT_SEA, SKETCH, world};
use crate::support::Window;

const TOOLS: [&str; 19] = [
    "Move",
    "Paint",
    "Erase",
    "Fill",
    "Height",
    "Plant",
    "River",
    "Soil",
    "Settle",
    "Road",
    "Border",
    "Label",
    "Earthquake",
    "Tsunami",
    "Volcano",
    "Sea life",
    "Crisis",
    "Storm",
    "Law",
];

fn paused(size: Vec2) -> Window {
    let mut window = Window::open_on_touch_screen(Mode::Sandbox, size);
    window.tap("Stop time");
    window
}

fn place_of(window: &Window, cell: Cell) -> Pos2 {
    window.app().screen::<Sandbox>().unwrap().place_of(cell)
}

#[test]
fn an_island_is_painted_and_exported_by_touch_alone() {
    for size in TOUCH_SCREENS {
        let mut window = paused(size);
        let stroke = [0, 4, 8, 12].map(|step| AT_SEA.offset(step - 6, 0));
        assert!(!world(&window).tile(AT_SEA).land);
        window.tap("Paint");
        window.swipe(&stroke.map(|cell| place_of(&window, cell)));
        window.tap_all(&["Menu", "Export the map", "File format", "Text grid", "Export", "Save"]);
        window.wait_for_text("Exported Untitled.cells");
        let grid = fs::read_to_string(window.path("Untitled.cells")).unwrap();
        let row = grid.lines().filter(|line| !line.starts_with('!')).nth(AT_SEA.y as usize).unwrap();
        assert!(stroke.iter().all(|cell| row.as_bytes()[cell.x as usize] == b'O'), "at {size:?}: {row}");
    }
}

#[test]
fn each_tool_can_be_reached_and_its_settings_suit_phones() {
    let mut window = paused(TOUCH_SCREENS[1]);
    for tool in TOOLS {
        window.tap(tool);
        window.assert_suits_phones(&format!("tool {tool}"));
    }
    window.tap("Hide the settings");
    assert!(!window.shows("Tool settings"));
}

#[test]
fn the_menu_and_the_dialogs_suit_phones() {
    let mut window = paused(TOUCH_SCREENS[0]);
    window.tap("Menu");
    window.assert_suits_phones("sandbox menu");
    window.tap("Rename…");
    window.assert_suits_phones("rename");
    window.tap_all(&["Cancel", "Menu", "New world"]);
    window.wait_for_text("Preview");
    window.assert_suits_phones("new world");
    window.tap_all(&["Kind of land", "Noise", "Climate", "History slider"]);
    window.assert_suits_phones("new world in full");
    window.tap_all(&["Cancel", "Menu", "Export the map"]);
    window.wait_for_text("Preview");
    window.assert_suits_phones("export");
    window.tap_all(&["Parchment", "Hex", "File format", "PDF"]);
    window.assert_suits_phones("export pdf");
    window.tap("File format");
    window.assert_suits_phones("list of formats");
    // Turning the phone has closed the list.
    window.tap_all(&["File format", "Tiled (XML)"]);
    window.assert_suits_phones("export tiled");

    window.tap_all(&["Cancel", "Menu"]);
    window.open_file("sketch.jpg", SKETCH);
    window.wait_for_text("Fill the outline");
    window.tap("Colours");
    window.assert_suits_phones("tracing");
    window.tap("Heights");
    window.assert_suits_phones("heights");
}

#[test]
fn a_history_suits_phones() {
    let mut window = paused(TOUCH_SCREENS[0]);
    window.tap_all(&["Menu", "Let years pass"]);
    window.assert_suits_phones("years");
    window.type_into("Years", "5000");
    window.tap("Let them pass");
    window.wait_for_text("Progress");
    window.assert_suits_phones("waiting");
    window.tap_all(&["Cancel", "Menu", "Let years pass"]);
    window.type_into("Years", "200");
    window.tap("Let them pass");
    window.wait_for_text("Year slider");
    window.assert_suits_phones("history");
    window.tap_containing("The world: ");
    window.assert_suits_phones("world");
    window.tap_all(&["Menu", "Gazetteer"]);
    window.wait_for_text("Search the gazetteer");
    window.assert_suits_phones("gazetteer");
    let (town, hash) = (world(&window).settlements()[0].at, world(&window).hash());
    window.tap_at(place_of(&window, town));
    assert!(window.shows("Back to the list") && world(&window).hash() == hash, "a hidden tool does nothing");
    window.assert_suits_phones("gazetteer entry");
    window.tap("Change it");
    window.assert_suits_phones("settlement name");
    window.tap_all(&["Cancel", "Close", "Year slider"]);
    window.wait_for_text("Go on from here");
    window.assert_suits_phones("earlier year");
}
