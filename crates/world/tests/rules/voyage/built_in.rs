//! Every built-in level can be won, and only by playing it. The `levels` example measures the same with more games.

use std::collections::BTreeSet;

use rayon::prelude::*;
use terra_world::{Bot, BuiltIn, LevelKind, Settlement, TICKS_PER_SECOND, World};

use super::play::{Game, solution};

/// The names of the levels of a kind for which something does not hold.
fn those_that_fail(kind: LevelKind, holds: impl Fn(&BuiltIn, &World) -> bool + Sync) -> Vec<&'static str> {
    let levels = Vec::from_iter(BuiltIn::of_kind(kind)).into_par_iter();
    levels.filter(|one| !holds(one, &one.level.begin(None).unwrap())).map(|one| one.name).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn every_island_s_solution_has_three_stars_and_takes_3_to_12_minutes() {
    let failed = those_that_fail(LevelKind::Island, |island, start| {
        let moves = solution(&island.level);
        let game = Game::replay(start, &moves);
        let seconds = game.end.now() / TICKS_PER_SECOND;
        game.end.stars() == 3 && game.moves == moves && (180..=720).contains(&seconds)
    });
    assert_eq!(failed, NONE, "record them again with the `levels` example");
}

#[test]
fn every_puzzle_s_solution_has_three_stars_with_any_placement_a_cell_off() {
    let failed = those_that_fail(LevelKind::Puzzle, |puzzle, start| {
        let game = Game::replay(start, &solution(&puzzle.level));
        game.end.stars() == 3 && game.nudged(start, 1).all(|nudged| nudged.end.stars() == 3)
    });
    assert_eq!(failed, NONE, "record them again with the `levels` example");
}

#[test]
fn doing_nothing_and_playing_at_random_win_no_level() {
    for kind in [LevelKind::Island, LevelKind::Puzzle] {
        let is_lost = |start: &World, bot| !Game::by_bot(start, bot).is_won();
        assert_eq!(those_that_fail(kind, |_, start| is_lost(start, Bot::Idle) && is_lost(start, Bot::Random)), NONE);
    }
}

#[test]
fn few_random_tries_solve_a_puzzle() {
    const TRIES: u64 = 60;
    let lucky = |start: &World| (0..TRIES).filter(|&attempt| Game::at_random(start, attempt).is_won()).count() as u64;
    assert_eq!(those_that_fail(LevelKind::Puzzle, |_, start| lucky(start) * 100 <= 5 * TRIES), NONE);
}

#[test]
fn the_novice_wins_the_first_three_islands() {
    for island in BuiltIn::of_kind(LevelKind::Island).take(3) {
        assert!(Game::by_bot(&island.level.begin(None).unwrap(), Bot::Novice).is_won(), "{}", island.name);
    }
}

#[test]
fn the_chart_opens_every_island_from_the_first() {
    let mut open = BTreeSet::from([BuiltIn::all()[0].name]);
    for island in BuiltIn::of_kind(LevelKind::Island) {
        assert!(open.remove(island.name), "nothing before {} opens it", island.name);
        open.extend(island.opens);
    }
    assert!(open.is_empty(), "{open:?} are no later islands");
}

#[test]
fn every_level_says_what_it_is_and_every_puzzle_has_a_hint() {
    for BuiltIn { name, level, .. } in BuiltIn::all() {
        let world = level.begin(None).unwrap();
        assert_eq!((world.level_name(), world.level_blurb()), (Some(*name), Some(level.blurb())));
        assert!(!world.lessons().is_empty() && world.hints().is_empty() != world.is_puzzle(), "{name}");
        assert!(name.parse::<terra_world::Scenario>().is_err(), "{name} is a scenario's name");
    }
}

#[test]
fn no_island_starts_with_a_settlement_that_lacks_the_goods_for_its_size() {
    let has_its_goods = |town: &Settlement| town.limit.is_none_or(|limit| limit >= town.tier);
    assert_eq!(those_that_fail(LevelKind::Island, |_, start| start.settlements().iter().all(has_its_goods)), NONE);
}
