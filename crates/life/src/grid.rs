//! A bounded rectangle of cells, one bit each.

use std::fmt;
use std::ops::Range;

use crate::Rule;
use crate::kernel::{Circuit, Isa, LANES, Logic, StepRows};

/// What lies beyond the edge of a [`Grid`] while it steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Every cell outside is dead.
    Dead,
    /// Every cell outside is alive.
    Alive,
}

/// Bits of a grid's margin and the bits that they copy, each by the [index](Grid::bit_index) of the first.
#[derive(Clone, Copy)]
pub(crate) struct Join {
    pub to: u32,
    pub from: u32,
    pub mask: u64,
}

impl Join {
    /// Takes in another join of one bit, if it goes on from this one within the same two words.
    pub(crate) fn absorb(&mut self, next: &Self) -> bool {
        let length = self.mask.count_ones();
        let follows = |first: u32, next: u32| next == first + length && !next.is_multiple_of(64);
        let absorbed = follows(self.to, next.to) && follows(self.from, next.from);
        self.mask |= self.mask << u32::from(absorbed);
        absorbed
    }
}

/// Some rows of a grid, which a thread can write by itself.
pub(crate) struct Strip<'a> {
    rows: Range<usize>,
    /// The place of its words among the grid's.
    first_word: usize,
    words: &'a mut [u64],
}

impl Strip<'_> {
    /// Whether it has both ends of a join.
    pub(crate) fn has(&self, join: &Join) -> bool {
        let words = self.first_word..self.first_word + self.words.len();
        [join.to, join.from].iter().all(|&bit| words.contains(&(bit as usize / 64)))
    }

    /// Fills some of the margin for the next step.
    pub(crate) fn copy_to_margin(self, joins: &[Join]) {
        let word = |bit: u32| bit as usize / 64 - self.first_word;
        for &Join { to, from, mask } in joins {
            self.words[word(to)] |= (self.words[word(from)] >> (from % 64) & mask) << (to % 64);
        }
    }

    /// Takes the next generation of the same rows of another grid, as the margin stands there.
    pub(crate) fn step_from(self, isa: Isa, logic: &Logic, before: &Grid) {
        let (stride, height) = (before.stride(), self.rows.len());
        let start = before.start(self.rows.start as u32) - self.first_word;
        let from = &before.words[self.rows.start * stride..];
        isa.run(StepRows { logic, stride, height, from, to: &mut self.words[start..] });
        fill_around(self.words, start..start + height * stride, before.width, 0);
    }
}

/// A rectangle of cells with (0, 0) at the top left.
///
/// ```
/// use terra_life::{Edge, Grid, Rule};
///
/// let mut blinker = Grid::from_fn(3, 3, |_, y| y == 1);
/// blinker.step(Rule::CONWAY, Edge::Dead);
/// assert_eq!(blinker, Grid::from_fn(3, 3, |x, _| x == 1));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u32,
    height: u32,
    /// The rows, with a spare word between them and a spare row above and below. This margin holds the cells beyond
    /// the edge during a step, and is zero at any other time.
    words: Vec<u64>,
}

impl Grid {
    /// A grid of dead cells.
    pub fn new(width: u32, height: u32) -> Self {
        let stride = width.div_ceil(64) as usize + 1;
        Self { width, height, words: vec![0; 1 + (height.next_multiple_of(2) as usize + 2) * stride + LANES] }
    }

    /// A grid whose cells are asked for in reading order.
    pub fn from_fn(width: u32, height: u32, mut alive: impl FnMut(i32, i32) -> bool) -> Self {
        let mut grid = Self::new(width, height);
        for y in 0..height {
            let row = grid.row_mut(y);
            for x in 0..width {
                row[x as usize / 64] |= u64::from(alive(x as i32, y as i32)) << (x % 64);
            }
        }
        grid
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether the cell is on the grid.
    #[inline]
    pub fn contains(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.width && (y as u32) < self.height
    }

    /// Whether the cell is alive. Cells outside are not.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.contains(x, y) && self.words[self.start(y as u32) + x as usize / 64] >> (x % 64) & 1 == 1
    }

    /// Sets a cell. Outside the grid it does nothing.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, alive: bool) {
        if self.contains(x, y) {
            let index = self.start(y as u32) + x as usize / 64;
            self.words[index] = self.words[index] & !(1 << (x % 64)) | u64::from(alive) << (x % 64);
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// A row, in which bit `i` of word `k` is the cell at `x = 64k + i`. Bits past the width are zero.
    ///
    /// # Panics
    /// If the row is not on the grid.
    #[inline]
    pub fn row(&self, y: u32) -> &[u64] {
        assert!(y < self.height, "row {y} is outside the grid");
        &self.words[self.start(y)..][..self.stride() - 1]
    }

    /// Replaces a row with words laid out as in [`Grid::row`]. Missing cells are dead, and extra cells are dropped.
    ///
    /// # Panics
    /// If the row is not on the grid.
    pub fn set_row(&mut self, y: u32, words: &[u64]) {
        let row = self.row_mut(y);
        let given = words.len().min(row.len());
        row[..given].copy_from_slice(&words[..given]);
        row[given..].fill(0);
        let (start, end) = (self.start(y), self.start(y + 1));
        fill_after(&mut self.words[start..end], self.width, 0);
    }

    /// Brings up to 64 cells to life, from `(x, y)` to the right. Those outside the grid are dropped.
    #[inline]
    pub(crate) fn add_bits(&mut self, x: i64, y: i64, bits: u64) {
        let room = i64::from(self.width) - x;
        if bits == 0 || x <= -64 || room <= 0 || !(0..self.height.into()).contains(&y) {
            return;
        }
        let inside = (bits & u64::MAX >> (64 - room.min(64))) >> (-x).max(0);
        let (index, wide) = (self.start(y as u32) + x.max(0) as usize / 64, u128::from(inside) << (x.max(0) % 64));
        self.words[index] |= wide as u64;
        self.words[index + 1] |= (wide >> 64) as u64;
    }

    /// The live cells as `(x, y)`, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i32, i32)> + '_ {
        (0..self.height).flat_map(move |y| {
            let words = self.row(y).iter().zip((0..).step_by(64));
            words.flat_map(move |(&word, left)| set_bits(word).map(move |bit| (left + bit as i32, y as i32)))
        })
    }

