//! Lakes: the hollows that are large enough to show, or that a river crosses.

use super::plane::{Plane, Point};
use crate::land::map::Map;
use crate::land::plane::{self, CellValue};
use crate::model::{Cell, Rect};
use crate::support::groups::gather;
use crate::support::task::Progress;

/// A hollow that is shallower than this, or covers fewer cells or less than a square unit, lies dry.
const LEAST_DEPTH: u16 = u16::MAX / 150;
const LEAST_CELLS: f32 = 4.0;

/// Land under fresh water.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lake {
    /// Row by row.
    pub cells: Vec<Cell>,
    /// The cell on its shore over which it spills.
    pub outflow: Cell,
}

impl CellValue for bool {
    const OFF_MAP: Self = false;
}

/// Cells that have been visited.
type Seen = plane::Plane<bool>;

/// The cells that would lie under the same water as this one; none if it is in no hollow.
pub(super) fn hollow_at(points: &Plane, start: Cell) -> Vec<Cell> {
    if points.get(start).depth == 0 {
        Vec::new()
    } else {
        unseen_hollow(points, start, &mut Seen::blank(points.bounds()))
    }
}

fn unseen_hollow(points: &Plane, start: Cell, seen: &mut Seen) -> Vec<Cell> {
    if points.get(start).depth == 0 || seen.get(start) {
        return Vec::new();
    }
    seen.set(start, true);
    gather(start, |cell, hollow| {
        for (_, next) in points.neighbours(cell) {
            if points.get(next).depth > 0 && !seen.get(next) {
                seen.set(next, true);
                hollow.push(next);
            }
        }
    })
}

pub(super) fn flood(points: &mut Plane, hollow: &[Cell]) {
    hollow.iter().for_each(|&cell| points.edit(cell, |point| point.zone = point.zone.with_lake(true)));
}

/// Fills with silt each hollow at these cells that is only a river's bed, one cell wide. Ground that nothing
/// has moved keeps its height.
pub(super) fn silt_up_the_narrow(points: &mut Plane, cells: &[Cell], map: &Map) {
    let mut seen = Seen::blank(points.bounds());
    for &start in cells {
        let hollow = unseen_hollow(points, start, &mut seen);
        let is_broad = |cell: &Cell| Rect::new(cell.x, cell.y, 2, 2).cells().all(|near| points.get(near).depth > 0);
        let has_moved = hollow.iter().all(|&cell| map.retouch(cell).moves_ground());
        if has_moved && hollow.iter().any(|&cell| points.get(cell).river > 0) && !hollow.iter().any(is_broad) {
            for cell in hollow {
                let point = points.get(cell);
                points
                    .set(cell, Point { height: point.surface(), depth: 0, zone: point.zone.with_lake(false), ..point });
            }
        }
    }
}

/// Makes a lake of each hollow at these cells that is large enough, or holds one already. Returns a cell of each.
pub(super) async fn flood_the_large(points: &mut Plane, cells: &[Cell], unit: f32, progress: Progress) -> Vec<Cell> {
    let (mut seen, mut lakes) = (Seen::blank(points.bounds()), Vec::new());
    for (done, &start) in cells.iter().enumerate() {
        let hollow = unseen_hollow(points, start, &mut seen);
        let is_wide = hollow.len() as f32 >= LEAST_CELLS.max(unit * unit);
        let mut floor = hollow.iter().map(|&cell| points.get(cell));
        if floor.any(|point| point.zone.is_lake() || (is_wide && point.depth >= LEAST_DEPTH)) {
            flood(points, &hollow);
            lakes.push(start);
        }
        progress.now_and_then(done, cells.len()).await;
    }
    lakes
}

/// The last cell of a lake that its water passes.
pub(super) fn exit(points: &Plane, lake_cell: Cell) -> Cell {
    points.way_down(lake_cell).take_while(|&cell| points.get(cell).depth > 0).last().unwrap_or(lake_cell)
}

pub(super) fn list(points: &Plane, lake_cells: &[Cell]) -> Vec<Lake> {
    let mut seen = Seen::blank(points.bounds());
    let lake = |&start: &Cell| {
        let mut cells = unseen_hollow(points, start, &mut seen);
        cells.sort_unstable();
        let outflow = points.below(exit(points, *cells.first()?))?;
        Some(Lake { cells, outflow })
    };
    let mut lakes: Vec<_> = lake_cells.iter().filter_map(lake).collect();
    lakes.sort_by_key(|lake| lake.cells[0]);
    lakes
}
