//! The first thing that a newcomer sees: Life's rule in three pictures, and where to go from there.

use eframe::egui::{Align2, Color32, Label, Modifiers, Rect, Sense, Ui, Vec2, vec2};
use terra_life::Rule;
use terra_life::library::Gate;

use super::note;
use crate::app::lab::{Lab, actions, entry_named};
use crate::app::shell::Shell;
use crate::app::theme;

const CELL: f32 = 12.0;
const MIDDLE: usize = 4;
/// Three rows of a neighbourhood, and what becomes of the cell in its middle.
const LESSONS: [(&[u8; 9], &str); 3] = [
    (b"O.O....O.", "An empty cell with exactly three live neighbours is born."),
    (b"O...OO...", "A live cell with two or three neighbours lives on."),
    (b"OO..OO.O.", "With more it dies of crowding, and with fewer of loneliness."),
];

impl Lab {
    pub(super) fn show_help(&mut self, ui: &mut Ui, shell: &Shell) {
        ui.label("Each cell looks at its eight neighbours. Then all change at once:");
        for (cells, text) in LESSONS {
            ui.horizontal(|ui| {
                diagram(ui, cells.map(|cell| cell == b'O'));
                ui.add(Label::new(text).wrap());
            });
        }
        ui.label("Out of this come shapes that travel, guns that fire them, and whole computers.");
        ui.horizontal(|ui| {
            if let Some(glider) = entry_named("Glider").filter(|_| ui.button("Watch a glider").clicked()) {
                self.open_entry(glider);
            }
            if ui.button("Try a logic gate").clicked() {
                self.open_gate(Gate::Not);
            }
        });
        ui.separator();
        show_controls(ui, shell);
    }
}

fn show_controls(ui: &mut Ui, shell: &Shell) {
    let command = ui.format_modifiers(Modifiers::COMMAND);
    let [run, step, back, library] =
        [actions::RUN, actions::STEP, actions::STEP_BACK, actions::LIBRARY].map(|action| shell.key_name(action));
    note(ui, format!("{run} runs and pauses. {step} steps, and {back} steps back. {library} opens the library."));
    note(ui, "Drag to draw, with Shift to select, and with the right button or two fingers to pan. Scroll to zoom.");
    note(ui, format!("{command}+V pastes RLE or an apgcode. A pattern file can be dropped on the window."));
}

/// A neighbourhood, and beside it the middle cell one generation later.
fn diagram(ui: &mut Ui, cells: [bool; 9]) {
    let (rect, _) = ui.allocate_exact_size(vec2(6.0 * CELL, 3.0 * CELL), Sense::hover());
    let paint = |place: Vec2, colour: Option<Color32>| {
        let square = Rect::from_min_size(rect.min + place * CELL, Vec2::splat(CELL - 1.5));
        ui.painter().rect_filled(square, 2.0, colour.unwrap_or(theme::HOVERED));
    };
    for (index, alive) in cells.into_iter().enumerate() {
        let colour = if index == MIDDLE { theme::GOLD } else { theme::AQUA };
        paint(vec2((index % 3) as f32, (index / 3) as f32), alive.then_some(colour));
    }
    let neighbours = cells.iter().filter(|&&alive| alive).count() - usize::from(cells[MIDDLE]);
    paint(vec2(4.8, 1.0), Rule::CONWAY.next(cells[MIDDLE], neighbours as u32).then_some(theme::GOLD));
    let arrow = rect.min + vec2(3.85, 1.35) * CELL;
    ui.painter().text(arrow, Align2::CENTER_CENTER, "→", theme::regular(13.0), theme::MUTED);
}
