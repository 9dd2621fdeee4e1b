//! An array that starts on a cache line. A vector that is stored across two lines takes twice as long.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

pub(super) struct Aligned<T> {
    items: Vec<T>,
    start: usize,
}

impl<T: Clone + Default> Aligned<T> {
    pub(super) fn zeros(len: usize) -> Self {
        let mut items = vec![T::default(); len + CACHE_LINE];
        let start = items.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        items.truncate(start + len);
        Self { items, start }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }
}
