//! Which rows and columns of some tiles are in use. It answers many questions about where a pattern lies, at one look.

use fearless_simd::{prelude::*, u64x4};

use super::sheet::{Sheet, corner};
use crate::Rect;
use crate::analysis::Cell;
use crate::kernel::{Isa, Job, LANES, within};

/// A tile that is not empty.
struct Outline {
    number: u32,
    /// The cell that the first bit of its first row stands for.
    corner: (i64, i64),
    columns: u64,
    rows: u64,
}

#[derive(Default)]
pub(super) struct Survey(Vec<Outline>);

impl Survey {
    /// Looks at these tiles in place of the last. Its columns are counted from `left`.
    pub(super) fn take(&mut self, isa: Isa, sheet: &Sheet, numbers: &[u32], left: i64) {
        self.0.clear();
        isa.run(TakeOutlines { sheet, numbers, left, outlines: &mut self.0 });
    }

    /// The smallest rectangle around the cells.
    pub(super) fn extent(&self) -> Option<Rect> {
        let (mut left, mut top, mut right, mut bottom) = (i64::MAX, i64::MAX, i64::MIN, i64::MIN);
        for &Outline { corner: (x, y), columns, rows, .. } in &self.0 {
            left = left.min(x + i64::from(columns.trailing_zeros()));
            top = top.min(y + i64::from(rows.trailing_zeros()));
            right = right.max(x + i64::from(columns.ilog2()));
            bottom = bottom.max(y + i64::from(rows.ilog2()));
        }
        (left <= right).then(|| Rect::new(left, top, right.abs_diff(left) + 1, bottom.abs_diff(top) + 1))
    }

    /// A bit for each of 64 columns, or rows, from `first` on: whether it has a cell.
    pub(super) fn used_lines(&self, are_columns: bool, first: i64) -> u64 {
        self.0.iter().fold(0, |used, outline| {
            let (start, lines) =
                if are_columns { (outline.corner.0, outline.columns) } else { (outline.corner.1, outline.rows) };
            let distance = |from: i64, to: i64| (to - from).clamp(0, u64::BITS.into()) as u32;
            used | lines.unbounded_shl(distance(first, start)).unbounded_shr(distance(start, first))
        })
    }

    /// Appends the cells in an area, in no order.
    pub(super) fn list(&self, sheet: &Sheet, area: Rect, cells: &mut Vec<Cell>) {
        for outline in &self.0 {
            let columns = outline.columns & within(outline.corner.0, area.x, area.width);
            let rows = outline.rows & within(outline.corner.1, area.y, area.height);
            if columns != 0 {
                sheet.list(outline.number as usize, outline.corner, columns, rows, cells);
            }
        }
    }
}

struct TakeOutlines<'a> {
    sheet: &'a Sheet,
    numbers: &'a [u32],
    left: i64,
    outlines: &'a mut Vec<Outline>,
}

impl Job for TakeOutlines<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for &number in self.numbers {
            let (mut columns, mut rows) = (u64x4::splat(simd, 0), 0);
            for plane in self.sheet.tile(number as usize) {
                for (band, cells) in plane.0.as_chunks().0.iter().enumerate() {
                    let cells = u64x4::load_array_ref(simd, cells);
                    columns |= cells;
                    rows |= (cells.simd_eq(0).to_bitmask() ^ 0b1111) << (LANES * band);
                }
            }
            if rows != 0 {
                let (x, y) = corner(self.sheet.places[number as usize]);
                let columns = columns.to_array().into_iter().fold(0, |all, columns| all | columns);
                self.outlines.push(Outline { number, corner: (x - self.left, y), columns, rows });
            }
        }
    }
}
