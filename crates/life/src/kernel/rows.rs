//! One generation of rows that lie end to end in memory.

use fearless_simd::{prelude::*, u64x4};

use super::diagram::{Diagram, Scratch};
use super::exceptions::{Exceptions, MOST_ROWS, Worksheet};
use super::logic::{Factors, Line, Shape};
use super::{Circuit, Job, LANES, Logic};

/// The rows that are finished before the next are started, so that they stay in the fastest cache.
const BAND: usize = MOST_ROWS;

/// Steps pairs of rows, in whole vectors. `from[stride + 1 + i]` becomes `to[i]`, so `from` reaches one row and one word
/// further than `to` at each end. The last word of a stride is not needed. A row that is shorter than a
/// vector runs on.
pub(crate) struct StepRows<'a> {
    pub logic: &'a Logic,
    pub stride: usize,
    pub height: usize,
    pub from: &'a [u64],
    pub to: &'a mut [u64],
}

impl Job for StepRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        match self.logic {
            Logic::Counting(circuit) => match circuit.shape() {
                Shape::Conway => self.step_counting(simd, *circuit, Shape::Conway),
                Shape::Polynomial => self.step_counting(simd, *circuit, Shape::Polynomial),
                Shape::Corrected => self.step_counting(simd, *circuit, Shape::Corrected),
            },
            Logic::Diagram(diagram) => self.step_diagram(simd, diagram),
        }
    }
}

impl StepRows<'_> {
    /// A function of its own, so that its large scratch space does not crowd the counting circuits' loops.
    #[inline(never)]
    fn step_diagram<S: Simd>(self, simd: S, diagram: &Diagram) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut scratch = Scratch::new();
                if let Some(exceptions) = diagram.exceptions() {
                    return self.step_exceptions(simd, exceptions, scratch.worksheet(simd));
                }
                if let Some(shuffles) = diagram.shuffles(simd) {
                    return self.step(
                        simd,
                        #[inline(always)]
                        |lines| shuffles.next(simd, lines),
                    );
                }
                let answers = scratch.answers(simd);
                self.step(
                    simd,
                    #[inline(always)]
                    |lines| diagram.next(answers, lines),
                );
            },
        );
    }

    #[inline(always)]
    fn step_exceptions<S: Simd>(self, simd: S, exceptions: &Exceptions, sheet: &mut Worksheet<u64x4<S>>) {
        let Self { stride, height, from, to, .. } = self;
        let mut band = [u64x4::splat(simd, 0); BAND + 2];
        for top in (0..height).step_by(BAND) {
            let rows = &mut band[..2 + (height - top).min(BAND).next_multiple_of(2)];
            for column in columns(stride) {
                let at = top * stride + column;
                exceptions.step(
                    simd,
                    sheet,
                    rows,
                    #[inline(always)]
                    |_, row| line(simd, from, at + row * stride),
                );
                for (row, cells) in rows[2..].iter().enumerate() {
                    cells.store_slice(&mut to[at + row * stride..][..LANES]);
                }
            }
        }
    }

    #[inline(always)]
    fn step_counting<S: Simd>(self, simd: S, circuit: Circuit, shape: Shape) {
        let mut factors = Factors::new(simd);
        self.step(
            simd,
            #[inline(always)]
            |lines| circuit.next(shape, &mut factors, lines),
        );
    }

    #[inline(always)]
    fn step<S: Simd>(self, simd: S, mut next: impl FnMut([Line<u64x4<S>>; 4]) -> [u64x4<S>; 2]) {
        let Self { stride, height, from, to, .. } = self;
        for top in (0..height).step_by(BAND) {
            for column in columns(stride) {
                let mut at = top * stride + column;
                let (mut above, mut first) = (line(simd, from, at), line(simd, from, at + stride));
                for _ in 0..(height - top).min(BAND).div_ceil(2) {
                    let (second, below) = (line(simd, from, at + 2 * stride), line(simd, from, at + 3 * stride));
                    let [upper, lower] = next([above, first, second, below]);
                    upper.store_slice(&mut to[at..at + LANES]);
                    lower.store_slice(&mut to[at + stride..at + stride + LANES]);
                    (above, first, at) = (second, below, at + 2 * stride);
                }
            }
        }
    }
}

/// Where the vectors of a row start. The last may overlap the one before.
#[inline(always)]
fn columns(stride: usize) -> impl Iterator<Item = usize> {
    let words = stride - 1;
    (0..words).step_by(LANES).map(move |column| column.min(words.saturating_sub(LANES)))
}

/// The vector that follows the word `before`.
#[inline(always)]
fn line<S: Simd>(simd: S, words: &[u64], before: usize) -> Line<u64x4<S>> {
    let words = &words[before..before + LANES + 2];
    let west = u64x4::from_slice(simd, &words[..LANES]);
    let cell = u64x4::from_slice(simd, &words[1..=LANES]);
    let east = u64x4::from_slice(simd, &words[2..]);
    Line::new((cell << 1) | (west >> 63), cell, (cell >> 1) | (east << 63))
}
