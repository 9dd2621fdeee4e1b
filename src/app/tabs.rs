//! Several patterns open at once. Each tab is a whole Lab, with its own undo, view and draft.
//!
//! The tab in front is the mode's screen, so the rest of the shell treats it as it does any other mode's work.

use std::any::Any;

use eframe::egui::Context;

use super::editor::draft_list::{self, Entry};
use super::editor::{Autosave, Bookmark, OtherTabs};
use super::lab::TabLabel;
use super::shell::{Request, Shell};
use super::{App, Lab, OpenMode};
use crate::launch::Mode;

pub(super) enum TabRequest {
    /// Opens this in a new tab, after the others.
    Add(Box<Lab>),
    Show(usize),
    /// Closes the tab in front, and shows the one that then has this place.
    Close {
        then: usize,
    },
}

/// A tab that is not in front.
enum Tab {
    Open(Box<OpenMode>),
    /// It is as the last start left it. Its draft is read when it is first shown.
    Stored {
        bookmark: Bookmark,
        is_unsaved: bool,
    },
}

impl Tab {
    fn bookmark(&self) -> Bookmark {
        match self {
            Self::Open(open) => open.autosave.bookmark(),
            Self::Stored { bookmark, .. } => bookmark.clone(),
        }
    }

    fn label(&self) -> TabLabel {
        match self {
            Self::Open(open) => open.lab().tab_label(),
            Self::Stored { bookmark, is_unsaved } => TabLabel::new(bookmark.title(), *is_unsaved),
        }
    }

    fn holds(&self, entry: &Entry) -> bool {
        match self {
            Self::Open(open) => open.autosave.holds(entry),
            Self::Stored { bookmark, .. } => bookmark.marks(entry),
        }
    }

    /// Whether it has work that neither a file nor a draft holds.
    fn is_at_risk(&self) -> bool {
        matches!(self, Self::Open(open) if open.autosave.failure().is_some() && open.screen.unsaved_work().is_some())
    }
}

#[derive(Default)]
pub(super) struct Tabs {
    /// All but the one in front, from the left.
    behind: Vec<Tab>,
    /// How many of those are to the left of it.
    front: usize,
}

impl Tabs {
    pub(super) fn stored(OtherTabs { before, after }: OtherTabs, shell: &Shell) -> Self {
        let (front, unsaved) = (before.len(), draft_list::unsaved(&shell.platform.store));
        let tab = |bookmark: Bookmark| {
            let is_unsaved = unsaved.iter().any(|entry| bookmark.marks(entry));
            Tab::Stored { bookmark, is_unsaved }
        };
        Self { behind: before.into_iter().chain(after).map(tab).collect(), front }
    }

    /// Those that have been shown, and are now behind.
    pub(super) fn open(&self) -> impl Iterator<Item = &OpenMode> {
        self.behind.iter().filter_map(|tab| if let Tab::Open(open) = tab { Some(&**open) } else { None })
    }

    pub(super) fn are_several(&self) -> bool {
        !self.behind.is_empty()
    }

    /// The place of the tab behind that has this draft open.
    pub(super) fn holding(&self, entry: &Entry) -> Option<usize> {
        self.find(|tab| tab.holds(entry))
    }

    pub(super) fn at_risk(&self) -> Option<usize> {
        self.find(Tab::is_at_risk)
    }

    fn find(&self, is_wanted: impl Fn(&Tab) -> bool) -> Option<usize> {
        self.behind.iter().position(is_wanted).map(|index| index + usize::from(index >= self.front))
    }

    fn bookmarks(&self) -> OtherTabs {
        let (before, after) = self.behind.split_at(self.front);
        let bookmarks = |tabs: &[Tab]| tabs.iter().map(Tab::bookmark).collect();
        OtherTabs { before: bookmarks(before), after: bookmarks(after) }
    }

    /// Takes a tab from behind, to be the one in front.
    fn take(&mut self, place: usize, ctx: &Context, shell: &mut Shell) -> OpenMode {
        self.front = place.min(self.behind.len() - 1);
        match self.behind.remove(self.front) {
            Tab::Open(open) => *open,
            Tab::Stored { bookmark, .. } => {
                OpenMode::new(Mode::Lab, Some(Bookmark { tabs: self.bookmarks(), ..bookmark }), false, ctx, shell)
            }
        }
    }
}

