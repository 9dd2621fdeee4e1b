//! One generation of Larger than Life. Most steps are plain loops along a row, which the compiler turns into vectors.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

use super::Sums;
use super::aligned::Aligned;
use super::patch::{Extent, Patch, is_empty};
use crate::Rect;
use crate::automaton::RangeRule;
use crate::kernel::Job;

/// A running sum goes along a row in this many strands, each of which adds up as many cells at a time.
const STRANDS: usize = 32;

/// An entry of the table of sums, counted from a neighbourhood's top-left.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    x: usize,
    y: usize,
}

/// The corners of the neighbourhood with its middle cell, in fours: two to add and two to subtract. A square has one.
pub(super) fn corners(rule: &RangeRule) -> Vec<[Corner; 4]> {
    let range = rule.range as i32;
    let has = |dx, dy| i32::from((dx, dy) == (0, 0) || rule.has_neighbour(dx, dy));
    let (mut added, mut subtracted) = (Vec::new(), Vec::new());
    for dy in -range..=range + 1 {
        for dx in -range..=range + 1 {
            let factor = has(dx, dy) - has(dx - 1, dy) - has(dx, dy - 1) + has(dx - 1, dy - 1);
            let corner = Corner { x: (dx + range) as usize, y: (dy + range) as usize };
            let list = if factor > 0 { &mut added } else { &mut subtracted };
            list.extend(std::iter::repeat_n(corner, factor.unsigned_abs() as usize));
        }
    }
    // A pair that is left over is taken with one that cancels out.
    let second = |pair: &[Corner]| pair.get(1).copied().unwrap_or(Corner { x: 0, y: 0 });
    added
        .chunks(2)
        .zip(subtracted.chunks(2))
        .map(|(more, less)| [more[0], second(more), less[0], second(less)])
        .collect()
}

/// For state 0 and for state 1, some counts, with the middle cell, at which a cell is in state 1 next.
pub(super) struct Favoured([Range<u32>; 2]);

/// The rule as it acts on the cells that differ from the background.
pub(super) fn favoured(rule: &RangeRule, odd: bool) -> Vec<Favoured> {
    let (before, after, size) = (rule.background(odd), rule.background(!odd), rule.size());
    let [empty, alive] = [false, true].map(|is_alive| {
        let is_favoured = |&neighbours: &u32| {
            rule.next(is_alive != before, if before { size - neighbours } else { neighbours }) != after
        };
        let mut intervals: Vec<Range<u32>> = Vec::new();
        for count in (0..=size).filter(is_favoured).map(|neighbours| neighbours + u32::from(is_alive)) {
            match intervals.last_mut().filter(|last| last.end == count) {
                Some(last) => last.end += 1,
                None => intervals.push(count..count + 1),
            }
        }
        intervals
    });
    let nth = |intervals: &[Range<u32>], index: usize| intervals.get(index).cloned().unwrap_or_default();
    (0..empty.len().max(alive.len())).map(|index| Favoured([nth(&empty, index), nth(&alive, index)])).collect()
}

