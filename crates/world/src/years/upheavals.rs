//! The disasters that change the map. Lengths here are in units of feature size.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::Year;
use super::disasters::ALL_TIERS;
use crate::chance::{Dice, Noise};
use crate::land::relief::{Biome, sample_of};
use crate::model::{AROUND, Cell, Command, Cover, DisasterKind, LandmarkKind, Power, Rect, SIDES, Settlement, Tier};
use crate::people::has_sea_near;

const TRIES: usize = 40;
const LAVA_REACH: i32 = 5;
const VINES_REACH: i32 = 8;
const VOLCANOES_APART: i32 = 40;
const WAVE_REACH: i32 = 20;
const PASSES_APART: i32 = 45;
const LONGEST_PASS: i32 = 9;

impl Year<'_> {
    /// The cell of a settlement that suits. Cities were built where it is safe.
    fn victim(&self, dice: &mut Dice, suits: impl Fn(&Settlement) -> bool) -> Option<Cell> {
        let towns = self.world.settlements().iter().filter(|town| town.tier < Tier::City && suits(town));
        dice.pick(&Vec::from_iter(towns)).map(|town| town.at)
    }

    fn cast(&mut self, power: Power, at: Cell, units: i32) {
        // The records are kept by the same call, so they must not hear of earlier events afterwards.
        self.world.record_and_forget_events();
        let radius = Some(self.unit.times(units) as u32);
        self.world.apply(&Command::Cast { power, at, radius }).expect("a Sandbox allows any power on its map");
        self.world.events.clear();
    }

    pub(super) fn erupt(&mut self, dice: &mut Dice) -> Option<()> {
        let (map, lava) = (&self.world.map, self.unit.times(LAVA_REACH));
        let older = || self.past().disasters.iter().filter(|disaster| disaster.kind == DisasterKind::Eruption);
        let suits = |&at: &Cell| {
            let is_apart = older().all(|old| !old.at.within(self.unit.times(VOLCANOES_APART), at));
            is_apart && Rect::around(at, lava).cells().all(|cell| map.is_land(cell) || !at.within(lava, cell))
        };
        let mut site = || self.victim(dice, |_| true).map(|town| dice.cell_near(town, lava));
        let sites = (0..TRIES).filter_map(|_| site()).filter(suits);
        let at = sites
            .max_by(|one, other| self.relief.height(one.x, one.y).total_cmp(&self.relief.height(other.x, other.y)))?;
        let disaster = self.begin(DisasterKind::Eruption, at, Some((LandmarkKind::Volcano, at, lava / 2)))?;
        self.batter(disaster, |year, town| match town {
            _ if at.within(year.unit.times(LAVA_REACH + 2), town) => Some(ALL_TIERS),
            _ => at.within(year.unit.times(3 * LAVA_REACH), town).then_some(0),
        });
        self.cast(Power::Volcano, at, LAVA_REACH);
        Some(())
    }

    /// A new cone has vines, and may have dammed a river.
    pub(super) fn end_eruption(&mut self, volcano: Cell) {
        self.relief = self.world.relief().finish();
        self.plant_vines(volcano);
        let world = &mut *self.world;
        world.places.name_lakes(&self.relief, &world.map, &world.people, world.cx.seed);
    }

    /// On its ash, but not on its rock, which bars roads as any mountain does.
    fn plant_vines(&mut self, volcano: Cell) {
        let edge = Noise::new(volcano.key(), self.unit.times(6) as u32, 2);
        for cell in self.world.bounds().disc(volcano, self.unit.times(VINES_REACH + 4)) {
            let reach = self.unit.times(VINES_REACH) * i32::from(edge.at(cell.x, cell.y)) / i32::from(u16::MAX / 2);
            let biome = self.relief.biome(cell.x, cell.y);
            let is_mild = !matches!(biome, None | Some(Biome::Tundra | Biome::Taiga)) && !self.is_mountain(cell);
            if is_mild && volcano.within(reach, cell) {
                self.world.map.edit(cell, |tile| tile.cover = tile.cover.or(Some(Cover::Vines)));
            }
        }
    }

    /// A harbour on open water, and the sea beside it.
    fn harbour(&self, dice: &mut Dice) -> Option<(Cell, Cell)> {
        let map = &self.world.map;
        let is_open = |at: Cell| {
            let around = AROUND.map(|(dx, dy)| at.offset(self.unit.times(5 * dx), self.unit.times(5 * dy)));
            around.into_iter().filter(|&cell| map.is_sea(cell)).count() >= 2
        };
        let town = self.victim(dice, |town| self.is_by_sea(town.at) && is_open(town.at))?;
        let sea = Rect::around(town, 2).cells().filter(|&cell| map.is_sea(cell));
        Some((town, sea.min_by_key(|cell| cell.distance_squared(town))?))
    }

    pub(super) fn send_wave(&mut self, dice: &mut Dice) -> Option<()> {
        let (harbour, at) = self.harbour(dice)?;
        let disaster = self.begin(DisasterKind::Wave, at, None)?;
        self.batter(disaster, |year, town| {
            let is_reached = year.is_by_sea(town) && at.within(year.unit.times(WAVE_REACH), town);
            is_reached.then_some(if town == harbour { 2 } else { u32::from(at.within(year.unit.times(12), town)) })
        });
        self.cast(Power::Tsunami, at, WAVE_REACH);
        Some(())
    }

    /// A storm drowns the low ground behind a harbour, or fills the water before it.
    pub(super) fn shift_shore(&mut self, kind: DisasterKind, dice: &mut Dice) -> Option<()> {
        let ((harbour, sea), to_land) = (self.harbour(dice)?, kind == DisasterKind::Silting);
        let area = self.unit.times(dice.between(6, 9)).pow(2) as usize;
        let cells = self.easiest_patch(if to_land { sea } else { harbour }, area);
        let centre = Rect::bounding(cells.iter().copied()).centre();
        let middle = cells.iter().copied().min_by_key(|cell| cell.distance_squared(centre))?;
        let bay = (!to_land).then_some((LandmarkKind::Bay, middle, self.unit.times(3)));
        let disaster = self.begin(kind, harbour, bay)?;
        self.batter(disaster, |_, town| match town {
            _ if to_land => (town == harbour).then_some(2),
            _ => (town == harbour || cells.contains(&town)).then_some(ALL_TIERS),
        });
        cells.into_iter().for_each(|cell| self.world.map.set_land(cell, to_land));
        // One that has lost the sea has paid for it already.
        let world = &mut *self.world;
        for town in &mut world.people.settlements {
            town.harbour &= has_sea_near(town.at, |cell| world.map.is_sea(cell), &world.cx.rules);
        }
        Some(())
    }

    /// So many cells of land, or of sea, that are like `start`, lowest and nearest first. It has no holes or spikes.
    fn easiest_patch(&self, start: Cell, area: usize) -> BTreeSet<Cell> {
        let (map, is_land) = (&self.world.map, self.world.map.is_land(start));
        let is_like = |cell: Cell| map.bounds().contains(cell) && map.is_land(cell) == is_land;
        let roughness = Noise::new(start.key(), self.unit.times(7) as u32, 3);
        let cost = |cell: Cell| {
            let distance = (cell.distance_squared(start) * 100_000_000).isqrt() * 100 / i64::from(self.unit.0) / 10;
            let height = i64::from(sample_of(self.relief.height(cell.x, cell.y)));
            distance + height / 2 + i64::from(roughness.at(cell.x, cell.y)) / 3
        };
        let (mut patch, mut frontier) = (BTreeSet::new(), BinaryHeap::from([Reverse((0, start))]));
        while let Some(Reverse((_, cell))) = frontier.pop().filter(|_| patch.len() < area) {
            if patch.insert(cell) {
                let next = SIDES.map(|(dx, dy)| cell.offset(dx, dy)).into_iter().filter(|&next| is_like(next));
                frontier.extend(next.map(|next| Reverse((cost(next), next))));
            }
        }
        for _ in 0..3 {
            let is_lost = |cell: Cell| patch.contains(&cell) || map.bounds().contains(cell) && !is_like(cell);
            let is_surrounded = |cell: &Cell| Rect::around(*cell, 1).cells().filter(|&near| is_lost(near)).count() >= 5;
            let touches = |cell: &Cell| Rect::around(*cell, 1).cells().any(|near| patch.contains(&near));
            let around = Rect::bounding(patch.iter().copied()).grown(1).cells().filter(|&cell| is_like(cell));
            patch = around.filter(touches).filter(is_surrounded).collect();
        }
        patch
    }

    pub(super) fn shake(&mut self, dice: &mut Dice) -> Option<()> {
        let crossing = self.barred_way(dice);
        let pass: Vec<_> =
            crossing.iter().flat_map(|&(from, to)| from.line_to(to)).filter(|&cell| self.is_mountain(cell)).collect();
        let at = crossing.map(|(from, _)| from).or_else(|| self.victim(dice, |_| true))?;
        let made = pass.get(pass.len() / 2).map(|&middle| (LandmarkKind::Pass, middle, 1));
        let disaster = self.begin(DisasterKind::Earthquake, at, made)?;
        let worst = dice.between(0, 2) as u32;
        self.batter(disaster, |year, town| {
            at.within(year.unit.times(16), town).then_some(if town == at { worst } else { 0 })
        });
        for cell in pass.into_iter().flat_map(|cell| Rect::around(cell, 1).cells()) {
            self.world.map.edit(cell, |tile| tile.cover = Some(Cover::Pass));
        }
        Some(())
    }

    /// Two settlements that only a narrow range keeps apart.
    fn barred_way(&self, dice: &mut Dice) -> Option<(Cell, Cell)> {
        let (world, furthest) = (&*self.world, self.unit.times(26));
        let is_barred = |one: &Settlement, other: &Settlement| {
            let line = || one.at.line_to(other.at);
            let volcanoes = self.past().disasters.iter().filter(|old| old.kind == DisasterKind::Eruption);
            let is_on_a_cone = |cell| volcanoes.clone().any(|old| old.at.within(self.unit.times(VINES_REACH), cell));
            let is_passable = |cell: Cell| {
                !matches!(self.relief.biome(cell.x, cell.y), None | Some(Biome::Ice)) && !is_on_a_cone(cell)
            };
            let mut passes = world.landmarks().iter().filter(|landmark| landmark.kind == LandmarkKind::Pass);
            one.at.within(furthest, other.at)
                && passes.all(|pass| !pass.middle().within(self.unit.times(PASSES_APART), one.at))
                && world.links().iter().all(|link| link.beyond(one.id) != Some(other.id))
                && line().all(is_passable)
                && (self.unit.times(3)..=self.unit.times(LONGEST_PASS))
                    .contains(&(line().filter(|&cell| self.is_mountain(cell)).count() as i32))
        };
        (0..TRIES).find_map(|_| {
            let one = dice.pick(world.settlements())?;
            world.settlements().iter().find(|other| is_barred(one, other)).map(|other| (one.at, other.at))
        })
    }
}
