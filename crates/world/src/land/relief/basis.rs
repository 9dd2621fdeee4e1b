//! What a map's relief is first surveyed from, beside its land and its seed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::reading::Relief;
use super::survey::feature_unit;
use super::zone::Zone;
use crate::land::generate::Shape;
use crate::model::{Biome, Cell, Climate};
use crate::support::field::{Extent, Field};
use crate::support::task::Progress;

/// In a file of heights that Terra writes, all land is above this sample and all sea below it.
pub const SEA_LEVEL: u16 = 16_384;
const LAND_SAMPLES: f32 = (u16::MAX - SEA_LEVEL - 1) as f32;
/// A copy's size of features is kept in these parts of a cell.
const UNIT_PARTS: f32 = 256.0;

/// The sample that a file gives to land of a height from 0 to 1.
pub fn sample_of(height: f32) -> u16 {
    SEA_LEVEL + 1 + (height * LAND_SAMPLES) as u16
}

/// The height in the middle of those that give a sample, so that it is written as it was read.
pub(super) fn height_of(sample: u16) -> u16 {
    let share = (f32::from(sample.saturating_sub(SEA_LEVEL + 1)) + 0.5) / LAND_SAMPLES;
    ((share * f32::from(u16::MAX) + 0.5) as u16).max(1)
}

/// Where the mountains stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Landform {
    /// Wherever the seed puts them.
    #[default]
    Seeded,
    /// Where the seed's map of this shape has them.
    Shaped(Shape),
    /// Where Earth has them.
    Earth,
}

/// The default is what release 1 surveyed every map from. Each field of cells has the map's size.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Basis {
    /// Unless `samples` give the heights.
    pub landform: Landform,
    /// Without one, all is temperate, and woods lie where the seed puts them.
    pub climate: Option<Climate>,
    /// Heights as a file holds them. [`SEA_LEVEL`] itself stands for sea of no known depth.
    #[serde(skip)]
    pub samples: Option<Arc<Field<u16>>>,
    /// What a key planted, or what a copy's original had.
    #[serde(skip)]
    pub(crate) zones: Option<Arc<Field<Zone>>>,
    /// Only a copy has this. It also has its original's rivers, drawn on it, and none of its own.
    #[serde(skip)]
    pub(crate) moisture: Option<Arc<Field<u8>>>,
    /// A copy's size of features.
    pub(crate) unit: Option<u16>,
    /// In place of the world's seed, in a level whose ground is the same in every game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seed: Option<u64>,
}

impl Basis {
    /// Plants a biome wherever a key has one. Unless heights are given, its hills and mountains rise there too.
    pub fn plant(&mut self, key: &Field<Option<Biome>>) {
        let values = key.values.iter().map(|biome| biome.map_or(Zone::NONE, Zone::planted)).collect();
        self.zones = Some(Arc::new(Field { width: key.width, height: key.height, values }));
        self.moisture = None;
    }

    /// Lets a climate decide the cover, except what is planted.
    pub fn set_climate(&mut self, climate: Climate) {
        self.climate = Some(climate);
        self.moisture = None;
    }

    /// Whether it gives the relief that release 1 did.
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// The same for a map whose land is another.
    pub fn without_given_cells(&self) -> Self {
        Self { landform: self.landform, climate: self.climate, seed: self.seed, ..Self::default() }
    }

    pub(crate) fn unit(&self, size: Extent) -> f32 {
        let own = feature_unit(size);
        // Features far larger than a new map's own would only make every step slow.
        self.unit.map_or(own, |parts| (f32::from(parts) / UNIT_PARTS).clamp(1.0, 4.0 * own))
    }

    /// The basis of a copy at another size of a map that has this basis and this relief.
    pub(crate) async fn copied(&self, relief: &Relief, size: Extent, progress: Progress) -> Self {
        let (points, bounds) = (&relief.points, relief.points.bounds());
        let old_size = (bounds.width, bounds.height);
        let old_heights = Field::from_fn(old_size, progress.part(0.0, 0.05), |x, y| points.near(x, y).height).await;
        let sample = |x, y| sample_of(old_heights.stretched(size, x, y) / f32::from(u16::MAX));
        let samples = Field::from_fn(size, progress.part(0.05, 0.5), sample).await;
        let old_moisture = Field::from_fn(old_size, progress.part(0.5, 0.55), |x, y| points.near(x, y).moisture).await;
        let moisture = |x, y| (old_moisture.stretched(size, x, y) + 0.5) as u8;
        let moisture = Field::from_fn(size, progress.part(0.55, 0.9), moisture).await;
        let zone = |x, y| points.get(Cell::new(x, y).resized(size, old_size)).zone.with_lake(false);
        let zones = Field::from_fn(size, progress.part(0.9, 1.0), zone).await;
        let growth = (size.0 as f32 * size.1 as f32 / bounds.area() as f32).sqrt();
        Self {
            samples: Some(Arc::new(samples)),
            zones: Some(Arc::new(zones)),
            moisture: Some(Arc::new(moisture)),
            unit: Some((relief.unit * growth * UNIT_PARTS) as u16),
            ..self.without_given_cells()
        }
    }
}
