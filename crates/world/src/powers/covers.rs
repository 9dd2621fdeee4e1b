//! What a power leaves for good in Peoples, and what a custom spares from it.

use super::active::ActivePower;
use super::touch::{Effect, Touch};
use crate::land::Map;
use crate::model::{Cell, Cover, Power, Rect};
use crate::people::People;
use crate::rules::{Rules, Ways};
use crate::society::{CellKind, Country, Society};

/// The cells of a footprint that become a pass, fields or wine country, row by row.
pub(crate) fn covered_cells(
    active: &ActivePower,
    country: &Country,
    society: &Society,
    people: &People,
    rules: &Rules,
) -> Vec<Cell> {
    let touched = active.touches.iter().map(|touch| touch.cell);
    let mut cells: Vec<_> = match active.power {
        Power::Earthquake => touched.filter(|&cell| country.kind(cell) == CellKind::Mountain).collect(),
        Power::Volcano => {
            let vineyard = rules.trade.vineyard * active.radius / rules.volcano.radius;
            let lava = active.touches.iter().filter(|touch| touch.effect == Effect::Lava).map(|touch| touch.cell);
            lava.filter(|&cell| active.at.within(vineyard, cell)).collect()
        }
        Power::Tsunami => {
            let kept = society.lands_of(people, Rect::bounding(touched), |ways| ways.keeps_forest);
            let is_flattened = |cell: &Cell| match country.kind(*cell) {
                CellKind::Forest => !kept.iter().any(|holding| holding.claims(*cell)),
                // Vines were dear, and every crater has a shore, so only a wave that is aimed at them takes them.
                kind => kind == CellKind::Vines && active.at.within(rules.trade.vineyard, *cell),
            };
            let salted = active.touches.iter().filter(|touch| touch.effect == Effect::Salt).map(|touch| touch.cell);
            salted.filter(is_flattened).collect()
        }
        Power::Reef | Power::Eater => Vec::new(),
    };
    cells.sort_unstable();
    cells
}

/// Lays a cover on a cell, if it is among `covers`. A pass stays a pass.
pub(super) fn lay(cover: Cover, cell: Cell, covers: &[Cell], map: &mut Map) {
    if covers.binary_search(&cell).is_ok() && map.tile(cell).cover != Some(Cover::Pass) {
        map.edit(cell, |tile| tile.cover = Some(cover));
    }
}

/// Takes the harm out of the touches in lands whose custom withstands this power.
pub(crate) fn spare(power: Power, touches: &mut [Touch], society: &Society, people: &People) {
    let (withstands, harmless): (fn(&Ways) -> bool, _) = match power {
        Power::Earthquake => (|ways| ways.withstands_quakes, Effect::Tremor),
        Power::Tsunami => (|ways| ways.has_dykes, Effect::Wet),
        Power::Volcano | Power::Reef | Power::Eater => return,
    };
    if society.nations.list.is_empty() {
        return;
    }
    let area = Rect::bounding(touches.iter().map(|touch| touch.cell));
    for holding in society.lands_of(people, area, withstands) {
        touches.iter_mut().filter(|touch| holding.claims(touch.cell)).for_each(|touch| touch.effect = harmless);
    }
}
