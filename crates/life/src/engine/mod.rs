//! The engines that advance a universe, behind one interface.
//!
//! They all work on the cells that differ from the background, so empty space stays empty under every rule. They work
//! in slices of about a millisecond, which are measured by counting work and never by a clock.

mod board;
mod cooling;
mod cycle;
mod fenced;
mod hashlife;
mod memory;
mod pilot;
mod plane;
mod sums;
mod tiles;
mod workers;

use num_bigint::BigUint;

use self::board::Board;
pub(crate) use self::cycle::Cycle;
use self::fenced::Fenced;
use self::plane::Plane;
use self::sums::Sums;
use self::tiles::Tiles;
pub(crate) use self::tiles::{Activity, OpenTiles, Plot, Plots};
use crate::automaton::Family;
use crate::kernel::{Isa, Program};
use crate::states::joined_fingerprints;
use crate::{Automaton, CellsBuilder, Engine, Options, States, StepError, Topology};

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
struct Setup {
    pub program: Program,
    pub topology: Topology,
    pub options: Options,
    pub isa: Isa,
}

/// Whichever engine suits the rule and the topology.
pub(crate) struct Runner {
    memory: u64,
    kind: Kind,
}

enum Kind {
    Plane(Box<Plane>),
    Fenced(Setup, Box<Fenced>),
    Board(Setup, Box<Board>),
    Sums(Box<Sums>),
}

impl Runner {
    pub(crate) fn new(
        automaton: &Automaton,
        topology: Topology,
        options: Options,
        isa: Isa,
        states: &States,
    ) -> Result<Self, StepError> {
        let memory = options.memory;
        let setup = || Setup { program: Program::new(automaton), topology, options, isa };
        let kind = match &automaton.0 {
            Family::Range(_) if automaton.grid_for(topology) != Ok(topology) => return Err(StepError::Grid),
            Family::Range(rule) => {
                let sums = Sums::new(rule.clone(), topology, memory, isa, states);
                Kind::Sums(Box::new(sums.map_err(|Full| StepError::Memory { limit: memory })?))
            }
            _ if topology.is_bounded() => Kind::fenced(&setup(), states),
            _ => Kind::Plane(Box::new(Plane::new(&setup(), states))),
        };
        Ok(Self { memory, kind })
    }

    /// Starts again from other cells, if that is quicker than a new runner would be. HashLife keeps what it has learnt.
    pub(crate) fn load(&mut self, states: &States) -> bool {
        match &mut self.kind {
            Kind::Plane(plane) => plane.load(states),
            Kind::Fenced(setup, _) | Kind::Board(setup, _) => self.kind = Kind::fenced(setup, states),
            Kind::Sums(_) => return false,
        }
        true
    }

    /// Tells `auto` of so many generations that will be asked for after those that are wanted.
    pub(crate) fn expect_further(&mut self, generations: u64) {
        if let Kind::Plane(plane) = &mut self.kind {
            plane.further = generations;
        }
    }

    /// Works for a slice, and returns how many of the `wanted` generations that completed. `wanted` is not zero.
    pub(crate) fn step(&mut self, wanted: &BigUint, odd: bool) -> Result<BigUint, StepError> {
        if let Kind::Board(setup, board) = &mut self.kind
            && !board.can_go_on(setup)
        {
            self.kind = Kind::fenced(setup, &board.cells().into());
        }
        if let Kind::Fenced(setup, fenced) = &self.kind
            && let Some(board) = fenced.resting().and_then(|states| Board::if_suited(setup, states, fenced.lingers()))
        {
            self.kind = Kind::Board(setup.clone(), Box::new(board));
        }
        let stepped = match &mut self.kind {
            Kind::Plane(plane) => plane.step(wanted, odd),
            Kind::Fenced(_, fenced) => fenced.step(wanted, odd),
            Kind::Board(setup, board) => Ok(board.step(setup, wanted, odd)),
            Kind::Sums(sums) => sums.step(wanted, odd),
        };
        stepped.map_err(|Full| StepError::Memory { limit: self.memory })
    }

    /// The last complete generation.
    pub(crate) fn states(&self) -> States {
        match &self.kind {
            Kind::Plane(plane) => plane.states(),
            Kind::Fenced(_, fenced) => fenced.states(),
            Kind::Board(_, board) => board.cells().into(),
            Kind::Sums(sums) => sums.states(),
        }
    }

    /// The number of cells that are not in state 0, up to 2^64. On tiles it is much quicker than [`Runner::states`].
    pub(crate) fn population(&self) -> u64 {
        match self.tiles() {
            Some((tiles, isa)) => tiles.population(isa),
            None => saturated(&self.states().population()),
        }
    }

    /// [`States::fingerprint`] from the pattern's top-left, if it can be had without [`Runner::states`].
    pub(crate) fn fingerprint(&self) -> Option<u64> {
        self.tiles().map(|(tiles, isa)| joined_fingerprints(tiles.fingerprints(isa)))
    }

    /// About what a generation now costs, unless the engine cannot tell. It is a count of work, so the same everywhere.
    pub(crate) fn cost_of_generation(&self) -> Option<Cost> {
        match &self.kind {
            Kind::Plane(plane) => plane.cost_of_generation(),
            Kind::Sums(sums) => Some(sums.cost_of_generation()),
            Kind::Fenced(..) | Kind::Board(..) => None,
        }
    }

    /// Adds the cells that are not in state 0 to `builder`.
    pub(crate) fn add_occupied(&self, builder: &mut CellsBuilder) {
        match self.tiles() {
            Some((tiles, _)) => tiles.add_occupied(builder),
            None => self.states().occupied().words().for_each(|(x, y, bits)| builder.add_bits(x, y, bits)),
        }
    }

    fn tiles(&self) -> Option<(&Tiles, Isa)> {
        if let Kind::Plane(plane) = &self.kind { plane.tiles() } else { None }
    }

    pub(crate) fn engine(&self) -> Engine {
        match &self.kind {
            Kind::Plane(plane) => plane.engine(),
            Kind::Fenced(_, fenced) => fenced.engine(),
            Kind::Board(..) | Kind::Sums(_) => Engine::Tiles,
        }
    }
}

impl Kind {
    fn fenced(setup: &Setup, states: &States) -> Self {
        Self::Fenced(setup.clone(), Box::new(Fenced::new(setup, states)))
    }
}

/// A count, or as much as fits in 64 bits.
pub(crate) fn saturated(count: &BigUint) -> u64 {
    count.try_into().unwrap_or(u64::MAX)
}
