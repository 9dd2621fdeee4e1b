//! The figures by which a world runs. Each world has its own: its game's, with whatever its level changes.

mod changes;
mod classic;
pub mod figures;
mod history;
mod peoples;
mod ways;

pub(crate) use changes::{Changes, Value};
pub use classic::BALANCE;
use figures::*;
pub use history::YEAR;
pub(crate) use ways::{Threat, Ways};

use crate::model::{
    Command, Crisis, Custom, Difficulty, Good, Goods, Power, Ruleset, Settlement, Storm, StormKind, Tier, Tile,
};

/// A world's figures. [`BALANCE`] holds Classic's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// The game that they are the rules of.
    pub ruleset: Ruleset,
    /// The time between terrain steps. Fixed.
    pub terrain_every: Ticks,
    /// How soil changes.
    pub soil: Soil,
    /// Settlements and their food.
    pub people: People,
    /// Drought, famine and plague.
    pub crises: Crises,
    /// The cure for plague.
    pub earthquake: Earthquake,
    /// The cure for drought.
    pub tsunami: Tsunami,
    /// The cure for famine.
    pub volcano: Volcano,
    /// Storms, gliders and reefs.
    pub storms: Storms,
    /// Steward's budget, goal and calendar.
    pub steward: Steward,
    /// Lands, goods and links, in Peoples.
    pub trade: Trade,
    /// How settlers come, in a game of Peoples.
    pub landings: Landings,
    /// How kinship gathers, in Peoples.
    pub kinship: Kinship,
    /// Calm, normal and harsh.
    pub levels: [DifficultyRules; 3],
    /// Only in a world with a history: how far its lands reach, as a percentage of what `trade` says.
    pub(crate) stretch: Option<Percent>,
}

/// Classic's.
impl Default for Rules {
    fn default() -> Self {
        BALANCE.clone()
    }
}

impl Rules {
    /// A game's usual figures.
    pub fn of(ruleset: Ruleset) -> Self {
        match ruleset {
            Ruleset::Classic => classic::CLASSIC,
            Ruleset::Peoples => peoples::PEOPLES,
        }
    }

    /// The figures of one difficulty.
    pub fn difficulty(&self, difficulty: Difficulty) -> &DifficultyRules {
        &self.levels[difficulty as usize]
    }

    /// The same with lands that reach further in this proportion, as far as the figures allow.
    pub(crate) fn with_lands_grown_by(&self, to: i32, from: i32) -> Self {
        let mut rules = self.clone();
        if self.ruleset == Ruleset::Peoples && self.stretch.is_none() {
            rules.trade.reach = (self.trade.reach * to / from).clamp(1, FURTHEST_REACH);
            rules.trade.water_reach = (self.trade.water_reach * to / from).min(FURTHEST_REACH / 2);
        }
        rules
    }

    /// A power's price in Steward.
    pub fn power_cost(&self, power: Power) -> u32 {
        match power {
            Power::Earthquake => self.earthquake.cost,
            Power::Tsunami => self.tsunami.cost,
            Power::Volcano => self.volcano.cost,
            Power::Reef => self.storms.reef_cost,
            Power::Eater => self.storms.eater_cost,
        }
    }

    /// A power's usual radius; for an earthquake, the beams' length.
    pub fn power_radius(&self, power: Power) -> i32 {
        match power {
            Power::Earthquake => self.earthquake.length,
            Power::Tsunami => self.tsunami.radius,
            Power::Volcano => self.volcano.radius,
            Power::Reef | Power::Eater => 0,
        }
    }

    /// What a command costs in Steward, or `None` if Steward does not allow it.
    pub fn cost(&self, command: &Command) -> Option<u32> {
        match *command {
            Command::Cast { power, radius: None, .. } => Some(self.power_cost(power)),
            Command::Paint { radius: None, .. } | Command::Erase { radius: None, .. } => Some(self.steward.brush_cost),
            Command::SetSettlers(_) | Command::Land { .. } | Command::Custom { .. } => Some(0),
            _ => None,
        }
    }

    /// Whether a cell is land that can be farmed.
    pub fn is_fertile(&self, tile: Tile) -> bool {
        tile.land && tile.fertility > self.soil.fertile_above
    }

    /// How close a settlement is to losing a tier.
    pub fn damage_percent(&self, settlement: &Settlement) -> u32 {
        (settlement.damage / (self.people.tier_damage / 100)).min(100)
    }

    /// How close a settlement is to the next tier; 100 for a city.
    pub fn growth_percent(&self, settlement: &Settlement) -> u32 {
        self.growth_needed(settlement.tier).map_or(100, |needed| (settlement.growth / (needed / 100)).min(100))
    }

    /// A storm's radius at a tick. A flood drowns all that it covers, so it grows from a point.
    pub fn storm_radius(&self, storm: &Storm, tick: u64) -> i32 {
        if storm.kind() != StormKind::Flood {
            return storm.radius;
        }
        let growth = self.storms.flood_growth;
        (storm.radius as u64 * tick.saturating_sub(storm.started).min(growth)).div_ceil(growth) as i32
    }

    /// The growth that it takes to leave a tier, in ticks at 100% of the fastest rate.
    pub(crate) fn growth_needed(&self, tier: Tier) -> Option<u32> {
        self.people.growth_time.get(tier as usize).map(|&ticks| ticks as u32 * 100)
    }

    /// How many different goods a settlement with this custom needs for a tier.
    pub(crate) fn goods_needed(&self, tier: Tier, custom: Option<Custom>) -> usize {
        match tier {
            Tier::Hamlet => 1,
            Tier::City if Ways::of(custom).trades_far => (self.trade.goods[2] + 1).min(Good::ALL.len()),
            _ => self.trade.goods[tier as usize - 1],
        }
    }

    /// The highest tier that these goods allow.
    pub(crate) fn tier_allowed(&self, goods: Goods, custom: Option<Custom>) -> Tier {
        let allowed = Tier::ALL.into_iter().take_while(|&tier| goods.count() >= self.goods_needed(tier, custom));
        allowed.last().unwrap_or(Tier::Hamlet)
    }

    /// Damage a tick to a settlement in a crisis.
    pub(crate) fn crisis_damage(&self, crisis: Crisis) -> u32 {
        match crisis {
            Crisis::Drought => self.crises.drought.damage,
            Crisis::Famine => self.crises.famine.damage,
            Crisis::Plague => self.crises.plague_damage,
        }
    }
}
