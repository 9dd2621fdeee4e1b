//! The dialog that exports the map, and the job that does.

use eframe::egui::{Button, ComboBox, Context, Ui, Vec2, vec2};
use terra_atlas::{Format, Map, Painting};
use terra_world::World;

use super::Product;
use super::export_choices::{Choices, OFFERS, Offer};
use super::form::{self, Outcome};
use super::preview::{self, Preview};
use crate::app::editor::{Task, job_of};
use crate::app::shell::Shell;
use crate::app::{room, widgets};
use crate::platform::{Destination, Pending};

const WIDTH: f32 = 950.0;
const LIST_WIDTH: f32 = 136.0;
const FORMAT_WIDTH: f32 = 200.0;
const GUTTER: f32 = 8.0;
const CONTROLS_WIDTH: f32 = 384.0;
const PREVIEW: Vec2 = vec2(396.0, 300.0);
const PREVIEW_PIXELS: u32 = 1152;

pub struct Exporting {
    preview: Preview<Painting>,
    destination: Option<Pending<Option<Destination>>>,
}

impl Exporting {
    pub fn new() -> Self {
        Self { preview: Preview::new(), destination: None }
    }

    pub(super) fn show(
        &mut self,
        ctx: &Context,
        choices: &mut Choices,
        world: &World,
        title: &str,
        shell: &mut Shell,
    ) -> Outcome<Task<Result<Product, String>>> {
        if let Some(pending) = &mut self.destination {
            match pending.poll() {
                Some(Some(destination)) => return Outcome::Done(export(ctx, world, choices.file(), destination)),
                Some(None) => self.destination = None,
                None => return Outcome::Open,
            }
        }
        let dialog = widgets::modal(ctx, "Export the map", WIDTH, |ui| {
            let is_ready = if room::is_compact(ui) {
                self.compact_columns(ui, choices, world)
            } else {
                ui.horizontal_top(|ui| self.columns(ui, choices, world)).inner
            };
            Outcome::ask(ui, "Export", is_ready.then_some(|| ()))
        });
        match Outcome::of(dialog) {
            Outcome::Cancelled => return Outcome::Cancelled,
            Outcome::Open => {}
            Outcome::Done(()) => {
                let Offer { filter, suffix, .. } = &OFFERS[choices.offer];
                let name = format!("{title}{suffix}.{}", filter.extensions[0]);
                self.destination = Some(shell.platform.choose_destination(&name, &[*filter]));
            }
        }
        Outcome::Open
    }

    /// Says whether the choices can be exported.
    fn columns(&mut self, ui: &mut Ui, choices: &mut Choices, world: &World) -> bool {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 26.0;
            ui.spacing_mut().button_padding.y = 2.0;
            for (index, offer) in OFFERS.iter().enumerate() {
                let entry =
                    Button::selectable(choices.offer == index, offer.filter.name).min_size(vec2(LIST_WIDTH, 26.0));
                choices.offer = if ui.add(entry).clicked() { index } else { choices.offer };
            }
        });
        ui.add_space(GUTTER);
        let controls = ui.vertical(|ui| {
            ui.set_width(CONTROLS_WIDTH);
            choices.controls(ui, world)
        });
        self.show_preview(ui, choices, world);
        controls.inner
    }

    /// The same, with the formats in a list that drops down.
    fn compact_columns(&mut self, ui: &mut Ui, choices: &mut Choices, world: &World) -> bool {
        let mut is_ready = false;
        widgets::side_by_side(ui, 2, form::LEAST_COLUMN, |ui, column| {
            if column == 0 {
                return self.show_preview(ui, choices, world);
            }
            form::row(ui, "Format", |ui| {
                let list = ComboBox::from_id_salt("Format").width(FORMAT_WIDTH).height(form::list_height(ui));
                let list = list.show_index(ui, &mut choices.offer, OFFERS.len(), |index| OFFERS[index].filter.name);
                list.accessible_name("File format");
            });
            is_ready = choices.controls(ui, world);
        });
        is_ready
    }

    fn show_preview(&mut self, ui: &mut Ui, choices: &Choices, world: &World) {
        let (shown, room) = (choices.previewed(), preview::room(ui, PREVIEW));
        self.preview.show(ui, room, &shown, || Map::from(world.clone()).preview(shown.clone(), PREVIEW_PIXELS));
    }
}

fn export(
    ctx: &Context,
    world: &World,
    (format, look): (Format, Painting),
    destination: Destination,
) -> Task<Result<Product, String>> {
    let beside = format.companion(&destination.name());
    let task = Map::from(world.clone()).export_as(look, vec![(format, destination.name())]);
    let job = job_of(ctx, task, move |exports| {
        let write = || -> anyhow::Result<Product> {
            let export = exports?.remove(0);
            let written = match beside.as_ref().zip(export.companion) {
                Some((name, companion)) => destination.write_with_companion(&export.main, name, &companion)?,
                None => destination.write(&export.main).map(|()| destination.name())?,
            };
            Ok(Product::Exported(written, export.unlettered))
        };
        write().map_err(|error| format!("The export failed: {error:#}"))
    });
    Task::new(ctx, "Exporting", job)
}
