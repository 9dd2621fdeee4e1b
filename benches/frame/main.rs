//! The CPU time of a frame of Steward, up to the meshes and texels that go to the GPU, and how long the largest map takes
//! to come in.

#[path = "../../examples/screenshots/staging.rs"]
mod staging;

use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use eframe::egui::{Key, Shape, vec2};
use egui_kittest::Harness;
use terra::Launch;
use terra::app::{Steward, scene};
use terra_atlas::{Recipe, Source};
use terra_world::{MAX_SIDE, Ruleset, World};

use self::staging::{Window, busiest, expert_game};

const SEEDS: std::ops::Range<u64> = 7..27;
const ROUNDS: usize = 15;
/// An earthquake, the briefest of the powers, outlasts this many frames.
const FRAMES: usize = 45;
const FRAME: Duration = Duration::from_micros(16_667);
const TARGET_MILLISECONDS: f64 = 4.0;

fn main() -> Result<()> {
    let mut moments = Vec::new();
    for ruleset in [Ruleset::Classic, Ruleset::Peoples] {
        let stage = |seed| expert_game(ruleset, seed).and_then(|game| Ok((busiest(&game)?, game))).ok();
        let (busy, game) = SEEDS.into_iter().find_map(stage).context("no game has every threat at once")?;
        let is_quiet = |world: &World| {
            world.outbreaks().is_empty() && world.active_powers().is_empty() && world.sea_life().is_empty()
        };
        let quiet = game.into_iter().rfind(is_quiet).context("the game has no quiet moment")?;
        moments.push((format!("{ruleset:?}: a quiet island"), quiet));
        moments.push((format!("{ruleset:?}: every crisis, a storm and three powers"), busy));
    }
    let mut rounds = vec![Vec::new(); moments.len()];
    for _ in 0..ROUNDS {
        for ((_, world), rounds) in moments.iter().zip(&mut rounds) {
            rounds.push(time_frames(world)?);
        }
    }
    // Every round runs the same frames, so the median of each leaves out what other programs cost it.
    let timed = rounds.into_iter().map(|rounds| {
        (0..FRAMES).map(|frame| median(rounds.iter().map(|round| round[frame]).collect())).collect::<Vec<_>>()
    });
    println!("| Moment | Median frame | Slowest frame | Slowest, of the {TARGET_MILLISECONDS} ms target |");
    println!("|---|---|---|---|");
    for ((moment, _), frames) in moments.iter().zip(timed) {
        let slowest = frames.iter().copied().fold(0.0, f64::max);
        let (usual, share) = (median(frames), slowest / TARGET_MILLISECONDS);
        println!("| {moment} | {usual:.2} ms | {slowest:.2} ms | {share:.2} |");
    }
    println!("\nAn island of {MAX_SIDE} cells a side shows all its hills after {:.1} s.", seconds_to_come_in()?);
    Ok(())
}

fn open(world: &World) -> Result<Window> {
    let builder = Harness::builder().with_size(vec2(1920.0, 1080.0)).with_step_dt(FRAME.as_secs_f32());
    let prepare = |creation: &eframe::CreationContext<'_>| scene::bake_without_gpu(&creation.egui_ctx);
    Window::open(builder, Launch::default(), Some(world), prepare)
}

fn seconds_to_come_in() -> Result<f64> {
    let mut recipe = Recipe::new(Source::Island);
    (recipe.seed, recipe.size) = (Some(7), Some((MAX_SIDE, MAX_SIDE)));
    let Window { harness, .. } = &mut open(&recipe.make().finish()?.into_world())?;
    let is_a_notice = |shape: &Shape| matches!(shape, Shape::Text(text) if text.galley.text().ends_with('…'));
    let start = Instant::now();
    while harness.output().shapes.iter().any(|clipped| is_a_notice(&clipped.shape)) {
        let frame = Instant::now();
        harness.step();
        std::thread::sleep(FRAME.saturating_sub(frame.elapsed()));
    }
    anyhow::ensure!(start.elapsed() > FRAME, "the window did not say that it was at work");
    Ok(start.elapsed().as_secs_f64())
}

/// Plays on at 60 frames a second with the tsunami's ghost on the map, and gives each frame's milliseconds.
fn time_frames(world: &World) -> Result<Vec<f64>> {
    let Window { harness, .. } = &mut open(world)?;
    harness.key_press(Key::Num2);
    harness.hover_at(harness.ctx.content_rect().center());
    harness.key_press(Key::Space);
    harness.step();
    let time_frame = |_| {
        let start = Instant::now();
        harness.step();
        std::hint::black_box(harness.ctx.tessellate(harness.output().shapes.clone(), 1.0));
        start.elapsed().as_secs_f64() * 1e3
    };
    let frames = (0..FRAMES).map(time_frame).collect();
    let played = harness.state().screen::<Steward>().and_then(Steward::world).map(World::now);
    anyhow::ensure!(played >= Some(world.now() + FRAMES as u64), "the game did not run");
    Ok(frames)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
