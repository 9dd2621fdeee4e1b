//! The line over the tools: which cell the pointer is on and, while time stands still, what the rule will do to it.

use eframe::egui::{Align, Align2, Role, Sense, Ui, WidgetInfo, vec2};
use terra_life::{Arrangement, Universe};

use super::BAR_ROOM;
use super::palette::state_title;
use crate::app::lab::Lab;
use crate::app::{room, theme, widgets};

/// From this many points a cell, the user can count its neighbours too.
const COUNTABLE_POINTS: f64 = 6.0;
/// A cell further out has no exact place on the screen.
const FURTHEST: u64 = 1 << 51;

impl Lab {
    pub(in crate::app::lab) fn show_probe(&self, ui: &Ui, (x, y): (i64, i64)) {
        if x.unsigned_abs().max(y.unsigned_abs()) > FURTHEST {
            return;
        }
        let is_readable = !self.document.is_running() && self.view.camera.points_a_cell() >= COUNTABLE_POINTS;
        let fate = is_readable.then(|| fate(self.universe(), x, y)).flatten();
        let text = format!("({x}, {y}){}", fate.unwrap_or_default());
        let padding = vec2(9.0, 4.0);
        let (corner, width) = if room::is_compact(ui) {
            let column = widgets::card_column(ui, Align::Center);
            (column.left_bottom(), column.width() - 2.0 * padding.x)
        } else {
            (ui.max_rect().left_bottom() + vec2(theme::EDGE, -BAR_ROOM), f32::INFINITY)
        };
        let galley = ui.painter().layout(text.clone(), theme::regular(12.5), theme::MUTED, width);
        let rect = Align2::LEFT_BOTTOM.anchor_size(corner, galley.size() + 2.0 * padding);
        ui.painter().rect_filled(rect, theme::CONTROL_RADIUS, theme::SOLID);
        ui.painter().galley(rect.min + padding, galley, theme::MUTED);
        let line = ui.interact(rect, ui.scope_id().with("probe"), Sense::hover());
        line.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
    }
}

/// None at a grid's edge, where some neighbours are elsewhere, and on a flashing background, which may not be drawn.
fn fate(universe: &Universe, x: i64, y: i64) -> Option<String> {
    let automaton = universe.automaton();
    if automaton.states() > 2 {
        return Some(format!(" is in {}", state_title(automaton, universe.states().get(x, y))));
    }
    let rule = automaton.block_rule().filter(|rule| rule.is_isotropic())?;
    if automaton.strobes() && universe.background() {
        return None;
    }
    let is_alive =
        |x, y| universe.topology().contains(x, y).then(|| universe.cells().get(x, y) != universe.background());
    let block =
        (0..9).try_fold(0, |block, at| Some(block << 1 | u16::from(is_alive(x + at % 3 - 1, y + at / 3 - 1)?)))?;
    let arrangement = Arrangement::of(block, rule.neighbourhood());
    let neighbours = arrangement.count();
    let outcome = match (is_alive(x, y)?, rule.next(block)) {
        (true, true) => "lives on",
        (true, false) => "dies",
        (false, true) => "is born",
        (false, false) if neighbours == 0 => return None,
        (false, false) => "stays empty",
    };
    let letter = arrangement.letter().filter(|_| automaton.as_rule().is_none());
    let lying = letter.map(|letter| format!(" as in {neighbours}{letter}")).unwrap_or_default();
    Some(format!(" has {neighbours} neighbour{}{lying}, so it {outcome}", if neighbours == 1 { "" } else { "s" }))
}
