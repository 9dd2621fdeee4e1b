//! What can be exported, and what can be chosen about each.

use eframe::egui::{ComboBox, DragValue, RichText, Ui};
use terra_atlas::{CellSize, Format, GridShape, Painting, Paper, PaperSize, Style, Theme};
use terra_world::{MAX_SIDE, World};

use super::form;
use crate::app::{theme, widgets};
use crate::platform::Filter;
use crate::words::capitalised;

const USUAL_GRID_SIZE: u32 = 6;
const FIELD_WIDTH: f32 = 200.0;

/// A format as it is offered. The picture has none here, since its format holds the user's choices.
pub struct Offer {
    pub filter: Filter,
    format: Option<Format>,
    /// What goes between the map's title and the extension.
    pub suffix: &'static str,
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
pub static OFFERS: [Offer; 14] = [
    offer("Picture", &["png"], None, "", ""),
    offer("PDF", &["pdf"], Some(Format::Pdf), "", ""),
    offer("Virtual table", &["dd2vtt"], Some(Format::UniversalVtt), "",
        "Universal VTT, for Foundry and others: a picture in whole squares, with walls if it is a cave."),
    offer("Gazetteer (text)", &["md"], Some(Format::Markdown), "",
        "Each people, settlement and ruin with its story, and the chronicle, in Markdown."),
    offer("Gazetteer (table)", &["csv"], Some(Format::Csv), "",
        "A row for each settlement and ruin, for a spreadsheet."),
    offer("Tiled (XML)", &["tmx"], Some(Format::Tmx), "",
        "A map for the Tiled editor and the engines that read it, with its tileset's picture beside it. Its tiles have \
         collision shapes, and settlements, roads and borders are objects."),
    offer("Tiled (JSON)", &["tmj"], Some(Format::Tmj), "",
        "The same Tiled map as JSON, with its tileset's picture beside it."),
    offer("SVG", &["svg"], Some(Format::Svg), "",
        "Land as shapes, rivers and roads as lines and names as text, to restyle in a drawing program."),
    offer("GeoJSON", &["geojson"], Some(Format::GeoJson), "",
        "Polygons, lines and points in longitude and latitude, for QGIS or a web map."),
    offer("JSON", &["json"], Some(Format::Json), "",
        "The whole map for a program: the biome of each cell, rivers, places, roads, borders and stories."),
    offer("Heights (PNG)", &["png"], Some(Format::HeightPng), "-heights",
        "A 16-bit grey picture with a height for each cell. A small file beside it gives the sea level."),
    offer("Heights (raw)", &["raw", "r16"], Some(Format::HeightRaw), "-heights",
        "Little-endian 16-bit heights. Unity wants .raw and a side of 513, 1025 or 2049; Godot's Terrain3D wants .r16."),
    offer("Mask", &["png"], Some(Format::Mask), "-mask",
        "A pixel for each cell: land black, sea white. Opening it gives the same land back."),
    offer("Text grid", &["cells"], Some(Format::Cells), "",
        "A line of text for each row: O for land, a dot for sea."),
];

/// What the user last chose, kept from one export to the next.
pub struct Choices {
    pub offer: usize,
    /// Without paper, which only some formats take.
    painting: Painting,
    cell_size: String,
    paper: Paper,
    /// A picture is fitted to the paper, and not drawn at a scale.
    is_on_paper: bool,
}

impl Default for Choices {
    fn default() -> Self {
        let cell_size = CellSize::default().to_string();
        Self { offer: 0, painting: Painting::default(), cell_size, paper: Paper::default(), is_on_paper: false }
    }
}

impl Choices {
    pub fn painting(&self) -> &Painting {
        &self.painting
    }

    /// The format, and how it shows the map.
    pub fn file(&self) -> (Format, Painting) {
        let (format, mut look) = (OFFERS[self.offer].format.clone(), self.painting.clone());
        look.paper = (format == Some(Format::Pdf) || self.is_on_paper).then_some(self.paper);
        look.scale = look.scale.filter(|_| format.is_none());
        (format.unwrap_or_else(|| Format::Png(look.clone())), look)
    }

    /// What a preview should show. The scale and the paper change nothing in it.
    pub fn previewed(&self) -> Painting {
        let mut shown = Painting::default();
        match self.file().0 {
            Format::Png(_) | Format::Pdf | Format::UniversalVtt => shown = self.painting.clone(),
            Format::Tmx | Format::Tmj => shown.theme = self.painting.theme,
            _ => {}
        }
        (shown.scale, shown.gazetteer) = (None, false);
        shown
    }

