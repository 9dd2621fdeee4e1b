//! A finished relief, and what can be read from it.

use std::sync::Arc;

use terra_life::Grid;

use super::lakes::{self, Lake};
use super::plane::{Plane, Point};
use super::river::River;
use super::survey::Setting;
use super::surveyor::first_relief;
use crate::model::{Biome, Cell, Rect};
use crate::support::field::{Field, NEIGHBOURS, extent, mix, ramp};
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

/// The shape and climate of a map's land. A clone is cheap. A place off the map reads as the nearest cell on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Relief {
    pub(super) unit: f32,
    pub(super) points: Plane,
    /// The ground as it would be if no land had sunk.
    pub(super) unsunk: Plane,
    pub(super) rivers: Arc<[River]>,
    /// A cell of each lake, or several.
    pub(super) lake_cells: Arc<[Cell]>,
    /// Stretched over the map.
    pub(super) lagoons: Option<Arc<Field<f32>>>,
}

impl Relief {
    /// The relief of a map that is made with this land.
    pub async fn of_new_map(land: Grid, seed: u64, progress: Progress) -> Self {
        let setting = Setting::new(seed, Arc::default(), extent(&land));
        first_relief(land, &setting, progress).await.0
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

    /// Every lake, in order of its first cell. It takes time in proportion to their area.
    pub fn lakes(&self) -> Vec<Lake> {
        lakes::list(&self.points, &self.lake_cells)
    }

    /// Whether there is any lake.
    pub fn has_lakes(&self) -> bool {
        !self.lake_cells.is_empty()
    }

    /// Whether a lake covers the nearest cell, which is land for all that.
    #[inline]
    pub fn is_lake(&self, x: i32, y: i32) -> bool {
        self.points.near(x, y).zone.is_lake()
    }

    /// Whether it has an atoll's shallow water.
    pub fn has_lagoons(&self) -> bool {
        self.lagoons.is_some()
    }

    /// How deep the sea is at a cell, where it would otherwise be `depth`, in units from the shore.
    pub fn sea_depth(&self, x: i32, y: i32, depth: f32) -> f32 {
        const LAGOON_DEPTH: f32 = 3.4;
        let (Some(lagoons), bounds) = (&self.lagoons, self.points.bounds()) else { return depth };
        let shallow = LAGOON_DEPTH * depth / (1.0 + 0.8 * depth).max(LAGOON_DEPTH);
        mix(depth, shallow, lagoons.stretched((bounds.width, bounds.height), x, y))
    }

    /// The kind of country on the nearest cell, if it is land.
    pub fn biome(&self, x: i32, y: i32) -> Option<Biome> {
        let point = self.points.near(x, y);
        if point.height == 0 {
            return None;
        }
        Some(point.zone.planted_biome().or(climatic_biome(point)).unwrap_or_else(|| match share(point.height) {
            SNOW_LINE.. => Biome::Snow,
            ROCK_LINE.. => Biome::Mountains,
            _ if self.forest(x, y) > 0.5 => Biome::Forest,
            HILL_LINE.. => Biome::Hills,
            _ if self.moisture(x, y) < DRY_LINE => Biome::Scrub,
            _ => Biome::Grassland,
        }))
    }

    /// Its biome if that is [climatic](Biome::is_climatic). The sea has that which it would have if it rose.
    #[inline]
    pub fn climatic_biome(&self, x: i32, y: i32) -> Option<Biome> {
        climatic_biome(self.points.near(x, y))
    }

    /// The height that a cell's colours follow: its own, unless what is planted there belongs at another.
    #[inline]
    pub fn apparent_height(&self, x: i32, y: i32) -> f32 {
        apparent_height(self.points.near(x, y))
    }

    /// The height of the ground, or of the lake over it.
    #[inline]
    pub fn surface(&self, x: i32, y: i32) -> f32 {
        share(self.points.near(x, y).level())
    }

    /// From 0 at sea to 1 on the highest peak.
    #[inline]
    pub fn height(&self, x: i32, y: i32) -> f32 {
        share(self.points.near(x, y).height)
    }

    /// From 0 to 1.
    #[inline]
    pub fn moisture(&self, x: i32, y: i32) -> f32 {
        f32::from(self.points.near(x, y).moisture) / 255.0
    }

    /// How thickly trees stand, from 0 to 1.
    #[inline]
    pub fn forest(&self, x: i32, y: i32) -> f32 {
        let point = self.points.near(x, y);
        let thickness = match point.zone.biome().filter(|biome| biome.is_climatic()) {
            _ if point.zone.is_lake() => 0.0,
            None => ramp(WOOD_LINE - 0.07, WOOD_LINE + 0.07, self.moisture(x, y)),
            Some(Biome::Jungle) => 1.0,
            Some(Biome::Taiga) => mix(0.15, 0.85, ramp(0.44, 0.56, self.moisture(x, y))),
            Some(_) => 0.0,
        };
        thickness * ramp(ROCK_LINE, HILL_LINE, apparent_height(point))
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

#[inline]
fn share(height: u16) -> f32 {
    f32::from(height) / f32::from(u16::MAX)
}

/// Only ice, and what is planted, lies over bare rock.
#[inline]
fn climatic_biome(point: Point) -> Option<Biome> {
    let biome = point.zone.biome().filter(|biome| biome.is_climatic())?;
    (biome == Biome::Ice || apparent_height(point) < ROCK_LINE).then_some(biome)
}

#[inline]
fn apparent_height(point: Point) -> f32 {
    let (lowest, highest) = match point.zone.planted_biome().filter(|_| point.height > 0) {
        None | Some(Biome::Ice) => (0.0, 1.0),
        Some(Biome::Snow) => (SNOW_LINE + 0.04, 1.0),
        Some(Biome::Mountains) => (ROCK_LINE + 0.03, SNOW_LINE - 0.04),
        Some(Biome::Hills) => (HILL_LINE + 0.03, ROCK_LINE - 0.06),
        Some(_) => (0.0, HILL_LINE - 0.02),
    };
    share(point.height).clamp(lowest, highest)
}
