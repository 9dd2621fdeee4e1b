//! The game's menu, and what Steward's dialogs share.

use eframe::egui::{Context, Ui};
use terra_world::World;

use super::words;
use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::widgets::{self, default_button};
use crate::app::{mode_bar, room};
use crate::launch::Mode;
use crate::platform::Link;

const MENU_WIDTH: f32 = 280.0;

#[derive(Clone, Copy)]
pub enum MenuChoice {
    Resume,
    Help,
    Save,
    Quit,
}

pub fn menu(ctx: &Context, world: &World, shell: &mut Shell) -> Option<MenuChoice> {
    let width = if room::is_compact(ctx) { mode_bar::MENU_WIDTH } else { MENU_WIDTH };
    let dialog = widgets::modal(ctx, "Paused", width, |ui| {
        ui.weak(words::identity(world));
        if room::is_compact(ui) {
            return compact_menu(ui, world, shell);
        }
        let list = ui.vertical_centered_justified(|ui| {
            let resume = default_button(ui, "Back to the game").then_some(MenuChoice::Resume);
            let help = ui.button("How to play").clicked().then_some(MenuChoice::Help);
            let save = ui.button("Save to a file").clicked().then_some(MenuChoice::Save);
            share_button(ui, world, shell);
            let quit = ui.button("Start screen").on_hover_text("The game is kept, and you can continue it.");
            resume.or(help).or(save).or(quit.clicked().then_some(MenuChoice::Quit))
        });
        list.inner
    });
    dialog.inner.or_else(|| dialog.should_close().then_some(MenuChoice::Resume))
}

/// It holds the mode bar's entries too.
fn compact_menu(ui: &mut Ui, world: &World, shell: &mut Shell) -> Option<MenuChoice> {
    let link = link_to(world);
    let mut entries = vec![
        (Icon::Help, "How to play", Some(MenuChoice::Help)),
        (Icon::Island, "Start screen", Some(MenuChoice::Quit)),
        (Icon::Save, "Save to a file", Some(MenuChoice::Save)),
    ];
    entries.extend(link.is_some().then_some((Icon::Share, "Share", None)));
    let picked = widgets::menu_grid(ui, &entries);
    if let (Some(None), Some(link)) = (picked, link) {
        shell.share(ui, &link);
    }
    let is_done = mode_bar::menu_entries(ui, Mode::Steward, shell)
        | widgets::lone_footer(ui, |ui| default_button(ui, "Back to the game"));
    picked.flatten().or(is_done.then_some(MenuChoice::Resume))
}

/// Only a map that a seed can make again fits in a link.
pub fn link_to(world: &World) -> Option<Link> {
    Some(Link::Steward {
        game: world.ruleset(),
        seed: world.seed(),
        difficulty: world.difficulty()?,
        scenario: world.scenario()?,
    })
}

pub fn share_button(ui: &mut Ui, world: &World, shell: &mut Shell) {
    let Some(link) = link_to(world) else { return };
    if ui.button("Share").on_hover_text("Copies a link to a new game on this island.").clicked() {
        shell.share(ui, &link);
    }
}

pub fn file_name(world: &World, extension: &str) -> String {
    format!("{}-{}.{extension}", world.scenario().map_or("game", |scenario| scenario.id()), world.seed())
}
