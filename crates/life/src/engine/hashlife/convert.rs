//! The way between HashLife's squares and [`States`].

use std::array;

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::store::{EMPTY, Id, Store};
use crate::cells::tree::{Block, LEAF_LEVEL, LEAF_SIDE, Tree};
use crate::states::MAX_PLANES;
use crate::{Cells, States};

impl<L: Leaf> Store<L> {
    /// The node for the root of these states.
    pub(super) fn import(&mut self, states: &States) -> Id {
        let (roots, level) = (states.roots(), states.level());
        match states.planes().len() {
            ..=1 => self.import_square([&roots[0]], level, &mut FxHashMap::default()),
            _ => self.import_square::<MAX_PLANES>(roots.each_ref(), level, &mut FxHashMap::default()),
        }
    }

    fn import_square<const N: usize>(
        &mut self,
        planes: [&Tree; N],
        level: u32,
        known: &mut FxHashMap<[usize; N], Id>,
    ) -> Id {
        let key = planes.map(Tree::address);
        if key == [0; N] {
            return EMPTY;
        }
        if let Some(&id) = known.get(&key) {
            return id;
        }
        if level == LEAF_LEVEL {
            let used = key.iter().rposition(|&address| address != 0).map_or(0, |last| last + 1);
            return self.import_part(&planes.map(Tree::rows)[..used], level, 0, 0);
        }
        let quarters = array::from_fn(|quarter| {
            self.import_square(planes.map(|plane| &plane.children()[quarter]), level - 1, known)
        });
        let id = self.node(quarters);
        known.insert(key, id);
        id
    }

    fn import_part(&mut self, planes: &[&Block], level: u32, x: usize, y: usize) -> Id {
        if level == L::LEVEL {
            return self.leaf(&L::cut(planes, x, y));
        }
        let half = 1 << (level - 1);
        let quarters = array::from_fn(|i| self.import_part(planes, level - 1, x + i % 2 * half, y + i / 2 * half));
        self.node(quarters)
    }

    pub(super) fn export(&self, root: Id, level: u32, planes: usize) -> States {
        States::from_planes((0..planes).map(|bit| {
            let mut known = FxHashMap::from_iter([(EMPTY, Tree::Empty)]);
            Cells::from_tree(self.export_square(root, level, bit, &mut known), level)
        }))
    }

    fn export_square(&self, id: Id, level: u32, bit: usize, known: &mut FxHashMap<Id, Tree>) -> Tree {
        if let Some(tree) = known.get(&id) {
            return tree.clone();
        }
        let tree = if level == LEAF_LEVEL {
            let mut plane = [0; LEAF_SIDE];
            self.export_part(id, level, bit, &mut plane, (0, 0));
            Tree::leaf(plane)
        } else {
            Tree::branch(self.quarters(id).map(|quarter| self.export_square(quarter, level - 1, bit, known)))
        };
        known.insert(id, tree.clone());
        tree
    }

    fn export_part(&self, id: Id, level: u32, bit: usize, plane: &mut Block, (x, y): (usize, usize)) {
        if level == L::LEVEL {
            return self.leaf_at(id).paste(bit, plane, x, y);
        }
        let half = 1 << (level - 1);
        for (i, quarter) in self.quarters(id).into_iter().enumerate().filter(|&(_, quarter)| quarter != EMPTY) {
            self.export_part(quarter, level - 1, bit, plane, (x + i % 2 * half, y + i / 2 * half));
        }
    }
}
