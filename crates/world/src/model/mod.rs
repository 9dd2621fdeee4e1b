//! Plain data that every part shares. It knows no rules and no world.

mod command;
mod crisis;
mod event;
mod game;
mod geometry;
mod heading;
mod label;
mod line;
pub(crate) mod naming;
mod power;
mod settlement;
mod storm;
mod tile;
mod time;

pub use command::MAX_TEXT_CHARS;
pub use command::{Command, Refusal};
pub use crisis::{Crisis, Omen};
pub(crate) use event::Cause;
pub use event::{Event, EventKind};
pub use game::{Age, Difficulty, Loss, Outcome, Scenario};
pub(crate) use geometry::{AROUND, SIDES};
pub use geometry::{Cell, Rect};
pub use heading::Heading;
pub use label::Label;
pub(crate) use label::{Labels, checked_text};
pub use line::Line;
pub use power::Power;
pub use settlement::{Condition, Ruin, Settlement, SettlementId, Siting, Tier};
pub use storm::{Storm, StormKind};
pub use tile::{Mark, Tile};
pub use time::{TICKS_PER_SECOND, Time};
pub(crate) mod rule_text;
