//! The numbered soups of a root, and what becomes of one.

use std::ops::Range;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::Symmetry;
use crate::analysis::{Cell, Moment, Stepper, states_of};
use crate::census::{Fate, Outcome, Patience, QuietWatch, Settler};
use crate::format::{Notes, Pattern};
use crate::{Automaton, Engine, Object, Options, Rect, StepError, Task, Topology, Universe};

/// A soup is set aside at any of these limits. The longest-lived soups of Life stay far below them.
const MAX_GENERATIONS: u64 = 1 << 18;
pub(super) const PATIENCE: Patience = Patience { stride: 12, growth_from: 4096, population: 1 << 16, work: 1 << 30 };
/// Enough for an ordinary soup of any rule that is worth searching.
pub(super) const PROBE_PATIENCE: Patience = Patience { population: 1 << 14, work: 1 << 26, ..PATIENCE };
pub(super) const QUICK_PATIENCE: Patience = Patience { work: 1 << 24, ..PROBE_PATIENCE };
const MEMORY: u64 = 1 << 26;

/// Catagolue's soups: number N of a root is the SHA-256 of the root followed by N in decimal, laid out under a symmetry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Soups {
    /// The rule that they run under.
    pub automaton: Automaton,
    /// Any text. It does what a seed does.
    pub root: String,
    /// How each is laid out.
    pub symmetry: Symmetry,
}

/// Where and when an object comes to be in a soup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// From this generation on it is there for good.
    pub generation: u64,
    /// A rectangle that then holds it.
    pub area: Rect,
}

impl Soups {
    /// The root of a search that is given none.
    pub const DEFAULT_ROOT: &str = "terra";

    /// Those of a root.
    pub fn new(automaton: Automaton, root: impl Into<String>, symmetry: Symmetry) -> Self {
        Self { automaton, root: root.into(), symmetry }
    }

    /// One of them, about the origin, with a name that says which it is.
    pub fn pattern(&self, index: u64) -> Pattern {
        let universe = Universe::of_states(self.start(index).states, self.automaton.clone(), Topology::UNBOUNDED);
        Pattern::new(universe, Notes::named(format!("Soup {index} of {}, {}", self.root, self.symmetry)))
    }

    /// The first object with this apgcode to form in a soup, if its ash has one.
    pub fn sighting(&self, index: u64, apgcode: &str) -> Task<Result<Option<Sighting>, StepError>> {
        let (soups, apgcode) = (self.clone(), apgcode.to_owned());
        Task::new(|_| async move {
            let (mut runner, first) = (SoupRunner::new(soups.clone(), PATIENCE)?, soups.start(index));
            let Some(fate) = runner.fate(&first).await? else { return Ok(None) };
            let census = runner.settler.census(&first, fate).await?;
            let mut earliest: Option<(u64, &Object)> = None;
            for object in census.objects.iter().filter(|object| object.apgcode() == apgcode) {
                let generation = runner.settler.birth_of(object, &census, &first).await?;
                if earliest.is_none_or(|(earlier, _)| generation < earlier) {
                    earliest = Some((generation, object));
                }
            }
            Ok(earliest.map(|(generation, object)| Sighting {
                generation,
                area: object.area(generation as i64 - census.generations as i64),
            }))
        })
    }

    fn start(&self, index: u64) -> Moment {
        Moment { generation: 0, states: states_of(self.cells(index)) }
    }

    fn cells(&self, index: u64) -> Vec<Cell> {
        let bits = Sha256::digest(format!("{}{index}", self.root)).into();
        let places = self.symmetry.lay_out(bits, self.root.starts_with("l_"));
        places.into_iter().map(|(x, y)| Cell { y, x, state: 1 }).collect()
    }
}

/// What a search keeps of one soup.
pub(super) struct Yield {
    pub has_settled: bool,
    /// One for each object, or for each engine if it grows steadily.
    pub codes: Vec<Arc<str>>,
    /// What it has cost, in the engines' units of about a nanosecond.
    pub work: u64,
}

/// One thread's engines, and the clusters that it has met.
pub(super) struct SoupRunner {
    soups: Soups,
    quiet: Option<QuietWatch>,
    settler: Settler,
}

impl SoupRunner {
    pub(super) fn new(soups: Soups, patience: Patience) -> Result<Self, StepError> {
        let options = Options::default().engine(Engine::Tiles).threads(1).memory(MEMORY);
        let empty = Universe::of_states(Default::default(), soups.automaton.clone(), Topology::UNBOUNDED);
        let like = Stepper::new(&empty.with_options(options))?;
        Ok(Self { quiet: QuietWatch::new(&like)?, settler: Settler::new(&like, patience)?, soups })
    }

    pub(super) async fn run(&mut self, index: u64) -> Yield {
        let beginning = self.begin(index..index + 1).await.swap_remove(0);
        self.finish(index, beginning).await
    }

    /// Takes some soups together as far as the quick way goes, which for most is to the end.
    pub(super) async fn begin(&mut self, numbers: Range<u64>) -> Vec<(Outcome, u64)> {
        if let Some(quiet) = &mut self.quiet {
            let starts: Vec<_> = numbers.clone().map(|index| self.soups.cells(index)).collect();
            if let Ok(outcomes) = quiet.run(&starts, &mut self.settler).await {
                return outcomes;
            }
        }
        numbers.map(|_| (Outcome::Unknown, 0)).collect()
    }

    /// A soup that outgrows its memory is set aside like any other that does not settle.
    pub(super) async fn finish(&mut self, index: u64, (outcome, work): (Outcome, u64)) -> Yield {
        let start = match outcome {
            Outcome::Settled(codes) => return Yield { has_settled: true, codes, work },
            Outcome::Repeats(moment) => moment,
            Outcome::Unknown => self.soups.start(index),
        };
        let (has_settled, codes) = match self.fate(&start).await {
            Ok(Some(fate)) => (matches!(fate, Fate::Settled(_)), self.settler.codes(&fate).await.unwrap_or_default()),
            Ok(None) | Err(_) => (false, Vec::new()),
        };
        Yield { has_settled, codes, work: work.saturating_add(self.settler.work()) }
    }

    async fn fate(&mut self, start: &Moment) -> Result<Option<Fate>, StepError> {
        self.settler.start(start).await?;
        self.settler.watch(MAX_GENERATIONS).await
    }
}
