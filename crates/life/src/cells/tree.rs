//! The immutable quadtree under [`Cells`](super::Cells). A tree does not know its level: its side is 2^level, and
//! whoever walks it counts.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

/// The level of a leaf.
pub(crate) const LEAF_LEVEL: u32 = 5;
/// The side of a leaf.
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A leaf's rows from the top. Bit 0 is the leftmost cell.
pub(crate) type Block = [u32; LEAF_SIDE];

/// A square of cells. Only `Empty` is empty.
#[derive(Clone, Default)]
pub(crate) enum Tree {
    #[default]
    Empty,
    Leaf(Arc<Node<Block>>),
    /// North-west, north-east, south-west, south-east.
    Branch(Arc<Node<[Tree; 4]>>),
}

pub(crate) struct Node<T> {
    pub content: T,
    pub summary: Summary,
}

/// What is known about a square without walking it. The counts saturate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    pub population: u64,
    pub leaves: u32,
    pub in_last_row: bool,
    pub above_last_row: bool,
}

static NO_CHILDREN: [Tree; 4] = [Tree::Empty, Tree::Empty, Tree::Empty, Tree::Empty];

impl Tree {
    pub(crate) fn leaf(rows: Block) -> Self {
        let population: u32 = rows.iter().map(|row| row.count_ones()).sum();
        if population == 0 {
            return Self::Empty;
        }
        let last = rows[LEAF_SIDE - 1].count_ones();
        let summary = Summary {
            population: population.into(),
            leaves: 1,
            in_last_row: last > 0,
            above_last_row: population > last,
        };
        Self::Leaf(Arc::new(Node { content: rows, summary }))
    }

    pub(crate) fn branch(children: [Self; 4]) -> Self {
        if children.iter().all(Self::is_empty) {
            return Self::Empty;
        }
        let parts @ [nw, ne, sw, se] = children.each_ref().map(Self::summary);
        let summary = Summary {
            population: parts.iter().fold(0, |sum, part| part.population.saturating_add(sum)),
            leaves: parts.iter().fold(0, |sum, part| part.leaves.saturating_add(sum)),
            in_last_row: sw.in_last_row || se.in_last_row,
            above_last_row: nw.leaves > 0 || ne.leaves > 0 || sw.above_last_row || se.above_last_row,
        };
        Self::Branch(Arc::new(Node { content: children, summary }))
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    pub(crate) fn summary(&self) -> Summary {
        match self {
            Self::Empty => Summary::default(),
            Self::Leaf(node) => node.summary,
            Self::Branch(node) => node.summary,
        }
    }

    /// The quarters of a square above the leaves.
    pub(crate) fn children(&self) -> &[Self; 4] {
        if let Self::Branch(node) = self { &node.content } else { &NO_CHILDREN }
    }

    /// The cells of a square at the level of the leaves.
    pub(crate) fn rows(&self) -> &Block {
        if let Self::Leaf(node) = self { &node.content } else { &[0; LEAF_SIDE] }
    }

    /// Tells shared squares apart while they live. Walks that remember it take time in proportion to the distinct
    /// squares, not to the area.
    pub(crate) fn address(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(node) => Arc::as_ptr(node).addr(),
            Self::Branch(node) => Arc::as_ptr(node).addr(),
        }
    }

    /// The same cells in the middle of a square twice as wide.
    pub(crate) fn padded(&self) -> Self {
        Self::branch(std::array::from_fn(|quarter| {
            let mut children = NO_CHILDREN.clone();
            children[3 - quarter] = self.children()[quarter].clone();
            Self::branch(children)
        }))
    }

    /// The middle of the square, half as wide.
    pub(crate) fn middle(&self) -> Self {
        Self::branch(std::array::from_fn(|quarter| self.children()[quarter].children()[3 - quarter].clone()))
    }

    /// Whether every live cell is in the middle.
    pub(crate) fn is_padded(&self) -> bool {
        let outer =
            (0..4).flat_map(|quarter| (0..4).filter(move |part| part + quarter != 3).map(move |p| (quarter, p)));
        outer.into_iter().all(|(quarter, part)| self.children()[quarter].children()[part].is_empty())
    }

    pub(crate) fn population(&self, known: &mut FxHashMap<usize, BigUint>) -> BigUint {
        let small = self.summary().population;
        if small < u64::MAX {
            return small.into();
        }
        if let Some(population) = known.get(&self.address()) {
            return population.clone();
        }
        let population: BigUint = self.children().iter().map(|child| child.population(known)).sum();
        known.insert(self.address(), population.clone());
        population
    }

    pub(crate) fn unseen_leaves(&self, seen: &mut FxHashSet<usize>) -> u64 {
        match self {
            Self::Leaf(_) => 1,
            Self::Branch(node) if seen.insert(self.address()) => {
                node.content.iter().map(|child| child.unseen_leaves(seen)).sum()
            }
            _ => 0,
        }
    }

    pub(crate) fn unseen_bytes(&self, seen: &mut FxHashSet<usize>) -> u64 {
        /// The counts of an `Arc`, and the allocator's own.
        const OVERHEAD: u64 = 32;
        match self {
            Self::Leaf(node) => OVERHEAD + size_of_val(&**node) as u64,
            Self::Branch(node) if seen.insert(self.address()) => {
                let children: u64 = node.content.iter().map(|child| child.unseen_bytes(seen)).sum();
                OVERHEAD + size_of_val(&**node) as u64 + children
            }
            _ => 0,
        }
    }

    pub(crate) fn equals(&self, other: &Self, seen: &mut FxHashSet<[usize; 2]>) -> bool {
        match (self, other) {
            _ if self.address() == other.address() => true,
            (Self::Leaf(a), Self::Leaf(b)) => a.content == b.content,
            (Self::Branch(a), Self::Branch(b)) if a.summary.population == b.summary.population => {
                // The first difference ends the walk, so a pair seen before was equal.
                !seen.insert([self.address(), other.address()])
                    || a.content.iter().zip(&b.content).all(|(a, b)| a.equals(b, seen))
            }
            _ => false,
        }
    }
}
