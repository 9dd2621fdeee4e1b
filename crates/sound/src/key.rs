//! The pentatonic scale that a world's seed chooses. Any of its notes sound well together, whenever they fall.

use crate::signal::{Noise, interval};

const NOTES: i32 = 5;
/// Semitones above the root. The major, the suspended and the "yo" scale: each has a fifth, and none a semitone.
const MODES: [[u8; NOTES as usize]; 3] = [[0, 2, 4, 7, 9], [0, 2, 5, 7, 10], [0, 2, 5, 7, 9]];
/// Roots lie from G to C around the A below middle C.
const ROOTS: [f32; 6] = [-2.0, -1.0, 0.0, 1.0, 2.0, 3.0];
const A_HERTZ: f32 = 220.0;

/// Degrees of every mode.
pub const FIFTH: i32 = 3;
pub const OCTAVE: i32 = NOTES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    root: f32,
    mode: [u8; NOTES as usize],
}

impl Key {
    pub fn of_seed(seed: u64) -> Self {
        let mut chance = Noise::new(seed);
        Self { root: A_HERTZ * interval(chance.pick(&ROOTS)), mode: chance.pick(&MODES) }
    }

    /// The pitch of a degree of the scale: 0 is the root, 5 the octave above, -5 the one below.
    pub fn hertz(self, degree: i32) -> f32 {
        let semitones = 12 * degree.div_euclid(NOTES) + i32::from(self.mode[degree.rem_euclid(NOTES) as usize]);
        self.root * interval(semitones as f32)
    }
}
