//! Which draft a mode begins with, and what the user must be told if it is not the one that they left.

use serde_json::Value;

use super::draft::Edition;
use super::draft_list::{self, Entry};
use super::session::{Bookmark, OpenWork, Session};
use crate::app::shell::{Screen, Shell};
use crate::launch::Mode;

/// A draft that has stopped Terra this often in a row would lock the user out for good.
const MOST_FAILED_STARTS: u8 = 2;

#[derive(Default)]
pub struct Reopening {
    pub draft: Option<String>,
    /// Null unless it is the view of that draft, or of a mode that was left with nothing open.
    pub view: Value,
    /// This tab made the draft's last edit itself, before it was reloaded.
    pub is_own: bool,
    /// The command line has asked for something else.
    pub is_overruled: bool,
    /// Counting this start, until it has proved good.
    pub failed_starts: u8,
    pub warning: Option<String>,
}

impl Reopening {
    pub fn plan(mode: Mode, bookmark: Option<Bookmark>, screen: &dyn Screen, shell: &Shell) -> Self {
        let mut drafts = draft_list::current(&shell.platform.store);
        drafts.retain(|entry| entry.mode == mode);
        let latest = drafts.iter().find(|entry| entry.header.unsaved).or(drafts.first());
        let mut plan = Self::default();
        let entry = match bookmark {
            None => latest,
            Some(Bookmark { work: None, view, .. }) => return Self { view, ..plan },
            Some(Bookmark { work: Some(work), failed_starts: MOST_FAILED_STARTS.., .. }) => {
                let title = work.title;
                let warning =
                    format!("Terra has stopped twice while opening “{title}”. If it is unsaved, it is under Drafts.");
                return Self { warning: Some(warning), ..plan };
            }
            Some(Bookmark { work: Some(work), view, failed_starts, tabs }) => {
                let marked = continuation(&drafts, work.edition);
                // Among tabs, the latest draft is another tab's, and cannot stand in.
                let is_alone = tabs.is_empty();
                plan.warning = loss(&work, marked, if is_alone { &drafts } else { &[] });
                if let Some(marked) = marked {
                    plan.view = view.clone();
                    plan.is_own = work.own && marked.header.edition == work.edition;
                    plan.failed_starts = failed_starts + 1;
                    // Noted for good before the draft is read, since that may be the end of this start.
                    let bookmark = Bookmark { work: Some(work), view, failed_starts: plan.failed_starts, tabs };
                    Session::note_bookmark(&shell.platform, mode, bookmark, false);
                    shell.platform.store.flush();
                }
                marked.or(latest.filter(|_| is_alone))
            }
        };
        match entry {
            Some(entry) if screen.wants(&entry.header, shell) => Self { draft: Some(entry.name.clone()), ..plan },
            Some(_) => Self { is_overruled: true, ..Self::default() },
            None => plan,
        }
    }
}

/// The draft of this edition, or else the latest that is known to have come of it or before it.
fn continuation(drafts: &[Entry], edition: Edition) -> Option<&Entry> {
    let is_on_branch = |entry: &&Entry| entry.header.edition.branch == edition.branch;
    let is_off_branch = |entry: &&Entry| entry.header.parent.is_some_and(|parent| parent.branch == edition.branch);
    drafts.iter().find(is_on_branch).or_else(|| drafts.iter().find(is_off_branch))
}

/// What to tell the user if the work that was open is not the one that was found.
fn loss(wanted: &OpenWork, found: Option<&Entry>, drafts: &[Entry]) -> Option<String> {
    let OpenWork { title, edition, .. } = wanted;
    let is_older = |entry: &Entry| entry.header.edition.edited < edition.edited;
    match found {
        Some(found) if is_older(found) => {
            let age = found.header.edition.edited.ago();
            Some(format!("Your last changes to “{title}” could not be stored. This is how it was {age}."))
        }
        None if drafts.iter().all(is_older) => {
            Some(format!("“{title}” could not be brought back: its draft was not stored, or has been deleted."))
        }
        _ => None,
    }
}
