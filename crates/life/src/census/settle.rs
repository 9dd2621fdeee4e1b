//! Runs a pattern and watches its population. When that looks regular, it tries to prove what the pattern does.

use super::ash::{Ash, Doubt};
use super::catalogue::Catalogue;
use super::growth::{self, Growth};
use super::streams;
use super::trend::{Series, Trend};
use crate::StepError;
use crate::analysis::{Moment, Stepper};

/// A population that has been level for this many generations is worth a quick look, which allows periods up to 4.
const LEVEL_GENERATIONS: u64 = 36;
const QUICK_LOOK: u64 = 4;
/// A generation that is looked at costs about this many that are not.
const LOOK_COST: u64 = 8;
/// A trend counts once it has repeated for this many generations.
const TREND_GENERATIONS: u64 = 96;
/// The periods that the last look allows, in a pattern of up to so many cells.
const LAST_LOOK: u64 = 64;
const LAST_LOOK_POPULATION: u64 = 100_000;
/// The longest period of a gun that is looked for without a hint.
const LONGEST_GUN: u64 = 1 << 14;
/// Growth is believed once a slow ship has had time to cross the starting pattern: this many generations for each cell.
const CROSSING_TIME: u64 = 16;

pub(crate) enum Fate {
    Settled(Ash),
    Growing(Growth),
}

impl Fate {
    /// Whether the pattern is sure never to repeat as a whole.
    pub(crate) fn never_repeats(&self) -> bool {
        !matches!(self, Self::Settled(ash) if ash.keeps_together())
    }
}

/// How closely to watch, and when to give up.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// The generations between counts of the population. It is even.
    pub stride: u64,
    /// Growth is not believed any earlier.
    pub growth_from: u64,
    pub population: u64,
    /// The most work, in the engines' units of about a nanosecond.
    pub work: u64,
}

pub(crate) struct Settler {
    pub stepper: Stepper,
    pub(super) catalogue: Catalogue,
    pub(super) patience: Patience,
    series: Series,
    work: u64,
    /// The generations from which each thing is next worth trying.
    next_look: u64,
    next_trend: u64,
    next_growth: u64,
    has_looked_while_level: bool,
}

impl Settler {
    /// On the unbounded plane, under the rule of `like`.
    pub(crate) fn new(like: &Stepper, patience: Patience) -> Result<Self, StepError> {
        Ok(Self {
            stepper: like.on_plane()?,
            catalogue: Catalogue::new(like.on_plane()?),
            patience,
            series: Series::default(),
            work: 0,
            next_look: 0,
            next_trend: 0,
            next_growth: 0,
            has_looked_while_level: false,
        })
    }

    pub(crate) async fn start(&mut self, moment: &Moment) -> Result<(), StepError> {
        self.stepper.restore(moment)?;
        // Pieces are always taken at an even generation, so that a flashing background is dead.
        if self.stepper.is_odd(moment.generation) {
            self.stepper.advance(1).await?;
        }
        let area = moment.states.bounds().and_then(|bounds| bounds.to_rect()).unwrap_or_default();
        self.next_growth = self.patience.growth_from.max(CROSSING_TIME.saturating_mul(area.width.max(area.height)));
        self.next_trend = 2 * TREND_GENERATIONS;
        self.next_look = 0;
        self.work = if moment.population() > self.patience.population { u64::MAX } else { 0 };
        self.has_looked_while_level = false;
        self.series.clear();
        self.series.push(self.stepper.population());
        Ok(())
    }

