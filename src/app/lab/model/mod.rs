//! The Lab without its widgets: the pattern, its past, the selection, undo, and the stepping.

mod selection;
mod speed;
mod stepper;
mod timeline;

use std::sync::Arc;

use eframe::egui::Context;
use terra_life::format::{Notes, Pattern};
use terra_life::library::Circuit;
use terra_life::{Automaton, BigUint, Rect, Rule, States, Topology, Universe};

pub use self::selection::{PasteMode, Reshape, Selection};
pub use self::speed::Speed;
use self::stepper::Stepper;
pub use self::timeline::Timeline;
use super::figures;
use crate::app::editor::{History, SavePoint, Stamp};
use crate::app::pacing::Pacer;

/// All that undo brings back. A clone shares its cells with the original.
#[derive(Clone, Default)]
pub struct State {
    pub timeline: Timeline,
    pub notes: Notes,
    pub selection: Option<Selection>,
    /// The logic gate that the pattern was opened as.
    pub circuit: Option<Arc<Circuit>>,
}

impl State {
    pub fn new(pattern: Pattern) -> Self {
        let circuit = Circuit::recognise(&pattern).map(Arc::new);
        Self { timeline: Timeline::new(pattern.universe), notes: pattern.notes, circuit, selection: None }
    }
}

#[derive(Default)]
pub struct Document {
    pub speed: Speed,
    pub paste_mode: PasteMode,
    history: History<State>,
    /// The last thing done was to let time pass, so that more of it is the same step to undo.
    time_has_passed: bool,
    /// How many of the history's changes only set time going.
    time_changes: u64,
    stepper: Stepper,
    pacer: Pacer,
    is_running: bool,
    /// At the doubling speed, the next leap is 2 to this power.
    doublings: u32,
    /// Counts the changes to the cells, for whatever is drawn from them.
    revision: u64,
    /// Sentences on cells that a change has dropped, until the user has been told.
    losses: Vec<String>,
}

impl Document {
    pub fn state(&self) -> &State {
        self.history.state()
    }

