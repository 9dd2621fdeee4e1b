//! Shapes of world. Each is [sketched](super::sketching) in broad strokes, which are then bent and frayed at every scale.
//! A seed keeps its map in every release, and has the same map at any size.
#![expect(clippy::float_arithmetic, reason = "these operations give the same bits on every machine")]

use std::collections::BTreeSet;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use terra_life::Grid;

use super::sketch::{FAR, Ink, Pen, Place, Sketch, WIDTH, depth_in};
use super::sketching;
use crate::model::{Climate, Rect, SIDES, naming};
use crate::support::field::{Extent, Field, NEIGHBOURS, extent, grid_from_fn, mix, ramp};
use crate::support::groups::gather;
use crate::support::noise::{rough, stream, swell};
use crate::support::task::Progress;

/// The usual width and height of a map with a [`Shape`].
pub const SHAPE_SIZE: (u32, u32) = (512, 288);
/// The strokes are laid on this many samples.
const LATTICE: Extent = (448, 252);

/// A shape of world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// One great land, with gulfs, peninsulas and islands.
    Continent,
    /// Several, from pole to pole.
    World,
    /// Land that runs off the page.
    Coast,
    /// A high, cold coast, cut by arms of the sea.
    Fjords,
    /// A sea with land all round it.
    InlandSea,
    /// A ring of low islands round a lagoon.
    Atoll,
    /// Islands of every size.
    Isles,
}

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        naming::find(text, Self::ALL, Self::name)
    }
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Self] =
        &[Self::Continent, Self::World, Self::Coast, Self::Fjords, Self::InlandSea, Self::Atoll, Self::Isles];

    /// Such as `inland-sea`.
    pub fn name(self) -> &'static str {
        ["continent", "world", "coast", "fjords", "inland-sea", "atoll", "isles"][self as usize]
    }

    /// The latitudes that a seed's map has unless others are asked for.
    pub fn usual_climate(self, seed: u64) -> Climate {
        let mut pen = Pen::new(stream(seed, "latitudes"));
        let (middle, span) = match self {
            Self::Continent => (pen.between(31.0, 51.0), pen.between(54.0, 74.0)),
            Self::World => (pen.between(-3.0, 3.0), 174.0),
            Self::Coast => (pen.between(28.0, 54.0), 22.0),
            Self::Fjords => (pen.between(53.0, 63.0), 13.0),
            Self::InlandSea => (pen.between(35.0, 50.0), 24.0),
            Self::Atoll => (pen.between(3.0, 11.0), 2.0),
            Self::Isles => (if pen.happens(0.4) { pen.between(4.0, 14.0) } else { pen.between(36.0, 58.0) }, 16.0),
        };
        Climate::between((middle + span / 2.0) as i16, (middle - span / 2.0) as i16)
    }

    /// Its land. It needs no smoothing.
    #[doc(hidden)]
    pub async fn land(self, size: Extent, seed: u64, progress: Progress) -> Grid {
        let frayer = Frayer::new(self, size, seed);
        let coast = frayer.broad_coast(&self.sketch(seed), progress.part(0.0, 0.3)).await;
        let land = grid_from_fn(size, progress.part(0.3, 0.9), |x, y| frayer.is_land(&coast, x, y)).await;
        let without_specks = |x, y| {
            let has_company = SIDES
                .iter()
                .any(|(dx, dy)| land.contains(x + dx, y + dy) && land.get(x + dx, y + dy) == land.get(x, y));
            land.get(x, y) == has_company
        };
        let land = grid_from_fn(size, progress.part(0.9, 0.95), without_specks).await;
        without_ponds(land, progress.part(0.95, 1.0)).await
    }

    /// If it has any lagoon: how much of each part of the map lies in one, from 0 to 1.
    pub(crate) fn lagoons(self, seed: u64) -> Option<Field<f32>> {
        const SAMPLES: Extent = (LATTICE.0 / 2, LATTICE.1 / 2);
        /// The reef falls away to the deep over this share of the sheet's height.
        const SLOPE: f32 = 0.07;
        let (sketch, frayer) = (self.sketch(seed), Frayer::new(self, SAMPLES, seed));
        let reefs: Vec<_> = sketch.0.iter().filter(|stroke| stroke.ink == Ink::Lagoon).collect();
        let inside = |x: i32, y: i32| {
            let place = frayer.bent(frayer.place_of_cell(x as f32 + 0.5, y as f32 + 0.5));
            reefs.iter().map(|reef| ramp(-SLOPE, 0.0, reef.enclosure(place))).fold(0.0, f32::max)
        };
        (!reefs.is_empty()).then(|| Field::tabulated(SAMPLES, inside))
    }

    fn sketch(self, seed: u64) -> Sketch {
        let sketch = match self {
            Self::Continent => sketching::continent,
            Self::World => sketching::world,
            Self::Coast => sketching::coast,
            Self::Fjords => sketching::fjords,
            Self::InlandSea => sketching::inland_sea,
            Self::Atoll => sketching::atoll,
            Self::Isles => sketching::isles,
        };
        sketch(&mut Pen::new(stream(seed, self.name())))
    }

    /// How far its strokes are bent, and how far their edges are frayed, as shares of the sheet's height.
    fn wildness(self) -> (f32, f32) {
        match self {
            Self::Continent | Self::Coast | Self::InlandSea => (0.055, 0.03),
            Self::World => (0.04, 0.021),
            Self::Fjords => (0.04, 0.011),
            Self::Atoll => (0.028, 0.013),
            Self::Isles => (0.035, 0.018),
        }
    }

    fn has_sea_all_round(self) -> bool {
        matches!(self, Self::Continent | Self::World | Self::Atoll | Self::Isles)
    }
}

