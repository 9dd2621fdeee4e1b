//! The food ratio, and the growth or hunger that follows from it.

use super::People;
use crate::context::Context;
use crate::land::Map;
use crate::model::Tier;
use crate::rules::Rules;

/// The output of one cell of perfect soil.
const PERFECT_SOIL: u64 = u8::MAX as u64;

impl People {
    /// The output of fertile land as a percentage of what all settlements need (or one hamlet, if there are none).
    pub fn food_percent(&self, map: &Map, cx: &Context) -> u32 {
        let needs = &cx.rules.people.need;
        let need: u32 = self.settlements.iter().map(|settlement| needs[settlement.tier as usize]).sum();
        // Steward scales appetites to the land that it began with, so that every map makes a fair game.
        let (fed, by_output) = match self.first_output {
            Some(first_output @ 1..) => (cx.difficulty_rules().harvest, first_output),
            _ => (1, PERFECT_SOIL),
        };
        let ratio = map.output() * 100 * u64::from(fed) / (u64::from(need.max(needs[0])) * by_output);
        u32::try_from(ratio).unwrap_or(u32::MAX)
    }
}

/// The percentage of the fastest growth that this food ratio allows, if any.
pub(super) fn growth_rate(food: u32, rules: &Rules) -> Option<u32> {
    const SLOWEST: u32 = 30;
    let people = &rules.people;
    let surplus = food.checked_sub(people.growth_food)?;
    if food >= people.plenty_food {
        return Some(100);
    }
    Some(SLOWEST + (100 - SLOWEST) * surplus / (people.plenty_food - people.growth_food))
}

/// Damage a tick at a food ratio under 100.
pub(super) fn hunger(food: u32, tier: Tier, rules: &Rules) -> u32 {
    let people = &rules.people;
    (people.hunger[tier as usize] * (100 - food).min(people.hunger_depth)).div_ceil(people.hunger_depth)
}
