//! Where on a globe a map lies, and how its wind blows.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::naming;

/// The quarter that a wind comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Wind {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Wind {
    /// Clockwise from the north.
    pub const ALL: [Self; 8] = {
        use Wind::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// Such as `north-west`.
    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"][self as usize]
    }

    fn initials(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }

    /// The step toward where it comes from.
    pub(crate) fn upwind(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }
}

impl FromStr for Wind {
    type Err = String;

    /// Takes `north-west`, `northwest` or `NW`.
    fn from_str(text: &str) -> Result<Self, String> {
        let letters = text.replace(['-', '_', ' '], "").to_lowercase();
        let is_meant = |wind: &Self| letters == wind.initials() || letters == wind.name().replace('-', "");
        Self::ALL.into_iter().find(is_meant).map_or_else(|| naming::find(text, &Self::ALL, Self::name), Ok)
    }
}

/// What a map's weather follows from, beside its land and its heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Climate {
    /// The latitudes of the top and the bottom edge, in hundredths of a degree north.
    pub latitudes: [i16; 2],
    /// Without one, each latitude has the winds that it has on Earth.
    pub wind: Option<Wind>,
}

impl Climate {
    /// The latitude of the north pole.
    pub const POLE: i16 = 9_000;

    /// From one whole degree north to another, with Earth's winds.
    pub const fn between(top: i16, bottom: i16) -> Self {
        Self { latitudes: [top * 100, bottom * 100], wind: None }
    }

    /// Whether both latitudes are on the globe.
    pub fn is_possible(self) -> bool {
        self.latitudes.iter().all(|latitude| (-Self::POLE..=Self::POLE).contains(latitude))
    }
}
