//! Lays the retouches over the surveyed ground, and finds where water goes on it.

use super::drainage::{NOWHERE, STEP_LENGTHS};
use super::plane::{Plane, Point};
use super::sinking::has_sunk;
use super::vegetation::planted_moisture;
use super::zone::Zone;
use crate::land::map::{Map, chunk_area};
use crate::model::{Cell, Rect};
use crate::support::field::NEIGHBOURS;

/// Water finds its way anew this near to ground that has moved, so a hollow that is one further off may change.
const HOLLOW_REACH: i32 = 2;

/// What one chunk gives the water to do.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Waterworks {
    /// Cells with no way down.
    pub pits: Vec<Cell>,
    /// Cells of surveyed hollows that may no longer hold the same water.
    pub disturbed: Vec<Cell>,
    pub springs: Vec<Cell>,
}

/// Changes the heights and the cover of one chunk.
pub(super) fn retouch_chunk(ground: &mut Plane, map: &Map, place: Cell) {
    let area = chunk_area(place).intersection(map.bounds());
    if !map.retouches().may_lie_in(area) {
        return;
    }
    for cell in area.cells() {
        let (retouch, mut point) = (map.retouch(cell), ground.get(cell));
        if point.height == 0 || has_sunk(map, cell) {
            ground.set(cell, point.sunk());
            continue;
        }
        point.height = retouch.applied_to(point.height);
        if let Some(biome) = retouch.planted {
            point.zone = Zone::planted(biome).with_lake(point.zone.is_lake());
            point.moisture = planted_moisture(biome, point.moisture);
        }
        if retouch.is_regraded {
            point.zone = point.zone.gone_wild();
        }
        ground.set(cell, point);
    }
}

/// Turns the water of one chunk downhill again, once it and its neighbours have their heights.
pub(super) fn drain_chunk(ground: &mut Plane, unsunk: &Plane, map: &Map, place: Cell) -> Waterworks {
    let area = chunk_area(place).intersection(map.bounds());
    let mut works = Waterworks::default();
    if map.basis().samples.is_some() {
        let has_moved = |cell| ground.get(cell).height != unsunk.get(cell).height || map.retouch(cell).flow.is_some();
        let is_disturbed = |cell| unsunk.get(cell).depth > 0 && Rect::around(cell, HOLLOW_REACH).cells().any(has_moved);
        works.disturbed.extend(area.cells().filter(|&cell| ground.get(cell).depth > 0 && is_disturbed(cell)));
    }
    if !map.retouches().may_lie_in(area.grown(1)) {
        return works;
    }
    for cell in area.cells() {
        let (retouch, point) = (map.retouch(cell), ground.get(cell));
        if point.height == 0 {
            continue;
        }
        works.springs.extend(retouch.is_spring.then_some(cell));
        if point.depth == 0 && Rect::around(cell, 1).cells().any(|near| has_moved_or_flows(ground, unsunk, map, near)) {
            let outlet = way_out(ground, cell, retouch.flow);
            ground.set(cell, Point { outlet, ..point });
            works.pits.extend((outlet == NOWHERE).then_some(cell));
        }
    }
    works
}

fn has_moved_or_flows(ground: &Plane, unsunk: &Plane, map: &Map, cell: Cell) -> bool {
    let (retouch, height) = (map.retouch(cell), ground.get(cell).height);
    (retouch.moves_ground() || retouch.is_crater) && (height != unsunk.get(cell).height || retouch.flow.is_some())
}

/// The way that was drawn, if it leads down. Else the old way, unless another is twice as steep. Only old ways may
/// be level, and they have no loops.
pub(super) fn way_out(ground: &Plane, cell: Cell, drawn: Option<u8>) -> u8 {
    let point = ground.get(cell);
    let slope = |way: u8| {
        let (dx, dy) = NEIGHBOURS[usize::from(way)];
        let drop = i32::from(point.height) - i32::from(ground.get(cell.offset(dx, dy)).height);
        drop * (STEP_LENGTHS[0] * STEP_LENGTHS[7] / STEP_LENGTHS[usize::from(way)]) as i32
    };
    if let Some(way) = drawn.filter(|&way| slope(way) > 0) {
        return way;
    }
    let steepest = ground.neighbours(cell).map(|(way, _)| way as u8).max_by_key(|&way| slope(way));
    let steepest = steepest.filter(|&way| slope(way) > 0);
    if point.outlet != NOWHERE && 2 * slope(point.outlet) >= steepest.map_or(0, slope) {
        return point.outlet;
    }
    steepest.unwrap_or(NOWHERE)
}
