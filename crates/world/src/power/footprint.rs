//! One read-only answer to "what would this command cost and touch?", for the ghost, the bots and the command itself.

use super::{Power, earthquake, tsunami, volcano};
use crate::balance::BALANCE;
use crate::command::{Command, Refusal};
use crate::crisis::Crisis;
use crate::geometry::Cell;
use crate::map::MAX_SIDE;
use crate::sea::{Glider, Gun};
use crate::world::World;

/// A radius that covers any map from any cell.
const MAX_RADIUS: u32 = MAX_SIDE * 3 / 2;
const PATCH_RADIUS: i32 = 2;

/// What a command does to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// An earthquake's beam cracks it to sea.
    Crack,
    /// It lies beside a beam: its soil is scarred, and a settlement on it is cured.
    Scar,
    /// A tsunami passes over it.
    Wet,
    /// A tsunami passes over it and salts it.
    Salt,
    /// A tsunami washes it away.
    Wash,
    /// It sinks into a volcano's crater.
    Crater,
    /// Lava flows over it, and will harden.
    Lava,
    /// Lava has hardened on it.
    Hardened,
    /// It becomes a live cell of the sea's Life layer.
    Reef,
    /// The brush raises it.
    Raise,
    /// The brush sinks it.
    Sink,
    /// One of Sandbox's other tools covers it.
    Cover,
}

impl Effect {
    /// Whether the cell ends as land or as sea, if this effect decides that for good.
    pub(super) fn leaves_land(self) -> Option<bool> {
        match self {
            Self::Lava | Self::Hardened | Self::Raise => Some(true),
            Self::Crater | Self::Wash | Self::Sink => Some(false),
            Self::Crack | Self::Scar | Self::Wet | Self::Salt | Self::Reef | Self::Cover => None,
        }
    }
}

/// One cell of a footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The cell.
    pub cell: Cell,
    /// The ticks after the cast at which it is reached.
    pub delay: u32,
    /// What happens to it.
    pub effect: Effect,
}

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

fn radius_of(command: &Command) -> i32 {
    let (chosen, usual) = match *command {
        Command::Cast { power, radius, .. } => (radius, power.radius()),
        Command::Paint { radius, .. }
        | Command::Erase { radius, .. }
        | Command::Fertilise { radius, .. }
        | Command::Law { radius, .. } => (radius, BALANCE.steward.brush_radius),
        Command::Afflict { crisis: Crisis::Plague, radius, .. } => (radius, 0),
        Command::Afflict { radius, .. } => (radius, PATCH_RADIUS),
        Command::Storm { radius, .. } => (radius, BALANCE.storms.radius),
        _ => (None, 0),
    };
    chosen.map_or(usual, |radius| radius.min(MAX_RADIUS) as i32)
}

impl World {
    /// What a command would cost and touch. The command itself acts on exactly this.
    pub fn footprint(&self, command: &Command) -> Footprint {
        let radius = radius_of(command);
        let mut footprint = Footprint { cost: 0, radius, touches: Vec::new(), refusal: None };
        footprint.refusal = self.measure(command, &mut footprint).err();
        footprint
    }

    fn measure(&self, command: &Command, footprint: &mut Footprint) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        if self.game.is_some() {
            footprint.cost = command.cost().ok_or(Refusal::SandboxOnly)?;
        }
        let Some(at) = command.target() else { return Ok(()) };
        if !self.bounds().contains(at) {
            return Err(Refusal::OffMap);
        }
        footprint.touches = self.touches(command, at, footprint.radius);
        self.check_place(command, at, footprint)?;
        match self.energy() {
            Some(energy) if energy < footprint.cost => Err(Refusal::TooDear { cost: footprint.cost, energy }),
            _ => Ok(()),
        }
    }

    fn touches(&self, command: &Command, at: Cell, radius: i32) -> Vec<Touch> {
        let disc = self.bounds().disc(at, radius);
        match *command {
            Command::Cast { power: Power::Earthquake, .. } => earthquake::touches(self.bounds(), at, radius),
            Command::Cast { power: Power::Tsunami, .. } => tsunami::touches(self, at, radius),
            Command::Cast { power: Power::Volcano, .. } => volcano::touches(self.bounds(), at, radius),
            Command::Cast { power, .. } => at_once(self.reef_at(power, at).cells, Effect::Reef),
            Command::Glider { heading, storm, .. } => at_once(Glider::new(at, heading, storm).cells(), Effect::Reef),
            Command::Gun { heading, storm, .. } => {
                at_once(Gun::behind(Glider::new(at, heading, storm)).cells(), Effect::Reef)
            }
            Command::Paint { .. } => at_once(disc, Effect::Raise),
            Command::Erase { .. } => at_once(disc, Effect::Sink),
            _ => at_once(disc, Effect::Cover),
        }
    }

    fn check_place(&self, command: &Command, at: Cell, footprint: &Footprint) -> Result<(), Refusal> {
        let solid = |touch: &&Touch| touch.effect == Effect::Reef || touch.effect.leaves_land() == Some(true);
        let mut in_the_water = footprint.touches.iter().filter(solid).map(|touch| touch.cell).chain([at]);
        if self.game.is_some() && in_the_water.any(|cell| self.sea.is_near_gun(cell)) {
            return Err(Refusal::NearGun);
        }
        match command {
            Command::Cast { power: Power::Reef | Power::Eater, .. } | Command::Glider { .. } | Command::Gun { .. } => {
                self.check_sea_room(footprint.cells())
            }
            Command::Paint { .. } | Command::Erase { .. } if self.game.is_some() => {
                let land = footprint.cells().filter(|&cell| self.map.is_land(cell)).count();
                if land == 0 || land == footprint.touches.len() { Err(Refusal::NotCoast) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }
}
