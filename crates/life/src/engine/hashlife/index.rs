//! A hash table that holds only the numbers of things kept elsewhere.

use crate::engine::memory;

const MIN_SLOTS: usize = 1 << 8;
/// The look-ups whose cache misses are made to overlap.
pub(super) const GROUP: usize = 64;

/// Open addressing with linear probing, at most half full. A number is smaller than the table, so the top bits of its
/// slot are free to hold some of its hash: a probe seldom has to look at a thing that it does not want.
pub(super) struct Index {
    slots: Vec<u32>,
}

impl Index {
    /// An index of the things numbered from 1, given their hashes. It has room for half as many again, or more.
    pub(super) fn new(hashes: impl ExactSizeIterator<Item = u32> + Clone) -> Self {
        let mut index = Self { slots: memory::zeros((3 * hashes.len()).next_power_of_two().max(MIN_SLOTS)) };
        let mut ahead = hashes.clone().skip(GROUP / 2);
        for (hash, number) in hashes.zip(1..) {
            index.prefetch(ahead.next().unwrap_or(hash));
            if let Err(slot) = index.find(hash, |_| false) {
                index.put(slot, hash, number);
            }
        }
        index
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    pub(super) fn has_room_after(&self, number: u32) -> bool {
        (number as usize) < self.slots.len() / 2
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32) {
        memory::prefetch(&self.slots[(hash & self.mask()) as usize]);
    }

    /// The number that is probably wanted, from the first two slots that a search would try, or else 0.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u32) -> u32 {
        let mask = self.mask();
        let number = |at: u32| self.slots[(at & mask) as usize] ^ (hash & !mask);
        let best = number(hash).min(number(hash.wrapping_add(1)));
        std::hint::select_unpredictable(best <= mask, best, 0)
    }

    /// The number of the thing that `is_it`, or else the free slot where it belongs.
    #[inline(always)]
    pub(super) fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let mask = self.mask();
        let (mut at, tag) = (hash & mask, hash & !mask);
        loop {
            let slot = self.slots[at as usize];
            if slot == 0 {
                return Err(at as usize);
            }
            if slot ^ tag <= mask && is_it(slot ^ tag) {
                return Ok(slot ^ tag);
            }
            at = (at + 1) & mask;
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, slot: usize, hash: u32, number: u32) {
        self.slots[slot] = (hash & !self.mask()) | number;
    }
}
