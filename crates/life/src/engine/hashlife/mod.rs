//! HashLife, for patterns that repeat themselves in space or in time (Gosper, 1984).
//!
//! The universe is a quadtree in which equal squares are one node. The middle half of a square is decided for a quarter
//! of its side in generations, whatever lies outside, so a node can remember that future, and the future of a large
//! square is put together from those of smaller ones. Below the size of a leaf, the kernel is quicker than looking an
//! answer up.

mod collect;
mod convert;
mod leaf;
mod leap;
mod store;
mod table;

use num_bigint::BigUint;

use self::collect::Futures;
use self::leaf::Leaf;
use self::leap::{Goal, Leap};
use self::store::{EMPTY, Id, Store};
use super::workers::Workers;
use super::{Full, SLICE, Setup, Slice};
use crate::States;
use crate::cells::tree::LEAF_LEVEL;
use crate::kernel::{BitLeaf, ByteLeaf};

/// The longest first leap, as a power of two. Each leap lets the next be twice as long, so a run shows its progress.
const FIRST_EXPONENT: u32 = 6;
/// A leap that has had to forget its futures this often is doing the same work over and over.
const MOST_FORGETTINGS: u32 = 4;
/// The most memory for which 31-bit numbers are sure to be enough.
const ADDRESSABLE: u64 = 1 << 35;

/// HashLife over either kind of leaf.
pub(super) trait HashLife: Send + Sync {
    fn bytes(&self) -> u64;

    fn load(&mut self, states: &States) -> Result<(), Full>;

    fn states(&self) -> States;

    /// The next leap towards `wanted`, as a power of two. Low bits go first, while the pattern is still small.
    fn next_leap(&self, wanted: &BigUint) -> u32;

    fn step(&mut self, workers: &mut Workers, wanted: &BigUint, odd: bool) -> Result<Slice, Full>;
}

/// A HashLife that has learnt nothing yet.
pub(super) fn start(setup: &Setup) -> Box<dyn HashLife> {
    match setup.program.planes() {
        1 => Box::new(Quadtree::<BitLeaf>::new(setup)),
        _ => Box::new(Quadtree::<ByteLeaf>::new(setup)),
    }
}

struct Quadtree<L> {
    setup: Setup,
    store: Store<L>,
    root: Id,
    level: u32,
    longest_exponent: u32,
    leap: Leap<L>,
    /// How often the leap in progress has had to drop remembered futures.
    forgettings: u32,
    /// The store's share of the memory. The rest is for the [`States`] that are handed in and out.
    limit: u64,
}

impl<L: Leaf> HashLife for Quadtree<L> {
    fn bytes(&self) -> u64 {
        self.store.bytes()
    }

    fn load(&mut self, states: &States) -> Result<(), Full> {
        self.leap.abandon();
        self.level = states.level();
        self.root = self.store.import(states);
        self.make_room()
    }

    fn states(&self) -> States {
        self.store.export(self.root, self.level, self.setup.program.planes())
    }

    fn next_leap(&self, wanted: &BigUint) -> u32 {
        wanted.trailing_zeros().unwrap_or(0).min(self.longest_exponent.into()) as u32
    }

    fn step(&mut self, workers: &mut Workers, wanted: &BigUint, odd: bool) -> Result<Slice, Full> {
        self.make_room()?;
        self.store.nodes.clear_ahead(workers);
        self.store.leaves.clear_ahead(workers);
        if self.forgettings >= MOST_FORGETTINGS {
            (self.longest_exponent, self.forgettings) = (self.next_leap(wanted).saturating_sub(1), 0);
        }
        let exponent = self.next_leap(wanted);
        // The future is only the middle half, and the pattern may grow by the whole leap on each side.
        let level = (self.level + 2).max(exponent + 3);
        let padded = (self.level..level).fold(self.root, |root, _| self.store.padded(root));
        let goal = Goal { root: padded, level, exponent, from_odd: self.setup.program.phase(odd) };
        // A unit of work stores up to about a byte, so a small limit needs short slices.
        let budget = (self.limit / 16).clamp(1, SLICE);
        let (future, cost) = self.leap.work(&mut self.store, &self.setup, goal, budget);
        let Some(future) = future else { return Ok(Slice { generations: BigUint::ZERO, cost }) };
        (self.root, self.level) = (future, level - 1);
        self.trim();
        self.longest_exponent = match std::mem::take(&mut self.forgettings) {
            0 => self.longest_exponent.max(exponent + 1),
            1 => self.longest_exponent,
            _ => exponent.saturating_sub(1),
        };
        Ok(Slice { generations: BigUint::from(1_u8) << exponent, cost })
    }
}

impl<L: Leaf> Quadtree<L> {
    fn new(setup: &Setup) -> Self {
        let memory = setup.options.memory.min(ADDRESSABLE);
        Self {
            setup: setup.clone(),
            store: Store::new(memory),
            root: EMPTY,
            level: LEAF_LEVEL + 1,
            longest_exponent: FIRST_EXPONENT,
            leap: Leap::default(),
            forgettings: 0,
            limit: memory / 4 * 3,
        }
    }

    fn trim(&mut self) {
        while self.level > LEAF_LEVEL + 1 {
            let middle = self.store.node(self.store.middle(self.store.quarters(self.root)));
            if self.store.padded(middle) != self.root {
                return;
            }
            (self.root, self.level) = (middle, self.level - 1);
        }
    }

    /// If the store is full, forgets more and more until half of it is free. Last of all it gives up the leap in
    /// progress for a shorter one.
    fn make_room(&mut self) -> Result<(), Full> {
        if self.bytes() <= self.limit {
            return Ok(());
        }

        for futures in [Futures::All, Futures::OfRoots] {
            self.collect(futures);
            self.forgettings += u32::from(futures == Futures::OfRoots);
            if self.bytes() <= self.limit / 2 {
                return Ok(());
            }
        }
        self.leap.abandon();
        self.collect(Futures::OfRoots);
        if self.longest_exponent == 0 || self.bytes() > self.limit / 4 {
            return Err(Full);
        }
        self.longest_exponent /= 2;
        Ok(())
    }

    fn collect(&mut self, futures: Futures) {
        let mut roots: Vec<_> = self.leap.squares().chain([&mut self.root]).collect();
        self.store.collect(&mut roots, futures);
    }
}
