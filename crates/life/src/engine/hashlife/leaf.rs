//! What HashLife needs of a leaf. Two states have large leaves of bits, and many states small ones of bytes.

use super::table::Entry;
use crate::cells::tree::Block;
use crate::engine::{Cost, Setup};
use crate::kernel::{BitLeaf, ByteLeaf, StepLeaves, Stretch};

pub(in crate::engine) trait Leaf: Entry<Key = Self> + Default + PartialEq + Send + Sync {
    const LEVEL: u32;

    /// The leaf whose top-left cell is at `(x, y)` in these bit planes.
    fn cut(planes: &[&Block], x: usize, y: usize) -> Self;

    /// Adds one bit of each state to a plane, with the top-left cell at `(x, y)`.
    fn paste(&self, bit: usize, plane: &mut Block, x: usize, y: usize);

    /// The leaf where four meet.
    fn middle(quarters: [&Self; 4]) -> Self;

    /// Appends the future of the middle of each square, which is four places in `leaves`. Returns the cost.
    fn step(setup: &Setup, stretch: Stretch, leaves: &[Self], squares: &[[u32; 4]], middles: &mut Vec<Self>) -> Cost;
}

impl Leaf for BitLeaf {
    const LEVEL: u32 = Self::LEVEL;

    fn cut(planes: &[&Block], x: usize, y: usize) -> Self {
        Self::cut(planes[0], x, y)
    }

    fn paste(&self, _: usize, plane: &mut Block, x: usize, y: usize) {
        self.paste(plane, x, y);
    }

    fn middle(quarters: [&Self; 4]) -> Self {
        Self::cut(&Self::joined(quarters), Self::SIDE / 2, Self::SIDE / 2)
    }

    fn step(setup: &Setup, stretch: Stretch, leaves: &[Self], squares: &[[u32; 4]], middles: &mut Vec<Self>) -> Cost {
        /// Half of this is the kernel's under Life, and half the look-ups'.
        const COST_PER_SQUARE: Cost = 100;
        setup.isa.run(StepLeaves { stretch, leaves, squares, middles });
        COST_PER_SQUARE * (1 + setup.program.weight()) / 2 * StepLeaves::lanes_for(squares.len()) as Cost
    }
}

impl Leaf for ByteLeaf {
    const LEVEL: u32 = Self::LEVEL;

    fn cut(planes: &[&Block], x: usize, y: usize) -> Self {
        Self::cut(planes, x, y)
    }

    fn paste(&self, bit: usize, plane: &mut Block, x: usize, y: usize) {
        self.paste(bit, plane, x, y);
    }

    fn middle(quarters: [&Self; 4]) -> Self {
        Self::middle(quarters)
    }

    fn step(_: &Setup, stretch: Stretch, leaves: &[Self], squares: &[[u32; 4]], middles: &mut Vec<Self>) -> Cost {
        const COST_PER_SQUARE: Cost = 150;
        middles.extend(squares.iter().map(|square| Self::future(square.map(|leaf| &leaves[leaf as usize]), stretch)));
        COST_PER_SQUARE * squares.len() as Cost
    }
}
