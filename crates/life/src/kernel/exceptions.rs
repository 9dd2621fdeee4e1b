//! A rule in Hensel's letters, as the nearest rule that only counts and a few exceptions to that.
//!
//! The counting circuit goes over some rows first, and keeps each cell's total. Each exception then goes over them
//! again, and flips the cells that have its total and its letter. Once the total is known, a few gates tell the letter.

use std::ops::{BitAnd, BitOr};

use fearless_simd::prelude::*;

use super::logic::{Circuit, Factors, Line, Shape, Total};
use crate::Rule;
use crate::automaton::{Arrangement, BLOCKS, BlockRule, Neighbourhood, SELF};

/// The most rows that are stepped at a time.
pub(super) const MOST_ROWS: usize = 32;
/// About the operations of the counting circuit, and of an exception with one to four neighbours.
const COUNTING_WORK: usize = 40;
const EXCEPTION_WORK: [usize; 4] = [10, 12, 17, 19];

#[derive(Clone, Copy, Debug)]
struct Exception {
    is_alive: bool,
    neighbours: u32,
    letter: char,
}

#[derive(Clone, Debug)]
pub(super) struct Exceptions {
    counting: Circuit,
    /// In rising order of neighbours.
    list: Vec<Exception>,
}

/// What the counting circuit has seen of some rows.
pub(super) struct Worksheet<V> {
    /// For each cell: its west neighbour, itself and its east neighbour. It starts a row above the totals.
    lines: [[V; 3]; MOST_ROWS + 2],
    totals: [[V; 3]; MOST_ROWS],
}

impl<V> Worksheet<V> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S) -> Self
    where
        V: SimdInt<S>,
    {
        let zero = V::splat(simd, Default::default());
        Self { lines: [[zero; 3]; MOST_ROWS + 2], totals: [[zero; 3]; MOST_ROWS] }
    }

    /// Swaps the live cells and the dead ones.
    #[inline(always)]
    fn negate<S: Simd>(&mut self, rows: usize)
    where
        V: SimdInt<S>,
    {
        for cells in self.lines[..rows + 2].as_flattened_mut() {
            *cells = !*cells;
        }
        // The low bits of 9 less the total.
        for [ones, twos, fours] in &mut self.totals[..rows] {
            (*ones, *fours) = (!*ones, *fours ^ *twos);
        }
    }
}

impl Exceptions {
    /// There are none for a rule that changes when it is turned or reflected.
    pub(super) fn new(rule: &BlockRule) -> Option<Self> {
        let is_isotropic = |block| {
            let arrangement = Arrangement::of(block, Neighbourhood::Moore);
            rule.next(block) == rule.has(block & SELF != 0, arrangement)
        };
        if !(0..BLOCKS).all(is_isotropic) {
            return None;
        }
        let (mut counts, mut list) = ([0; 2], Vec::new());
        for neighbours in 0..=8 {
            for is_alive in [false, true] {
                let all = Arrangement::all(neighbours, Neighbourhood::Moore).into_iter();
                let (living, dying): (Vec<_>, Vec<_>) = all.partition(|&arrangement| rule.has(is_alive, arrangement));
                let mostly_lives = living.len() > dying.len();
                counts[usize::from(is_alive)] |= u16::from(mostly_lives) << neighbours;
                let fewer = if mostly_lives { dying } else { living };
                let letters = fewer.into_iter().filter_map(Arrangement::letter);
                list.extend(letters.map(|letter| Exception { is_alive, neighbours, letter }));
            }
        }
        Some(Self { counting: Circuit::new(Rule::new(counts[0], counts[1])), list })
    }

    /// About the operations for a vector of cells.
    pub(super) fn work(&self) -> usize {
        let works = self.list.iter().map(|exception| EXCEPTION_WORK[exception.minority() as usize - 1]);
        COUNTING_WORK + works.sum::<usize>()
    }

    /// One generation of an even number of rows, each of which `line` is asked for once. Each new row is written over
    /// the old row below it.
    #[inline(always)]
    pub(super) fn step<S: Simd, V: SimdInt<S>>(
        &self,
        simd: S,
        sheet: &mut Worksheet<V>,
        rows: &mut [V],
        line: impl Fn(&[V], usize) -> Line<V>,
    ) {
        match self.counting.shape() {
            Shape::Corrected => self.count(simd, Shape::Corrected, sheet, rows, line),
            Shape::Conway | Shape::Polynomial => self.count(simd, Shape::Polynomial, sheet, rows, line),
        }
        self.correct(simd, sheet, &mut rows[2..]);
    }

    #[inline(always)]
    fn count<S: Simd, V: SimdInt<S>>(
        &self,
        simd: S,
        shape: Shape,
        Worksheet { lines, totals }: &mut Worksheet<V>,
        rows: &mut [V],
        line: impl Fn(&[V], usize) -> Line<V>,
    ) {
        assert!(rows.len() <= lines.len());
        let (circuit, mut factors) = (self.counting, Factors::new(simd));
        let (mut above, mut first) = (line(rows, 0), line(rows, 1));
        (lines[0], lines[1]) = (above.cells, first.cells);
        let mut row = 2;
        while row + 1 < rows.len() {
            let (second, below) = (line(rows, row), line(rows, row + 1));
            (lines[row], lines[row + 1]) = (second.cells, below.cells);
            for (row, cell, outer) in [(row, first.cells[1], above), (row + 1, second.cells[1], below)] {
                let total = Total::of([first, second, outer]);
                totals[row - 2] = total.low_bits;
                rows[row] = circuit.polynomial(shape, &mut factors, cell, total);
            }
            (above, first, row) = (second, below, row + 2);
        }
    }

