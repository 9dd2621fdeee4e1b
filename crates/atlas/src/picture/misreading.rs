//! Notices when a picture that was read as a dark shape on a pale ground is something else.

use terra_life::Grid;
use terra_world::relief::SEA_LEVEL;

use super::{OPAQUE_OVER, Origin, Picture, Rgb};
use crate::Warning;
use crate::size::fitted;

const SAMPLES_A_SIDE: u32 = 256;
/// A pixel has a colour when its channels differ by more than this.
const GREY_SPREAD: u8 = 32;
/// Heights use at least this many greys, and their coast is a step of less than that many.
const LEAST_GREYS: usize = 24;
const GENTLE_STEP: u8 = 32;
/// A border of this grey or lighter is paper.
const PAPER: u8 = 160;
/// Two colours whose hues are closer than this are one in more or less light.
const SAME_HUE: i32 = 48;
/// A coloured map is misread when one sample in this many is.
const MISREAD_ONE_IN: usize = 20;

#[derive(Clone, Copy)]
struct Sample {
    pixel: [u8; 4],
    is_land: bool,
    on_border: bool,
}

impl Sample {
    fn shows(&self) -> bool {
        self.pixel[3] > OPAQUE_OVER
    }

    fn has_colour(&self) -> bool {
        let [red, green, blue, _] = self.pixel;
        self.shows() && red.max(green).max(blue) - red.min(green).min(blue) > GREY_SPREAD
    }
}

/// What `picture` seems to be, if `land` is a poor reading of it.
pub(crate) fn misreading(picture: &Picture, land: &Grid) -> Option<Warning> {
    match picture.origin {
        Some(Origin::Painting) => return Some(Warning::PaintedByTerra),
        Some(Origin::Heights) => return Some(heights_with_sea_up_to(((SEA_LEVEL - 1) >> u8::BITS) as u8)),
        None => {}
    }
    let rows = sample(picture, land);
    let samples = rows.concat();
    let border: Vec<_> = samples.iter().copied().filter(|sample| sample.on_border).collect();
    // A shape cut out on a clear ground has the same outline in any colours.
    if !most(&border, Sample::shows) {
        return None;
    }
    if samples.iter().any(Sample::has_colour) { coloured(picture, &samples, &border) } else { heights(&rows, &border) }
}

fn sample(picture: &Picture, land: &Grid) -> Vec<Vec<Sample>> {
    let (columns, rows) = fitted(picture.size(), SAMPLES_A_SIDE);
    let at = |column: u32, row: u32| {
        let within = |(width, height): (u32, u32)| {
            (((2 * column + 1) * width / (2 * columns)) as i32, ((2 * row + 1) * height / (2 * rows)) as i32)
        };
        let (x, y) = within(picture.size());
        let (land_x, land_y) = within((land.width(), land.height()));
        Sample {
            pixel: picture.pixel(x, y),
            is_land: land.get(land_x, land_y),
            on_border: column == 0 || row == 0 || column == columns - 1 || row == rows - 1,
        }
    };
    (0..rows).map(|row| (0..columns).map(|column| at(column, row)).collect()).collect()
}

fn most(samples: &[Sample], holds: impl Fn(&Sample) -> bool) -> bool {
    2 * samples.iter().filter(|sample| holds(sample)).count() > samples.len()
}

/// The value that this percentage of the samples stay under, in one channel.
fn percentile(samples: &[Sample], channel: usize, percent: usize) -> u8 {
    let mut values: Vec<u8> = samples.iter().map(|sample| sample.pixel[channel]).collect();
    values.sort_unstable();
    values.get(values.len() * percent / 100).copied().unwrap_or(0)
}

fn median_colour(samples: &[Sample]) -> Rgb {
    Rgb([0, 1, 2].map(|channel| percentile(samples, channel, 50)))
}

/// A drawing has an edge at its coast. In heights, the reading cuts through a slope.
fn heights(rows: &[Vec<Sample>], border: &[Sample]) -> Option<Warning> {
    let mut greys = [false; 256];
    rows.iter().flatten().for_each(|sample| greys[usize::from(sample.pixel[0])] = true);
    let has_many_greys = greys.iter().filter(|&&used| used).count() >= LEAST_GREYS;

    let coast = rows.iter().flat_map(|row| row.windows(2)).filter(|pair| pair[0].is_land != pair[1].is_land);
    let steps: Vec<u8> = coast.map(|pair| pair[0].pixel[0].abs_diff(pair[1].pixel[0])).collect();
    let has_gentle_coast = 2 * steps.iter().filter(|&&step| step < GENTLE_STEP).count() > steps.len();

    if !has_many_greys || !has_gentle_coast || percentile(border, 0, 50) >= PAPER {
        return None;
    }
    Some(heights_with_sea_up_to(percentile(border, 0, 95).min(u8::MAX - 1)))
}

fn heights_with_sea_up_to(grey: u8) -> Warning {
    Warning::Heights { land: Rgb([grey + 1; 3]), sea: Rgb([grey; 3]) }
}

/// Takes the border's colour and the one that stands out from it, and sees whether they draw another coast.
fn coloured(picture: &Picture, samples: &[Sample], border: &[Sample]) -> Option<Warning> {
    let outer = median_colour(border);
    let reach = picture.squared_reach(outer);
    let stands_out = |sample: &Sample| sample.shows() && outer.squared_distance(sample.pixel) > reach;
    let standing_out: Vec<_> = samples.iter().copied().filter(stands_out).collect();
    let inner = median_colour(&standing_out);
    if standing_out.is_empty() || hue_distance(outer, inner) < SAME_HUE {
        return None;
    }

    let border_is_land = most(border, |sample| sample.is_land);
    let (land, sea) = if border_is_land && !is_blue(outer) { (outer, inner) } else { (inner, outer) };
    let is_misread = |sample: &&Sample| {
        let looks_like_land = land.squared_distance(sample.pixel) < sea.squared_distance(sample.pixel);
        // With the border read as sea, land in the sea's colour is the inside of a filled outline.
        if looks_like_land { !sample.is_land } else { sample.is_land && border_is_land }
    };
    let misread = samples.iter().filter(|sample| sample.has_colour()).filter(is_misread).count();
    (misread * MISREAD_ONE_IN >= samples.len()).then_some(Warning::Coloured { land, sea })
}

fn hue_distance(one: Rgb, other: Rgb) -> i32 {
    let tint = |Rgb(colour): Rgb, channel: usize| i32::from(colour[channel]) - i32::from(colour[1]);
    (tint(one, 0) - tint(other, 0)).abs() + (tint(one, 2) - tint(other, 2)).abs()
}

fn is_blue(Rgb([red, green, blue]): Rgb) -> bool {
    blue.saturating_sub(red) > GREY_SPREAD && blue.saturating_add(GREY_SPREAD) > green
}
