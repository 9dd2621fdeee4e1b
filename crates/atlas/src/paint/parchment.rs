//! The ground as ink and thin colour on old paper, pale enough to print and to write on. Lengths here are in pens.

use super::Sheet;
use super::wash::{Sample, Spot};
use crate::field::{length, ramp};
use crate::noise::{chance, rough, stream, swell};
use crate::palette::{Colour, blend, lit, rgb};

pub(super) const PAPER: Colour = rgb(0xF3E6C6);
pub(super) const INK: Colour = rgb(0x43301F);
pub(super) const WATER_INK: Colour = rgb(0x4A666A);
pub(super) const RED_INK: Colour = rgb(0xA2452F);
pub(super) const LEAF: Colour = rgb(0xB9BC88);
const STAIN: Colour = rgb(0xC9A66B);
const SEA_WASH: Colour = rgb(0x9DB9AE);

const COAST_LINE: f32 = 1.9;
/// How far offshore each of the lines that echo the coast lies, and how dark it is.
const RIPPLES: [(f32, f32); 5] = [(4.5, 0.6), (10.0, 0.45), (17.5, 0.33), (27.5, 0.22), (41.0, 0.13)];

pub(super) fn sample(sheet: &Sheet<'_>, x: i32, y: i32) -> Sample {
    const STAIN_SPACING: f32 = 30.0;
    let (chart, relief) = (sheet.chart, &sheet.chart.relief);
    let spacing = STAIN_SPACING * relief.unit();
    let stains = rough(stream(0, "stains") ^ chart.seed as u32, 5, x as f32 / spacing, y as f32 / spacing);
    let from_centre = |cell: i32, side: u32| {
        let share = 2.0 * (cell as f32 + 0.5) / side as f32 - 1.0;
        share * share
    };
    let edge = ramp(0.45, 1.5, length(from_centre(x, chart.land.width()), from_centre(y, chart.land.height())));
    let age = (0.1 + 0.2 * stains + edge * (0.45 + 0.4 * stains)).max(0.0);
    [chart.shore.at(x, y), age, relief.light(x, y), relief.forest(x, y), relief.height(x, y), 0.0, 0.0, 0.0]
}

pub(super) fn shade(sheet: &Sheet<'_>, spot: &Spot) -> Colour {
    let [_, age, light, forest, height, ..] = spot.sample;
    let inland = spot.inland / sheet.pen;
    let blot = swell(spot.seed, spot.across / 17.0, spot.down / 17.0);
    // How much of the pixel a line covers, from the pixel's distance to its middle.
    let line = |distance: f32, width: f32| ((width / 2.0 - distance.abs()) * sheet.pen + 0.5).clamp(0.0, 1.0);
    let paper = blend(PAPER, STAIN, age);
    let washed = if inland > 0.0 {
        let tinted = blend(paper, STAIN, 0.4 * ramp(13.0, -3.0, inland) + 0.3 * ramp(0.2, 0.8, height));
        lit(blend(tinted, LEAF, 0.4 * forest), 1.0 + 0.16 * (light - 1.0))
    } else {
        let water = blend(paper, SEA_WASH, 0.27 + (0.45 + 0.12 * blot) * ramp(-60.0, 10.0, inland));
        let ripples: f32 = RIPPLES.iter().map(|(offshore, darkness)| darkness * line(inland + offshore, 0.8)).sum();
        blend(water, WATER_INK, (ripples * (1.0 + blot) * ramp(0.15, 0.6, sheet.pen)).min(1.0))
    };
    let fibre =
        swell(spot.seed ^ 1, spot.across / 2.2, spot.down / 3.4) + 0.5 * chance(spot.seed, spot.x / 2, spot.y / 2);
    blend(lit(washed, 0.995 + 0.022 * fibre), INK, 0.92 * line(inland, COAST_LINE * (1.0 + 0.5 * blot)))
}
