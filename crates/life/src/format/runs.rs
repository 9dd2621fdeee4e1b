//! The `[count]letter` items of RLE and MCell.
//!
//! A soup is millions of short runs of random length, on which a branch for each kind of byte is mispredicted half
//! the time. So the text is read in chunks, without branches, for as long as it holds only the plain letters, blanks and
//! counts of one digit. Any other chunk is read again, an item at a time.

use super::Warning;
use super::alphabet::{Alphabet, CAPITALS};
use super::error::{ReadError, Result};
use super::text::{Lines, quoted};
use crate::States;
use crate::states::StatesBuilder;

/// No cell is farther than this from the origin, so that adding two coordinates never overflows.
pub const MAX_COORDINATE: u64 = 1 << 61;
const MAX_LIVE_RUN: u64 = 1 << 32;

/// The bytes in a chunk. At nine cells for two bytes, its cells fit in a word.
const CHUNK: usize = 14;

// The fields of what a pair of bytes means: a number of cells, two reasons to leave the fast path, and the cells.
const LENGTH: u32 = 0xff;
const LONG_COUNT: u32 = 1 << 8;
const UNUSUAL: u32 = 1 << 12;
const CELLS_SHIFT: u32 = 16;

/// For each byte, what it offers to the next and what it takes from the last. A pair means the AND of the two.
static MEANINGS: [(u32, u32); 256] = {
    const fn offer(count: u8) -> u32 {
        count as u32 | ((1 << count) - 1) << CELLS_SHIFT | UNUSUAL
    }
    let mut meanings = [(offer(1), UNUSUAL); 256];
    let mut byte = 0;
    while byte < meanings.len() {
        meanings[byte] = match byte as u8 {
            digit @ b'1'..=b'9' => (offer(digit - b'0') | LONG_COUNT, LONG_COUNT),
            b' ' | b'\t' | b'\n' => (offer(1), LONG_COUNT),
            b'b' | b'.' => (offer(1), LENGTH),
            b'o' | b'A' => (offer(1), LENGTH | u32::MAX << CELLS_SHIFT),
            _ => meanings[byte],
        };
        byte += 1;
    }
    meanings
};

/// The cells of a chunk that starts with no count pending, and their number. A digit at its end is left unread.
fn plain_cells(chunk: &[u8; CHUNK]) -> Option<(u64, u64)> {
    let (mut cells, mut sum, mut offered) = (0_u64, 0_u32, MEANINGS[usize::from(b' ')].0);
    for &byte in chunk {
        let (offers, takes) = MEANINGS[usize::from(byte)];
        let pair = offered & takes;
        cells |= u64::from(pair >> CELLS_SHIFT).wrapping_shl(sum);
        (sum, offered) = (sum + pair, offers);
    }
    (sum as u16 <= LENGTH as u16).then_some((cells, (sum & LENGTH).into()))
}

pub struct RunReader {
    /// The lowest bit of each state reaches it through `word`.
    builder: StatesBuilder,
    alphabet: Alphabet,
    left: i64,
    /// Where `word` starts.
    x: i64,
    y: i64,
    word: u64,
    filled: u64,
    count: u64,
    ended: bool,
    /// The first count that looks like a slip.
    slip: Option<Warning>,
}

impl RunReader {
    /// Starts at this corner, which is within [`MAX_COORDINATE`].
    pub fn new(left: i64, top: i64, alphabet: Alphabet) -> Self {
        let builder = StatesBuilder::default();
        Self { builder, alphabet, left, x: left, y: top, word: 0, filled: 0, count: 0, ended: false, slip: None }
    }

    /// Reads items up to a `!` or the end of the text, and returns how many bytes that is. A later call goes on from
    /// there.
    pub fn read(&mut self, lines: Lines) -> Result<usize> {
        let bytes = lines.rest.as_bytes();
        let (mut at, mut slow_until) = (0, 0);
        while !self.ended && at < bytes.len() {
            if at >= slow_until && self.count == 0 {
                at += self.read_plain_chunks(&bytes[at..]);
                slow_until = at + CHUNK;
                continue;
            }
            let line = || lines.skip_bytes(at).next_number;
            if matches!(bytes[at], b'0' | b'!') && self.slip.is_none() {
                self.slip = self.slip_at(bytes[at], line);
            }
            at += self.read_any_item(&lines.rest[at..]).map_err(|message| ReadError::new(message).on_line(line()))?;
        }
        Ok(at)
    }

