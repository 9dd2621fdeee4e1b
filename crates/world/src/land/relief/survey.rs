//! The relief of one patch of land. A seed keeps its heights in every release, so the sums here must not change.

use std::sync::Arc;

use terra_life::Grid;

use super::basis::{Basis, Landform, height_of};
use super::climate::Weather;
use super::drainage::Drainage;
use super::flooding::Hollows;
use super::plane::Point;
use super::river::{self, River};
use super::steepness::steepness;
use super::vegetation::Vegetation;
use super::zone::Zone;
use super::{earth, flooding};
use crate::model::Cell;
use crate::support::field::{Extent, Field, extent};
use crate::support::task::Progress;

/// The side of a square with the area of a Steward map, whose features are one unit in size.
const STANDARD_SIDE: f32 = 144.0;
/// The least climb, for each unit, that counts as the full height. It keeps snow off islets.
const LEAST_SUMMIT: f32 = 3000.0;

/// Land to survey, in a rectangle that has a margin around it except at the map's edge.
pub(super) struct Patch {
    /// The rectangle's top left cell on the map.
    pub corner: Cell,
    pub land: Grid,
    /// The land that was there before it, whose water it must let pass.
    pub older: Option<Grid>,
}

impl Patch {
    /// Whether it is the land that the map was made with, and so covers the whole map.
    pub fn is_first(&self) -> bool {
        self.older.is_none()
    }
}

/// What every patch of one map is surveyed under.
#[derive(Clone)]
pub(super) struct Setting {
    pub seed: u64,
    pub unit: f32,
    pub basis: Arc<Basis>,
    /// On a map with a climate, once its first patch has been surveyed.
    pub weather: Option<Arc<Weather>>,
}

impl Setting {
    pub fn new(seed: u64, basis: Arc<Basis>, map: Extent) -> Self {
        Self { seed: basis.seed.unwrap_or(seed), unit: basis.unit(map), basis, weather: None }
    }
}

/// A patch's relief. Its fields are the size of the patch's rectangle, and its rivers are placed on the map.
pub(super) struct Survey {
    heights: Field<u16>,
    /// The heights with every hollow filled, if it may have any.
    surfaces: Option<Field<u32>>,
    moisture: Field<u8>,
    zones: Option<Field<Zone>>,
    outlets: Field<u8>,
    river_widths: Field<u8>,
    pub rivers: Vec<River>,
    pub weather: Option<Arc<Weather>>,
}

impl Survey {
    pub async fn new(patch: &Patch, setting: &Setting, progress: Progress) -> Self {
        let (corner, size, Setting { seed, unit, basis, .. }) = (patch.corner, extent(&patch.land), setting);
        let (heights, mut drainage, has_hollows) = find_heights(patch, setting, progress.part(0.0, 0.8)).await;
        let own_weather = || Some(Arc::new(Weather::new(basis.climate?, &heights)));
        let weather = if patch.is_first() { own_weather() } else { setting.weather.clone() };
        let mut vegetation =
            Vegetation::new(patch, &heights, setting, weather.as_deref(), progress.part(0.8, 0.9)).await;
        if let Some(runoff) = vegetation.runoff.take() {
            drainage.gather_this_rain(&runoff, progress.part(0.9, 0.9)).await;
        }
        let is_a_copy = patch.is_first() && basis.moisture.is_some();
        let rivers = if is_a_copy {
            Vec::new()
        } else {
            river::trace(&drainage, corner, *unit, *seed, progress.part(0.9, 0.94)).await
        };
        let mut river_widths = Field::filled(size, 0);
        for (cell, point) in rivers.iter().flat_map(River::bed) {
            river_widths[(cell.x - corner.x, cell.y - corner.y)] = point.stored_width(*unit);
        }
        let (moisture, zones) = vegetation.watered(&drainage, &river_widths, *unit, progress.part(0.94, 1.0)).await;
        let surfaces = has_hollows.then_some(drainage.climb);
        Self { heights, surfaces, moisture, zones, outlets: drainage.outlet, river_widths, rivers, weather }
    }

    /// The relief at a place in the patch's rectangle.
    pub fn point(&self, place: (i32, i32)) -> Point {
        let height = self.heights[place];
        Point {
            height,
            depth: self.surfaces.as_ref().map_or(0, |surfaces| surfaces[place] as u16 - height),
            moisture: self.moisture[place],
            zone: self.zones.as_ref().map_or(Zone::NONE, |zones| zones[place]),
            outlet: self.outlets[place],
            river: self.river_widths[place],
        }
    }

    /// The places at which water would stand.
    pub fn hollow_cells(&self) -> impl Iterator<Item = Cell> {
        let pairs = self.surfaces.iter().flat_map(|surfaces| surfaces.values.iter().zip(&self.heights.values));
        let indices = (0..).zip(pairs).filter(|&(_, (&surface, &height))| surface > height.into());
        indices.map(|(index, _)| Cell::new(index % self.heights.width, index / self.heights.width))
    }
}

/// The heights, the ways down them, and whether they may have hollows.
async fn find_heights(patch: &Patch, setting: &Setting, progress: Progress) -> (Field<u16>, Drainage, bool) {
    let (land, size, seed) = (&patch.land, extent(&patch.land), setting.seed);
    let (mut heights, hollows) = match (&setting.basis.samples, setting.basis.landform) {
        (Some(samples), _) if patch.is_first() => {
            let height = |x, y| if land.get(x, y) { height_of(samples[(x, y)]) } else { 0 };
            (Field::from_fn(size, progress.part(0.0, 0.1), height).await, Hollows::Fill)
        }
        // Its samples are far too coarse to show the gorges by which most of its basins drain.
        (_, Landform::Earth) if patch.is_first() => {
            (earth::heights(land, progress.part(0.0, 0.3)).await, Hollows::Breach)
        }
        _ => {
            let (heights, drainage) = invent_heights(patch, setting, progress).await;
            return (heights, drainage, false);
        }
    };
    let drainage = flooding::drain(&mut heights, hollows, seed, progress.part(0.3, 1.0)).await;
    (heights, drainage, hollows == Hollows::Fill)
}

async fn invent_heights(patch: &Patch, setting: &Setting, progress: Progress) -> (Field<u16>, Drainage) {
    let (size, unit) = (extent(&patch.land), setting.unit);
    let steepness = steepness(patch, setting, progress.part(0.0, 0.12)).await;
    let drainage = Drainage::new(&patch.land, patch.older.as_ref(), &steepness, unit, progress.part(0.12, 0.96)).await;
    let highest = drainage.ascending.last().map_or(0, |&(x, y)| drainage.climb[(x.into(), y.into())]);
    let summit = (highest as f32).max(LEAST_SUMMIT * unit);
    let scaled = |x, y| match drainage.climb[(x, y)] {
        // The sea, and flats that must be no higher than any older shore.
        climb @ (0 | 1) => climb as u16,
        climb => ((climb as f32 / summit * f32::from(u16::MAX)) as u16).max(1),
    };
    (Field::from_fn(size, progress.part(0.96, 1.0), scaled).await, drainage)
}

/// Features grow more slowly than the map, so that a large one has both grander ranges and more of them.
pub fn feature_unit((width, height): Extent) -> f32 {
    let growth = ((width as f32 * height as f32).sqrt() / STANDARD_SIDE).max(1.0);
    growth.sqrt() * growth.sqrt().sqrt()
}
