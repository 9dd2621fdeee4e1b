//! The finale: while the cities stand, glider guns rise one after another.

use serde::{Deserialize, Serialize};

use super::board::Board;
use crate::chance::{Dice, Purpose};
use crate::hazards::sea::Gun;
use crate::model::{Age, EventKind, Rect, StormKind, TICKS_PER_SECOND, Tier};
use crate::rules::Rules;

const TRIES: usize = 80;
const FIRST_GUN_AFTER: u64 = 4 * TICKS_PER_SECOND;
/// No gun rises this close to the end, when its gliders could not land in time.
const LAST_GUN_BEFORE: u64 = 15 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Finale {
    pub(crate) started: u64,
    pub(crate) next_gun: u64,
}

impl Finale {
    pub(crate) fn ends(self, rules: &Rules) -> u64 {
        self.started + rules.steward.finale
    }
}

/// Begins the finale, breaks it off or raises its next gun.
pub(super) fn step(finale: &mut Option<Finale>, board: &mut Board) {
    let cx = board.cx;
    let has_its_cities = board.people.count(Tier::City) >= cx.rules.steward.goal_cities;
    match (finale.as_mut(), has_its_cities) {
        (None, false) => {}
        (None, true) => {
            *finale = Some(Finale { started: cx.now, next_gun: cx.now + FIRST_GUN_AFTER });
            board.emit(None, EventKind::AgeBegan { age: Age::Finale });
        }
        (Some(_), false) => {
            *finale = None;
            board.sea.sink_guns();
            board.emit(None, EventKind::FinaleBroken);
        }
        (Some(finale), true) => {
            let guns = cx.difficulty_rules().guns;
            if guns > 0 && cx.now >= finale.next_gun && cx.now + LAST_GUN_BEFORE < finale.ends(&cx.rules) {
                let gap = (cx.rules.steward.finale - LAST_GUN_BEFORE) / guns;
                finale.next_gun = cx.now + if raise_next_gun(board) { gap } else { 2 * TICKS_PER_SECOND };
            }
        }
    }
}

/// Raises a gun in open water if chance finds some, and otherwise where it sinks least. Says whether one rose.
fn raise_next_gun(board: &mut Board) -> bool {
    let mut dice = board.cx.dice(Purpose::Guns);
    if let Some(gun) = find_open_site(board, &mut dice) {
        board.sea.raise_gun(gun, board.cx, board.events);
        return true;
    }
    let storm = StormKind::ALL[dice.below(StormKind::ALL.len() as u32) as usize];
    let Some(site) = board.cheapest_gun_site(storm) else { return false };
    board.raise_gun_on(site);
    true
}

fn find_open_site(board: &Board, dice: &mut Dice) -> Option<Gun> {
    (0..TRIES).find_map(|_| {
        let gun = board.pick_approach(dice).into_iter().rev().map(Gun::behind).find(|gun| board.has_room_for(gun))?;
        let keep_out = gun.keep_out_under(&board.cx.rules);
        let is_crossed = board.lanes().iter().any(|lane| Rect::bounding([lane.from, lane.to]).overlaps(keep_out));
        if is_crossed || !board.is_fair_voyage(gun.shot()) || !board.spares_other_guns(&gun) {
            return None;
        }
        Some(gun)
    })
}
