//! The earthquake: four beams that cure plague, crack the land and scar the soil. In Sandbox they leave scarps.

use super::active::ActivePower;
use super::covers;
use super::touch::{Effect, Touch, delay_for};
use crate::context::Context;
use crate::land::Map;
use crate::land::relief::sculpting;
use crate::model::{Cell, Cover, Event, EventKind, Mark, Rect};
use crate::people::People;
use crate::rules::{Rules, Ways};
use crate::society::Society;

/// The beams, and every cell within one of them.
pub(super) fn touches(bounds: Rect, at: Cell, length: i32, rules: &Rules) -> Vec<Touch> {
    let across = Rect::new(at.x - length, at.y, 2 * length + 1, 1).grown(1);
    let down = Rect::new(at.x, at.y - length, 1, 2 * length + 1).grown(1);
    let cells = across
        .intersection(bounds)
        .cells()
        .chain(down.intersection(bounds).cells().filter(|&cell| !across.contains(cell)));
    let mut touches: Vec<_> = cells
        .map(|cell| {
            let out = at.steps_to(cell);
            let on_beam = (cell.x == at.x || cell.y == at.y) && out <= length;
            // A cell beside a beam is reached with the first beam cell that is within one of it.
            let (out, effect) = if on_beam { (out, Effect::Crack) } else { (out - 1, Effect::Scar) };
            Touch { cell, delay: delay_for(i64::from(out) * 100, rules.earthquake.speed), effect }
        })
        .collect();
    touches.sort_by_key(|touch| touch.delay);
    touches
}

pub(super) fn shake(
    quake: &ActivePower,
    map: &mut Map,
    people: &mut People,
    society: &mut Society,
    cx: &Context,
    events: &mut Vec<Event>,
) {
    let figures = &cx.rules.earthquake;
    let elapsed = cx.now - quake.started;
    for touch in quake.reached(elapsed, elapsed) {
        covers::lay(Cover::Pass, touch.cell, &quake.covers, map);
        if quake.covers.binary_search(&touch.cell).is_ok() {
            sculpting::clear_pass(map, touch.cell);
        }
        if touch.effect != Effect::Tremor {
            map.edit(touch.cell, |tile| tile.spoil(Mark::Cracked, figures.soil_kept));
        }
        if touch.effect == Effect::Crack && !cx.is_game() {
            sculpting::fault(map, touch.cell, if touch.cell.y == quake.at.y { (0, -1) } else { (-1, 0) });
        }
        if touch.effect == Effect::Crack && map.is_land(touch.cell) && people.settlement_at(touch.cell).is_none() {
            map.set_land(touch.cell, false);
            society.cut_roads_at(touch.cell, people, cx);
        }
    }
    if cx.now == quake.ends && !quake.covers.is_empty() {
        events.push(cx.event(quake.covers[quake.covers.len() / 2], EventKind::PassBroken));
    }
    let front = |elapsed: u64| (elapsed * figures.speed as u64 / 100).min(quake.radius as u64) as i32;
    for settlement in &mut people.settlements {
        let near = |elapsed| is_within_one_of_beams(quake.at, front(elapsed), settlement.at);
        if near(elapsed) && !elapsed.checked_sub(1).is_some_and(near) {
            if !Ways::of(settlement.custom).withstands_quakes {
                settlement.immune_until = cx.now + figures.immunity;
            }
            if settlement.plague.take().is_some() {
                events.push(cx.event_in(settlement, EventKind::Cured { name: settlement.name.clone() }));
            }
        }
    }
}

fn is_within_one_of_beams(centre: Cell, length: i32, cell: Cell) -> bool {
    let (dx, dy) = ((cell.x - centre.x).abs(), (cell.y - centre.y).abs());
    dx.min(dy) <= 1 && dx.max(dy) <= length + 1
}
