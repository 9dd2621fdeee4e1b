//! HashLife's base case for many states: four 4×4 leaves become the leaf in their middle, up to two generations later.
//!
//! A cell is looked up by itself, at a hundred times the cost of a bit, so remembering pays from a much smaller square.

use std::array;

use super::Stretch;
use super::lookup::Lookup;
use super::planes::{gathered, spread};
use crate::cells::tree::Block;

/// A row in each word, with a byte for each cell from the west.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(16))]
pub(crate) struct ByteLeaf(pub [u32; 4]);

impl ByteLeaf {
    pub(crate) const LEVEL: u32 = 2;

    /// The leaf whose top-left cell is at `(x, y)` in these bit planes.
    pub(crate) fn cut(planes: &[&Block], x: usize, y: usize) -> Self {
        let bit = |plane: &Block, row: usize| spread((plane[y + row] >> x) as u8) as u32;
        Self(array::from_fn(|row| planes.iter().rev().fold(0, |cells, plane| cells << 1 | bit(plane, row))))
    }

    /// Adds one bit of each state to a plane, with the top-left cell at `(x, y)`.
    pub(crate) fn paste(&self, bit: usize, plane: &mut Block, x: usize, y: usize) {
        for (row, cells) in plane[y..].iter_mut().zip(self.0) {
            *row |= u32::from(gathered((cells >> bit).into())) << x;
        }
    }

    pub(crate) fn middle(quarters: [&Self; 4]) -> Self {
        Self::inside(joined(quarters))
    }

    fn inside(rows: [u64; 8]) -> Self {
        Self(array::from_fn(|row| (rows[row + 2] >> 16) as u32))
    }

    pub(crate) fn future(quarters: [&Self; 4], stretch: Stretch) -> Self {
        let Some((_, lookup)) = &stretch.program.many_states else { unreachable!("two states have leaves of bits") };
        let rows = joined(quarters);
        Self::inside(step::<2>(lookup, if stretch.generations == 2 { step::<1>(lookup, rows) } else { rows }))
    }
}

#[inline(always)]
fn joined(quarters: [&ByteLeaf; 4]) -> [u64; 8] {
    let half = |row: usize, side: usize| u64::from(quarters[row / 4 * 2 + side].0[row % 4]);
    array::from_fn(|row| half(row, 0) | half(row, 1) << 32)
}

/// One generation of all but `EDGE` cells at each side.
#[inline(always)]
fn step<const EDGE: usize>(lookup: &Lookup, rows: [u64; 8]) -> [u64; 8] {
    let mut next = [0; 8];
    for y in EDGE..8 - EDGE {
        if rows[y - 1] | rows[y] | rows[y + 1] == 0 {
            continue;
        }
        for x in EDGE..8 - EDGE {
            let three = |row: u64| (row >> (8 * (x - 1))) as u32;
            next[y] |= u64::from(lookup.next([three(rows[y - 1]), three(rows[y]), three(rows[y + 1])])) << (8 * x);
        }
    }
    next
}
