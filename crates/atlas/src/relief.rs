//! A world's heights, cover and rivers, with the colour and the light that they are drawn in.

use terra_life::Grid;
pub use terra_world::relief::{Biome, Lake, River, RiverPoint};
pub(crate) use terra_world::relief::{DRY_LINE, HILL_LINE, ROCK_LINE, SNOW_LINE, feature_unit};
use terra_world::{Landmark, Rect, World, relief};

use crate::palette;
use crate::task::Task;

/// How many units tall the full height looks in the light.
const SUMMIT_UNITS: f32 = 7.0;

/// The biomes that a climate adds, in their own order.
pub(crate) const CLIMATIC: [Biome; 7] =
    [Biome::Desert, Biome::Savanna, Biome::Jungle, Biome::Marsh, Biome::Taiga, Biome::Tundra, Biome::Ice];

/// What a cell looks like. A sea cell is described as the flat lowland that it would be if it rose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// In sRGB, unlit and without trees.
    pub colour: [u8; 3],
    /// From 0 at sea to 1 on the highest peak.
    pub height: f32,
    /// From 0 to 1.
    pub moisture: f32,
    /// How thickly trees stand, from 0 to 1.
    pub forest: f32,
    /// Light from the north-west, for [`palette::lit`]; 1 on flat ground.
    pub light: f32,
    /// The width of the river here, in cells, or 0.
    pub river: f32,
    /// The step to the cell that this one drains into; no step at sea.
    pub downstream: [i8; 2],
    /// Whether a lake covers it. Its height is then that of the lake's floor.
    pub lake: bool,
}

/// The shape and climate of a map's land.
#[derive(Clone, Debug, PartialEq)]
pub struct Relief(pub(crate) relief::Relief);

impl Relief {
    /// The relief of a new map with this land, all at once.
    pub fn new(land: &Grid, seed: u64) -> Self {
        Self::survey(land.clone(), seed).finish()
    }

    /// The same, a little at a time.
    pub fn survey(land: Grid, seed: u64) -> Task<Self> {
        Task::new(|progress| async move { Self(relief::Relief::of_new_map(land, seed, progress).await) })
    }

    /// A world's own relief, as the window and the exports show it: that of the land that it was made with, changed
    /// only where land has risen or sunk since. The first call surveys the whole map, and later ones what has changed.
    pub fn of(world: &World) -> Task<Self> {
        let (relief, corners) = (world.relief(), world.hidden_corners());
        Task::new(|progress| async move { Self(relief.within(progress).await.without(&corners)) })
    }

    /// Areas that cover every cell that differs from an older relief.
    #[doc(hidden)]
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        self.0.changed_since(&older.0)
    }

    /// The size of features, in cells: 1 on a Steward map. Ranges, rivers and lettering grow with it on larger maps.
    pub fn unit(&self) -> f32 {
        self.0.unit()
    }

    /// Every river, each after the one that it joins.
    pub fn rivers(&self) -> &[River] {
        self.0.rivers()
    }

    /// Every lake. A lake is land under water: its cells are land, and have heights and a biome.
    pub fn lakes(&self) -> Vec<Lake> {
        self.0.lakes()
    }

    /// The look of the nearest cell on the map.
    pub fn ground(&self, x: i32, y: i32) -> Ground {
        let (height, moisture) = (self.height(x, y), self.moisture(x, y));
        let temperate = palette::ground(self.apparent_height(x, y), moisture);
        Ground {
            colour: palette::bytes(self.climatic_biome(x, y).and_then(palette::climatic).unwrap_or(temperate)),
            lake: self.is_lake(x, y),
            height,
            moisture,
            forest: self.forest(x, y),
            light: self.light(x, y),
            river: self.0.river_width(x, y),
            downstream: self.0.downstream(x, y).map_or([0, 0], |(dx, dy)| [dx as i8, dy as i8]),
        }
    }

    /// The kind of country on the nearest cell, if it is land.
    pub fn biome(&self, x: i32, y: i32) -> Option<Biome> {
        self.0.biome(x, y)
    }

    pub(crate) fn height(&self, x: i32, y: i32) -> f32 {
        self.0.height(x, y)
    }

    /// How much of the ground around a cell has each of the [`CLIMATIC`] biomes.
    pub(crate) fn climate(&self, x: i32, y: i32) -> [f32; CLIMATIC.len()] {
        let (mut shares, reach) = ([0.0; CLIMATIC.len()], self.unit() as i32);
        for (dx, dy, weight) in [(0, 0, 0.4), (reach, 0, 0.15), (-reach, 0, 0.15), (0, reach, 0.15), (0, -reach, 0.15)]
        {
            if let Some(biome) = self.climatic_biome(x + dx, y + dy) {
                shares[biome as usize - CLIMATIC[0] as usize] += weight;
            }
        }
        shares
    }

    pub(crate) fn light(&self, x: i32, y: i32) -> f32 {
        const CONTRAST: f32 = 0.5;
        let rise = |dx: i32, dy: i32| self.surface(x + dx, y + dy) - self.surface(x - dx, y - dy);
        let away_from_sun = (rise(1, 0) + rise(0, 1) + rise(1, 1)) / 4.0 * SUMMIT_UNITS * self.unit();
        1.0 + CONTRAST * away_from_sun / (CONTRAST + away_from_sun.abs())
    }
}

/// Single figures, for the window's textures: a whole [`Ground`] is slow to work out.
#[doc(hidden)]
impl Relief {
    /// The height that a cell's colours follow.
    pub fn apparent_height(&self, x: i32, y: i32) -> f32 {
        self.0.apparent_height(x, y)
    }

    /// The height of the ground, or of the lake over it.
    pub fn surface(&self, x: i32, y: i32) -> f32 {
        self.0.surface(x, y)
    }

    pub fn moisture(&self, x: i32, y: i32) -> f32 {
        self.0.moisture(x, y)
    }

    pub fn forest(&self, x: i32, y: i32) -> f32 {
        self.0.forest(x, y)
    }

    pub fn climatic_biome(&self, x: i32, y: i32) -> Option<Biome> {
        self.0.climatic_biome(x, y)
    }

    pub fn is_lake(&self, x: i32, y: i32) -> bool {
        self.0.is_lake(x, y)
    }

    pub fn has_lagoons(&self) -> bool {
        self.0.has_lagoons()
    }

    /// How deep the sea is at a cell, where it would otherwise be `depth`.
    pub fn sea_depth(&self, x: i32, y: i32, depth: f32) -> f32 {
        self.0.sea_depth(x, y, depth)
    }

    /// The landmarks whose names belong on the map.
    pub fn landmarks<'a>(&self, world: &'a World) -> Vec<&'a Landmark> {
        world.landmarks().iter().filter(|landmark| landmark.is_shown && landmark.stands_in(&self.0)).collect()
    }

    pub fn has_lakes(&self) -> bool {
        self.0.has_lakes()
    }
}