    /// Advances one generation, taking the rule literally: under B0, empty space comes alive.
    pub fn step(&mut self, rule: Rule, edge: Edge) {
        self.step_on(Isa::best(), rule, edge);
    }

    fn step_on(&mut self, isa: Isa, rule: Rule, edge: Edge) {
        if edge == Edge::Alive {
            self.fill_margin(u64::MAX);
        }
        let mut next = Self::new(self.width, self.height);
        self.step_into(isa, &Logic::Counting(Circuit::new(rule)), &mut next);
        *self = next;
    }

    /// Writes the next generation, as the margin stands, to a grid of the same size.
    pub(crate) fn step_into(&self, isa: Isa, logic: &Logic, next: &mut Self) {
        next.strips(1).for_each(|strip| strip.step_from(isa, logic, self));
    }

    /// Its rows in up to so many strips. The first has the margin above them too, and the last that below.
    pub(crate) fn strips(&mut self, most: usize) -> impl Iterator<Item = Strip<'_>> {
        let (stride, height) = (self.stride(), self.height as usize);
        // The kernel steps pairs of rows, and runs over the end of one that is shorter than a vector.
        let most = if stride > LANES { most } else { 1 };
        let rows = height.div_ceil(most).next_multiple_of(2);
        let (mut rest, mut first_word, mut top) = (&mut self.words[..], 0, 0);
        std::iter::from_fn(move || {
            let end = height.min(top + rows);
            let length = if end == height { rest.len() } else { 1 + (end + 1) * stride - first_word };
            let words = rest.split_off_mut(..length).filter(|words| !words.is_empty())?;
            let strip = Strip { rows: top..end, first_word, words };
            (first_word, top) = (first_word + length, end);
            Some(strip)
        })
    }

    /// Where the bit is for a cell of the grid, or of the ring just outside it.
    pub(crate) fn bit_index(&self, x: i64, y: i64) -> u64 {
        (64 * (1 + (y + 1) * self.stride() as i64) + x) as u64
    }

    fn fill_margin(&mut self, fill: u64) {
        let rows = self.start(0)..self.start(self.height);
        fill_around(&mut self.words, rows, self.width, fill);
    }

    fn row_mut(&mut self, y: u32) -> &mut [u64] {
        assert!(y < self.height, "row {y} is outside the grid");
        let (start, stride) = (self.start(y), self.stride());
        &mut self.words[start..][..stride - 1]
    }

    #[inline]
    fn stride(&self) -> usize {
        self.width.div_ceil(64) as usize + 1
    }

    #[inline]
    fn start(&self, y: u32) -> usize {
        1 + (y as usize + 1) * self.stride()
    }
}

/// Fills all but the cells of the rows that lie in these words.
fn fill_around(words: &mut [u64], rows: Range<usize>, width: u32, fill: u64) {
    words[..rows.start].fill(fill);
    words[rows.end..].fill(fill);
    words[rows].chunks_exact_mut(width.div_ceil(64) as usize + 1).for_each(|row| fill_after(row, width, fill));
}

/// Fills the rest of a row's last word, and the spare word after it.
#[inline]
fn fill_after(row: &mut [u64], width: u32, fill: u64) {
    let (spare, outside) = (row.len() - 1, u64::MAX << (width % 64));
    row[spare] = fill;
    if outside != u64::MAX {
        row[spare - 1] = row[spare - 1] & !outside | fill & outside;
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LARGEST_DRAWN: u32 = 200;
        write!(f, "Grid {}x{} with {} alive", self.width, self.height, self.population())?;
        if self.width.max(self.height) <= LARGEST_DRAWN {
            for y in 0..self.height as i32 {
                let row: String = (0..self.width as i32).map(|x| if self.get(x, y) { 'O' } else { '.' }).collect();
                write!(f, "\n{row}")?;
            }
        }
        Ok(())
    }
}

/// The positions of a word's set bits, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::naive;

    proptest! {
        #![proptest_config(naive::seeded(256))]

        #[test]
        fn every_instruction_set_equals_the_naive_stepper(
            rule in naive::any_rule(),
            width in prop_oneof![0..140_u32, Just(64), Just(128)],
            height in 0..12_u32,
            alive_outside: bool,
            seed: u64,
        ) {
            let start = naive::soup(width, height, seed);
            let expected = naive::step(&start, rule, |_, _| alive_outside);
            for isa in Isa::all() {
                let mut grid = start.clone();
                grid.step_on(isa, rule, if alive_outside { Edge::Alive } else { Edge::Dead });
                prop_assert_eq!(&grid, &expected, "{:?}", isa);
            }
        }
    }

    #[test]
    fn nothing_is_kept_outside() {
        let mut grid = Grid::new(66, 2);
        grid.set_row(1, &[1, u64::MAX, u64::MAX]);
        for (x, y) in [(-1, 0), (66, 0), (0, 2), (0, -1), (3, 0)] {
            grid.set(x, y, true);
        }
        assert_eq!(grid.live_cells().collect::<Vec<_>>(), [(3, 0), (0, 1), (64, 1), (65, 1)]);
        assert_eq!((grid.population(), grid.row(1)), (4, &[1, 3][..]));
    }
}
