//! The last stage, which turns everything down just in time instead of clipping.

use crate::signal::{Ramp, Rate, SILENCE, Stereo, mix};

/// No sample is louder: 1 dB under full scale.
const CEILING: f32 = 0.89;
const RECOVERY_SECONDS: f32 = 0.4;

/// Holds one block back. The gain at both ends of a block is then low enough for it, and so is the line between.
#[derive(Debug)]
pub struct Limiter {
    held: Stereo,
    held_allows: f32,
    gain: Ramp,
    recovery: f32,
}

impl Limiter {
    pub fn new(rate: Rate) -> Self {
        Self { held: SILENCE, held_allows: 1.0, gain: Ramp::at(1.0), recovery: rate.easing(RECOVERY_SECONDS) }
    }

    /// Takes a block and gives the one before.
    pub fn pass(&mut self, block: &mut Stereo) {
        let peak = block.as_flattened().iter().fold(CEILING, |peak, sample| peak.max(sample.abs()));
        let allows = CEILING / peak;
        let gain = mix(self.gain.value(), 1.0, self.recovery).min(self.held_allows).min(allows);
        std::mem::swap(block, &mut self.held);
        self.gain.scale(block, gain);
        self.held_allows = allows;
    }
}
