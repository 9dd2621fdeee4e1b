//! Height, moisture, biomes and rivers, derived from the land and the seed. They do not steer the simulation.

mod drainage;
mod river;

use terra_life::Grid;

use self::drainage::Drainage;
pub use self::river::{River, RiverPoint};
use crate::field::{Extent, Field, NEIGHBOURS, extent, mix, ramp};
use crate::noise::{chance, rough, stream};
use crate::palette;
use crate::task::{Progress, Task};

/// The side of a square with the area of a Steward map, whose features are one unit in size.
const STANDARD_SIDE: f32 = 144.0;
/// The distance between mountain ranges and between wet regions, in units.
const RANGE_SPACING: f32 = 46.0;
const CLIMATE_SPACING: f32 = 24.0;
/// The steepness of plains and of the crest of a range.
const STEEPNESS: (f32, f32) = (22.0, 175.0);
/// The least climb, for each unit, that counts as the full height. It keeps snow off islets.
const LEAST_SUMMIT: f32 = 3000.0;
/// How many units tall the full height looks in the light.
const SUMMIT_UNITS: f32 = 7.0;
/// Biomes change at these heights and moistures.
pub(crate) const HILL_LINE: f32 = 0.3;
pub(crate) const ROCK_LINE: f32 = 0.52;
pub(crate) const SNOW_LINE: f32 = 0.8;
pub(crate) const DRY_LINE: f32 = 0.3;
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

/// What a cell looks like. A sea cell is described as the flat lowland that it would be if it rose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// In sRGB, unlit and without trees.
    pub colour: [u8; 3],
    /// From 0 at sea to 1 on the highest peak.
    pub height: f32,
    /// From 0 to 1.
    pub moisture: f32,
    /// How thickly trees stand, from 0 to 1.
    pub forest: f32,
    /// Light from the north-west, for [`palette::lit`]; 1 on flat ground.
    pub light: f32,
    /// The width of the river here, in cells, or 0.
    pub river: f32,
    /// The step to the cell that this one drains into; no step at sea.
    pub downstream: [i8; 2],
}

/// The shape and climate of a map's land.
#[derive(Clone, Debug, PartialEq)]
pub struct Relief {
    unit: f32,
    heights: Field<u16>,
    moisture: Field<u8>,
    outlets: Field<u8>,
    /// In 255ths of a unit.
    river_widths: Field<u8>,
    rivers: Vec<River>,
}

impl Relief {
    /// Surveys the whole map at once.
    pub fn new(land: &Grid, seed: u64) -> Self {
        Self::survey(land.clone(), seed).finish()
    }

    /// Surveys the map a little at a time.
    pub fn survey(land: Grid, seed: u64) -> Task<Self> {
        Task::new(|progress| async move { Self::derive(&land, seed, progress).await })
    }

    pub(crate) async fn derive(land: &Grid, seed: u64, progress: Progress) -> Self {
        let size = extent(land);
        let unit = feature_unit(size);
        let steepness = steepness(size, unit, seed, progress.part(0.0, 0.1)).await;
        let drainage = Drainage::new(land, &steepness, unit, progress.part(0.1, 0.8)).await;
        let rivers = river::trace(&drainage, unit, seed, progress.part(0.8, 0.85)).await;
        let highest = drainage.ascending.last().map_or(0, |&(x, y)| drainage.climb[(x.into(), y.into())]);
        let summit = (highest as f32).max(LEAST_SUMMIT * unit);
        let scaled = |x, y| {
            let climb = drainage.climb[(x, y)];
            ((climb as f32 / summit * f32::from(u16::MAX)) as u16).max(u16::from(climb > 0))
        };
        let heights = Field::from_fn(size, progress.part(0.85, 0.88), scaled).await;
        let mut river_widths = Field::filled(size, 0);
        for river in &rivers {
            for (&cell, point) in river.cells().iter().zip(river.course()).take(river.cells().len() - 1) {
                river_widths[cell] = (point.width / unit * 255.0) as u8;
            }
        }
        let moisture = moisture(&drainage, &river_widths, unit, seed, progress.part(0.88, 1.0)).await;
        Self { unit, heights, moisture, outlets: drainage.outlet, river_widths, rivers }
    }

    /// The size of features, in cells: 1 on a Steward map. Ranges, rivers and lettering grow with it on larger maps.
    pub fn unit(&self) -> f32 {
        self.unit
    }

    /// Every river, each after the one that it joins.
    pub fn rivers(&self) -> &[River] {
        &self.rivers
    }

