//! What identifying, the census and the search have in common.

mod naming;
mod orientation;
mod phases;
mod repeat;
mod shape;
mod stepper;

pub(crate) use self::naming::Namer;
pub(crate) use self::orientation::Orientation;
pub(crate) use self::phases::Phases;
pub(crate) use self::repeat::{Look, Repeat, RepeatFinder, horizons};
pub(crate) use self::shape::{Cell, Shift, area_of, cells_of, moved, normalised, shift_between, states_of};
pub(crate) use self::stepper::{Moment, Stepper};

/// The divisors of a number, rising.
pub(crate) fn divisors(number: u64) -> Vec<u64> {
    let small = (1..=number.isqrt()).filter(|&divisor| number.is_multiple_of(divisor));
    let mut all: Vec<_> = small.flat_map(|divisor| [divisor, number / divisor]).collect();
    all.sort_unstable();
    all.dedup();
    all
}

pub(crate) fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// It saturates.
pub(crate) fn least_common_multiple(a: u64, b: u64) -> u64 {
    (a / greatest_common_divisor(a, b)).saturating_mul(b)
}
