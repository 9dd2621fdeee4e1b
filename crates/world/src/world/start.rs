//! New worlds.

use std::sync::Arc;

use terra_life::Grid;

use super::parts::World;
use crate::context::Context;
use crate::land::Map;
use crate::level::{Level, Placed};
use crate::model::{Command, Difficulty, Refusal, Ruleset, Scenario, Voyagers};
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
        Self::start(&Level::default().under(ruleset), land, seed, difficulty, None)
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

    fn start(
        level: &Level,
        land: &Grid,
        seed: u64,
        difficulty: Difficulty,
        voyagers: Option<&Voyagers>,
    ) -> Result<Self, Unplayable> {
        let (rules, ground_seed) = (level.rules.clone(), level.seed().unwrap_or(seed));
        let erosion = level.terrain.erosion.then_some(level.terrain.rule);
        let (mut map, first_output) = steward::playable_map(land, erosion, level.sites_needed(), ground_seed, &rules)?;
        let is_soil_its_own = level.lay_ground(&mut map, seed);
        let first_output = if is_soil_its_own { map.output() } else { first_output };
        let mut world = Self::on(map, Context { seed: ground_seed, now: 0, rules, difficulty: Some(difficulty) });
        world.terrain = level.terrain.clone();
        world.people.settlers = level.settlers;
        world.people.first_output = Some(first_output);
        world.society.nations.voyagers = voyagers.cloned();
        world.game = Some(Game::new(level.scenario, level.terms.clone(), &level.rules));
        for (line, placed) in &level.placements {
            world.place(placed).map_err(|why| Unplayable::Misplaced { line: *line, why })?;
        }
        world.cx.seed = seed;
        if world.is_puzzle() {
            // Time stands still while the player thinks, so what is known must show now.
            world.play_scripted_waves();
            world.people.check_sitings(&world.map, &world.cx.rules);
        }
        world.follow_events(0);
        Ok(world)
    }

    fn place(&mut self, placed: &Placed) -> Result<(), Refusal> {
        match placed {
            Placed::Command(command) => {
                if self.cx.is_peoples() && needs_lands(command) {
                    let (society, mut parts) = self.society_parts();
                    society.follow_changes(&mut parts);
                }
                self.apply_for_level(command)
            }
            Placed::Settlement { at, name, tier, harbour } => {
                self.people.found_by_hand(*at, name.clone(), &self.map, &self.cx, &mut self.events)?;
                let town = self.people.settlement_at_mut(*at).ok_or(Refusal::NothingThere)?;
                (town.tier, town.harbour) = (*tier, harbour.unwrap_or(town.harbour));
                Ok(())
            }
            Placed::Patch(patch) => patch.lay(&mut self.map, &mut self.terrain, &mut self.sea),
            Placed::Life(life) => life.lay(&self.map, &mut self.sea),
        }
    }
}

/// Whether a command acts on the lands of the settlements, which must then have been worked out.
fn needs_lands(command: &Command) -> bool {
    use Command::*;
    matches!(command, FormPeople { .. } | Claim { .. } | Road { .. } | RemoveRoad { .. } | Move { .. } | SetTier { .. })
}

impl Level {
    /// A new game.
    pub fn start(&self, seed: u64, difficulty: Difficulty) -> Result<World, Unplayable> {
        World::start(self, &self.land(seed), seed, difficulty, None)
    }

    /// The game that is the same for everyone: on its own seed, or else 0, and on normal. Its first people takes the
    /// name and the banner of the `voyagers`, which changes nothing else.
    #[doc(hidden)]
    pub fn begin(&self, voyagers: Option<&Voyagers>) -> Result<World, Unplayable> {
        let seed = self.seed().unwrap_or(0);
        World::start(self, &self.land(seed), seed, Difficulty::Normal, voyagers)
    }
}

impl Scenario {
    /// A new game.
    pub fn start(self, seed: u64, difficulty: Difficulty) -> Result<World, Unplayable> {
        self.level().start(seed, difficulty)
    }
}
