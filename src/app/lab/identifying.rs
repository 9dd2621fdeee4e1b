//! Keeps the answer to "what is it?" true to what is on the plane.

use eframe::egui::Context;
use terra_life::{BigUint, Identity, Rect, Search, Topology};

use super::Lab;
use super::panels::Drawer;
use crate::app::editor::Task;
use crate::app::shell::Shell;
use crate::platform::{Job, Slice, Step};

const GENERATIONS: u64 = 4096;

/// One question about the pattern, and its answer once there is one.
pub struct Identification {
    /// The count of the user's changes, and the selection, when it was asked.
    subject: (u64, Option<Rect>),
    /// The generation that it was asked about.
    pub generation: BigUint,
    pub task: Option<Task<Result<Identity, String>>>,
    pub answer: Option<Identity>,
}

impl Lab {
    /// Call in every frame. While the drawer is open, whatever the user does to the pattern asks the question again.
    pub(super) fn follow_identification(&mut self, ctx: &Context, shell: &mut Shell) {
        let subject = (self.document.changes(), self.document.selected_area());
        let is_wanted = self.drawer == Some(Drawer::Identity);
        self.identification.take_if(|asked| !is_wanted || asked.subject != subject);
        if is_wanted && self.identification.is_none() && self.gesture.is_none() {
            let generation = self.universe().generation().clone();
            self.identification =
                Some(Identification { subject, generation, task: Some(self.search(ctx)), answer: None });
        }
        if let Some(asked) = &mut self.identification {
            match Task::take_result(&mut asked.task) {
                Some(Ok(identity)) => asked.answer = Some(identity),
                Some(Err(why)) => shell.warn(why),
                None => {}
            }
        }
    }

    /// Tries the selection by itself on an empty plane, or without one the whole pattern on its grid.
    fn search(&self, ctx: &Context) -> Task<Result<Identity, String>> {
        let mut universe = self.universe().clone();
        if self.document.selected_area().is_some() {
            universe.set_automaton(universe.automaton().clone(), Topology::UNBOUNDED);
            universe.set_states(self.document.selected_cells());
        }
        let mut search = Search::new(&universe, GENERATIONS);
        let step = move |_: &Slice| match search.step().transpose() {
            Some(found) => Step::Done(found.map_err(|error| format!("Cannot tell: {error}."))),
            None => Step::Working(search.progress()),
        };
        Task::new(ctx, "Identifying", Job::start(ctx, step))
    }
}
