//! The census: run a pattern until it settles, take its ash apart, and name each object.

mod ash;
mod bounded;
mod catalogue;
mod clusters;
mod departures;
mod flight;
mod groups;
mod growth;
mod growth_code;
mod quiet;
mod separate;
mod settle;
mod streams;
mod timing;
mod track;
mod trend;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use self::ash::Ash;
pub use self::growth::{Behaviour, Growth};
pub(crate) use self::quiet::{Outcome, QuietWatch};
pub(crate) use self::settle::{Fate, Patience, Settler};
use self::timing::Periodic;
use self::track::Track;
use crate::analysis::{Cell, Moment, Repeat, RepeatFinder, Stepper, horizons, moved, states_of};
use crate::{Rect, States, StepError, Task, Universe, library};

const PATIENCE: Patience = Patience { stride: 4, growth_from: 4096, population: Census::MAX_POPULATION, work: 1 << 32 };
/// A large pattern may take this much more work for each of its cells.
const WORK_PER_CELL: u64 = 1 << 13;

/// So many objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// Their canonical apgcode.
    pub apgcode: String,
    /// Their common name, if the library has it.
    pub name: Option<&'static str>,
    /// How many.
    pub count: u64,
}

impl Count {
    pub(crate) fn new(apgcode: &str, name: Option<&'static str>, count: u64) -> Self {
        Self { apgcode: apgcode.into(), name, count }
    }

    /// The commonest first, and of equals the first code in order.
    pub(crate) fn sorted(counts: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut counts: Vec<_> = counts.collect();
        counts.sort_by(|a, b| (Reverse(a.count), &a.apgcode).cmp(&(Reverse(b.count), &b.apgcode)));
        counts
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.count, self.name.unwrap_or(&self.apgcode))
    }
}

/// A still life, an oscillator or a spaceship in the ash.
#[derive(Clone, Debug)]
pub struct Object {
    apgcode: Arc<str>,
    name: Option<&'static str>,
    cells: Vec<Cell>,
    track: Track,
}

impl Object {
    /// Its canonical apgcode.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// Its common name, if the library has it.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The generations between repeats.
    pub fn period(&self) -> u64 {
        self.track.period
    }

    /// How far it moves in a period, to the right and down.
    pub fn shift(&self) -> (i64, i64) {
        self.track.shift
    }

    /// Its cells, where they are after [`Census::generations`].
    pub fn states(&self) -> States {
        states_of(self.cells.iter().copied())
    }

    /// A rectangle that holds it so many generations later than that, or if negative earlier.
    pub fn area(&self, later: i64) -> Rect {
        self.track.area_at(later as f64)
    }
}

/// What a pattern leaves. Generations are counted from the one that it was at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The first generation at which there is nothing but the objects. It is `None` if the pattern has not settled.
    pub lifespan: Option<u64>,
    /// How long it was run.
    pub generations: u64,
    /// The ash, if it has settled. Objects that only stand close are apart, and those that need each other are one.
    pub objects: Vec<Object>,
    /// How many there are of each kind, the commonest first. For a pattern that grows, this counts its guns or its
    /// engines, under Catagolue's `yl` codes.
    pub counts: Vec<Count>,
    /// How it grows, if it is a gun, a puffer or a rake.
    pub growth: Option<Growth>,
}

impl Census {
    /// How long the command line and the window wait unless they are told otherwise.
    pub const DEFAULT_GENERATIONS: u64 = 1 << 20;
    /// A pattern with more cells than this is not taken apart.
    pub const MAX_POPULATION: u64 = 1 << 25;

    fn unsettled(generations: u64) -> Self {
        Self { lifespan: None, generations, objects: Vec::new(), counts: Vec::new(), growth: None }
    }
}

impl fmt::Display for Census {
    /// A sentence, without the objects.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: u64| if count == 1 { "" } else { "s" };
        match (self.lifespan, &self.growth, self.objects.len() as u64) {
            (Some(lifespan), _, 0) => write!(f, "dies out after {lifespan} generation{}", plural(lifespan)),
            (Some(0), _, count) => write!(f, "settled already, as {count} object{}", plural(count)),
            (Some(lifespan), _, count) => {
                write!(
                    f,
                    "settles after {lifespan} generation{} into {count} object{}",
                    plural(lifespan),
                    plural(count)
                )
            }
            (None, Some(growth), _) => write!(f, "never settles: {growth}"),
            (None, None, _) => {
                write!(f, "not settled after {} generation{}", self.generations, plural(self.generations))
            }
        }
    }
}

