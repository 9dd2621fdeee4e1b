//! A bot of one's own, which aims by the ghost, against the built-in novice.
//!
//! `cargo run --release -p terra-world --example own_bot`

use terra_world::{Bot, Command, Difficulty, Outcome, Rect, Scenario, TICKS_PER_SECOND, Unplayable, World};

/// Once a second: guard any open lane, or else try a few places near the oldest outbreak and take the best ghost.
fn careful(world: &World) -> Option<Command> {
    if !world.now().is_multiple_of(TICKS_PER_SECOND) || !world.active_powers().is_empty() {
        return None;
    }
    let open_lane = world.lanes().into_iter().find(|lane| !lane.guarded && (lane.gun || world.guns().is_empty()));
    let Some(outbreak) = world.outbreaks().into_iter().next() else {
        return open_lane.and_then(|lane| Some(Command::cast(lane.answer(), world.suggest_site(&lane)?)));
    };
    let places = Rect::around(outbreak.centre, 4).cells().step_by(4);
    places.map(|at| Command::cast(outbreak.crisis.cure(), at)).max_by_key(|command| {
        let ghost = world.forecast(command);
        (ghost.cleared, ghost.cured.len(), std::cmp::Reverse(ghost.harmed.len()))
    })
}

fn wins(player: impl Fn(&World) -> Option<Command>, games: u64) -> Result<usize, Unplayable> {
    let mut won = 0;
    for seed in 0..games {
        let mut world = Scenario::Island.start(seed, Difficulty::Normal)?;
        while world.outcome().is_none() {
            if let Some(command) = player(&world) {
                // A refused command, such as one that costs too much, changes nothing.
                let _ = world.apply(&command);
            }
            world.tick();
            world.take_events();
        }
        won += usize::from(world.outcome() == Some(Outcome::Won));
    }
    Ok(won)
}

fn main() -> Result<(), Unplayable> {
    const GAMES: u64 = 6;
    println!("careful: {} wins in {GAMES}", wins(careful, GAMES)?);
    println!("novice:  {} wins in {GAMES}", wins(|world| Bot::Novice.decide(world), GAMES)?);
    Ok(())
}