impl OpenMode {
    fn lab(&self) -> &Lab {
        (self.screen.as_ref() as &dyn Any).downcast_ref().expect("only the Lab has tabs")
    }

    fn lab_mut(&mut self) -> &mut Lab {
        (self.screen.as_mut() as &mut dyn Any).downcast_mut().expect("only the Lab has tabs")
    }
}

impl App {
    /// With `keeps_draft`, the work of a tab that is closed stays among the drafts.
    pub(super) fn serve_tabs(&mut self, ctx: &Context, request: TabRequest, keeps_draft: bool) {
        let Self { modes, tabs, shell, .. } = self;
        let Some(front) = modes.get_mut(&Mode::Lab) else { return };
        let old_place = tabs.front;
        let (mut next, place) = match request {
            TabRequest::Add(lab) => {
                let autosave = Autosave::of_new_work(Mode::Lab);
                (OpenMode { screen: lab, autosave, is_for_delivery: false }, Some(tabs.behind.len() + 1))
            }
            TabRequest::Show(place) if place == old_place || place > tabs.behind.len() => return,
            TabRequest::Show(place) => (tabs.take(place - usize::from(place > old_place), ctx, shell), Some(place)),
            TabRequest::Close { .. } if !tabs.are_several() => return,
            TabRequest::Close { then } => {
                front.make_way(keeps_draft, shell);
                (tabs.take(then, ctx, shell), None)
            }
        };
        front.lab_mut().hand_over_to(next.lab_mut());
        next.autosave.come_to_front();
        let mut old = std::mem::replace(front, next);
        if let Some(place) = place {
            old.autosave.go_behind();
            old.is_for_delivery = false;
            tabs.behind.insert(old_place - usize::from(place < old_place), Tab::Open(Box::new(old)));
            tabs.front = place;
        }
        front.autosave.note_other_tabs(tabs.bookmarks());
    }

    /// Tabs come back at the next start, so a closing window asks only about the one in front, and then about each whose
    /// draft cannot be stored. This brings the next of those to the front.
    pub(super) fn show_tab_at_risk(&mut self, ctx: &Context, request: &mut Request) {
        let Request::Close { kept, discarded } = request else { return };
        if discarded.contains(&Mode::Lab) && self.tabs.at_risk().is_some() {
            discarded.retain(|&mode| mode != Mode::Lab);
            self.serve_tabs(ctx, TabRequest::Close { then: self.tabs.front }, false);
        }
        let is_undecided = |open: &OpenMode| open.screen.unsaved_work().is_some() && !kept.contains(&Mode::Lab);
        if let Some(place) = self.tabs.at_risk().filter(|_| !self.modes.get(&Mode::Lab).is_some_and(is_undecided)) {
            kept.retain(|&mode| mode != Mode::Lab);
            self.serve_tabs(ctx, TabRequest::Show(place), true);
        }
    }

    /// Call in every frame, before the Lab is shown.
    pub(super) fn label_tabs(&mut self) {
        let Some(front) = self.modes.get_mut(&Mode::Lab) else { return };
        let mut labels: Vec<_> = self.tabs.behind.iter().map(Tab::label).collect();
        labels.insert(self.tabs.front, front.lab().tab_label());
        front.lab_mut().set_tabs(labels, self.tabs.front);
    }

    /// Does the same to the autosave of every mode and every tab.
    pub(super) fn for_all_work(&mut self, mut keep: impl FnMut(&mut OpenMode, &mut Shell)) {
        for tab in &mut self.tabs.behind {
            if let Tab::Open(open) = tab {
                keep(open, &mut self.shell);
            }
        }
        if let Some(front) = self.modes.get_mut(&Mode::Lab) {
            front.autosave.note_other_tabs(self.tabs.bookmarks());
        }
        for open in self.modes.values_mut() {
            keep(open, &mut self.shell);
        }
    }
}
