//! What a player of Steward can place on the map.

use serde::{Deserialize, Serialize};

use super::{Cell, Command, Power};

/// A power, or one side of the brush.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "`counted` says what each is")]
pub enum Tool {
    Earthquake,
    Tsunami,
    Volcano,
    Reef,
    Eater,
    Paint,
    Erase,
}

impl Tool {
    /// Every tool.
    pub const ALL: &[Self] =
        &[Self::Earthquake, Self::Tsunami, Self::Volcano, Self::Reef, Self::Eater, Self::Paint, Self::Erase];

    /// The tool that gives a command, if one does.
    pub fn of(command: &Command) -> Option<Self> {
        Self::ALL.iter().copied().find(|tool| tool.name() == command.verb())
    }

    /// Its name in a script or a level.
    pub fn name(self) -> &'static str {
        self.at(Cell::default()).verb()
    }

    /// The command that uses it on a cell.
    pub fn at(self, at: Cell) -> Command {
        match self {
            Self::Earthquake => Command::cast(Power::Earthquake, at),
            Self::Tsunami => Command::cast(Power::Tsunami, at),
            Self::Volcano => Command::cast(Power::Volcano, at),
            Self::Reef => Command::cast(Power::Reef, at),
            Self::Eater => Command::cast(Power::Eater, at),
            Self::Paint => Command::Paint { at, radius: None },
            Self::Erase => Command::Erase { at, radius: None },
        }
    }

    /// Such as "1 volcano" or "3 dabs of land".
    pub fn counted(self, count: u32) -> String {
        let (one, many) = match self {
            Self::Earthquake => ("earthquake", "earthquakes"),
            Self::Tsunami => ("tsunami", "tsunamis"),
            Self::Volcano => ("volcano", "volcanoes"),
            Self::Reef => ("reef", "reefs"),
            Self::Eater => ("eater", "eaters"),
            Self::Paint => ("dab of land", "dabs of land"),
            Self::Erase => ("dab of sea", "dabs of sea"),
        };
        super::naming::counted(count, one, many)
    }
}
