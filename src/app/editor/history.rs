//! The map being worked on, with its undo history.
//!
//! A step of history is a clone of the world. Clones share every part of the map that has not changed, so a step costs
//! what its edit touched, whatever the map's size.

use std::collections::VecDeque;

use terra_world::{Command, Event, Refusal, World};

const UNDO_STEPS: usize = 200;

/// Tells one state of the user's work from another. Time passing is no work, and leaves it as it is.
pub type Revision = u64;

#[derive(Clone)]
struct State {
    world: World,
    revision: Revision,
}

pub struct Document {
    now: State,
    past: VecDeque<State>,
    future: Vec<State>,
    newest: Revision,
    saved: Option<Revision>,
    /// The world before the gesture in hand, which becomes one step of history when it ends.
    before_gesture: Option<State>,
}

impl Document {
    pub fn new(world: World, is_unsaved: bool) -> Self {
        let (now, saved) = (State { world, revision: 0 }, (!is_unsaved).then_some(0));
        Self { now, past: VecDeque::new(), future: Vec::new(), newest: 0, saved, before_gesture: None }
    }

    pub fn world(&self) -> &World {
        &self.now.world
    }

    pub fn revision(&self) -> Revision {
        self.now.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.now.revision)
    }

    pub fn mark_saved(&mut self, revision: Revision) {
        self.saved = Some(revision);
    }

    /// Carries out a command, as a step of its own or as part of the gesture in hand.
    pub fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        let before = self.before_gesture.is_none().then(|| self.now.clone());
        self.now.world.apply(command)?;
        self.advance(before);
        Ok(())
    }

    /// Takes the result of an edit that was made on a clone.
    pub fn adopt(&mut self, world: World) {
        let before = State { world: std::mem::replace(&mut self.now.world, world), revision: self.now.revision };
        self.advance(Some(before));
    }

    fn advance(&mut self, before: Option<State>) {
        self.newest += 1;
        self.now.revision = self.newest;
        before.into_iter().for_each(|before| self.remember(before));
    }

    fn remember(&mut self, mut before: State) {
        // Its news has been told, and must not be told again after an undo.
        before.world.take_events();
        self.future.clear();
        self.past.push_back(before);
        if self.past.len() > UNDO_STEPS {
            self.past.pop_front();
        }
    }

    pub fn begin_gesture(&mut self) {
        self.before_gesture.get_or_insert_with(|| self.now.clone());
    }

    pub fn end_gesture(&mut self) {
        if let Some(before) = self.before_gesture.take().filter(|before| before.revision != self.now.revision) {
            self.remember(before);
        }
    }

    /// Takes the gesture back as if it had never begun.
    pub fn cancel_gesture(&mut self) {
        if let Some(before) = self.before_gesture.take() {
            self.now = before;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.before_gesture.is_none() && !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        self.before_gesture.is_none() && !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if self.can_undo()
            && let Some(earlier) = self.past.pop_back()
        {
            self.future.push(std::mem::replace(&mut self.now, earlier));
        }
    }

    pub fn redo(&mut self) {
        if self.can_redo()
            && let Some(later) = self.future.pop()
        {
            self.past.push_back(std::mem::replace(&mut self.now, later));
        }
    }

    /// Erosion waits while a gesture is in hand, or it would eat a thin stroke from behind the brush.
    pub fn tick(&mut self) {
        let world = &mut self.now.world;
        if self.before_gesture.is_none() || !world.erosion() {
            return world.tick();
        }
        set_erosion(world, false);
        world.tick();
        set_erosion(world, true);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.now.world.take_events()
    }
}

pub fn set_erosion(world: &mut World, on: bool) {
    world.apply(&Command::SetErosion(on)).expect("a Sandbox allows it");
}
