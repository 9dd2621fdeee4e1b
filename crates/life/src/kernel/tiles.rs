//! One pass over tiles: each borrows a margin from its neighbours to fill a window, and keeps the window's middle.

use std::hint::select_unpredictable;

use fearless_simd::{prelude::*, u32x4, u64x4};

use super::bands::{BANDS, bands_around, tallest_first};
use super::diagram::Scratch;
use super::planes::{ROWS, Window};
use super::window::confine;
use super::{Awake, Bands, Isa, Job, LANES, Ripple, Stretch, Walls};
use crate::grid::set_bits;
use crate::states::MAX_PLANES;

/// The width of the margin, and so the most generations in a pass. A margin's rows fill one vector.
pub(crate) const MARGIN: u32 = LANES as u32;
pub(crate) const TILE_WIDTH: usize = 64 - 2 * MARGIN as usize;
pub(crate) const TILE_HEIGHT: usize = 24;
/// The bits of a row that hold a tile's own cells.
pub(crate) const OWN_BITS: u64 = (u64::MAX >> (2 * MARGIN)) << MARGIN;
/// Those of them that the west neighbour, the tile itself and the east neighbour see.
const SEEN_BITS: [u64; 3] = [OWN_BITS & !(OWN_BITS << MARGIN), OWN_BITS, OWN_BITS & !(OWN_BITS >> MARGIN)];
/// The tiles that are sorted by their bands at a time.
const GROUP: usize = 256;

/// A rectangle of cells. Each row is already where it belongs in a window, with zeros for the margins.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(crate) struct Tile(pub [u64; TILE_HEIGHT]);

/// The numbers of the 3×3 tiles around one, in reading order. Tile 0 is always empty, and stands in for a missing one.
pub(crate) type Around = [u32; 9];
/// A tile's own position among them.
pub(crate) const SELF: usize = 4;

impl Tile {
    pub(crate) const EMPTY: Self = Self([0; TILE_HEIGHT]);

    /// As if each of its live cells had just appeared.
    pub(crate) fn ripple(&self) -> Ripple {
        let mut ripple = 0;
        for (band, rows) in self.bands().iter().enumerate() {
            let used = rows.iter().fold(0, |used, row| used | row);
            for (column, seen) in SEEN_BITS.into_iter().enumerate() {
                ripple |= if used & seen == 0 { 0 } else { Ripple::of_top_band(column) << band };
            }
        }
        Ripple(ripple)
    }

    #[inline(always)]
    fn bands(&self) -> &[Band] {
        self.0.as_chunks().0
    }
}

type Band = [u64; LANES];

/// Counts the cells that are not in state 0. It is a job because the baseline of x86-64 has no instruction for that.
pub(crate) struct CountCells<'a> {
    pub tiles: &'a [Tile],
    pub planes: usize,
}

impl Job for CountCells<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> u64 {
        let mut count = 0;
        for planes in self.tiles.chunks_exact(self.planes) {
            let mut occupied = planes[0].0;
            for plane in &planes[1..] {
                for (all, row) in occupied.iter_mut().zip(plane.0) {
                    *all |= row;
                }
            }
            for row in occupied {
                count += u64::from(row.count_ones());
            }
        }
        count
    }
}

pub(crate) struct StepTiles<'a> {
    pub stretch: Stretch<'a>,
    /// Under many states, a tile is one of these for each bit of the state, side by side.
    pub from: &'a [Tile],
    pub around: &'a [Around],
    pub walls: Option<Walls<'a>>,
    /// The tiles to step, in rising order.
    pub awake: &'a [Awake],
    /// For each of them, its ripple if that reaches a tile that has no alarm here.
    pub unheard: &'a mut [Ripple],
    /// For the tiles from number `first` on, which is not 0: where they are written, and the bands that are woken.
    pub to: &'a mut [Tile],
    pub alarms: &'a mut [Bands],
    pub first: usize,
}

