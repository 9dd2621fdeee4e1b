//! Keeps the answer to "what is it?" true to what is on the plane.

use eframe::egui::Context;
use terra_life::{BigUint, Explanation, Kind, Object, Rect, StepError, Topology, Universe, explain};

use super::Lab;
use super::panels::Drawer;
use crate::app::editor::Task;
use crate::app::editor::job_of;
use crate::app::shell::Shell;

pub const GENERATIONS: u64 = 4096;
/// Each further wait is this many times as long.
pub const LONGER: u64 = 16;
/// A pattern that is still this small after the first wait gets a second without being asked.
const SMALL_POPULATION: u64 = 5000;

/// The count of the user's changes, and the selection. While they stay the same, so does an answer.
pub type Subject = (u64, Option<Rect>);

/// One question about the pattern, and its answer once there is one.
pub struct Identification {
    subject: Subject,
    /// What it was asked about.
    universe: Universe,
    /// The generations that it waits.
    pub wait: u64,
    pub task: Option<Task<Result<Explanation, StepError>>>,
    pub answer: Option<Explanation>,
    /// The apgcode that the pointer is on in the list of objects.
    pub pointed_at: Option<String>,
}

impl Identification {
    fn new(ctx: &Context, subject: Subject, universe: Universe) -> Self {
        let mut asked = Self { subject, universe, wait: 0, task: None, answer: None, pointed_at: None };
        asked.ask(ctx, GENERATIONS);
        asked
    }

    pub fn generation(&self) -> &BigUint {
        self.universe.generation()
    }

    pub fn ask(&mut self, ctx: &Context, wait: u64) {
        self.wait = wait;
        self.answer = None;
        self.task = Some(Task::new(ctx, "Identifying", job_of(ctx, explain(&self.universe, wait), |answer| answer)));
    }

    fn take(&mut self, ctx: &Context, answer: Explanation) {
        let is_open = answer.identity.kind == Kind::Unknown && answer.census.is_none();
        if is_open && self.wait == GENERATIONS && answer.last_population <= SMALL_POPULATION {
            self.ask(ctx, GENERATIONS * LONGER);
        } else {
            self.answer = Some(answer);
        }
    }

    /// Each object of the ash, and where it is at a generation. There are none before it has settled. What was selected
    /// may have a different future among its neighbours, so that is outlined only as it was asked about.
    pub fn objects_at(&self, generation: &BigUint) -> Option<impl Iterator<Item = (&Object, Rect)>> {
        let census = self.answer.as_ref()?.census.as_ref()?;
        if generation < self.generation() || self.subject.1.is_some() && generation != self.generation() {
            return None;
        }
        let elapsed = i64::try_from(generation - self.generation()).ok()?;
        let later = elapsed - census.generations as i64;
        let has_settled = elapsed as u64 >= census.lifespan?;
        let is_plain = !self.universe.topology().is_bounded();
        let stays_on_grid = move |object: &&Object| is_plain || object.shift() == (0, 0) || later == 0;
        has_settled.then(|| census.objects.iter().filter(stays_on_grid).map(move |object| (object, object.area(later))))
    }
}

impl Lab {
    pub(super) fn subject_of_questions(&self) -> Subject {
        (self.document.changes_but_time(), self.document.selected_area())
    }

    /// The selection by itself on an empty plane, or without one the whole pattern on its grid.
    pub(super) fn universe_in_question(&self) -> Universe {
        let mut universe = self.universe().clone();
        if self.document.selected_area().is_some() {
            universe.set_automaton(universe.automaton().clone(), Topology::UNBOUNDED);
            universe.set_states(self.document.selected_cells());
        }
        universe
    }

    /// Call in every frame. While the drawer is open, whatever the user does to the pattern asks the question again.
    pub(super) fn follow_identification(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.drawer != Some(Drawer::Identity) {
            self.identification = None;
            return;
        }
        let subject = self.subject_of_questions();
        self.identification.take_if(|asked| asked.subject != subject);
        if self.identification.is_none() && self.gesture.is_none() {
            self.identification = Some(Identification::new(ctx, subject, self.universe_in_question()));
        }
        if let Some(asked) = &mut self.identification {
            match Task::take_result(&mut asked.task) {
                Some(Ok(answer)) => asked.take(ctx, answer),
                Some(Err(error)) => shell.warn(format!("Cannot tell: {error}.")),
                None => {}
            }
        }
    }
}
