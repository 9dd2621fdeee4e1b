//! The part of the New world dialog that finds the land in a picture.

use eframe::egui::{Button, Color32, Context, CursorIcon, RichText, Sense, TextureHandle, Ui, Vec2};
use terra_atlas::{Error, Heights, KEY_COLOURS, KEY_WATER, LandMode, Picture, Rgb, Source, Tracing, Warning};

use super::heights::HeightsFile;
use super::{form, preview};
use crate::app::{hand, theme, widgets};
use crate::words::capitalised;

/// The live preview works on a copy with no side longer than this.
const SMALL_SIDE: u32 = 1024;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Dark,
    Light,
    Auto,
    Colours,
    Heights,
    Key,
}

const METHODS: [(Method, &str); 6] = [
    (Method::Dark, "Dark"),
    (Method::Light, "Light"),
    (Method::Auto, "Auto"),
    (Method::Colours, "Colours"),
    (Method::Heights, "Heights"),
    (Method::Key, "Key"),
];
const KEY_HINT: &str = "Colours place biomes. Blue is sea, or a river if thin.";
const SWATCHES: [&str; 2] = ["Pick land", "Pick sea"];

/// A picture, with all that is slow to make from it.
pub struct Prepared {
    pub picture: Picture,
    small: Picture,
    greys: HeightsFile,
}

impl Prepared {
    pub fn new(picture: Picture) -> Result<Self, Error> {
        let greys = HeightsFile::new(Heights::of_picture(&picture, None)?);
        Ok(Self { small: picture.reduced(SMALL_SIDE), greys, picture })
    }
}

pub struct Tracer {
    file: Prepared,
    texture: TextureHandle,
    method: Method,
    /// The land's colour and the sea's, and which of them the eyedropper takes next.
    colours: [Option<Rgb>; 2],
    picking: usize,
    fill: bool,
}

impl Tracer {
    pub fn new(ctx: &Context, file: Prepared) -> Self {
        let texture = preview::texture(ctx, preview::image(&file.small));
        Self { file, texture, method: Method::Dark, colours: [None; 2], picking: 0, fill: false }
    }

    /// With `may_shrink`, a small copy stands in where it gives the same land.
    pub fn source(&self, may_shrink: bool) -> Source {
        match self.method {
            Method::Heights => Source::Heights(self.file.greys.heights.clone()),
            method if may_shrink && method != Method::Key => Source::Picture(self.file.small.clone()),
            _ => Source::Picture(self.file.picture.clone()),
        }
    }

    pub fn tracing(&self) -> Tracing {
        let mut tracing = Tracing::default();
        tracing.fill = self.fill && !matches!(self.method, Method::Heights | Method::Key);
        tracing.mode = match (self.method, self.colours) {
            (Method::Dark | Method::Heights, _) => LandMode::Dark,
            (Method::Key, _) => LandMode::Key,
            (Method::Light, _) => LandMode::Light,
            (Method::Auto, _) | (Method::Colours, [None, None]) => LandMode::Auto,
            (Method::Colours, [Some(land), Some(sea)]) => LandMode::Between { land, sea },
            (Method::Colours, [Some(land), None]) => LandMode::Land(land),
            (Method::Colours, [None, Some(sea)]) => LandMode::Sea(sea),
        };
        tracing
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        form::row(ui, "Land is", |ui| widgets::segmented(ui, &mut self.method, &METHODS));
        form::row(ui, "", |ui| match self.method {
            Method::Dark => form::note(ui, "A black shape on a pale or clear ground."),
            Method::Light => form::note(ui, "A white shape on black."),
            Method::Auto => form::note(ui, "What stands out from the border: a scan or a photo."),
            Method::Colours => (0..SWATCHES.len()).for_each(|index| self.swatch(ui, index)),
            Method::Heights => form::note(ui, "Black is lowest and white is highest."),
            Method::Key => form::note(ui, KEY_HINT),
        });
        match self.method {
            Method::Heights => self.file.greys.controls(ui),
            Method::Key => _ = form::row(ui, "", |ui| ui.label("The colours").on_hover_ui(key_colours)),
            _ => _ = form::row(ui, "", |ui| ui.checkbox(&mut self.fill, "Fill the outline")),
        }
    }

    /// Says why the picture seems misread, and offers the way that would read it better.
    pub fn advise(&mut self, ui: &mut Ui, warning: Warning) {
        let (text, remedy) = match warning {
            Warning::NearlyAllLand | Warning::NearlyAllSea => {
                ("Nearly all land or all sea. Try Light, Auto, Colours or Fill the outline.".into(), None)
            }
            Warning::Heights { .. } => (
                "This looks like heights, and its low ground is read as land.".into(),
                Some((Method::Heights, [None; 2])),
            ),
            Warning::Coloured { land, sea } => (
                "This is a coloured map, but it is read as a dark shape.".into(),
                Some((Method::Colours, [Some(land), Some(sea)])),
            ),
            other => (format!("{}.", capitalised(other)), None),
        };
        ui.label(RichText::new(text).small().color(theme::GOLD));
        if let Some(remedy) = remedy
            && ui.button("Mend it").clicked()
        {
            (self.method, self.colours) = remedy;
        }
    }

    fn swatch(&mut self, ui: &mut Ui, index: usize) {
        let colour =
            self.colours[index].map_or(theme::MUTED, |Rgb([red, green, blue])| Color32::from_rgb(red, green, blue));
        let patch = form::swatch(colour);
        let button = ui.add(Button::selectable(self.picking == index, (patch, SWATCHES[index])));
        if button
            .accessible_name(SWATCHES[index])
            .on_hover_text(hand::words(ui, "Then click that colour in the picture."))
            .clicked()
        {
            self.picking = index;
        }
    }

    /// The picture itself. A click on it is the eyedropper.
    pub fn original(&mut self, ui: &mut Ui, room: Vec2) {
        let prompt = format!("Click to take the colour of {}", ["land", "the sea"][self.picking]);
        let (response, place) = preview::framed(ui, room, Some(&self.texture), Sense::click());
        let response = response.accessible_name("The picture").on_hover_cursor(CursorIcon::Crosshair);
        let response = response.on_hover_text_at_pointer(hand::words(ui, &prompt));
        if let Some(point) =
            response.interact_pointer_pos().filter(|&point| response.clicked() && place.contains(point))
        {
            let pixel = (point - place.min) / place.size() * self.texture.resolution_vec2();
            let [red, green, blue, _] = self.file.small.pixel(pixel.x as i32, pixel.y as i32);
            (self.method, self.colours[self.picking]) = (Method::Colours, Some(Rgb([red, green, blue])));
            self.picking = (self.picking + 1) % SWATCHES.len();
        }
    }
}

/// What each colour of a key places.
pub fn key_colours(ui: &mut Ui) {
    let biomes = KEY_COLOURS.iter().map(|&(biome, colour)| (biome.name(), colour));
    for (name, colour @ Rgb([red, green, blue])) in biomes.chain([("sea, or a river if thin", KEY_WATER)]) {
        ui.horizontal(|ui| {
            ui.label(form::swatch(Color32::from_rgb(red, green, blue)));
            ui.label(RichText::new(colour.to_string()).monospace());
            ui.label(capitalised(name));
        });
    }
}
