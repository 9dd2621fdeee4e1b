//! The first thing that a newcomer sees: Life's rule in three pictures, and where to go from there.

use eframe::egui::{Align2, Color32, Grid, Label, Modifiers, Rect, Sense, Ui, Vec2, vec2};
use terra_life::Rule;
use terra_life::library::Gate;

use super::library::{offer_entry, offer_gate};
use super::note;
use crate::app::lab::{Lab, actions, entry_named};
use crate::app::shell::Shell;
use crate::app::{hand, theme, widgets};

const CELL: f32 = 12.0;
const MIDDLE: usize = 4;
/// Three rows of a neighbourhood, and what becomes of the cell in its middle.
const LESSONS: [(&[u8; 9], &str); 3] = [
    (b"O.O....O.", "An empty cell with exactly three live neighbours is born."),
    (b"O...OO...", "A live cell with two or three neighbours lives on."),
    (b"OO..OO.O.", "With more it dies of crowding, and with fewer of loneliness."),
];

impl Lab {
    pub(super) fn show_help(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.label("Each cell looks at its eight neighbours. Then all change at once:");
        for (cells, text) in LESSONS {
            ui.horizontal(|ui| {
                diagram(ui, cells.map(|cell| cell == b'O'));
                ui.add(Label::new(text).wrap());
            });
        }
        ui.label("Out of this come shapes that travel, guns that fire them, and whole computers.");
        widgets::flow(ui, |ui| {
            if let Some(glider) = entry_named("Glider").filter(|_| ui.button("Watch a glider").clicked()) {
                offer_entry(glider, shell);
            }
            if ui.button("Try a logic gate").clicked() {
                offer_gate(Gate::Not, shell);
            }
        });
        ui.separator();
        show_controls(ui, shell);
        note(ui, "Gold cells are newborn, and blue ones old.");
    }
}

fn show_controls(ui: &mut Ui, shell: &Shell) {
    let key = |action| shell.key_name(action);
    let for_a_finger = [
        ("Drag", "Draw, or use another tool"),
        ("Two fingers", "Pan and zoom"),
        ("Hold a button", "Learn what it does"),
    ];
    let for_a_mouse = [
        (key(actions::RUN).to_owned(), "Run or pause"),
        (format!("{}  and  {}", key(actions::STEP_BACK), key(actions::STEP)), "Step back and forwards"),
        ("Drag".into(), "Draw, or with Shift select"),
        ("Right drag".into(), "Pan, as two fingers do"),
        ("Scroll".into(), "Zoom"),
        (format!("{}+V", ui.format_modifiers(Modifiers::COMMAND)), "Paste RLE or an apgcode"),
        ("Drop a file".into(), "Open a pattern"),
    ];
    let controls = match hand::is_finger(ui) {
        true => for_a_finger.map(|(control, effect)| (control.to_owned(), effect)).to_vec(),
        false => for_a_mouse.to_vec(),
    };
    Grid::new("controls").min_row_height(16.0).spacing(vec2(14.0, 3.0)).show(ui, |ui| {
        for (control, effect) in controls {
            ui.label(theme::strong(control).font(theme::bold(12.5)));
            note(ui, effect);
            ui.end_row();
        }
    });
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
