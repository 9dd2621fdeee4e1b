//! What a world remembers of its past. The simulation never reads it.

mod chronicle;
mod history;
mod memory;
mod saga;
mod voyagers;

pub(crate) use chronicle::Chronicle;
pub use chronicle::Entry;
pub(crate) use history::History;
pub use history::{Frame, Ground, Sample};
pub(crate) use memory::Memory;
pub(crate) use saga::saga;
pub(crate) use voyagers::sailing_on;
