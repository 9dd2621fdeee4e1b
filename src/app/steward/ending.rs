//! The end screen: the score, the time-lapse, a graph and the chronicle.

use eframe::egui::{Button, Context, Grid, Label, RichText, ScrollArea, Ui, Vec2, vec2};
use terra_world::{Goal, Loss, Outcome, Ruleset, Sample, Tier, World};

use super::level_dialogs::{self, Offers};
use super::timelapse::Timelapse;
use super::{daily, dialogs, level, saga, words};
use crate::app::editor::Save;
use crate::app::shell::Shell;
use crate::app::widgets::{self, LineGraph, closed_by_escape, default_button};
use crate::app::{room, theme};
use crate::platform::Filter;

const WIDTH: f32 = 880.0;
const PICTURE: Vec2 = vec2(432.0, 243.0);
const GRAPH_HEIGHT: f32 = 120.0;
const LEAST_COLUMN: f32 = 280.0;
const CHRONICLE_HEIGHT: f32 = 240.0;
const SCORE_SIZE: f32 = 34.0;

/// Enter also casts, so a press in the last moment of the game must not sweep its result away.
const SECONDS_WITHOUT_ENTER: f64 = 2.0;
const GIFS: Filter = Filter { name: "Animated GIF", extensions: &["gif"] };

#[derive(Clone, Copy)]
pub enum Choice {
    NewIsland,
    SameIsland,
    /// To the Voyage's next level.
    Onward,
    LookAround,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum Telling {
    Saga,
    Brief,
    Full,
}

pub struct Ending {
    outcome: Outcome,
    /// The best score on this kind of map, at this difficulty, before this game.
    best: Option<u32>,
    timelapse: Timelapse,
    telling: Telling,
    opened_at: f64,
}

impl Ending {
    pub fn new(ctx: &Context, world: &World, outcome: Outcome, best: Option<u32>) -> Self {
        let telling = if world.ruleset() == Ruleset::Peoples { Telling::Saga } else { Telling::Brief };
        Self { outcome, best, timelapse: Timelapse::start(ctx, world), telling, opened_at: ctx.time() }
    }

    /// With `can_begin_again`, a level's first moment is known.
    pub fn show(&mut self, ctx: &Context, world: &World, can_begin_again: bool, shell: &mut Shell) -> Option<Choice> {
        if level::is_level(world) {
            let offers = Offers { can_begin_again, takes_enter: world.is_puzzle() || self.takes_enter(ctx) };
            return level_dialogs::result(ctx, world, self.outcome, &mut self.timelapse, offers);
        }
        let (title, moral) = verdict(self.outcome, world);
        let dialog = widgets::modal(ctx, title, WIDTH, |ui| {
            ui.label(moral);
            let (mut other, is_compact) = (None, room::is_compact(ui));
            let is_stacked = !widgets::has_room_for_columns(ui, 2, LEAST_COLUMN);
            if is_stacked {
                self.score(ui, world);
            }
            widgets::side_by_side(ui, 2, LEAST_COLUMN, |ui, index| {
                if index == 0 {
                    self.timelapse.show(ui, PICTURE * (ui.available_width() / PICTURE.x).min(1.0));
                    graph(ui, world);
                    if is_compact {
                        let buttons = |ui: &mut Ui| retry_button(ui, world).or(self.other_buttons(ui, world, shell));
                        other = ui.horizontal_wrapped(buttons).inner;
                    }
                    return;
                }
                if !is_stacked {
                    self.score(ui, world);
                }
                self.story(ui, world, shell);
            });
            if !is_compact {
                ui.separator();
                let row =
                    ui.horizontal(|ui| [self.main_buttons(ui, Some(world)), self.other_buttons(ui, world, shell)]);
                return row.inner.into_iter().flatten().next();
            }
            other.or(widgets::footer(ui, |ui| self.main_buttons(ui, None)))
        });
        dialog.inner.or_else(|| closed_by_escape(&dialog).then_some(Choice::LookAround))
    }

    fn takes_enter(&self, ctx: &Context) -> bool {
        ctx.time() - self.opened_at > SECONDS_WITHOUT_ENTER
    }

    fn score(&self, ui: &mut Ui, world: &World) {
        ui.horizontal_wrapped(|ui| {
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

    fn story(&mut self, ui: &mut Ui, world: &World, shell: &mut Shell) {
        let tellings = [(Telling::Saga, "Saga"), (Telling::Brief, "In brief"), (Telling::Full, "In full")];
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::caption("Chronicle"));
            widgets::segmented(ui, &mut self.telling, &tellings[usize::from(world.ruleset() == Ruleset::Classic)..]);
        });
        if self.telling != Telling::Saga {
            return self.chronicle(ui, world);
        }
        let height = CHRONICLE_HEIGHT - ui.spacing().interact_size.y - ui.spacing().item_spacing.y;
        page(ui, ScrollArea::vertical().id_salt("saga"), height, |ui| saga::show(ui, world));
        ui.horizontal_wrapped(|ui| saga::buttons(ui, world, shell));
    }

