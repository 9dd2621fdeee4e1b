//! "What is this?", for any pattern.

mod expansion;
mod measures;
mod transitions;

use std::fmt;

pub use self::expansion::Expansion;
use self::measures::Measurer;
pub use self::measures::Measures;
pub use self::transitions::Transition;
use self::transitions::UsedBlocks;
use crate::analysis::{Look, Phases, Repeat, RepeatFinder, Stepper, horizons};
use crate::census::{Fate, Patience, Settler};
use crate::identify::{MAX_NAMED_PERIOD, identity_of};
use crate::task::Progress;
use crate::{Behaviour, Census, Growth, Identity, Kind, StepError, Task, Universe};

/// Watching the population keeps HashLife from leaping. So it stops after this much work, about 30 ms, for each
/// `USUAL_WAIT`, and what a pattern that kept its size would take, up to `MOST_WORK` in all.
const PATIENCE: Patience = Patience { stride: 4, growth_from: 512, population: 1 << 21, work: 1 << 25 };
const USUAL_WAIT: u64 = 4096;
const MOST_WORK: u64 = 1 << 30;
/// Looking at every cell of every generation is slow beside running. It is done for this many cells in all, or for a
/// period that is this many times shorter than the wait.
const MEASURED_CELLS: u64 = 1 << 26;
const MEASURED_SHARE: u64 = 64;
/// A pattern with more cells, which only a macrocell can hold, is never measured.
const MAX_MEASURED_POPULATION: u64 = 1 << 27;
/// What repeats as a whole is also taken apart, if it has at most this period or this many cells over its period, and
/// at most [`PATIENCE`]'s population.
const SEPARATED_PERIOD: u64 = 2;
const SEPARATED_CELLS: u64 = 1 << 15;

/// All that [`explain`] has found. It prints as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether it repeats as a whole, as [`identify`](crate::identify()) tells.
    pub identity: Identity,
    /// If it does, the figures of one period. They are left out of a long period of millions of cells, unless the wait
    /// was at least 64 periods.
    pub measures: Option<Measures>,
    /// What it settles into, or how it grows.
    pub census: Option<Census>,
    /// How its population grows, if it does so steadily.
    pub expansion: Option<Expansion>,
    /// The population when the wait ended, which tells what a longer one would cost.
    #[doc(hidden)]
    pub last_population: u64,
}

impl Explanation {
    /// What it does, unless it only repeats or nothing is known.
    pub fn behaviour(&self) -> Option<Behaviour> {
        match self.growth() {
            Some(growth) => Some(growth.behaviour),
            None => self.lifespan().map(|_| Behaviour::Settles),
        }
    }

    /// How it grows, if it is a gun, a puffer or a rake.
    pub fn growth(&self) -> Option<&Growth> {
        self.census.as_ref()?.growth.as_ref()
    }

    /// The generations that it takes to settle, unless it repeats as a whole from the start.
    pub fn lifespan(&self) -> Option<u64> {
        match self.identity.kind {
            Kind::Unknown => self.census.as_ref()?.lifespan,
            _ => Some(self.identity.after).filter(|&after| after > 0),
        }
    }

    /// The generations in which it does all that it will ever do, or without an answer those that were tried.
    fn span(&self) -> u64 {
        let periods = self.census.iter().flat_map(|census| &census.objects).map(|object| object.period());
        let growth_period = self.growth().map(|growth| growth.period);
        let period = periods.chain(self.identity.period).chain(growth_period).max().unwrap_or(0);
        let seen_at =
            self.census.as_ref().map_or(self.identity.after, |census| census.lifespan.unwrap_or(census.generations));
        // Objects that stand close may show a block only when their phases line up.
        seen_at + period.saturating_mul(if self.identity.period.is_some() { 1 } else { 12 })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.growth(), &self.census) {
            (Some(growth), _) => write!(f, "{growth}"),
            (None, Some(census)) if self.identity.kind == Kind::Unknown => write!(f, "{census}"),
            _ => {
                write!(f, "{}", self.identity)?;
                self.expansion.iter().try_for_each(|expansion| write!(f, ", and {expansion} growth"))
            }
        }
    }
}

