//! The land as it was before a year that changed it.

use serde::{Deserialize, Serialize};

use crate::land::{Map, Retouch, chunk_area};
use crate::model::{Cell, Cover, Rect, Tile};

/// A cell's column and row, whether it was land, its soil, its cover's code, its batch, and its retouch if it had one.
#[derive(Serialize, Deserialize)]
struct Before(i32, i32, bool, u8, u8, u8, Option<Retouch>);

#[derive(Serialize, Deserialize)]
pub(crate) struct Scar {
    pub year: u32,
    cells: Vec<Before>,
}

impl Scar {
    /// `None` if the land is as it was.
    pub fn between(before: &Map, after: &Map, year: u32) -> Option<Self> {
        let shape = |map: &Map, cell| (map.is_land(cell), map.tile(cell).cover, map.batch(cell), map.retouch(cell));
        let areas =
            after.reshaped_since(before).into_iter().map(|place| chunk_area(place).intersection(after.bounds()));
        let changed = areas.flat_map(Rect::cells).filter(|&cell| shape(before, cell) != shape(after, cell));
        let keep = |cell: Cell| {
            let (land, cover, batch, retouch) = shape(before, cell);
            let retouch = Some(retouch).filter(|&retouch| retouch != Retouch::NONE);
            Before(cell.x, cell.y, land, before.tile(cell).natural_fertility, Cover::code(cover), batch, retouch)
        };
        let cells: Vec<_> = changed.map(keep).collect();
        (!cells.is_empty()).then_some(Self { year, cells })
    }

    pub fn undo(&self, map: &mut Map) {
        for &Before(x, y, land, soil, cover, batch, retouch) in &self.cells {
            let (cell, cover) = (Cell::new(x, y), Cover::CODED[usize::from(cover)]);
            let fertility = if land { soil } else { 0 };
            let tile = Tile { land, fertility, natural_fertility: soil, mark: None, cover, ..map.tile(cell) };
            map.restore(cell, tile, batch, retouch.unwrap_or(Retouch::NONE));
        }
    }

    pub fn is_possible(&self, map: &Map) -> bool {
        self.cells.iter().all(|&Before(x, y, land, _, cover, batch, retouch)| {
            map.bounds().contains(Cell::new(x, y))
                && usize::from(cover) < Cover::CODED.len()
                && (batch > 0 || !land)
                && retouch.is_none_or(Retouch::is_possible)
        })
    }
}
