//! How peoples form, gain and lose settlements, split and end.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::kinship::STRONG;
use super::{Holding, Parts, Society};
use crate::chance::{Dice, Purpose};
use crate::model::{Banner, Cell, EventKind, Good, Nation, NationId, Voyagers};
use crate::names::NameSet;
use crate::people::People;
use crate::support::groups::gather;

/// The settlements that it takes to form a people, and to remain one.
const FOUNDERS: usize = 3;
const FEWEST: usize = 2;
/// Kinship that holds a people together, once it is one.
const HOLDS: u32 = STRONG / 2;
/// A settlement changes sides when its kinship with another people is this percentage of that with its own.
const LEAD: u64 = 105;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Nations {
    /// Oldest first.
    pub list: Vec<Nation>,
    /// How many there have ever been, which is also the next id.
    pub formed: u32,
    /// Those whose name and banner the first people takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub voyagers: Option<Voyagers>,
    /// The name that the first people would have had without them. A script may call it so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alias: Option<Arc<str>>,
}

impl Nations {
    pub fn get(&self, id: NationId) -> Option<&Nation> {
        self.list.iter().find(|nation| nation.id == id)
    }

    /// By its name, in any case.
    pub fn named(&self, name: &str) -> Option<&Nation> {
        let is_it = |known: &str| known.to_lowercase() == name.trim().to_lowercase();
        let first = || self.get(NationId(0)).filter(|_| self.alias.as_deref().is_some_and(is_it));
        self.list.iter().find(|nation| is_it(&nation.name)).or_else(first)
    }

    fn name(&self, id: Option<NationId>) -> Option<Arc<str>> {
        Some(self.get(id?)?.name.clone())
    }
}

/// A name for the people that gathers round a settlement.
pub(crate) fn name_for_people(chief: &str, set: NameSet, dice: &mut Dice, is_taken: impl Fn(&str) -> bool) -> Arc<str> {
    const ENDINGS_TRIED: usize = 5;
    let first = dice.below(ENDINGS_TRIED as u32) as usize;
    let plain = (first..first + ENDINGS_TRIED).map(|variant| set.people_of(chief, variant));
    let numbered = (2..).map(|number| format!("{} {number}", set.people_of(chief, first)));
    plain.chain(numbered).find(|name| !is_taken(name)).unwrap_or_default().into()
}

/// For each holding, those with which it has kinship, and how much.
type Ties = Vec<Vec<(usize, u32)>>;

