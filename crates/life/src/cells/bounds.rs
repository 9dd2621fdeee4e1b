//! Rectangles, and the smallest one around a set of cells.

use num_bigint::{BigInt, BigUint};

use super::Cells;
use super::tree::{Block, LEAF_LEVEL, Tree};

/// A rectangle of cells whose corner fits in 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// The rectangle with its top-left cell at `(x, y)`.
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x, y, width, height }
    }

    /// Whether the cell is inside.
    pub fn contains(self, x: i64, y: i64) -> bool {
        x >= self.x && y >= self.y && x.abs_diff(self.x) < self.width && y.abs_diff(self.y) < self.height
    }
}

/// The smallest rectangle around some cells, exact at any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigUint,
    /// The number of rows.
    pub height: BigUint,
}

impl Bounds {
    /// The same rectangle, if it is within 2^62 of the origin. [`Cells::live_cells`] then lists every cell.
    pub fn to_rect(&self) -> Option<Rect> {
        let near = |at: &BigInt| i64::try_from(at).ok().filter(|at| at.unsigned_abs() < 1 << 62);
        near(&(&self.x + BigInt::from(self.width.clone())))?;
        near(&(&self.y + BigInt::from(self.height.clone())))?;
        Some(Rect::new(near(&self.x)?, near(&self.y)?, (&self.width).try_into().ok()?, (&self.height).try_into().ok()?))
    }
}

impl Cells {
    /// The smallest rectangle that holds every live cell, unless there is none.
    pub fn bounds(&self) -> Option<Bounds> {
        if self.is_empty() {
            return None;
        }
        let columns = |rows: &Block| rows.iter().fold(0, |columns, row| columns | row);
        let rows = |rows: &Block| rows.iter().rev().fold(0, |used, &row| used << 1 | u32::from(row != 0));
        let left = self.gap([0, 2], |block| columns(block).trailing_zeros());
        let right = self.gap([1, 3], |block| columns(block).leading_zeros());
        let top = self.gap([0, 1], |block| rows(block).trailing_zeros());
        let bottom = self.gap([2, 3], |block| rows(block).leading_zeros());
        let side = BigUint::from(1_u8) << self.level;
        let half = BigInt::from(1) << (self.level - 1);
        Some(Bounds {
            width: &side - &left - right,
            height: &side - &top - bottom,
            x: BigInt::from(left) - &half,
            y: BigInt::from(top) - &half + 1,
        })
    }

    /// The empty space inside one edge of the root. Level by level, it keeps the distinct squares nearest that edge.
    fn gap(&self, near: [usize; 2], gap_in_leaf: impl Fn(&Block) -> u32) -> BigUint {
        fn quarters<'a>(trees: &[&'a Tree], which: [usize; 2]) -> Vec<&'a Tree> {
            let all = trees.iter().flat_map(|tree| which.map(|quarter| &tree.children()[quarter]));
            all.filter(|tree| !tree.is_empty()).collect()
        }
        let mut gap = BigUint::ZERO;
        let mut nearest = vec![&self.root];
        for level in (LEAF_LEVEL..self.level).rev() {
            let mut next = quarters(&nearest, near);
            if next.is_empty() {
                gap.set_bit(level.into(), true);
                next = quarters(&nearest, near.map(|quarter| 3 - quarter));
            }
            next.sort_unstable_by_key(|tree| tree.address());
            next.dedup_by_key(|tree| tree.address());
            nearest = next;
        }
        gap + nearest.iter().map(|leaf| gap_in_leaf(leaf.rows())).min().unwrap_or(0)
    }
}
