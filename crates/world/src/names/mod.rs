//! Where names come from: the built-in sets, or a user's list.

mod coining;
mod sets;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use coining::{Coiner, Subject, start_of};
use serde::{Deserialize, Serialize};
pub use sets::NameSet;
use terra_life::format::decode_text;

use crate::model::{MAX_TEXT_CHARS, checked_text};

const MAX_LIST_BYTES: usize = 4_000_000;

/// How a map's places are named.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Names {
    /// Each part of the map has a set of its own.
    #[default]
    Mixed,
    /// One set for all.
    Set(NameSet),
    /// These for the settlements, and names in their manner for the rest; see [`Names::from_list`].
    #[non_exhaustive]
    List(Arc<[Arc<str>]>),
}

/// Why a list of names cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameListError {
    /// It has no name in it.
    #[error("it has no names; write one on each line")]
    Empty,
    /// It is past the limit.
    #[error("it is too large: the limit for a list of names is {} MB", MAX_LIST_BYTES / 1_000_000)]
    TooLarge,
    /// This line, counted from 1, is too long or is not text.
    #[error("line {0} is not a name, which is text of up to {MAX_TEXT_CHARS} characters; write one on each line")]
    NotAName(usize),
}

impl Names {
    /// The names of a list; none for a set.
    pub fn listed(&self) -> &[Arc<str>] {
        if let Self::List(names) = self { names } else { &[] }
    }

    /// Reads a name from each line. Blank lines and repeats are skipped.
    pub fn from_list(bytes: &[u8]) -> Result<Self, NameListError> {
        if bytes.len() > MAX_LIST_BYTES {
            return Err(NameListError::TooLarge);
        }
        let text = decode_text(bytes).replace("\r\n", "\n").replace('\t', " ");
        let (mut names, mut seen) = (Vec::new(), BTreeSet::new());
        for (number, line) in (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty()) {
            let name = checked_text(line).or(Err(NameListError::NotAName(number)))?;
            if seen.insert(name.clone()) {
                names.push(name);
            }
        }
        if names.is_empty() { Err(NameListError::Empty) } else { Ok(Self::List(names.into())) }
    }
}
