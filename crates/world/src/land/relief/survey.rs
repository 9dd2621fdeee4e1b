//! The relief of one patch of land. A seed keeps its heights in every release, so the sums here must not change.

use terra_life::Grid;

use super::drainage::Drainage;
use super::plane::Point;
use super::river::{self, River};
use crate::model::Cell;
use crate::support::field::{Extent, Field, extent, mix, ramp};
use crate::support::noise::{chance, rough, stream};
use crate::support::task::Progress;

/// The side of a square with the area of a Steward map, whose features are one unit in size.
const STANDARD_SIDE: f32 = 144.0;
/// The distance between mountain ranges and between wet regions, in units.
const RANGE_SPACING: f32 = 46.0;
const CLIMATE_SPACING: f32 = 24.0;
/// The steepness of plains and of the crest of a range.
const STEEPNESS: (f32, f32) = (22.0, 175.0);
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

/// A patch's relief. Its fields are the size of the patch's rectangle, and its rivers are placed on the map.
pub(super) struct Survey {
    heights: Field<u16>,
    moisture: Field<u8>,
    outlets: Field<u8>,
    river_widths: Field<u8>,
    pub rivers: Vec<River>,
}

impl Survey {
    pub async fn new(patch: &Patch, unit: f32, seed: u64, progress: Progress) -> Self {
        let (corner, size) = (patch.corner, extent(&patch.land));
        let steepness = steepness(corner, size, unit, seed, progress.part(0.0, 0.1)).await;
        let drainage =
            Drainage::new(&patch.land, patch.older.as_ref(), &steepness, unit, progress.part(0.1, 0.8)).await;
        let rivers = river::trace(&drainage, corner, unit, seed, progress.part(0.8, 0.85)).await;
        let highest = drainage.ascending.last().map_or(0, |&(x, y)| drainage.climb[(x.into(), y.into())]);
        let summit = (highest as f32).max(LEAST_SUMMIT * unit);
        let scaled = |x, y| match drainage.climb[(x, y)] {
            // The sea, and flats that must be no higher than any older shore.
            climb @ (0 | 1) => climb as u16,
            climb => ((climb as f32 / summit * f32::from(u16::MAX)) as u16).max(1),
        };
        let heights = Field::from_fn(size, progress.part(0.85, 0.88), scaled).await;
        let mut river_widths = Field::filled(size, 0);
        for (cell, point) in rivers.iter().flat_map(River::bed) {
            river_widths[(cell.x - corner.x, cell.y - corner.y)] = point.stored_width(unit);
        }
        let moisture = moisture(&drainage, &river_widths, corner, unit, seed, progress.part(0.88, 1.0)).await;
        Self { heights, moisture, outlets: drainage.outlet, river_widths, rivers }
    }

    /// The relief at a place in the patch's rectangle.
    pub fn point(&self, place: (i32, i32)) -> Point {
        Point {
            height: self.heights[place],
            moisture: self.moisture[place],
            outlet: self.outlets[place],
            river: self.river_widths[place],
        }
    }
}

/// Features grow more slowly than the map, so that a large one has both grander ranges and more of them.
pub fn feature_unit((width, height): Extent) -> f32 {
    let growth = ((width as f32 * height as f32).sqrt() / STANDARD_SIDE).max(1.0);
    growth.sqrt() * growth.sqrt().sqrt()
}

/// A smooth function of position in units. It is worked out once a unit and blended between, to suit large maps.
struct Coarse {
    samples: Field<f32>,
    step: f32,
    /// The column and row of the first sample, among those that the whole map would have.
    first: Cell,
}

impl Coarse {
    async fn new(corner: Cell, size: Extent, unit: f32, progress: Progress, value: impl Fn(f32, f32) -> f32) -> Self {
        let step = unit as i32;
        let first = Cell::new(corner.x / step, corner.y / step);
        let count = ((corner.x + size.0) / step + 2 - first.x, (corner.y + size.1) / step + 2 - first.y);
        let sample = |x, y| value(((first.x + x) * step) as f32 / unit, ((first.y + y) * step) as f32 / unit);
        Self { samples: Field::from_fn(count, progress, sample).await, step: step as f32, first }
    }

    fn at(&self, cell: Cell) -> f32 {
        let (x, y) = (cell.x as f32 / self.step, cell.y as f32 / self.step);
        self.samples.between(x - self.first.x as f32, y - self.first.y as f32)
    }
}

/// Plains crossed by ranges, all of it uneven enough for streams to wander.
async fn steepness(corner: Cell, size: Extent, unit: f32, seed: u64, progress: Progress) -> Field<u8> {
    let [ranges, gaps, knolls, stones] = ["ranges", "gaps", "knolls", "stones"].map(|purpose| stream(seed, purpose));
    let uplift = |x: f32, y: f32| {
        let crest = ramp(0.3, 0.0, rough(ranges, 3, x / RANGE_SPACING + 0.5, y / RANGE_SPACING + 0.5).abs());
        let present = ramp(-0.25, 0.15, rough(gaps, 2, x / RANGE_SPACING, y / RANGE_SPACING));
        mix(STEEPNESS.0, STEEPNESS.1, crest * present) * (1.0 + rough(knolls, 2, x / 5.0, y / 5.0)).max(0.3)
    };
    let uplift = Coarse::new(corner, size, unit, progress.part(0.0, 0.5), uplift).await;
    let uneven = |cell: Cell| (uplift.at(cell) * (0.6 + 0.8 * chance(stones, cell.x, cell.y))) as u8;
    Field::from_fn(size, progress.part(0.5, 1.0), |x, y| uneven(corner.offset(x, y))).await
}

/// Wet and dry regions, and greener ground along the rivers.
async fn moisture(
    drainage: &Drainage,
    rivers: &Field<u8>,
    corner: Cell,
    unit: f32,
    seed: u64,
    progress: Progress,
) -> Field<u8> {
    const RIVERSIDE_UNITS: f32 = 5.0;
    const RIVERSIDE_GAIN: f32 = 0.14;
    let size = rivers.extent();
    let mut riverside = Field::filled(size, 0_u8);
    let fade = ((255.0 / (RIVERSIDE_UNITS * unit)) as u8).max(1);
    let uphill = progress.part(0.0, 0.2);
    for (done, &(x, y)) in drainage.ascending.iter().enumerate() {
        let cell = (x.into(), y.into());
        let below = drainage.below(cell).map_or(0, |(x, y)| riverside.near(x, y));
        riverside[cell] = if rivers[cell] > 0 { u8::MAX } else { below.saturating_sub(fade) };
        uphill.now_and_then(done, drainage.ascending.len()).await;
    }
    let rain = stream(seed, "rain");
    let climate = |x: f32, y: f32| 0.46 + 0.55 * rough(rain, 4, x / CLIMATE_SPACING, y / CLIMATE_SPACING);
    let climate = Coarse::new(corner, size, unit, progress.part(0.2, 0.5), climate).await;
    let moisture = |x, y| (255.0 * climate.at(corner.offset(x, y)) + RIVERSIDE_GAIN * riverside.blurred(x, y)) as u8;
    Field::from_fn(size, progress.part(0.5, 1.0), moisture).await
}
