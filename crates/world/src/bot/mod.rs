//! Bots. Each gives the same commands as a person, and reads only what the screen shows.
//!
//! A bot keeps no memory: its move depends on the world alone, so it plays on from a save as if it had never stopped.

mod aim;
mod expert;
mod novice;
mod tricks;

use std::str::FromStr;

use crate::model::{Command, naming};
use crate::world::World;

/// A player that is a function of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Does nothing.
    #[default]
    Idle,
    /// Fires affordable powers at random places.
    Random,
    /// Answers one threat at a time, 3 s late, with the right power, aimed a little off.
    Novice,
    /// The novice without its delay and its aiming error: perfect reflexes, and no judgement.
    SharpNovice,
    /// Answers within a second, and decides well.
    Expert,
    /// Only ever fires volcanoes.
    OnlyVolcanoes,
    /// Only ever raises land.
    OnlyLand,
    /// Only ever walls the coast with reefs.
    OnlyReefs,
}

impl Bot {
    /// Every bot.
    pub const ALL: &[Self] = &[
        Self::Idle,
        Self::Random,
        Self::Novice,
        Self::SharpNovice,
        Self::Expert,
        Self::OnlyVolcanoes,
        Self::OnlyLand,
        Self::OnlyReefs,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["idle", "random", "novice", "sharp-novice", "expert", "only-volcanoes", "only-land", "only-reefs"]
            [self as usize]
    }

    /// What it does now, if anything. Call it once before each tick; the world will accept what it returns.
    pub fn decide(self, world: &World) -> Option<Command> {
        const GLANCE_EVERY: u64 = 15;
        if !world.now().is_multiple_of(GLANCE_EVERY) {
            return None;
        }
        let command = match self {
            Self::Idle => None,
            Self::Random => tricks::random(world),
            Self::Novice => novice::decide(world, novice::CLUMSY),
            Self::SharpNovice => novice::decide(world, novice::SHARP),
            Self::Expert => expert::decide(world),
            Self::OnlyVolcanoes => tricks::volcanoes(world),
            Self::OnlyLand => tricks::land(world),
            Self::OnlyReefs => tricks::reefs(world),
        };
        command.filter(|command| world.footprint(command).refusal.is_none())
    }
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        naming::find(text, Self::ALL, Self::name)
    }
}

fn can_afford(world: &World, cost: u32) -> bool {
    world.energy().is_none_or(|energy| energy >= cost)
}
