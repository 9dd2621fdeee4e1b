//! The window: a shell around three modes.

pub mod icons;
pub mod keys;
mod lab;
mod mesh_filter;
mod mode_bar;
mod opening;
pub mod pacing;
mod sandbox;
pub mod scene;
mod settings;
pub mod shell;
mod steering;
mod steward;
pub mod stored;
pub mod theme;
mod toasts;
mod unsaved;
pub mod widgets;

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};

use eframe::egui::{Context, Event, Key, Modifiers, Ui, Vec2, ViewportCommand, Visuals, vec2};

use self::keys::Action;
pub use self::lab::Lab;
use self::opening::Opener;
pub use self::sandbox::Sandbox;
use self::settings::Settings;
use self::shell::{Cargo, Request, Screen, Shell};
pub use self::steward::Steward;
use self::stored::Stored;
use self::toasts::Toasts;
use self::unsaved::Answer;
use crate::launch::{Launch, Mode};
use crate::platform::{File, Link, Notice, Platform};

/// Every screen fits this many points. In a smaller window the whole interface shrinks.
pub const SMALLEST_LAYOUT: Vec2 = vec2(1024.0, 600.0);

/// Each mode's actions, for the settings.
const ACTIONS: [(Mode, &[Action]); 3] =
    [(Mode::Steward, steward::ACTIONS), (Mode::Sandbox, sandbox::ACTIONS), (Mode::Lab, lab::ACTIONS)];

fn create(mode: Mode, ctx: &Context, shell: &mut Shell) -> Box<dyn Screen> {
    match mode {
        Mode::Steward => Box::new(Steward::new(shell)),
        Mode::Sandbox => Box::new(Sandbox::new(ctx, shell)),
        Mode::Lab => Box::new(Lab::new()),
    }
}

/// Terra's window.
pub struct App {
    shell: Shell,
    mode: Mode,
    screens: BTreeMap<Mode, Box<dyn Screen>>,
    opener: Opener,
    settings_dialog: Option<settings::Dialog>,
    stored_settings: Settings,
    /// What the window last said about being full screen, and what it was last told.
    full_screen: (bool, bool),
    /// A request that waits for the user to decide about a mode's unsaved work.
    question: Option<(Mode, Request)>,
    /// A request that goes on once the mode has saved its work.
    after_saving: Option<(Mode, Request)>,
    may_close: bool,
    is_hidden: bool,
}

impl App {
    /// `file` opens in the mode of `launch`, or else in its own.
    pub fn new(creation: &eframe::CreationContext<'_>, platform: Platform, launch: Launch, file: Option<File>) -> Self {
        let ctx = &creation.egui_ctx;
        theme::install(ctx);
        scene::install(creation);
        ctx.add_plugin(mesh_filter::MeshFilter);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let loaded = Settings::load(&platform);
        let settings = loaded.clone().unwrap_or_default();
        let (toasts, requests) = (Toasts::default(), VecDeque::new());
        let mut shell = Shell { settings: settings.clone(), platform, launch, toasts, requests, is_asking: false };
        if let Err(complaint) = loaded {
            shell.warn(complaint);
        }
        let mut opener = Opener::default();
        if let Some(file) = file {
            opener.open(ctx, file, launch.mode, Mode::default());
        }
        Self {
            shell,
            mode: launch.mode.unwrap_or_default(),
            screens: BTreeMap::new(),
            opener,
            settings_dialog: None,
            stored_settings: settings,
            full_screen: (false, false),
            question: None,
            after_saving: None,
            may_close: false,
            is_hidden: false,
        }
    }

    /// The mode in front.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// A mode's screen, once it has been shown.
    pub fn screen<T: Any>(&self) -> Option<&T> {
        self.screens.values().find_map(|screen| (screen.as_ref() as &dyn Any).downcast_ref())
    }

    /// Whether closing now would lose something.
    pub fn has_unsaved_work(&self) -> bool {
        self.screens.values().any(|screen| screen.unsaved_work().is_some())
    }

    fn unsaved_work(&self, mode: Mode) -> Option<String> {
        self.screens.get(&mode)?.unsaved_work()
    }

    fn with_screen(&mut self, ctx: &Context, mode: Mode, act: impl FnOnce(&mut dyn Screen, &mut Shell)) {
        let screen = self.screens.entry(mode).or_insert_with(|| create(mode, ctx, &mut self.shell));
        act(screen.as_mut(), &mut self.shell);
    }

    fn leave_screen(&mut self) {
        if let Some(screen) = self.screens.get_mut(&self.mode) {
            screen.leave(&mut self.shell);
        }
        self.shell.platform.speaker.hush();
    }

    fn take_notices(&mut self, ctx: &Context) {
        for notice in self.shell.platform.update(ctx) {
            match notice {
                Notice::Opened(file) => self.opener.open(ctx, file, None, self.mode),
                Notice::Saved(name) => self.shell.toast(format!("Saved {name}")),
                Notice::Failed(why) => self.shell.warn(why),
                Notice::Link(link) => {
                    let mode = match link {
                        Link::Steward { .. } => Mode::Steward,
                        Link::Sandbox { .. } => Mode::Sandbox,
                        Link::Lab { .. } => Mode::Lab,
                    };
                    self.shell.send(mode, Cargo::Link(link));
                }
            }
        }
        self.opener.poll(&mut self.shell);
    }

