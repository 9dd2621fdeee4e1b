//! Wording that the window and the command line share.

use terra_world::TICKS_PER_SECOND;
#[cfg(feature = "window")]
pub use terra_world::capitalised;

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

/// What to say of the texts that an export could not letter.
pub fn unlettered(texts: &[String]) -> String {
    const MOST_NAMED: usize = 5;
    let mut named = Vec::from_iter(texts.iter().take(MOST_NAMED).map(|text| format!("\"{text}\"")));
    named.extend((texts.len() > MOST_NAMED).then(|| format!("{} more", texts.len() - MOST_NAMED)));
    let named = terra_world::listed(&named, "and");
    format!("no font here has all the letters of {named}, so boxes stand for some; install one, or export SVG")
}
