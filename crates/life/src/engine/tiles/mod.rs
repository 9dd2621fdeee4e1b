//! The tile engine, for patterns that do not repeat themselves.
//!
//! The plane is cut into 48×48 tiles, and only those in use exist. A pass advances eight generations: a tile and an
//! eight-cell margin from its neighbours fill the kernel's 64×64 window. If a pass leaves a tile's window as it was, the
//! next pass would too, so the tile sleeps until a change nearby wakes it. Still lifes and periods 2, 4 and 8 cost
//! nothing.

mod sheet;
mod workers;

use num_bigint::BigUint;

use self::sheet::{LEAVES_PER_TILE, NOWHERE, Sheet};
pub(super) use self::workers::Workers;
use super::{Cost, Full, SLICE, Setup, Slice, saturated};
use crate::Cells;
use crate::grid::set_bits;
use crate::kernel::{Isa, MARGIN, Reach, ReachOfCells, StepTiles, Stretch};

const COST_PER_TILE: Cost = 80;
const COST_PER_PASS: Cost = 40;
/// A pass also looks over the sleeping tiles, this many for a unit of cost.
const SLEEPERS_PER_COST: usize = 16;
/// What a pattern costs if all of it is awake.
pub(super) const COST_PER_LEAF_AND_GENERATION: f64 = (COST_PER_TILE / LEAVES_PER_TILE / MARGIN as u64) as f64;
/// A slice on several threads is longer, because it starts by waking them.
const SHARED_SLICE: Cost = 6 * SLICE;
/// Tiles are placed with 64-bit coordinates. From a root of this level, no run lives to reach their end.
const MAX_LEVEL: u32 = 62;
/// Fewer tiles than this are never swept.
const SWEEP_FROM: usize = 64;
/// The alarms that are looked at together.
const GROUP: usize = 64;

pub(super) struct Tiles {
    sheet: Sheet,
    /// The tiles of the last pass, and whose windows each of them changed.
    awake: Vec<u32>,
    reaches: Vec<Reach>,
    /// One for each tile that the next pass needs, and zero at any other time.
    alarms: Vec<u8>,
    /// The length and phase of the last pass. Tiles sleep only through passes of the same kind.
    last_pass: Option<(u32, bool)>,
    sweep_at: usize,
}

impl Tiles {
    /// Whether the cells are near enough to the origin for this engine.
    pub(super) fn reach(cells: &Cells) -> bool {
        cells.level() <= MAX_LEVEL
    }

    pub(super) fn new(cells: &Cells, memory: u64) -> Result<Self, Full> {
        let sheet = Sheet::new(cells, memory)?;
        let sweep_at = next_sweep(&sheet);
        Ok(Self { sheet, awake: Vec::new(), reaches: Vec::new(), alarms: Vec::new(), last_pass: None, sweep_at })
    }

    pub(super) fn cells(&self) -> Cells {
        self.sheet.cells()
    }

    /// About how many leaves [`Tiles::cells`] would have.
    pub(super) fn leaves(&self) -> u64 {
        self.sheet.len() as u64 * LEAVES_PER_TILE
    }

    pub(super) fn step(
        &mut self,
        setup: &Setup,
        workers: &mut Workers,
        wanted: &BigUint,
        odd: bool,
    ) -> Result<Slice, Full> {
        match workers.for_tiles(self.awake.len()) {
            Some(pool) => pool.install(|| self.run(setup, wanted, odd, workers::share)),
            None => self.run(setup, wanted, odd, |isa, job| isa.run(job)),
        }
    }

