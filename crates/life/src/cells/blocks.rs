//! Which 3×3 blocks occur in a set of cells.

use rustc_hash::FxHashMap;

use super::Cells;
use super::tree::{LEAF_SIDE, Tree};
use crate::grid::set_bits;

/// A leaf's cells are in the blocks of cells one step outside it, and those blocks reach one step further.
const MARGIN: usize = 2;
const SIDE: usize = LEAF_SIDE + 2 * MARGIN;
const OWN_BITS: u64 = ((1 << LEAF_SIDE) - 1) << MARGIN;

/// The leaves of a set, by their top row and left column.
struct Leaves(FxHashMap<(i64, i64), Tree>);

impl Cells {
    /// Marks each block that holds a live cell, unless its middle is among `skipped`. A block is nine bits in reading
    /// order, the north-west cell lowest.
    pub(crate) fn mark_blocks(&self, skipped: &Self, seen: &mut [bool; 512]) {
        let (leaves, skipped) = (Leaves::new(self), Leaves::new(skipped));
        #[expect(clippy::iter_over_hash_type, reason = "marks can be made in any order")]
        for &corner in leaves.0.keys() {
            let (rows, skipped) = (leaves.window(corner), skipped.window(corner));
            let own = |y: usize| if (MARGIN..SIDE - MARGIN).contains(&y) { rows[y] & OWN_BITS } else { 0 };
            for y in 1..SIDE - 1 {
                let near = own(y - 1) | own(y) | own(y + 1);
                for x in set_bits((near << 1 | near | near >> 1) & !skipped[y]) {
                    let three = |row: u64| (row >> (x - 1) & 7) as usize;
                    seen[three(rows[y - 1]) | three(rows[y]) << 3 | three(rows[y + 1]) << 6] = true;
                }
            }
        }
    }
}

impl Leaves {
    fn new(cells: &Cells) -> Self {
        let leaves =
            cells.bands().flat_map(|(top, band)| band.into_iter().map(move |(left, leaf)| ((top, left), leaf)));
        Self(leaves.collect())
    }

    /// A leaf with its margin.
    fn window(&self, (top, left): (i64, i64)) -> [u64; SIDE] {
        let mut window = [0; SIDE];
        let bands = [(0, LEAF_SIDE - MARGIN..LEAF_SIDE), (MARGIN, 0..LEAF_SIDE), (SIDE - MARGIN, 0..MARGIN)];
        for (down, (first, rows)) in (-1..).zip(bands) {
            for right in -1..=1 {
                let place = (top + down * LEAF_SIDE as i64, left + right * LEAF_SIDE as i64);
                let Some(leaf) = self.0.get(&place) else { continue };
                for (word, &row) in window[first..].iter_mut().zip(&leaf.rows()[rows.clone()]) {
                    let wide = u128::from(row) << ((right + 1) * LEAF_SIDE as i64);
                    *word |= (wide >> (LEAF_SIDE - MARGIN)) as u64;
                }
            }
        }
        window
    }
}
