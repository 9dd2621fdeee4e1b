//! The colours of the world, shared by the painted map and the window.

use terra_world::Banner;

use crate::Biome;
use crate::field::{mix, ramp};

/// Red, green and blue in sRGB, each from 0 to 1.
pub type Colour = [f32; 3];

pub(crate) const fn rgb(hex: u32) -> Colour {
    [(hex >> 16) as f32 / 255.0, (hex >> 8 & 0xFF) as f32 / 255.0, (hex & 0xFF) as f32 / 255.0]
}

/// A beach.
pub const SAND: Colour = rgb(0xEBDCAC);
/// A beach at the waterline.
pub const WET_SAND: Colour = rgb(0xC9B583);
/// Surf.
pub const FOAM: Colour = rgb(0xF2FBF8);
/// Fresh water.
pub const RIVER: Colour = rgb(0x5BB4C6);
/// Tree tops.
pub const FOREST: Colour = rgb(0x3C7445);

pub(crate) const BARREN: Colour = rgb(0xB5A57A);
pub(crate) const SCRUB: Colour = rgb(0xC9BE78);
pub(crate) const GRASS: Colour = rgb(0x97B75F);
pub(crate) const MEADOW: Colour = rgb(0x5F9C55);
pub(crate) const UPLAND: Colour = rgb(0xA39F68);
pub(crate) const ROCK: Colour = rgb(0x9A8F80);
pub(crate) const SNOW: Colour = rgb(0xF1F1EC);

/// The unlit ground of a biome that a climate adds. The others are all in [`ground`].
#[doc(hidden)]
pub fn climatic(biome: Biome) -> Option<Colour> {
    Some(rgb(match biome {
        Biome::Desert => 0xE6C98C,
        Biome::Savanna => 0xC7B662,
        Biome::Jungle => 0x3E8A4B,
        Biome::Marsh => 0x759862,
        Biome::Taiga => 0x74946E,
        Biome::Tundra => 0xA8A890,
        Biome::Ice => 0xE3EDF2,
        _ => return None,
    }))
}

/// The one colour that stands for a biome in a list.
#[doc(hidden)]
pub fn biome(biome: Biome) -> [u8; 3] {
    bytes(climatic(biome).unwrap_or(match biome {
        Biome::Scrub => SCRUB,
        Biome::Forest => FOREST,
        Biome::Hills => UPLAND,
        Biome::Mountains => ROCK,
        Biome::Snow => SNOW,
        _ => GRASS,
    }))
}

/// The colour of a people's banner and border on a dark ground.
#[doc(hidden)]
pub fn banner(banner: Banner) -> [u8; 3] {
    // None is pink, which is the colour of wine country.
    const COLOURS: [u32; Banner::COLOURS as usize] =
        [0xF2_4A_2E, 0x55_88_F5, 0xF7_9A_30, 0x9A_7C_FF, 0x35_D6_C2, 0x9F_DC_FF, 0xF4_EA_3D, 0xF1_EA_DA];
    bytes(rgb(COLOURS[usize::from(banner.colour)]))
}

/// The same in ink, for paper, and its name.
pub(crate) fn banner_ink(banner: Banner) -> (Colour, &'static str) {
    const INKS: [(u32, &str); Banner::COLOURS as usize] = [
        (0xBE3F2C, "red"),
        (0x3F62B0, "blue"),
        (0xD9822B, "orange"),
        (0x7D56AE, "violet"),
        (0x1F9484, "sea-green"),
        (0x58A0CC, "sky-blue"),
        (0xBFA514, "yellow"),
        (0x85786A, "undyed"),
    ];
    let (ink, name) = INKS[usize::from(banner.colour)];
    (rgb(ink), name)
}

/// The sea's colour at each distance from the shore, in cells.
pub const SEA_BANDS: [(f32, Colour); 5] =
    [(0.0, rgb(0x7FD6CF)), (2.0, rgb(0x4DB3C0)), (5.5, rgb(0x2C84A8)), (12.0, rgb(0x1C5480)), (26.0, rgb(0x12304F))];

/// The sea's colour this many cells from the shore.
#[inline]
pub fn sea(distance: f32) -> Colour {
    let band = SEA_BANDS[1..SEA_BANDS.len() - 1].iter().take_while(|(from, _)| distance > *from).count();
    let ((from, shallow), (to, deep)) = (SEA_BANDS[band], SEA_BANDS[band + 1]);
    blend(shallow, deep, ((distance - from) / (to - from)).clamp(0.0, 1.0))
}

/// A colour in this much light, where 1 is flat ground. Sunlight is warm and shadows are cool.
#[inline]
pub fn lit(colour: Colour, light: f32) -> Colour {
    const RESPONSE: Colour = [1.0, 0.9, 0.62];
    let channel = |index: usize| colour[index] * (1.0 + (light - 1.0) * RESPONSE[index]);
    [channel(0), channel(1), channel(2)]
}

/// The unlit colour of land, for a height and a moisture from 0 to 1.
pub fn ground(height: f32, moisture: f32) -> Colour {
    let lowland = blend(blend(SCRUB, GRASS, ramp(0.15, 0.45, moisture)), MEADOW, ramp(0.45, 0.8, moisture));
    let upland = blend(lowland, UPLAND, 0.8 * ramp(0.22, 0.5, height));
    blend(blend(upland, ROCK, ramp(0.45, 0.65, height)), SNOW, ramp(0.76, 0.83, height))
}

#[inline]
pub(crate) fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    [mix(from[0], to[0], share), mix(from[1], to[1], share), mix(from[2], to[2], share)]
}

#[inline]
pub(crate) fn bytes(colour: Colour) -> [u8; 3] {
    let byte = |channel: f32| (channel * 255.0 + 0.5) as u8;
    [byte(colour[0]), byte(colour[1]), byte(colour[2])]
}