/// Fills the smallest inland waters, in which whole rivers would vanish.
async fn without_ponds(mut land: Grid, progress: Progress) -> Grid {
    const PONDS_TO_THE_MAP: i32 = 1_200;
    let (width, height) = extent(&land);
    let (largest, mut seen) = ((width * height / PONDS_TO_THE_MAP) as usize, Grid::new(land.width(), land.height()));
    for y in 0..height {
        // Every pond has a cell with land above it and to its left.
        for x in 0..width {
            if !land.get(x, y - 1) || !land.get(x - 1, y) || land.get(x, y) || seen.get(x, y) {
                continue;
            }
            let (mut water, mut is_open) = (BTreeSet::from([(x, y)]), false);
            gather((x, y), |(x, y), waiting| {
                for (x, y) in NEIGHBOURS.map(|(dx, dy)| (x + dx, y + dy)) {
                    is_open |= !land.contains(x, y) || seen.get(x, y) || water.len() > largest;
                    if !is_open && !land.get(x, y) && water.insert((x, y)) {
                        waiting.push((x, y));
                    }
                }
            });
            water.into_iter().for_each(|(x, y)| (if is_open { &mut seen } else { &mut land }).set(x, y, true));
        }
        progress.at(y, height).await;
    }
    land
}

/// The samples of the lattice that lie within `margin` of some knots.
fn samples_near(places: [Place; 2], margin: f32) -> Rect {
    let [left, right] = [places[0].0.min(places[1].0) - margin, places[0].0.max(places[1].0) + margin];
    let [top, bottom] = [places[0].1.min(places[1].1) - margin, places[0].1.max(places[1].1) + margin];
    let [left, top, right, bottom] = [left, top, right, bottom].map(|side| (side * LATTICE.1 as f32) as i32);
    Rect::new(left, top, right - left + 1, bottom - top + 1).intersection(Rect::new(0, 0, LATTICE.0, LATTICE.1))
}

fn place_of_sample(x: i32, y: i32) -> Place {
    ((x as f32 + 0.5) / LATTICE.1 as f32, (y as f32 + 0.5) / LATTICE.1 as f32)
}

fn read(lattice: &Field<f32>, (x, y): Place) -> f32 {
    lattice.between(x * LATTICE.1 as f32 - 0.5, y * LATTICE.1 as f32 - 0.5)
}

/// Makes a coast of a sketch's straight strokes.
struct Frayer {
    shape: Shape,
    size: Extent,
    bends: u32,
    frays: u32,
}

impl Frayer {
    fn new(shape: Shape, size: Extent, seed: u64) -> Self {
        let [bends, frays] = ["bends", "frays"].map(|purpose| stream(seed, purpose) ^ stream(0, shape.name()));
        Self { shape, size, bends, frays }
    }

    fn place_of_cell(&self, x: f32, y: f32) -> Place {
        (x / self.size.0 as f32 * WIDTH, y / self.size.1 as f32)
    }

    /// The place in the sketch that is shown at a place on the map.
    fn bent(&self, (x, y): Place) -> Place {
        const BEND_SPACING: f32 = 0.2;
        let aside = |seed| self.shape.wildness().0 * rough(seed, 4, x / BEND_SPACING, y / BEND_SPACING);
        (x + aside(self.bends), y + aside(!self.bends))
    }

