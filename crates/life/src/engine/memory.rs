//! Large arrays and the hints that make random access to them quick. This is the crate's only unsafe code.

use std::ops::Range;

/// A huge page on x86-64, and the size from which an array asks for them.
const HUGE_PAGE: usize = 2 << 20;
/// An array that must stay smaller than this cannot afford the unused part of a huge page.
const ROOMY: u64 = 16 * HUGE_PAGE as u64;

/// Appends to an array that may become as large as `most_bytes`.
#[inline(always)]
pub(super) fn push<T: Copy>(items: &mut Vec<T>, item: T, most_bytes: u64) {
    if items.len() == items.capacity() && cfg!(target_os = "linux") {
        reserve_all(items, most_bytes);
    }
    items.push(item);
}

/// On Linux, room that is not written to costs nothing, and an array that has all it can need is never copied.
#[cold]
fn reserve_all<T: Copy>(items: &mut Vec<T>, most_bytes: u64) {
    if size_of_val(&items[..]) < HUGE_PAGE / 8 || address_space_is_limited() {
        return;
    }
    let most = usize::try_from(most_bytes).unwrap_or(usize::MAX) / size_of::<T>();
    // The system refuses more than it has, however little of that would be used.
    let mut sizes = (0..usize::BITS).map(|halvings| most >> halvings).take_while(|&size| size > 2 * items.len());
    let mut larger = Vec::new();
    if sizes.any(|size| larger.try_reserve_exact(size).is_ok()) {
        if most_bytes >= ROOMY {
            prefer_huge_pages(&mut larger);
        }
        larger.extend_from_slice(items);
        *items = larger;
    }
}

/// Under `ulimit -v` or `-d`, room counts whether or not it is used, and reserving it would starve all else.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library cannot read a process's limits")]
fn address_space_is_limited() -> bool {
    [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().any(|resource| {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the call only writes to `limit`, which outlives it.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur != libc::RLIM_INFINITY
    })
}

#[cfg(not(target_os = "linux"))]
fn address_space_is_limited() -> bool {
    false
}

/// Memory that an array is about to grow into. The system clears each page when it is first written to, which can take a
/// quarter of a run, and another thread can have that done beforehand.
pub(super) struct Unused {
    addresses: Range<usize>,
}

impl Unused {
    /// What the array has of these places, beyond its items.
    pub(super) fn of<T>(items: &Vec<T>, places: Range<usize>) -> Self {
        let address =
            |place: usize| items.as_ptr().addr() + place.clamp(items.len(), items.capacity()) * size_of::<T>();
        Self { addresses: address(places.start)..address(places.end) }
    }

    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "no safe interface gives this advice about a Vec")]
    pub(super) fn clear(self) {
        let first = self.addresses.start / HUGE_PAGE * HUGE_PAGE;
        // A page at a time, so that the array's own thread never waits for long.
        for page in (first..self.addresses.end.saturating_sub(HUGE_PAGE - 1)).step_by(HUGE_PAGE) {
            // SAFETY: this advice changes neither the contents nor the protection of any memory, whatever lies at that
            // address by now. If it is refused, the memory works as before.
            unsafe { libc::madvise(std::ptr::without_provenance_mut(page), HUGE_PAGE, libc::MADV_POPULATE_WRITE) };
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn clear(self) {
        let _ = self.addresses;
    }
}

/// An array of zeros that may be large.
pub(super) fn zeros(len: usize) -> Vec<u32> {
    let mut items = Vec::with_capacity(len);
    prefer_huge_pages(&mut items);
    items.resize(len, 0);
    items
}

/// With small pages, a table of 100 MB costs 25,000 page faults, and a miss in the page cache on nearly every look-up.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "no safe interface gives this advice about a Vec")]
fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    let room = items.spare_capacity_mut();
    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let whole_pages = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE;
    if whole_pages > 0 {
        // SAFETY: the range lies inside the vector's own allocation. This advice changes neither its contents nor its
        // protection, and if it is refused the memory works as before.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), whole_pages * HUGE_PAGE, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &mut Vec<T>) {}

/// Starts to bring an item into the cache, so that several misses overlap.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the intrinsic is only safe inside a function marked with its target feature")]
#[inline(always)]
pub(super) fn prefetch<T>(item: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) };
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) fn prefetch<T>(_: &T) {}
