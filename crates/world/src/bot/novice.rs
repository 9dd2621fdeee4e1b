//! The novice: the right power at the oldest threat, with no thought for what else it hits.

use super::can_afford;
use crate::chance::Purpose;
use crate::hazards::sea::Lane;
use crate::model::{Command, Power, TICKS_PER_SECOND};
use crate::world::World;

#[derive(Clone, Copy)]
pub(super) struct Reflexes {
    delay: u64,
    aim_error: i32,
}

pub(super) const CLUMSY: Reflexes = Reflexes { delay: 3 * TICKS_PER_SECOND, aim_error: 3 };
pub(super) const SHARP: Reflexes = Reflexes { delay: 0, aim_error: 0 };

pub(super) fn decide(world: &World, reflexes: Reflexes) -> Option<Command> {
    if !world.active_powers().is_empty() || !can_afford(world, world.rules().power_cost(Power::Reef)) {
        return None;
    }
    let mut dice = world.cx.dice(Purpose::Bot);
    let Some(outbreak) = world.outbreaks().into_iter().next() else {
        let lane = open_lane(world, reflexes)?;
        let at = dice.cell_near(lane.from.midpoint(lane.to).midpoint(lane.to), reflexes.aim_error);
        return can_afford(world, world.rules().power_cost(lane.answer()))
            .then(|| world.snap(Command::cast(lane.answer(), at)));
    };
    let power = outbreak.crisis.cure();
    let is_noticed = u64::from(outbreak.age) * world.rules().crises.spread_every >= reflexes.delay;
    // The earthquake's ghost shows a hit, so even a novice is at most one cell off.
    let error = if power == Power::Earthquake { reflexes.aim_error.min(1) } else { reflexes.aim_error };
    (is_noticed && can_afford(world, world.rules().power_cost(power)))
        .then(|| Command::cast(power, dice.cell_near(outbreak.centre, error)))
}

/// A gun's lane, or with no guns about a glider's, that nothing guards. The novice looks to sea once in each delay.
fn open_lane(world: &World, reflexes: Reflexes) -> Option<Lane> {
    const LOOKS_EVERY: u64 = TICKS_PER_SECOND;
    if !world.now().is_multiple_of(reflexes.delay.max(LOOKS_EVERY)) {
        return None;
    }
    world
        .lanes()
        .into_iter()
        .find(|lane| !lane.guarded && lane.landfall.is_some() && (lane.gun || world.guns().is_empty()))
}
