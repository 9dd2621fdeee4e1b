//! Terra's living world: terrain, people, crises, powers and bots.
//!
//! A [`World`] changes only through [`World::apply`] and [`World::tick`], and reports what happened as [`Event`]s. It
//! runs on integers alone, so the same seed and commands give the same world on every machine.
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

// Each module imports only from those above it. `tests/rules/layers.rs` holds that order.
mod model;

mod chance;

#[doc(hidden)]
pub mod support;

mod names;

mod rules;

mod context;

mod land;

mod people;

mod places;

mod society;

mod hazards;

mod powers;

mod steward;

mod level;

mod record;

mod past;

mod world;

mod years;

mod save;

mod bot;

mod shorthand;

pub use bot::Bot;
pub use chance::Noise;
pub use hazards::Outbreak;
pub use hazards::sea::{Glider, Gun, Lane, Reef, ReefOutcome};
pub use land::{MAX_SIDE, generate};
#[doc(hidden)]
pub use land::{corners, relief};
#[doc(hidden)]
pub use level::{BuiltIn, Draft, LevelKind};
pub use level::{Level, LevelError};
pub use model::{
    Age, Biome, Break, Cell, Climate, Closure, Command, Condition, Crisis, Custom, Difficulty, Event, EventKind, Good,
    Heading, Label, Link, LinkKind, Loss, MAX_TEXT_CHARS, MAX_YEARS, Mark, Omen, Outcome, Power, Rect, Refusal, Ruin,
    Ruleset, Scenario, Settlement, SettlementId, Siting, Storm, StormKind, TICKS_PER_SECOND, Tier, Tile, Wind,
};
#[doc(hidden)]
pub use model::{
    Banner, Cause, Chapter, Cover, Disaster, DisasterKind, Goods, Happening, Landmark, LandmarkKind, Line, Nation,
    NationId, Origin, Setting, Time, Tool, Voyagers, What, capitalised, listed,
};
pub use names::{NameListError, NameSet, Names};
#[doc(hidden)]
pub use past::{Past, PeopleRecord, TownRecord};
pub use powers::{ActivePower, Effect, Footprint, Forecast, Harm, Touch};
pub use record::{Entry, Frame, Ground, Sample};
#[doc(hidden)]
pub use rules::YEAR;
pub use rules::{BALANCE, Rules, Rules as Balance, figures};
pub use save::SaveError;
#[doc(hidden)]
pub use society::{Change, Holding, Offer, Site};
pub use steward::Unplayable;
#[doc(hidden)]
pub use steward::{Goal, Lesson, Spot, Standing};
pub use terra_life::{Grid, Rule};
pub use world::World;
#[doc(hidden)]
pub use world::{Counsel, Finding, Held, Outlook};
