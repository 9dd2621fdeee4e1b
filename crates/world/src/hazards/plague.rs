//! Plague: it jumps between settlements and ignores the grid.

use crate::chance::Purpose;
use crate::context::Context;
use crate::model::{Cell, Refusal};
use crate::people::People;

pub(super) fn start(at: Cell, radius: i32, people: &mut People, cx: &Context) -> Result<(), Refusal> {
    let mut result = Err(Refusal::NothingThere);
    for settlement in people.settlements.iter_mut().filter(|settlement| at.within(radius, settlement.at)) {
        if settlement.can_catch_plague(cx.now) {
            settlement.plague = Some(0);
            result = Ok(());
        } else {
            result = result.or(Err(Refusal::Immune));
        }
    }
    result
}

/// Ages and spreads plague, and returns the newly sick.
pub(super) fn spread(people: &mut People, cx: &Context) -> Vec<Cell> {
    let crises = &cx.rules.crises;
    let mut sources = Vec::new();
    for settlement in &mut people.settlements {
        settlement.plague = settlement.plague.map(|age| age.saturating_add(1));
        if settlement.plague >= Some(crises.plague_incubation) {
            sources.push(settlement.at);
        }
    }
    let mut dice = cx.dice(Purpose::Plague);
    let mut reached = Vec::new();
    for settlement in people.settlements.iter_mut().filter(|settlement| settlement.can_catch_plague(cx.now)) {
        let mut near = sources.iter().filter(|source| source.within(crises.plague_reach, settlement.at));
        if near.any(|_| dice.chance(crises.plague_chance)) {
            settlement.plague = Some(0);
            reached.push(settlement.at);
        }
    }
    reached
}
