//! A bounded grid of two states, held whole. Before each generation, the cells across its edges are copied around it.
//!
//! Of a tube, the board holds the stretch that is in use and some room at each end. It is made again when that runs low.

use num_bigint::BigUint;

use super::cycle::Cycle;
use super::workers::{Team, Workers};
use super::{Cost, Setup, saturated};
use crate::grid::{Join, Strip};
use crate::{Cells, Engine, Grid, Rect, States, Topology};

/// A board is quicker than tiles if it has at most so many words, and so many more for each occupied leaf.
const AS_QUICK_AS_TILES: (u64, u64) = (1 << 9, 1 << 6);
/// The same while the pattern is this near an edge that tiles can pass only a generation at a time.
pub(super) const NEAR: u64 = 16;
const AS_QUICK_AS_SINGLE_STEPS: (u64, u64) = (1 << 14, 1 << 10);
/// The generations until a board is first asked whether it is still the quicker, and the most between two times.
const REVIEWS: (u64, u64) = (1 << 7, 1 << 12);
/// The grid, the next one, one saved to find a cycle, and the cells that are handed out.
const BYTES_PER_WORD: u64 = 8 * 7;
/// The least room at the ends of a tube with which a board is kept.
const LEAST_ROOM: u64 = 32;

/// The joins that lie within each of the grid's strips, and the others.
struct Joins {
    in_strips: Vec<Vec<Join>>,
    across: Vec<Join>,
}

impl Joins {
    fn len(&self) -> usize {
        self.in_strips.iter().map(Vec::len).sum::<usize>() + self.across.len()
    }

    /// Sorts them for up to so many strips.
    fn share_out(&mut self, grid: &mut Grid, strips: usize) {
        if self.in_strips.len() != strips {
            self.across.extend(self.in_strips.drain(..).flatten());
            // A join waits for the one before if they write to the same word.
            self.across.sort_by_key(|join| (join.to % 64, join.to));
            let within = |strip: Strip| self.across.extract_if(.., |join| strip.has(join)).collect();
            self.in_strips = grid.strips(strips).map(within).collect();
            self.in_strips.resize(strips, Vec::new());
        }
    }

    /// Each thread copies within its own strip, whose rows are in its cache.
    fn copy_to_margin(&self, team: Team, grid: &mut Grid) {
        let strips = grid.strips(self.in_strips.len()).zip(&self.in_strips);
        team.each(strips, |(strip, joins)| strip.copy_to_margin(joins));
        grid.strips(1).for_each(|whole| whole.copy_to_margin(&self.across));
    }
}

pub(super) struct Board {
    grid: Grid,
    next: Grid,
    area: Rect,
    joins: Joins,
    workers: Workers,
    /// The generations for which no cell can reach an end of the board.
    room: u64,
    /// The generations since the last review, and from that to the next.
    unreviewed: u64,
    review_after: u64,
    cycle: Cycle<Grid>,
}

impl Board {
    /// A pattern that `lingers` at an edge is worth a larger board.
    pub(super) fn if_suited(setup: &Setup, states: &States, lingers: bool) -> Option<Self> {
        let Setup { topology, options, program, .. } = setup;
        if program.planes() > 1 || options.engine == Engine::HashLife || topology.is_walled() {
            return None;
        }
        let cells = states.plane(0);
        let used = cells.bounds().map_or(Some(Rect::default()), |bounds| bounds.to_rect())?;
        let area = area_for(*topology, used);
        let (width, height) = (u32::try_from(area.width).ok()?, u32::try_from(area.height).ok()?);
        let (words, rim) = (words_of(area), 2 * (area.width + area.height + 2));
        let fits = words < u64::from(u32::MAX / 65)
            && words * BYTES_PER_WORD + rim * size_of::<Join>() as u64 <= options.memory;
        if !fits || words > most_words(*topology, &cells, lingers) {
            return None;
        }
        let grid = cells.raster(area.x, area.y, 0, width, height);
        let is_crowded = 2 * words <= AS_QUICK_AS_TILES.1 * cells.leaves();
        Some(Self {
            joins: Joins { in_strips: Vec::new(), across: joins(*topology, area, &grid) },
            workers: Workers::new(options.threads),
            grid,
            next: Grid::new(width, height),
            area,
            room: LEAST_ROOM,
            unreviewed: 0,
            review_after: if is_crowded { REVIEWS.1 } else { REVIEWS.0 },
            cycle: Cycle::new(),
        })
    }

    /// If not, its cells have come near an end, or tiles would now be clearly quicker.
    pub(super) fn can_go_on(&mut self, &Setup { topology, .. }: &Setup) -> bool {
        if self.unreviewed >= self.review_after {
            (self.unreviewed, self.review_after) = (0, (2 * self.review_after).min(REVIEWS.1));
            if words_of(self.area) > 2 * most_words(topology, &self.cells(), true) {
                return false;
            }
        }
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
        let in_slice = self.workers.next_slice(cost).div_ceil(cost);
        let generations = saturated(wanted).min(in_slice).min(self.room).min(self.review_after - self.unreviewed);
        self.room -= generations;
        self.unreviewed += generations;
        let Self { grid, next, joins, workers, cycle, .. } = self;
        workers.run(cost, generations, |team| {
            let strips = team.parts_for(cost);
            joins.share_out(grid, strips);
            for done in 1..=generations {
                joins.copy_to_margin(team, grid);
                let logic = setup.program.logic(odd != (done % 2 == 0));
                team.each(next.strips(strips), |strip| strip.step_from(setup.isa, logic, grid));
                std::mem::swap(grid, next);
                if let Some(period) = cycle.period(grid, 1) {
                    return wanted - (wanted - done) % period;
                }
            }
            generations.into()
        })
    }

    pub(super) fn cells(&self) -> Cells {
        Cells::from_grid(&self.grid, self.area.x, self.area.y)
    }
}

fn words_of(area: Rect) -> u64 {
    (area.width / 64 + 2) * (area.height + 4)
}

/// The size of the largest board on which these cells run as quickly as without one.
fn most_words(topology: Topology, cells: &Cells, lingers: bool) -> u64 {
    let is_near_edge = || cells.bounds().and_then(|at| at.to_rect()).is_some_and(|at| topology.clearance(at) < NEAR);
    let takes_single_steps = lingers && !topology.is_plain_torus() && is_near_edge();
    let (words, per_leaf) = if takes_single_steps { AS_QUICK_AS_SINGLE_STEPS } else { AS_QUICK_AS_TILES };
    words + per_leaf * cells.leaves()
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
