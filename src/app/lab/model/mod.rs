//! The Lab without its widgets: the pattern, its past, the selection, undo, and the stepping.

mod selection;
mod speed;
mod stepper;
mod timeline;

use std::collections::VecDeque;
use std::sync::Arc;

use eframe::egui::Context;
use terra_life::format::{Notes, Pattern};
use terra_life::library::Circuit;
use terra_life::{BigUint, Cells, Rect, Rule, Topology, Universe};

pub use self::selection::{Reshape, Selection};
pub use self::speed::Speed;
use self::stepper::Stepper;
pub use self::timeline::Timeline;
use crate::app::pacing::Pacer;

const UNDO_STEPS: usize = 200;

/// All that undo brings back. A clone shares its cells with the original.
#[derive(Clone, Default)]
pub struct Document {
    pub timeline: Timeline,
    pub notes: Notes,
    pub selection: Option<Selection>,
    /// The logic gate that the pattern was opened as.
    pub circuit: Option<Arc<Circuit>>,
    /// It has been changed by hand since it was opened or saved.
    pub is_unsaved: bool,
}

#[derive(Default)]
pub struct Bench {
    pub document: Document,
    pub speed: Speed,
    undo: VecDeque<Document>,
    redo: Vec<Document>,
    /// The last thing done was to let time pass, so that more of it is the same step to undo.
    time_has_passed: bool,
    stepper: Stepper,
    pacer: Pacer,
    is_running: bool,
    /// At the doubling speed, the next leap is 2 to this power.
    doublings: u32,
    /// Counts the changes to the cells, for whatever is drawn from them.
    revision: u64,
}

