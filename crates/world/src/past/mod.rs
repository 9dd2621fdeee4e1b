//! A world's history: all that has happened in its years, and everyone that it happened to.

mod observing;
mod scar;

use std::sync::Arc;

pub(crate) use scar::Scar;
use serde::{Deserialize, Serialize};

use crate::model::{Banner, Cell, Custom, Disaster, Good, Happening, NationId, SettlementId, Tier, What};
use crate::names::NameSet;
use crate::places::Unit;
use crate::support::field::Extent;

/// A settlement that stands or once stood, as it was last seen.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names of the fields say it all")]
pub struct TownRecord {
    pub id: SettlementId,
    pub at: Cell,
    pub name: Arc<str>,
    /// The set in which its settlers name the places that they found.
    pub set: NameSet,
    pub tier: Tier,
    pub good: Good,
    pub people: Option<NationId>,
    pub founded: u32,
    /// The year in which it last rose or fell a tier.
    pub(crate) changed: u32,
    pub fell: Option<u32>,
    pub(crate) is_built_over: bool,
}

/// A people that lasts or once did, as it was last seen.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names of the fields say it all")]
pub struct PeopleRecord {
    pub id: NationId,
    pub name: Arc<str>,
    pub banner: Banner,
    pub set: NameSet,
    pub custom: Option<Custom>,
    pub chief: Option<SettlementId>,
    pub formed: u32,
    pub ended: Option<u32>,
}

/// A drought, famine or plague that goes on next year. Between years it is off the map, so that it harms nobody there.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Trouble {
    pub disaster: usize,
    /// Its last year.
    pub until: u32,
    /// How far a drought or famine reaches, in units.
    pub reach: i32,
    pub sick: Vec<SettlementId>,
}

/// A world's history. A clone is cheap.
#[derive(Clone, Serialize, Deserialize)]
pub struct Past {
    pub(crate) year: u32,
    pub(crate) unit: Unit,
    /// In order of their ids.
    pub(crate) towns: Arc<Vec<TownRecord>>,
    pub(crate) peoples: Arc<Vec<PeopleRecord>>,
    pub(crate) disasters: Arc<Vec<Disaster>>,
    pub(crate) happenings: Arc<Vec<Happening>>,
    /// Oldest first.
    pub(crate) scars: Vec<Arc<Scar>>,
    pub(crate) trouble: Option<Trouble>,
}

impl Past {
    pub(crate) fn new(unit: Unit) -> Self {
        Self {
            year: 0,
            unit,
            towns: Arc::default(),
            peoples: Arc::default(),
            disasters: Arc::default(),
            happenings: Arc::default(),
            scars: Vec::new(),
            trouble: None,
        }
    }

    /// The year that it has reached.
    pub fn year(&self) -> u32 {
        self.year
    }

    /// Oldest first.
    pub fn happenings(&self) -> &[Happening] {
        &self.happenings
    }

    /// Oldest first.
    pub fn disasters(&self) -> &[Disaster] {
        &self.disasters
    }

    /// Every people that there has been, oldest first.
    pub fn peoples(&self) -> &[PeopleRecord] {
        &self.peoples
    }

    /// `None` if the user has removed it.
    pub fn town(&self, id: SettlementId) -> Option<&TownRecord> {
        self.town_index(id).map(|index| &self.towns[index])
    }

    /// The people with this id.
    pub fn people(&self, id: NationId) -> Option<&PeopleRecord> {
        self.peoples.iter().find(|people| people.id == id)
    }

    pub(crate) fn town_index(&self, id: SettlementId) -> Option<usize> {
        self.towns.binary_search_by_key(&id, |town| town.id).ok()
    }

    pub(crate) fn note(&mut self, what: What) {
        Arc::make_mut(&mut self.happenings).push(Happening { year: self.year, what });
    }

    /// Notes that a disaster has reached a settlement, unless that is known.
    pub(crate) fn note_struck(&mut self, town: SettlementId, disaster: usize) {
        if !self.was_struck(town, disaster) {
            self.note(What::Struck { town, disaster });
        }
    }

    fn was_struck(&self, town: SettlementId, disaster: usize) -> bool {
        let mut since = self.happenings.iter().rev().take_while(|one| one.what != What::Began { disaster });
        since.any(|one| one.what == What::Struck { town, disaster })
    }

    /// On a copy of its map at another size, where every year shows the land as it is now.
    pub(crate) fn resized(&self, from: Extent, to: Extent) -> Self {
        let mut past = Self { scars: Vec::new(), ..self.clone() };
        past.unit =
            Unit((self.unit.0 * to.0.max(to.1) as u32 / from.0.max(from.1) as u32).clamp(Unit::LEAST, Unit::MOST));
        Arc::make_mut(&mut past.towns).iter_mut().for_each(|town| town.at = town.at.resized(from, to));
        Arc::make_mut(&mut past.disasters).iter_mut().for_each(|disaster| disaster.at = disaster.at.resized(from, to));
        past
    }
}
