//! What the shell and a mode know of each other.

use std::any::Any;
use std::collections::VecDeque;

use anyhow::Result;
use eframe::egui::{Context, Event, Key, Ui};
use serde_json::Value;
use terra_life::Grid;
use terra_world::World;

use super::editor::draft_list::Entry;
use super::editor::{Draft, Header, Save, Saves, Snapshot, Stamp};
use super::keys::{self, Action};
use super::settings::Settings;
use super::stored::Stored;
use super::tabs::TabRequest;
use super::toasts::{Toasts, Tone};
use crate::launch::{Launch, Mode};
use crate::platform::{File, Link, Platform};

/// A mode's whole screen. It is made when first shown, and keeps its state while another mode is in front.
pub trait Screen: Any {
    /// Fills the window. The mode bar floats over the top, unless the screen shows a top bar of its own.
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell);

    /// Takes what was opened or sent here.
    fn receive(&mut self, ctx: &Context, delivery: Delivery, shell: &mut Shell);

    /// The screen goes out of sight: another mode, a hidden window or the exit. It may be called twice running.
    fn leave(&mut self);

    /// What would be lost if the work were replaced, such as "your pattern".
    fn unsaved_work(&self) -> Option<String>;

    /// The user has asked to save it before it is replaced.
    fn save_work(&mut self, shell: &mut Shell);

    /// `None` while nothing is open.
    fn stamp(&self) -> Option<Stamp>;

    /// The work, to be kept as a draft.
    fn snapshot(&self) -> Option<Snapshot>;

    /// Whether to begin with this draft, in spite of what the command line asked for.
    fn wants(&self, _draft: &Header, _shell: &Shell) -> bool {
        true
    }

    /// Opens a draft, with time stopped. On failure nothing has changed.
    fn restore(&mut self, ctx: &Context, draft: &Draft, shell: &mut Shell) -> Result<()>;

    /// The user has picked that draft, so nothing should hide it.
    fn show_work(&mut self) {}

    /// Where the user is in the work: the camera, the tool, whether time runs.
    fn view(&self) -> Value;

    /// Goes back there. A view that cannot be read is ignored.
    fn restore_view(&mut self, view: &Value, shell: &mut Shell);
}

impl Mode {
    pub(super) const ALL: [Self; 3] = [Self::Steward, Self::Sandbox, Self::Lab];

    /// Its name in stored files. Never change one.
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Steward => "steward",
            Self::Sandbox => "sandbox",
            Self::Lab => "lab",
        }
    }

    pub(super) fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.id() == id)
    }
}

/// What can be handed to a mode.
pub enum Delivery {
    /// A picture, or for the Lab a pattern: any file that is not a save.
    File(File),
    /// A world, with the save that it was read from if there is one.
    World(Box<World>, Option<File>),
    /// A level's text. It is for Steward alone.
    Level(File),
    /// Bare land, or live cells.
    Land(Grid),
    Link(Link),
}

/// Puts other work on a screen.
pub(super) type Replacement = Box<dyn FnOnce(&mut dyn Any, &Context, &mut Shell)>;

pub(super) enum Request {
    Show(Mode),
    Deliver(Mode, Delivery),
    Replace(Mode, Replacement),
    OpenDraft(Entry),
    Tab(TabRequest),
    Settings,
    Drafts,
    /// The user has already decided on the unsaved work of these modes.
    Close {
        kept: Vec<Mode>,
        discarded: Vec<Mode>,
    },
}

/// The services that every mode shares.
pub struct Shell {
    pub settings: Settings,
    pub platform: Platform,
    /// The seed and the difficulty from the command line, for a mode's first world.
    pub launch: Launch,
    /// The files that are being saved.
    pub saves: Saves,
    pub(super) toasts: Toasts,
    pub(super) requests: VecDeque<Request>,
    /// One of the shell's own dialogs is up.
    pub(super) is_asking: bool,
    /// The latest work could not be stored.
    pub(super) drafts_fail: bool,
}

