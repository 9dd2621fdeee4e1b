//! Sandbox, the map maker.

mod editing;
mod exporting;
mod history;
mod land;
mod levels;
mod naming;
mod saving;
mod starting;

use eframe::egui::{Key, Pos2};
use terra::Mode;
use terra::app::Sandbox;
use terra_world::{Cell, World};

use crate::support::Window;

pub const SKETCH: &[u8] = include_bytes!("../../../docs/images/map-sketch.jpg");
const AWKWARD_NAME: &str = r#"<b>"A&B"</b> Île"#;
/// On seed 1's island, and far out in its sea.
const INLAND: Cell = Cell::new(96, 54);
pub const AT_SEA: Cell = Cell::new(20, 20);

fn sandbox(window: &Window) -> &Sandbox {
    window.app().screen().unwrap()
}

pub fn world(window: &Window) -> &World {
    sandbox(window).world()
}

/// Seed 1's island, with time stopped.
pub fn paused() -> Window {
    let mut window = Window::open(Mode::Sandbox);
    window.click("Stop time");
    window
}

pub fn stroke(window: &mut Window, cells: &[Cell]) {
    let path: Vec<Pos2> = cells.iter().map(|&cell| sandbox(window).place_of(cell)).collect();
    window.drag(&path);
}

fn use_tool(window: &mut Window, tool: &str, cell: Cell) {
    window.click(tool);
    stroke(window, &[cell]);
}

fn enter(window: &mut Window, field: &str, text: &str) {
    window.type_into(field, text);
    window.press(Key::Enter);
}

/// Answers the dialog that asks where to write.
pub fn save_to(window: &mut Window, name: &str) {
    window.wait_for_text("File name");
    window.type_into("File name", name);
    window.click("Save");
}

pub fn size(window: &Window) -> (i32, i32) {
    (world(window).bounds().width, world(window).bounds().height)
}

fn create(window: &mut Window, expected_size: (i32, i32)) {
    window.click("Create");
    window.wait_until("the new world", |window| size(window) == expected_size);
}
