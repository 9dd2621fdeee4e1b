//! Background work that the user waits for, and can cancel.

use eframe::egui::{Context, ProgressBar};

use crate::app::{theme, widgets};
use crate::platform::{Job, Step};

const WIDTH: f32 = 320.0;
/// Work that ends sooner than this is not announced, since that would only flash.
const QUIET_SECONDS: f64 = 0.3;

/// Dropping a task cancels it.
pub struct Task<T> {
    label: String,
    job: Job<T>,
    started: f64,
}

/// How a task that holds up the screen stands after a frame.
pub enum Waiting<T> {
    Working,
    Cancelled,
    Done(T),
}

/// Runs one of the map maker's tasks as a job, and `finish` on its result there too.
pub fn job_of<T: 'static, U: Send + 'static>(
    ctx: &Context,
    mut task: terra_atlas::Task<T>,
    mut finish: impl FnMut(T) -> U + Send + 'static,
) -> Job<U> {
    Job::start(ctx, move |_| match task.step() {
        Some(result) => Step::Done(finish(result)),
        None => Step::Working(task.fraction()),
    })
}

impl<T: Send + 'static> Task<T> {
    pub fn new(ctx: &Context, label: impl Into<String>, job: Job<T>) -> Self {
        Self { label: label.into(), job, started: ctx.time() }
    }

    /// Work that cannot tell how far it has got.
    pub fn once(ctx: &Context, label: impl Into<String>, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::new(ctx, label, Job::once(ctx, work))
    }

    /// The result, which also empties the slot.
    pub fn take_result(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_mut()?.job.poll()?;
        *slot = None;
        Some(result)
    }

    /// Its label and the share that is done, once it has run long enough to be announced.
    pub fn progress(&self, ctx: &Context) -> Option<(String, f32)> {
        if has_lasted(ctx, self.started) { Some((self.label.clone(), self.job.progress())) } else { None }
    }

    /// Holds up the screen with a dialog until the task in the slot is done or cancelled, which empties the slot.
    pub fn wait(slot: &mut Option<Self>, ctx: &Context) -> Waiting<T> {
        if let Some(result) = Self::take_result(slot) {
            return Waiting::Done(result);
        }
        let progress = slot.as_ref().and_then(|task| task.progress(ctx));
        if progress.is_some_and(|(label, share)| is_cancelled_in_dialog(ctx, &label, share)) {
            *slot = None;
            return Waiting::Cancelled;
        }
        Waiting::Working
    }
}

/// Whether work that began at this time is worth announcing. If not yet, a frame comes when it is.
pub fn has_lasted(ctx: &Context, started: f64) -> bool {
    let early = started + QUIET_SECONDS - ctx.time();
    if early > 0.0 {
        ctx.request_repaint_after_secs(early as f32);
    }
    early <= 0.0
}

pub fn is_cancelled_in_dialog(ctx: &Context, label: &str, share: f32) -> bool {
    let dialog = widgets::modal(ctx, label, WIDTH, |ui| {
        if share > 0.0 {
            ui.add(ProgressBar::new(share).fill(theme::GOLD).desired_height(8.0)).accessible_name("Progress");
        } else {
            ui.spinner().accessible_name("Working");
        }
        ui.button("Cancel").clicked()
    });
    // A stray click beside the dialog must not throw a minute's work away.
    dialog.inner || widgets::closed_by_escape(&dialog)
}
