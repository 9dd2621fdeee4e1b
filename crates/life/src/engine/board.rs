//! A bounded grid held whole. Before each generation, the cells that its edges are joined to are copied around it.

use num_bigint::BigUint;

use super::cycle::Cycle;
use super::{Cost, SLICE, Setup, saturated};
use crate::{Cells, Engine, Grid};

/// A grid of up to this many words is held whole, however little is on it.
const SMALL_WORDS: u64 = 1 << 16;
/// A larger one is, if it has at most this many words for each occupied leaf.
const WORDS_PER_LEAF: u64 = 1 << 10;
/// The grid, the next one, one saved to find a cycle, and the cells that are handed out.
const BYTES_PER_WORD: u64 = 8 * 7;

pub(super) struct Board {
    grid: Grid,
    next: Grid,
    corner: (i64, i64),
    /// Each bit of the grid's margin, and the bit that it shows.
    joins: Vec<[u32; 2]>,
    cost: Cost,
    cycle: Cycle<Grid>,
}

impl Board {
    pub(super) fn if_suited(setup: &Setup, cells: &Cells) -> Option<Self> {
        let Setup { topology, options, .. } = setup;
        let (width, height) = (topology.width()?, topology.height()?);
        let words = (u64::from(width) / 64 + 2) * (u64::from(height) + 3);
        let rim = 2 * (u64::from(width) + u64::from(height) + 2);
        let worthwhile = words <= SMALL_WORDS.max(cells.leaves() * WORDS_PER_LEAF);
        let fits = words < u64::from(u32::MAX / 65) && words * BYTES_PER_WORD + rim * 8 <= options.memory;
        if options.engine == Engine::HashLife || !worthwhile || !fits {
            return None;
        }
        let (left, top) = (topology.left()?, topology.top()?);
        let grid = cells.raster(left, top, 0, width, height);
        let bit = |(x, y): (i64, i64)| grid.bit_index(x - left, y - top) as u32;
        let (right, bottom) = (left + i64::from(width), top + i64::from(height));
        let rows = [top - 1, bottom].into_iter().flat_map(|y| (left - 1..=right).map(move |x| (x, y)));
        let columns = (top..bottom).flat_map(|y| [(left - 1, y), (right, y)]);
        let joins = rows.chain(columns).filter_map(|at| Some([bit(at), bit(topology.joined(at)?)])).collect();
        let next = Grid::new(width, height);
        Some(Self { grid, next, corner: (left, top), joins, cost: words + rim, cycle: Cycle::new() })
    }

    pub(super) fn step(&mut self, setup: &Setup, wanted: &BigUint, odd: bool) -> BigUint {
        let generations = saturated(wanted).min(SLICE.div_ceil(self.cost));
        for done in 1..=generations {
            self.grid.copy_to_margin(&self.joins);
            self.grid.step_into(setup.isa, setup.program.circuit(odd != (done % 2 == 0)), &mut self.next);
            std::mem::swap(&mut self.grid, &mut self.next);
            if let Some(period) = self.cycle.period(&self.grid, 1) {
                return wanted - (wanted - done) % period;
            }
        }
        generations.into()
    }

    pub(super) fn cells(&self) -> Cells {
        Cells::from_grid(&self.grid, self.corner.0, self.corner.1)
    }
}
