//! Steward: the budget, the ages, and winning and losing.

mod board;
mod finale;
mod goal;
mod goal_words;
mod guide;
mod gun_site;
mod realm;
mod scheduler;
mod score;
mod standing;
mod tally;
mod terms;
#[cfg(test)]
mod tests;
mod voyage;

use std::sync::Arc;

pub(crate) use board::Board;
pub(crate) use finale::Finale;
pub(crate) use goal::WordedGoal;
pub use goal::{Goal, Spot};
pub use guide::Lesson;
pub(crate) use guide::{Guide, Occasion, Teaching};
pub use realm::Unplayable;
pub(crate) use realm::playable_map;
pub(crate) use scheduler::Scheduler;
pub(crate) use score::score;
use serde::{Deserialize, Serialize};
pub(crate) use standing::Judge;
pub use standing::Standing;
pub(crate) use tally::Tally;
pub(crate) use terms::{Terms, Wave};

use crate::context::Context;
use crate::hazards::sea::Sea;
use crate::land::Map;
use crate::model::{
    Age, Cell, Command, EventKind, Loss, Outcome, Refusal, Ruleset, Scenario, Settlement, TICKS_PER_SECOND, Tool,
};
use crate::people::People;
use crate::powers::{Effect, Footprint, Touch};
use crate::rules::{Rules, Ways};

/// The pool counts in these parts of a point, so that a tick's income is a whole number.
const PARTS_A_POINT: u32 = 1_000 * TICKS_PER_SECOND as u32;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Game {
    pub scenario: Option<Scenario>,
    pub terms: Arc<Terms>,
    /// In [`PARTS_A_POINT`].
    pub energy: u32,
    /// The age that the calendar has reached, finale aside.
    pub age: Age,
    pub scheduler: Scheduler,
    pub finale: Option<Finale>,
    pub outcome: Option<Outcome>,
    #[serde(default)]
    pub tally: Tally,
    /// Those that the level has given so far.
    #[serde(default)]
    pub lessons: Vec<Lesson>,
}

/// Thousandths of a point of energy that come in each second.
pub(crate) fn income(people: &People, cx: &Context) -> u32 {
    let figures = &cx.rules.steward;
    let tribute_of = |town: &Settlement| figures.tier_income[town.tier as usize] * Ways::of(town.custom).tribute / 100;
    let tribute: u32 = people.settlements.iter().map(tribute_of).sum();
    (figures.base_income + tribute) * cx.difficulty_rules().income / 100
}

/// Whether a player may aim a command here: not at a gun, and in Classic with the brush only at the coast, unless it is
/// in a puzzle.
pub(crate) fn check_aim(
    terms: &Terms,
    command: &Command,
    at: Cell,
    footprint: &Footprint,
    map: &Map,
    sea: &Sea,
    rules: &Rules,
) -> Result<(), Refusal> {
    let solid = |touch: &&Touch| touch.effect == Effect::Reef || touch.effect.leaves_land() == Some(true);
    let mut in_the_water = footprint.touches.iter().filter(solid).map(|touch| touch.cell).chain([at]);
    if in_the_water.any(|cell| sea.is_near_gun(cell, rules)) {
        return Err(Refusal::NearGun);
    }
    if matches!(command, Command::Paint { .. } | Command::Erase { .. }) {
        let land = footprint.cells().filter(|&cell| map.is_land(cell)).count();
        let (is_all_sea, is_all_land) = (land == 0, land == footprint.touches.len());
        if rules.ruleset == Ruleset::Classic && !terms.is_puzzle() && (is_all_sea || is_all_land) {
            return Err(Refusal::NotCoast);
        }
        let changes_nothing = if matches!(command, Command::Paint { .. }) { is_all_land } else { is_all_sea };
        if changes_nothing {
            return Err(Refusal::NoChange);
        }
    }
    Ok(())
}

impl Game {
    pub fn new(scenario: Option<Scenario>, terms: Arc<Terms>, rules: &Rules) -> Self {
        Self {
            scenario,
            terms,
            energy: rules.steward.energy_cap * (PARTS_A_POINT / 100) * rules.steward.first_energy,
            age: Age::Dawn,
            scheduler: Scheduler::new(rules),
            finale: None,
            outcome: None,
            tally: Tally::default(),
            lessons: Vec::new(),
        }
    }

