//! The explorer's drawer: what the switched rule does, over the switches.

use eframe::egui::{Align, Align2, Button, Label, Layout, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use terra_life::{Change, Explanation, Kind};

use super::identity::heading;
use super::thumbnails::Thumbnails;
use super::{SCROLL_BAR_ROOM, note};
use crate::app::lab::Lab;
use crate::app::lab::exploring::{Explorer, QUICK_SOUPS};
use crate::app::shell::Shell;
use crate::app::{room, theme};

/// Fixed, so that the switches stay under the pointer while answers come and go.
const ANSWER_HEIGHT: f32 = 150.0;
/// What the compact layout's larger text adds to that, and to each change.
const COMPACT_EXTRA: f32 = 12.0;
const SHOWN_CHANGES: usize = 5;
const CHANGE_SIZE: Vec2 = vec2(54.0, 74.0);
const PICTURE_SIDE: f32 = 38.0;

impl Lab {
    pub(super) fn show_explorer(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(explorer) = &mut self.explorer else {
            return note(ui, "Only a rule that is written as births and survivals has transitions to switch.");
        };
        let Some(old_switches) = explorer.rule().block_rule() else { return };
        let size = vec2(ui.available_width() - SCROLL_BAR_ROOM, ANSWER_HEIGHT + 2.0 * extra_height(ui));
        ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
            ui.set_min_size(size);
            ui.spacing_mut().item_spacing.y = 3.0;
            show_answers(ui, explorer, &mut self.forms.thumbnails);
        });
        let (mut is_taken, mut switches) = (false, old_switches);
        ui.horizontal(|ui| {
            self.forms.transitions.show_halves(ui);
            let take = ui.add_enabled(explorer.trial.is_some(), Button::new("Use it"));
            is_taken = take.on_hover_text("Run the pattern under this rule").clicked();
        });
        let needed = explorer.pattern.result.iter().flatten().next().map_or(&[][..], |found| &found.needed);
        self.forms.transitions.show_letters(ui, &mut switches, 0..=old_switches.neighbourhood().size(), needed);
        if switches != old_switches {
            match explorer.rule().with_block_rule(switches) {
                Ok(rule) => explorer.try_rule(ui.ctx(), rule),
                Err(error) => shell.warn(format!("Terra {error}.")),
            }
        }
        if is_taken {
            let rule = explorer.rule().clone();
            self.pick_rule(rule, self.universe().topology(), shell);
        }
    }
}

fn extra_height(ui: &Ui) -> f32 {
    if room::is_compact(ui) { COMPACT_EXTRA } else { 0.0 }
}

fn show_answers(ui: &mut Ui, explorer: &Explorer, thumbnails: &mut Thumbnails) {
    let line = |ui: &mut Ui, text: RichText| drop(ui.add(Label::new(text).truncate()));
    line(ui, RichText::new(explorer.rule().to_string()).font(theme::bold(17.0)));
    let Some(trial) = &explorer.trial else {
        let found = explorer.pattern.result.iter().flatten().next();
        line(ui, RichText::new(found.map_or("Running the pattern…".into(), |found| briefly(&found.explanation))));
        note(ui, "Switch a birth or a survival, and see whether the pattern survives and what soups then leave.");
        return note(ui, "A red dot marks each that the pattern depends on. Nothing changes until you press Use it.");
    };
    let verdict = match (explorer.is_unchanged(), &trial.pattern.result) {
        (Some(true), _) => RichText::new("The pattern is unchanged.").color(theme::GOOD),
        (_, Some(Ok(answer))) => RichText::new(format!("Now: {}", briefly(answer))).color(theme::BAD),
        (_, Some(Err(error))) => RichText::new(format!("Now {error}.")).color(theme::BAD),
        (_, None) => RichText::new("Running the pattern…"),
    };
    line(ui, verdict);
    match (&trial.census.result, explorer.changes()) {
        (Some(Err(_)), _) => line(ui, RichText::new("Most soups never settle.").color(theme::BAD)),
        (_, Some(changes)) if changes.is_empty() => note(ui, "Soups leave nothing."),
        (_, Some(changes)) => {
            note(ui, format!("What {QUICK_SOUPS} soups leave, before and after:"));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                changes.iter().take(SHOWN_CHANGES).for_each(|change| show_change(ui, change, explorer, thumbnails));
            });
        }
        _ => note(ui, "Searching soups…"),
    }
}

fn briefly(answer: &Explanation) -> String {
    let identity = &answer.identity;
    let period = identity.period.or(answer.growth().map(|growth| growth.period)).filter(|&period| period > 1);
    match (identity.kind, answer.lifespan(), period) {
        (Kind::Empty, Some(lifespan), _) => format!("dies out at generation {lifespan}"),
        (_, Some(lifespan @ 1..), _) => format!("settles at generation {lifespan}"),
        (Kind::Unknown, None, None) => "does not settle".into(),
        (.., Some(period)) => format!("{}, period {period}", heading(answer)),
        _ => heading(answer),
    }
}

fn show_change(ui: &mut Ui, change: &Change, explorer: &Explorer, thumbnails: &mut Thumbnails) {
    let [before, after] = [change.before, change.after].map(|each| (each * QUICK_SOUPS as f64).round() as u64);
    let label = format!("{}: {before} before, {after} after", change.name.unwrap_or(&change.apgcode));
    let (rect, response) = ui.allocate_exact_size(CHANGE_SIZE + Vec2::Y * extra_height(ui), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &label));
    let painter = ui.painter();
    painter.rect_filled(rect, theme::CONTROL_RADIUS, theme::RAISED);
    let picture =
        Rect::from_center_size(rect.center_top() + vec2(0.0, PICTURE_SIDE / 2.0 + 3.0), Vec2::splat(PICTURE_SIDE));
    thumbnails.paint(painter, picture, &change.apgcode, explorer.rule());
    let colour = if after < before { theme::BAD } else { theme::GOOD };
    painter.text(picture.center_bottom(), Align2::CENTER_TOP, before, theme::regular(11.5), theme::MUTED);
    painter.text(rect.center_bottom() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, after, theme::bold(12.5), colour);
    response.on_hover_text(label);
}
