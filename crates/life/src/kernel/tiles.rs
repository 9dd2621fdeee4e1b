//! One pass over tiles: each borrows a margin from its neighbours to fill a window, and keeps the window's middle.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU8, Ordering};

use fearless_simd::{prelude::*, u64x4};

use super::planes::{ROWS, Window};
use super::window::{confine, transposed};
use super::{Isa, Job, LANES, Stretch, Walls};
use crate::states::MAX_PLANES;

/// The width of the margin, and so the most generations in a pass. A margin's rows fill one vector.
pub(crate) const MARGIN: u32 = LANES as u32;
pub(crate) const TILE_WIDTH: usize = 64 - 2 * MARGIN as usize;
pub(crate) const TILE_HEIGHT: usize = 24;
/// The bits of a row that hold a tile's own cells.
pub(crate) const OWN_BITS: u64 = (u64::MAX >> (2 * MARGIN)) << MARGIN;
/// Those of them that the west neighbour, the tile itself and the east neighbour see.
const SEEN_BITS: [u64; 3] = [OWN_BITS & !(OWN_BITS << MARGIN), OWN_BITS, OWN_BITS & !(OWN_BITS >> MARGIN)];
const VECTORS: usize = TILE_HEIGHT / LANES;

/// A rectangle of cells. Each row is already where it belongs in a window, with zeros for the margins.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(crate) struct Tile(pub [u64; TILE_HEIGHT]);

/// A set of the 3×3 tiles around one, itself included: a bit for each, in reading order.
pub(crate) type Directions = u16;

/// The numbers of the 3×3 tiles around one. An empty tile stands in for those that are `missing`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Around {
    pub numbers: [u32; 9],
    pub missing: Directions,
}

impl Tile {
    pub(crate) const EMPTY: Self = Self([0; TILE_HEIGHT]);

    /// The tiles whose windows show a live cell of this one.
    pub(crate) fn reach(&self) -> Directions {
        let bands = [&self.0[..LANES], &self.0[..], &self.0[TILE_HEIGHT - LANES..]];
        let used = bands.map(|rows| rows.iter().fold(0, |used, row| used | row));
        (0..9).fold(0, |reach, to| reach | Directions::from(used[to / 3] & SEEN_BITS[to % 3] != 0) << to)
    }
}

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
    /// Set to 1 for each tile whose window changes.
    pub alarms: &'a [AtomicU8],
    /// The tiles to step, in rising order, and for each the missing neighbours whose windows it changes.
    pub awake: &'a [u32],
    pub lacking: &'a mut [Directions],
    /// Where the tiles from number `first` on are written.
    pub to: &'a mut [Tile],
    pub first: usize,
}

impl StepTiles<'_> {
    pub(crate) fn run_on(self, isa: Isa) {
        if self.stretch.program.planes() == 1 { isa.run(self) } else { isa.run(StepPlanes(self)) }
    }

    /// Two jobs that share no output but the alarms.
    pub(crate) fn halves(self) -> (Self, Self) {
        let middle = self.awake.len() / 2 / LANES * LANES;
        let first = self.awake[middle] as usize;
        let (awake, lacking) = (self.awake.split_at(middle), self.lacking.split_at_mut(middle));
        let to = self.to.split_at_mut((first - self.first) * self.stretch.program.planes());
        (
            Self { awake: awake.0, lacking: lacking.0, to: to.0, ..self },
            Self { awake: awake.1, lacking: lacking.1, to: to.1, first, ..self },
        )
    }
}

impl Job for StepTiles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { stretch, from, around, walls, alarms, awake, lacking, to, first } = self;
        let mut window = [[u64x4::splat(simd, 0); LANES]; VECTORS + 2];
        let mut before = [[u64x4::splat(simd, 0); LANES]; VECTORS];
        let mut inside = None;
        let unheard = AtomicU8::new(0);
        for (awake, lacking) in awake.chunks(LANES).zip(lacking.chunks_mut(LANES)) {
            // Lanes to spare repeat the last tile.
            let numbers: [usize; LANES] = std::array::from_fn(|lane| awake[lane.min(awake.len() - 1)] as usize);
            let around = numbers.map(|number| &around[number]);
            fill(simd, &mut window, &mut before, from, around, (1, 0));
            let inside = inside_of(simd, walls, numbers, &mut inside);
            let after =
                &stretch.evolve(simd, window.as_flattened_mut(), LANES, inside).as_chunks::<LANES>().0[..VECTORS];
            let mut changes = [u64x4::splat(simd, 0); VECTORS];
            store(after, &before, to, numbers.map(|number| number - first), &mut changes);
            raise(alarms, &unheard, around, reaches(simd, changes), lacking);
        }
    }
}

/// The same for many states.
struct StepPlanes<'a>(StepTiles<'a>);

impl Job for StepPlanes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let StepTiles { stretch, from, around, walls, alarms, awake, lacking, to, first } = self.0;
        let planes = stretch.program.planes();
        let mut windows = [[u64x4::splat(simd, 0); ROWS]; MAX_PLANES];
        let mut before = [[[u64x4::splat(simd, 0); LANES]; VECTORS]; MAX_PLANES];
        let mut inside = None;
        let unheard = AtomicU8::new(0);
        for (awake, lacking) in awake.chunks(LANES).zip(lacking.chunks_mut(LANES)) {
            let numbers: [usize; LANES] = std::array::from_fn(|lane| awake[lane.min(awake.len() - 1)] as usize);
            let around = numbers.map(|number| &around[number]);
            for (bit, window) in windows[..planes].iter_mut().enumerate() {
                fill(simd, window.as_chunks_mut().0, &mut before[bit], from, around, (planes, bit));
            }
            let inside = inside_of(simd, walls, numbers, &mut inside);
            // Walls act after every generation.
            let generations = if inside.is_some() { 1 } else { stretch.generations };
            for _ in 0..stretch.generations / generations {
                Stretch { generations, ..stretch }.evolve_planes(simd, &mut windows[..planes]);
                for window in &mut windows[..planes] {
                    confine(window, inside.unwrap_or_default());
                }
            }
            let mut changes = [u64x4::splat(simd, 0); VECTORS];
            for bit in 0..planes {
                let after = windows[bit][LANES..].as_chunks().0;
                store(after, &before[bit], to, numbers.map(|number| (number - first) * planes + bit), &mut changes);
            }
            raise(alarms, &unheard, around, reaches(simd, changes), lacking);
        }
    }
}

