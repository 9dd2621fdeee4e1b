//! Long work, with a bar on standard error if that is a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use terra_life::Task;

use super::interrupt::{self, Interrupted};

/// Work shorter than this shows no progress.
const DELAY: Duration = Duration::from_millis(500);
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);
pub const STEPS: u64 = 1000;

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

    /// Takes the bar away while something is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// Does a task, unless it is interrupted.
pub fn finish<T>(mut task: Task<T>, message: &str) -> Result<T, Interrupted> {
    let mut bar = Bar::new();
    loop {
        if let Some(result) = task.step() {
            return Ok(result);
        }
        interrupt::check()?;
        bar.update(|| (task.fraction().into(), message.into()));
    }
}
