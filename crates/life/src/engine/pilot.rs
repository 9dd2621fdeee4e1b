//! How `auto` chooses. Nothing about a pattern foretells whether HashLife will win on it, so the pilot places bets.
//!
//! Tiles have a steady cost a generation. From time to time HashLife gets a stake, which is a small share of the work
//! that tiles have ahead of them. It spends that, and earns what tiles would have cost for each generation that it
//! completes. If it runs out, tiles take over, and the next bet waits until it can be twice as large. All the figures
//! are counts of work, so the same run makes the same choices on any machine.

use super::{Cost, SLICE, Slice, saturated};

/// A stake is at most one part in this many of the tiles' work, ahead or behind.
const SHARE: f64 = 24.0;
/// It is also at most this many times what tiles have spent since the last bet.
const BOLDNESS: f64 = 8.0;

#[derive(Default)]
pub(super) struct Pilot {
    /// What a generation last cost on tiles.
    rate: f64,
    spent_on_tiles: f64,
    stake: f64,
    credit: f64,
}

impl Pilot {
    /// A pilot that starts on HashLife, with a guess at what a generation would cost on tiles.
    pub(super) fn betting(rate: f64, stake: Cost) -> Self {
        Self { rate, spent_on_tiles: 0.0, stake: stake as f64, credit: stake as f64 }
    }

    /// Notes a slice on tiles, and says whether to try HashLife. `toll` is the cost of moving there and back.
    pub(super) fn leaves_tiles(&mut self, slice: &Slice, ahead: u64, toll: Cost) -> bool {
        self.rate = slice.cost as f64 / saturated(&slice.generations) as f64;
        self.spent_on_tiles += slice.cost as f64;
        let share = self.spent_on_tiles.max(self.rate * ahead as f64) / SHARE;
        let stake = share.min(self.spent_on_tiles * BOLDNESS);
        let worth_it = ahead > 0 && stake >= 2.0 * self.stake.max(toll as f64);
        if worth_it {
            *self = Self::betting(self.rate, stake as Cost);
        }
        worth_it
    }

    /// Notes a slice on HashLife, and says whether it has lost. `leap` is the generations that it is working on.
    pub(super) fn leaves_hashlife(&mut self, slice: &Slice, ahead: u64, leap: u64) -> bool {
        let earned = self.rate * saturated(&slice.generations) as f64;
        // One lucky leap must not pay for slow single steps for ever.
        self.credit = (self.credit + earned - slice.cost as f64).min(SLICE as f64 + self.rate * ahead as f64);
        self.credit + self.rate * (leap as f64) < 0.0
    }
}
