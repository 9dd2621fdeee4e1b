//! The edges of a walled plane, as the tiles' windows meet them.

use fearless_simd::{prelude::*, u64x4};

use super::planes::{ROWS, Window};
use super::{LANES, MARGIN, TILE_HEIGHT, TILE_WIDTH};
use crate::Rect;

/// A tile's row and column, counted in tiles.
pub(crate) type Place = (i64, i64);

#[derive(Clone, Copy)]
pub(crate) struct Walls<'a> {
    /// What they enclose.
    pub area: Rect,
    /// Where each tile is.
    pub places: &'a [Place],
}

impl Walls<'_> {
    /// Marks the cells of each tile's window, from its first band on, that are inside. If all are, it only says no.
    #[inline(always)]
    pub(super) fn cut<S: Simd>(
        self,
        simd: S,
        tiles: [usize; LANES],
        first_bands: [usize; LANES],
        inside: &mut Window<S>,
    ) -> bool {
        let (mut columns, mut rows) = ([0; LANES], [0; LANES]);
        for (lane, tile) in tiles.into_iter().enumerate() {
            let (row, column) = self.places[tile];
            columns[lane] = within(column * TILE_WIDTH as i64 - i64::from(MARGIN), self.area.x, self.area.width);
            let top = row * TILE_HEIGHT as i64 + (LANES * first_bands[lane]) as i64 - i64::from(MARGIN);
            rows[lane] = within(top, self.area.y, self.area.height) | u64::MAX << ROWS;
        }
        if columns == [u64::MAX; LANES] && rows == [u64::MAX; LANES] {
            return false;
        }
        let (columns, rows) = (u64x4::load_array(simd, columns), u64x4::load_array(simd, rows));
        for (row, inside) in inside.iter_mut().enumerate() {
            *inside = (rows & (1 << row)).simd_eq(0).select(u64x4::splat(simd, 0), columns);
        }
        true
    }
}

/// A bit for each of 64 lines from `start` on, set if it is among `length` from `first`.
#[inline(always)]
pub(crate) fn within(start: i64, first: i64, length: u64) -> u64 {
    let from = |line: i64| u64::MAX.unbounded_shl(line.saturating_sub(start).clamp(0, u64::BITS.into()) as u32);
    from(first) & !from(first.saturating_add_unsigned(length))
}
