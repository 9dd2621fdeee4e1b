//! A finished relief, and what can be read from it.

use std::sync::Arc;

use terra_life::Grid;

use super::plane::Plane;
use super::river::River;
use super::survey::{Patch, Survey, feature_unit};
use crate::model::{Cell, Rect};
use crate::support::field::{NEIGHBOURS, extent, ramp};
use crate::support::task::Progress;

/// Hills begin at this height.
pub const HILL_LINE: f32 = 0.3;
/// Bare rock begins at this height.
pub const ROCK_LINE: f32 = 0.52;
/// Snow begins at this height.
pub const SNOW_LINE: f32 = 0.8;
/// Scrub ends at this moisture.
pub const DRY_LINE: f32 = 0.3;
const WOOD_LINE: f32 = 0.58;

/// The kind of country on a land cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Biome {
    /// Dry lowland.
    Scrub,
    /// Open lowland.
    Grassland,
    /// Wet enough for trees, and low enough.
    Forest,
    /// Open upland.
    Hills,
    /// Bare rock.
    Mountains,
    /// The highest peaks.
    Snow,
}

/// The shape and climate of a map's land. A clone is cheap. A place off the map reads as the nearest cell on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Relief {
    pub(super) unit: f32,
    pub(super) points: Plane,
    /// The ground as it would be if no land had sunk.
    pub(super) unsunk: Plane,
    pub(super) rivers: Arc<[River]>,
}

impl Relief {
    /// The relief of a map that is made with this land.
    pub async fn of_new_map(land: Grid, seed: u64, progress: Progress) -> Self {
        let (width, height) = extent(&land);
        let unit = feature_unit((width, height));
        let patch = Patch { corner: Cell::default(), land, older: None };
        let survey = Survey::new(&patch, unit, seed, progress.part(0.0, 0.97)).await;
        let bounds = Rect::new(0, 0, width, height);
        let points = Plane::from_fn(bounds, progress.part(0.97, 1.0), |cell| survey.point((cell.x, cell.y))).await;
        Self { unit, unsunk: points.clone(), points, rivers: survey.rivers.into() }
    }

    /// The same with these cells as sea, and all else as it is.
    pub fn without(mut self, cells: &[Cell]) -> Self {
        for &cell in cells {
            self.points.set(cell, self.points.get(cell).sunk());
        }
        self
    }

    /// The heights and cover of all that has ever been land.
    pub fn with_sunken_land(self) -> Self {
        Self { points: self.unsunk.clone(), ..self }
    }

    /// Areas that cover every cell that differs from an older relief.
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        self.points.changed_since(&older.points)
    }

    /// The size of features, in cells: 1 on a Steward map. Ranges, rivers and lettering grow with it on larger maps.
    pub fn unit(&self) -> f32 {
        self.unit
    }

    /// Every river, each after the one that it joins.
    pub fn rivers(&self) -> &[River] {
        &self.rivers
    }

    /// The kind of country on the nearest cell, if it is land.
    pub fn biome(&self, x: i32, y: i32) -> Option<Biome> {
        Some(match self.height(x, y) {
            0.0 => return None,
            SNOW_LINE.. => Biome::Snow,
            ROCK_LINE.. => Biome::Mountains,
            _ if self.forest(x, y) > 0.5 => Biome::Forest,
            HILL_LINE.. => Biome::Hills,
            _ if self.moisture(x, y) < DRY_LINE => Biome::Scrub,
            _ => Biome::Grassland,
        })
    }

    /// From 0 at sea to 1 on the highest peak.
    #[inline]
    pub fn height(&self, x: i32, y: i32) -> f32 {
        f32::from(self.points.near(x, y).height) / f32::from(u16::MAX)
    }

    /// From 0 to 1.
    #[inline]
    pub fn moisture(&self, x: i32, y: i32) -> f32 {
        f32::from(self.points.near(x, y).moisture) / 255.0
    }

    /// How thickly trees stand, from 0 to 1.
    #[inline]
    pub fn forest(&self, x: i32, y: i32) -> f32 {
        ramp(WOOD_LINE - 0.07, WOOD_LINE + 0.07, self.moisture(x, y)) * ramp(ROCK_LINE, HILL_LINE, self.height(x, y))
    }

    /// The width of the river here, in cells, or 0.
    pub fn river_width(&self, x: i32, y: i32) -> f32 {
        f32::from(self.points.near(x, y).river) / 255.0 * self.unit
    }

    /// The step to the cell that this one drains into. There is none at sea, or where a filled lake lay.
    pub fn downstream(&self, x: i32, y: i32) -> Option<(i32, i32)> {
        NEIGHBOURS.get(usize::from(self.points.near(x, y).outlet)).copied()
    }
}