    pub fn age(&self) -> Age {
        if self.finale.is_some() { Age::Finale } else { self.age }
    }

    /// The whole points in the pool.
    pub fn energy(&self) -> u32 {
        self.energy / PARTS_A_POINT
    }

    /// What a command costs, if the player may give it.
    pub fn price(&self, command: &Command, cx: &Context) -> Result<u32, Refusal> {
        let cost = cx.rules.cost(command).ok_or(Refusal::SandboxOnly)?;
        if !self.terms.allows(command) {
            return Err(Refusal::NotInLevel);
        }
        match Tool::of(command).filter(|_| self.terms.is_puzzle()) {
            None => Ok(cost),
            Some(_) if cx.now > 0 => Err(Refusal::PuzzleHasRun),
            Some(tool) if self.left_in_hand(tool) == 0 => Err(Refusal::NoneLeft),
            Some(_) => Ok(0),
        }
    }

    pub fn left_in_hand(&self, tool: Tool) -> u32 {
        let given = self.terms.hand.iter().find(|&&(held, _)| held == tool).map_or(0, |&(_, count)| count);
        given.saturating_sub(self.tally.uses(Some(tool)))
    }

    /// Takes the price of a command that the player has given.
    pub fn charge(&mut self, command: &Command, cost: u32) {
        self.energy -= cost * PARTS_A_POINT;
        if let Some(tool) = Tool::of(command) {
            self.tally.note_use(tool, cost);
        }
    }

    /// Steward's part of a tick.
    pub fn step(&mut self, board: &mut Board) {
        let full = board.cx.rules.steward.energy_cap * PARTS_A_POINT;
        self.energy = self.energy.saturating_add(income(board.people, board.cx)).min(full);
        self.turn_calendar(board);
        if self.terms.has_siege() {
            finale::step(&mut self.finale, board);
        }
        self.scheduler.fulfil_omens(board);
        if self.terms.random_waves {
            let gliders_sail = self.age >= Age::Storms && self.finale.is_none();
            self.scheduler.send_wave_if_due(gliders_sail, board);
        }
        self.outcome = self.judge(board);
        match self.outcome {
            Some(Outcome::Won) => board.emit(None, EventKind::Won),
            Some(Outcome::Lost(why)) => board.emit(None, EventKind::Lost { why }),
            None => {}
        }
    }

    /// The ages are those of the random waves, so a level without them stays in the first.
    fn turn_calendar(&mut self, board: &mut Board) {
        let figures = &board.cx.rules.steward;
        let calendar = [(figures.storms_from, Age::Storms), (figures.strife_from, Age::Strife)];
        let next = calendar.into_iter().find(|&(from, age)| board.cx.now >= from && age > self.age);
        if let Some((_, age)) = next
            && self.terms.random_waves
        {
            self.age = age;
            board.emit(None, EventKind::AgeBegan { age });
        }
    }

    /// A puzzle is judged once, when it has run its time.
    fn judge(&self, board: &Board) -> Option<Outcome> {
        let Board { map, people, society, sea, storms, cx, .. } = board;
        let judge = Judge { game: self, map, people, society, sea, storms, cx };
        let goals = || self.terms.goals.iter().map(|worded| &worded.goal);
        let (is_time_up, is_puzzle) = (cx.now >= cx.rules.steward.time_limit, self.terms.is_puzzle());
        if is_puzzle && !is_time_up {
            None
        } else if goals().all(|goal| judge.holds(goal)) {
            Some(Outcome::Won)
        } else if people.foundings > 0 && people.settlements.is_empty() {
            Some(Outcome::Lost(Loss::Deserted))
        } else if is_puzzle || goals().any(|goal| goal.is_a_limit() && !judge.holds(goal)) {
            Some(Outcome::Lost(Loss::GoalMissed))
        } else {
            is_time_up.then_some(Outcome::Lost(Loss::OutOfTime))
        }
    }
}
