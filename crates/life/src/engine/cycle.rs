//! A bounded grid must repeat itself in the end. Once it has, whole periods are skipped.

use num_bigint::BigUint;

/// Brent's method: compare each state with one that was saved, and save again after twice as long.
pub(crate) struct Cycle<T> {
    saved: Option<T>,
    generations_since: u64,
    patience: u64,
}

impl<T: Clone + PartialEq> Cycle<T> {
    pub(crate) fn new() -> Self {
        Self { saved: None, generations_since: 0, patience: 0 }
    }

    /// Takes the state that `elapsed` more generations have led to, and returns a period if it has been seen before.
    /// The period is even, so that a flashing background repeats too.
    pub(crate) fn period(&mut self, state: &T, elapsed: u64) -> Option<BigUint> {
        self.generations_since += elapsed;
        if self.generations_since.is_multiple_of(2) && self.saved.as_ref() == Some(state) {
            return Some(std::mem::take(&mut self.generations_since).into());
        }
        if self.generations_since > self.patience {
            self.patience = self.generations_since.saturating_mul(2);
            (self.saved, self.generations_since) = (Some(state.clone()), 0);
        }
        None
    }
}
