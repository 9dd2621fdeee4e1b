//! The volcano: it ends famine, sinks a crater, and hardens the rest of its disc into rich land.

use super::{ActivePower, Effect, Touch};
use crate::balance::BALANCE;
use crate::crisis::Crisis;
use crate::dice::{Dice, Purpose, mix};
use crate::geometry::{Cell, Rect};
use crate::tile::{Mark, Tile};
use crate::world::World;

/// The disc, row by row.
pub(super) fn touches(bounds: Rect, at: Cell, radius: i32) -> Vec<Touch> {
    // A small volcano keeps room for lava, and a vast one gets a crater to match.
    let crater = BALANCE.volcano.crater.min(radius / 2).max(radius / 12);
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

fn harden(tile: &mut Tile) {
    if !tile.land {
        tile.natural_fertility = tile.natural_fertility.min(BALANCE.volcano.bare_rock);
    }
    *tile = Tile { land: true, fertility: u8::MAX, mark: Some(Mark::Volcanic), ..*tile };
}

impl World {
    pub(super) fn erupt(&mut self, volcano: &mut ActivePower, elapsed: u64) {
        let mut dice = Dice::new(self.seed, Purpose::Lava, mix(self.now, volcano.at.key()));
        for touch in &mut volcano.touches {
            if touch.effect == Effect::Lava && elapsed > 0 && dice.chance(BALANCE.volcano.harden_chance) {
                touch.effect = Effect::Hardened;
                self.map.edit(touch.cell, harden);
            }
            volcano.cleared += self.clear(touch.cell, Crisis::Famine);
            if touch.effect == Effect::Crater && self.map.is_land(touch.cell) {
                if let Some(index) = self.settlements.iter().position(|settlement| settlement.at == touch.cell) {
                    self.abandon(index);
                }
                self.map.set_land(touch.cell, false);
            }
        }
        if self.now == volcano.ends {
            self.map.wake(Rect::around(volcano.at, volcano.radius));
        }
    }
}
