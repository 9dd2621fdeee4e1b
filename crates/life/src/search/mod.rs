//! The soup search: many soups, each censused, shared out among any number of workers.

mod haul;
mod soups;
mod symmetry;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

pub use self::haul::{Change, Haul, HaulError};
use self::soups::{PATIENCE, PROBE_PATIENCE, QUICK_PATIENCE, SoupRunner};
pub use self::soups::{Sighting, Soups};
pub use self::symmetry::{Symmetry, SymmetryError};
use crate::{Automaton, Options, StepError, Task};

/// The soups that a worker takes at a time, and runs side by side.
const BATCH: u64 = 32;
/// It hands in what it has sooner, once its soups have been this much work: some tens of milliseconds.
const WORK_TO_HAND_IN: u64 = 1 << 25;
/// A rule is explosive if so many of its first soups, out of so many, neither settle nor grow steadily. Each of those
/// takes as long as thousands of others.
const EXPLOSIVE: (u64, u64) = (8, 40);

/// Why a search does not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// Many soups grow without order, or stay chaotic.
    #[error("{rule} is explosive: {unsettled} of the first {tried} soups do not settle")]
    Explosive {
        /// The rule.
        rule: String,
        /// The soups that were set aside.
        unsettled: u64,
        /// The soups that were tried.
        tried: u64,
    },
    /// The rule cannot be run at all.
    #[error(transparent)]
    Step(#[from] StepError),
}

/// A first impression of a rule: what so many of the default soups leave. It sets slow soups aside much sooner than a
/// search does, so its haul is for comparing and not for keeping.
#[doc(hidden)]
pub fn quick_census(automaton: &Automaton, count: u64) -> Task<Result<Haul, SearchError>> {
    let soups = Soups::new(automaton.clone(), Soups::DEFAULT_ROOT, Symmetry::default());
    Task::new(|progress| async move {
        SoupSearch::new(soups.clone(), 0..0).probe().within(progress).await?;
        let (mut haul, mut runner) = (Haul::new(&soups), SoupRunner::new(soups, QUICK_PATIENCE)?);
        for index in 0..count {
            haul.push(index, &runner.run(index).await);
        }
        Ok(haul)
    })
}

/// A search under way. A clone is another handle to the same one.
///
/// ```
/// use terra_life::{Automaton, SoupSearch, Soups, Symmetry};
///
/// let search = SoupSearch::new(Soups::new(Automaton::default(), "example", Symmetry::default()), 0..100);
/// search.probe().finish()?;
/// search.run(2, || true)?;
/// assert_eq!(search.haul().soups(), 100);
/// # Ok::<(), terra_life::SearchError>(())
/// ```
#[derive(Clone)]
pub struct SoupSearch {
    soups: Soups,
    shared: Arc<Mutex<Shared>>,
}

struct Shared {
    haul: Haul,
    /// The soups that no worker has taken.
    waiting: VecDeque<Range<u64>>,
    /// Those, and the ones that have been taken but not handed in.
    remaining: u64,
}

impl SoupSearch {
    /// A search of the soups with these numbers.
    pub fn new(soups: Soups, numbers: Range<u64>) -> Self {
        Self::adding_to(Haul::new(&soups), soups, numbers)
    }

    /// A search of those that an earlier haul lacks, which adds to it.
    pub fn resume(soups: Soups, numbers: Range<u64>, haul: Haul) -> Result<Self, HaulError> {
        haul.check_same_soups(&Haul::new(&soups))?;
        Ok(Self::adding_to(haul, soups, numbers))
    }

    fn adding_to(haul: Haul, soups: Soups, numbers: Range<u64>) -> Self {
        let waiting = haul.missing(numbers);
        let remaining = waiting.iter().map(|range| range.end - range.start).sum();
        Self { soups, shared: Arc::new(Mutex::new(Shared { haul, waiting: waiting.into(), remaining })) }
    }

    /// What it searches.
    pub fn soups(&self) -> &Soups {
        &self.soups
    }

