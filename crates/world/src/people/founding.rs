//! Where and when hamlets are founded.

use std::sync::Arc;

use super::siting::has_sea_near;
use super::{People, release};
use crate::chance::Purpose;
use crate::context::Context;
use crate::land::Map;
use crate::land::generate::USUAL_SIZE;
use crate::model::{AROUND, Cell, Event, EventKind, Refusal, Settlement, SettlementId, Siting, Tier};
use crate::rules::Rules;

pub(crate) const MAX_SETTLEMENTS: usize = 2_000;
/// Cells sampled in one search, for each region the size of a Steward world.
const SAMPLES: u64 = 400;
/// A search samples for at most this many regions, so that a tick stays short on a huge map.
const MAX_REGIONS_SAMPLED: u64 = 16;
const TICKS_BETWEEN_SEARCHES: u64 = 20;

/// A fertile, untroubled shore that is not a lone islet, such as those in the corners.
pub(crate) fn is_good_site(map: &Map, cell: Cell, rules: &Rules) -> bool {
    let tile = map.tile(cell);
    let land_around = || AROUND.iter().filter(|&&(dx, dy)| map.is_land(cell.offset(dx, dy))).count();
    rules.is_fertile(tile) && tile.crisis.is_none() && map.is_shore(cell) && land_around() >= rules.people.least_land
}

pub(crate) fn is_spaced(cell: Cell, mut others: impl Iterator<Item = Cell>, rules: &Rules) -> bool {
    others.all(|other| cell.distance_squared(other) >= i64::from(rules.people.spacing).pow(2))
}

/// How many settlements the realm's shores can take, counted up to `enough`.
pub(crate) fn room_for_settlements(map: &Map, enough: usize, rules: &Rules) -> usize {
    let mut sites = Vec::new();
    for cell in map.realm().cells() {
        if sites.len() < enough && is_good_site(map, cell, rules) && is_spaced(cell, sites.iter().copied(), rules) {
            sites.push(cell);
        }
    }
    sites.len()
}

impl People {
    /// Looks for a place for a new hamlet, if it is time and there is food for one.
    pub fn settle(&mut self, map: &Map, cx: &Context, events: &mut Vec<Event>) {
        if !self.settlers || cx.now < self.next_founding || self.settlements.len() >= MAX_SETTLEMENTS {
            return;
        }
        let figures = &cx.rules.people;
        self.next_founding = cx.now + TICKS_BETWEEN_SEARCHES;
        if self.food_percent(map, cx) < figures.founding_food {
            return;
        }
        let regions = (map.realm().area() as u64 / u64::from(USUAL_SIZE.0 * USUAL_SIZE.1)).max(1);
        let mut dice = cx.dice(Purpose::Founding);
        let site = (0..SAMPLES * regions.min(MAX_REGIONS_SAMPLED)).map(|_| dice.cell_in(map.realm())).find(|&cell| {
            let settled = self.settlements.iter().map(|settlement| settlement.at);
            is_good_site(map, cell, &cx.rules) && is_spaced(cell, settled, &cx.rules)
        });
        let Some(site) = site else { return };
        self.found(site, None, map, cx, events);
        let crowding = figures.founding_wait_each * self.settlements.len() as u64 / regions;
        let dread = if cx.is_game() { figures.founding_wait_each_ruin * self.ruins.len() as u64 } else { 0 };
        self.next_founding += (figures.founding_wait + crowding + dread) / regions;
    }

    /// Founds a hamlet on any free land, under this name or a new one.
    pub fn found_by_hand(
        &mut self,
        at: Cell,
        name: Option<Arc<str>>,
        map: &Map,
        cx: &Context,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        if !map.is_land(at) {
            return Err(Refusal::NeedsLand);
        }
        if self.settlement_at(at).is_some() {
            return Err(Refusal::Occupied);
        }
        if self.settlements.len() >= MAX_SETTLEMENTS {
            return Err(Refusal::TooMany { what: "settlements", limit: MAX_SETTLEMENTS });
        }
        self.found(at, name, map, cx, events);
        Ok(())
    }

    /// Moves a settlement to a free site, where it begins again as a hamlet.
    pub fn relocate(&mut self, index: usize, at: Cell, map: &mut Map, cx: &Context, events: &mut Vec<Event>) {
        self.clear_ruin(at);
        let settlement = &mut self.settlements[index];
        let from = std::mem::replace(&mut settlement.at, at);
        (settlement.tier, settlement.growth, settlement.damage) = (Tier::Hamlet, 0, 0);
        (settlement.siting, settlement.harbour) = (Siting::Sound, true);
        events.push(cx.event_in(settlement, EventKind::Moved { name: settlement.name.clone(), from }));
        release(map, from);
    }

    fn clear_ruin(&mut self, at: Cell) {
        if self.ruins.iter().any(|ruin| ruin.at == at) {
            Arc::make_mut(&mut self.ruins).retain(|ruin| ruin.at != at);
        }
    }

    /// Founds a hamlet of a ruin's survivors, under its name. The ruin is called Old from then on.
    pub fn refound(&mut self, at: Cell, name: Arc<str>, map: &Map, cx: &Context, events: &mut Vec<Event>) {
        for ruin in Arc::make_mut(&mut self.ruins).iter_mut().filter(|ruin| ruin.name == name) {
            ruin.name = format!("Old {name}").into();
        }
        self.found(at, Some(name.clone()), map, cx, events);
        events.extend(self.settlements.last().map(|heirs| cx.event_in(heirs, EventKind::Returned { name })));
    }

    /// Founds a hamlet on a site that is known to be free.
    pub fn found(&mut self, at: Cell, name: Option<Arc<str>>, map: &Map, cx: &Context, events: &mut Vec<Event>) {
        let name = name.unwrap_or_else(|| self.new_name(cx.seed));
        self.foundings += 1;
        self.clear_ruin(at);
        let harbour = has_sea_near(at, |cell| map.is_sea(cell), &cx.rules);
        let settlement = Settlement::hamlet(SettlementId(self.foundings), at, name.clone(), harbour);
        events.push(cx.event_in(&settlement, EventKind::Founded { name }));
        self.settlements.push(settlement);
    }
}