/// The groups into which ties of at least this strength join `members`, largest first.
fn groups(members: &[usize], ties: &Ties, least: u32) -> Vec<Vec<usize>> {
    let mut ungrouped: BTreeSet<usize> = members.iter().copied().collect();
    let mut groups = Vec::new();
    while let Some(first) = ungrouped.pop_first() {
        groups.push(gather(first, |member, group| {
            let kin = ties[member].iter().filter(|&&(other, strength)| strength >= least && ungrouped.remove(&other));
            group.extend(kin.map(|&(other, _)| other));
        }));
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

impl Society {
    pub(super) fn step_nations(&mut self, parts: &mut Parts) {
        let ties = self.ties();
        for index in 0..self.holdings.len() {
            if let Some(nation) = self.better_nation(index, &ties).filter(|_| !self.is_sworn(index)) {
                self.join(index, nation, parts);
            }
        }
        for nation in self.nations.list.iter().map(|nation| nation.id).collect::<Vec<_>>() {
            self.split_if_cut(nation, &ties, parts);
        }
        for founders in groups(&self.unsworn_members(None), &ties, STRONG) {
            if founders.len() >= FOUNDERS {
                self.form(&founders, None, parts);
            }
        }
        self.spread_customs(parts);
    }

    fn ties(&self) -> Ties {
        let mut ties = vec![Vec::new(); self.holdings.len()];
        for bond in &self.kinship.bonds {
            if let (Some(one), Some(other)) = (self.index_of(bond.ends.0), self.index_of(bond.ends.1)) {
                ties[one].push((other, bond.strength));
                ties[other].push((one, bond.strength));
            }
        }
        ties
    }

    /// The holdings of a people, or of none.
    pub fn members(&self, nation: Option<NationId>) -> Vec<usize> {
        (0..self.holdings.len()).filter(|&index| self.holdings[index].nation == nation).collect()
    }

    fn is_sworn(&self, index: usize) -> bool {
        self.sworn.contains(&self.holdings[index].id)
    }

    fn unsworn_members(&self, nation: Option<NationId>) -> Vec<usize> {
        self.members(nation).into_iter().filter(|&index| !self.is_sworn(index)).collect()
    }

    /// The people that a settlement has a strong tie to, and clearly more kinship with than with its own.
    fn better_nation(&self, index: usize, ties: &Ties) -> Option<NationId> {
        let kinship = |nation: NationId| {
            let kin = ties[index].iter().filter(|&&(other, _)| self.holdings[other].nation == Some(nation));
            kin.map(|&(_, strength)| u64::from(strength)).sum::<u64>()
        };
        let strong = ties[index].iter().filter(|&&(_, strength)| strength >= STRONG);
        let best =
            strong.filter_map(|&(other, _)| self.holdings[other].nation).max_by_key(|&nation| kinship(nation))?;
        let own = self.holdings[index].nation.map_or(0, kinship);
        (kinship(best) * 100 > own * LEAD).then_some(best)
    }

    fn join(&mut self, index: usize, nation: NationId, parts: &mut Parts) {
        let left = self.nations.name(self.holdings[index].nation.replace(nation));
        let town = &parts.people.settlements[index];
        if let Some(people) = self.nations.name(Some(nation)) {
            parts.events.push(parts.cx.event_in(town, EventKind::Joined { name: town.name.clone(), people, left }));
        }
    }

    /// The largest part keeps the name. Another that is large enough becomes a people, and the rest drift away.
    fn split_if_cut(&mut self, nation: NationId, ties: &Ties, parts: &mut Parts) {
        let Some(people) = self.nations.name(Some(nation)) else { return };
        let mut cut_off = groups(&self.members(Some(nation)), ties, HOLDS);
        let has_sworn = cut_off.iter().flatten().any(|&index| self.is_sworn(index));
        let lasts = has_sworn || cut_off.first().is_some_and(|largest| largest.len() >= FEWEST);
        if lasts {
            cut_off.remove(0);
        }
        cut_off.retain(|group| !group.iter().any(|&index| self.is_sworn(index)));
        for group in cut_off {
            group.iter().for_each(|&index| self.holdings[index].nation = None);
            if group.len() >= FOUNDERS {
                self.form(&group, Some(people.clone()), parts);
                continue;
            }
            for town in group.into_iter().map(|index| &parts.people.settlements[index]) {
                let kind = EventKind::Parted { name: town.name.clone(), people: people.clone() };
                parts.events.push(parts.cx.event_in(town, kind));
            }
        }
        if !lasts {
            self.nations.list.retain(|other| other.id != nation);
            parts.events.push(parts.cx.event(None, EventKind::PeopleEnded { name: people }));
        }
    }

    /// Makes a people of some of another's settlements, if enough of them hang together. Their old ties are halved.
    pub fn secede(&mut self, leavers: &[usize], from: NationId, parts: &mut Parts) {
        let leavers: Vec<_> = leavers.iter().copied().filter(|&index| !self.is_sworn(index)).collect();
        let largest = groups(&leavers, &self.ties(), HOLDS).into_iter().next();
        let Some(founders) = largest.filter(|founders| founders.len() > FOUNDERS) else { return };
        let ids: Vec<_> = founders.iter().map(|&index| self.holdings[index].id).collect();
        for bond in
            self.kinship.bonds.iter_mut().filter(|bond| ids.contains(&bond.ends.0) != ids.contains(&bond.ends.1))
        {
            bond.strength /= 2;
        }
        self.form(&founders, self.nations.name(Some(from)), parts);
        self.spread_customs(parts);
    }

    pub(super) fn form(&mut self, founders: &[usize], parent: Option<Arc<str>>, parts: &mut Parts) {
        let id = NationId(self.nations.formed);
        self.nations.formed += 1;
        let mut dice = Dice::new(parts.cx.seed, Purpose::Peoples, id.0.into());
        let towns = founders.iter().map(|&index| &parts.people.settlements[index]);
        let Some(chief) = towns.max_by_key(|town| (town.tier, Reverse(town.id))) else { return };
        let (mut name, at) = (self.new_name(&chief.name, &mut dice), chief.at);
        let mut banner = self.new_banner(founders, at, parts.people, &mut dice);
        if let Some(voyagers) = self.nations.voyagers.as_ref().filter(|_| id == NationId(0)) {
            self.nations.alias = Some(std::mem::replace(&mut name, voyagers.name.clone()));
            banner = voyagers.banner;
        }
        let choices = self.draw_customs(founders, &mut dice);
        let nation =
            Nation { id, name: name.clone(), banner, since: parts.cx.now, custom: None, choices: choices.clone() };
        self.nations.list.push(nation);
        parts.events.push(parts.cx.event(at, EventKind::PeopleFormed { name: name.clone(), parent }));
        founders.iter().for_each(|&index| self.join(index, id, parts));
        parts.events.push(parts.cx.event(at, EventKind::CustomsOffered { people: name, choices }));
    }

    fn new_name(&self, chief: &str, dice: &mut Dice) -> Arc<str> {
        name_for_people(chief, NameSet::Greek, dice, |name| self.nations.named(name).is_some())
    }

    /// Of a colour that no people has, or else the one that is flown furthest from `at`.
    fn new_banner(&self, founders: &[usize], at: Cell, people: &People, dice: &mut Dice) -> Banner {
        let first = dice.below(Banner::COLOURS.into()) as u8;
        let nearness = |&colour: &u8| {
            let flies =
                |holding: &Holding| self.nations.get(holding.nation?).filter(|nation| nation.banner.colour == colour);
            let bearers = self.holdings.iter().zip(&people.settlements).filter(|(holding, _)| flies(holding).is_some());
            bearers.map(|(_, town)| Reverse(town.at.distance_squared(at))).max()
        };
        let colour = (0..Banner::COLOURS).map(|step| (first + step) % Banner::COLOURS).min_by_key(nearness);
        let makers = |&good: &Good| founders.iter().filter(|&&index| self.holdings[index].good == good).count();
        let emblem = Good::ALL.into_iter().max_by_key(makers).unwrap_or(Good::Grain);
        Banner { colour: colour.unwrap_or(first), pattern: dice.below(Banner::PATTERNS.into()) as u8, emblem }
    }
}
