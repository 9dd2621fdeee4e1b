//! The parts that every sound is built from.
//!
//! Only `+ - * /` and `libm` touch a sample, so the same cues give the same bytes on every machine.

use std::f32::consts::PI;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Frames made at a time. Envelopes, pitches and filters move once a block, about every 3 ms.
pub const BLOCK: usize = 128;

pub type Mono = [f32; BLOCK];
pub type Stereo = [[f32; 2]; BLOCK];
pub const SILENCE: Stereo = [[0.0; 2]; BLOCK];

/// Far below hearing. Added inside feedback loops, whose tails would otherwise end in slow subnormal numbers.
pub const FLOOR: f32 = 1e-18;

/// The sample rate, in the forms that are needed.
#[derive(Clone, Copy, Debug)]
pub struct Rate(pub f32);

impl Rate {
    pub fn block_seconds(self) -> f32 {
        BLOCK as f32 / self.0
    }

    /// The share of the remaining way that a value covers in one block, if it follows with this time constant.
    pub fn easing(self, seconds: f32) -> f32 {
        1.0 - libm::expf(-self.block_seconds() / seconds)
    }
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// From 0 to 1 without a corner at either end.
pub fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Between 0 and 1, and 0 for what is not a number.
pub fn unit(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

/// The ratio of two pitches this many semitones apart.
pub fn interval(semitones: f32) -> f32 {
    libm::exp2f(semitones / 12.0)
}

/// The gain of each ear for a place from -1 (left) to 1 (right), at constant power.
pub fn ears(pan: f32) -> [f32; 2] {
    let right = unit((pan + 1.0) / 2.0);
    [libm::sqrtf(1.0 - right), libm::sqrtf(right)]
}

pub fn add_panned(out: &mut Stereo, sound: &Mono, ears: [f32; 2]) {
    for (frame, sample) in out.iter_mut().zip(sound) {
        frame[0] += sample * ears[0];
        frame[1] += sample * ears[1];
    }
}

/// A gain that moves in a straight line across each block, so that no change of it clicks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ramp(f32);

impl Ramp {
    pub fn at(gain: f32) -> Self {
        Self(gain)
    }

    pub fn value(self) -> f32 {
        self.0
    }

    /// Adds a block of `source` to `out`, while moving to the gain `target`.
    #[inline]
    pub fn add(&mut self, out: &mut Mono, target: f32, mut source: impl FnMut() -> f32) {
        if self.0 == 0.0 && target == 0.0 {
            return;
        }
        let (mut gain, step) = (self.0, (target - self.0) / BLOCK as f32);
        for sample in out {
            gain += step;
            *sample += gain * source();
        }
        self.0 = target;
    }

    /// Scales a block, while moving to the gain `target`.
    pub fn scale(&mut self, block: &mut Stereo, target: f32) {
        let (mut gain, step) = (self.0, (target - self.0) / BLOCK as f32);
        for frame in block {
            gain += step;
            *frame = [frame[0] * gain, frame[1] * gain];
        }
        self.0 = target;
    }
}

/// White noise and chance, from a seed.
#[derive(Clone, Debug)]
pub struct Noise(Pcg32);

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Another stream, which this one no longer affects.
    pub fn split(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// From -1 to 1.
    #[inline]
    pub fn sample(&mut self) -> f32 {
        self.0.next_u32() as i32 as f32 / -(i32::MIN as f32)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        mix(low, high, self.sample().abs())
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.0.next_u32() % choices.len() as u32) as usize]
    }

    /// Silence but for a click of random size, with this chance a sample.
    #[inline]
    pub fn click(&mut self, chance: f32) -> f32 {
        if self.sample().abs() < chance { self.sample() } else { 0.0 }
    }
}

/// A sine wave with its own level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sine {
    /// One turn is the whole range of the integer.
    phase: i32,
    level: Ramp,
}

impl Sine {
    pub fn add(&mut self, out: &mut Mono, rate: Rate, hertz: f32, level: f32) {
        let half_turns = 2.0 * hertz / rate.0;
        let level = if half_turns < 1.0 { level } else { 0.0 };
        let step = (half_turns * i32::MAX as f32) as i32;
        self.level.add(out, level, || {
            self.phase = self.phase.wrapping_add(step);
            sine_of_half_turns(self.phase as f32 / i32::MAX as f32)
        });
    }
}

/// `sin(πx)` for `x` from -1 to 1, as its zeros times a power series; wrong by less than 0.0001.
#[inline]
fn sine_of_half_turns(x: f32) -> f32 {
    let square = x * x;
    let series = 1.0 + square * (-0.644_934 + square * (0.166_808 + square * (-0.023_943 + square * 0.002_205)));
    PI * x * (1.0 - square) * series
}

/// A two-pole state-variable filter, which stays stable while its pitch moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    state: [f32; 2],
    tuning: f32,
    scale: f32,
    damping: f32,
}

impl Filter {
    /// `sharpness` is the filter's Q: 0.7 is flat, 10 rings.
    pub fn tune(&mut self, rate: Rate, hertz: f32, sharpness: f32) {
        const HIGHEST_SHARE_OF_RATE: f32 = 0.45;
        self.tuning = libm::tanf(PI * (hertz / rate.0).min(HIGHEST_SHARE_OF_RATE));
        self.damping = 1.0 / sharpness;
        self.scale = 1.0 / (1.0 + self.tuning * (self.tuning + self.damping));
    }

    #[inline]
    pub fn low(&mut self, input: f32) -> f32 {
        self.run(input).1
    }

    #[inline]
    pub fn band(&mut self, input: f32) -> f32 {
        self.run(input).0 * self.damping
    }

    #[inline]
    fn run(&mut self, input: f32) -> (f32, f32) {
        let band = self.scale * (self.state[0] + self.tuning * (input + FLOOR - self.state[1]));
        let low = self.state[1] + self.tuning * band;
        self.state = [2.0 * band - self.state[0] + FLOOR, 2.0 * low - self.state[1]];
        (band, low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_is_a_sine() {
        for step in -1000..=1000 {
            let x = step as f32 / 1000.0;
            assert!((sine_of_half_turns(x) - (PI * x).sin()).abs() < 1e-4, "at {x}");
        }
    }
}
