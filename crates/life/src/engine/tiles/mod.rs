//! The tile engine, for patterns that do not repeat themselves.
//!
//! The plane is cut into 56×24 tiles, and only those in use exist. A pass advances four generations: a tile and a
//! four-cell margin from its neighbours fill the kernel's 64×32 window. If a pass leaves a band of four rows and its
//! margin as they were, the next pass would too, so the band sleeps until a change nearby wakes it. Still lifes and
//! periods 2 and 4 cost nothing.

mod alarms;
mod open;
mod plots;
mod reading;
mod sheet;
mod survey;

use num_bigint::BigUint;

use self::alarms::Alarms;
pub(crate) use self::open::OpenTiles;
pub(crate) use self::plots::{Activity, Plot, Plots};
use self::sheet::{LEAVES_PER_TILE, Sheet};
use super::workers::{Team, Workers};
use super::{Cost, Full, Setup, Slice, saturated};
use crate::analysis::Cell;
use crate::kernel::{ALL_BANDS, Awake, Isa, LANES, MARGIN, Ripple, StepTiles, Stretch, Walls};
use crate::{CellsBuilder, States};

const COST_PER_TILE: Cost = 100;
/// What a tile costs less for each band that it leaves out.
const COST_PER_BAND: Cost = 12;
const COST_PER_PASS: Cost = 120;
/// A pass also looks over the sleeping tiles, this many for a unit of cost.
const SLEEPERS_PER_COST: usize = 8;
/// What a pattern costs under Life if all of it is awake.
pub(super) const COST_PER_LEAF_AND_GENERATION: f64 = COST_PER_TILE as f64 / LEAVES_PER_TILE / MARGIN as f64;
/// A slice goes on a little to leave a multiple of this many generations, which spares HashLife some short leaps.
const ROUND: u64 = 64;
/// Tiles are placed with 64-bit coordinates. From a root of this level, no run lives to reach their end.
const MAX_LEVEL: u32 = 62;
/// Fewer tiles than this are never swept.
const SWEEP_FROM: usize = 64;

pub(super) struct Tiles {
    sheet: Sheet,
    /// The tiles of the last pass, and those of their ripples that have yet to raise their alarms.
    awake: Vec<Awake>,
    unheard: Vec<Ripple>,
    /// The bands that it stepped in all.
    stepped_bands: u64,
    alarms: Alarms,
    /// The length and phase of the last pass. Tiles sleep only through passes of the same kind.
    last_pass: Option<(u32, bool)>,
    sweep_at: usize,
}

impl Tiles {
    /// Whether the cells are near enough to the origin for this engine.
    pub(super) fn reach(states: &States) -> bool {
        states.level() <= MAX_LEVEL
    }

    pub(super) fn new(planes: usize, states: &States, memory: u64) -> Result<Self, Full> {
        let sheet = Sheet::new(states, planes, memory)?;
        let sweep_at = next_sweep(&sheet);
        let (awake, unheard, alarms) = Default::default();
        let mut tiles = Self { sheet, awake, unheard, stepped_bands: 0, alarms, last_pass: None, sweep_at };
        tiles.list_all();
        Ok(tiles)
    }

    /// Forgets the last pass, after the sheet has been emptied.
    fn restart(&mut self) {
        self.awake.clear();
        self.stepped_bands = 0;
        self.alarms.clear();
        (self.last_pass, self.sweep_at) = (None, next_sweep(&self.sheet));
    }

    /// Changes a cell, and wakes the tiles whose windows show it.
    fn set(&mut self, cell: Cell) -> Result<(), Full> {
        self.sheet.set(cell)?;
        // Without a last pass, the next one wakes every tile anyway.
        if self.last_pass.is_some() {
            let margin = i64::from(MARGIN);
            for (right, down) in [(-margin, -margin), (margin, -margin), (-margin, margin), (margin, margin)] {
                self.alarms.raise(self.sheet.tile_with(cell.x + right, cell.y + down)?, ALL_BANDS);
            }
        }
        Ok(())
    }

    /// What a generation of these cells costs, once the tiles that can have gone to sleep.
    pub(super) fn trial(setup: &Setup, workers: &mut Workers, states: &States, memory: u64, odd: bool) -> Option<f64> {
        let mut tiles = Self::reach(states).then(|| Self::new(setup.program.planes(), states, memory))?.ok()?;
        let mut pass = || tiles.pass(setup, MARGIN, odd, Team::ALONE).ok();
        pass()?;
        let cost = pass()?.unwrap_or(0);
        Some((cost / workers.speed_up(cost)) as f64 / f64::from(MARGIN))
    }

    pub(super) fn states(&self) -> States {
        self.sheet.states()
    }

    pub(super) fn population(&self, isa: Isa) -> u64 {
        self.sheet.population(isa)
    }

    /// With a count of the population now and then, which looks at the sleeping tiles too.
    pub(super) fn cost_of_generation(&self, setup: &Setup) -> Cost {
        let awake = self.awake.len().next_multiple_of(LANES) as Cost;
        COST_PER_TILE * setup.program.weight() * awake / Cost::from(MARGIN) + self.sheet.len() as Cost
    }

    pub(super) fn fingerprints(&self, isa: Isa) -> Vec<u64> {
        self.sheet.fingerprints(isa)
    }

    pub(super) fn add_occupied(&self, builder: &mut CellsBuilder) {
        self.sheet.add_occupied(builder);
    }

    /// About how many leaves [`Tiles::states`] would have.
    pub(super) fn leaves(&self) -> u64 {
        (self.sheet.len() as f64 * LEAVES_PER_TILE) as u64
    }

