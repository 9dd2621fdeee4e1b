//! Larger than Life, by running sums over a rectangle with a byte for each cell.
//!
//! A table holds, for each cell, the number of live ones above it and to its left. A rectangle's count is then four of
//! its entries added and subtracted, and any neighbourhood's is one entry for each corner of its outline.

mod aligned;
mod generation;
mod patch;

use std::sync::Arc;

use num_bigint::BigUint;

use self::generation::{Corner, Favoured, Generation};
use self::patch::Patch;
use super::cycle::Cycle;
use super::{Cost, Full, SLICE, saturated};
use crate::automaton::RangeRule;
use crate::kernel::Isa;
use crate::states::{StatesBuilder, planes_for};
use crate::{BigInt, Rect, States, Topology};

/// This generation, the next, one saved to find a cycle, and the [`States`] that are handed out.
const BYTES_PER_CELL: u64 = 5;

pub(super) struct Sums {
    rule: Arc<RangeRule>,
    topology: Topology,
    memory: u64,
    isa: Isa,
    corners: Vec<[Corner; 4]>,
    /// In even and in odd generations.
    favoured: [Vec<Favoured>; 2],
    /// What is added to the patch's coordinates. On the unbounded plane, a pattern may lie further out than they reach.
    origin: (BigInt, BigInt),
    patch: Patch,
    /// The memory of the generation before.
    spare: Vec<u8>,
    cycle: Cycle<Patch>,
}

impl Sums {
    pub(super) fn new(
        rule: Arc<RangeRule>,
        topology: Topology,
        memory: u64,
        isa: Isa,
        states: &States,
    ) -> Result<Self, Full> {
        let bounds = states.bounds().filter(|_| !topology.is_bounded());
        let origin = bounds.map(|bounds| (bounds.x, bounds.y)).unwrap_or_default();
        let states = states.translated(-&origin.0, -&origin.1);
        let area = states.bounds().map_or(Some(Rect::default()), |bounds| bounds.to_rect()).ok_or(Full)?;
        check_room(area, memory)?;
        let cells = states.raster(area.x, area.y, 0, area.width as u32, area.height as u32);
        Ok(Self {
            corners: generation::corners(&rule),
            favoured: [false, true].map(|odd| generation::favoured(&rule, odd)),
            rule,
            topology,
            memory,
            isa,
            origin,
            patch: Patch::new(area, cells),
            spare: Vec::new(),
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
                Ok(()) => self.step_over(area, odd != (done % 2 == 1)),
            }
            done += 1;
            cost += self.cost_over(area);
            if let Some(period) = self.cycle.period(&self.patch, 1) {
                return Ok(wanted - (wanted - done) % period);
            }
        }
        Ok(done.into())
    }

    fn step_over(&mut self, area: Rect, odd: bool) {
        let cells = std::mem::take(&mut self.spare);
        let next = self.isa.run(Generation { sums: self, area, odd, cells });
        self.spare = std::mem::replace(&mut self.patch, next).cells;
    }

    /// Where the next generation's cells can be.
    fn next_area(&self) -> Rect {
        let Some(used) = self.patch.used else { return Rect::default() };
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

    /// As many cells from `(x, y)` to the right as `copy` has room for. That is used only if the patch lacks some.
    fn row<'a>(&'a self, x: i64, y: i64, copy: &'a mut [u8]) -> &'a [u8] {
        let Patch { area, cells, .. } = &self.patch;
        if area.contains(x, y) && area.contains(x + copy.len() as i64 - 1, y) {
            return &cells[((y - area.y) * area.width as i64 + x - area.x) as usize..][..copy.len()];
        }
        self.read_row(x, y, copy);
        copy
    }

    /// Fills `row` with the cells from `(x, y)` to the right, which may be across a torus's edges.
    fn read_row(&self, x: i64, y: i64, row: &mut [u8]) {
        let is_whole_torus = self.topology.is_plain_torus() && self.patch.area == self.topology.rect(0);
        if !is_whole_torus {
            row.fill(0);
        }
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
        const COST_PER_ROW: Cost = 100;
        const STEPS_PER_COST: Cost = 32;
        let steps = 8 + 2 * (self.corners.len() + self.favoured[0].len()) as Cost;
        let sum_bytes = Cost::from((self.rule.size() + 1).ilog2() / 8 + 1);
        (area.height + 1) * (COST_PER_ROW + area.width * steps * sum_bytes / STEPS_PER_COST)
    }

    pub(super) fn cost_of_generation(&self) -> Cost {
        self.cost_over(self.patch.area)
    }

    pub(super) fn states(&self) -> States {
        let Patch { area, cells, .. } = &self.patch;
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
