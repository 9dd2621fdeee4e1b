//! The end screen: the score, the time-lapse, a graph and the chronicle.

use eframe::egui::{Button, Context, Grid, Label, RichText, ScrollArea, Ui, Vec2, vec2};
use terra_world::{BALANCE, Loss, Outcome, Sample, Tier, World};

use super::dialogs;
use super::timelapse::Timelapse;
use super::words;
use crate::app::editor::Save;
use crate::app::shell::Shell;
use crate::app::theme;
use crate::app::widgets::{self, LineGraph, closed_by_escape, default_button};
use crate::platform::Filter;

const WIDTH: f32 = 880.0;
const PICTURE: Vec2 = vec2(432.0, 243.0);
const GRAPH: Vec2 = vec2(432.0, 120.0);
const CHRONICLE_HEIGHT: f32 = 240.0;
const SCORE_SIZE: f32 = 34.0;

/// Enter also casts, so a press in the last moment of the game must not sweep its result away.
const SECONDS_WITHOUT_ENTER: f64 = 2.0;
const GIFS: Filter = Filter { name: "Animated GIF", extensions: &["gif"] };

#[derive(Clone, Copy)]
pub enum Choice {
    NewIsland,
    SameIsland,
    LookAround,
    Quit,
}

pub struct Ending {
    outcome: Outcome,
    /// The best score on this kind of map, at this difficulty, before this game.
    best: Option<u32>,
    timelapse: Timelapse,
    whole_chronicle: bool,
    opened_at: f64,
}

impl Ending {
    pub fn new(ctx: &Context, world: &World, outcome: Outcome, best: Option<u32>) -> Self {
        Self { outcome, best, timelapse: Timelapse::start(ctx, world), whole_chronicle: false, opened_at: ctx.time() }
    }

    pub fn show(&mut self, ctx: &Context, world: &World, shell: &mut Shell) -> Option<Choice> {
        let (title, moral) = verdict(self.outcome);
        let dialog = widgets::modal(ctx, title, WIDTH, |ui| {
            ui.label(moral);
            dialogs::side_by_side(ui, 2, |ui, index| {
                if index == 0 {
                    self.timelapse.show(ui, PICTURE);
                    graph(ui, &world.history());
                } else {
                    self.score(ui, world);
                    self.chronicle(ui, world);
                }
            });
            ui.separator();
            ui.horizontal(|ui| self.buttons(ui, world, shell)).inner
        });
        dialog.inner.or_else(|| closed_by_escape(&dialog).then_some(Choice::LookAround))
    }

    fn score(&self, ui: &mut Ui, world: &World) {
        ui.horizontal(|ui| {
            ui.label(theme::title(format!("{} points", world.score()), SCORE_SIZE));
            match self.best {
                Some(best) if world.score() > best => {
                    ui.colored_label(theme::GOOD, format!("New best! It was {best}."))
                }
                Some(best) => ui.weak(format!("Your best is {best}.")),
                None => ui.response(),
            };
        });
        ui.label(words::identity(world));
        let (cities, standing, ruins) = (world.count(Tier::City), world.settlements().len(), world.ruins().len());
        ui.weak(format!(
            "Time {} · cities {cities} · settlements {standing} · ruins {ruins}",
            words::clock(world.now())
        ));
    }

    fn chronicle(&mut self, ui: &mut Ui, world: &World) {
        ui.horizontal(|ui| {
            ui.label(theme::caption("Chronicle"));
            widgets::segmented(ui, &mut self.whole_chronicle, &[(false, "In brief"), (true, "In full")]);
        });
        let list = ScrollArea::vertical().max_height(CHRONICLE_HEIGHT).min_scrolled_height(CHRONICLE_HEIGHT);
        list.auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            Grid::new("chronicle").num_columns(2).min_row_height(0.0).show(ui, |ui| {
                for entry in world.chronicle().iter().filter(|entry| entry.major || self.whole_chronicle) {
                    ui.weak(words::clock(entry.tick));
                    let colour = if entry.major { theme::TEXT } else { theme::MUTED };
                    ui.add(Label::new(RichText::new(&*entry.text).color(colour)).wrap());
                    ui.end_row();
                }
            });
        });
    }

    fn buttons(&self, ui: &mut Ui, world: &World, shell: &mut Shell) -> Option<Choice> {
        const AGAIN: &str = "Play a new island";
        let takes_enter = ui.time() - self.opened_at > SECONDS_WITHOUT_ENTER;
        let again =
            if takes_enter { default_button(ui, AGAIN) } else { ui.add(widgets::primary_button(AGAIN)).clicked() };
        let again = again.then_some(Choice::NewIsland);
        let retry = world.scenario().is_some() && ui.button("Play this one again").clicked();
        let look = ui.button("Look around").clicked().then_some(Choice::LookAround);
        let gif = self.timelapse.gif();
        if let (true, Some(gif)) = (ui.add_enabled(gif.is_some(), Button::new("Save the time-lapse")).clicked(), gif) {
            let gif = gif.to_vec();
            shell.save(Save::new(dialogs::file_name(world, "gif"), GIFS, move || gif.clone()));
        }
        dialogs::share_button(ui, world, shell);
        let quit = ui.button("Start screen").clicked().then_some(Choice::Quit);
        again.or(retry.then_some(Choice::SameIsland)).or(look).or(quit)
    }
}

pub fn verdict(outcome: Outcome) -> (&'static str, String) {
    let cities = BALANCE.steward.goal_cities;
    match outcome {
        Outcome::Won => ("Victory", "Your cities held through the siege.".into()),
        Outcome::Lost(Loss::OutOfTime) => (
            "Time has run out",
            format!("The age ended before {cities} cities had held. Fields that a power spares feed them sooner."),
        ),
        Outcome::Lost(_) => (
            "The island is deserted",
            "The last settlement is gone. A trouble is cheapest to end while it is small: pause, and aim.".into(),
        ),
    }
}

/// What the land yielded. The food ratio itself starts so high that it would flatten its own line.
fn harvest(sample: &Sample) -> f32 {
    let needs = BALANCE.people.need;
    let need: u32 = sample.settlements.iter().zip(needs).map(|(count, need)| count * need).sum();
    sample.food_percent as f32 * need.max(needs[0]) as f32
}

fn graph(ui: &mut Ui, history: &[Sample]) {
    let first_harvest = history.first().map_or(0.0, harvest).max(1.0);
    let line = |figure: fn(&Sample) -> f32| history.iter().map(figure);
    ui.add(
        LineGraph::new("The game's history", GRAPH)
            .line("Harvest %", theme::GOOD, line(harvest).map(|harvest| (100.0 * harvest / first_harvest).round()))
            .line("Settlements", theme::AQUA, line(|sample| sample.settlements.iter().sum::<u32>() as f32))
            .line("Cities", theme::GOLD, line(|sample| sample.settlements[Tier::City as usize] as f32)),
    );
}
