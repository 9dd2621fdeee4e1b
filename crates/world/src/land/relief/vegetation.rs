//! What grows on a patch that is being surveyed.

use super::basis::Landform;
use super::climate::{Air, Weather};
use super::coarse::Coarse;
use super::drainage::Drainage;
use super::survey::{Patch, Setting};
use super::zone::Zone;
use crate::model::{Biome, Cell};
use crate::support::field::{Field, curve, ramp};
use crate::support::noise::{chance, rough, stream};
use crate::support::task::Progress;

/// The distance between wet regions on a map with no climate, and between woods on one that has, in units.
const CLIMATE_SPACING: f32 = 24.0;
const WOOD_SPACING: f32 = 19.0;
/// How far the belts of a shape's climate waver, as a share of its height, and how far apart their bends are, in units.
const WAVER: (f32, f32) = (0.09, 42.0);
/// Moisture, for the rain as a share of what the sun could dry up.
const MOISTURE: [(f32, f32); 5] = [(0.0, 0.05), (0.28, 0.2), (0.45, 0.41), (0.8, 0.5), (1.8, 0.6)];
/// Marsh lies under this height.
const MARSH_LINE: f32 = 0.035 * u16::MAX as f32;

/// Ground cover, before the rivers have watered their banks.
pub(super) struct Vegetation {
    rain: Rain,
    zones: Option<Field<Zone>>,
    /// How much water each cell gives to the rivers, unless all give 1.
    pub runoff: Option<Field<u8>>,
}

enum Rain {
    /// From 0 to 1, for a patch with this corner. A seed keeps its woods, so it is rounded only with the rivers' share.
    Seeded(Coarse, Cell),
    Tabled(Field<u8>),
}

impl Rain {
    /// From 0 to 255.
    fn at(&self, x: i32, y: i32) -> f32 {
        match self {
            Self::Seeded(rain, corner) => 255.0 * rain.at(corner.offset(x, y)),
            Self::Tabled(rain) => rain[(x, y)].into(),
        }
    }
}

/// The moisture of a biome that is planted where there was this much. Some unevenness is kept, so that it is not flat.
pub(super) fn planted_moisture(biome: Biome, before: u8) -> u8 {
    const MIDDLING: i16 = 117;
    moisture_of(biome).saturating_add_signed(((i16::from(before) - MIDDLING) / 6) as i8)
}

fn moisture_of(biome: Biome) -> u8 {
    match biome {
        Biome::Desert => 15,
        Biome::Scrub => 40,
        Biome::Savanna => 75,
        Biome::Forest | Biome::Taiga | Biome::Marsh => 185,
        Biome::Jungle => 220,
        _ => 105,
    }
}

/// `whim` is from about -0.5 to 0.5, and frays the borders. Temperate country has no biome of the climate's.
fn biome_in(air: Air, height: u16, whim: f32) -> Option<Biome> {
    let (warmth, summer) = (air.warmth + 2.5 * whim, air.summer + 2.5 * whim);
    let wetness = air.wetness * (1.0 + 0.45 * whim);
    let is_sodden = wetness > 0.8 && f32::from(height) < MARSH_LINE * 3.0 * (whim - 0.16);
    // Away from the poles, frozen peaks are rock and snow, and no ice cap.
    let freezing = 0.5 - 30.0 * ramp(64.0, 50.0, air.from_equator);
    Some(match () {
        () if summer < freezing => Biome::Ice,
        () if summer < 9.0 => Biome::Tundra,
        () if wetness < 0.25 => Biome::Desert,
        () if is_sodden => Biome::Marsh,
        () if warmth < 3.3 && wetness > 0.5 => Biome::Taiga,
        () if warmth > 20.0 && wetness > 0.95 => Biome::Jungle,
        () if warmth > 20.0 => Biome::Savanna,
        () => return None,
    })
}

impl Vegetation {
    pub async fn new(
        patch: &Patch,
        heights: &Field<u16>,
        setting: &Setting,
        weather: Option<&Weather>,
        progress: Progress,
    ) -> Self {
        let given = setting.basis.zones.as_deref().filter(|_| patch.is_first());
        if let Some(moisture) = setting.basis.moisture.as_deref().filter(|_| patch.is_first()) {
            return Self { rain: Rain::Tabled(moisture.clone()), zones: given.cloned(), runoff: None };
        }
        let mut vegetation = match weather {
            Some(weather) => Self::of_climate(patch.corner, heights, setting, weather, progress.part(0.0, 0.9)).await,
            None => Self::of_seed(patch.corner, heights, setting, progress.part(0.0, 0.9)).await,
        };
        if let Some(key) = given {
            vegetation.plant(key, progress.part(0.9, 1.0)).await;
        }
        vegetation
    }

    /// Wet and dry regions.
    async fn of_seed(corner: Cell, heights: &Field<u16>, setting: &Setting, progress: Progress) -> Self {
        let (size, rain) = (heights.extent(), stream(setting.seed, "rain"));
        let climate = |x: f32, y: f32| 0.46 + 0.55 * rough(rain, 4, x / CLIMATE_SPACING, y / CLIMATE_SPACING);
        let climate = Coarse::new(corner, size, setting.unit, progress, climate).await;
        Self { rain: Rain::Seeded(climate, corner), zones: None, runoff: None }
    }

