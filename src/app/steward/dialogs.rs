//! The game's menu, and what Steward's dialogs share.

use eframe::egui::{Context, Ui};
use terra_world::World;

use super::words;
use crate::app::shell::Shell;
use crate::app::widgets::{self, default_button};
use crate::platform::Link;

const MENU_WIDTH: f32 = 280.0;
const GUTTER: f32 = 16.0;

#[derive(Clone, Copy)]
pub enum MenuChoice {
    Resume,
    Help,
    Save,
    Quit,
}

pub fn menu(ctx: &Context, world: &World, shell: &mut Shell) -> Option<MenuChoice> {
    let dialog = widgets::modal(ctx, "Paused", MENU_WIDTH, |ui| {
        ui.weak(words::identity(world));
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

/// Equal columns with a gutter between them. Unlike egui's own, they do not stretch their text to both edges.
pub fn side_by_side(ui: &mut Ui, count: usize, mut column: impl FnMut(&mut Ui, usize)) {
    let spacing = ui.spacing().item_spacing;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = GUTTER;
        ui.columns(count, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                ui.spacing_mut().item_spacing = spacing;
                ui.vertical(|ui| column(ui, index));
            }
        });
    });
}
