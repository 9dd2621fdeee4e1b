//! How far the player has come on the Voyage: each level's stars, and the people that sails along.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use terra_world::{BuiltIn, LevelKind, Voyagers, World};

use crate::app::stored::Stored;
use crate::platform::{Platform, Shelf};

pub const MOST_STARS: u8 = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The most that each level has been won with, by its name. Names that this Terra does not know are kept.
    stars: BTreeMap<String, u8>,
    voyagers: Option<Voyagers>,
}

impl Stored for Progress {
    const SHELF: Shelf = Shelf::Data;
    const FILE: &'static str = "voyage.json";
    const VERSION: u32 = 1;
    const TITLE: &'static str = "stars";
}

impl Progress {
    pub fn stars(&self, level: &BuiltIn) -> u8 {
        self.stars.get(level.name).map_or(0, |&stars| stars.min(MOST_STARS))
    }

    /// The stars that have been won, and all that there are.
    pub fn total(&self) -> (usize, usize) {
        let won = BuiltIn::all().iter().map(|level| usize::from(self.stars(level))).sum();
        (won, BuiltIn::all().len() * usize::from(MOST_STARS))
    }

    pub fn is_empty(&self) -> bool {
        self.stars.is_empty()
    }

    pub fn voyagers(&self) -> Option<&Voyagers> {
        self.voyagers.as_ref()
    }

    pub fn is_open(&self, level: &BuiltIn) -> bool {
        let is_first = openers(level).next().is_none();
        is_first || self.stars(level) > 0 || openers(level).any(|opener| self.stars(opener) > 0)
    }

    /// The first level of a kind that is open and not yet won, looking on from `after`. Failing that, one that lacks a star.
    pub fn next(&self, kind: LevelKind, after: Option<&str>) -> Option<&'static BuiltIn> {
        let mut levels = Vec::from_iter(BuiltIn::of_kind(kind));
        let passed = levels.iter().position(|level| Some(level.name) == after).map_or(0, |index| index + 1);
        levels.rotate_left(passed);
        levels.retain(|level| self.is_open(level) && Some(level.name) != after);
        let with_fewer_than = |stars| levels.iter().copied().find(|level| self.stars(level) < stars);
        with_fewer_than(1).or_else(|| with_fewer_than(MOST_STARS))
    }

    /// Takes in what other windows have stored.
    pub fn reread(&mut self, platform: &Platform) {
        if let Ok(stored) = Self::load(platform) {
            self.absorb(stored);
        }
    }

    /// Enters a game, if it has won one of the Voyage's levels.
    pub fn enter(&mut self, world: &World, platform: &Platform) {
        let Some(name) = world.level_name().filter(|_| world.stars() > 0) else { return };
        let mut voyagers = world.sailing_on();
        // Its other chapters are as they were when the game began, and may have been rewritten since.
        voyagers.iter_mut().for_each(|people| people.story.retain(|told| Some(&*told.title) == world.level_title()));
        let news = Self { stars: BTreeMap::from([(name.into(), world.stars())]), voyagers };
        self.reread(platform);
        self.absorb(news.clone());
        Self::update(platform, |stored| stored.absorb(news));
    }

    fn absorb(&mut self, other: Self) {
        for (name, stars) in other.stars {
            let best = self.stars.entry(name).or_default();
            *best = stars.max(*best);
        }
        let Some(newer) = other.voyagers else { return };
        let story = &mut self.voyagers.get_or_insert_with(|| newer.clone()).story;
        for chapter in newer.story {
            match story.iter_mut().find(|told| told.title == chapter.title) {
                Some(told) => *told = chapter,
                None => story.push(chapter),
            }
        }
    }
}

/// The islands of which one must be won before this level can be played.
pub fn openers(level: &BuiltIn) -> impl Iterator<Item = &'static BuiltIn> {
    BuiltIn::all().iter().filter(|other| other.opens.contains(&level.name))
}
