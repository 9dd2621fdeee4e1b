//! A world's years: the dialog that lets more pass, and the slider that looks back over them.

use eframe::egui::{Button, Context, DragValue, Slider, Ui};
use terra_atlas::Task;
use terra_world::{MAX_YEARS, Names, Past, World};

use super::form::{self, Outcome};
use super::names::NamePicker;
use super::panels::Order;
use crate::app::{room, theme, widgets};
use crate::platform::Job;

const WIDTH: f32 = 430.0;
/// For a world with no history yet, and for one that has some.
const USUAL_YEARS: (u32, u32) = (500, 100);

pub struct PassingYears {
    years: u32,
    names: NamePicker,
}

impl PassingYears {
    pub fn new(world: &World) -> Self {
        let years = world.past().map_or(USUAL_YEARS.0, |past| USUAL_YEARS.1.min(MAX_YEARS - past.year()));
        Self { years, names: NamePicker::of(world.names()) }
    }

    pub fn show(&mut self, ctx: &Context, world: &World) -> Outcome<Task<World>> {
        const ABOUT: &str =
            "People settle and build roads, peoples form, and disasters change the land. Undo takes it all back.";
        let now = world.past().map_or(0, Past::year);
        Outcome::of(widgets::modal(ctx, "Let years pass", WIDTH, |ui| {
            ui.label(ABOUT);
            form::row(ui, "Years", |ui| {
                form::number(ui, "Years", &mut self.years, 0..=MAX_YEARS - now, "");
                form::note(ui, format!("to year {}", now + self.years));
            });
            self.names.show(ui);
            let names = self.names.names().ok().filter(|_| self.years > 0);
            Outcome::ask(ui, "Let them pass", names.map(|names| || pass(world.clone(), names, self.years)))
        }))
    }
}

fn pass(mut world: World, names: Names, years: u32) -> Task<World> {
    Task::new(|progress| async move {
        if world.names() != Some(&names) {
            world.name_places(names, progress.part(0.0, 0.1)).await;
        }
        world.after_years(years).within(progress.part(0.1, 1.0)).await
    })
}

/// An earlier year that is being looked at. It is no edit, and is not saved.
#[derive(Default)]
pub struct Lookback {
    /// `None` in the present.
    year: Option<u32>,
    /// The latest that has been rebuilt, which may not be the year that is wanted.
    shown: Option<World>,
    job: Option<Job<World>>,
}

impl Lookback {
    pub fn world(&self) -> Option<&World> {
        self.shown.as_ref()
    }

    pub fn is_in_the_past(&self) -> bool {
        self.year.is_some()
    }

    /// Whether the year that is wanted is the one that is shown.
    pub fn is_settled(&self) -> bool {
        self.year == self.shown.as_ref().and_then(World::past).map(Past::year)
    }

    /// One year is rebuilt at a time, so that dragging the slider does not pile up work.
    pub fn follow(&mut self, ctx: &Context, present: &World) {
        if let Some(world) = self.job.as_mut().and_then(Job::poll) {
            (self.shown, self.job) = (Some(world), None);
        }
        if let Some(year) = self.year.filter(|_| self.job.is_none() && !self.is_settled()) {
            let present = present.clone();
            self.job = Some(Job::once(ctx, move || present.in_year(year)));
        }
    }

    pub fn slider(&mut self, ui: &mut Ui, last: u32) {
        let beside_the_slider = if room::is_compact(ui) { 112.0 } else { 104.0 };
        let mut year = self.year.unwrap_or(last);
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = ui.available_width() - beside_the_slider;
            ui.label(theme::caption("Year"));
            ui.add(Slider::new(&mut year, 0..=last).show_value(false).trailing_fill(true))
                .accessible_name("Year slider");
            ui.add(DragValue::new(&mut year).range(0..=last).update_while_editing(false)).accessible_name("Year");
        });
        if year < last { self.year = Some(year) } else { *self = Self::default() }
    }

    /// What stands in the place of the tools.
    pub fn bar(&mut self, ctx: &Context, last: u32) -> Option<Order> {
        const GO_ON: &str = "Make this year the present, and drop the later ones. Undo brings them back.";
        const GO_ON_WIDTH: f32 = 140.0;
        let year = self.year?;
        widgets::toolbar(ctx, "An earlier year", None, |ui| {
            let about = format!("The world in year {year}, to look at or to export.");
            let is_compact = room::is_compact(ui);
            if is_compact {
                ui.vertical_centered(|ui| ui.label(&about));
            }
            widgets::flow(ui, |ui| {
                if !is_compact {
                    ui.label(about);
                }
                let back = ui.add(widgets::primary_button(&format!("Back to year {last}"))).clicked();
                widgets::keep_together(ui, GO_ON_WIDTH);
                let goes_on = ui.add_enabled(self.is_settled(), Button::new("Go on from here")).on_hover_text(GO_ON);
                back.then_some(Order::BackToThePresent).or(goes_on.clicked().then_some(Order::GoOnFromHere))
            })
        })
    }
}
