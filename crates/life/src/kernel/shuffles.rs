//! Any two-state rule over the 3×3 block, looked up with byte shuffles. It takes the same time for every rule.
//!
//! A shuffle looks up a table of 16 bytes for each byte of a vector, so the eight bits of a byte take their turns. A
//! cell and the three above it are the index, and its west and east neighbours pick one of four tables. The byte that
//! is found has an answer for each way that the three cells below can lie.

use std::array;

use fearless_simd::{Level, i8x32, prelude::*, u8x32, u64x4};

use super::Wide;
use super::logic::Line;
use crate::automaton::BlockRule;

/// The low bit of each byte, and of each half of one.
const BYTES: u64 = 0x0101_0101_0101_0101;
const NIBBLES: u64 = 0x1111_1111_1111_1111;

/// A table, once for each half of a vector.
type Table = [u8; 32];

#[derive(Clone, Debug)]
pub(super) struct Shuffles {
    /// By the west neighbour, and twice the east one.
    answers: [Table; 4],
    /// Four cells in a row lie under two cells. For each of those, the bit of an answer that counts.
    below: [Table; 2],
}

impl Shuffles {
    pub(super) fn new(rule: &BlockRule) -> Self {
        // A row has its west cell lowest, and a block highest.
        let flipped = |row: usize| (row as u16).reverse_bits() >> 13;
        let answers = |sides: usize, index: usize| {
            let level = sides & 1 | (index >> 3) << 1 | (sides >> 1) << 2;
            let block = |below| flipped(index & 7) << 6 | flipped(level) << 3 | flipped(below);
            (0..8).fold(0, |answers, below| answers | u8::from(rule.next(block(below))) << below)
        };
        Self {
            answers: array::from_fn(|sides| array::from_fn(|index| answers(sides, index % 16))),
            below: array::from_fn(|cell| array::from_fn(|four| 1 << (four >> cell & 7))),
        }
    }

    /// SSE2 has no such shuffle, and the browser's build is kept small.
    #[inline(always)]
    pub(super) fn suit<S: Simd>(simd: S) -> bool {
        let level: Level = simd.level();
        cfg_select! {
            target_arch = "x86_64" => level.as_avx2().is_some(),
            target_arch = "aarch64" => level.as_neon().is_some(),
            _ => {
                let _ = level;
                false
            }
        }
    }

    /// The next states of the middle two of four lines.
    #[inline(always)]
    pub(super) fn next<S: Simd, V: Wide<S>>(&self, simd: S, [above, first, second, below]: [Line<V>; 4]) -> [V; 2] {
        let (above, first, second, below) = (words(above), words(first), words(second), words(below));
        [
            V::from_bytes(self.next_line(simd, above, first, second).to_bytes()),
            V::from_bytes(self.next_line(simd, first, second, below).to_bytes()),
        ]
    }

    #[inline(always)]
    fn next_line<S: Simd>(&self, simd: S, above: Cells<S>, level: Cells<S>, below: Cells<S>) -> u64x4<S> {
        let mut dead = u64x4::splat(simd, 0);
        // For each bit of a nibble, the three cells above it in the nibble's low bits.
        let threes = [above[0], above[1], above[2], above[2] >> 1];
        for (bit, three) in threes.into_iter().enumerate() {
            let indices = three & (7 * NIBBLES) | level[1] << (3 - bit as u32) & (8 * NIBBLES);
            let fours = below[bit / 2 * 2];
            dead |= self.dead_at(simd, bit, indices, level, fours);
            dead |= self.dead_at(simd, bit + 4, indices >> 4, level, fours >> 4);
        }
        !dead
    }

    /// Those cells at one bit of each byte that will be dead. The indices are in the low half of each byte.
    #[inline(always)]
    fn dead_at<S: Simd>(&self, simd: S, bit: usize, indices: u64x4<S>, level: Cells<S>, fours: u64x4<S>) -> u64x4<S> {
        let has_west = signs(level[0] << (7 - bit as u32));
        // Most east neighbours are the west neighbour of another cell in the byte.
        let has_east = signs(if bit < 6 { level[0] << (5 - bit as u32) } else { level[2] << (7 - bit as u32) });
        let [neither, west, east, both] = &self.answers;
        let answers = has_east.select(
            has_west.select(look_up(simd, both, indices), look_up(simd, east, indices)),
            has_west.select(look_up(simd, west, indices), look_up(simd, neither, indices)),
        );
        let is_dead = (answers & look_up(simd, &self.below[bit % 2], fours)).simd_eq(0);
        is_dead.select(u8x32::splat(simd, u8::MAX), u8x32::splat(simd, 0)).bitcast::<u64x4<S>>() & (BYTES << bit)
    }
}

/// For each cell: its west neighbour, itself and its east neighbour.
type Cells<S> = [u64x4<S>; 3];

#[inline(always)]
fn words<S: Simd, V: Wide<S>>(Line { cells: [west, cell, east], .. }: Line<V>) -> Cells<S> {
    [u64x4::from_bytes(west.to_bytes()), u64x4::from_bytes(cell.to_bytes()), u64x4::from_bytes(east.to_bytes())]
}

#[inline(always)]
fn signs<S: Simd>(bytes: u64x4<S>) -> fearless_simd::mask8x32<S> {
    bytes.bitcast::<i8x32<S>>().simd_lt(0)
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &Table, indices: u64x4<S>) -> u8x32<S> {
    u8x32::load_array_ref(simd, table).swizzle_dyn_within_blocks((indices & (15 * BYTES)).to_bytes())
}
