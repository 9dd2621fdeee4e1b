//! A logic gate's switches and lamp, on the guns and the lane that they belong to.

use eframe::egui::{Align2, Button, Color32, Context, Pos2, Rect, RichText, Stroke, StrokeKind, Ui, Vec2, vec2};
use terra_life::Universe;
use terra_life::library::Circuit;

use super::Camera;
use crate::app::icons::Icon;
use crate::app::theme;

pub const INPUT_NAMES: [&str; 2] = ["A", "B"];
const SWITCH_SIZE: Vec2 = vec2(72.0, 28.0);
const LAMP_RADIUS: f32 = 19.0;
const GLOW_RINGS: u8 = 14;
/// Points between a switch or the lamp and the cells that it belongs to.
const GAP: f32 = 10.0;

/// Where each input's switch is, over its gun.
pub fn switch_places(ctx: &Context, circuit: &Circuit, camera: &Camera) -> Vec<Rect> {
    let size = vec2(SWITCH_SIZE.x, theme::target(ctx, SWITCH_SIZE.y));
    let above = |gun: Rect| Align2::CENTER_BOTTOM.anchor_size(gun.center_top() - vec2(0.0, GAP), size);
    circuit.input_guns().map(|gun| above(camera.place(gun.into()))).collect()
}

/// Returns the input whose switch was clicked.
pub fn show_circuit(ui: &mut Ui, circuit: &Circuit, universe: &Universe, camera: &Camera) -> Option<usize> {
    if !camera.shows_cells() {
        return None;
    }
    paint_lamp(ui, camera.place(circuit.lamp().into()), circuit.output(universe));
    for gun in circuit.steady_guns() {
        let place = camera.place(gun.into()).center_top() - vec2(0.0, GAP + SWITCH_SIZE.y / 2.0);
        ui.painter().text(place, Align2::CENTER_CENTER, "Always on", theme::regular(13.0), theme::MUTED);
    }
    let mut clicked = None;
    for (input, place) in switch_places(ui, circuit, camera).into_iter().enumerate() {
        let (state, fill, colour) = match circuit.input(universe, input) {
            true => ("on", theme::GOLD, theme::INK),
            false => ("off", theme::SOLID, theme::TEXT),
        };
        let text = RichText::new(format!("{} is {state}", INPUT_NAMES[input])).font(theme::bold(13.0)).color(colour);
        let switch =
            Button::new(text).fill(fill).stroke(Stroke::new(1.0, theme::GOLD)).corner_radius(place.height() / 2.0);
        if ui.place(place, switch.wrap_mode(eframe::egui::TextWrapMode::Extend)).clicked() {
            clicked = Some(input);
        }
    }
    clicked
}

fn paint_lamp(ui: &Ui, watched: Rect, is_on: bool) {
    let painter = ui.painter();
    let colour = if is_on { theme::GOLD } else { theme::MUTED };
    let centre: Pos2 = watched.left_top() - Vec2::splat(GAP) - vec2(2.0 * LAMP_RADIUS, -LAMP_RADIUS);
    let wire = Stroke::new(1.0, colour.gamma_multiply(0.7));
    painter.rect_stroke(watched, 4.0, wire, StrokeKind::Outside);
    painter.line_segment([centre, Pos2::new(watched.left(), centre.y)], wire);
    for ring in (1..=GLOW_RINGS).filter(|_| is_on) {
        painter.circle_filled(centre, LAMP_RADIUS + 2.0 * f32::from(ring), theme::GOLD.gamma_multiply(0.025));
    }
    let (fill, icon): (Color32, _) = if is_on { (theme::GOLD, theme::INK) } else { (theme::SOLID, theme::MUTED) };
    painter.circle(centre, LAMP_RADIUS, fill, Stroke::new(1.5, colour));
    Icon::Lamp.paint(painter, Rect::from_center_size(centre, Vec2::splat(1.3 * LAMP_RADIUS)), icon);
}
