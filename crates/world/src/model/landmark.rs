//! The parts of the land that have names.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Cell;

/// What a [`Landmark`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each name says it all")]
pub enum LandmarkKind {
    Sea,
    Range,
    River,
    Forest,
    Desert,
    Marsh,
    Lake,
    Island,
    Volcano,
    Bay,
    Pass,
}

impl LandmarkKind {
    /// In lower case.
    pub fn name(self) -> &'static str {
        ["sea", "range", "river", "forest", "desert", "marsh", "lake", "island", "volcano", "bay", "pass"]
            [self as usize]
    }

    /// Whether it is water.
    pub fn is_water(self) -> bool {
        matches!(self, Self::Sea | Self::River | Self::Lake | Self::Bay)
    }
}

/// A river, a range, a sea or the like, with its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landmark {
    /// What it is.
    pub kind: LandmarkKind,
    /// In full and without an article, such as "Aske Mountains".
    pub name: Arc<str>,
    /// A line along its middle, which is one cell if it has no length to speak of.
    pub spine: Vec<Cell>,
    /// How far it reaches to each side of that line, in cells.
    pub breadth: i32,
    /// Whether its name is on the map. One that is not may still be in a story.
    pub is_shown: bool,
}

impl Landmark {
    /// The cell half-way along it.
    pub fn middle(&self) -> Cell {
        self.spine[self.spine.len() / 2]
    }

    /// The square of the distance from a cell to its spine.
    pub fn distance_squared(&self, cell: Cell) -> i64 {
        self.spine.iter().map(|along| along.distance_squared(cell)).min().unwrap_or(i64::MAX)
    }
}
