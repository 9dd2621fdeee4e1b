//! The tsunami: a ring that ends drought, washes shore away and salts the fields beside it.

use terra_life::Grid;

use super::active::{ActivePower, WAKE, clear};
use super::covers;
use super::touch::{Effect, Touch, delay_for};
use crate::chance::{Dice, Purpose};
use crate::context::Context;
use crate::land::Map;
use crate::model::{Cell, Cover, Crisis, Mark, Rect, SIDES};
use crate::people::People;

pub(super) fn touches(map: &Map, at: Cell, radius: i32, cx: &Context) -> Vec<Touch> {
    let figures = &cx.rules.tsunami;
    let area = Rect::around(at, radius + figures.salt_reach).intersection(map.bounds());
    let salty = near_sea(map, area, figures.salt_reach);
    // Keyed by place and not by time, so that the ghost holds still while the player aims.
    let washes = |cell: Cell| Dice::new(cx.seed, Purpose::Wash, cell.key()).chance(figures.wash_chance);
    let touch = |cell: Cell| {
        let effect = if !map.is_land(cell) || !salty.get(cell.x - area.x, cell.y - area.y) {
            Effect::Wet
        } else if map.is_shore(cell) && washes(cell) {
            Effect::Wash
        } else {
            Effect::Salt
        };
        Touch { cell, delay: delay_for((at.distance_squared(cell) * 10_000).isqrt(), figures.speed), effect }
    };
    let mut touches: Vec<_> = area.disc(at, radius).map(touch).collect();
    touches.sort_by_key(|touch| touch.delay);
    touches
}

/// The cells of `area` that are at most `reach` sideways steps from the sea.
fn near_sea(map: &Map, area: Rect, reach: i32) -> Grid {
    let (width, height) = (area.width as u32, area.height as u32);
    let sea = Grid::from_fn(width, height, |x, y| map.is_sea(Cell::new(area.x + x, area.y + y)));
    (0..reach).fold(sea, |near, _| {
        Grid::from_fn(width, height, |x, y| near.get(x, y) || SIDES.iter().any(|&(dx, dy)| near.get(x + dx, y + dy)))
    })
}

pub(super) fn flood(wave: &mut ActivePower, map: &mut Map, people: &mut People, cx: &Context) {
    let figures = &cx.rules.tsunami;
    let elapsed = cx.now - wave.started;
    let under_water = wave.reached(elapsed.saturating_sub(WAKE), elapsed);
    wave.cleared += under_water.iter().map(|touch| clear(map, touch.cell, Crisis::Drought)).sum::<u32>();
    for touch in wave.reached(elapsed, elapsed) {
        covers::lay(Cover::Fields, touch.cell, &wave.covers, map);
    }
    for touch in wave.reached(elapsed, elapsed).iter().filter(|touch| touch.effect != Effect::Wet) {
        map.edit(touch.cell, |tile| tile.spoil(Mark::Salted, figures.soil_kept));
        if let Some(harbour) = people.settlement_at_mut(touch.cell) {
            harbour.damage = harbour.damage.saturating_add(figures.harbour_damage);
        } else if touch.effect == Effect::Wash {
            map.set_land(touch.cell, false);
        }
    }
}