/// Runs a pattern for up to `generations`, and tells whether it repeats, settles, or is a gun, a puffer or a rake.
///
/// ```
/// use terra_life::{explain, format};
///
/// let blinker = explain(&format::read(b"3o!")?.universe, 100).finish()?;
/// assert_eq!(blinker.measures.map(|measures| measures.heat), Some(4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(universe: &Universe, generations: u64) -> Task<Result<Explanation, StepError>> {
    let universe = universe.clone();
    Task::new(|progress| async move { explanation(&universe, generations, progress).await })
}

async fn explanation(universe: &Universe, generations: u64, progress: Progress) -> Result<Explanation, StepError> {
    let mut finder = RepeatFinder::new(Stepper::new(universe)?.reporting(progress.clone(), generations), generations);
    let work = PATIENCE.work.saturating_mul(generations.div_ceil(USUAL_WAIT).max(1));
    let work = work.saturating_add(finder.first.population().saturating_mul(generations)).min(MOST_WORK);
    let mut settler = Settler::new(&finder.stepper, Patience { work, ..PATIENCE })?;
    settler.stepper = settler.stepper.reporting(progress, generations);
    let is_on_plane = !universe.topology().is_bounded();
    let (mut fate, mut expansion, mut is_watching) = (None, None, is_on_plane);
    settler.start(&finder.first).await?;
    for horizon in horizons(generations) {
        if is_watching {
            fate = watch(&mut settler, &mut finder, horizon).await?;
        }
        if fate.as_ref().is_some_and(Fate::never_repeats) {
            break;
        }
        let mut repeat = finder.run_until(horizon).await?;
        expansion = Expansion::of(&finder.counts).filter(|_| is_on_plane);
        // A later horizon finds all that an earlier one would.
        if repeat.is_none() && (expansion.is_none() || horizon == generations) {
            repeat = finder.look_closely(horizon).await?;
        }
        if let Some(repeat) = repeat {
            return explain_repeat(&mut finder.stepper, &mut settler, &repeat, generations).await;
        }
        let is_filling = expansion == Some(Expansion::Quadratic) && horizon >= PATIENCE.growth_from;
        is_watching &= fate.is_none() && !settler.has_given_up() && !is_filling;
    }
    if is_on_plane && fate.is_none() && expansion != Some(Expansion::Quadratic) {
        fate = last_look(&mut settler, &finder, is_watching, expansion).await?;
    }
    let (census, expansion) = match fate {
        Some(fate @ Fate::Growing(_)) => (Some(settler.census(&finder.first, fate).await?), Some(Expansion::Linear)),
        Some(fate) => (Some(settler.census(&finder.first, fate).await?), None),
        None => (None, expansion),
    };
    let identity = Identity::without_period(Kind::Unknown, generations);
    Ok(Explanation { identity, measures: None, census, expansion, last_population: finder.stepper.population() })
}

/// Lets the settler run towards a horizon, and the finder look on, so that the pattern is run only once.
async fn watch(settler: &mut Settler, finder: &mut RepeatFinder, horizon: u64) -> Result<Option<Fate>, StepError> {
    let (mut fate, mut latest) = (None, finder.stepper.generation());
    while fate.is_none()
        && !settler.has_given_up()
        && let Some(next) = finder.next_on_way(horizon)
    {
        // The settler goes in whole strides of its own, and the finder does what is left over.
        let next = next - next.abs_diff(settler.stepper.generation()) % PATIENCE.stride;
        if next > settler.stepper.generation() {
            fate = settler.watch(next).await?;
        }
        if !(latest + 1..=next).contains(&settler.stepper.generation()) {
            break;
        }
        latest = settler.stepper.generation();
        let has_recurred = finder.note(Look::at(&settler.stepper)).is_some();
        if has_recurred {
            break;
        }
    }
    if latest > finder.stepper.generation() {
        finder.stepper.restore(&settler.stepper.moment())?;
    }
    Ok(fate)
}