    pub fn universe(&self) -> &Universe {
        self.state().timeline.now()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The present generation as it would be with a floating selection put down.
    pub fn merged(&self) -> Universe {
        let mut universe = self.universe().clone();
        if let Some(placed) = self.placed() {
            universe.set_states(placed);
        }
        universe
    }

    pub fn pattern(&self) -> Pattern {
        Pattern::new(self.merged(), self.state().notes.clone())
    }

    /// The logic gate, while the rule is the one that it works under.
    pub fn circuit(&self) -> Option<&Arc<Circuit>> {
        let works = self.universe().rule() == Rule::CONWAY && !self.universe().topology().is_bounded();
        if works { self.state().circuit.as_ref() } else { None }
    }

    /// See [`History::changes`].
    pub fn changes(&self) -> u64 {
        self.history.changes()
    }

    /// The same, without running, stepping and going to a generation.
    pub fn changes_but_time(&self) -> u64 {
        self.changes() - self.time_changes
    }

    pub fn is_edited(&self) -> bool {
        self.history.is_edited()
    }

    /// A pattern that has died out still has its start to lose.
    pub fn is_unsaved(&self) -> bool {
        let is_blank = self.is_empty() && self.state().timeline.start().states().is_empty();
        self.history.is_unsaved() && !is_blank
    }

    /// The cells as the user last left them, if time has passed since. Life cannot run back to them.
    pub fn earlier_drawing(&self) -> Option<&Universe> {
        if self.floating().is_some() { None } else { self.state().timeline.earlier_drawing() }
    }

    pub fn is_empty(&self) -> bool {
        self.universe().states().is_empty() && self.floating().is_none()
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { edits: self.changes(), clock: self.revision, is_unsaved: self.is_unsaved() }
    }

    pub fn save_point(&self) -> SavePoint {
        self.history.save_point()
    }

    pub fn mark_saved(&mut self, point: SavePoint) {
        self.history.mark_saved(point);
    }

    pub fn take_losses(&mut self) -> Vec<String> {
        std::mem::take(&mut self.losses)
    }

    /// Starts afresh. Undo brings the old pattern back.
    pub fn open(&mut self, state: State, is_unsaved: bool) {
        self.history.open(state, is_unsaved);
        self.follow_jump();
        self.stepper = Stepper::default();
    }

    /// Marks the start of a step that undo takes back.
    pub fn begin_step(&mut self) {
        self.history.begin_step();
        self.time_has_passed = false;
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        if self.history.undo() {
            self.follow_jump();
        }
    }

    pub fn redo(&mut self) {
        if self.history.redo() {
            self.follow_jump();
        }
    }

    pub fn begin_gesture(&mut self) {
        self.history.begin_gesture();
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Takes the gesture back as if it had never begun.
    pub fn cancel_gesture(&mut self) {
        let was_running = self.is_running;
        if self.history.cancel_gesture() {
            self.follow_jump();
            self.is_running = was_running;
        }
    }

    pub fn forget_steps(&mut self) {
        self.history.forget_steps();
    }

    /// The state has been swapped for another.
    fn follow_jump(&mut self) {
        self.stop();
        self.revision += 1;
        self.time_has_passed = false;
    }

    /// Changes the present generation, as part of the step that [`Document::begin_step`] began.
    fn change_universe(&mut self, change: impl FnOnce(&mut Universe)) {
        self.history.state_mut().timeline.edit(change);
        self.stepper.interrupt();
        self.revision += 1;
    }

    /// The same for the user's own cells, which are then work to be saved.
    pub fn edit_cells(&mut self, change: impl FnOnce(&States) -> States) {
        self.history.edit();
        self.set_cells(change(self.universe().states()));
    }

    fn set_cells(&mut self, cells: States) {
        self.change_universe(|universe| universe.set_states(cells));
        self.history.state_mut().timeline.mark_drawn();
    }

    pub fn edit_notes(&mut self, notes: Notes) {
        self.history.edit().notes = notes;
    }

    pub fn set_rule(&mut self, automaton: Automaton, topology: Topology) {
        if automaton.states() != self.universe().automaton().states() {
            self.place();
        }
        self.begin_step();
        self.apply_rule((automaton, topology));
    }

    fn rule(&self) -> (Automaton, Topology) {
        (self.universe().automaton().clone(), self.universe().topology())
    }

    fn apply_rule(&mut self, rule: (Automaton, Topology)) {
        if self.rule() != rule {
            let (automaton, topology) = rule;
            let wanted = self.adopt(&self.universe().clone(), &automaton);
            self.change_universe(|universe| universe.set_automaton(automaton, topology));
            self.report_clipping(&wanted);
        }
    }

    /// A pattern's cells under another rule. It tells of those whose states that changes.
    fn adopt(&mut self, pattern: &Universe, automaton: &Automaton) -> States {
        let adopted = automaton.adopt(pattern.states(), pattern.automaton());
        if adopted != *pattern.states() {
            let count = figures::count(&pattern.states().differences(&adopted).population());
            let cells = if count == "1" { "cell was in a state" } else { "cells were in states" };
            self.losses.push(format!("{count} {cells} that {automaton} lacks, and changed. Undo takes that back."));
        }
        adopted
    }

    /// Tells of the cells among `wanted` that the grid has had no room for.
    fn report_clipping(&mut self, wanted: &States) {
        let (grid, kept) = (self.universe().topology(), self.universe().states().population());
        if grid.is_bounded() && wanted.population() > kept {
            let count = figures::count(&(wanted.population() - kept));
            let cells = if count == "1" { "cell outside the grid was" } else { "cells outside the grid were" };
            self.losses.push(format!("{count} {cells} dropped. Undo takes that back."));
        }
    }

    /// Replaces what is in `area`.
    pub fn fill(&mut self, area: Rect, cells: &States) {
        self.place();
        self.begin_step();
        self.edit_cells(|old| old.cleared(area).overlaid(cells));
    }

    /// Opens or closes one input of the logic gate.
    pub fn switch(&mut self, input: usize) {
        if let Some(circuit) = self.circuit().cloned()
            && input < circuit.input_guns().len()
        {
            self.begin_step();
            self.change_universe(|universe| circuit.set_input(universe, input, !circuit.input(universe, input)));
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

    /// Runs as part of the step that [`Document::begin_step`] began.
    pub fn run_as_same_step(&mut self) {
        self.time_has_passed = true;
        self.run();
    }

    /// Pauses, and gives up any leap. The generation shown stays.
    pub fn stop(&mut self) {
        self.is_running = false;
        self.stepper.interrupt();
    }

    /// Frees what the engine has learnt. A run or a leap goes on later, without it.
    pub fn release_engine(&mut self) {
        self.stepper.release_engine();
    }

    pub fn step(&mut self) -> Result<(), String> {
        self.go_to(self.heading_for() + 1u8)
    }

    pub fn step_back(&mut self) -> Result<(), String> {
        if self.can_step_back() { self.go_to(self.heading_for() - 1u8) } else { Ok(()) }
    }

    pub fn can_step_back(&self) -> bool {
        self.heading_for() > self.state().timeline.start().generation()
    }

    /// Steps add up while the engine is behind, but a run's own leaps do not count.
    fn heading_for(&self) -> &BigUint {
        self.leap().filter(|_| !self.is_running).map_or(self.universe().generation(), |(target, _)| target)
    }

    pub fn go_to(&mut self, generation: BigUint) -> Result<(), String> {
        self.state().timeline.latest_up_to(&generation)?;
        self.let_time_pass();
        self.is_running = false;
        self.stepper.aim(generation, self.history.state().timeline.now());
        Ok(())
    }

    /// Goes there as part of the step that [`Document::begin_step`] began.
    pub fn go_to_as_same_step(&mut self, generation: BigUint) -> Result<(), String> {
        self.time_has_passed = true;
        self.go_to(generation)
    }

    pub fn reset(&mut self) {
        self.place();
        self.begin_step();
        let start = self.state().timeline.start().clone();
        self.arrive(|timeline| *timeline = Timeline::new(start));
        self.follow_jump();
    }

    /// Moves to another generation. An earlier one lacks what was drawn since, but keeps the rule that was picked.
    fn arrive(&mut self, travel: impl FnOnce(&mut Timeline)) {
        let rule = self.rule();
        let last_drawn = self.state().timeline.last_drawn().cloned();
        travel(&mut self.history.state_mut().timeline);
        self.revision += 1;
        if let Some(generation) = last_drawn
            && generation > *self.universe().generation()
        {
            let generation = figures::count(&generation);
            self.losses
                .push(format!("Going back has dropped your edit at generation {generation}. Undo brings it back."));
        }
        self.apply_rule(rule);
    }

    fn let_time_pass(&mut self) {
        self.place();
        if !self.time_has_passed {
            self.begin_step();
            self.time_changes += 1;
            self.time_has_passed = true;
        }
    }

    /// Call before a frame's edits: takes in what the engine has done. Says whether a new generation has come.
    pub fn collect(&mut self) -> Result<bool, String> {
        let timeline = &mut self.history.state_mut().timeline;
        let Some((reached, outcome)) = self.stepper.poll(timeline) else { return Ok(false) };
        self.arrive(|timeline| timeline.move_to(reached));
        self.is_running &= outcome.is_ok();
        outcome.map(|()| true).map_err(|error| format!("Stopped at the last complete generation: {error}."))
    }

    /// Call after a frame's edits: sets the engine to work on what is due. An engine that is behind is not asked for more.
    pub fn drive(&mut self, ctx: &Context, is_held: bool) {
        let rate = if self.is_running && !is_held { self.speed.leaps_a_second() } else { 0.0 };
        let due = self.pacer.due(ctx.time(), rate);
        if due > 0 && self.leap().is_none() {
            let target = self.speed.generations(due, &mut self.doublings) + self.universe().generation();
            self.stepper.aim(target, self.history.state().timeline.now());
        }
        if rate > 0.0 {
            // Several looks for each leap keep the beat even.
            ctx.request_repaint_after_secs((0.2 / rate) as f32);
        }
        self.stepper.work(ctx, &self.history.state().timeline);
    }
}
