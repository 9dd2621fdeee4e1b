//! Several generations of windows of many states, held as a window for each bit of the state.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x4};

use super::diagram::Scratch;
use super::lookup::Lookup;
use super::program::Method;
use super::window::step_any;
use super::{LANES, Stretch};
use crate::automaton::Neighbourhood;
use crate::grid::set_bits;
use crate::states::MAX_PLANES;

pub(super) const ROWS: usize = 32;
const COLUMNS: usize = u64::BITS as usize;

pub(super) type Window<S> = [u64x4<S>; ROWS];

impl Stretch<'_> {
    /// Steps the first `rows` of windows in place. Each generation spoils one more ring of cells at their edge.
    #[inline(always)]
    pub(super) fn evolve_planes<S: Simd>(
        self,
        simd: S,
        scratch: &mut Scratch<u64x4<S>>,
        spare: &mut [Window<S>; 2],
        planes: &mut [Window<S>],
        rows: usize,
    ) {
        let Some((method, lookup)) = &self.program.many_states else { return };
        let rows = rows.min(ROWS);
        let generations = self.generations as usize;
        match *method {
            Method::Generations(states) => {
                for spoilt in 0..generations {
                    self.step_generations(simd, scratch, spare, planes, states, spoilt..rows - spoilt);
                }
            }
            Method::History(neighbourhood) => {
                for spoilt in 0..generations {
                    self.step_history(simd, scratch, spare, planes, neighbourhood, spoilt..rows - spoilt);
                }
            }
            Method::Lookup => {
                let mut words = [[[0; LANES]; ROWS]; MAX_PLANES];
                for (words, plane) in words.iter_mut().zip(planes.iter()) {
                    for row in 0..rows {
                        words[row] = plane[row].to_array();
                    }
                }
                for lane in 0..LANES {
                    look_up(lookup, &mut words[..planes.len()], lane, rows, generations);
                }
                for (words, plane) in words.iter().zip(planes.iter_mut()) {
                    for row in 0..rows {
                        plane[row] = u64x4::from_slice(simd, &words[row]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn step_generations<S: Simd>(
        self,
        simd: S,
        scratch: &mut Scratch<u64x4<S>>,
        [alive, dying]: &mut [Window<S>; 2],
        planes: &mut [Window<S>],
        states: u16,
        rows: Range<usize>,
    ) {
        let [ones, twos, higher @ ..] = planes else { return };
        let rows = rows.start..rows.end.min(ROWS);
        for row in rows.clone() {
            (alive[row], dying[row]) = (ones[row] & !twos[row], twos[row]);
        }
        for plane in higher.iter() {
            for row in rows.clone() {
                (alive[row], dying[row]) = (alive[row] & !plane[row], dying[row] | plane[row]);
            }
        }
        step_any(simd, scratch, self.program.logic(false), &mut alive[rows.clone()]);
        // A birth, a death and each step of dying all add one to the state.
        let (rows, carries) = (rows.start + 1..rows.end - 1, dying);
        for row in rows.clone() {
            let (one, two, favoured) = (ones[row], twos[row], alive[row + 1]);
            let goes_on = carries[row] | (one ^ favoured);
            (ones[row], twos[row], carries[row]) = (one ^ goes_on, two ^ (one & goes_on), one & two & goes_on);
        }
        for plane in higher {
            for row in rows.clone() {
                (plane[row], carries[row]) = (plane[row] ^ carries[row], plane[row] & carries[row]);
            }
        }
        // If the states are a power of two, the counter has wrapped by itself.
        if !states.is_power_of_two() {
            wrap(planes, states, alive, rows);
        }
    }

    #[inline(always)]
    fn step_history<S: Simd>(
        self,
        simd: S,
        scratch: &mut Scratch<u64x4<S>>,
        [alive, walls]: &mut [Window<S>; 2],
        planes: &mut [Window<S>],
        neighbourhood: Neighbourhood,
        rows: Range<usize>,
    ) {
        let [ones, twos, fours] = planes else { return };
        for row in rows.clone() {
            (alive[row], walls[row]) = (ones[row], twos[row] & fours[row]);
        }
        let favoured = step_any(simd, scratch, self.program.logic(false), &mut alive[rows.clone()]);
        for (row, &favoured) in (rows.start + 1..).zip(favoured.iter()) {
            let (above, level, below) = (walls[row - 1], walls[row], walls[row + 1]);
            let (western, eastern) = match neighbourhood {
                Neighbourhood::Moore => (above | level | below, above | level | below),
                Neighbourhood::Hexagonal => (above | level, level | below),
                Neighbourhood::VonNeumann => (level, level),
            };
            let is_walled = western << 1 | above | below | eastern >> 1;
            let (one, two, four) = (ones[row], twos[row], fours[row]);
            let born = favoured & !one & !level;
            let dies = one & (is_walled | !favoured);
            let changes = born | dies;
            // Births take 0 and 2 to 1, and 4 to 3. Deaths take 1 to 2, and 3 and 5 to 4.
            ones[row] = one ^ changes;
            twos[row] = two & !changes | born & four | dies & !(two | four);
            fours[row] = four & !born | dies & two;
        }
    }
}

/// Takes the counters that have reached `states` back to 0. No other has all of that number's bits, of which there are
/// two or more.
#[inline(always)]
fn wrap<S: Simd>(planes: &mut [Window<S>], states: u16, has_reached: &mut Window<S>, rows: Range<usize>) {
    let mut bits = set_bits(states.into()).map(|bit| bit as usize);
    let (Some(first), Some(second)) = (bits.next(), bits.next()) else { return };
    for row in rows.clone() {
        has_reached[row] = planes[first][row] & planes[second][row];
    }
    for bit in bits {
        for row in rows.clone() {
            has_reached[row] &= planes[bit][row];
        }
    }
    for bit in set_bits(states.into()) {
        for row in rows.clone() {
            planes[bit as usize][row] &= !has_reached[row];
        }
    }
}

/// Steps one lane's window, looking only at the cells near one that is occupied or has just changed.
fn look_up(lookup: &Lookup, planes: &mut [[[u64; LANES]; ROWS]], lane: usize, rows: usize, generations: usize) {
    // A row of three cells is read as four bytes.
    let mut cells = [0_u8; ROWS * COLUMNS + 1];
    let mut changed = [0; ROWS];
    for (bit, plane) in planes.iter().enumerate() {
        for (row, words) in plane.iter().enumerate().filter(|(_, words)| words[lane] != 0) {
            changed[row] |= words[lane];
            for (eight, bits) in cells[row * COLUMNS..].as_chunks_mut().0.iter_mut().zip(words[lane].to_le_bytes()) {
                *eight = (u64::from_le_bytes(*eight) | spread(bits) << bit).to_le_bytes();
            }
        }
    }
    for edge in 1..=generations {
        let (before, stirred) = (cells, std::mem::replace(&mut changed, [0; ROWS]));
        let three = |at: usize| u32::from_le_bytes(before[at - 1..at + 3].try_into().unwrap_or_default());
        for row in edge..rows - edge {
            let near = stirred[row - 1] | stirred[row] | stirred[row + 1];
            for column in set_bits((near << 1 | near | near >> 1) & u64::MAX << edge & u64::MAX >> edge) {
                let at = row * COLUMNS + column as usize;
                cells[at] = lookup.next([three(at - COLUMNS), three(at), three(at + COLUMNS)]);
                changed[row] |= u64::from(cells[at] != before[at]) << column;
            }
            if changed[row] != 0 {
                for (bit, plane) in planes.iter_mut().enumerate() {
                    let eights = cells[row * COLUMNS..].as_chunks().0;
                    let byte = |index: usize| gathered(u64::from_le_bytes(eights[index]) >> bit);
                    plane[row][lane] = u64::from_le_bytes(std::array::from_fn(byte));
                }
            }
        }
    }
}

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Each of eight bits as the low bit of a byte.
#[inline(always)]
pub(super) fn spread(bits: u8) -> u64 {
    (((u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201) + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

/// The low bit of each of eight bytes.
#[inline(always)]
pub(super) fn gathered(bytes: u64) -> u8 {
    ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
