//! The relief's storage.

use super::drainage::NOWHERE;
use crate::land::plane::{self, CellValue};
use crate::model::Cell;
use crate::support::field::NEIGHBOURS;

pub(super) type Plane = plane::Plane<Point>;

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

/// Off the map there is only sea.
impl CellValue for Point {
    const OFF_MAP: Self = Self { height: 0, moisture: 0, outlet: NOWHERE, river: 0 };
}

impl Plane {
    /// The cell that this one drains into.
    pub(super) fn below(&self, cell: Cell) -> Option<Cell> {
        NEIGHBOURS.get(usize::from(self.get(cell).outlet)).map(|&(dx, dy)| cell.offset(dx, dy))
    }
}
