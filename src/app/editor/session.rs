//! Where the user was: the mode, and in each mode the draft and the view of it.
//!
//! It is kept twice. A browser tab has its own, for a reload. A new tab or window takes the one that all share.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::draft::Edition;
use super::draft_list::Entry;
use crate::app::stored::Stored;
use crate::launch::Mode;
use crate::platform::{Platform, Shelf};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    mode: String,
    bookmarks: BTreeMap<String, Bookmark>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    /// `None` where nothing was open.
    pub work: Option<OpenWork>,
    pub view: Value,
    /// How often in a row Terra has begun to open the work, and not been heard from again.
    pub failed_starts: u8,
    #[serde(skip_serializing_if = "OtherTabs::is_empty")]
    pub tabs: OtherTabs,
}

/// The Lab's other patterns, to the left and to the right of the one in front.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OtherTabs {
    pub before: Vec<Bookmark>,
    pub after: Vec<Bookmark>,
}

impl OtherTabs {
    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }
}

impl Bookmark {
    pub fn title(&self) -> Option<&str> {
        self.work.as_ref().map(|work| work.title.as_str())
    }

    /// Whether this draft is of its work, or of one of its other tabs'.
    pub fn marks(&self, entry: &Entry) -> bool {
        let is_own = self.work.as_ref().is_some_and(|work| work.edition.branch == entry.header.edition.branch);
        is_own || self.tabs.before.iter().chain(&self.tabs.after).any(|tab| tab.marks(entry))
    }

    /// For a window that takes the work up.
    fn disown(&mut self) {
        if let Some(work) = &mut self.work {
            work.own = false;
        }
        self.tabs.before.iter_mut().chain(&mut self.tabs.after).for_each(Self::disown);
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenWork {
    pub title: String,
    pub edition: Edition,
    /// The tab made this edition itself, before it was reloaded.
    pub own: bool,
}

impl Stored for Session {
    const SHELF: Shelf = Shelf::Data;
    const FILE: &'static str = "session.json";
    const VERSION: u32 = 1;
    const TITLE: &'static str = "notes of where you were";
    /// Without them, Terra opens the latest drafts.
    const IS_MISSED: bool = false;
}

impl Session {
    /// The tab's own first.
    fn both(platform: &Platform) -> [Self; 2] {
        [Shelf::Tab, Shelf::Data].map(|shelf| Self::load_from(platform, shelf).unwrap_or_default())
    }

    pub fn last_mode(platform: &Platform) -> Option<Mode> {
        Self::both(platform).iter().find_map(|session| Mode::from_id(&session.mode))
    }

    pub fn note_mode(platform: &Platform, mode: Mode) {
        for shelf in [Shelf::Tab, Shelf::Data] {
            Self::update_on(platform, shelf, move |session| session.mode = mode.id().into());
        }
    }

    /// Every mode's, in both.
    pub(super) fn all_bookmarks(platform: &Platform) -> Vec<Bookmark> {
        Self::both(platform).into_iter().flat_map(|session| session.bookmarks.into_values()).collect()
    }

    pub fn bookmark(platform: &Platform, mode: Mode) -> Option<Bookmark> {
        Self::both(platform).into_iter().find_map(|mut session| session.bookmarks.remove(mode.id()))
    }

    /// Unless `is_in_use`, the shared bookmark stays on any other work that it marks.
    pub(super) fn note_bookmark(platform: &Platform, mode: Mode, mut bookmark: Bookmark, is_in_use: bool) {
        let own = bookmark.clone();
        Self::update_on(platform, Shelf::Tab, move |session| {
            session.bookmarks.insert(mode.id().into(), own);
        });
        bookmark.disown();
        Self::update(platform, move |session| {
            let shared = session.bookmarks.entry(mode.id().into()).or_default();
            if is_in_use || shared.work.is_none() || shared.work == bookmark.work {
                *shared = bookmark;
            } else if bookmark.failed_starts == 0 {
                // The start that was counted there may have gone on to a later edition.
                shared.failed_starts = 0;
            }
        });
    }
}
