//! The `[count]letter` items of RLE and MCell.
//!
//! A soup is millions of short runs of random length, on which a branch for each kind of byte is mispredicted half
//! the time. So digits, blanks and the plain letters all take one path without branches, steered by a table, which
//! gathers 64 cells in a word. Whatever else comes up, the word's end included, takes the slow path.

use super::error::{ReadError, Result};
use super::text::{Lines, quoted};
use crate::CellsBuilder;

/// No cell is farther than this from the origin, so that adding two coordinates never overflows.
pub const MAX_COORDINATE: u64 = 1 << 61;
const MAX_LIVE_RUN: u64 = 1 << 32;

/// What the capital letters stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    TwoState,
    /// Life with annotations: the odd states are live.
    History,
    /// Every state is live.
    MCell,
}

impl Alphabet {
    /// Whether a cell in this state is live, or why it cannot be run.
    pub fn is_live(self, state: u64) -> std::result::Result<bool, String> {
        match (self, state) {
            (Self::MCell, _) | (_, 0 | 1) => Ok(state > 0),
            (Self::History, 2..=5) => Ok(state % 2 == 1),
            (Self::History, 6) => Err("state 6 (F) of LifeHistory kills its neighbours, which Terra cannot run; \
                                       remove those cells in Golly first"
                .into()),
            _ => Err(format!("a cell is in state {state}, but Terra runs only two states; check the pattern's rule")),
        }
    }
}

/// What a byte does on the fast path. The masks are all ones or all zeros.
#[derive(Clone, Copy)]
struct Action {
    count_factor: u8,
    digit: u8,
    is_cell: i8,
    is_live: i8,
    /// Added to the room that the item needs: a whole word's worth forces the slow path.
    detour: u8,
}

static ACTIONS: [Action; 256] = {
    let blank = Action { count_factor: 1, digit: 0, is_cell: 0, is_live: 0, detour: 0 };
    let mut actions = [blank; 256];
    let mut byte = 0;
    while byte < actions.len() {
        actions[byte] = match byte as u8 {
            b' ' | b'\t' | b'\n' => blank,
            digit @ b'0'..=b'9' => Action { count_factor: 10, digit: digit - b'0', ..blank },
            b'b' | b'.' => Action { count_factor: 0, is_cell: -1, ..blank },
            b'o' | b'A' => Action { count_factor: 0, is_cell: -1, is_live: -1, ..blank },
            _ => Action { detour: u64::BITS as u8, ..blank },
        };
        byte += 1;
    }
    actions
};

pub struct RunReader {
    builder: CellsBuilder,
    alphabet: Alphabet,
    left: i64,
    /// Where `word` starts.
    x: i64,
    y: i64,
    word: u64,
    filled: u64,
    count: u64,
    ended: bool,
}

impl RunReader {
    /// Starts at this corner, which is within [`MAX_COORDINATE`].
    pub fn new(left: i64, top: i64, alphabet: Alphabet) -> Self {
        let builder = CellsBuilder::new();
        Self { builder, alphabet, left, x: left, y: top, word: 0, filled: 0, count: 0, ended: false }
    }

    /// Reads items up to a `!` or the end of the text. A later call goes on from there.
    pub fn read(&mut self, lines: Lines) -> Result<()> {
        let bytes = lines.rest.as_bytes();
        let mut at = 0;
        while !self.ended {
            at += self.read_short_items(&bytes[at..]);
            if at == bytes.len() {
                break;
            }
            let line = || lines.next_number + lines.rest[..at].matches('\n').count();
            at += self.read_any_item(&lines.rest[at..]).map_err(|message| ReadError::new(message).on_line(line()))?;
        }
        Ok(())
    }

    /// Whether a `!` has been read.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn finish(mut self) -> Result<CellsBuilder> {
        if self.count > 0 && !self.ended {
            return Err(ReadError::new("it ends in the middle of a run, so it is cut short; copy it again"));
        }
        self.flush();
        Ok(self.builder)
    }

    /// The fast path. Returns how many bytes it has read.
    fn read_short_items(&mut self, bytes: &[u8]) -> usize {
        let (mut word, mut filled, mut count) = (self.word, self.filled, self.count);
        let stop = bytes.iter().position(|&byte| {
            let action = ACTIONS[usize::from(byte)];
            let length = count.max(1);
            if filled + length + u64::from(action.detour) >= u64::BITS.into() {
                return true;
            }
            word |= (((1 << length) - 1) & i64::from(action.is_live) as u64) << filled;
            filled += length & i64::from(action.is_cell) as u64;
            count = count * u64::from(action.count_factor) + u64::from(action.digit);
            false
        });
        (self.word, self.filled, self.count) = (word, filled, count);
        stop.unwrap_or(bytes.len())
    }

    /// The slow path: reads what `text` starts with, and returns its length in bytes.
    fn read_any_item(&mut self, text: &str) -> std::result::Result<usize, String> {
        let state = |letter: u8| u64::from(letter - b'A') + 1;
        match *text.as_bytes() {
            [digit @ b'0'..=b'9', ..] => {
                let count = self.count.saturating_mul(10).saturating_add((digit - b'0').into());
                self.count = Some(count).filter(|&count| count <= MAX_COORDINATE).ok_or_else(too_far)?;
            }
            [b'b' | b'.', ..] => self.add_cells(false)?,
            [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
                self.add_cells(self.alphabet.is_live(24 * u64::from(prefix - b'o') + state(letter))?)?;
                return Ok(2);
            }
            [b'a'..=b'z', ..] => self.add_cells(true)?,
            [letter @ b'A'..=b'X', ..] => self.add_cells(self.alphabet.is_live(state(letter))?)?,
            [b'$', ..] => {
                self.flush();
                let rows = self.take_count();
                (self.x, self.y) = (self.left, moved(self.y, rows)?);
            }
            [b'!', ..] => self.ended = true,
            [b'#', ..] => return Ok(text.find('\n').unwrap_or(text.len())),
            [blank, ..] if blank.is_ascii_whitespace() => {}
            _ => {
                let found = quoted(text.lines().next().unwrap_or_default());
                return Err(format!("{found} is not RLE, which has counts, `b`, `o` and `$`, and ends with `!`"));
            }
        }
        Ok(1)
    }

    fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }

    fn add_cells(&mut self, live: bool) -> std::result::Result<(), String> {
        self.flush();
        let length = self.take_count();
        if length < u64::BITS.into() {
            (self.word, self.filled) = (if live { (1 << length) - 1 } else { 0 }, length);
            return Ok(());
        }
        let end = moved(self.x, length)?;
        if live && length > MAX_LIVE_RUN {
            return Err(format!("a run of {length} live cells is over the limit of 2^32; check the count"));
        } else if live {
            self.builder.add_run(self.x, self.y, length);
        }
        self.x = end;
        Ok(())
    }

    fn flush(&mut self) {
        if self.word != 0 {
            self.builder.add_bits(self.x, self.y, self.word);
        }
        self.x += self.filled as i64;
        (self.word, self.filled) = (0, 0);
    }
}

fn moved(from: i64, by: u64) -> std::result::Result<i64, String> {
    Some(from + by as i64).filter(|to| to.unsigned_abs() <= MAX_COORDINATE).ok_or_else(too_far)
}

fn too_far() -> String {
    "a count reaches past the limit of 2^61 cells; check the count, or use a macrocell".into()
}
