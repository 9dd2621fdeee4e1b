//! Plays the measures of Peoples and says which of them hold.
//!
//! `cargo run --release -p terra-world --example peoples -- [GAMES] [FIRST_SEED]`. The defaults are the seeds that the
//! docs report; tune on others, such as those from 0.

mod table;

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};
use std::process::ExitCode;

use rayon::prelude::*;
use table::{Table, percent};
use terra_world::Bot::{Expert, Firefighter, Idle, Novice, OnlyLakes, OnlyVolcanoes};
use terra_world::Difficulty::{Calm, Harsh, Normal};
use terra_world::{
    Bot, Command, Custom, Difficulty, Event, EventKind, Outcome, Ruleset, Scenario, SettlementId, TICKS_PER_SECOND,
    Tier, World,
};

/// Each player's allowed share of wins, in percent.
const WINS: [(Difficulty, Bot, RangeInclusive<u64>); 7] = [
    (Normal, Idle, 0..=0),
    (Normal, Firefighter, 0..=15),
    (Normal, Novice, 30..=65),
    (Normal, OnlyLakes, 0..=40),
    (Normal, OnlyVolcanoes, 0..=40),
    (Calm, Novice, 85..=100),
    (Harsh, Expert, 25..=65),
];
const LONG_GAP: u64 = 20 * TICKS_PER_SECOND;
const STORIES: usize = 20;

#[derive(Clone, Copy)]
struct Setting {
    scenario: Scenario,
    difficulty: Difficulty,
    bot: Bot,
    /// The custom that the first people is given.
    forced: Option<Custom>,
}

const USUAL: Setting = Setting { scenario: Scenario::Island, difficulty: Normal, bot: Expert, forced: None };

#[derive(Default)]
struct Game {
    won: bool,
    ticks: u64,
    commands: Vec<u64>,
    ticks_with_full_pool: u64,
    /// In the order in which they first became cities.
    cities: Vec<SettlementId>,
    customs: BTreeSet<Custom>,
    peoples: usize,
    has_lost_something: bool,
    percent_claimed: f64,
}

impl Game {
    fn note(&mut self, event: Event) {
        match event.kind {
            EventKind::Grew { tier: Tier::City, .. } => {
                self.cities.extend(event.settlement.filter(|id| !self.cities.contains(id)));
            }
            EventKind::Shrank { .. } | EventKind::Abandoned { .. } | EventKind::Joined { left: Some(_), .. } => {
                self.has_lost_something = true;
            }
            EventKind::CustomTaken { custom, .. } => drop(self.customs.insert(custom)),
            EventKind::PeopleFormed { .. } => self.peoples += 1,
            _ => {}
        }
    }

    fn ticks_in_long_gaps(&self) -> u64 {
        let moments: Vec<_> = [0].iter().chain(&self.commands).chain([&self.ticks]).collect();
        moments.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > LONG_GAP).sum()
    }
}

fn force_custom(world: &mut World, custom: Custom) {
    if let Some(first) = world.nations().first().filter(|nation| nation.id.0 == 0 && nation.custom.is_none()) {
        world.apply_freely(&Command::Custom { people: first.name.to_string(), custom }).expect("the people is there");
    }
}

fn play(setting: Setting, seed: u64) -> Game {
    let level = setting.scenario.level().under(Ruleset::Peoples);
    let mut world = level.start(seed, setting.difficulty).expect("a scenario is playable");
    let mut game = Game::default();
    while world.outcome().is_none() {
        setting.forced.into_iter().for_each(|custom| force_custom(&mut world, custom));
        if let Some(command) = setting.bot.decide(&world) {
            world.apply(&command).expect("a bot's command is allowed");
            game.commands.push(world.now());
        }
        world.tick();
        game.ticks_with_full_pool += u64::from(world.energy() == Some(world.rules().steward.energy_cap));
        world.take_events().into_iter().for_each(|event| game.note(event));
    }
    let land = world.realm().cells().filter(|&cell| world.tile(cell).land).count();
    let percent_claimed = percent(world.claimed() as usize, land);
    Game { won: world.outcome() == Some(Outcome::Won), ticks: world.now(), percent_claimed, ..game }
}