impl Bench {
    pub fn universe(&self) -> &Universe {
        self.document.timeline.now()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The present generation as it would be with a floating selection put down.
    pub fn merged(&self) -> Universe {
        let mut universe = self.universe().clone();
        if let Some(floating) = self.floating() {
            universe.set_cells(universe.cells().union(floating));
        }
        universe
    }

    pub fn pattern(&self) -> Pattern {
        Pattern::new(self.merged(), self.document.notes.clone())
    }

    /// Starts afresh on this pattern. Undo brings the old one back.
    pub fn open(&mut self, pattern: Pattern) {
        let circuit = Circuit::recognise(&pattern).map(Arc::new);
        let timeline = Timeline::new(pattern.universe);
        self.remember();
        self.replace(Document { timeline, notes: pattern.notes, circuit, ..Document::default() });
        self.stepper = Stepper::default();
    }

    /// Marks the start of a step that undo takes back.
    pub fn remember(&mut self) {
        if self.undo.len() == UNDO_STEPS {
            self.undo.pop_front();
        }
        self.undo.push_back(self.document.clone());
        self.redo.clear();
        self.time_has_passed = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.undo.pop_back() {
            let undone = self.replace(earlier);
            self.redo.push(undone);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop() {
            let redone = self.replace(later);
            self.undo.push_back(redone);
        }
    }

    /// Takes back the step under way as if it had never begun.
    pub fn abandon_step(&mut self) {
        let was_running = self.is_running;
        self.undo();
        self.redo.clear();
        self.is_running = was_running;
    }

    pub fn forget_steps(&mut self) {
        self.undo.clear();
    }

    fn replace(&mut self, document: Document) -> Document {
        self.stop();
        self.revision += 1;
        self.time_has_passed = false;
        std::mem::replace(&mut self.document, document)
    }

    /// Changes the present generation, as part of the step that [`Bench::remember`] began.
    pub fn edit(&mut self, change: impl FnOnce(&mut Universe)) {
        self.document.timeline.edit(change);
        self.stepper.interrupt();
        self.revision += 1;
    }

    pub fn edit_cells(&mut self, change: impl FnOnce(&Cells) -> Cells) {
        self.edit(|universe| universe.set_cells(change(universe.cells())));
        self.document.is_unsaved = true;
    }

    pub fn set_rule(&mut self, rule: Rule, topology: Topology) {
        self.remember();
        self.edit(|universe| universe.set_rule(rule, topology));
        self.document.circuit = None;
    }

    /// Replaces what is in `area`.
    pub fn fill(&mut self, area: Rect, cells: &Cells) {
        self.place();
        self.remember();
        self.edit_cells(|old| old.cleared(area).union(cells));
    }

    /// Opens or closes one input of the logic gate.
    pub fn switch(&mut self, input: usize) {
        if let Some(circuit) = self.document.circuit.clone().filter(|circuit| input < circuit.input_guns().len()) {
            self.remember();
            self.edit(|universe| circuit.set_input(universe, input, !circuit.input(universe, input)));
        }
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// The generation being worked towards and the share of the way that is done, while there is one.
    pub fn leap(&self) -> Option<(&BigUint, f32)> {
        self.stepper.progress()
    }

    pub fn run(&mut self) {
        self.let_time_pass();
        (self.is_running, self.doublings) = (true, 0);
    }

    /// Runs as part of the step that [`Bench::remember`] began.
    pub fn run_as_same_step(&mut self) {
        self.time_has_passed = true;
        self.run();
    }

    /// Pauses, and gives up any leap. The generation shown stays.
    pub fn stop(&mut self) {
        self.is_running = false;
        self.stepper.interrupt();
    }

    pub fn step(&mut self) -> Result<(), String> {
        self.go_to(self.heading_for() + 1u8)
    }

    pub fn step_back(&mut self) -> Result<(), String> {
        if self.can_step_back() { self.go_to(self.heading_for() - 1u8) } else { Ok(()) }
    }

    pub fn can_step_back(&self) -> bool {
        self.heading_for() > self.document.timeline.start().generation()
    }

    /// Steps add up while the engine is behind, but a run's own leaps do not count.
    fn heading_for(&self) -> &BigUint {
        self.leap().filter(|_| !self.is_running).map_or(self.universe().generation(), |(target, _)| target)
    }

    pub fn go_to(&mut self, generation: BigUint) -> Result<(), String> {
        self.document.timeline.latest_up_to(&generation)?;
        self.let_time_pass();
        self.is_running = false;
        self.stepper.aim(generation, self.document.timeline.now());
        Ok(())
    }

    pub fn reset(&mut self) {
        self.place();
        self.remember();
        let timeline = Timeline::new(self.document.timeline.start().clone());
        self.replace(Document { timeline, ..self.document.clone() });
    }

    fn let_time_pass(&mut self) {
        self.place();
        if !self.time_has_passed {
            self.remember();
            self.time_has_passed = true;
        }
    }

    /// Call before a frame's edits: takes in what the engine has done. Says whether a new generation has come.
    pub fn collect(&mut self) -> Result<bool, String> {
        let Some((reached, outcome)) = self.stepper.poll(&mut self.document.timeline) else { return Ok(false) };
        self.document.timeline.move_to(reached);
        self.revision += 1;
        self.is_running &= outcome.is_ok();
        outcome.map(|()| true).map_err(|error| format!("Stopped at the last complete generation: {error}."))
    }

    /// Call after a frame's edits: sets the engine to work on what is due. An engine that is behind is not asked for more.
    pub fn drive(&mut self, ctx: &Context, is_held: bool) {
        let rate = if self.is_running && !is_held { self.speed.leaps_a_second() } else { 0.0 };
        let due = self.pacer.due(ctx.time(), rate);
        if due > 0 && self.leap().is_none() {
            let target = self.speed.generations(due, &mut self.doublings) + self.universe().generation();
            self.stepper.aim(target, self.document.timeline.now());
        }
        if rate > 0.0 {
            // Several looks for each leap keep the beat even.
            ctx.request_repaint_after_secs((0.2 / rate) as f32);
        }
        self.stepper.work(ctx, &self.document.timeline);
    }
}
