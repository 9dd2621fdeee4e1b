//! HashLife's base case: four 16×16 leaves become the leaf in their middle, up to eight generations later.

use fearless_simd::{prelude::*, u32x8};

use super::diagram::Scratch;
use super::window::transposed;
use super::{Job, Stretch};

/// The squares that are stepped together, and also the words of a leaf.
const LANES: usize = 8;
const SIDE: u32 = BitLeaf::SIDE as u32;
const LOW_HALF: u32 = u32::MAX >> SIDE;

/// Two rows in each word, the upper one in the low half.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub(crate) struct BitLeaf(pub [u32; LANES]);

impl BitLeaf {
    pub(crate) const LEVEL: u32 = 4;
    pub(crate) const SIDE: usize = 1 << Self::LEVEL;

    /// The leaf whose top-left cell is at `(x, y)` among these rows.
    pub(crate) fn cut(rows: &[u32; 2 * Self::SIDE], x: usize, y: usize) -> Self {
        Self(std::array::from_fn(|pair| rows[y + 2 * pair] >> x & LOW_HALF | rows[y + 2 * pair + 1] >> x << SIDE))
    }

    /// Adds the leaf to these rows, with its top-left cell at `(x, y)`.
    pub(crate) fn paste(&self, rows: &mut [u32; 2 * Self::SIDE], x: usize, y: usize) {
        for (pair, word) in rows[y..].as_chunks_mut::<2>().0.iter_mut().zip(self.0) {
            pair[0] |= (word & LOW_HALF) << x;
            pair[1] |= word >> SIDE << x;
        }
    }

    /// The rows of the square that four leaves make.
    pub(crate) fn joined(quarters: [&Self; 4]) -> [u32; 2 * Self::SIDE] {
        let mut rows = [0; 2 * Self::SIDE];
        for (index, pair) in rows.as_chunks_mut().0.iter_mut().enumerate() {
            let [west, east] = [0, 1].map(|side| quarters[index / LANES * 2 + side].0[index % LANES]);
            *pair = [west & LOW_HALF | east << SIDE, west >> SIDE | east & !LOW_HALF];
        }
        rows
    }
}

pub(crate) struct StepLeaves<'a> {
    pub stretch: Stretch<'a>,
    pub leaves: &'a [BitLeaf],
    /// Places in `leaves`: north-west, north-east, south-west, south-east.
    pub squares: &'a [[u32; 4]],
    /// The futures are appended to this.
    pub middles: &'a mut Vec<BitLeaf>,
}

impl StepLeaves<'_> {
    /// The work of stepping some squares, which is that of whole vectors of them.
    pub(crate) fn lanes_for(squares: usize) -> usize {
        squares.next_multiple_of(LANES)
    }
}

impl Job for StepLeaves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let zero = u32x8::splat(simd, 0);
        let mut window = [[zero; 2]; 2 * LANES];
        let mut scratch = Scratch::new();
        for squares in self.squares.chunks(LANES) {
            for (half, pairs) in window.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                let west = quarter(simd, self.leaves, squares, 2 * half);
                let east = quarter(simd, self.leaves, squares, 2 * half + 1);
                for (index, pair) in pairs.iter_mut().enumerate() {
                    let (west, east) = (west[index], east[index]);
                    *pair = [west & LOW_HALF | east << SIDE, west >> SIDE | east & !LOW_HALF];
                }
            }
            let after = self.stretch.evolve(simd, &mut scratch, window.as_flattened_mut(), BitLeaf::SIDE / 2, None);
            let mut pairs = [zero; LANES];
            for (pair, &[upper, lower]) in pairs.iter_mut().zip(&after.as_chunks().0[..LANES]) {
                *pair = upper >> (SIDE / 2) & LOW_HALF | lower << (SIDE / 2) & !LOW_HALF;
            }
            let mut middles = [BitLeaf::default(); LANES];
            for (middle, words) in middles.iter_mut().zip(transposed(pairs)) {
                words.store_array(&mut middle.0);
            }
            self.middles.extend(middles);
            self.middles.truncate(self.middles.len() - (LANES - squares.len()));
        }
    }
}

/// The same quarter of each square, a word of each in a vector. Lanes to spare repeat the last square.
#[inline(always)]
fn quarter<S: Simd>(simd: S, leaves: &[BitLeaf], squares: &[[u32; 4]], quarter: usize) -> [u32x8<S>; LANES] {
    let mut lanes = [u32x8::splat(simd, 0); LANES];
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane = u32x8::load_array_ref(simd, &leaves[squares[index.min(squares.len() - 1)][quarter] as usize].0);
    }
    transposed(lanes)
}
