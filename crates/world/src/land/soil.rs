//! How soil comes back to its natural fertility.

use super::map::{Layer, Map};
use crate::model::Tile;
use crate::rules::figures::Soil;

/// One spread tick of recovery, or of wear.
pub(crate) fn recover_soil(map: &mut Map, soil: &Soil) {
    map.edit_layer(Layer::Recovering, |tile| recover(tile, soil));
}

fn recover(tile: &mut Tile, soil: &Soil) {
    let natural = tile.natural_fertility;
    if tile.fertility == natural {
        tile.mark = None;
    } else if tile.fertility > natural {
        tile.fertility = tile.fertility.saturating_sub(soil.wear).max(natural);
    } else {
        let rate = if tile.mark.is_some() { soil.scar_recovery } else { soil.recovery };
        tile.fertility = tile.fertility.saturating_add(rate).min(natural);
    }
}
