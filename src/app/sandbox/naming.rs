//! The dialog that names the map, or changes or removes anything on it that has a name.

use std::sync::Arc;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Context, Key};
use terra_world::{Cell, Command, MAX_TEXT_CHARS, Ruleset, Tier, World};

use super::form::Outcome;
use crate::app::widgets;

const WIDTH: f32 = 340.0;
/// How near a click must be, in points.
const SETTLEMENT_REACH: f32 = 16.0;
const LABEL_REACH: f32 = 12.0;

enum Subject {
    Map,
    /// With its tier as it was and as it is chosen, and whether it can lead a people.
    Settlement(Cell, [Tier; 2], bool),
    Ruin(Cell),
    /// Each by its name as it was.
    People(String),
    Landmark(String),
    Label(Cell),
    NewLabel(Cell),
}

/// What the user has settled on.
pub enum Change {
    Title(String),
    /// They are one step to undo.
    World(Vec<Command>),
}

pub struct Naming {
    subject: Subject,
    text: String,
    is_new: bool,
}

fn nearest<'a>(named: impl Iterator<Item = (Cell, &'a Arc<str>)>, cell: Cell, reach: f32) -> Option<(Cell, String)> {
    let near = named.filter(|(at, _)| at.within(reach as i32, cell));
    near.min_by_key(|(at, _)| at.distance_squared(cell)).map(|(at, name)| (at, name.to_string()))
}

/// The cell of the nearest settlement or ruin. `zoom` is in points a cell.
pub fn place_near(world: &World, cell: Cell, zoom: f32) -> Option<Cell> {
    let settlements = world.settlements().iter().map(|settlement| (settlement.at, &settlement.name));
    let ruins = world.ruins().iter().map(|ruin| (ruin.at, &ruin.name));
    nearest(settlements.chain(ruins), cell, SETTLEMENT_REACH / zoom).map(|(at, _)| at)
}

impl Naming {
    /// For the settlement or the ruin on a cell.
    pub fn place(world: &World, at: Cell) -> Option<Self> {
        let has_peoples = world.ruleset() == Ruleset::Peoples;
        Some(match world.settlement_at(at) {
            Some(town) => Self::new(Subject::Settlement(at, [town.tier; 2], has_peoples), town.name.to_string()),
            None => Self::new(Subject::Ruin(at), world.ruins().iter().find(|ruin| ruin.at == at)?.name.to_string()),
        })
    }

    /// For a people or a landmark.
    pub fn by_name(world: &World, name: &str) -> Self {
        let is_people = world.nations().iter().any(|nation| *nation.name == *name);
        Self::new(if is_people { Subject::People(name.into()) } else { Subject::Landmark(name.into()) }, name.into())
    }

    pub fn label_near(world: &World, cell: Cell, zoom: f32) -> Option<Self> {
        let labels = world.labels().iter().map(|label| (label.at, &label.text));
        let (at, text) = nearest(labels, cell, LABEL_REACH / zoom)?;
        Some(Self::new(Subject::Label(at), text))
    }

    pub fn new_label(at: Cell) -> Self {
        Self::new(Subject::NewLabel(at), String::new())
    }

    pub fn map(title: &str) -> Self {
        Self::new(Subject::Map, title.into())
    }

    fn new(subject: Subject, text: String) -> Self {
        Self { subject, text, is_new: true }
    }

    pub fn show(&mut self, ctx: &Context) -> Outcome<Change> {
        let (title, removal) = match self.subject {
            Subject::Map => ("The map's name", None),
            Subject::Settlement(at, ..) => ("Settlement", Some(Command::RemoveSettlement { at })),
            Subject::Ruin(at) => ("Ruin", Some(Command::RemoveSettlement { at })),
            Subject::People(_) => ("People", None),
            Subject::Landmark(ref name) => ("Landmark", Some(Command::RemoveName { name: name.clone() })),
            Subject::Label(at) => ("Label", Some(Command::RemoveLabel { at })),
            Subject::NewLabel(_) => ("Label", None),
        };
        let dialog = widgets::modal(ctx, title, WIDTH, |ui| {
            let length = self.text.chars().count();
            let mut field =
                widgets::text_field(&mut self.text).char_limit(MAX_TEXT_CHARS).desired_width(f32::INFINITY).show(ui);
            let response = field.response.response.clone().accessible_name("Name");
            if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
                response.request_focus();
                field.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(length))));
                field.state.store(ctx, response.id);
            }
            let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let has_text = !self.text.trim().is_empty();
            if let Subject::Settlement(at, [_, tier], has_peoples) = &mut self.subject {
                let tiers =
                    [(Tier::Hamlet, "Hamlet"), (Tier::Village, "Village"), (Tier::Town, "Town"), (Tier::City, "City")];
                widgets::segmented(ui, tier, &tiers);
                if *has_peoples && ui.button("Start a new people here").clicked() {
                    return Outcome::Done(Change::World(vec![Command::FormPeople { at: *at }]));
                }
            }
            widgets::footer(ui, |ui| {
                if ui.add_enabled(has_text, widgets::primary_button("Done")).clicked() || entered && has_text {
                    Outcome::Done(self.change())
                } else if let Some(removal) = removal
                    && ui.button("Remove").clicked()
                {
                    Outcome::Done(Change::World(vec![removal]))
                } else if ui.button("Cancel").clicked() {
                    Outcome::Cancelled
                } else {
                    Outcome::Open
                }
            })
        });
        Outcome::of(dialog)
    }

    fn change(&self) -> Change {
        let text = self.text.trim().to_owned();
        Change::World(match self.subject {
            Subject::Map => return Change::Title(text),
            Subject::Settlement(at, [old, tier], _) if tier != old => {
                vec![Command::Rename { at, name: text }, Command::SetTier { at, tier }]
            }
            Subject::Settlement(at, ..) | Subject::Ruin(at) => vec![Command::Rename { at, name: text }],
            Subject::People(ref name) | Subject::Landmark(ref name) => {
                vec![Command::ChangeName { name: name.clone(), to: text }]
            }
            Subject::Label(at) | Subject::NewLabel(at) => vec![Command::Label { at, text }],
        })
    }
}