    fn run(&mut self, setup: &Setup, wanted: &BigUint, odd: bool, pass: fn(Isa, StepTiles<'_>)) -> Result<Slice, Full> {
        // The length of a slice steers `auto`, so it must not depend on whether there are threads.
        let budget = if Workers::are_worth(self.awake.len()) { SHARED_SLICE } else { SLICE };
        let (most, mut done, mut cost) = (saturated(wanted), 0, 0);
        while done < most && cost < budget {
            // Only the last pass can be short, so every pass starts in the same phase.
            let generations = (most - done).min(MARGIN.into()) as u32;
            match self.wake(setup.isa, (generations, setup.program.phase(odd))) {
                Err(Full) if done == 0 => return Err(Full),
                Err(Full) => break,
                Ok(()) if self.awake.is_empty() => {
                    return Ok(Slice { generations: wanted - (wanted - done) % generations, cost });
                }
                Ok(()) => {}
            }
            let Sheet { now, next, around, .. } = &mut self.sheet;
            let stretch = Stretch { program: &setup.program, from_odd: odd, generations };
            let (awake, reaches) = (&self.awake, &mut self.reaches);
            pass(setup.isa, StepTiles { stretch, from: now, around, awake, reaches, to: next, first: 0 });
            std::mem::swap(now, next);
            done += u64::from(generations);
            cost += COST_PER_PASS + COST_PER_TILE * awake.len() as Cost + (now.len() / SLEEPERS_PER_COST) as Cost;
        }
        Ok(Slice { generations: done.into(), cost })
    }

    /// Lists the tiles that a pass must step, making those that are missing.
    fn wake(&mut self, isa: Isa, pass: (u32, bool)) -> Result<(), Full> {
        self.alarms.resize(self.sheet.len(), 0);
        if self.last_pass.take() != Some(pass) {
            self.alarms.fill(1);
            self.awake.clear();
            self.awake.extend(1..self.sheet.len() as u32);
            self.reaches.resize(self.awake.len(), 0);
            isa.run(ReachOfCells(&self.sheet.now[1..], &mut self.reaches));
        }
        self.raise_alarms()?;
        if self.sheet.len() >= self.sweep_at {
            let kept = self.sheet.sweep(|number| self.alarms[number] != 0);
            self.alarms = [0].into_iter().chain(kept.into_iter().map(|number| self.alarms[number])).collect();
            self.sweep_at = next_sweep(&self.sheet);
        }
        self.answer_alarms();
        self.last_pass = Some(pass);
        Ok(())
    }

    fn raise_alarms(&mut self) -> Result<(), Full> {
        self.alarms[NOWHERE as usize] = 0;
        for (&number, &reach) in self.awake.iter().zip(&self.reaches) {
            // Which neighbours a change reaches is too random for branches.
            let alarms = &mut self.alarms[..];
            for (direction, &other) in self.sheet.around[number as usize].iter().enumerate() {
                alarms[other as usize] |= (reach >> direction & 1) as u8;
            }
            if std::mem::take(&mut alarms[NOWHERE as usize]) != 0 {
                for direction in set_bits(reach.into()) {
                    if self.sheet.around[number as usize][direction as usize] == NOWHERE {
                        self.sheet.neighbour(number, direction as usize)?;
                        self.alarms.push(1);
                    }
                }
            }
        }
        Ok(())
    }

    fn answer_alarms(&mut self) {
        self.awake.clear();
        self.alarms.resize(self.sheet.len().next_multiple_of(GROUP), 0);
        for (alarms, first) in self.alarms.as_chunks_mut::<GROUP>().0.iter_mut().zip((0..).step_by(GROUP)) {
            // The product gathers the low bit of each of eight bytes in its top byte.
            let gathered = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let raised = alarms.as_chunks().0.iter().rev().fold(0, |raised, eight| raised << 8 | gathered(eight));
            self.awake.extend(set_bits(raised).map(|bit| first + bit));
            alarms.fill(0);
        }
        self.reaches.resize(self.awake.len(), 0);
    }
}

/// Gliders leave empty tiles behind. They are swept when the sheet has doubled, or has used half of the room left.
fn next_sweep(sheet: &Sheet) -> usize {
    let room = sheet.capacity.saturating_sub(sheet.len());
    sheet.len() + (sheet.len() + SWEEP_FROM).min(room / 2).max(sheet.len() / 16)
}
