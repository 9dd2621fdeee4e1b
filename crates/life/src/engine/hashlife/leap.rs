//! The recursion at the heart of HashLife.

use super::store::{EMPTY, Id, Quarters, Store, UNKNOWN};
use crate::cells::tree::LEAF_LEVEL;
use crate::engine::{Cost, Setup};
use crate::kernel::{StepLeaves, Stretch};

/// The level of four leaves, which the kernel advances directly.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
const COST_PER_NODE: Cost = 200;
const COST_PER_BASE: Cost = 200;

/// One slice of work on a leap of 2^`exponent` generations.
pub(super) struct Leap<'a> {
    pub store: &'a mut Store,
    pub setup: &'a Setup,
    pub exponent: u32,
    pub from_odd: bool,
    pub budget: Cost,
    pub cost: Cost,
    /// The nodes that the leap was in the middle of when it paused. Their futures are its finished work.
    pub in_hand: Vec<Id>,
}

impl Leap<'_> {
    /// The middle half of a node after the leap, or after a quarter of its side in generations if that is less.
    /// `None` if the budget ran out; whatever was finished is remembered, so calling again goes on from there.
    #[inline(always)]
    pub(super) fn future(&mut self, node: Id, level: u32) -> Option<Id> {
        let known = &self.store.nodes[node as usize];
        let future = match self.kind(level) {
            None => known.futures[0],
            Some(kind) if known.other_kind == kind || node == EMPTY => known.futures[1],
            Some(_) => UNKNOWN,
        };
        if future == UNKNOWN { self.work_out(node, level) } else { Some(future) }
    }

    /// What tells this leap's future of a node from other leaps', unless it is the usual one.
    #[inline(always)]
    fn kind(&self, level: u32) -> Option<u32> {
        let longest = level - 2;
        (self.exponent < longest || self.from_odd).then(|| 2 * self.exponent.min(longest) + u32::from(self.from_odd))
    }

    fn work_out(&mut self, node: Id, level: u32) -> Option<Id> {
        if self.cost >= self.budget {
            return None;
        }
        let quarters = self.store.quarters(node);
        let future = if level == BASE_LEVEL { self.step_leaves(quarters) } else { self.step_nodes(quarters, level)? };
        let kind = self.kind(level);
        let known = &mut self.store.nodes[node as usize];
        known.futures[usize::from(kind.is_some())] = future;
        known.other_kind = kind.unwrap_or(known.other_kind);
        Some(future)
    }

    #[inline(never)]
    fn step_leaves(&mut self, quarters: Quarters) -> Id {
        let generations = 1 << self.exponent.min(BASE_LEVEL - 2);
        let stretch = Stretch { program: &self.setup.program, from_odd: self.from_odd, generations };
        let rows = self.setup.isa.run(StepLeaves { stretch, leaves: quarters.map(|leaf| self.store.rows(leaf)) });
        self.cost += COST_PER_BASE;
        self.store.leaf(&rows)
    }

    /// Nine overlapping squares of half the size go half of the way, or stay put if the leap is short. Their middles
    /// make four squares, which go the rest of the way.
    #[inline(always)]
    fn step_nodes(&mut self, quarters: Quarters, level: u32) -> Option<Id> {
        let [nw, ne, sw, se] = quarters;
        let [a, b, c, d] = quarters.map(|quarter| self.store.quarters(quarter));
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        let (nine, m);
        if self.exponent >= level - 2 {
            let [north, west, centre, east, south] = self.store.node_batch(between);
            nine = [nw, north, ne, west, centre, east, sw, south, se];
            m = self.futures(nine, level - 1)?;
        } else {
            let [north, west, centre, east, south] = between;
            nine = [EMPTY; 9];
            m = [a, north, b, west, centre, east, c, south, d].map(|square| self.store.middle(square));
        }
        let four = self.store.node_batch([0, 1, 3, 4].map(|i| [m[i], m[i + 1], m[i + 3], m[i + 4]]));
        let Some(future) = self.futures(four, level - 1) else {
            self.in_hand.extend(nine);
            return None;
        };
        self.cost += COST_PER_NODE;
        Some(self.store.node(future))
    }

    #[inline(always)]
    fn futures<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Option<[Id; N]> {
        let mut futures = [EMPTY; N];
        for index in 0..N {
            let Some(future) = self.future(nodes[index], level) else {
                self.in_hand.extend(nodes);
                return None;
            };
            futures[index] = future;
        }
        Some(futures)
    }
}
