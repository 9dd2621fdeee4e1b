//! Keeps the records true to the world, and notes each difference that it finds as something that has happened.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Past, PeopleRecord, TownRecord};
use crate::chance::{Dice, Purpose};
use crate::model::{Cause, Event, EventKind, Good, LinkKind, NationId, Settlement, SettlementId, What};
use crate::names::start_of;
use crate::people::People;
use crate::society::{Society, name_for_people};

/// A disaster is blamed for a fall for this many years.
const AFTERMATH: u32 = 30;

impl Past {
    /// `events` are those since the last call, and give the causes. A new people is renamed in its own way of naming.
    pub(crate) fn observe(&mut self, events: &[Event], people: &People, society: &mut Society, seed: u64) {
        self.observe_falls(events);
        self.observe_new_peoples(events, people, society, seed);
        self.follow_the_user(people);
        for town in &people.settlements {
            self.observe_town(town, events, society);
        }
        self.observe_peoples(people, society);
        if events.iter().any(|event| matches!(event.kind, EventKind::Linked { kind: LinkKind::Ferry, .. })) {
            self.observe_ferries(society);
        }
    }

    fn town_mut(&mut self, index: usize) -> &mut TownRecord {
        &mut Arc::make_mut(&mut self.towns)[index]
    }

    /// The disaster that has harmed a settlement in this way, if it was one.
    fn blame(&mut self, town: SettlementId, cause: Cause) -> Option<usize> {
        let disaster = self.disasters.iter().rposition(|disaster| disaster.kind.cause() == cause)?;
        if self.trouble.as_ref().is_some_and(|trouble| trouble.disaster == disaster) {
            self.note_struck(town, disaster);
        }
        (self.disasters[disaster].year + AFTERMATH >= self.year && self.was_struck(town, disaster)).then_some(disaster)
    }

    fn observe_falls(&mut self, events: &[Event]) {
        for event in events.iter().filter(|event| matches!(event.kind, EventKind::Abandoned { .. })) {
            let Some((town, cause)) = event.settlement.zip(event.cause) else { continue };
            let Some(index) = self.town_index(town) else { continue };
            self.town_mut(index).fell = Some(self.year);
            let disaster = self.blame(town, cause);
            self.note(What::Fell { town, cause, disaster });
        }
    }

    /// A name or a place that the user changes holds in every year, and what the user removes never was.
    fn follow_the_user(&mut self, people: &People) {
        let ruins = people.ruins.iter().map(|ruin| (ruin.id, ruin.at, &ruin.name));
        let mut known = 0;
        for (id, at, name) in people.settlements.iter().map(|town| (town.id, town.at, &town.name)).chain(ruins) {
            let Some(index) = self.town_index(id) else { continue };
            known += 1;
            if (self.towns[index].at, &self.towns[index].name) != (at, name) {
                let record = self.town_mut(index);
                (record.at, record.name) = (at, name.clone());
            }
        }
        if known < self.towns.iter().filter(|town| !town.is_built_over).count() {
            self.forget_the_removed(people);
        }
    }

    fn forget_the_removed(&mut self, people: &People) {
        let is_removed = |town: &&TownRecord| people.name_of(town.id).is_none() && !town.is_built_over;
        let removed: Vec<_> = self.towns.iter().filter(is_removed).map(|town| town.id).collect();
        Arc::make_mut(&mut self.towns).retain(|town| !removed.contains(&town.id));
        // Others' stories hang on a people's forming and on a ruin's end, wherever those were.
        let is_shared = |what: &What| matches!(what, What::Formed { .. } | What::BuiltOver { .. });
        let is_kept = |what: &What| is_shared(what) || what.town().is_none_or(|town| !removed.contains(&town));
        Arc::make_mut(&mut self.happenings).retain(|one| is_kept(&one.what));
    }

    fn observe_town(&mut self, town: &Settlement, events: &[Event], society: &Society) {
        let (Some(index), Some(holding)) = (self.town_index(town.id), society.holding(town.id)) else { return };
        let TownRecord { tier, good, people, .. } = self.towns[index];
        if (tier, good, people) == (town.tier, holding.good, holding.nation) {
            return;
        }
        if town.tier > tier {
            self.note(What::Grew { town: town.id, tier: town.tier, suppliers: suppliers(town.id, society) });
        } else if town.tier < tier {
            let cause = events.iter().filter(|event| event.settlement == Some(town.id)).find_map(|event| event.cause);
            let disaster = cause.and_then(|cause| self.blame(town.id, cause));
            self.note(What::Shrank { town: town.id, tier: town.tier, cause, disaster });
        }
        if holding.good != good {
            self.note(What::Turned { town: town.id, good: holding.good });
        }
        if holding.nation != people {
            self.note(What::Sided { town: town.id, people: holding.nation, left: people });
        }
        let (year, record) = (self.year, self.town_mut(index));
        record.changed = if town.tier == tier { record.changed } else { year };
        (record.tier, record.good, record.people) = (town.tier, holding.good, holding.nation);
    }

