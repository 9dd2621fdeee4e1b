//! A hash table that holds only the numbers of things kept elsewhere.

use crate::engine::memory;

const MIN_SLOTS: usize = 1 << 8;

/// Open addressing with linear probing, at most half full. A number is smaller than the table, so the top bits of its
/// slot are free to hold some of its hash: a probe seldom has to look at a thing that it does not want.
pub(super) struct Index {
    slots: Vec<u32>,
}

impl Index {
    /// An index of the things numbered from 1, given their hashes. It has room for as many again.
    pub(super) fn new(hashes: impl ExactSizeIterator<Item = u64>) -> Self {
        let mut index = Self { slots: memory::zeros((3 * hashes.len()).next_power_of_two().max(MIN_SLOTS)) };
        for (hash, number) in hashes.zip(1..) {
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

    /// The number in the first slot that a search would try. It is usually the one that is wanted, if there is one.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> u32 {
        let number = self.slots[(hash as u32 & self.mask()) as usize] ^ (hash as u32 & !self.mask());
        if number <= self.mask() { number } else { 0 }
    }

    /// The number of the thing that `is_it`, or else the free slot where it belongs.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let mask = self.mask();
        let (mut at, tag) = (hash as u32 & mask, hash as u32 & !mask);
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
    pub(super) fn put(&mut self, slot: usize, hash: u64, number: u32) {
        self.slots[slot] = (hash as u32 & !self.mask()) | number;
    }
}
