//! When land rose.

use serde::{Deserialize, Serialize};

use crate::model::TICKS_PER_SECOND;

/// Land is numbered by when it first rose, and keeps its number when it sinks. The relief follows from these numbers.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Batches {
    /// The number that new land gets now.
    pub current: u8,
    /// Until that batch closes, unless more land rises; 0 while it has no land.
    pub ticks_left: u32,
}

impl Batches {
    /// A cell that has never been land.
    pub const NEVER: u8 = 0;
    /// The land that the map was made with.
    pub const FIRST: u8 = 1;
    /// Long enough that an island which is painted stroke by stroke is one batch.
    const OPEN_FOR: u32 = 30 * TICKS_PER_SECOND as u32;

    /// The number for a cell that is rising now. It keeps the batch open.
    pub fn admit(&mut self) -> u8 {
        self.ticks_left = Self::OPEN_FOR;
        self.current
    }

    pub fn tick(&mut self) {
        if self.ticks_left == 1 {
            self.current = self.current.saturating_add(1);
        }
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }
}

impl Default for Batches {
    fn default() -> Self {
        Self { current: Self::FIRST + 1, ticks_left: 0 }
    }
}

/// The batch of a cell of a new map.
pub(crate) fn first_batch(land: bool) -> u8 {
    if land { Batches::FIRST } else { Batches::NEVER }
}
