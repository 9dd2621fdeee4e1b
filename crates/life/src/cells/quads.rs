//! The tree as a numbered list of squares, which is how a macrocell file holds it.

use std::array;

use rustc_hash::FxHashMap;

use super::tree::{Block, LEAF_LEVEL, LEAF_SIDE, Tree};
use super::{Cells, CellsBuilder};

/// The level of a [`Quad::Leaf`].
const SMALLEST_LEVEL: u32 = 3;

/// One square in a list that is numbered from 1. The last is the root, whose south-east quarter starts at (0, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quad {
    /// An 8×8 square, of level 3. Bit `8y + x` is the cell at `(x, y)`.
    Leaf(u64),
    /// A square made of four earlier ones.
    Branch {
        /// The side is 2^level.
        level: u32,
        /// The numbers of the north-west, north-east, south-west and south-east quarters. 0 is an empty one.
        children: [usize; 4],
    },
}

/// Why a [`Quad`] cannot follow those before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuadError {
    /// The level is under 4 or over [`Cells::MAX_BITS`].
    #[error("its level is {0}, and must be from 4 to {max}: the limit is 2^{max} cells across", max = Cells::MAX_BITS)]
    Level(u32),
    /// A child has not been given yet.
    #[error("node {0} is used before it is defined")]
    Undefined(usize),
    /// A child is not half as wide as its parent.
    #[error("node {0} is not one level below the node that uses it")]
    ChildLevel(usize),
}

/// Makes [`Cells`] from a list of squares without expanding it.
#[derive(Default)]
pub struct QuadtreeBuilder {
    squares: Vec<(u32, Square)>,
}

enum Square {
    /// The rows of a square that is smaller than a leaf of the tree.
    Small([u16; LEAF_SIDE / 2]),
    Large(Tree),
}

impl QuadtreeBuilder {
    /// Adds the next square.
    pub fn push(&mut self, quad: Quad) -> Result<(), QuadError> {
        let square = match quad {
            Quad::Leaf(bits) => {
                let row = |y: usize| bits.to_le_bytes().get(y).map_or(0, |&row| row.into());
                (SMALLEST_LEVEL, Square::Small(array::from_fn(row)))
            }
            Quad::Branch { level, children } => (level, self.join(level, children)?),
        };
        self.squares.push(square);
        Ok(())
    }

    fn join(&self, level: u32, children: [usize; 4]) -> Result<Square, QuadError> {
        if !(SMALLEST_LEVEL + 1..=Cells::MAX_BITS).contains(&level) {
            return Err(QuadError::Level(level));
        }
        let (mut rows, mut trees) = ([0; LEAF_SIDE], <[Tree; 4]>::default());
        for (quarter, number) in children.into_iter().enumerate().filter(|&(_, number)| number != 0) {
            match self.squares.get(number - 1).ok_or(QuadError::Undefined(number))? {
                (below, _) if below + 1 != level => return Err(QuadError::ChildLevel(number)),
                (_, Square::Large(tree)) => trees[quarter] = tree.clone(),
                (below, Square::Small(small)) => {
                    let (x, y) = ((quarter % 2) << below, (quarter / 2) << below);
                    rows[y..].iter_mut().zip(small).for_each(|(row, &small)| *row |= u32::from(small) << x);
                }
            }
        }
        Ok(match level {
            ..LEAF_LEVEL => Square::Small(array::from_fn(|y| rows[y] as u16)),
            LEAF_LEVEL => Square::Large(Tree::leaf(rows)),
            _ => Square::Large(Tree::branch(trees)),
        })
    }

    /// The cells of the last square.
    pub fn finish(mut self) -> Cells {
        let (level, rows) = match self.squares.pop() {
            None => return Cells::new(),
            Some((level, Square::Small(rows))) => (level, rows.map(u64::from).to_vec()),
            Some((LEAF_LEVEL, Square::Large(leaf))) => (LEAF_LEVEL, leaf.rows().map(u64::from).to_vec()),
            Some((level, Square::Large(root))) => return Cells::from_tree(root, level),
        };
        let mut builder = CellsBuilder::new();
        let corner = -(1 << (level - 1));
        builder.add_column(corner, corner + 1, &rows);
        builder.finish()
    }
}

impl Cells {
    /// The distinct squares that are not empty, children first. Equal sets give equal lists, however they were made.
    pub(crate) fn quadtree(&self) -> Vec<Quad> {
        let mut list = List::default();
        list.add_tree(&self.root, self.level);
        list.quads
    }
}

#[derive(Default)]
struct List {
    quads: Vec<Quad>,
    by_content: FxHashMap<Quad, usize>,
    by_address: FxHashMap<usize, usize>,
}

impl List {
    fn add_tree(&mut self, tree: &Tree, level: u32) -> usize {
        if let Some(&number) = self.by_address.get(&tree.address()) {
            return number;
        }
        let number = match tree {
            Tree::Empty => 0,
            Tree::Leaf(leaf) => self.add_part(&leaf.content, level, 0, 0),
            Tree::Branch(branch) => {
                let children = branch.content.each_ref().map(|child| self.add_tree(child, level - 1));
                self.add(Quad::Branch { level, children })
            }
        };
        self.by_address.insert(tree.address(), number);
        number
    }

    fn add_part(&mut self, rows: &Block, level: u32, x: usize, y: usize) -> usize {
        if level == SMALLEST_LEVEL {
            return self.add(Quad::Leaf(u64::from_le_bytes(array::from_fn(|row| (rows[y + row] >> x) as u8))));
        }
        let half = 1 << (level - 1);
        let children = array::from_fn(|i| self.add_part(rows, level - 1, x + i % 2 * half, y + i / 2 * half));
        self.add(Quad::Branch { level, children })
    }

    fn add(&mut self, quad: Quad) -> usize {
        if matches!(quad, Quad::Leaf(0) | Quad::Branch { children: [0, 0, 0, 0], .. }) {
            return 0;
        }
        *self.by_content.entry(quad).or_insert_with(|| {
            self.quads.push(quad);
            self.quads.len()
        })
    }
}
