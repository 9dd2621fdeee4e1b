//! What Steward remembers of its player: best scores, lessons learnt and the last difficulty.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use terra_world::{Difficulty, Outcome, Ruleset, World};

use super::words;
use crate::app::stored::Stored;
use crate::platform::{Date, Platform, Shelf};

/// Scores kept for each game, kind of map and difficulty.
const KEPT_A_KIND: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub points: u32,
    pub won: bool,
    /// Version 1 knew only Classic.
    #[serde(default)]
    pub game: Ruleset,
    pub map: String,
    pub difficulty: String,
    pub seed: u64,
    pub ticks: u64,
    pub date: String,
}

impl Score {
    fn is_comparable_with(&self, other: &Self) -> bool {
        self.game == other.game && self.map == other.map && self.difficulty == other.difficulty
    }

    /// A save that is played to its end again gives the same game on another day.
    fn is_same_game_as(&self, other: &Self) -> bool {
        let result = |score: &Self| (score.seed, score.ticks, score.points, score.won);
        self.is_comparable_with(other) && result(self) == result(other)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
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
    const VERSION: u32 = 2;
    const TITLE: &'static str = "best scores";
}

impl Record {
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// Takes in what other windows have stored.
    pub fn reread(&mut self, platform: &Platform) {
        if let Ok(stored) = Self::load(platform) {
            self.absorb(stored);
        }
    }

    /// Enters a finished game, and returns the best other score of its game, kind of map and difficulty.
    pub fn enter(&mut self, world: &World, today: Date, platform: &Platform) -> Option<u32> {
        let score = Score {
            points: world.score(),
            won: world.outcome() == Some(Outcome::Won),
            game: world.ruleset(),
            map: words::map_name(world).into(),
            difficulty: world.difficulty().unwrap_or_default().to_string(),
            seed: world.seed(),
            ticks: world.now(),
            date: today.to_string(),
        };
        self.reread(platform);
        let rivals =
            self.scores.iter().filter(|other| other.is_comparable_with(&score) && !other.is_same_game_as(&score));
        let best = rivals.map(|other| other.points).max();
        self.add(Self { scores: vec![score], ..Self::default() }, platform);
        best
    }

    pub fn has_learnt(&self, lesson: &str) -> bool {
        self.learnt.contains(lesson)
    }

    /// Whether the lesson or the hint with this id is new to the player. From now on it is not.
    pub fn learn(&mut self, lesson: &str, platform: &Platform) -> bool {
        if self.has_learnt(lesson) {
            return false;
        }
        self.add(Self { learnt: BTreeSet::from([lesson.into()]), ..Self::default() }, platform);
        true
    }

    pub fn difficulty(&self) -> Difficulty {
        self.difficulty.parse().unwrap_or_default()
    }

    pub fn set_difficulty(&mut self, difficulty: Difficulty, platform: &Platform) {
        self.difficulty = difficulty.to_string();
        Self::update(platform, move |stored| stored.difficulty = difficulty.to_string());
    }

    fn add(&mut self, news: Self, platform: &Platform) {
        self.absorb(news.clone());
        Self::update(platform, |stored| stored.absorb(news));
    }

    fn absorb(&mut self, other: Self) {
        self.learnt.extend(other.learnt);
        let mut all = std::mem::take(&mut self.scores);
        all.extend(other.scores);
        all.sort_by_key(|score| Reverse(score.points));
        for score in all {
            let better = self.scores.iter().filter(|kept| kept.is_comparable_with(&score)).count();
            if better < KEPT_A_KIND && !self.scores.iter().any(|kept| kept.is_same_game_as(&score)) {
                self.scores.push(score);
            }
        }
    }
}
