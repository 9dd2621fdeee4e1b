//! Names with a Greek ring.

use std::sync::Arc;

use super::People;
use crate::chance::{Dice, Purpose};

const STEMS: &[&str] = &[
    "Aeg", "Akr", "Amph", "Andr", "Arg", "Ast", "Chal", "Chrys", "Daphn", "Del", "Dor", "Elat", "Eph", "Eret", "Gal",
    "Hal", "Hel", "Ikar", "Ith", "Kall", "Kass", "Kor", "Kyth", "Lar", "Leuk", "Lind", "Lyk", "Mar", "Meg", "Mel",
    "Myr", "Nax", "Ner", "Olyn", "Orch", "Pall", "Per", "Phaed", "Phok", "Pyl", "Rhod", "Sal", "Sel", "Sik", "Tan",
    "Thal", "Ther", "Tyr", "Xanth", "Zak",
];
const ENDINGS: &[&str] = &[
    "os", "ia", "on", "is", "ea", "ene", "ara", "ion", "essa", "ai", "ona", "yra", "ikos", "opolis", "andros", "inthos",
];
/// Put between stem and ending once short names are hard to find.
const MIDDLES: &[&str] = &["am", "er", "ith", "ol", "yn", "ast", "id", "op"];
const SHORT_TRIES: usize = 6;

/// The name of the people that gathers round a settlement: Kallos gives Kallians.
pub(crate) fn people_of(settlement: &str, variant: usize) -> String {
    const PEOPLE_ENDINGS: [&str; 5] = ["ians", "ites", "enes", "ari", "ines"];
    let stem = STEMS.iter().copied().filter(|stem| settlement.starts_with(stem)).max_by_key(|stem| stem.len());
    match stem {
        Some(stem) => [stem, PEOPLE_ENDINGS[variant % PEOPLE_ENDINGS.len()]].concat(),
        None => format!("Folk of {settlement}"),
    }
}

impl People {
    /// A name that no settlement or ruin has.
    pub(super) fn new_name(&self, seed: u64) -> Arc<str> {
        let mut dice = Dice::new(seed, Purpose::Names, self.foundings);
        let mut part = |parts: &[&'static str]| dice.pick(parts).copied().unwrap_or_default();
        let taken = || {
            self.settlements.iter().map(|settlement| &settlement.name).chain(self.ruins.iter().map(|ruin| &ruin.name))
        };
        // There are more names than a world can hold settlements and ruins, so this ends.
        let mut tries = 0;
        loop {
            let middle = if tries < SHORT_TRIES { "" } else { part(MIDDLES) };
            let name = [part(STEMS), middle, part(ENDINGS)].concat();
            if taken().all(|other| **other != name) {
                return name.into();
            }
            tries += 1;
        }
    }
}
