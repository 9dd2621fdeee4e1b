//! Levels: a game as data. `docs/levels.md` describes their text.

mod file;
mod land;
mod read;
mod read_land;
mod scenarios;
mod text;

use std::sync::Arc;

use land::Land;
use terra_life::Grid;
pub use text::LevelError;

use crate::land::Terrain;
use crate::model::{Cell, Command, Ruleset, Scenario, Tier};
use crate::rules::Rules;
use crate::steward::Terms;

/// A game's land, placements, powers, rules, waves and goals. The default is Classic on an island.
#[derive(Clone)]
pub struct Level {
    /// Which built-in level it is, if any.
    pub(crate) scenario: Option<Scenario>,
    blurb: String,
    land: Land,
    pub(crate) terrain: Terrain,
    pub(crate) settlers: bool,
    pub(crate) rules: Arc<Rules>,
    /// Each with the line that it stands on.
    pub(crate) placements: Vec<(usize, Placed)>,
    pub(crate) terms: Arc<Terms>,
}

/// What is on the map before the first tick.
#[derive(Clone)]
pub(crate) enum Placed {
    Settlement { at: Cell, name: Option<Arc<str>>, tier: Tier },
    Command(Command),
}

impl Default for Level {
    fn default() -> Self {
        Self {
            scenario: None,
            blurb: String::new(),
            land: Land::default(),
            terrain: Terrain::default(),
            settlers: true,
            rules: Arc::default(),
            placements: Vec::new(),
            terms: Arc::default(),
        }
    }
}

impl Level {
    /// Its title.
    pub fn title(&self) -> &str {
        self.terms.title.as_deref().unwrap_or_default()
    }

    /// One sentence on how it plays, or nothing.
    pub fn blurb(&self) -> &str {
        &self.blurb
    }

    /// The same level in another game. It keeps the figures that it changes.
    pub fn under(&self, ruleset: Ruleset) -> Self {
        Self { rules: Arc::new(self.rules.under(ruleset)), ..self.clone() }
    }

    /// The game that it is a level of.
    pub fn ruleset(&self) -> Ruleset {
        self.rules.ruleset
    }

    /// Its land for a seed, before its placements.
    pub fn land(&self, seed: u64) -> Grid {
        self.land.make(seed, self.terrain.rule)
    }

    /// How many settlements its coast must have room for. Who places settlements by hand is left to judge that.
    pub(crate) fn sites_needed(&self) -> usize {
        if self.terms.has_siege() && self.placements.is_empty() { self.rules.steward.goal_cities } else { 0 }
    }
}
