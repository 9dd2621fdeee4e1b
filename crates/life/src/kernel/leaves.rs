//! HashLife's base case: four leaves become the leaf in their middle, up to 16 generations later.

use fearless_simd::{prelude::*, u32x16, u64x8};

use super::{Job, LANES, Stretch};
use crate::cells::tree::{Block, LEAF_SIDE};

/// The rows of a leaf that fit in a vector.
const HALF: usize = LEAF_SIDE / 2;

pub(crate) struct StepLeaves<'a> {
    pub stretch: Stretch<'a>,
    /// North-west, north-east, south-west, south-east.
    pub leaves: [&'a Block; 4],
}

impl Job for StepLeaves<'_> {
    type Output = Block;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Block {
        let mut window = [u64x8::splat(simd, 0); LANES];
        for index in 0..4 {
            let (west, top) = (index / 2 * 2, index % 2 * HALF);
            let left = u32x16::from_slice(simd, &self.leaves[west][top..top + HALF]);
            let right = u32x16::from_slice(simd, &self.leaves[west + 1][top..top + HALF]);
            let (upper, lower) = left.interleave(right);
            (window[2 * index], window[2 * index + 1]) = (upper.bitcast(), lower.bitcast());
        }
        let window = self.stretch.evolve(window);
        let mut middle = [0; LEAF_SIDE];
        for (index, rows) in middle.chunks_exact_mut(HALF).enumerate() {
            let upper: u32x16<S> = (window[2 + 2 * index] >> HALF as u32).bitcast();
            let lower: u32x16<S> = (window[3 + 2 * index] >> HALF as u32).bitcast();
            upper.unzip_low(lower).store_slice(rows);
        }
        middle
    }
}
