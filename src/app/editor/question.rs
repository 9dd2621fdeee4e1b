//! The question before unsaved work makes way for other work, or the window closes on it.

use eframe::egui::{Context, RichText, Ui};

use crate::app::{room, theme, widgets};

const WIDTH: f32 = 470.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Keep,
    Save,
    Discard,
    Cancel,
}

/// The first is the default.
const CHOICES: [(&str, Answer); 4] = [
    ("Keep as a draft", Answer::Keep),
    ("Save first", Answer::Save),
    ("Discard", Answer::Discard),
    ("Cancel", Answer::Cancel),
];

/// `failure` is the reason why the work cannot be kept as a draft, if there is one.
pub fn ask(ctx: &Context, work: &str, failure: Option<&str>) -> Option<Answer> {
    let dialog = widgets::modal(ctx, "Unsaved work", WIDTH, |ui| {
        ui.label(format!("You have not saved {work} to a file."));
        let choices: &[_] = match failure {
            Some(why) => {
                ui.label(RichText::new(format!("A draft cannot be kept: {why}.")).color(theme::BAD));
                &CHOICES[1..]
            }
            None => {
                ui.weak("A draft stays under Drafts until you delete it.");
                &CHOICES
            }
        };
        ui.add_space(ui.spacing().item_spacing.y);
        let mut answer = None;
        let mut button = |ui: &mut Ui, index: usize| {
            let (name, meaning) = choices[index];
            let is_chosen = if index == 0 { widgets::default_button(ui, name) } else { ui.button(name).clicked() };
            answer = is_chosen.then_some(meaning).or(answer);
        };
        if room::is_compact(ui) {
            widgets::grid(ui, choices.len(), 2, |ui, index| _ = ui.vertical_centered_justified(|ui| button(ui, index)));
        } else {
            ui.horizontal(|ui| (0..choices.len()).for_each(|index| button(ui, index)));
        }
        answer
    });
    if dialog.inner.is_none() && dialog.should_close() { Some(Answer::Cancel) } else { dialog.inner }
}
