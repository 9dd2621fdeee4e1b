//! The powers. Each ends one kind of trouble, and each also changes the land.

mod active;
mod covers;
mod earthquake;
mod footprint;
mod forecast;
mod touch;
mod tsunami;
mod volcano;

use std::cell::LazyCell;
use std::collections::BTreeSet;

pub use active::ActivePower;
pub(crate) use covers::{covered_cells, spare};
pub use footprint::Footprint;
pub(crate) use footprint::{radius_of, touches};
pub(crate) use forecast::forecast;
pub use forecast::{Forecast, Harm};
use serde::{Deserialize, Serialize};
pub use touch::{Effect, Touch};

use crate::context::Context;
use crate::land::Map;
use crate::model::{Cell, Crisis, Event, EventKind, Power, Rect};
use crate::people::People;
use crate::society::Society;

/// The earthquakes, tsunamis and volcanoes that are under way.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Powers(pub Vec<ActivePower>);

impl Powers {
    /// Starts a power, and does its first tick's part at once.
    pub fn start(
        &mut self,
        mut active: ActivePower,
        map: &mut Map,
        people: &mut People,
        society: &mut Society,
        cx: &Context,
        events: &mut Vec<Event>,
    ) {
        if advance(&mut active, map, people, society, cx, events) {
            self.0.push(active);
        }
    }

    pub fn advance(
        &mut self,
        map: &mut Map,
        people: &mut People,
        society: &mut Society,
        cx: &Context,
        events: &mut Vec<Event>,
    ) {
        self.0.retain_mut(|active| advance(active, map, people, society, cx, events));
    }

    /// The cells in `area` that a volcano holds as land or as sea against the terrain rule.
    pub fn held_cells(&self, area: Rect) -> impl Iterator<Item = (Cell, bool)> {
        let volcanoes = self.0.iter().filter(|active| active.power == Power::Volcano);
        volcanoes.flat_map(move |volcano| volcano::held_cells(&volcano.touches, area))
    }

    /// Whether a power that ends this crisis has been cast, and has yet to reach one of these cells.
    pub fn is_cure_on_its_way(&self, crisis: Crisis, cells: &[Cell], now: u64) -> bool {
        let mut cures = self.0.iter().filter(|active| active.power == crisis.cure()).peekable();
        if cures.peek().is_none() {
            return false;
        }
        // The window asks this of every outbreak in every frame, and most are far from any cure.
        let area = Rect::bounding(cells.iter().copied());
        let cells = LazyCell::new(|| BTreeSet::from_iter(cells));
        let mut ahead = cures.flat_map(|cure| cure.reached(now - cure.started + 1, u64::MAX));
        ahead.any(|touch| area.contains(touch.cell) && cells.contains(&touch.cell))
    }
}

/// Does this tick's part of a power, and says whether there is more.
fn advance(
    active: &mut ActivePower,
    map: &mut Map,
    people: &mut People,
    society: &mut Society,
    cx: &Context,
    events: &mut Vec<Event>,
) -> bool {
    match active.power {
        Power::Earthquake => earthquake::shake(active, map, people, society, cx, events),
        Power::Tsunami => tsunami::flood(active, map, people, cx),
        Power::Volcano => volcano::erupt(active, map, people, cx, events),
        Power::Reef | Power::Eater => {}
    }
    if cx.now < active.ends {
        return true;
    }
    if let Some(crisis) = active.power.cures()
        && active.cleared > 0
    {
        events.push(cx.event(active.at, EventKind::Cleared { crisis, cells: active.cleared }));
    }
    false
}
