//! Larger than Life, by running sums over a rectangle with a byte for each cell.
//!
//! A table holds, for each cell, the number of live ones above it and to its left. A rectangle's count is then four of
//! its entries added and subtracted, and any neighbourhood's is one entry for each corner of its outline.

use std::sync::Arc;

use num_bigint::BigUint;

use super::cycle::Cycle;
use super::{Cost, Full, SLICE, saturated};
use crate::automaton::{RangeRule, decayed};
use crate::states::{StatesBuilder, planes_for};
use crate::{BigInt, Rect, States, Topology};

/// This generation, the next, one saved to find a cycle, and the [`States`] that are handed out.
const BYTES_PER_CELL: u64 = 5;

/// An entry of the table of sums, counted from a neighbourhood's top-left, and what it is multiplied by.
struct Corner {
    x: usize,
    y: usize,
    factor: u32,
}

/// The part of the plane that is in use.
#[derive(Clone, Default, PartialEq)]
struct Patch {
    area: Rect,
    cells: Vec<u8>,
}

pub(super) struct Sums {
    rule: Arc<RangeRule>,
    topology: Topology,
    memory: u64,
    corners: Vec<Corner>,
    /// In even and odd generations, by the live cells in a neighbourhood and its middle: bit 0 for a birth, and bit 1
    /// for a survival.
    verdicts: [Vec<u8>; 2],
    /// What is added to the patch's coordinates. On the unbounded plane, a pattern may lie further out than they reach.
    origin: (BigInt, BigInt),
    patch: Patch,
    cycle: Cycle<Patch>,
}

impl Sums {
    pub(super) fn new(rule: Arc<RangeRule>, topology: Topology, memory: u64, states: &States) -> Result<Self, Full> {
        let bounds = states.bounds().filter(|_| !topology.is_bounded());
        let origin = bounds.map(|bounds| (bounds.x, bounds.y)).unwrap_or_default();
        let states = states.translated(-&origin.0, -&origin.1);
        let area = states.bounds().map_or(Some(Rect::default()), |bounds| bounds.to_rect()).ok_or(Full)?;
        check_room(area, memory)?;
        let cells = states.raster(area.x, area.y, 0, area.width as u32, area.height as u32);
        let (corners, verdicts) = (corners(&rule), [false, true].map(|odd| verdicts(&rule, odd)));
        Ok(Self {
            rule,
            topology,
            memory,
            corners,
            verdicts,
            origin,
            patch: Patch { area, cells },
            cycle: Cycle::new(),
        })
    }

    pub(super) fn step(&mut self, wanted: &BigUint, odd: bool) -> Result<BigUint, Full> {
        let (most, mut done, mut cost) = (saturated(wanted), 0, 0);
        while done < most && cost < SLICE {
            let area = self.next_area();
            match check_room(area, self.memory) {
                Err(Full) if done == 0 => return Err(Full),
                Err(Full) => break,
                Ok(()) => self.patch = self.next_patch(area, odd != (done % 2 == 1)),
            }
            done += 1;
            cost += self.cost_over(area);
            if let Some(period) = self.cycle.period(&self.patch, 1) {
                return Ok(wanted - (wanted - done) % period);
            }
        }
        Ok(done.into())
    }

    /// Where the next generation's cells can be.
    fn next_area(&self) -> Rect {
        let Some(used) = self.patch.used() else { return Rect::default() };
        let (grid, range) = (self.topology.rect(0), i64::from(self.rule.range));
        let span = |first: i64, length: u64, grid_first: i64, grid_length: u64| {
            let (first, end) = (first - range, first + length as i64 + range);
            let grid_end = grid_first.saturating_add_unsigned(grid_length);
            if self.topology.is_plain_torus() && (first < grid_first || end > grid_end) {
                return (grid_first, grid_length);
            }
            (first.max(grid_first), end.min(grid_end).abs_diff(first.max(grid_first)))
        };
        let (x, width) = span(used.x, used.width, grid.x, grid.width);
        let (y, height) = span(used.y, used.height, grid.y, grid.height);
        Rect::new(x, y, width, height)
    }

    fn next_patch(&self, area: Rect, odd: bool) -> Patch {
        let (width, range) = (area.width as usize, self.rule.range as usize);
        let (verdicts, states) = (&self.verdicts[usize::from(odd)][..], self.rule.states);
        let mut cells = vec![0; width * area.height as usize];
        // Only the rows of the table that one row of cells needs are kept, in a ring.
        let (stride, ring) = (width + 2 * range + 1, 2 * range + 2);
        let mut table = vec![0_u32; stride * ring];
        let (mut row, mut sums, mut counts) = (vec![0; stride - 1], vec![0_u32; stride], vec![0_u32; width]);
        for taken in 0..area.height as usize + 2 * range {
            self.read_row(area.x - range as i64, area.y - range as i64 + taken as i64, &mut row);
            let mut along = 0;
            for (sum, &state) in sums[1..].iter_mut().zip(&row) {
                along += u32::from(state == 1);
                *sum = sum.wrapping_add(along);
            }
            table[(taken + 1) % ring * stride..][..stride].copy_from_slice(&sums);
            let Some(y) = taken.checked_sub(2 * range) else { continue };
            counts.fill(0);
            for corner in &self.corners {
                corner.add(&table[(y + corner.y) % ring * stride + corner.x..], &mut counts);
            }
            let next = &mut cells[y * width..][..width];
            self.read_row(area.x, area.y + y as i64, next);
            for (cell, &count) in next.iter_mut().zip(&counts) {
                let is_favoured = verdicts[count as usize] >> (*cell & 1) & 1;
                *cell = if states == 2 { is_favoured } else { decayed(*cell, is_favoured == 1, states) };
            }
        }
        Patch { area, cells }
    }

