//! Rivers: the paths of water that drain enough land to be drawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::drainage::Drainage;
use crate::model::Cell;
use crate::support::field::{NEIGHBOURS, mix};
use crate::support::noise::{stream, swell};
use crate::support::task::Progress;

/// The land that a river's source drains, in square units of feature size.
const SOURCE_CATCHMENT: f32 = 30.0;
/// Anything shorter, in units of feature size, is left out.
const SHORTEST: f32 = 6.0;
/// A river's width at its source and at most, in units of feature size.
const WIDTHS: (f32, f32) = (0.13, 0.6);
const SMOOTHING_ROUNDS: usize = 2;

/// A place on a river's course, in cells. Cell (0, 0) has its centre at (0.5, 0.5).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RiverPoint {
    /// From the left edge.
    pub x: f32,
    /// From the top edge.
    pub y: f32,
    /// From bank to bank.
    pub width: f32,
}

impl RiverPoint {
    /// The centre of a cell.
    pub(super) fn at(cell: Cell, width: f32) -> Self {
        Self { x: cell.x as f32 + 0.5, y: cell.y as f32 + 0.5, width }
    }

    /// Its width in 255ths of a unit.
    pub(super) fn stored_width(self, unit: f32) -> u8 {
        (self.width / unit * 255.0) as u8
    }

    fn toward(self, other: Self, share: f32) -> Self {
        Self { x: mix(self.x, other.x, share), y: mix(self.y, other.y, share), ..self }
    }
}

/// A river from its source to the sea, a lake or the larger river that it joins.
#[derive(Clone, Debug, PartialEq)]
pub struct River {
    cells: Arc<[(i32, i32)]>,
    course: Arc<[RiverPoint]>,
}

impl River {
    pub(super) fn new(cells: &[(i32, i32)], course: &[RiverPoint]) -> Self {
        Self { cells: cells.into(), course: course.into() }
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::new(self.cells[index].0, self.cells[index].1)
    }

    pub(super) fn mouth(&self) -> Cell {
        self.cell(self.cells.len() - 1)
    }

    /// Each cell but its mouth, with its point there.
    pub(super) fn bed(&self) -> impl Iterator<Item = (Cell, RiverPoint)> {
        (0..self.cells.len() - 1).map(|index| (self.cell(index), self.course[index]))
    }

    /// The cells that it crosses, each a neighbour of the last and no higher. The final one is sea, a lake's or another
    /// river's, or just off the map. The first may be a lake's, whose water stands higher than its floor.
    pub fn cells(&self) -> &[(i32, i32)] {
        &self.cells
    }

    /// A smooth line to draw, with a point for each of [`Self::cells`].
    pub fn course(&self) -> &[RiverPoint] {
        &self.course
    }
}

/// Follows every river up from its mouth. At a fork it takes the larger branch, and the other is a river of its own.
/// `corner` is where the drainage lies on the map.
pub(super) async fn trace(drainage: &Drainage, corner: Cell, unit: f32, seed: u64, progress: Progress) -> Vec<River> {
    let least = (SOURCE_CATCHMENT * unit * unit) as u32;
    let mut rivers = Vec::new();
    let mut drawn: BTreeMap<(i32, i32), RiverPoint> = BTreeMap::new();
    for (done, &(x, y)) in drainage.ascending.iter().enumerate() {
        progress.now_and_then(done, drainage.ascending.len()).await;
        let last = (x.into(), y.into());
        if drainage.catchment[last] < least || drawn.contains_key(&last) {
            continue;
        }
        let Some(mouth) = drainage.below(last) else { continue };
        let confluence = drawn.get(&mouth).copied();
        if confluence.is_none() && drainage.climb.contains(mouth.0, mouth.1) && drainage.climb[mouth] > 0 {
            continue;
        }
        // A river goes on upstream as a brook, so that it tapers.
        let upstream =
            |&cell: &_| largest_branch(drainage, cell).filter(|&branch| drainage.catchment[branch] > least / 5);
        let mut cells: Vec<_> = [mouth].into_iter().chain(std::iter::successors(Some(last), upstream)).collect();
        if (cells.len() as f32) < SHORTEST * unit {
            continue;
        }
        cells.reverse();
        let width = |cell| unit * (WIDTHS.0 * (drainage.catchment[cell] as f32 / least as f32).sqrt()).min(WIDTHS.1);
        let end = cells.len() - 1;
        let on_map: Vec<_> = cells.iter().map(|(x, y)| (corner.x + x, corner.y + y)).collect();
        let point = |(index, &(x, y)): (usize, &_)| RiverPoint::at(Cell::new(x, y), width(cells[index.min(end - 1)]));
        let mut course: Vec<_> = on_map.iter().enumerate().map(point).collect();
        if let Some(confluence) = confluence {
            course[end] = course[end].toward(confluence, 1.0);
        }
        smooth(&mut course, unit);
        meander(&mut course, unit, seed);
        drawn.extend(cells.iter().copied().zip(course.iter().copied()).take(end));
        rivers.push(River::new(&on_map, &course));
    }
    rivers
}

fn largest_branch(drainage: &Drainage, (x, y): (i32, i32)) -> Option<(i32, i32)> {
    let neighbours = NEIGHBOURS.iter().map(|(dx, dy)| (x + dx, y + dy)).filter(|&(x, y)| drainage.climb.contains(x, y));
    neighbours.filter(|&cell| drainage.below(cell) == Some((x, y))).max_by_key(|&cell| drainage.catchment[cell])
}

/// The width of a river whose catchment is not known, once it has run this many units.
pub(super) fn width_after(run: f32, unit: f32) -> f32 {
    const WIDENING: f32 = 0.006;
    unit * (WIDTHS.0 + WIDENING * run).min(WIDTHS.1)
}

/// Rounds a course's corners, and keeps its ends.
pub(super) fn smooth(course: &mut [RiverPoint], unit: f32) {
    for _ in 0..SMOOTHING_ROUNDS * unit as usize {
        let before = course.to_vec();
        for (point, around) in course[1..].iter_mut().zip(before.windows(3)) {
            *point = point.toward(around[0].toward(around[2], 0.5), 0.5);
        }
    }
}

/// Lets a course wander to either side, less and less toward its end, which stays where it is.
pub(super) fn meander(course: &mut [RiverPoint], unit: f32, seed: u64) {
    const BEND_UNITS: f32 = 2.6;
    const SWING_UNITS: f32 = 1.0;
    let seed = stream(seed, "meanders");
    for (from_end, point) in course.iter_mut().rev().enumerate() {
        let (x, y) = (point.x / unit / BEND_UNITS, point.y / unit / BEND_UNITS);
        let swing = SWING_UNITS * unit * (from_end as f32 / unit / BEND_UNITS).min(1.0);
        (point.x, point.y) = (point.x + swing * swell(seed, x, y), point.y + swing * swell(!seed, x, y));
    }
}