fn play_all(setting: Setting, seeds: &Range<u64>) -> Vec<Game> {
    seeds.clone().into_par_iter().map(|seed| play(setting, seed)).collect()
}

fn percent_of<T>(games: &[T], wanted: impl Fn(&T) -> bool) -> f64 {
    percent(games.iter().filter(|game| wanted(game)).count(), games.len())
}

fn percent_won(setting: Setting, seeds: &Range<u64>) -> f64 {
    percent_of(&play_all(setting, seeds), |game| game.won)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

fn measure_the_expert(table: &mut Table) {
    let games = play_all(USUAL, &table.seeds);
    let wins: Vec<_> = games.iter().filter(|game| game.won).collect();
    let share_of_time = |ticks: fn(&Game) -> u64| {
        percent(games.iter().map(ticks).sum::<u64>() as usize, games.iter().map(|game| game.ticks as usize).sum())
    };
    table.row("% won: normal, expert", percent(wins.len(), games.len()), 85..=100);
    table.row("% of time in gaps of over 20 s between commands", share_of_time(Game::ticks_in_long_gaps), 0..=25);
    table.row("% of time with a full pool", share_of_time(|game| game.ticks_with_full_pool), 0..=10);
    let is_foregone = |game: &&Game| game.cities.iter().take(5).all(|city| city.0 <= 5);
    table.row(
        "% of wins in which the first five hamlets are the first five cities",
        percent_of(&wins, is_foregone),
        0..=10,
    );
    table.row(
        "% of land claimed at the end: median",
        median(games.iter().map(|game| game.percent_claimed).collect()),
        70..=100,
    );
    let stories: BTreeSet<_> = wins.iter().take(STORIES).map(|game| &game.customs).collect();
    table.row("Different sets of customs in the first 20 wins", stories.len() as f64, 15..=u64::MAX);
    table.row("Peoples in a game: median", median(games.iter().map(|game| game.peoples as f64).collect()), 2..=4);
    table.row(
        "% of wins with a lost tier, a ruin or a change of sides",
        percent_of(&wins, |game| game.has_lost_something),
        50..=100,
    );
    let minutes = wins.iter().map(|game| game.ticks as f64 / (60 * TICKS_PER_SECOND) as f64);
    table.row("Median win, minutes", median(minutes.collect()), 10..=16);
}

fn measure_the_customs(table: &mut Table) {
    let forcing = |&custom| (custom, percent_won(Setting { bot: Novice, forced: Some(custom), ..USUAL }, &table.seeds));
    let mut shares: Vec<(Custom, f64)> = Custom::ALL.iter().map(forcing).collect();
    let mean = shares.iter().map(|(_, share)| share).sum::<f64>() / shares.len() as f64;
    shares.sort_by(|one, other| one.1.total_cmp(&other.1));
    for (side, (custom, share)) in [("under", shares[0]), ("over", shares[shares.len() - 1])] {
        let measure =
            format!("Novice with one custom forced: most points {side} their mean of {mean:.1} ({})", custom.name());
        table.row(&measure, (share - mean).abs(), 0..=15);
    }
}

fn main() -> ExitCode {
    let mut table = Table::begin(3_000_000);
    measure_the_expert(&mut table);
    for (difficulty, bot, target) in WINS {
        let won = percent_won(Setting { difficulty, bot, ..USUAL }, &table.seeds);
        table.row(&format!("% won: {difficulty}, {}", bot.name()), won, target);
    }
    for &scenario in &Scenario::ALL[1..] {
        let seeds = table.few_seeds();
        let measure = format!("% won: {}, normal, expert ({} games)", scenario.id(), seeds.end - seeds.start);
        table.row(&measure, percent_won(Setting { scenario, ..USUAL }, &seeds), 1..=100);
    }
    measure_the_customs(&mut table);
    table.end()
}
