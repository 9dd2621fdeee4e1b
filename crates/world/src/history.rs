//! What a world remembers of its past: figures for a graph, and small pictures for a time-lapse.

use std::sync::Arc;

use crate::balance::TICKS_PER_SECOND;
use crate::crisis::Crisis;
use crate::generate::USUAL_SIZE;
use crate::geometry::Cell;
use crate::people::Tier;
use crate::world::World;

/// When this many moments are kept, every other one is dropped and they come half as often.
const MAX_MOMENTS: usize = 128;

/// The world's figures at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// When.
    pub tick: u64,
    /// The food ratio, as a percentage.
    pub food_percent: u32,
    /// How many hamlets, villages, towns and cities stood.
    pub settlements: [u32; 4],
}

/// What one cell of a [`Frame`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// Open sea.
    Sea,
    /// Fertile land.
    Fertile,
    /// Barren land.
    Barren,
    /// Land under drought.
    Drought,
    /// Land under famine.
    Famine,
    /// A live cell of the sea's Life layer.
    SeaLife,
}

/// A small picture of the realm at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The figures at that moment.
    pub sample: Sample,
    /// Its width in cells: the realm's, or less for a large one.
    pub width: u32,
    /// Its height in cells.
    pub height: u32,
    /// Each settlement's place in the frame and its tier.
    pub settlements: Vec<(Cell, Tier)>,
    pub(crate) runs: Vec<(Ground, u16)>,
}

impl Frame {
    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Ground> {
        self.runs.iter().flat_map(|&(ground, length)| std::iter::repeat_n(ground, length.into()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    pub(crate) interval: u64,
    pub(crate) frames: Vec<Arc<Frame>>,
}

impl Default for History {
    fn default() -> Self {
        Self { interval: 2 * TICKS_PER_SECOND, frames: Vec::new() }
    }
}

impl World {
    /// The world's figures at even intervals from its start, and then now.
    pub fn history(&self) -> Vec<Sample> {
        self.history.frames.iter().map(|frame| frame.sample).chain([self.sample()]).collect()
    }

    /// Pictures of the realm at the same moments, all of one size.
    pub fn frames(&self) -> Vec<Frame> {
        self.history.frames.iter().map(|frame| Frame::clone(frame)).chain([self.frame()]).collect()
    }

    pub(crate) fn record_history(&mut self) {
        if !self.now.is_multiple_of(self.history.interval) {
            return;
        }
        let frame = Arc::new(self.frame());
        let History { interval, frames } = Arc::make_mut(&mut self.history);
        frames.push(frame);
        if frames.len() > MAX_MOMENTS {
            *interval *= 2;
            frames.retain(|frame| frame.sample.tick.is_multiple_of(*interval));
        }
    }

    fn sample(&self) -> Sample {
        Sample {
            tick: self.now,
            food_percent: self.food_percent(),
            settlements: Tier::ALL.map(|tier| self.count(tier) as u32),
        }
    }

    fn frame(&self) -> Frame {
        let realm = self.realm();
        let stride = (realm.width.max(realm.height) as u32).div_ceil(USUAL_SIZE.0 * 4 / 3).max(1);
        let [width, height] = [realm.width, realm.height].map(|side| (side as u32).div_ceil(stride));
        let stride = stride as i32;
        let mut afloat = self.sea.cells.iter().peekable();
        let mut runs: Vec<(Ground, u16)> = Vec::new();
        for y in 0..height as i32 {
            for x in 0..width as i32 {
                let cell = Cell::new(realm.x + x * stride, realm.y + y * stride);
                while afloat.next_if(|&&live| live < cell).is_some() {}
                let ground = if afloat.peek() == Some(&&cell) { Ground::SeaLife } else { self.ground(cell) };
                match runs.last_mut() {
                    Some((last, length)) if *last == ground && *length < u16::MAX => *length += 1,
                    _ => runs.push((ground, 1)),
                }
            }
        }
        let place = |at: Cell| Cell::new((at.x - realm.x) / stride, (at.y - realm.y) / stride);
        let settlements = self.settlements.iter().map(|town| (place(town.at), town.tier)).collect();
        Frame { sample: self.sample(), width, height, settlements, runs }
    }

    fn ground(&self, cell: Cell) -> Ground {
        let tile = self.tile(cell);
        match tile.active_crisis() {
            Some(Crisis::Drought) => Ground::Drought,
            Some(_) => Ground::Famine,
            None if tile.is_fertile() => Ground::Fertile,
            None if tile.land => Ground::Barren,
            None => Ground::Sea,
        }
    }
}