    /// Says whether the choices can be exported.
    pub fn controls(&mut self, ui: &mut Ui, world: &World) -> bool {
        let (offer, format) = (&OFFERS[self.offer], self.file().0);
        let size = (world.bounds().width as u32, world.bounds().height as u32);
        if !offer.about.is_empty() {
            ui.label(theme::strong(format!("{}, a .{} file", offer.filter.name, offer.filter.extensions[0])));
            ui.label(offer.about);
        }
        let is_picture = matches!(format, Format::Png(_) | Format::Pdf | Format::UniversalVtt);
        let is_in_words = matches!(format, Format::Markdown | Format::Csv | Format::Json);
        let painting = &mut self.painting;
        if is_picture {
            let styles = [(Style::Painted, "Painted"), (Style::Parchment, "Parchment")];
            form::row(ui, "Style", |ui| widgets::segmented(ui, &mut painting.style, &styles));
        }
        if is_picture || matches!(format, Format::Tmx | Format::Tmj) {
            let themes = [(Theme::Land, "Land and sea"), (Theme::Cave, "Cave")];
            let before = painting.theme;
            form::row(ui, "Theme", |ui| widgets::segmented(ui, &mut painting.theme, &themes));
            if painting.theme != before && painting.cell_size == before.usual_cell_size() {
                painting.cell_size = painting.theme.usual_cell_size();
                self.cell_size = painting.cell_size.to_string();
            }
        }
        if is_picture || matches!(format, Format::Svg | Format::Markdown | Format::Json) {
            let field = widgets::text_field(&mut painting.title).desired_width(FIELD_WIDTH);
            form::row(ui, "Title", |ui| ui.add(field).accessible_name("Title"));
        }
        if is_picture {
            form::row(ui, "Names", |ui| {
                widgets::segmented(ui, &mut painting.unnamed, &[(false, "Shown"), (true, "Hidden")])
            });
        }
        if is_picture || is_in_words {
            grid_controls(ui, painting, size, is_picture);
        }
        let mut problem = None;
        let has_scale_bar = is_picture && painting.style == Style::Parchment;
        if has_scale_bar || is_in_words || format == Format::Pdf && painting.gazetteer {
            let field = widgets::text_field(&mut self.cell_size).desired_width(FIELD_WIDTH);
            form::row(ui, "A cell is", |ui| ui.add(field).accessible_name("Cell size"));
            problem = self.cell_size.parse().map(|parsed| painting.cell_size = parsed).err();
        }
        match format {
            Format::Png(_) => self.picture_size(ui, size),
            Format::Pdf => self.sheets(ui),
            Format::Tmx | Format::Tmj => {
                let field = DragValue::new(painting.tile_size.get_or_insert(16)).range(4..=512).suffix(" px");
                form::row(ui, "A tile is", |ui| ui.add(field).accessible_name("Tile size"));
            }
            _ => {}
        }
        let (format, look) = self.file();
        let problem = problem.or(format.check(&look, size).err());
        problem.iter().for_each(|problem| _ = ui.label(RichText::new(capitalised(problem)).small().color(theme::BAD)));
        problem.is_none()
    }

    fn picture_size(&mut self, ui: &mut Ui, size: (u32, u32)) {
        form::row(ui, "Size", |ui| {
            widgets::segmented(ui, &mut self.is_on_paper, &[(false, "By the cell"), (true, "On paper")])
        });
        if self.is_on_paper {
            return self.paper_controls(ui);
        }
        let painting = &mut self.painting;
        let mut scale = painting.scale.or(painting.scale_for(size).ok()).unwrap_or(1);
        form::row(ui, "Scale", |ui| {
            let field = DragValue::new(&mut scale).range(1..=u16::MAX).speed(0.1).suffix(" px a cell");
            if ui.add(field).accessible_name("Scale").changed() {
                painting.scale = Some(scale);
            }
            let grid = painting.grid.and(painting.grid_size).map(|cells| format!(", grid {}", cells * scale));
            form::note(ui, format!("{} × {} pixels{}", size.0 * scale, size.1 * scale, grid.unwrap_or_default()));
        });
    }

    fn paper_controls(&mut self, ui: &mut Ui) {
        let paper = &mut self.paper;
        form::row(ui, "Paper", |ui| {
            let list = ComboBox::from_id_salt("Paper")
                .width(70.0)
                .height(form::list_height(ui))
                .selected_text(paper.size.to_string())
                .show_ui(ui, |ui| {
                    PaperSize::NAMED
                        .iter()
                        .for_each(|&(name, size)| _ = ui.selectable_value(&mut paper.size, size, name));
                });
            list.response.accessible_name("Paper");
            ui.add(DragValue::new(&mut paper.dpi).range(30..=1200).suffix(" dpi")).accessible_name("Dots an inch");
            let margin = DragValue::new(&mut paper.margin).range(0.0..=100.0).max_decimals(1).suffix(" mm margin");
            ui.add(margin).accessible_name("Margin");
        });
    }

    fn sheets(&mut self, ui: &mut Ui) {
        self.paper_controls(ui);
        form::row(ui, "Sheets", |ui| {
            ui.add(DragValue::new(&mut self.paper.sheets.0).range(1..=20).speed(0.05)).accessible_name("Sheets across");
            ui.label("×");
            ui.add(DragValue::new(&mut self.paper.sheets.1).range(1..=20).speed(0.05)).accessible_name("Sheets down");
            ui.checkbox(&mut self.painting.gazetteer, "With the gazetteer");
        });
    }
}

fn grid_controls(ui: &mut Ui, painting: &mut Painting, size: (u32, u32), is_drawn: bool) {
    use GridShape::{FlatHex, Hex, Square};
    let grids = [(None, "None"), (Some(Square), "Square"), (Some(Hex), "Hex"), (Some(FlatHex), "Flat hex")];
    form::row(ui, "Grid", |ui| widgets::segmented(ui, &mut painting.grid, &grids));
    if painting.grid.is_none() {
        painting.grid_size = None;
        return;
    }
    let usual = if painting.theme == Theme::Cave { 2 } else { USUAL_GRID_SIZE.max(size.0.max(size.1) / 32) };
    form::row(ui, "", |ui| {
        let field = DragValue::new(painting.grid_size.get_or_insert(usual)).range(1..=MAX_SIDE).suffix(" cells across");
        ui.add(field).accessible_name("Grid size");
        if is_drawn {
            ui.checkbox(&mut painting.grid_numbers, "Numbered");
        }
    });
}
