//! Keeps one mode's work as a draft, with a bookmark, and brings both back.

use anyhow::{Context as _, Result};
use eframe::egui::{Context, Event};
use serde_json::Value;
use web_time::Instant;

use super::draft::{self, Draft, Header};
use super::draft_list::{self, Entry};
use super::lineage::Lineage;
use super::reopening::Reopening;
use super::session::{Bookmark, OpenWork, OtherTabs, Session};
use super::timing::{Deadline, Delay};
use crate::app::shell::{Screen, Shell};
use crate::launch::Mode;
use crate::platform::{Job, Pending, Shelf, random_id};

const BOOKMARK_DELAY_SECONDS: f64 = 1.0;

/// Tells whether a mode's work has changed.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    /// Changes with whatever the user does to it.
    pub edits: u64,
    /// Changes as time passes in it.
    pub clock: u64,
    pub is_unsaved: bool,
}

/// A draft that is ready for the store.
struct Packed {
    bytes: Vec<u8>,
    header: Header,
    seconds: f64,
}

pub struct Autosave {
    mode: Mode,
    lineage: Lineage,
    /// The work was brought back, and has not been edited since.
    is_as_restored: bool,
    /// The work when it was last looked at, and when it was last packed.
    seen: Option<Stamp>,
    packed: Option<Stamp>,
    /// The drafts of this work that may be in the store, the newest last.
    names: Vec<String>,
    draft_due: Deadline,
    packing: Option<Job<Packed>>,
    packing_seconds: f64,
    writing: Option<Pending<Result<()>>>,
    /// Why the last draft was not stored.
    failure: Option<String>,
    /// What the bookmark says, or is about to.
    open_work: Option<OpenWork>,
    view: Value,
    other_tabs: OtherTabs,
    bookmark_due: Deadline,
    /// The work is in a tab that is not in front. The one that is notes the bookmarks of all.
    is_behind: bool,
    /// The user has changed the work or the view here, so the next new window should open on it.
    is_in_use: bool,
    /// The user has worked the controls here, so the time that passes is their doing.
    is_attended: bool,
    is_discarded: bool,
    /// The bookmark counts this start as failed, until the user gets to do something.
    is_on_trial: bool,
}

impl Autosave {
    fn new(mode: Mode) -> Self {
        Self {
            mode,
            lineage: Lineage::of_new_work(),
            is_as_restored: false,
            seen: None,
            packed: None,
            names: Vec::new(),
            draft_due: Deadline::default(),
            packing: None,
            packing_seconds: 0.0,
            writing: None,
            failure: None,
            open_work: None,
            view: Value::Null,
            other_tabs: OtherTabs::default(),
            bookmark_due: Deadline::default(),
            is_behind: false,
            is_in_use: false,
            is_attended: false,
            is_discarded: false,
            is_on_trial: false,
        }
    }

    pub fn of_new_work(mode: Mode) -> Self {
        Self { draft_due: Deadline::NOW, bookmark_due: Deadline::NOW, is_in_use: true, ..Self::new(mode) }
    }

    /// The work is that of this stored draft, untouched.
    fn of_draft(mode: Mode, name: &str, header: Header, stamp: Option<Stamp>) -> Self {
        Self {
            lineage: Lineage::of_draft(&header),
            is_as_restored: true,
            seen: stamp,
            packed: stamp,
            names: vec![name.into()],
            open_work: Some(OpenWork { title: header.title, edition: header.edition, own: false }),
            ..Self::new(mode)
        }
    }

    /// Gives a new screen the work and the view that the user left.
    pub fn resume(
        mode: Mode,
        bookmark: Option<Bookmark>,
        screen: &mut dyn Screen,
        ctx: &Context,
        shell: &mut Shell,
    ) -> Self {
        let other_tabs = bookmark.as_ref().map(|bookmark| bookmark.tabs.clone()).unwrap_or_default();
        let plan = Reopening::plan(mode, bookmark, screen, shell);
        let restored = plan.draft.as_ref().and_then(|name| Self::open(mode, name, screen, ctx, shell));
        let is_as_left = if plan.draft.is_some() { restored.is_some() } else { screen.stamp().is_none() };
        if is_as_left {
            screen.restore_view(&plan.view, shell);
        }
        let is_refused = plan.draft.is_some() && restored.is_none();
        let mut autosave = restored.unwrap_or_else(|| Self::new(mode));
        if let Some(work) = &mut autosave.open_work {
            autosave.lineage.owns_edition = plan.is_own;
            work.own = plan.is_own;
        }
        autosave.view = screen.view();
        autosave.other_tabs = other_tabs;
        autosave.bookmark_due.clear();
        // A bookmark that has led nowhere is mended for every window, so that the user hears of it once.
        autosave.is_in_use = plan.warning.is_some() || is_refused;
        autosave.note_bookmark_with(plan.failed_starts, shell);
        autosave.is_in_use = plan.is_overruled;
        autosave.is_on_trial = plan.failed_starts > 0;
        if let Some(warning) = plan.warning {
            shell.warn(warning);
        }
        autosave
    }

