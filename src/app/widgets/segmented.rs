//! One choice among a few, side by side.

use eframe::egui::{Color32, CursorIcon, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::buttons::paint_face;
use crate::app::{room, theme};

const HEIGHT: f32 = 28.0;
const PADDING: f32 = 11.0;

/// The response is `changed()` when the user picks another, and `clicked()` when they pick any.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> Response {
    let before = *value;
    let labels: Vec<_> = options
        .iter()
        .map(|(_, name)| ui.painter().layout_no_wrap((*name).to_owned(), theme::regular(14.0), Color32::PLACEHOLDER))
        .collect();
    let widths: Vec<_> = labels.iter().map(|label| theme::target(ui, label.size().x + 2.0 * PADDING)).collect();
    let line = if room::is_compact(ui) { ui.max_rect().width() } else { f32::INFINITY };
    let fills_line = line.is_finite() && ui.layout().horizontal_justify();
    let places = arrange(&widths, theme::target(ui, HEIGHT), line, fills_line);
    let size = places.iter().fold(Rect::ZERO, |all, place| all.union(*place)).size();
    let (track, mut whole) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(track, theme::CONTROL_RADIUS, theme::RAISED);
    let id = whole.id;
    for ((&(option, name), label), place) in options.iter().zip(labels).zip(places) {
        let rect = place.translate(track.min.to_vec2());
        let response = ui.interact(rect, id.with(name), Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), *value == option, name));
        if response.clicked() {
            *value = option;
            whole = whole.union(response.clone());
        }
        let colour = paint_face(ui, &response, *value == option);
        ui.painter().galley(rect.center() - label.size() / 2.0, label, colour);
    }
    if *value != before {
        whole.mark_changed();
    }
    whole
}

/// In one row if they fit the `line`, and else in rows of equal cells that fill it.
fn arrange(widths: &[f32], height: f32, line: f32, fills_line: bool) -> Vec<Rect> {
    let (count, total) = (widths.len(), widths.iter().sum::<f32>());
    let cell =
        |left: f32, row: usize, width| Rect::from_min_size([left, row as f32 * height].into(), vec2(width, height));
    if total <= line {
        let spare = if fills_line { (line - total) / count as f32 } else { 0.0 };
        let left_of = |index: usize| widths[..index].iter().sum::<f32>() + spare * index as f32;
        return (0..count).map(|index| cell(left_of(index), 0, widths[index] + spare)).collect();
    }
    let widest = widths.iter().copied().fold(1.0, f32::max);
    let rows = count.div_ceil(((line / widest) as usize).max(1));
    let columns = count.div_ceil(rows.max(1));
    let width = line / columns as f32;
    (0..count).map(|index| cell((index % columns) as f32 * width, index / columns, width)).collect()
}
