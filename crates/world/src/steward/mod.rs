//! Steward: the budget, the ages, and winning and losing.

mod difficulty;
mod finale;
mod realm;
mod scenario;
mod scheduler;

use terra_life::Grid;

pub use difficulty::Difficulty;
pub(crate) use finale::Finale;
pub use realm::Unplayable;
pub use scenario::Scenario;
pub use scheduler::Omen;

use crate::balance::figures::Level;
use crate::balance::{BALANCE, TICKS_PER_SECOND};
use crate::event::EventKind;
use crate::people::Tier;
use crate::world::World;

/// The pool counts in these parts of a point, so that a tick's income is a whole number.
const PARTS_A_POINT: u32 = 1_000 * TICKS_PER_SECOND as u32;

/// A stage of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
            Self::Finale => "Five cities stand, and glider guns rise from the sea against them.",
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The cities held through the finale.
    Won,
    /// They did not.
    Lost(Loss),
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The last settlement is gone.
    Deserted,
    /// The world's time ran out.
    OutOfTime,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) difficulty: Difficulty,
    pub(crate) scenario: Option<Scenario>,
    /// The realm's output before anything touched it.
    pub(crate) first_output: u64,
    pub(crate) energy: u32,
    /// The age that the calendar has reached, finale aside.
    pub(crate) age: Age,
    pub(crate) next_wave: u64,
    pub(crate) last_crisis: u64,
    /// How many threats have been dealt from the deck.
    pub(crate) dealt: u64,
    pub(crate) omens: Vec<Omen>,
    pub(crate) finale: Option<Finale>,
    pub(crate) outcome: Option<Outcome>,
}

impl Game {
    pub(crate) fn level(&self) -> &'static Level {
        self.difficulty.level()
    }
}

impl World {
    /// A game of Steward on this land. On a large map, the people and their troubles keep to one [realm](World::realm).
    pub fn steward(land: &Grid, seed: u64, difficulty: Difficulty) -> Result<Self, Unplayable> {
        Self::start_game(land, seed, difficulty, None)
    }

    fn start_game(
        land: &Grid,
        seed: u64,
        difficulty: Difficulty,
        scenario: Option<Scenario>,
    ) -> Result<Self, Unplayable> {
        let (map, first_output) = realm::playable_map(land, seed)?;
        let mut world = Self::on(map, seed);
        world.game = Some(Game {
            difficulty,
            scenario,
            first_output,
            energy: BALANCE.steward.energy_cap * PARTS_A_POINT,
            age: Age::Dawn,
            next_wave: BALANCE.steward.first_omen,
            last_crisis: 0,
            dealt: 0,
            omens: Vec::new(),
            finale: None,
            outcome: None,
        });
        Ok(world)
    }

    /// The game's difficulty; `None` in Sandbox.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.game.as_ref().map(|game| game.difficulty)
    }

    /// The scenario that the game was started from, if any.
    pub fn scenario(&self) -> Option<Scenario> {
        self.game.as_ref()?.scenario
    }

    /// The whole points in the pool; `None` in Sandbox.
    pub fn energy(&self) -> Option<u32> {
        self.game.as_ref().map(|game| game.energy / PARTS_A_POINT)
    }

    /// Thousandths of a point of energy that come in each second.
    pub fn income(&self) -> u32 {
        let figures = &BALANCE.steward;
        let tribute: u32 =
            self.settlements.iter().map(|settlement| figures.tier_income[settlement.tier as usize]).sum();
        self.game.as_ref().map_or(0, |game| (figures.base_income + tribute) * game.level().income / 100)
    }

    /// The game's age; `None` in Sandbox.
    pub fn age(&self) -> Option<Age> {
        self.game.as_ref().map(|game| if game.finale.is_some() { Age::Finale } else { game.age })
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.as_ref()?.outcome
    }

    /// Points for the people who are alive, less some for each ruin. A win adds a prize that is larger the sooner it
    /// came; any other game adds a little for how long it lasted.
    pub fn score(&self) -> u32 {
        const BY_TIER: [u32; 4] = [10, 30, 80, 200];
        const RUIN: u32 = 20;
        const WIN: u32 = 2_000;
        const EACH_SECOND_SPARED: u32 = 3;
        const SECONDS_A_POINT: u32 = 3;
        let people: u32 = self.settlements.iter().map(|settlement| BY_TIER[settlement.tier as usize]).sum();
        let spared = (BALANCE.steward.time_limit.saturating_sub(self.now) / TICKS_PER_SECOND) as u32;
        let lasted = (self.now.min(BALANCE.steward.time_limit) / TICKS_PER_SECOND) as u32;
        let prize = if self.outcome() == Some(Outcome::Won) {
            WIN + spared * EACH_SECOND_SPARED
        } else {
            lasted / SECONDS_A_POINT
        };
        let points = people.saturating_sub(self.ruins.len() as u32 * RUIN) + prize;
        points * self.difficulty().unwrap_or_default().level().score / 100
    }

    pub(crate) fn spend(&mut self, cost: u32) {
        if let Some(game) = &mut self.game {
            game.energy -= cost * PARTS_A_POINT;
        }
    }

    /// Steward's part of a tick.
    pub(crate) fn run_game(&mut self) {
        let income = self.income();
        let Some(mut game) = self.game.take() else { return };
        game.energy = game.energy.saturating_add(income).min(BALANCE.steward.energy_cap * PARTS_A_POINT);
        self.turn_calendar(&mut game);
        self.run_finale(&mut game);
        self.run_scheduler(&mut game);
        game.outcome = self.judge(&game);
        match game.outcome {
            Some(Outcome::Won) => self.emit(None, EventKind::Won),
            Some(Outcome::Lost(why)) => self.emit(None, EventKind::Lost { why }),
            None => {}
        }
        self.game = Some(game);
    }

    fn turn_calendar(&mut self, game: &mut Game) {
        let storms_from = game.scenario.and_then(Scenario::storms_from).unwrap_or(BALANCE.steward.storms_from);
        let calendar = [(storms_from, Age::Storms), (BALANCE.steward.strife_from, Age::Strife)];
        if let Some((_, age)) = calendar.into_iter().find(|&(from, age)| self.now >= from && age > game.age) {
            game.age = age;
            self.emit(None, EventKind::AgeBegan { age });
        }
    }

    fn judge(&self, game: &Game) -> Option<Outcome> {
        if game.finale.is_some_and(|finale| self.now >= finale.ends()) {
            Some(Outcome::Won)
        } else if self.foundings > 0 && self.settlements.is_empty() {
            Some(Outcome::Lost(Loss::Deserted))
        } else {
            (self.now >= BALANCE.steward.time_limit).then_some(Outcome::Lost(Loss::OutOfTime))
        }
    }

    fn has_its_cities(&self) -> bool {
        self.count(Tier::City) >= BALANCE.steward.goal_cities
    }
}
