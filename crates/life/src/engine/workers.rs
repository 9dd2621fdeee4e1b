//! Threads for rounds of work, such as the passes over tiles. They start when a pattern first has enough work for them,
//! and never where there are none.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

use super::{Cost, SLICE};

/// A thread is given at least this much of a round. With less, handing it out costs more than it saves.
const PORTION: Cost = 6000;
/// From this much for each, threads are as quick together as their number says.
const FULL_PORTION: Cost = 40_000;
/// Less work than this in all is not worth waking a thread for.
const WORTH_WAKING: Cost = SLICE / 4;
/// A slice that threads could share is up to this long, because it starts by waking them.
const LONGEST_SLICE: Cost = 6 * SLICE;
/// But it is at most one part in this many of the work so far, so that `auto` makes its first choices early.
const SHARE_OF_RUN: Cost = 4;

pub(super) struct Workers {
    threads: usize,
    pool: Option<ThreadPool>,
    /// The slices that have been handed out, added up.
    granted: Cost,
}

/// The threads that stand by for a slice.
#[derive(Clone, Copy)]
pub(super) struct Team {
    threads: usize,
}

impl Workers {
    /// Zero threads means one for each core.
    pub(super) fn new(threads: usize) -> Self {
        Self { threads, pool: None, granted: 0 }
    }

    /// The work in the next slice, whose rounds cost this much. It is the same with or without threads.
    pub(super) fn next_slice(&mut self, round: Cost) -> Cost {
        let longest = LONGEST_SLICE * round.min(FULL_PORTION) / FULL_PORTION;
        let slice = longest.min(self.granted / SHARE_OF_RUN).max(SLICE);
        self.granted = self.granted.saturating_add(slice);
        slice
    }

    /// Whether the slices are still too short for threads to give their best.
    pub(super) fn are_starting(&self) -> bool {
        self.granted < SHARE_OF_RUN * LONGEST_SLICE
    }

    /// About how many times quicker than one thread they do rounds of this cost.
    pub(super) fn speed_up(&mut self, round: Cost) -> u64 {
        let most = round / FULL_PORTION;
        self.pool_for(most as usize).map_or(1, |pool| most.min(pool.current_num_threads() as u64))
    }

    /// Does the work of a slice, with a team that suits so many `rounds` of about this cost.
    pub(super) fn run<T: Send>(&mut self, round: Cost, rounds: u64, work: impl FnOnce(Team) -> T + Send) -> T {
        let wanted = if round.saturating_mul(rounds) < WORTH_WAKING { 1 } else { (round / PORTION) as usize };
        let Some(pool) = self.pool_for(wanted) else { return work(Team::ALONE) };
        let team = Team { threads: wanted.min(pool.current_num_threads()) };
        pool.install(|| {
            let _is_working = team.stand_by();
            work(team)
        })
    }

    /// Leaves a job to another thread. Without one, it is not done at all.
    pub(super) fn in_background(&mut self, job: impl FnOnce() + Send + 'static) {
        if let Some(pool) = self.pool_for(2) {
            pool.spawn(job);
        }
    }

    fn pool_for(&mut self, wanted: usize) -> Option<&ThreadPool> {
        if wanted <= 1 || cfg!(target_arch = "wasm32") {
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

impl Team {
    pub(super) const ALONE: Self = Self { threads: 1 };

    /// Keeps the others awake until the result is dropped. A round is over in less time than it takes to wake one.
    fn stand_by(self) -> Arc<()> {
        let is_working = Arc::new(());
        let (watched, leader) = (Arc::downgrade(&is_working), rayon::current_thread_index().unwrap_or(0));
        rayon::spawn_broadcast(move |thread| {
            let rank = (thread.index() + thread.num_threads() - leader) % thread.num_threads();
            while (1..self.threads).contains(&rank) && watched.strong_count() > 0 {
                if rayon::yield_now() != Some(Yield::Executed) {
                    std::thread::yield_now();
                }
            }
        });
        is_working
    }

    /// How many parts a round of this cost should be cut into. Smaller parts would wander from cache to cache.
    pub(super) fn parts_for(self, round: Cost) -> usize {
        if self.is_alone() { 1 } else { (round / PORTION).clamp(1, self.threads as u64) as usize }
    }

    /// A browser has no threads, and its build leaves their code out.
    fn is_alone(self) -> bool {
        self.threads == 1 || cfg!(target_arch = "wasm32")
    }

    /// Works on each part, at the same time if it can.
    ///
    /// Only the leader ever waits for a part. Any other thread could take up [`Team::stand_by`] while it waited, and
    /// would then never finish the part that it had in hand.
    pub(super) fn each<T: Send>(self, parts: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
        let (mut parts, work) = (parts.into_iter(), &work);
        if self.is_alone() {
            return parts.for_each(work);
        }
        let Some(first) = parts.next() else { return };
        rayon::in_place_scope(|scope| {
            parts.for_each(|part| scope.spawn(move |_| work(part)));
            work(first);
        });
    }
}
