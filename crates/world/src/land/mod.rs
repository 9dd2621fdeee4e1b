//! The land: its cells, the rule that they step under, its relief, and the generators that first make it.

mod batches;
mod brush;
pub mod corners;
pub mod generate;
mod map;
mod plane;
pub mod relief;
mod retouch;
mod soil;
mod terrain;

pub(crate) use batches::{Batches, first_batch};
pub(crate) use brush::{are_joined, fertilise, fill, reshape, sink};
pub use map::MAX_SIDE;
pub(crate) use map::{Layer, Map, chunk_area};
pub(crate) use plane::{CellValue, Plane};
pub(crate) use retouch::Retouch;
pub(crate) use soil::recover_soil;
pub(crate) use terrain::Terrain;
