//! Rivers on changed ground. A river keeps its course wherever the water still runs that way. Where it does not, the
//! river is cut, and its upper part follows the ground to the nearest water or river. So do springs, and the outflow
//! of each lake. A river that reaches none of these dries up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::lakes;
use super::plane::Plane;
use super::river::{River, RiverPoint, meander, smooth, width_after};
use super::survey::Setting;
use crate::land::map::Map;
use crate::model::Cell;
use crate::support::task::Progress;

/// A shorter part of a river that has been cut dries up.
const SHORTEST_PART: usize = 4;
/// A lake's outflow, and a river that was drawn, start as wide as one that has run this many units.
const HEAD_START: f32 = 16.0;

pub(super) struct Router<'a> {
    points: &'a mut Plane,
    map: &'a Map,
    setting: &'a Setting,
    rivers: Vec<River>,
    /// For each cell of a river's bed: which river, and its point there.
    beds: BTreeMap<Cell, (usize, RiverPoint)>,
    /// A cell of each lake, or several.
    lake_cells: Vec<Cell>,
}

impl<'a> Router<'a> {
    pub fn new(points: &'a mut Plane, lake_cells: Vec<Cell>, map: &'a Map, setting: &'a Setting) -> Self {
        Self { points, map, setting, rivers: Vec::new(), beds: BTreeMap::new(), lake_cells }
    }

    /// The rivers, and the cells of the lakes. The ground's river widths and lakes are brought into line with them.
    pub async fn route(mut self, surveyed: &[River], springs: &[Cell], progress: Progress) -> (Vec<River>, Vec<Cell>) {
        let mut is_cut = Vec::new();
        for (index, river) in surveyed.iter().enumerate() {
            for part in self.flowing_parts(river) {
                is_cut.push(part.mouth() != river.mouth());
                self.add(part);
            }
            progress.nth(0, 2).at(index as i32, surveyed.len() as i32).await;
        }
        for (index, is_cut) in is_cut.into_iter().enumerate() {
            if is_cut || self.way_on(self.rivers[index].mouth()).is_some() {
                self.lead_on(index);
            }
        }
        // The longest is the main river, which the others join.
        let mut springs = springs.to_vec();
        springs.sort_by_cached_key(|&spring| (Reverse(self.points.way_down(spring).count()), spring));
        for (done, &spring) in springs.iter().enumerate() {
            if !self.points.get(spring).is_water() {
                self.start_at(spring);
            }
            progress.nth(1, 2).at(done as i32, springs.len() as i32).await;
        }
        let mut drained = 0;
        while let Some(&cell) = self.lake_cells.get(drained) {
            self.start_at(lakes::exit(self.points, cell));
            drained += 1;
        }
        (self.main_rivers_first(), self.lake_cells)
    }

    fn add(&mut self, river: River) {
        self.rivers.push(river);
        self.lay_bed(self.rivers.len() - 1);
    }

    fn lay_bed(&mut self, index: usize) {
        for (cell, point) in self.rivers[index].bed() {
            if !self.points.get(cell).is_water() {
                self.points.edit(cell, |ground| ground.river = point.stored_width(self.setting.unit).max(1));
                self.beds.insert(cell, (index, point));
            }
        }
    }

    fn clear_bed(&mut self, river: &River) {
        river.bed().for_each(|(cell, _)| self.points.edit(cell, |point| point.river = 0));
    }

    /// A river fills any hollow that it comes to.
    fn flood_if_hollow(&mut self, cell: Cell) {
        if !self.points.get(cell).is_water() && self.points.get(cell).depth > 0 {
            let hollow = lakes::hollow_at(self.points, cell);
            lakes::flood(self.points, &hollow);
            self.lake_cells.push(cell);
        }
    }

    /// The parts of a surveyed river that still flow over dry land. One may start in a lake, and one may end in one.
    fn flowing_parts(&mut self, river: &River) -> Vec<River> {
        let mouth = river.cells().len() - 1;
        let flows = |points: &Plane, step: usize| points.below(river.cell(step)) == Some(river.cell(step + 1));
        let is_dry = |points: &Plane, step: usize| points.get(river.cell(step)).depth == 0;
        let map = self.map;
        let is_dried = |step: usize| map.retouch(river.cell(step)).is_dried;
        if !is_dried(0) && (0..mouth).all(|step| flows(self.points, step) && is_dry(self.points, step)) {
            self.flood_if_hollow(river.mouth());
            return vec![river.clone()];
        }
        self.clear_bed(river);
        let mut parts = Vec::new();
        let mut first = 0;
        for last in (0..mouth).filter(|&step| !flows(self.points, step) || !is_dry(self.points, step)).chain([mouth]) {
            let leaves_a_hollow = first > 0 && flows(self.points, first - 1);
            let source = first - usize::from(leaves_a_hollow);
            if (last - first + 1 >= SHORTEST_PART || (leaves_a_hollow && last > first)) && !is_dried(source) {
                parts.push(River::new(&river.cells()[source..=last], &river.course()[source..=last]));
            }
            first = last + 1;
        }
        parts.iter().flat_map(|part| [part.cell(0), part.mouth()]).for_each(|end| self.flood_if_hollow(end));
        parts
    }

