//! Every distinct square, stored once, so that equal squares have equal numbers.

use std::array;

use super::leaf::Leaf;
use super::table::{Entry, Table};
use crate::engine::memory;
use crate::kernel::{BitLeaf, ByteLeaf};

/// The number of a square: of a leaf if it has [`LEAF`] set, or else of a node.
pub(super) type Id = u32;
pub(super) const LEAF: Id = 1 << 31;
/// The empty square of any level.
pub(super) const EMPTY: Id = 0;
pub(super) const UNKNOWN: Id = Id::MAX;

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Node {
    pub quarters: Quarters,
    /// The middle of the square in the future: after the longest leap that it allows, and after the leap `other_kind`.
    pub futures: [Id; 2],
    other_kind: u32,
    /// Set only within [`Store::distinct`].
    seen: bool,
}

impl Entry for Node {
    type Key = Quarters;

    #[inline(always)]
    fn new(quarters: Quarters) -> Self {
        Self { quarters, futures: [UNKNOWN; 2], other_kind: 0, seen: false }
    }

    #[inline(always)]
    fn key(&self) -> &Quarters {
        &self.quarters
    }

    #[inline(always)]
    fn hash(quarters: &Quarters) -> u32 {
        mixed(*quarters, 0) as u32
    }
}

impl Entry for BitLeaf {
    type Key = Self;

    #[inline(always)]
    fn new(leaf: Self) -> Self {
        leaf
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn hash(Self(words): &Self) -> u32 {
        words.as_chunks().0.iter().fold(0, |hash, &half| mixed(half, hash)) as u32
    }
}

impl Entry for ByteLeaf {
    type Key = Self;

    #[inline(always)]
    fn new(leaf: Self) -> Self {
        leaf
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn hash(Self(rows): &Self) -> u32 {
        mixed(*rows, 0) as u32
    }
}

/// Both halves of a wide product, folded together. The constants are digits of the golden ratio and of pi.
#[inline(always)]
fn mixed([a, b, c, d]: [u32; 4], seed: u64) -> u64 {
    let first = (u64::from(a) | u64::from(b) << 32) ^ 0x9e37_79b9_7f4a_7c15 ^ seed;
    let second = (u64::from(c) | u64::from(d) << 32) ^ 0x243f_6a88_85a3_08d3;
    let product = u128::from(first) * u128::from(second);
    let folded = product as u64 ^ (product >> 64) as u64;
    folded ^ folded >> 32
}

pub(super) struct Store<L> {
    pub nodes: Table<Node>,
    pub leaves: Table<L>,
}

impl<L: Leaf> Store<L> {
    /// A store that will be kept to about `most_bytes`.
    pub(super) fn new(most_bytes: u64) -> Self {
        let empty = Node { futures: [EMPTY; 2], ..Node::new([EMPTY; 4]) };
        Self { nodes: Table::new(empty, most_bytes), leaves: Table::new(L::default(), most_bytes) }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.nodes.bytes() + self.leaves.bytes()
    }

    #[inline(always)]
    pub(super) fn quarters(&self, node: Id) -> Quarters {
        self.nodes.entries[node as usize].quarters
    }

    pub(super) fn leaf_at(&self, id: Id) -> &L {
        &self.leaves.entries[(id & !LEAF) as usize]
    }

    /// A node's future after a leap of this kind, or `UNKNOWN`.
    #[inline(always)]
    pub(super) fn future(&self, id: Id, kind: Option<u32>) -> Id {
        let node = &self.nodes.entries[id as usize];
        match kind {
            None => node.futures[0],
            Some(kind) if node.other_kind == kind || id == EMPTY => node.futures[1],
            Some(_) => UNKNOWN,
        }
    }

    pub(super) fn remember(&mut self, id: Id, kind: Option<u32>, future: Id) {
        let node = &mut self.nodes.entries[id as usize];
        node.futures[usize::from(kind.is_some())] = future;
        node.other_kind = kind.unwrap_or(node.other_kind);
    }

    /// Drops the repeats from a list of nodes.
    pub(super) fn distinct(&mut self, ids: &mut Vec<Id>) {
        let mut count = 0;
        for index in 0..ids.len() {
            let id = ids[index];
            ids[count] = id;
            count += usize::from(!std::mem::replace(&mut self.nodes.entries[id as usize].seen, true));
        }
        ids.truncate(count);
        ids.iter().for_each(|&id| self.nodes.entries[id as usize].seen = false);
    }

    #[inline(always)]
    pub(super) fn prefetch_node(&self, node: Id) {
        memory::prefetch(&self.nodes.entries[node as usize]);
    }

    pub(super) fn node(&mut self, quarters: Quarters) -> Id {
        self.nodes.number(&quarters)
    }

    pub(super) fn leaf(&mut self, leaf: &L) -> Id {
        leaf_id(self.leaves.number(leaf))
    }

    pub(super) fn leaves_of(&mut self, leaves: &[L], ids: &mut Vec<Id>) {
        self.leaves.numbers(leaves, ids);
        ids.iter_mut().for_each(|id| *id = leaf_id(*id));
    }

    /// The quarters of the square where four nodes meet, which is as large as one of them.
    #[inline(always)]
    pub(super) fn middle(&self, nodes: Quarters) -> Quarters {
        array::from_fn(|quarter| self.quarters(nodes[quarter])[3 - quarter])
    }

    /// The same cells in the middle of a square twice as wide.
    pub(super) fn padded(&mut self, node: Id) -> Id {
        let [nw, ne, sw, se] = self.quarters(node);
        let corners = [
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ];
        let quarters = corners.map(|corner| self.node(corner));
        self.node(quarters)
    }
}

#[inline(always)]
fn leaf_id(number: u32) -> Id {
    if number == 0 { EMPTY } else { LEAF | number }
}
