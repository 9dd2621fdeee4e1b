//! What can be read from a game about its level: goals, stars, lessons and a puzzle's hand.

use std::sync::Arc;

use super::parts::World;
use crate::model::{Loss, Outcome, Rect, Tool, Voyagers};
use crate::record;
use crate::steward::{Goal, Guide, Judge, Lesson, Standing, Terms, WordedGoal};

/// How many of one tool a puzzle gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Held {
    /// Which.
    pub tool: Tool,
    /// How many it gives.
    pub given: u32,
    /// How many are still to place.
    pub left: u32,
}

#[doc(hidden)]
impl World {
    /// What wins the game, and whether each is so now.
    pub fn goals(&self) -> Vec<(Goal, bool)> {
        self.goal_standings().into_iter().map(|standing| (standing.goal, standing.holds)).collect()
    }

    /// How each goal stands. All of them together win the game, and its first star.
    pub fn goal_standings(&self) -> Vec<Standing> {
        self.standings(|terms| &terms.goals)
    }

    /// How the condition of each further star stands. There are at most two.
    pub fn star_standings(&self) -> Vec<Standing> {
        self.standings(|terms| &terms.stars)
    }

    /// The stars that it has earned, from 1 to 3; none until it is won.
    pub fn stars(&self) -> u8 {
        if self.outcome() != Some(Outcome::Won) {
            return 0;
        }
        1 + self.star_standings().iter().filter(|star| star.holds).count() as u8
    }

    /// If it is lost, a sentence on why.
    pub fn failure(&self) -> Option<String> {
        let Outcome::Lost(why) = self.outcome()? else { return None };
        let mut unmet: Vec<_> = self.goal_standings().into_iter().filter(|goal| !goal.holds).collect();
        unmet.sort_by_key(|goal| !goal.is_a_limit);
        let shortfall = unmet.into_iter().find_map(|goal| goal.shortfall).filter(|_| why != Loss::Deserted);
        Some(shortfall.unwrap_or_else(|| "The last settlement is gone.".into()))
    }

    /// Whether it is a puzzle: its hand is placed before the first tick, and it is judged at its time limit.
    pub fn is_puzzle(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.terms.is_puzzle())
    }

    /// A puzzle's hand, in the order of [`Tool::ALL`]; empty in any other world.
    pub fn hand(&self) -> Vec<Held> {
        let Some(game) = &self.game else { return Vec::new() };
        let held = |&(tool, given): &(Tool, u32)| Held { tool, given, left: game.left_in_hand(tool) };
        game.terms.hand.iter().map(held).collect()
    }

    /// The name of its level, if that is one of the Voyage's.
    pub fn level_name(&self) -> Option<&str> {
        self.guide()?.name.as_deref()
    }

    /// Its level's sentence on how it plays.
    pub fn level_blurb(&self) -> Option<&str> {
        self.guide()?.blurb.as_deref()
    }

    /// The part of the map that its level would have shown.
    pub fn level_view(&self) -> Option<Rect> {
        self.guide()?.view
    }

    /// Its level's hints, the gentlest first.
    pub fn hints(&self) -> &[Arc<str>] {
        self.guide().map_or(&[], |guide| &guide.hints)
    }

    /// The lessons that its level has given so far, oldest first.
    pub fn lessons(&self) -> &[Lesson] {
        self.game.as_ref().map_or(&[], |game| &game.lessons)
    }

    /// The people that it was started with, if any.
    pub fn voyagers(&self) -> Option<&Voyagers> {
        self.society.nations.voyagers.as_ref()
    }

    /// Once an island is won, the people that sails on, with a chapter on this game.
    pub fn sailing_on(&self) -> Option<Voyagers> {
        let title = self.level_title().filter(|_| self.outcome() == Some(Outcome::Won) && !self.is_puzzle())?;
        let ruined = &self.game.as_ref()?.tally.ruined;
        record::sailing_on(title, ruined, &self.people, &self.society, self.cx.seed)
    }

    fn guide(&self) -> Option<&Guide> {
        Some(&self.game.as_ref()?.terms.guide)
    }

    fn standings(&self, goals: fn(&Terms) -> &Vec<WordedGoal>) -> Vec<Standing> {
        let Self { game: Some(game), map, people, society, sea, storms, cx, .. } = self else { return Vec::new() };
        let judge = Judge { game, map, people, society, sea, storms, cx };
        goals(&game.terms).iter().map(|goal| judge.standing(goal)).collect()
    }
}
