//! Drought and famine: the crises that live on cells.

use crate::chance::Purpose;
use crate::context::Context;
use crate::land::{Layer, Map};
use crate::model::{AROUND, Cell, Crisis, Mark, Refusal, SIDES, Tile};

pub(super) fn start(crisis: Crisis, at: Cell, radius: i32, map: &mut Map) -> Result<(), Refusal> {
    let mut started = false;
    for cell in map.bounds().disc(at, radius) {
        map.edit(cell, |tile| {
            if tile.land && tile.crisis.is_none() {
                tile.set_crisis(Some(crisis));
                started = true;
            }
        });
    }
    if started { Ok(()) } else { Err(Refusal::NeedsLand) }
}

/// Ages and spreads drought and famine, and returns the new cells of each.
pub(super) fn spread(map: &mut Map, cx: &Context) -> [Vec<Cell>; 2] {
    let crises = &cx.rules.crises;
    map.edit_layer(Layer::Stricken, |tile| grow_older(tile, crises.burns_out_at));
    let stricken = map.cells_in(Layer::Stricken);
    let blights = [
        (Crisis::Drought, &AROUND[..], crises.drought.chance, Purpose::Drought),
        (Crisis::Famine, &SIDES[..], crises.famine.chance, Purpose::Famine),
    ];
    blights.map(|(crisis, neighbours, chance, purpose)| {
        let mut dice = cx.dice(purpose);
        let mut reached = Vec::new();
        for &source in &stricken {
            let tile = map.tile(source);
            if tile.crisis != Some(crisis) || tile.crisis_age < crises.spreads_from {
                continue;
            }
            // A new cell has age 0 and cannot spread, so marking it now is the same as adding all afterwards.
            for cell in neighbours.iter().map(|&(dx, dy)| source.offset(dx, dy)) {
                if map.tile(cell).can_be_stricken() && dice.chance(chance) {
                    map.edit(cell, |tile| tile.set_crisis(Some(crisis)));
                    reached.push(cell);
                }
            }
        }
        reached
    })
}

fn grow_older(tile: &mut Tile, burns_out_at: u8) {
    tile.crisis_age = tile.crisis_age.saturating_add(1);
    if tile.crisis_age > burns_out_at {
        tile.set_crisis(None);
        tile.spoil(Mark::Burnt, 0);
    }
}
