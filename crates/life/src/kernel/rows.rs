//! One generation of rows that lie end to end in memory.

use fearless_simd::{prelude::*, u64x8};

use super::logic::{Shape, Triple, add};
use super::{Circuit, Job, LANES};

/// Steps whole vectors of words. `from[stride + 1 + i]` becomes `to[i]`, so `from` reaches one row and one word further
/// than `to` at each end.
pub(crate) struct StepRows<'a> {
    pub circuit: &'a Circuit,
    pub stride: usize,
    pub from: &'a [u64],
    pub to: &'a mut [u64],
}

impl Job for StepRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        match self.circuit.shape() {
            Shape::Conway => self.step(simd, Shape::Conway),
            Shape::Polynomial | Shape::Corrected => self.step(simd, Shape::Corrected),
        }
    }
}

impl StepRows<'_> {
    #[inline(always)]
    fn step<S: Simd>(self, simd: S, shape: Shape) {
        let Self { circuit, stride, from, to } = self;
        for (index, next) in to.chunks_exact_mut(LANES).enumerate() {
            let at = index * LANES;
            let (above, _) = triple(simd, from, at);
            let (level, cell) = triple(simd, from, at + stride);
            let (below, _) = triple(simd, from, at + 2 * stride);
            circuit.next(shape, cell, [above, level, below]).store_slice(next);
        }
    }
}

/// The sums along the vector that follows the word `before`, and that vector.
#[inline(always)]
fn triple<S: Simd>(simd: S, words: &[u64], before: usize) -> (Triple<S>, u64x8<S>) {
    let words = &words[before..before + LANES + 2];
    let west = u64x8::from_slice(simd, &words[..LANES]);
    let cell = u64x8::from_slice(simd, &words[1..=LANES]);
    let east = u64x8::from_slice(simd, &words[2..]);
    (add((cell << 1) | (west >> 63), cell, (cell >> 1) | (east << 63)), cell)
}
