//! A pattern's comments: their start as prose beside the plane, and all of them, line for line, in a dialog.

use eframe::egui::{Context, Label, RichText, Ui};
use terra_life::format::Notes;

use super::note;
use crate::app::{hand, theme, widgets};

const START_CHARACTERS: usize = 210;
/// A file may have any number of comments. Saving keeps them all.
const MOST_CHARACTERS: usize = 100_000;
const TITLE_CHARACTERS: usize = 80;
/// Eighty columns, which comments are written for.
const DIALOG_WIDTH: f32 = 650.0;

pub fn title(notes: &Notes) -> String {
    if notes.name.is_empty() { "Your pattern".into() } else { notes.name.chars().take(TITLE_CHARACTERS).collect() }
}

/// Says whether the user asked for the rest.
pub fn show_start(ui: &mut Ui, comments: &[String]) -> bool {
    let mut words = comments.iter().flat_map(|line| line.split_whitespace()).peekable();
    let mut start = String::new();
    while let Some(word) = words.next_if(|word| start.len() + word.len() <= START_CHARACTERS) {
        start.extend([word, " "]);
    }
    let has_more = words.peek().is_some();
    if !start.is_empty() {
        note(ui, format!("{}{}", start.trim_end(), if has_more { "…" } else { "" }));
    }
    has_more && widgets::link(ui, "Read all the notes").clicked()
}

/// Says whether the dialog stays up.
pub fn show_in_full(ctx: &Context, notes: &Notes) -> bool {
    let lines = notes.comments.iter().flat_map(|line| line.chars().chain(['\n']));
    let text: String = lines.take(MOST_CHARACTERS).collect();
    let dialog = widgets::modal(ctx, &title(notes), DIALOG_WIDTH, |ui| {
        ui.add(
            Label::new(RichText::new(text.trim_end()).font(theme::monospace(13.0))).selectable(!hand::is_finger(ui)),
        );
        ui.add_space(8.0);
        widgets::lone_footer(ui, |ui| ui.button("Close").clicked())
    });
    !dialog.inner && !dialog.should_close()
}
