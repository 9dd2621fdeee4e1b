//! Settlements: what they are, and how they fare from tick to tick.

mod food;
mod founding;
mod names;
mod repair;
mod siting;

use std::sync::Arc;

pub(crate) use founding::room_for_settlements;
pub use siting::Siting;

use crate::balance::BALANCE;
use crate::crisis::Crisis;
use crate::event::EventKind;
use crate::geometry::{Cell, Rect};
use crate::world::World;

/// The oldest ruins crumble away past this.
const MAX_RUINS: usize = 2_000;

/// A settlement's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Newly founded.
    Hamlet,
    /// The second tier.
    Village,
    /// The third tier.
    Town,
    /// The largest.
    City,
}

impl Tier {
    /// From the smallest up.
    pub const ALL: [Self; 4] = [Self::Hamlet, Self::Village, Self::Town, Self::City];

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["hamlet", "village", "town", "city"][self as usize]
    }

    /// 1 for a hamlet to 4 for a city.
    pub fn rank(self) -> u32 {
        self as u32 + 1
    }

    /// The growth that it takes to leave this tier, in ticks at 100% of the fastest rate.
    fn growth_needed(self) -> Option<u32> {
        BALANCE.people.growth_time.get(self as usize).map(|&ticks| ticks as u32 * 100)
    }
}

/// A place where people live.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settlement {
    /// Its cell, which stays land.
    pub at: Cell,
    /// Its name.
    pub name: Arc<str>,
    /// Its size.
    pub tier: Tier,
    /// In thousandths of a point; see [`Settlement::damage_percent`].
    pub damage: u32,
    /// If it has the plague, for how many spread ticks.
    pub plague: Option<u8>,
    /// Plague cannot reach it before this tick.
    pub immune_until: u64,
    /// Whether the land and sea around it can keep it.
    pub siting: Siting,
    /// Whether it was founded near the sea, and so needs it.
    pub harbour: bool,
    pub(crate) growth: u32,
}

impl Settlement {
    /// How close it is to losing a tier.
    pub fn damage_percent(&self) -> u32 {
        (self.damage / (BALANCE.people.tier_damage / 100)).min(100)
    }

    /// How close it is to the next tier; 100 for a city.
    pub fn growth_percent(&self) -> u32 {
        self.tier.growth_needed().map_or(100, |needed| (self.growth / (needed / 100)).min(100))
    }
}

/// What an abandoned settlement leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruin {
    /// Its cell, which may since have sunk.
    pub at: Cell,
    /// The settlement's name.
    pub name: Arc<str>,
    /// The tick at which it was abandoned.
    pub since: u64,
}

/// How a settlement fares: the answer to "why isn't it growing?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// A crisis is harming it.
    Stricken(Crisis),
    /// It has too little land around it. Raising land helps.
    Stranded,
    /// Its harbour is cut off from the sea. Sinking land helps.
    Landlocked,
    /// The food ratio is under 1.
    Hungry,
    /// There is enough food to live on, but too little to grow.
    ShortOfFood,
    /// It is growing, at this percentage of the fastest rate.
    Growing(u32),
    /// It is a city, and all is well.
    Thriving,
}

/// What hunger and a lost shore do to a settlement.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hardship {
    Harms,
    Spares,
}

impl World {
    /// Every settlement, oldest first.
    pub fn settlements(&self) -> &[Settlement] {
        &self.settlements
    }

    /// The settlement on a cell.
    pub fn settlement_at(&self, cell: Cell) -> Option<&Settlement> {
        self.settlements.iter().find(|settlement| settlement.at == cell)
    }

    /// How many settlements are of this tier.
    pub fn count(&self, tier: Tier) -> usize {
        self.settlements.iter().filter(|settlement| settlement.tier == tier).count()
    }

    /// Every ruin, oldest first.
    pub fn ruins(&self) -> &[Ruin] {
        &self.ruins
    }

    /// How one of this world's settlements fares.
    pub fn condition(&self, settlement: &Settlement) -> Condition {
        self.condition_at(self.food_percent(), settlement)
    }

