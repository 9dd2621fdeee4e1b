//! Runs a pattern inside a [`Task`](crate::Task). Unlike a [`Universe`], it builds the cells' tree only when asked.

use super::Shift;
use crate::engine::{Runner, saturated};
use crate::kernel::Isa;
use crate::task::{Progress, pause};
use crate::{Automaton, BigUint, Cells, CellsBuilder, Options, States, StepError, Topology, Universe};

/// A pattern, so many generations after its start.
#[derive(Clone, Default)]
pub(crate) struct Moment {
    pub generation: u64,
    pub states: States,
}

impl Moment {
    pub(crate) fn population(&self) -> u64 {
        saturated(&self.states.population())
    }
}

pub(crate) struct Stepper {
    automaton: Automaton,
    topology: Topology,
    options: Options,
    runner: Runner,
    starts_odd: bool,
    generation: u64,
    /// Where to report the share of so many generations that has been run.
    report: Option<(Progress, u64)>,
}

impl Stepper {
    /// At generation 0. Marks are no part of what an object is, so they are left out.
    pub(crate) fn new(universe: &Universe) -> Result<Self, StepError> {
        let universe = universe.without_marks().unwrap_or_else(|| universe.clone());
        let mut states = universe.states().clone();
        if states.level() > Cells::MAX_BITS {
            return Err(StepError::TooFar);
        }
        if let Some(far) = states.bounds().filter(|bounds| bounds.to_rect().is_none()) {
            states = states.translated(-far.x, -far.y);
        }
        let (automaton, topology, options) = (universe.automaton().clone(), universe.topology(), universe.options());
        let runner = Runner::new(&automaton, topology, options, Isa::best(), &states)?;
        let starts_odd = universe.generation().bit(0);
        Ok(Self { automaton, topology, options, runner, starts_odd, generation: 0, report: None })
    }

    /// Another with the same rule, on the unbounded plane, and with no cells yet.
    pub(crate) fn on_plane(&self) -> Result<Self, StepError> {
        let topology = Topology::UNBOUNDED;
        let runner = Runner::new(&self.automaton, topology, self.options, Isa::best(), &States::default())?;
        Ok(Self { automaton: self.automaton.clone(), topology, runner, report: None, ..*self })
    }

    pub(crate) fn reporting(self, progress: Progress, generations: u64) -> Self {
        Self { report: Some((progress, generations)), ..self }
    }

    pub(crate) fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    pub(crate) fn topology(&self) -> Topology {
        self.topology
    }

    pub(crate) fn options(&self) -> Options {
        self.options
    }

    pub(crate) fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether the universe would count this generation as odd.
    pub(crate) fn is_odd(&self, generation: u64) -> bool {
        self.starts_odd != (generation % 2 == 1)
    }

    /// Every period is a multiple of this: 2 if the background flashes, and otherwise 1.
    pub(crate) fn beat(&self) -> u64 {
        1 + u64::from(self.automaton.strobes())
    }

    pub(crate) fn population(&self) -> u64 {
        self.runner.population()
    }

    /// About the nanoseconds that a generation now takes, though no clock is read. HashLife is taken to be no quicker
    /// than tiles, as it is not when it is looked at often.
    pub(crate) fn cost_of_generation(&self, population: u64) -> u64 {
        self.runner.cost_of_generation().unwrap_or(population)
    }

    /// A hash that is the same wherever the shape lies, but for a bounded axis, along which the place matters.
    pub(crate) fn fingerprint(&self) -> u64 {
        let of_states = || {
            let states = self.runner.states();
            let bounds = states.bounds()?;
            let left = self.topology.left().map_or(bounds.x, Into::into);
            Some(states.fingerprint(&left, &self.topology.top().map_or(bounds.y, Into::into)))
        };
        self.runner.fingerprint().or_else(of_states).unwrap_or(0) ^ (self.generation % self.beat())
    }

    pub(crate) fn add_occupied(&self, builder: &mut CellsBuilder) {
        self.runner.add_occupied(builder);
    }

    pub(crate) fn moment(&self) -> Moment {
        Moment { generation: self.generation, states: self.runner.states() }
    }

    pub(crate) fn restore(&mut self, moment: &Moment) -> Result<(), StepError> {
        if !self.runner.load(&moment.states) {
            self.runner = Runner::new(&self.automaton, self.topology, self.options, Isa::best(), &moment.states)?;
        }
        self.generation = moment.generation;
        Ok(())
    }

    pub(crate) async fn advance(&mut self, generations: u64) -> Result<(), StepError> {
        const PARTS: i32 = 1000;
        let end = self.generation.checked_add(generations).ok_or(StepError::TooFar)?;
        while self.generation < end {
            let done = self.runner.step(&BigUint::from(end - self.generation), self.is_odd(self.generation))?;
            self.generation += saturated(&done);
            match &self.report {
                Some((progress, total)) => {
                    let share = self.generation as f64 / *total as f64;
                    progress.at((share.min(1.0) * f64::from(PARTS)) as i32, PARTS).await;
                }
                None => pause().await,
            }
        }
        Ok(())
    }

    /// Runs to a generation on the way to a `horizon`. Knowing of that, `auto` may find HashLife worth its start.
    pub(crate) async fn advance_towards(&mut self, generation: u64, horizon: u64) -> Result<(), StepError> {
        self.runner.expect_further(horizon - generation);
        let advanced = self.advance(generation - self.generation).await;
        self.runner.expect_further(0);
        advanced
    }

    /// Runs on to a generation that has not passed.
    pub(crate) async fn reach(&mut self, generation: u64) -> Result<Moment, StepError> {
        self.advance(generation - self.generation).await?;
        Ok(self.moment())
    }

    /// What `start` becomes in so many generations.
    pub(crate) async fn future_of(&mut self, start: &Moment, generations: u64) -> Result<Moment, StepError> {
        if generations == 0 {
            return Ok(start.clone());
        }
        self.restore(start)?;
        self.advance(generations).await?;
        Ok(self.moment())
    }

    /// How far the pattern has moved, if the later one is the earlier over again. Along a bounded axis it may not move.
    pub(crate) fn recurrence(&self, earlier: &Moment, later: &Moment) -> Option<Shift> {
        let is_in_step = (later.generation - earlier.generation).is_multiple_of(self.beat());
        if !is_in_step || earlier.states.population() != later.states.population() {
            return None;
        }
        let (Some(from), Some(to)) = (earlier.states.bounds(), later.states.bounds()) else { return Some((0, 0)) };
        let (right, down) = (i64::try_from(to.x - from.x).ok()?, i64::try_from(to.y - from.y).ok()?);
        let may_move =
            (right == 0 || self.topology.width().is_none()) && (down == 0 || self.topology.height().is_none());
        let is_same_size = (from.width, from.height) == (to.width, to.height);
        (may_move && is_same_size && earlier.states.translated(right, down) == later.states).then_some((right, down))
    }
}
