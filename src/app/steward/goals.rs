//! A level's goals and stars, as a list: before it is played, while it is, and afterwards.

use eframe::egui::{Align, Color32, Label, Layout, RichText, Ui, vec2};
use terra_world::{Goal, Standing, World};

use super::{stars, words};
use crate::app::icons::Icon;
use crate::app::theme;

const ICON: f32 = 17.0;

/// What is asked, before anything has happened.
pub fn statement(ui: &mut Ui, world: &World) {
    let mut wins = Vec::from_iter(world.goal_standings().into_iter().map(|goal| goal.words));
    if !world.is_puzzle() && !world.goals().iter().any(|(goal, _)| matches!(goal, Goal::Survive { .. })) {
        wins.push(format!("You have {}", words::clock(world.rules().steward.time_limit)));
    }
    let others = world.star_standings().into_iter().map(|star| star.words);
    for text in [wins.join(". ")].into_iter().chain(others) {
        row(ui, (Icon::Star, theme::GOLD), RichText::new(text), None);
    }
}

/// What wins the game.
pub fn wins(ui: &mut Ui, world: &World) {
    world.goal_standings().iter().for_each(|goal| win(ui, world, goal));
}

/// The HUD shows a siege in its own way.
pub fn wins_but_the_siege(ui: &mut Ui, world: &World) {
    world.goal_standings().iter().filter(|goal| goal.goal != Goal::Siege {}).for_each(|goal| win(ui, world, goal));
}

fn win(ui: &mut Ui, world: &World, goal: &Standing) {
    let symbol = match (goal.holds, goal.is_a_limit) {
        _ if is_yet_to_be_judged(world) => (Icon::Goal, theme::GOLD),
        (true, true) => (Icon::Shield, theme::AQUA),
        (true, false) => (Icon::Check, theme::GOOD),
        (false, _) if world.outcome().is_some() => (Icon::Close, theme::BAD),
        (false, _) => (Icon::Goal, theme::GOLD),
    };
    row(ui, symbol, theme::strong(&goal.words), progress(goal, world));
}

/// The further stars. A pale one would be won now, a gold one has been, and one that is struck out can no longer be.
pub fn further_stars(ui: &mut Ui, world: &World) {
    for star in world.star_standings() {
        let is_lost = !star.holds && (star.is_a_limit || world.outcome().is_some());
        // A trial run that fails still shows which stars it would have had.
        let is_lit = star.holds && !is_yet_to_be_judged(world) && (world.is_puzzle() || world.failure().is_none());
        let text = RichText::new(&star.words).font(theme::regular(13.0));
        let text = if is_lost { text.weak().strikethrough() } else { text };
        let lit = if world.outcome().is_some() { theme::GOLD } else { theme::MUTED };
        row(ui, (Icon::Star, if is_lit { lit } else { stars::UNLIT }), text, progress(&star, world));
    }
}

/// What holds before a puzzle has run says nothing of how it will end.
fn is_yet_to_be_judged(world: &World) -> bool {
    world.is_puzzle() && world.outcome().is_none()
}

fn progress<'a>(standing: &'a Standing, world: &World) -> Option<&'a str> {
    let is_telling = match standing.goal {
        Goal::Powers { .. } => true,
        Goal::Within { .. } | Goal::Survive { .. } => false,
        _ => !is_yet_to_be_judged(world),
    };
    standing.progress.as_deref().filter(|_| is_telling)
}

fn row(ui: &mut Ui, (icon, colour): (Icon, Color32), text: RichText, figure: Option<&str>) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = ICON;
        ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
        ui.horizontal_top(|ui| {
            icon.show(ui, ICON, colour);
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if let Some(figure) = figure {
                    ui.label(RichText::new(figure).font(theme::regular(13.0)).color(theme::GOLD));
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| ui.add(Label::new(text).wrap()));
            });
        });
    });
}
