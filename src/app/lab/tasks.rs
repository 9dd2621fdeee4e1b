//! The library's long work, as the window's jobs.

use eframe::egui::Context;
use terra_life::Task;

use crate::platform::{Job, Step};

pub fn job_of<T: Send + 'static>(ctx: &Context, mut task: Task<T>) -> Job<T> {
    Job::start(ctx, move |_| match task.step() {
        Some(result) => Step::Done(result),
        None => Step::Working(task.fraction()),
    })
}
