//! Lays down the ground a row at a time, by blending what is known of each cell into the pixels between.

use super::{Sheet, Style, Theme, borders, cave, painted, parchment};
use crate::field::{ramp, spline_weights, split};
use crate::noise::{rough, stream, swell};
use crate::palette::{Colour, bytes};
use crate::relief::{Biome, CLIMATIC};

/// What is known of a cell: first what the style itself asks, and then what these constants say.
type Sample = [f32; CLIMATE + CLIMATIC.len()];
pub(super) type StyleSample = [f32; 6];
const SHORE: usize = 6;
const EXPOSURE: usize = 7;
const LAKE: usize = 8;
const CLIMATE: usize = 9;

/// A pixel to be coloured.
pub(super) struct Spot {
    pub x: i32,
    pub y: i32,
    /// Its position in pens, for textures.
    pub across: f32,
    pub down: f32,
    /// Its distance from the coast in pixels; negative at sea.
    pub inland: f32,
    /// See [`Chart::exposure`](crate::chart::Chart::exposure).
    pub exposure: f32,
    /// How many pixels it is inside a lake; negative outside.
    pub in_lake: f32,
    /// How much of the ground around has each of the [`CLIMATIC`] biomes.
    climate: [f32; CLIMATIC.len()],
    pub sample: StyleSample,
    /// The seed of the textures.
    pub seed: u32,
}

impl Spot {
    /// Each biome of the climate's that shows here, and how much. Their borders are frayed.
    pub fn climates(&self) -> impl Iterator<Item = (Biome, f32)> {
        let present = CLIMATIC.into_iter().zip(self.climate).filter(|&(_, share)| share > 0.05);
        present.map(|(biome, share)| {
            let fray = if share < 0.95 { rough(self.seed ^ 9, 2, self.across / 9.0, self.down / 9.0) } else { 0.0 };
            (biome, ramp(0.08, 0.75, share + 2.0 * fray * share * (1.0 - share)))
        })
    }
}

fn sample(sheet: &Sheet<'_>, x: i32, y: i32) -> Sample {
    let own = match sheet.style {
        Style::Painted => painted::sample(sheet, x, y),
        Style::Parchment => parchment::sample(sheet, x, y),
    };
    let (chart, mut sample) = (sheet.chart, Sample::default());
    sample[..SHORE].copy_from_slice(&own);
    (sample[SHORE], sample[EXPOSURE]) = (chart.shore.at(x, y), chart.exposure(x, y));
    sample[LAKE] = chart.in_lake(x as f32 + 0.5, y as f32 + 0.5);
    if sample[SHORE] > -(MARGIN as f32) {
        sample[CLIMATE..].copy_from_slice(&chart.relief.climate(x, y));
    }
    sample
}

pub(super) struct Wash<'a> {
    sheet: &'a Sheet<'a>,
    /// The last four rows of cells that were needed, each in the place of its number modulo four.
    rows: [(Option<i32>, Vec<Sample>); 4],
    seed: u32,
}

/// The blend reaches this many cells past each edge.
const MARGIN: i32 = 2;

impl<'a> Wash<'a> {
    pub fn new(sheet: &'a Sheet<'a>) -> Self {
        Self { sheet, rows: Default::default(), seed: stream(sheet.chart.seed, "texture") }
    }

    pub fn row(&mut self, y: i32, pixels: &mut [[u8; 4]]) {
        let sheet = self.sheet;
        let shade: fn(&Sheet<'_>, &Spot) -> Colour = match sheet.style {
            _ if sheet.theme == Theme::Cave => cave::shade,
            Style::Painted => painted::shade,
            Style::Parchment => parchment::shade,
        };
        let line = self.line_of_cells(y);
        let has_borders = sheet.theme == Theme::Land && !sheet.chart.realms.is_empty();
        for (x, pixel) in (0..).zip(pixels) {
            let (column, share) = split((x as f32 + 0.5) / sheet.scale - 0.5);
            let around = &line[(column - 1 + MARGIN) as usize..];
            let sample = spline([&around[0], &around[1], &around[2], &around[3]], share);
            let [inland, in_lake] = [SHORE, LAKE].map(|edge| {
                roughened(sample[edge], self.seed, x as f32 / sheet.scale, y as f32 / sheet.scale) * sheet.scale
            });
            let spot = Spot {
                x,
                y,
                across: x as f32 / sheet.pen,
                down: y as f32 / sheet.pen,
                inland,
                exposure: sample[EXPOSURE].clamp(0.0, 1.0),
                in_lake,
                climate: std::array::from_fn(|at| sample[CLIMATE + at]),
                sample: std::array::from_fn(|at| sample[at]),
                seed: self.seed,
            };
            let ground = shade(sheet, &spot);
            let [red, green, blue] = bytes(if has_borders { borders::tinted(sheet, &spot, ground) } else { ground });
            *pixel = [red, green, blue, u8::MAX];
        }
    }

    /// A sample for each column of cells, at the height of this row of pixels.
    fn line_of_cells(&mut self, y: i32) -> Vec<Sample> {
        let sheet = self.sheet;
        let (row, share) = split((y as f32 + 0.5) / sheet.scale - 0.5);
        let needed = [row - 1, row, row + 1, row + 2];
        for row in needed {
            let (held, samples) = &mut self.rows[row.rem_euclid(4) as usize];
            if held.replace(row) != Some(row) {
                *samples = (-MARGIN..sheet.chart.land.width() as i32 + MARGIN).map(|x| sample(sheet, x, row)).collect();
            }
        }
        let [first, second, third, fourth] = needed.map(|row| &self.rows[row.rem_euclid(4) as usize].1);
        (0..first.len()).map(|x| spline([&first[x], &second[x], &third[x], &fourth[x]], share)).collect()
    }
}

/// A coast that wavers a little, though never enough to cross a cell's centre.
#[inline]
fn roughened(shore: f32, seed: u32, x: f32, y: f32) -> f32 {
    const WAVER: f32 = 0.12;
    const REACH: f32 = 3.0;
    if shore.abs() > REACH {
        shore
    } else {
        shore + WAVER * (1.0 - shore.abs() / REACH) * swell(seed, 1.3 * x, 1.3 * y)
    }
}

/// The Catmull-Rom curve between the middle two of four samples. It passes through them, so land stays land.
#[inline]
fn spline([before, from, to, after]: [&Sample; 4], share: f32) -> Sample {
    let weights = spline_weights(share);
    std::array::from_fn(|at| {
        weights[0] * before[at] + weights[1] * from[at] + weights[2] * to[at] + weights[3] * after[at]
    })
}
