//! The drawer for a pattern's name and notes, and a button for each kind of file.

use eframe::egui::{Button, TextEdit, Ui, Vec2, vec2};

use super::note;
use crate::app::lab::Lab;
use crate::app::lab::exchange::FILE_KINDS;
use crate::app::shell::Shell;
use crate::app::theme;

const BUTTON_SIZE: Vec2 = vec2(86.0, 28.0);

impl Lab {
    pub(super) fn show_save(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let document = &mut self.bench.document;
        document.is_unsaved |= field(ui, "Name", TextEdit::singleline(&mut document.notes.name));
        ui.label(theme::caption("Save as"));
        for kind @ (filter, about) in FILE_KINDS {
            ui.horizontal(|ui| {
                if ui.add_sized(BUTTON_SIZE, Button::new(filter.name)).clicked() {
                    self.save(kind, shell);
                }
                note(ui, about);
            });
        }
        let document = &mut self.bench.document;
        document.is_unsaved |= field(ui, "Author", TextEdit::singleline(&mut document.notes.author));
        let mut comments = document.notes.comments.join("\n");
        if field(ui, "Comments", TextEdit::multiline(&mut comments).desired_rows(2)) {
            document.notes.comments = comments.split('\n').filter(|_| !comments.is_empty()).map(String::from).collect();
            document.is_unsaved = true;
        }
    }
}

/// Says whether the text was changed.
fn field(ui: &mut Ui, name: &str, edit: TextEdit<'_>) -> bool {
    let label = ui.label(theme::caption(name));
    ui.add(edit.desired_width(f32::INFINITY)).labelled_by(label.id).changed()
}
