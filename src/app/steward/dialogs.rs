//! The game's menu, and what Steward's dialogs share.

use eframe::egui::{Context, Ui};
use terra_world::World;

use super::level::{self, Source};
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
    Again,
    Save,
    /// The link has been copied, and the menu stays.
    Share,
    Quit,
}

pub fn menu(ctx: &Context, world: &World, source: Option<&Source>, shell: &mut Shell) -> Option<MenuChoice> {
    let link = source.and_then(Source::link).or_else(|| link_to(world));
    let away = if level::built_in(world).is_some() { "The Voyage" } else { "Start screen" };
    let entries = [
        Some((Icon::Help, "How to play", MenuChoice::Help)),
        source.map(|_| (Icon::Reset, "Start again", MenuChoice::Again)),
        Some((Icon::Save, "Save to a file", MenuChoice::Save)).filter(|_| !world.is_puzzle()),
        link.as_ref().map(|_| (Icon::Share, "Share", MenuChoice::Share)),
        Some((Icon::Island, away, MenuChoice::Quit)),
    ];
    let entries = Vec::from_iter(entries.into_iter().flatten());
    let dialog = widgets::modal(ctx, "Paused", MENU_WIDTH, |ui| {
        ui.weak(words::identity(world));
        if room::is_compact(ui) { compact_menu(ui, &entries, shell) } else { wide_menu(ui, &entries) }
    });
    if let (Some(MenuChoice::Share), Some(link)) = (dialog.inner, link) {
        shell.share(ctx, &link);
    }
    dialog.inner.or_else(|| dialog.should_close().then_some(MenuChoice::Resume))
}

fn wide_menu(ui: &mut Ui, entries: &[(Icon, &str, MenuChoice)]) -> Option<MenuChoice> {
    let list = ui.vertical_centered_justified(|ui| {
        let resume = default_button(ui, "Back to the game").then_some(MenuChoice::Resume);
        entries.iter().fold(resume, |picked, &(_, name, choice)| ui.button(name).clicked().then_some(choice).or(picked))
    });
    list.inner
}

/// It holds the mode bar's entries too.
fn compact_menu(ui: &mut Ui, entries: &[(Icon, &str, MenuChoice)], shell: &mut Shell) -> Option<MenuChoice> {
    let picked = widgets::menu_grid(ui, entries);
    let is_done = mode_bar::menu_entries(ui, Mode::Steward, shell)
        | widgets::footer(ui, |ui| default_button(ui, "Back to the game"));
    picked.or(is_done.then_some(MenuChoice::Resume))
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

pub fn share_button(ui: &mut Ui, link: Option<Link>, shell: &mut Shell) {
    let Some(link) = link else { return };
    if ui.button("Share").on_hover_text("Copies a link to a new game on this island.").clicked() {
        shell.share(ui, &link);
    }
}

pub fn file_name(world: &World, extension: &str) -> String {
    if let Some(name) = world.level_name() {
        return format!("{name}.{extension}");
    }
    format!("{}-{}.{extension}", world.scenario().map_or("game", |scenario| scenario.id()), world.seed())
}
