//! The quick way to a small soup's objects. Ships that fly off are taken out, and then the tiles only have to fall asleep.
//!
//! That proves what [`Ash`](super::ash::Ash) does, for periods that divide a pass, with no count of the population and
//! no tree of cells. Any other soup is left to the [`Settler`].

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::Settler;
use super::catalogue::Catalogue;
use super::clusters::clusters_of;
use super::departures::Departures;
use crate::analysis::{Cell, Moment, Stepper, moved};
use crate::engine::{Cycle, OpenTiles};
use crate::task::pause;
use crate::{States, StepError, Topology};

/// The generations between two looks for ships, and for a longer period. The commonest periods divide it.
const LOOK_EVERY: u64 = 48;
const MAX_GENERATIONS: u64 = 1 << 14;
/// In the engines' units of about a nanosecond.
const MAX_WORK: u64 = 1 << 24;

pub(crate) enum Outcome {
    /// The apgcode of each object.
    Settled(Vec<Arc<str>>),
    /// It seems to have settled by then, with a period that keeps tiles awake.
    Repeats(Moment),
    Unknown,
}

pub(crate) struct QuietWatch {
    tiles: OpenTiles,
    departures: Departures,
    /// What the last soup has cost.
    pub work: u64,
}

impl QuietWatch {
    /// For soups that start at an even generation, under a rule that tiles can step.
    pub(crate) fn new(like: &Stepper) -> Result<Option<Self>, StepError> {
        let empty = || OpenTiles::new(like.automaton(), like.options(), &States::default());
        let watch = Self { tiles: empty()?, departures: Departures::new(empty()?), work: 0 };
        Ok(watch.tiles.can_step().then_some(watch))
    }

    pub(crate) async fn run(&mut self, soup: &[Cell], settler: &mut Settler) -> Result<Outcome, StepError> {
        let catalogue = &mut settler.catalogue;
        self.tiles.clear();
        self.tiles.set(moved(soup, OpenTiles::MIDDLE))?;
        self.departures.clear();
        self.work = 0;
        let (mut generation, mut cycle) = (0, Cycle::new());
        while generation < MAX_GENERATIONS && self.work < MAX_WORK {
            let safe_for = self.departures.keep_clear(&mut self.tiles, generation, catalogue).await?;
            let stop = (generation + 1).next_multiple_of(LOOK_EVERY).min(generation.saturating_add(safe_for));
            while generation < stop {
                match self.tiles.pass(OpenTiles::PASS, false)? {
                    Some(cost) => (generation, self.work) = (generation + OpenTiles::PASS, self.work + cost),
                    None => return self.census(catalogue).await,
                }
            }
            if generation.is_multiple_of(LOOK_EVERY) {
                if cycle.period(&self.hash_of_changes(), LOOK_EVERY).is_some() {
                    self.departures.put_all_back(&mut self.tiles, generation, catalogue).await?;
                    return Ok(Outcome::Repeats(Moment { generation, states: self.tiles.states() }));
                }
                self.departures.take_out(&mut self.tiles, generation, catalogue).await?;
                pause().await;
            }
        }
        Ok(Outcome::Unknown)
    }

    fn hash_of_changes(&self) -> u64 {
        self.tiles.changes().fold(0, |sum: u64, changes| {
            let mut hasher = FxHasher::default();
            changes.hash(&mut hasher);
            sum.wrapping_add(hasher.finish())
        })
    }

    /// The tiles are asleep.
    async fn census(&mut self, catalogue: &mut Catalogue) -> Result<Outcome, StepError> {
        let mut cells = Vec::with_capacity(self.tiles.population() as usize);
        self.tiles.list(Topology::UNBOUNDED.rect(0), &mut cells);
        let mut stirred = Vec::with_capacity(2 * cells.len());
        for generation in 0..OpenTiles::PASS - 1 {
            self.tiles.pass(1, generation % 2 == 1)?;
            self.tiles.list_new_places(&mut stirred);
        }
        let clusters = clusters_of(cells, stirred, 2);
        let mut codes = Vec::with_capacity(2 * clusters.len());
        codes.extend(self.departures.codes());
        for cluster in clusters {
            let Some(placed) = catalogue.look_up(&cluster, 0, OpenTiles::PASS).await? else {
                return Ok(Outcome::Unknown);
            };
            codes.extend(placed.piece.codes());
        }
        Ok(Outcome::Settled(codes))
    }
}
