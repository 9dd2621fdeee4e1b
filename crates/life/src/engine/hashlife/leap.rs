//! The recursion at the heart of HashLife, done for many nodes at a time.
//!
//! To find a node's future, nine overlapping squares of half its size go half of the way, or stay put if the leap is
//! short. Their middles make four squares, which go the rest of the way. Each step is a look-up that depends on the last
//! and misses the cache, so one node at a time the processor mostly waits. Here a whole batch of nodes of one level takes
//! each step together, and the squares whose futures are unknown become the batches of the level below. The stack is
//! explicit, so the work can pause anywhere.

use super::leaf::Leaf;
use super::store::{Id, LEAF, Quarters, Store, UNKNOWN};
use crate::engine::{Cost, Setup, memory};
use crate::kernel::Stretch;

const COST_PER_NODE: Cost = 190;
const COST_PER_BATCH: Cost = 200;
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
    /// Nine, and later four, squares for each node of the batch, and their futures.
    parts: Vec<Id>,
    futures: Vec<Id>,
    /// The places of the futures that the level below is finding.
    gaps: Vec<u32>,
}

/// Lists that are needed only within a step.
#[derive(Default)]
struct Scratch<L> {
    squares: Vec<Quarters>,
    leaves: Vec<L>,
}

#[derive(Default)]
pub(super) struct Leap<L> {
    goal: Goal,
    /// From the root's level down. Those from `depth` on are idle, and are kept for their buffers.
    frames: Vec<Frame>,
    depth: usize,
    scratch: Scratch<L>,
}

impl<L: Leaf> Leap<L> {
    /// Goes on towards a goal for about `budget`. Returns the future if it is reached, and the cost.
    pub(super) fn work(&mut self, store: &mut Store<L>, setup: &Setup, goal: Goal, budget: Cost) -> (Option<Id>, Cost) {
        if goal != self.goal || self.depth == 0 {
            (self.goal, self.depth) = (goal, 0);
            self.frames.resize_with(self.frames.len().max(goal.level as usize), Frame::default);
            self.frames[0].wanted.clear();
            self.frames[0]
                .wanted
                .extend((store.future(goal.root, goal.kind(goal.level)) == UNKNOWN).then_some(goal.root));
            self.descend();
        }
        let largest_batch = (budget / BUDGET_PER_NODE).clamp(1, LARGEST_BATCH) as usize;
        let mut cost = 0;
        while self.depth > 0 && cost < budget {
            cost += self.take_step(store, setup, largest_batch);
        }
        ((self.depth == 0).then(|| store.future(goal.root, goal.kind(goal.level))), cost)
    }

    /// Forgets where it was.
    pub(super) fn abandon(&mut self) {
        (self.goal, self.depth) = (Goal::default(), 0);
    }

    /// Every square that the work in hand refers to. If these keep their futures, it can go on where it was.
    pub(super) fn squares(&mut self) -> impl Iterator<Item = &mut Id> {
        let in_frames =
            self.frames[..self.depth].iter_mut().flat_map(|Frame { wanted, batch, parts, futures, .. }| {
                let in_batch = if *batch > 0 { usize::MAX } else { 0 };
                wanted.iter_mut().chain(parts.iter_mut().chain(futures).take(in_batch))
            });
        in_frames.chain([&mut self.goal.root])
    }

    /// Enters the next frame, if anything is wanted of it.
    fn descend(&mut self) {
        let frame = &mut self.frames[self.depth];
        frame.batch = 0;
        self.depth += usize::from(!frame.wanted.is_empty());
    }

    fn take_step(&mut self, store: &mut Store<L>, setup: &Setup, largest_batch: usize) -> Cost {
        let Self { goal, depth, ref mut scratch, ref mut frames } = *self;
        let level = goal.level + 1 - depth as u32;
        let [frame, below, ..] = &mut frames[depth - 1..] else { unreachable!("there is a frame for every level") };
        scratch.squares.clear();
        scratch.leaves.clear();
        if frame.batch == 0 {
            frame.batch = frame.wanted.len().min(largest_batch);
            // The kernel advances four leaves directly.
            if level == L::LEVEL + 1 {
                let cost = frame.step_leaves(store, scratch, setup, goal);
                self.finish_batch(store, level);
                return cost;
            } else if goal.exponent >= level - 2 {
                frame.split(store, scratch);
            } else {
                frame.crop(store, scratch, level);
                frame.regroup(store, scratch);
            }
        } else {
            frame.fill_gaps(store, goal.kind(level - 1));
            if frame.parts.len() == 4 * frame.batch {
                store.nodes.numbers(frame.futures.as_chunks().0, &mut frame.parts);
                return COST_PER_BATCH + COST_PER_NODE * self.finish_batch(store, level) as Cost;
            }
            frame.regroup(store, scratch);
        }
        frame.recall_futures(store, goal.kind(level - 1), &mut below.wanted);
        self.descend();
        0
    }

