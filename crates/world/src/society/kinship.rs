//! Kinship: what gathers on a link, and fades without one.

use serde::{Deserialize, Serialize};

use super::Parts;
use crate::model::{Link, SettlementId, TICKS_PER_SECOND};
use crate::people::crises_in;

pub(super) const STEP_EVERY: u64 = TICKS_PER_SECOND;
/// The kinship that makes two settlements one people.
pub(super) const STRONG: u32 = 1_000_000;
const STRONGEST: u32 = 2 * STRONG;

type Ends = (SettlementId, SettlementId);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Bond {
    /// The older first.
    pub ends: Ends,
    pub strength: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Kinship {
    /// In order of their ends.
    pub bonds: Vec<Bond>,
}

impl Kinship {
    fn strength(&self, ends: Ends) -> u32 {
        self.bonds.binary_search_by_key(&ends, |bond| bond.ends).map_or(0, |index| self.bonds[index].strength)
    }

    /// A percentage of what makes two settlements one people.
    pub fn percent(&self, ends: Ends) -> u32 {
        self.strength(ends) / (STRONG / 100)
    }

    /// Strong along each of these links, which are in order.
    pub fn strong_along<'a>(links: impl Iterator<Item = &'a Link>) -> Self {
        Self { bonds: links.map(|link| Bond { ends: link.ends(), strength: STRONG }).collect() }
    }

    pub fn is_possible(&self) -> bool {
        self.bonds.is_sorted_by_key(|bond| bond.ends) && self.bonds.iter().all(|bond| bond.strength <= STRONGEST)
    }

    pub(super) fn step(&mut self, links: &[Link], parts: &Parts) {
        let is_hungry = parts.people.food_percent(parts.map, parts.cx) < 100;
        let fading = (u64::from(STRONG) * STEP_EVERY / parts.cx.rules.kinship.fading) as u32;
        let faded = |bond: Bond| Bond { strength: bond.strength.saturating_sub(fading), ..bond };
        let on_link = |link: &Link| {
            let bond = Bond { ends: link.ends(), strength: self.strength(link.ends()) };
            let has_hardship = is_hungry || shares_a_crisis(link, parts);
            if has_hardship || link.is_open() { gathered(bond, link, has_hardship, parts) } else { faded(bond) }
        };
        let is_unlinked = |bond: &&Bond| links.binary_search_by_key(&bond.ends, Link::ends).is_err();
        let unlinked = self.bonds.iter().filter(is_unlinked).copied().map(faded);
        let stands = |id| parts.people.get(id).is_some();
        let mut bonds: Vec<Bond> = links.iter().map(on_link).chain(unlinked).collect();
        bonds.retain(|bond| bond.strength > 0 && stands(bond.ends.0) && stands(bond.ends.1));
        bonds.sort_by_key(|bond| bond.ends);
        self.bonds = bonds;
    }
}

fn shares_a_crisis(link: &Link, parts: &Parts) -> bool {
    let crises = |id| parts.people.get(id).into_iter().flat_map(|town| crises_in(town, parts.map));
    crises(link.from).any(|crisis| crises(link.to).any(|other| other == crisis))
}

/// A long link gathers slowly, and only hardship takes it past the level that its length allows.
fn gathered(bond: Bond, link: &Link, has_hardship: bool, parts: &Parts) -> Bond {
    let figures = &parts.cx.rules.kinship;
    let level = u64::from(STRONG) * figures.near as u64 / link.cells.len() as u64;
    let gain = level * STEP_EVERY / figures.time;
    let (gain, most) = if has_hardship { (gain * u64::from(figures.hardship) / 100, u64::MAX) } else { (gain, level) };
    let strength = (u64::from(bond.strength) + gain).min(most).min(STRONGEST.into()) as u32;
    Bond { strength: strength.max(bond.strength), ..bond }
}
