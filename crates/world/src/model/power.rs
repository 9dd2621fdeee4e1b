//! What a god can do.

use serde::{Deserialize, Serialize};

/// What a god can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
}
