//! Blobs in the site's local storage, which unlike IndexedDB can still be written while the page closes.

use anyhow::{Context, Result};

use super::host;
use crate::platform::{Mailbox, Shelf, name_aside};

/// Named blobs that outlast the page.
pub struct Store {
    mailbox: Mailbox,
}

impl Store {
    pub(in crate::platform) fn new(mailbox: &Mailbox) -> Self {
        Self { mailbox: mailbox.clone() }
    }

    /// What was last saved under this name, if anything.
    pub fn load(&self, shelf: Shelf, name: &str) -> Result<Option<Vec<u8>>> {
        host::load_blob(&key(shelf, name)).map_err(host::reason).with_context(|| format!("cannot read {name}"))
    }

    /// Replaces a blob, whole or not at all. A failure comes as a notice.
    pub fn save(&self, shelf: Shelf, name: &str, bytes: Vec<u8>) {
        let saved = host::save_blob(&key(shelf, name), &bytes).map_err(host::reason);
        self.mailbox.report_failure(saved.with_context(|| format!("cannot keep {name}")));
    }

    /// Forgets a blob, if there is one.
    pub fn remove(&self, shelf: Shelf, name: &str) {
        host::remove_blob(&key(shelf, name));
    }

    /// Moves a blob that cannot be understood out of the way of the next save, and says where it now is.
    pub fn set_aside(&self, shelf: Shelf, name: &str) -> Result<String> {
        let aside = key(shelf, &name_aside(name, |name| host::has_blob(&key(shelf, name))));
        host::move_blob(&key(shelf, name), &aside).map_err(host::reason)?;
        Ok(format!("{aside} in this site's local storage"))
    }

    /// Local storage is written at once, so there is nothing to wait for.
    pub fn flush(&self) {}
}

/// A host's other pages share the storage, hence the prefix.
fn key(shelf: Shelf, name: &str) -> String {
    match shelf {
        Shelf::Data => format!("terra/data/{name}"),
        Shelf::Settings => format!("terra/settings/{name}"),
    }
}
