//! The names that settlers give by themselves, which have a Greek ring.

use std::sync::Arc;

use super::People;
use crate::chance::{Dice, Purpose};
use crate::model::Cell;
use crate::names::NameSet;

const SHORT_TRIES: usize = 6;

impl People {
    /// A name that no settlement or ruin has.
    pub(super) fn new_name(&self, seed: u64) -> Arc<str> {
        let mut dice = Dice::new(seed, Purpose::Names, self.foundings);
        let mut part = |parts: &[&'static str]| dice.pick(parts).copied().unwrap_or_default();
        let set = NameSet::Greek;
        let (stems, middles, endings) = (set.stems(), set.middles(), set.settlement_endings());
        // There are more names than a world can hold settlements and ruins, so this ends.
        let mut tries = 0;
        loop {
            let middle = if tries < SHORT_TRIES { "" } else { part(&middles) };
            let name = [part(&stems), middle, part(&endings)].concat();
            if self.named().all(|(_, other)| **other != name) {
                return name.into();
            }
            tries += 1;
        }
    }

    /// The cell and the name of each settlement and ruin.
    pub fn named(&self) -> impl Iterator<Item = (Cell, &Arc<str>)> {
        let ruins = self.ruins.iter().map(|ruin| (ruin.at, &ruin.name));
        self.settlements.iter().map(|settlement| (settlement.at, &settlement.name)).chain(ruins)
    }
}
