//! The tables of `docs/levels.md`.

use rayon::prelude::*;
use terra_world::{Bot, BuiltIn, Difficulty, Level, LevelKind, TICKS_PER_SECOND, Time, World};

use crate::play::{Game, solution};
use crate::puzzle_search::FURTHEST_NUDGE;

/// Games of an island for each bot: the level's own seed, and those that follow it.
const SEEDS: u64 = 20;
const TRIES: u64 = 1_000;
/// The islands that the novice must win, from the first.
const GENTLE_ISLANDS: usize = 3;

/// A row's figures, each with whether it holds.
type Row = Vec<(String, bool)>;
/// Gives a row from a level, its start and its solution.
type Measure = fn(&Level, &World, &Game) -> Row;

/// Prints a table for each kind, and says whether all holds.
pub fn print(levels: &[Level]) -> bool {
    let tables: [(_, _, Measure); 2] = [
        (
            LevelKind::Island,
            "Island | Stars | Won at | Moves | Longest wait, s | Idle | Random | Novice | Expert",
            island,
        ),
        (
            LevelKind::Puzzle,
            "Puzzle | Stars | Runs for | Moves | Leeway | With every star | Idle | Random tries, %",
            puzzle,
        ),
    ];
    let mut holds = true;
    for (kind, heading, measure) in tables {
        println!("\n| {heading} |\n|{}", "---|".repeat(heading.split('|').count()));
        for level in levels.iter().filter(|level| level.kind() == kind) {
            let start = level.begin(None).expect("it has started before");
            let solved = Game::replay(&start, &solution(level));
            let mut row = vec![(solved.end.stars().to_string(), solved.is_perfect())];
            row.extend([Time(solved.end.now()).to_string(), solved.moves.len().to_string()].map(|text| (text, true)));
            row.extend(measure(level, &start, &solved));
            holds &= row.iter().all(|&(_, holds)| holds);
            let cells = row.into_iter().map(|(text, holds)| if holds { text } else { text + " **missed**" });
            println!("| {} | {} |", level.title(), Vec::from_iter(cells).join(" | "));
        }
    }
    holds
}

fn island(level: &Level, start: &World, solved: &Game) -> Row {
    let ticks: Vec<_> =
        [0].into_iter().chain(solved.moves.iter().map(|(tick, _)| *tick)).chain([solved.end.now()]).collect();
    let wait = ticks.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0) / TICKS_PER_SECOND;
    let is_gentle = BuiltIn::all().iter().take(GENTLE_ISLANDS).any(|gentle| gentle.level.title() == level.title());
    let wins = [Bot::Idle, Bot::Random, Bot::Novice, Bot::Expert].map(|bot| {
        let game = |later| level.start(start.seed().wrapping_add(later), Difficulty::Normal);
        let is_won = |later| game(later).is_ok_and(|world| Game::by_bot(&world, bot).is_won());
        let won: Vec<_> = (0..SEEDS).into_par_iter().map(is_won).collect();
        let count = won.iter().filter(|&&won| won).count();
        let holds = match bot {
            Bot::Idle | Bot::Random => count == 0,
            Bot::Novice if is_gentle => won[0],
            _ => true,
        };
        (count.to_string(), holds)
    });
    [(wait.to_string(), true)].into_iter().chain(wins).collect()
}

fn puzzle(_: &Level, start: &World, solved: &Game) -> Row {
    let leeway = |is_good: fn(&Game) -> bool| {
        (1..=FURTHEST_NUDGE).take_while(|&cells| solved.nudged(start, cells).all(|game| is_good(&game))).count()
    };
    let (to_win, for_stars) = (leeway(Game::is_won), leeway(Game::is_perfect));
    let is_won_idly = Game::by_bot(start, Bot::Idle).is_won();
    let lucky = (0..TRIES).into_par_iter().filter(|&attempt| Game::at_random(start, attempt).is_won()).count();
    let percent = 100.0 * lucky as f64 / TRIES as f64;
    vec![
        (to_win.to_string(), to_win > 0),
        (for_stars.to_string(), for_stars > 0),
        (if is_won_idly { "won" } else { "lost" }.into(), !is_won_idly),
        (format!("{percent:.1}"), percent < 5.0),
    ]
}
