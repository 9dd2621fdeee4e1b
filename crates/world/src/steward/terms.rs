//! What a level asks and allows, as a game keeps it. A save holds it, and so needs no level file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::goal::{Goal, WordedGoal};
use super::guide::Guide;
use crate::model::{Command, Line, Tool};
use crate::rules::Rules;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The level's title; `None` for Classic on a map of the player's own.
    pub title: Option<Arc<str>>,
    /// The names of the powers that the player has, if not all.
    pub powers: Option<Vec<String>>,
    pub random_waves: bool,
    /// In the order in which they are sent.
    pub waves: Vec<Wave>,
    pub goals: Vec<WordedGoal>,
    /// What each star after the first asks.
    #[serde(default)]
    pub stars: Vec<WordedGoal>,
    /// How many of each tool a puzzle gives; empty in any other game.
    #[serde(default)]
    pub hand: Vec<(Tool, u32)>,
    #[serde(default)]
    pub guide: Guide,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            title: None,
            powers: None,
            random_waves: true,
            waves: Vec::new(),
            goals: vec![Goal::Siege {}.into()],
            stars: Vec::new(),
            hand: Vec::new(),
            guide: Guide::default(),
        }
    }
}

impl Terms {
    /// Beside the one for the win.
    pub const MOST_STARS: usize = 2;

    pub fn has_siege(&self) -> bool {
        self.goals.iter().any(|worded| worded.goal == Goal::Siege {})
    }

    pub fn is_puzzle(&self) -> bool {
        !self.hand.is_empty()
    }

    /// Whether the game's tally can decide anything.
    pub fn reads_tally(&self) -> bool {
        self.is_puzzle() || self.goals.iter().chain(&self.stars).any(|worded| worded.goal.is_a_limit())
    }

    pub fn allows(&self, command: &Command) -> bool {
        let is_power = command.target().is_some() && !matches!(command, Command::Land { .. });
        !is_power || self.powers.as_ref().is_none_or(|powers| powers.iter().any(|power| power == command.verb()))
    }
}

/// A command that a level plays by itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Line", into = "Line")]
pub(crate) struct Wave {
    pub tick: u64,
    pub command: Command,
}

impl Wave {
    /// The tick at which it is sent: a crisis is announced ahead.
    pub fn sent_at(&self, rules: &Rules) -> u64 {
        match self.command {
            Command::Afflict { .. } => self.tick.saturating_sub(rules.steward.warning),
            _ => self.tick,
        }
    }
}

impl TryFrom<Line> for Wave {
    type Error = String;

    fn try_from(line: Line) -> Result<Self, String> {
        let tick = line.tick.ok_or("it needs a \"tick\", such as \"0:30\"")?;
        Ok(Self { tick: tick.0, command: line.command()? })
    }
}

impl From<Wave> for Line {
    fn from(wave: Wave) -> Self {
        Self::new(wave.tick, &wave.command)
    }
}
