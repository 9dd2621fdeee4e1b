//! Wording that the window and the command line share.

use terra_world::TICKS_PER_SECOND;

/// Game time as `12:05`.
pub fn clock(ticks: u64) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A countdown, which shows 0 only when it is over.
#[cfg(feature = "window")]
pub fn seconds(ticks: u64) -> String {
    format!("{} s", ticks.div_ceil(TICKS_PER_SECOND))
}

#[cfg(feature = "window")]
pub fn capitalised(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
