//! Heights, ground cover, lakes and rivers.
//!
//! They follow from the seed, the [`Basis`], the batch in which each cell first rose, which cells have sunk since, and
//! their covers and retouches. So a tick or a dab pays nothing for them, and they are the same whenever they are
//! worked out.
//!
//! | Step | Does | Redone |
//! |---|---|---|
//! | [`survey`] | finds the relief of the land that the map was made with | never |
//! | [`new_land`] | surveys each patch of a later batch by itself | for the patches that changed |
//! | [`sinking`] | slopes the ground down to sunken cells | near the cells that changed |
//! | [`covering`] | cuts passes, and clears the trees from fields and vines | in the same chunks |
//! | [`retouching`] | lays on what [`sculpting`] and [`channels`] drew, and finds the pits that this leaves | in the same chunks |
//! | [`hollows`] | fills each pit until it spills | for every pit |
//! | [`routing`] | cuts rivers where water no longer runs their way, leads them on, and adds those of springs and lakes | for every river |
#![expect(clippy::float_arithmetic, reason = "these operations give the same bits on every machine")]

mod basis;
pub(crate) mod channels;
mod climate;
mod coarse;
mod covering;
mod drainage;
mod earth;
mod flooding;
mod hollows;
mod lakes;
mod new_land;
mod plane;
mod reading;
mod retouching;
mod river;
mod routing;
pub(crate) mod sculpting;
mod sinking;
mod steepness;
mod survey;
mod surveyor;
mod vegetation;
mod zone;

pub use basis::{Basis, Landform, SEA_LEVEL, sample_of};
pub use lakes::Lake;
pub use reading::{DRY_LINE, HILL_LINE, ROCK_LINE, Relief, SNOW_LINE};
pub use river::{River, RiverPoint};
pub use survey::feature_unit;
pub(crate) use surveyor::Surveyor;
pub(crate) use zone::Zone;

pub use crate::model::Biome;
