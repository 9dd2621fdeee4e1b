//! A value for each cell of a map, in chunks like the map's, each shared between copies until it is written to.

use std::sync::Arc;

use super::map::{CHUNK, CHUNK_CELLS, address, chunk_area, chunks_over, differing};
use crate::model::{Cell, Rect};
use crate::support::task::Progress;

/// What a [`Plane`] can hold.
pub(crate) trait CellValue: Copy + PartialEq {
    const OFF_MAP: Self;
}

type Chunk<T> = Arc<[T; CHUNK_CELLS]>;
type Row<T> = Arc<[Chunk<T>]>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plane<T> {
    bounds: Rect,
    /// Rows of chunks, so that the first write to a copy takes few pointers.
    rows: Arc<[Row<T>]>,
}

/// How many chunks cover a side.
fn chunks_along(side: i32) -> usize {
    (side as usize).div_ceil(CHUNK as usize)
}

impl<T: CellValue> Plane<T> {
    pub async fn from_fn(bounds: Rect, progress: Progress, value: impl Fn(Cell) -> T) -> Self {
        let mut chunks = Vec::new();
        for place in chunks_over(bounds) {
            chunks.push(chunk_from_fn(place, bounds, &value));
            progress.at(place.y * CHUNK, bounds.height).await;
        }
        Self { bounds, rows: chunks.chunks(chunks_along(bounds.width)).map(Arc::from).collect() }
    }

    /// Every cell as if it were off the map. It takes next to no time or memory.
    pub fn blank(bounds: Rect) -> Self {
        let shared = Arc::new([T::OFF_MAP; CHUNK_CELLS]);
        let row: Row<T> = vec![shared; chunks_along(bounds.width)].into();
        Self { bounds, rows: vec![row; chunks_along(bounds.height)].into() }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline]
    pub fn chunk(&self, place: Cell) -> &[T; CHUNK_CELLS] {
        &self.rows[place.y as usize][place.x as usize]
    }

    fn slot(&mut self, row: usize, column: usize) -> &mut Chunk<T> {
        &mut Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[row])[column]
    }

    /// The nearest cell on the map.
    #[inline]
    pub fn near(&self, x: i32, y: i32) -> T {
        let cell = Cell::new(x.max(0).min(self.bounds.width - 1), y.max(0).min(self.bounds.height - 1));
        let (row, column, index) = address(cell);
        self.rows[row][column][index]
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
            let chunk = self.chunk(place);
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
            Arc::make_mut(self.slot(row, column))[index] = value;
        }
    }

    /// Changes a cell. Off the map it does nothing.
    pub fn edit(&mut self, cell: Cell, change: impl FnOnce(&mut T)) {
        let mut value = self.get(cell);
        change(&mut value);
        self.set(cell, value);
    }

    /// Takes one chunk from another plane of the same size.
    pub fn share_chunk(&mut self, place: Cell, other: &Self) {
        let (row, column) = (place.y as usize, place.x as usize);
        *self.slot(row, column) = other.rows[row][column].clone();
    }

    /// Whether it shares a chunk with another plane of the same size.
    pub fn shares_chunk(&self, place: Cell, other: &Self) -> bool {
        std::ptr::eq(self.chunk(place), other.chunk(place))
    }

    /// The chunks that differ from those of an older plane of the same size.
    pub fn chunks_changed_since<'a>(&'a self, older: &'a Self) -> impl Iterator<Item = Cell> {
        differing(&self.rows, &older.rows).flat_map(|(y, new, old)| {
            differing(new, old).filter(|(_, new, old)| new != old).map(move |(x, ..)| Cell::new(x as i32, y as i32))
        })
    }

    /// Areas that cover every cell that differs from an older plane.
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        if self.bounds != older.bounds {
            return vec![self.bounds];
        }
        self.chunks_changed_since(older).map(|place| chunk_area(place).intersection(self.bounds)).collect()
    }
}

fn chunk_from_fn<T: CellValue>(place: Cell, bounds: Rect, value: impl Fn(Cell) -> T) -> Arc<[T; CHUNK_CELLS]> {
    let mut chunk = [T::OFF_MAP; CHUNK_CELLS];
    chunk_area(place).intersection(bounds).cells().for_each(|cell| chunk[address(cell).2] = value(cell));
    Arc::new(chunk)
}
