//! Plague: it jumps between settlements and ignores the grid.

use crate::balance::BALANCE;
use crate::command::Refusal;
use crate::dice::Purpose;
use crate::geometry::Cell;
use crate::people::Settlement;
use crate::world::World;

impl Settlement {
    /// Whether it is neither sick nor immune at this tick.
    pub fn can_catch_plague(&self, tick: u64) -> bool {
        self.plague.is_none() && tick >= self.immune_until
    }
}

impl World {
    pub(super) fn start_plague(&mut self, at: Cell, radius: i32) -> Result<(), Refusal> {
        let mut result = Err(Refusal::NothingThere);
        for settlement in self.settlements.iter_mut().filter(|settlement| at.within(radius, settlement.at)) {
            if settlement.can_catch_plague(self.now) {
                settlement.plague = Some(0);
                result = Ok(());
            } else {
                result = result.or(Err(Refusal::Immune));
            }
        }
        result
    }

    /// Ages and spreads plague, and returns the newly sick.
    pub(super) fn spread_plague(&mut self) -> Vec<Cell> {
        let crises = &BALANCE.crises;
        let mut sources = Vec::new();
        for settlement in &mut self.settlements {
            settlement.plague = settlement.plague.map(|age| age.saturating_add(1));
            if settlement.plague >= Some(crises.plague_incubation) {
                sources.push(settlement.at);
            }
        }
        let mut dice = self.dice(Purpose::Plague);
        let mut reached = Vec::new();
        for settlement in self.settlements.iter_mut().filter(|settlement| settlement.can_catch_plague(self.now)) {
            let mut near = sources.iter().filter(|source| source.within(crises.plague_reach, settlement.at));
            if near.any(|_| dice.chance(crises.plague_chance)) {
                settlement.plague = Some(0);
                reached.push(settlement.at);
            }
        }
        reached
    }
}
