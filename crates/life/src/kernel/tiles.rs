//! One pass over tiles: each borrows a margin from its neighbours to fill a window, and keeps the window's middle.

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::{Job, LANES, Stretch};

/// The width of the margin, and so the most generations in a pass.
pub(crate) const MARGIN: u32 = 8;
pub(crate) const TILE_SIDE: usize = 64 - 2 * MARGIN as usize;
/// The bits of a row that hold a tile's own cells.
pub(crate) const OWN_BITS: u64 = (u64::MAX >> (2 * MARGIN)) << MARGIN;
const VECTORS: usize = TILE_SIDE / LANES;

/// A square of cells. Each row is already where it belongs in a window, with zeros for the margins.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(crate) struct Tile(pub [u64; TILE_SIDE]);

/// The numbers of the 3×3 tiles around one, itself included, in reading order.
pub(crate) type Around = [u32; 9];
/// Bit `i` is set if a change shows in the window of tile `i` of [`Around`].
pub(crate) type Reach = u16;

impl Tile {
    pub(crate) const EMPTY: Self = Self([0; TILE_SIDE]);
}

pub(crate) struct StepTiles<'a> {
    pub stretch: Stretch<'a>,
    pub from: &'a [Tile],
    pub around: &'a [Around],
    /// The tiles to step, in rising order, and for each the reach of its change.
    pub awake: &'a [u32],
    pub reaches: &'a mut [Reach],
    /// Where the tiles from number `first` on are written.
    pub to: &'a mut [Tile],
    pub first: usize,
}

impl StepTiles<'_> {
    /// Two jobs that share no output.
    pub(crate) fn halves(self) -> (Self, Self) {
        let middle = self.awake.len() / 2;
        let first = self.awake[middle] as usize;
        let (awake, reaches) = (self.awake.split_at(middle), self.reaches.split_at_mut(middle));
        let to = self.to.split_at_mut(first - self.first);
        (
            Self { awake: awake.0, reaches: reaches.0, to: to.0, ..self },
            Self { awake: awake.1, reaches: reaches.1, to: to.1, first, ..self },
        )
    }
}

impl Job for StepTiles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for (&number, reach) in self.awake.iter().zip(self.reaches) {
            let (number, from) = (number as usize, self.from);
            let around = &self.around[number];
            let mut window = [u64x8::splat(simd, 0); LANES];
            window[0] = widened(simd, from, &around[..3], VECTORS - 1);
            for index in 0..VECTORS {
                window[1 + index] = widened(simd, from, &around[3..6], index);
            }
            window[LANES - 1] = widened(simd, from, &around[6..], 0);

            let window = self.stretch.evolve(window);
            let to = &mut self.to[number - self.first];
            let mut changes = [u64x8::splat(simd, 0); VECTORS];
            for (index, next) in to.0.chunks_exact_mut(LANES).enumerate() {
                let own = window[1 + index] & OWN_BITS;
                changes[index] = own ^ rows(simd, &from[number], index);
                own.store_slice(next);
            }
            *reach = reach_of(changes);
        }
    }
}

/// The reach of each tile's live cells, as if they had just appeared.
pub(crate) struct ReachOfCells<'a>(pub &'a [Tile], pub &'a mut [Reach]);

impl Job for ReachOfCells<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for (tile, reach) in self.0.iter().zip(self.1) {
            let mut cells = [u64x8::splat(simd, 0); VECTORS];
            for (index, vector) in cells.iter_mut().enumerate() {
                *vector = rows(simd, tile, index);
            }
            *reach = reach_of(cells);
        }
    }
}

#[inline(always)]
fn rows<S: Simd>(simd: S, tile: &Tile, vector: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &tile.0[vector * LANES..][..LANES])
}

/// Eight rows of the middle one of three tiles, with margins from the other two.
#[inline(always)]
fn widened<S: Simd>(simd: S, tiles: &[Tile], three: &[u32], vector: usize) -> u64x8<S> {
    let west = rows(simd, &tiles[three[0] as usize], vector) >> TILE_SIDE as u32;
    let east = rows(simd, &tiles[three[2] as usize], vector) << TILE_SIDE as u32;
    west | rows(simd, &tiles[three[1] as usize], vector) | east
}

#[inline(always)]
fn reach_of<S: Simd>(changes: [u64x8<S>; VECTORS]) -> Reach {
    let mut anywhere = changes[0];
    for &change in &changes[1..] {
        anywhere |= change;
    }
    reach_across(changes[0]) | reach_across(anywhere) << 3 | reach_across(changes[VECTORS - 1]) << 6
}

/// Three bits: whether anything is set in the west margin's width, anywhere, and in the east margin's width.
#[inline(always)]
fn reach_across<S: Simd>(rows: u64x8<S>) -> Reach {
    const WEST_BYTES: u64 = 0x0202_0202_0202_0202;
    const EAST_BYTES: u64 = 0x4040_4040_4040_4040;
    let bytes: u8x64<S> = rows.bitcast();
    let used = !bytes.simd_eq(0).to_bitmask();
    Reach::from(used & WEST_BYTES != 0) | Reach::from(used != 0) << 1 | Reach::from(used & EAST_BYTES != 0) << 2
}
