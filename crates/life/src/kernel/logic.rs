//! The circuit that turns rows of cells into their next states, for any rule that counts the neighbours.

use fearless_simd::prelude::*;

use crate::Rule;

/// A row of cells, with the sums along it.
#[derive(Clone, Copy)]
pub(super) struct Line<V> {
    /// For each cell: its west neighbour, itself and its east neighbour.
    pub cells: [V; 3],
    /// The binary digits of the sum of those three, and whether it is 1 or 2.
    ones: V,
    twos: V,
    is_mixed: V,
}

impl<V> Line<V> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(west: V, cell: V, east: V) -> Self
    where
        V: SimdInt<S>,
    {
        let (ones, is_mixed) = (west ^ cell ^ east, (west ^ cell) | (west ^ east));
        Self { cells: [west, cell, east], ones, twos: ones ^ is_mixed, is_mixed }
    }
}

/// The number of live cells in each 3×3 block.
#[derive(Clone, Copy)]
pub(super) struct Total<V> {
    /// The ones, the twos and the fours.
    pub low_bits: [V; 3],
    eights: V,
}

impl<V> Total<V> {
    /// Two calls with the same `a` and `b` share five of their twelve gates.
    #[inline(always)]
    pub(super) fn of<S: Simd>([a, b, c]: [Line<V>; 3]) -> Self
    where
        V: SimdInt<S>,
    {
        let (one_one, one_two) = (a.ones ^ b.ones, a.twos ^ b.twos);
        let twos_without_c = (a.ones & b.ones) ^ one_two ^ (one_one & c.ones);
        let fours = (a.twos | b.twos) ^ ((one_two ^ c.twos) & twos_without_c);
        Self { low_bits: [one_one ^ c.ones, twos_without_c ^ c.twos, fours], eights: a.twos & b.twos & !fours }
    }
}

/// The four functions of one cell, numbered by their truth tables.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Factor {
    Never,
    IfDead,
    IfAlive,
    Always,
}

impl Factor {
    fn new(if_dead: bool, if_alive: bool) -> Self {
        [Self::Never, Self::IfDead, Self::IfAlive, Self::Always][usize::from(if_dead) + 2 * usize::from(if_alive)]
    }
}

/// The value of each [`Factor`] for a vector of cells. A rule picks among them by address, which takes no gate.
pub(super) struct Factors<V>([V; 4]);

impl<V> Factors<V> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S) -> Self
    where
        V: SimdInt<S>,
    {
        let zero = V::splat(simd, Default::default());
        Self([zero, zero, zero, !zero])
    }
}

/// Any such rule is a polynomial, with AND for times and XOR for plus, in the low three bits of the number of live cells in
/// the 3×3 block. Its eight coefficients depend on the middle cell. Totals of 8 and 9 have the same low bits as 0 and 1,
/// and get a correction if the rule tells them apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Circuit {
    shape: Shape,
    /// Each bit of the index stands for that bit of the total.
    terms: [Factor; 8],
    /// What changes at a total of 8 or more, and what else at 9.
    corrections: [Factor; 2],
}

/// Which of the compiled circuits a rule needs. Each can also run the rules of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Conway,
    Polynomial,
    Corrected,
}

impl Circuit {
    pub(crate) fn new(rule: Rule) -> Self {
        let [dead, alive] = [false, true].map(|alive| {
            let mut terms: [bool; 8] =
                std::array::from_fn(|total| rule.next(alive, (total as u32 + 8 - u32::from(alive)) % 8));
            // The Möbius transform turns a truth table into a polynomial's coefficients.
            for variable in [1, 2, 4] {
                for index in (0..terms.len()).filter(|index| index & variable != 0) {
                    terms[index] ^= terms[index ^ variable];
                }
            }
            terms
        });
        let [birth, survival] = [false, true].map(|alive| rule.next(alive, 8) != rule.next(alive, 0));
        let shape = match (birth, survival) {
            _ if rule == Rule::CONWAY => Shape::Conway,
            (false, false) => Shape::Polynomial,
            _ => Shape::Corrected,
        };
        Self {
            shape,
            terms: std::array::from_fn(|index| Factor::new(dead[index], alive[index])),
            corrections: [Factor::new(birth, false), Factor::new(false, survival)],
        }
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    /// The next states of the middle two of four lines. Callers pass `shape` as a constant, so that their loops hold no
    /// branch.
    #[inline(always)]
    pub(super) fn next<S: Simd, V: SimdInt<S>>(
        &self,
        shape: Shape,
        factors: &mut Factors<V>,
        [above, first, second, below]: [Line<V>; 4],
    ) -> [V; 2] {
        if shape == Shape::Conway {
            return [conway(first.cells[1], [first, second, above]), conway(second.cells[1], [first, second, below])];
        }
        [
            self.polynomial(shape, factors, first.cells[1], Total::of([first, second, above])),
            self.polynomial(shape, factors, second.cells[1], Total::of([first, second, below])),
        ]
    }

    #[inline(always)]
    pub(super) fn polynomial<S: Simd, V: SimdInt<S>>(
        &self,
        shape: Shape,
        Factors(factors): &mut Factors<V>,
        cell: V,
        Total { low_bits: [ones, twos, fours], eights }: Total<V>,
    ) -> V {
        (factors[Factor::IfDead as usize], factors[Factor::IfAlive as usize]) = (!cell, cell);
        let [t0, t1, t2, t3, t4, t5, t6, t7] = self.terms;
        let factor = |factor: Factor| factors[factor as usize];
        let below_four = factor(t0) ^ (ones & factor(t1)) ^ (twos & (factor(t2) ^ (ones & factor(t3))));
        let from_four = factor(t4) ^ (ones & factor(t5)) ^ (twos & (factor(t6) ^ (ones & factor(t7))));
        let next = below_four ^ (fours & from_four);
        if shape == Shape::Polynomial {
            return next;
        }
        let [at_eight, at_nine] = self.corrections;
        next ^ (eights & (factor(at_eight) ^ (ones & factor(at_nine))))
    }
}

/// B3/S23: the total is 3, or it is 4 and the cell is alive. Two calls with the same `a` and `b` share six of their
/// fifteen gates. A search over circuits found them, so not each has a meaning of its own.
#[inline(always)]
fn conway<S: Simd, V: SimdInt<S>>(cell: V, [a, b, c]: [Line<V>; 3]) -> V {
    let (one_one, one_two) = (a.ones ^ b.ones, a.twos ^ b.twos);
    // Totals of 3 and 4 are those whose half, rounded up, is 2. These gates find whether that half is odd.
    let half_of_two = one_two ^ (a.ones | b.ones);
    let is_odd = one_one ^ c.ones;
    let half_with_ones = half_of_two ^ (c.ones & is_odd);
    let has_odd_half = half_with_ones ^ c.twos;
    let is_crowded = (half_of_two | half_with_ones) & (b.twos ^ (b.is_mixed & one_two));
    (cell | is_odd) & !has_odd_half & !is_crowded
}