    fn take_keys(&mut self, ctx: &Context) {
        let shell = &mut self.shell;
        shell.settings.muted ^= shell.pressed(ctx, keys::MUTE);
        shell.settings.full_screen ^= shell.pressed(ctx, keys::FULL_SCREEN);
        if shell.pressed(ctx, keys::SETTINGS) {
            self.settings_dialog = Some(settings::Dialog::default());
        }
        if !shell.is_covered() && ctx.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::O)) {
            shell.pick_file();
        }
    }

    fn serve_requests(&mut self, ctx: &Context) {
        while self.question.is_none()
            && let Some(request) = self.shell.requests.pop_front()
        {
            ctx.request_repaint();
            match self.endangered_by(&request) {
                Some(mode) => {
                    self.bring_to_front(mode);
                    self.question = Some((mode, request));
                }
                None => self.carry_out(ctx, request),
            }
        }
    }

    /// The mode whose unsaved work the request would drop.
    fn endangered_by(&self, request: &Request) -> Option<Mode> {
        let is_affected = |mode: Mode| match request {
            Request::Deliver(target, _) => *target == mode,
            Request::Close { dropping } => !dropping.contains(&mode),
            Request::Show(_) | Request::Settings => false,
        };
        let mut affected = self.screens.iter().filter(|(mode, _)| is_affected(**mode));
        affected.find(|(_, screen)| screen.unsaved_work().is_some()).map(|(mode, _)| *mode)
    }

    fn carry_out(&mut self, ctx: &Context, request: Request) {
        match request {
            Request::Show(mode) => self.bring_to_front(mode),
            Request::Deliver(mode, cargo) => {
                self.bring_to_front(mode);
                self.with_screen(ctx, mode, |screen, shell| screen.receive(ctx, cargo, shell));
            }
            Request::Settings => self.settings_dialog = Some(settings::Dialog::default()),
            Request::Close { dropping } => {
                for mode in dropping {
                    self.with_screen(ctx, mode, |screen, shell| screen.discard_work(shell));
                }
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn bring_to_front(&mut self, mode: Mode) {
        if mode != self.mode {
            self.leave_screen();
            self.mode = mode;
        }
    }

    fn ask_about_unsaved_work(&mut self, ctx: &Context) {
        let Some((mode, request)) = self.question.take() else { return };
        let work = self.unsaved_work(mode);
        match (work.map_or(Some(Answer::Discard), |work| unsaved::ask(ctx, &work)), request) {
            (None, request) => self.question = Some((mode, request)),
            (Some(Answer::Cancel), _) => {}
            (Some(Answer::Save), request) => {
                self.with_screen(ctx, mode, |screen, shell| screen.save_work(ctx, shell));
                self.after_saving = Some((mode, request));
            }
            (Some(Answer::Discard), Request::Close { mut dropping }) => {
                dropping.push(mode);
                self.shell.requests.push_front(Request::Close { dropping });
            }
            (Some(Answer::Discard), request) => self.carry_out(ctx, request),
        }
    }

    /// A user who cancels the saving and turns to something else no longer wants the request.
    fn go_on_after_saving(&mut self, ctx: &Context) {
        let Some((mode, request)) = self.after_saving.take() else { return };
        let has_moved_on = !self.shell.is_covered()
            && ctx.input(|input| {
                input.pointer.any_pressed()
                    || input.events.iter().any(|event| matches!(event, Event::Key { pressed: true, repeat: false, .. }))
            });
        if self.unsaved_work(mode).is_none() {
            self.shell.requests.push_front(request);
        } else if !has_moved_on {
            self.after_saving = Some((mode, request));
        }
    }

    fn veto_closing(&mut self, ctx: &Context) {
        let request = Request::Close { dropping: Vec::new() };
        if !self.may_close && self.endangered_by(&request).is_some() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.question = None;
            self.shell.requests.push_front(request);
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
            self.stored_settings = self.shell.settings.clone();
            self.stored_settings.store(&self.shell.platform);
        }
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this also runs while the window is hidden.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        let (visible, closing) = ctx.input(|input| (input.viewport().visible(), input.viewport().close_requested()));
        let was_hidden = std::mem::replace(&mut self.is_hidden, visible == Some(false));
        if self.is_hidden && !was_hidden {
            self.leave_screen();
        }
        if closing {
            self.veto_closing(ctx);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.go_on_after_saving(ctx);
        self.take_notices(ctx);
        self.take_keys(ctx);
        self.serve_requests(ctx);
        self.shell.is_asking = self.settings_dialog.is_some() || self.question.is_some();
        self.with_screen(ctx, self.mode, |screen, shell| screen.ui(ui, shell));
        mode_bar::show(ctx, self.mode, &mut self.shell);
        self.show_settings(ctx);
        self.ask_about_unsaved_work(ctx);
        self.shell.toasts.show(ctx);
        self.apply_settings(ctx);
        let has_saved = self.after_saving.as_ref().is_some_and(|&(mode, _)| self.unsaved_work(mode).is_none());
        if has_saved || !self.shell.requests.is_empty() && self.question.is_none() {
            ctx.request_repaint();
        }
    }

    /// Only saves, so that a browser can call it whenever the page is hidden.
    fn on_exit(&mut self) {
        self.leave_screen();
        self.store_settings();
    }

    fn clear_color(&self, _visuals: &Visuals) -> [f32; 4] {
        theme::BACKDROP.to_normalized_gamma_f32()
    }
}
