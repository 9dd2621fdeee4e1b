//! Long work that leaves the window responsive: on a thread where there are threads, else in slices between frames.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use eframe::egui::Context;
use web_time::Instant;

use super::system;

/// What a job's work says each time that it returns.
pub enum Step<T> {
    /// Call again; this much, from 0 to 1, is done.
    Working(f32),
    /// The result.
    Done(T),
}

/// The time that a job's work has before it should return.
pub struct Slice<'job> {
    ends: Instant,
    cancelled: &'job AtomicBool,
}

impl Slice<'_> {
    /// Whether to return now. It reads the clock, so ask every millisecond or so, not for every cell.
    pub fn is_over(&self) -> bool {
        self.cancelled.load(Relaxed) || Instant::now() >= self.ends
    }
}

/// An answer that comes in a later frame.
pub struct Pending<T>(Receiver<T>);

impl<T> Pending<T> {
    pub(super) fn new() -> (Sender<T>, Self) {
        let (sender, receiver) = mpsc::channel();
        (sender, Self(receiver))
    }

    /// The answer, once.
    pub fn poll(&mut self) -> Option<T> {
        self.0.try_recv().ok()
    }
}

#[derive(Default)]
struct Status {
    cancelled: AtomicBool,
    /// The bits of an `f32`.
    progress: AtomicU32,
}

/// Work that goes on in the background. Dropping the job cancels it.
pub struct Job<T> {
    result: Option<Receiver<T>>,
    status: Arc<Status>,
}

impl<T: Send + 'static> Job<T> {
    /// Calls `work` again and again until it is done. Each call should do one small piece, or go on until the slice
    /// is over. The window is woken as progress is made and at the end.
    pub fn start(ctx: &Context, mut work: impl FnMut(&Slice) -> Step<T> + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let job = Self { result: Some(result), status: Arc::default() };
        let (ctx, status) = (ctx.clone(), job.status.clone());
        system::repeat_in_background(move || {
            let slice = Slice { ends: Instant::now() + system::SLICE, cancelled: &status.cancelled };
            let mut wanted = !status.cancelled.load(Relaxed);
            while wanted {
                match work(&slice) {
                    Step::Working(progress) => status.progress.store(progress.to_bits(), Relaxed),
                    Step::Done(value) => {
                        let _ = sender.send(value);
                        wanted = false;
                    }
                }
                if slice.is_over() {
                    break;
                }
            }
            ctx.request_repaint();
            wanted
        });
        job
    }

    /// Work that cannot be divided. In a browser it holds up one frame.
    pub fn once(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let mut work = Some(work);
        Self::start(ctx, move |_| work.take().map_or(Step::Working(1.0), |work| Step::Done(work())))
    }
}

impl<T> Job<T> {
    /// The result, once.
    ///
    /// # Panics
    /// If the work did, so that a bug never looks like a job that takes for ever.
    pub fn poll(&mut self) -> Option<T> {
        match self.result.as_ref()?.try_recv() {
            Ok(value) => {
                self.result = None;
                Some(value)
            }
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => panic!("a background job panicked"),
        }
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.status.progress.load(Relaxed))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.status.cancelled.store(true, Relaxed);
    }
}
