//! The dialog that makes a new world, with a live preview.

use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::{Context, DragValue, Ui, Vec2, vec2};
use terra_atlas::{Painting, Recipe, Source, Surface, Tracing, Warning};
use terra_life::Rule;
use terra_world::{MAX_SIDE, TICKS_PER_SECOND};

use super::form::{self, Outcome};
use super::preview::Preview;
use super::tracing::Tracer;
use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton, SeedField};
use crate::platform::fresh_seed;

const WIDTH: f32 = 880.0;
const CONTROLS_WIDTH: f32 = 420.0;
const PREVIEW: Vec2 = vec2(440.0, 330.0);
const PREVIEW_PIXELS: u32 = 576;
const SEED_WIDTH: f32 = 170.0;
const MOST_STEPS: u32 = 100;
const LONGEST_HISTORY_MINUTES: u64 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Island,
    Archipelago,
    Noise,
    Earth,
    Picture,
    Sea,
}

const KINDS: [(Kind, &str); 6] = [
    (Kind::Island, "Island"),
    (Kind::Archipelago, "Archipelago"),
    (Kind::Noise, "Noise"),
    (Kind::Earth, "Earth"),
    (Kind::Picture, "Picture"),
    (Kind::Sea, "Empty sea"),
];

/// All that the land depends on.
#[derive(Clone, PartialEq)]
struct Choices {
    kind: Kind,
    seed: u64,
    size: (u32, u32),
    density_percent: u8,
    tracing: Tracing,
    smooth: u32,
    rule: Rule,
    connect: Option<Surface>,
}

pub struct NewWorld {
    choices: Choices,
    seed: SeedField,
    history_minutes: u64,
    tracer: Option<Tracer>,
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
    pub fn new(tracer: Option<Tracer>) -> Self {
        let (kind, seed) = (if tracer.is_some() { Kind::Picture } else { Kind::Island }, fresh_seed());
        let (tracing, rule) = (Tracing::default(), Rule::TERRAIN);
        let choices =
            Choices { kind, seed, size: (1, 1), density_percent: 45, tracing, smooth: 0, rule, connect: None };
        let mut dialog = Self {
            choices,
            seed: SeedField::new(seed),
            history_minutes: 0,
            tracer,
            preview: Preview::new(),
            warning: None,
            warnings: mpsc::channel(),
        };
        dialog.take_usual_values();
        dialog
    }

    fn take_usual_values(&mut self) {
        if let Some(source) = self.source(|tracer| &tracer.picture) {
            (self.choices.size, self.choices.smooth) = (source.usual_size(), source.usual_smoothing());
        }
    }

    fn source(&self, picture: fn(&Tracer) -> &terra_atlas::Picture) -> Option<Source> {
        Some(match self.choices.kind {
            Kind::Island => Source::Island,
            Kind::Archipelago => Source::Archipelago,
            Kind::Noise => Source::Noise(f64::from(self.choices.density_percent) / 100.0),
            Kind::Earth => Source::Earth,
            Kind::Picture => Source::Picture(picture(self.tracer.as_ref()?).clone()),
            Kind::Sea => Source::Sea,
        })
    }

    fn recipe(&self, source: Source) -> Recipe {
        let Choices { seed, size, tracing, smooth, rule, connect, .. } = self.choices;
        let mut recipe = Recipe::new(source);
        (recipe.seed, recipe.size, recipe.tracing) = (Some(seed), Some(size), tracing);
        (recipe.smooth, recipe.rule, recipe.connect) = (Some(smooth), Some(rule), connect);
        recipe
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Outcome<Order> {
        Outcome::of(widgets::modal(ctx, "New world", WIDTH, |ui| {
            if widgets::segmented(ui, &mut self.choices.kind, &KINDS).changed() {
                self.take_usual_values();
            }
            ui.add_space(ui.spacing().item_spacing.y);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(CONTROLS_WIDTH);
                    self.source_controls(ui, shell);
                    self.common_controls(ui);
                });
                ui.vertical(|ui| self.pictures(ui));
            });
            let source = self.source(|tracer| &tracer.picture).filter(|_| self.seed.seed().is_some());
            Outcome::ask(ui, "Create", source.map(|source| || self.order(source)))
        }))
    }

    fn order(&self, source: Source) -> Order {
        let mut recipe = self.recipe(source);
        recipe.settle = self.history_minutes * 60 * TICKS_PER_SECOND;
        let tracer = self.tracer.as_ref().filter(|_| self.choices.kind == Kind::Picture);
        Order { recipe, name: tracer.map(|tracer| tracer.name.clone()) }
    }

    fn source_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.choices.kind == Kind::Noise {
            form::row(ui, "Density", |ui| {
                form::number(ui, "Density", &mut self.choices.density_percent, 30..=70, "%");
                form::note(ui, "40 isles, 55 caves");
            });
        } else if self.choices.kind == Kind::Picture {
            form::row(ui, "Picture", |ui| {
                if ui.button("Choose a picture…").clicked() {
                    shell.pick_file();
                }
                form::note(ui, "or drop or paste one");
            });
            if let Some(tracer) = &mut self.tracer {
                tracer.controls(ui);
                self.choices.tracing = tracer.tracing();
            }
        }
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
            form::number(ui, "History", &mut self.history_minutes, 0..=LONGEST_HISTORY_MINUTES, " min");
            form::note(ui, "for towns and ruins");
        });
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

    fn pictures(&mut self, ui: &mut Ui) {
        let mut room = PREVIEW;
        let tracer = self.tracer.as_mut().filter(|_| self.choices.kind == Kind::Picture);
        let is_traced = tracer.is_some();
        if let Some(tracer) = tracer {
            room.y /= 2.0;
            tracer.original(ui, room);
        }
        let recipe = self.recipe(self.source(|tracer| &tracer.small).unwrap_or(Source::Sea));
        let report = self.warnings.0.clone();
        self.preview.show(ui, room, &self.choices, || {
            recipe.make().and_then(move |map| {
                let _ = report.send(map.warnings().first().copied());
                map.preview(Painting::default(), PREVIEW_PIXELS)
            })
        });
        self.warning = self.warnings.1.try_iter().last().unwrap_or(self.warning);
        if is_traced && let Some((tracer, warning)) = self.tracer.as_mut().zip(self.warning) {
            tracer.advise(ui, warning);
        }
    }
}
