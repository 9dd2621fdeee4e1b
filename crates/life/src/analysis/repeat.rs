//! Finds whether a whole pattern repeats, while looking at only about √N of N generations.
//!
//! It looks at every √N-th generation on the way, and then at √N generations in a row. Whatever the period, one of the
//! row is a whole number of periods after one of the others. That is Shanks's "baby steps and giant steps".

use rustc_hash::{FxHashMap, FxHashSet};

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

/// The longest giant step, and the number of baby steps.
fn stride(horizon: u64) -> u64 {
    horizon.isqrt().next_power_of_two()
}

/// What is kept of a generation.
pub(crate) struct Look {
    generation: u64,
    population: u64,
    fingerprint: u64,
}

impl Look {
    pub(crate) fn at(stepper: &Stepper) -> Self {
        Self { generation: stepper.generation(), population: stepper.population(), fingerprint: stepper.fingerprint() }
    }
}

pub(crate) struct RepeatFinder {
    pub stepper: Stepper,
    pub first: Moment,
    limit: u64,
    /// When each shape was last seen on the way, by its hash, and all the populations that were.
    seen: FxHashMap<u64, u64>,
    populations: FxHashSet<u64>,
    /// The generations that were seen on the way, rising, and their populations.
    pub counts: Vec<(u64, u64)>,
}

impl RepeatFinder {
    /// It finds a repeat that is complete within `limit` generations.
    pub(crate) fn new(stepper: Stepper, limit: u64) -> Self {
        let (seen, populations) = Default::default();
        let mut finder = Self { first: stepper.moment(), stepper, limit, seen, populations, counts: Vec::new() };
        finder.note(Look::at(&finder.stepper));
        finder
    }

    /// The generation that it wants to see next on the way to a horizon, unless it is there.
    pub(crate) fn next_on_way(&self, horizon: u64) -> Option<u64> {
        let next = self.last_seen().saturating_add(stride(horizon)).min(horizon);
        (self.last_seen() < horizon).then_some(next)
    }

    fn last_seen(&self) -> u64 {
        self.counts.last().map_or(0, |count| count.0)
    }

    /// Takes a generation on the way from another stepper of the same pattern, which saves running it twice. It must
    /// not be past [`RepeatFinder::next_on_way`]. Returns when that shape was last seen.
    pub(crate) fn note(&mut self, Look { generation, population, fingerprint }: Look) -> Option<u64> {
        self.counts.push((generation, population));
        self.populations.insert(population);
        self.seen.insert(fingerprint, generation)
    }

    /// Call it with each of the [`horizons`], until it finds one. If it has been given notes, its stepper must be at
    /// the last.
    pub(crate) async fn look_until(&mut self, horizon: u64) -> Result<Option<Repeat>, StepError> {
        match self.run_until(horizon).await? {
            None => self.look_closely(horizon).await,
            repeat => Ok(repeat),
        }
    }

    /// The giant steps. They may miss a repeat.
    pub(crate) async fn run_until(&mut self, horizon: u64) -> Result<Option<Repeat>, StepError> {
        while let Some(next) = self.next_on_way(horizon) {
            self.stepper.advance_towards(next, horizon).await?;
            if let Some(earlier) = self.note(Look::at(&self.stepper))
                && let Some(repeat) = self.repeat_since(earlier).await?
            {
                return Ok(self.if_in_time(repeat));
            }
        }
        Ok(None)
    }

    /// The baby steps from a horizon that it has run to. Afterwards it is back there.
    pub(crate) async fn look_closely(&mut self, horizon: u64) -> Result<Option<Repeat>, StepError> {
        let (start, mut found) = (self.stepper.moment(), None);
        for _ in 0..stride(horizon) {
            self.stepper.advance(1).await?;
            if self.populations.contains(&self.stepper.population())
                && let Some(&earlier) = self.seen.get(&self.stepper.fingerprint())
            {
                found = self.repeat_since(earlier).await?;
            }
            if found.is_some() {
                break;
            }
        }
        self.stepper.restore(&start)?;
        Ok(found.and_then(|repeat| self.if_in_time(repeat)))
    }

    fn if_in_time(&self, repeat: Repeat) -> Option<Repeat> {
        let wait = if repeat.start.states.is_empty() { 0 } else { repeat.period };
        (repeat.start.generation + wait <= self.limit).then_some(repeat)
    }

    /// Takes a generation with the same hash as the present one, which two shapes may have. The stepper stays put.
    async fn repeat_since(&mut self, earlier: u64) -> Result<Option<Repeat>, StepError> {
        let (now, mut repeat) = (self.stepper.moment(), None);
        if let Some((period, shift)) = self.period_dividing(now.generation - earlier, &now).await? {
            repeat = Some(Repeat { start: self.first_to_recur(period, earlier).await?, period, shift });
        }
        self.stepper.restore(&now)?;
        Ok(repeat)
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
