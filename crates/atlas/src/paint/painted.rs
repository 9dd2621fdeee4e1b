//! The ground in colour. Lengths here are in pens, of which a Steward map's cell has eight.

use super::wash::{Spot, StyleSample};
use super::{PIXELS_A_PEN, Sheet};
use crate::field::{mix, ramp, split};
use crate::noise::{chance, rough, stream, swell};
use crate::palette::{self, BARREN, Colour, FOAM, FOREST, RIVER, SAND, WET_SAND, blend, lit, rgb};
use crate::relief::Biome;

const BEACH_WIDTH: f32 = 5.0;
const SURF_REACH: f32 = 20.0;
const SURF_SPACING: f32 = 7.0;

const LUSH: Colour = rgb(0x58A548);

pub(super) fn sample(sheet: &Sheet<'_>, x: i32, y: i32) -> StyleSample {
    const SHOAL_SPACING: f32 = 13.0;
    let (relief, shore) = (&sheet.chart.relief, sheet.chart.shore.at(x, y));
    let spacing = SHOAL_SPACING * relief.unit();
    let shoals = || rough(stream(0, "shoals") ^ sheet.chart.seed as u32, 3, x as f32 / spacing, y as f32 / spacing);
    let depth = if shore < 0.0 { relief.sea_depth(x, y, -shore / relief.unit()) * (1.0 + 0.6 * shoals()) } else { 0.0 };
    let (height, moisture, light) = (relief.apparent_height(x, y), relief.moisture(x, y), relief.light(x, y));
    [depth, height, moisture, light, relief.forest(x, y), sheet.chart.fertility(x, y)]
}

/// Poor soil is paler and rich soil greener, below the rocks.
fn tended(colour: Colour, fertility: f32, height: f32) -> Colour {
    let lowland = ramp(0.5, 0.25, height);
    blend(
        blend(colour, BARREN, 0.4 * lowland * ramp(0.35, 0.1, fertility)),
        LUSH,
        0.4 * lowland * ramp(0.55, 1.0, fertility),
    )
}

pub(super) fn shade(sheet: &Sheet<'_>, spot: &Spot) -> Colour {
    // A pixel that is a whole cell is land or sea, never a blend.
    let sharpness = if sheet.scale > 1.0 { 1.0 } else { 100.0 };
    let cover = (sharpness * spot.inland + 0.5).clamp(0.0, 1.0);
    let colour = match cover {
        0.0 => sea(sheet, spot),
        1.0 => land(sheet, spot),
        _ => blend(sea(sheet, spot), land(sheet, spot), cover),
    };
    // A little grain keeps wide gradients from banding in print.
    lit(colour, 1.0 + 0.012 * (chance(spot.seed, spot.x / 2, spot.y / 2) - 0.5))
}

fn land(sheet: &Sheet<'_>, spot: &Spot) -> Colour {
    let [_, height, moisture, light, forest, fertility] = spot.sample;
    let inland = spot.inland / sheet.pen;
    let mottle = swell(spot.seed, spot.across / 7.0, spot.down / 7.0);
    // Where a cell spans many pixels, crags stand in for the detail that the heights lack.
    let ruggedness = mix(0.1, 1.0, ramp(0.2, 0.55, height)) * ramp(1.0, 6.0, sheet.scale);
    let (across, down) = (spot.across, spot.down);
    let (crag, sunward) = (crags(spot.seed, across, down), crags(spot.seed, across - 0.4, down - 0.4));
    let slope = (light - 1.0) + 7.0 * ruggedness * (crag - sunward);
    // Faces turn from sun to shade abruptly, as rock does.
    let light = 0.98 + 0.42 * slope + 0.2 * (ramp(-0.07, 0.07, slope) - 0.6) * ruggedness;
    let colour = tended(palette::ground(height + 0.36 * ruggedness * crag, moisture), fertility, height);
    let (mut colour, mut sandiness) = (blend(colour, FOREST, 0.6 * forest), spot.exposure);
    for (biome, share) in spot.climates() {
        // Rock shows through all but ice as the ground climbs.
        let showing = if biome == Biome::Ice { share } else { share * ramp(0.56, 0.3, height) };
        colour = blend(colour, climatic_ground(sheet, spot, biome), showing);
        sandiness *= if matches!(biome, Biome::Ice | Biome::Tundra | Biome::Marsh) { 1.0 - share } else { 1.0 };
    }
    let ground = with_lake(sheet, spot, lit(colour, light + 0.04 * mottle));
    let beach = blend(WET_SAND, SAND, ramp(0.5, 2.0, inland));
    let beach_width = BEACH_WIDTH * (1.0 + mottle) * ramp(0.12, 0.0, height) * sandiness;
    let bank = lit(ground, 1.0 - 0.2 * ramp(2.0, 0.0, inland));
    blend(blend(bank, beach, sandiness), ground, ramp(0.5 * beach_width, beach_width + 1.5, inland))
}

