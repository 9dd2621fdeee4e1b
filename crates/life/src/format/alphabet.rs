//! The letters of RLE and MCell that stand for states, and which states a file may hold.

use crate::automaton::WALL;

/// `A` to `X` are the first this many states. A small letter before them adds a multiple of it.
pub const CAPITALS: u64 = 24;

/// How the states in a file are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// As they are, under a rule with this many.
    Plain(u16),
    /// A History or Super pattern under a two-state rule: the odd states are live.
    WithoutMarks,
    /// As [`Alphabet::Plain`], but a state that the rule lacks is 1.
    MCell(u16),
}

impl Alphabet {
    /// The state that a cell gets, or why it cannot be run.
    pub fn state(self, written: u64) -> Result<u8, String> {
        match self {
            Self::Plain(states) | Self::MCell(states) if written < states.into() => Ok(written as u8),
            Self::MCell(_) => Ok(1),
            Self::WithoutMarks if written == u64::from(WALL) => {
                Err("state 6 (F) kills its neighbours, which a two-state \
                                                                 rule cannot do; keep the file's own rule"
                    .into())
            }
            Self::WithoutMarks => Ok((written % 2) as u8),
            Self::Plain(states) => {
                Err(format!("a cell is in state {written}, but the rule has only {states} states; check the rule"))
            }
        }
    }

    /// How many times [`CAPITALS`] a small letter adds to the capital after it, if it is such a prefix.
    pub fn prefix(self, letter: u8) -> Option<u64> {
        let prefixes = if matches!(self, Self::MCell(_)) { b'a'..=b'j' } else { b'p'..=b'y' };
        prefixes.contains(&letter).then(|| u64::from(letter - prefixes.start()) + 1)
    }
}

/// A state as the RLE of many states writes it: perhaps a prefix, and a letter.
pub fn spelled(state: u8) -> (Option<u8>, u8) {
    let Some(index) = state.checked_sub(1) else { return (None, b'.') };
    let (turns, letter) = (index / CAPITALS as u8, index % CAPITALS as u8);
    (turns.checked_sub(1).map(|turns| b'p' + turns), b'A' + letter)
}
