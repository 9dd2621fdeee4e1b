//! The Lab, through its buttons, keys and pointer.

mod answers;
mod editing;
mod exchange;
mod families;
mod learning;
mod tabs;
mod time;
mod view;

use eframe::egui::{Event, Pos2};
use terra::Mode;
use terra::app::Lab;
use terra_life::Universe;

use crate::support::{Window, clipboard};

pub const GLIDER: &str = "bo$2bo$3o!";
pub const GLIDER_CELLS: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const R_PENTOMINO: &str = "b2o$2o$bo!";

/// The Lab with an empty plane and no drawer.
pub fn empty() -> Window {
    let mut window = Window::open(Mode::Lab);
    window.click("Close");
    window.click("New");
    window
}

pub fn with(pattern: &str) -> Window {
    let mut window = empty();
    window.harness.event(Event::Paste(pattern.into()));
    window.wait_until("the pattern", |window| !universe(window).states().is_empty());
    window
}

fn lab(window: &Window) -> &Lab {
    window.app().screen().unwrap()
}

pub fn universe(window: &Window) -> &Universe {
    lab(window).universe()
}

pub fn cells(window: &Window) -> Vec<(i64, i64)> {
    universe(window).cells().live_cells().collect()
}

pub fn at(window: &Window, x: i64, y: i64) -> Pos2 {
    lab(window).position_of(x, y)
}

/// Drags from one cell to another in a single jump, as a fast hand does.
pub fn drag(window: &mut Window, from: (i64, i64), to: (i64, i64)) {
    window.drag(&[at(window, from.0, from.1), at(window, to.0, to.1)]);
}

pub fn wait_for_generation(window: &mut Window, generation: u128) {
    window.wait_until("the generation", |window| *universe(window).generation() == generation.into());
}

pub fn go_to(window: &mut Window, generation: &str) {
    window.click("Go to generation");
    window.type_into("Generation to go to", generation);
    window.click("Go");
}