    /// Hands a stored draft to the screen. If that fails, the user is told why.
    pub fn open(mode: Mode, name: &str, screen: &mut dyn Screen, ctx: &Context, shell: &mut Shell) -> Option<Self> {
        let bytes = shell.platform.store.load(Shelf::Drafts, name);
        let bytes = match bytes.and_then(|bytes| bytes.context("another window has taken it up, or deleted it")) {
            Ok(bytes) => bytes,
            Err(error) => {
                shell.warn(format!("Cannot open that draft: {error:#}."));
                return None;
            }
        };
        match Draft::parse(&bytes).and_then(|draft| screen.restore(ctx, &draft, shell).map(|()| draft.header)) {
            Ok(header) => {
                let autosave = Self::of_draft(mode, name, header, screen.stamp());
                Some(Self { bookmark_due: Deadline::NOW, is_in_use: true, ..autosave })
            }
            Err(error) => {
                draft_list::set_aside(shell, name, &format!("Your last work in {mode}"), &error);
                None
            }
        }
    }

    /// The screen has other work now. The last draft of the old work stays in the store.
    pub fn start_over(&mut self) {
        *self = Self::of_new_work(self.mode);
    }

    /// Removes the work's drafts. No more are written unless it is edited.
    pub fn discard(&mut self, shell: &Shell) {
        draft_list::remove(&shell.platform.store, &self.names);
        *self = Self { seen: self.seen, is_discarded: true, is_in_use: true, ..Self::new(self.mode) };
    }

    /// The user wants this very state kept, whatever the window that made it does next.
    pub fn claim(&mut self) {
        if !self.lineage.owns_edition {
            self.lineage.advance();
            self.packed = None;
        }
    }

    /// The user has sent something to this mode.
    pub fn mark_in_use(&mut self) {
        self.is_in_use = true;
    }

    pub fn go_behind(&mut self) {
        self.is_behind = true;
    }

    pub fn come_to_front(&mut self) {
        (self.is_behind, self.is_in_use, self.bookmark_due) = (false, true, Deadline::NOW);
    }

