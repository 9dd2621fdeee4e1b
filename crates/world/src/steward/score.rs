//! The score.

use crate::context::Context;
use crate::model::{Outcome, TICKS_PER_SECOND};
use crate::people::People;

/// Points for the people who are alive, less some for each ruin. A win adds a prize that is larger the sooner it
/// came; any other game adds a little for how long it lasted.
pub(crate) fn score(people: &People, outcome: Option<Outcome>, cx: &Context) -> u32 {
    const BY_TIER: [u32; 4] = [10, 30, 80, 200];
    const RUIN: u32 = 20;
    const WIN: u32 = 2_000;
    const EACH_SECOND_SPARED: u32 = 3;
    const SECONDS_A_POINT: u32 = 3;
    let alive: u32 = people.settlements.iter().map(|settlement| BY_TIER[settlement.tier as usize]).sum();
    let spared = (cx.rules.steward.time_limit.saturating_sub(cx.now) / TICKS_PER_SECOND) as u32;
    let lasted = (cx.now.min(cx.rules.steward.time_limit) / TICKS_PER_SECOND) as u32;
    let prize =
        if outcome == Some(Outcome::Won) { WIN + spared * EACH_SECOND_SPARED } else { lasted / SECONDS_A_POINT };
    let points = alive.saturating_sub(people.ruins.len() as u32 * RUIN) + prize;
    points * cx.difficulty_rules().score / 100
}
