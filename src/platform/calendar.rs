//! What the window takes from the clock: the date, the time, and seeds.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use chrono::{Datelike, Local, NaiveDate, Utc};
use serde::{Deserialize, Serialize};

/// Fresh seeds have six digits at most, so that a player can read one out.
const FRESH_SEEDS: u64 = 1_000_000;
/// No daily island is older.
const FIRST_DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 1, 1).unwrap();

/// A day of the calendar, shown as `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date(NaiveDate);

impl Date {
    /// The date's digits as one number: 20261225.
    pub fn seed(self) -> u64 {
        u64::from(self.0.year_ce().1 * 10_000 + self.0.month() * 100 + self.0.day())
    }

    /// The day whose [`Date::seed`] this is, if that day has begun anywhere on Earth.
    pub fn from_seed(seed: u64) -> Option<Self> {
        let digits = u32::try_from(seed).ok()?;
        let date = NaiveDate::from_ymd_opt((digits / 10_000) as i32, digits / 100 % 100, digits % 100)?;
        let tomorrow = Utc::now().date_naive().succ_opt()?;
        if (FIRST_DAY..=tomorrow).contains(&date) { Some(Self(date)) } else { None }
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
    random_id() % FRESH_SEEDS
}

/// A number that no other window will come up with, and that any reader of JSON holds exactly.
pub fn random_id() -> u64 {
    RandomState::new().hash_one(Utc::now()) >> (u64::BITS - f64::MANTISSA_DIGITS)
}

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(u64);

impl Timestamp {
    /// Each is later than the one before, even if the clock is set back.
    pub fn now() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        LAST.fetch_max(Utc::now().timestamp_millis().unsigned_abs(), Relaxed);
        Self(LAST.fetch_add(1, Relaxed))
    }

    /// Such as "5 minutes ago".
    pub fn ago(self) -> String {
        let minutes = Self::now().0.saturating_sub(self.0) / 60_000;
        match minutes {
            0..2 => "a moment ago".into(),
            2..120 => format!("{minutes} minutes ago"),
            120..2880 => format!("{} hours ago", minutes / 60),
            _ => format!("{} days ago", minutes / 1440),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_its_own_seed() {
        let date = Date(NaiveDate::from_ymd_opt(2027, 3, 9).unwrap());
        assert_eq!((date.to_string().as_str(), date.seed()), ("2027-03-09", 20_270_309));
    }

    #[test]
    fn only_a_day_that_has_come_is_a_daily_seed() {
        assert_eq!(Date::from_seed(today().seed()), Some(today()));
        assert_eq!([7, 990_101, 20_260_230, 99_990_101, u64::MAX].map(Date::from_seed), [None; 5]);
    }
}
