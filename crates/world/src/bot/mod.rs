//! Bots. Each gives the same commands as a person, and reads only what the screen shows.
//!
//! A bot keeps no memory: its move depends on the world alone, so it plays on from a save as if it had never stopped.

mod aim;
mod expert;
mod novice;
mod shaper;
mod tricks;

use std::str::FromStr;

use aim::Care;

use crate::model::{Command, Power, naming};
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
    /// In Classic, only ever fires volcanoes. In Peoples, cures and picks as the expert does, and shapes with them alone.
    OnlyVolcanoes,
    /// Only ever raises land.
    OnlyLand,
    /// Only ever walls the coast with reefs.
    OnlyReefs,
    /// Cures and guards as the expert does, but never picks a site or a custom, nor shapes the land.
    Firefighter,
    /// Cures and picks as the expert does, and shapes the land with lakes alone, without looking ahead.
    OnlyLakes,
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
        Self::Firefighter,
        Self::OnlyLakes,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        [
            "idle",
            "random",
            "novice",
            "sharp-novice",
            "expert",
            "only-volcanoes",
            "only-land",
            "only-reefs",
            "firefighter",
            "only-lakes",
        ][self as usize]
    }

    /// What it does now, if anything. Call it once before each tick; the world will accept what it returns.
    pub fn decide(self, world: &World) -> Option<Command> {
        const GLANCE_EVERY: u64 = 15;
        if !glances_every(world, GLANCE_EVERY) {
            return None;
        }
        let command = match self {
            Self::Idle => None,
            Self::Random if world.is_puzzle() => Self::place_at_random(world, 0),
            Self::Random => tricks::random(world),
            Self::Novice => novice::decide(world, novice::CLUMSY),
            Self::SharpNovice => novice::decide(world, novice::SHARP),
            Self::Expert if world.cx.is_peoples() => play_peoples(world, || shaper::shape(world)),
            Self::OnlyLakes if world.cx.is_peoples() => {
                play_peoples(world, || tricks::shape_blindly(world, |at| Command::Erase { at, radius: None }))
            }
            Self::OnlyVolcanoes if world.cx.is_peoples() => {
                play_peoples(world, || tricks::shape_blindly(world, |at| Command::cast(Power::Volcano, at)))
            }
            Self::Expert | Self::Firefighter | Self::OnlyLakes => {
                expert::answer(world, Care::ForTowns).or_else(|| None)
            }
            Self::OnlyVolcanoes => tricks::volcanoes(world),
            Self::OnlyLand => tricks::land(world),
            Self::OnlyReefs => tricks::reefs(world),
        };
        command.filter(|command| world.footprint(command).refusal.is_none())
    }

    /// The next of a puzzle's hand, at a random place in its view that allows it. Each `attempt` has other places.
    #[doc(hidden)]
    pub fn place_at_random(world: &World, attempt: u64) -> Option<Command> {
        tricks::from_hand(world, attempt)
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

fn glances_every(world: &World, ticks: u64) -> bool {
    world.now().is_multiple_of(ticks)
}

/// Picks and cures as the expert does, and when all is quiet shapes the land in this way.
fn play_peoples(world: &World, shape: impl FnOnce() -> Option<Command>) -> Option<Command> {
    shaper::pick(world).or_else(|| expert::answer(world, Care::ForTrade).or_else(shape))
}
