//! The recursion at the heart of HashLife, done for many nodes at a time.
//!
//! To find a node's future, nine overlapping squares of half its size go half of the way, or stay put if the leap is
//! short. Their middles make four squares, which go the rest of the way. Each step is a look-up that depends on the last
//! and misses the cache, so one node at a time the processor mostly waits. Here a whole batch of nodes of one level takes
//! each step together, and the squares whose futures are unknown become the batches of the level below. The stack is
//! explicit, so the work can pause anywhere.

use super::store::{Id, Quarters, Store, UNKNOWN};
use crate::cells::tree::LEAF_LEVEL;
use crate::engine::{Cost, Setup};
use crate::kernel::{StepLeaves, Stretch};

/// The level of four leaves, which the kernel advances directly.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
const COST_PER_NODE: Cost = 250;
const COST_PER_BASE: Cost = 300;
const LARGEST_BATCH: u64 = 512;
/// A batch is at most one node for this much of a slice's budget, which keeps it small when memory is.
const BUDGET_PER_NODE: Cost = 1900;

/// What a leap is to find: the middle half of `root`, 2^`exponent` generations later.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Goal {
    pub root: Id,
    pub level: u32,
    pub exponent: u32,
    pub from_odd: bool,
}

impl Goal {
    /// What tells this leap's future of a node from other leaps'. The usual one, a quarter of the node's side from an
    /// even generation, needs nothing.
    fn kind(self, level: u32) -> Option<u32> {
        let longest = level - 2;
        (self.exponent < longest || self.from_odd).then(|| 2 * self.exponent.min(longest) + u32::from(self.from_odd))
    }
}

/// The work in hand at one level.
#[derive(Default)]
struct Frame {
    /// Nodes whose futures are wanted. The last `batch` of them are being worked on.
    wanted: Vec<Id>,
    batch: usize,
    /// Nine, and later four, squares for each node of the batch.
    parts: Vec<Id>,
}

#[derive(Default)]
pub(super) struct Leap {
    goal: Goal,
    /// From the root's level down. Those from `depth` on are idle, and are kept for their buffers.
    frames: Vec<Frame>,
    depth: usize,
    squares: Vec<Quarters>,
}

impl Leap {
    /// Goes on towards a goal for about `budget`. Returns the future if it is reached, and the cost.
    pub(super) fn work(&mut self, store: &mut Store, setup: &Setup, goal: Goal, budget: Cost) -> (Option<Id>, Cost) {
        if goal != self.goal || self.depth == 0 {
            (self.goal, self.depth) = (goal, 0);
            self.frames.resize_with(self.frames.len().max(goal.level as usize), Frame::default);
            store.unknown_among(&[goal.root], goal.kind(goal.level), &mut self.frames[0].wanted);
            self.descend();
        }
        let largest_batch = (budget / BUDGET_PER_NODE).clamp(1, LARGEST_BATCH) as usize;
        let mut cost = 0;
        while self.depth > 0 && cost < budget {
            cost += self.take_step(store, setup, largest_batch);
        }
        ((self.depth == 0).then(|| store.future(goal.root, goal.kind(goal.level))), cost)
    }

    /// Forgets where it was, and returns the nodes whose futures are its finished work.
    pub(super) fn abandon(&mut self) -> Vec<Id> {
        let busy = &self.frames[..std::mem::take(&mut self.depth)];
        busy.iter().flat_map(|frame| &frame.parts).copied().collect()
    }

    /// Enters the next frame, if anything is wanted of it.
    fn descend(&mut self) {
        let frame = &mut self.frames[self.depth];
        frame.batch = 0;
        frame.parts.clear();
        self.depth += usize::from(!frame.wanted.is_empty());
    }

