//! The dialog, and the columns of its contents.

use eframe::egui::{Align2, Color32, Context, CornerRadius, Id, Margin, Modal, ModalResponse, Ui, Vec2};

use super::panels::glass;
use super::scrolling::scrolled;
use crate::app::{room, theme};

/// Each for the wide layout and for the compact one.
const MARGINS: (Margin, Margin) = (Margin::same(22), Margin::symmetric(14, 10));
const TITLE_SIZES: (f32, f32) = (24.0, 20.0);
const EDGES: (f32, f32) = (theme::EDGE, room::GAP);
/// In an upright window up to this wide, a dialog rises from the bottom edge and fills the width.
const WIDEST_SHEET: f32 = 480.0;
const LEAST_COMPACT_WIDTH: f32 = 420.0;
const GUTTER: f32 = 16.0;

/// A titled dialog over a dimmed window. Contents too tall for the window scroll. Ask the answer `should_close()`.
pub fn modal<R>(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> ModalResponse<R> {
    let (window, id) = (ctx.content_rect().size(), Id::unique(("modal", title)));
    let (margin, title_size, edge, width) = if room::is_compact(ctx) {
        (MARGINS.1, TITLE_SIZES.1, EDGES.1, width.max(LEAST_COMPACT_WIDTH))
    } else {
        (MARGINS.0, TITLE_SIZES.0, EDGES.0, width)
    };
    let (mut frame, mut area) = (glass().fill(theme::SOLID).inner_margin(margin), Modal::default_area(id));
    let mut inside = window - frame.total_margin().sum() - Vec2::splat(2.0 * edge);
    if window.x <= WIDEST_SHEET {
        frame = frame.corner_radius(CornerRadius { sw: 0, se: 0, ..theme::SHEET_RADIUS });
        area = area.anchor(Align2::CENTER_BOTTOM, Vec2::ZERO);
        inside.x += 2.0 * edge;
    } else {
        inside.x = inside.x.min(width);
    }
    let dialog = Modal::new(id).area(area).frame(frame);
    dialog.backdrop_color(Color32::from_rgba_unmultiplied(4, 10, 20, 130)).show(ctx, |ui| {
        ui.set_width(inside.x.max(0.0));
        let top = ui.cursor().top();
        ui.label(theme::title(title, title_size));
        if !room::is_compact(ui) {
            ui.add_space(ui.spacing().item_spacing.y);
        }
        scrolled(ui, inside.y - (ui.cursor().top() - top), contents)
    })
}

/// Whether so many columns would each have their least width.
pub fn has_room_for_columns(ui: &Ui, count: usize, least_width: f32) -> bool {
    (ui.available_width() + GUTTER) / count as f32 - GUTTER >= least_width
}

/// Equal columns with a gutter between them, or one under the other if they would be narrower than `least_width`.
/// Unlike egui's own, they do not stretch their text to both edges.
pub fn side_by_side(ui: &mut Ui, count: usize, least_width: f32, mut column: impl FnMut(&mut Ui, usize)) {
    if !has_room_for_columns(ui, count, least_width) {
        return (0..count).for_each(|index| _ = ui.vertical(|ui| column(ui, index)));
    }
    let spacing = ui.spacing().item_spacing;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = GUTTER;
        ui.columns(count, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                ui.spacing_mut().item_spacing = spacing;
                ui.vertical(|ui| column(ui, index));
            }
        });
    });
}

/// Cells of one width, so many to a row, each justified.
pub fn grid(ui: &mut Ui, count: usize, columns: usize, mut cell: impl FnMut(&mut Ui, usize)) {
    for first in (0..count).step_by(columns) {
        ui.columns(columns, |row| row.iter_mut().zip(first..count).for_each(|(ui, index)| cell(ui, index)));
    }
}
