//! How `auto` chooses. Nothing about a pattern foretells whether HashLife will win on it, so the pilot places bets.
//!
//! Tiles have a steady cost a generation. From time to time HashLife gets a stake, which is a small share of the work
//! that tiles have ahead of them. It spends that, and for each generation that it completes it earns most of what tiles
//! would have cost. If it runs out, tiles take over, and the next bet waits until it can be twice what was lost, or until
//! that loss has become small beside the work done since. No bet is placed on a pattern that is still cooling. All the
//! figures are counts of work, and none is a time, so a run can be repeated exactly.

use super::cooling::Cooling;
use super::{SLICE, Slice, saturated, tiles};
use crate::kernel::Program;

/// A stake is one part in this many of the tiles' work ahead.
const SHARE: f64 = 40.0;
/// A caller may ask for a long run a little at a time, so this share of the work behind is expected ahead as well.
const HINDSIGHT: f64 = 0.25;
/// A stake of up to `SMALL_STAKE` takes little memory, and may be a larger share.
const SMALL_SHARE: f64 = 6.0;
const SMALL_STAKE: f64 = 30.0 * SLICE as f64;
/// HashLife's start costs the same however long the run is, so that limit grows with each so many generations ahead, up
/// to so many times.
const LONG_RUN: (f64, f64) = (16384.0, 10.0);
/// A larger one is at most this many times what tiles have spent since the last bet.
const BOLDNESS: f64 = 8.0;
/// Patterns change, so once tiles have spent this many times what a bet lost, the next need not be larger.
const PATIENCE: f64 = 12.0;
/// The same stake buys less of a larger pattern, so that wait grows with the pattern, up to so many times.
const MOST_GROWTH: f64 = 16.0;
/// The share of the tiles' cost that HashLife earns. It takes far more memory, so it has to be clearly quicker.
const WAGE: f64 = 0.7;
/// While a bet is losing, HashLife may take this much memory, or this much for each unit of a large stake.
const SMALL_BYTES: f64 = 18e6;
const BYTES_PER_COST: f64 = 0.5;
/// The cost of moving a leaf from one engine to the other and back.
const TOLL_PER_LEAF: f64 = 600.0;
/// The same under many states, where it is 64 of HashLife's own leaves.
const TOLL_PER_LEAF_OF_STATES: f64 = 4000.0;
/// A pattern with fewer leaves runs thousands of generations in a slice, so it has cooled long before that is seen.
const SLOW_LEAVES: f64 = 200.0;
/// Between two trials of the tiles, HashLife does at least this many times the work of one.
const TRIAL_SHARE: f64 = 12.0;
/// A pattern that has grown this much since the bet was placed is valued again.
const NOTABLE_GROWTH: f64 = 1.25;

#[derive(Default)]
pub(super) struct Pilot {
    toll_per_leaf: f64,
    /// What a generation costs on tiles, and the leaves that the pattern had when that was so.
    rate: f64,
    leaves: f64,
    /// The work on tiles since HashLife last paid its way.
    behind: f64,
    /// The work since the engine last changed.
    spent: f64,
    /// What the last bet has cost, less what it has earned.
    loss: f64,
    stake: f64,
    credit: f64,
    /// The value of `spent` from which a bet is next reviewed.
    review_at: f64,
    /// The leaves that the pattern had when HashLife last gave it up.
    leaves_at_loss: f64,
    cooling: Cooling,
}

impl Pilot {
    pub(super) fn new(program: &Program) -> Self {
        let toll_per_leaf = if program.planes() == 1 { TOLL_PER_LEAF } else { TOLL_PER_LEAF_OF_STATES };
        Self { toll_per_leaf, ..Self::default() }
    }

    /// A pilot that starts on HashLife, guessing that every tile would be awake.
    pub(super) fn betting(program: &Program, leaves: u64) -> Self {
        let leaves = leaves as f64;
        let rate = leaves * tiles::COST_PER_LEAF_AND_GENERATION * program.weight() as f64;
        let mut pilot = Self { rate, leaves, ..Self::new(program) };
        pilot.bet(pilot.toll());
        pilot
    }

    /// Notes that tiles have been given the pattern.
    pub(super) fn enters_tiles(&mut self, population: impl FnOnce() -> u64) {
        self.cooling.start(population);
    }