    /// Where a river goes from a cell, if that is dry land with no river on it.
    fn way_on(&self, cell: Cell) -> Option<Cell> {
        self.points.below(cell).filter(|_| self.points.get(cell).depth == 0 && !self.beds.contains_key(&cell))
    }

    /// A cell, and those after it as far as water or a river.
    fn way_from(&mut self, start: Cell) -> Vec<Cell> {
        let way: Vec<_> = std::iter::successors(Some(start), |&cell| self.way_on(cell)).collect();
        self.flood_if_hollow(way[way.len() - 1]);
        way
    }

    /// Where a river of this width ends on a cell.
    fn end_at(&self, cell: Cell, width: f32) -> RiverPoint {
        self.beds.get(&cell).map_or(RiverPoint::at(cell, width), |&(_, point)| RiverPoint { width, ..point })
    }

    fn lead_on(&mut self, index: usize) {
        let river = self.rivers[index].clone();
        let (mut cells, mut course) = (river.cells().to_vec(), river.course().to_vec());
        let (old_end, way) = (cells.len() - 1, self.way_from(river.mouth()));
        let width = course[old_end].width;
        cells.extend(way[1..].iter().map(|cell| (cell.x, cell.y)));
        course.extend(way[1..].iter().map(|&cell| RiverPoint::at(cell, width)));
        course[cells.len() - 1] = self.end_at(way[way.len() - 1], width);
        smooth(&mut course[old_end - 1..], self.setting.unit);
        self.rivers[index] = River::new(&cells, &course);
        self.lay_bed(index);
    }

    /// Starts a river, unless one runs there already.
    fn start_at(&mut self, source: Cell) {
        let (retouch, unit) = (self.map.retouch(source), self.setting.unit);
        let Some(next) = self.points.below(source) else { return };
        let is_taken = self.beds.contains_key(if self.points.get(source).is_water() { &next } else { &source });
        if is_taken || retouch.is_dried {
            return;
        }
        if !self.points.get(source).is_water() && self.points.get(source).depth > 0 {
            return self.flood_if_hollow(source);
        }
        let is_outflow = self.points.get(source).is_water();
        // A copy's rivers are all drawn, and keep the widths of brooks.
        let is_main = is_outflow || (retouch.flow.is_some() && self.setting.basis.moisture.is_none());
        let head_start = if is_main { HEAD_START } else { 0.0 };
        let way = [vec![source], self.way_from(next)].concat();
        let point =
            |(run, &cell): (usize, &Cell)| RiverPoint::at(cell, width_after(head_start + run as f32 / unit, unit));
        let mut course: Vec<_> = way.iter().enumerate().map(point).collect();
        let end = way.len() - 1;
        course[end] = self.end_at(way[end], course[end].width);
        smooth(&mut course, unit);
        if retouch.flow.is_none() && !is_outflow {
            meander(&mut course, unit, self.setting.seed);
        }
        self.add(River::new(&way.iter().map(|cell| (cell.x, cell.y)).collect::<Vec<_>>(), &course));
    }

    /// The rivers that come to water, each after the one that it joins.
    fn main_rivers_first(&mut self) -> Vec<River> {
        let rivers = std::mem::take(&mut self.rivers);
        let joined = |&index: &usize| self.beds.get(&rivers[index].mouth()).map(|&(other, _)| other);
        let standing = |index: usize| {
            let (joins, main) = std::iter::successors(Some(index), joined).enumerate().last().unwrap_or((0, index));
            (joins, index, self.points.get(rivers[main].mouth()).is_water())
        };
        let mut order: Vec<_> = (0..rivers.len()).map(standing).collect();
        order.sort_unstable();
        let (flowing, dry): (Vec<_>, Vec<_>) = order.into_iter().partition(|&(.., reaches_water)| reaches_water);
        dry.into_iter().for_each(|(_, index, _)| self.clear_bed(&rivers[index]));
        flowing.into_iter().map(|(_, index, _)| rivers[index].clone()).collect()
    }
}