    /// A function of its own, so that its callers share one copy.
    #[inline(never)]
    fn correct<S: Simd, V: SimdInt<S>>(&self, simd: S, sheet: &mut Worksheet<V>, next: &mut [V]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut is_negative = false;
                for exception in &self.list {
                    if exception.is_crowded() && !is_negative {
                        sheet.negate(next.len());
                        is_negative = true;
                    }
                    exception.apply(sheet, next);
                }
            },
        );
    }
}

impl Exception {
    /// Five to seven neighbours have the letters of three to one, in negative.
    fn is_crowded(self) -> bool {
        self.neighbours > 4
    }

    fn minority(self) -> u32 {
        self.neighbours.min(8 - self.neighbours)
    }

    /// The sheet is in negative if it is crowded.
    #[inline(always)]
    fn apply<S: Simd, V: SimdInt<S>>(self, Worksheet { lines, totals }: &Worksheet<V>, next: &mut [V]) {
        // Each exception has a loop of its own, in which its total and its test are constants.
        macro_rules! flip {
            ($neighbours:literal, $ring:ident => $has_letter:expr) => {
                match self.is_alive != self.is_crowded() {
                    false => flip!($neighbours, false, $ring => $has_letter),
                    true => flip!($neighbours, true, $ring => $has_letter),
                }
            };
            ($neighbours:literal, $is_alive:literal, $ring:ident => $has_letter:expr) => {{
                let (mut above, mut first) = (lines[0], lines[1]);
                let seen = lines[2..].as_chunks().0.iter().zip(totals.as_chunks::<2>().0);
                for ([upper, lower], (&[second, below], totals)) in next.as_chunks_mut().0.iter_mut().zip(seen) {
                    let $ring = Ring::new([above, first, second]);
                    *upper ^= among($has_letter, first[1], totals[0], $is_alive, $neighbours);
                    let $ring = Ring::new([first, second, below]);
                    *lower ^= among($has_letter, second[1], totals[1], $is_alive, $neighbours);
                    (above, first) = (second, below);
                }
            }};
        }
        macro_rules! flip_in_any_turn {
            ($neighbours:literal, $ring:ident => $has_letter:expr) => {
                flip!($neighbours, ring => {
                    let [a, b, c, d] = ring.turns();
                    let a = { let $ring = a; $has_letter };
                    let b = { let $ring = b; $has_letter };
                    let c = { let $ring = c; $has_letter };
                    let d = { let $ring = d; $has_letter };
                    (a | c) | (b | d)
                })
            };
        }
        match (self.minority(), self.letter) {
            (1, 'c') => flip!(1, r => r.any_corner()),
            (1, 'e') => flip!(1, r => r.any_edge()),
            (2, 'a') => flip_in_any_turn!(2, r => r.n & (r.nw | r.ne)),
            (2, 'c') => flip!(2, r => (r.ne | r.sw) & (r.nw | r.se)),
            (2, 'e') => flip!(2, r => (r.n | r.s) & (r.e | r.w)),
            (2, 'i') => flip!(2, r => r.opposite_edges()),
            (2, 'k') => flip_in_any_turn!(2, r => r.n & (r.sw | r.se)),
            (2, 'n') => flip!(2, r => r.opposite_corners()),
            (3, 'a') => flip_in_any_turn!(3, r => r.n & r.e & r.ne),
            (3, 'c') => flip!(3, r => !r.any_edge()),
            (3, 'e') => flip!(3, r => !r.any_corner()),
            (3, 'i') => flip_in_any_turn!(3, r => r.nw & r.ne & r.n),
            (3, 'j') => flip_in_any_turn!(3, r => r.n & r.e & (r.nw | r.se)),
            (3, 'k') => flip_in_any_turn!(3, r => r.n & r.e & r.sw),
            (3, 'n') => flip_in_any_turn!(3, r => r.nw & r.ne & (r.w | r.e)),
            (3, 'q') => flip!(3, r => r.opposite_corners() & r.any_edge()),
            (3, 'r') => flip!(3, r => r.opposite_edges() & r.any_corner()),
            (3, 'y') => flip_in_any_turn!(3, r => r.nw & r.ne & r.s),
            (4, 'a') => flip_in_any_turn!(4, r => r.n & r.e & r.ne & (r.nw | r.se)),
            (4, 'c') => flip!(4, r => !r.any_edge()),
            (4, 'e') => flip!(4, r => !r.any_corner()),
            (4, 'i') => flip_in_any_turn!(4, r => r.nw & r.ne & (r.w & r.e)),
            (4, 'j') => flip_in_any_turn!(4, r => r.n & (r.sw | r.se) & (r.w & r.e)),
            (4, 'k') => flip_in_any_turn!(4, r => r.n & r.e & r.sw & (r.nw | r.se)),
            (4, 'n') => flip_in_any_turn!(4, r => r.ne & (r.n | r.e) & (r.nw & r.se)),
            (4, 'q') => flip_in_any_turn!(4, r => r.n & r.e & (r.ne & r.sw)),
            (4, 'r') => flip_in_any_turn!(4, r => r.n & (r.nw | r.ne) & (r.w & r.e)),
            (4, 't') => flip_in_any_turn!(4, r => r.nw & r.ne & (r.n & r.s)),
            (4, 'w') => flip_in_any_turn!(4, r => r.n & r.e & (r.nw & r.se)),
            (4, 'y') => flip_in_any_turn!(4, r => r.ne & (r.s | r.w) & (r.nw & r.se)),
            (4, 'z') => flip!(4, r => r.opposite_edges() & r.opposite_corners()),
            _ => unreachable!("Hensel has no other letter"),
        }
    }
}