    /// Notes a slice on tiles, and says whether to try HashLife.
    pub(super) fn leaves_tiles(
        &mut self,
        slice: &Slice,
        ahead: u64,
        leaves: u64,
        population: impl FnOnce() -> u64,
    ) -> bool {
        let generations = saturated(&slice.generations) as f64;
        let is_cooling = self.cooling.after(generations, slice.cost as f64, population);
        (self.rate, self.leaves) = (slice.cost as f64 / generations, leaves as f64);
        self.spent += slice.cost as f64;
        self.behind += slice.cost as f64;
        let work = (self.behind * HINDSIGHT).max(self.rate * ahead as f64);
        let small_stake = SMALL_STAKE * (ahead as f64 / LONG_RUN.0).clamp(1.0, LONG_RUN.1);
        let stake = (work / SMALL_SHARE).min(small_stake).max((work / SHARE).min(self.spent * BOLDNESS));
        let growth = (self.leaves / self.leaves_at_loss.max(1.0)).clamp(1.0, MOST_GROWTH);
        let is_due = stake >= 2.0 * self.loss || self.spent >= PATIENCE * growth * self.loss;
        let is_early = is_cooling && self.leaves >= SLOW_LEAVES;
        let worth_it = is_due && !is_early && ahead > 0 && stake >= 2.0 * self.toll();
        if worth_it {
            self.bet(stake);
        }
        worth_it
    }

    fn bet(&mut self, stake: f64) {
        *self = Self { stake, credit: stake, spent: 0.0, loss: 0.0, review_at: TRIAL_SHARE * SLICE as f64, ..*self };
        self.cooling = Cooling::default();
    }

    /// Notes a slice on HashLife, and says whether it has run out. `leap` is the generations that it is working on.
    pub(super) fn leaves_hashlife(&mut self, slice: &Slice, ahead: u64, leap: u64, bytes: u64) -> bool {
        let (cost, wage) = (slice.cost as f64, WAGE * self.rate);
        let earned = wage * saturated(&slice.generations) as f64;
        self.spent += cost;
        self.loss += cost - earned;
        // One lucky leap must not pay for slow single steps for ever.
        let most = SLICE as f64 + self.toll() + earned + wage * ahead as f64;
        self.credit = (self.credit + earned).min(most) - cost;
        let promised = wage * leap as f64;
        if self.loss > promised && bytes as f64 > SMALL_BYTES.max(self.stake * BYTES_PER_COST) {
            // The next bet must be bolder than this one, though it has not used all of its stake.
            self.loss = self.loss.max(self.stake);
            return true;
        }
        self.credit + promised < 0.0
    }

    /// Whether to find out again what tiles would cost. That falls a hundredfold as a soup settles.
    pub(super) fn wants_review(&self) -> bool {
        self.spent >= self.review_at
    }

    /// Values the pattern again, by a `trial` of the tiles if that is cheap enough, or else by its size.
    pub(super) fn review(&mut self, leaves: u64, trial: impl FnOnce() -> Option<f64>) {
        self.resize(leaves);
        self.review_at = 2.0 * self.spent;
        if TRIAL_SHARE * self.toll() <= self.spent {
            self.rate = trial().unwrap_or(self.rate);
        }
    }

    /// Says whether HashLife gets more credit after all, because tiles would now have a larger pattern to run.
    pub(super) fn relents(&mut self, leaves: u64) -> bool {
        let has_grown = leaves as f64 >= NOTABLE_GROWTH * self.leaves.max(1.0);
        if has_grown {
            self.resize(leaves);
            self.credit += self.toll();
        } else {
            self.leaves_at_loss = self.leaves;
            (self.spent, self.behind) = (0.0, if self.has_lost() { self.behind } else { 0.0 });
        }
        has_grown
    }

    /// Whether the last bet cost more than it earned.
    pub(super) fn has_lost(&self) -> bool {
        self.loss > 0.0
    }

    fn resize(&mut self, leaves: u64) {
        (self.rate, self.leaves) = (self.rate * leaves as f64 / self.leaves.max(1.0), leaves as f64);
    }

    fn toll(&self) -> f64 {
        self.leaves * self.toll_per_leaf
    }
}
