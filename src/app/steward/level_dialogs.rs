//! What is said before a level, and after it.

use eframe::egui::{Context, Label, RichText, Ui, vec2};
use terra_world::{LevelKind, Outcome, World};

use super::ending::{Choice, verdict};
use super::timelapse::Timelapse;
use super::voyage;
use super::{customs_panel, goals, level, stars, words};
use crate::app::widgets::{self, closed_by_escape, default_button};
use crate::app::{room, theme};

const NARROW: f32 = 500.0;
const WIDE: f32 = 800.0;
const LEAST_COLUMN: f32 = 300.0;
const LARGE_STAR: f32 = 46.0;

/// Says whether the player is ready.
pub fn briefing(ctx: &Context, world: &World) -> bool {
    let dialog = widgets::modal(ctx, world.level_title().unwrap_or_default(), NARROW, |ui| {
        if let Some(level) = level::built_in(world) {
            ui.label(theme::caption(&format!("The Voyage · {}", voyage::place_in_order(level))));
        }
        world.level_blurb().into_iter().for_each(|blurb| _ = ui.label(blurb));
        goals::statement(ui, world);
        ui.add_space(ui.spacing().item_spacing.y);
        widgets::footer(ui, |ui| default_button(ui, "Begin"))
    });
    dialog.inner || closed_by_escape(&dialog)
}

/// What a result may offer.
#[derive(Clone, Copy)]
pub struct Offers {
    pub can_begin_again: bool,
    /// Enter may press the main button.
    pub takes_enter: bool,
}

pub fn result(
    ctx: &Context,
    world: &World,
    outcome: Outcome,
    timelapse: &mut Timelapse,
    offers: Offers,
) -> Option<Choice> {
    let (title, moral) = verdict(outcome, world);
    let title = if ends_the_voyage(world) { "The Voyage is won" } else { title };
    let columns = if world.is_puzzle() { 1 } else { 2 };
    let dialog = widgets::modal(ctx, title, if world.is_puzzle() { NARROW } else { WIDE }, |ui| {
        widgets::side_by_side(ui, columns, LEAST_COLUMN, |ui, index| match index {
            0 => reckoning(ui, world, &moral),
            _ => timelapse.show(ui, vec2(1.0, 9.0 / 16.0) * ui.available_width()),
        });
        if !room::is_compact(ui) {
            ui.separator();
        }
        widgets::footer(ui, |ui| buttons(ui, world, offers))
    });
    dialog.inner.or_else(|| closed_by_escape(&dialog).then_some(Choice::LookAround))
}

/// Whether the last island has just been won.
fn ends_the_voyage(world: &World) -> bool {
    world.stars() > 0 && !world.is_puzzle() && level::built_in(world).is_some_and(|level| level.opens.is_empty())
}

fn reckoning(ui: &mut Ui, world: &World, moral: &str) {
    ui.weak(words::identity(world));
    stars::show(ui, LARGE_STAR, world.stars(), stars::offered(world));
    if world.stars() == 0 || world.stars() == stars::offered(world) {
        ui.label(moral);
    }
    goals::wins(ui, world);
    goals::further_stars(ui, world);
    let Some(people) = world.sailing_on().filter(|_| level::built_in(world).is_some()) else { return };
    let Some(chapter) = people.story.iter().find(|chapter| Some(&*chapter.title) == world.level_title()) else {
        return;
    };
    ui.separator();
    ui.horizontal_top(|ui| {
        customs_panel::banner(ui, people.banner);
        let fate = if ends_the_voyage(world) { "Here they stay." } else { "They sail on with you." };
        let text = format!("{} {fate}", chapter.text);
        ui.add(Label::new(RichText::new(text).font(theme::serif(14.5))).wrap());
    });
}

fn buttons(ui: &mut Ui, world: &World, offers: Offers) -> Option<Choice> {
    let again = match world.stars() {
        0 => "Try again",
        won if won == stars::offered(world) => "Play it again",
        _ => "Try for more stars",
    };
    let again = offers.can_begin_again.then_some((again, Choice::SameIsland));
    let (onward, away) = match level::built_in(world).map(|level| level.level.kind()) {
        Some(LevelKind::Puzzle) => (Some(("Next puzzle", Choice::Onward)), Some(("All puzzles", Choice::Quit))),
        Some(_) if ends_the_voyage(world) => (Some(("The chart", Choice::Quit)), None),
        Some(_) if world.stars() > 0 => (Some(("Sail on", Choice::Onward)), None),
        Some(_) => (None, Some(("The chart", Choice::Quit))),
        None => (None, Some(("Start screen", Choice::Quit))),
    };
    let look = Some(("Look around", Choice::LookAround));
    let mut picked = None;
    for (index, (name, choice)) in [onward, again, away, look].into_iter().flatten().enumerate() {
        let is_pressed = match index {
            0 if offers.takes_enter => default_button(ui, name),
            0 => ui.add(widgets::primary_button(name)).clicked(),
            _ => ui.button(name).clicked(),
        };
        picked = is_pressed.then_some(choice).or(picked);
    }
    picked
}
