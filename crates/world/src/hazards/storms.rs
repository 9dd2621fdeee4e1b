//! The storms that are running. The terrain step gives their rules to the land.

use serde::{Deserialize, Serialize};
use terra_life::Rule;

use crate::context::Context;
use crate::land::Map;
use crate::model::{Cell, Event, EventKind, Storm, StormKind};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Storms(pub Vec<Storm>);

impl Storms {
    pub fn open(&mut self, at: Cell, radius: i32, rule: Rule, cx: &Context, events: &mut Vec<Event>) {
        self.0.push(Storm { at, radius, rule, started: cx.now, ends: cx.now + cx.rules.storms.duration });
        events.push(cx.event(at, EventKind::StormOpened { storm: StormKind::of(rule) }));
    }

    pub fn close_spent(&mut self, map: &mut Map, now: u64) {
        for storm in self.0.extract_if(.., |storm| now >= storm.ends) {
            // What stood still under the storm's rule may not under the terrain's.
            map.wake(storm.area());
        }
    }
}
