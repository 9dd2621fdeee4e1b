//! The tiles of a Tiled map: a row of coasts, a row of rivers and a row of biomes.

use png::{BitDepth, ColorType};

use crate::field::{SIDES, length, mix, ramp};
use crate::noise::chance;
use crate::palette::{self, Colour, FOAM, FOREST, GRASS, ROCK, SAND, SCRUB, SNOW, UPLAND, WET_SAND, blend, lit};
use crate::png_rows::PngRows;
use crate::relief::Biome;

/// A tile's side in pixels.
pub(super) const TILE: u32 = 16;
pub(super) const COLUMNS: u32 = 16;
pub(super) const ROWS: u32 = 3;
/// The first tile of each row. To a coast's number add 1, 2, 4 and 8 for land at the top right, bottom right, bottom
/// left and top left; to a river's, for water that crosses the top, right, bottom and left side.
pub(super) const COASTS: u32 = 0;
pub(super) const RIVERS: u32 = COLUMNS;
const FIRST_BIOME: u32 = 2 * COLUMNS;
pub(super) const ALL_CORNERS: u32 = 0b1111;
/// Each biome has this many drawings, so that a forest does not look like a plantation.
const VARIANTS: u32 = 3;
const MIDDLE: f32 = TILE as f32 / 2.0;

/// Grassland is the plain land tile, and has none of its own.
const BIOMES: [(Biome, &str); 5] = [
    (Biome::Scrub, "scrub"),
    (Biome::Forest, "forest"),
    (Biome::Hills, "hills"),
    (Biome::Mountains, "mountains"),
    (Biome::Snow, "snow"),
];

/// The tile for a biome at a place on the map.
pub(super) fn biome_tile(biome: Biome, x: i32, y: i32) -> Option<u32> {
    let index = BIOMES.iter().position(|(listed, _)| *listed == biome)? as u32;
    Some(FIRST_BIOME + index * VARIANTS + (chance(0, x, y) * VARIANTS as f32) as u32)
}

/// Each biome tile with its name.
pub(super) fn biome_tiles() -> impl Iterator<Item = (u32, &'static str)> {
    (FIRST_BIOME..).zip(BIOMES.into_iter().flat_map(|(_, name)| [name; VARIANTS as usize]))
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
            _ => BIOMES
                .get((column / VARIANTS) as usize)
                .and_then(|&(biome, _)| cover(biome, column % VARIANTS, across, down)),
        };
        stream.write(&colour.map(palette::bytes).map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX]));
    }
    drop(stream);
    drop(rows);
    file
}

/// A lone corner is cut off at 45 degrees, so that a slanting coast is a straight line and not a stair.
fn coast(corners: [bool; 4], x: f32, y: f32) -> Colour {
    let (across, down) = (x / TILE as f32, y / TILE as f32);
    let nearness = [across - down, across + down - 1.0, down - across, 1.0 - across - down];
    let nearest = |land: bool| (0..4).filter(|&at| corners[at] == land).map(|at| nearness[at]).fold(0.0, f32::max);
    let land = match corners {
        [true, true, false, false] => across,
        [false, true, true, false] => down,
        [false, false, true, true] => 1.0 - across,
        [true, false, false, true] => 1.0 - down,
        _ if corners.into_iter().filter(|&land| land).count() >= 3 => 1.0 - nearest(false),
        _ => nearest(true),
    };
    let grain = chance(0, x as i32, y as i32) - 0.5;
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

/// A small drawing, lit from the left, that leaves the ground showing around it.
fn cover(biome: Biome, variant: u32, x: f32, y: f32) -> Option<Colour> {
    const TREES: [[(f32, f32); 3]; VARIANTS as usize] = [
        [(11.5, 11.5), (4.5, 10.5), (8.0, 4.5)],
        [(8.5, 11.5), (4.3, 5.5), (11.7, 4.5)],
        [(4.5, 11.5), (11.5, 8.5), (5.5, 4.5)],
    ];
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
        Biome::Forest => TREES[variant as usize].into_iter().find_map(|(across, down)| {
            let light = match length(x - across + 1.2, y - down + 1.2) {
                ..1.9 => 1.35,
                ..4.1 => 1.08,
                _ => 0.7,
            };
            (length(x - across, y - down) < 4.4).then(|| lit(FOREST, light))
        }),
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
