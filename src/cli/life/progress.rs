//! A long run of a pattern, with its progress shown.

use anyhow::Result;
use terra_life::{BigUint, Universe};

use crate::cli::interrupt;
use crate::cli::progress::{Bar, STEPS};

/// Advances a universe until it is there, out of room or interrupted.
pub struct Progress {
    first: BigUint,
    total: BigUint,
    bar: Bar,
}

impl Progress {
    pub fn new(first: &BigUint, total: &BigUint) -> Self {
        Self { first: first.clone(), total: total.clone(), bar: Bar::new() }
    }

    /// `stop` is counted from the first generation.
    pub fn advance(&mut self, universe: &mut Universe, stop: &BigUint) -> Result<()> {
        universe.schedule(&self.first + stop - universe.generation());
        universe.work(|generation| {
            self.bar.update(|| {
                let steps = u32::try_from((generation - &self.first) * STEPS / &self.total).unwrap_or(0);
                (f64::from(steps) / STEPS as f64, format!("generation {generation}"))
            });
            interrupt::check().is_ok()
        })?;
        if universe.is_busy() {
            interrupt::check()?;
        }
        Ok(())
    }

    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
