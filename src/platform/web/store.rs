//! Blobs in the site's storage. `web/site/storage.js` decides where each lies.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use terra_life::RuleFiles;
use wasm_bindgen::closure::Closure;

use super::host;
use crate::platform::{LONGEST_FIRST_LINE, Mailbox, Pending, Shelf, name_aside};

/// Named blobs that outlast the page.
pub struct Store {
    mailbox: Mailbox,
}

impl Store {
    pub(in crate::platform) fn new(mailbox: &Mailbox) -> Self {
        Self { mailbox: mailbox.clone() }
    }

    /// What was last stored under this name, if anything.
    pub fn load(&self, shelf: Shelf, name: &str) -> Result<Option<Vec<u8>>> {
        host::load_blob(&key(shelf, name)).map_err(host::reason).with_context(|| format!("cannot read {name}"))
    }

    /// Rewrites a blob from what it holds at that moment. A failure comes as a notice that starts with `complaint`.
    pub fn update(
        &self,
        shelf: Shelf,
        name: &str,
        complaint: Option<String>,
        change: impl FnOnce(Option<Vec<u8>>) -> Result<Vec<u8>> + Send + 'static,
    ) {
        let changed = self.load(shelf, name).and_then(change);
        let saved = changed.and_then(|bytes| host::save_blob(&key(shelf, name), &bytes).map_err(host::reason));
        if let Some(complaint) = complaint {
            self.mailbox.report_failure(saved.context(complaint));
        }
    }

    /// Stores a new draft, and only if that works removes the blobs that it replaces.
    pub fn add_draft(&self, name: &str, bytes: Vec<u8>, replaced: &[(Shelf, String)]) -> Pending<Result<()>> {
        let (answer, pending) = Pending::new();
        let mailbox = self.mailbox.clone();
        let done = move |failure: Option<String>| {
            let _ = answer.send(failure.map_or(Ok(()), |why| Err(anyhow!(why))));
            mailbox.wake();
        };
        let replaced = replaced.iter().map(|(shelf, name)| key(*shelf, name)).collect();
        host::add_draft(&key(Shelf::Drafts, name), &bytes, replaced, Closure::once_into_js(done));
        pending
    }

    /// The name and the first line of every draft.
    pub fn drafts(&self) -> Vec<(String, Vec<u8>)> {
        let with_line = |name: String| {
            let line = host::first_line(&key(Shelf::Drafts, &name), LONGEST_FIRST_LINE);
            (name, line)
        };
        host::draft_names().into_iter().map(with_line).collect()
    }

    /// Where the rule is for a pattern. A page cannot look beside a file.
    pub fn rules(&self, _pattern: Option<&Path>) -> StoredRules {
        StoredRules
    }

    /// Forgets a blob, if there is one.
    pub fn remove(&self, shelf: Shelf, name: &str) {
        host::remove_blob(&key(shelf, name));
    }

    /// Moves a blob that cannot be understood out of the way of the next save, and says where it now is.
    pub fn set_aside(&self, shelf: Shelf, name: &str) -> Result<String> {
        let aside = key(shelf, &name_aside(name, |name| host::has_blob(&key(shelf, name))));
        host::move_blob(&key(shelf, name), &aside).map_err(host::reason)?;
        Ok(format!("{aside} in this site's storage"))
    }

    /// A page cannot wait. It secures what is still being written when it is hidden.
    pub fn flush(&self) {}
}

/// The rule files that have been dropped on the page.
pub struct StoredRules;

impl RuleFiles for StoredRules {
    fn find(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        let file = format!("{name}.rule");
        let bytes = host::load_blob(&key(Shelf::Rules, &file)).map_err(|why| host::reason(why).to_string())?;
        Ok(bytes.map(|bytes| (bytes, file)))
    }

    fn places(&self) -> Vec<String> {
        vec!["the rules that you have dropped here".into()]
    }
}

/// A host's other pages share the storage, hence the prefix.
fn key(shelf: Shelf, name: &str) -> String {
    let folder = match shelf {
        Shelf::Data => "data",
        Shelf::Drafts => "drafts",
        Shelf::Rules => "rules",
        Shelf::Settings => "settings",
        Shelf::Tab => "tab",
    };
    format!("terra/{folder}/{name}")
}
