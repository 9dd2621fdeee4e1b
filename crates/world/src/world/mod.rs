//! The world: its parts, the commands that change them, the order of a tick, and what can be read.

mod advice;
mod commands;
mod hash;
mod parts;
mod queries;
mod start;
#[cfg(test)]
mod tests;
mod tick;

pub use parts::World;
