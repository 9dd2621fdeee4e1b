//! Drought, famine and plague.

use serde::{Deserialize, Serialize};

use super::{Cell, Power};

/// A trouble that spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
}

impl Power {
    /// The crisis that it ends.
    pub fn cures(self) -> Option<Crisis> {
        Crisis::ALL.iter().copied().find(|crisis| crisis.cure() == self)
    }
}

/// A crisis that has been announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Omen {
    /// What is coming.
    pub crisis: Crisis,
    /// Where.
    pub at: Cell,
    /// How wide it will start.
    pub radius: i32,
    /// The tick at which it starts.
    pub due: u64,
}
