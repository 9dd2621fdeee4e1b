//! The rule explorer: what becomes of the pattern, and of soups, under a rule with some transitions switched.

use eframe::egui::Context;
use terra_life::{
    Automaton, Change, Explanation, Exploration, Haul, SearchError, Soups, StepError, Symmetry, Task, Universe,
    explain, explore, quick_census,
};

use super::Lab;
use super::identifying::{GENERATIONS, Subject};
use super::panels::Drawer;
use crate::app::editor::job_of;
use crate::platform::Job;

/// Few enough to be done in a blink, and enough to show a change in the common objects.
pub const QUICK_SOUPS: u64 = 400;

/// Background work, and then its result.
pub struct Answer<T> {
    job: Job<T>,
    pub result: Option<T>,
}

impl<T: Send + 'static> Answer<T> {
    fn new(ctx: &Context, task: Task<T>) -> Self {
        Self { job: job_of(ctx, task, |answer| answer), result: None }
    }

    fn poll(&mut self) {
        if self.result.is_none() {
            self.result = self.job.poll();
        }
    }
}

pub struct Explorer {
    subject: Subject,
    pub universe: Universe,
    pub pattern: Answer<Result<Exploration, StepError>>,
    pub census: Answer<Result<Haul, SearchError>>,
    pub trial: Option<Trial>,
}

/// The same under another rule.
pub struct Trial {
    pub rule: Automaton,
    pub pattern: Answer<Result<Explanation, StepError>>,
    pub census: Answer<Result<Haul, SearchError>>,
}

impl Explorer {
    fn new(ctx: &Context, subject: Subject, universe: Universe) -> Self {
        let pattern = Answer::new(ctx, explore(&universe, GENERATIONS));
        Self {
            subject,
            pattern,
            census: Answer::new(ctx, quick_census(universe.automaton(), QUICK_SOUPS)),
            universe,
            trial: None,
        }
    }

    /// The rule that the switches show.
    pub fn rule(&self) -> &Automaton {
        self.trial.as_ref().map_or(self.universe.automaton(), |trial| &trial.rule)
    }

    pub fn try_rule(&mut self, ctx: &Context, rule: Automaton) {
        if rule == *self.universe.automaton() {
            self.trial = None;
            return;
        }
        let mut universe = self.universe.clone();
        universe.set_automaton(rule.clone(), universe.topology());
        let pattern = Answer::new(ctx, explain(&universe, GENERATIONS));
        self.trial = Some(Trial { pattern, census: Answer::new(ctx, quick_census(&rule, QUICK_SOUPS)), rule });
    }

    /// Whether the switches leave the pattern as it was, once that is known.
    pub fn is_unchanged(&self) -> Option<bool> {
        let needed = &self.pattern.result.as_ref()?.as_ref().ok()?.needed;
        Some(
            needed
                .iter()
                .all(|transition| transition.is_in(self.rule()) == transition.is_in(self.universe.automaton())),
        )
    }

    /// How the census changes, once that is known. An explosive rule counts as leaving nothing.
    pub fn changes(&self) -> Option<Vec<Change>> {
        let before = self.census.result.as_ref()?.as_ref().ok();
        let after = self.trial.as_ref()?.census.result.as_ref()?.as_ref().ok()?;
        Some(match before {
            Some(before) => before.compared_with(after),
            None => Haul::new(&Soups::new(self.rule().clone(), "", Symmetry::default())).compared_with(after),
        })
    }
}

impl Lab {
    /// Call in every frame. Another pattern keeps the switches, and another rule clears them.
    pub(super) fn follow_explorer(&mut self, ctx: &Context) {
        let has_switches = || self.universe().automaton().block_rule().is_some_and(|rule| rule.is_isotropic());
        if self.drawer != Some(Drawer::Explorer) || !has_switches() {
            self.explorer = None;
            return;
        }
        let subject = self.subject_of_questions();
        if self.gesture.is_none() && self.explorer.as_ref().is_none_or(|explorer| explorer.subject != subject) {
            let mut explorer = Explorer::new(ctx, subject, self.universe_in_question());
            if let Some(old) = self.explorer.take()
                && old.universe.automaton() == explorer.universe.automaton()
            {
                explorer.try_rule(ctx, old.rule().clone());
                explorer.census = old.census;
            }
            self.explorer = Some(explorer);
        }
        if let Some(explorer) = &mut self.explorer {
            explorer.pattern.poll();
            explorer.census.poll();
            if let Some(trial) = &mut explorer.trial {
                trial.pattern.poll();
                trial.census.poll();
            }
        }
    }
}
