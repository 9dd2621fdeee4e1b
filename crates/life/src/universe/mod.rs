//! A pattern, its rule and its generation, and the one interface to the engines that advance it.

mod options;
#[cfg(test)]
mod tests;

use std::fmt;

use num_bigint::BigUint;

pub use self::options::{Engine, Options, StepError};
use crate::automaton::WALL;
use crate::engine::Runner;
use crate::kernel::Isa;
use crate::{Automaton, Bounds, Cells, Rule, States, Topology};

/// A universe under a [`Rule`] or any other [`Automaton`], B0 included: unbounded unless its [`Topology`] says otherwise.
///
/// It holds the cells that differ from the [background](Universe::background), as Golly does. A clone is a snapshot: it
/// costs next to nothing, and leaves the engines' memory and any scheduled generations behind.
///
/// ```
/// use terra_life::{BigUint, Cells, Rule, Topology, Universe};
///
/// let r_pentomino = Cells::from_iter([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
/// let mut universe = Universe::new(r_pentomino, Rule::CONWAY, Topology::UNBOUNDED);
/// universe.advance(BigUint::from(1_u8) << 100_u32)?;
/// assert_eq!(universe.population(), 116_u32.into());
/// # Ok::<(), terra_life::StepError>(())
/// ```
pub struct Universe {
    states: States,
    /// Those of the states that count as the population.
    cells: Cells,
    generation: BigUint,
    automaton: Automaton,
    topology: Topology,
    options: Options,
    isa: Isa,
    remaining: BigUint,
    runner: Option<Box<Runner>>,
}

impl Universe {
    /// A universe at generation 0. Cells outside a bounded grid are dropped.
    pub fn new(cells: Cells, rule: Rule, topology: Topology) -> Self {
        Self::of_states(cells.into(), rule.into(), topology)
    }

    /// The same under a rule of any family. States that it does not have become its highest, as in Golly.
    pub fn of_states(states: States, automaton: Automaton, topology: Topology) -> Self {
        let mut universe = Self {
            states: States::default(),
            cells: Cells::new(),
            generation: BigUint::ZERO,
            automaton,
            topology,
            options: Options::default(),
            isa: Isa::best(),
            remaining: BigUint::ZERO,
            runner: None,
        };
        universe.set_states(states);
        universe
    }

    /// The same universe, counted as being at another generation.
    #[must_use]
    pub fn with_generation(mut self, generation: BigUint) -> Self {
        self.set_generation(generation);
        self
    }

    /// The same universe, run with other options.
    #[must_use]
    pub fn with_options(mut self, options: Options) -> Self {
        self.set_options(options);
        self
    }

    /// Every cell's state. With two states, 1 is a cell that differs from the background.
    pub fn states(&self) -> &States {
        &self.states
    }

    /// The cells that differ from the background, so are not in state 0. Under LifeHistory, only the live ones.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The generation of [`Universe::cells`].
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The number of [`Universe::cells`].
    pub fn population(&self) -> BigUint {
        self.cells.population()
    }

