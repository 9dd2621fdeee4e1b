//! Several generations of a 64×64 window, without leaving the registers.
//!
//! A window is eight vectors of eight rows. It is transposed first, so that lane `l` of vector `v` holds row `8l + v`:
//! the rows above and below a vector are then simply the vectors before and after it. Each generation spoils one more
//! ring of cells at the window's edge, and the caller keeps only the middle.

use fearless_simd::{prelude::*, u64x8};

use super::logic::{Shape, Triple, add};
use super::{Circuit, LANES};
use crate::Rule;

pub(super) type Window<S> = [u64x8<S>; LANES];

/// A rule as it acts on the cells that differ from the background, in even and in odd generations.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    circuits: [Circuit; 2],
    strobes: bool,
}

impl Program {
    pub(crate) fn new(rule: Rule) -> Self {
        Self { circuits: [false, true].map(|odd| Circuit::new(rule.on_differences(odd))), strobes: rule.strobes() }
    }

    /// Whether a step from this generation differs from a step from an even one.
    pub(crate) fn phase(&self, odd: bool) -> bool {
        odd && self.strobes
    }

    pub(crate) fn circuit(&self, odd: bool) -> &Circuit {
        &self.circuits[usize::from(odd)]
    }
}

/// Some generations of a program.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub program: &'a Program,
    pub from_odd: bool,
    pub generations: u32,
}

impl Stretch<'_> {
    #[inline(always)]
    pub(super) fn evolve<S: Simd>(self, window: Window<S>) -> Window<S> {
        let woven = transposed(window);
        transposed(match self.program.circuit(false).shape().max(self.program.circuit(true).shape()) {
            Shape::Conway => self.repeat(Shape::Conway, woven),
            Shape::Polynomial => self.repeat(Shape::Polynomial, woven),
            Shape::Corrected => self.repeat(Shape::Corrected, woven),
        })
    }

    #[inline(always)]
    fn repeat<S: Simd>(self, shape: Shape, mut woven: Window<S>) -> Window<S> {
        for generation in 0..self.generations {
            let circuit = self.program.circuit(self.from_odd != (generation % 2 == 1));
            let (first, last) = (triple(woven[0]), triple(woven[LANES - 1]));
            let before_first =
                Triple { ones: last.ones.rotate_elements_right::<1>(), twos: last.twos.rotate_elements_right::<1>() };
            let after_last =
                Triple { ones: first.ones.rotate_elements_left::<1>(), twos: first.twos.rotate_elements_left::<1>() };
            let (mut above, mut level) = (before_first, first);
            for index in 0..LANES {
                let below = match LANES - 1 - index {
                    0 => after_last,
                    1 => last,
                    _ => triple(woven[index + 1]),
                };
                woven[index] = circuit.next(shape, woven[index], [above, level, below]);
                (above, level) = (level, below);
            }
        }
        woven
    }
}

#[inline(always)]
fn triple<S: Simd>(rows: u64x8<S>) -> Triple<S> {
    add(rows << 1, rows >> 1, rows)
}

/// Three perfect shuffles transpose eight vectors of eight lanes.
#[inline(always)]
fn transposed<S: Simd>(mut window: Window<S>) -> Window<S> {
    for _ in 0..LANES.ilog2() {
        let before = window;
        for index in 0..LANES / 2 {
            (window[2 * index], window[2 * index + 1]) = before[index].interleave(before[index + LANES / 2]);
        }
    }
    window
}
