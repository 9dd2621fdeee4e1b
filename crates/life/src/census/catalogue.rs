//! What each cluster is. Most of a soup's ash has been seen before, so the answers are kept.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::separate::separate;
use super::track::Track;
use crate::StepError;
use crate::analysis::{Cell, Moment, Namer, Shift, Stepper};
use crate::analysis::{area_of, cells_of, divisors, normalised, shift_between, states_of};

/// Once the kept clusters have this many cells, they are set aside. Those that are not asked for again by the next time go.
const MOST_KEPT_CELLS: usize = 1 << 14;
/// A cluster with more cells than this, over all its phases, is not taken apart.
const MOST_SEPARATED_CELLS: u64 = 1 << 21;

/// A cluster that repeats by itself. Its places are counted from its first cell.
pub(crate) struct Piece {
    pub cells: Vec<Cell>,
    pub track: Track,
    pub parts: Vec<Part>,
}

impl Piece {
    /// The apgcode of each object.
    pub(super) fn codes(&self) -> impl Iterator<Item = Arc<str>> {
        self.parts.iter().map(|part| part.apgcode.clone())
    }
}

/// One object of a piece.
pub(crate) struct Part {
    pub apgcode: Arc<str>,
    pub cells: Vec<Cell>,
    pub track: Track,
}

/// A piece, and where its first cell is.
#[derive(Clone)]
pub(crate) struct Placed {
    pub piece: Arc<Piece>,
    pub origin: Shift,
}

impl Placed {
    pub(super) fn track(&self) -> Track {
        self.piece.track.moved(self.origin)
    }
}

pub(super) struct Catalogue {
    /// On the unbounded plane. Anyone may use it between calls.
    pub stepper: Stepper,
    namer: Namer,
    kept: FxHashMap<Vec<Cell>, Arc<Piece>>,
    kept_cells: usize,
    set_aside: FxHashMap<Vec<Cell>, Arc<Piece>>,
    key: Vec<Cell>,
}

impl Catalogue {
    pub(super) fn new(stepper: Stepper) -> Self {
        let namer = Namer::new(stepper.automaton());
        let (kept, set_aside) = Default::default();
        Self { stepper, namer, kept, kept_cells: 0, set_aside, key: Vec::new() }
    }

    /// The cluster as a piece, if it repeats within `longest` generations. The answer never depends on what was asked
    /// before. Where the background flashes, `generation` must be one that the universe counts as even.
    pub(super) async fn look_up(
        &mut self,
        cluster: &[Cell],
        generation: u64,
        longest: u64,
    ) -> Result<Option<Placed>, StepError> {
        let (origin, cells) = normalised(cluster);
        self.key.clear();
        self.key.extend(cells);
        let piece = match self.kept.get(&self.key) {
            Some(piece) => piece.clone(),
            None => {
                let Some(piece) = self.recall_or_study(generation, longest).await? else { return Ok(None) };
                self.keep(&piece);
                piece
            }
        };
        Ok((piece.track.period <= longest).then_some(Placed { piece, origin }))
    }

    async fn recall_or_study(&mut self, generation: u64, longest: u64) -> Result<Option<Arc<Piece>>, StepError> {
        if let Some(piece) = self.set_aside.remove(&self.key) {
            return Ok(Some(piece));
        }
        let start = Moment { generation, states: states_of(self.key.iter().copied()) };
        let Some((period, shift)) = self.period_of(&start, longest).await? else { return Ok(None) };
        Ok(Some(Arc::new(self.study(&start, Track::new(period, shift)).await?)))
    }

    fn keep(&mut self, piece: &Arc<Piece>) {
        self.kept_cells += self.key.len();
        if self.kept_cells > MOST_KEPT_CELLS {
            (self.set_aside, self.kept_cells) = (std::mem::take(&mut self.kept), 0);
        } else {
            self.kept.insert(self.key.clone(), piece.clone());
        }
    }

    async fn period_of(&mut self, start: &Moment, longest: u64) -> Result<Option<(u64, Shift)>, StepError> {
        let wanted = start.population();
        self.stepper.restore(start)?;
        for period in 1..=longest {
            self.stepper.advance(1).await?;
            let population = self.stepper.population();
            if population == 0 {
                break;
            }
            if population == wanted
                && let Some(shift) = self.stepper.recurrence(start, &self.stepper.moment())
            {
                return Ok(Some((period, shift)));
            }
        }
        Ok(None)
    }

    /// Goes once round the period.
    async fn study(&mut self, start: &Moment, mut track: Track) -> Result<Piece, StepError> {
        let is_separated = start.population().saturating_mul(track.period) <= MOST_SEPARATED_CELLS;
        let mut phases = Vec::new();
        self.stepper.restore(start)?;
        for time in 0..=track.period {
            let generation = start.generation + time;
            let phase = cells_of(&self.stepper.reach(generation).await?.states);
            track.cover(area_of(&phase), time);
            if is_separated {
                phases.push(phase);
            } else {
                self.namer.consider(&phase, self.stepper.is_odd(generation));
            }
        }
        let cells = self.key.clone();
        let parts = if is_separated {
            let objects = separate(&self.stepper, start.generation, phases);
            objects.iter().map(|phases| self.part(phases, start.generation)).collect()
        } else {
            let apgcode = self.namer.finish(track.period, track.shift, cells.len()).into();
            vec![Part { apgcode, cells: cells.clone(), track }]
        };
        Ok(Piece { cells, track, parts })
    }

    /// An object may repeat sooner than its cluster does.
    fn part(&mut self, phases: &[Vec<Cell>], first: u64) -> Part {
        let periods = divisors(phases.len() as u64 - 1).into_iter();
        let mut periods = periods.filter(|period| period.is_multiple_of(self.stepper.beat()));
        let repeat = periods.find_map(|period| Some((period, shift_between(&phases[0], &phases[period as usize])?)));
        let (period, shift) = repeat.expect("an object repeats when its cluster does");
        let mut track = Track::new(period, shift);
        for (time, phase) in (0..period).zip(phases) {
            track.cover(area_of(phase), time);
            self.namer.consider(phase, self.stepper.is_odd(first + time));
        }
        Part { apgcode: self.namer.finish(period, shift, phases[0].len()).into(), cells: phases[0].clone(), track }
    }
}
