//! How fast a whole game runs on one core, and how that grows with the map: `cargo bench -p terra-world`.

use std::time::{Duration, Instant};

use terra_world::generate::{self, USUAL_STEPS};
use terra_world::{Bot, Difficulty, Rule, Ruleset, TICKS_PER_SECOND, World};

const SEEDS: u64 = 10;
/// The usual size, and ten times its cells.
const SIZES: [(u32, u32); 2] = [(192, 108), (607, 342)];
const SANDBOX_TICKS: u64 = 10 * 60 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Default)]
struct Total {
    ticks: u64,
    time: Duration,
}

impl Total {
    fn times_real_time(self) -> f64 {
        self.ticks as f64 / TICKS_PER_SECOND as f64 / self.time.as_secs_f64()
    }
}

/// Makes a world and plays it to its end, or for ten minutes in Sandbox.
fn play(total: &mut Total, (width, height): (u32, u32), seed: u64, ruleset: Ruleset, steward: bool) {
    let start = Instant::now();
    let land = generate::smooth(generate::island(width, height, seed), Rule::TERRAIN, USUAL_STEPS);
    let mut world = match steward {
        true => World::steward_under(ruleset, &land, seed, Difficulty::Normal).expect("an island is playable"),
        false => World::sandbox_under(ruleset, &land, seed),
    };
    while world.outcome().is_none() && (steward || world.now() < SANDBOX_TICKS) {
        if let Some(command) = Bot::Expert.decide(&world) {
            world.apply(&command).expect("a bot's command is allowed");
        }
        world.tick();
        world.take_events();
    }
    total.ticks += world.now();
    total.time += start.elapsed();
}

fn main() {
    for ruleset in [Ruleset::Classic, Ruleset::Peoples] {
        for (name, steward) in [("an expert's whole game", true), ("ten minutes of Sandbox", false)] {
            let mut totals = [Total::default(); 2];
            for seed in 0..SEEDS {
                totals.iter_mut().zip(SIZES).for_each(|(total, size)| play(total, size, seed, ruleset, steward));
            }
            let [usual, large] = totals.map(Total::times_real_time);
            let (game, growth) = (ruleset.title(), usual / large);
            println!(
                "{game}, {name}: {usual:.0} times real time; ten times the cells take {growth:.1} times as long a tick"
            );
        }
    }
}
