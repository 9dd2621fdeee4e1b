//! The terrain rule counts all beyond the edge as land, so it leaves a cell of land in each corner of an open sea.
//! Grids and saves keep those cells. Whatever shows the map leaves them out.

use crate::model::{Cell, SIDES};
use crate::support::field::Extent;

/// The corner cells that are land with none on any side.
pub fn lone_corners((width, height): Extent, is_land: impl Fn(i32, i32) -> bool) -> Vec<Cell> {
    let (right, bottom) = (width - 1, height - 1);
    let is_alone = |&(x, y): &(i32, i32)| is_land(x, y) && !SIDES.iter().any(|(dx, dy)| is_land(x + dx, y + dy));
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    corners.into_iter().filter(is_alone).map(|(x, y)| Cell::new(x, y)).collect()
}

/// The lone corners on which nobody lives. A map that is one cell wide has no corners to speak of.
pub fn unsettled_corners(
    size: Extent,
    is_land: impl Fn(i32, i32) -> bool,
    is_settled: impl Fn(Cell) -> bool,
) -> Vec<Cell> {
    let mut corners = if size.0.min(size.1) > 1 { lone_corners(size, is_land) } else { Vec::new() };
    corners.retain(|&corner| !is_settled(corner));
    corners
}
