//! Pictures in, painted maps and map files out.

#![warn(missing_docs)]

mod distance;
mod error;
mod field;
mod noise;
pub mod palette;
mod picture;
mod region;
mod relief;
mod size;
mod task;

pub use error::Error;
pub use picture::{LandMode, Picture, Rgb, Tracing};
pub use relief::{Biome, Ground, Relief, River, RiverPoint};
pub use size::MAX_SIDE;
pub use task::Task;