    /// How far inland each sample is, before the fraying.
    async fn broad_coast(&self, sketch: &Sketch, progress: Progress) -> Field<f32> {
        const OPEN_MARGIN: f32 = 0.075;
        let mut inland = Field::filled(LATTICE, -FAR);
        for (done, stroke) in
            sketch.0.iter().enumerate().filter(|(_, stroke)| matches!(stroke.ink, Ink::Land | Ink::Sea))
        {
            for part in stroke.parts() {
                for sample in samples_near(part.map(|knot| knot.at), part[0].reach.max(part[1].reach) + FAR).cells() {
                    let (depth, _) = depth_in(part, place_of_sample(sample.x, sample.y));
                    let inland = &mut inland[(sample.x, sample.y)];
                    *inland =
                        if stroke.ink == Ink::Land { inland.max(depth) } else { inland.min(-depth) }.clamp(-FAR, FAR);
                }
            }
            progress.part(0.0, 0.6).at(done as i32, sketch.0.len() as i32).await;
        }
        let shown = |x, y| {
            let (x, y) = place_of_sample(x, y);
            let from_edge = x.min(WIDTH - x).min(y).min(1.0 - y);
            // An even margin would leave straight coasts.
            let margin = OPEN_MARGIN * (1.0 + 1.3 * rough(!self.frays, 3, x / 0.22, y / 0.22)).max(0.45);
            let sinking = if self.shape.has_sea_all_round() { (1.0 - from_edge / margin).max(0.0) } else { 0.0 };
            read(&inland, self.bent((x, y))) - 1.5 * FAR * sinking * sinking
        };
        Field::from_fn(LATTICE, progress.part(0.6, 1.0), shown).await
    }

    fn is_land(&self, broad_coast: &Field<f32>, x: i32, y: i32) -> bool {
        const FIRST_SPACING: f32 = 0.085;
        /// Each finer fray is this much of the last. Over a half makes a coast that grows longer the closer one looks.
        const PERSISTENCE: f32 = 0.62;
        let place = self.place_of_cell(x as f32 + 0.5, y as f32 + 0.5);
        // Some coasts are smooth and others ragged.
        let raggedness = mix(0.45, 1.35, ramp(-0.3, 0.3, swell(!self.frays, place.0 / 0.37, place.1 / 0.37)));
        let (mut inland, mut weight) = (read(broad_coast, place), self.shape.wildness().1 * raggedness);
        let (mut across, mut down) = (place.0 / FIRST_SPACING, place.1 / FIRST_SPACING);
        let (mut spacing, mut seed) = (FIRST_SPACING * self.size.1.max(self.size.0 * 9 / 16) as f32, self.frays);
        // The frays that are left cannot move the coast past a cell that is farther from it than this.
        while spacing > 1.5 && inland.abs() < 2.0 * weight {
            inland += weight * swell(seed, across, down);
            (across, down) = (1.6 * across + 1.2 * down + 0.37, 1.6 * down - 1.2 * across + 0.71);
            (spacing, weight, seed) = (spacing / 2.0, weight * PERSISTENCE, seed.wrapping_add(1));
        }
        inland > 0.0
    }
}

/// How steep a shaped map's ground is.
pub(crate) struct Uplift {
    frayer: Frayer,
    steepness: Field<f32>,
}

impl Uplift {
    pub fn new(shape: Shape, size: Extent, seed: u64) -> Self {
        const PLAINS: f32 = 9.0;
        let mut steepness = Field::filled(LATTICE, PLAINS);
        for stroke in &shape.sketch(seed).0 {
            let crest = match stroke.ink {
                Ink::Range => 190.0,
                Ink::Upland => 70.0,
                Ink::Land | Ink::Sea | Ink::Lagoon => continue,
            };
            for part in stroke.parts() {
                for sample in samples_near(part.map(|knot| knot.at), part[0].reach.max(part[1].reach)).cells() {
                    let (depth, reach) = depth_in(part, place_of_sample(sample.x, sample.y));
                    let steepness = &mut steepness[(sample.x, sample.y)];
                    *steepness = steepness.max(mix(PLAINS, crest, ramp(0.0, 0.75 * reach, depth)));
                }
            }
        }
        Self { frayer: Frayer::new(shape, size, seed), steepness }
    }

    /// At a place on the map, in cells.
    pub fn at(&self, x: f32, y: f32) -> f32 {
        const DOWNS: f32 = 30.0;
        let (x, y) = self.frayer.place_of_cell(x, y);
        let downs = DOWNS * ramp(0.1, 0.45, rough(self.frayer.frays ^ self.frayer.bends, 3, x / 0.2, y / 0.2));
        read(&self.steepness, self.frayer.bent((x, y))) + downs
    }
}
