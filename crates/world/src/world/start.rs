//! New worlds.

use std::sync::Arc;

use terra_life::Grid;

use super::parts::World;
use crate::context::Context;
use crate::land::Map;
use crate::level::{Level, Placed};
use crate::model::{Difficulty, Refusal, Ruleset, Scenario};
use crate::record::History;
use crate::rules::Rules;
use crate::society::Landings;
use crate::steward::{self, Game, Unplayable};

impl World {
    /// A Sandbox on this land, with erosion and settlers on. Land past [`MAX_SIDE`](crate::MAX_SIDE) is cut off.
    pub fn sandbox(land: &Grid, seed: u64) -> Self {
        let rules = Arc::new(Rules::default());
        Self::on(Map::new(land, None, seed, &rules), Context { seed, now: 0, rules, difficulty: None })
    }

    /// The same under either game's rules. Under Peoples, lands, links and peoples grow in it.
    pub fn sandbox_under(ruleset: Ruleset, land: &Grid, seed: u64) -> Self {
        let mut world = Self::sandbox(land, seed);
        world.switch_to(ruleset);
        world
    }

    /// A game of Classic on this land. On a large map, the people and their troubles keep to one [realm](World::realm).
    pub fn steward(land: &Grid, seed: u64, difficulty: Difficulty) -> Result<Self, Unplayable> {
        Self::steward_under(Ruleset::Classic, land, seed, difficulty)
    }

    /// The same under either game's rules.
    pub fn steward_under(ruleset: Ruleset, land: &Grid, seed: u64, difficulty: Difficulty) -> Result<Self, Unplayable> {
        Self::start(&Level::default().under(ruleset), land, seed, difficulty)
    }

    /// A new game on this world's land, with its seed and its relief.
    #[doc(hidden)]
    pub fn steward_on_its_land(&self, ruleset: Ruleset, difficulty: Difficulty) -> Result<Self, Unplayable> {
        let mut game = Self::steward_under(ruleset, &self.land(), self.cx.seed, difficulty)?;
        game.map.copy_relief(&self.map);
        game.map.copy_covers(&self.map);
        game.map.take_reshaped();
        game.surveyor = self.surveyor.clone();
        Ok(game)
    }

    /// The same world as a Sandbox: without budget, scheduler or goal. It keeps its rules.
    pub fn into_sandbox(mut self) -> Self {
        if self.realm() != self.bounds() {
            self.map.widen_realm();
            // The time-lapse showed the realm alone.
            self.history = History::default();
        }
        self.sea.reefs.iter_mut().for_each(|reef| reef.expires = None);
        self.people.first_output = None;
        self.society.landings = Landings::default();
        self.cx.difficulty = None;
        self.game = None;
        self
    }

    fn start(level: &Level, land: &Grid, seed: u64, difficulty: Difficulty) -> Result<Self, Unplayable> {
        let rules = level.rules.clone();
        let erosion = level.terrain.erosion.then_some(level.terrain.rule);
        let (map, first_output) = steward::playable_map(land, erosion, level.sites_needed(), seed, &rules)?;
        let mut world = Self::on(map, Context { seed, now: 0, rules, difficulty: Some(difficulty) });
        world.terrain = level.terrain.clone();
        world.people.settlers = level.settlers;
        world.people.first_output = Some(first_output);
        world.game = Some(Game::new(level.scenario, level.terms.clone(), &level.rules));
        for (line, placed) in &level.placements {
            world.place(placed).map_err(|why| Unplayable::Misplaced { line: *line, why })?;
        }
        world.follow_events(0);
        Ok(world)
    }

    fn place(&mut self, placed: &Placed) -> Result<(), Refusal> {
        match placed {
            Placed::Command(command) => self.apply_for_level(command),
            Placed::Settlement { at, name, tier } => {
                self.people.found_by_hand(*at, name.clone(), &self.map, &self.cx, &mut self.events)?;
                self.people.settlement_at_mut(*at).ok_or(Refusal::NothingThere)?.tier = *tier;
                Ok(())
            }
        }
    }
}

impl Level {
    /// A new game.
    pub fn start(&self, seed: u64, difficulty: Difficulty) -> Result<World, Unplayable> {
        World::start(self, &self.land(seed), seed, difficulty)
    }
}

impl Scenario {
    /// A new game.
    pub fn start(self, seed: u64, difficulty: Difficulty) -> Result<World, Unplayable> {
        self.level().start(seed, difficulty)
    }
}
