//! Who founds a settlement, and where. Lengths here are in units of feature size.

use super::Year;
use crate::chance::{Dice, Purpose};
use crate::land::relief::Biome;
use crate::model::{AROUND, Cell, LinkKind, Origin, Rect, SIDES, Settlement, SettlementId};
use crate::names::NameSet;
use crate::people::MAX_SETTLEMENTS;

/// The room that a settlement needs on the best site and on the worst, and that a ruin keeps.
const ROOM: (i32, i32) = (9, 14);
/// Harbours keep further apart, or they would ring the land.
const HARBOUR_ROOM: i32 = 15;
const RUIN_ROOM: i32 = 5;
/// The worst site that is settled, and one that is as good as need be.
const APPEAL: (i32, i32) = (-7, 50);
/// A settlement sends settlers out about once in so many years, if it is older than the second figure.
const YEARS_BETWEEN_DAUGHTERS: u32 = 42;
const LEAST_AGE: u32 = 12;
const YEARS_BETWEEN_LANDINGS: u32 = 11;
/// Once all homelands are settled, strangers look for an empty shore this often.
const YEARS_BETWEEN_STRANGERS: u32 = 30;
const RUIN_IS_SHUNNED_FOR: u32 = 350;

/// A site, with how good it is.
type Site = (i32, Cell);

