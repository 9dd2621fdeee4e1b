//! The part of the plane that is in use, with a byte for each cell.

use crate::Rect;

/// The cells that are looked over together.
const GROUP: usize = 32;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Patch {
    pub area: Rect,
    /// The smallest rectangle around the cells that are not empty.
    pub used: Option<Rect>,
    pub cells: Vec<u8>,
}

/// How far the cells that are not empty reach, over the rows that have been seen.
pub(super) struct Extent {
    left: usize,
    end: usize,
    /// The first and the last that had any.
    rows: Option<(usize, usize)>,
}

impl Extent {
    pub(super) const NONE: Self = Self { left: usize::MAX, end: 0, rows: None };

    /// Rows come from the top down.
    #[inline(always)]
    pub(super) fn add_row(&mut self, y: usize, row: &[u8]) {
        if !is_empty(row) {
            self.left = first_occupied(&row[..self.left.min(row.len())]).unwrap_or(self.left);
            self.end += last_occupied(&row[self.end..]).map_or(0, |last| last + 1);
            self.rows = Some((self.rows.map_or(y, |(top, _)| top), y));
        }
    }
}

impl Patch {
    pub(super) fn new(area: Rect, cells: Vec<u8>) -> Self {
        let mut extent = Extent::NONE;
        cells.chunks(area.width.max(1) as usize).enumerate().for_each(|(y, row)| extent.add_row(y, row));
        Self::with_extent(area, cells, extent)
    }

    pub(super) fn with_extent(area: Rect, cells: Vec<u8>, Extent { left, end, rows }: Extent) -> Self {
        let used = rows.map(|(top, bottom)| {
            Rect::new(area.x + left as i64, area.y + top as i64, (end - left) as u64, (bottom - top + 1) as u64)
        });
        Self { area, used, cells }
    }

    /// Copies what it has of the cells from `(x, y)` to the right.
    pub(super) fn copy_row(&self, x: i64, y: i64, row: &mut [u8]) {
        let Rect { x: left, y: top, width, .. } = self.area;
        let (first, end) = (x.max(left), (x + row.len() as i64).min(left + width as i64));
        if first < end && self.area.contains(first, y) {
            let (from, length) = (((y - top) * width as i64 + first - left) as usize, (end - first) as usize);
            row[(first - x) as usize..][..length].copy_from_slice(&self.cells[from..from + length]);
        }
    }
}

/// It reads them all, which takes less time than a branch that is mispredicted.
#[inline(always)]
pub(super) fn is_empty(cells: &[u8]) -> bool {
    cells.iter().fold(0, |used, cell| used | cell) == 0
}

#[inline(always)]
fn first_occupied(cells: &[u8]) -> Option<usize> {
    let empty = GROUP * cells.as_chunks().0.iter().take_while(|&&group| group == [0; GROUP]).count();
    Some(empty + cells[empty..].iter().position(|&cell| cell != 0)?)
}

#[inline(always)]
fn last_occupied(cells: &[u8]) -> Option<usize> {
    let empty = GROUP * cells.as_rchunks().1.iter().rev().take_while(|&&group| group == [0; GROUP]).count();
    cells[..cells.len() - empty].iter().rposition(|&cell| cell != 0)
}