    /// What it has spent since the start.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.work > self.patience.work
    }

    /// Runs on to a generation, unless it finds the fate or gives up first.
    pub(crate) async fn watch(&mut self, until: u64) -> Result<Option<Fate>, StepError> {
        while self.stepper.generation() < until && !self.has_given_up() {
            self.stepper.advance(self.patience.stride).await?;
            let population = self.stepper.population();
            self.series.push(population);
            self.spend(self.patience.stride, population);
            if population > self.patience.population {
                self.work = u64::MAX;
            }
            if !self.has_given_up()
                && let Some(fate) = self.judge().await?
            {
                return Ok(Some(fate));
            }
        }
        Ok(None)
    }

    /// When the time is up, follows the trend without waiting for a better one.
    pub(crate) async fn last_trend(&mut self) -> Result<Option<Fate>, StepError> {
        if self.stepper.population() > self.patience.population {
            return Ok(None);
        }
        self.next_growth = 0;
        self.follow_trend().await
    }

    /// Then it tries whether the pattern has settled, though nothing hints at that.
    pub(crate) async fn last_proof(&mut self) -> Result<Option<Fate>, StepError> {
        for (longest, most_cells) in [(QUICK_LOOK, self.patience.population), (LAST_LOOK, LAST_LOOK_POPULATION)] {
            if self.stepper.population() <= most_cells
                && let Some(fate) = self.look(longest).await?
            {
                return Ok(Some(fate));
            }
        }
        Ok(None)
    }

    /// Then whether it is a gun that lies where the pattern began. Its population repeats only once the periods of the
    /// gun and of its ships line up, which may take far longer than the gun's own.
    pub(crate) async fn as_gun(&mut self, first: &Moment) -> Result<Option<Fate>, StepError> {
        let (start, stepper) = (self.stepper.moment(), &mut self.catalogue.stepper);
        let is_small = start.states.is_listable() && start.population() <= LAST_LOOK_POPULATION;
        let Some(area) = streams::extent(&first.states).filter(|_| is_small) else { return Ok(None) };
        let longest = (start.generation / 2).min(LONGEST_GUN);
        let Some(period) = streams::period_within(stepper, &start, area, longest).await? else { return Ok(None) };
        let later = stepper.future_of(&start, period).await?;
        Ok(streams::find(&mut self.catalogue, &start, &later).await?.map(Fate::Growing))
    }

    fn spend(&mut self, generations: u64, population: u64) {
        self.work = self.work.saturating_add(self.stepper.cost_of_generation(population).saturating_mul(generations));
    }

    async fn judge(&mut self) -> Result<Option<Fate>, StepError> {
        let generation = self.stepper.generation();
        let is_level = self.series.level_for * self.patience.stride >= LEVEL_GENERATIONS;
        self.has_looked_while_level &= is_level;
        if generation < self.next_look {
            return Ok(None);
        }
        if is_level && !self.has_looked_while_level {
            self.has_looked_while_level = true;
            return self.look(QUICK_LOOK).await;
        }
        if generation < self.next_trend {
            return Ok(None);
        }
        self.next_trend = generation + generation / 4;
        self.follow_trend().await
    }

    async fn follow_trend(&mut self) -> Result<Option<Fate>, StepError> {
        let (stride, generation) = (self.patience.stride, self.stepper.generation());
        let Some(Trend { period, length, gain }) = self.series.trend((TREND_GENERATIONS / stride) as usize) else {
            return Ok(None);
        };
        if gain == 0 {
            // The population may repeat sooner than the cells do, so the look lengthens as the trend lasts.
            return self.look((length * stride / 2).max(period * stride)).await;
        }
        if gain < 0 || generation < self.next_growth || 2 * length * stride < generation {
            return Ok(None);
        }
        self.next_growth = generation.saturating_mul(2);
        let moment = self.stepper.moment();
        if !moment.states.is_listable() {
            return Ok(None);
        }
        Ok(growth::find(&mut self.catalogue, moment, period * stride).await?.map(Fate::Growing))
    }

    async fn look(&mut self, longest: u64) -> Result<Option<Fate>, StepError> {
        let moment = self.stepper.moment();
        if !moment.states.is_listable() {
            return Ok(None);
        }
        self.spend(LOOK_COST * longest, moment.population());
        match Ash::of(&moment, longest, &mut self.catalogue).await? {
            Ok(ash) => return Ok(Some(Fate::Settled(ash))),
            Err(Doubt::Approaching(wait)) => {
                self.next_look = moment.generation + wait.min(moment.generation);
                self.has_looked_while_level = false;
            }
            Err(Doubt::Active) => {}
        }
        Ok(None)
    }
}
