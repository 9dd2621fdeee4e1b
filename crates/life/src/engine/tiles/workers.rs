//! Threads for a pass. They start when a pattern first has enough work for them, and never where there are none.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::kernel::{Isa, StepTiles};

/// With fewer tiles awake, handing out work costs more than it saves.
const WORTH_SHARING: usize = 400;
/// The most tiles that a thread takes at a time.
const PORTION: usize = 128;

pub(in crate::engine) struct Workers {
    threads: usize,
    pool: Option<ThreadPool>,
}

impl Workers {
    /// Zero threads means one for each core.
    pub(in crate::engine) fn new(threads: usize) -> Self {
        Self { threads, pool: None }
    }

    pub(super) fn are_worth(awake: usize) -> bool {
        awake >= WORTH_SHARING
    }

    /// The pool, if this many tiles are worth sharing out.
    pub(super) fn for_tiles(&mut self, awake: usize) -> Option<&ThreadPool> {
        if !Self::are_worth(awake) {
            return None;
        }
        if self.threads == 0 {
            self.threads = std::thread::available_parallelism().map_or(1, usize::from);
        }
        if self.threads > 1 && self.pool.is_none() {
            self.pool = ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
            self.threads = self.pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        }
        self.pool.as_ref()
    }
}

/// About how many times quicker the pool steps this many tiles than one thread does.
pub(super) fn speed_up(pool: &ThreadPool, awake: usize) -> u64 {
    (awake / WORTH_SHARING).clamp(1, pool.current_num_threads()) as u64
}

/// Runs a pass on the current pool. Every tile reads only the last pass, so the result is the same however it is split.
pub(super) fn share(isa: Isa, job: StepTiles<'_>) {
    if job.awake.len() <= PORTION {
        return job.run_on(isa);
    }
    let (first, second) = {
        let half = job.awake.len() / 2;
        job.split(half)
    };
    rayon::join(|| share(isa, first), || share(isa, second));
}
