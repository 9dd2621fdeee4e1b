//! Work on many cells at once: discs, and connected regions.

use std::collections::VecDeque;

use super::map::Map;
use crate::model::{Cell, Rect, SIDES};
use crate::support::groups::gather;

/// Raises or sinks cells. Those that are `kept` stay as they are.
pub(crate) fn reshape(map: &mut Map, cells: impl Iterator<Item = Cell>, land: bool, kept: &[Cell]) {
    let kept: Vec<_> = kept.iter().map(|&cell| (cell, map.tile(cell))).collect();
    cells.for_each(|cell| map.set_land(cell, land));
    for (cell, before) in kept {
        map.edit(cell, |tile| *tile = before);
    }
}

/// Turns the region of sea around `start` to land, or of land to sea.
pub(crate) fn fill(map: &mut Map, start: Cell, kept: &[Cell]) {
    let (mut land, bounds) = (map.land(), map.bounds());
    let to_land = !land.get(start.x, start.y);
    land.set(start.x, start.y, to_land);
    let mut frontier = VecDeque::from([start]);
    let region = std::iter::from_fn(|| {
        let cell = frontier.pop_front()?;
        for next in SIDES.map(|(dx, dy)| cell.offset(dx, dy)) {
            if bounds.contains(next) && land.get(next.x, next.y) != to_land {
                land.set(next.x, next.y, to_land);
                frontier.push_back(next);
            }
        }
        Some(cell)
    });
    reshape(map, region, to_land, kept);
}

/// Whether one can walk from a cell to another over land, without cutting a corner.
pub(crate) fn are_joined(map: &Map, from: Cell, to: Cell) -> bool {
    let mut unvisited = map.land();
    let reached = gather(from, |cell, found| {
        for next in SIDES.map(|(dx, dy)| cell.offset(dx, dy)) {
            if unvisited.get(next.x, next.y) {
                unvisited.set(next.x, next.y, false);
                found.push(next);
            }
        }
    });
    reached.contains(&to)
}

pub(crate) fn sink(map: &mut Map, area: Rect) {
    for cell in area.cells() {
        if map.is_land(cell) {
            map.set_land(cell, false);
        }
    }
}

pub(crate) fn fertilise(map: &mut Map, cells: impl Iterator<Item = Cell>, fertility: u8) {
    for cell in cells {
        map.edit(cell, |tile| {
            tile.natural_fertility = fertility;
            tile.fertility = if tile.land { fertility } else { 0 };
            tile.mark = None;
        });
    }
}
