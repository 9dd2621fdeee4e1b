//! What brushes and powers have done to the relief, cell by cell. It is laid over the survey, and needs none to be made.

use serde::{Deserialize, Serialize};

use super::map::{chunk_area, chunks_over};
use super::plane::{CellValue, Plane};
use crate::model::{Biome, Cell, Rect};

/// The lowest that land can be.
const LOWEST: u16 = 1;

/// A cell's height becomes its surveyed height plus `lift`, kept between `floor` and `ceiling`. Any run of liftings
/// and limits comes to one such change.
// Saves hold these fields by position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Retouch {
    pub lift: i32,
    pub floor: u16,
    pub ceiling: u16,
    pub planted: Option<Biome>,
    /// The ground has been raised or lowered since it was planted, so that height decides its biome again.
    pub is_regraded: bool,
    /// The way that a drawn river leaves it, as an index into the eight neighbours.
    pub flow: Option<u8>,
    pub is_spring: bool,
    /// No river starts here.
    pub is_dried: bool,
    /// The ground around does not slope down to it when it sinks.
    pub is_crater: bool,
}

impl CellValue for Retouch {
    const OFF_MAP: Self = Self {
        lift: 0,
        floor: LOWEST,
        ceiling: u16::MAX,
        planted: None,
        is_regraded: false,
        flow: None,
        is_spring: false,
        is_dried: false,
        is_crater: false,
    };
}

impl Retouch {
    pub const NONE: Self = Self::OFF_MAP;

    pub fn applied_to(self, height: u16) -> u16 {
        (i32::from(height) + self.lift).clamp(self.floor.into(), self.ceiling.into()) as u16
    }

    /// Whether it may change the cell's height, or where its water goes.
    pub fn moves_ground(self) -> bool {
        (self.lift, self.floor, self.ceiling, self.flow) != (0, LOWEST, u16::MAX, None)
    }

    pub fn add(&mut self, lift: i32) {
        let full = i32::from(u16::MAX);
        let moved = |limit: u16| (i32::from(limit) + lift).clamp(LOWEST.into(), full) as u16;
        self.lift = (self.lift + lift).clamp(-full, full);
        (self.floor, self.ceiling) = (moved(self.floor), moved(self.ceiling));
    }

    pub fn raise_to(&mut self, height: u16) {
        (self.floor, self.ceiling) = (self.floor.max(height), self.ceiling.max(height));
    }

    pub fn lower_to(&mut self, height: u16) {
        let height = height.max(LOWEST);
        (self.floor, self.ceiling) = (self.floor.min(height), self.ceiling.min(height));
    }

    pub fn is_possible(self) -> bool {
        let is_in_order = [LOWEST, self.floor, self.ceiling].is_sorted();
        is_in_order && self.lift.unsigned_abs() <= u16::MAX.into() && self.flow.is_none_or(|way| way < 8)
    }
}

/// Every cell's retouch. A clone is cheap, and a chunk that has none takes no memory.
#[derive(Clone)]
pub(crate) struct Retouches {
    pub cells: Plane<Retouch>,
    blank: Plane<Retouch>,
}

impl Retouches {
    pub fn none(bounds: Rect) -> Self {
        let blank = Plane::blank(bounds);
        Self { cells: blank.clone(), blank }
    }

    /// Whether the chunks over an area may hold any.
    pub fn may_lie_in(&self, area: Rect) -> bool {
        chunks_over(area.intersection(self.blank.bounds())).any(|place| !self.cells.shares_chunk(place, &self.blank))
    }

    /// The chunks that hold any, row by row.
    pub fn chunks(&self) -> impl Iterator<Item = Cell> {
        self.cells.chunks_changed_since(&self.blank)
    }

    /// Each cell that has one, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Retouch)> {
        let cells = self.chunks().flat_map(|place| chunk_area(place).cells().zip(self.cells.chunk(place)));
        cells.map(|(cell, &retouch)| (cell, retouch)).filter(|&(_, retouch)| retouch != Retouch::OFF_MAP)
    }
}
