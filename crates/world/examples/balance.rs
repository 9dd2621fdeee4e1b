//! Plays the balance table and says which of its lines hold.
//!
//! `cargo run --release -p terra-world --example balance -- [GAMES] [FIRST_SEED]`. The defaults are the seeds that the
//! docs report; tune on others, such as those from 0.

mod table;

use std::ops::{Range, RangeInclusive};
use std::process::ExitCode;

use rayon::prelude::*;
use table::{Table, percent};
use terra_world::Bot::{Expert, Idle, Novice, OnlyLand, OnlyReefs, OnlyVolcanoes, Random, SharpNovice};
use terra_world::Difficulty::{Calm, Harsh, Normal};
use terra_world::{Bot, Difficulty, Event, EventKind, Outcome, Power, Scenario, TICKS_PER_SECOND};

/// Each player's allowed share of wins, in percent.
const WINS: [(Difficulty, Bot, RangeInclusive<u64>); 13] = [
    (Calm, Idle, 0..=10),
    (Calm, Novice, 85..=100),
    (Normal, Idle, 0..=2),
    (Normal, Random, 0..=10),
    (Normal, Novice, 35..=70),
    (Normal, SharpNovice, 0..=75),
    (Normal, Expert, 88..=100),
    (Normal, OnlyVolcanoes, 0..=10),
    (Normal, OnlyLand, 0..=10),
    (Normal, OnlyReefs, 0..=10),
    (Harsh, Idle, 0..=0),
    (Harsh, Novice, 0..=15),
    (Harsh, Expert, 25..=65),
];

struct Game {
    won: bool,
    ticks: u64,
    first_hamlet: u64,
    threats: Vec<u64>,
    fired: Vec<Power>,
}

fn play(scenario: Scenario, difficulty: Difficulty, bot: Bot, seed: u64) -> Game {
    let mut world = scenario.start(seed, difficulty).expect("a scenario is playable");
    let mut game = Game { won: false, ticks: 0, first_hamlet: u64::MAX, threats: Vec::new(), fired: Vec::new() };
    while world.outcome().is_none() {
        if let Some(command) = bot.decide(&world) {
            world.apply(&command).expect("a bot's command is allowed");
        }
        world.tick();
        for Event { tick, kind, .. } in world.take_events() {
            match kind {
                EventKind::Founded { .. } => game.first_hamlet = game.first_hamlet.min(tick),
                // A gun counts as one threat, however many gliders it fires.
                EventKind::GliderSailed { .. } if !world.guns().is_empty() => {}
                EventKind::Outbreak { .. } | EventKind::GliderSailed { .. } | EventKind::GunRose { .. } => {
                    game.threats.push(tick)
                }
                EventKind::Fired { power } => game.fired.push(if power == Power::Eater { Power::Reef } else { power }),
                _ => {}
            }
        }
    }
    Game { won: world.outcome() == Some(Outcome::Won), ticks: world.now(), ..game }
}

fn play_all(scenario: Scenario, difficulty: Difficulty, bot: Bot, seeds: &Range<u64>) -> Vec<Game> {
    seeds.clone().into_par_iter().map(|seed| play(scenario, difficulty, bot, seed)).collect()
}

fn percent_won(games: &[Game]) -> f64 {
    percent(games.iter().filter(|game| game.won).count(), games.len())
}

impl Table {
    fn pacing(&mut self, games: &[Game]) {
        let worst =
            |ticks: fn(&Game) -> u64| games.iter().map(ticks).max().unwrap_or(0) as f64 / TICKS_PER_SECOND as f64;
        let mut wins: Vec<_> = games.iter().filter(|game| game.won).collect();
        wins.sort_by_key(|game| game.ticks);
        let median = wins.get(wins.len() / 2).map_or(0, |game| game.ticks);
        self.row("Median win, minutes", median as f64 / (60 * TICKS_PER_SECOND) as f64, 8..=15);
        self.row("Latest first hamlet, s", worst(|game| game.first_hamlet), 0..=5);
        self.row("Latest first crisis, s", worst(|game| game.threats[0]), 0..=60);
        let longest_gap = |game: &Game| game.threats.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        self.row("Longest gap between threats, s", worst(longest_gap), 0..=60);
        let third =
            |game: &Game, third| game.threats.iter().filter(|&&tick| tick * 3 / (game.ticks + 1) == third).count();
        let rise = wins.iter().map(|game| percent(third(game, 2), third(game, 0))).fold(f64::INFINITY, f64::min);
        self.row("Threats in the last third of a win, as % of the first third: least", rise, 150..=u64::MAX);
        let fired: Vec<_> = games.iter().flat_map(|game| &game.fired).collect();
        for power in [Power::Earthquake, Power::Tsunami, Power::Volcano, Power::Reef] {
            let share = percent(fired.iter().filter(|&&&other| other == power).count(), fired.len());
            self.row(&format!("Powers fired, % {}", power.name()), share, 10..=100);
        }
    }
}

fn main() -> ExitCode {
    let mut table = Table::begin(1_000_000);
    let mut expert_games = Vec::new();
    for (difficulty, bot, target) in WINS {
        let games = play_all(Scenario::Island, difficulty, bot, &table.seeds);
        table.row(&format!("% won: {difficulty}, {}", bot.name()), percent_won(&games), target);
        if (difficulty, bot) == (Normal, Expert) {
            expert_games = games;
        }
    }
    table.pacing(&expert_games);
    for &scenario in &Scenario::ALL[1..] {
        let games = play_all(scenario, Normal, Expert, &table.few_seeds());
        table.row(
            &format!("% won: {}, normal, expert ({} games)", scenario.id(), games.len()),
            percent_won(&games),
            50..=100,
        );
    }
    table.end()
}
