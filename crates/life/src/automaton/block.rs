//! Two-state rules as a table over the 3×3 block.
//!
//! A block is nine bits in reading order, the north-west cell highest. In octal, each digit is a row.

use super::hensel::Arrangement;
use super::{Block, MIDDLE};
use crate::Rule;

pub(crate) const BLOCKS: u16 = 1 << 9;
pub(crate) const SELF: u16 = 0o020;
const FULL: u16 = BLOCKS - 1;

/// Which of the eight nearest cells are a cell's neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// All of them.
    Moore,
    /// All but the north-east and the south-west. Shifting each row half a cell to the left makes them a hexagon.
    Hexagonal,
    /// The four that share an edge with it.
    VonNeumann,
}

impl Neighbourhood {
    /// The neighbours, as a block.
    pub(crate) fn mask(self) -> u16 {
        match self {
            Self::Moore => 0o757,
            Self::Hexagonal => 0o653,
            Self::VonNeumann => 0o252,
        }
    }

    /// How many neighbours a cell has.
    pub fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// The cell whose square or hexagon holds a point. The middle of cell `(x, y)` is at `[x + 0.5, y + 0.5]`.
    #[doc(hidden)]
    pub fn cell_at(self, [x, y]: [f64; 2]) -> (i64, i64) {
        if self != Self::Hexagonal {
            return (x.floor() as i64, y.floor() as i64);
        }
        // The nearest middle is one of the four around the point.
        let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
        let distance = |&(right, down): &(u8, u8)| {
            let (dx, dy) = (x - 0.5 - left - f64::from(right), y - 0.5 - top - f64::from(down));
            dx * dx - dx * dy + dy * dy
        };
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter();
        let (right, down) = corners.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default();
        ((left + f64::from(right)) as i64, (top + f64::from(down)) as i64)
    }

    /// Whether the cell at this place of a [`Block`] is a neighbour.
    pub(crate) fn has(self, place: usize) -> bool {
        self.mask() >> (8 - place) & 1 == 1
    }
}

/// How a rule was written, which is how it is written back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Counts,
    Map,
    Wolfram(u8),
}

/// A two-state rule that may depend on where the live neighbours are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockRule {
    table: [u64; 8],
    neighbourhood: Neighbourhood,
    pub(super) notation: Notation,
    /// The same rule, if only the number of all eight neighbours matters.
    counts: Option<Rule>,
}

impl BlockRule {
    /// `next` is asked about blocks in which only the cell and its neighbours may be alive.
    pub(super) fn new(neighbourhood: Neighbourhood, notation: Notation, next: impl Fn(u16) -> bool) -> Self {
        let mut table = [0; 8];
        // For a dead and a live cell, the counts that can lead to death and to life.
        let mut seen = [[0_u16; 2]; 2];
        for block in 0..BLOCKS {
            let is_alive = next(block & (neighbourhood.mask() | SELF));
            table[usize::from(block / 64)] |= u64::from(is_alive) << (block % 64);
            seen[usize::from(block & SELF != 0)][usize::from(is_alive)] |= 1 << (block & !SELF).count_ones();
        }
        let only_counts = seen.iter().all(|[death, life]| death & life == 0);
        Self { table, neighbourhood, notation, counts: only_counts.then(|| Rule::new(seen[0][1], seen[1][1])) }
    }

    pub(crate) fn from_fn(next: impl Fn(u16) -> bool) -> Self {
        Self::new(Neighbourhood::Moore, Notation::Map, next)
    }

    /// Whether the middle cell of a block is alive in the next generation.
    #[inline]
    pub fn next(&self, block: u16) -> bool {
        self.table[usize::from(block / 64 % 8)] >> (block % 64) & 1 == 1
    }

    /// Which cells count.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Whether it is written as births and survivals, and so is the same in every orientation of its lattice.
    pub fn is_isotropic(&self) -> bool {
        self.notation == Notation::Counts
    }

    /// Whether a dead or a live cell is alive next, among neighbours that are arranged so.
    pub fn has(&self, alive: bool, arrangement: Arrangement) -> bool {
        self.next(arrangement.block() | if alive { SELF } else { 0 })
    }

    /// The same rule, but for that one transition.
    #[must_use]
    pub fn with(&self, alive: bool, arrangement: Arrangement, next: bool) -> Self {
        Self::new(self.neighbourhood, self.notation, |block| {
            let is_meant = (block & SELF != 0) == alive && Arrangement::of(block, self.neighbourhood) == arrangement;
            if is_meant { next } else { self.next(block) }
        })
    }

    /// The same on the blocks that are used, and `next` on all others.
    pub(crate) fn where_else(&self, is_used: impl Fn(u16) -> bool, next: bool) -> Self {
        let notation = if self.is_isotropic() { Notation::Counts } else { Notation::Map };
        Self::new(self.neighbourhood, notation, |block| if is_used(block) { self.next(block) } else { next })
    }

    pub(crate) fn counts(&self) -> Option<Rule> {
        self.counts
    }

    pub(super) fn as_rule(&self) -> Option<Rule> {
        self.counts.filter(|_| self.is_isotropic() && self.neighbourhood == Neighbourhood::Moore)
    }

    pub(super) fn background(&self, odd_generation: bool) -> bool {
        self.next(0) && (odd_generation || self.next(FULL))
    }

    /// [`BlockRule::next`] for the cells that differ from the background. Empty space stays empty under it.
    pub(crate) fn next_difference(&self, block: u16, odd_generation: bool) -> bool {
        let literal = if self.background(odd_generation) { block ^ FULL } else { block };
        self.next(literal) != self.background(!odd_generation)
    }
}

impl From<Rule> for BlockRule {
    fn from(rule: Rule) -> Self {
        Self::new(Neighbourhood::Moore, Notation::Counts, |block| {
            rule.next(block & SELF != 0, (block & !SELF).count_ones())
        })
    }
}

/// The cells of a block of states that count as alive.
pub(super) fn bits(block: Block, is_alive: impl Fn(u8) -> bool) -> u16 {
    const { assert!(SELF == 1 << (8 - MIDDLE)) };
    block.into_iter().fold(0, |bits, state| bits << 1 | u16::from(is_alive(state)))
}
