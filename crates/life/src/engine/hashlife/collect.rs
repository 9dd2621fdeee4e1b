//! Garbage collection: mark what the roots lead to, slide it to the front, and number it again.

use super::leaf::Leaf;
use super::store::{EMPTY, Id, LEAF, Store, UNKNOWN};

/// Which remembered futures survive a collection.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Futures {
    /// Those of every square that is kept.
    All,
    /// Those of the roots, which are the finished parts of the leap in progress.
    OfRoots,
}

/// The new number of each node and of each leaf, or `UNKNOWN` for one that goes.
struct Moves([Vec<Id>; 2]);

impl Moves {
    fn of(&mut self, id: Id) -> &mut Id {
        &mut self.0[usize::from(id & LEAF != 0)][(id & !LEAF) as usize]
    }

    fn apply(&mut self, id: Id) -> Id {
        if id == UNKNOWN { UNKNOWN } else { *self.of(id) }
    }
}

impl<L: Leaf> Store<L> {
    /// Frees every square that the roots do not need, and gives the roots their new numbers.
    pub(super) fn collect(&mut self, roots: &mut [&mut Id], futures: Futures) {
        let mut moves = self.mark(roots, futures);
        for (numbers, flag) in moves.0.iter_mut().zip([0, LEAF]) {
            numbers[1..].iter_mut().filter(|id| **id != UNKNOWN).zip(1..).for_each(|(id, new)| *id = flag | new);
        }
        retain(&mut self.nodes.entries, &moves.0[0]);
        retain(&mut self.leaves.entries, &moves.0[1]);
        for node in &mut self.nodes.entries {
            node.quarters = node.quarters.map(|id| moves.apply(id));
            node.futures = node.futures.map(|id| moves.apply(id));
        }
        roots.iter_mut().for_each(|id| **id = moves.apply(**id));
        drop(moves);
        self.nodes.index();
        self.leaves.index();
    }

    fn mark(&self, roots: &[&mut Id], futures: Futures) -> Moves {
        let mut moves = Moves([self.nodes.entries.len(), self.leaves.entries.len()].map(|len| vec![UNKNOWN; len]));
        *moves.of(EMPTY) = EMPTY;
        *moves.of(LEAF) = EMPTY;
        let mut unseen: Vec<Id> = roots.iter().map(|root| **root).collect();
        let root_nodes = roots.iter().filter(|root| ***root & LEAF == 0);
        unseen.extend(root_nodes.flat_map(|root| self.nodes.entries[**root as usize].futures));
        while let Some(id) = unseen.pop() {
            if id != UNKNOWN && std::mem::replace(moves.of(id), EMPTY) == UNKNOWN && id & LEAF == 0 {
                let node = &self.nodes.entries[id as usize];
                unseen.extend(node.quarters);
                if futures == Futures::All {
                    unseen.extend(node.futures);
                }
            }
        }
        moves
    }
}

fn retain<T>(items: &mut Vec<T>, moves: &[Id]) {
    let mut moves = moves.iter();
    items.retain(|_| moves.next() != Some(&UNKNOWN));
}
