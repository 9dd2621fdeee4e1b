//! When ash came to be. It is run backwards, as periodic things can be, and compared with what really happened.

use std::collections::BTreeMap;

use super::ash::Ash;
use crate::analysis::{Cell, Moment, Shift, Stepper, moved, states_of};
use crate::{States, StepError};

/// Periodic things at one generation, by their period and shift.
pub(super) struct Periodic {
    generation: u64,
    groups: Vec<(u64, Shift, States)>,
}

impl Periodic {
    pub(super) fn of_ash(ash: &Ash) -> Self {
        let mut groups: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
        for placed in &ash.pieces {
            let track = placed.piece.track;
            groups.entry((track.period, track.shift)).or_default().extend(moved(&placed.piece.cells, placed.origin));
        }
        let groups = groups.into_iter().map(|((period, shift), cells)| (period, shift, states_of(cells)));
        Self { generation: ash.generation, groups: groups.collect() }
    }

    pub(super) fn single(generation: u64, period: u64, shift: Shift, states: States) -> Self {
        Self { generation, groups: vec![(period, shift, states)] }
    }

    /// As they would have been at an earlier generation, had they always been there.
    async fn earlier(&self, generation: u64, stepper: &mut Stepper) -> Result<States, StepError> {
        let back = self.generation - generation;
        let mut all = States::default();
        for (period, (right, down), states) in &self.groups {
            let periods = back.div_ceil(*period);
            let now = Moment { generation: self.generation, states: states.clone() };
            let phase = stepper.future_of(&now, periods * period - back).await?.states;
            let periods = -i128::from(periods);
            all = all.overlaid(&phase.translated(periods * i128::from(*right), periods * i128::from(*down)));
        }
        Ok(all)
    }

    /// The generation from which `fits` holds for the real cells and these. It is a binary search, so of several times
    /// at which they come to fit it may find any.
    pub(super) async fn since(
        &self,
        first: &Moment,
        stepper: &mut Stepper,
        fits: fn(&States, &States) -> bool,
    ) -> Result<u64, StepError> {
        if fits(&first.states, &self.earlier(first.generation, stepper).await?) {
            return Ok(first.generation);
        }
        let (mut before, mut after) = (first.clone(), self.generation);
        while after - before.generation > 1 {
            let middle = stepper.future_of(&before, (after - before.generation) / 2).await?;
            if fits(&middle.states, &self.earlier(middle.generation, stepper).await?) {
                after = middle.generation;
            } else {
                before = middle;
            }
        }
        Ok(after)
    }
}

/// Whether the real cells have the object's, and none that touch it.
pub(super) fn stands_clear(real: &States, object: &States) -> bool {
    let cells = object.occupied();
    let touched = (0..9).fold(cells.clone(), |all, place| all.union(&cells.translated(place % 3 - 1, place / 3 - 1)));
    real.map(|plane| plane.intersection(&touched)) == *object
}