    /// The smallest rectangle around [`Universe::cells`].
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }

    /// Whether empty space is alive in this generation. See [`Rule::background`].
    pub fn background(&self) -> bool {
        self.automaton.background(self.generation.bit(0))
    }

    /// The rule, if it is a [`Rule`]. For any other [`Universe::automaton`], this is B/S, under which nothing lives.
    pub fn rule(&self) -> Rule {
        self.automaton.as_rule().unwrap_or(Rule::new(0, 0))
    }

    /// The rule, of whichever family.
    pub fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    /// The live cells of a History or Super rule by themselves, under its two-state rule. They have the same future,
    /// so there is none if the pattern has a wall (state 6), which kills.
    pub fn without_marks(&self) -> Option<Self> {
        let plain = self.automaton.without_marks().filter(|_| self.states.in_state(WALL).is_empty())?;
        let mut universe = self.clone();
        universe.set_automaton(plain, self.topology);
        Some(universe)
    }

    /// The shape of the space.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub(crate) fn options(&self) -> Options {
        self.options
    }

    /// The engine at work. It is [`Engine::Auto`] only until that has made its first choice.
    pub fn engine_in_use(&self) -> Engine {
        self.runner.as_ref().map_or(self.options.engine, |runner| runner.engine())
    }

    /// Replaces the cells with these, in state 1. Those outside a bounded grid are dropped.
    pub fn set_cells(&mut self, cells: Cells) {
        self.set_states(cells.into());
    }

    /// Replaces the cells. Those outside a bounded grid are dropped, and states that the rule lacks become its highest.
    pub fn set_states(&mut self, states: States) {
        let states = self.automaton.adopt(&states, &self.automaton);
        self.show(if self.topology.is_bounded() { states.clipped(self.topology.rect(0)) } else { states });
        self.runner.take_if(|runner| !runner.load(&self.states));
    }

    fn show(&mut self, states: States) {
        self.cells = if self.automaton.is_life_history() { states.plane(0) } else { states.occupied() };
        self.states = states;
    }

    /// Sets whether one cell differs from the background, in state 1. Outside a bounded grid it does nothing.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) {
        let cell = Cells::from_iter([(x, y)]);
        self.set_states(if alive { self.states.overlaid(&cell.into()) } else { self.states.without(&cell) });
    }

    /// Changes the rule and the shape of the space. Cells outside a bounded grid are dropped.
    pub fn set_rule(&mut self, rule: Rule, topology: Topology) {
        self.set_automaton(rule.into(), topology);
    }

    /// The same for a rule of any family. The states are carried over by [`Automaton::adopt`].
    pub fn set_automaton(&mut self, automaton: Automaton, topology: Topology) {
        if automaton != self.automaton || topology != self.topology {
            let states = automaton.adopt(&self.states, &self.automaton);
            (self.automaton, self.topology, self.runner) = (automaton, topology, None);
            self.set_states(states);
        }
    }

    /// Changes the count of generations. Under a rule that [strobes](Rule::strobes), that may flip the background.
    pub fn set_generation(&mut self, generation: BigUint) {
        self.generation = generation;
        self.set_states(self.states.clone());
    }

    /// Changes how the universe is run.
    pub fn set_options(&mut self, options: Options) {
        if options != self.options {
            (self.options, self.runner) = (options, None);
        }
    }

    /// Goes back to a clone's cells, rule and generation, and cancels any work. Unlike an assignment, this keeps the
    /// options and what HashLife has learnt.
    pub fn restore(&mut self, snapshot: &Self) {
        self.cancel();
        self.set_automaton(snapshot.automaton.clone(), snapshot.topology);
        self.generation.clone_from(&snapshot.generation);
        self.set_states(snapshot.states.clone());
    }

    /// Advances by exactly this many generations, and any that were scheduled.
    pub fn advance(&mut self, generations: impl Into<BigUint>) -> Result<(), StepError> {
        self.schedule(generations);
        self.work(|_| true)
    }

    /// Adds generations for [`Universe::work`] to do.
    pub fn schedule(&mut self, generations: impl Into<BigUint>) {
        self.remaining += generations.into();
    }

    /// The scheduled generations that are not done yet.
    pub fn remaining(&self) -> &BigUint {
        &self.remaining
    }

    /// Whether scheduled generations remain.
    pub fn is_busy(&self) -> bool {
        self.remaining != BigUint::ZERO
    }

    /// Drops the generations that remain. The universe stays at its last complete one.
    pub fn cancel(&mut self) {
        self.remaining = BigUint::ZERO;
    }

    /// Works on the scheduled generations until they are done or `keep_going` says no. That is asked every few
    /// milliseconds, with the generation reached. The next call goes on where this one stopped, even in the middle of a
    /// HashLife leap. An error cancels the rest.
    pub fn work(&mut self, keep_going: impl FnMut(&BigUint) -> bool) -> Result<(), StepError> {
        let before = self.generation.clone();
        let outcome = self.run_slices(keep_going);
        if let Some(runner) = self.runner.as_ref().filter(|_| self.generation != before) {
            self.show(runner.states());
        }
        if outcome.is_err() {
            (self.remaining, self.runner) = (BigUint::ZERO, None);
        }
        outcome
    }

    fn run_slices(&mut self, mut keep_going: impl FnMut(&BigUint) -> bool) -> Result<(), StepError> {
        while self.is_busy() {
            self.run_slice()?;
            if !keep_going(&self.generation) {
                break;
            }
        }
        Ok(())
    }

    fn run_slice(&mut self) -> Result<(), StepError> {
        if self.remaining.bits().max(u64::from(self.states.level()) - 1) > Cells::MAX_BITS.into() {
            return Err(StepError::TooFar);
        }
        let runner = match &mut self.runner {
            Some(runner) => runner,
            none => none.insert(Box::new(Runner::new(
                &self.automaton,
                self.topology,
                self.options,
                self.isa,
                &self.states,
            )?)),
        };
        let done = runner.step(&self.remaining, self.generation.bit(0))?;
        self.remaining -= &done;
        self.generation += done;
        Ok(())
    }
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        Self {
            states: self.states.clone(),
            cells: self.cells.clone(),
            generation: self.generation.clone(),
            automaton: self.automaton.clone(),
            remaining: BigUint::ZERO,
            runner: None,
            ..*self
        }
    }
}

impl Default for Universe {
    /// An empty plane under Conway's rule.
    fn default() -> Self {
        Self::new(Cells::new(), Rule::CONWAY, Topology::UNBOUNDED)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Universe({}{} at generation {}, {:?})", self.automaton, self.topology, self.generation, self.states)
    }
}
