//! The three modes, and what works in all of them: a bar at the top centre, or in the compact layout part of a menu.

use eframe::egui::{Align2, Context, Id, Ui, Vec2};

use super::editor::Shortcut;
use super::icons::Icon;
use super::shell::{Request, Shell};
use super::widgets::{self, IconButton};
use super::{keys, room};
use crate::launch::Mode;

const MODES: [(Mode, &str); 3] = [(Mode::Steward, "Steward"), (Mode::Sandbox, "Sandbox"), (Mode::Lab, "Lab")];
pub const MENU_WIDTH: f32 = 680.0;

#[derive(Clone, Copy)]
enum Entry {
    Open,
    Drafts,
    Sound,
    Settings,
}

impl Entry {
    fn look(self, shell: &Shell) -> (Icon, &'static str) {
        match self {
            Self::Open => (Icon::Open, "Open a file"),
            Self::Drafts if shell.drafts_fail => (Icon::Warning, "Drafts: your work is not being kept"),
            Self::Drafts => (Icon::Drafts, "Drafts"),
            Self::Sound if shell.settings.muted => (Icon::Mute, "Sound on"),
            Self::Sound => (Icon::Sound, "Sound off"),
            Self::Settings => (Icon::Gear, "Settings"),
        }
    }

    fn carry_out(self, shell: &mut Shell) {
        match self {
            Self::Open => shell.pick_file(),
            Self::Drafts => shell.requests.push_back(Request::Drafts),
            Self::Sound => shell.settings.muted ^= true,
            Self::Settings => shell.requests.push_back(Request::Settings),
        }
    }
}

const ENTRIES: [Entry; 4] = [Entry::Open, Entry::Drafts, Entry::Sound, Entry::Settings];

/// In the compact layout it makes way for a screen that has a top bar of its own.
pub fn show(ctx: &Context, mode: Mode, shell: &mut Shell) {
    if !room::is_compact(ctx) {
        widgets::panel(ctx, "Mode bar", Align2::CENTER_TOP, Vec2::ZERO, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().interact_size.y = widgets::ICON_BUTTON_SIDE;
            ui.horizontal(|ui| {
                modes(ui, mode, shell);
                ENTRIES.into_iter().for_each(|entry| icon_button(ui, entry, shell));
            });
        });
    } else if !room::has_bar(ctx) {
        widgets::top_bar(
            ctx,
            shell,
            |ui, shell| _ = menu(ui, mode, shell, |_, _| None::<()>),
            |ui, shell| _ = modes(ui, mode, shell),
            |ui, shell| icon_button(ui, Entry::Sound, shell),
        );
    }
}

/// Says whether one was picked, even the present one.
fn modes(ui: &mut Ui, mut mode: Mode, shell: &mut Shell) -> bool {
    let choice = widgets::segmented(ui, &mut mode, &MODES);
    if choice.changed() {
        shell.requests.push_back(Request::Show(mode));
    }
    choice.clicked()
}

fn icon_button(ui: &mut Ui, entry: Entry, shell: &mut Shell) {
    let ((icon, name), open_key) = (entry.look(shell), Shortcut::Open.hint(ui));
    let button = IconButton::new(icon, name);
    let button = match entry {
        Entry::Open => button.key(&open_key),
        Entry::Drafts if shell.drafts_fail => button.selected(true),
        Entry::Drafts => button,
        Entry::Sound => button.key(shell.key_name(keys::MUTE)),
        Entry::Settings => button.key(shell.key_name(keys::SETTINGS)),
    };
    if ui.add(button).clicked() {
        entry.carry_out(shell);
    }
}

/// The button that begins a top bar. Says whether it was pressed.
pub fn menu_button(ui: &mut Ui, shell: &Shell) -> bool {
    let button = IconButton::new(if shell.drafts_fail { Icon::Warning } else { Icon::Menu }, "Menu");
    ui.add(if shell.drafts_fail { button.selected(true) } else { button }).clicked()
}

/// That button, and the menu that it opens: the mode's own entries, and then the shell's. Returns the pick among the former.
pub fn menu<R>(
    ui: &mut Ui,
    mode: Mode,
    shell: &mut Shell,
    own_entries: impl FnOnce(&mut Ui, &mut Shell) -> Option<R>,
) -> Option<R> {
    let id = Id::unique(("menu is open", mode.id()));
    if !menu_button(ui, shell) && !ui.data(|data| data.get_temp(id).unwrap_or(false)) {
        return None;
    }
    let dialog = widgets::modal(ui, &mode.to_string(), MENU_WIDTH, |ui| {
        let picked = own_entries(ui, shell);
        if menu_entries(ui, mode, shell) | widgets::lone_footer(ui, |ui| ui.button("Close").clicked()) {
            ui.close();
        }
        picked
    });
    let stays_open = dialog.inner.is_none() && !dialog.should_close();
    ui.data_mut(|data| data.insert_temp(id, stays_open));
    dialog.inner
}

/// What the mode bar holds, for a menu of the compact layout. Says whether the menu should now close.
pub fn menu_entries(ui: &mut Ui, mode: Mode, shell: &mut Shell) -> bool {
    ui.separator();
    let entries = ENTRIES.map(|entry| (entry.look(shell).0, entry.look(shell).1, entry));
    let picked = widgets::menu_grid(ui, &entries);
    picked.into_iter().for_each(|entry| entry.carry_out(shell));
    let has_switched = ui.vertical_centered_justified(|ui| modes(ui, mode, shell)).inner;
    has_switched || picked.is_some_and(|entry| !matches!(entry, Entry::Sound))
}
