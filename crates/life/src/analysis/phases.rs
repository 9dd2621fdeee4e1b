//! Goes through a pattern's generations one by one, for work that needs a look at each.

use super::{Cell, Moment, Stepper};
use crate::StepError;
use crate::engine::OpenTiles;
use crate::task::pause;

pub(crate) struct Phases<'a> {
    /// It does the stepping where tiles cannot: on a bounded grid, and under Larger than Life.
    stepper: &'a mut Stepper,
    pub tiles: OpenTiles,
    pub generation: u64,
}

impl<'a> Phases<'a> {
    /// Its cells must be listable.
    pub(crate) fn new(stepper: &'a mut Stepper, start: &Moment) -> Result<Self, StepError> {
        stepper.restore(start)?;
        let tiles = OpenTiles::new(stepper.automaton(), stepper.options(), &start.states)?;
        Ok(Self { stepper, tiles, generation: start.generation })
    }

    pub(crate) async fn advance(&mut self) -> Result<(), StepError> {
        if self.tiles.can_step() && !self.stepper.topology().is_bounded() {
            self.tiles.pass(1, self.is_odd())?;
            pause().await;
        } else {
            self.tiles.show(&self.stepper.reach(self.generation + 1).await?.states)?;
        }
        self.generation += 1;
        Ok(())
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.stepper.is_odd(self.generation)
    }

    /// Replaces `cells` with those of this generation, in no order.
    pub(crate) fn list(&self, cells: &mut Vec<Cell>) {
        cells.clear();
        self.tiles.list(cells);
    }
}