    /// What it has found so far.
    pub fn haul(&self) -> Haul {
        self.shared().haul.clone()
    }

    /// How many of its soups are not in the haul yet.
    pub fn remaining(&self) -> u64 {
        self.shared().remaining
    }

    /// Tries the root's first few soups, and fails if the rule is explosive. A search of such a rule would be slow,
    /// and would find next to nothing.
    pub fn probe(&self) -> Task<Result<(), SearchError>> {
        let soups = self.soups.clone();
        Task::new(|_| async move {
            let rule = soups.automaton.to_string();
            let mut runner = SoupRunner::new(soups, PROBE_PATIENCE)?;
            let (mut unsettled, mut tried) = (0, 0);
            // Most rules are beyond doubt long before the last soup.
            while tried < EXPLOSIVE.1 && (unsettled > 0 || tried < EXPLOSIVE.1 / 2) {
                let soup = runner.run(tried).await;
                unsettled += u64::from(!soup.has_settled && soup.codes.is_empty());
                tried += 1;
                if unsettled == EXPLOSIVE.0 {
                    return Err(SearchError::Explosive { rule, unsettled, tried });
                }
            }
            Ok(())
        })
    }

    /// Work that takes soups until none are left. Any number may run at once. The soups of one that is dropped are not
    /// handed out again: [`SoupSearch::resume`] finds them missing from the haul.
    pub fn worker(&self) -> Task<Result<(), SearchError>> {
        let search = self.clone();
        Task::new(|_| async move {
            let mut runner = SoupRunner::new(search.soups.clone(), PATIENCE)?;
            while let Some(batch) = search.take_batch() {
                let (mut haul, mut work) = (Haul::new(&search.soups), 0_u64);
                for (index, beginning) in batch.clone().zip(runner.begin(batch.clone()).await) {
                    let soup = runner.finish(index, beginning).await;
                    haul.push(index, &soup);
                    work = work.saturating_add(soup.work);
                    if work > WORK_TO_HAND_IN || index + 1 == batch.end {
                        search.hand_in(&std::mem::replace(&mut haul, Haul::new(&search.soups)));
                        work = 0;
                    }
                }
            }
            Ok(())
        })
    }

    /// Runs workers on this thread and on others, `threads` in all or for 0 one for each core, until the search is done
    /// or `keep_going` says no. That is asked very often while this thread has work, and then now and again.
    pub fn run(&self, threads: usize, mut keep_going: impl FnMut() -> bool) -> Result<(), SearchError> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores() } else { threads }.min(Options::MAX_THREADS);
        let is_stopped = AtomicBool::new(false);
        let work = |keep_going: &mut dyn FnMut() -> bool| {
            let mut worker = self.worker();
            while keep_going() {
                if let Some(result) = worker.step() {
                    return result.map(|()| true);
                }
            }
            Ok(false)
        };
        thread::scope(|scope| {
            // A thread that cannot be started only makes the search slower.
            let help = || work(&mut || !is_stopped.load(Ordering::Relaxed));
            let helpers: Vec<_> =
                (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, help).ok()).collect();
            let is_finished = work(&mut keep_going);
            while is_finished == Ok(true) && !helpers.iter().all(|helper| helper.is_finished()) && keep_going() {
                thread::sleep(std::time::Duration::from_millis(1));
            }
            is_stopped.store(true, Ordering::Relaxed);
            is_finished.map(drop)
        })
    }

    fn take_batch(&self) -> Option<Range<u64>> {
        let mut shared = self.shared();
        let range = shared.waiting.pop_front()?;
        let end = range.end.min(range.start.saturating_add(BATCH));
        if end < range.end {
            shared.waiting.push_front(end..range.end);
        }
        Some(range.start..end)
    }

    fn hand_in(&self, haul: &Haul) {
        let mut shared = self.shared();
        shared.haul.merge(haul).expect("each soup is handed out once");
        shared.remaining -= haul.soups();
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
