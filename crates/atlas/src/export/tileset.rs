//! The tiles of a Tiled map: a row of coasts, a row of rivers and a row of biomes.

use png::{BitDepth, ColorType};

use super::PngRows;
use crate::field::{length, mix, ramp};
use crate::noise::chance;
use crate::palette::{self, Colour, FOAM, FOREST, GRASS, ROCK, SAND, SCRUB, SNOW, UPLAND, blend, lit};
use crate::relief::Biome;

/// A tile's side in pixels.
pub(super) const TILE: u32 = 16;
pub(super) const COLUMNS: u32 = 16;
pub(super) const ROWS: u32 = 3;
/// The first tile of each row. To a coast's number add 1, 2, 4 and 8 for land at the top right, bottom right, bottom
/// left and top left; to a river's, for water along the top, right, bottom and left side.
pub(super) const COASTS: u32 = 0;
pub(super) const RIVERS: u32 = COLUMNS;
const FIRST_BIOME: u32 = 2 * COLUMNS;
pub(super) const ALL_LAND: u32 = COASTS + 0b1111;

/// Grassland is the plain land tile, and has none of its own.
pub(super) const BIOMES: [(Biome, &str); 5] = [
    (Biome::Scrub, "scrub"),
    (Biome::Forest, "forest"),
    (Biome::Hills, "hills"),
    (Biome::Mountains, "mountains"),
    (Biome::Snow, "snow"),
];

pub(super) fn biome_tile(biome: Biome) -> Option<u32> {
    BIOMES.iter().position(|(listed, _)| *listed == biome).map(|index| FIRST_BIOME + index as u32)
}

pub(super) fn water() -> Colour {
    palette::sea(4.5)
}

pub(super) fn picture() -> Vec<u8> {
    let mut file = Vec::new();
    let mut rows = PngRows::start(&mut file, (COLUMNS * TILE, ROWS * TILE), ColorType::Rgba, BitDepth::Eight, &[]);
    let mut stream = rows.stream();
    for (x, y) in (0..ROWS * TILE).flat_map(|y| (0..COLUMNS * TILE).map(move |x| (x, y))) {
        let (column, across, down) = (x / TILE, (x % TILE) as f32 + 0.5, (y % TILE) as f32 + 0.5);
        let bit = |index: u32| column >> index & 1 == 1;
        let colour = match y / TILE * COLUMNS {
            COASTS => Some(coast([0, 1, 2, 3].map(bit), across, down)),
            RIVERS => river([0, 1, 2, 3].map(bit), across, down),
            _ => BIOMES.get(column as usize).and_then(|&(biome, _)| cover(biome, across, down)),
        };
        stream.write(&colour.map(palette::bytes).map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX]));
    }
    drop(stream);
    drop(rows);
    file
}

fn coast(corners: [bool; 4], x: f32, y: f32) -> Colour {
    let [top_right, bottom_right, bottom_left, top_left] = corners.map(f32::from);
    let (across, down) = (ramp(0.0, TILE as f32, x), ramp(0.0, TILE as f32, y));
    let land = mix(mix(top_left, top_right, across), mix(bottom_left, bottom_right, across), down);
    let speckle = 1.0 + 0.06 * (chance(0, x as i32, y as i32) - 0.5);
    match land {
        0.76.. => lit(GRASS, speckle),
        0.5.. => lit(SAND, speckle),
        0.41.. => FOAM,
        _ => blend(water(), palette::sea(0.0), ramp(0.02, 0.45, land)),
    }
}

/// Half of a river along each wet side. The tile beyond that side draws the other half.
fn river(sides: [bool; 4], x: f32, y: f32) -> Option<Colour> {
    const HALF_WIDTH: f32 = 2.0;
    let distances = [y, TILE as f32 - x, TILE as f32 - y, x];
    sides
        .into_iter()
        .zip(distances)
        .any(|(is_wet, distance)| is_wet && distance < HALF_WIDTH)
        .then(|| palette::sea(2.5))
}

/// A small drawing that leaves the ground showing around it.
fn cover(biome: Biome, x: f32, y: f32) -> Option<Colour> {
    let shaded = |colour, lit_side: bool| lit(colour, if lit_side { 1.12 } else { 0.8 });
    let peak = |top: f32, colour| {
        (y < 15.0 && (x - 8.0).abs() * (15.0 - top) < (y - top) * 8.0).then(|| shaded(colour, x < 8.0))
    };
    match biome {
        Biome::Forest => [(11.0, 11.0), (4.5, 10.5), (8.0, 5.0)].into_iter().find_map(|(across, down)| {
            (length(x - across, y - down) < 4.2).then(|| shaded(FOREST, length(x - across + 1.0, y - down + 1.0) < 3.2))
        }),
        Biome::Hills => {
            (y < 13.0 && length(x - 8.0, y - 14.0) < 7.5).then(|| shaded(UPLAND, length(x - 5.5, y - 13.0) < 6.5))
        }
        Biome::Mountains => peak(2.0, ROCK),
        Biome::Snow => peak(0.0, if y < 8.0 + x % 3.0 { lit(SNOW, 0.94) } else { ROCK }),
        _ => (chance(1, x as i32 / 2, y as i32) < 0.55).then_some(SCRUB),
    }
}
