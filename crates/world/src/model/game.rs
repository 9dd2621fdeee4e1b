//! The kinds, stages and ends of a game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::naming;

/// How hard a game is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Difficulty {
    /// Forgiving.
    Calm,
    /// Won by good decisions.
    #[default]
    Normal,
    /// Often lost, even with good decisions.
    Harsh,
}

impl Difficulty {
    /// From the easiest up.
    pub const ALL: &[Self] = &[Self::Calm, Self::Normal, Self::Harsh];

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["calm", "normal", "harsh"][self as usize]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        naming::find(text, Self::ALL, Self::name)
    }
}

/// Which game's rules a world runs by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ruleset {
    /// Food alone decides who grows.
    #[default]
    Classic,
    /// Classic with lands, goods, roads and peoples.
    Peoples,
}

impl Ruleset {
    /// Both.
    pub const ALL: &[Self] = &[Self::Classic, Self::Peoples];

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["classic", "peoples"][self as usize]
    }

    /// With a capital.
    pub fn title(self) -> &'static str {
        ["Classic", "Peoples"][self as usize]
    }
}

impl FromStr for Ruleset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        naming::find(text, Self::ALL, Self::name)
    }
}

/// One of the built-in levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scenario {
    /// One island: the usual game.
    #[default]
    Island,
    /// Many small islands.
    Archipelago,
    /// A ring of land around a lake.
    CraterLake,
    /// A part of Earth.
    SpiceIslands,
    /// An island with a glider in every wave of threats.
    StormCoast,
}

impl Scenario {
    /// Every scenario.
    pub const ALL: &[Self] = &[Self::Island, Self::Archipelago, Self::CraterLake, Self::SpiceIslands, Self::StormCoast];

    /// Its name on the command line.
    pub fn id(self) -> &'static str {
        ["island", "archipelago", "crater-lake", "spice-islands", "storm-coast"][self as usize]
    }
}

impl FromStr for Scenario {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        naming::find(text, Self::ALL, Self::id)
    }
}

/// A stage of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Age {
    /// One crisis at a time.
    Dawn,
    /// Crises come together.
    Strife,
    /// Gliders bring storms.
    Storms,
    /// The cities stand, and the guns rise.
    Finale,
}

impl Age {
    /// Its title.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dawn => "The Age of Dawn",
            Self::Strife => "The Age of Strife",
            Self::Storms => "The Age of Storms",
            Self::Finale => "The Siege",
        }
    }

    /// One sentence on what it brings.
    pub fn blurb(self) -> &'static str {
        match self {
            Self::Dawn => "People are settling the shore, and troubles come one at a time.",
            Self::Strife => "Troubles now come together, and one well-placed power can end two.",
            Self::Storms => "Gliders sail in from the open sea, and each brings a storm.",
            Self::Finale => "The cities stand, and glider guns rise from the sea against them.",
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// Its goals were met: in Classic, the cities held through the finale.
    Won,
    /// They were not.
    Lost(Loss),
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Loss {
    /// The last settlement is gone.
    Deserted,
    /// The world's time ran out.
    OutOfTime,
    /// A goal can no longer be met, or a puzzle has run without meeting it.
    GoalMissed,
}
