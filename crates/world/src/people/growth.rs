//! Harm, healing and growth.

use super::{People, food};
use crate::context::Context;
use crate::land::Map;
use crate::model::{Cause, Condition, Crisis, Event, EventKind, Settlement, Siting, Tier};
use crate::rules::{Rules, Ways};

/// What hunger and a lost shore do to a settlement.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hardship {
    Harms,
    Spares,
}

pub(crate) fn crises_in(settlement: &Settlement, map: &Map) -> impl Iterator<Item = Crisis> + use<> {
    let ways = Ways::of(settlement.custom);
    let blight = map.tile(settlement.at).crisis.filter(|&crisis| ways.harm_from(crisis) > 0);
    blight.into_iter().chain(settlement.plague.map(|_| Crisis::Plague))
}

/// Whether it has too few goods for its next tier or, as a city, for its own.
fn is_short_of_goods(settlement: &Settlement) -> bool {
    settlement.limit.is_some_and(|limit| limit <= settlement.tier && limit < Tier::City)
}

/// How a settlement fares at this food ratio.
pub(crate) fn condition(settlement: &Settlement, food: u32, map: &Map, rules: &Rules) -> Condition {
    match (crises_in(settlement, map).next(), settlement.siting) {
        (Some(crisis), _) => Condition::Stricken(crisis),
        (None, Siting::Stranded) => Condition::Stranded,
        (None, Siting::Landlocked) => Condition::Landlocked,
        _ if food < 100 => Condition::Hungry,
        _ if is_short_of_goods(settlement) => Condition::ShortOfGoods,
        _ if settlement.tier == Tier::City => Condition::Thriving,
        _ => food::growth_rate(food, rules).map_or(Condition::ShortOfFood, Condition::Growing),
    }
}

/// Only a wave damages a settlement that nothing else ails.
fn cause_of_damage(condition: Condition) -> Cause {
    match condition {
        Condition::Stricken(crisis) => Cause::Crisis(crisis),
        Condition::Stranded => Cause::Stranded,
        Condition::Landlocked => Cause::Landlocked,
        Condition::Hungry => Cause::Hunger,
        Condition::ShortOfFood | Condition::ShortOfGoods | Condition::Growing(_) | Condition::Thriving => Cause::Wave,
    }
}

impl People {
    /// One tick of harm, healing and growth for every settlement.
    pub fn live(&mut self, hardship: Hardship, map: &mut Map, cx: &Context, events: &mut Vec<Event>) {
        let rules = &*cx.rules;
        let food = self.food_percent(map, cx);
        // Backwards, since an abandoned settlement leaves the list.
        for index in (0..self.settlements.len()).rev() {
            let settlement = &mut self.settlements[index];
            let condition = condition(settlement, food, map, rules);
            let ways = Ways::of(settlement.custom);
            let harm_from = |crisis| rules.crisis_damage(crisis) * ways.harm_from(crisis) / 100;
            let harm = match condition {
                Condition::Stricken(_) => crises_in(settlement, map).map(harm_from).sum(),
                _ if hardship == Hardship::Spares => 0,
                Condition::Stranded | Condition::Landlocked => rules.people.cut_off,
                Condition::Hungry => food::hunger(food, settlement.tier, rules),
                Condition::ShortOfFood | Condition::ShortOfGoods | Condition::Growing(_) | Condition::Thriving => 0,
            };
            if harm > 0 {
                settlement.damage = settlement.damage.saturating_add(harm);
            } else {
                settlement.damage = settlement.damage.saturating_sub(rules.people.healing);
            }
            // In a history it is the years that raise a settlement.
            if let (Condition::Growing(rate), None) = (condition, rules.stretch) {
                settlement.growth += rate * ways.growth / 100;
            }
            if settlement.damage < rules.people.tier_damage {
                grow_if_ready(settlement, cx, events);
            } else if settlement.tier > Tier::Hamlet {
                settlement.damage -= rules.people.tier_damage;
                shrink(settlement, cause_of_damage(condition), cx, events);
            } else {
                self.abandon(index, cause_of_damage(condition), map, cx, events);
            }
        }
    }
}

fn grow_if_ready(settlement: &mut Settlement, cx: &Context, events: &mut Vec<Event>) {
    if cx.rules.growth_needed(settlement.tier).is_some_and(|needed| settlement.growth >= needed) {
        settlement.tier = Tier::ALL[settlement.tier as usize + 1];
        settlement.growth = 0;
        events.push(cx.event_in(settlement, EventKind::Grew { name: settlement.name.clone(), tier: settlement.tier }));
    }
}

/// Takes a tier from a settlement that is more than a hamlet.
pub(crate) fn shrink(settlement: &mut Settlement, cause: Cause, cx: &Context, events: &mut Vec<Event>) {
    settlement.tier = Tier::ALL[settlement.tier as usize - 1];
    // The walls still stand, so rebuilding is quicker than building was.
    settlement.growth = cx.rules.growth_needed(settlement.tier).unwrap_or(0) / 2;
    let kind = EventKind::Shrank { name: settlement.name.clone(), tier: settlement.tier };
    events.push(Event { cause: Some(cause), ..cx.event_in(settlement, kind) });
}
