//! Long work, with a bar on standard error if that is a terminal.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use terra_life::{BigUint, Task, Universe};

use crate::cli::interrupt;

/// Work shorter than this shows no progress.
const DELAY: Duration = Duration::from_millis(500);
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

pub struct Bar {
    next_update: Instant,
    bar: Option<ProgressBar>,
}

impl Bar {
    pub fn new() -> Self {
        Self { next_update: Instant::now() + DELAY, bar: None }
    }

    /// `state` gives the share that is done and a message. It is called only now and then.
    pub fn update(&mut self, state: impl FnOnce() -> (f64, String)) {
        let now = Instant::now();
        if now < self.next_update {
            return;
        }
        self.next_update = now + BETWEEN_UPDATES;
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:30} {elapsed} {wide_msg}");
            ProgressBar::new(STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        if !bar.is_hidden() {
            let (share, message) = state();
            bar.set_message(message);
            bar.set_position((share * STEPS as f64) as u64);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// Does a task, unless it is interrupted.
pub fn finish<T>(mut task: Task<T>, message: &str) -> Result<T> {
    let mut bar = Bar::new();
    loop {
        if let Some(result) = task.step() {
            return Ok(result);
        }
        interrupt::check()?;
        bar.update(|| (task.fraction().into(), message.into()));
    }
}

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

    /// Takes the bar away while something is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
