//! How fast the Lab runs: from a generation a second to leaps that double.

use terra_life::BigUint;

use crate::app::lab::figures;

/// Leaps a second, and the generations in each as a power of two, which is the size that HashLife takes best.
const STEADY: [(u16, u32); 13] = [
    (1, 0),
    (2, 0),
    (5, 0),
    (10, 0),
    (20, 0),
    (30, 0),
    (60, 0),
    (60, 1),
    (60, 3),
    (60, 6),
    (60, 10),
    (60, 14),
    (60, 20),
];
/// Slow enough to watch the pattern grow.
const DOUBLINGS_A_SECOND: u16 = 4;
/// After a slow frame, at most this many leaps are made up for.
const MOST_LEAPS_AT_ONCE: u32 = 8;

/// A notch of the speed slider. The last, after the steady speeds, doubles.
#[derive(Clone, Copy, PartialEq)]
pub struct Speed(pub usize);

impl Default for Speed {
    fn default() -> Self {
        Self::at_least(30)
    }
}

impl Speed {
    pub const DOUBLING: Self = Self(STEADY.len());

    /// The slowest that makes this many generations a second.
    pub fn at_least(generations: u64) -> Self {
        Self(STEADY.partition_point(|&(rate, power)| u64::from(rate) << power < generations))
    }

    pub fn shifted(self, notches: isize) -> Self {
        Self(self.0.saturating_add_signed(notches).min(Self::DOUBLING.0))
    }

    pub fn leaps_a_second(self) -> f64 {
        STEADY.get(self.0).map_or(DOUBLINGS_A_SECOND, |&(rate, _)| rate).into()
    }

    /// The generations to advance when this many leaps are due.
    pub fn generations(self, leaps: u32, doublings: &mut u32) -> BigUint {
        if let Some(&(_, power)) = STEADY.get(self.0) {
            *doublings = power;
            return BigUint::from(leaps.min(MOST_LEAPS_AT_ONCE)) << power;
        }
        *doublings += 1;
        BigUint::from(1u8) << (*doublings - 1)
    }

    pub fn name(self) -> String {
        match STEADY.get(self.0) {
            Some(&(rate, power @ ..=3)) => format!("{} a second", rate << power),
            Some(&(_, power @ ..=10)) => format!("leaps of {}", figures::count(&(1u32 << power).into())),
            Some(&(_, power)) => format!("leaps of 2^{power}"),
            None => "doubling leaps".into(),
        }
    }
}