    /// The sum of all settlements' ranks.
    pub(crate) fn prosperity(&self) -> u32 {
        self.settlements.iter().map(|settlement| settlement.tier.rank()).sum()
    }

    pub(crate) fn nearest_settlement(&self, cell: Cell) -> Option<&Settlement> {
        self.settlements.iter().min_by_key(|settlement| settlement.at.distance_squared(cell))
    }

    pub(crate) fn crises_in(&self, settlement: &Settlement) -> impl Iterator<Item = Crisis> + use<> {
        self.map.tile(settlement.at).crisis.into_iter().chain(settlement.plague.map(|_| Crisis::Plague))
    }

    fn condition_at(&self, food: u32, settlement: &Settlement) -> Condition {
        match (self.crises_in(settlement).next(), settlement.siting) {
            (Some(crisis), _) => Condition::Stricken(crisis),
            (None, Siting::Stranded) => Condition::Stranded,
            (None, Siting::Landlocked) => Condition::Landlocked,
            _ if food < 100 => Condition::Hungry,
            _ if settlement.tier == Tier::City => Condition::Thriving,
            _ => food::growth_rate(food).map_or(Condition::ShortOfFood, Condition::Growing),
        }
    }

    /// One tick of harm, healing and growth for every settlement.
    pub(crate) fn live(&mut self, hardship: Hardship) {
        let (people, food) = (&BALANCE.people, self.food_percent());
        for index in 0..self.settlements.len() {
            let settlement = &self.settlements[index];
            let condition = self.condition_at(food, settlement);
            let harm = match condition {
                Condition::Stricken(_) => self.crises_in(settlement).map(Crisis::damage).sum(),
                _ if hardship == Hardship::Spares => 0,
                Condition::Stranded | Condition::Landlocked => people.cut_off,
                Condition::Hungry => food::hunger(food, settlement.tier),
                Condition::ShortOfFood | Condition::Growing(_) | Condition::Thriving => 0,
            };
            let settlement = &mut self.settlements[index];
            settlement.damage =
                if harm > 0 { settlement.damage + harm } else { settlement.damage.saturating_sub(people.healing) };
            if let Condition::Growing(rate) = condition {
                settlement.growth += rate;
            }
        }
        // Backwards, since an abandoned settlement leaves the list.
        (0..self.settlements.len()).rev().for_each(|index| self.change_tier(index));
    }

    fn change_tier(&mut self, index: usize) {
        let settlement = &mut self.settlements[index];
        let (at, tier) = (settlement.at, settlement.tier);
        if settlement.damage >= BALANCE.people.tier_damage {
            let Some(tier) = (tier as usize).checked_sub(1).map(|lower| Tier::ALL[lower]) else {
                return self.abandon(index);
            };
            settlement.damage -= BALANCE.people.tier_damage;
            // The walls still stand, so rebuilding is quicker than building was.
            (settlement.tier, settlement.growth) = (tier, tier.growth_needed().unwrap_or(0) / 2);
            let name = settlement.name.clone();
            self.emit(at, EventKind::Shrank { name, tier });
        } else if tier.growth_needed().is_some_and(|needed| settlement.growth >= needed) {
            let (name, tier) = (settlement.name.clone(), Tier::ALL[tier as usize + 1]);
            (settlement.tier, settlement.growth) = (tier, 0);
            self.emit(at, EventKind::Grew { name, tier });
        }
    }

    pub(crate) fn abandon(&mut self, index: usize) {
        let Settlement { at, name, tier, .. } = self.settlements[index].clone();
        // First, while the chronicle can still see what ailed it.
        self.emit(at, EventKind::Abandoned { name: name.clone(), tier });
        self.settlements.remove(index);
        let ruins = Arc::make_mut(&mut self.ruins);
        if ruins.len() >= MAX_RUINS {
            ruins.remove(0);
        }
        ruins.push(Ruin { at, name, since: self.now });
        self.unlock(at);
    }

    /// Lets the terrain rule have a cell that a settlement has held.
    pub(crate) fn unlock(&mut self, cell: Cell) {
        self.map.wake(Rect::around(cell, 0));
    }
}
