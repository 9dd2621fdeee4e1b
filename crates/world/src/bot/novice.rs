//! The novice: the right power at the oldest threat, with no thought for what else it hits.

use std::cmp::Reverse;

use super::{can_afford, glances_every, shaper};
use crate::chance::Purpose;
use crate::hazards::sea::Lane;
use crate::model::{Command, Power, TICKS_PER_SECOND, Tier};
use crate::world::World;

#[derive(Clone, Copy)]
pub(super) struct Reflexes {
    delay: u64,
    aim_error: i32,
}

pub(super) const CLUMSY: Reflexes = Reflexes { delay: 3 * TICKS_PER_SECOND, aim_error: 3 };
pub(super) const SHARP: Reflexes = Reflexes { delay: 0, aim_error: 0 };

pub(super) fn decide(world: &World, reflexes: Reflexes) -> Option<Command> {
    answer(world, reflexes).or_else(|| pick(world, reflexes)).or_else(|| take_counsel(world, reflexes))
}

/// The site that shows most goods, or a people's first choice.
fn pick(world: &World, reflexes: Reflexes) -> Option<Command> {
    let offer = world.offer().filter(|offer| world.now() >= offer.since + reflexes.delay);
    if let Some(site) = offer.and_then(|offer| offer.sites.iter().max_by_key(|site| site.goods.count())) {
        return Some(Command::Land { at: site.at });
    }
    let mut noticed = world.nations().iter().filter(|nation| world.now() >= nation.since + 2 * reflexes.delay);
    noticed
        .find_map(|nation| Some(Command::Custom { people: nation.name.to_string(), custom: *nation.choices.first()? }))
}

/// When all is calm, it inspects one of the settlements that are nearest to being cities, and does what it is told.
fn take_counsel(world: &World, reflexes: Reflexes) -> Option<Command> {
    const LOOKS_EVERY: u64 = 4 * TICKS_PER_SECOND;
    const LOOKED_AT: usize = 3;
    let rules = world.rules();
    let is_rich = can_afford(world, rules.power_cost(Power::Volcano) + shaper::RESERVE);
    if !world.cx.is_peoples() || !glances_every(world, LOOKS_EVERY) || !is_rich || !shaper::is_quiet(world) {
        return None;
    }
    let (mut short, enough): (Vec<_>, Vec<_>) =
        world.settlements().iter().partition(|town| town.limit < Some(Tier::City));
    if enough.len() > rules.steward.goal_cities || !world.outbreaks().is_empty() {
        return None;
    }
    short.sort_by_key(|town| Reverse((town.limit, town.tier)));
    let mut dice = world.cx.dice(Purpose::Bot);
    let town = dice.pick(&short[..short.len().min(LOOKED_AT)])?;
    let command = world.counsel(town.id)?.command?;
    let at = dice.cell_near(command.target()?, reflexes.aim_error.min(1));
    Some(if let Command::Cast { power, .. } = command {
        Command::cast(power, at)
    } else {
        Command::Erase { at, radius: None }
    })
}

fn answer(world: &World, reflexes: Reflexes) -> Option<Command> {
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
    if !glances_every(world, reflexes.delay.max(LOOKS_EVERY)) {
        return None;
    }
    world
        .lanes()
        .into_iter()
        .find(|lane| !lane.guarded && lane.landfall.is_some() && (lane.gun || world.guns().is_empty()))
}
