//! The people: their settlements and ruins, and how they fare from tick to tick.

mod food;
mod founding;
mod growth;
mod names;
mod siting;

use std::sync::Arc;

pub(crate) use founding::{MAX_SETTLEMENTS, is_good_site, is_spaced, room_for_settlements};
pub(crate) use growth::{Hardship, condition, crises_in, shrink};
use serde::{Deserialize, Serialize};
pub(crate) use siting::{has_sea_near, siting};

use crate::context::Context;
use crate::land::Map;
use crate::model::{
    Cause, Cell, Event, EventKind, Rect, Refusal, Ruin, Settlement, SettlementId, TICKS_PER_SECOND, Tier, checked_text,
};

/// The oldest ruins crumble away past this.
const MAX_RUINS: usize = 2_000;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct People {
    /// Oldest first, and so in order of their ids.
    pub settlements: Vec<Settlement>,
    pub ruins: Arc<Vec<Ruin>>,
    /// Whether they found settlements unasked.
    pub settlers: bool,
    pub next_founding: u64,
    /// How many settlements there have ever been, which is also the last id.
    pub foundings: u64,
    /// In a game, the realm's output before anything touched it.
    pub first_output: Option<u64>,
}

impl Default for People {
    fn default() -> Self {
        Self {
            settlements: Vec::new(),
            ruins: Arc::default(),
            settlers: true,
            next_founding: TICKS_PER_SECOND,
            foundings: 0,
            first_output: None,
        }
    }
}

impl People {
    pub fn index_of(&self, id: SettlementId) -> Option<usize> {
        self.settlements.binary_search_by_key(&id, |settlement| settlement.id).ok()
    }

    pub fn get(&self, id: SettlementId) -> Option<&Settlement> {
        self.index_of(id).map(|index| &self.settlements[index])
    }

    /// The name of a settlement or a ruin.
    pub fn name_of(&self, id: SettlementId) -> Option<&Arc<str>> {
        let ruin = || self.ruins.iter().find(|ruin| ruin.id == id).map(|ruin| &ruin.name);
        self.get(id).map(|settlement| &settlement.name).or_else(ruin)
    }

    pub fn settlement_at(&self, cell: Cell) -> Option<&Settlement> {
        self.settlements.iter().find(|settlement| settlement.at == cell)
    }

    pub fn settlement_at_mut(&mut self, cell: Cell) -> Option<&mut Settlement> {
        self.settlements.iter_mut().find(|settlement| settlement.at == cell)
    }

    pub fn nearest_settlement(&self, cell: Cell) -> Option<&Settlement> {
        self.settlements.iter().min_by_key(|settlement| settlement.at.distance_squared(cell))
    }

    /// The cells in an area on which a settlement stands.
    pub fn settled_cells(&self, area: Rect) -> Vec<Cell> {
        self.settlements.iter().map(|settlement| settlement.at).filter(|&cell| area.contains(cell)).collect()
    }

    pub fn count(&self, tier: Tier) -> usize {
        self.settlements.iter().filter(|settlement| settlement.tier == tier).count()
    }

    /// The sum of all settlements' ranks.
    pub fn prosperity(&self) -> u32 {
        self.settlements.iter().map(|settlement| settlement.tier.rank()).sum()
    }

    pub fn rename(&mut self, at: Cell, name: &str) -> Result<(), Refusal> {
        let name = checked_text(name)?;
        if let Some(settlement) = self.settlement_at_mut(at) {
            settlement.name = name;
        } else {
            let ruin = self.ruins.iter().position(|ruin| ruin.at == at).ok_or(Refusal::NothingThere)?;
            Arc::make_mut(&mut self.ruins)[ruin].name = name;
        }
        Ok(())
    }

    /// Removes the settlement or ruin on a cell, without a trace.
    pub fn remove(&mut self, at: Cell, map: &mut Map) -> Result<(), Refusal> {
        let before = self.settlements.len() + self.ruins.len();
        self.settlements.retain(|settlement| settlement.at != at);
        Arc::make_mut(&mut self.ruins).retain(|ruin| ruin.at != at);
        release(map, at);
        if self.settlements.len() + self.ruins.len() == before { Err(Refusal::NothingThere) } else { Ok(()) }
    }

    /// Moves the settlement or ruin on a cell, as it is.
    pub fn carry(&mut self, at: Cell, to: Cell, map: &mut Map, cx: &Context) -> Result<(), Refusal> {
        if self.named().any(|(taken, _)| taken == to) {
            return Err(Refusal::Occupied);
        }
        if let Some(settlement) = self.settlement_at_mut(at) {
            if !map.is_land(to) {
                return Err(Refusal::NeedsLand);
            }
            (settlement.at, settlement.harbour) = (to, has_sea_near(to, |cell| map.is_sea(cell), &cx.rules));
            release(map, at);
        } else {
            let ruin = self.ruins.iter().position(|ruin| ruin.at == at).ok_or(Refusal::NothingThere)?;
            Arc::make_mut(&mut self.ruins)[ruin].at = to;
        }
        Ok(())
    }

    /// Turns a settlement into a ruin.
    pub fn abandon(&mut self, index: usize, cause: Cause, map: &mut Map, cx: &Context, events: &mut Vec<Event>) {
        let settlement = self.settlements.remove(index);
        let kind = EventKind::Abandoned { name: settlement.name.clone(), tier: settlement.tier };
        events.push(Event { cause: Some(cause), ..cx.event_in(&settlement, kind) });
        let Settlement { id, at, name, .. } = settlement;
        let ruins = Arc::make_mut(&mut self.ruins);
        if ruins.len() >= MAX_RUINS {
            ruins.remove(0);
        }
        ruins.push(Ruin { id, at, name, since: cx.now });
        release(map, at);
    }
}

/// Lets the terrain rule have a cell that a settlement has held.
fn release(map: &mut Map, cell: Cell) {
    map.wake(Rect::around(cell, 0));
}
