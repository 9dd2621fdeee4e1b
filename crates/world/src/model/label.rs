//! The user's own words.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cell, MAX_TEXT_CHARS, Refusal};

const MAX_LABELS: usize = 10_000;

/// A user's words on the map. It stays where it is whatever happens to the land.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    /// Where.
    pub at: Cell,
    /// What it says.
    pub text: Arc<str>,
}

pub(crate) fn checked_text(text: &str) -> Result<Arc<str>, Refusal> {
    let text = text.trim();
    // XML cannot hold control characters or these two, and a name must survive every export.
    let unwritable = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    if text.is_empty() || text.chars().count() > MAX_TEXT_CHARS || text.contains(unwritable) {
        return Err(Refusal::BadText);
    }
    Ok(text.into())
}

/// A world's labels, at most one to a cell.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Labels(pub Arc<Vec<Label>>);

impl Labels {
    pub fn write(&mut self, at: Cell, text: &str) -> Result<(), Refusal> {
        let text = checked_text(text)?;
        let labels = Arc::make_mut(&mut self.0);
        match labels.iter().position(|label| label.at == at) {
            Some(index) => labels[index].text = text,
            None if labels.len() < MAX_LABELS => labels.push(Label { at, text }),
            None => return Err(Refusal::TooMany { what: "labels", limit: MAX_LABELS }),
        }
        Ok(())
    }

    pub fn remove(&mut self, at: Cell) -> Result<(), Refusal> {
        let index = self.0.iter().position(|label| label.at == at).ok_or(Refusal::NothingThere)?;
        Arc::make_mut(&mut self.0).remove(index);
        Ok(())
    }
}
