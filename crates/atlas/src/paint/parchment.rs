//! The ground as ink and thin colour on old paper, pale enough to print and to write on. Lengths here are in pens.

use super::Sheet;
use super::wash::{Spot, StyleSample};
use crate::field::{length, mix, ramp};
use crate::noise::{chance, rough, stream, swell};
use crate::palette::{Colour, blend, lit, rgb};
use crate::relief::Biome;

pub(super) const PAPER: Colour = rgb(0xF3E6C6);
pub(super) const INK: Colour = rgb(0x43301F);
pub(super) const WATER_INK: Colour = rgb(0x4A666A);
pub(super) const RED_INK: Colour = rgb(0xA2452F);
pub(super) const LEAF: Colour = rgb(0xB9BC88);
const STAIN: Colour = rgb(0xC9A66B);
const SEA_WASH: Colour = rgb(0x9DB9AE);

const COAST_LINE: f32 = 1.9;
const FINE_LINE: f32 = 0.8;
/// How far offshore each of the lines that echo the coast lies, and how dark it is.
const RIPPLES: [(f32, f32); 5] = [(4.5, 0.6), (10.0, 0.45), (17.5, 0.33), (27.5, 0.22), (41.0, 0.13)];

pub(super) fn sample(sheet: &Sheet<'_>, x: i32, y: i32) -> StyleSample {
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
    [age, relief.light(x, y), relief.forest(x, y), relief.apparent_height(x, y), chart.breadth(x, y), 0.0]
}

pub(super) fn shade(sheet: &Sheet<'_>, spot: &Spot) -> Colour {
    let [age, light, forest, height, breadth, _] = spot.sample;
    let inland = spot.inland / sheet.pen;
    let blot = swell(spot.seed, spot.across / 17.0, spot.down / 17.0);
    // How much of the pixel a line covers, from the pixel's distance to its middle.
    let line = |distance: f32, width: f32| ((width / 2.0 - distance.abs()) * sheet.pen + 0.5).clamp(0.0, 1.0);
    let paper = blend(PAPER, STAIN, age);
    let in_lake = spot.in_lake / sheet.pen;
    let washed = if in_lake > 0.0 {
        blend(blend(paper, SEA_WASH, 0.8), WATER_INK, 0.4 * line(in_lake - 3.5, 0.7) * ramp(0.15, 0.6, sheet.pen))
    } else if inland > 0.0 {
        let tinted = blend(paper, STAIN, 0.4 * ramp(13.0, -3.0, inland) * spot.exposure + 0.3 * ramp(0.2, 0.8, height));
        let washes = spot.climates().map(|(biome, share)| (climatic_wash(biome), share));
        let tinted =
            washes.fold(blend(tinted, LEAF, 0.4 * forest), |under, (wash, share)| blend(under, wash, 0.5 * share));
        lit(tinted, 1.0 + 0.16 * (light - 1.0))
    } else {
        let water = blend(paper, SEA_WASH, 0.27 + (0.45 + 0.12 * blot) * ramp(-60.0, 10.0, inland));
        let ripples: f32 = RIPPLES.iter().map(|(offshore, darkness)| darkness * line(inland + offshore, 0.8)).sum();
        let ripples = (ripples * (1.0 + blot) * ramp(0.15, 0.6, sheet.pen)).min(1.0);
        blend(blend(SEA_WASH, water, spot.exposure), WATER_INK, ripples * spot.exposure)
    };
    let fibre =
        swell(spot.seed ^ 1, spot.across / 2.2, spot.down / 3.4) + 0.5 * chance(spot.seed, spot.x / 2, spot.y / 2);
    // The two shores of narrow water are drawn fine, and on the land, so that they do not run together. A spit
    // or an islet is drawn fine too.
    let coast_line = mix(FINE_LINE, COAST_LINE, spot.exposure.min(breadth)) * (1.0 + 0.5 * blot);
    let coast = line(inland - (1.0 - spot.exposure) * FINE_LINE / 2.0, coast_line) * mix(0.75, 0.92, spot.exposure);
    let inked = blend(lit(washed, 0.995 + 0.022 * fibre), WATER_INK, line(in_lake + FINE_LINE / 2.0, 1.3 * FINE_LINE));
    blend(inked, INK, coast)
}

fn climatic_wash(biome: Biome) -> Colour {
    rgb(match biome {
        Biome::Desert => 0xF0CE8C,
        Biome::Savanna => 0xDDCF8C,
        Biome::Jungle => 0xA3B884,
        Biome::Marsh => 0xB0C0A4,
        Biome::Taiga => 0xB2BEA0,
        Biome::Tundra => 0xD9D8C8,
        _ => 0xFFFFFF,
    })
}