impl Year<'_> {
    pub(super) fn settle(&mut self) {
        let (mut dice, world) = (self.dice(Purpose::Settling), &*self.world);
        if world.settlements().len() >= MAX_SETTLEMENTS {
            return;
        }
        self.land_strangers(&mut dice);
        if self.world.food_percent() < self.world.rules().people.founding_food {
            return;
        }
        let towns = self.past().towns.clone();
        for town in towns.iter() {
            let age = self.number - town.fell.unwrap_or(town.founded);
            match town.fell {
                None if age >= LEAST_AGE && dice.below(YEARS_BETWEEN_DAUGHTERS) == 0 => {
                    self.send_out(town.at, Origin::Settlers(town.id), town.set, &mut dice);
                }
                None if dice.below(3 * YEARS_BETWEEN_DAUGHTERS) == 0 => {
                    self.settle_a_road(town.id, town.set, &mut dice)
                }
                Some(_) if age == 1 && dice.chance(50) => {
                    self.send_out(town.at, Origin::Survivors(town.id), town.set, &mut dice);
                }
                Some(_) if age > RUIN_IS_SHUNNED_FOR && !town.is_built_over && dice.chance(1) => {
                    self.build_over(town.at)
                }
                _ => {}
            }
        }
    }

    fn land_strangers(&mut self, dice: &mut Dice) {
        let (turn, into_turn) =
            ((self.number - 1) / YEARS_BETWEEN_LANDINGS, (self.number - 1) % YEARS_BETWEEN_LANDINGS);
        let is_empty = self.world.settlements().is_empty();
        let homeland = self.world.places.homelands.get(turn as usize).filter(|_| into_turn == turn * 7 % 10);
        let site = match homeland {
            Some(homeland) => self.best_near(homeland.at, 5),
            None if is_empty || self.number.is_multiple_of(YEARS_BETWEEN_STRANGERS) && turn >= 10 => {
                self.empty_shore(dice)
            }
            None => None,
        };
        if let Some((_, at)) = site {
            self.found(at, Origin::Strangers, self.world.places.set_at(at));
        }
    }

    /// A site that settlers from no settlement could reach.
    fn empty_shore(&self, dice: &mut Dice) -> Option<Site> {
        const SAMPLES: usize = 300;
        let (world, far) = (&*self.world, self.unit.times(3 * ROOM.1));
        let is_lonely = |cell: &Cell| world.settlements().iter().all(|town| !town.at.within(far, *cell));
        let cells = (0..SAMPLES).map(|_| dice.cell_in(world.bounds())).filter(|&cell| world.map.is_land(cell));
        cells.filter(is_lonely).take(8).filter_map(|cell| self.best_near(cell, 3)).max()
    }

    fn send_out(&mut self, home: Cell, origin: Origin, set: NameSet, dice: &mut Dice) {
        const SCOUTS: usize = 9;
        /// What an inland site is worth beyond its own merit, while most settlements are on the coast.
        const WORTH_OF_EMPTY_COUNTRY: i32 = 60;
        let furthest = self.unit.times(if self.is_by_sea(home) && dice.chance(20) { 32 } else { 19 });
        let towns = self.world.settlements();
        let is_coast_crowded = 2 * towns.iter().filter(|town| self.is_inland(town.at)).count() < towns.len();
        let worth = |&(appeal, at): &Site| {
            appeal + if is_coast_crowded && self.is_inland(at) { WORTH_OF_EMPTY_COUNTRY } else { 0 }
        };
        let found = (0..SCOUTS).filter_map(|_| self.best_near(dice.cell_near(home, furthest), 2));
        if let Some((_, at)) = found.filter(|&(_, at)| self.can_reach(home, at)).max_by_key(worth) {
            self.found(at, origin, set);
        }
    }

    fn is_inland(&self, at: Cell) -> bool {
        let around = |units| AROUND.map(|(dx, dy)| at.offset(self.unit.times(units * dx), self.unit.times(units * dy)));
        [around(2), around(4)].as_flattened().iter().all(|&cell| !self.world.map.is_sea(cell))
    }

    /// Where a road is long enough, travellers need a place to stop.
    fn settle_a_road(&mut self, town: SettlementId, set: NameSet, dice: &mut Dice) {
        const WORTH_OF_A_ROAD: i32 = 45;
        let roads = self.world.links().iter().filter(|link| link.kind == LinkKind::Road && link.beyond(town).is_some());
        let Some(road) = dice.pick(&Vec::from_iter(roads)).copied() else { return };
        let sites = road.cells.iter().filter_map(|&cell| Some((self.appeal(cell)? + WORTH_OF_A_ROAD, cell)));
        if let Some((_, at)) = sites.filter(|&site| self.has_room(site)).max() {
            self.found(at, Origin::Road(road.from, road.to), set);
        }
    }

    fn build_over(&mut self, at: Cell) {
        let nearest =
            self.world.people.nearest_settlement(at).filter(|town| !town.at.within(self.unit.times(ROOM.0), at));
        if let Some(home) = nearest.and_then(|town| self.past().town(town.id)).filter(|_| self.appeal(at).is_some()) {
            self.found(at, Origin::Settlers(home.id), home.set);
        }
    }

    fn found(&mut self, at: Cell, origin: Origin, set: NameSet) {
        let world = &mut *self.world;
        let name = world.name_for_settlement(at, set);
        world.people.found(at, Some(name), &world.map, &world.cx, &mut world.events);
        let (society, mut parts) = world.society_parts();
        society.follow_changes(&mut parts);
        world.enter_newcomers(origin, Some(set));
        world.record_and_forget_events();
    }

    fn best_near(&self, centre: Cell, units: i32) -> Option<Site> {
        let cells = self.world.bounds().disc(centre, self.unit.times(units));
        let mut sites: Vec<Site> = cells.filter_map(|cell| Some((self.appeal(cell)?, cell))).collect();
        sites.retain(|&(appeal, _)| appeal >= APPEAL.0);
        sites.sort_unstable();
        sites.into_iter().rev().find(|&site| self.has_room(site))
    }

    pub(super) fn is_mountain(&self, cell: Cell) -> bool {
        matches!(self.relief.biome(cell.x, cell.y), Some(Biome::Mountains | Biome::Snow | Biome::Ice))
    }

    pub(super) fn is_by_sea(&self, at: Cell) -> bool {
        Rect::around(at, 2).cells().any(|cell| self.world.map.is_sea(cell))
    }

    /// `None` where nobody can live.
    fn appeal(&self, cell: Cell) -> Option<i32> {
        let (map, relief) = (&self.world.map, &self.relief);
        let is_dry = |cell: Cell| map.is_land(cell) && !relief.is_lake(cell.x, cell.y);
        let is_clear_of_the_edge = map.bounds().grown(-self.unit.times(2)).contains(cell);
        if !is_clear_of_the_edge || !is_dry(cell) || self.is_mountain(cell) {
            return None;
        }
        if AROUND.iter().filter(|&&(dx, dy)| is_dry(cell.offset(dx, dy))).count() < 4 {
            return None;
        }
        let ground = match relief.biome(cell.x, cell.y)? {
            Biome::Desert => -12,
            Biome::Tundra | Biome::Marsh => -8,
            _ => 0,
        };
        let river = if relief.river_width(cell.x, cell.y) > 0.0 { 42 } else { 0 };
        let shore = if SIDES.iter().all(|&(dx, dy)| is_dry(cell.offset(dx, dy))) { 0 } else { 24 };
        Some(i32::from(map.tile(cell).fertility) / 8 + ground + river + shore)
    }

    /// The poorer a site, the more land it needs.
    fn has_room(&self, (appeal, at): Site) -> bool {
        let poverty = APPEAL.1 - appeal.clamp(APPEAL.0, APPEAL.1);
        let room = self.unit.times(ROOM.0 + (ROOM.1 - ROOM.0) * poverty / (APPEAL.1 - APPEAL.0));
        let harbour_room = if self.is_by_sea(at) { self.unit.times(HARBOUR_ROOM) } else { 0 };
        let is_too_near =
            |town: &Settlement| town.at.within(room, at) || town.harbour && town.at.within(harbour_room, at);
        !self.world.settlements().iter().any(is_too_near)
            && self.world.ruins().iter().all(|ruin| !ruin.at.within(self.unit.times(RUIN_ROOM), at))
    }

    /// Mountains bar the way, and the sea does unless there is a shore at both ends.
    fn can_reach(&self, from: Cell, to: Cell) -> bool {
        let has_boats = self.is_by_sea(from) && self.is_by_sea(to);
        let barred =
            from.line_to(to).filter(|&cell| self.is_mountain(cell) || !has_boats && self.world.map.is_sea(cell));
        barred.count() as i32 <= self.unit.times(2)
    }
}
