//! The switches of a rule of births and survivals: one for each count of neighbours, and one for each Hensel letter.

use std::ops::RangeInclusive;

use eframe::egui::{
    Align2, Button, CollapsingHeader, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use terra_life::{Arrangement, BlockRule, Neighbourhood, Transition};

use super::note;
use crate::app::{room, theme, widgets};

const SWITCH_SIDE: f32 = 28.0;
const GAP: f32 = 4.0;
const PICTURE_SIZE: Vec2 = vec2(36.0, 46.0);
const COMPACT_PICTURE_SIZE: Vec2 = vec2(theme::FINGER, 52.0);
const CELL: f32 = 9.0;
const MIDDLE: u16 = 4;

#[derive(Default)]
pub struct Form {
    /// The letters shown are those of survivals, not of births.
    shows_survivals: bool,
}

fn verb(alive: bool) -> &'static str {
    if alive { "Survives with" } else { "Born with" }
}

impl Form {
    /// Returns the rule as the user has left it.
    pub fn show(&mut self, ui: &mut Ui, mut rule: BlockRule) -> BlockRule {
        for alive in [false, true] {
            show_counts(ui, &mut rule, alive);
        }
        if rule.neighbourhood() == Neighbourhood::Moore {
            CollapsingHeader::new("Where the neighbours are").show_unindented(ui, |ui| {
                self.show_halves(ui);
                note(ui, "Each of Hensel's letters is one way for the neighbours to lie, turned or mirrored.");
                self.show_letters(ui, &mut rule, 1..=7, &[]);
            });
        }
        rule
    }

    /// The choice between births and survivals.
    pub fn show_halves(&mut self, ui: &mut Ui) {
        widgets::segmented(ui, &mut self.shows_survivals, &[(false, "Births"), (true, "Survivals")]);
    }

    /// A switch for each way that these numbers of neighbours can lie. Those in `marked` get a dot.
    pub fn show_letters(&self, ui: &mut Ui, rule: &mut BlockRule, counts: RangeInclusive<u32>, marked: &[Transition]) {
        let (alive, neighbourhood) = (self.shows_survivals, rule.neighbourhood());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for arrangement in counts.flat_map(|count| Arrangement::all(count, neighbourhood)) {
                let is_on = rule.has(alive, arrangement);
                let switch = letter_switch(ui, arrangement, alive, is_on);
                if marked.contains(&Transition::new(alive, arrangement)) {
                    ui.painter().circle_filled(switch.rect.right_bottom() - Vec2::splat(5.5), 2.5, theme::BAD);
                }
                if switch.clicked() {
                    *rule = rule.with(alive, arrangement, !is_on);
                }
            }
        });
    }
}

/// A count that has only some of its letters shows how many as a bar. A click gives it them all.
fn show_counts(ui: &mut Ui, rule: &mut BlockRule, alive: bool) {
    ui.label(theme::caption(&format!("{} this many neighbours", verb(alive))));
    let side = theme::target(ui, SWITCH_SIDE);
    widgets::flow(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.spacing_mut().button_padding.x = 0.0;
        for count in 0..=rule.neighbourhood().size() {
            let all = Arrangement::all(count, rule.neighbourhood());
            let present = all.iter().filter(|&&arrangement| rule.has(alive, arrangement)).count();
            let is_whole = present == all.len();
            let switch = ui.add_sized(Vec2::splat(side), Button::new(count.to_string()).selected(is_whole));
            if present > 0 && !is_whole {
                let size = vec2((side - 8.0) * present as f32 / all.len() as f32, 3.0);
                let bar = Rect::from_min_size(switch.rect.left_bottom() + vec2(4.0, -6.0), size.max(Vec2::splat(3.0)));
                ui.painter().rect_filled(bar, 1.5, theme::GOLD);
            }
            if switch.accessible_name(format!("{} {count}", verb(alive))).clicked() {
                *rule = all.iter().fold(*rule, |rule, &arrangement| rule.with(alive, arrangement, !is_whole));
            }
        }
    });
}

/// A picture of the neighbours over their count and letter.
fn letter_switch(ui: &mut Ui, arrangement: Arrangement, alive: bool, is_on: bool) -> Response {
    let name = format!("{}{}", arrangement.count(), arrangement.letter().map(String::from).unwrap_or_default());
    let size = if room::is_compact(ui) { COMPACT_PICTURE_SIZE } else { PICTURE_SIZE };
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, format!("{} {name}", verb(alive))));
    let painter = ui.painter();
    let border = match (response.has_focus(), is_on) {
        (true, _) => Stroke::new(2.0, theme::AQUA),
        (_, true) => Stroke::new(1.0, theme::GOLD),
        _ => Stroke::NONE,
    };
    let fill = if response.hovered() { theme::HOVERED } else { theme::RAISED };
    painter.rect(rect, 5.0, fill, border, StrokeKind::Inside);
    let (neighbour, ink) =
        if is_on { (theme::GOLD, theme::GOLD) } else { (theme::MUTED.gamma_multiply(0.7), theme::MUTED) };
    for place in 0..9 {
        let colour = match arrangement.block() >> (8 - place) & 1 == 1 {
            _ if place == MIDDLE && alive => theme::AQUA,
            true => neighbour,
            false => theme::INK,
        };
        let corner =
            rect.center_top() + vec2(0.5 - 1.5 * CELL, 4.0) + vec2((place % 3).into(), (place / 3).into()) * CELL;
        painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(CELL - 1.0)), 1.5, colour);
    }
    painter.text(rect.center_bottom() - vec2(0.0, 1.0), Align2::CENTER_BOTTOM, name, theme::bold(11.0), ink);
    response
}
