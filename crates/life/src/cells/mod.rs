//! A set of cells on the unbounded plane: what files are read into, what engines start from and what windows draw.

mod bounds;
mod builder;
mod combine;
mod fingerprint;
mod quads;
mod read;
#[cfg(test)]
mod tests;
pub(crate) mod tree;

use std::fmt;

use num_bigint::BigUint;

pub use bounds::{Bounds, Rect};
pub(crate) use builder::CellsBuilder;
pub(crate) use fingerprint::fingerprint_of_column;
pub(crate) use quads::{Quad, QuadtreeBuilder};
pub(crate) use read::Run;
use tree::{LEAF_LEVEL, LEAF_SIDE, Tree};

use crate::Grid;

/// The level of the smallest root: four leaves.
const MIN_LEVEL: u32 = LEAF_LEVEL + 1;

/// A set of live cells on the unbounded plane. x grows to the right and y downwards.
///
/// It is a quadtree whose squares are shared, within a set and between sets. So a clone is free, an edit copies only
/// the path to it, and a repetitive pattern of any size is never expanded.
///
/// ```
/// use terra_life::{Cells, Rect};
///
/// let mut square = Cells::filled(Rect::new(0, 0, 1 << 40, 1 << 40));
/// square.set(7, 7, false);
/// assert_eq!(square.population(), ((1_u128 << 80) - 1).into());
/// ```
#[derive(Clone)]
pub struct Cells {
    /// The smallest square that holds the cells and whose south-east quarter starts at (0, 1), as in a macrocell file.
    /// That keeps a file's squares aligned, which HashLife depends on.
    root: Tree,
    level: u32,
}

/// A row's number in the tree, where the south half starts at 0.
fn tree_row(y: i64) -> i128 {
    i128::from(y) - 1
}

/// The level of the smallest root that reaches a column or a tree row.
fn level_reaching(at: i128) -> u32 {
    let distance = if at < 0 { !at } else { at };
    (i128::BITS - distance.leading_zeros() + 1).max(MIN_LEVEL)
}

/// Which quarter of a square holds a cell. Below the root, the coordinates' bits spell the path.
fn quarter_of(x: i128, row: i128, level: u32, is_root: bool) -> usize {
    let far = |at: i128| usize::from((at >> (level - 1).min(i128::BITS - 1) & 1 == 1) != is_root);
    far(x) + 2 * far(row)
}

impl Cells {
    /// Coordinates may have this many bits. The limit keeps walks of the tree within the stack.
    pub const MAX_BITS: u32 = 1024;

    /// No cells.
    pub fn new() -> Self {
        Self { root: Tree::Empty, level: MIN_LEVEL }
    }

    /// The live cells of a grid, with its top-left cell at `(x, y)`.
    pub fn from_grid(grid: &Grid, x: i64, y: i64) -> Self {
        let mut builder = CellsBuilder::new();
        for row in 0..grid.height() {
            for (&word, column) in grid.row(row).iter().zip((0..).step_by(64)) {
                builder.add_bits(x.wrapping_add(column), y.wrapping_add(row.into()), word);
            }
        }
        builder.finish()
    }

    pub(crate) fn from_tree(mut root: Tree, mut level: u32) -> Self {
        while level > MIN_LEVEL && root.is_padded() {
            (root, level) = (root.middle(), level - 1);
        }
        Self { root, level }
    }

    /// The root, padded or cut to a level.
    pub(crate) fn root_at(&self, level: u32) -> Tree {
        let padded = (self.level..level).fold(self.root.clone(), |root, _| root.padded());
        (level..self.level).fold(padded, |root, _| root.middle())
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    /// The number of 32×32 squares that hold a live cell, up to 2^32.
    pub(crate) fn leaves(&self) -> u64 {
        self.root.summary().leaves.into()
    }

    /// The same, counting a shared square once.
    pub(crate) fn distinct_leaves(&self) -> u64 {
        self.root.unseen_leaves(&mut Default::default())
    }

    /// About how much memory the set takes, counting a shared square once.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        self.root.unseen_bytes(&mut Default::default())
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.root.population(&mut Default::default())
    }

    /// Whether the cell is alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        let (x, row) = (i128::from(x), tree_row(y));
        if level_reaching(x).max(level_reaching(row)) > self.level {
            return false;
        }
        let levels = (MIN_LEVEL..=self.level).rev();
        let leaf =
            levels.fold(&self.root, |tree, level| &tree.children()[quarter_of(x, row, level, level == self.level)]);
        leaf.rows()[row as usize % LEAF_SIDE] >> (x as usize % LEAF_SIDE) & 1 == 1
    }

    /// Sets one cell. For many cells, [`Cells::from_iter`] and [`Cells::union`] are faster.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) {
        if self.get(x, y) != alive {
            let (x, row) = (i128::from(x), tree_row(y));
            let level = self.level.max(level_reaching(x)).max(level_reaching(row));
            *self = Self::from_tree(toggled(&self.root_at(level), level, true, x, row), level);
        }
    }
}

fn toggled(tree: &Tree, level: u32, is_root: bool, x: i128, row: i128) -> Tree {
    if level == LEAF_LEVEL {
        let mut rows = *tree.rows();
        rows[row as usize % LEAF_SIDE] ^= 1 << (x as usize % LEAF_SIDE);
        return Tree::leaf(rows);
    }
    let mut children = tree.children().clone();
    let child = &mut children[quarter_of(x, row, level, is_root)];
    *child = toggled(child, level - 1, false, x, row);
    Tree::branch(children)
}

impl Default for Cells {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level && self.root.equals(&other.root, &mut Default::default())
    }
}

impl Eq for Cells {}

impl FromIterator<(i64, i64)> for Cells {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        let mut builder = CellsBuilder::new();
        cells.into_iter().for_each(|(x, y)| builder.add_bits(x, y, 1));
        builder.finish()
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 64;
        let first: Vec<_> = self.live_cells().take(LISTED).collect();
        f.debug_struct("Cells").field("population", &self.population()).field("first", &first).finish()
    }
}
