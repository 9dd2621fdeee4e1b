//! The dialog that makes a new world, with a live preview.

use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::{ComboBox, Context, DragValue, Label, Ui, Vec2, vec2};
use terra_atlas::{Painting, Picture, Recipe, Shape, Source, Surface, Tracing, Warning};
use terra_life::Rule;
use terra_world::{MAX_SIDE, MAX_YEARS};

use super::climate::Climate;
use super::form::{self, Outcome};
use super::heights::HeightsFile;
use super::names::NamePicker;
use super::preview::{self, Preview};
use super::tracing::{self, Tracer};
use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton, SeedField};
use crate::app::{hand, room};
use crate::platform::fresh_seed;

const WIDTH: f32 = 940.0;
const CONTROLS_WIDTH: f32 = 480.0;
const PREVIEW: Vec2 = vec2(440.0, 280.0);
const PREVIEW_PIXELS: u32 = 576;
const SEED_WIDTH: f32 = 170.0;
const MOST_STEPS: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Island,
    Archipelago,
    Shape(Shape),
    Noise,
    Earth,
    Picture,
    Sea,
}

const SHAPES: [(Kind, &str); 9] = [
    (Kind::Island, "Island"),
    (Kind::Archipelago, "Archipelago"),
    (Kind::Shape(Shape::Continent), "Continent"),
    (Kind::Shape(Shape::World), "World"),
    (Kind::Shape(Shape::Coast), "Coast"),
    (Kind::Shape(Shape::Fjords), "Fjords"),
    (Kind::Shape(Shape::InlandSea), "Inland sea"),
    (Kind::Shape(Shape::Atoll), "Atoll"),
    (Kind::Shape(Shape::Isles), "Isles"),
];
const OTHER_KINDS: [(Kind, &str); 4] =
    [(Kind::Noise, "Noise"), (Kind::Earth, "Earth"), (Kind::Picture, "Picture"), (Kind::Sea, "Empty sea")];

/// All that the land depends on.
#[derive(Clone, PartialEq)]
struct Choices {
    kind: Kind,
    seed: u64,
    size: (u32, u32),
    density_percent: u8,
    has_real_heights: bool,
    tracing: Tracing,
    /// The size and the sea level of a file of heights.
    heights: Option<((u32, u32), u16)>,
    climate: Climate,
    /// How many times a key has been chosen or removed.
    key_changes: u32,
    smooth: u32,
    rule: Rule,
    connect: Option<Surface>,
}

/// A file to make the land from.
pub enum Import {
    Picture(Box<Tracer>),
    Raw(HeightsFile),
}

pub struct NewWorld {
    choices: Choices,
    seed: SeedField,
    years: u32,
    names: NamePicker,
    /// Each with its file's name.
    import: Option<(String, Import)>,
    key: Option<(String, Picture)>,
    /// The next picture that is opened is a key.
    pub awaits_key: bool,
    preview: Preview<Choices>,
    /// What seems wrong with the land in the preview, and the way by which the preview's job says so.
    warning: Option<Warning>,
    warnings: (Sender<Option<Warning>>, Receiver<Option<Warning>>),
}

/// What the user settled on.
pub struct Order {
    pub recipe: Recipe,
    /// The picture's file, if it is made from one.
    pub name: Option<String>,
}

impl NewWorld {
    pub fn new(import: Option<(String, Import)>) -> Self {
        let (kind, seed) = (if import.is_some() { Kind::Picture } else { Kind::Island }, fresh_seed());
        let choices = Choices {
            kind,
            seed,
            size: (1, 1),
            density_percent: 45,
            has_real_heights: true,
            tracing: Tracing::default(),
            heights: None,
            climate: Climate::default(),
            key_changes: 0,
            smooth: 0,
            rule: Rule::TERRAIN,
            connect: None,
        };
        let mut dialog = Self {
            choices,
            seed: SeedField::new(seed),
            years: 0,
            names: NamePicker::default(),
            import,
            key: None,
            awaits_key: false,
            preview: Preview::new(),
            warning: None,
            warnings: mpsc::channel(),
        };
        dialog.take_usual_values();
        dialog
    }

    pub fn take_key(&mut self, name: String, picture: Picture) {
        (self.key, self.awaits_key) = (Some((name, picture)), false);
        self.choices.key_changes += 1;
        self.fit_key();
    }

    /// A map that no file gives a size to takes its key's.
    fn fit_key(&mut self) {
        if let Some((_, key)) = self.key.as_ref().filter(|_| self.choices.kind != Kind::Picture) {
            self.choices.size = (key.size().0.min(MAX_SIDE), key.size().1.min(MAX_SIDE));
        }
    }

    fn take_usual_values(&mut self) {
        if let Some(source) = self.source(false) {
            (self.choices.size, self.choices.smooth) = (source.usual_size(), source.usual_smoothing());
        }
        self.fit_key();
    }

