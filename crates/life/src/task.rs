//! Long work that can be done a little at a time, with no threads.
//!
//! The algorithms are written as plain loops in `async` functions, and the compiler turns them into state machines.
//! Nothing here waits for input or output: `await` only marks a place where the work may pause.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Waker};

/// Work in progress. Step it until it gives its result, or drop it to cancel.
#[must_use = "a task does nothing until it is stepped or finished"]
pub struct Task<T> {
    work: Pin<Box<dyn Future<Output = T> + Send>>,
    fraction: Arc<AtomicU32>,
}

impl<T> Task<T> {
    #[doc(hidden)]
    pub fn new<Work>(work: impl FnOnce(Progress) -> Work) -> Self
    where
        Work: Future<Output = T> + Send + 'static,
    {
        let fraction = Arc::new(AtomicU32::new(0));
        Self { work: Box::pin(work(Progress { fraction: fraction.clone(), start: 0.0, span: 1.0 })), fraction }
    }

    /// Does a little of the work, and returns the result once there is one.
    ///
    /// # Panics
    /// If the result has already been returned.
    pub fn step(&mut self) -> Option<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// How much is done, from 0 to 1. It never goes back.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction.load(Ordering::Relaxed))
    }

    /// Does all the remaining work.
    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.step() {
                return result;
            }
        }
    }

    /// Runs as a stage of another task.
    #[doc(hidden)]
    pub async fn within(mut self, progress: Progress) -> T {
        const PARTS: i32 = 10_000;
        loop {
            if let Some(result) = self.step() {
                return result;
            }
            progress.at((self.fraction() * PARTS as f32) as i32, PARTS).await;
        }
    }
}

impl<T: Send + 'static, E: Send + 'static> Task<Result<T, E>> {
    /// This task and then, unless it fails, the one that `next` makes of its result. Each has half of the progress.
    pub fn and_then<U: 'static>(
        self,
        next: impl FnOnce(T) -> Task<Result<U, E>> + Send + 'static,
    ) -> Task<Result<U, E>> {
        Task::new(|progress| async move {
            let first = self.within(progress.nth(0, 2)).await?;
            next(first).within(progress.nth(1, 2)).await
        })
    }
}

/// One stage's stretch of a task's progress bar.
#[derive(Clone)]
pub struct Progress {
    fraction: Arc<AtomicU32>,
    start: f32,
    span: f32,
}

impl Progress {
    /// The stretch between two fractions of this one.
    pub fn part(&self, from: f32, to: f32) -> Self {
        Self { fraction: self.fraction.clone(), start: self.start + from * self.span, span: (to - from) * self.span }
    }

    /// One of `count` equal stretches.
    pub fn nth(&self, index: usize, count: usize) -> Self {
        self.part(index as f32 / count as f32, (index + 1) as f32 / count as f32)
    }

    /// Reports that `done` things out of `total` are done, and lets the task pause.
    pub async fn at(&self, done: i32, total: i32) {
        let fraction = self.start + self.span * (done as f32 / total.max(1) as f32).clamp(0.0, 1.0);
        // The bits of positive floats sort as the floats do.
        self.fraction.fetch_max(fraction.to_bits(), Ordering::Relaxed);
        pause().await;
    }

    /// Like [`Self::at`], for things so small that only one in thousands is worth a pause.
    pub async fn now_and_then(&self, done: usize, total: usize) {
        const THINGS_A_STEP: usize = 4096;
        if done.is_multiple_of(THINGS_A_STEP) {
            self.at((done / THINGS_A_STEP) as i32, (total / THINGS_A_STEP) as i32).await;
        }
    }
}

/// Lets the task pause, without a word on its progress.
pub(crate) async fn pause() {
    let mut paused = false;
    poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}
