//! What can be read off the tiles directly, many times quicker than from a tree that is built of them.

use std::array;

use super::sheet::{Sheet, corner};
use crate::Rect;
use crate::analysis::Cell;
use crate::cells::fingerprint_of_column;
use crate::grid::set_bits;
use crate::kernel::{TILE_HEIGHT, TILE_WIDTH, Tile, within};

/// The blocks around a tile's cells reach this many rows outside it.
const REACH: usize = 2;

impl Sheet {
    /// A tile's cells that are not in state 0.
    #[inline]
    pub(super) fn occupied(&self, number: usize) -> Tile {
        let (first, rest) = self.tile(number).split_first().expect("a tile has a plane");
        rest.iter().fold(*first, |all, plane| Tile(array::from_fn(|row| all.0[row] | plane.0[row])))
    }

    /// Those that the last pass has changed, if it stepped the tile.
    pub(super) fn changes(&self, number: usize) -> Tile {
        let planes = self.tile(number).iter().zip(&self.next[number * self.planes..]);
        planes.fold(Tile::EMPTY, |all, (now, before)| Tile(array::from_fn(|y| all.0[y] | now.0[y] ^ before.0[y])))
    }

    /// Each plane of each tile, with the place of its first bit.
    fn planes_with_corners(&self) -> impl Iterator<Item = (&Tile, (i64, i64))> {
        let tiles = self.now.chunks_exact(self.planes).zip(&self.places).skip(1);
        tiles.flat_map(|(planes, &place)| planes.iter().map(move |plane| (plane, corner(place))))
    }

    pub(super) fn extent(&self) -> Option<Rect> {
        let (mut left, mut top, mut right, mut bottom) = (i64::MAX, i64::MAX, i64::MIN, i64::MIN);
        for (planes, &place) in self.now.chunks_exact(self.planes).zip(&self.places).skip(1) {
            let (x, y) = corner(place);
            for Tile(rows) in planes {
                let columns = rows.iter().fold(0, |used, row| used | row);
                if columns == 0 {
                    continue;
                }
                left = left.min(x + i64::from(columns.trailing_zeros()));
                right = right.max(x + i64::from(columns.ilog2()));
                if y < top {
                    top = top.min(y + rows.iter().position(|&row| row != 0).unwrap_or(0) as i64);
                }
                if y + TILE_HEIGHT as i64 > bottom {
                    bottom = bottom.max(y + rows.iter().rposition(|&row| row != 0).unwrap_or(0) as i64);
                }
            }
        }
        (left <= right).then(|| Rect::new(left, top, right.abs_diff(left) + 1, bottom.abs_diff(top) + 1))
    }

    pub(super) fn used_lines(&self, are_columns: bool, first: i64) -> u64 {
        self.planes_with_corners().fold(0, |used, (Tile(rows), (x, y))| {
            let offset = if are_columns { x } else { y } - first;
            let lines = match are_columns {
                _ if offset.abs() >= 64 => return used,
                true => rows.iter().fold(0, |columns, row| columns | row),
                false => rows.iter().rev().fold(0, |lines, &row| lines << 1 | u64::from(row != 0)),
            };
            used | if offset < 0 { lines >> -offset } else { lines << offset }
        })
    }

    pub(super) fn list(&self, area: Rect, cells: &mut Vec<Cell>) {
        for (number, &place) in self.places.iter().enumerate().skip(1) {
            let (left, top) = corner(place);
            let (columns, rows) = (within(left, area.x, area.width), within(top, area.y, area.height));
            if columns == 0 || rows == 0 {
                continue;
            }
            let planes = self.tile(number);
            for_each_cell(&self.occupied(number), columns, rows, |row, bit| {
                let state = planes.iter().rev().fold(0, |state, plane| state << 1 | (plane.0[row] >> bit & 1) as u8);
                cells.push(Cell { y: top + row as i64, x: left + i64::from(bit), state });
            });
        }
    }

    /// For a tile that the last pass has stepped.
    pub(super) fn list_new_places(&self, number: usize, places: &mut Vec<(i64, i64)>) {
        let ((left, top), mut new) = (corner(self.places[number]), self.occupied(number));
        for before in &self.next[number * self.planes..][..self.planes] {
            new.0.iter_mut().zip(&before.0).for_each(|(new, before)| *new &= !before);
        }
        for_each_cell(&new, u64::MAX, u64::MAX, |row, bit| places.push((top + row as i64, left + i64::from(bit))));
    }

    /// [`Cells::fingerprint`](crate::Cells) of each plane, counted from the top-left of them all.
    pub(super) fn fingerprints(&self) -> Vec<u64> {
        let (mut sums, extent) = (vec![0_u64; self.planes], self.extent().unwrap_or_default());
        for ((plane, (x, y)), bit) in self.planes_with_corners().zip((0..self.planes).cycle()) {
            if *plane != Tile::EMPTY {
                sums[bit] = sums[bit].wrapping_add(fingerprint_of_column(x - extent.x, y - extent.y, &plane.0));
            }
        }
        sums
    }

    /// Marks each block that holds one of `cells`, which are in the tile with this number.
    pub(super) fn mark_blocks(&self, number: usize, cells: &Tile, seen: &mut [bool; 512]) {
        if *cells == Tile::EMPTY {
            return;
        }
        let mut dying = [0; TILE_HEIGHT + 2 * REACH];
        for bit in 1..self.planes {
            dying.iter_mut().zip(self.window(number, bit)).for_each(|(dying, row)| *dying |= row);
        }
        let mut live = self.window(number, 0);
        live.iter_mut().zip(dying).for_each(|(live, dying)| *live &= !dying);
        let mut own = [0; TILE_HEIGHT + 2 * REACH];
        own[REACH..][..TILE_HEIGHT].copy_from_slice(&cells.0);
        for y in 1..own.len() - 1 {
            let near = own[y - 1] | own[y] | own[y + 1];
            // Each bit is one to the west of a block's middle.
            for west in set_bits((near | near >> 1 | near >> 2) & !dying[y] >> 1) {
                let three = |row: u64| (row >> west & 7) as usize;
                seen[three(live[y - 1]) | three(live[y]) << 3 | three(live[y + 1]) << 6] = true;
            }
        }
    }

    /// One plane of a tile, with what its blocks reach of its neighbours.
    fn window(&self, number: usize, bit: usize) -> [u64; TILE_HEIGHT + 2 * REACH] {
        let tiles = self.around[number].map(|other| &self.tile(other as usize)[bit].0);
        let row = |band: usize, y: usize| {
            tiles[3 * band][y] >> TILE_WIDTH | tiles[3 * band + 1][y] | tiles[3 * band + 2][y] << TILE_WIDTH
        };
        let mut window = [0; TILE_HEIGHT + 2 * REACH];
        for y in 0..REACH {
            (window[y], window[REACH + TILE_HEIGHT + y]) = (row(0, TILE_HEIGHT - REACH + y), row(2, y));
        }
        for y in 0..TILE_HEIGHT {
            window[REACH + y] = row(1, y);
        }
        window
    }
}

/// Visits the row and the bit of each cell that lies in these columns and rows.
#[inline]
fn for_each_cell(Tile(cells): &Tile, columns: u64, rows: u64, mut visit: impl FnMut(usize, u32)) {
    if cells.iter().fold(0, |used, row| used | row) & columns == 0 {
        return;
    }
    let used_rows = cells.iter().rev().fold(0, |used, &row| used << 1 | u64::from(row & columns != 0));
    for row in set_bits(used_rows & rows).map(|row| row as usize) {
        set_bits(cells[row] & columns).for_each(|bit| visit(row, bit));
    }
}
