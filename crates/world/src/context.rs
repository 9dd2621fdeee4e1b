//! What every part may read: the seed, the time and the rules.

use std::sync::Arc;

use crate::chance::{Dice, Purpose};
use crate::model::{Cell, Difficulty, Event, EventKind, Ruleset, Settlement};
use crate::rules::Rules;
use crate::rules::figures::DifficultyRules;

#[derive(Clone)]
pub(crate) struct Context {
    pub seed: u64,
    pub now: u64,
    pub rules: Arc<Rules>,
    /// `None` in Sandbox.
    pub difficulty: Option<Difficulty>,
}

impl Context {
    pub fn is_game(&self) -> bool {
        self.difficulty.is_some()
    }

    pub fn is_peoples(&self) -> bool {
        self.rules.ruleset == Ruleset::Peoples
    }

    /// The figures of the game's difficulty; in Sandbox, of the usual one.
    pub fn difficulty_rules(&self) -> &DifficultyRules {
        self.rules.difficulty(self.difficulty.unwrap_or_default())
    }

    /// This tick's random stream for a purpose.
    pub fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, purpose, self.now)
    }

    /// An event that happens now.
    pub fn event(&self, at: impl Into<Option<Cell>>, kind: EventKind) -> Event {
        Event { tick: self.now, at: at.into(), kind, settlement: None, cause: None }
    }

    /// An event that happens now to a settlement.
    pub fn event_in(&self, settlement: &Settlement, kind: EventKind) -> Event {
        Event { settlement: Some(settlement.id), ..self.event(settlement.at, kind) }
    }
}
