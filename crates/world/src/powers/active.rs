//! A power that is under way.

use serde::{Deserialize, Serialize};

use super::touch::{self, Touch};
use crate::context::Context;
use crate::land::Map;
use crate::model::{Cell, Crisis, Power};

/// Ticks for which a tsunami keeps a cell under water: long enough that drought cannot slip back in behind the ring.
pub(super) const WAKE: u64 = 5;

/// An earthquake, tsunami or volcano that is under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ActivePower {
    /// Which.
    pub power: Power,
    /// Where it was cast.
    pub at: Cell,
    /// Its size.
    pub radius: i32,
    /// The tick at which it was cast.
    pub started: u64,
    /// Its last tick.
    pub ends: u64,
    /// Its footprint, in the order reached. Lava turns to [`Hardened`](crate::Effect::Hardened) as it sets.
    #[serde(with = "touch::packed")]
    pub touches: Vec<Touch>,
    /// The cells of crisis that it has ended so far.
    pub(crate) cleared: u32,
    /// In Peoples, the cells on which it leaves its cover as it reaches them, row by row.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) covers: Vec<Cell>,
}

impl ActivePower {
    pub(crate) fn new(power: Power, at: Cell, radius: i32, touches: Vec<Touch>, cx: &Context) -> Self {
        let last_delay = touches.last().map_or(0, |touch| touch.delay.into());
        let duration = match power {
            Power::Volcano => cx.rules.volcano.duration,
            Power::Tsunami => last_delay + WAKE,
            Power::Earthquake | Power::Reef | Power::Eater => last_delay,
        };
        Self { power, at, radius, started: cx.now, ends: cx.now + duration, touches, cleared: 0, covers: Vec::new() }
    }

    /// The cells that it reaches between these two delays, both included.
    pub(super) fn reached(&self, from: u64, to: u64) -> &[Touch] {
        let first = self.touches.partition_point(|touch| u64::from(touch.delay) < from);
        let past = self.touches.partition_point(|touch| u64::from(touch.delay) <= to);
        &self.touches[first..past]
    }
}

/// Ends `crisis` on a land cell, and returns how many cells that was: 0 or 1.
pub(super) fn clear(map: &mut Map, cell: Cell, crisis: Crisis) -> u32 {
    let stricken = map.tile(cell).active_crisis() == Some(crisis);
    if stricken {
        map.edit(cell, |tile| tile.set_crisis(None));
    }
    stricken.into()
}
