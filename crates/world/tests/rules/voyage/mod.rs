//! The Voyage: its levels, and what the format has for them.

mod built_in;
mod goals;
mod guide;
#[path = "../../../examples/levels/play.rs"]
#[expect(dead_code, reason = "the example's searches use the rest")]
mod play;
mod puzzles;
mod writing;
