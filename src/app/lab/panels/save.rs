//! The drawer for a pattern's name and notes, and a button for each kind of file.

use eframe::egui::{Button, TextEdit, TextWrapMode, Ui, Vec2, vec2};

use super::note;
use crate::app::lab::Lab;
use crate::app::lab::exchange::FILE_KINDS;
use crate::app::shell::Shell;
use crate::app::{theme, widgets};

const BUTTON_SIZE: Vec2 = vec2(96.0, 28.0);

impl Lab {
    pub(super) fn show_save(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut notes = self.document.state().notes.clone();
        let mut has_changed = field(ui, "Name", widgets::text_field(&mut notes.name));
        ui.label(theme::caption("Save as"));
        for (filter, about) in FILE_KINDS {
            ui.horizontal(|ui| {
                if ui.add(Button::new(filter.name).min_size(BUTTON_SIZE)).clicked() {
                    self.save(filter, shell);
                }
                ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
                note(ui, about);
            });
        }
        if self.universe().automaton().rule_file().is_some() {
            note(ui, "RLE holds the rule's file too. The others only name it.");
        }
        has_changed |= field(ui, "Author", widgets::text_field(&mut notes.author));
        let mut comments = notes.comments.join("\n");
        if field(ui, "Comments", TextEdit::multiline(&mut comments).desired_rows(2)) {
            notes.comments =
                if comments.is_empty() { Vec::new() } else { comments.split('\n').map(String::from).collect() };
            has_changed = true;
        }
        if has_changed {
            self.document.edit_notes(notes);
        }
    }
}

/// Says whether the text was changed.
fn field(ui: &mut Ui, name: &str, edit: TextEdit<'_>) -> bool {
    let label = ui.label(theme::caption(name));
    ui.add(edit.desired_width(f32::INFINITY)).labelled_by(label.id).changed()
}
