//! Undo, and whether the present state is the one that was saved.
//!
//! A step is a clone of the state. Worlds and patterns share what has not changed between clones, so a step costs what
//! its edit touched.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

const UNDO_STEPS: usize = 200;

/// Tells one state of the user's work from another. Time passing is no work, and leaves it as it is.
type Revision = u64;

/// A state that is being written to a file.
#[derive(Clone, Copy)]
pub struct SavePoint {
    /// The revision at which its document was opened.
    document: Revision,
    revision: Revision,
}

#[derive(Clone)]
struct Step<T> {
    state: T,
    point: SavePoint,
}

/// Everything done from a press to its release, which is one step.
struct Gesture<T> {
    before: Step<T>,
    is_step: bool,
}

pub struct History<T> {
    now: Step<T>,
    past: VecDeque<Step<T>>,
    future: Vec<Step<T>>,
    gesture: Option<Gesture<T>>,
    newest: Revision,
    /// For each document, the revision that its file holds.
    saved: BTreeMap<Revision, Revision>,
    changes: u64,
}

impl<T: Clone + Default> Default for History<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Clone> History<T> {
    pub fn new(state: T) -> Self {
        Self {
            now: Step { state, point: SavePoint { document: 0, revision: 0 } },
            past: VecDeque::new(),
            future: Vec::new(),
            gesture: None,
            newest: 0,
            saved: BTreeMap::from([(0, 0)]),
            changes: 0,
        }
    }

    pub fn state(&self) -> &T {
        &self.now.state
    }

    /// For a change that is no work, such as time passing.
    pub fn state_mut(&mut self) -> &mut T {
        &mut self.now.state
    }

    /// Grows with everything that the user does here, undo included.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Marks the state that undo will come back to. Within a gesture, that is the state before the gesture.
    pub fn begin_step(&mut self) {
        self.changes += 1;
        match &mut self.gesture {
            Some(gesture) => gesture.is_step = true,
            None => self.remember(self.now.clone()),
        }
    }

    /// For a change that is work, as part of the step that was last begun.
    pub fn edit(&mut self) -> &mut T {
        self.changes += 1;
        self.newest += 1;
        self.now.point.revision = self.newest;
        &mut self.now.state
    }

    /// Makes a step of a change, unless it is refused.
    pub fn attempt<E>(&mut self, change: impl FnOnce(&mut T) -> Result<(), E>) -> Result<(), E> {
        let is_alone = self.gesture.is_none();
        self.begin_gesture();
        let result = change(&mut self.now.state);
        if result.is_ok() {
            self.begin_step();
            self.edit();
        }
        if is_alone {
            self.end_gesture();
        }
        result
    }

    /// Starts on another document. Undo brings the old one back.
    pub fn open(&mut self, state: T, is_unsaved: bool) {
        self.end_gesture();
        self.begin_step();
        *self.edit() = state;
        self.now.point.document = self.newest;
        if !is_unsaved {
            self.mark_saved(self.now.point);
        }
    }

    pub fn forget_steps(&mut self) {
        self.past.clear();
        self.future.clear();
    }

    fn remember(&mut self, before: Step<T>) {
        self.future.clear();
        self.past.push_back(before);
        if self.past.len() > UNDO_STEPS {
            self.past.pop_front();
        }
    }

    /// Whether the document has been edited since it was opened.
    pub fn is_edited(&self) -> bool {
        self.now.point.revision != self.now.point.document
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.get(&self.now.point.document) != Some(&self.now.point.revision)
    }

    pub fn save_point(&self) -> SavePoint {
        self.now.point
    }

    /// Notes that a file holds that state, and says whether its document is still the open one.
    pub fn mark_saved(&mut self, point: SavePoint) -> bool {
        self.changes += 1;
        self.saved.insert(point.document, point.revision);
        point.document == self.now.point.document
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn begin_gesture(&mut self) {
        self.gesture.get_or_insert_with(|| Gesture { before: self.now.clone(), is_step: false });
    }

    pub fn end_gesture(&mut self) {
        if let Some(Gesture { before, is_step: true }) = self.gesture.take() {
            self.remember(before);
        }
    }

    /// Takes the gesture back as if it had never begun, and says whether it had changed anything.
    pub fn cancel_gesture(&mut self) -> bool {
        let Some(Gesture { before, is_step: true }) = self.gesture.take() else { return false };
        self.now = before;
        self.changes += 1;
        true
    }

    pub fn can_undo(&self) -> bool {
        !self.is_in_gesture() && !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.is_in_gesture() && !self.future.is_empty()
    }

    /// Says whether there was a step to take back.
    pub fn undo(&mut self) -> bool {
        if self.is_in_gesture() {
            return false;
        }
        let Some(earlier) = self.past.pop_back() else { return false };
        self.future.push(mem::replace(&mut self.now, earlier));
        self.changes += 1;
        true
    }

    /// Says whether there was a step to make again.
    pub fn redo(&mut self) -> bool {
        if self.is_in_gesture() {
            return false;
        }
        let Some(later) = self.future.pop() else { return false };
        self.past.push_back(mem::replace(&mut self.now, later));
        self.changes += 1;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(history: &mut History<String>, letter: char) {
        history.begin_step();
        history.edit().push(letter);
    }

    #[test]
    fn only_the_state_that_the_file_holds_is_saved() {
        let mut history = History::default();
        add(&mut history, 'a');
        let being_saved = history.save_point();
        add(&mut history, 'b');
        history.mark_saved(being_saved);
        assert!(history.is_unsaved());
        history.undo();
        assert!(!history.is_unsaved());
        history.undo();
        assert!(history.is_unsaved());
    }

    #[test]
    fn a_save_that_ends_late_belongs_to_its_own_document() {
        let mut history = History::default();
        add(&mut history, 'a');
        let being_saved = history.save_point();
        history.open("traced".into(), true);
        assert!(!history.mark_saved(being_saved) && history.is_unsaved());
        history.undo();
        assert_eq!((history.state().as_str(), history.is_unsaved()), ("a", false));
    }

    #[test]
    fn a_cancelled_gesture_or_a_refused_change_leaves_redo_as_it_was() {
        let mut history = History::default();
        add(&mut history, 'a');
        history.undo();
        history.begin_gesture();
        add(&mut history, 'b');
        assert!(history.cancel_gesture());
        assert_eq!(history.attempt(|_| Err("no")), Err("no"));
        assert!(!history.is_unsaved() && !history.can_undo() && history.redo());
        assert_eq!(history.state(), "a");
    }
}
