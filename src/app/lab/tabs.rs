//! What a Lab knows of the tabs beside it. The shell holds them.

use std::mem::take;

use terra_life::format::Notes;

use super::model::State;
use super::pointer::Tool;
use super::{Lab, panels};
use crate::app::shell::{Request, Shell};
use crate::app::tabs::TabRequest;

const MOST_TABS: usize = 32;

pub struct TabLabel {
    pub title: String,
    pub is_unsaved: bool,
}

impl TabLabel {
    pub fn new(title: Option<&str>, is_unsaved: bool) -> Self {
        Self { title: title.map_or_else(|| panels::title(&Notes::default()), String::from), is_unsaved }
    }
}

impl Lab {
    pub(in crate::app) fn tab_label(&self) -> TabLabel {
        TabLabel { title: panels::title(&self.document.state().notes), is_unsaved: self.document.is_unsaved() }
    }

    pub(in crate::app) fn set_tabs(&mut self, labels: Vec<TabLabel>, own: usize) {
        (self.tabs, self.own_tab) = (labels, own);
    }

    /// Another tab comes to the front. It takes what belongs to the window, and not to a pattern.
    pub(in crate::app) fn hand_over_to(&mut self, next: &mut Self) {
        self.end_gesture();
        self.document.release_engine();
        (self.identification, self.explorer, self.go_to) = (None, None, None);
        self.opening = None;
        next.drawer = self.drawer;
        next.by_age = self.by_age;
        next.document.paste_mode = self.document.paste_mode;
        next.searcher = self.searcher.take();
        next.copied = take(&mut self.copied);
        next.forms = take(&mut self.forms);
        next.forms.forget_typing();
        next.has_come_to_front = true;
    }

    pub(super) fn add_empty_tab(&self, shell: &mut Shell) {
        let mut lab = Self::showing(State::new(self.empty_pattern()), false, 0.0);
        lab.tool = Tool::Draw;
        self.add_tab(lab, shell);
    }

    pub(super) fn add_duplicate_tab(&self, shell: &mut Shell) {
        let mut lab = Self::showing(self.document.state().clone(), self.document.is_unsaved(), 0.0);
        lab.tool = self.tool;
        lab.picked_state = self.picked_state;
        lab.document.speed = self.document.speed;
        lab.view.camera.return_to(self.view.camera.viewpoint());
        lab.fit_margin = None;
        self.add_tab(lab, shell);
    }

    pub(super) fn add_tab(&self, lab: Self, shell: &mut Shell) {
        if self.tabs.len() >= MOST_TABS {
            return shell.warn(format!("There is room for {MOST_TABS} tabs. Close one first."));
        }
        shell.requests.push_back(Request::Tab(TabRequest::Add(Box::new(lab))));
    }

    pub(super) fn show_tab(place: usize, shell: &mut Shell) {
        shell.requests.push_back(Request::Tab(TabRequest::Show(place)));
    }

    /// Goes so many tabs to the right, and round from the last to the first.
    pub(super) fn turn_to_tab(&self, right: isize, shell: &mut Shell) {
        Self::show_tab((self.own_tab as isize + right).rem_euclid(self.tabs.len().max(1) as isize) as usize, shell);
    }

    /// A tab is shown before it is closed, so that a question about it can be answered.
    pub(super) fn close_tab(&self, place: usize, shell: &mut Shell) {
        if self.tabs.len() > 1 {
            Self::show_tab(place, shell);
            let then = self.own_tab - usize::from(place < self.own_tab);
            shell.requests.push_back(Request::Tab(TabRequest::Close { then }));
        }
    }
}
