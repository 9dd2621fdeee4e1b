//! The cells that a command touches: one answer, for the ghost, the bots and the command itself.

use super::touch::{Effect, Touch};
use super::{earthquake, tsunami, volcano};
use crate::context::Context;
use crate::hazards::sea::{Glider, Gun, Sea};
use crate::land::relief::sculpting;
use crate::land::{MAX_SIDE, Map};
use crate::model::{Cell, Command, Crisis, Power, Refusal, path_through};
use crate::rules::Rules;

/// A radius that covers any map from any cell.
const MAX_RADIUS: u32 = MAX_SIDE * 3 / 2;
const PATCH_RADIUS: i32 = 2;

/// What a command would cost and touch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    /// The energy that it takes: 0 in Sandbox.
    pub cost: u32,
    /// The size that it would have.
    pub radius: i32,
    /// Every cell that it touches, in the order reached.
    pub touches: Vec<Touch>,
    /// Why a power or the brush would be refused here and now.
    pub refusal: Option<Refusal>,
}

impl Footprint {
    /// Every cell that it touches.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.touches.iter().map(|touch| touch.cell)
    }
}

fn at_once(cells: impl IntoIterator<Item = Cell>, effect: Effect) -> Vec<Touch> {
    cells.into_iter().map(|cell| Touch { cell, delay: 0, effect }).collect()
}

pub(crate) fn radius_of(command: &Command, map: &Map, rules: &Rules) -> i32 {
    let (chosen, usual) = match *command {
        Command::Cast { power, radius, .. } => (radius, rules.power_radius(power)),
        Command::Paint { radius, .. }
        | Command::Erase { radius, .. }
        | Command::Fertilise { radius, .. }
        | Command::Claim { radius, .. }
        | Command::Law { radius, .. } => (radius, rules.steward.brush_radius),
        Command::Afflict { crisis: Crisis::Plague, radius, .. } => (radius, 0),
        Command::Afflict { radius, .. } => (radius, PATCH_RADIUS),
        Command::Storm { radius, .. } => (radius, rules.storms.radius),
        Command::Raise { radius, .. }
        | Command::Lower { radius, .. }
        | Command::Smooth { radius, .. }
        | Command::Range { radius, .. }
        | Command::Plant { radius, .. } => (radius, sculpting::usual_radius(map)),
        Command::DryUp { radius, .. } => (radius, PATCH_RADIUS),
        _ => (None, 0),
    };
    chosen.map_or(usual, |radius| radius.min(MAX_RADIUS) as i32)
}

pub(crate) fn touches(command: &Command, at: Cell, radius: i32, map: &Map, sea: &Sea, cx: &Context) -> Vec<Touch> {
    let disc = map.bounds().disc(at, radius);
    match *command {
        Command::Cast { power: Power::Earthquake, .. } => earthquake::touches(map.bounds(), at, radius, &cx.rules),
        Command::Cast { power: Power::Tsunami, .. } => tsunami::touches(map, at, radius, cx),
        Command::Cast { power: Power::Volcano, .. } => volcano::touches(map.bounds(), at, radius, &cx.rules),
        Command::Cast { power, .. } => at_once(sea.reef_at(power, at, map, cx).cells, Effect::Reef),
        Command::Glider { heading, storm, .. } => at_once(Glider::new(at, heading, storm).cells(), Effect::Reef),
        Command::Gun { heading, storm, .. } => {
            at_once(Gun::behind(Glider::new(at, heading, storm)).cells(), Effect::Reef)
        }
        Command::Paint { .. } => at_once(disc, Effect::Raise),
        Command::Erase { .. } => at_once(disc, Effect::Sink),
        Command::Range { .. } | Command::River { .. } => at_once(path_through(&command.corners()), Effect::Cover),
        _ => at_once(disc, Effect::Cover),
    }
}
