//! Where and when hamlets are founded.

use std::sync::Arc;

use super::siting::has_sea_near;
use super::{Settlement, Siting, Tier};
use crate::balance::BALANCE;
use crate::command::Refusal;
use crate::dice::Purpose;
use crate::event::EventKind;
use crate::generate::USUAL_SIZE;
use crate::geometry::{AROUND, Cell};
use crate::map::Map;
use crate::world::World;

const MAX_SETTLEMENTS: usize = 2_000;
/// Cells sampled in one search, for each region the size of a Steward world.
const SAMPLES: u64 = 400;
/// A search samples for at most this many regions, so that a tick stays short on a huge map.
const MAX_REGIONS_SAMPLED: u64 = 16;
const TICKS_BETWEEN_SEARCHES: u64 = 20;

/// A fertile, untroubled shore that is not a lone islet, such as those in the corners.
fn is_good_site(map: &Map, cell: Cell) -> bool {
    let tile = map.tile(cell);
    let land_around = || AROUND.iter().filter(|&&(dx, dy)| map.is_land(cell.offset(dx, dy))).count();
    tile.is_fertile() && tile.crisis.is_none() && map.is_shore(cell) && land_around() >= BALANCE.people.least_land
}

fn is_spaced(cell: Cell, mut others: impl Iterator<Item = Cell>) -> bool {
    others.all(|other| cell.distance_squared(other) >= i64::from(BALANCE.people.spacing).pow(2))
}

/// How many settlements the realm's shores can take, counted up to `enough`.
pub(crate) fn room_for_settlements(map: &Map, enough: usize) -> usize {
    let mut sites = Vec::new();
    for cell in map.realm().cells() {
        if sites.len() < enough && is_good_site(map, cell) && is_spaced(cell, sites.iter().copied()) {
            sites.push(cell);
        }
    }
    sites.len()
}

impl World {
    /// Looks for a place for a new hamlet, if it is time and there is food for one.
    pub(crate) fn settle(&mut self) {
        if !self.settlers || self.now < self.next_founding || self.settlements.len() >= MAX_SETTLEMENTS {
            return;
        }
        let people = &BALANCE.people;
        self.next_founding = self.now + TICKS_BETWEEN_SEARCHES;
        if self.food_percent() < people.founding_food {
            return;
        }
        let regions = (self.realm().area() as u64 / u64::from(USUAL_SIZE.0 * USUAL_SIZE.1)).max(1);
        let mut dice = self.dice(Purpose::Founding);
        let site = (0..SAMPLES * regions.min(MAX_REGIONS_SAMPLED)).map(|_| dice.cell_in(self.realm())).find(|&cell| {
            is_good_site(&self.map, cell) && is_spaced(cell, self.settlements.iter().map(|settlement| settlement.at))
        });
        if let Some(site) = site {
            self.found(site);
            let crowding = people.founding_wait_each * self.settlements.len() as u64 / regions;
            let dread = self.game.as_ref().map_or(0, |_| people.founding_wait_each_ruin * self.ruins.len() as u64);
            self.next_founding += (people.founding_wait + crowding + dread) / regions;
        }
    }

    pub(crate) fn found_by_hand(&mut self, at: Cell) -> Result<(), Refusal> {
        if !self.map.is_land(at) {
            return Err(Refusal::NeedsLand);
        }
        if self.settlement_at(at).is_some() {
            return Err(Refusal::Occupied);
        }
        if self.settlements.len() >= MAX_SETTLEMENTS {
            return Err(Refusal::TooMany { what: "settlements", limit: MAX_SETTLEMENTS });
        }
        self.found(at);
        Ok(())
    }

    fn found(&mut self, at: Cell) {
        let name = self.new_name();
        self.foundings += 1;
        if self.ruins.iter().any(|ruin| ruin.at == at) {
            Arc::make_mut(&mut self.ruins).retain(|ruin| ruin.at != at);
        }
        self.settlements.push(Settlement {
            at,
            name: name.clone(),
            tier: Tier::Hamlet,
            damage: 0,
            growth: 0,
            plague: None,
            immune_until: 0,
            siting: Siting::Sound,
            harbour: has_sea_near(at, |cell| self.map.is_sea(cell)),
        });
        self.emit(at, EventKind::Founded { name });
    }
}
