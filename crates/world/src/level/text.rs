//! A level's text, and errors that name a line of it.

use serde::de::DeserializeOwned;
use toml::Spanned;

/// Why a level cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct LevelError {
    /// Where, counted from 1, unless the fault is of the whole file.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

pub(super) type Result<T> = std::result::Result<T, LevelError>;

pub(super) struct Reader {
    text: String,
    line_ends: Vec<usize>,
}

impl Reader {
    pub fn new(text: String) -> Self {
        Self { line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect(), text }
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    pub fn line_of<T>(&self, value: &Spanned<T>) -> usize {
        self.line_at(value.span().start)
    }

    pub fn blame<T>(&self, value: &Spanned<T>, cause: impl ToString) -> LevelError {
        LevelError { line: Some(self.line_of(value)), cause: cause.to_string() }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| LevelError {
            line: error.span().map(|span| self.line_at(span.start)),
            cause: error.message().into(),
        })
    }
}
