//! Drought and famine: the crises that live on cells.

use super::Crisis;
use crate::balance::BALANCE;
use crate::command::Refusal;
use crate::dice::Purpose;
use crate::geometry::{AROUND, Cell, SIDES};
use crate::map::Layer;
use crate::tile::{Mark, Tile};
use crate::world::World;

fn grow_older(tile: &mut Tile) {
    tile.crisis_age = tile.crisis_age.saturating_add(1);
    if tile.crisis_age > BALANCE.crises.burns_out_at {
        tile.set_crisis(None);
        tile.spoil(Mark::Burnt, 0);
    }
}

impl World {
    pub(super) fn start_blight(&mut self, crisis: Crisis, at: Cell, radius: i32) -> Result<(), Refusal> {
        let mut started = false;
        for cell in self.bounds().disc(at, radius) {
            self.map.edit(cell, |tile| {
                if tile.land && tile.crisis.is_none() {
                    tile.set_crisis(Some(crisis));
                    started = true;
                }
            });
        }
        if started { Ok(()) } else { Err(Refusal::NeedsLand) }
    }

    /// Ages and spreads drought and famine, and returns the new cells of each.
    pub(super) fn spread_blights(&mut self) -> [Vec<Cell>; 2] {
        self.map.edit_layer(Layer::Stricken, grow_older);
        let stricken = self.map.cells_in(Layer::Stricken);
        let crises = &BALANCE.crises;
        let blights = [
            (Crisis::Drought, &AROUND[..], crises.drought.chance, Purpose::Drought),
            (Crisis::Famine, &SIDES[..], crises.famine.chance, Purpose::Famine),
        ];
        blights.map(|(crisis, neighbours, chance, purpose)| {
            let mut dice = self.dice(purpose);
            let mut reached = Vec::new();
            for &source in &stricken {
                let tile = self.map.tile(source);
                if tile.crisis != Some(crisis) || tile.crisis_age < crises.spreads_from {
                    continue;
                }
                // A new cell has age 0 and cannot spread, so marking it now is the same as adding all afterwards.
                for cell in neighbours.iter().map(|&(dx, dy)| source.offset(dx, dy)) {
                    if self.map.tile(cell).can_be_stricken() && dice.chance(chance) {
                        self.map.edit(cell, |tile| tile.set_crisis(Some(crisis)));
                        reached.push(cell);
                    }
                }
            }
            reached
        })
    }
}
