//! Perlin noise in fixed point, so that a seed gives the same map on every machine.

use super::dice::mix;

const FRACTION_BITS: u32 = 16;
pub(crate) const ONE: i64 = 1 << FRACTION_BITS;

/// Unit vectors at 22.5° and every 45° on, which hide the lattice better than the axes do.
const GRADIENTS: [(i64, i64); 8] = {
    let (long, short) = (60_547, 25_080);
    [
        (long, short),
        (short, long),
        (-short, long),
        (-long, short),
        (-long, -short),
        (-short, -long),
        (short, -long),
        (long, -short),
    ]
};

/// A seeded field of smooth noise.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    seed: u64,
    /// Lattice steps a cell, in units of 2⁻³².
    frequency: i64,
    octaves: u32,
}

impl Noise {
    /// A field whose largest features are about `wavelength` cells apart. Each of its 1 to 12 `octaves` adds features
    /// of half the size and half the strength.
    pub fn new(seed: u64, wavelength: u32, octaves: u32) -> Self {
        Self { seed, frequency: (ONE * ONE) / i64::from(wavelength.max(1)), octaves: octaves.clamp(1, 12) }
    }

    /// The value at a cell, from 0 to 65,535 and mostly near the middle.
    pub fn at(&self, x: i32, y: i32) -> u16 {
        let [x, y] = [x, y].map(|along| (i64::from(along) * self.frequency) >> FRACTION_BITS);
        let sum: i64 = (0..self.octaves).map(|octave| self.octave(octave, x << octave, y << octave) >> octave).sum();
        (ONE / 2 + sum / 2).clamp(0, ONE - 1) as u16
    }

    /// Whether the value at a cell passes a test that every higher value passes too. It stops at the first octave after
    /// which the finer ones cannot change the answer, so that a large map costs no more a cell than a small one.
    pub(crate) fn passes(&self, x: i32, y: i32, test: impl Fn(i64) -> bool) -> bool {
        /// An octave stays within √½ of zero, and all that follow the first add up to as much again.
        const REACH: i64 = ONE * 3 / 2;
        let [x, y] = [x, y].map(|along| (i64::from(along) * self.frequency) >> FRACTION_BITS);
        let passes = |sum: i64| test((ONE / 2 + sum / 2).clamp(0, ONE - 1));
        let mut sum = 0;
        for octave in 0..self.octaves {
            if passes(sum - (REACH >> octave)) == passes(sum + (REACH >> octave)) {
                break;
            }
            sum += self.octave(octave, x << octave, y << octave) >> octave;
        }
        passes(sum)
    }

    fn octave(&self, octave: u32, x: i64, y: i64) -> i64 {
        let seed = mix(self.seed, octave.into());
        // Shift the lattice, or the noise would be zero at the same places for every seed.
        let (x, y) = (x + (seed as i64 & (ONE - 1)), y + ((seed >> 32) as i64 & (ONE - 1)));
        let (column, row) = (x >> FRACTION_BITS, y >> FRACTION_BITS);
        let (across, down) = (x & (ONE - 1), y & (ONE - 1));
        let corner = |right: i64, below: i64| {
            let key = ((column + right) << 32) ^ (row + below);
            let (gx, gy) = GRADIENTS[(mix(seed, key as u64) % 8) as usize];
            (gx * (across - right * ONE) + gy * (down - below * ONE)) >> FRACTION_BITS
        };
        let blend = ease(across);
        lerp(lerp(corner(0, 0), corner(1, 0), blend), lerp(corner(0, 1), corner(1, 1), blend), ease(down))
    }
}

/// 6t⁵ − 15t⁴ + 10t³.
fn ease(t: i64) -> i64 {
    let cube = (t * t * t) >> (2 * FRACTION_BITS);
    (cube * (((t * (6 * t - 15 * ONE)) >> FRACTION_BITS) + 10 * ONE)) >> FRACTION_BITS
}

fn lerp(from: i64, to: i64, share: i64) -> i64 {
    from + (((to - from) * share) >> FRACTION_BITS)
}
