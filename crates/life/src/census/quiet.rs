//! The quick way to a small soup's objects. Ships that fly off are taken out, and then the tiles only have to fall asleep.
//!
//! That proves what [`Ash`](super::ash::Ash) does, for periods that divide a pass, with no count of the population and
//! no tree of cells. Any other soup is left to the [`Settler`].
//!
//! Several soups run side by side. All that is decided about one depends on that soup alone.

use std::sync::Arc;

use super::Settler;
use super::catalogue::Catalogue;
use super::clusters::clusters_of;
use super::departures::Departures;
use super::flight::FlightTest;
use crate::analysis::{Cell, Moment, Stepper, moved, states_of};
use crate::engine::{Activity, Cycle, OpenTiles, Plot, Plots};
use crate::task::pause;
use crate::{States, StepError, Topology};

/// The generations between two looks for ships, and for a longer period. The commonest periods divide it.
const LOOK_EVERY: u64 = 48;
const MAX_GENERATIONS: u64 = 1 << 14;
/// In the engines' units of about a nanosecond.
const MAX_WORK: u64 = 1 << 24;
const _: () = assert!(2 * MAX_GENERATIONS < Plots::REACH);

pub(crate) enum Outcome {
    /// The apgcode of each object.
    Settled(Vec<Arc<str>>),
    /// It seems to have settled by then, with a period that keeps tiles awake.
    Repeats(Moment),
    Unknown,
}

pub(crate) struct QuietWatch {
    plots: Plots,
    flight: FlightTest,
}

/// One of the soups that are being run.
struct Soup {
    departures: Departures,
    cycle: Cycle<u64>,
    stage: Stage,
    work: u64,
}

enum Stage {
    /// It needs no attention before this generation.
    RunningUntil(u64),
    Asleep,
    Over(Outcome),
}

impl QuietWatch {
    /// For soups that start at an even generation, under a rule that tiles can step.
    pub(crate) fn new(like: &Stepper) -> Result<Option<Self>, StepError> {
        let empty = || OpenTiles::new(like.automaton(), like.options(), &States::default());
        let (tiles, flight) = (empty()?, FlightTest::new(empty()?));
        Ok(tiles.can_step().then(|| Self { plots: Plots::new(tiles), flight }))
    }

    /// What becomes of each soup, and what it has cost.
    pub(crate) async fn run(
        &mut self,
        starts: &[Vec<Cell>],
        settler: &mut Settler,
    ) -> Result<Vec<(Outcome, u64)>, StepError> {
        let (catalogue, mut soups) = (&mut settler.catalogue, Vec::with_capacity(starts.len()));
        self.plots.reset(starts.len());
        for (index, start) in starts.iter().enumerate() {
            self.plots.plot(index).set(moved(start, OpenTiles::MIDDLE))?;
            let stage = Stage::RunningUntil(LOOK_EVERY);
            soups.push(Soup { departures: Departures::default(), cycle: Cycle::new(), stage, work: 0 });
        }
        let mut generation = 0;
        while let Some(stop) = soups.iter().filter_map(Soup::next_stop).min() {
            while generation < stop {
                self.plots.pass(OpenTiles::PASS, false)?;
                generation += OpenTiles::PASS;
                pause().await;
            }
            let activity = generation.is_multiple_of(LOOK_EVERY).then(|| self.plots.activity());
            for (index, soup) in soups.iter_mut().enumerate().filter(|(_, soup)| soup.next_stop() == Some(stop)) {
                let (plot, activity) = (self.plots.plot(index), activity.as_ref().map(|all| all[index]));
                soup.stage = soup.attend(plot, activity, generation, catalogue, &mut self.flight).await?;
            }
        }
        self.census(soups, catalogue).await
    }

    /// Only the soups that are asleep are left on the tiles.
    async fn census(&mut self, soups: Vec<Soup>, catalogue: &mut Catalogue) -> Result<Vec<(Outcome, u64)>, StepError> {
        let ashes: Vec<_> = (0..soups.len()).map(|index| cells_on(&self.plots.plot(index))).collect();
        let mut stirred: Vec<_> = ashes.iter().map(|cells| Vec::with_capacity(2 * cells.len())).collect();
        for generation in 0..OpenTiles::PASS - 1 {
            self.plots.pass(1, generation % 2 == 1)?;
            self.plots.list_new_places(&mut stirred);
        }
        let mut outcomes = Vec::with_capacity(soups.len());
        for ((soup, cells), stirred) in soups.into_iter().zip(ashes).zip(stirred) {
            let outcome = match soup.stage {
                Stage::Over(outcome) => outcome,
                _ => name_objects(clusters_of(cells, stirred, 2), &soup.departures, catalogue).await?,
            };
            outcomes.push((outcome, soup.work));
            pause().await;
        }
        Ok(outcomes)
    }
}

impl Soup {
    fn next_stop(&self) -> Option<u64> {
        if let Stage::RunningUntil(generation) = self.stage { Some(generation) } else { None }
    }

    /// There is an `activity` when a look is due.
    async fn attend(
        &mut self,
        mut plot: Plot<'_>,
        activity: Option<Activity>,
        generation: u64,
        catalogue: &mut Catalogue,
        flight: &mut FlightTest,
    ) -> Result<Stage, StepError> {
        if let Some(Activity { cost, changes }) = activity {
            self.work += cost * (LOOK_EVERY / OpenTiles::PASS);
            let Some(changes) = changes else { return Ok(Stage::Asleep) };
            if self.cycle.period(&changes, LOOK_EVERY).is_some() {
                self.departures.put_all_back(&mut plot, generation, catalogue).await?;
                let states = states_of(cells_on(&plot));
                plot.clear();
                return Ok(Stage::Over(Outcome::Repeats(Moment { generation, states })));
            }
            if generation >= MAX_GENERATIONS || self.work >= MAX_WORK {
                plot.clear();
                return Ok(Stage::Over(Outcome::Unknown));
            }
            self.departures.take_out(&mut plot, generation, catalogue, flight).await?;
        }
        let safe_for = self.departures.keep_clear(&mut plot, generation, catalogue).await?;
        let next_look = (generation + 1).next_multiple_of(LOOK_EVERY);
        Ok(Stage::RunningUntil(next_look.min(generation.saturating_add(safe_for))))
    }
}

fn cells_on(plot: &Plot) -> Vec<Cell> {
    /// Most soups leave fewer cells than this.
    const USUAL_CELLS: usize = 128;
    let mut cells = Vec::with_capacity(USUAL_CELLS);
    plot.list(Topology::UNBOUNDED.rect(0), &mut cells);
    cells
}

async fn name_objects(
    clusters: Vec<Vec<Cell>>,
    departures: &Departures,
    catalogue: &mut Catalogue,
) -> Result<Outcome, StepError> {
    let mut codes = Vec::with_capacity(2 * clusters.len());
    codes.extend(departures.codes());
    for cluster in clusters {
        let Some(placed) = catalogue.look_up(&cluster, 0, OpenTiles::PASS).await? else { return Ok(Outcome::Unknown) };
        codes.extend(placed.piece.codes());
    }
    Ok(Outcome::Settled(codes))
}
