//! The three difficulties.

use std::fmt;
use std::str::FromStr;

use crate::balance::BALANCE;
use crate::balance::figures::Level;

/// How hard a game is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// Its figures.
    pub fn level(self) -> &'static Level {
        &BALANCE.levels[self as usize]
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
        crate::naming::find(text, Self::ALL, Self::name)
    }
}
