//! A bounded grid of two states, held whole. Before each generation, the cells across its edges are copied around it.
//!
//! Of a tube, the board holds the stretch that is in use and some room at each end. It is made again when that runs low.

use num_bigint::BigUint;

use super::cycle::Cycle;
use super::{Cost, SLICE, Setup, saturated};
use crate::grid::Join;
use crate::{Cells, Engine, Grid, Rect, States, Topology};

/// A grid of up to this many words is held whole, however little is on it.
const SMALL_WORDS: u64 = 1 << 16;
/// A larger one is, once its pattern is this near an edge, if it has at most this many words for each occupied leaf.
const NEAR: u64 = 16;
const WORDS_PER_LEAF: u64 = 1 << 10;
/// The same for a plain torus, whose edges slow the other engines far less.
const TORUS_WORDS_PER_LEAF: u64 = 1 << 6;
/// The grid, the next one, one saved to find a cycle, and the cells that are handed out.
const BYTES_PER_WORD: u64 = 8 * 7;
/// The least room at the ends of a tube with which a board is kept.
const LEAST_ROOM: u64 = 32;

pub(super) struct Board {
    grid: Grid,
    next: Grid,
    area: Rect,
    joins: Vec<Join>,
    /// The generations for which no cell can reach an end of the board.
    room: u64,
    cycle: Cycle<Grid>,
}

impl Board {
    pub(super) fn if_suited(Setup { topology, options, program, .. }: &Setup, states: &States) -> Option<Self> {
        if program.planes() > 1 {
            return None;
        }
        let cells = states.plane(0);
        let used = cells.bounds().map_or(Some(Rect::default()), |bounds| bounds.to_rect())?;
        let area = area_for(*topology, used);
        let (width, height) = (u32::try_from(area.width).ok()?, u32::try_from(area.height).ok()?);
        let (words, rim) = ((area.width / 64 + 2) * (area.height + 4), 2 * (area.width + area.height + 2));
        let words_per_leaf = if topology.is_plain_torus() { TORUS_WORDS_PER_LEAF } else { WORDS_PER_LEAF };
        let worthwhile =
            words <= SMALL_WORDS || (words <= cells.leaves() * words_per_leaf && topology.clearance(used) < NEAR);
        let fits = words < u64::from(u32::MAX / 65)
            && words * BYTES_PER_WORD + rim * size_of::<Join>() as u64 <= options.memory;
        if options.engine == Engine::HashLife || !worthwhile || !fits {
            return None;
        }
        let grid = cells.raster(area.x, area.y, 0, width, height);
        let joins = joins(*topology, area, &grid);
        Some(Self { grid, next: Grid::new(width, height), area, joins, room: LEAST_ROOM, cycle: Cycle::new() })
    }

    /// Whether the board can go on. If not, its cells have come near an end.
    pub(super) fn has_room(&mut self, topology: Topology) -> bool {
        if self.room == 0 {
            self.room = self.room_at_ends(topology).unwrap_or(u64::MAX);
            return self.room >= LEAST_ROOM;
        }
        true
    }

    fn room_at_ends(&self, topology: Topology) -> Option<u64> {
        let (area, used) = (self.area, || self.cells().bounds()?.to_rect());
        match (topology.width(), topology.height()) {
            (Some(_), Some(_)) => None,
            (None, _) => used().map(|used| room(used.x.abs_diff(area.x), used.width, area.width)),
            (_, None) => used().map(|used| room(used.y.abs_diff(area.y), used.height, area.height)),
        }
    }

    pub(super) fn step(&mut self, setup: &Setup, wanted: &BigUint, odd: bool) -> BigUint {
        let cost = (self.area.width / 64 + 2) * self.area.height * setup.program.weight() + self.joins.len() as Cost;
        let generations = saturated(wanted).min(SLICE.div_ceil(cost)).min(self.room);
        self.room -= generations;
        for done in 1..=generations {
            self.grid.copy_to_margin(&self.joins);
            self.grid.step_into(setup.isa, setup.program.logic(odd != (done % 2 == 0)), &mut self.next);
            std::mem::swap(&mut self.grid, &mut self.next);
            if let Some(period) = self.cycle.period(&self.grid, 1) {
                return wanted - (wanted - done) % period;
            }
        }
        generations.into()
    }

    pub(super) fn cells(&self) -> Cells {
        Cells::from_grid(&self.grid, self.area.x, self.area.y)
    }
}

fn room(before: u64, used: u64, whole: u64) -> u64 {
    before.min(whole - before - used)
}

/// The whole of each finite side, and of an infinite one what the cells use, with a share more at each end.
fn area_for(topology: Topology, used: Rect) -> Rect {
    let span = |whole: Option<(i64, u32)>, first: i64, length: u64| {
        let room = 4 * LEAST_ROOM + length / 8;
        whole.map_or((first - room as i64, length + 2 * room), |(first, length)| (first, length.into()))
    };
    let (x, width) = span(topology.left().zip(topology.width()), used.x, used.width);
    let (y, height) = span(topology.top().zip(topology.height()), used.y, used.height);
    Rect::new(x, y, width, height)
}

fn joins(topology: Topology, area: Rect, grid: &Grid) -> Vec<Join> {
    let (left, top, right, bottom) = (area.x, area.y, area.x + area.width as i64, area.y + area.height as i64);
    let rows = [top - 1, bottom].into_iter().flat_map(|y| (left - 1..=right).map(move |x| (x, y)));
    let columns = (top..bottom).flat_map(|y| [(left - 1, y), (right, y)]);
    let bit = |(x, y): (i64, i64)| grid.bit_index(x - left, y - top) as u32;
    let join = |at| {
        let from = topology.joined(at).filter(|&(x, y)| area.contains(x, y))?;
        Some(Join { to: bit(at), from: bit(from), mask: 1 })
    };
    let mut joins: Vec<_> = rows.chain(columns).filter_map(join).collect();
    joins.dedup_by(|next, join| join.absorb(next));
    joins
}
