//! The question before unsaved work is dropped.

use eframe::egui::Context;

use super::widgets;

const WIDTH: f32 = 380.0;

#[derive(Clone, Copy)]
pub enum Answer {
    Save,
    Discard,
    Cancel,
}

pub fn ask(ctx: &Context, work: &str) -> Option<Answer> {
    let dialog = widgets::modal(ctx, "Unsaved work", WIDTH, |ui| {
        ui.label(format!("If you go on, {work} will be lost."));
        ui.add_space(ui.spacing().item_spacing.y);
        let row = ui.horizontal(|ui| {
            [
                (ui.add(widgets::primary_button("Save first")), Answer::Save),
                (ui.button("Discard"), Answer::Discard),
                (ui.button("Cancel"), Answer::Cancel),
            ]
        });
        row.inner.into_iter().find_map(|(button, answer)| button.clicked().then_some(answer))
    });
    dialog.inner.or_else(|| dialog.should_close().then_some(Answer::Cancel))
}
