//! Finds whether a whole pattern repeats, while looking at only about √N of N generations.
//!
//! It looks at every √N-th generation on the way, and then at √N generations in a row. Whatever the period, one of the
//! row is a whole number of periods after one of the others. That is Shanks's "baby steps and giant steps".

use rustc_hash::FxHashMap;

use super::{Moment, Shift, Stepper, divisors};
use crate::StepError;

pub(crate) struct Repeat {
    /// The first generation that comes back.
    pub start: Moment,
    pub period: u64,
    pub shift: Shift,
}

/// Ever longer waits that end with `limit`, so that an early repeat is found early.
pub(crate) fn horizons(limit: u64) -> impl Iterator<Item = u64> {
    let shorter = std::iter::successors(Some(4_u64), |horizon| horizon.checked_mul(4));
    shorter.take_while(move |&horizon| horizon <= limit / 2).chain([limit])
}

pub(crate) struct RepeatFinder {
    pub stepper: Stepper,
    pub first: Moment,
    limit: u64,
    /// When each shape was last seen, by its hash.
    seen: FxHashMap<u64, u64>,
}

impl RepeatFinder {
    /// It finds a repeat that is complete within `limit` generations.
    pub(crate) fn new(stepper: Stepper, limit: u64) -> Self {
        let mut finder = Self { first: stepper.moment(), stepper, limit, seen: FxHashMap::default() };
        finder.seen.insert(finder.fingerprint(&finder.first), 0);
        finder
    }

    /// Call it with each of the [`horizons`], until it finds one.
    pub(crate) async fn look_until(&mut self, horizon: u64) -> Result<Option<Repeat>, StepError> {
        let stride = horizon.isqrt().next_power_of_two();
        while self.stepper.generation() < horizon.saturating_add(stride) {
            let generation = self.stepper.generation();
            let next = if generation < horizon {
                (generation + 1).next_multiple_of(stride).min(horizon)
            } else {
                generation + 1
            };
            let now = self.stepper.reach(next).await?;
            let Some(earlier) = self.seen.insert(self.fingerprint(&now), next) else { continue };
            if let Some((period, shift)) = self.period_dividing(next - earlier, &now).await? {
                let start = self.first_to_recur(period, earlier).await?;
                let wait = if start.states.is_empty() { 0 } else { period };
                if start.generation + wait <= self.limit {
                    return Ok(Some(Repeat { start, period, shift }));
                }
                self.stepper.restore(&now)?;
                break;
            }
            // Two shapes have the same hash.
            self.stepper.restore(&now)?;
        }
        Ok(None)
    }

    /// The same wherever the shape lies, but for a bounded axis, along which the place matters.
    fn fingerprint(&self, moment: &Moment) -> u64 {
        let phase = moment.generation % self.stepper.beat();
        let Some(bounds) = moment.states.bounds() else { return phase };
        let grid = self.stepper.topology();
        let (left, top) = (grid.left().map_or(bounds.x, Into::into), grid.top().map_or(bounds.y, Into::into));
        let planes = moment.states.planes().iter();
        planes.fold(phase, |hash, plane| hash.rotate_left(23) ^ plane.fingerprint(&left, &top))
    }

    async fn period_dividing(&mut self, multiple: u64, now: &Moment) -> Result<Option<(u64, Shift)>, StepError> {
        for period in divisors(multiple) {
            let later = self.stepper.reach(now.generation + period).await?;
            if let Some(shift) = self.stepper.recurrence(now, &later) {
                return Ok(Some((period, shift)));
            }
        }
        Ok(None)
    }

    /// A binary search up to a generation that is known to recur, on two copies that are a period apart.
    async fn first_to_recur(&mut self, period: u64, mut known: u64) -> Result<Moment, StepError> {
        let mut early = self.first.clone();
        if known == 0 {
            return Ok(early);
        }
        let mut late = self.stepper.future_of(&early, period).await?;
        if self.stepper.recurrence(&early, &late).is_some() {
            return Ok(early);
        }
        while known - early.generation > 1 {
            let half = (known - early.generation) / 2;
            let next_early = self.stepper.future_of(&early, half).await?;
            let next_late = self.stepper.future_of(&late, half).await?;
            if self.stepper.recurrence(&next_early, &next_late).is_some() {
                known = next_early.generation;
            } else {
                (early, late) = (next_early, next_late);
            }
        }
        self.stepper.future_of(&early, 1).await
    }
}