    async fn of_climate(
        corner: Cell,
        heights: &Field<u16>,
        setting: &Setting,
        weather: &Weather,
        progress: Progress,
    ) -> Self {
        let (size, [woods, drops, bends]) =
            (heights.extent(), ["woods", "drops", "belts"].map(|purpose| stream(setting.seed, purpose)));
        let whims = |x: f32, y: f32| rough(woods, 5, x / WOOD_SPACING, y / WOOD_SPACING);
        let whims = Coarse::new(corner, size, setting.unit, progress.part(0.0, 0.2), whims).await;
        // Invented ground is too even to bend the belts by itself.
        let waver = if matches!(setting.basis.landform, Landform::Shaped(_)) { WAVER.0 * weather.rows() } else { 0.0 };
        let shifts = |x: f32, y: f32| waver * rough(bends, 3, x / WAVER.1, y / WAVER.1);
        let shifts = Coarse::new(corner, size, setting.unit, progress.part(0.2, 0.3), shifts).await;
        let (mut zones, mut runoff) = (Field::filled(size, Zone::NONE), Field::filled(size, 0));
        let moisture = |x, y| {
            let (cell, height) = (corner.offset(x, y), heights[(x, y)]);
            let (air, whim) =
                (weather.at(cell.x as f32 + 0.5, cell.y as f32 + 0.5 + shifts.at(cell), height), whims.at(cell));
            let biome = biome_in(air, height, whim);
            zones[(x, y)] = biome.map_or(Zone::NONE, Zone::of_climate);
            let share = if biome == Some(Biome::Ice) { 0.0 } else { (air.wetness - 0.1).min(0.6) };
            runoff[(x, y)] = u8::from(chance(drops, cell.x, cell.y) < share);
            let moisture = curve(&MOISTURE, air.wetness);
            (255.0 * moisture * (1.0 + 0.6 * whim)) as u8
        };
        let moisture = Field::from_fn(size, progress.part(0.3, 1.0), moisture).await;
        Self { rain: Rain::Tabled(moisture), zones: Some(zones), runoff: Some(runoff) }
    }

    async fn plant(&mut self, key: &Field<Zone>, progress: Progress) {
        let zones = self.zones.get_or_insert_with(|| Field::filled(key.extent(), Zone::NONE));
        let runoff = self.runoff.get_or_insert_with(|| Field::filled(key.extent(), 1));
        for (index, &zone) in key.values.iter().enumerate() {
            if let Some(biome) = zone.planted_biome() {
                zones.values[index] = zone;
                runoff.values[index] = u8::from(!matches!(biome, Biome::Desert | Biome::Ice) && index % 3 == 0);
            }
            progress.now_and_then(index, key.values.len()).await;
        }
    }

    /// The moisture and the zones, with greener ground along the rivers, even in a desert.
    pub async fn watered(
        mut self,
        drainage: &Drainage,
        rivers: &Field<u8>,
        unit: f32,
        progress: Progress,
    ) -> (Field<u8>, Option<Field<Zone>>) {
        const RIVERSIDE_GAIN: f32 = 0.14;
        const OASIS: f32 = 205.0;
        let riverside = nearness_to_rivers(drainage, rivers, unit, progress.part(0.0, 0.3)).await;
        let moisture = |x, y| {
            let nearness = riverside.blurred(x, y);
            let moisture = (self.rain.at(x, y) + RIVERSIDE_GAIN * nearness) as u8;
            let Some(zone) = self.zones.as_mut().map(|zones| &mut zones[(x, y)]) else { return moisture };
            if *zone == Zone::of_climate(Biome::Desert) && nearness > OASIS {
                *zone = Zone::NONE;
                return moisture_of(Biome::Grassland);
            }
            zone.planted_biome().map_or(moisture, |biome| planted_moisture(biome, moisture))
        };
        (Field::from_fn(rivers.extent(), progress.part(0.3, 1.0), moisture).await, self.zones)
    }
}

/// 255 on a river, and less and less up the slopes that drain to it.
async fn nearness_to_rivers(drainage: &Drainage, rivers: &Field<u8>, unit: f32, progress: Progress) -> Field<u8> {
    const RIVERSIDE_UNITS: f32 = 5.0;
    let mut riverside = Field::filled(rivers.extent(), 0_u8);
    let fade = ((255.0 / (RIVERSIDE_UNITS * unit)) as u8).max(1);
    for (done, &(x, y)) in drainage.ascending.iter().enumerate() {
        let cell = (x.into(), y.into());
        let below = drainage.below(cell).map_or(0, |(x, y)| riverside.near(x, y));
        riverside[cell] = if rivers[cell] > 0 { u8::MAX } else { below.saturating_sub(fade) };
        progress.now_and_then(done, drainage.ascending.len()).await;
    }
    riverside
}
