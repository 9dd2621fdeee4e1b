//! The relief's storage: chunks like the map's, each shared between copies until it is written to.

use std::sync::Arc;

use super::drainage::NOWHERE;
use crate::land::map::{CHUNK, CHUNK_CELLS, address, chunk_area, chunks_over};
use crate::model::{Cell, Rect};
use crate::support::field::NEIGHBOURS;
use crate::support::task::Progress;

/// The relief of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    /// 0 at sea, and only there.
    pub height: u16,
    pub moisture: u8,
    /// Where its water goes, as an index into [`NEIGHBOURS`]: never uphill.
    pub outlet: u8,
    /// The width of the river here, in 255ths of a unit.
    pub river: u8,
}

impl Point {
    pub fn sunk(self) -> Self {
        Self { height: 0, outlet: NOWHERE, river: 0, ..self }
    }
}

type Chunk = [Point; CHUNK_CELLS];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plane {
    bounds: Rect,
    /// Chunks in a row.
    across: usize,
    chunks: Arc<[Arc<Chunk>]>,
}

impl Plane {
    pub async fn from_fn(bounds: Rect, progress: Progress, point: impl Fn(Cell) -> Point) -> Self {
        let mut chunks = Vec::new();
        for place in chunks_over(bounds) {
            let mut chunk = [Point::default(); CHUNK_CELLS];
            chunk_area(place).intersection(bounds).cells().for_each(|cell| chunk[address(cell).2] = point(cell));
            chunks.push(Arc::new(chunk));
            progress.at(place.y * CHUNK, bounds.height).await;
        }
        Self { bounds, across: (bounds.width as usize).div_ceil(CHUNK as usize), chunks: chunks.into() }
    }

    /// The nearest cell on the map.
    #[inline]
    pub fn near(&self, x: i32, y: i32) -> Point {
        let cell = Cell::new(x.max(0).min(self.bounds.width - 1), y.max(0).min(self.bounds.height - 1));
        let (row, column, index) = address(cell);
        self.chunks[row * self.across + column][index]
    }

    /// Off the map there is only sea.
    pub fn get(&self, cell: Cell) -> Point {
        if self.bounds.contains(cell) { self.near(cell.x, cell.y) } else { Point::default().sunk() }
    }

    pub fn set(&mut self, cell: Cell, point: Point) {
        if self.get(cell) != point {
            let (row, column, index) = address(cell);
            Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[row * self.across + column])[index] = point;
        }
    }

    /// The cell that this one drains into.
    pub fn below(&self, cell: Cell) -> Option<Cell> {
        NEIGHBOURS.get(usize::from(self.get(cell).outlet)).map(|&(dx, dy)| cell.offset(dx, dy))
    }

    /// Takes one chunk from another plane of the same size.
    pub fn share_chunk(&mut self, place: Cell, other: &Self) {
        let index = place.y as usize * self.across + place.x as usize;
        Arc::make_mut(&mut self.chunks)[index] = other.chunks[index].clone();
    }

    /// Areas that cover every cell that differs from an older plane.
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        if self.bounds != older.bounds {
            return vec![self.bounds];
        }
        let pairs = chunks_over(self.bounds).zip(self.chunks.iter().zip(older.chunks.iter()));
        let changed = pairs.filter(|(_, (new, old))| !Arc::ptr_eq(new, old) && new != old);
        changed.map(|(place, _)| chunk_area(place).intersection(self.bounds)).collect()
    }
}
