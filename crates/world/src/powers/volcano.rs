//! The volcano: it ends famine, sinks a crater, and hardens the rest of its disc into rich land. In Sandbox it builds a cone.

use super::active::{ActivePower, clear};
use super::covers;
use super::touch::{Effect, Touch};
use crate::chance::{Dice, Purpose, mix};
use crate::context::Context;
use crate::land::Map;
use crate::land::relief::sculpting;
use crate::model::{Cause, Cell, Cover, Crisis, Event, Mark, Rect, Tile};
use crate::people::People;
use crate::rules::Rules;

/// A cone rises in this many steps.
const CONE_STAGES: u64 = 6;

/// A small volcano keeps room for lava, and a vast one gets a crater to match.
fn crater_radius(radius: i32, rules: &Rules) -> i32 {
    rules.volcano.crater.min(radius / 2).max(radius / 12)
}

/// The disc, row by row.
pub(super) fn touches(bounds: Rect, at: Cell, radius: i32, rules: &Rules) -> Vec<Touch> {
    let crater = crater_radius(radius, rules);
    let effect = |cell| if at.within(crater, cell) { Effect::Crater } else { Effect::Lava };
    bounds.disc(at, radius).map(|cell| Touch { cell, delay: 0, effect: effect(cell) }).collect()
}

/// While it erupts, the crater stays sea and hardened lava stays land, however thin it lies.
pub(super) fn held_cells(touches: &[Touch], area: Rect) -> impl Iterator<Item = (Cell, bool)> {
    let rows = (area.y..area.y + area.height).flat_map(move |y| {
        let first = touches.partition_point(|touch| touch.cell < Cell::new(area.x, y));
        touches[first..].iter().take_while(move |touch| touch.cell < Cell::new(area.x + area.width, y))
    });
    rows.filter(|touch| touch.effect != Effect::Lava).map(|touch| (touch.cell, touch.effect == Effect::Hardened))
}

fn harden(tile: &mut Tile, bare_rock: u8) {
    if !tile.land {
        tile.natural_fertility = tile.natural_fertility.min(bare_rock);
    }
    *tile = Tile { land: true, fertility: u8::MAX, mark: Some(Mark::Volcanic), ..*tile };
}

pub(super) fn erupt(
    volcano: &mut ActivePower,
    map: &mut Map,
    people: &mut People,
    cx: &Context,
    events: &mut Vec<Event>,
) {
    let figures = &cx.rules.volcano;
    let mut dice = Dice::new(cx.seed, Purpose::Lava, mix(cx.now, volcano.at.key()));
    for touch in &mut volcano.touches {
        if touch.effect == Effect::Lava && cx.now > volcano.started && dice.chance(figures.harden_chance) {
            touch.effect = Effect::Hardened;
            map.edit(touch.cell, |tile| harden(tile, figures.bare_rock));
            covers::lay(Cover::Vines, touch.cell, &volcano.covers, map);
        }
        volcano.cleared += clear(map, touch.cell, Crisis::Famine);
        if touch.effect == Effect::Crater && map.is_land(touch.cell) {
            if let Some(index) = people.settlements.iter().position(|settlement| settlement.at == touch.cell) {
                people.abandon(index, Cause::Crater, map, cx, events);
            }
            map.set_land(touch.cell, false);
        }
    }
    // In a game a cone would be a mountain for free, and would bar the roads to its own vines.
    if !cx.is_game() {
        build_cone(volcano, map, cx);
    }
    if cx.now == volcano.ends {
        map.wake(Rect::around(volcano.at, volcano.radius));
    }
}

fn build_cone(volcano: &ActivePower, map: &mut Map, cx: &Context) {
    let (elapsed, duration) = (cx.now - volcano.started, volcano.ends.saturating_sub(volcano.started) + 1);
    let crater = crater_radius(volcano.radius, &cx.rules);
    for _ in (elapsed * CONE_STAGES).div_ceil(duration)..((elapsed + 1) * CONE_STAGES).div_ceil(duration) {
        sculpting::cone(map, volcano.at, volcano.radius, crater, CONE_STAGES, cx.seed);
    }
}
