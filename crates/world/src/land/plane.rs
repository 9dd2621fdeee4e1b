//! A value for each cell of a map, in chunks like the map's, each shared between copies until it is written to.

use std::sync::Arc;

use super::map::{CHUNK, CHUNK_CELLS, address, chunk_area, chunks_over};
use crate::model::{Cell, Rect};
use crate::support::task::Progress;

/// What a [`Plane`] can hold.
pub(crate) trait CellValue: Copy + PartialEq {
    const OFF_MAP: Self;
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plane<T> {
    bounds: Rect,
    /// Chunks in a row.
    across: usize,
    chunks: Arc<[Arc<[T; CHUNK_CELLS]>]>,
}

impl<T: CellValue> Plane<T> {
    pub async fn from_fn(bounds: Rect, progress: Progress, value: impl Fn(Cell) -> T) -> Self {
        let mut chunks = Vec::new();
        for place in chunks_over(bounds) {
            chunks.push(chunk_from_fn(place, bounds, &value));
            progress.at(place.y * CHUNK, bounds.height).await;
        }
        Self { bounds, across: (bounds.width as usize).div_ceil(CHUNK as usize), chunks: chunks.into() }
    }

    /// The nearest cell on the map.
    #[inline]
    pub fn near(&self, x: i32, y: i32) -> T {
        let cell = Cell::new(x.max(0).min(self.bounds.width - 1), y.max(0).min(self.bounds.height - 1));
        let (row, column, index) = address(cell);
        self.chunks[row * self.across + column][index]
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> T {
        if self.bounds.contains(cell) { self.near(cell.x, cell.y) } else { T::OFF_MAP }
    }

    /// The values of an area, row by row.
    pub fn read(&self, area: Rect) -> Vec<T> {
        let mut values = vec![T::OFF_MAP; area.area() as usize];
        for place in chunks_over(area.intersection(self.bounds)) {
            let part = chunk_area(place).intersection(area).intersection(self.bounds);
            let chunk = &self.chunks[place.y as usize * self.across + place.x as usize];
            for y in part.y..part.y + part.height {
                let from = address(Cell::new(part.x, y)).2;
                let to = ((y - area.y) * area.width + part.x - area.x) as usize;
                values[to..][..part.width as usize].copy_from_slice(&chunk[from..][..part.width as usize]);
            }
        }
        values
    }

    /// Off the map it does nothing.
    pub fn set(&mut self, cell: Cell, value: T) {
        if self.bounds.contains(cell) && self.get(cell) != value {
            let (row, column, index) = address(cell);
            Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[row * self.across + column])[index] = value;
        }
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

fn chunk_from_fn<T: CellValue>(place: Cell, bounds: Rect, value: impl Fn(Cell) -> T) -> Arc<[T; CHUNK_CELLS]> {
    let mut chunk = [T::OFF_MAP; CHUNK_CELLS];
    chunk_area(place).intersection(bounds).cells().for_each(|cell| chunk[address(cell).2] = value(cell));
    Arc::new(chunk)
}