/// The cells of each lane's window that are inside the walls, unless no wall crosses any.
#[inline(always)]
fn inside_of<'a, S: Simd>(
    simd: S,
    walls: Option<Walls>,
    tiles: [usize; LANES],
    room: &'a mut Option<Window<S>>,
) -> Option<&'a [u64x4<S>]> {
    let (walls, room) = (walls?, room.get_or_insert([u64x4::splat(simd, 0); ROWS]));
    if walls.cut(simd, tiles, room) { Some(room) } else { None }
}

/// Rows of a window, a vector of them at a time.
type Rows<S> = [[u64x4<S>; LANES]];

/// Fills a window with a tile and its margin in each lane, and copies the tile's own rows to `before`. `plane` is the
/// number of planes, and the one that is wanted.
#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    window: &mut Rows<S>,
    before: &mut Rows<S>,
    tiles: &[Tile],
    around: [&Around; LANES],
    plane: (usize, usize),
) {
    window[0] = widened(simd, &band(tiles, around, 0, plane), VECTORS - 1);
    let level = band(tiles, around, 1, plane);
    for index in 0..VECTORS {
        let rows = widened(simd, &level, index);
        (window[1 + index], before[index]) = (rows, rows);
    }
    window[VECTORS + 1] = widened(simd, &band(tiles, around, 2, plane), 0);
}

/// Writes each lane's tile to its place, and notes the cells that have changed.
#[inline(always)]
fn store<S: Simd>(
    after: &Rows<S>,
    before: &Rows<S>,
    to: &mut [Tile],
    places: [usize; LANES],
    changes: &mut [u64x4<S>; VECTORS],
) {
    for index in 0..VECTORS {
        for (lane, rows) in transposed(after[index]).into_iter().enumerate() {
            (rows & OWN_BITS).store_slice(&mut to[places[lane]].0[index * LANES..][..LANES]);
            changes[index] |= after[index][lane] ^ before[index][lane];
        }
    }
}

/// Wakes the tiles that each lane's changes reach, and notes those that are missing.
#[inline(always)]
fn raise(
    alarms: &[AtomicU8],
    unheard: &AtomicU8,
    around: [&Around; LANES],
    reaches: [u64; LANES],
    lacking: &mut [Directions],
) {
    for ((lacking, around), reach) in lacking.iter_mut().zip(around).zip(reaches) {
        *lacking = reach as Directions & around.missing;
        let heard = reach as Directions & !around.missing;
        // Which neighbours a change reaches is too random for branches.
        for (direction, &other) in around.numbers.iter().enumerate() {
            let alarm = select_unpredictable(heard >> direction & 1 == 1, &alarms[other as usize], unheard);
            alarm.store(1, Ordering::Relaxed);
        }
    }
}

/// One row of the tiles around each lane's.
#[inline(always)]
fn band<'a>(
    tiles: &'a [Tile],
    around: [&Around; LANES],
    row: usize,
    (planes, bit): (usize, usize),
) -> [[&'a Tile; 3]; LANES] {
    let mut band = [[&tiles[0]; 3]; LANES];
    for lane in 0..LANES {
        for column in 0..3 {
            band[lane][column] = &tiles[around[lane].numbers[3 * row + column] as usize * planes + bit];
        }
    }
    band
}

/// A few rows of each lane's middle tile, with margins from the other two.
#[inline(always)]
fn widened<S: Simd>(simd: S, band: &[[&Tile; 3]; LANES], vector: usize) -> [u64x4<S>; LANES] {
    let mut lanes = [u64x4::splat(simd, 0); LANES];
    for (lane, [west, middle, east]) in lanes.iter_mut().zip(band) {
        let (west, east) = (rows(simd, west, vector), rows(simd, east, vector));
        *lane = west >> TILE_WIDTH as u32 | rows(simd, middle, vector) | east << TILE_WIDTH as u32;
    }
    transposed(lanes)
}

#[inline(always)]
fn rows<S: Simd>(simd: S, tile: &Tile, vector: usize) -> u64x4<S> {
    u64x4::from_slice(simd, &tile.0[vector * LANES..][..LANES])
}

/// For each lane, the [`Directions`] in which its changes show.
#[inline(always)]
fn reaches<S: Simd>(simd: S, changes: [u64x4<S>; VECTORS]) -> [u64; LANES] {
    let mut anywhere = changes[0];
    for &change in &changes[1..] {
        anywhere |= change;
    }
    let (bands, mut reaches) = ([changes[0], anywhere, changes[VECTORS - 1]], u64x4::splat(simd, 0));
    for direction in 0..9 {
        let unseen = (bands[direction / 3] & SEEN_BITS[direction % 3]).simd_eq(0);
        reaches |= unseen.select(u64x4::splat(simd, 0), u64x4::splat(simd, 1 << direction));
    }
    reaches.to_array()
}
