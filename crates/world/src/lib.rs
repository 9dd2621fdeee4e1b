//! Terra's living world: terrain, people, crises, powers and bots.
//!
//! A [`World`] changes only through [`World::apply`] and [`World::tick`], and reports what happened as [`Event`]s. It
//! uses integers alone, so the same seed and commands give the same world on every machine.
//!
//! ```
//! use terra_world::{Bot, Difficulty, Scenario};
//!
//! let mut world = Scenario::Island.start(7, Difficulty::Normal)?;
//! while world.now() < 600 {
//!     if let Some(command) = Bot::Expert.decide(&world) {
//!         world.apply(&command)?;
//!     }
//!     world.tick();
//! }
//! assert!(!world.settlements().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]
#![deny(clippy::float_arithmetic)]

mod balance;
mod bot;
mod chronicle;
mod command;
mod crisis;
mod dice;
mod edit;
mod event;
pub mod generate;
mod geometry;
mod history;
mod map;
mod naming;
mod noise;
mod people;
mod power;
mod save;
mod sea;
mod steward;
mod storm;
mod terrain;
mod tile;
mod world;

pub use balance::{BALANCE, Balance, TICKS_PER_SECOND, figures};
pub use bot::Bot;
pub use chronicle::Entry;
pub use command::{Command, Refusal};
pub use crisis::{Crisis, Outbreak};
pub use edit::{Label, MAX_TEXT_CHARS};
pub use event::{Event, EventKind};
pub use geometry::{Cell, Rect};
pub use history::{Frame, Ground, Sample};
pub use map::MAX_SIDE;
pub use noise::Noise;
pub use people::{Condition, Ruin, Settlement, Siting, Tier};
pub use power::{ActivePower, Effect, Footprint, Forecast, Harm, Power, Touch};
pub use save::SaveError;
pub use sea::{Glider, Gun, Heading, Lane, Reef, ReefOutcome};
pub use steward::{Age, Difficulty, Loss, Omen, Outcome, Scenario, Unplayable};
pub use storm::{Storm, StormKind};
pub use terra_life::{Grid, Rule};
pub use tile::{Mark, Tile};
pub use world::World;
