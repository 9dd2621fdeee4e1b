//! Advances a universe until it is there, out of room or interrupted.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use terra_life::{BigUint, Universe};

use crate::cli::interrupt;

/// Runs shorter than this show no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
const PROGRESS_STEPS: u64 = 1000;

/// A bar on standard error, if that is a terminal and the run is long.
pub struct Progress {
    first: BigUint,
    total: BigUint,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(first: &BigUint, total: &BigUint) -> Self {
        Self { first: first.clone(), total: total.clone(), started: Instant::now(), bar: None }
    }

    /// `stop` is counted from the first generation.
    pub fn advance(&mut self, universe: &mut Universe, stop: &BigUint) -> Result<()> {
        universe.schedule(&self.first + stop - universe.generation());
        universe.work(|generation| {
            if self.started.elapsed() > PROGRESS_DELAY {
                self.show(generation);
            }
            interrupt::check().is_ok()
        })?;
        if universe.is_busy() {
            interrupt::check()?;
        }
        Ok(())
    }

    fn show(&mut self, generation: &BigUint) {
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:30} {elapsed} generation {wide_msg}");
            ProgressBar::new(PROGRESS_STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        if !bar.is_hidden() && self.total != BigUint::ZERO {
            bar.set_message(generation.to_string());
            bar.set_position(((generation - &self.first) * PROGRESS_STEPS / &self.total).try_into().unwrap_or(0));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
