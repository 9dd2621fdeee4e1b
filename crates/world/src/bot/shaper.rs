//! What the expert adds in Peoples: it picks sites and customs, and shapes the land with the energy that is left.

use std::cmp::Reverse;

use super::{can_afford, glances_every};
use crate::chance::Purpose;
use crate::model::{Command, Custom, Nation, Power, Settlement, TICKS_PER_SECOND, Tier};
use crate::society::{Network, Place, Prospect};
use crate::world::{Planner, World};

/// What a settlement is worth, by the goods that it lacks to be a city.
const WORTH: [i64; 4] = [100, 45, 16, 0];
/// What a good to spare adds.
const SPARE: i64 = 12;
/// The settlements that count in full: one more than wins.
const SPARE_CITIES: usize = 1;
/// The least that an idea must gain, and the least when the pool is about to overflow.
const LEAST_GAIN: [i64; 2] = [70, 12];
/// The energy that it keeps for the next crisis.
pub(super) const RESERVE: u32 = 22;
const PLANS_EVERY: u64 = 3 * TICKS_PER_SECOND;
const TRIES: usize = 3;

/// How near the settlements are to winning.
pub(super) fn worth(world: &World, network: &Network) -> i64 {
    let rules = world.rules();
    let each = network.nodes.iter().map(|node| {
        let grown = world.settlement(node.id).filter(|town| town.at == node.at).map_or(1, |town| town.tier.rank());
        let spare = node.goods.count() > rules.goods_needed(Tier::City, node.custom);
        (WORTH.get(node.lacks(rules)).unwrap_or(&0) + i64::from(spare) * SPARE) * i64::from(8 + grown) / 10
    });
    let mut each: Vec<i64> = each.collect();
    each.sort_unstable_by(|one, other| other.cmp(one));
    let best: i64 = each.iter().take(rules.steward.goal_cities + SPARE_CITIES).sum();
    3 * best + each.iter().sum::<i64>()
}

/// A site or a custom, if one is to be picked. It costs nothing.
pub(super) fn pick(world: &World) -> Option<Command> {
    const LOOKS_FOR: u64 = 2 * TICKS_PER_SECOND;
    if !glances_every(world, TICKS_PER_SECOND) {
        return None;
    }
    if world.offer().is_some_and(|offer| world.now() >= offer.since + LOOKS_FOR)
        && let Some(command) = pick_site(world)
    {
        return Some(command);
    }
    let nation =
        world.nations().iter().find(|nation| !nation.choices.is_empty() && world.now() >= nation.since + LOOKS_FOR)?;
    let prospect = world.prospect();
    let custom =
        nation.choices.iter().copied().rev().max_by_key(|&custom| worth_with(world, &prospect, nation, custom))?;
    Some(Command::Custom { people: nation.name.to_string(), custom })
}

fn pick_site(world: &World) -> Option<Command> {
    /// A link is worth something even if it brings nothing yet.
    const LINK: i64 = 25;
    let (offer, prospect) = (world.offer()?, world.prospect());
    let judged = offer.sites.iter().map(|site| {
        let (_, network) = prospect.sketch(prospect.layout.country.clone(), Some(site.at));
        (worth(world, &network), site.links.len() as i64 * LINK, site.at)
    });
    let (after, _, at) = judged.max_by_key(|&(worth, links, _)| worth + links)?;
    (offer.mover.is_none() || after > worth(world, &prospect.network)).then_some(Command::Land { at })
}

fn worth_with(world: &World, prospect: &Prospect, nation: &Nation, custom: Custom) -> i64 {
    let is_member = |place: &Place| world.holding(place.id).is_some_and(|holding| holding.nation == Some(nation.id));
    let places = prospect
        .layout
        .places()
        .map(|place| if is_member(&place) { Place { custom: Some(custom), ..place } } else { place });
    let layout = prospect.layout.changed_to(prospect.layout.country.clone(), places, world.rules());
    worth(world, &Network::of(&layout, |id| prospect.network.get(id).map(|node| node.good), world.rules()))
}

/// Whether nothing is under way that a plan should wait for.
pub(super) fn is_quiet(world: &World) -> bool {
    world.active_powers().is_empty() && world.society.reshaping.is_none() && world.offer().is_none()
}

/// The settlements that lack the goods to be cities, the nearest to it first; none if more than enough have them.
pub(super) fn hopefuls(world: &World) -> Vec<&Settlement> {
    let (mut short, enough): (Vec<_>, Vec<_>) =
        world.settlements().iter().partition(|town| town.limit < Some(Tier::City));
    short.sort_by_key(|town| Reverse((town.limit, town.tier)));
    short.truncate(if enough.len() > world.rules().steward.goal_cities {
        0
    } else {
        world.rules().steward.goal_cities
    });
    short
}

pub(super) fn shape(world: &World) -> Option<Command> {
    let reserve = if world.omens().is_empty() { RESERVE } else { RESERVE + 15 };
    let can_spare = |cost| can_afford(world, cost + reserve);
    if !glances_every(world, PLANS_EVERY) || !is_quiet(world) || !can_spare(world.rules().power_cost(Power::Volcano)) {
        return None;
    }
    let prospect = world.prospect();
    let settles = !is_a_shore_waiting(world, &prospect);
    let is_overflowing = can_afford(world, world.rules().steward.energy_cap * 9 / 10);
    let least_gain = LEAST_GAIN[usize::from(is_overflowing)];
    let planner = Planner { world, prospect: &prospect, area: world.realm(), settles, least_gain, tries: TRIES };
    let idea = planner.best(|network| worth(world, network), |_| true, &mut world.cx.dice(Purpose::Bot))?;
    can_spare(world.footprint(&idea.command).cost).then_some(idea.command)
}

/// Whether settlers have yet to come to a good shore that it has made.
fn is_a_shore_waiting(world: &World, prospect: &Prospect) -> bool {
    let newest = world.society.landings.new_shores.first();
    let site = newest.and_then(|&shore| prospect.site_on_new_shore(shore, &world.map));
    site.is_some_and(|site| site.links.len() >= 3)
}
