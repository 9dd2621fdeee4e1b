//! Small patterns as plain lists of cells.

use crate::{Rect, States};

/// A move to the right and down.
pub(crate) type Shift = (i64, i64);

/// A cell that is not in state 0. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub y: i64,
    pub x: i64,
    pub state: u8,
}

/// In reading order.
pub(crate) fn cells_of(states: &States) -> Vec<Cell> {
    match states.planes() {
        [live] => live.live_cells().map(|(x, y)| Cell { y, x, state: 1 }).collect(),
        _ => states.iter().map(|(x, y, state)| Cell { y, x, state }).collect(),
    }
}

pub(crate) fn states_of(cells: impl IntoIterator<Item = Cell>) -> States {
    cells.into_iter().map(|cell| (cell.x, cell.y, cell.state)).collect()
}

pub(crate) fn moved(cells: &[Cell], (right, down): Shift) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |&Cell { y, x, state }| Cell { y: y + down, x: x + right, state })
}

/// Where the first cell is, and the cells counted from there.
pub(crate) fn normalised(cells: &[Cell]) -> (Shift, impl Iterator<Item = Cell>) {
    let (x, y) = cells.first().map_or((0, 0), |first| (first.x, first.y));
    ((x, y), moved(cells, (-x, -y)))
}

/// The move that makes one sorted list into another, if there is one.
pub(crate) fn shift_between(from: &[Cell], to: &[Cell]) -> Option<Shift> {
    let (start, end) = (from.first()?, to.first()?);
    let shift = (end.x - start.x, end.y - start.y);
    (from.len() == to.len() && moved(from, shift).eq(to.iter().copied())).then_some(shift)
}

/// The smallest rectangle around the cells, in any order.
pub(crate) fn area_of(cells: &[Cell]) -> Rect {
    let Some(first) = cells.first() else { return Rect::default() };
    let (mut left, mut right, mut top, mut bottom) = (first.x, first.x, first.y, first.y);
    for cell in cells {
        (left, right) = (left.min(cell.x), right.max(cell.x));
        (top, bottom) = (top.min(cell.y), bottom.max(cell.y));
    }
    Rect::new(left, top, right.abs_diff(left) + 1, bottom.abs_diff(top) + 1)
}
