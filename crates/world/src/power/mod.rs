//! The powers. Each ends one kind of trouble, and each also changes the land.

mod earthquake;
mod footprint;
mod forecast;
mod tsunami;
mod volcano;

use std::collections::BTreeSet;

pub use footprint::{Effect, Footprint, Touch};
pub use forecast::{Forecast, Harm};

use crate::balance::BALANCE;
use crate::crisis::Crisis;
use crate::event::EventKind;
use crate::geometry::{Cell, Rect};
use crate::world::World;

/// What a god can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Power {
    /// Four beams that cure plague.
    Earthquake,
    /// A ring that ends drought.
    Tsunami,
    /// An eruption that ends famine.
    Volcano,
    /// A block in the sea, which stops one glider.
    Reef,
    /// A dearer reef, which swallows every glider on a lane.
    Eater,
}

impl Power {
    /// Every power.
    pub const ALL: &[Self] = &[Self::Earthquake, Self::Tsunami, Self::Volcano, Self::Reef, Self::Eater];

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Earthquake => "earthquake",
            Self::Tsunami => "tsunami",
            Self::Volcano => "volcano",
            Self::Reef => "reef",
            Self::Eater => "eater",
        }
    }

    /// Its price in Steward.
    pub fn cost(self) -> u32 {
        match self {
            Self::Earthquake => BALANCE.earthquake.cost,
            Self::Tsunami => BALANCE.tsunami.cost,
            Self::Volcano => BALANCE.volcano.cost,
            Self::Reef => BALANCE.storms.reef_cost,
            Self::Eater => BALANCE.storms.eater_cost,
        }
    }

    /// The crisis that it ends.
    pub fn cures(self) -> Option<Crisis> {
        Crisis::ALL.iter().copied().find(|crisis| crisis.cure() == self)
    }

    /// Its usual radius; for an earthquake, the beams' length.
    pub fn radius(self) -> i32 {
        match self {
            Self::Earthquake => BALANCE.earthquake.length,
            Self::Tsunami => BALANCE.tsunami.radius,
            Self::Volcano => BALANCE.volcano.radius,
            Self::Reef | Self::Eater => 0,
        }
    }
}

/// An earthquake, tsunami or volcano that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActivePower {
    /// Which.
    pub power: Power,
    /// Where it was cast.
    pub at: Cell,
    /// Its size.
    pub radius: i32,
    /// The tick at which it was cast.
    pub started: u64,
    /// Its last tick.
    pub ends: u64,
    /// Its footprint, in the order reached. Lava turns to [`Effect::Hardened`] as it sets.
    pub touches: Vec<Touch>,
    /// The cells of crisis that it has ended so far.
    pub(crate) cleared: u32,
}

impl ActivePower {
    /// The cells that it reaches between these two delays, both included.
    fn reached(&self, from: u64, to: u64) -> &[Touch] {
        let first = self.touches.partition_point(|touch| u64::from(touch.delay) < from);
        let past = self.touches.partition_point(|touch| u64::from(touch.delay) <= to);
        &self.touches[first..past]
    }

    /// The cells in `area` that it holds as land or as sea against the terrain rule.
    pub(crate) fn held_cells(&self, area: Rect) -> impl Iterator<Item = (Cell, bool)> {
        (self.power == Power::Volcano).then(|| volcano::held_cells(&self.touches, area)).into_iter().flatten()
    }
}

/// The tick after a cast on which a front of this speed (cells in 100 ticks) is `hundredths` of a cell out.
fn delay_for(hundredths: i64, speed: i32) -> u32 {
    (hundredths as u64).div_ceil(speed as u64) as u32
}

impl World {
    /// The earthquakes, tsunamis and volcanoes that are under way.
    pub fn active_powers(&self) -> &[ActivePower] {
        &self.powers
    }

    /// Whether a power that ends this crisis has been cast, and has yet to reach one of these cells.
    #[doc(hidden)]
    pub fn is_cure_on_its_way(&self, crisis: Crisis, cells: &[Cell]) -> bool {
        let mut cures = self.powers.iter().filter(|active| active.power == crisis.cure()).peekable();
        if cures.peek().is_none() {
            return false;
        }
        let cells: BTreeSet<_> = cells.iter().collect();
        let mut ahead = cures.flat_map(|cure| cure.reached(self.now - cure.started + 1, u64::MAX));
        ahead.any(|touch| cells.contains(&touch.cell))
    }

    pub(crate) fn fire(&mut self, power: Power, at: Cell, footprint: Footprint) {
        self.emit(at, EventKind::Fired { power });
        let Footprint { touches, radius, .. } = footprint;
        let duration = match power {
            Power::Reef | Power::Eater => return self.drop_reef(power, at),
            Power::Volcano => BALANCE.volcano.duration,
            Power::Earthquake => touches.last().map_or(0, |touch| touch.delay.into()),
            Power::Tsunami => touches.last().map_or(0, |touch| touch.delay.into()) + tsunami::WAKE,
        };
        let mut active =
            ActivePower { power, at, radius, started: self.now, ends: self.now + duration, touches, cleared: 0 };
        if self.advance(&mut active) {
            self.powers.push(active);
        }
    }

    pub(crate) fn advance_powers(&mut self) {
        let mut powers = std::mem::take(&mut self.powers);
        powers.retain_mut(|active| self.advance(active));
        self.powers = powers;
    }

    /// Does this tick's part of a power, and says whether there is more.
    fn advance(&mut self, active: &mut ActivePower) -> bool {
        let elapsed = self.now - active.started;
        match active.power {
            Power::Earthquake => self.shake(active, elapsed),
            Power::Tsunami => self.flood(active, elapsed),
            Power::Volcano => self.erupt(active, elapsed),
            Power::Reef | Power::Eater => {}
        }
        if self.now < active.ends {
            return true;
        }
        if let Some(crisis) = active.power.cures().filter(|_| active.cleared > 0) {
            self.emit(active.at, EventKind::Cleared { crisis, cells: active.cleared });
        }
        false
    }

    /// Ends `crisis` on a land cell, and returns how many cells that was: 0 or 1.
    fn clear(&mut self, cell: Cell, crisis: Crisis) -> u32 {
        let stricken = self.map.tile(cell).active_crisis() == Some(crisis);
        if stricken {
            self.map.edit(cell, |tile| tile.set_crisis(None));
        }
        stricken.into()
    }

    /// Sinks a cell, unless a settlement stands on it.
    fn sink_unsettled(&mut self, cell: Cell) {
        if self.map.is_land(cell) && self.settlement_at(cell).is_none() {
            self.map.set_land(cell, false);
        }
    }
}