    /// The work and the view, without any other tabs.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { work: self.open_work.clone(), view: self.view.clone(), ..Bookmark::default() }
    }

    pub fn other_tabs(&self) -> &OtherTabs {
        &self.other_tabs
    }

    pub fn note_other_tabs(&mut self, tabs: OtherTabs) {
        if tabs != self.other_tabs {
            (self.other_tabs, self.bookmark_due) = (tabs, Deadline::NOW);
        }
    }

    /// Whether this is a draft of the work that is open.
    pub fn holds(&self, entry: &Entry) -> bool {
        self.names.contains(&entry.name) || entry.header.edition == self.lineage.edition
    }

    /// Whether the work was brought back, and the user has done nothing to it since.
    pub fn is_as_restored(&self) -> bool {
        self.is_as_restored
    }

    /// Whether a draft is on its way to the store.
    pub fn is_busy(&self) -> bool {
        self.packing.is_some() || self.writing.is_some()
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Call in every frame.
    pub fn update(&mut self, screen: &dyn Screen, ctx: &Context, shell: &mut Shell) {
        if let Some(packed) = self.packing.as_mut().and_then(Job::poll) {
            self.packing = None;
            self.write(packed, shell);
        }
        self.follow_writing(shell);
        self.notice_edits(screen);
        self.plan_draft(ctx.time());
        if self.notice_view(screen) {
            self.bookmark_due.bring_forward_to(ctx.time() + BOOKMARK_DELAY_SECONDS);
            self.is_attended |= has_input(ctx);
            self.is_in_use |= has_input(ctx);
        }
        if has_got_focus(ctx) && !self.is_busy() && self.misses_its_draft(shell) {
            self.draft_due = Deadline::NOW;
        }
        // Packing in the middle of a stroke would make it stutter.
        let is_drawing = ctx.input(|input| input.pointer.any_down());
        if !self.is_busy() && !is_drawing && self.draft_due.take_if_due(ctx) {
            self.packing = self.packer(screen).map(|pack| Job::once(ctx, pack));
        }
        if self.bookmark_due.take_if_due(ctx) || self.is_on_trial && has_input(ctx) {
            self.note_bookmark(shell);
        }
    }

    /// Stores at once whatever is not yet stored.
    pub fn flush(&mut self, screen: &dyn Screen, shell: &mut Shell) {
        self.follow_writing(shell);
        self.notice_edits(screen);
        self.notice_view(screen);
        let is_stale = self.packing.take().is_some() || self.packed != self.seen || self.failure.is_some();
        if (is_stale || self.misses_its_draft(shell))
            && let Some(pack) = self.packer(screen)
        {
            self.write(pack(), shell);
        }
        self.draft_due.clear();
        self.note_bookmark(shell);
    }

    /// Another window that took up or discarded this work removes its draft. A mere onlooker lets that stand.
    fn misses_its_draft(&self, shell: &Shell) -> bool {
        let Some(newest) = self.names.last() else { return false };
        let has_stake = self.lineage.owns_edition || self.is_in_use;
        has_stake && !shell.platform.store.drafts().iter().any(|(name, _)| name == newest)
    }

    fn notice_edits(&mut self, screen: &dyn Screen) {
        let before = std::mem::replace(&mut self.seen, screen.stamp());
        let (Some(before), Some(now)) = (before, self.seen) else { return };
        if before.edits != now.edits {
            self.lineage.advance();
            self.is_as_restored = false;
            self.is_in_use = true;
            self.is_discarded = false;
        } else if before.clock != now.clock && self.is_attended {
            self.claim();
        }
    }

    fn plan_draft(&mut self, now: f64) {
        if self.packed != self.seen {
            let edits = |stamp: Option<Stamp>| stamp.map(|stamp| (stamp.edits, stamp.is_unsaved));
            let is_edit = edits(self.packed) != edits(self.seen);
            let delay = if is_edit { Delay::AFTER_AN_EDIT } else { Delay::AFTER_TIME_PASSES };
            self.draft_due.bring_forward_to(now + delay.seconds(self.packing_seconds));
        }
    }

    /// Says whether the view has changed.
    fn notice_view(&mut self, screen: &dyn Screen) -> bool {
        let view = screen.view();
        let has_changed = view != self.view;
        self.view = view;
        has_changed
    }

    fn packer(&mut self, screen: &dyn Screen) -> Option<impl FnOnce() -> Packed + Send + use<>> {
        self.packed = self.seen;
        if self.is_discarded {
            return None;
        }
        let (stamp, snapshot) = (self.seen?, screen.snapshot()?);
        let mut header = Header::new(&snapshot, stamp.is_unsaved, self.lineage.edition);
        header.parent = self.lineage.parent;
        header.copy = !self.lineage.owns_edition;
        header.replaces.clone_from(&self.names);
        Some(move || {
            let started = Instant::now();
            let bytes = header.clone().with_files((snapshot.pack)());
            Packed { bytes, header, seconds: started.elapsed().as_secs_f64() }
        })
    }

    fn write(&mut self, Packed { bytes, header, seconds }: Packed, shell: &Shell) {
        let name = draft::name_for(self.mode, random_id());
        let replaced: Vec<_> = self.names.iter().map(|name| (Shelf::Drafts, name.clone())).collect();
        self.writing = Some(shell.platform.store.add_draft(&name, bytes, &replaced));
        self.names.push(name);
        self.packing_seconds = seconds;
        // Noted even if the draft fails, so that the next launch can say what is missing.
        let work = Some(OpenWork { title: header.title, edition: header.edition, own: !header.copy });
        if self.open_work != work {
            self.open_work = work;
            self.note_bookmark(shell);
        }
    }

    fn follow_writing(&mut self, shell: &mut Shell) {
        let Some(result) = self.writing.as_mut().and_then(Pending::poll) else { return };
        self.writing = None;
        let newest = self.names.pop();
        match result {
            Ok(()) => {
                self.names = Vec::from_iter(newest);
                self.failure = None;
            }
            Err(error) => {
                if self.failure.is_none() {
                    shell
                        .warn(format!("No draft of your work in {} is kept: {error:#}. Save it to a file.", self.mode));
                }
                self.failure = Some(format!("{error:#}"));
            }
        }
    }

    fn note_bookmark(&mut self, shell: &Shell) {
        self.bookmark_due.clear();
        self.is_on_trial = false;
        self.note_bookmark_with(0, shell);
    }

    fn note_bookmark_with(&self, failed_starts: u8, shell: &Shell) {
        if !self.is_behind {
            let bookmark = Bookmark { failed_starts, tabs: self.other_tabs.clone(), ..self.bookmark() };
            Session::note_bookmark(&shell.platform, self.mode, bookmark, self.is_in_use);
        }
    }
}

/// Whether the user has pressed, typed or scrolled in this frame.
fn has_input(ctx: &Context) -> bool {
    let is_deliberate =
        |event: &Event| matches!(event, Event::PointerButton { .. } | Event::Key { .. } | Event::MouseWheel { .. });
    ctx.input(|input| input.pointer.any_down() || input.events.iter().any(is_deliberate))
}

pub fn has_got_focus(ctx: &Context) -> bool {
    ctx.input(|input| input.events.contains(&Event::WindowFocused(true)))
}
