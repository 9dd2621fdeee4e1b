//! Carries out what the modes and the user ask of the shell, and first settles what becomes of unsaved work.

use std::sync::atomic::Ordering::Relaxed;

use eframe::egui::{Context, ViewportCommand};

use super::editor::draft_list::{self, Entry};
use super::editor::question::{self, Answer};
use super::editor::{Autosave, is_cancelled_in_dialog};
use super::shell::Request;
use super::tabs::TabRequest;
use super::{App, settings};
use crate::launch::Mode;

/// A request that waits on a mode's unsaved work.
pub(super) struct Question {
    mode: Mode,
    request: Request,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Asking,
    /// The request goes on once the files are written.
    Saving,
    /// The request goes on once the draft is stored.
    Keeping,
}

impl Question {
    pub(super) fn is_answered(&self) -> bool {
        self.stage != Stage::Asking
    }
}

impl App {
    pub(super) fn serve_requests(&mut self, ctx: &Context) {
        while self.question.is_none()
            && let Some(mut request) = self.shell.requests.pop_front()
        {
            ctx.request_repaint();
            if let Request::OpenDraft(entry) = &request {
                self.open_mode(ctx, entry.mode, false);
                if let Some(place) = self.tabs.holding(entry) {
                    request = Request::Tab(TabRequest::Show(place));
                }
            }
            self.show_tab_at_risk(ctx, &mut request);
            match self.obstacle_to(&request) {
                Some((mode, stage)) => {
                    self.bring_to_front(mode);
                    self.hold(mode, request, stage);
                }
                None => self.carry_out(ctx, request, false),
            }
        }
    }

    /// The mode whose work must be seen to first, and how.
    fn obstacle_to(&self, request: &Request) -> Option<(Mode, Stage)> {
        match request {
            Request::Replace(mode, _) => {
                let open = self.modes.get(mode)?;
                let is_unseen = open.is_for_delivery && open.autosave.is_as_restored();
                if is_unseen && open.screen.stamp()?.is_unsaved {
                    return Some((*mode, Stage::Keeping));
                }
                open.screen.unsaved_work().map(|_| (*mode, Stage::Asking))
            }
            Request::OpenDraft(entry) if self.modes.get(&entry.mode)?.screen.stamp()?.is_unsaved => {
                Some((entry.mode, Stage::Keeping))
            }
            // A save reports to the tab that is in front when it ends.
            Request::Tab(_) if self.shell.saves.is_writing() => Some((Mode::Lab, Stage::Saving)),
            Request::Tab(TabRequest::Close { .. }) => {
                self.modes.get(&Mode::Lab)?.screen.unsaved_work().map(|_| (Mode::Lab, Stage::Asking))
            }
            Request::Close { .. } if self.shell.saves.is_writing() => Some((self.mode, Stage::Saving)),
            Request::Close { kept, discarded } => {
                let mut undecided =
                    self.modes.iter().filter(|(mode, _)| !kept.contains(mode) && !discarded.contains(mode));
                // A game is expected to wait for its player, so nothing is asked as long as it can.
                let (mode, _) = undecided.find(|(mode, open)| {
                    open.screen.unsaved_work().is_some()
                        && (**mode != Mode::Steward || open.autosave.failure().is_some())
                })?;
                Some((*mode, Stage::Asking))
            }
            _ => None,
        }
    }

    fn hold(&mut self, mode: Mode, request: Request, stage: Stage) {
        if stage == Stage::Keeping
            && let Some(open) = self.modes.get_mut(&mode)
        {
            open.flush(&mut self.shell);
        }
        self.question = Some(Question { mode, request, stage });
    }

