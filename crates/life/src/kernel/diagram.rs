//! The circuit for a two-state rule that depends on where the neighbours are: a binary decision diagram.
//!
//! Each node asks about one cell of the block, and picks one of two earlier answers. Equal nodes are shared, so a rule
//! in Hensel's letters takes some 35 to 100. They are worked out from the bottom up, for two rows of vectors at a time.

use fearless_simd::prelude::*;

use super::exceptions::{Exceptions, Worksheet};
use super::logic::Line;
use super::shuffles::Shuffles;
use crate::automaton::BlockRule;

/// The places in a block that the levels ask about, from the bottom up. This order keeps popular rules small.
const ORDER: [usize; 9] = [3, 5, 4, 1, 7, 0, 8, 6, 2];
/// The answers: dead, alive and each node's. No diagram of nine cells has over 141 nodes, and a byte needs no check.
type Answers<V> = [[V; 2]; 256];
/// Looking a rule up with shuffles takes about as long as this many nodes.
const NODES_LIKE_SHUFFLES: usize = 24;
/// A node takes about as long as this many operations in registers.
const OPERATIONS_PER_NODE: usize = 6;

/// Room to work in, which a job makes once and only if its rule needs it.
pub(super) struct Scratch<V> {
    answers: Option<Answers<V>>,
    worksheet: Option<Worksheet<V>>,
}

impl<V> Scratch<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { answers: None, worksheet: None }
    }

    #[inline(always)]
    pub(super) fn answers<S: Simd>(&mut self, simd: S) -> &mut Answers<V>
    where
        V: SimdInt<S>,
    {
        match &mut self.answers {
            Some(answers) => answers,
            none => {
                let dead = V::splat(simd, Default::default());
                let answers = none.insert([[dead; 2]; 256]);
                answers[1] = [!dead; 2];
                answers
            }
        }
    }

    #[inline(always)]
    pub(super) fn worksheet<S: Simd>(&mut self, simd: S) -> &mut Worksheet<V>
    where
        V: SimdInt<S>,
    {
        match &mut self.worksheet {
            Some(worksheet) => worksheet,
            none => none.insert(Worksheet::new(simd)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    /// For each level, what its nodes answer if the cell is dead and if it is alive.
    levels: [Vec<[u8; 2]>; 9],
    root: u8,
    /// The same rule in other forms, each if it is quicker than those before it.
    shuffles: Option<Shuffles>,
    exceptions: Option<Exceptions>,
}

impl Diagram {
    pub(super) fn new(rule: &BlockRule) -> Self {
        let block = |path: u16| (0..9).fold(0, |block, level| block | (path >> level & 1) << (8 - ORDER[level]));
        let mut answers: Vec<u8> = (0..1 << ORDER.len()).map(|path| rule.next(block(path)).into()).collect();
        let mut first = 2;
        let levels = ORDER.map(|_| {
            let mut nodes = Vec::new();
            let mut answer = |&pair: &[u8; 2]| {
                if pair[0] != pair[1] && !nodes.contains(&pair) {
                    nodes.push(pair);
                }
                nodes.iter().position(|&node| node == pair).map_or(pair[0], |node| first + node as u8)
            };
            answers = answers.as_chunks().0.iter().map(&mut answer).collect();
            first += nodes.len() as u8;
            nodes
        });
        let nodes = usize::from(first - 2);
        let shuffles = (nodes > NODES_LIKE_SHUFFLES).then(|| Shuffles::new(rule));
        let operations = OPERATIONS_PER_NODE * nodes.min(NODES_LIKE_SHUFFLES);
        let exceptions = Exceptions::new(rule).filter(|exceptions| exceptions.work() < operations);
        Self { levels, root: answers[0], shuffles, exceptions }
    }

    /// The work of a generation, in nodes. It counts on the quickest form, so that it is the same on every processor.
    pub(super) fn work(&self) -> usize {
        match &self.exceptions {
            Some(exceptions) => exceptions.work() / OPERATIONS_PER_NODE,
            None => self.levels.iter().map(Vec::len).sum::<usize>().min(NODES_LIKE_SHUFFLES),
        }
    }

    /// The browser's build does without them, to stay small.
    #[inline(always)]
    pub(super) fn exceptions(&self) -> Option<&Exceptions> {
        if cfg!(target_arch = "wasm32") { None } else { self.exceptions.as_ref() }
    }

    #[inline(always)]
    pub(super) fn shuffles<S: Simd>(&self, simd: S) -> Option<&Shuffles> {
        if Shuffles::suit(simd) { self.shuffles.as_ref() } else { None }
    }

    /// The next states of the middle two of four lines.
    #[inline(always)]
    pub(super) fn next<S: Simd, V: SimdInt<S>>(&self, answers: &mut Answers<V>, lines: [Line<V>; 4]) -> [V; 2] {
        let mut number = 2_u8;
        for (nodes, place) in self.levels.iter().zip(ORDER) {
            let (upper, lower) = (lines[place / 3].cells[place % 3], lines[place / 3 + 1].cells[place % 3]);
            for &[if_dead, if_alive] in nodes {
                let (dead, alive) = (answers[usize::from(if_dead)], answers[usize::from(if_alive)]);
                answers[usize::from(number)] =
                    [dead[0] & !upper | alive[0] & upper, dead[1] & !lower | alive[1] & lower];
                number = number.wrapping_add(1);
            }
        }
        answers[usize::from(self.root)]
    }
}
