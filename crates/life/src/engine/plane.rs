//! The unbounded plane: tiles or HashLife, and the moves between them.

use num_bigint::BigUint;

use super::hashlife::{self, HashLife};
use super::pilot::Pilot;
use super::tiles::Tiles;
use super::workers::Workers;
use super::{Cost, Full, Setup, saturated};
use crate::kernel::Isa;
use crate::{Engine, States};

/// A tree that uses each of its leaves this many times over starts on HashLife.
const REPETITIVE: u64 = 8;
/// While tiles run, a HashLife that has paid its way may keep one part in this many of the memory for its next turn.
const KEPT_SHARE: u64 = 4;

pub(super) struct Plane {
    setup: Setup,
    holder: Holder,
    hashlife: Box<dyn HashLife>,
    workers: Workers,
    pilot: Pilot,
    /// The memory that HashLife had when it was last given a pattern.
    kept_bytes: u64,
    /// The engine that has the next turn.
    engine: Engine,
    /// Whether the other one has run out of memory.
    other_is_full: bool,
    is_kept_on_tiles: bool,
    /// The generations that the caller will ask for after those that it wants now.
    pub further: u64,
}

/// Where the present generation is.
enum Holder {
    Waiting(States),
    Tiles(Box<Tiles>),
    HashLife,
}

impl Plane {
    pub(super) fn new(setup: &Setup, states: &States) -> Self {
        let (engine, pilot) = match setup.options.engine {
            Engine::Auto if states.leaves() > REPETITIVE * states.distinct_leaves() => {
                (Engine::HashLife, Pilot::betting(&setup.program, states.leaves()))
            }
            Engine::Auto => (Engine::Tiles, Pilot::new(&setup.program)),
            chosen => (chosen, Pilot::new(&setup.program)),
        };
        Self {
            setup: setup.clone(),
            holder: Holder::Waiting(states.clone()),
            hashlife: hashlife::start(setup),
            workers: Workers::new(setup.options.threads),
            pilot,
            kept_bytes: 0,
            engine,
            other_is_full: false,
            is_kept_on_tiles: false,
            further: 0,
        }
    }

    pub(super) fn load(&mut self, states: &States) {
        self.holder = Holder::Waiting(states.clone());
        (self.other_is_full, self.is_kept_on_tiles) = (false, false);
    }

    /// Goes on from its present cells, which are given, on tiles alone until the next [`Plane::load`].
    pub(super) fn keep_on_tiles(&mut self, states: &States) {
        if !matches!(self.holder, Holder::Tiles(_)) {
            self.load(states);
        }
        (self.engine, self.is_kept_on_tiles) = (Engine::Tiles, true);
    }

    pub(super) fn is_kept_on_tiles(&self) -> bool {
        self.is_kept_on_tiles
    }

    pub(super) fn step(&mut self, wanted: &BigUint, odd: bool) -> Result<BigUint, Full> {
        let may_change = self.setup.options.engine == Engine::Auto && !self.other_is_full && !self.is_kept_on_tiles;
        if may_change {
            self.review(odd);
        }
        let stepped = match &self.holder {
            Holder::Waiting(states) if self.engine == Engine::Tiles && Tiles::reach(states) => {
                self.step_tiles(wanted, odd)
            }
            Holder::Tiles(_) => self.step_tiles(wanted, odd),
            Holder::Waiting(_) | Holder::HashLife => self.step_hashlife(wanted, odd),
        };
        match stepped {
            Ok((generations, wants_change)) => {
                if wants_change && may_change {
                    let states = self.states();
                    if self.engine == Engine::Tiles || !self.pilot.relents(states.leaves()) {
                        self.change_engine(states);
                    }
                }
                Ok(generations)
            }
            Err(Full) if may_change => {
                self.change_engine(self.states());
                self.hashlife = hashlife::start(&self.setup);
                self.other_is_full = true;
                Ok(BigUint::ZERO)
            }
            Err(Full) => Err(Full),
        }
    }

    fn step_tiles(&mut self, wanted: &BigUint, odd: bool) -> Result<(BigUint, bool), Full> {
        if let Holder::Waiting(states) = &self.holder {
            let memory = self.setup.options.memory;
            if self.pilot.has_lost() || self.hashlife.bytes() > memory / KEPT_SHARE {
                self.hashlife = hashlife::start(&self.setup);
            }
            let tiles = Tiles::new(self.setup.program.planes(), states, memory.saturating_sub(self.hashlife.bytes()))?;
            self.pilot.enters_tiles(|| tiles.population(self.setup.isa));
            self.holder = Holder::Tiles(Box::new(tiles));
        }
        let Holder::Tiles(tiles) = &mut self.holder else { unreachable!("tiles were just loaded") };
        let slice = tiles.step(&self.setup, &mut self.workers, wanted, odd)?;
        let ahead = saturated(&(wanted - &slice.generations)).saturating_add(self.further);
        let population = || tiles.population(self.setup.isa);
        let wants_change = !self.is_kept_on_tiles && self.pilot.leaves_tiles(&slice, ahead, tiles.leaves(), population);
        Ok((slice.generations, wants_change))
    }

    fn step_hashlife(&mut self, wanted: &BigUint, odd: bool) -> Result<(BigUint, bool), Full> {
        if let Holder::Waiting(states) = &self.holder {
            self.hashlife.load(states)?;
            self.kept_bytes = self.hashlife.bytes();
            self.holder = Holder::HashLife;
        }
        let slice = self.hashlife.step(&mut self.workers, wanted, odd)?;
        let ahead = wanted - &slice.generations;
        let leap = 1 << self.hashlife.next_leap(&ahead).min(u64::BITS - 1);
        let wants_change = self.pilot.leaves_hashlife(
            &slice,
            saturated(&ahead).saturating_add(self.further),
            leap,
            self.hashlife.bytes().saturating_sub(self.kept_bytes),
        );
        Ok((slice.generations, wants_change))
    }

    fn review(&mut self, odd: bool) {
        if matches!(self.holder, Holder::HashLife) && self.pilot.wants_review() {
            let (states, memory) = (self.states(), self.setup.options.memory.saturating_sub(self.hashlife.bytes()));
            self.pilot.review(states.leaves(), || Tiles::trial(&self.setup, &mut self.workers, &states, memory, odd));
        }
    }

    fn change_engine(&mut self, states: States) {
        self.holder = Holder::Waiting(states);
        self.engine = if self.engine == Engine::Tiles { Engine::HashLife } else { Engine::Tiles };
    }

    pub(super) fn states(&self) -> States {
        match &self.holder {
            Holder::Waiting(states) => states.clone(),
            Holder::Tiles(tiles) => tiles.states(),
            Holder::HashLife => self.hashlife.states(),
        }
    }

    /// The tiles, if they hold the present generation.
    pub(super) fn tiles(&self) -> Option<(&Tiles, Isa)> {
        if let Holder::Tiles(tiles) = &self.holder { Some((tiles, self.setup.isa)) } else { None }
    }

    pub(super) fn cost_of_generation(&self) -> Option<Cost> {
        Some(self.tiles()?.0.cost_of_generation(&self.setup))
    }

    pub(super) fn engine(&self) -> Engine {
        if matches!(self.holder, Holder::HashLife) { Engine::HashLife } else { self.engine }
    }
}
