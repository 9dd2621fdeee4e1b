//! Drought, famine and plague.

mod blight;
mod outbreak;
mod plague;

pub use outbreak::Outbreak;

use crate::balance::BALANCE;
use crate::command::Refusal;
use crate::event::EventKind;
use crate::geometry::Cell;
use crate::power::Power;
use crate::world::World;

/// A trouble that spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crisis {
    /// Spreads fast over land.
    Drought,
    /// Spreads slowly over land, and harms more.
    Famine,
    /// Jumps from settlement to settlement.
    Plague,
}

impl Crisis {
    /// Every crisis.
    pub const ALL: &[Self] = &[Self::Drought, Self::Famine, Self::Plague];

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Drought => "drought",
            Self::Famine => "famine",
            Self::Plague => "plague",
        }
    }

    /// The one power that ends it.
    pub fn cure(self) -> Power {
        match self {
            Self::Drought => Power::Tsunami,
            Self::Famine => Power::Volcano,
            Self::Plague => Power::Earthquake,
        }
    }

    pub(crate) fn damage(self) -> u32 {
        match self {
            Self::Drought => BALANCE.crises.drought.damage,
            Self::Famine => BALANCE.crises.famine.damage,
            Self::Plague => BALANCE.crises.plague_damage,
        }
    }
}

impl World {
    /// Starts a crisis on a disc.
    pub(crate) fn afflict(&mut self, crisis: Crisis, at: Cell, radius: i32) -> Result<(), Refusal> {
        match crisis {
            Crisis::Plague => self.start_plague(at, radius)?,
            Crisis::Drought | Crisis::Famine => self.start_blight(crisis, at, radius)?,
        }
        self.emit(at, EventKind::Outbreak { crisis });
        Ok(())
    }

    /// One spread tick.
    pub(crate) fn spread_crises(&mut self) {
        let [drought, famine] = self.spread_blights();
        let plague = self.spread_plague();
        for (&crisis, cells) in Crisis::ALL.iter().zip([drought, famine, plague]) {
            if !cells.is_empty() {
                self.emit(None, EventKind::Spread { crisis, cells });
            }
        }
    }
}
