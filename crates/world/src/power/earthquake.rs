//! The earthquake: four beams that cure plague, crack the land and scar the soil.

use super::{ActivePower, Effect, Touch, delay_for};
use crate::balance::BALANCE;
use crate::event::EventKind;
use crate::geometry::{Cell, Rect};
use crate::tile::Mark;
use crate::world::World;

/// The beams, and every cell within one of them.
pub(super) fn touches(bounds: Rect, at: Cell, length: i32) -> Vec<Touch> {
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
            Touch { cell, delay: delay_for(i64::from(out) * 100, BALANCE.earthquake.speed), effect }
        })
        .collect();
    touches.sort_by_key(|touch| touch.delay);
    touches
}

impl World {
    pub(super) fn shake(&mut self, quake: &ActivePower, elapsed: u64) {
        for touch in quake.reached(elapsed, elapsed) {
            self.map.edit(touch.cell, |tile| tile.spoil(Mark::Cracked, BALANCE.earthquake.soil_kept));
            if touch.effect == Effect::Crack {
                self.sink_unsettled(touch.cell);
            }
        }
        let front = |elapsed: u64| (elapsed * BALANCE.earthquake.speed as u64 / 100).min(quake.radius as u64) as i32;
        for index in 0..self.settlements.len() {
            let settlement = &mut self.settlements[index];
            let near = |elapsed| is_within_one_of_beams(quake.at, front(elapsed), settlement.at);
            if near(elapsed) && !elapsed.checked_sub(1).is_some_and(near) {
                settlement.immune_until = self.now + BALANCE.earthquake.immunity;
                if settlement.plague.take().is_some() {
                    let (at, name) = (settlement.at, settlement.name.clone());
                    self.emit(at, EventKind::Cured { name });
                }
            }
        }
    }
}

fn is_within_one_of_beams(centre: Cell, length: i32, cell: Cell) -> bool {
    let (dx, dy) = ((cell.x - centre.x).abs(), (cell.y - centre.y).abs());
    dx.min(dy) <= 1 && dx.max(dy) <= length + 1
}
