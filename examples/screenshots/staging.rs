//! Finds the busiest moment of a real game, and opens the app on a world. The frame benchmark uses this too.

use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context as _, Result, ensure};
use eframe::CreationContext;
use egui_kittest::{Harness, HarnessBuilder};
use tempfile::TempDir;
use terra::app::{App, Steward};
use terra::platform::{File, Platform};
use terra::{Launch, Mode};
use terra_world::{Bot, Command, Crisis, Difficulty, Ruleset, Scenario, TICKS_PER_SECOND, World};

const PATIENCE: Duration = Duration::from_secs(300);
const EVERY_LESSON_LEARNT: &str = r#"{"version": 1, "learnt": [
    "drought", "famine", "plague", "glider", "gun", "landing", "moving", "new-shore", "want", "closed", "cut",
    "good", "link", "shaping", "growth", "wine", "contagion", "people"
]}"#;

/// The world at every second of a game that the expert plays.
pub fn expert_game(ruleset: Ruleset, seed: u64) -> Result<Vec<World>> {
    let mut world = Scenario::Island.level().under(ruleset).start(seed, Difficulty::Normal)?;
    let mut seconds = Vec::new();
    while world.outcome().is_none() {
        if world.now().is_multiple_of(TICKS_PER_SECOND) {
            world.take_events();
            seconds.push(world.clone());
        }
        if let Some(command) = Bot::Expert.decide(&world) {
            world.apply(&command)?;
        }
        world.tick();
    }
    Ok(seconds)
}

/// What becomes of a world that nobody tends, twice a second.
pub fn neglect(world: &World) -> impl Iterator<Item = World> + use<> {
    std::iter::successors(Some(world.clone()), |world| {
        let mut world = world.clone();
        (0..TICKS_PER_SECOND / 2).for_each(|_| world.tick());
        world.take_events();
        world.outcome().is_none().then_some(world)
    })
}

/// A game left alone until every crisis and a storm rage at once, with each cure just cast.
pub fn busiest(game: &[World]) -> Result<World> {
    const HALF_SECONDS: usize = 150;
    let answered = |mut world: World| {
        world.storms().iter().find(|storm| storm.ends > world.now() + 2 * TICKS_PER_SECOND)?;
        let outbreaks = world.outbreaks();
        for &crisis in Crisis::ALL {
            let worst = outbreaks.iter().filter(|it| it.crisis == crisis).max_by_key(|it| it.cells.len())?;
            world.apply(&Command::cast(crisis.cure(), worst.centre)).ok()?;
        }
        Some(world)
    };
    let mut futures = game.iter().rev().step_by(10).flat_map(|world| neglect(world).take(HALF_SECONDS));
    futures.find_map(answered).context("this seed's game never has every threat at once")
}

/// The real app on a scratch folder, for a player who has had every lesson.
pub struct Window {
    pub harness: Harness<'static, App>,
    #[allow(dead_code, reason = "the benchmark only keeps it")]
    pub folder: TempDir,
}

impl Window {
    /// `prepare` runs before the app is made. A game that is under way opens paused.
    pub fn open(
        builder: HarnessBuilder<App>,
        launch: Launch,
        world: Option<&World>,
        prepare: impl FnOnce(&CreationContext<'_>),
    ) -> Result<Self> {
        let folder = TempDir::new()?;
        fs::create_dir(folder.path().join("data"))?;
        fs::write(folder.path().join("data/scores.json"), EVERY_LESSON_LEARNT)?;
        let file = world.map(|world| File { name: "Island.terra".into(), path: None, bytes: world.to_save() });
        let mut harness = builder.build_eframe(|creation| {
            prepare(creation);
            App::new(creation, Platform::in_folder(folder.path()), launch, file)
        });
        let is_open = |app: &App| match world.map(World::difficulty) {
            Some(Some(_)) => app.screen::<Steward>().and_then(Steward::world).is_some(),
            Some(None) => app.mode() == Mode::Sandbox,
            None => true,
        };
        let start = Instant::now();
        while !is_open(harness.state()) {
            ensure!(start.elapsed() < PATIENCE, "the save did not open");
            thread::sleep(Duration::from_millis(5));
            harness.step();
        }
        harness.run_steps(3);
        Ok(Self { harness, folder })
    }
}