/// Those of some `cells` that are in this state, and have so many neighbours.
#[inline(always)]
fn among<S: Simd, V: SimdInt<S>>(mut cells: V, alive: V, total: [V; 3], is_alive: bool, neighbours: u32) -> V {
    let wanted = neighbours + u32::from(is_alive);
    for (bit, ones) in total.into_iter().enumerate() {
        cells &= if wanted >> bit & 1 == 1 { ones } else { !ones };
    }
    cells & if is_alive { alive } else { !alive }
}

/// The eight neighbours of each cell, by the points of the compass.
#[derive(Clone, Copy)]
struct Ring<V> {
    n: V,
    ne: V,
    e: V,
    se: V,
    s: V,
    sw: V,
    w: V,
    nw: V,
}

impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V>> Ring<V> {
    #[inline(always)]
    fn new([[nw, n, ne], [w, _, e], [sw, s, se]]: [[V; 3]; 3]) -> Self {
        Self { n, ne, e, se, s, sw, w, nw }
    }

    /// Itself, and itself after one, two and three quarter turns.
    #[inline(always)]
    fn turns(self) -> [Self; 4] {
        [self, self.turned(), self.turned().turned(), self.turned().turned().turned()]
    }

    #[inline(always)]
    fn turned(self) -> Self {
        let Self { n, ne, e, se, s, sw, w, nw } = self;
        Self { n: e, ne: se, e: s, se: sw, s: w, sw: nw, w: n, nw: ne }
    }

    #[inline(always)]
    fn any_edge(self) -> V {
        self.n | self.e | self.s | self.w
    }

    #[inline(always)]
    fn any_corner(self) -> V {
        self.ne | self.se | self.sw | self.nw
    }

    #[inline(always)]
    fn opposite_edges(self) -> V {
        self.n & self.s | self.e & self.w
    }

    #[inline(always)]
    fn opposite_corners(self) -> V {
        self.ne & self.sw | self.nw & self.se
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::kernel::{Isa, Logic};
    use crate::{Grid, naive};

    /// Steps each of the 512 blocks, laid side by side, and asks the rule's own table about every cell.
    fn check(rule: &BlockRule) {
        let logic = Logic::new(rule);
        assert!(matches!(&logic, Logic::Diagram(diagram) if diagram.exceptions().is_some()), "{rule:?}");
        let start = Grid::from_fn(96, 48, |x, y| (x / 3 + y / 3 * 32) >> (x % 3 + y % 3 * 3) & 1 == 1);
        let block =
            |x, y| (0..9).fold(0, |block, at| block << 1 | u16::from(start.get(x + at % 3 - 1, y + at / 3 - 1)));
        let expected = Grid::from_fn(96, 48, |x, y| rule.next(block(x, y)));
        for isa in Isa::all() {
            let mut next = Grid::new(96, 48);
            start.step_into(isa, &logic, &mut next);
            assert_eq!(next, expected, "{rule:?} on {isa:?}");
        }
    }

    fn transitions() -> Vec<(bool, Arrangement)> {
        let arrangements = (1..8).flat_map(|count| Arrangement::all(count, Neighbourhood::Moore));
        arrangements.flat_map(|arrangement| [(false, arrangement), (true, arrangement)]).collect()
    }

    fn flipped(rule: BlockRule, (is_alive, arrangement): (bool, Arrangement)) -> BlockRule {
        rule.with(is_alive, arrangement, !rule.has(is_alive, arrangement))
    }

    #[test]
    fn each_letter_can_be_an_exception() {
        // With two letters, the one that lives is the exception.
        let base = Rule::CONWAY.into();
        transitions().into_iter().for_each(|transition| check(&flipped(base, transition)));
    }

    proptest! {
        #![proptest_config(naive::seeded(64))]

        #[test]
        fn a_few_exceptions_to_any_rule_add_up(
            rule in naive::any_rule(),
            changes in prop::sample::subsequence(transitions(), 3),
        ) {
            check(&changes.into_iter().fold(rule.into(), flipped));
        }
    }
}
