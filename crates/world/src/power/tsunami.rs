//! The tsunami: a ring that ends drought, washes shore away and salts the fields beside it.

use terra_life::Grid;

use super::{ActivePower, Effect, Touch, delay_for};
use crate::balance::BALANCE;
use crate::crisis::Crisis;
use crate::dice::{Dice, Purpose};
use crate::geometry::{Cell, Rect, SIDES};
use crate::tile::Mark;
use crate::world::World;

/// Ticks for which a cell stays under water: long enough that drought cannot slip back in behind the ring.
pub(super) const WAKE: u64 = 5;

pub(super) fn touches(world: &World, at: Cell, radius: i32) -> Vec<Touch> {
    let figures = &BALANCE.tsunami;
    let area = Rect::around(at, radius + figures.salt_reach).intersection(world.bounds());
    let salty = near_sea(world, area, figures.salt_reach);
    // Keyed by place and not by time, so that the ghost holds still while the player aims.
    let washes = |cell: Cell| Dice::new(world.seed, Purpose::Wash, cell.key()).chance(figures.wash_chance);
    let touch = |cell: Cell| {
        let effect = if !world.map.is_land(cell) || !salty.get(cell.x - area.x, cell.y - area.y) {
            Effect::Wet
        } else if world.map.is_shore(cell) && washes(cell) {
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
fn near_sea(world: &World, area: Rect, reach: i32) -> Grid {
    let (width, height) = (area.width as u32, area.height as u32);
    let sea = Grid::from_fn(width, height, |x, y| world.map.is_sea(Cell::new(area.x + x, area.y + y)));
    (0..reach).fold(sea, |near, _| {
        Grid::from_fn(width, height, |x, y| near.get(x, y) || SIDES.iter().any(|&(dx, dy)| near.get(x + dx, y + dy)))
    })
}

impl World {
    pub(super) fn flood(&mut self, wave: &mut ActivePower, elapsed: u64) {
        let under_water = wave.reached(elapsed.saturating_sub(WAKE), elapsed);
        wave.cleared += under_water.iter().map(|touch| self.clear(touch.cell, Crisis::Drought)).sum::<u32>();
        for touch in wave.reached(elapsed, elapsed).iter().filter(|touch| touch.effect != Effect::Wet) {
            self.map.edit(touch.cell, |tile| tile.spoil(Mark::Salted, BALANCE.tsunami.soil_kept));
            if let Some(harbour) = self.settlements.iter_mut().find(|settlement| settlement.at == touch.cell) {
                harbour.damage += BALANCE.tsunami.harbour_damage;
            } else if touch.effect == Effect::Wash {
                self.map.set_land(touch.cell, false);
            }
        }
    }
}
