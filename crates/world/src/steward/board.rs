//! The parts of a world that a game reads and acts on.

use crate::context::Context;
use crate::hazards::Storms;
use crate::hazards::sea::{Lane, Sea};
use crate::land::Map;
use crate::model::{Cell, Event, EventKind};
use crate::people::People;
use crate::society::Society;

pub(crate) struct Board<'a> {
    pub map: &'a mut Map,
    pub people: &'a mut People,
    pub society: &'a Society,
    pub sea: &'a mut Sea,
    pub storms: &'a Storms,
    pub cx: &'a Context,
    pub events: &'a mut Vec<Event>,
}

impl Board<'_> {
    pub fn emit(&mut self, at: impl Into<Option<Cell>>, kind: EventKind) {
        self.events.push(self.cx.event(at, kind));
    }

    pub fn lanes(&self) -> Vec<Lane> {
        self.sea.lanes(self.map, &self.cx.rules)
    }
}
