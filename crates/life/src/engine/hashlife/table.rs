//! Things that are each stored once and known by their numbers.

use std::hint::select_unpredictable;

use crate::engine::memory::{self, Unused};
use crate::engine::workers::Workers;

const MIN_SLOTS: usize = 1 << 8;
/// The look-ups whose cache misses are made to overlap.
const GROUP: usize = 64;
/// From this many entries on, another thread clears the memory for the next ones, so many at a time.
const LARGE: usize = 1 << 20;
const CLEARED: usize = 1 << 18;

pub(in crate::engine) trait Entry: Copy {
    type Key: Copy + Default + PartialEq;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u32;
}

/// The entries in the order in which they came, and a hash table of their numbers. Entry 0 has the default key.
///
/// The table is open-addressed with linear probing, and at most half full. A number is smaller than the table, so the
/// top bits of its slot are free to hold some of its hash: a probe seldom looks at an entry that it does not want.
pub(super) struct Table<T> {
    pub entries: Vec<T>,
    slots: Vec<u32>,
    /// The most memory that the entries may come to need.
    most_bytes: u64,
    /// The entries before this place have had their memory cleared.
    cleared: usize,
}

impl<T: Entry> Table<T> {
    pub(super) fn new(first: T, most_bytes: u64) -> Self {
        Self { entries: vec![first], slots: vec![0; MIN_SLOTS], most_bytes, cleared: 0 }
    }

    /// The memory in use, and that which the slots take when they next grow.
    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.entries[..]) as u64 + 2 * size_of_val(&self.slots[..]) as u64
    }

    /// Keeps some cleared memory ahead of the entries, if there is a thread to spare.
    pub(super) fn clear_ahead(&mut self, workers: &mut Workers) {
        let len = self.entries.len();
        if len >= LARGE && len + CLEARED > self.cleared {
            let end = len + 2 * CLEARED;
            let unused = Unused::of(&self.entries, self.cleared..end);
            workers.in_background(|| unused.clear());
            self.cleared = end;
        }
    }

    /// Makes the slots afresh, with room for at least half as many entries again.
    #[cold]
    pub(super) fn index(&mut self) {
        self.slots = Vec::new();
        self.slots = memory::zeros((3 * self.entries.len()).next_power_of_two().max(MIN_SLOTS));
        let mut hashes = [0; GROUP];
        for first in (1..self.entries.len()).step_by(GROUP) {
            let group = first..self.entries.len().min(first + GROUP);
            for (hash, entry) in hashes.iter_mut().zip(&self.entries[group.clone()]) {
                *hash = T::hash(entry.key());
                self.prefetch_slot(*hash);
            }
            for (&hash, number) in hashes.iter().zip(group) {
                if let Err(slot) = self.find(hash, |_| false) {
                    self.put(slot, hash, number as u32);
                }
            }
        }
    }

    pub(super) fn number(&mut self, key: &T::Key) -> u32 {
        self.find_or_add(key, T::hash(key))
    }

    /// Many numbers at once. A look-up misses the cache at its slot and again at its entry, so a group of them fetches
    /// its slots together, then its entries together, and only then compares.
    pub(super) fn numbers(&mut self, keys: &[T::Key], numbers: &mut Vec<u32>) {
        numbers.resize(keys.len(), 0);
        let (mut hashes, mut misses) = ([0; GROUP], [0; GROUP]);
        for (keys, numbers) in keys.chunks(GROUP).zip(numbers.chunks_mut(GROUP)) {
            for (hash, key) in hashes.iter_mut().zip(keys) {
                *hash = T::hash(key);
                self.prefetch_slot(*hash);
            }
            for (number, &hash) in numbers.iter_mut().zip(&hashes) {
                *number = self.guess(hash);
                memory::prefetch(&self.entries[*number as usize]);
            }
            let mut missed = 0;
            for (index, (&number, key)) in numbers.iter().zip(keys).enumerate() {
                misses[missed % GROUP] = index as u8;
                missed += usize::from(self.entries[number as usize].key() != key);
            }
            for index in misses[..missed].iter().map(|&index| usize::from(index)) {
                numbers[index] = self.find_or_add(&keys[index], hashes[index]);
            }
        }
    }

    #[inline(always)]
    fn find_or_add(&mut self, key: &T::Key, hash: u32) -> u32 {
        if *key == T::Key::default() {
            return 0;
        }
        self.find(hash, |number| self.entries[number as usize].key() == key).unwrap_or_else(|slot| {
            let number = self.entries.len() as u32;
            memory::push(&mut self.entries, T::new(*key), self.most_bytes);
            self.put(slot, hash, number);
            if self.entries.len() > self.slots.len() / 2 {
                self.index();
            }
            number
        })
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    fn prefetch_slot(&self, hash: u32) {
        memory::prefetch(&self.slots[(hash & self.mask()) as usize]);
    }

    /// The number that is probably wanted, from the first two slots that a search would try, or else 0.
    #[inline(always)]
    fn guess(&self, hash: u32) -> u32 {
        let mask = self.mask();
        let number = |at: u32| self.slots[(at & mask) as usize] ^ (hash & !mask);
        let best = number(hash).min(number(hash.wrapping_add(1)));
        select_unpredictable(best <= mask, best, 0)
    }

    /// The number of the entry that `is_it`, or else the free slot where it belongs.
    #[inline(always)]
    fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Result<u32, usize> {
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
    fn put(&mut self, slot: usize, hash: u32, number: u32) {
        self.slots[slot] = (hash & !self.mask()) | number;
    }
}
