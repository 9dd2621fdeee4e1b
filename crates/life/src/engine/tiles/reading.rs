//! What can be read off the tiles directly, many times quicker than from a tree that is built of them.

use std::array;

use super::sheet::{Sheet, corner};
use super::survey::Survey;
use crate::analysis::Cell;
use crate::cells::fingerprint_of_column;
use crate::grid::set_bits;
use crate::kernel::{Isa, TILE_HEIGHT, TILE_WIDTH, Tile};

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

    /// Appends those of a tile's cells that lie in these columns and rows, as if the tile had this corner.
    pub(super) fn list(&self, number: usize, (left, top): (i64, i64), columns: u64, rows: u64, cells: &mut Vec<Cell>) {
        let planes = self.tile(number);
        for row in set_bits(rows).map(|row| row as usize) {
            let occupied = planes.iter().fold(0, |occupied, plane| occupied | plane.0[row]);
            for bit in set_bits(occupied & columns) {
                let state = planes.iter().rev().fold(0, |state, plane| state << 1 | (plane.0[row] >> bit & 1) as u8);
                cells.push(Cell { y: top + row as i64, x: left + i64::from(bit), state });
            }
        }
    }

    /// Appends the row and the column of each cell that the last pass has occupied, in a tile that it has stepped.
    pub(super) fn list_new_places(&self, number: usize, (left, top): (i64, i64), places: &mut Vec<(i64, i64)>) {
        let mut new = self.occupied(number);
        for before in &self.next[number * self.planes..][..self.planes] {
            new.0.iter_mut().zip(&before.0).for_each(|(new, before)| *new &= !before);
        }
        if new.0.iter().fold(0, |used, row| used | row) == 0 {
            return;
        }
        let used_rows = new.0.iter().rev().fold(0, |used, &row| used << 1 | u64::from(row != 0));
        for row in set_bits(used_rows) {
            places.extend(set_bits(new.0[row as usize]).map(|bit| (top + i64::from(row), left + i64::from(bit))));
        }
    }

    pub(super) fn survey(&self, isa: Isa) -> Survey {
        let (mut survey, numbers) = (Survey::default(), Vec::from_iter(1..self.len() as u32));
        survey.take(isa, self, &numbers, 0);
        survey
    }

    /// [`Cells::fingerprint`](crate::Cells) of each plane, counted from the top-left of them all.
    pub(super) fn fingerprints(&self, isa: Isa) -> Vec<u64> {
        let (mut sums, extent) = (vec![0_u64; self.planes], self.survey(isa).extent().unwrap_or_default());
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
