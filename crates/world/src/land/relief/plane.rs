//! The relief's storage.

use super::drainage::NOWHERE;
use super::zone::Zone;
use crate::land::plane::{self, CellValue};
use crate::model::Cell;
use crate::support::field::NEIGHBOURS;

pub(super) type Plane = plane::Plane<Point>;

/// The relief of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    /// 0 at sea, and only there.
    pub height: u16,
    /// How far water would stand over it, in a hollow.
    pub depth: u16,
    pub moisture: u8,
    pub zone: Zone,
    /// Where its water goes, as an index into [`NEIGHBOURS`]: never to a higher [`Point::surface`].
    pub outlet: u8,
    /// The width of the river here, in 255ths of a unit.
    pub river: u8,
}

impl Point {
    pub fn sunk(self) -> Self {
        Self { height: 0, depth: 0, outlet: NOWHERE, river: 0, zone: self.zone.with_lake(false), ..self }
    }

    /// The height of the ground, or of the water in a hollow.
    #[inline]
    pub fn surface(self) -> u16 {
        self.height.saturating_add(self.depth)
    }

    /// The height of the ground, or of a lake over it. A hollow that is too slight for a lake lies dry.
    #[inline]
    pub fn level(self) -> u16 {
        if self.zone.is_lake() { self.surface() } else { self.height }
    }

    /// Sea or lake.
    pub fn is_water(self) -> bool {
        self.height == 0 || self.zone.is_lake()
    }
}

/// Off the map there is only sea.
impl CellValue for Point {
    const OFF_MAP: Self = Self { height: 0, depth: 0, moisture: 0, zone: Zone::NONE, outlet: NOWHERE, river: 0 };
}

impl Plane {
    /// The cells of the map that touch one, each with its index into [`NEIGHBOURS`].
    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> + use<> {
        let bounds = self.bounds();
        NEIGHBOURS
            .map(|(dx, dy)| cell.offset(dx, dy))
            .into_iter()
            .enumerate()
            .filter(move |&(_, next)| bounds.contains(next))
    }

    /// A cell, and each that its water then passes.
    pub(super) fn way_down(&self, from: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), |&cell| self.below(cell))
    }

    /// The cell that this one drains into.
    pub(super) fn below(&self, cell: Cell) -> Option<Cell> {
        NEIGHBOURS.get(usize::from(self.get(cell).outlet)).map(|&(dx, dy)| cell.offset(dx, dy))
    }
}

/// The index into [`NEIGHBOURS`] of the step from a cell to one that touches it.
pub(super) fn way_between(from: Cell, to: Cell) -> u8 {
    let way = NEIGHBOURS.iter().position(|&(dx, dy)| from.offset(dx, dy) == to);
    way.map_or(NOWHERE, |way| way as u8)
}
