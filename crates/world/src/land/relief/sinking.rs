//! Land that has sunk. The ground near it slopes down to the new water, and is as it was if the land comes back.

use super::drainage::STEP_LENGTHS;
use super::plane::{Plane, Point};
use crate::land::batches::Batches;
use crate::land::map::{Map, chunk_area};
use crate::model::{Cell, Rect};
use crate::support::field::{Field, NEIGHBOURS};

/// The slope climbs the full height in this many cells, so nothing further off changes.
pub(super) const REACH: i32 = 10;
/// The same, in the measure of [`STEP_LENGTHS`].
const FAR: u32 = REACH as u32 * STEP_LENGTHS[0];

/// Gives one chunk of `sloped` the ground of `unsunk`, cut down around the cells that have sunk.
pub(super) fn slope_chunk(sloped: &mut Plane, unsunk: &Plane, map: &Map, place: Cell) {
    sloped.share_chunk(place, unsunk);
    let area = chunk_area(place).intersection(map.bounds());
    let window = area.grown(REACH).intersection(map.bounds());
    let Some(distances) = distances_to_sunk(map, window) else { return };
    for cell in area.cells() {
        let (x, y) = (cell.x - window.x, cell.y - window.y);
        let (point, distance) = (unsunk.get(cell), distances[(x, y)]);
        let height = (u32::from(u16::MAX) * distance / FAR) as u16;
        if distance == 0 {
            sloped.set(cell, point.sunk());
        } else if height < point.height {
            let by_way_of = |way: usize| {
                let (x, y) = (x + NEIGHBOURS[way].0, y + NEIGHBOURS[way].1);
                if distances.contains(x, y) { distances[(x, y)] + STEP_LENGTHS[way] } else { u32::MAX }
            };
            let outlet = (0..NEIGHBOURS.len()).min_by_key(|&way| by_way_of(way)).unwrap_or_default() as u8;
            sloped.set(cell, Point { height, outlet, ..point });
        }
    }
}

pub(super) fn has_sunk(map: &Map, cell: Cell) -> bool {
    map.batch(cell) != Batches::NEVER && !map.is_land(cell)
}

/// Each cell's distance to the nearest sunken one that is no crater, up to [`FAR`]; `None` if the window has none.
fn distances_to_sunk(map: &Map, window: Rect) -> Option<Field<u32>> {
    let is_a_foot = |cell| has_sunk(map, cell) && !map.retouch(cell).is_crater;
    let values: Vec<_> = window.cells().map(|cell| if is_a_foot(cell) { 0 } else { FAR }).collect();
    if !values.contains(&0) {
        return None;
    }
    let mut distances = Field { width: window.width, height: window.height, values };
    // One sweep carries distances down the rows, and one back up.
    for _ in 0..2 {
        for Cell { x, y } in Rect::new(0, 0, window.width, window.height).cells() {
            for ((dx, dy), length) in NEIGHBOURS.into_iter().zip(STEP_LENGTHS) {
                if (dy, dx) < (0, 0) && distances.contains(x + dx, y + dy) {
                    distances[(x, y)] = distances[(x, y)].min(distances[(x + dx, y + dy)] + length);
                }
            }
        }
        distances.values.reverse();
    }
    Some(distances)
}
