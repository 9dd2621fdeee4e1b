//! History and Super: a two-state rule whose cells carry marks. Odd states are alive, and even ones dead.
//!
//! History's seven states are the first seven of Super's, and behave the same.

use super::block::{self, BlockRule};
use super::{Block, MIDDLE};

pub(super) const HISTORY_STATES: u16 = 7;
pub(super) const SUPER_STATES: u16 = 26;
/// Never alive, and it kills the live cells beside it. No other state changes what lives.
pub(crate) const WALL: u8 = 6;

/// A set of states: a bit for each.
type Kinds = u32;

const fn kinds(states: &[u8]) -> Kinds {
    match states {
        [] => 0,
        [state, rest @ ..] => 1 << *state | kinds(rest),
    }
}

const LIVE: Kinds = 0xaaaa_aaaa;
const COLOURED_TRAILS: Kinds = kinds(&[9, 11]);
const TRAILLESS: Kinds = kinds(&[13, 15, 17, 19, 21, 23, 25]);

pub(super) fn next(rule: &BlockRule, block: Block) -> u8 {
    let neighbours = (0..block.len()).filter(|&place| rule.neighbourhood().has(place));
    let around = neighbours.fold(0, |around: Kinds, place| around | 1 << (block[place] % 32));
    let state = block[MIDDLE];
    let is_walled = around & kinds(&[WALL]) != 0;
    let is_favoured = rule.next_difference(block::bits(block, |state| state % 2 == 1), false);
    match state {
        7 | 8 | 13.. if is_walled => 0,
        _ if state % 2 == 1 && is_favoured && !is_walled => state,
        _ if state % 2 == 1 => after_death(state),
        WALL => WALL,
        4 | 8 if is_favoured => state - 1,
        _ if is_favoured => inherited(around & LIVE),
        _ => after_waiting(state, around),
    }
}

fn after_death(state: u8) -> u8 {
    match state {
        5 => 4,
        ..=11 => state + 1,
        _ => 0,
    }
}

/// A newborn takes its parents' colour if they agree on one. Marked parents, 3 and 7, may have no say.
fn inherited(parents: Kinds) -> u8 {
    let only = |voters: Kinds, colours: Kinds| voters.is_power_of_two() && voters & colours != 0;
    let without_marked = parents & !kinds(&[3]);
    let without_boundary = parents & !kinds(&[7]);
    if only(parents, COLOURED_TRAILS | TRAILLESS) {
        parents.ilog2() as u8
    } else if only(without_marked, TRAILLESS) {
        without_marked.ilog2() as u8
    } else if only(without_boundary, COLOURED_TRAILS) {
        without_boundary.ilog2() as u8
    } else if parents != 0 && without_boundary & !TRAILLESS == 0 {
        13
    } else {
        1
    }
}

/// What a dead cell does when it is not born. Only Super's labels do anything.
fn after_waiting(state: u8, around: Kinds) -> u8 {
    let touches = |kinds: Kinds| around & kinds != 0;
    match state {
        14 => 0,
        16 if touches(LIVE | kinds(&[14])) => 14,
        18 if touches(kinds(&[22])) => 22,
        20 if touches(kinds(&[18])) => 18,
        22 if touches(kinds(&[20])) => 20,
        24 if touches(LIVE | kinds(&[14, 18])) => 18,
        _ => state,
    }
}
