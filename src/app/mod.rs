//! The window: a shell around three modes.

mod editor;
pub mod emblems;
pub mod hand;
pub mod icons;
pub mod keys;
mod lab;
mod mesh_filter;
mod mode_bar;
mod opening;
pub mod pacing;
mod requests;
pub mod room;
mod sandbox;
pub mod scene;
mod settings;
mod shared;
pub mod shell;
mod steering;
mod steward;
pub mod stored;
mod tabs;
pub mod theme;
mod toasts;
pub mod widgets;

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use eframe::egui::{Context, Ui, Vec2, ViewportCommand, Visuals, vec2};

use self::editor::{Autosave, Bookmark, DraftsChoice, DraftsDialog, Session, Shortcut, draft_list};
use self::keys::Action;
pub use self::lab::Lab;
use self::opening::Opener;
use self::requests::Question;
pub use self::sandbox::Sandbox;
use self::settings::Settings;
pub use self::shared::SharedApp;
use self::shell::{Delivery, Screen, Shell};
pub use self::steward::Steward;
use self::tabs::Tabs;
use crate::launch::{Launch, Mode};
use crate::platform::{File, Link, Notice, Platform};

/// The wide layout needs this many points. A smaller window gets the compact one.
pub const SMALLEST_LAYOUT: Vec2 = vec2(1024.0, 600.0);

/// Each mode's actions, for the settings.
const ACTIONS: [(Mode, &[Action]); 3] =
    [(Mode::Steward, steward::ACTIONS), (Mode::Sandbox, sandbox::ACTIONS), (Mode::Lab, lab::ACTIONS)];

/// A mode that has been shown.
struct OpenMode {
    screen: Box<dyn Screen>,
    autosave: Autosave,
    /// It was first shown for a link or a file, so the user has not come for the work that it brought back.
    is_for_delivery: bool,
}

impl OpenMode {
    fn new(mode: Mode, bookmark: Option<Bookmark>, is_for_delivery: bool, ctx: &Context, shell: &mut Shell) -> Self {
        let mut screen: Box<dyn Screen> = match mode {
            Mode::Steward => Box::new(Steward::new(shell)),
            Mode::Sandbox => Box::new(Sandbox::new(shell)),
            Mode::Lab => Box::new(Lab::new()),
        };
        let autosave = Autosave::resume(mode, bookmark, screen.as_mut(), ctx, shell);
        Self { screen, autosave, is_for_delivery }
    }

    /// The work is about to go. With `keeps_draft` it stays among the drafts.
    fn make_way(&mut self, keeps_draft: bool, shell: &mut Shell) {
        if !keeps_draft {
            self.autosave.discard(shell);
        } else if let Some(kept) = self.screen.snapshot() {
            shell.toast(format!("“{}” is kept under Drafts", kept.title));
        }
    }

    fn flush(&mut self, shell: &mut Shell) {
        self.autosave.flush(self.screen.as_ref(), shell);
    }
}

/// Terra's window.
pub struct App {
    shell: Shell,
    mode: Mode,
    modes: BTreeMap<Mode, OpenMode>,
    tabs: Tabs,
    opener: Opener,
    settings_dialog: Option<settings::Dialog>,
    drafts_dialog: Option<DraftsDialog>,
    stored_settings: Settings,
    /// What the window last said about being full screen, and what it was last told.
    full_screen: (bool, bool),
    question: Option<Question>,
    may_close: Arc<AtomicBool>,
    is_hidden: bool,
}

impl App {
    /// `file` opens in the mode of `launch`, or else in its own.
    pub fn new(creation: &eframe::CreationContext<'_>, platform: Platform, launch: Launch, file: Option<File>) -> Self {
        let ctx = &creation.egui_ctx;
        theme::install(ctx);
        scene::install(creation);
        ctx.add_plugin(mesh_filter::MeshFilter);
        ctx.add_plugin(hand::TouchInput::default());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        #[cfg(target_arch = "wasm32")]
        crate::platform::host::claim_keys(Shortcut::claimed_keys());
        let mut shell = Shell::new(platform, launch);
        shell.settings = shell.load();
        steward::carry_over_autosaves(&mut shell);
        sandbox::carry_over_draft(&mut shell);
        draft_list::tidy(&mut shell);
        let mut opener = Opener::default();
        if let Some(file) = file {
            opener.open(ctx, file, launch.mode, Mode::default());
        }
        let asks_for_a_game = launch.seed.is_some() || launch.difficulty.is_some();
        let last_mode = if asks_for_a_game { None } else { Session::last_mode(&shell.platform) };
        Self {
            stored_settings: shell.settings.clone(),
            shell,
            mode: launch.mode.or(last_mode).unwrap_or_default(),
            modes: BTreeMap::new(),
            tabs: Tabs::default(),
            opener,
            settings_dialog: None,
            drafts_dialog: None,
            full_screen: (false, false),
            question: None,
            may_close: Arc::default(),
            is_hidden: false,
        }
    }