    pub(super) fn step(
        &mut self,
        setup: &Setup,
        workers: &mut Workers,
        wanted: &BigUint,
        odd: bool,
    ) -> Result<Slice, Full> {
        let (pass, passes) = (self.cost_of_pass(setup), saturated(wanted).div_ceil(MARGIN.into()));
        let budget = workers.next_slice(pass);
        let slice = workers.run(pass, passes, |team| self.run(setup, team, budget, wanted, odd))?;
        let speed_up = if workers.are_starting() { 1 } else { workers.speed_up(self.cost_of_pass(setup)) };
        Ok(Slice { cost: slice.cost / speed_up, ..slice })
    }

    fn run(&mut self, setup: &Setup, team: Team, budget: Cost, wanted: &BigUint, odd: bool) -> Result<Slice, Full> {
        let (most, mut done, mut cost) = (saturated(wanted), 0, 0);
        let is_round = |left: u64| left % ROUND < MARGIN.into();
        while done < most && (cost < budget || cost < budget + budget / 2 && !is_round(most - done)) {
            // Only the last pass can be short, so every pass starts in the same phase.
            let generations = (most - done).min(MARGIN.into()) as u32;
            match self.pass(setup, generations, odd, team) {
                Err(Full) if done == 0 => return Err(Full),
                Err(Full) => break,
                Ok(None) => return Ok(Slice { generations: wanted - (wanted - done) % generations, cost }),
                Ok(Some(spent)) => (done, cost) = (done + u64::from(generations), cost + spent),
            }
        }
        Ok(Slice { generations: done.into(), cost })
    }

    /// Advances by up to [`MARGIN`] generations, and returns the cost. There is none if every tile sleeps through it.
    fn pass(&mut self, setup: &Setup, generations: u32, odd: bool, team: Team) -> Result<Option<Cost>, Full> {
        self.wake(setup.isa, (generations, setup.program.phase(odd)))?;
        if self.awake.is_empty() {
            return Ok(None);
        }
        let cost = self.cost_of_pass(setup);
        let Sheet { now, next, around, places, planes, .. } = &mut self.sheet;
        let stretch = Stretch { program: &setup.program, from_odd: odd, generations };
        let walls = setup.topology.is_walled().then(|| Walls { area: setup.topology.rect(0), places });
        let (awake, unheard) = (&self.awake, &mut self.unheard);
        // Tile 0 stands for the missing ones, whose alarms wait until they have been made.
        let (to, alarms) = (&mut next[*planes..], &mut self.alarms.all()[1..]);
        let job = StepTiles { stretch, from: now, around, walls, awake, unheard, to, alarms, first: 1 };
        match team.parts_for(cost) {
            1 => job.run_on(setup.isa),
            // Every tile reads only the last pass, so the result is the same however they are shared out.
            parts => team.each(job.cut(parts), |part| part.run_on(setup.isa)),
        }
        std::mem::swap(now, next);
        Ok(Some(cost))
    }

    fn cost_of_pass(&self, setup: &Setup) -> Cost {
        let whole = COST_PER_TILE * setup.program.weight() * self.awake.len().next_multiple_of(LANES) as Cost;
        let left_out = u64::from(ALL_BANDS.count_ones()) * self.awake.len() as u64 - self.stepped_bands;
        let saved = COST_PER_BAND * setup.program.weight_of_rows() * left_out;
        COST_PER_PASS + whole - saved + (self.sheet.len() / SLEEPERS_PER_COST) as Cost
    }

    /// Lists the tiles that a pass must step, making those that are missing.
    fn wake(&mut self, isa: Isa, pass: (u32, bool)) -> Result<(), Full> {
        if self.last_pass.take() != Some(pass) {
            self.wake_all();
        }
        for (tile, ripple) in self.awake.iter().zip(&self.unheard).filter(|(_, ripple)| **ripple != Ripple::NONE) {
            for direction in (0..9).filter(|&direction| ripple.bands(direction) != 0) {
                self.alarms.raise(self.sheet.neighbour(tile.number, direction)?, ripple.bands(direction));
            }
        }
        self.stepped_bands = self.alarms.answer(isa, &mut self.awake);
        if self.sheet.len() >= self.sweep_at {
            self.sheet.sweep(&mut self.awake);
            self.sweep_at = next_sweep(&self.sheet);
            self.alarms.fit(self.sheet.len());
        }
        self.unheard.resize(self.awake.len(), Ripple::NONE);
        self.last_pass = Some(pass);
        Ok(())
    }

    /// Acts as if every tile had just changed, and every live cell had just appeared.
    fn wake_all(&mut self) {
        self.list_all();
        self.unheard.clear();
        for &Awake { number, .. } in &self.awake {
            self.alarms.raise(number, ALL_BANDS);
            self.unheard.push(self.sheet.occupied(number as usize).ripple());
        }
    }

    fn list_all(&mut self) {
        self.awake.clear();
        self.awake.extend((1..self.sheet.len() as u32).map(|number| Awake::new(number, ALL_BANDS)));
        self.stepped_bands = u64::from(ALL_BANDS.count_ones()) * self.awake.len() as u64;
    }
}

/// Gliders leave empty tiles behind. They are swept when the sheet has doubled, or has used half of the room left.
fn next_sweep(sheet: &Sheet) -> usize {
    let room = sheet.capacity.saturating_sub(sheet.len());
    sheet.len() + (sheet.len() + SWEEP_FROM).min(room / 2).max(sheet.len() / 16)
}
