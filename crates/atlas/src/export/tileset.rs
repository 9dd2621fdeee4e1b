//! The tiles of a Tiled map: a row of coasts, a row of rivers, three of biomes and a row of lakes.

use png::{BitDepth, ColorType};

use super::tile_art::cover;
use crate::field::{SIDES, length, ramp};
use crate::noise::chance;
use crate::palette::{self, Colour, FOAM, FOREST, GRASS, SAND, WET_SAND, blend, lit};
use crate::png_rows::PngRows;
use crate::relief::Biome;

/// A tile's side in pixels.
pub(super) const TILE: u32 = 16;
pub(super) const COLUMNS: u32 = 16;
pub(super) const ROWS: u32 = 6;
/// The first tile of each row. To a coast's number add 1, 2, 4 and 8 for land at the top right, bottom right, bottom
/// left and top left; to a river's, for water that crosses the top, right, bottom and left side; to a lake's, for
/// water at the corners.
pub(super) const COASTS: u32 = 0;
pub(super) const RIVERS: u32 = COLUMNS;
const FIRST_BIOME: u32 = 2 * COLUMNS;
pub(super) const LAKES: u32 = 5 * COLUMNS;
pub(super) const ALL_CORNERS: u32 = 0b1111;
/// Each biome has this many drawings, so that a forest does not look like a plantation.
pub(super) const VARIANTS: u32 = 3;
pub(super) const MIDDLE: f32 = TILE as f32 / 2.0;

/// In the order of their tiles. Grassland is the plain land tile, and has none of its own.
fn biomes() -> impl Iterator<Item = Biome> {
    Biome::ALL.iter().copied().filter(|&biome| biome != Biome::Grassland)
}

/// The tile for a biome at a place on the map.
pub(super) fn biome_tile(biome: Biome, x: i32, y: i32) -> Option<u32> {
    let index = biomes().position(|listed| listed == biome)? as u32;
    Some(FIRST_BIOME + index * VARIANTS + (chance(0, x, y) * VARIANTS as f32) as u32)
}

/// Each biome tile with its name.
pub(super) fn biome_tiles() -> impl Iterator<Item = (u32, &'static str)> {
    (FIRST_BIOME..).zip(biomes().flat_map(|biome| [biome.name(); VARIANTS as usize]))
}

pub(super) fn water() -> Colour {
    palette::sea(4.5)
}

pub(super) fn picture() -> Vec<u8> {
    let mut file = Vec::new();
    let mut rows =
        PngRows::start(&mut file, (COLUMNS * TILE, ROWS * TILE), ColorType::Rgba, BitDepth::Eight, &[], None);
    let mut stream = rows.stream();
    for (x, y) in (0..ROWS * TILE).flat_map(|y| (0..COLUMNS * TILE).map(move |x| (x, y))) {
        let (column, across, down) = (x / TILE, (x % TILE) as f32 + 0.5, (y % TILE) as f32 + 0.5);
        let bit = |index: u32| column >> index & 1 == 1;
        let colour = match y / TILE * COLUMNS {
            COASTS => Some(coast([0, 1, 2, 3].map(bit), across, down)),
            RIVERS => river([0, 1, 2, 3].map(bit), across, down),
            LAKES => lake([0, 1, 2, 3].map(bit), across, down),
            row => {
                let tile = row + column - FIRST_BIOME;
                biomes().nth((tile / VARIANTS) as usize).and_then(|biome| cover(biome, tile % VARIANTS, across, down))
            }
        };
        stream.write(&colour.map(palette::bytes).map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX]));
    }
    drop(stream);
    drop(rows);
    file
}

/// 1 at the corners that are set and 0 at the others. A lone corner is cut off at 45 degrees, so that a slanting coast
/// is a straight line and not a stair.
fn toward_corners(corners: [bool; 4], x: f32, y: f32) -> f32 {
    let (across, down) = (x / TILE as f32, y / TILE as f32);
    let nearness = [across - down, across + down - 1.0, down - across, 1.0 - across - down];
    let nearest = |land: bool| (0..4).filter(|&at| corners[at] == land).map(|at| nearness[at]).fold(0.0, f32::max);
    match corners {
        [true, true, false, false] => across,
        [false, true, true, false] => down,
        [false, false, true, true] => 1.0 - across,
        [true, false, false, true] => 1.0 - down,
        _ if corners.into_iter().filter(|&land| land).count() >= 3 => 1.0 - nearest(false),
        _ => nearest(true),
    }
}

fn lake(corners: [bool; 4], x: f32, y: f32) -> Option<Colour> {
    match toward_corners(corners, x, y) {
        0.5.. => Some(lit(palette::sea(2.5), 1.0 + 0.07 * f32::from(chance(2, x as i32 / 3, y as i32) < 0.07))),
        0.4.. => Some(lit(FOREST, 1.1)),
        _ => None,
    }
}

fn coast(corners: [bool; 4], x: f32, y: f32) -> Colour {
    let (land, grain) = (toward_corners(corners, x, y), chance(0, x as i32, y as i32) - 0.5);
    match land {
        _ if land + 0.12 * grain > 0.85 => lit(GRASS, 1.0 + 0.08 * grain),
        0.57.. => lit(SAND, 1.0 + 0.06 * grain),
        0.5.. => WET_SAND,
        0.42.. => FOAM,
        _ => {
            let ripple = 1.0 + 0.07 * f32::from(chance(2, x as i32 / 3, y as i32) < 0.07);
            lit(blend(water(), palette::sea(0.0), ramp(0.0, 0.4, land)), ripple)
        }
    }
}

/// Water from the middle of each wet side: round the corner between two, and otherwise to the middle of the tile.
fn river(sides: [bool; 4], x: f32, y: f32) -> Option<Colour> {
    let wet = || SIDES.into_iter().zip(sides).filter(|(_, is_wet)| *is_wet).map(|((dx, dy), _)| (dx as f32, dy as f32));
    let (x, y) = (x - MIDDLE, y - MIDDLE);
    let corner = wet().fold((0.0, 0.0), |sum, side| (sum.0 + side.0, sum.1 + side.1));
    let from_arm = |(dx, dy): (f32, f32)| {
        let along = (x * dx + y * dy).max(0.0);
        length(x - along * dx, y - along * dy)
    };
    let distance = if corner.0 != 0.0 && corner.1 != 0.0 {
        (length(x - corner.0 * MIDDLE, y - corner.1 * MIDDLE) - MIDDLE).abs()
    } else {
        wet().map(from_arm).fold(f32::INFINITY, f32::min)
    };
    (distance < 3.0).then(|| palette::sea(if distance < 2.0 { 1.0 } else { 4.0 }))
}