impl StepTiles<'_> {
    pub(crate) fn run_on(self, isa: Isa) {
        if self.stretch.program.planes() == 1 { isa.run(self) } else { isa.run(StepPlanes(self)) }
    }

    /// Up to so many jobs that share no output, each with about as much to do. A job has much the same stretch of tiles
    /// from pass to pass, so they stay in its thread's cache.
    pub(crate) fn cut(mut self, parts: usize) -> Vec<Self> {
        // The margins count as two bands.
        let work = |tile: &Awake| usize::from(tile.bands) + 2;
        let share = self.awake.iter().map(work).sum::<usize>().div_ceil(parts);
        let mut jobs = Vec::with_capacity(parts);
        while jobs.len() + 1 < parts {
            let mut taken = 0;
            let is_beyond = |tile| {
                taken += work(tile);
                taken > share
            };
            let Some(tiles) = self.awake.iter().position(is_beyond) else { break };
            let (first, rest) = self.split(tiles);
            jobs.push(first);
            self = rest;
        }
        jobs.push(self);
        jobs
    }

    /// The first has so many of the tiles.
    fn split(self, tiles: usize) -> (Self, Self) {
        let first = self.awake[tiles].number as usize;
        let (awake, unheard) = (self.awake.split_at(tiles), self.unheard.split_at_mut(tiles));
        let to = self.to.split_at_mut((first - self.first) * self.stretch.program.planes());
        let alarms = self.alarms.split_at_mut(first - self.first);
        (
            Self { awake: awake.0, unheard: unheard.0, to: to.0, alarms: alarms.0, ..self },
            Self { awake: awake.1, unheard: unheard.1, to: to.1, alarms: alarms.1, first, ..self },
        )
    }
}

/// Compiles some work for each number of bands, so that its loops are unrolled. The browser's build stays small instead.
macro_rules! with_constant {
    ($bands:ident = $number:expr, $work:expr) => {
        with_constant!($bands = $number, $work, 1 2 3 4 5 6)
    };
    ($bands:ident = $number:expr, $work:expr, $($constant:literal)*) => {
        match $number {
            $bands if cfg!(target_arch = "wasm32") => $work,
            $($constant => {
                let $bands = $constant;
                $work
            })*
            _ => unreachable!("a tile has one to six bands"),
        }
    };
}

impl Job for StepTiles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { stretch, from, around, walls, awake, unheard, to, alarms, first } = self;
        let mut window = [[u64x4::splat(simd, 0); LANES]; BANDS + 2];
        let mut before = [[u64x4::splat(simd, 0); LANES]; BANDS];
        let (mut scratch, mut inside, mut order) = (Scratch::new(), None, [0; GROUP]);
        for (awake, unheard) in awake.chunks(GROUP).zip(unheard.chunks_mut(GROUP)) {
            tallest_first(awake, &mut order);
            for places in order[..awake.len()].chunks(LANES) {
                let batch = Batch::new(awake, places, around);
                with_constant!(bands = batch.bands, batch.fill(simd, bands, &mut window, &mut before, from, (1, 0)));
                let inside = batch.inside(simd, walls, &mut inside);
                let rows = window[..batch.bands + 2].as_flattened_mut();
                let after = stretch.evolve(simd, &mut scratch, rows, LANES, inside).as_chunks().0;
                let places = batch.numbers.map(|number| number - first);
                let ripples = with_constant!(bands = batch.bands, batch.store(simd, bands, after, &before, to, places));
                batch.raise(simd, ripples, alarms, first, unheard);
            }
        }
    }
}

/// The same for many states.
struct StepPlanes<'a>(StepTiles<'a>);

impl Job for StepPlanes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let StepTiles { stretch, from, around, walls, awake, unheard, to, alarms, first } = self.0;
        let (planes, zero) = (stretch.program.planes(), u64x4::splat(simd, 0));
        let (mut windows, mut spare) = ([[zero; ROWS]; MAX_PLANES], [[zero; ROWS]; 2]);
        let mut before = [[[zero; LANES]; BANDS]; MAX_PLANES];
        let (mut scratch, mut inside, mut order) = (Scratch::new(), None, [0; GROUP]);
        for (awake, unheard) in awake.chunks(GROUP).zip(unheard.chunks_mut(GROUP)) {
            tallest_first(awake, &mut order);
            for places in order[..awake.len()].chunks(LANES) {
                let batch = Batch::new(awake, places, around);
                for (bit, window) in windows[..planes].iter_mut().enumerate() {
                    let (window, before) = (window.as_chunks_mut().0, &mut before[bit]);
                    with_constant!(bands = batch.bands, batch.fill(simd, bands, window, before, from, (planes, bit)));
                }
                let (inside, rows) = (batch.inside(simd, walls, &mut inside), LANES * (batch.bands + 2));
                // Walls act after every generation.
                let leg = Stretch { generations: if inside.is_some() { 1 } else { stretch.generations }, ..stretch };
                for _ in 0..stretch.generations / leg.generations {
                    leg.evolve_planes(simd, &mut scratch, &mut spare, &mut windows[..planes], rows);
                    for window in &mut windows[..planes] {
                        confine(&mut window[..rows], inside.unwrap_or_default());
                    }
                }
                let mut ripples = zero;
                for bit in 0..planes {
                    let after = windows[bit][LANES..].as_chunks().0;
                    let places = batch.numbers.map(|number| (number - first) * planes + bit);
                    ripples |=
                        with_constant!(bands = batch.bands, batch.store(simd, bands, after, &before[bit], to, places));
                }
                batch.raise(simd, ripples, alarms, first, unheard);
            }
        }
    }
}

