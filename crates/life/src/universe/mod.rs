//! A pattern, its rule and its generation, and the one interface to the engines that advance it.

mod options;
#[cfg(test)]
mod tests;

use std::fmt;

use num_bigint::BigUint;

pub use self::options::{Engine, Options, StepError};
use crate::engine::{Runner, Setup};
use crate::kernel::{Isa, Program};
use crate::{Bounds, Cells, Rule, Topology};

/// A Life-like universe: unbounded unless its [`Topology`] says otherwise, under any rule, B0 included.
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
    cells: Cells,
    generation: BigUint,
    rule: Rule,
    topology: Topology,
    options: Options,
    isa: Isa,
    remaining: BigUint,
    runner: Option<Box<Runner>>,
}

impl Universe {
    /// A universe at generation 0. Cells outside a bounded grid are dropped.
    pub fn new(cells: Cells, rule: Rule, topology: Topology) -> Self {
        Self {
            cells: on_grid(cells, topology),
            generation: BigUint::ZERO,
            rule,
            topology,
            options: Options::default(),
            isa: Isa::best(),
            remaining: BigUint::ZERO,
            runner: None,
        }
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

    /// The cells that differ from the background.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The generation of [`Universe::cells`].
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The number of cells that differ from the background.
    pub fn population(&self) -> BigUint {
        self.cells.population()
    }

    /// The smallest rectangle around the cells that differ from the background.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }

    /// Whether empty space is alive in this generation. See [`Rule::background`].
    pub fn background(&self) -> bool {
        self.rule.background(self.generation.bit(0))
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The shape of the space.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The engine at work. It is [`Engine::Auto`] only until that has made its first choice.
    pub fn engine_in_use(&self) -> Engine {
        self.runner.as_ref().map_or(self.options.engine, |runner| runner.engine())
    }

    /// Replaces the cells. Those outside a bounded grid are dropped.
    pub fn set_cells(&mut self, cells: Cells) {
        self.cells = on_grid(cells, self.topology);
        if let Some(runner) = &mut self.runner {
            runner.load(&self.cells);
        }
    }

    /// Sets whether one cell differs from the background. Outside a bounded grid it does nothing.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) {
        let mut cells = self.cells.clone();
        cells.set(x, y, alive);
        self.set_cells(cells);
    }

    /// Changes the rule and the shape of the space. Cells outside a bounded grid are dropped.
    pub fn set_rule(&mut self, rule: Rule, topology: Topology) {
        if (rule, topology) != (self.rule, self.topology) {
            (self.rule, self.topology, self.runner) = (rule, topology, None);
            self.set_cells(self.cells.clone());
        }
    }

    /// Changes the count of generations. Under a rule that [strobes](Rule::strobes), that may flip the background.
    pub fn set_generation(&mut self, generation: BigUint) {
        self.generation = generation;
        self.set_cells(self.cells.clone());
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
        self.set_rule(snapshot.rule, snapshot.topology);
        self.generation.clone_from(&snapshot.generation);
        self.set_cells(snapshot.cells.clone());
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
            self.cells = runner.cells();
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
        if self.remaining.bits().max(u64::from(self.cells.level()) - 1) > Cells::MAX_BITS.into() {
            return Err(StepError::TooFar);
        }
        let Self { rule, topology, options, isa, .. } = *self;
        let start =
            || Box::new(Runner::new(Setup { program: Program::new(rule), topology, options, isa }, &self.cells));
        let done = self.runner.get_or_insert_with(start).step(&self.remaining, self.generation.bit(0))?;
        self.remaining -= &done;
        self.generation += done;
        Ok(())
    }
}

fn on_grid(cells: Cells, topology: Topology) -> Cells {
    if topology.is_bounded() { cells.clipped(topology.rect(0)) } else { cells }
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        let (cells, generation) = (self.cells.clone(), self.generation.clone());
        Self { cells, generation, remaining: BigUint::ZERO, runner: None, ..*self }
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
        write!(f, "Universe({}{} at generation {}, {:?})", self.rule, self.topology, self.generation, self.cells)
    }
}
