//! The dialog that exports the map, and the job that does.

use eframe::egui::{Button, Context, DragValue, RichText, TextEdit, Ui, Vec2, vec2};
use terra_atlas::{CellSize, Format, GridShape, Map, Painting, Style};
use terra_world::World;

use super::Product;
use super::form::{self, Outcome};
use super::preview::Preview;
use crate::app::editor::{Task, job_of};
use crate::app::shell::Shell;
use crate::app::{theme, widgets};
use crate::platform::{Destination, Filter, Pending};
use crate::words::capitalised;

const WIDTH: f32 = 920.0;
const LIST_WIDTH: f32 = 130.0;
const GUTTER: f32 = 14.0;
const CONTROLS_WIDTH: f32 = 310.0;
const PREVIEW: Vec2 = vec2(440.0, 300.0);
const PREVIEW_PIXELS: u32 = 1152;
const USUAL_GRID_SIZE: u32 = 6;

/// A format as it is offered. The picture has none here, since its format holds the user's choices.
struct Offer {
    filter: Filter,
    format: Option<Format>,
    /// What goes between the map's title and the extension.
    suffix: &'static str,
    about: &'static str,
}

const fn offer(
    name: &'static str,
    extensions: &'static [&'static str],
    format: Option<Format>,
    suffix: &'static str,
    about: &'static str,
) -> Offer {
    Offer { filter: Filter { name, extensions }, format, suffix, about }
}

#[rustfmt::skip]
static OFFERS: [Offer; 9] = [
    offer("Picture", &["png"], None, "", ""),
    offer("Tiled (XML)", &["tmx"], Some(Format::Tmx), "",
        "A map for the Tiled editor and the engines that read it, with its tileset's picture beside it. Tiled's \
         terrain brush goes on working on the coast, and settlements are objects."),
    offer("Tiled (JSON)", &["tmj"], Some(Format::Tmj), "",
        "The same Tiled map as JSON, with its tileset's picture beside it."),
    offer("SVG", &["svg"], Some(Format::Svg), "",
        "Land as shapes, rivers as lines and names as text, to restyle in a drawing program."),
    offer("GeoJSON", &["geojson"], Some(Format::GeoJson), "",
        "Polygons, lines and points in longitude and latitude, for QGIS or a web map."),
    offer("Heights (PNG)", &["png"], Some(Format::HeightPng), "-heights",
        "A 16-bit grey picture with a height for each cell. A small file beside it gives the sea level."),
    offer("Heights (raw)", &["r16"], Some(Format::HeightRaw), "-heights",
        "Little-endian 16-bit heights for Unity or Godot's Terrain3D. Unity wants a side of 513, 1025 or 2049."),
    offer("Mask", &["png"], Some(Format::Mask), "-mask",
        "A pixel for each cell: land black, sea white. Opening it gives the same land back."),
    offer("Text grid", &["cells"], Some(Format::Cells), "",
        "A line of text for each row: O for land, a dot for sea."),
];

/// What the user last chose, kept from one export to the next.
pub struct Choices {
    offer: usize,
    painting: Painting,
    cell_size: String,
}

impl Default for Choices {
    fn default() -> Self {
        Self { offer: 0, painting: Painting::default(), cell_size: CellSize::default().to_string() }
    }
}

impl Choices {
    fn format(&self) -> Format {
        OFFERS[self.offer].format.clone().unwrap_or_else(|| Format::Png(self.painting.clone()))
    }
}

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
                Some(Some(destination)) => return Outcome::Done(export(ctx, world, choices.format(), destination)),
                Some(None) => self.destination = None,
                None => return Outcome::Open,
            }
        }
        let dialog = widgets::modal(ctx, "Export the map", WIDTH, |ui| {
            let is_ready = ui.horizontal_top(|ui| self.columns(ui, choices, world)).inner;
            Outcome::ask(ui, "Export", is_ready.then_some(|| ()))
        });
        match Outcome::of(dialog) {
            Outcome::Cancelled => return Outcome::Cancelled,
            Outcome::Open => {}
            Outcome::Done(()) => {
                let Offer { filter, suffix, .. } = &OFFERS[choices.offer];
                let name = format!("{title}{suffix}.{}", choices.format().extension());
                self.destination = Some(shell.platform.choose_destination(&name, &[*filter]));
            }
        }
        Outcome::Open
    }

    /// Says whether the choices can be exported.
    fn columns(&mut self, ui: &mut Ui, choices: &mut Choices, world: &World) -> bool {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (index, offer) in OFFERS.iter().enumerate() {
                let entry =
                    Button::selectable(choices.offer == index, offer.filter.name).min_size(vec2(LIST_WIDTH, 29.0));
                choices.offer = if ui.add(entry).clicked() { index } else { choices.offer };
            }
        });
        ui.add_space(GUTTER);
        let offer = &OFFERS[choices.offer];
        let controls = ui.vertical(|ui| {
            ui.set_width(CONTROLS_WIDTH);
            if offer.format.is_none() {
                return picture_controls(ui, choices, world);
            }
            ui.label(theme::strong(format!("{}, a .{} file", offer.filter.name, offer.filter.extensions[0])));
            ui.label(offer.about);
            true
        });
        // The scale changes nothing that a preview could show.
        let mut shown = if offer.format.is_none() { choices.painting.clone() } else { Painting::default() };
        shown.scale = None;
        self.preview.show(ui, PREVIEW, &shown, || Map::from(world.clone()).preview(shown.clone(), PREVIEW_PIXELS));
        controls.inner
    }
}

