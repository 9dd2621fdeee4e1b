//! The drafts that are stored, by whichever window, and which of them are still needed.

use std::cmp::Reverse;

use super::draft::{self, Edition, Header};
use super::{Session, Snapshot};
use crate::app::shell::Shell;
use crate::app::stored::keep_aside;
use crate::launch::Mode;
use crate::platform::{Shelf, Store, Timestamp};

/// A draft that holds no unsaved work only serves to reopen a window. Each mode keeps so many, beside
/// those that are open.
const SAVED_DRAFTS_KEPT: usize = 8;

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub mode: Mode,
    pub header: Header,
}

impl Entry {
    /// Whether `other` holds all the work that this holds.
    fn is_outdated_by(&self, other: &Self) -> bool {
        let (this, that) = (&self.header, &other.header);
        if that.replaces.contains(&self.name) {
            return true;
        }
        if this.edition.branch == that.edition.branch {
            let rank = |header: &Header| (header.edition.edited, !header.copy, header.written);
            return rank(this) < rank(that);
        }
        let includes_this =
            |parent: Edition| parent.branch == this.edition.branch && parent.edited >= this.edition.edited;
        this.copy && that.parent.is_some_and(includes_this)
    }
}

/// Every draft that can be read, the one last edited first.
fn all(store: &Store) -> Vec<Entry> {
    let read = |(name, line): (String, Vec<u8>)| {
        Some(Entry { mode: draft::mode_of(&name)?, header: Header::parse(&line).ok()??, name })
    };
    let mut entries: Vec<_> = store.drafts().into_iter().filter_map(read).collect();
    entries.sort_by_key(|entry| Reverse((entry.header.edition.edited, entry.header.written)));
    entries
}

/// The drafts that no other outdates, the one last edited first.
pub fn current(store: &Store) -> Vec<Entry> {
    let all = all(store);
    all.iter().filter(|entry| !all.iter().any(|other| entry.is_outdated_by(other))).cloned().collect()
}

/// The drafts that hold unsaved work, the one last edited first.
pub fn unsaved(store: &Store) -> Vec<Entry> {
    current(store).into_iter().filter(|entry| entry.header.unsaved).collect()
}

/// The draft that now stands for one which was listed a while ago: a window that has it open keeps replacing it.
pub fn latest_of(store: &Store, listed: Entry) -> Entry {
    let branch = listed.header.edition.branch;
    current(store).into_iter().find(|entry| entry.header.edition.branch == branch).unwrap_or(listed)
}

/// Removes these drafts, and with them the ones that they outdate, which would otherwise come back.
pub fn remove(store: &Store, names: &[String]) {
    let all = all(store);
    let named: Vec<_> = all.iter().filter(|entry| names.contains(&entry.name)).collect();
    for entry in &all {
        if names.contains(&entry.name) || named.iter().any(|named| entry.is_outdated_by(named)) {
            store.remove(Shelf::Drafts, &entry.name);
        }
    }
}

/// Removes the drafts that are no longer needed, and sets aside those whose first line is damaged.
pub fn tidy(shell: &mut Shell) {
    for (name, line) in shell.platform.store.drafts() {
        if draft::mode_of(&name).is_some()
            && let Err(error) = Header::parse(&line)
        {
            set_aside(shell, &name, "A draft", &error);
        }
    }
    let store = &shell.platform.store;
    let all = all(store);
    let bookmarks = Session::all_bookmarks(&shell.platform);
    let mut saved_ones = Vec::new();
    for entry in &all {
        let is_outdated = all.iter().any(|other| entry.is_outdated_by(other));
        let is_spare = !entry.header.unsaved && !bookmarks.iter().any(|bookmark| bookmark.marks(entry));
        if !is_outdated && is_spare {
            saved_ones.push(entry.mode);
        }
        let is_surplus = saved_ones.iter().filter(|&&mode| mode == entry.mode).count() > SAVED_DRAFTS_KEPT;
        if is_outdated || is_surplus && is_spare {
            store.remove(Shelf::Drafts, &entry.name);
        }
    }
}

/// Moves a draft that cannot be used out of the list, so that the user hears of it once.
pub fn set_aside(shell: &mut Shell, name: &str, title: &str, error: &anyhow::Error) {
    let kept = keep_aside(&shell.platform, Shelf::Drafts, name);
    shell.warn(format!("{title} could not be brought back: {error:#}. {kept}"));
}

/// Makes a draft of work that release 1 kept in a file of its own, and removes that file. The same `id` gives the same
/// name, so two windows that start together make one draft.
pub fn carry_over(shell: &mut Shell, mode: Mode, id: u64, snapshot: Snapshot, is_unsaved: bool, old_file: &str) {
    let edition = Edition { branch: crate::platform::random_id(), edited: Timestamp::now() };
    let title = snapshot.title.clone();
    let bytes = Header::new(&snapshot, is_unsaved, edition).with_files((snapshot.pack)());
    let store = &shell.platform.store;
    let mut adding = store.add_draft(&draft::name_for(mode, id), bytes, &[(Shelf::Data, old_file.into())]);
    // A browser answers later, and meanwhile opens the draft from memory.
    store.flush();
    if let Some(Err(error)) = adding.poll() {
        shell.warn(format!("“{title}” cannot be brought back yet: {error:#}. It stays in {old_file}."));
    }
}
