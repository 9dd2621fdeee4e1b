//! New sets from old: filled rectangles, unions, differences and moves. Each visits a shared square once.

use std::array;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::tree::{LEAF_LEVEL, LEAF_SIDE, Tree};
use super::{Cells, Rect, level_reaching, tree_row};

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Union,
    Intersection,
    Without,
}

/// Columns and rows, each from the first to one past the last.
type Spans = [[i128; 2]; 2];

impl Cells {
    /// Every cell of a rectangle.
    pub fn filled(rect: Rect) -> Self {
        let (x, row) = (i128::from(rect.x), tree_row(rect.y));
        let spans = [[x, x + i128::from(rect.width)], [row, row + i128::from(rect.height)]];
        let level = spans.as_flattened().iter().fold(0, |level, &at| level_reaching(at).max(level));
        let from_corner = spans.map(|span| span.map(|at| at + (1 << (level - 1))));
        Self::from_tree(fill(from_corner, level, &mut FxHashMap::default()), level)
    }

    /// The cells that are in either set.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, Operation::Union)
    }

    /// The cells that are in both sets.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, Operation::Intersection)
    }

    /// The cells that are not in the other set.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, Operation::Without)
    }

    /// The cells inside a rectangle.
    #[must_use]
    pub fn clipped(&self, rect: Rect) -> Self {
        self.intersection(&Self::filled(rect))
    }

    /// The cells outside a rectangle.
    #[must_use]
    pub fn cleared(&self, rect: Rect) -> Self {
        self.without(&Self::filled(rect))
    }

    /// The same shape, moved right by `dx` and down by `dy`.
    ///
    /// # Panics
    /// If a distance has more than [`Cells::MAX_BITS`] bits.
    #[must_use]
    pub fn translated(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Self {
        let distances = [dx.into(), dy.into()];
        let bits = distances[0].bits().max(distances[1].bits());
        assert!(bits <= Self::MAX_BITS.into(), "a move of {bits} bits is too far");
        let level = self.level.max(bits as u32 + 1) + 1;
        let offsets = distances.map(|distance| ((BigInt::from(1) << (level - 1)) - distance).into_parts().1);
        let aligned_level = offsets.iter().filter_map(BigUint::trailing_zeros).min().unwrap_or(0);
        let mut cut = Cut { offsets, aligned_level, known: FxHashMap::default() };
        Self::from_tree(cut.square(self.root_at(level + 1).children().each_ref(), level), level)
    }

    fn combined(&self, other: &Self, operation: Operation) -> Self {
        let level = self.level.max(other.level);
        let root = combine(&self.root_at(level), &other.root_at(level), operation, &mut FxHashMap::default());
        Self::from_tree(root, level)
    }
}

fn fill(spans: Spans, level: u32, known: &mut FxHashMap<(u32, Spans), Tree>) -> Tree {
    let spans @ [[left, right], [top, bottom]] = spans.map(|span| span.map(|at| at.clamp(0, 1 << level)));
    if left >= right || top >= bottom {
        return Tree::Empty;
    }
    if let Some(tree) = known.get(&(level, spans)) {
        return tree.clone();
    }
    let tree = if level == LEAF_LEVEL {
        let row = ((1_u64 << right) - (1 << left)) as u32;
        Tree::leaf(array::from_fn(|y| if (top..bottom).contains(&(y as i128)) { row } else { 0 }))
    } else {
        Tree::branch(array::from_fn(|quarter| {
            let (dx, dy) = ((quarter as i128 % 2) << (level - 1), (quarter as i128 / 2) << (level - 1));
            fill([[left - dx, right - dx], [top - dy, bottom - dy]], level - 1, known)
        }))
    };
    known.insert((level, spans), tree.clone());
    tree
}

fn combine(a: &Tree, b: &Tree, operation: Operation, known: &mut FxHashMap<[usize; 2], Tree>) -> Tree {
    let key = [a.address(), b.address()];
    match operation {
        Operation::Union if a.is_empty() => return b.clone(),
        Operation::Union | Operation::Without if b.is_empty() => return a.clone(),
        _ if a.is_empty() || b.is_empty() => return Tree::Empty,
        Operation::Without if key[0] == key[1] => return Tree::Empty,
        _ if key[0] == key[1] => return a.clone(),
        _ => {}
    }
    if let Some(tree) = known.get(&key) {
        return tree.clone();
    }
    let tree = if let Tree::Leaf(_) = a {
        combine_leaves(a, b, operation)
    } else {
        let children = array::from_fn(|i| combine(&a.children()[i], &b.children()[i], operation, known));
        let unchanged = children.iter().zip(a.children()).all(|(new, old)| new.address() == old.address());
        if unchanged { a.clone() } else { Tree::branch(children) }
    };
    known.insert(key, tree.clone());
    tree
}

#[inline(never)]
fn combine_leaves(a: &Tree, b: &Tree, operation: Operation) -> Tree {
    let rows = array::from_fn(|y| match operation {
        Operation::Union => a.rows()[y] | b.rows()[y],
        Operation::Intersection => a.rows()[y] & b.rows()[y],
        Operation::Without => a.rows()[y] & !b.rows()[y],
    });
    if rows == *a.rows() { a.clone() } else { Tree::leaf(rows) }
}

/// Cuts squares out of a tree at an offset from its own lattice.
struct Cut {
    offsets: [BigUint; 2],
    /// Up to this level both offsets are multiples of the side, so squares are reused as they are.
    aligned_level: u64,
    known: FxHashMap<[usize; 4], Tree>,
}

impl Cut {
    /// The square that overlaps four others of its size, at the offsets from the first one's corner.
    fn square(&mut self, around: [&Tree; 4], level: u32) -> Tree {
        let key = around.map(Tree::address);
        if key == [0; 4] || u64::from(level) <= self.aligned_level {
            return around[0].clone();
        }
        if let Some(tree) = self.known.get(&key) {
            return tree.clone();
        }
        let tree = if level == LEAF_LEVEL { self.leaf(around) } else { self.branch(around, level) };
        self.known.insert(key, tree.clone());
        tree
    }

    fn branch(&mut self, around: [&Tree; 4], level: u32) -> Tree {
        let [left, top] = self.offsets.each_ref().map(|offset| usize::from(offset.bit((level - 1).into())));
        let part = |x: usize, y: usize| &around[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2];
        Tree::branch(array::from_fn(|quarter| {
            let (x, y) = (left + quarter % 2, top + quarter / 2);
            self.square([part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)], level - 1)
        }))
    }

    #[inline(never)]
    fn leaf(&self, around: [&Tree; 4]) -> Tree {
        let low_bits = |offset: &BigUint| offset.iter_u32_digits().next().unwrap_or(0) as usize % LEAF_SIDE;
        let [left, top] = self.offsets.each_ref().map(low_bits);
        let blocks = around.map(Tree::rows);
        Tree::leaf(array::from_fn(|y| {
            let (west, row) = ((top + y) / LEAF_SIDE * 2, (top + y) % LEAF_SIDE);
            ((u64::from(blocks[west][row]) | u64::from(blocks[west + 1][row]) << LEAF_SIDE) >> left) as u32
        }))
    }
}
