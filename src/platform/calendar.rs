//! The two things that the window takes from the clock: the date, and a seed.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use chrono::{Datelike, Local, NaiveDate, Utc};

/// Fresh seeds have six digits at most, so that a player can read one out.
const FRESH_SEEDS: u64 = 1_000_000;

/// A day of the calendar, shown as `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date(NaiveDate);

impl Date {
    /// The date's digits as one number: 20261225.
    pub fn seed(self) -> u64 {
        u64::from(self.0.year_ce().1 * 10_000 + self.0.month() * 100 + self.0.day())
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The date where the user is.
pub fn today() -> Date {
    Date(Local::now().date_naive())
}

/// A seed that is most likely new.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(Utc::now()) % FRESH_SEEDS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_its_own_seed() {
        let date = Date(NaiveDate::from_ymd_opt(2027, 3, 9).unwrap());
        assert_eq!((date.to_string().as_str(), date.seed()), ("2027-03-09", 20_270_309));
    }
}