    /// With `keeps_draft`, the work that makes way stays among the drafts.
    fn carry_out(&mut self, ctx: &Context, request: Request, keeps_draft: bool) {
        match request {
            Request::Show(mode) => self.bring_to_front(mode),
            Request::Deliver(mode, delivery) => {
                self.bring_to_front(mode);
                let (open, shell) = self.open_mode(ctx, mode, true);
                open.screen.receive(ctx, delivery, shell);
                open.autosave.mark_in_use();
            }
            Request::Replace(mode, replace) => {
                let (open, shell) = self.open_mode(ctx, mode, false);
                open.make_way(keeps_draft, shell);
                replace(open.screen.as_mut(), ctx, shell);
                open.autosave.start_over();
                open.is_for_delivery = false;
            }
            Request::OpenDraft(entry) => {
                let Entry { mode, name, .. } = draft_list::latest_of(&self.shell.platform.store, entry);
                self.bring_to_front(mode);
                let (open, shell) = self.open_mode(ctx, mode, false);
                if let Some(autosave) = Autosave::open(mode, &name, open.screen.as_mut(), ctx, shell) {
                    open.autosave = autosave;
                    open.screen.show_work();
                }
                open.is_for_delivery = false;
            }
            Request::Tab(request) => {
                self.bring_to_front(Mode::Lab);
                self.serve_tabs(ctx, request, keeps_draft);
            }
            Request::Settings => self.settings_dialog = Some(settings::Dialog::default()),
            Request::Drafts => self.list_drafts(),
            Request::Close { discarded, .. } => {
                for mode in discarded {
                    let (open, shell) = self.open_mode(ctx, mode, false);
                    open.autosave.discard(shell);
                    if mode == Mode::Lab {
                        self.serve_tabs(ctx, TabRequest::Close { then: 0 }, false);
                    }
                }
                self.may_close.store(true, Relaxed);
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Goes on with a request once the mode's work has been kept, or given up.
    fn go_on(&mut self, ctx: &Context, mode: Mode, request: Request, keeps_draft: bool) {
        ctx.request_repaint();
        let Request::Close { mut kept, mut discarded } = request else {
            return self.carry_out(ctx, request, keeps_draft);
        };
        if keeps_draft {
            kept.push(mode);
        } else {
            discarded.push(mode);
        }
        self.shell.requests.push_front(Request::Close { kept, discarded });
    }

    pub(super) fn follow_question(&mut self, ctx: &Context) {
        let Some(Question { mode, request, stage }) = self.question.take() else { return };
        let (open, shell) = self.open_mode(ctx, mode, false);
        let work = open.screen.unsaved_work();
        let only_waited =
            matches!(request, Request::Close { .. } | Request::Tab(TabRequest::Add(_) | TabRequest::Show(_)));
        let next = match stage {
            Stage::Keeping if open.autosave.is_busy() => Stage::Keeping,
            Stage::Keeping if open.autosave.failure().is_some() && work.is_some() => Stage::Asking,
            Stage::Keeping => return self.go_on(ctx, mode, request, true),
            Stage::Saving if shell.saves.is_busy() => {
                let progress = shell.saves.progress(ctx);
                if progress.is_some_and(|(label, share)| is_cancelled_in_dialog(ctx, &label, share)) {
                    shell.saves.cancel();
                }
                Stage::Saving
            }
            // The save was cancelled or has failed. A closing window asks again; what would drop the work is called off.
            Stage::Saving if work.is_some() && !only_waited => return,
            Stage::Saving => return shell.requests.push_front(request),
            Stage::Asking => {
                let Some(work) = work else { return shell.requests.push_front(request) };
                match question::ask(ctx, &work, open.autosave.failure()) {
                    None => Stage::Asking,
                    Some(Answer::Cancel) => return,
                    Some(Answer::Discard) => return self.go_on(ctx, mode, request, false),
                    Some(Answer::Keep) => {
                        ctx.request_repaint();
                        open.autosave.claim();
                        return self.hold(mode, request, Stage::Keeping);
                    }
                    Some(Answer::Save) => {
                        open.screen.save_work(shell);
                        Stage::Saving
                    }
                }
            }
        };
        if next != stage {
            ctx.request_repaint();
        }
        self.question = Some(Question { mode, request, stage: next });
    }

    /// A way for another thread to close the window without a question. All work is kept as drafts.
    pub fn closer(&self, ctx: &Context) -> impl FnOnce() + Send + use<> {
        let (ctx, may_close) = (ctx.clone(), self.may_close.clone());
        move || {
            may_close.store(true, Relaxed);
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub(super) fn veto_closing(&mut self, ctx: &Context) {
        let request = Request::Close { kept: Vec::new(), discarded: Vec::new() };
        let has_obstacle = self.obstacle_to(&request).is_some() || self.tabs.at_risk().is_some();
        if !self.may_close.load(Relaxed) && has_obstacle {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.question = None;
            self.shell.requests.push_front(request);
        }
    }
}
