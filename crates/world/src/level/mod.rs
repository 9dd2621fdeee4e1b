//! Levels: a game as data. `docs/levels.md` describes their text.

mod built_in;
mod file;
mod land;
mod placed;
mod read;
mod read_goals;
mod read_guide;
mod read_land;
mod read_placed;
mod rows;
mod scenarios;
mod text;
mod write;

use std::sync::Arc;

pub use built_in::BuiltIn;
use land::Land;
pub(crate) use placed::{Life, Placed};
pub(crate) use rows::Ground;
use terra_life::Grid;
pub use text::LevelError;
pub use write::Draft;
pub(crate) use write::Scene;

use crate::land::relief::Basis;
use crate::land::{Map, Terrain};
use crate::model::{Command, Ruleset, Scenario};
use crate::rules::Rules;
use crate::steward::{Terms, Wave};

/// A game's land, placements, powers, rules, waves and goals. The default is Classic on an island.
#[derive(Clone)]
pub struct Level {
    /// Which built-in level it is, if any.
    pub(crate) scenario: Option<Scenario>,
    /// Of its ground in every game.
    seed: Option<u64>,
    land: Land,
    pub(crate) terrain: Terrain,
    pub(crate) settlers: bool,
    pub(crate) rules: Arc<Rules>,
    /// Each with the line that it stands on.
    pub(crate) placements: Vec<(usize, Placed)>,
    pub(crate) terms: Arc<Terms>,
    solution: Vec<Wave>,
}

/// The two kinds of level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelKind {
    /// It is played as time passes, with energy.
    Island,
    /// A given hand is placed while time stands still, and then the world runs.
    Puzzle,
}

impl LevelKind {
    /// In lower case.
    pub fn name(self) -> &'static str {
        ["island", "puzzle"][self as usize]
    }
}

impl Default for Level {
    fn default() -> Self {
        Self {
            scenario: None,
            seed: None,
            land: Land::default(),
            terrain: Terrain::default(),
            settlers: true,
            rules: Arc::default(),
            placements: Vec::new(),
            terms: Arc::default(),
            solution: Vec::new(),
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
        self.terms.guide.blurb.as_deref().unwrap_or_default()
    }

    /// Whether it is an island or a puzzle.
    #[doc(hidden)]
    pub fn kind(&self) -> LevelKind {
        if self.terms.is_puzzle() { LevelKind::Puzzle } else { LevelKind::Island }
    }

    /// Its own seed, if it has one: that of its ground in every game, and the one that its solution is for.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The commands of its recorded solution, each with the tick before which it is played.
    pub fn solution(&self) -> impl Iterator<Item = (u64, &Command)> {
        self.solution.iter().map(|step| (step.tick, &step.command))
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
        self.land.make(self.seed.unwrap_or(seed), self.terrain.rule)
    }

    /// Gives a map of its land its cover and its soil, for a game with this seed. Says whether it has soil of its own.
    pub(crate) fn lay_ground(&self, map: &mut Map, seed: u64) -> bool {
        let basis = Basis { seed: self.seed.filter(|&own| own != seed), ..self.land.cover(map) };
        if !basis.is_plain() {
            map.set_basis(basis);
        }
        map.take_reshaped();
        self.land.lay_soil(map)
    }

    /// How many settlements its coast must have room for. Who places settlements by hand is left to judge that.
    pub(crate) fn sites_needed(&self) -> usize {
        if self.terms.has_siege() && self.placements.is_empty() { self.rules.steward.goal_cities } else { 0 }
    }
}
