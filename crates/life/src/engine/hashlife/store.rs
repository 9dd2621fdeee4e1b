//! Every distinct square, stored once, so that equal squares have equal numbers.

use std::array;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::index::{GROUP, Index};
use crate::cells::tree::{Block, LEAF_SIDE};
use crate::engine::memory;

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
    pub other_kind: u32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Leaf(pub Block);

pub(super) struct Store {
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
    node_index: Index,
    leaf_index: Index,
}

impl Store {
    pub(super) fn new() -> Self {
        Self {
            nodes: vec![Node { quarters: [EMPTY; 4], futures: [EMPTY; 2], other_kind: 0 }],
            leaves: vec![Leaf([0; LEAF_SIDE])],
            node_index: Index::new([].into_iter()),
            leaf_index: Index::new([].into_iter()),
        }
    }

    /// The memory in use. An index counts three times: when it grows, one twice its size is made beside it.
    pub(super) fn bytes(&self) -> u64 {
        let indexes = self.node_index.bytes() + self.leaf_index.bytes();
        (size_of_val(&self.nodes[..]) + size_of_val(&self.leaves[..])) as u64 + 3 * indexes as u64
    }

    #[inline(always)]
    pub(super) fn quarters(&self, node: Id) -> Quarters {
        self.nodes[node as usize].quarters
    }

    #[inline(always)]
    pub(super) fn rows(&self, leaf: Id) -> &Block {
        &self.leaves[(leaf & !LEAF) as usize].0
    }

    /// A node's future after a leap of this kind, or `UNKNOWN`.
    #[inline(always)]
    pub(super) fn future(&self, id: Id, kind: Option<u32>) -> Id {
        let node = &self.nodes[id as usize];
        match kind {
            None => node.futures[0],
            Some(kind) if node.other_kind == kind || id == EMPTY => node.futures[1],
            Some(_) => UNKNOWN,
        }
    }

    pub(super) fn remember(&mut self, id: Id, kind: Option<u32>, future: Id) {
        let node = &mut self.nodes[id as usize];
        node.futures[usize::from(kind.is_some())] = future;
        node.other_kind = kind.unwrap_or(node.other_kind);
    }

    /// Lists, once each, the nodes whose futures are not known.
    pub(super) fn unknown_among(&self, ids: &[Id], kind: Option<u32>, unknown: &mut Vec<Id>) {
        unknown.resize(ids.len(), EMPTY);
        let mut count = 0;
        for &id in ids {
            unknown[count] = id;
            count += usize::from(self.future(id, kind) == UNKNOWN);
        }
        unknown.truncate(count);
        unknown.sort_unstable();
        unknown.dedup();
    }

    pub(super) fn prefetch_quarters(&self, ids: &[Id]) {
        for quarter in ids.iter().flat_map(|&id| self.quarters(id)) {
            if quarter & LEAF == 0 {
                memory::prefetch(&self.nodes[quarter as usize]);
            } else {
                self.rows(quarter).iter().step_by(LEAF_SIDE / 2).for_each(memory::prefetch);
            }
        }
    }

    pub(super) fn node(&mut self, quarters: Quarters) -> Id {
        self.find_or_add(quarters, hash_node(quarters))
    }

    /// Many nodes at once. A look-up misses the cache in the index and again at the node, so a group of them fetches
    /// its slots together, then its nodes together, and only then compares.
    pub(super) fn nodes_of(&mut self, squares: &[Quarters], ids: &mut Vec<Id>) {
        ids.clear();
        ids.resize(squares.len(), EMPTY);
        let mut hashes = [0; GROUP];
        for (squares, ids) in squares.chunks(GROUP).zip(ids.chunks_mut(GROUP)) {
            for (hash, &square) in hashes.iter_mut().zip(squares) {
                *hash = hash_node(square);
                self.node_index.prefetch(*hash);
            }
            for (id, &hash) in ids.iter_mut().zip(&hashes) {
                *id = self.node_index.guess(hash);
                memory::prefetch(&self.nodes[*id as usize]);
            }
            for ((id, &hash), &square) in ids.iter_mut().zip(&hashes).zip(squares) {
                if self.quarters(*id) != square {
                    *id = self.find_or_add(square, hash);
                }
            }
        }
    }

    #[inline(always)]
    fn find_or_add(&mut self, quarters: Quarters, hash: u32) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        self.node_index.find(hash, |id| self.quarters(id) == quarters).unwrap_or_else(|slot| {
            let id = self.nodes.len() as Id;
            memory::push(&mut self.nodes, Node { quarters, futures: [UNKNOWN; 2], other_kind: 0 });
            self.node_index.put(slot, hash, id);
            if !self.node_index.has_room_after(id) {
                self.index_nodes();
            }
            id
        })
    }

    pub(super) fn leaf(&mut self, rows: &Block) -> Id {
        if *rows == [0; LEAF_SIDE] {
            return EMPTY;
        }
        let hash = hash_leaf(rows);
        LEAF | self.leaf_index.find(hash, |id| self.rows(id) == rows).unwrap_or_else(|slot| {
            let id = self.leaves.len() as Id;
            memory::push(&mut self.leaves, Leaf(*rows));
            self.leaf_index.put(slot, hash, id);
            if !self.leaf_index.has_room_after(id) {
                self.index_leaves();
            }
            id
        })
    }

    #[cold]
    pub(super) fn index_nodes(&mut self) {
        self.node_index = Index::new(self.nodes[1..].iter().map(|node| hash_node(node.quarters)));
    }

    #[cold]
    pub(super) fn index_leaves(&mut self) {
        self.leaf_index = Index::new(self.leaves[1..].iter().map(|leaf| hash_leaf(&leaf.0)));
    }

    /// The square where four others meet, as large as one of them.
    pub(super) fn middle(&mut self, quarters: Quarters) -> Id {
        if quarters.iter().all(|quarter| quarter & LEAF == 0) {
            return self.node(array::from_fn(|quarter| self.quarters(quarters[quarter])[3 - quarter]));
        }
        const HALF: usize = LEAF_SIDE / 2;
        let [nw, ne, sw, se] = quarters.map(|leaf| self.rows(leaf));
        let mut rows = [0; LEAF_SIDE];
        for y in 0..HALF {
            rows[y] = nw[HALF + y] >> HALF | ne[HALF + y] << HALF;
            rows[HALF + y] = sw[y] >> HALF | se[y] << HALF;
        }
        self.leaf(&rows)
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

/// Both halves of a wide product, folded together. The constants are digits of the golden ratio and of pi.
#[inline(always)]
fn hash_node([nw, ne, sw, se]: Quarters) -> u32 {
    let north = (u64::from(nw) | u64::from(ne) << 32) ^ 0x9e37_79b9_7f4a_7c15;
    let south = (u64::from(sw) | u64::from(se) << 32) ^ 0x243f_6a88_85a3_08d3;
    let product = u128::from(north) * u128::from(south);
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded ^ folded >> 32) as u32
}

fn hash_leaf(rows: &Block) -> u32 {
    FxBuildHasher.hash_one(rows) as u32
}
