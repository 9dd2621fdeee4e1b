//! What a command does to one cell, and when.

use serde_repr::{Deserialize_repr, Serialize_repr};

use crate::model::Cell;

/// What a command does to one cell.
// A save holds a variant's number, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr)]
#[repr(u8)]
#[non_exhaustive]
pub enum Effect {
    /// An earthquake's beam cracks it to sea.
    Crack,
    /// It lies beside a beam: its soil is scarred, and a settlement on it is cured.
    Scar,
    /// A tsunami passes over it.
    Wet,
    /// A tsunami passes over it and salts it.
    Salt,
    /// A tsunami washes it away.
    Wash,
    /// It sinks into a volcano's crater.
    Crater,
    /// Lava flows over it, and will harden.
    Lava,
    /// Lava has hardened on it.
    Hardened,
    /// It becomes a live cell of the sea's Life layer.
    Reef,
    /// The brush raises it.
    Raise,
    /// The brush sinks it.
    Sink,
    /// One of Sandbox's other tools covers it.
    Cover,
    /// An earthquake shakes it, and does it no harm.
    Tremor,
}

impl Effect {
    /// Whether the cell ends as land or as sea, if this effect decides that for good.
    pub(crate) fn leaves_land(self) -> Option<bool> {
        match self {
            Self::Lava | Self::Hardened | Self::Raise => Some(true),
            Self::Crater | Self::Wash | Self::Sink => Some(false),
            Self::Crack | Self::Scar | Self::Wet | Self::Salt | Self::Reef | Self::Cover | Self::Tremor => None,
        }
    }
}

/// One cell of a footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The cell.
    pub cell: Cell,
    /// The ticks after the cast at which it is reached.
    pub delay: u32,
    /// What happens to it.
    pub effect: Effect,
}

/// The tick after a cast on which a front of this speed (cells in 100 ticks) is `hundredths` of a cell out.
pub(super) fn delay_for(hundredths: i64, speed: i32) -> u32 {
    (hundredths as u64).div_ceil(speed as u64) as u32
}

/// A power may touch millions of cells, so a save holds each as a bare `[x, y, delay, effect]`.
pub(super) mod packed {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::*;

    pub fn serialize<S: Serializer>(touches: &[Touch], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(touches.iter().map(|touch| (touch.cell.x, touch.cell.y, touch.delay, touch.effect)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Touch>, D::Error> {
        let packed = Vec::<(i32, i32, u32, Effect)>::deserialize(deserializer)?;
        Ok(packed.into_iter().map(|(x, y, delay, effect)| Touch { cell: Cell::new(x, y), delay, effect }).collect())
    }
}
