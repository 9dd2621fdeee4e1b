//! Why a file could not be read or written.

use std::{fmt, io};

use crate::Cells;

pub type Result<T> = std::result::Result<T, ReadError>;

/// Why a file is not a pattern that Terra can run. Its text gives the line, the cause and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    message: String,
}

impl ReadError {
    pub(super) fn new(message: impl ToString) -> Self {
        Self { line: None, message: message.to_string() }
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// The line at fault, counted from 1, where there is one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for ReadError {}

/// Refuses to write a pattern in a format that lists its cells one by one.
pub fn too_large(limit: &str) -> io::Error {
    let message = format!("the pattern is over the limit of {limit}; write a macrocell (.mc), which holds far more");
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// Refuses to write a pattern that a run has carried further than any file reaches.
pub fn too_far() -> io::Error {
    let message = format!("the pattern is over the limit of 2^{} cells from the origin", Cells::MAX_BITS - 1);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}
