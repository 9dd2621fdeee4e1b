//! Translucent panels that float over the world, and the dialog.

use eframe::egui::emath::{GuiRounding, TSTransform};
use eframe::egui::{
    Align2, Area, Color32, Context, Frame, Id, InnerResponse, LayerId, Margin, Modal, ModalResponse, Order, Rect,
    ScrollArea, Ui, Vec2,
};

use crate::app::theme;

const DIALOG_MARGIN: i8 = 22;
const DIALOG_TITLE_SIZE: f32 = 24.0;
/// Points of the window's height that a dialog's margins and title leave to its contents.
const DIALOG_CHROME: f32 = 120.0;

/// The frame of a panel.
pub fn glass() -> Frame {
    Frame::new()
        .fill(theme::GLASS)
        .stroke(theme::HAIRLINE)
        .corner_radius(theme::PANEL_RADIUS)
        .shadow(theme::SHADOW)
        .inner_margin(Margin::symmetric(12, 9))
}

/// A panel at an edge or corner of the window, moved by `offset` from its usual place. `name` is unique, and is what a
/// screen reader calls it.
pub fn panel<R>(
    ctx: &Context,
    name: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    let (id, offset) = (Id::unique(("panel", name)), offset - anchor.to_sign() * theme::EDGE);
    let area = Area::new(id).accessible_name(name).anchor(anchor, offset);
    let shown = area.show(ctx, |ui| {
        ui.set_clip_rect(ui.clip_rect().expand2(ctx.content_rect().size()));
        glass().show(ui, contents).inner
    });
    // An area is placed by the size that it had in the last frame, so one that grows would jump for a frame.
    let rect = shown.response.rect;
    let due = anchor.align_size_within_rect(rect.size(), ctx.content_rect()).min + offset;
    let shift = (due - rect.min).round_to_pixels(ctx.pixels_per_point());
    if shift.length() > 1.0 {
        let shift = TSTransform::from_translation(shift);
        ctx.graphics_mut(|graphics| graphics.entry(shown.response.layer_id).transform(shift));
    }
    shown
}

/// The panels that covered a layer in the last frame.
pub fn panels_over(ctx: &Context, layer: LayerId) -> Vec<Rect> {
    ctx.memory(|memory| {
        let is_over = |other: &LayerId| other.order == Order::Middle && layer.order < other.order;
        let shown = memory.layer_ids().filter(|other| is_over(other) && memory.areas().visible_last_frame(other));
        shown.filter_map(|other| memory.area_rect(other.id)).collect()
    })
}

/// A titled dialog over a dimmed window. Contents too tall for the window scroll. Ask the answer `should_close()`.
pub fn modal<R>(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> ModalResponse<R> {
    let window = ctx.content_rect().size();
    let frame = glass().fill(theme::SOLID).inner_margin(Margin::same(DIALOG_MARGIN));
    let dialog = Modal::new(Id::unique(("modal", title))).frame(frame);
    dialog.backdrop_color(Color32::from_rgba_unmultiplied(4, 10, 20, 130)).show(ctx, |ui| {
        ui.set_width(width.min(window.x - 2.0 * (theme::EDGE + f32::from(DIALOG_MARGIN))));
        ui.label(theme::title(title, DIALOG_TITLE_SIZE));
        ui.add_space(ui.spacing().item_spacing.y);
        let height = window.y - DIALOG_CHROME;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents).inner
    })
}