/// A sum that wraps. Differences of sums are still right, as long as a neighbourhood's count fits.
trait Sum: Copy + Default + Ord + From<u8> {
    fn wrapped(count: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! sums {
    ($($number:ty),*) => {$(
        impl Sum for $number {
            #[inline(always)]
            fn wrapped(count: u32) -> Self {
                count as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

sums!(u8, u16, u32);

/// Makes the next patch, over an area.
pub(super) struct Generation<'a> {
    pub sums: &'a Sums,
    pub area: Rect,
    pub odd: bool,
    /// Memory to use again.
    pub cells: Vec<u8>,
}

impl Job for Generation<'_> {
    type Output = Patch;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Patch {
        // The narrower the sums, the more of them fit in a vector.
        match self.sums.rule.size() + 1 {
            _ if cfg!(target_arch = "wasm32") => self.with::<S, u32>(simd),
            ..=0xff => self.with::<S, u8>(simd),
            0x100..=0xffff => self.with::<S, u16>(simd),
            _ => self.with::<S, u32>(simd),
        }
    }
}

impl Generation<'_> {
    #[inline(always)]
    fn with<S: Simd, T: Sum>(self, simd: S) -> Patch {
        let Self { sums, area, odd, mut cells } = self;
        let (width, range) = (area.width as usize, sums.rule.range as usize);
        let size = width * area.height as usize;
        // A vector that doubled its room could pass the memory cap.
        cells.reserve_exact(size.saturating_sub(cells.len()));
        cells.resize(size, 0);
        let mut table = Table::<T>::new(width + 2 * range, 2 * range + 2);
        let (mut counts, mut copy) = (vec![T::default(); width], vec![0; width]);
        let (favoured, mut extent) = (&sums.favoured[usize::from(odd)], Extent::NONE);
        for taken in 0..area.height as usize + 2 * range {
            sums.read_row(area.x - range as i64, area.y - range as i64 + taken as i64, table.input());
            table.take_row(simd, sums.rule.states > 2);
            let Some(y) = taken.checked_sub(2 * range) else { continue };
            let next = &mut cells[y * width..][..width];
            if table.is_level() {
                next.fill(0);
                continue;
            }
            let before = sums.row(area.x, area.y + y as i64, &mut copy);
            // A square under one interval for each state needs no pass but this.
            if let ([corners], [intervals]) = (&sums.corners[..], &favoured[..]) {
                mark_at_once(intervals, before, table.at(y, corners, width), next);
            } else {
                table.count(y, &sums.corners, &mut counts);
                mark(favoured, before, &counts, next);
            }
            if sums.rule.states > 2 {
                decay(before, next, (sums.rule.states - 1) as u8);
            }
            extent.add_row(y, next);
        }
        Patch::with_extent(area, cells, extent)
    }
}

/// [`Favoured`] for sums of one size: the least count, and how many there are.
#[derive(Clone, Copy)]
struct Test<T> {
    from_empty: (T, T),
    from_alive: (T, T),
}

impl<T: Sum> Test<T> {
    #[inline(always)]
    fn new(Favoured([empty, alive]): &Favoured) -> Self {
        let wrapped = |counts: &Range<u32>| (T::wrapped(counts.start), T::wrapped(counts.end - counts.start));
        Self { from_empty: wrapped(empty), from_alive: wrapped(alive) }
    }

    #[inline(always)]
    fn next(self, state: u8, count: T) -> u8 {
        let has = |(least, length): (T, T)| count.minus(least) < length;
        u8::from((state == 0) & has(self.from_empty) | (state == 1) & has(self.from_alive))
    }
}

#[inline(always)]
fn mark_at_once<T: Sum>(favoured: &Favoured, before: &[u8], [a, b, c, d]: [&[T]; 4], next: &mut [u8]) {
    let (test, width) = (Test::new(favoured), next.len());
    let (before, a, b, c, d) = (&before[..width], &a[..width], &b[..width], &c[..width], &d[..width]);
    for x in 0..width {
        next[x] = test.next(before[x], a[x].plus(b[x]).minus(c[x]).minus(d[x]));
    }
}

#[inline(always)]
fn mark<T: Sum>(favoured: &[Favoured], before: &[u8], counts: &[T], next: &mut [u8]) {
    next.fill(0);
    for favoured in favoured {
        let test = Test::new(favoured);
        for ((next, &state), &count) in next.iter_mut().zip(before).zip(counts) {
            *next |= test.next(state, count);
        }
    }
}

/// An occupied cell that is not favoured goes on to its next state.
#[inline(always)]
fn decay(before: &[u8], next: &mut [u8], last_state: u8) {
    for (next, &state) in next.iter_mut().zip(before) {
        let is_dying = (*next == 0) & (state != 0) & (state != last_state);
        *next |= if is_dying { state.wrapping_add(1) } else { 0 };
    }
}

/// For each cell, the live ones above it and to its left. Only the rows that one row of cells needs are kept, in a ring.
struct Table<T> {
    ring: Aligned<T>,
    stride: usize,
    rows: usize,
    taken: usize,
    /// How many of the latest rows of cells were empty.
    empty_rows: usize,
    /// A row of `width` cells, after [`STRANDS`] zeros and one for the table's first column.
    cells: Aligned<u8>,
    width: usize,
}

impl<T: Sum> Table<T> {
    fn new(width: usize, rows: usize) -> Self {
        let stride = (width + 1).next_multiple_of(STRANDS);
        let (ring, cells) = (Aligned::zeros(stride * rows), Aligned::zeros(STRANDS + stride));
        Self { ring, stride, rows, taken: 0, empty_rows: rows, cells, width }
    }

    /// Where the next row of cells goes.
    #[inline(always)]
    fn input(&mut self) -> &mut [u8] {
        &mut self.cells[STRANDS + 1..][..self.width]
    }

    #[inline(always)]
    fn take_row<S: Simd>(&mut self, simd: S, has_dying: bool) {
        self.empty_rows = if is_empty(&self.cells) { self.empty_rows + 1 } else { 0 };
        self.taken += 1;
        if self.is_level() {
            return;
        }
        if has_dying {
            for cell in self.cells.iter_mut() {
                *cell = u8::from(*cell == 1);
            }
        }
        let places = [self.taken - 1, self.taken].map(|row| row % self.rows * self.stride);
        let [above, row] = self.ring.get_disjoint_mut(places.map(|at| at..at + self.stride)).expect("two rows differ");
        let mut strands = [T::default(); STRANDS];
        let pairs = row.as_chunks_mut::<STRANDS>().0.iter_mut().zip(above.as_chunks::<STRANDS>().0);
        let back = |cells: usize| self.cells[STRANDS - cells..][..self.stride].as_chunks::<STRANDS>().0;
        let nearest = back(0).iter().zip(back(1)).zip(back(2).iter().zip(back(3)));
        let mut before = [u8x32::splat(simd, 0); 3];
        for ((row, above), ((a, b), (c, d))) in pairs.zip(nearest) {
            // For each place, how many of the four, the eight and so on up to it are alive.
            let fours = u8x32::load_array_ref(simd, a)
                + u8x32::load_array_ref(simd, b)
                + u8x32::load_array_ref(simd, c)
                + u8x32::load_array_ref(simd, d);
            let eights = fours + before[0].slide::<{ STRANDS - 4 }>(fours);
            let sixteens = eights + before[1].slide::<{ STRANDS - 8 }>(eights);
            let counts = (sixteens + before[2].slide::<{ STRANDS - 16 }>(sixteens)).to_array();
            before = [fours, eights, sixteens];
            let above = *above;
            for strand in 0..STRANDS {
                strands[strand] = strands[strand].plus(counts[strand].into());
                row[strand] = above[strand].plus(strands[strand]);
            }
        }
    }

    /// Whether the ring's rows are all the same, since no cell is near.
    #[inline(always)]
    fn is_level(&self) -> bool {
        self.empty_rows >= self.rows
    }

    /// Those corners of each of `width` neighbourhoods whose top row is `y`.
    #[inline(always)]
    fn at(&self, y: usize, &[a, b, c, d]: &[Corner; 4], width: usize) -> [&[T]; 4] {
        let at = |corner: Corner| &self.ring[(y + corner.y) % self.rows * self.stride + corner.x..][..width];
        [at(a), at(b), at(c), at(d)]
    }

    /// The live cells in each of those neighbourhoods.
    #[inline(always)]
    fn count(&self, y: usize, corners: &[[Corner; 4]], counts: &mut [T]) {
        for (index, corners) in corners.iter().enumerate() {
            let [a, b, c, d] = self.at(y, corners, counts.len());
            for x in 0..counts.len() {
                let part = a[x].plus(b[x]).minus(c[x]).minus(d[x]);
                counts[x] = if index == 0 { part } else { counts[x].plus(part) };
            }
        }
    }
}