/// Dunes, tall grass, pools, lichen or cracked ice. Trees are drawn over it.
fn climatic_ground(sheet: &Sheet<'_>, spot: &Spot, biome: Biome) -> Colour {
    let ground = palette::climatic(biome).unwrap_or(BARREN);
    let noise = |salt: u32, wide: f32, tall: f32| swell(spot.seed ^ salt, spot.across / wide, spot.down / tall);
    let fine = ramp(0.25, 0.6, sheet.pen);
    match biome {
        Biome::Desert => {
            let (_, slope) = split((spot.across + 0.45 * spot.down) / 10.0 + 1.7 * noise(10, 19.0, 15.0));
            let dunes =
                (ramp(0.0, 0.75, slope) - ramp(0.75, 0.9, slope) - 0.5) * ramp(-0.2, 0.15, noise(11, 70.0, 50.0));
            lit(blend(ground, rgb(0xD6A970), ramp(0.0, 0.5, noise(12, 90.0, 60.0))), 1.0 + 0.13 * dunes * fine)
        }
        Biome::Savanna => {
            let grass = blend(ground, rgb(0xA5B05A), ramp(-0.1, 0.4, noise(10, 30.0, 22.0)));
            lit(grass, 1.0 + 0.07 * noise(11, 5.0, 1.6) * fine)
        }
        Biome::Marsh => {
            let wetness = noise(10, 9.0, 4.0) + 0.5 * noise(11, 3.5, 2.5);
            blend(lit(ground, 1.0 - 0.14 * ramp(0.0, 0.14, wetness)), rgb(0x69AAA8), ramp(0.14, 0.2, wetness) * fine)
        }
        Biome::Tundra => {
            let lichen = blend(ground, rgb(0xA18F70), ramp(0.0, 0.35, noise(10, 14.0, 9.0)));
            blend(
                lichen,
                rgb(0xE2E6E2),
                0.75 * ramp(0.24, 0.34, noise(11, 11.0, 5.0) + 0.3 * noise(12, 3.0, 3.0)) * fine,
            )
        }
        Biome::Ice => {
            let crevasse = ramp(0.03, 0.0, noise(10, 26.0, 13.0).abs()) * ramp(0.05, 0.3, noise(11, 17.0, 17.0));
            blend(blend(ground, rgb(0xFAFCFC), 0.5 + noise(12, 40.0, 18.0)), rgb(0x9CC3D8), 0.7 * crevasse * fine)
        }
        _ => ground,
    }
}

/// Still water, deeper away from a dark bank.
fn with_lake(sheet: &Sheet<'_>, spot: &Spot, ground: Colour) -> Colour {
    const BANK_WIDTH: f32 = 2.0;
    let inside = spot.in_lake / sheet.pen;
    if inside < -BANK_WIDTH {
        return ground;
    }
    let water = blend(RIVER, palette::sea(5.0), ramp(0.0, 26.0, inside));
    blend(lit(ground, 1.0 - 0.25 * ramp(-BANK_WIDTH, 0.0, inside)), water, (spot.in_lake + 0.5).clamp(0.0, 1.0))
}

/// Sharp ridges, from about -0.3 to 0.3.
fn crags(seed: u32, across: f32, down: f32) -> f32 {
    let (turned_across, turned_down) = (0.8 * across + 0.6 * down, 0.8 * down - 0.6 * across);
    let ridges = swell(seed ^ 1, turned_across / 21.0, turned_down / 21.0).abs();
    let spurs = swell(seed ^ 4, across / 10.0, down / 10.0).abs();
    0.3 - ridges - 0.45 * spurs - 0.08 * swell(seed ^ 5, turned_down / 4.3, turned_across / 4.3).abs()
}

fn sea(sheet: &Sheet<'_>, spot: &Spot) -> Colour {
    let offshore = -spot.inland / sheet.pen;
    let depth = spot.sample[0].max(0.0);
    let ripple = swell(spot.seed ^ 2, spot.across / 26.0, spot.down / 6.0);
    let water = lit(palette::sea(terraced(depth)), 1.0 + 0.05 * ripple);
    if offshore > SURF_REACH {
        return water;
    }
    let waves = offshore / SURF_SPACING + 0.5 * swell(spot.seed ^ 3, spot.across / 22.0, spot.down / 22.0);
    let from_crest = (waves - (waves + 0.5) as i32 as f32).abs() * SURF_SPACING;
    let unbroken = ramp(-0.12, 0.2, swell(spot.seed ^ (waves + 0.5) as u32, spot.across / 19.0, spot.down / 19.0));
    let surf =
        0.6 * ramp(1.1, 0.2, from_crest) * unbroken * ramp(SURF_REACH, 0.0, offshore) * ramp(0.3, 0.7, sheet.pen);
    let foam = surf.max(0.85 * ramp(PIXELS_A_PEN / 4.0, 0.3, offshore));
    blend(palette::sea(2.2), blend(water, FOAM, foam), spot.exposure)
}

/// Depth in soft steps, which widen away from the shore.
fn terraced(depth: f32) -> f32 {
    const STEPS: f32 = 1.5;
    let level = depth.sqrt() * STEPS;
    let step = level as i32 as f32;
    let stepped = mix(level, step + 0.5 + ramp(0.88, 1.0, level - step), 0.35) / STEPS;
    stepped * stepped
}
