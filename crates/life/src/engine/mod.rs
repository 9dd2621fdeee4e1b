//! The engines that advance a universe, behind one interface.
//!
//! They all work on the cells that differ from the background, so empty space stays empty under every rule. They work
//! in slices of about a millisecond, which are measured by counting work and never by a clock.

mod board;
mod cycle;
mod fenced;
mod hashlife;
mod memory;
mod pilot;
mod plane;
mod tiles;

use num_bigint::BigUint;

use self::board::Board;
use self::fenced::Fenced;
use self::plane::Plane;
use crate::kernel::{Isa, Program};
use crate::{Cells, Engine, Options, StepError, Topology};

/// Work, in units of roughly a nanosecond.
type Cost = u64;
/// The work in one slice.
const SLICE: Cost = 1_000_000;

/// What a slice did. In the middle of a HashLife leap, it has no generations to show.
struct Slice {
    generations: BigUint,
    cost: Cost,
}

/// The engine cannot go on within its memory. It still holds its last complete generation.
struct Full;

/// What stays the same for as long as an engine lives.
#[derive(Clone)]
pub(crate) struct Setup {
    pub program: Program,
    pub topology: Topology,
    pub options: Options,
    pub isa: Isa,
}

/// Whichever engine suits the topology.
pub(crate) struct Runner {
    setup: Setup,
    kind: Kind,
}

enum Kind {
    Plane(Plane),
    Fenced(Fenced),
    Board(Board),
}

impl Runner {
    pub(crate) fn new(setup: Setup, cells: &Cells) -> Self {
        let kind = if setup.topology.is_bounded() {
            Kind::Fenced(Fenced::new(&setup, cells))
        } else {
            Kind::Plane(Plane::new(&setup, cells))
        };
        Self { setup, kind }
    }

    /// Starts again from other cells. HashLife keeps what it has learnt.
    pub(crate) fn load(&mut self, cells: &Cells) {
        match &mut self.kind {
            Kind::Plane(plane) => plane.load(cells),
            Kind::Fenced(_) | Kind::Board(_) => self.kind = Kind::Fenced(Fenced::new(&self.setup, cells)),
        }
    }

    /// Works for a slice, and returns how many of the `wanted` generations that completed. `wanted` is not zero.
    pub(crate) fn step(&mut self, wanted: &BigUint, odd: bool) -> Result<BigUint, StepError> {
        if let Kind::Board(board) = &mut self.kind
            && !board.has_room(self.setup.topology)
        {
            self.kind = Kind::Fenced(Fenced::new(&self.setup, &board.cells()));
        }
        if let Kind::Fenced(fenced) = &self.kind
            && let Some(board) = fenced.resting().and_then(|cells| Board::if_suited(&self.setup, cells))
        {
            self.kind = Kind::Board(board);
        }
        let stepped = match &mut self.kind {
            Kind::Plane(plane) => plane.step(wanted, odd),
            Kind::Fenced(fenced) => fenced.step(wanted, odd),
            Kind::Board(board) => Ok(board.step(&self.setup, wanted, odd)),
        };
        stepped.map_err(|Full| StepError::Memory { limit: self.setup.options.memory })
    }

    /// The last complete generation.
    pub(crate) fn cells(&self) -> Cells {
        match &self.kind {
            Kind::Plane(plane) => plane.cells(),
            Kind::Fenced(fenced) => fenced.cells(),
            Kind::Board(board) => board.cells(),
        }
    }

    pub(crate) fn engine(&self) -> Engine {
        match &self.kind {
            Kind::Plane(plane) => plane.engine(),
            Kind::Fenced(fenced) => fenced.engine(),
            Kind::Board(_) => Engine::Tiles,
        }
    }
}

/// A count of generations, or as many as fit in 64 bits.
fn saturated(generations: &BigUint) -> u64 {
    generations.try_into().unwrap_or(u64::MAX)
}
