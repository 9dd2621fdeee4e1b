//! Plague: it jumps between settlements and ignores the grid. In Peoples it also travels their open links.

use crate::chance::Purpose;
use crate::context::Context;
use crate::model::{Cell, Event, EventKind, Link, Refusal, Settlement, SettlementId};
use crate::people::People;
use crate::rules::Ways;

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
pub(super) fn spread(people: &mut People, links: &[Link], cx: &Context, events: &mut Vec<Event>) -> Vec<Cell> {
    let crises = &cx.rules.crises;
    people.settlements.iter_mut().for_each(|settlement| run_its_course(settlement, cx, events));
    let is_source = |settlement: &&Settlement| settlement.plague >= Some(crises.plague_incubation);
    let sources: Vec<_> = people.settlements.iter().filter(is_source).map(|source| source.at).collect();
    let carried = carried_along(links, |id| people.get(id).filter(is_source).is_some(), cx);
    let is_exposed = |town: &&mut Settlement| town.can_catch_plague(cx.now) && !Ways::of(town.custom).has_wardens;
    let mut dice = cx.dice(Purpose::Plague);
    let mut reached = Vec::new();
    for settlement in people.settlements.iter_mut().filter(is_exposed) {
        let mut near = sources.iter().filter(|source| source.within(crises.plague_reach, settlement.at));
        if near.any(|_| dice.chance(crises.plague_chance)) || carried.contains(&settlement.id) {
            settlement.plague = Some(0);
            reached.push(settlement.at);
        }
    }
    reached
}

fn run_its_course(settlement: &mut Settlement, cx: &Context, events: &mut Vec<Event>) {
    let Some(age) = settlement.plague.map(|age| age.saturating_add(1)) else { return };
    let lasted = u64::from(age) * cx.rules.crises.spread_every;
    if Ways::of(settlement.custom).recovers_after.is_some_and(|after| lasted >= after) {
        settlement.plague = None;
        settlement.immune_until = cx.now + cx.rules.earthquake.immunity;
        events.push(cx.event_in(settlement, EventKind::Recovered { name: settlement.name.clone() }));
    } else {
        settlement.plague = Some(age);
    }
}

/// The settlements to which an open link brings the plague now.
fn carried_along(links: &[Link], is_source: impl Fn(SettlementId) -> bool, cx: &Context) -> Vec<SettlementId> {
    let mut dice = cx.dice(Purpose::Contagion);
    let ways = links.iter().filter(|link| link.is_open()).flat_map(|link| [(link.from, link.to), (link.to, link.from)]);
    ways.filter(|&(from, _)| is_source(from) && dice.chance(cx.rules.trade.plague_chance)).map(|(_, to)| to).collect()
}
