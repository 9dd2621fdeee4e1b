//! Gathers cells in any order, a word at a time, and makes the tree once.

use rustc_hash::FxHashMap;

use super::tree::{LEAF_LEVEL, LEAF_SIDE, Tree};
use super::{Cells, Rect, level_reaching, tree_row};

/// A longer run is made of shared squares, so that it costs memory by its digits and not by its length.
const LONGEST_EXPANDED_RUN: u64 = 1 << 12;

/// Two leaves side by side.
type Strip = [u64; LEAF_SIDE];

/// The fast way to make [`Cells`]. It takes about 500 bytes for each 64×32 area that holds a live cell.
#[derive(Default)]
pub struct CellsBuilder {
    strips: Vec<((i64, i64), Strip)>,
    places: FxHashMap<(i64, i64), usize>,
    /// The strip used last. Rows arrive in reading order, so the next one wanted is mostly this or the one after it.
    latest: usize,
    long_runs: Cells,
}

impl CellsBuilder {
    /// A builder with no cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds up to 64 cells of a row: bit `i` is the cell at `(x + i, y)`.
    #[inline]
    pub fn add_bits(&mut self, x: i64, y: i64, bits: u64) {
        let (band, row) = ((tree_row(y) >> LEAF_LEVEL) as i64, tree_row(y) as usize % LEAF_SIDE);
        let wide = u128::from(bits) << (x & 63);
        for (column, word) in [(x >> 6, wide as u64), ((x >> 6) + 1, (wide >> 64) as u64)] {
            if word != 0 {
                self.strip((column, band))[row] |= word;
            }
        }
    }

    /// Adds `len` cells, from `(x, y)` to the right.
    #[inline]
    pub fn add_run(&mut self, x: i64, y: i64, len: u64) {
        if len > LONGEST_EXPANDED_RUN || x.checked_add_unsigned(len).is_none() {
            self.long_runs = self.long_runs.union(&Cells::filled(Rect::new(x, y, len, 1)));
            return;
        }
        for done in (0..len).step_by(64) {
            self.add_bits(x + done as i64, y, u64::MAX >> (64 - (len - done).min(64)));
        }
    }

    /// Adds one word in each of the rows from `y` down.
    pub(crate) fn add_column(&mut self, x: i64, mut y: i64, mut words: &[u64]) {
        while !words.is_empty() {
            let (band, row) = ((tree_row(y) >> LEAF_LEVEL) as i64, tree_row(y) as usize % LEAF_SIDE);
            let (here, below) = words.split_at(words.len().min(LEAF_SIDE - row));
            let used = here.iter().fold(0, |used, word| used | word);
            let shift = (x & 63) as u32;
            for (column, mask) in [(x >> 6, u64::MAX << shift), ((x >> 6) + 1, !(u64::MAX << shift))] {
                if used.rotate_left(shift) & mask != 0 {
                    let rows = self.strip((column, band))[row..].iter_mut();
                    rows.zip(here).for_each(|(row, word)| *row |= word.rotate_left(shift) & mask);
                }
            }
            (y, words) = (y + here.len() as i64, below);
        }
    }

    #[inline]
    fn strip(&mut self, place: (i64, i64)) -> &mut Strip {
        let holds = |index: &usize| self.strips.get(*index).is_some_and(|strip| strip.0 == place);
        self.latest = [self.latest, self.latest + 1].into_iter().find(holds).unwrap_or_else(|| self.look_up(place));
        &mut self.strips[self.latest].1
    }

    fn look_up(&mut self, place: (i64, i64)) -> usize {
        *self.places.entry(place).or_insert_with(|| {
            self.strips.push((place, [0; LEAF_SIDE]));
            self.strips.len() - 1
        })
    }

    /// The cells that were added.
    pub fn finish(self) -> Cells {
        let mut leaves = Vec::with_capacity(2 * self.strips.len());
        for ((column, band), strip) in &self.strips {
            for half in 0..2 {
                let leaf = Tree::leaf(strip.map(|word| (word >> (half * LEAF_SIDE)) as u32));
                if !leaf.is_empty() {
                    leaves.push(([2 * column + half as i64, *band], leaf));
                }
            }
        }
        let reach = leaves.iter().flat_map(|leaf| leaf.0).map(|at| level_reaching(i128::from(at) << LEAF_LEVEL)).max();
        let Some(level) = reach else { return self.long_runs };
        // Counted from the root's corner, the bits of a leaf's place spell its path.
        let half = 1 << (level - LEAF_LEVEL - 1);
        leaves.iter_mut().for_each(|leaf| leaf.0 = leaf.0.map(|at| at + half));
        Cells::from_tree(assemble(&mut leaves, level), level).union(&self.long_runs)
    }
}

fn assemble(leaves: &mut [([i64; 2], Tree)], level: u32) -> Tree {
    if level == LEAF_LEVEL || leaves.is_empty() {
        return leaves.first_mut().map(|leaf| std::mem::take(&mut leaf.1)).unwrap_or_default();
    }
    let bit = 1 << (level - LEAF_LEVEL - 1);
    let (north, south) = partition(leaves, |leaf| leaf.0[1] & bit == 0);
    let (nw, ne) = partition(north, |leaf| leaf.0[0] & bit == 0);
    let (sw, se) = partition(south, |leaf| leaf.0[0] & bit == 0);
    Tree::branch([nw, ne, sw, se].map(|quarter| assemble(quarter, level - 1)))
}

fn partition<T>(items: &mut [T], goes_first: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut first = 0;
    for index in 0..items.len() {
        if goes_first(&items[index]) {
            items.swap(first, index);
            first += 1;
        }
    }
    items.split_at_mut(first)
}
