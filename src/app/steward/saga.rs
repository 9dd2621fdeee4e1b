//! The story that a game of Peoples ends with, and how it is saved or shared.

use eframe::egui::{RichText, Ui};
use terra_atlas::{Format, Map, Painting};
use terra_world::World;

use super::{dialogs, words};
use crate::app::editor::Save;
use crate::app::shell::Shell;
use crate::app::theme;
use crate::platform::{Filter, Step};

const PICTURES: Filter = Filter { name: "PNG picture", extensions: &["png"] };

pub fn show(ui: &mut Ui, world: &World) {
    ui.label(RichText::new(world.saga().join(" ")).font(theme::serif(14.5)).line_height(Some(21.0)));
}

pub fn buttons(ui: &mut Ui, world: &World, shell: &mut Shell) {
    if ui.button("Save it with its map").clicked() {
        shell.save(picture(world));
    }
    if ui.button("Copy it").on_hover_text("With a link to a new game on this island.").clicked() {
        let link = dialogs::link_to(world).and_then(|link| link.address().ok());
        let parts = [world.saga().join(" "), format!("Terra · {}", words::identity(world))];
        ui.copy_text(Vec::from_iter(parts.into_iter().chain(link)).join("\n"));
        shell.toast("Saga copied");
    }
}

fn picture(world: &World) -> Save {
    let mut painting = Painting::default();
    painting.title = words::map_name(world).into();
    painting.story = world.saga().join(" ");
    let name = dialogs::file_name(world, "png");
    let mut task = Map::from(world.clone()).export(vec![(Format::Png(painting), name.clone())]);
    Save::in_slices(name, PICTURES, move |_, _| {
        Ok(match task.step() {
            Some(files) => Step::Done(files?.remove(0).main),
            None => Step::Working(task.fraction()),
        })
    })
}