/// Rows of a window, a band of them at a time.
type Rows<S> = [[u64x4<S>; LANES]];

/// The tiles that are stepped together, one in each lane. Lanes to spare repeat the last tile.
struct Batch<'a> {
    /// Where each is in the list of those that are awake.
    places: [usize; LANES],
    numbers: [usize; LANES],
    around: [&'a Around; LANES],
    /// Each lane steps as many bands as the tallest needs, from a band of its own.
    first_bands: [usize; LANES],
    bands: usize,
}

impl<'a> Batch<'a> {
    /// The tallest tile comes first.
    #[inline(always)]
    fn new(awake: &[Awake], chosen: &[u8], around: &'a [Around]) -> Self {
        let bands = usize::from(awake[usize::from(chosen[0])].bands).min(BANDS);
        let unset = [0; LANES];
        let mut batch = Self { places: unset, numbers: unset, around: [&[0; 9]; LANES], first_bands: unset, bands };
        for lane in 0..LANES {
            let place = usize::from(chosen[lane.min(chosen.len() - 1)]);
            let Awake { number, first_band, .. } = awake[place];
            (batch.places[lane], batch.numbers[lane]) = (place, number as usize);
            batch.around[lane] = &around[number as usize];
            batch.first_bands[lane] = usize::from(first_band).min(BANDS - bands);
        }
        batch
    }

