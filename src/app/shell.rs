//! What the shell and a mode know of each other.

use std::any::Any;
use std::collections::VecDeque;

use eframe::egui::{Context, Event, Key, Ui};
use terra_life::Grid;
use terra_world::World;

use super::keys::{self, Action};
use super::settings::Settings;
use super::toasts::{Toasts, Tone};
use crate::launch::{Launch, Mode};
use crate::platform::{File, Link, Platform};

/// A mode's whole screen. It is made when first shown, and keeps its state while another mode is in front.
pub trait Screen: Any {
    /// Fills the window. The mode bar floats over the top centre.
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell);

    /// Takes what was opened or sent here. The user has already agreed to drop any unsaved work.
    fn receive(&mut self, ctx: &Context, cargo: Cargo, shell: &mut Shell);

    /// What would be lost, such as "your map". The shell then asks before it closes or hands over new cargo.
    fn unsaved_work(&self) -> Option<String> {
        None
    }

    /// The user answered that question with "Save".
    fn save_work(&mut self, _ctx: &Context, _shell: &mut Shell) {}

    /// The window closes, and the user has chosen to lose the unsaved work.
    fn discard_work(&mut self, _shell: &mut Shell) {}

    /// The screen goes out of sight: another mode, a hidden window or the exit. It may be called twice running.
    fn leave(&mut self, _shell: &mut Shell) {}
}

/// What can be handed to a mode.
pub enum Cargo {
    /// A picture, or for the Lab a pattern: any file that is not a save.
    File(File),
    /// A world, with the save that it was read from if there is one.
    World(Box<World>, Option<File>),
    /// Bare land, or live cells.
    Land(Grid),
    Link(Link),
}

pub(super) enum Request {
    Show(Mode),
    Deliver(Mode, Cargo),
    Settings,
    /// The user has agreed to lose the unsaved work of the modes in `dropping`.
    Close {
        dropping: Vec<Mode>,
    },
}

/// The services that every mode shares.
pub struct Shell {
    pub settings: Settings,
    pub platform: Platform,
    /// The seed and the difficulty from the command line, for a mode's first world.
    pub launch: Launch,
    pub(super) toasts: Toasts,
    pub(super) requests: VecDeque<Request>,
    /// One of the shell's own dialogs is up.
    pub(super) is_asking: bool,
}

impl Shell {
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

    /// Shows `mode` and hands it `cargo`, after asking about its unsaved work. A mode may send to itself.
    pub fn send(&mut self, mode: Mode, cargo: Cargo) {
        self.requests.push_back(Request::Deliver(mode, cargo));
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
