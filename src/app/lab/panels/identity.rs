//! The drawer that says what the selection is.

use eframe::egui::{Grid, Label, RichText, Ui};
use terra_life::{BigUint, Identity, Kind};

use super::note;
use crate::app::lab::identifying::Identification;
use crate::app::lab::{Lab, figures};
use crate::app::shell::Shell;
use crate::app::theme;
use crate::words::capitalised;

impl Lab {
    pub(super) fn show_identity(&mut self, ui: &mut Ui, shell: &mut Shell) {
        match &self.identification {
            Some(Identification { answer: Some(identity), generation, .. }) => {
                show_answer(ui, identity, generation, shell);
                if generation != self.universe().generation() {
                    note(ui, format!("That is as of generation {}.", figures::count(generation)));
                }
            }
            Some(Identification { task: Some(_), .. }) => drop(ui.label("Running it to see whether it repeats…")),
            _ => {}
        }
        note(ui, "Click an object, or drag a box around it. With nothing selected, the whole pattern is tried.");
    }
}

fn show_answer(ui: &mut Ui, identity: &Identity, asked_at: &BigUint, shell: &mut Shell) {
    let then = figures::count(&(asked_at + identity.after));
    let after = figures::count(&identity.after.into());
    let meaning = match (identity.kind, identity.after) {
        (Kind::Unknown, 0) => "It has too many cells to try.".into(),
        (Kind::Unknown, _) => format!("It did not repeat in {after} generations. It may grow, or give off gliders."),
        (Kind::Empty, 0) => "There is no live cell here.".into(),
        (Kind::Empty, _) => format!("It dies out at generation {then}."),
        (_, 1..) => format!("That is what it has become at generation {then}."),
        (Kind::StillLife, _) => "It never changes.".into(),
        (Kind::Oscillator, _) => "It comes back to the same shape in the same place.".into(),
        _ => "It comes back to the same shape in another place. c is a cell a generation.".to_owned(),
    };
    let kind = if identity.kind == Kind::Unknown { "no repeat found".into() } else { identity.kind.to_string() };
    ui.label(RichText::new(capitalised(identity.name.unwrap_or(&kind))).font(theme::bold(20.0)));
    ui.label(meaning);
    let rows = [
        ("Kind", identity.name.map(|_| identity.kind.to_string())),
        ("Period", identity.period.map(|period| figures::count(&period.into()))),
        ("Speed", identity.speed()),
        ("Moves by", identity.speed().map(|_| format!("{:?}", identity.shift))),
        ("apgcode", identity.apgcode.clone()),
    ];
    Grid::new("identity").num_columns(2).min_row_height(20.0).show(ui, |ui| {
        for (name, value) in rows.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            ui.label(theme::caption(name));
            ui.add(Label::new(theme::strong(value)).truncate());
            ui.end_row();
        }
    });
    if let Some(code) = identity.apgcode.as_ref().filter(|_| ui.button("Copy the apgcode").clicked()) {
        ui.copy_text(code.clone());
        shell.toast("Copied");
    }
}
