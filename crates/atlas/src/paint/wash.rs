//! Lays down the ground a row at a time, by blending what is known of each cell into the pixels between.

use super::{Sheet, Style, painted, parchment};
use crate::field::split;
use crate::noise::{stream, swell};
use crate::palette::{Colour, bytes};

/// What a style knows of a cell. The first number is the distance to the shore; the others are the style's own.
pub(super) type Sample = [f32; 8];

/// A pixel to be coloured.
pub(super) struct Spot {
    pub x: i32,
    pub y: i32,
    /// Its position in pens, for textures.
    pub across: f32,
    pub down: f32,
    /// Its distance from the coast in pixels; negative at sea.
    pub inland: f32,
    pub sample: Sample,
    /// The seed of the textures.
    pub seed: u32,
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
            Style::Painted => painted::shade,
            Style::Parchment => parchment::shade,
        };
        let line = self.line_of_cells(y);
        for (x, pixel) in (0..).zip(pixels) {
            let (column, share) = split((x as f32 + 0.5) / sheet.scale - 0.5);
            let around = &line[(column - 1 + MARGIN) as usize..];
            let sample = spline([&around[0], &around[1], &around[2], &around[3]], share);
            let inland = roughened(sample[0], self.seed, x as f32 / sheet.scale, y as f32 / sheet.scale) * sheet.scale;
            let (across, down) = (x as f32 / sheet.pen, y as f32 / sheet.pen);
            let [red, green, blue] = bytes(shade(sheet, &Spot { x, y, across, down, inland, sample, seed: self.seed }));
            *pixel = [red, green, blue, u8::MAX];
        }
    }

    /// A sample for each column of cells, at the height of this row of pixels.
    fn line_of_cells(&mut self, y: i32) -> Vec<Sample> {
        let sheet = self.sheet;
        let sample = match sheet.style {
            Style::Painted => painted::sample,
            Style::Parchment => parchment::sample,
        };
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
    let (rest, bend) = (1.0 - share, 0.5 * share * (1.0 - share));
    let weights = [-bend * rest, rest + bend * (2.0 - 3.0 * share), share + bend * (3.0 * share - 1.0), -bend * share];
    std::array::from_fn(|at| {
        weights[0] * before[at] + weights[1] * from[at] + weights[2] * to[at] + weights[3] * after[at]
    })
}
