//! The one stepping kernel. A cell is a bit, and a generation is a small circuit of adders applied to 512 cells at once.
//!
//! The code is written once, generic over the instruction set. [`Isa::run`] picks a compiled copy at run time, so a
//! plain build uses the best instructions that the processor has. Everything that a [`Job`] calls must be
//! `#[inline(always)]`, or it would be compiled for the baseline instruction set only.

mod bands;
mod bytes;
mod diagram;
mod exceptions;
mod leaves;
mod logic;
mod lookup;
mod planes;
mod program;
mod rows;
mod shuffles;
mod tiles;
mod walls;
mod window;

use fearless_simd::{Level, Simd, SimdInt, u8x32};

pub(crate) use bands::{ALL_BANDS, Awake, Bands, Ripple};
pub(crate) use bytes::ByteLeaf;
pub(crate) use leaves::{BitLeaf, StepLeaves};
pub(crate) use logic::Circuit;
pub(crate) use program::{Logic, Program};
pub(crate) use rows::StepRows;
pub(crate) use tiles::{Around, CountCells, MARGIN, OWN_BITS, SELF, StepTiles, TILE_HEIGHT, TILE_WIDTH, Tile};
pub(crate) use walls::{Place, Walls, within};
pub(crate) use window::Stretch;

/// The 64-bit words in a vector. Where the registers are narrower, a vector takes two.
pub(crate) const LANES: usize = 4;

/// A vector of 256 cells, in words of any size.
trait Wide<S: Simd>: SimdInt<S, ByteVector = u8x32<S>> {}

impl<S: Simd, V: SimdInt<S, ByteVector = u8x32<S>>> Wide<S> for V {}

/// Work that is compiled once for each instruction set.
pub(crate) trait Job {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that this processor has: AVX-512, AVX2 or the target's baseline (SSE2, NEON, WebAssembly).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa(Level);

impl Isa {
    pub(crate) fn best() -> Self {
        Self(Level::new())
    }

    /// Every copy of the kernel that can run here, the widest first.
    #[cfg(test)]
    pub(crate) fn all() -> Vec<Self> {
        let mut levels = vec![Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx512().and(Level::new().as_avx2()).map(Level::Avx2));
        levels.push(Level::baseline());
        levels.into_iter().map(Self).collect()
    }

    #[cfg(target_arch = "x86_64")]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        if let Some(avx512) = self.0.as_avx512() {
            run_with(avx512, job)
        } else if let Some(avx2) = self.0.as_avx2() {
            run_with(avx2, job)
        } else {
            run_with(self.0.as_sse2().expect("every x86-64 processor has SSE2"), job)
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        fearless_simd::dispatch!(self.0, simd => run_with(simd, job))
    }
}

fn run_with<S: Simd, J: Job>(simd: S, job: J) -> J::Output {
    simd.vectorize(
        #[inline(always)]
        || job.run(simd),
    )
}
