//! Bots with one idea each, which the game must not reward.

use std::iter::repeat_n;

use super::aim::{self, Care};
use super::{can_afford, glances_every, shaper};
use crate::chance::{Dice, Purpose, mix};
use crate::model::{Cell, Command, Crisis, Power, TICKS_PER_SECOND};
use crate::world::World;

const TRIES: usize = 200;

pub(super) fn random(world: &World) -> Option<Command> {
    let mut dice = world.cx.dice(Purpose::Bot);
    let power = *dice.pick(Power::ALL)?;
    (can_afford(world, world.rules().power_cost(power)) && dice.chance(10))
        .then(|| Command::cast(power, dice.cell_in(world.realm())))
}

pub(super) fn from_hand(world: &World, attempt: u64) -> Option<Command> {
    let tools: Vec<_> = world.hand().iter().flat_map(|held| repeat_n(held.tool, held.left as usize)).collect();
    let mut dice = Dice::new(world.seed(), Purpose::Bot, mix(attempt, tools.len() as u64));
    let view = world.level_view().unwrap_or(world.realm());
    let mut tries = (0..TRIES).filter_map(|_| Some(world.snap(dice.pick(&tools)?.at(dice.cell_in(view)))));
    tries.find(|command| world.footprint(command).refusal.is_none())
}

/// Cures famine well, and spends the rest on new land where it harms nobody.
pub(super) fn volcanoes(world: &World) -> Option<Command> {
    if !can_afford(world, world.rules().power_cost(Power::Volcano)) || !world.active_powers().is_empty() {
        return None;
    }
    let famines: Vec<_> = world.outbreaks().into_iter().filter(|outbreak| outbreak.crisis == Crisis::Famine).collect();
    if let Some(famine) = famines.first() {
        return Some(Command::cast(Power::Volcano, aim::best(world, famine, &famines, Care::ForTowns)?.at));
    }
    let mut dice = world.cx.dice(Purpose::Bot);
    let clearance = world.rules().volcano.radius + world.rules().people.harbour_reach;
    let is_lonely = |cell| world.people.nearest_settlement(cell).is_none_or(|town| !town.at.within(clearance, cell));
    let site = (0..TRIES).map(|_| dice.cell_in(world.realm())).find(|&cell| !world.tile(cell).land && is_lonely(cell));
    site.map(|site| Command::cast(Power::Volcano, site))
}

/// Raises the coast wherever that cuts no harbour off.
pub(super) fn land(world: &World) -> Option<Command> {
    if !can_afford(world, world.rules().steward.brush_cost) {
        return None;
    }
    let mut dice = world.cx.dice(Purpose::Bot);
    let shore = (0..TRIES).map(|_| dice.cell_in(world.realm())).filter(|&cell| world.map.is_shore(cell));
    shore.map(|at| Command::Paint { at, radius: None }).find(|dab| world.forecast(dab).harmed.is_empty())
}

/// Drops reefs in the water off the settlements.
pub(super) fn reefs(world: &World) -> Option<Command> {
    const OFFSHORE: i32 = 12;
    let mut dice = world.cx.dice(Purpose::Bot);
    let town = dice.pick(world.settlements()).filter(|_| can_afford(world, world.rules().power_cost(Power::Reef)))?;
    Some(world.snap(Command::cast(Power::Reef, dice.cell_near(town.at, OFFSHORE))))
}

/// Shapes the land with one tool, a little way from a settlement that lacks goods, with no thought for what will come of it.
pub(super) fn shape_blindly(world: &World, tool: fn(Cell) -> Command) -> Option<Command> {
    const AWAY: (i32, i32) = (8, 20);
    let cost = world.rules().cost(&tool(Cell::default()))?;
    if !glances_every(world, 3 * TICKS_PER_SECOND)
        || !shaper::is_quiet(world)
        || !can_afford(world, cost + shaper::RESERVE)
    {
        return None;
    }
    let mut dice = world.cx.dice(Purpose::Bot);
    let home = dice.pick(&shaper::hopefuls(world))?.at;
    let is_clear =
        |&cell: &Cell| world.tile(cell).land && world.settlements().iter().all(|town| !town.at.within(AWAY.0, cell));
    let place = (0..TRIES).map(|_| dice.cell_near(home, AWAY.1)).find(is_clear)?;
    Some(tool(place)).filter(|command| world.forecast(command).harmed.is_empty())
}
