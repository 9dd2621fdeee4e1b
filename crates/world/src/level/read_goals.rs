//! Reading a level's goals and stars.

use toml::{Spanned, Value};

use super::file::LevelFile;
use super::text::{LevelError, Reader, Result};
use crate::model::{Rect, Ruleset};
use crate::rules::Rules;
use crate::steward::{Goal, Terms, WordedGoal};

/// Each is judged on every tick, and a player must be able to read them.
const MOST_GOALS: usize = 20;

impl Reader {
    pub fn goals(&self, file: &LevelFile, bounds: Rect, rules: &Rules) -> Result<Vec<WordedGoal>> {
        if file.goal.is_empty() {
            return Err(LevelError { line: None, cause: "a level needs a [[goal]], such as kind = \"siege\"".into() });
        }
        if let Some(extra) = file.goal.get(MOST_GOALS) {
            return Err(self.blame(extra, format!("a level has at most {MOST_GOALS} goals")));
        }
        let goals = file.goal.iter().map(|entry| self.goal(entry, file, bounds, rules)).collect::<Result<Vec<_>>>()?;
        if file.hand.is_none() && goals.iter().all(|worded| worded.goal.is_a_limit()) {
            let cause = "these goals are all met at the start; add one to reach, such as kind = \"survive\"";
            return Err(self.blame(&file.goal[0], cause));
        }
        Ok(goals)
    }

    pub fn stars(&self, file: &LevelFile, bounds: Rect, rules: &Rules) -> Result<Vec<WordedGoal>> {
        if let Some(extra) = file.star.get(Terms::MOST_STARS) {
            let cause = format!("the first star is for the win, so a level has at most {} [[star]]", Terms::MOST_STARS);
            return Err(self.blame(extra, cause));
        }
        file.star.iter().map(|entry| self.goal(entry, file, bounds, rules)).collect()
    }

    fn goal(&self, entry: &Spanned<Value>, file: &LevelFile, bounds: Rect, rules: &Rules) -> Result<WordedGoal> {
        let WordedGoal { text, goal } =
            entry.get_ref().clone().try_into().map_err(|error| self.blame(entry, error.message()))?;
        self.check_on_map(entry, goal.spot().map(|spot| spot.at), bounds)?;
        if let Goal::Survive { until: time } | Goal::Within { time } = goal {
            self.check_in_time(entry, time.0, rules)?;
        }
        if goal.needs_peoples() && rules.ruleset != Ruleset::Peoples {
            return Err(self.blame(entry, "Classic has no goods, links or peoples; add game = \"peoples\""));
        }
        for name in goal.names() {
            let named = file.settlement.iter().filter_map(|town| town.get_ref().name.as_ref());
            match named.filter(|other| other.get_ref().trim() == &**name).count() {
                0 => return Err(self.blame(entry, format!("no [[settlement]] is named {name:?}"))),
                1 => {}
                _ => return Err(self.blame(entry, format!("more than one [[settlement]] is named {name:?}"))),
            }
        }
        let text = text.map(|text| self.one_line(&Spanned::new(entry.span(), text.to_string()))).transpose()?;
        Ok(WordedGoal { text, goal })
    }
}
