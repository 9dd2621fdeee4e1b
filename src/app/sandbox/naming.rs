//! The dialog that names a settlement, a ruin or a label, or removes it.

use std::sync::Arc;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Context, Key, TextEdit};
use terra_world::{Cell, Command, MAX_TEXT_CHARS, World};

use super::form::Outcome;
use crate::app::widgets;

const WIDTH: f32 = 340.0;
/// How near a click must be, in points.
const SETTLEMENT_REACH: f32 = 16.0;
const LABEL_REACH: f32 = 36.0;

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Settlement,
    Label,
    NewLabel,
}

pub struct Naming {
    subject: Subject,
    at: Cell,
    text: String,
    is_new: bool,
}

fn nearest<'a>(named: impl Iterator<Item = (Cell, &'a Arc<str>)>, cell: Cell, reach: f32) -> Option<(Cell, String)> {
    let near = named.filter(|(at, _)| at.within(reach as i32, cell));
    near.min_by_key(|(at, _)| at.distance_squared(cell)).map(|(at, name)| (at, name.to_string()))
}

impl Naming {
    /// `zoom` is in points a cell.
    pub fn settlement_near(world: &World, cell: Cell, zoom: f32) -> Option<Self> {
        let settlements = world.settlements().iter().map(|settlement| (settlement.at, &settlement.name));
        let ruins = world.ruins().iter().map(|ruin| (ruin.at, &ruin.name));
        let (at, text) = nearest(settlements.chain(ruins), cell, SETTLEMENT_REACH / zoom)?;
        Some(Self { subject: Subject::Settlement, at, text, is_new: true })
    }

    /// The label that is there, or else a new one.
    pub fn label_near(world: &World, cell: Cell, zoom: f32) -> Self {
        match nearest(world.labels().iter().map(|label| (label.at, &label.text)), cell, LABEL_REACH / zoom) {
            Some((at, text)) => Self { subject: Subject::Label, at, text, is_new: true },
            None => {
                // Off any settlement, since removing takes all that is on a cell.
                let beside = if cell.y > 0 { cell.offset(0, -1) } else { cell.offset(0, 1) };
                let at = if world.settlement_at(cell).is_some() { beside } else { cell };
                Self { subject: Subject::NewLabel, at, text: String::new(), is_new: true }
            }
        }
    }

    pub fn show(&mut self, ctx: &Context) -> Outcome<Command> {
        let title = if self.subject == Subject::Settlement { "Settlement" } else { "Label" };
        let dialog = widgets::modal(ctx, title, WIDTH, |ui| {
            let length = self.text.chars().count();
            let mut field =
                TextEdit::singleline(&mut self.text).char_limit(MAX_TEXT_CHARS).desired_width(WIDTH).show(ui);
            let response = field.response.response.clone().accessible_name("Name");
            if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
                response.request_focus();
                field.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(length))));
                field.state.store(ctx, response.id);
            }
            let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let has_text = !self.text.trim().is_empty();
            let buttons = ui.horizontal(|ui| {
                if ui.add_enabled(has_text, widgets::primary_button("Done")).clicked() || entered && has_text {
                    Outcome::Done(self.command())
                } else if self.subject != Subject::NewLabel && ui.button("Remove").clicked() {
                    Outcome::Done(Command::Remove { at: self.at })
                } else if ui.button("Cancel").clicked() {
                    Outcome::Cancelled
                } else {
                    Outcome::Open
                }
            });
            buttons.inner
        });
        Outcome::of(dialog)
    }

    fn command(&self) -> Command {
        match self.subject {
            Subject::Settlement => Command::Rename { at: self.at, name: self.text.clone() },
            Subject::Label | Subject::NewLabel => Command::Label { at: self.at, text: self.text.clone() },
        }
    }
}
