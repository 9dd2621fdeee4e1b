//! The game's menu, the question before a game is replaced, and what Steward's dialogs share.

use eframe::egui::{Context, Event, Key, ModalResponse, Ui};
use terra_world::World;

use super::words;
use crate::app::shell::Shell;
use crate::app::widgets;
use crate::platform::{Filter, Link};

const MENU_WIDTH: f32 = 280.0;
const QUESTION_WIDTH: f32 = 400.0;
const GUTTER: f32 = 16.0;
const SAVES: Filter = Filter { name: "Terra saves", extensions: &["terra"] };

#[derive(Clone, Copy)]
pub enum MenuChoice {
    Resume,
    Help,
    Quit,
}

pub fn menu(ctx: &Context, world: &World, shell: &mut Shell) -> Option<MenuChoice> {
    let dialog = widgets::modal(ctx, "Paused", MENU_WIDTH, |ui| {
        ui.weak(words::identity(world));
        let list = ui.vertical_centered_justified(|ui| {
            let resume = default_button(ui, "Back to the game").then_some(MenuChoice::Resume);
            let help = ui.button("How to play").clicked().then_some(MenuChoice::Help);
            if ui.button("Save to a file").clicked() {
                shell.platform.save_file(&file_name(world, "terra"), &[SAVES], world.to_save());
            }
            share_button(ui, world, shell);
            let quit = ui.button("Start screen").on_hover_text("The game is kept, and you can continue it.");
            resume.or(help).or(quit.clicked().then_some(MenuChoice::Quit))
        });
        list.inner
    });
    dialog.inner.or_else(|| dialog.should_close().then_some(MenuChoice::Resume))
}

/// Whether to give up `unfinished` for another game, once the player has said.
pub fn replace(ctx: &Context, unfinished: &World) -> Option<bool> {
    let dialog = widgets::modal(ctx, "Give up your game?", QUESTION_WIDTH, |ui| {
        let (game, time) = (words::identity(unfinished), words::clock(unfinished.now()));
        ui.label(format!("You are {time} into a game ({game}). The new one takes its place."));
        let row = ui.horizontal(|ui| {
            let yes = ui.add(widgets::primary_button("Give it up")).clicked();
            ui.button("Keep it").clicked().then_some(false).or(yes.then_some(true))
        });
        row.inner
    });
    dialog.inner.or_else(|| dialog.should_close().then_some(false))
}

pub fn cancels_preparing(ctx: &Context) -> bool {
    let dialog = widgets::modal(ctx, "Finding a home", MENU_WIDTH, |ui| {
        ui.horizontal(|ui| (ui.spinner(), ui.label("Settlers are surveying your map.")));
        ui.button("Cancel").clicked()
    });
    dialog.inner || closed_by_escape(&dialog)
}

/// Only a map that a seed can make again fits in a link.
pub fn share_button(ui: &mut Ui, world: &World, shell: &mut Shell) {
    let (Some(scenario), Some(difficulty)) = (world.scenario(), world.difficulty()) else { return };
    if ui.button("Share").on_hover_text("Copies a link to a new game on this island.").clicked() {
        shell.share(ui, &Link::Steward { seed: world.seed(), difficulty, scenario });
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

/// The gold button. Enter presses it, unless the keyboard's focus is on something else.
pub fn default_button(ui: &mut Ui, text: &str) -> bool {
    let clicked = ui.add(widgets::primary_button(text)).clicked();
    let is_free =
        ui.is_enabled() && ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(ui.layer_id()));
    clicked || is_free && take_press(ui, Key::Enter)
}

pub fn closed_by_escape<R>(dialog: &ModalResponse<R>) -> bool {
    dialog.is_top_modal && take_press(&dialog.response.ctx, Key::Escape)
}

/// Takes a fresh press of the key out of this frame's input.
pub fn take_press(ctx: &Context, wanted: Key) -> bool {
    let is_press =
        |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    ctx.input_mut(|input| input.events.iter().position(is_press).map(|index| input.events.remove(index)).is_some())
}
