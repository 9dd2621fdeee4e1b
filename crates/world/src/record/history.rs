//! Figures for a graph, and small pictures for a time-lapse.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_repr::{Deserialize_repr, Serialize_repr};

use crate::context::Context;
use crate::hazards::sea::Sea;
use crate::land::Map;
use crate::land::generate::USUAL_SIZE;
use crate::model::{Cell, Crisis, Rect, TICKS_PER_SECOND, Tier, Tile};
use crate::people::People;
use crate::rules::Rules;

/// When this many moments are kept, every other one is dropped and they come half as often.
const MAX_MOMENTS: usize = 128;

/// The world's figures at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// When.
    pub tick: u64,
    /// The food ratio, as a percentage.
    pub food_percent: u32,
    /// How many hamlets, villages, towns and cities stood.
    pub settlements: [u32; 4],
}

impl Sample {
    pub(crate) fn new(map: &Map, people: &People, cx: &Context) -> Self {
        Self {
            tick: cx.now,
            food_percent: people.food_percent(map, cx),
            settlements: Tier::ALL.map(|tier| people.count(tier) as u32),
        }
    }
}

/// What one cell of a [`Frame`] shows.
// A save holds a variant's number, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr)]
#[repr(u8)]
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

impl Ground {
    fn of(tile: Tile, rules: &Rules) -> Self {
        match tile.active_crisis() {
            Some(Crisis::Drought) => Self::Drought,
            Some(_) => Self::Famine,
            None if rules.is_fertile(tile) => Self::Fertile,
            None if tile.land => Self::Barren,
            None => Self::Sea,
        }
    }
}

/// A small picture of the realm at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// How many cells of this realm lie between two cells of its frames.
    #[doc(hidden)]
    pub fn stride(realm: Rect) -> u32 {
        (realm.width.max(realm.height) as u32).div_ceil(USUAL_SIZE.0 * 4 / 3).max(1)
    }

    pub(crate) fn new(map: &Map, people: &People, sea: &Sea, cx: &Context) -> Self {
        let realm = map.realm();
        let stride = Self::stride(realm);
        let [width, height] = [realm.width, realm.height].map(|side| (side as u32).div_ceil(stride));
        let stride = stride as i32;
        let mut afloat = sea.cells.iter().peekable();
        let mut runs: Vec<(Ground, u16)> = Vec::new();
        for y in 0..height as i32 {
            for x in 0..width as i32 {
                let cell = Cell::new(realm.x + x * stride, realm.y + y * stride);
                while afloat.next_if(|&&live| live < cell).is_some() {}
                let ground =
                    if afloat.peek() == Some(&&cell) { Ground::SeaLife } else { Ground::of(map.tile(cell), &cx.rules) };
                match runs.last_mut() {
                    Some((last, length)) if *last == ground && *length < u16::MAX => *length += 1,
                    _ => runs.push((ground, 1)),
                }
            }
        }
        let place = |at: Cell| Cell::new((at.x - realm.x) / stride, (at.y - realm.y) / stride);
        let settlements = people.settlements.iter().map(|town| (place(town.at), town.tier)).collect();
        Self { sample: Sample::new(map, people, cx), width, height, settlements, runs }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct History {
    pub(crate) interval: u64,
    pub(crate) frames: Arc<Vec<Arc<Frame>>>,
}

impl Default for History {
    fn default() -> Self {
        Self { interval: 2 * TICKS_PER_SECOND, frames: Arc::default() }
    }
}

impl History {
    /// Keeps this moment, if one is due.
    pub(crate) fn record(&mut self, map: &Map, people: &People, sea: &Sea, cx: &Context) {
        if !cx.now.is_multiple_of(self.interval) {
            return;
        }
        let frames = Arc::make_mut(&mut self.frames);
        frames.push(Arc::new(Frame::new(map, people, sea, cx)));
        if frames.len() > MAX_MOMENTS {
            self.interval *= 2;
            frames.retain(|frame| frame.sample.tick.is_multiple_of(self.interval));
        }
    }
}
