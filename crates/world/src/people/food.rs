//! The food ratio, and the growth or hunger that follows from it.

use super::Tier;
use crate::balance::BALANCE;
use crate::world::World;

/// The output of one cell of perfect soil.
const PERFECT_SOIL: u64 = u8::MAX as u64;

impl World {
    /// The output of fertile land as a percentage of what all settlements need (or one hamlet, if there are none).
    pub fn food_percent(&self) -> u32 {
        let needs = &BALANCE.people.need;
        let need: u32 = self.settlements.iter().map(|settlement| needs[settlement.tier as usize]).sum();
        // Steward scales appetites to the land that it began with, so that every map makes a fair game.
        let (fed, by_output) =
            self.game.as_ref().map_or((1, PERFECT_SOIL), |game| (game.level().harvest, game.first_output));
        let ratio = self.map.output() * 100 * u64::from(fed) / (u64::from(need.max(needs[0])) * by_output.max(1));
        u32::try_from(ratio).unwrap_or(u32::MAX)
    }
}

/// The percentage of the fastest growth that this food ratio allows, if any.
pub(super) fn growth_rate(food: u32) -> Option<u32> {
    const SLOWEST: u32 = 30;
    let people = &BALANCE.people;
    let surplus = food.min(people.plenty_food).checked_sub(people.growth_food)?;
    Some(SLOWEST + (100 - SLOWEST) * surplus / (people.plenty_food - people.growth_food))
}

/// Damage a tick at a food ratio under 100.
pub(super) fn hunger(food: u32, tier: Tier) -> u32 {
    let people = &BALANCE.people;
    (people.hunger[tier as usize] * (100 - food).min(people.hunger_depth)).div_ceil(people.hunger_depth)
}