    fn observe_new_peoples(&mut self, events: &[Event], people: &People, society: &mut Society, seed: u64) {
        for index in 0..society.nations.list.len() {
            let id = society.nations.list[index].id;
            if self.people(id).is_some() {
                continue;
            }
            let Some(cradle) = greatest(id, people, society).and_then(|town| self.town(town.id)) else { continue };
            let (town, set, parent) = (cradle.id, cradle.set, cradle.people);
            let namesake = self.namesake(cradle, society.members(Some(id)).iter().map(|&at| people.settlements[at].id));
            let nation = &mut society.nations.list[index];
            let is_new =
                |event: &Event| matches!(&event.kind, EventKind::PeopleFormed { name, .. } if *name == nation.name);
            if events.iter().any(is_new) {
                let mut dice = Dice::new(seed, Purpose::Peoples, id.0.into());
                let is_taken = |name: &str| self.peoples.iter().any(|people| *people.name == *name);
                nation.name = name_for_people(&namesake, set, &mut dice, is_taken);
            }
            let (name, banner, formed) = (nation.name.clone(), nation.banner, self.year);
            let record = PeopleRecord { id, name, banner, set, custom: None, chief: Some(town), formed, ended: None };
            Arc::make_mut(&mut self.peoples).push(record);
            self.note(What::Formed { people: id, town, parent });
        }
    }

    /// The settlement that a new people is named after: its cradle, unless that would make it another people's twin.
    fn namesake(&self, cradle: &TownRecord, members: impl Iterator<Item = SettlementId>) -> Arc<str> {
        let is_used = |start: &str| self.peoples.iter().any(|one| one.ended.is_none() && one.name.contains(start));
        let mut towns = [cradle].into_iter().chain(members.filter_map(|id| self.town(id)));
        towns.find(|town| town.set == cradle.set && !is_used(&start_of(&town.name))).unwrap_or(cradle).name.clone()
    }

    fn observe_peoples(&mut self, people: &People, society: &Society) {
        for index in 0..self.peoples.len() {
            let PeopleRecord { id, custom, chief, ended: None, .. } = self.peoples[index] else { continue };
            let Some(nation) = society.nations.get(id) else {
                Arc::make_mut(&mut self.peoples)[index].ended = Some(self.year);
                self.note(What::Ended { people: id });
                continue;
            };
            if let Some(taken) = nation.custom.filter(|&taken| Some(taken) != custom) {
                Arc::make_mut(&mut self.peoples)[index].custom = Some(taken);
                self.note(What::TookCustom { people: id, custom: taken });
            }
            let is_member = |town: &&Settlement| society.holding(town.id).is_some_and(|land| land.nation == Some(id));
            let chief_tier = chief.and_then(|chief| people.get(chief)).filter(is_member).map(|town| town.tier);
            if let Some(rival) = greatest(id, people, society).filter(|rival| Some(rival.tier) > chief_tier) {
                Arc::make_mut(&mut self.peoples)[index].chief = Some(rival.id);
                self.note(What::Led { people: id, town: rival.id });
            }
        }
    }

    fn observe_ferries(&mut self, society: &Society) {
        for ferry in society.links.iter().filter(|link| link.kind == LinkKind::Ferry) {
            let what = What::Ferried { town: ferry.to, to: ferry.from };
            if !self.happenings.iter().any(|one| one.what == what) {
                self.note(what);
            }
        }
    }
}

/// A people's largest settlement, and of those the oldest.
fn greatest<'a>(nation: NationId, people: &'a People, society: &Society) -> Option<&'a Settlement> {
    let members =
        people.settlements.iter().zip(&society.holdings).filter(|(_, holding)| holding.nation == Some(nation));
    members.map(|(town, _)| town).max_by_key(|town| (town.tier, Reverse(town.id)))
}

fn suppliers(town: SettlementId, society: &Society) -> Vec<(SettlementId, Good)> {
    let own = society.holding(town).map(|holding| holding.good);
    let neighbours = society.links.iter().filter_map(|link| society.holding(link.beyond(town)?));
    let mut suppliers: Vec<(SettlementId, Good)> = Vec::new();
    for neighbour in neighbours {
        if Some(neighbour.good) != own && suppliers.iter().all(|&(_, good)| good != neighbour.good) {
            suppliers.push((neighbour.id, neighbour.good));
        }
    }
    suppliers
}