    /// The cells of each lane's window that are inside the walls, unless no wall crosses any.
    #[inline(always)]
    fn inside<'b, S: Simd>(
        &self,
        simd: S,
        walls: Option<Walls>,
        room: &'b mut Option<Window<S>>,
    ) -> Option<&'b [u64x4<S>]> {
        let (walls, room) = (walls?, room.get_or_insert([u64x4::splat(simd, 0); ROWS]));
        if walls.cut(simd, self.numbers, self.first_bands, room) { Some(room) } else { None }
    }

    /// Fills a window with the bands and their margin, and copies the bands to `before`. `plane` is the number of
    /// planes, and the one that is wanted.
    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        bands: usize,
        window: &mut Rows<S>,
        before: &mut Rows<S>,
        tiles: &[Tile],
        plane: (usize, usize),
    ) {
        for (lane, around) in self.around.iter().enumerate() {
            let first = self.first_bands[lane].min(BANDS - bands);
            let end = first + bands;
            let (row, band) = select_unpredictable(first == 0, (0, BANDS - 1), (1, first.wrapping_sub(1)));
            window[0][lane] = widened(simd, row_of(tiles, around, row, plane), band);
            let level = row_of(tiles, around, 1, plane);
            for band in 0..bands {
                window[1 + band][lane] = widened(simd, level, first + band);
            }
            let (row, band) = select_unpredictable(end == BANDS, (2, 0), (1, end));
            window[1 + bands][lane] = widened(simd, row_of(tiles, around, row, plane), band);
        }
        (window[0], window[1 + bands]) = (transposed(window[0]), transposed(window[1 + bands]));
        for band in 0..bands {
            let rows = transposed(window[1 + band]);
            (window[1 + band], before[band]) = (rows, rows);
        }
    }

    /// Writes each lane's bands to the tile at its place. Returns each lane's ripple, as if from the top band on.
    #[inline(always)]
    fn store<S: Simd>(
        &self,
        simd: S,
        bands: usize,
        after: &Rows<S>,
        before: &Rows<S>,
        to: &mut [Tile],
        places: [usize; LANES],
    ) -> u64x4<S> {
        let (zero, after) = (u64x4::splat(simd, 0), &after[..bands]);
        let mut ripples = zero;
        for band in (0..bands).rev() {
            let mut changes = zero;
            for (lane, rows) in transposed(after[band]).into_iter().enumerate() {
                let first = self.first_bands[lane].min(BANDS - bands);
                (rows & OWN_BITS).store_array(&mut to[places[lane]].0.as_chunks_mut().0[first + band]);
                changes |= after[band][lane] ^ before[band][lane];
            }
            ripples += ripples;
            for (column, seen) in SEEN_BITS.into_iter().enumerate() {
                let ripple = u64x4::splat(simd, Ripple::of_top_band(column).into());
                ripples |= (changes & seen).simd_eq(0).select(zero, ripple);
            }
        }
        ripples
    }

    /// Wakes the bands that each lane's changes reach, in the tiles from `first` on.
    #[inline(always)]
    fn raise<S: Simd>(&self, simd: S, ripples: u64x4<S>, alarms: &mut [Bands], first: usize, unheard: &mut [Ripple]) {
        let ripples = ripples << u64x4::load_array(simd, self.first_bands.map(|band| band as u64));
        // A bit, and an entry of each list, for each of the eight neighbours in each lane.
        let bands = bands_around(ripples).to_bytes();
        let reached = !bands.simd_eq(0).to_bitmask() as u32;
        let (mut places, mut have_alarms) = ([[0; 8]; LANES], 0);
        for (lane, around) in self.around.iter().enumerate() {
            let numbers =
                u32x4::from_slice(simd, &around[..SELF]).combine(u32x4::from_slice(simd, &around[SELF + 1..]));
            let from_first = numbers - first as u32;
            from_first.store_array(&mut places[lane]);
            have_alarms |= (from_first.simd_lt(alarms.len() as u32).to_bitmask() as u32) << (8 * lane);
        }
        let (bands, ripples) = (bands.to_array(), ripples.to_array());
        for neighbour in set_bits((reached & have_alarms).into()).map(|bit| bit as usize % bands.len()) {
            alarms[places.as_flattened()[neighbour] as usize] |= bands[neighbour];
        }
        for (lane, missed) in (reached & !have_alarms).to_le_bytes().into_iter().enumerate() {
            let ripple = Ripple(ripples[lane] as u32);
            alarms[self.numbers[lane] - first] |= ripple.bands(SELF);
            unheard[self.places[lane]] = select_unpredictable(missed == 0, Ripple::NONE, ripple);
        }
    }
}

/// The bands of one row of the tiles around one.
#[inline(always)]
fn row_of<'a>(tiles: &'a [Tile], around: &Around, row: usize, (planes, bit): (usize, usize)) -> [&'a [Band]; 3] {
    let bands = |column: usize| tiles[around[3 * row + column] as usize * planes + bit].bands();
    [bands(0), bands(1), bands(2)]
}

/// A band of the middle tile, with margins from the other two.
#[inline(always)]
fn widened<S: Simd>(simd: S, [west, middle, east]: [&[Band]; 3], band: usize) -> u64x4<S> {
    let (west, east) = (u64x4::load_array_ref(simd, &west[band]), u64x4::load_array_ref(simd, &east[band]));
    west >> TILE_WIDTH as u32 | u64x4::load_array_ref(simd, &middle[band]) | east << TILE_WIDTH as u32
}

/// A band of each of four tiles becomes four rows with a tile in each lane, and back. Half of its shuffles stay within
/// 128 bits, which makes it quicker than the one for any vector.
#[inline(always)]
fn transposed<S: Simd>([a, b, c, d]: [u64x4<S>; LANES]) -> [u64x4<S>; LANES] {
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let [first, second] = zipped(a.0.combine(c.0), b.0.combine(d.0));
    let [third, fourth] = zipped(a.1.combine(c.1), b.1.combine(d.1));
    [first, second, third, fourth]
}

/// The even words of two vectors by turns, and then their odd words.
#[inline(always)]
fn zipped<S: Simd>(a: u64x4<S>, b: u64x4<S>) -> [u64x4<S>; 2] {
    let (a_swapped, b_swapped) = (a.slide_within_blocks::<1>(a), b.slide_within_blocks::<1>(b));
    [a_swapped.slide_within_blocks::<1>(b), a.slide_within_blocks::<1>(b_swapped)]
}