impl Shell {
    pub(super) fn new(platform: Platform, launch: Launch) -> Self {
        Self {
            settings: Settings::default(),
            platform,
            launch,
            saves: Saves::default(),
            toasts: Toasts::default(),
            requests: VecDeque::new(),
            is_asking: false,
            drafts_fail: false,
        }
    }

    /// Reads one of Terra's own files. If it cannot be used, the user is told and the defaults stand in.
    pub fn load<T: Stored>(&mut self) -> T {
        T::load(&self.platform).unwrap_or_else(|complaint| {
            self.warn(complaint);
            T::default()
        })
    }

    /// Tells the user something in passing.
    pub fn toast(&mut self, text: impl Into<String>) {
        self.toasts.push(Tone::News, text.into());
    }

    /// Announces something large, under a title.
    pub fn proclaim(&mut self, title: &'static str, text: impl Into<String>) {
        self.toasts.push(Tone::Proclamation(title), text.into());
    }

    /// Tells the user that something went wrong. It stays long enough to be read twice.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.toasts.push(Tone::Warning, text.into());
    }

    /// Takes away all messages but the warnings, so that they cover nothing that matters more.
    pub fn clear_news(&mut self) {
        self.toasts.clear_news();
    }

    /// Shows `mode` and hands it something.
    pub fn send(&mut self, mode: Mode, delivery: Delivery) {
        self.requests.push_back(Request::Deliver(mode, delivery));
    }

    /// Calls `replace` in the next frame or, if the mode has unsaved work, once the user has decided on that.
    pub fn replace_work<S: Screen>(&mut self, mode: Mode, replace: impl FnOnce(&mut S, &Context, &mut Self) + 'static) {
        let replacement: Replacement = Box::new(|screen, ctx, shell| {
            replace(screen.downcast_mut().expect("a mode has one kind of screen"), ctx, shell);
        });
        self.requests.push_back(Request::Replace(mode, replacement));
    }

    /// Puts a draft in place of the mode's work, which is kept as a draft in its turn.
    pub fn open_draft(&mut self, entry: Entry) {
        self.requests.push_back(Request::OpenDraft(entry));
    }

    pub fn save(&mut self, save: Save) {
        self.saves.start(save, &mut self.platform);
    }

    /// Lets the user pick any file that Terra reads. It opens in the mode that it belongs in.
    pub fn pick_file(&mut self) {
        self.platform.pick_file(super::opening::FILTERS);
    }

    /// Copies the link's address to the clipboard, and says so.
    pub fn share(&mut self, ctx: &Context, link: &Link) {
        match link.address() {
            Ok(address) => {
                ctx.copy_text(address);
                self.toast("Link copied");
            }
            Err(error) => self.warn(format!("{error:#}")),
        }
    }

    /// A dialog of the shell or the platform covers the mode, which should hold still.
    pub fn is_covered(&self) -> bool {
        self.is_asking || self.platform.is_asking()
    }

    /// Whether the action's key went down in this frame. Holding it does not repeat.
    pub fn pressed(&self, ctx: &Context, action: Action) -> bool {
        let bound = self.settings.keys.key(action);
        let is_press = |event: &Event| match event {
            Event::Key { key, pressed: true, repeat: false, modifiers, .. } => {
                *key == bound && !modifiers.command && !modifiers.alt
            }
            _ => false,
        };
        self.is_free(ctx, bound) && ctx.input(|input| input.events.iter().any(is_press))
    }

    /// Whether the action's key is down.
    pub fn held(&self, ctx: &Context, action: Action) -> bool {
        let bound = self.settings.keys.key(action);
        self.is_free(ctx, bound) && ctx.input(|input| input.key_down(bound) && !input.modifiers.command)
    }

    /// The action's key, to show in a hint.
    pub fn key_name(&self, action: Action) -> &'static str {
        self.settings.keys.name(action)
    }

    fn is_free(&self, ctx: &Context, key: Key) -> bool {
        let goes_to_widget = ctx.text_edit_focused() || ctx.egui_wants_keyboard_input() && keys::works_widgets(key);
        !self.is_covered() && !goes_to_widget
    }
}
