//! The drawing on each biome's tiles. Lengths here are in sixteenths of a tile.

use super::tileset::{MIDDLE, VARIANTS};
use crate::field::{length, mix};
use crate::noise::chance;
use crate::palette::{self, Colour, FOREST, GRASS, ROCK, SCRUB, SNOW, UPLAND, blend, lit, rgb};
use crate::relief::Biome;

/// Where the trees of each variant stand, from the front to the back.
const TREES: [[(f32, f32); 3]; VARIANTS as usize] = [
    [(11.5, 11.5), (4.5, 10.5), (8.0, 4.5)],
    [(8.5, 11.5), (4.3, 5.5), (11.7, 4.5)],
    [(4.5, 11.5), (11.5, 8.5), (5.5, 4.5)],
];

/// A small drawing, lit from the left. Only a climate's biome has a ground of its own around it.
pub(super) fn cover(biome: Biome, variant: u32, x: f32, y: f32) -> Option<Colour> {
    if let Some(ground) = palette::climatic(biome) {
        let grain = lit(ground, 0.98 + 0.04 * chance(0, x as i32, y as i32));
        return Some(climatic_drawing(biome, ground, variant, x, y).unwrap_or(grain));
    }
    let lean = 1.5 * (variant as f32 - 1.0);
    let peak = |top: f32, snow_line: f32| {
        let (summit, descent) = (MIDDLE + lean, (y - top) / (15.5 - top));
        let (west, east) = (mix(summit, -0.5, descent), mix(summit, 16.5, descent));
        let is_sunny = x < summit + 0.5 + (((y - top) / 3.0) % 2.0 - 1.0).abs() * 2.0 - 1.0;
        let colour = if y < snow_line + x % 3.0 { lit(SNOW, 0.85) } else { ROCK };
        let light = if x < west + 1.0 || x > east - 1.0 {
            0.5
        } else if is_sunny {
            1.25
        } else {
            0.78
        };
        (y < 15.0 && (west..east).contains(&x)).then(|| lit(colour, light))
    };
    match biome {
        Biome::Forest => round_trees(variant, x, y, FOREST, 4.4),
        Biome::Hills => {
            let foot = 13.0 + lean;
            let from_middle = length(x - MIDDLE, y - foot - 1.0);
            let light = if from_middle > 6.9 {
                0.68
            } else if length(x - 5.0, y - foot) < 6.5 {
                1.15
            } else {
                0.88
            };
            (y < foot && from_middle < 7.9).then(|| lit(blend(UPLAND, GRASS, 0.4), light))
        }
        Biome::Mountains => peak(1.0 + (variant * 2 % 3) as f32, -3.0),
        Biome::Snow => peak(-0.5, 7.5),
        _ => {
            let tuft = chance(variant + 1, x as i32 / 2, y as i32);
            (tuft < 0.6).then(|| lit(SCRUB, if tuft < 0.04 { 0.72 } else { 0.97 }))
        }
    }
}

fn round_trees(variant: u32, x: f32, y: f32, leaves: Colour, radius: f32) -> Option<Colour> {
    TREES[variant as usize].into_iter().find_map(|(across, down)| {
        let light = match length(x - across + 1.2, y - down + 1.2) - radius {
            ..-2.5 => 1.35,
            ..-0.3 => 1.08,
            _ => 0.7,
        };
        (length(x - across, y - down) < radius).then(|| lit(leaves, light))
    })
}

/// What stands on the ground of a climate's biome.
fn climatic_drawing(biome: Biome, ground: Colour, variant: u32, x: f32, y: f32) -> Option<Colour> {
    let [first, second, third] = TREES[variant as usize].map(|(across, down)| (x - across, y - down));
    let is_reed = |(x, y): (f32, f32)| (-3.0..1.0).contains(&y) && x.abs() < 2.6 && (x + 8.5) as i32 % 2 == 0;
    match biome {
        Biome::Desert => [first, third].into_iter().find_map(|(x, y)| {
            let under_crest = y + 1.0 - 0.12 * x * x;
            (x.abs() < 4.0 && (-1.0..1.6).contains(&under_crest))
                .then(|| lit(ground, if under_crest < 0.0 { 1.07 } else { 0.87 }))
        }),
        Biome::Savanna if variant == 0 && length((x - MIDDLE) / 3.0, y - 6.0) < 1.9 => {
            Some(lit(rgb(0x66843A), if y < 6.0 { 1.2 } else { 0.9 }))
        }
        Biome::Savanna if variant == 0 => ((x - 8.5).abs() < 0.6 && (6.0..12.0).contains(&y)).then_some(rgb(0x5B4830)),
        Biome::Savanna => is_reed(first).then(|| lit(ground, 0.84)),
        Biome::Jungle => round_trees(variant, x, y, rgb(0x217A42), 5.4),
        Biome::Marsh if is_reed(second) || is_reed(third) => Some(rgb(0x3F6238)),
        Biome::Marsh => (length(first.0 / 2.0, first.1) < 2.0).then_some(rgb(0x69AAA8)),
        Biome::Taiga => [first, second, third].into_iter().find_map(|(x, y)| {
            (y < 4.0 && x.abs() < 0.42 * (y + 4.8)).then(|| lit(rgb(0x2B5C4C), if x < 0.0 { 1.3 } else { 0.85 }))
        }),
        Biome::Tundra if variant == 1 && length(first.0 / 2.0, first.1) < 1.5 => Some(SNOW),
        Biome::Tundra => (chance(variant + 1, x as i32 / 2, y as i32) < 0.1).then_some(rgb(0x968468)),
        _ => {
            (variant > 0 && first.0.abs() < 4.0 && (first.1 + 0.5 * first.0.abs()).abs() < 0.6).then_some(rgb(0xA5C8DB))
        }
    }
}
