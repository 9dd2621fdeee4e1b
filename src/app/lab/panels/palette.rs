//! The states to draw with, under a rule that has more than two.

use eframe::egui::{Align2, Color32, Label, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};
use terra_life::Automaton;

use crate::app::lab::pointer::Tool;
use crate::app::lab::{Lab, view};
use crate::app::theme;

const SWATCH_SIDE: f32 = 24.0;
const GAP: f32 = 3.0;
/// Half a row shows that there is more to scroll to.
const MOST_ROWS: f32 = 2.5;

/// `state 3: wire`.
pub fn state_title(automaton: &Automaton, state: u8) -> String {
    match automaton.state_name(state) {
        Some(name) => format!("state {state}: {name}"),
        None => format!("state {state}"),
    }
}

impl Lab {
    pub(super) fn show_palette(&mut self, ui: &mut Ui) {
        let (automaton, chosen) = (self.universe().automaton().clone(), self.drawing_state());
        ui.add(
            Label::new(theme::strong(format!("Draw with {}", state_title(&automaton, chosen))).font(theme::bold(12.5)))
                .truncate(),
        );
        ScrollArea::vertical().max_height(MOST_ROWS * (theme::target(ui, SWATCH_SIDE) + GAP)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            ui.horizontal_wrapped(|ui| {
                for (state, colour) in (1..=u8::MAX).zip(view::colours(&automaton).into_iter().skip(1)) {
                    if swatch(ui, state, colour, &state_title(&automaton, state), state == chosen) {
                        self.pick_state(state);
                    }
                }
            });
        });
        ui.add_space(4.0);
    }

    /// The state that was picked, or state 1 if the rule has changed to one without it.
    pub(in crate::app::lab) fn drawing_state(&self) -> u8 {
        let exists = (1..self.universe().automaton().states()).contains(&self.picked_state.into());
        if exists { self.picked_state } else { 1 }
    }

    /// Picks the next state to draw with, or with -1 the one before.
    pub(in crate::app::lab) fn shift_state(&mut self, by: i16) {
        let choices = self.universe().automaton().states() as i16 - 1;
        self.pick_state(((i16::from(self.drawing_state()) - 1 + by).rem_euclid(choices) + 1) as u8);
    }

    fn pick_state(&mut self, state: u8) {
        self.picked_state = state;
        self.tool = Tool::Draw;
    }
}

/// Says whether it was clicked.
fn swatch(ui: &mut Ui, state: u8, colour: Color32, title: &str, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(theme::target(ui, SWATCH_SIDE)), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, format!("Pick {title}")));
    let is_marked = is_chosen || response.has_focus();
    if is_marked {
        ui.painter().rect_stroke(rect, 6.0, Stroke::new(2.0, theme::GOLD), StrokeKind::Inside);
    }
    ui.painter().rect(rect.shrink(if is_marked { 3.5 } else { 1.0 }), 4.0, colour, theme::HAIRLINE, StrokeKind::Inside);
    let ink = if colour.intensity() > 0.5 { theme::INK } else { theme::TEXT };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, state, theme::bold(10.5), ink);
    response.on_hover_text(crate::words::capitalised(title)).clicked()
}
