//! Whether the land and sea around a settlement can keep it.

use super::Settlement;
use crate::balance::BALANCE;
use crate::geometry::{Cell, Rect};
use crate::world::World;

/// How a settlement lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Siting {
    /// It has land around it, and sea if it needs it.
    Sound,
    /// Too little land is left around it.
    Stranded,
    /// It is a harbour with no sea near.
    Landlocked,
}

pub(super) fn has_sea_near(at: Cell, is_sea: impl Fn(Cell) -> bool) -> bool {
    Rect::around(at, BALANCE.people.harbour_reach).cells().any(is_sea)
}

impl Settlement {
    pub(crate) fn siting_with(&self, is_sea: impl Fn(Cell) -> bool) -> Siting {
        let mut land = Rect::around(self.at, 2).cells().filter(|&cell| cell != self.at && !is_sea(cell));
        if land.nth(BALANCE.people.least_land - 1).is_none() {
            Siting::Stranded
        } else if self.harbour && !has_sea_near(self.at, is_sea) {
            Siting::Landlocked
        } else {
            Siting::Sound
        }
    }
}

impl World {
    /// How a settlement lies at this very moment. Its own `siting` follows at the next spread tick.
    #[doc(hidden)]
    pub fn siting_now(&self, settlement: &Settlement) -> Siting {
        settlement.siting_with(|cell| self.map.is_sea(cell))
    }

    pub(crate) fn survey_sites(&mut self) {
        for settlement in &mut self.settlements {
            settlement.siting = settlement.siting_with(|cell| self.map.is_sea(cell));
        }
    }
}