fn picture_controls(ui: &mut Ui, Choices { painting, cell_size, .. }: &mut Choices, world: &World) -> bool {
    const FIELD_WIDTH: f32 = 200.0;
    let styles = [(Style::Painted, "Painted"), (Style::Parchment, "Parchment")];
    form::row(ui, "Style", |ui| widgets::segmented(ui, &mut painting.style, &styles));
    form::row(ui, "Title", |ui| {
        ui.add(TextEdit::singleline(&mut painting.title).desired_width(FIELD_WIDTH)).accessible_name("Title")
    });
    form::row(ui, "Names", |ui| widgets::segmented(ui, &mut painting.unnamed, &[(false, "Shown"), (true, "Hidden")]));
    let grids = [(None, "None"), (Some(GridShape::Square), "Square"), (Some(GridShape::Hex), "Hex")];
    form::row(ui, "Grid", |ui| widgets::segmented(ui, &mut painting.grid, &grids));
    let size = (world.bounds().width as u32, world.bounds().height as u32);
    if painting.grid.is_some() {
        let cells = painting.grid_size.get_or_insert(USUAL_GRID_SIZE.max(size.0.max(size.1) / 32));
        form::row(ui, "", |ui| {
            ui.add(DragValue::new(cells).range(1..=terra_world::MAX_SIDE).suffix(" cells across"))
                .accessible_name("Grid size")
        });
    }
    let mut problem = None;
    if painting.style == Style::Parchment {
        form::row(ui, "A cell is", |ui| {
            ui.add(TextEdit::singleline(cell_size).desired_width(FIELD_WIDTH)).accessible_name("Cell size")
        });
        problem = cell_size.parse().map(|parsed| painting.cell_size = parsed).err();
    }
    let mut scale = painting.scale.or(painting.scale_for(size).ok()).unwrap_or(1);
    let field = DragValue::new(&mut scale).range(1..=u16::MAX).speed(0.1).suffix(" px a cell");
    if form::row(ui, "Scale", |ui| ui.add(field).accessible_name("Scale")).changed() {
        painting.scale = Some(scale);
    }
    let problem = problem.or(painting.scale_for(size).err());
    match &problem {
        None => form::row(ui, "", |ui| form::note(ui, format!("{} × {} pixels", size.0 * scale, size.1 * scale))),
        Some(problem) => _ = ui.label(RichText::new(capitalised(problem)).small().color(theme::BAD)),
    }
    problem.is_none()
}

fn export(ctx: &Context, world: &World, format: Format, destination: Destination) -> Task<Result<Product, String>> {
    let beside = format.companion(&destination.name()).map(|name| destination.sibling(&name));
    let task = Map::from(world.clone()).export(vec![(format, destination.name())]);
    let job = job_of(ctx, task, move |exports| {
        let write = || -> anyhow::Result<Product> {
            let export = exports?.remove(0);
            // The companion goes first, so that a failure leaves the old map as it was.
            if let Some((beside, bytes)) = beside.as_ref().zip(export.companion) {
                beside.write(&bytes)?;
            }
            destination.write(&export.main)?;
            let names: Vec<_> = [&destination].into_iter().chain(&beside).map(Destination::name).collect();

            Ok(Product::Exported(names.join(" and ")))
        };
        write().map_err(|error| format!("The export failed: {error:#}"))
    });
    Task::new(ctx, "Exporting", job)
}
