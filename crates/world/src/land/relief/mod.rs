//! Heights, ground cover and rivers.
//!
//! They follow from the seed, from the batch in which each cell first rose, from which cells have sunk since, and from
//! their covers. So a tick or a dab pays nothing for them, and they are the same whenever they are worked out.
//!
//! | Step | Does | Redone |
//! |---|---|---|
//! | [`survey`] | finds the relief of the land that the map was made with | never |
//! | [`new_land`] | surveys each patch of a later batch by itself | for the patches that changed |
//! | [`sinking`] | slopes the ground down to sunken cells | near the cells that changed |
//! | [`covering`] | cuts passes, and clears the trees from fields and vines | in the same chunks |
//! | [`routing`] | cuts rivers at new water, and leads them on over new land | for the rivers that changed |
#![expect(clippy::float_arithmetic, reason = "these operations give the same bits on every machine")]

mod covering;
mod drainage;
mod new_land;
mod plane;
mod reading;
mod river;
mod routing;
mod sinking;
mod survey;
mod surveyor;

pub use reading::{Biome, DRY_LINE, HILL_LINE, ROCK_LINE, Relief, SNOW_LINE};
pub use river::{River, RiverPoint};
pub use survey::feature_unit;
pub(crate) use surveyor::Surveyor;