    /// Fills `row` with the cells from `(x, y)` to the right, which may be across a torus's edges.
    fn read_row(&self, x: i64, y: i64, row: &mut [u8]) {
        row.fill(0);
        if !self.topology.is_plain_torus() {
            return self.patch.copy_row(x, y, row);
        }
        let grid = self.topology.rect(0);
        let y = grid.y + (y - grid.y).rem_euclid(grid.height as i64);
        for turns in -1..=1 {
            self.patch.copy_row(x + turns * grid.width as i64, y, row);
        }
    }

    fn cost_over(&self, area: Rect) -> Cost {
        1 + area.width * area.height * (8 + self.corners.len() as Cost) / 8
    }

    pub(super) fn cost_of_generation(&self) -> Cost {
        self.cost_over(self.patch.area)
    }

    pub(super) fn states(&self) -> States {
        let Patch { area, cells } = &self.patch;
        let mut builder = StatesBuilder::default();
        let planes = planes_for(self.rule.states);
        for (row, y) in cells.chunks(area.width.max(1) as usize).zip(area.y..) {
            for (cells, x) in row.chunks(u64::BITS as usize).zip((area.x..).step_by(u64::BITS as usize)) {
                for (bit, plane) in builder.0[..planes].iter_mut().enumerate() {
                    plane.add_bits(
                        x,
                        y,
                        cells.iter().rev().fold(0, |word, cell| word << 1 | u64::from(cell >> bit & 1)),
                    );
                }
            }
        }
        builder.finish().translated(self.origin.0.clone(), self.origin.1.clone())
    }
}

fn check_room(area: Rect, memory: u64) -> Result<(), Full> {
    let most_cells = (memory / BYTES_PER_CELL).min(i32::MAX as u64);
    if area.width.saturating_mul(area.height) > most_cells { Err(Full) } else { Ok(()) }
}

impl Corner {
    fn add(&self, sums: &[u32], counts: &mut [u32]) {
        let pairs = counts.iter_mut().zip(sums);
        match self.factor {
            1 => pairs.for_each(|(count, &sum)| *count = count.wrapping_add(sum)),
            u32::MAX => pairs.for_each(|(count, &sum)| *count = count.wrapping_sub(sum)),
            factor => pairs.for_each(|(count, &sum)| *count = count.wrapping_add(sum.wrapping_mul(factor))),
        }
    }
}

/// The corners of the neighbourhood with its middle cell, which gives a square only four.
fn corners(rule: &RangeRule) -> Vec<Corner> {
    let range = rule.range as i32;
    let has = |dx, dy| i32::from((dx, dy) == (0, 0) || rule.has_neighbour(dx, dy));
    let mut corners = Vec::new();
    for dy in -range..=range + 1 {
        for dx in -range..=range + 1 {
            let factor = has(dx, dy) - has(dx - 1, dy) - has(dx, dy - 1) + has(dx - 1, dy - 1);
            if factor != 0 {
                corners.push(Corner { x: (dx + range) as usize, y: (dy + range) as usize, factor: factor as u32 });
            }
        }
    }
    corners
}

/// The rule as it acts on the cells that differ from the background.
fn verdicts(rule: &RangeRule, odd: bool) -> Vec<u8> {
    let (before, after, size) = (rule.background(odd), rule.background(!odd), rule.size());
    let next = |differs: bool, count: u32| {
        let neighbours = count.saturating_sub(differs.into()).min(size);
        u8::from(rule.next(differs != before, if before { size - neighbours } else { neighbours }) != after)
    };
    (0..=size + 1).map(|count| next(false, count) | next(true, count) << 1).collect()
}

impl Patch {
    /// The smallest rectangle around the cells that are not empty.
    fn used(&self) -> Option<Rect> {
        let width = self.area.width as usize;
        let (mut columns, mut rows) = (vec![0; width], None);
        for (y, row) in self.cells.chunks(width.max(1)).enumerate() {
            columns.iter_mut().zip(row).for_each(|(column, cell)| *column |= cell);
            if row.iter().fold(0, |any, cell| any | cell) != 0 {
                rows = Some((rows.map_or(y, |(top, _)| top), y));
            }
        }
        let (top, bottom) = rows?;
        let (left, right) = (columns.iter().position(|&any| any != 0)?, columns.iter().rposition(|&any| any != 0)?);
        let (x, y) = (self.area.x + left as i64, self.area.y + top as i64);
        Some(Rect::new(x, y, (right - left + 1) as u64, (bottom - top + 1) as u64))
    }

    /// Copies what it has of the cells from `(x, y)` to the right.
    fn copy_row(&self, x: i64, y: i64, row: &mut [u8]) {
        let Rect { x: left, y: top, width, .. } = self.area;
        let (first, end) = (x.max(left), (x + row.len() as i64).min(left + width as i64));
        if first < end && self.area.contains(first, y) {
            let (from, length) = (((y - top) * width as i64 + first - left) as usize, (end - first) as usize);
            row[(first - x) as usize..][..length].copy_from_slice(&self.cells[from..from + length]);
        }
    }
}