    /// Remembers the parts as the futures of the batch, and returns its size.
    fn finish_batch(&mut self, store: &mut Store<L>, level: u32) -> usize {
        let frame = &mut self.frames[self.depth - 1];
        let size = std::mem::take(&mut frame.batch);
        let (rest, kind) = (frame.wanted.len() - size, self.goal.kind(level));
        for (&node, &future) in frame.wanted[rest..].iter().zip(&frame.parts) {
            store.remember(node, kind, future);
        }
        frame.wanted.truncate(rest);
        self.depth -= usize::from(rest == 0);
        size
    }
}

impl Frame {
    fn batch(&self) -> &[Id] {
        &self.wanted[self.wanted.len() - self.batch..]
    }

    fn step_leaves<L: Leaf>(
        &mut self,
        store: &mut Store<L>,
        Scratch { squares, leaves }: &mut Scratch<L>,
        setup: &Setup,
        goal: Goal,
    ) -> Cost {
        let generations = 1 << goal.exponent.min(L::LEVEL - 1);
        let stretch = Stretch { program: &setup.program, from_odd: goal.from_odd, generations };
        squares.extend(self.batch().iter().map(|&node| store.quarters(node).map(|leaf| leaf & !LEAF)));
        squares.as_flattened().iter().for_each(|&leaf| memory::prefetch(&store.leaves.entries[leaf as usize]));
        let cost = L::step(setup, stretch, &store.leaves.entries, squares, leaves);
        store.leaves_of(leaves, &mut self.parts);
        cost
    }

    /// Makes the nine squares of each node its parts.
    fn split<L: Leaf>(&mut self, store: &mut Store<L>, Scratch { squares, .. }: &mut Scratch<L>) {
        self.batch().iter().flat_map(|&node| store.quarters(node)).for_each(|quarter| store.prefetch_node(quarter));
        for &node in self.batch() {
            squares.extend_from_slice(&between(store.quarters(node).map(|quarter| store.quarters(quarter))));
        }
        store.nodes.numbers(squares, &mut self.futures);
        self.parts.clear();
        let batch = &self.wanted[self.wanted.len() - self.batch..];
        for (&node, &[north, west, centre, east, south]) in batch.iter().zip(self.futures.as_chunks().0) {
            let [nw, ne, sw, se] = store.quarters(node);
            self.parts.extend_from_slice(&[nw, north, ne, west, centre, east, sw, south, se]);
        }
    }

    /// For a short leap, takes the middles of the nine squares as their futures.
    fn crop<L: Leaf>(&mut self, store: &mut Store<L>, Scratch { squares, leaves }: &mut Scratch<L>, level: u32) {
        for &node in self.batch() {
            let [a, b, c, d] = store.quarters(node).map(|quarter| store.quarters(quarter));
            let [north, west, centre, east, south] = between([a, b, c, d]);
            squares.extend_from_slice(&[a, north, b, west, centre, east, c, south, d]);
        }
        if level == L::LEVEL + 2 {
            leaves.extend(squares.iter().map(|four| L::middle(four.map(|leaf| store.leaf_at(leaf)))));
            store.leaves_of(leaves, &mut self.futures);
        } else {
            squares.iter_mut().for_each(|square| *square = store.middle(*square));
            store.nodes.numbers(squares, &mut self.futures);
        }
        squares.clear();
    }

    /// Makes the four squares that each nine futures form the parts.
    fn regroup<L: Leaf>(&mut self, store: &mut Store<L>, Scratch { squares, .. }: &mut Scratch<L>) {
        for nine in self.futures.as_chunks::<9>().0 {
            squares.extend_from_slice(&[0, 1, 3, 4].map(|at| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]));
        }
        store.nodes.numbers(squares, &mut self.parts);
    }

    /// Notes the known futures of the parts while they are in the cache, and lists the other parts once each.
    fn recall_futures<L: Leaf>(&mut self, store: &mut Store<L>, kind: Option<u32>, unknown: &mut Vec<Id>) {
        self.futures.resize(self.parts.len(), UNKNOWN);
        self.gaps.resize(self.parts.len(), 0);
        let (gaps, mut count) = (&mut self.gaps[..], 0);
        for ((&part, future), place) in self.parts.iter().zip(&mut self.futures).zip(0..) {
            (*future, gaps[count]) = (store.future(part, kind), place);
            count += usize::from(*future == UNKNOWN);
        }
        self.gaps.truncate(count);
        unknown.clear();
        unknown.extend(self.gaps.iter().map(|&place| self.parts[place as usize]));
        store.distinct(unknown);
    }

    fn fill_gaps<L: Leaf>(&mut self, store: &Store<L>, kind: Option<u32>) {
        for &place in &self.gaps {
            self.futures[place as usize] = store.future(self.parts[place as usize], kind);
        }
    }
}

/// The squares that straddle four quarters: north, west, centre, east and south.
#[inline(always)]
fn between([nw, ne, sw, se]: [Quarters; 4]) -> [Quarters; 5] {
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}
