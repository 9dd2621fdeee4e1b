//! Quick noise for the relief and the look of a map. It adds and multiplies only, so it is the same on every machine.

use super::field::{mix, split};

/// A seed for one purpose, so that a new use of noise leaves the old ones as they were.
pub fn stream(seed: u64, purpose: &str) -> u32 {
    seed.to_le_bytes().into_iter().chain(purpose.bytes()).fold(1, |state, byte| hash(state, byte.into(), 1))
}

#[inline]
fn hash(seed: u32, x: i32, y: i32) -> u32 {
    let mut bits = seed ^ (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7FEB_352D);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846C_A68B);
    bits ^ (bits >> 16)
}

/// A number from 0 up to 1, unrelated to its neighbours'.
#[inline]
pub fn chance(seed: u32, x: i32, y: i32) -> f32 {
    (hash(seed, x, y) >> 8) as f32 / (1 << 24) as f32
}

/// Gentle swells about 1 apart, mostly between -0.5 and 0.5.
#[inline]
pub fn swell(seed: u32, x: f32, y: f32) -> f32 {
    let ((column, x), (row, y)) = (split(x), split(y));
    let slope = |right: i32, down: i32| {
        let bits = hash(seed, column + right, row + down);
        (f32::from(bits as i8) * (x - right as f32) + f32::from((bits >> 8) as i8) * (y - down as f32)) / 96.0
    };
    let ease = |share: f32| share * share * (3.0 - 2.0 * share);
    mix(mix(slope(0, 0), slope(1, 0), ease(x)), mix(slope(0, 1), slope(1, 1), ease(x)), ease(y))
}

/// Swells upon swells, each half the size of the last and turned so that no lattice shows.
pub fn rough(seed: u32, octaves: u32, mut x: f32, mut y: f32) -> f32 {
    let (mut sum, mut weight) = (0.0, 1.0);
    for octave in 0..octaves {
        sum += weight * swell(seed.wrapping_add(octave), x, y);
        (x, y, weight) = (1.6 * x + 1.2 * y + 0.37, 1.6 * y - 1.2 * x + 0.71, weight * 0.5);
    }
    sum
}
