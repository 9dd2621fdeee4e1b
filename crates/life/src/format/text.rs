//! From a file's bytes to plain text with `\n` line ends, however the file was saved.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::error::{ReadError, Result};

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
pub const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// Borrows the bytes where they are clean already, as large files nearly always are.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if !bytes.starts_with(&GZIP_MARK) {
        return Ok(tidy(characters(bytes)));
    }
    let mut unpacked = Vec::new();
    MultiGzDecoder::new(bytes).take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut unpacked).map_err(|cause| {
        ReadError::new(format!("the gzip data is cut short or damaged ({cause}); download or copy the file again"))
    })?;
    if unpacked.len() as u64 > MAX_UNPACKED_BYTES {
        return Err(ReadError::new("it unpacks to over the limit of 1 GiB; save the pattern as a macrocell (.mc)"));
    }
    Ok(match String::from_utf8(unpacked) {
        Ok(text) => tidy(text.into()),
        Err(other) => tidy(characters(other.as_bytes()).into_owned().into()),
    })
}

/// The text of at most the first `length` bytes, unpacked as far as they go.
pub fn decode_start(bytes: &[u8], length: usize) -> String {
    let mut start = Vec::new();
    if bytes.starts_with(&GZIP_MARK) {
        // A damaged file still shows what it is; reading it in full reports the damage.
        let _ = MultiGzDecoder::new(bytes).take(length as u64).read_to_end(&mut start);
    } else {
        start.extend(bytes.iter().take(length));
    }
    tidy(characters(&start)).into_owned()
}

/// A text file's characters: UTF-16 by its mark, else UTF-8, else Latin-1.
pub fn characters(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).into()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes);
            str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
        }
    }
}

/// The text with `\n` line ends, and without the characters that copying leaves in it.
pub fn tidy(mut text: Cow<'_, str>) -> Cow<'_, str> {
    const DOS_END_OF_FILE: char = '\x1a';
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.ends_with(DOS_END_OF_FILE) {
        text.to_mut().pop();
    }
    if !text.is_ascii() {
        text = text.chars().filter_map(plain).collect();
    }
    text
}

/// Web pages and word processors leave no-break spaces and invisible characters in what is copied from them.
fn plain(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}' | '\u{ad}' => None,
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(' '),
        _ => Some(character),
    }
}

/// A line of text and its number, counted from 1.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    /// Without blanks at either end.
    pub text: &'a str,
    /// With its indent.
    pub raw: &'a str,
}

impl Line<'_> {
    pub fn error(&self, message: impl ToString) -> ReadError {
        ReadError::new(message).on_line(self.number)
    }
}

/// The lines that are still to be read.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub rest: &'a str,
    pub next_number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, next_number: 1 }
    }

    pub fn peek(mut self) -> Option<Line<'a>> {
        self.next()
    }

    /// What follows the first `count` bytes.
    pub fn skip_bytes(self, count: usize) -> Self {
        let (skipped, rest) = self.rest.split_at(count);
        Self { rest, next_number: self.next_number + skipped.matches('\n').count() }
    }

    pub fn filled(self) -> impl Iterator<Item = Line<'a>> {
        self.filter(|line| !line.text.is_empty())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let (raw, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        let line = Line { number: self.next_number, text: raw.trim_ascii(), raw: raw.trim_ascii_end() };
        *self = Self { rest, next_number: line.number + 1 };
        Some(line)
    }
}

/// What follows `prefix`, which may be in either case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The start of a piece of the file, short and safe enough to show in a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let start: String = text.chars().take(SHOWN).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{start}{}`", if text.chars().nth(SHOWN).is_some() { "…" } else { "" })
}