    /// The look of the nearest cell on the map.
    pub fn ground(&self, x: i32, y: i32) -> Ground {
        let (height, moisture) = (self.height(x, y), self.moisture(x, y));
        let step = NEIGHBOURS.get(usize::from(self.outlets.near(x, y)));
        Ground {
            colour: palette::bytes(palette::ground(height, moisture)),
            height,
            moisture,
            forest: self.forest(x, y),
            light: self.light(x, y),
            river: f32::from(self.river_widths.near(x, y)) / 255.0 * self.unit,
            downstream: step.map_or([0, 0], |&(dx, dy)| [dx as i8, dy as i8]),
        }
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

    pub(crate) fn height(&self, x: i32, y: i32) -> f32 {
        f32::from(self.heights.near(x, y)) / f32::from(u16::MAX)
    }

    pub(crate) fn moisture(&self, x: i32, y: i32) -> f32 {
        f32::from(self.moisture.near(x, y)) / 255.0
    }

    pub(crate) fn forest(&self, x: i32, y: i32) -> f32 {
        ramp(WOOD_LINE - 0.07, WOOD_LINE + 0.07, self.moisture(x, y)) * ramp(ROCK_LINE, HILL_LINE, self.height(x, y))
    }

    pub(crate) fn light(&self, x: i32, y: i32) -> f32 {
        const CONTRAST: f32 = 0.5;
        let rise = |dx: i32, dy: i32| self.height(x + dx, y + dy) - self.height(x - dx, y - dy);
        let away_from_sun = (rise(1, 0) + rise(0, 1) + rise(1, 1)) / 4.0 * SUMMIT_UNITS * self.unit;
        1.0 + CONTRAST * away_from_sun / (CONTRAST + away_from_sun.abs())
    }
}

/// Features grow more slowly than the map, so that a large one has both grander ranges and more of them.
pub(crate) fn feature_unit((width, height): Extent) -> f32 {
    let growth = ((width as f32 * height as f32).sqrt() / STANDARD_SIDE).max(1.0);
    growth.sqrt() * growth.sqrt().sqrt()
}

/// A smooth function of position in units. It is worked out once a unit and blended between, to suit large maps.
struct Coarse {
    samples: Field<f32>,
    step: f32,
}

impl Coarse {
    async fn new(size: Extent, unit: f32, progress: Progress, value: impl Fn(f32, f32) -> f32) -> Self {
        let step = unit as i32;
        let sample = |x, y| value((x * step) as f32 / unit, (y * step) as f32 / unit);
        Self {
            samples: Field::from_fn((size.0 / step + 2, size.1 / step + 2), progress, sample).await,
            step: step as f32,
        }
    }

    fn at(&self, x: i32, y: i32) -> f32 {
        self.samples.between(x as f32 / self.step, y as f32 / self.step)
    }
}

/// Plains crossed by ranges, all of it uneven enough for streams to wander.
async fn steepness(size: Extent, unit: f32, seed: u64, progress: Progress) -> Field<u8> {
    let [ranges, gaps, knolls, stones] = ["ranges", "gaps", "knolls", "stones"].map(|purpose| stream(seed, purpose));
    let uplift = |x: f32, y: f32| {
        let crest = ramp(0.3, 0.0, rough(ranges, 3, x / RANGE_SPACING + 0.5, y / RANGE_SPACING + 0.5).abs());
        let present = ramp(-0.25, 0.15, rough(gaps, 2, x / RANGE_SPACING, y / RANGE_SPACING));
        mix(STEEPNESS.0, STEEPNESS.1, crest * present) * (1.0 + rough(knolls, 2, x / 5.0, y / 5.0)).max(0.3)
    };
    let uplift = Coarse::new(size, unit, progress.part(0.0, 0.5), uplift).await;
    Field::from_fn(size, progress.part(0.5, 1.0), |x, y| (uplift.at(x, y) * (0.6 + 0.8 * chance(stones, x, y))) as u8)
        .await
}

/// Wet and dry regions, and greener ground along the rivers.
async fn moisture(drainage: &Drainage, rivers: &Field<u8>, unit: f32, seed: u64, progress: Progress) -> Field<u8> {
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
    let climate = Coarse::new(size, unit, progress.part(0.2, 0.5), climate).await;
    let moisture = |x, y| (255.0 * climate.at(x, y) + RIVERSIDE_GAIN * riverside.blurred(x, y)) as u8;
    Field::from_fn(size, progress.part(0.5, 1.0), moisture).await
}