    fn take_step(&mut self, store: &mut Store, setup: &Setup, largest_batch: usize) -> Cost {
        let Self { goal, depth, ref mut squares, ref mut frames } = *self;
        let level = goal.level + 1 - depth as u32;
        let [frame, below, ..] = &mut frames[depth - 1..] else { unreachable!("there is a frame for every level") };
        squares.clear();
        if frame.batch == 0 {
            frame.batch = frame.wanted.len().min(largest_batch);
            if level == BASE_LEVEL {
                frame.step_leaves(store, setup, goal);
                return COST_PER_BASE * self.finish_batch(store, level);
            }
            frame.start(store, squares, goal.exponent >= level - 2);
        } else if frame.parts.len() == 9 * frame.batch {
            frame.parts.iter_mut().for_each(|part| *part = store.future(*part, goal.kind(level - 1)));
            frame.regroup(store, squares);
        } else {
            let futures = |four: &Quarters| four.map(|part| store.future(part, goal.kind(level - 1)));
            squares.extend(frame.parts.as_chunks().0.iter().map(futures));
            store.nodes_of(squares, &mut frame.parts);
            return COST_PER_NODE * self.finish_batch(store, level);
        }
        store.unknown_among(&frame.parts, goal.kind(level - 1), &mut below.wanted);
        self.descend();
        0
    }

    /// Remembers the parts as the futures of the batch, and returns its size.
    fn finish_batch(&mut self, store: &mut Store, level: u32) -> Cost {
        let frame = &mut self.frames[self.depth - 1];
        let size = std::mem::take(&mut frame.batch);
        for (node, future) in frame.wanted.drain(frame.wanted.len() - size..).zip(frame.parts.drain(..)) {
            store.remember(node, self.goal.kind(level), future);
        }
        self.depth -= usize::from(frame.wanted.is_empty());
        size as Cost
    }
}

impl Frame {
    fn step_leaves(&mut self, store: &mut Store, setup: &Setup, goal: Goal) {
        let generations = 1 << goal.exponent.min(BASE_LEVEL - 2);
        let stretch = Stretch { program: &setup.program, from_odd: goal.from_odd, generations };
        let batch = &self.wanted[self.wanted.len() - self.batch..];
        store.prefetch_quarters(batch);
        for &node in batch {
            let leaves = store.quarters(node).map(|leaf| store.rows(leaf));
            let rows = setup.isa.run(StepLeaves { stretch, leaves });
            self.parts.push(store.leaf(&rows));
        }
    }

    /// Makes the nine squares of each node. For a short leap, it goes straight on to the four.
    fn start(&mut self, store: &mut Store, squares: &mut Vec<Quarters>, is_long: bool) {
        let batch = &self.wanted[self.wanted.len() - self.batch..];
        store.prefetch_quarters(batch);
        if !is_long {
            for &node in batch {
                let [a, b, c, d] = store.quarters(node).map(|quarter| store.quarters(quarter));
                let [north, west, centre, east, south] = between([a, b, c, d]);
                self.parts.extend([a, north, b, west, centre, east, c, south, d].map(|square| store.middle(square)));
            }
            return self.regroup(store, squares);
        }
        for &node in batch {
            squares.extend(between(store.quarters(node).map(|quarter| store.quarters(quarter))));
        }
        store.nodes_of(squares, &mut self.parts);
        // Spread each five out to nine in place, from the back.
        self.parts.resize(9 * batch.len(), UNKNOWN);
        for (index, &node) in batch.iter().enumerate().rev() {
            let [north, west, centre, east, south] = self.parts.as_chunks().0[index];
            let [nw, ne, sw, se] = store.quarters(node);
            self.parts.as_chunks_mut().0[index] = [nw, north, ne, west, centre, east, sw, south, se];
        }
    }

    /// Turns each nine middles into the four squares that they make.
    fn regroup(&mut self, store: &mut Store, squares: &mut Vec<Quarters>) {
        for nine in self.parts.as_chunks::<9>().0 {
            squares.extend([0, 1, 3, 4].map(|at| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]));
        }
        store.nodes_of(squares, &mut self.parts);
    }
}

/// The squares that straddle four quarters: north, west, centre, east and south.
#[inline]
fn between([nw, ne, sw, se]: [Quarters; 4]) -> [Quarters; 5] {
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}
