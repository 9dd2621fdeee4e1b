//! Seeded chance: streams of random numbers, and smooth noise.

mod dice;
mod noise;

pub(crate) use dice::{Dice, Purpose, mix};
pub use noise::Noise;
pub(crate) use noise::ONE;
