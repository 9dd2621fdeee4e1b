//! A row of a list that can be clicked, and the two lines of words on it.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Color32, CursorIcon, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
};

use crate::app::theme;

/// A row with its face painted. One that asks for attention has a `tint`. `name` is for screen readers.
pub fn row_button(ui: &mut Ui, size: Vec2, name: &str, tint: Option<Color32>) -> Response {
    let response = ui.allocate_response(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let rest = tint.map_or(theme::RAISED.gamma_multiply(0.5), |tint| tint.gamma_multiply(0.16));
    let fill = if response.hovered() { theme::HOVERED } else { rest };
    let border = tint.map_or(Stroke::NONE, |tint| Stroke::new(1.0, tint.gamma_multiply(0.6)));
    let border = if response.has_focus() { Stroke::new(2.0, theme::AQUA) } else { border };
    ui.painter().rect(response.rect, theme::CONTROL_RADIUS, fill, border, StrokeKind::Inside);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A title at the top of `room` and a detail at its bottom, each cut short to fit.
pub fn paint_row_words(ui: &Ui, room: Rect, title: &str, (detail, colour): (&str, Color32)) {
    let lines = [
        (title, theme::bold(13.5), theme::TEXT, Align2::LEFT_TOP),
        (detail, theme::regular(12.0), colour, Align2::LEFT_BOTTOM),
    ];
    for (text, font, colour, corner) in lines {
        let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
        job.wrap = TextWrapping::truncate_at_width(room.width());
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(corner.align_size_within_rect(galley.size(), room).min, galley, colour);
    }
}
