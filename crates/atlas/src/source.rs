//! Where a map's land comes from.

use terra_life::{Grid, format};
use terra_world::generate::{EARTH_SIZE, SHAPE_SIZE, USUAL_SIZE, USUAL_STEPS};
use terra_world::{Climate, MAX_SIDE, World};

use crate::picture::{Picture, is_picture};
use crate::size::{PICTURE_MAP_SIDE, fitted};
use crate::{Error, Heights, Shape};

/// Where a map's land comes from.
#[derive(Clone)]
#[non_exhaustive]
pub enum Source {
    /// One island.
    Island,
    /// Several islands.
    Archipelago,
    /// Random cells, each land with this chance from 0 to 1. Smoothed, 0.4 gives islands and 0.55 caves.
    Noise(f64),
    /// The built-in Earth.
    Earth,
    /// No land at all.
    Sea,
    /// The land in a picture.
    Picture(Picture),
    /// Land given cell by cell.
    Grid(Grid),
    /// A saved world, with its settlements and labels.
    Save(Box<World>),
    /// A shape of world, with ranges and a climate of its own.
    Shape(Shape),
    /// The built-in Earth, with its real heights and latitudes.
    RealEarth,
    /// The land of some heights, with those heights.
    Heights(Heights),
}

impl Source {
    /// Reads a picture, a `.terra` save or a `.cells` grid, known by its content.
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.is_empty() {
            Err(Error::EmptyFile)
        } else if World::is_save(bytes) {
            Ok(Self::Save(Box::new(World::from_save(bytes)?)))
        } else if is_picture(bytes) {
            Picture::decode(bytes).map(Self::Picture)
        } else if format::looks_like_grid(bytes) {
            Ok(Self::Grid(format::read_grid(bytes, MAX_SIDE)?))
        } else {
            Err(Error::UnknownFile)
        }
    }

    /// The map's width and height when none is asked for.
    pub fn usual_size(&self) -> (u32, u32) {
        match self {
            Self::Island | Self::Archipelago | Self::Noise(_) | Self::Sea => USUAL_SIZE,
            Self::Earth | Self::RealEarth => EARTH_SIZE,
            Self::Shape(_) => SHAPE_SIZE,
            Self::Heights(heights) => fitted(heights.size(), MAX_SIDE),
            Self::Picture(picture) => fitted(picture.size(), PICTURE_MAP_SIDE),
            Self::Grid(grid) => (grid.width(), grid.height()),
            Self::Save(world) => (world.bounds().width as u32, world.bounds().height as u32),
        }
    }

    /// The terrain steps that it gets when no number is asked for: none for a coast that someone drew.
    pub fn usual_smoothing(&self) -> u32 {
        if matches!(self, Self::Island | Self::Archipelago | Self::Noise(_)) { USUAL_STEPS } else { 0 }
    }

    /// The latitudes of its top and bottom edge when none are asked for, if it has a climate at all.
    pub fn usual_latitudes(&self, seed: u64) -> Option<(f64, f64)> {
        let [top, bottom] = self.usual_climate(seed)?.latitudes.map(|hundredths| f64::from(hundredths) / 100.0);
        Some((top, bottom))
    }

    pub(crate) fn usual_climate(&self, seed: u64) -> Option<Climate> {
        match self {
            Self::Shape(shape) => Some(shape.usual_climate(seed)),
            Self::RealEarth => Some(Climate::between(90, -90)),
            Self::Save(world) => world.basis().climate,
            _ => None,
        }
    }
}
