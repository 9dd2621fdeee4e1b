//! What the survey shares with `terra-atlas`: long work in steps, a value for each cell, and noise in floats.
#![expect(clippy::float_arithmetic, reason = "these operations give the same bits on every machine")]

pub mod field;
pub(crate) mod groups;
pub mod noise;

pub use terra_life::task;
