//! Several generations of small windows of cells, without leaving the fastest cache.
//!
//! A vector holds the same row of several windows, one in each lane, so the rows above and below are simply the vectors
//! before and after it. Each generation spoils one more ring of cells at a window's edge. The spoilt rows are not
//! stepped again, and the caller masks the spoilt columns.

use fearless_simd::prelude::*;

use super::diagram::{Diagram, Scratch};
use super::logic::{Factors, Line, Shape};
use super::{Circuit, Logic, Program, Wide};

/// Some generations of a program.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub program: &'a Program,
    pub from_odd: bool,
    pub generations: u32,
}

impl Stretch<'_> {
    /// The future of all but `margin` rows at the top and bottom of a window. It has an even number of rows. If there
    /// are walls, only the cells that are `inside` them can live.
    #[inline(always)]
    pub(super) fn evolve<'a, S: Simd, V: Wide<S>>(
        self,
        simd: S,
        scratch: &mut Scratch<V>,
        window: &'a mut [V],
        margin: usize,
        inside: Option<&[V]>,
    ) -> &'a [V] {
        let unneeded = margin - self.generations as usize;
        let end = window.len() - unneeded;
        let mut rows = &mut window[unneeded..end];
        for generation in 0..self.generations {
            rows = step_any(simd, scratch, self.program.logic(self.from_odd != (generation % 2 == 1)), rows);
            if let Some(inside) = inside {
                confine(rows, &inside[unneeded + generation as usize + 1..]);
            }
        }
        rows
    }
}

#[inline(always)]
pub(super) fn confine<S: Simd, V: Wide<S>>(rows: &mut [V], inside: &[V]) {
    for (row, &inside) in rows.iter_mut().zip(inside) {
        *row &= inside;
    }
}

/// One generation, in place. Each new row is written over the old row below it, which has been read by then.
#[inline(always)]
pub(super) fn step_any<'a, S: Simd, V: Wide<S>>(
    simd: S,
    scratch: &mut Scratch<V>,
    logic: &Logic,
    rows: &'a mut [V],
) -> &'a mut [V] {
    match logic {
        Logic::Counting(circuit) => match circuit.shape() {
            Shape::Conway => step_counting(simd, circuit, Shape::Conway, rows),
            Shape::Polynomial => step_counting(simd, circuit, Shape::Polynomial, rows),
            Shape::Corrected => step_counting(simd, circuit, Shape::Corrected, rows),
        },
        Logic::Diagram(diagram) => step_diagram(simd, scratch, diagram, rows),
    }
    &mut rows[2..]
}

#[inline(always)]
fn step_counting<S: Simd, V: SimdInt<S>>(simd: S, circuit: &Circuit, shape: Shape, rows: &mut [V]) {
    let (circuit, mut factors) = (*circuit, Factors::new(simd));
    step_pairs(
        rows,
        #[inline(always)]
        |lines| circuit.next(shape, &mut factors, lines),
    );
}

/// A function of its own, so that it does not crowd the counting circuits' loops.
#[inline(never)]
fn step_diagram<S: Simd, V: Wide<S>>(simd: S, scratch: &mut Scratch<V>, diagram: &Diagram, rows: &mut [V]) {
    simd.vectorize(
        #[inline(always)]
        || {
            if let Some(exceptions) = diagram.exceptions() {
                return exceptions.step(
                    simd,
                    scratch.worksheet(simd),
                    rows,
                    #[inline(always)]
                    |rows, row| line(rows[row]),
                );
            }
            if let Some(shuffles) = diagram.shuffles(simd) {
                return step_pairs(
                    rows,
                    #[inline(always)]
                    |lines| shuffles.next(simd, lines),
                );
            }
            let answers = scratch.answers(simd);
            step_pairs(
                rows,
                #[inline(always)]
                |lines| diagram.next(answers, lines),
            );
        },
    );
}

#[inline(always)]
fn step_pairs<S: Simd, V: SimdInt<S>>(rows: &mut [V], mut next: impl FnMut([Line<V>; 4]) -> [V; 2]) {
    let (top, rest) = rows.split_at_mut(2);
    let (mut above, mut first) = (line(top[0]), line(top[1]));
    for pair in rest.as_chunks_mut::<2>().0 {
        let (second, below) = (line(pair[0]), line(pair[1]));
        *pair = next([above, first, second, below]);
        (above, first) = (second, below);
    }
}

#[inline(always)]
fn line<S: Simd, V: SimdInt<S>>(row: V) -> Line<V> {
    Line::new(row << 1, row, row >> 1)
}

/// Swaps the roles of vectors and lanes: a row from each of `N` windows becomes `N` rows of one, and back.
#[inline(always)]
pub(super) fn transposed<S: Simd, V: SimdInt<S>, const N: usize>(mut vectors: [V; N]) -> [V; N] {
    for _ in 0..N.ilog2() {
        let before = vectors;
        for index in 0..N / 2 {
            (vectors[2 * index], vectors[2 * index + 1]) = before[index].interleave(before[N / 2 + index]);
        }
    }
    vectors
}
