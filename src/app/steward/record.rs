//! What Steward remembers of its player: best scores, lessons learnt and the last difficulty.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use terra_world::{Difficulty, Outcome, World};

use super::lessons::Lesson;
use super::words;
use crate::app::stored::Stored;
use crate::platform::{Date, Shelf};

/// Scores kept for each kind of map.
const KEPT_A_MAP: usize = 10;
pub const DAILY: &str = "Daily island";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub points: u32,
    pub won: bool,
    pub map: String,
    pub difficulty: String,
    pub seed: u64,
    pub ticks: u64,
    pub date: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Best first.
    scores: Vec<Score>,
    learnt: BTreeSet<String>,
    difficulty: String,
}

impl Stored for Record {
    const SHELF: Shelf = Shelf::Data;
    const FILE: &'static str = "scores.json";
    const VERSION: u32 = 1;
    const TITLE: &'static str = "best scores";
}

impl Record {
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// Enters a finished game, and returns the best score on its kind of map before it.
    pub fn enter(&mut self, world: &World, today: Date) -> Option<u32> {
        let is_daily = world.scenario() == Some(Default::default()) && world.seed() == today.seed();
        let map = if is_daily { DAILY } else { words::map_name(world) };
        let best = self.scores.iter().filter(|score| score.map == map).map(|score| score.points).max();
        self.scores.push(Score {
            points: world.score(),
            won: world.outcome() == Some(Outcome::Won),
            map: map.into(),
            difficulty: world.difficulty().unwrap_or_default().to_string(),
            seed: world.seed(),
            ticks: world.now(),
            date: today.to_string(),
        });
        self.scores.sort_by_key(|score| Reverse(score.points));
        let mut on_this_map = 0;
        self.scores.retain(|score| {
            on_this_map += usize::from(score.map == map);
            score.map != map || on_this_map <= KEPT_A_MAP
        });
        best
    }

    /// Whether the lesson is new to the player. From now on it is not.
    pub fn learn(&mut self, lesson: Lesson) -> bool {
        !self.learnt.contains(lesson.id()) && self.learnt.insert(lesson.id().into())
    }

    pub fn difficulty(&self) -> Difficulty {
        self.difficulty.parse().unwrap_or_default()
    }

    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.difficulty = difficulty.to_string();
    }
}
