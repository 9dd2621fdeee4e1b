//! Time, which passes in ticks.

use std::fmt;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// Ticks in a second at normal speed. Fixed.
pub const TICKS_PER_SECOND: u64 = 60;

/// A number of ticks, which a file may also give as minutes and seconds: `"2:15"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Time(pub u64);

impl Time {
    pub(crate) fn from_clock(text: &str) -> Option<Self> {
        let (minutes, seconds) = text.trim().split_once(':')?;
        if seconds.len() != 2 {
            return None;
        }
        let minutes: u32 = minutes.parse().ok()?;
        let seconds: u64 = seconds.parse().ok().filter(|&seconds| seconds < 60)?;
        Some(Self((u64::from(minutes) * 60 + seconds) * TICKS_PER_SECOND))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0 / TICKS_PER_SECOND;
        write!(formatter, "{}:{:02}", seconds / 60, seconds % 60)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TimeVisitor)
    }
}

struct TimeVisitor;

impl Visitor<'_> for TimeVisitor {
    type Value = Time;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number of ticks, or minutes and seconds in quotes such as \"2:15\"")
    }

    fn visit_u64<E: de::Error>(self, ticks: u64) -> Result<Time, E> {
        Ok(Time(ticks))
    }

    fn visit_i64<E: de::Error>(self, ticks: i64) -> Result<Time, E> {
        u64::try_from(ticks).map(Time).map_err(|_| E::invalid_value(Unexpected::Signed(ticks), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Time, E> {
        Time::from_clock(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
