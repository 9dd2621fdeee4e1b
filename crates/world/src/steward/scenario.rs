//! Games that start from land of their own.

use std::str::FromStr;

use terra_life::{Grid, Rule};

use super::{Difficulty, Unplayable};
use crate::balance::TICKS_PER_SECOND;
use crate::generate::{self, EARTH, USUAL_SIZE, USUAL_STEPS};
use crate::geometry::Rect;
use crate::world::World;

/// The pixels of the built-in Earth from Sumatra to Sulawesi.
const SPICE_ISLANDS: Rect = Rect::new(1092, 324, 136, 80);

/// A kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scenario {
    /// One island: the usual game.
    #[default]
    Island,
    /// Many small islands.
    Archipelago,
    /// A ring of land around a lake.
    CraterLake,
    /// A part of Earth.
    SpiceIslands,
    /// An island with a glider in every wave of threats.
    StormCoast,
}

impl Scenario {
    /// Every scenario.
    pub const ALL: &[Self] = &[Self::Island, Self::Archipelago, Self::CraterLake, Self::SpiceIslands, Self::StormCoast];

    /// Its name on the command line.
    pub fn id(self) -> &'static str {
        ["island", "archipelago", "crater-lake", "spice-islands", "storm-coast"][self as usize]
    }

    /// Its title.
    pub fn name(self) -> &'static str {
        ["The Island", "The Archipelago", "The Crater Lake", "The Spice Islands", "The Storm Coast"][self as usize]
    }

    /// One sentence on how it plays.
    pub fn blurb(self) -> &'static str {
        match self {
            Self::Island => "One island, with room inland to aim a wave or a volcano.",
            Self::Archipelago => "Straits stop drought and famine, but every wave salts the fields.",
            Self::CraterLake => "A thin ring of land, where plague leaps from shore to shore.",
            Self::SpiceIslands => "Borneo, Sumatra and Java: long coasts and narrow seas.",
            Self::StormCoast => "Gliders from the first minute, and one in every wave.",
        }
    }

    /// Its land for a seed.
    pub fn land(self, seed: u64) -> Grid {
        let (width, height) = USUAL_SIZE;
        let rough = match self {
            Self::Island | Self::StormCoast => generate::island(width, height, seed),
            Self::Archipelago => generate::archipelago(width, height, seed),
            Self::CraterLake => generate::crater_lake(width, height, seed),
            Self::SpiceIslands => {
                let Rect { x: left, y: top, width: across, height: down } = SPICE_ISLANDS;
                let pixels = Grid::from_fn(across as u32, down as u32, |x, y| EARTH.get(left + x, top + y));
                generate::resample(&pixels, width, height)
            }
        };
        generate::smooth(rough, Rule::TERRAIN, USUAL_STEPS)
    }

    /// A new game.
    pub fn start(self, seed: u64, difficulty: Difficulty) -> Result<World, Unplayable> {
        World::start_game(&self.land(seed), seed, difficulty, Some(self))
    }

    /// When storms begin, if not at the usual time.
    pub(super) fn storms_from(self) -> Option<u64> {
        (self == Self::StormCoast).then_some(20 * TICKS_PER_SECOND)
    }
}

impl FromStr for Scenario {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        crate::naming::find(text, Self::ALL, Self::id)
    }
}
