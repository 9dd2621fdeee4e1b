//! What threatens the people: drought, famine and plague, storms, and the sea's Life that brings them.

mod blight;
mod outbreak;
mod plague;
pub(crate) mod sea;
mod storms;

pub use outbreak::Outbreak;
pub(crate) use outbreak::outbreaks;
pub(crate) use storms::Storms;

use crate::context::Context;
use crate::land::Map;
use crate::model::{Cell, Crisis, Event, EventKind, Link, Refusal};
use crate::people::People;

/// Starts a crisis on a disc, and returns the event.
pub(crate) fn afflict(
    crisis: Crisis,
    at: Cell,
    radius: i32,
    map: &mut Map,
    people: &mut People,
    cx: &Context,
) -> Result<Event, Refusal> {
    match crisis {
        Crisis::Plague => plague::start(at, radius, people, cx)?,
        Crisis::Drought | Crisis::Famine => blight::start(crisis, at, radius, map)?,
    }
    Ok(cx.event(at, EventKind::Outbreak { crisis }))
}

/// One spread tick.
pub(crate) fn spread_crises(map: &mut Map, people: &mut People, links: &[Link], cx: &Context, events: &mut Vec<Event>) {
    let [drought, famine] = blight::spread(map, cx);
    let plague = plague::spread(people, links, cx, events);
    for (&crisis, cells) in Crisis::ALL.iter().zip([drought, famine, plague]) {
        if !cells.is_empty() {
            events.push(cx.event(None, EventKind::Spread { crisis, cells }));
        }
    }
}
