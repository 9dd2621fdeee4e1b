//! The figures that hobbyists give for an oscillator or a spaceship.

use super::transitions::UsedBlocks;
use crate::analysis::{Cell, Moment, Orientation, Phases, Repeat, cells_of, shift_between};
use crate::engine::saturated;
use crate::{Automaton, Cells, CellsBuilder};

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
    period: u64,
    moves: bool,
    strobes: bool,
    orientations: Vec<Orientation>,
    changes: u64,
    changed: CellsBuilder,
    modulus: u64,
    blocks: Option<UsedBlocks>,
}

impl Measurer {
    pub(super) fn new(automaton: &Automaton, repeat: &Repeat, blocks: Option<UsedBlocks>) -> Self {
        Self {
            first: repeat.start.clone(),
            period: repeat.period,
            moves: repeat.shift != (0, 0),
            strobes: automaton.strobes(),
            orientations: Orientation::all_for(automaton),
            changes: 0,
            changed: CellsBuilder::new(),
            modulus: repeat.period,
            blocks,
        }
    }

    pub(super) fn add(&mut self, phase: &Phases) {
        let time = phase.generation - self.first.generation;
        if let Some(blocks) = &mut self.blocks {
            blocks.add(phase, time == 0);
        }
        if time == 0 {
            return;
        }
        for (x, y, rows) in phase.tiles.changes() {
            self.changes += rows.iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
            if !self.moves {
                self.changed.add_column(x, y, &rows);
            }
        }
        if time < self.modulus && self.may_be_turned_at(time) && self.is_first_turned(phase) {
            self.modulus = time;
        }
    }

    /// A turn or a reflection that is done 2, 3, 4 or 6 times changes nothing.
    fn may_be_turned_at(&self, time: u64) -> bool {
        let is_in_step = !self.strobes || time.is_multiple_of(2);
        is_in_step && [2, 3, 4, 6].into_iter().any(|turns| time.checked_mul(turns) == Some(self.period))
    }

    fn is_first_turned(&self, phase: &Phases) -> bool {
        if phase.tiles.population() != self.first.population() {
            return false;
        }
        let (first, mut cells) = (cells_of(&self.first.states), Vec::new());
        phase.list(&mut cells);
        cells.sort_unstable();
        self.orientations.iter().any(|orientation| {
            let mut turned: Vec<Cell> = first.iter().map(|&cell| orientation.apply(cell)).collect();
            turned.sort_unstable();
            shift_between(&turned, &cells).is_some()
        })
    }

    pub(super) fn finish(self) -> Measures {
        let count = |cells: &Cells| saturated(&cells.population()) as f64;
        let changed = self.changed.finish();
        let volatility = count(&changed) / count(&changed.union(&self.first.states.occupied()));
        Measures {
            heat: self.changes as f64 / self.period as f64,
            volatility: (!self.moves).then_some(volatility),
            modulus: self.modulus,
            rule_range: self.blocks.and_then(|blocks| blocks.rule_range()),
        }
    }
}