    /// The mode in front.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// A mode's screen, once it has been shown.
    pub fn screen<T: Any>(&self) -> Option<&T> {
        self.modes.values().find_map(|open| (open.screen.as_ref() as &dyn Any).downcast_ref())
    }

    /// Whether any mode has work that no file of the user's holds.
    pub fn has_unsaved_work(&self) -> bool {
        self.all_work().any(|open| open.screen.unsaved_work().is_some())
    }

    fn all_work(&self) -> impl Iterator<Item = &OpenMode> {
        self.modes.values().chain(self.tabs.open())
    }

    /// Whether a draft or a file is being written, or a request waits for one.
    pub fn is_storing(&self) -> bool {
        let is_waiting = self.question.as_ref().is_some_and(Question::is_answered);
        is_waiting || self.shell.saves.is_writing() || self.all_work().any(|open| open.autosave.is_busy())
    }

    /// The mode, which is set up if this is its first use.
    fn open_mode(&mut self, ctx: &Context, mode: Mode, is_for_delivery: bool) -> (&mut OpenMode, &mut Shell) {
        let is_for_delivery = is_for_delivery || self.opener.is_busy();
        let shell = &mut self.shell;
        let open = self.modes.entry(mode).or_insert_with(|| {
            let open = OpenMode::new(mode, Session::bookmark(&shell.platform, mode), is_for_delivery, ctx, shell);
            if mode == Mode::Lab {
                self.tabs = Tabs::stored(open.autosave.other_tabs().clone(), shell);
            }
            open
        });
        (open, shell)
    }

    fn bring_to_front(&mut self, mode: Mode) {
        if mode != self.mode {
            self.leave_screen();
            self.mode = mode;
            Session::note_mode(&self.shell.platform, mode);
        }
    }

    fn leave_screen(&mut self) {
        if let Some(open) = self.modes.get_mut(&self.mode) {
            open.screen.leave();
        }
        self.shell.platform.speaker.hush();
    }

    /// For when the window may never draw again.
    fn store_everything(&mut self) {
        self.leave_screen();
        self.for_all_work(OpenMode::flush);
        Session::note_mode(&self.shell.platform, self.mode);
        self.store_settings();
    }

    fn take_notices(&mut self, ctx: &Context) {
        for notice in self.shell.platform.update(ctx) {
            match notice {
                Notice::Opened(file) => self.opener.open(ctx, file, None, self.mode),
                Notice::Failed(why) => self.shell.warn(why),
                Notice::Link(link) => {
                    let mode = match link {
                        Link::Steward { .. } | Link::Voyage { .. } | Link::Level { .. } => Mode::Steward,
                        Link::Sandbox { .. } => Mode::Sandbox,
                        Link::Lab { .. } => Mode::Lab,
                    };
                    self.shell.send(mode, Delivery::Link(link));
                }
            }
        }
        self.opener.update(ctx, &mut self.shell);
    }

    fn follow_saves(&mut self, ctx: &Context) {
        match self.shell.saves.poll(ctx) {
            Some(Ok(saved)) => {
                self.shell.toast(format!("Saved {}", saved.destination.name()));
                if let Some((mode, tell)) = saved.receipt {
                    let (open, shell) = self.open_mode(ctx, mode, false);
                    tell(open.screen.as_mut(), &saved.destination, shell);
                }
                ctx.request_repaint();
            }
            Some(Err(why)) => self.shell.warn(why),
            None => {}
        }
    }

    fn take_keys(&mut self, ctx: &Context) {
        let shell = &mut self.shell;
        shell.settings.muted ^= shell.pressed(ctx, keys::MUTE);
        shell.settings.full_screen ^= shell.pressed(ctx, keys::FULL_SCREEN);
        if shell.pressed(ctx, keys::SETTINGS) {
            self.settings_dialog = Some(settings::Dialog::default());
        }
        if Shortcut::take(ctx, shell, &[Shortcut::Open]).is_some() {
            shell.pick_file();
        }
    }

    /// Why the latest work of some mode is not kept as a draft.
    fn draft_failure(&self) -> Option<String> {
        self.all_work().find_map(|open| open.autosave.failure()).map(String::from)
    }

