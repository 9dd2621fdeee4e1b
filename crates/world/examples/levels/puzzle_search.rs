//! Solving a puzzle: placements are changed one at a time while that does no harm, and then moved to where a slip of
//! the hand matters least.

use rand_core::Rng;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use terra_world::{Bot, Command, World};

use crate::play::{Game, Move, distance, moved};

const STARTS: u64 = 64;
const CHANGES: usize = 500;
/// The most cells by which a placement is tried off its place.
pub const FURTHEST_NUDGE: i32 = 3;

pub fn below(dice: &mut Pcg32, limit: usize) -> usize {
    dice.next_u32() as usize % limit.max(1)
}

pub fn either_way(dice: &mut Pcg32, reach: i32) -> i32 {
    below(dice, 2 * reach as usize + 1) as i32 - reach
}

/// A solution that needs an exact cell is a fluke, and the search goes on past it.
pub fn solve(start: &World, old: &[Move]) -> Game {
    let old = Game::placing(start, &Vec::from_iter(old.iter().map(|(_, command)| command.clone())));
    let mut best = old.clone();
    for attempt in 0..STARTS {
        let mut game = climb(start, if attempt == 0 { old.clone() } else { Game::at_random(start, attempt) }, attempt);
        if game.is_perfect() {
            game = centred(start, without_spares(start, game));
            if game.nudged(start, 1).all(|nudged| nudged.is_perfect()) {
                return game;
            }
        }
        best = std::cmp::min_by_key(best, game, cost);
    }
    best
}

/// Of two that are as far from the goals, the one in which harm came later is the nearer.
fn cost(game: &Game) -> (u64, u32) {
    let harm = game.end.settlements().iter().map(|town| town.damage).sum();
    (distance(&game.end), harm)
}

fn commands(game: &Game) -> Vec<Command> {
    game.moves.iter().map(|(_, command)| command.clone()).collect()
}

fn climb(start: &World, mut game: Game, attempt: u64) -> Game {
    let mut dice = Pcg32::new(attempt, 0);
    for _ in 0..CHANGES {
        if game.is_perfect() {
            break;
        }
        let changed = Game::placing(start, &changed(start, commands(&game), &mut dice));
        if cost(&changed) <= cost(&game) {
            game = changed;
        }
    }
    game
}

fn changed(start: &World, mut commands: Vec<Command>, dice: &mut Pcg32) -> Vec<Command> {
    let (index, change) = (below(dice, commands.len()), below(dice, 10));
    if change < 4 && !commands.is_empty() {
        let reach = [2, 6][change % 2];
        commands[index] = moved(&commands[index], either_way(dice, reach), either_way(dice, reach));
        return commands;
    }
    if change < 9 && !commands.is_empty() {
        commands.remove(index);
    }
    if change > 4 {
        let mut world = start.clone();
        commands.retain(|command| world.apply(command).is_ok());
        let place = below(dice, commands.len() + 1);
        commands.splice(place..place, Bot::place_at_random(&world, dice.next_u64()));
    }
    commands
}

fn without_spares(start: &World, mut game: Game) -> Game {
    for index in (0..game.moves.len()).rev() {
        let mut fewer = commands(&game);
        fewer.remove(index);
        game = Some(Game::placing(start, &fewer)).filter(Game::is_perfect).unwrap_or(game);
    }
    game
}

fn centred(start: &World, mut game: Game) -> Game {
    let slips = |game: &Game| {
        let at = |cells| game.nudged(start, cells).filter(|nudged| !nudged.is_perfect()).count();
        Vec::from_iter((1..=FURTHEST_NUDGE).map(at))
    };
    let mut fewest = slips(&game);
    while fewest.iter().any(|&count| count > 0) {
        let near: Vec<_> = game.nudged(start, 1).filter(Game::is_perfect).collect();
        let judged = near.into_par_iter().map(|near| (slips(&near), near));
        match judged.min_by_key(|(slips, _)| slips.clone()).filter(|(slips, _)| *slips < fewest) {
            Some(better) => (fewest, game) = better,
            None => break,
        }
    }
    game
}