    fn slip_at(&self, byte: u8, line: impl Fn() -> usize) -> Option<Warning> {
        match (byte, self.count) {
            (b'0', 0) => Some(Warning::ZeroForO(line())),
            (b'!', 1..) if self.count.is_multiple_of(10) => Some(Warning::ZeroForO(line())),
            (b'!', 1..) => Some(Warning::CountWithoutLetter(line())),
            _ => None,
        }
    }

    /// Where the next cell would go.
    pub fn position(&self) -> (i64, i64) {
        (self.x + self.filled as i64, self.y)
    }

    /// Whether a `!` has been read.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn finish(mut self, warnings: &mut Vec<Warning>) -> Result<States> {
        if self.count > 0 && !self.ended {
            return Err(ReadError::new("it ends in the middle of a run, so it is cut short; copy it again"));
        }
        self.flush();
        warnings.extend(self.slip);
        Ok(self.builder.finish())
    }

    /// The fast path. Returns how many bytes it has read.
    fn read_plain_chunks(&mut self, bytes: &[u8]) -> usize {
        let mut at = 0;
        while let Some(chunk) = bytes[at..].first_chunk()
            && let Some((cells, length)) = plain_cells(chunk)
        {
            self.append(cells, length);
            at += CHUNK - usize::from(chunk[CHUNK - 1].is_ascii_digit());
        }
        at
    }

    /// Adds fewer than 64 cells to the row.
    #[inline]
    fn append(&mut self, cells: u64, length: u64) {
        self.word |= cells << self.filled;
        self.filled += length;
        if let Some(spilled) = self.filled.checked_sub(u64::BITS.into()) {
            self.builder.0[0].add_bits(self.x, self.y, self.word);
            (self.x, self.word, self.filled) = (self.x + i64::from(u64::BITS), cells >> (length - spilled), spilled);
        }
    }

    /// The slow path: reads what `text` starts with, and returns its length in bytes.
    fn read_any_item(&mut self, text: &str) -> std::result::Result<usize, String> {
        let state = |letter: u8| u64::from(letter - b'A') + 1;
        match *text.as_bytes() {
            [digit @ b'0'..=b'9', ..] => {
                let count = self.count.saturating_mul(10).saturating_add((digit - b'0').into());
                self.count = Some(count).filter(|&count| count <= MAX_COORDINATE).ok_or_else(too_far)?;
            }
            [b'b' | b'.', ..] => self.add_cells(0)?,
            [prefix, letter @ b'A'..=b'X', ..] if let Some(turns) = self.alphabet.prefix(prefix) => {
                self.add_cells(self.alphabet.state(CAPITALS * turns + state(letter))?)?;
                return Ok(2);
            }
            [b'a'..=b'z', ..] => self.add_cells(1)?,
            [letter @ b'A'..=b'X', ..] => self.add_cells(self.alphabet.state(state(letter))?)?,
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

    fn add_cells(&mut self, state: u8) -> std::result::Result<(), String> {
        let length = self.take_count();
        if length < u64::BITS.into() {
            let (x, y) = self.position();
            self.builder.add_run(x, y, length, state & !1);
            self.append(if state & 1 == 1 { (1 << length) - 1 } else { 0 }, length);
            return Ok(());
        }
        self.flush();
        let end = moved(self.x, length)?;
        if state != 0 && length > MAX_LIVE_RUN {
            return Err(format!("a run of {length} live cells is over the limit of 2^32; check the count"));
        }
        self.builder.add_run(self.x, self.y, length, state);
        self.x = end;
        Ok(())
    }

    fn flush(&mut self) {
        if self.word != 0 {
            self.builder.0[0].add_bits(self.x, self.y, self.word);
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
