//! Seeded randomness, split by purpose.
//!
//! A stream is named by the world's seed, a purpose and a key (usually the tick), so there is no generator state to
//! save, and a new use of chance never reshuffles an old one.

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::model::{Cell, Rect};

/// The numbers are part of every seed's map: add to them, never renumber.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Coast = 1,
    Static = 2,
    Isles = 3,
    Soil = 4,
    Founding = 5,
    Names = 6,
    Drought = 7,
    Famine = 8,
    Plague = 9,
    Wash = 10,
    Lava = 11,
    Schedule = 12,
    Deck = 13,
    Guns = 14,
    Realm = 15,
    Bot = 16,
    Landing = 17,
    Peoples = 18,
    Contagion = 19,
    Counsel = 20,
    LateGlider = 21,
    Homelands = 22,
    PlaceNames = 23,
    Settling = 24,
    Growing = 25,
    Disasters = 26,
    DisasterDeck = 27,
    Trouble = 28,
}

impl Purpose {
    pub(crate) fn seed(self, world_seed: u64) -> u64 {
        mix(world_seed, self as u64)
    }
}

/// Folds `value` into `state` so that every input bit reaches every output bit (SplitMix64's finaliser).
pub(crate) fn mix(state: u64, value: u64) -> u64 {
    let mut bits = state.rotate_left(23).wrapping_add(value.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(world_seed: u64, purpose: Purpose, key: u64) -> Self {
        Self(Pcg32::new(mix(purpose.seed(world_seed), key), purpose as u64))
    }

    /// A number from 0 up to, but not including, `limit`.
    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(limit)) >> 32) as u32
    }

    /// A number from `low` to `high`, both included.
    pub(crate) fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as u32) as i32
    }

    pub(crate) fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    pub(crate) fn cell_in(&mut self, area: Rect) -> Cell {
        let x = area.x + self.below(area.width as u32) as i32;
        Cell::new(x, area.y + self.below(area.height as u32) as i32)
    }

    /// A cell in the disc of this radius.
    pub(crate) fn cell_near(&mut self, centre: Cell, radius: i32) -> Cell {
        loop {
            let cell = self.cell_in(Rect::around(centre, radius));
            if centre.within(radius, cell) {
                return cell;
            }
        }
    }
}
