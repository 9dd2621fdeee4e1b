//! The Voyage's chart, and a puzzle.

use std::fs;

use anyhow::{Context as _, Result};
use eframe::egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use serde_json::json;
use terra::Mode;
use terra::app::Steward;
use terra_world::{BuiltIn, LevelKind, Tool, Voyagers};

use crate::shots::frames;
use crate::studio::Studio;

/// The stars of the first islands.
const STARS: [u8; 4] = [3, 3, 2, 1];
const PUZZLE: &str = "one-wave";

pub fn chart(studio: &Studio, name: &str) -> Result<()> {
    let islands = Vec::from_iter(BuiltIn::of_kind(LevelKind::Island).take(STARS.len()));
    let stars: serde_json::Map<_, _> =
        islands.iter().zip(STARS).map(|(it, won)| (it.name.into(), won.into())).collect();
    let progress = json!({ "version": 1, "stars": stars, "voyagers": first_people(islands[0])? });
    let mut window = studio.open_mode(Mode::Steward)?;
    fs::write(window.folder.path().join("data/voyage.json"), progress.to_string())?;
    window.harness.event(Event::WindowFocused(true));
    window.harness.run_steps(2);
    window.harness.get_by_label_contains("The Voyage").click();
    window.harness.run_steps(frames(3.0));
    studio.take(&window.harness, name)
}

fn first_people(island: &BuiltIn) -> Result<Voyagers> {
    let mut world = island.level.begin(None)?;
    while world.outcome().is_none() {
        let now = world.now();
        island.level.solution().filter(|step| step.0 == now).try_for_each(|step| world.apply(step.1))?;
        world.tick();
    }
    world.sailing_on().context("the solution does not win")
}

/// It shows a wrong answer, so as to spoil nothing.
pub fn puzzle(studio: &Studio, name: &str) -> Result<()> {
    let level = &BuiltIn::named(PUZZLE).context("there is no such puzzle")?.level;
    let (_, command) = level.solution().next().context("it has no solution")?;
    let mut window = studio.open_world(&level.begin(None)?)?;
    let wrong = command.target().context("its solution has no place")?.offset(-14, 6);
    let key = Tool::of(command).context("its solution has no tool")? as usize + 1;
    let key = Key::from_name(&key.to_string()).context("a tool has a number key")?;
    let steward = window.harness.state().screen::<Steward>().context("the puzzle did not open")?;
    let place = steward.position_of(wrong).context("the puzzle is not in front")?;
    window.harness.key_press(key);
    window.harness.event(Event::PointerMoved(place));
    window.harness.run_steps(2);
    window.harness.key_press(Key::Enter);
    window.harness.run_steps(2);
    window.harness.event(Event::PointerGone);
    window.harness.run_steps(frames(2.0));
    studio.take(&window.harness, name)
}