    /// With `may_shrink`, a small copy of a picture may stand in for it.
    fn source(&self, may_shrink: bool) -> Option<Source> {
        Some(match self.choices.kind {
            Kind::Island => Source::Island,
            Kind::Archipelago => Source::Archipelago,
            Kind::Shape(shape) => Source::Shape(shape),
            Kind::Noise => Source::Noise(f64::from(self.choices.density_percent) / 100.0),
            Kind::Earth if self.choices.has_real_heights => Source::RealEarth,
            Kind::Earth => Source::Earth,
            Kind::Picture => match &self.import.as_ref()?.1 {
                Import::Picture(tracer) => tracer.source(may_shrink && self.key.is_none()),
                Import::Raw(file) => Source::Heights(file.heights.clone()),
            },
            Kind::Sea => Source::Sea,
        })
    }

    fn recipe(&self, source: Source) -> Recipe {
        let Choices { seed, size, tracing, climate, smooth, rule, connect, .. } = self.choices;
        let mut recipe = Recipe::new(source);
        (recipe.seed, recipe.size, recipe.tracing) = (Some(seed), Some(size), tracing);
        (recipe.smooth, recipe.rule, recipe.connect) = (Some(smooth), Some(rule), connect);
        (recipe.latitudes, recipe.wind) = (climate.latitudes, climate.wind);
        recipe.key = self.key.as_ref().map(|(_, key)| key.clone());
        recipe
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Outcome<Order> {
        Outcome::of(widgets::modal(ctx, "New world", WIDTH, |ui| {
            if room::is_compact(ui) {
                self.compact_columns(ui, shell);
            } else {
                self.wide_columns(ui, shell);
            }
            let source = self.source(false).filter(|_| self.seed.seed().is_some() && self.preview.complaint.is_none());
            let source = source.filter(|_| self.years == 0 || self.names.names().is_ok());
            Outcome::ask(ui, "Create", source.map(|source| || self.order(source)))
        }))
    }

    fn wide_columns(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.horizontal(|ui| [&SHAPES[..], &OTHER_KINDS].map(|kinds| self.choose_kind(ui, kinds)));
        ui.add_space(ui.spacing().item_spacing.y);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CONTROLS_WIDTH);
                self.source_controls(ui, shell);
                self.common_controls(ui);
            });
            ui.vertical(|ui| {
                self.pictures(ui);
                self.inland_controls(ui, shell);
            });
        });
    }

    fn compact_columns(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::side_by_side(ui, 2, form::LEAST_COLUMN, |ui, column| {
            if column == 0 {
                return self.pictures(ui);
            }
            form::row(ui, "Land", |ui| self.kind_list(ui));
            self.source_controls(ui, shell);
            self.common_controls(ui);
            self.inland_controls(ui, shell);
        });
    }

    fn choose_kind(&mut self, ui: &mut Ui, kinds: &[(Kind, &str)]) {
        let mut kind = self.choices.kind;
        widgets::segmented(ui, &mut kind, kinds);
        self.set_kind(kind);
    }

    fn kind_list(&mut self, ui: &mut Ui) {
        let kinds = [&SHAPES[..], &OTHER_KINDS].concat();
        let mut chosen = kinds.iter().position(|(kind, _)| *kind == self.choices.kind).unwrap_or(0);
        let list = ComboBox::from_id_salt("Land").width(SEED_WIDTH).height(form::list_height(ui));
        list.show_index(ui, &mut chosen, kinds.len(), |index| kinds[index].1).accessible_name("Kind of land");
        self.set_kind(kinds[chosen].0);
    }

    fn set_kind(&mut self, kind: Kind) {
        if kind != self.choices.kind {
            (self.choices.kind, self.choices.climate) = (kind, Climate::default());
            self.take_usual_values();
        }
    }

    fn order(&self, source: Source) -> Order {
        let mut recipe = self.recipe(source);
        (recipe.years, recipe.names) = (self.years, self.names.names().ok().filter(|_| self.years > 0));
        let import = self.import.as_ref().filter(|_| self.choices.kind == Kind::Picture);
        Order { recipe, name: import.map(|(name, _)| name.clone()) }
    }

    fn source_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        match self.choices.kind {
            Kind::Noise => form::row(ui, "Density", |ui| {
                form::number(ui, "Density", &mut self.choices.density_percent, 30..=70, "%");
                form::note(ui, "40 isles, 55 caves");
            }),
            Kind::Earth => form::row(ui, "Relief", |ui| {
                let kinds = [(true, "Earth's own"), (false, "From the seed")];
                if widgets::segmented(ui, &mut self.choices.has_real_heights, &kinds).changed() {
                    self.choices.climate = Climate::default();
                }
            }),
            Kind::Picture => self.import_controls(ui, shell),
            _ => {}
        }
    }

    fn import_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        form::row(ui, "Picture", |ui| {
            if ui.button("Choose a picture…").clicked() {
                self.awaits_key = false;
                shell.pick_file();
            }
            form::note(ui, if hand::is_finger(ui) { "or raw heights" } else { "or raw heights; or drop or paste one" });
        });
        let usual_size = |dialog: &Self| dialog.source(false).map(|source| source.usual_size());
        let before = usual_size(self);
        match &mut self.import {
            Some((_, Import::Picture(tracer))) => {
                tracer.controls(ui);
                self.choices.tracing = tracer.tracing();
            }
            Some((_, Import::Raw(file))) => file.controls(ui),
            None => {}
        }
        if usual_size(self) != before {
            self.take_usual_values();
        }
        self.choices.heights = match self.source(false) {
            Some(Source::Heights(heights)) => Some((heights.size(), heights.sea_level())),
            _ => None,
        };
    }

    fn inland_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let usual = self.source(false).and_then(|source| source.usual_latitudes(self.choices.seed));
        self.choices.climate.controls(ui, usual);
        form::row(ui, "Key", |ui| match &self.key {
            Some((name, _)) => {
                let is_removed = ui.add(IconButton::new(Icon::Close, "Remove the key")).clicked();
                ui.add(Label::new(name).truncate());
                self.choices.key_changes += u32::from(self.key.take_if(|_| is_removed).is_some());
            }
            None => {
                if ui.button("Choose a key…").on_hover_ui(tracing::key_colours).clicked() {
                    self.awaits_key = true;
                    shell.pick_file();
                }
                form::note(ui, "colours that place biomes and rivers");
            }
        });
    }

    fn common_controls(&mut self, ui: &mut Ui) {
        form::row(ui, "Size", |ui| self.size_controls(ui));
        form::row(ui, "Seed", |ui| {
            self.seed.show(ui, SEED_WIDTH);
            if ui.add(IconButton::new(Icon::Dice, "Another seed")).clicked() {
                self.seed = SeedField::new(fresh_seed());
            }
            self.choices.seed = self.seed.seed().unwrap_or(self.choices.seed);
        });
        self.seed.show_complaint(ui);
        let choices = &mut self.choices;
        form::row(ui, "Smoothing", |ui| form::number(ui, "Smoothing", &mut choices.smooth, 0..=MOST_STEPS, " steps"));
        form::row(ui, "Rule", |ui| form::rule_picker(ui, "The new world's rule", &mut choices.rule));
        let surfaces = [(None, "Nothing"), (Some(Surface::Land), "All land"), (Some(Surface::Sea), "All sea")];
        form::row(ui, "Connect", |ui| widgets::segmented(ui, &mut choices.connect, &surfaces));
        form::row(ui, "History", |ui| {
            form::number(ui, "History", &mut self.years, 0..=MAX_YEARS, " years");
            form::note(ui, "500 fills a continent");
        });
        if self.years > 0 {
            self.names.show(ui);
        }
    }

    fn size_controls(&mut self, ui: &mut Ui) {
        let (width, height) = &mut self.choices.size;
        ui.add(DragValue::new(width).range(1..=MAX_SIDE).update_while_editing(false)).accessible_name("Width");
        ui.label("×");
        ui.add(DragValue::new(height).range(1..=MAX_SIDE).update_while_editing(false)).accessible_name("Height");
        let (longer, shorter) = ((*width).max(*height), (*width).min(*height));
        if ui.add_enabled(shorter > 1, IconButton::new(Icon::Minus, "Half the size")).clicked() {
            (*width, *height) = (*width / 2, *height / 2);
        }
        if ui.add_enabled(2 * longer <= MAX_SIDE, IconButton::new(Icon::Plus, "Twice the size")).clicked() {
            (*width, *height) = (2 * *width, 2 * *height);
        }
    }

    fn tracer(&mut self) -> Option<&mut Tracer> {
        match &mut self.import {
            Some((_, Import::Picture(tracer))) if self.choices.kind == Kind::Picture => Some(tracer),
            _ => None,
        }
    }

    fn pictures(&mut self, ui: &mut Ui) {
        let mut room = preview::room(ui, PREVIEW);
        if let Some(tracer) = self.tracer() {
            room.y *= if room::shape(ui) == room::Shape::Upright { 0.7 } else { 0.5 };
            tracer.original(ui, room);
        }
        let recipe = self.recipe(self.source(true).unwrap_or(Source::Sea));
        let report = self.warnings.0.clone();
        self.preview.show(ui, room, &self.choices, || {
            recipe.make_within(PREVIEW_PIXELS).and_then(move |map| {
                let _ = report.send(map.warnings().first().copied());
                map.preview(Painting::default(), PREVIEW_PIXELS)
            })
        });
        self.warning = self.warnings.1.try_iter().last().unwrap_or(self.warning);
        if let (warning, Some(tracer)) = (self.warning, self.tracer()) {
            // Its row is always there, or the dialog would jump under the pointer when a preview is done.
            let advise = |ui: &mut Ui| {
                ui.set_min_height(ui.spacing().interact_size.y);
                warning.into_iter().for_each(|warning| tracer.advise(ui, warning));
            };
            if room::is_compact(ui) {
                ui.vertical(advise)
            } else {
                ui.horizontal_wrapped(advise)
            };
        }
    }
}
