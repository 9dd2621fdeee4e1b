//! How `auto` chooses. Nothing about a pattern foretells whether HashLife will win on it, so the pilot places bets.
//!
//! Tiles have a steady cost a generation. From time to time HashLife gets a stake, which is a small share of the work
//! that tiles have ahead of them. It spends that, and earns what tiles would have cost for each generation that it
//! completes. If it runs out, tiles take over, and the next bet waits until it can be twice what was lost. All the
//! figures are counts of work, so the same run makes the same choices on any machine.

use super::{SLICE, Slice, saturated, tiles};

/// A stake is at most one part in this many of the tiles' work, ahead or behind.
const SHARE: f64 = 24.0;
/// It is also at most this many times what tiles have spent since the last bet.
const BOLDNESS: f64 = 8.0;
/// The cost of moving a leaf from one engine to the other and back.
const TOLL_PER_LEAF: f64 = 600.0;
/// A pattern that has grown this much since the bet was placed is valued again.
const NOTABLE_GROWTH: f64 = 1.25;

#[derive(Default)]
pub(super) struct Pilot {
    /// What a generation costs on tiles, and the leaves that the pattern had when that was so.
    rate: f64,
    leaves: f64,
    spent_on_tiles: f64,
    /// What the last bet has cost, less what it has earned.
    loss: f64,
    credit: f64,
}

impl Pilot {
    /// A pilot that starts on HashLife, guessing that every tile would be awake.
    pub(super) fn betting(leaves: u64) -> Self {
        let leaves = leaves as f64;
        let rate = leaves * tiles::COST_PER_LEAF_AND_GENERATION;
        Self { rate, leaves, credit: leaves * TOLL_PER_LEAF, ..Self::default() }
    }

    /// Notes a slice on tiles, and says whether to try HashLife.
    pub(super) fn leaves_tiles(&mut self, slice: &Slice, ahead: u64, leaves: u64) -> bool {
        (self.rate, self.leaves) = (slice.cost as f64 / saturated(&slice.generations) as f64, leaves as f64);
        self.spent_on_tiles += slice.cost as f64;
        let share = self.spent_on_tiles.max(self.rate * ahead as f64) / SHARE;
        let stake = share.min(self.spent_on_tiles * BOLDNESS);
        let worth_it = ahead > 0 && stake >= 2.0 * self.loss.max(self.toll());
        if worth_it {
            (self.spent_on_tiles, self.loss, self.credit) = (0.0, 0.0, stake);
        }
        worth_it
    }

    /// Notes a slice on HashLife, and says whether it has run out. `leap` is the generations that it is working on.
    pub(super) fn leaves_hashlife(&mut self, slice: &Slice, ahead: u64, leap: u64) -> bool {
        let earned = self.rate * saturated(&slice.generations) as f64;
        self.loss += slice.cost as f64 - earned;
        // One lucky leap must not pay for slow single steps for ever.
        let most = SLICE as f64 + self.toll() + earned + self.rate * ahead as f64;
        self.credit = (self.credit + earned).min(most) - slice.cost as f64;
        self.credit + self.rate * (leap as f64) < 0.0
    }

    /// Says whether HashLife gets more credit after all, because tiles would now have a larger pattern to run.
    pub(super) fn relents(&mut self, leaves: u64) -> bool {
        let growth = leaves as f64 / self.leaves.max(1.0);
        if growth >= NOTABLE_GROWTH {
            (self.rate, self.leaves) = (self.rate * growth, leaves as f64);
            self.credit += self.toll();
        }
        growth >= NOTABLE_GROWTH
    }

    fn toll(&self) -> f64 {
        self.leaves * TOLL_PER_LEAF
    }
}
