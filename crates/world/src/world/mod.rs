//! The world: its parts, the commands that change them, the order of a tick, and what can be read.

mod advice;
mod commands;
mod counsel;
mod editing;
mod findings;
mod hash;
mod ideas;
mod in_level;
mod level_text;
mod making;
mod outlook;
mod parts;
mod peoples;
mod queries;
mod records;
mod sketch;
mod start;
#[cfg(test)]
mod tests;
mod tick;

pub use counsel::Counsel;
pub use findings::Finding;
pub(crate) use ideas::Planner;
pub use in_level::Held;
pub use outlook::Outlook;
pub use parts::World;
