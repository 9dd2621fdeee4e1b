//! The expert: it takes the most urgent threat first, saves for it if it must, and mends what storms break.

use super::aim::{self, Care};
use super::can_afford;
use crate::hazards::Outbreak;
use crate::hazards::sea::Lane;
use crate::model::{Cell, Command, Crisis, Settlement, Siting, TICKS_PER_SECOND};
use crate::world::World;

/// A lone glider can wait until it is this close to land.
const LAST_CALL: u64 = 9 * TICKS_PER_SECOND;

enum Need<'a> {
    Cure(&'a Outbreak),
    Guard(&'a Lane),
    Mend(&'a Settlement),
}

/// What the expert makes of the threats.
pub(super) enum Answer {
    Now(Command),
    /// It saves for one, and does not fritter the pool away on something less.
    Saving,
    AllQuiet,
}

impl Answer {
    /// Its command, or if all is quiet whatever else there is to do.
    pub(super) fn or_else(self, pastime: impl FnOnce() -> Option<Command>) -> Option<Command> {
        match self {
            Self::Now(command) => Some(command),
            Self::Saving => None,
            Self::AllQuiet => pastime(),
        }
    }
}

pub(super) fn answer(world: &World, care: Care) -> Answer {
    if !can_afford(world, world.rules().steward.brush_cost.min(world.rules().storms.reef_cost)) {
        return Answer::Saving;
    }
    let (outbreaks, lanes) = (world.outbreaks(), world.lanes());
    let cures = outbreaks.iter().filter(|outbreak| !is_being_cured(world, outbreak)).map(Need::Cure);
    let guards = lanes.iter().filter(|lane| !lane.guarded).map(Need::Guard);
    let mends = world.settlements().iter().filter(|town| is_cut_off(world, town)).map(Need::Mend);
    let mut needs: Vec<_> =
        cures.chain(guards).chain(mends).filter_map(|need| Some((urgency(world, &need)?, need))).collect();
    needs.sort_by_key(|(urgency, _)| std::cmp::Reverse(*urgency));
    for (_, need) in needs {
        if !can_afford(world, cost(world, &need)) {
            return Answer::Saving;
        }
        let command = match need {
            Need::Cure(outbreak) => {
                aim::best(world, outbreak, &outbreaks, care).map(|aim| Command::cast(outbreak.crisis.cure(), aim.at))
            }
            Need::Guard(lane) => world.suggest_site(lane).map(|site| Command::cast(lane.answer(), site)),
            Need::Mend(town) => world.suggest_repair(town),
        };
        if let Some(command) = command.filter(|command| world.allows(command)) {
            return Answer::Now(command);
        }
    }
    Answer::AllQuiet
}

/// In Peoples a dab is dear, so it looks whether the last has done the job.
fn is_cut_off(world: &World, town: &Settlement) -> bool {
    town.siting != Siting::Sound && !(world.cx.is_peoples() && world.siting_now(town) == Siting::Sound)
}

fn cost(world: &World, need: &Need) -> u32 {
    match need {
        Need::Cure(outbreak) => world.rules().power_cost(outbreak.crisis.cure()),
        Need::Guard(lane) => world.rules().power_cost(lane.answer()),
        Need::Mend(_) => world.rules().steward.brush_cost,
    }
}

fn is_being_cured(world: &World, outbreak: &Outbreak) -> bool {
    let mut cures = world.active_powers().iter().filter(|active| active.power == outbreak.crisis.cure());
    cures.any(|active| outbreak.cells.iter().any(|&cell| active.at.within(active.radius + 1, cell)))
}

/// How much the settlements within `reach` of `place` matter.
fn stake(world: &World, place: Cell, reach: i32) -> u32 {
    world.settlements().iter().filter(|town| place.within(reach, town.at)).map(|town| town.tier.rank()).sum()
}

/// How soon a need must be met, or `None` if it is best left for now.
fn urgency(world: &World, need: &Need) -> Option<u32> {
    match need {
        Need::Cure(outbreak) => {
            let base = match outbreak.crisis {
                Crisis::Drought => 60,
                Crisis::Famine => 55,
                Crisis::Plague => 50,
            };
            Some(base + stake(world, outbreak.centre, 6) * 3)
        }
        Need::Guard(lane) => {
            let stake = stake(world, lane.landfall?, world.rules().storms.radius);
            if lane.gun {
                let lands_in_time = world.finale_ticks_left().is_none_or(|left| left > lane.ticks_left + LAST_CALL);
                return lands_in_time.then_some(if lane.ticks_left > LAST_CALL { 58 } else { 80 });
            }
            let is_gunfire = world.guns().iter().any(|gun| gun.heading == lane.heading && gun.storm == lane.storm);
            (stake > 0 && !is_gunfire && lane.ticks_left > 3 * TICKS_PER_SECOND)
                .then_some(if lane.ticks_left > LAST_CALL { 20 } else { 40 + stake * 3 })
        }
        Need::Mend(town) => {
            let is_calm = world.storms().iter().all(|storm| !storm.at.within(storm.radius + 4, town.at));
            let is_cool = world.active_powers().iter().all(|active| !active.at.within(active.radius + 4, town.at));
            (is_calm && is_cool).then_some(town.tier.rank() * 20)
        }
    }
}
