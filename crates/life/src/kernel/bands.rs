//! The bands of four rows that a tile sleeps in, and which of them a change wakes.

use fearless_simd::{Simd, u64x4};

use super::{LANES, TILE_HEIGHT};

/// The bands in a tile. A band is as deep as the margin, so in one pass a change reaches only the bands beside its own.
pub(super) const BANDS: usize = TILE_HEIGHT / LANES;

/// Some of a tile's bands, with a bit for each from the top.
pub(crate) type Bands = u8;
pub(crate) const ALL_BANDS: Bands = (1 << BANDS) - 1;

/// A tile that a pass must step. Any band that is left out would stay as it is.
#[derive(Clone, Copy)]
pub(crate) struct Awake {
    pub number: u32,
    /// One unbroken run of bands.
    pub first_band: u8,
    pub bands: u8,
}

impl Awake {
    /// `needed` is not empty.
    #[inline(always)]
    pub(crate) fn new(number: u32, needed: Bands) -> Self {
        let first_band = needed.trailing_zeros();
        let end = Bands::BITS - needed.leading_zeros();
        Self { number, first_band: first_band as u8, bands: (end - first_band) as u8 }
    }
}

/// The bands that a tile's changes reach. There is a byte for each column of tiles, from the west. Its bits run from the
/// last band of the tile above to the first band of the tile below.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Ripple(pub(super) u32);

impl Ripple {
    pub(crate) const NONE: Self = Self(0);

    /// That of a change in the top band, which a column of tiles sees.
    #[inline(always)]
    pub(super) const fn of_top_band(column: usize) -> u32 {
        0b111 << (8 * column)
    }

    /// The bands that it reaches in one of the 3×3 tiles, which are in reading order.
    #[inline(always)]
    pub(crate) fn bands(self, direction: usize) -> Bands {
        let column = self.0.to_le_bytes()[direction % 3];
        match direction / 3 {
            0 => (column & 1) << (BANDS - 1),
            1 => column >> 1 & ALL_BANDS,
            _ => column >> (BANDS + 1),
        }
    }
}

/// [`Ripple::bands`] of each lane, with a byte for each direction but the tile's own.
#[inline(always)]
pub(super) fn bands_around<S: Simd>(ripples: u64x4<S>) -> u64x4<S> {
    const COLUMNS: u64 = 0x01_0101;
    const ALL: u64 = ALL_BANDS as u64;
    let above = (ripples & COLUMNS) << (BANDS as u32 - 1);
    let (west, east) = (ripples >> 1 & ALL, ripples >> 17 & ALL);
    let below = ripples >> (BANDS as u32 + 1) & COLUMNS;
    above | west << 24 | east << 32 | below << 40
}

/// Lists the places of up to 256 tiles by falling number of bands, so that the tiles in a vector have about as many.
#[inline(always)]
pub(super) fn tallest_first(tiles: &[Awake], places: &mut [u8; 256]) {
    // A counting sort. Its counters share a register, where they do not wait for memory.
    const BITS: u32 = 9;
    const EACH: u64 = ((1 << (BITS * (BANDS as u32 + 1))) - 1) / ((1 << BITS) - 1);
    let shift = |tile: &Awake| BITS * (BANDS as u32 - u32::from(tile.bands));
    let counts = tiles.iter().fold(0_u64, |counts, tile| counts + (1 << shift(tile)));
    let mut starts = counts.wrapping_mul(EACH) << BITS;
    for (place, tile) in tiles.iter().enumerate() {
        places[usize::from((starts >> shift(tile)) as u8)] = place as u8;
        starts = starts.wrapping_add(1 << shift(tile));
    }
}
