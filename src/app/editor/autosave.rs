//! Keeps one mode's work as a draft, with a bookmark, and brings both back.

use anyhow::{Context as _, Result};
use eframe::egui::{Context, Event};
use serde_json::Value;
use web_time::Instant;

use super::draft::{self, Draft, Edition, Header};
use super::draft_list::{self, Entry};
use super::reopening::Reopening;
use super::session::{Bookmark, OpenWork, Session};
use crate::app::shell::{Screen, Shell};
use crate::launch::Mode;
use crate::platform::{Job, Pending, Shelf, Timestamp, random_id};

/// The least wait before a draft is written, in seconds and in times the length of the last packing. So a huge map
/// takes only a small share of the machine.
#[derive(Clone, Copy)]
struct Delay {
    seconds: f64,
    packings: f64,
}

const AFTER_AN_EDIT: Delay = Delay { seconds: 1.0, packings: 4.0 };
/// Even at Steward's highest speed, this is under 30 s of the game.
const AFTER_TIME_PASSES: Delay = Delay { seconds: 7.0, packings: 50.0 };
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
    edition: Edition,
    parent: Option<Edition>,
    /// This window began the branch, so its edits may go on along it.
    owns_branch: bool,
    /// This window, or this tab before a reload, made the edition.
    owns_edition: bool,
    /// The work when it was last looked at, and when it was last packed.
    seen: Option<Stamp>,
    packed: Option<Stamp>,
    /// The drafts of this work that may be in the store, the newest last.
    names: Vec<String>,
    draft_due: Option<f64>,
    packing: Option<Job<Packed>>,
    packing_seconds: f64,
    writing: Option<Pending<Result<()>>>,
    /// Why the last draft was not stored.
    failure: Option<String>,
    /// What the bookmark says, or is about to.
    open_work: Option<OpenWork>,
    view: Value,
    bookmark_due: Option<f64>,
    /// The user has changed the work or the view here, so the next new window should open on it.
    is_in_use: bool,
    is_discarded: bool,
    /// The bookmark counts this start as failed, until the user gets to do something.
    is_on_trial: bool,
}

impl Autosave {
    fn new(mode: Mode) -> Self {
        Self {
            mode,
            edition: Edition { branch: random_id(), edited: Timestamp::now() },
            parent: None,
            owns_branch: true,
            owns_edition: true,
            seen: None,
            packed: None,
            names: Vec::new(),
            draft_due: None,
            packing: None,
            packing_seconds: 0.0,
            writing: None,
            failure: None,
            open_work: None,
            view: Value::Null,
            bookmark_due: None,
            is_in_use: false,
            is_discarded: false,
            is_on_trial: false,
        }
    }

    /// The work is that of this stored draft, untouched.
    fn of_draft(mode: Mode, name: &str, header: Header, stamp: Option<Stamp>) -> Self {
        Self {
            edition: header.edition,
            parent: header.parent,
            owns_branch: false,
            owns_edition: false,
            seen: stamp,
            packed: stamp,
            names: vec![name.into()],
            open_work: Some(OpenWork { title: header.title, edition: header.edition, own: false }),
            ..Self::new(mode)
        }
    }

