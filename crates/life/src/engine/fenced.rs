//! A bounded grid of any size, run on an engine for the plane.
//!
//! Nothing moves faster than a cell a generation, so a pattern that is `n` cells from the nearest edge runs freely for
//! `n` generations. One that touches an edge runs for one, with copies of the joined cells put just outside the grid.
//! A plain torus can be given a wide border of copies, and then runs for as many generations as that is wide.
//! Tiles know of walls by themselves, so near a wall the pattern is simply kept on them.

use num_bigint::BigUint;

use super::board::NEAR;
use super::cycle::Cycle;
use super::plane::Plane;
use super::tiles::Tiles;
use super::{Full, Setup, saturated};
use crate::{Cells, Engine, Rect, States, Topology};

/// The widest border of copies around a plain torus.
const BORDER: u32 = 128;
/// The shortest and the longest leg on tiles beside a wall. After each, the cells are looked at for a cycle.
const WALLED_LEGS: (u64, u64) = (1 << 7, 1 << 12);
/// A small ship crosses an edge in fewer short legs than this.
const LINGERING_LEGS: u64 = 96;

pub(super) struct Fenced {
    plane: Plane,
    topology: Topology,
    /// Every cell of the grid, and those that touch no edge.
    whole: Cells,
    inner: Cells,
    /// The cells at the start of the present leg.
    start: States,
    leg: u64,
    left_in_leg: u64,
    /// How many legs in a row have been short.
    short_legs: u64,
    /// Whether tiles may take the legs beside a wall.
    has_walled_tiles: bool,
    cycle: Cycle<States>,
}

impl Fenced {
    pub(super) fn new(setup: &Setup, states: &States) -> Self {
        let topology = setup.topology;
        Self {
            plane: Plane::new(setup, states),
            topology,
            whole: Cells::filled(topology.rect(0)),
            inner: Cells::filled(topology.rect(1)),
            start: states.clone(),
            leg: 0,
            left_in_leg: 0,
            short_legs: 0,
            has_walled_tiles: topology.is_walled() && setup.options.engine != Engine::HashLife,
            cycle: Cycle::new(),
        }
    }

    /// The cells, if a leg has just ended.
    pub(super) fn resting(&self) -> Option<&States> {
        (self.left_in_leg == 0).then_some(&self.start)
    }

    /// Whether the pattern has stayed at an edge, where the legs are short, and is not just passing it.
    pub(super) fn lingers(&self) -> bool {
        self.short_legs >= LINGERING_LEGS
    }

    pub(super) fn step(&mut self, wanted: &BigUint, odd: bool) -> Result<BigUint, Full> {
        if self.left_in_leg == 0 {
            self.start_leg();
        }
        let done = match self.plane.step(&saturated(wanted).min(self.left_in_leg).into(), odd) {
            // HashLife may still have room for the pattern.
            Err(Full) if self.plane.is_kept_on_tiles() => {
                (self.start, self.left_in_leg, self.cycle) = (self.states(), 0, Cycle::new());
                self.has_walled_tiles = false;
                return Ok(BigUint::ZERO);
            }
            done => done?,
        };
        self.left_in_leg -= saturated(&done);
        if self.left_in_leg == 0 {
            self.start = self.states();
            if let Some(period) = self.cycle.period(&self.start, self.leg) {
                return Ok(wanted - (wanted - done) % period);
            }
        }
        Ok(done)
    }

    fn start_leg(&mut self) {
        let clearance = self.start.bounds().and_then(|bounds| bounds.to_rect()).map(|at| self.topology.clearance(at));
        let clearance = clearance.unwrap_or(0);
        if self.has_walled_tiles && clearance < WALLED_LEGS.0 && Tiles::reach(&self.start) {
            self.plane.keep_on_tiles(&self.start);
            self.leg = (2 * self.leg).clamp(WALLED_LEGS.0, WALLED_LEGS.1);
            self.left_in_leg = self.leg;
            return;
        }
        let border = [self.topology.width(), self.topology.height()].into_iter().flatten().fold(BORDER, u32::min);
        let has_border = self.topology.is_plain_torus() && clearance < border.into();
        let copies = |cells: &Cells| match has_border {
            true => self.border(cells, border.into()),
            false => cells.without(&self.inner).live_cells().flat_map(|cell| self.topology.copies(cell)).collect(),
        };
        let with_copies = self.start.map(|cells| cells.union(&copies(cells)));
        self.leg = if has_border { border.into() } else { clearance.max(1) };
        self.left_in_leg = self.leg;
        self.short_legs = if self.leg < NEAR { self.short_legs + 1 } else { 0 };
        self.plane.load(&with_copies);
    }

    /// The cells that are up to `depth` outside a plain torus.
    fn border(&self, cells: &Cells, depth: u64) -> Cells {
        let grid = self.topology.rect(0);
        // Along one axis: the first cell of a strip, its length, and how far it moves.
        let strips = |first: i64, length: u64, is_finite: bool| {
            let wrapped =
                || [(first, depth, length as i64), (first + (length - depth) as i64, depth, -(length as i64))];
            is_finite.then(wrapped).into_iter().flatten().chain([(first, length, 0)])
        };
        let mut border = Cells::new();
        for (x, width, dx) in strips(grid.x, grid.width, self.topology.width().is_some()) {
            for (y, height, dy) in strips(grid.y, grid.height, self.topology.height().is_some()) {
                if (dx, dy) != (0, 0) {
                    border = border.union(&cells.clipped(Rect::new(x, y, width, height)).translated(dx, dy));
                }
            }
        }
        border
    }

    pub(super) fn states(&self) -> States {
        self.plane.states().map(|cells| cells.intersection(&self.whole))
    }

    pub(super) fn engine(&self) -> Engine {
        self.plane.engine()
    }
}
