//! Steward, played through its widgets.

mod advice;
mod input;
mod levels;
mod peoples;
mod saves;
mod scores;
mod screens;
pub mod voyage;

use std::fs;

use eframe::egui::{Key, Pos2};
use tempfile::TempDir;
use terra::Launch;
use terra::app::Steward;
use terra_world::{Bot, Cell, Difficulty, Outcome, Ruleset, Scenario, TICKS_PER_SECOND, World};

use crate::support::Window;

/// Where release 1 kept the game in progress.
pub const AUTOSAVE: &str = "data/autosave.terra";
/// A player who has had every lesson.
const SCORES_1: &str = include_str!("../fixtures/scores-1.json");
/// The lowest frame rate at which the game keeps its pace, and so the quickest way through it.
const FEWEST_FRAMES: u32 = 2;

/// The first moment, in the first game that has one, at which `wanted` holds while `bot` plays.
pub fn moment(bot: Bot, wanted: impl Fn(&World) -> bool) -> World {
    moment_of(Ruleset::Classic, bot, wanted)
}

pub fn moment_of(game: Ruleset, bot: Bot, wanted: impl Fn(&World) -> bool) -> World {
    let find = |seed| {
        let mut world = Scenario::Island.level().under(game).start(seed, Difficulty::Calm).unwrap();
        while !wanted(&world) {
            if world.outcome().is_some() {
                return None;
            }
            if let Some(command) = bot.decide(&world) {
                let _ = world.apply(&command);
            }
            world.tick();
        }
        world.take_events();
        Some(world)
    };
    (1..20).find_map(find).expect("no game had such a moment")
}

/// A second before the game ends.
pub fn last_second(bot: Bot, outcome: impl Fn(Outcome) -> bool) -> World {
    let end = moment(bot, |world| world.outcome().is_some_and(&outcome));
    moment(bot, |world| (world.seed(), world.now() + TICKS_PER_SECOND) == (end.seed(), end.now()))
}

/// A game of seed 1 that is old enough to be missed.
pub fn under_way() -> World {
    moment(Bot::Expert, |world| world.now() == 70 * TICKS_PER_SECOND)
}

impl Window {
    /// The start screen of a player who has had every lesson, and has left this game unfinished.
    pub fn of_a_veteran(unfinished: Option<&World>) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("data")).unwrap();
        fs::write(folder.path().join("data/scores.json"), SCORES_1).unwrap();
        if let Some(world) = unfinished {
            fs::write(folder.path().join(AUTOSAVE), world.to_save()).unwrap();
        }
        Self::launch(Launch { seed: Some(1), ..Launch::default() }, folder)
    }

    /// Paused in this game.
    pub fn continuing(world: &World) -> Self {
        let mut window = Self::of_a_veteran(Some(world));
        window.click("Continue");
        window
    }

    /// Begins a game of Classic.
    pub fn begin(&mut self) {
        self.click("Classic");
        self.click("Play");
        self.click("Skip");
    }

    pub fn steward(&self) -> &Steward {
        self.app().screen().unwrap()
    }

    pub fn game(&self) -> &World {
        self.steward().world().expect("no game is being played")
    }

    pub fn place_of(&self, cell: Cell) -> Pos2 {
        self.steward().position_of(cell).unwrap()
    }

    /// Lets a paused game run, and pauses it again.
    pub fn resume_for(&mut self, seconds: f64) {
        self.press(Key::Space);
        self.run_for(seconds, FEWEST_FRAMES);
        self.press(Key::Space);
    }

    /// Clicks the row of the crisis panel that says this, and waits for the view to arrive.
    fn click_threat(&mut self, text: &str) {
        let row =
            self.texts().into_iter().find(|row| row.contains(text)).unwrap_or_else(|| panic!("no row says {text}"));
        self.click(&row);
        self.run_for(2.0, 4);
    }
}