    /// Gives a new screen the work and the view that the user left.
    pub fn resume(mode: Mode, screen: &mut dyn Screen, ctx: &Context, shell: &mut Shell) -> Self {
        let plan = Reopening::plan(mode, screen, shell);
        let restored = plan.draft.as_ref().and_then(|name| Self::open(mode, name, screen, ctx, shell));
        let is_as_left = if plan.draft.is_some() { restored.is_some() } else { screen.stamp().is_none() };
        if is_as_left {
            screen.restore_view(&plan.view, shell);
        }
        let mut autosave = restored.unwrap_or_else(|| Self::new(mode));
        if let Some(work) = &mut autosave.open_work {
            autosave.owns_edition = plan.is_own;
            work.own = plan.is_own;
        }
        autosave.view = screen.view();
        autosave.bookmark_due = None;
        // A bookmark that has led nowhere is mended for every window, so that the user hears of it once.
        autosave.is_in_use = plan.warning.is_some();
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
                Some(Self { bookmark_due: Some(0.0), is_in_use: true, ..autosave })
            }
            Err(error) => {
                draft_list::set_aside(shell, name, &format!("Your last work in {mode}"), &error);
                None
            }
        }
    }

    /// The screen has other work now. The last draft of the old work stays in the store.
    pub fn start_over(&mut self) {
        *self = Self { draft_due: Some(0.0), bookmark_due: Some(0.0), is_in_use: true, ..Self::new(self.mode) };
    }

    /// Removes the work's drafts. No more are written unless it is edited.
    pub fn discard(&mut self, shell: &Shell) {
        draft_list::remove(&shell.platform.store, &self.names);
        *self = Self { seen: self.seen, is_discarded: true, is_in_use: true, ..Self::new(self.mode) };
    }

    /// The user has sent something to this mode.
    pub fn mark_in_use(&mut self) {
        self.is_in_use = true;
    }

    /// Whether this is a draft of the work that is open.
    pub fn holds(&self, entry: &Entry) -> bool {
        self.names.contains(&entry.name) || entry.header.edition == self.edition
    }

    /// Whether the work was brought back, and the user has done nothing to it since.
    pub fn is_as_restored(&self) -> bool {
        !self.owns_branch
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
            self.bookmark_due.get_or_insert(ctx.time() + BOOKMARK_DELAY_SECONDS);
            self.is_in_use |= has_input(ctx);
        }
        // Packing in the middle of a stroke would make it stutter.
        let is_drawing = ctx.input(|input| input.pointer.any_down());
        if !self.is_busy() && !is_drawing && take_if_due(&mut self.draft_due, ctx) {
            self.packing = self.packer(screen).map(|pack| Job::once(ctx, pack));
        }
        if take_if_due(&mut self.bookmark_due, ctx) || self.is_on_trial && has_input(ctx) {
            self.note_bookmark(shell);
        }
    }

    /// Stores at once whatever is not yet stored.
    pub fn flush(&mut self, screen: &dyn Screen, shell: &mut Shell) {
        self.follow_writing(shell);
        self.notice_edits(screen);
        self.notice_view(screen);
        let is_behind = self.packing.take().is_some() || self.packed != self.seen || self.failure.is_some();
        if (is_behind || self.has_been_removed(shell))
            && let Some(pack) = self.packer(screen)
        {
            self.write(pack(), shell);
        }
        self.draft_due = None;
        self.note_bookmark(shell);
    }

    /// Another window that took up this work removes its draft.
    fn has_been_removed(&self, shell: &Shell) -> bool {
        let Some(newest) = self.names.last() else { return false };
        !shell.platform.store.drafts().iter().any(|(name, _)| name == newest)
    }

    fn notice_edits(&mut self, screen: &dyn Screen) {
        let stamp = screen.stamp();
        let is_edit = matches!((self.seen, stamp), (Some(before), Some(now)) if before.edits != now.edits);
        self.seen = stamp;
        if !is_edit {
            return;
        }
        if !self.owns_branch {
            self.parent = Some(self.edition);
            self.edition.branch = random_id();
            self.owns_branch = true;
        }
        self.edition.edited = Timestamp::now();
        self.owns_edition = true;
        self.is_in_use = true;
        self.is_discarded = false;
    }

    fn plan_draft(&mut self, now: f64) {
        if self.packed != self.seen {
            let edits = |stamp: Option<Stamp>| stamp.map(|stamp| (stamp.edits, stamp.is_unsaved));
            let delay = if edits(self.packed) == edits(self.seen) { AFTER_TIME_PASSES } else { AFTER_AN_EDIT };
            let due = now + delay.seconds.max(delay.packings * self.packing_seconds);
            self.draft_due = Some(self.draft_due.map_or(due, |earlier| earlier.min(due)));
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
        let mut header = Header::new(&snapshot, stamp.is_unsaved, self.edition);
        header.parent = self.parent;
        header.copy = !self.owns_edition;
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
        self.bookmark_due = None;
        self.is_on_trial = false;
        self.note_bookmark_with(0, shell);
    }

    fn note_bookmark_with(&self, failed_starts: u8, shell: &Shell) {
        let bookmark = Bookmark { work: self.open_work.clone(), view: self.view.clone(), failed_starts };
        Session::note_bookmark(&shell.platform, self.mode, bookmark, self.is_in_use);
    }
}

/// Whether the user has pressed, typed or scrolled in this frame.
fn has_input(ctx: &Context) -> bool {
    let is_deliberate =
        |event: &Event| matches!(event, Event::PointerButton { .. } | Event::Key { .. } | Event::MouseWheel { .. });
    ctx.input(|input| input.pointer.any_down() || input.events.iter().any(is_deliberate))
}

/// Whether the time has come. If it is still to come, a frame will be drawn then.
fn take_if_due(due: &mut Option<f64>, ctx: &Context) -> bool {
    let Some(wait) = due.map(|due| due - ctx.time()) else { return false };
    if wait > 0.0 {
        ctx.request_repaint_after_secs(wait as f32);
        return false;
    }
    *due = None;
    true
}
