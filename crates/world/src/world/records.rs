//! A world's names and its history: reading them, and keeping them up to date.

use std::sync::Arc;

use super::parts::World;
use crate::model::{Cell, Landmark, Origin, SettlementId, Tier, What};
use crate::names::{NameSet, Names};
use crate::past::{Past, TownRecord};
use crate::places::setting_of;
use crate::support::task::Progress;

#[doc(hidden)]
impl World {
    /// Its history, once years have passed in it.
    pub fn past(&self) -> Option<&Past> {
        self.past.as_ref()
    }

    /// How far from its settlement a land usually reaches, in cells.
    pub fn land_reach(&self) -> i32 {
        self.cx.rules.trade.reach * self.cx.rules.stretch.unwrap_or(100) as i32 / 100
    }

    /// Every landmark that has ever been named.
    pub fn landmarks(&self) -> &[Landmark] {
        &self.places.landmarks
    }

    /// How its places are named, once any landmark is.
    pub fn names(&self) -> Option<&Names> {
        self.places.is_named().then_some(&self.places.names)
    }

    /// Names all that is new in this way from now on, and its landmarks now.
    pub async fn name_places(&mut self, names: Names, progress: Progress) {
        let relief = self.relief().within(progress).await;
        self.places.choose_names(names, &self.map, self.cx.seed);
        self.places.name_landmarks(&relief, &self.map, &self.people, self.cx.seed);
    }

    /// Gives a settlement or a ruin a new name, in the way that its part of the map is named.
    pub fn name_afresh(&mut self, at: Cell) {
        let name = self.name_for_settlement(at, self.places.set_at(at));
        // A cell with nothing on it needs no name.
        _ = self.people.rename(at, &name);
    }

    /// What ended a ruin that is older than any history, if that is remembered.
    pub fn remembered_end(&self, id: SettlementId) -> Option<&str> {
        self.memory.end_of(id)
    }
}

impl World {
    pub(crate) fn name_for_settlement(&self, at: Cell, set: NameSet) -> Arc<str> {
        let gone = self.past.iter().flat_map(|past| past.towns.iter()).filter(|town| town.is_built_over);
        let others = self.people.named().chain(gone.map(|town| (town.at, &town.name)));
        self.places.name_for_settlement((at, set), others, &self.map, self.cx.seed)
    }

    /// Enters into the history each settlement that is not yet in it. Its `set` is else that of its part of the map.
    pub(crate) fn enter_newcomers(&mut self, origin: Origin, set: Option<NameSet>) {
        let Some(past) = &mut self.past else { return };
        let newest = past.towns.last().map(|town| town.id);
        let first = self.people.settlements.partition_point(|town| Some(town.id) <= newest);
        for (town, holding) in self.people.settlements.iter().zip(&self.society.holdings).skip(first) {
            let relief = self.surveyor.relief(&self.map, self.cx.seed).finish();
            let (setting, landmark) = setting_of(town.at, &self.places, &relief, &self.map);
            Arc::make_mut(&mut past.towns).push(TownRecord {
                id: town.id,
                at: town.at,
                name: town.name.clone(),
                set: set.unwrap_or(self.places.set_at(town.at)),
                tier: Tier::Hamlet,
                good: holding.good,
                people: None,
                founded: past.year,
                changed: past.year,
                fell: None,
                is_built_over: false,
            });
            past.note(What::Founded { town: town.id, origin, setting, landmark, good: holding.good });
            let lies_under = |old: &TownRecord| old.at == town.at && old.fell.is_some() && !old.is_built_over;
            if let Some(index) = past.towns.iter().position(lies_under) {
                Arc::make_mut(&mut past.towns)[index].is_built_over = true;
                past.note(What::BuiltOver { town: past.towns[index].id, by: town.id });
            }
        }
    }

    /// Brings the history up to date with the events from this one on.
    pub(super) fn keep_records(&mut self, first: usize) {
        self.enter_newcomers(Origin::Unknown, None);
        if let Some(past) = &mut self.past {
            past.observe(&self.events[first..], &self.people, &mut self.society, self.cx.seed);
        }
    }

    /// While years pass, nobody is there to take the events.
    pub(crate) fn record_and_forget_events(&mut self) {
        self.follow_events(0);
        self.events.clear();
    }
}
