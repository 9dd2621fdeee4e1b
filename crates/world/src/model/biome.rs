//! Kinds of country.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::naming;

/// The kind of country on a land cell.
// Saves hold these by position: add to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Biome {
    /// Dry lowland.
    Scrub,
    /// Open lowland.
    Grassland,
    /// Wet enough for trees, and low enough.
    Forest,
    /// Open upland.
    Hills,
    /// Bare rock.
    Mountains,
    /// The highest peaks.
    Snow,
    /// Too dry for grass.
    Desert,
    /// Hot, with a dry season: tall grass and lone trees.
    Savanna,
    /// Hot and wet all year.
    Jungle,
    /// Low, flat and sodden.
    Marsh,
    /// Conifers, where winters are long.
    Taiga,
    /// Too cold for trees.
    Tundra,
    /// Frozen all year.
    Ice,
}

impl Biome {
    /// Every biome.
    pub const ALL: &[Self] = {
        use Biome::*;
        &[Scrub, Grassland, Forest, Hills, Mountains, Snow, Desert, Savanna, Jungle, Marsh, Taiga, Tundra, Ice]
    };

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scrub => "scrub",
            Self::Grassland => "grassland",
            Self::Forest => "forest",
            Self::Hills => "hills",
            Self::Mountains => "mountains",
            Self::Snow => "snow",
            Self::Desert => "desert",
            Self::Savanna => "savanna",
            Self::Jungle => "jungle",
            Self::Marsh => "marsh",
            Self::Taiga => "taiga",
            Self::Tundra => "tundra",
            Self::Ice => "ice",
        }
    }

    /// Its letter in rows of cells, as in a level or a map's JSON.
    #[doc(hidden)]
    pub fn letter(self) -> char {
        ['s', 'g', 'f', 'h', 'm', 'n', 'd', 'v', 'j', 'w', 't', 'u', 'i'][self as usize]
    }

    /// Whether only a climate or a planting gives it. Height and moisture give the rest.
    #[doc(hidden)]
    pub fn is_climatic(self) -> bool {
        self as u8 >= Self::Desert as u8
    }

    /// The least and the most fertile that its soil can be, from 0 to 255.
    pub(crate) fn soil(self) -> (u8, u8) {
        match self {
            Self::Ice => (0, 0),
            Self::Desert | Self::Tundra => (0, 50),
            Self::Grassland | Self::Forest | Self::Jungle => (110, u8::MAX),
            _ => (0, u8::MAX),
        }
    }
}

impl FromStr for Biome {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        naming::find(text, Self::ALL, Self::name)
    }
}
