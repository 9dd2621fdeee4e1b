//! The circuit that turns three rows of neighbours into a next state, for any rule.

use fearless_simd::{prelude::*, u64x8};

use crate::Rule;

/// For each cell, how many of it and its left and right neighbours are alive, as two binary digits.
#[derive(Clone, Copy)]
pub(super) struct Triple<S: Simd> {
    pub ones: u64x8<S>,
    pub twos: u64x8<S>,
}

/// A full adder.
#[inline(always)]
pub(super) fn add<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> Triple<S> {
    const ODD: i32 = 0x96;
    const MAJORITY: i32 = 0xe8;
    match (gate::<ODD, S>(a, b, c), gate::<MAJORITY, S>(a, b, c)) {
        (Some(ones), Some(twos)) => Triple { ones, twos },
        _ => Triple { ones: a ^ b ^ c, twos: (a & b) | (c & (a ^ b)) },
    }
}

/// Any function of three bits, given as its truth table, where the processor does that in one instruction.
#[inline(always)]
fn gate<const TABLE: i32, S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> Option<u64x8<S>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.simd.level().as_avx512() {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};
        fearless_simd::kernel!(
            #[inline(always)]
            fn ternary<const TABLE: i32>(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
                _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
            }
        );
        return Some(ternary::<TABLE>(avx512, a.into(), b.into(), c.into()).simd_into(a.simd));
    }
    let _ = (a, b, c);
    None
}

/// A rule, made ready for the kernel.
///
/// Any rule is a polynomial, with AND for times and XOR for plus, in the cell and the low three bits of the number of
/// live cells in its 3×3 block. Totals of 8 and 9 have the same low bits as 0 and 1, and get a correction if the rule
/// tells them apart.
#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    shape: Shape,
    /// All ones or all zeros. Bit 0 of the index stands for the cell, and bits 1 to 3 for the total's.
    terms: [u64; 16],
    /// All ones if B8 differs from B0, and if S8 differs from S0.
    corrections: [u64; 2],
}

/// Which of the compiled circuits a rule needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Conway,
    Polynomial,
    Corrected,
}

impl Circuit {
    pub(crate) fn new(rule: Rule) -> Self {
        let all = |bit: bool| if bit { u64::MAX } else { 0 };
        let mut terms: [u64; 16] = std::array::from_fn(|index| {
            let (alive, total) = (index as u32 & 1, index as u32 >> 1);
            all(rule.next(alive == 1, (total + 8 - alive) % 8))
        });
        // The Möbius transform turns a truth table into a polynomial's coefficients.
        for variable in [1, 2, 4, 8] {
            for index in (0..terms.len()).filter(|index| index & variable != 0) {
                terms[index] ^= terms[index ^ variable];
            }
        }
        let corrections = [false, true].map(|alive| all(rule.next(alive, 8) != rule.next(alive, 0)));
        let shape = match corrections {
            _ if rule == Rule::CONWAY => Shape::Conway,
            [0, 0] => Shape::Polynomial,
            _ => Shape::Corrected,
        };
        Self { shape, terms, corrections }
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    /// The next state of `cell`. Callers pass `self.shape()` as a constant, so that their loops hold no branch.
    #[inline(always)]
    pub(super) fn next<S: Simd>(&self, shape: Shape, cell: u64x8<S>, rows: [Triple<S>; 3]) -> u64x8<S> {
        let low = add(rows[0].ones, rows[1].ones, rows[2].ones);
        let high = add(rows[0].twos, rows[1].twos, rows[2].twos);
        if shape == Shape::Conway {
            return conway(cell, low, high);
        }
        let carry = low.twos & high.ones;
        let (ones, twos, fours) = (low.ones, low.twos ^ high.ones, high.twos ^ carry);
        let below_four = self.quarter(0, cell, ones) ^ (twos & self.quarter(4, cell, ones));
        let from_four = self.quarter(8, cell, ones) ^ (twos & self.quarter(12, cell, ones));
        let next = below_four ^ (fours & from_four);
        if shape == Shape::Polynomial {
            return next;
        }
        let [birth, survival] = self.corrections;
        next ^ (high.twos & carry & ((!cell & birth) | (ones & survival)))
    }

    #[inline(always)]
    fn quarter<S: Simd>(&self, first: usize, cell: u64x8<S>, ones: u64x8<S>) -> u64x8<S> {
        let terms = &self.terms[first..first + 4];
        ((cell & terms[1]) ^ terms[0]) ^ (ones & ((cell & terms[3]) ^ terms[2]))
    }
}

/// Alive if the 3×3 block holds three live cells, or four with the middle one among them.
#[inline(always)]
fn conway<S: Simd>(cell: u64x8<S>, low: Triple<S>, high: Triple<S>) -> u64x8<S> {
    // Three gates suffice. These tables come from trying every circuit of that size.
    if let Some(first) = gate::<0x16, S>(low.twos, high.ones, high.twos)
        && let Some(second) = gate::<0x26, S>(low.ones, high.twos, first)
        && let Some(next) = gate::<0xa4, S>(low.ones, cell, second)
    {
        return next;
    }
    let (twos, fours) = (low.twos ^ high.ones, high.twos ^ (low.twos & high.ones));
    !(low.ones ^ twos) & (twos ^ fours) & (low.ones | cell)
}
