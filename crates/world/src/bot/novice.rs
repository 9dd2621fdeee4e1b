//! The novice: the right power at the oldest threat, with no thought for what else it hits.

use super::{can_afford, glances_every, shaper};
use crate::chance::Purpose;
use crate::hazards::sea::Lane;
use crate::model::{Command, Power, Siting, TICKS_PER_SECOND, Tier};
use crate::society::Site;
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

/// The site whose row speaks of a city, or else shows most goods; or a people's first choice.
fn pick(world: &World, reflexes: Reflexes) -> Option<Command> {
    let offer = world.offer().filter(|offer| world.now() >= offer.since + reflexes.delay);
    let cities = |site: &Site| {
        let is_city = |tier| i32::from(tier == Tier::City);
        site.changes.iter().map(|change| is_city(change.limit.1) - is_city(change.limit.0)).sum::<i32>().signum()
    };
    let sites =
        offer.iter().flat_map(|offer| offer.sites.iter().filter(|site| offer.mover.is_none() || cities(site) >= 0));
    if let Some(site) = sites.max_by_key(|site| (cities(site), site.goods.count())) {
        return Some(Command::Land { at: site.at });
    }
    let mut noticed = world.nations().iter().filter(|nation| world.now() >= nation.since + 2 * reflexes.delay);
    noticed
        .find_map(|nation| Some(Command::Custom { people: nation.name.to_string(), custom: *nation.choices.first()? }))
}

/// When all is calm, it inspects a settlement that is cut off or near to being a city, and does what it is told.
fn take_counsel(world: &World, reflexes: Reflexes) -> Option<Command> {
    const LOOKS_EVERY: u64 = 4 * TICKS_PER_SECOND;
    let rules = world.rules();
    let is_rich = can_afford(world, rules.power_cost(Power::Volcano) + shaper::RESERVE);
    if !world.cx.is_peoples()
        || !glances_every(world, LOOKS_EVERY)
        || !is_rich
        || !shaper::is_quiet(world)
        || !world.outbreaks().is_empty()
    {
        return None;
    }
    let mut dice = world.cx.dice(Purpose::Bot);
    let cut_off =
        world.settlements().iter().filter(|town| world.siting_now(town) != Siting::Sound && world.storms().is_empty());
    let repair = dice.pick(&Vec::from_iter(cut_off)).and_then(|town| world.suggest_repair(town));
    let command = repair.or_else(|| world.counsel(dice.pick(&shaper::hopefuls(world))?.id)?.command)?;
    let at = dice.cell_near(command.target()?, reflexes.aim_error.min(1));
    Some(match command {
        Command::Cast { power, .. } => Command::cast(power, at),
        Command::Paint { .. } => Command::Paint { at, radius: None },
        _ => Command::Erase { at, radius: None },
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