    fn list_drafts(&mut self) {
        self.for_all_work(OpenMode::flush);
        let mut rows = Vec::new();
        for entry in draft_list::unsaved(&self.shell.platform.store) {
            let is_open = self.modes.get(&entry.mode).is_some_and(|open| open.autosave.holds(&entry));
            let is_in_tab = self.tabs.holding(&entry).is_some();
            rows.push((entry, is_open || is_in_tab));
        }
        self.drafts_dialog = Some(DraftsDialog::new(rows));
    }

    fn show_drafts(&mut self, ctx: &Context) {
        let failure = self.draft_failure();
        match self.drafts_dialog.as_mut().and_then(|dialog| dialog.show(ctx, failure.as_deref())) {
            Some(DraftsChoice::Open(entry)) => {
                self.drafts_dialog = None;
                self.shell.open_draft(entry);
            }
            Some(DraftsChoice::Delete(entry)) => {
                let store = &self.shell.platform.store;
                draft_list::remove(store, &[draft_list::latest_of(store, entry).name]);
            }
            Some(DraftsChoice::Close) => self.drafts_dialog = None,
            None => {}
        }
    }

    fn show_settings(&mut self, ctx: &Context) {
        let mut actions = ACTIONS;
        actions.sort_by_key(|(mode, _)| *mode != self.mode);
        self.settings_dialog.take_if(|dialog| !dialog.show(ctx, &mut self.shell.settings, &actions));
    }

    fn apply_settings(&mut self, ctx: &Context) {
        let Shell { settings, platform, .. } = &mut self.shell;
        let (reported, told) = &mut self.full_screen;
        // The window manager has its own ways in and out of full screen.
        if let Some(now) = ctx.input(|input| input.viewport().fullscreen).filter(|now| now != reported) {
            (*reported, *told, settings.full_screen) = (now, now, now);
        }
        if settings.full_screen != *told {
            *told = settings.full_screen;
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(*told));
        }
        ctx.set_zoom_factor(settings.zoom(ctx));
        platform.speaker.set_volumes(settings.volumes());
        if !ctx.input(|input| input.pointer.any_down()) {
            self.store_settings();
        }
    }

    fn store_settings(&mut self) {
        if self.shell.settings != self.stored_settings {
            self.shell.settings.store_changes(&self.stored_settings, &self.shell.platform);
            self.stored_settings = self.shell.settings.clone();
        }
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this also runs while the window is hidden.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        let (visible, closing) = ctx.input(|input| (input.viewport().visible(), input.viewport().close_requested()));
        let was_hidden = std::mem::replace(&mut self.is_hidden, visible == Some(false));
        if self.is_hidden && !was_hidden {
            self.store_everything();
        }
        if closing {
            self.veto_closing(ctx);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        hand::follow(ctx, self.shell.platform.is_touch_screen);
        room::begin(ctx, self.shell.platform.is_touch_screen);
        ui.reset_style();
        // The key that closes a file dialog is not meant for the mode as well.
        let had_file_dialog = self.shell.platform.is_asking();
        self.take_notices(ctx);
        self.take_keys(ctx);
        self.serve_requests(ctx);
        let has_dialog = self.settings_dialog.is_some() || self.drafts_dialog.is_some() || self.question.is_some();
        self.shell.is_asking = has_dialog || had_file_dialog;
        if self.modes.is_empty() {
            Session::note_mode(&self.shell.platform, self.mode);
        }
        self.open_mode(ctx, self.mode, false);
        self.label_tabs();
        self.shell.drafts_fail = self.draft_failure().is_some();
        let (open, shell) = self.open_mode(ctx, self.mode, false);
        open.screen.ui(ui, shell);
        mode_bar::show(ctx, self.mode, &mut self.shell);
        self.show_settings(ctx);
        self.show_drafts(ctx);
        self.follow_saves(ctx);
        self.for_all_work(|open, shell| open.autosave.update(open.screen.as_ref(), ctx, shell));
        self.follow_question(ctx);
        let shows_tabs = self.mode == Mode::Lab && self.tabs.are_several();
        self.shell.toasts.show(ctx, if shows_tabs { lab::TABS_ROOM } else { 0.0 });
        room::finish(ctx);
        self.apply_settings(ctx);
        if !self.shell.requests.is_empty() && self.question.is_none() {
            ctx.request_repaint();
        }
    }

    /// Only saves, so that a browser can call it whenever the page is hidden. Cmd+Q on a Mac comes straight here, with
    /// no question asked, and ends the process as soon as this returns.
    fn on_exit(&mut self) {
        self.store_everything();
        self.shell.platform.store.flush();
    }

    fn clear_color(&self, _visuals: &Visuals) -> [f32; 4] {
        theme::BACKDROP.to_normalized_gamma_f32()
    }
}
