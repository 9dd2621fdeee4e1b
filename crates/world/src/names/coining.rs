//! Making a name that no other place has, and that no neighbour's could be taken for.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{NameSet, Names};
use crate::chance::Dice;

/// Names that begin with this many of the same letters are near twins.
const TWIN_START: usize = 3;
/// The tries at a name that begins as no other does, at a short one, and at any that is no neighbour's twin.
const TRIES: [usize; 3] = [12, 60, 300];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    Settlement,
    Landmark,
}

/// The names that a new one must differ from, in lower case.
#[derive(Default)]
pub(crate) struct Coiner {
    taken: BTreeSet<String>,
    starts: BTreeSet<String>,
    neighbours: Vec<String>,
}

pub(crate) fn start_of(word: &str) -> String {
    word.chars().take(TWIN_START).collect()
}

fn are_twins(one: &str, other: &str) -> bool {
    start_of(one) == start_of(other) || strsim::levenshtein(one, other) <= one.chars().count().min(6) / 3
}

fn is_vowel(letter: char) -> bool {
    "aeiouy".contains(letter.to_ascii_lowercase())
}

impl Coiner {
    pub fn avoid(&mut self, name: &str, is_near: bool) {
        let name = name.to_lowercase();
        for word in name.split(' ') {
            self.taken.insert(word.into());
            self.starts.insert(start_of(word));
            self.neighbours.extend(is_near.then(|| word.into()));
        }
        self.taken.insert(name);
    }

    fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(&name.to_lowercase())
    }

    fn is_distinct(&self, name: &str) -> bool {
        let lower = name.to_lowercase();
        self.is_free(name) && !self.neighbours.iter().any(|other| are_twins(&lower, other))
    }

    pub fn coin(&self, subject: Subject, names: &Names, set: NameSet, dice: &mut Dice) -> String {
        let from_list = match names {
            Names::List(list) if subject == Subject::Settlement => {
                self.listed(list, dice).or_else(|| self.spliced(list, dice))
            }
            Names::List(list) => self.spliced(list, dice),
            Names::Mixed | Names::Set(_) => None,
        };
        from_list.unwrap_or_else(|| self.made_of_parts(subject, set, dice))
    }

    /// Every name of a list is used before any is made up, twin or not.
    fn listed(&self, list: &[Arc<str>], dice: &mut Dice) -> Option<String> {
        let (skipped, first) = list.split_at(dice.below(list.len() as u32) as usize);
        let in_turn = || first.iter().chain(skipped);
        let name = in_turn().find(|name| self.is_distinct(name)).or_else(|| in_turn().find(|name| self.is_free(name)));
        name.map(|name| name.to_string())
    }

    /// The head of one word of the list on the tail of another.
    fn spliced(&self, list: &[Arc<str>], dice: &mut Dice) -> Option<String> {
        let mut word = || {
            let word = dice.pick(list)?.split(' ').max_by_key(|word| word.len())?;
            word.chars().all(char::is_alphabetic).then(|| Vec::from_iter(word.chars()))
        };
        let splice = |_| {
            let (one, other) = (word()?, word()?);
            let (head, tail) = (&one[..one.len().div_ceil(2)], &other[other.len() / 2..]);
            let (last, first) = (*head.last()?, *tail.first()?);
            let is_sayable = !last.is_ascii() || is_vowel(last) != is_vowel(first);
            let name = String::from_iter(head.iter().chain(tail));
            (is_sayable && !list.iter().any(|listed| **listed == name)).then_some(name)
        };
        (0..TRIES[1]).filter_map(splice).find(|name| self.is_distinct(name))
    }

    fn made_of_parts(&self, subject: Subject, set: NameSet, dice: &mut Dice) -> String {
        let endings = if subject == Subject::Settlement { set.settlement_endings() } else { set.landmark_endings() };
        let (stems, middles) = (set.stems(), set.middles());
        let mut part = |parts: &[&'static str]| dice.pick(parts).copied().unwrap_or_default();
        let mut tries = 0;
        loop {
            let middle = if tries < TRIES[1] { "" } else { part(&middles) };
            let name = [part(&stems), middle, part(&endings)].into_iter().fold(String::new(), joined);
            if tries >= TRIES[2] {
                let numbered = (2..).map(|number| format!("{name} {number}"));
                return [name.clone()].into_iter().chain(numbered).find(|name| self.is_free(name)).unwrap_or(name);
            }
            let is_fresh = tries >= TRIES[0] || !self.starts.contains(&start_of(&name.to_lowercase()));
            if is_fresh && !stutters(&name) && self.is_distinct(&name) {
                return name;
            }
            tries += 1;
        }
    }
}

/// A letter is not doubled at the join.
fn joined(head: String, tail: &str) -> String {
    let rest = head.chars().last().and_then(|last| tail.strip_prefix(last)).filter(|rest| !rest.is_empty());
    head + rest.unwrap_or(tail)
}

/// Whether three letters come twice in it, as in Mormorra.
fn stutters(name: &str) -> bool {
    let letters = name.to_lowercase().into_bytes();
    let triples: BTreeSet<_> = letters.windows(3).collect();
    triples.len() < letters.len().saturating_sub(2)
}
