//! Work that the user waits for, with a progress bar and a way to cancel it.

use eframe::egui::{Context, ProgressBar};
use terra_atlas::Task;
use terra_world::World;

use super::form::Outcome;
use super::opening::{Arrival, Contents};
use crate::app::{theme, widgets};
use crate::platform::{Job, Step};

const WIDTH: f32 = 320.0;
/// Work that ends sooner than this shows no dialog, which would only flash.
const QUIET_SECONDS: f64 = 0.25;

/// What comes of a piece of work.
pub enum Product {
    Read(Contents),
    Made(Box<Arrival>),
    Edited(Box<World>),
    Playable,
    /// The names of the files written.
    Exported(String),
}

pub struct Work {
    title: &'static str,
    job: Job<Result<Product, String>>,
    started: f64,
}

/// Runs a task as a job, and `finish` on its result there too.
pub fn job<T: 'static, U: Send + 'static>(
    ctx: &Context,
    mut task: Task<T>,
    mut finish: impl FnMut(T) -> U + Send + 'static,
) -> Job<U> {
    Job::start(ctx, move |_| {
        task.step().map_or_else(|| Step::Working(task.fraction()), |result| Step::Done(finish(result)))
    })
}

impl Work {
    pub fn new(ctx: &Context, title: &'static str, job: Job<Result<Product, String>>) -> Self {
        Self { title, job, started: ctx.time() }
    }

    pub fn show(&mut self, ctx: &Context) -> Outcome<Result<Product, String>> {
        if let Some(result) = self.job.poll() {
            return Outcome::Done(result);
        }
        if ctx.time() < self.started + QUIET_SECONDS {
            ctx.request_repaint();
            return Outcome::Open;
        }
        let dialog = widgets::modal(ctx, self.title, WIDTH, |ui| {
            let share = self.job.progress();
            // Some work cannot tell how far it has got.
            if share > 0.0 {
                ui.add(ProgressBar::new(share).fill(theme::GOLD).desired_height(8.0)).accessible_name("Progress");
            } else {
                ui.spinner().accessible_name("Working");
            }
            ui.button("Cancel").clicked()
        });
        // A stray click beside the dialog must not throw a minute's work away.
        let is_cancelled = dialog.inner || !dialog.backdrop_response.clicked() && dialog.should_close();
        if is_cancelled { Outcome::Cancelled } else { Outcome::Open }
    }
}