    fn chronicle(&self, ui: &mut Ui, world: &World) {
        page(ui, ScrollArea::vertical().stick_to_bottom(true), CHRONICLE_HEIGHT, |ui| {
            Grid::new("chronicle").num_columns(2).min_row_height(0.0).show(ui, |ui| {
                for entry in world.chronicle().iter().filter(|entry| entry.major || self.telling == Telling::Full) {
                    ui.weak(words::clock(entry.tick));
                    let colour = if entry.major { theme::TEXT } else { theme::MUTED };
                    ui.add(Label::new(RichText::new(&*entry.text).color(colour)).wrap());
                    ui.end_row();
                }
            });
        });
    }

    /// With a `world`, they include the button to play it again.
    fn main_buttons(&self, ui: &mut Ui, world: Option<&World>) -> Option<Choice> {
        const AGAIN: &str = "Play a new island";
        let takes_enter = self.takes_enter(ui);
        let again =
            if takes_enter { default_button(ui, AGAIN) } else { ui.add(widgets::primary_button(AGAIN)).clicked() };
        let again = again.then_some(Choice::NewIsland);
        let retry = world.and_then(|world| retry_button(ui, world));
        again.or(retry).or(ui.button("Look around").clicked().then_some(Choice::LookAround))
    }

    fn other_buttons(&self, ui: &mut Ui, world: &World, shell: &mut Shell) -> Option<Choice> {
        let gif = self.timelapse.gif();
        if let (true, Some(gif)) = (ui.add_enabled(gif.is_some(), Button::new("Save the time-lapse")).clicked(), gif) {
            let gif = gif.to_vec();
            shell.save(Save::new(dialogs::file_name(world, "gif"), GIFS, move || gif.clone()));
        }
        match daily::line(world) {
            Some(line) => daily::share_button(ui, line, shell),
            None => dialogs::share_button(ui, dialogs::link_to(world), shell),
        }
        ui.button("Start screen").clicked().then_some(Choice::Quit)
    }
}

fn retry_button(ui: &mut Ui, world: &World) -> Option<Choice> {
    (world.scenario().is_some() && ui.button("Play this one again").clicked()).then_some(Choice::SameIsland)
}

/// A long text in a box that scrolls. In the compact layout it scrolls with the dialog, since one finger serves both.
fn page(ui: &mut Ui, list: ScrollArea, height: f32, contents: impl FnOnce(&mut Ui)) {
    if room::is_compact(ui) {
        contents(ui);
    } else {
        list.max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, contents);
    }
}

pub fn verdict(outcome: Outcome, world: &World) -> (&'static str, String) {
    let cities = world.rules().steward.goal_cities;
    let is_siege = matches!(world.goals()[..], [(Goal::Siege {}, _)]);
    match outcome {
        Outcome::Won if world.is_puzzle() => ("Solved", "You have met every goal.".into()),
        Outcome::Lost(Loss::GoalMissed) => ("A goal is missed", world.failure().unwrap_or_default()),
        Outcome::Won if !is_siege => ("Victory", "You have met every goal.".into()),
        Outcome::Lost(Loss::OutOfTime) if !is_siege => ("Time has run out", world.failure().unwrap_or_default()),
        Outcome::Won => ("Victory", "Your cities held through the siege.".into()),
        Outcome::Lost(Loss::OutOfTime) if world.ruins().len() > world.settlements().len() => (
            "Time has run out",
            "Most of the island's settlements fell into ruin. Keep energy in hand, and end each trouble early.".into(),
        ),
        Outcome::Lost(Loss::OutOfTime) if world.ruleset() == Ruleset::Peoples => (
            "Time has run out",
            format!(
                "The age ended before {cities} cities had held. Settlements inland have the most neighbours to trade with."
            ),
        ),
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
fn harvest(sample: &Sample, world: &World) -> f32 {
    let needs = world.rules().people.need;
    let need: u32 = sample.settlements.iter().zip(needs).map(|(count, need)| count * need).sum();
    sample.food_percent as f32 * need.max(needs[0]) as f32
}

fn graph(ui: &mut Ui, world: &World) {
    let history = world.history();
    let harvests = history.iter().map(|sample| harvest(sample, world));
    let first_harvest = harvests.clone().next().unwrap_or(0.0).max(1.0);
    let line = |figure: fn(&Sample) -> f32| history.iter().map(figure);
    ui.add(
        LineGraph::new("The game's history", vec2(ui.available_width().min(PICTURE.x), GRAPH_HEIGHT))
            .between(words::clock(0), words::clock(world.now()))
            .line("Harvest %", theme::TEXT, harvests.map(|harvest| (100.0 * harvest / first_harvest).round()))
            .line("Settlements", theme::AQUA, line(|sample| sample.settlements.iter().sum::<u32>() as f32))
            .line("Cities", theme::GOLD, line(|sample| sample.settlements[Tier::City as usize] as f32)),
    );
}
