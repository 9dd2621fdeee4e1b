//! The bar at the top centre: the three modes, and what works in all of them.

use eframe::egui::{Align2, Context, Vec2};

use super::editor::Shortcut;
use super::icons::Icon;
use super::keys;
use super::shell::{Request, Shell};
use super::widgets::{self, IconButton};
use crate::launch::Mode;

const MODES: [(Mode, &str); 3] = [(Mode::Steward, "Steward"), (Mode::Sandbox, "Sandbox"), (Mode::Lab, "Lab")];

/// With `drafts_fail`, the latest work could not be stored.
pub fn show(ctx: &Context, mut mode: Mode, drafts_fail: bool, shell: &mut Shell) {
    widgets::panel(ctx, "Mode bar", Align2::CENTER_TOP, Vec2::ZERO, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().interact_size.y = widgets::ICON_BUTTON_SIDE;
        ui.horizontal(|ui| {
            if widgets::segmented(ui, &mut mode, &MODES).changed() {
                shell.requests.push_back(Request::Show(mode));
            }
            if Shortcut::Open.button(ui, Icon::Open, "Open a file", true) {
                shell.pick_file();
            }
            let drafts = if drafts_fail {
                IconButton::new(Icon::Warning, "Drafts: your work is not being kept").selected(true)
            } else {
                IconButton::new(Icon::Drafts, "Drafts")
            };
            if ui.add(drafts).clicked() {
                shell.requests.push_back(Request::Drafts);
            }
            let (icon, name) = if shell.settings.muted { (Icon::Mute, "Sound on") } else { (Icon::Sound, "Sound off") };
            shell.settings.muted ^= ui.add(IconButton::new(icon, name).key(shell.key_name(keys::MUTE))).clicked();
            if ui.add(IconButton::new(Icon::Gear, "Settings").key(shell.key_name(keys::SETTINGS))).clicked() {
                shell.requests.push_back(Request::Settings);
            }
        });
    });
}