/// Runs a pattern for up to `generations` until it settles, and takes its ash apart. It gives up sooner on one that
/// stays large for very long, as an explosion does.
///
/// ```
/// use terra_life::{Census, census, format};
///
/// let r_pentomino = format::read(b"b2o$2o$bo!")?.universe;
/// let ash = census(&r_pentomino, Census::DEFAULT_GENERATIONS).finish()?;
/// assert_eq!(ash.lifespan, Some(1103));
/// assert_eq!(ash.counts[0].to_string(), "8 × block");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn census(universe: &Universe, generations: u64) -> Task<Result<Census, StepError>> {
    let universe = universe.clone();
    Task::new(|progress| async move {
        let stepper = Stepper::new(&universe)?;
        let first = stepper.moment();
        // Asking for a longer wait than usual also asks for more work.
        let work = PATIENCE.work.saturating_add(first.population().saturating_mul(WORK_PER_CELL));
        let work = work.saturating_mul(generations.div_ceil(Census::DEFAULT_GENERATIONS));
        let mut settler = Settler::new(&stepper, Patience { work, ..PATIENCE })?;
        if first.population() > Census::MAX_POPULATION {
            return Ok(Census::unsettled(0));
        }
        if stepper.topology().is_bounded() {
            let mut finder = RepeatFinder::new(stepper.reporting(progress, generations), generations);
            let mut work_left = work;
            for horizon in horizons(generations) {
                if let Some(repeat) = finder.look_until(horizon).await? {
                    return settler.census_of_repeat(&mut finder.stepper, &repeat).await;
                }
                work_left = work_left.saturating_sub(finder.stepper.population().saturating_mul(horizon));
                if work_left == 0 {
                    return Ok(Census::unsettled(horizon));
                }
            }
            return Ok(Census::unsettled(generations));
        }
        settler.stepper = settler.stepper.reporting(progress, generations);
        settler.start(&first).await?;
        let mut fate = settler.watch(generations).await?;
        if fate.is_none() {
            fate = settler.last_trend().await?;
        }
        if fate.is_none() {
            fate = settler.last_proof().await?;
        }
        if fate.is_none() && settler.stepper.population() > first.population() {
            fate = settler.as_gun(&first).await?;
        }
        match fate {
            Some(fate) => settler.census(&first, fate).await,
            None => Ok(Census::unsettled(settler.stepper.generation().min(generations))),
        }
    })
}

impl Settler {
    /// The whole account of a pattern that started as `first`.
    pub(crate) async fn census(&mut self, first: &Moment, fate: Fate) -> Result<Census, StepError> {
        let codes = self.codes(&fate).await?;
        let counts = self.counts(&codes);
        match fate {
            Fate::Settled(ash) => {
                let lifespan = Periodic::of_ash(&ash).since(first, &mut self.catalogue.stepper, States::eq).await?;
                Ok(self.settled(&ash, lifespan, counts))
            }
            Fate::Growing(growth) => {
                Ok(Census { counts, growth: Some(growth), ..Census::unsettled(self.stepper.generation()) })
            }
        }
    }

    /// The same for a pattern that is known to repeat as a whole, on the grid of `stepper`.
    pub(crate) async fn census_of_repeat(
        &mut self,
        stepper: &mut Stepper,
        repeat: &Repeat,
    ) -> Result<Census, StepError> {
        let wait = u64::from(stepper.is_odd(repeat.start.generation));
        let moment = stepper.future_of(&repeat.start, wait).await?;
        let mut proven = None;
        if !stepper.topology().is_bounded() {
            proven = Ash::of(&moment, repeat.period, &mut self.catalogue).await?.ok();
        }
        let ash = match proven {
            Some(ash) => ash,
            None => bounded::ash(moment, stepper.topology(), repeat.period, &mut self.catalogue).await?,
        };
        let counts = self.counts(&ash.codes());
        Ok(self.settled(&ash, repeat.start.generation, counts))
    }

    /// An apgcode for each object, or for each engine of a pattern that grows.
    pub(crate) async fn codes(&mut self, fate: &Fate) -> Result<Vec<Arc<str>>, StepError> {
        match fate {
            Fate::Settled(ash) => Ok(ash.codes()),
            Fate::Growing(growth) => growth.codes(&mut self.catalogue, self.patience.work).await,
        }
    }

    /// The generation from which one of a census's objects is there for good.
    pub(crate) async fn birth_of(
        &mut self,
        object: &Object,
        census: &Census,
        first: &Moment,
    ) -> Result<u64, StepError> {
        let object = Periodic::single(census.generations, object.period(), object.shift(), object.states());
        object.since(first, &mut self.catalogue.stepper, timing::stands_clear).await
    }

    fn counts(&self, codes: &[Arc<str>]) -> Vec<Count> {
        let mut counts = BTreeMap::new();
        for code in codes {
            *counts.entry(code).or_default() += 1;
        }
        let name = |code| library::common_name(code, self.stepper.automaton());
        Count::sorted(counts.into_iter().map(|(code, count)| Count::new(code, name(code), count)))
    }

    fn settled(&self, ash: &Ash, lifespan: u64, counts: Vec<Count>) -> Census {
        let mut objects = Vec::new();
        for placed in &ash.pieces {
            objects.extend(placed.piece.parts.iter().map(|part| Object {
                apgcode: part.apgcode.clone(),
                name: library::common_name(&part.apgcode, self.stepper.automaton()),
                cells: moved(&part.cells, placed.origin).collect(),
                track: part.track.moved(placed.origin),
            }));
        }
        Census { lifespan: Some(lifespan), generations: ash.generation, objects, counts, growth: None }
    }
}