/// When the time is up, tries what is left to try.
async fn last_look(
    settler: &mut Settler,
    finder: &RepeatFinder,
    has_watched: bool,
    expansion: Option<Expansion>,
) -> Result<Option<Fate>, StepError> {
    if !has_watched {
        settler.start(&finder.stepper.moment()).await?;
    }
    let mut fate = settler.last_trend().await?;
    if fate.is_none() && expansion.is_none() {
        fate = settler.last_proof().await?;
    }
    let earlier = finder.counts[finder.counts.len() / 4].1.min(finder.first.population());
    if fate.is_none() && finder.stepper.population() > earlier {
        fate = settler.as_gun(&finder.first).await?;
    }
    Ok(fate)
}

async fn explain_repeat(
    stepper: &mut Stepper,
    settler: &mut Settler,
    repeat: &Repeat,
    generations: u64,
) -> Result<Explanation, StepError> {
    let Repeat { start, period, .. } = repeat;
    let cells = start.population().saturating_mul(*period);
    let is_affordable = cells <= MEASURED_CELLS || *period <= generations / MEASURED_SHARE;
    let is_listable = start.states.is_listable() && start.population() <= MAX_MEASURED_POPULATION;
    let (identity, measures) =
        if is_affordable && *period <= MAX_NAMED_PERIOD && is_listable && !start.states.is_empty() {
            // Blocks that lie across a grid's edge are not gathered.
            let blocks = UsedBlocks::new(stepper.automaton()).filter(|_| !stepper.topology().is_bounded());
            let mut measurer = Measurer::new(stepper.automaton(), repeat, blocks);
            let identity = identity_of(stepper, repeat, Some(&mut |phase: &Phases| measurer.add(phase))).await?;
            (identity, Some(measurer.finish()))
        } else {
            (identity_of(stepper, repeat, None).await?, None)
        };
    let mut census = None;
    let is_ash = *period <= SEPARATED_PERIOD && start.population() <= PATIENCE.population;
    if is_listable && (is_ash || cells <= SEPARATED_CELLS) {
        census = Some(settler.census_of_repeat(stepper, repeat).await?);
    }
    Ok(Explanation { identity, measures, census, expansion: None, last_population: start.population() })
}

/// A pattern's explanation, and what it asks of its rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exploration {
    /// What it is.
    pub explanation: Explanation,
    /// The transitions, on or off, that come up as it runs on the unbounded plane. Switching any other changes nothing.
    pub needed: Vec<Transition>,
    /// The generations in which those were gathered.
    pub generations: u64,
}

/// Explains a pattern, and finds which transitions of its rule it depends on.
pub fn explore(universe: &Universe, generations: u64) -> Task<Result<Exploration, StepError>> {
    let universe = universe.clone();
    Task::new(|progress| async move {
        let explanation = explanation(&universe, generations, progress).await?;
        let mut stepper = Stepper::new(&universe)?;
        let first = stepper.moment();
        let is_small = first.states.is_listable() && first.population() <= MEASURED_CELLS;
        let Some(mut blocks) = UsedBlocks::new(stepper.automaton()).filter(|_| is_small) else {
            return Ok(Exploration { explanation, needed: Transition::all(stepper.automaton()), generations: 0 });
        };
        let (mut phases, mut cells) = (Phases::new(&mut stepper, &first)?, first.population());
        blocks.add(&phases, true);
        while phases.generation + 1 < explanation.span() && cells <= MEASURED_CELLS {
            phases.advance().await?;
            blocks.add(&phases, false);
            cells += phases.tiles.population();
        }
        Ok(Exploration { explanation, needed: blocks.transitions(), generations: phases.generation })
    })
}
