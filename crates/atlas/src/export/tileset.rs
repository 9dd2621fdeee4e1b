//! The tiles of a Tiled map: a row of coasts, a row of rivers, three of biomes and a row of lakes. A cave has one row, of walls.

use png::{BitDepth, ColorType};

use super::tile_art::cover;
use crate::Error;
use crate::field::{SIDES, length, ramp};
use crate::noise::chance;
use crate::paint::{Painting, Theme, cave};
use crate::palette::{self, Colour, FOAM, FOREST, GRASS, SAND, WET_SAND, blend, lit};
use crate::png_rows::PngRows;
use crate::relief::Biome;
use crate::size::TILE_SIZES;

/// A tile's side in its drawing, which is also its usual size in pixels.
const TILE: u32 = 16;
pub(super) const COLUMNS: u32 = 16;
const ROWS: u32 = 6;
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

fn water() -> Colour {
    palette::sea(4.5)
}

#[derive(Clone, Copy)]
pub(super) struct Tileset {
    /// A tile's side in pixels.
    pub size: u32,
    pub is_cave: bool,
}

/// What a game needs to know of a tile.
pub(super) struct Tile {
    pub id: u32,
    /// Its biome's name, if it shows one.
    pub class: Option<&'static str>,
    /// Whether its middle can be walked on.
    pub is_walkable: bool,
    /// The corners of the part that cannot, in pixels.
    pub collision: Vec<(f32, f32)>,
}

impl Tileset {
    pub fn new(look: &Painting) -> Result<Self, Error> {
        let size =
            Some(look.tile_size.unwrap_or(TILE)).filter(|size| TILE_SIZES.contains(size)).ok_or(Error::TileSize)?;
        Ok(Self { size, is_cave: look.theme == Theme::Cave })
    }

    pub fn rows(self) -> u32 {
        if self.is_cave { 1 } else { ROWS }
    }

    /// The name of the terrain brush, and of its two colours, each with its colour and its tile.
    pub fn brush(self) -> (&'static str, [(&'static str, Colour, u32); 2]) {
        let [empty, full] = [COASTS, COASTS + ALL_CORNERS];
        if self.is_cave {
            ("Walls", [("Floor", cave::FLOOR, empty), ("Rock", cave::ROCK, full)])
        } else {
            ("Coast", [("Sea", water(), empty), ("Land", GRASS, full)])
        }
    }

    /// Water, rock, mountains and snow bar the way. A river can be forded.
    pub fn tiles(self) -> Vec<Tile> {
        let tile = |id, class, barred: u32| Tile {
            id,
            class,
            is_walkable: barred.count_ones() < 2,
            collision: self.outline(barred),
        };
        let each = || 0..COLUMNS;
        if self.is_cave {
            return each().map(|corners| tile(COASTS + corners, None, corners)).collect();
        }
        let coasts = each().map(|corners| tile(COASTS + corners, None, ALL_CORNERS - corners));
        let rivers = each().map(|sides| tile(RIVERS + sides, None, 0));
        let biomes = (FIRST_BIOME..).zip(biomes().flat_map(|biome| [biome; VARIANTS as usize])).map(|(id, biome)| {
            tile(id, Some(biome.name()), if matches!(biome, Biome::Mountains | Biome::Snow) { ALL_CORNERS } else { 0 })
        });
        coasts.chain(rivers).chain(biomes).chain(each().map(|corners| tile(LAKES + corners, None, corners))).collect()
    }

    /// Round these corners of a tile, out to the middles of their sides. It is convex, as some engines ask.
    fn outline(self, corners: u32) -> Vec<(f32, f32)> {
        const CORNERS: [(f32, f32); 4] = [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
        let (has, mut points) = (|at: usize| corners >> (at % 4) & 1 == 1, Vec::new());
        for (at, (x, y)) in CORNERS.into_iter().enumerate() {
            let next = CORNERS[(at + 1) % 4];
            points.extend(has(at).then_some((x, y)));
            points.extend((has(at) != has(at + 1)).then_some((x.midpoint(next.0), y.midpoint(next.1))));
        }
        points.into_iter().map(|(x, y)| (x * self.size as f32, y * self.size as f32)).collect()
    }

    pub fn picture(self) -> Vec<u8> {
        let (mut file, size) = (Vec::new(), self.size);
        let mut rows =
            PngRows::start(&mut file, (COLUMNS * size, self.rows() * size), ColorType::Rgba, BitDepth::Eight, None);
        let mut stream = rows.stream();
        let within = |pixel: u32| ((pixel % size) as f32 + 0.5) * TILE as f32 / size as f32;
        for y in 0..self.rows() * size {
            let colours = (0..COLUMNS * size).map(|x| self.colour((x / size, y / size), within(x), within(y)));
            let pixel = |colour: Option<Colour>| {
                colour.map(palette::bytes).map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX])
            };
            stream.write(&Vec::from_iter(colours.flat_map(pixel)));
        }
        drop(stream);
        drop(rows);
        file
    }

    fn colour(self, (column, row): (u32, u32), across: f32, down: f32) -> Option<Colour> {
        let bits = [0, 1, 2, 3].map(|index| column >> index & 1 == 1);
        match row * COLUMNS {
            COASTS if self.is_cave => Some(wall(bits, across, down)),
            COASTS => Some(coast(bits, across, down)),
            RIVERS => river(bits, across, down),
            LAKES => lake(bits, across, down),
            row => {
                let tile = row + column - FIRST_BIOME;
                biomes().nth((tile / VARIANTS) as usize).and_then(|biome| cover(biome, tile % VARIANTS, across, down))
            }
        }
    }
}

fn wall(rock: [bool; 4], x: f32, y: f32) -> Colour {
    let (floor, grain) = (toward_corners(rock.map(|is_rock| !is_rock), x, y), chance(0, x as i32, y as i32) - 0.5);
    match floor {
        0.5.. => lit(cave::FLOOR, 0.6 + 0.4 * ramp(0.3, 0.95, floor) + 0.07 * grain),
        0.42.. => lit(cave::ROCK, 0.5),
        _ => lit(cave::ROCK, 1.0 + 0.7 * ramp(0.05, 0.4, floor) + 0.22 * (chance(1, x as i32 / 2, y as i32 / 2) - 0.5)),
    }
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
