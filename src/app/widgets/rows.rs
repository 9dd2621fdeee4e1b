//! Rows that can be clicked, in a list, a menu or the top bar, and the words on them.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::dialog::grid;
use crate::app::icons::Icon;
use crate::app::{room, theme};

const ICON_SIDE: f32 = 22.0;
/// The least width of a menu's entry.
const ENTRY_WIDTH: f32 = 150.0;

/// The size of a row that has this size in the wide layout. In the compact one it fills the line, and takes a finger.
pub fn row_size(ui: &Ui, wide: Vec2) -> Vec2 {
    if room::is_compact(ui) { vec2(ui.available_width(), theme::target(ui, wide.y)) } else { wide }
}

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
        paint_line(ui, room, corner, text, font, colour);
    }
}

/// One line at a corner or a side of `room`, cut short to fit.
pub fn paint_line(ui: &Ui, room: Rect, corner: Align2, text: &str, font: FontId, colour: Color32) {
    let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(room.width());
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(corner.align_size_within_rect(galley.size(), room).min, galley, colour);
}

/// The middle of the top bar: a button that opens a sheet. Also returns the room for its words.
pub fn bar_title(ui: &mut Ui, name: &str, is_open: bool) -> (Response, Rect) {
    const ARROW: f32 = 16.0;
    let size = vec2(ui.available_width().max(theme::FINGER), theme::FINGER);
    let response = row_button(ui, size, name, is_open.then_some(theme::GOLD));
    let inner = response.rect.shrink2(vec2(7.0, 3.0));
    let (words, arrow) = inner.split_left_right_at_x(inner.right() - ARROW);
    Icon::Unfold.paint(ui.painter(), arrow.translate(vec2(3.0, 0.0)), theme::MUTED);
    (response, words)
}

/// A menu's entries, each an icon and a name, in as many columns as fit. Returns the one that was picked.
pub fn menu_grid<T: Clone>(ui: &mut Ui, entries: &[(Icon, &str, T)]) -> Option<T> {
    let mut picked = None;
    grid(ui, entries.len(), ((ui.available_width() / ENTRY_WIDTH) as usize).max(1), |ui, index| {
        let (icon, name, meaning) = &entries[index];
        let row = row_button(ui, vec2(ui.available_width(), theme::FINGER), name, None);
        let inner = row.rect.shrink2(vec2(8.0, 0.0));
        let (symbol, words) = inner.split_left_right_at_x(inner.left() + ICON_SIDE);
        icon.paint(ui.painter(), symbol, theme::GOLD);
        paint_line(
            ui,
            words.with_min_x(words.left() + 8.0),
            Align2::LEFT_CENTER,
            name,
            theme::regular(14.0),
            theme::TEXT,
        );
        if row.clicked() {
            picked = Some(meaning.clone());
        }
    });
    picked
}
