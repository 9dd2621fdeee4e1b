//! The figures that hobbyists give for an oscillator or a spaceship.

use super::transitions::UsedBlocks;
use crate::analysis::{Cell, Moment, Orientation, Repeat, cells_of, shift_between};
use crate::engine::saturated;
use crate::{Automaton, Cells, States};

/// What one period of a still life, an oscillator or a spaceship shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// The cells that change in a generation, on average.
    pub heat: f64,
    /// Of the cells that it ever occupies, the share that change. A spaceship has none.
    pub volatility: Option<f64>,
    /// Its *mod*: the generations until it has its shape again, perhaps turned or reflected.
    pub modulus: u64,
    /// The least and the greatest rule in which it does the very same, in Hensel's letters or as `MAP`. Larger than Life
    /// and rule files have none.
    pub rule_range: Option<(Automaton, Automaton)>,
}

/// Takes the generations of one period in turn.
pub(super) struct Measurer {
    first: Moment,
    first_is_odd: bool,
    period: u64,
    moves: bool,
    strobes: bool,
    orientations: Vec<Orientation>,
    previous: States,
    changes: u64,
    changed: Cells,
    modulus: u64,
    blocks: Option<UsedBlocks>,
}

impl Measurer {
    pub(super) fn new(automaton: &Automaton, repeat: &Repeat, first_is_odd: bool, blocks: Option<UsedBlocks>) -> Self {
        Self {
            first: repeat.start.clone(),
            first_is_odd,
            period: repeat.period,
            moves: repeat.shift != (0, 0),
            strobes: automaton.strobes(),
            orientations: Orientation::all_for(automaton),
            previous: repeat.start.states.clone(),
            changes: 0,
            changed: Cells::new(),
            modulus: repeat.period,
            blocks,
        }
    }

    pub(super) fn add(&mut self, phase: &Moment) {
        let time = phase.generation - self.first.generation;
        if time == 0 {
            return;
        }
        let differences = self.previous.differences(&phase.states);
        self.changes += saturated(&differences.population());
        if !self.moves {
            self.changed = self.changed.union(&differences);
        }
        if let Some(blocks) = &mut self.blocks {
            blocks.add(&phase.states, self.first_is_odd != (time % 2 == 1));
        }
        if time < self.modulus && self.may_be_turned_at(time) && self.is_first_turned(phase) {
            self.modulus = time;
        }
        self.previous = phase.states.clone();
    }

    /// A turn or a reflection that is done 2, 3, 4 or 6 times changes nothing.
    fn may_be_turned_at(&self, time: u64) -> bool {
        let is_in_step = !self.strobes || time.is_multiple_of(2);
        is_in_step && [2, 3, 4, 6].into_iter().any(|turns| time.checked_mul(turns) == Some(self.period))
    }

    fn is_first_turned(&self, phase: &Moment) -> bool {
        if phase.population() != self.first.population() {
            return false;
        }
        let (first, cells) = (cells_of(&self.first.states), cells_of(&phase.states));
        self.orientations.iter().any(|orientation| {
            let mut turned: Vec<Cell> = first.iter().map(|&cell| orientation.apply(cell)).collect();
            turned.sort_unstable();
            shift_between(&turned, &cells).is_some()
        })
    }

    pub(super) fn finish(self) -> Measures {
        let count = |cells: &Cells| saturated(&cells.population()) as f64;
        let volatility = count(&self.changed) / count(&self.changed.union(&self.first.states.occupied()));
        Measures {
            heat: self.changes as f64 / self.period as f64,
            volatility: (!self.moves).then_some(volatility),
            modulus: self.modulus,
            rule_range: self.blocks.and_then(|blocks| blocks.rule_range()),
        }
    }
}
