//! Translucent panels that float over the world. In the compact layout they are cards, which stack.

use eframe::egui::emath::{GuiRounding, TSTransform};
use eframe::egui::{Align, Align2, Area, Context, Frame, Id, InnerResponse, LayerId, Margin, Order, Rect, Ui, Vec2};

use crate::app::room::{self, Shape};
use crate::app::theme;

/// A card fills a window that leaves it no more than this.
const WIDEST_FULL_CARD: f32 = 480.0;
const CENTRE_CARD_WIDTH: f32 = 640.0;
const UPRIGHT_CARD_WIDTH: f32 = 380.0;
const LYING_CARD_WIDTH: f32 = 256.0;
const CARD_MARGIN: Margin = Margin::symmetric(8, 5);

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
///
/// In the compact layout it is a card instead. It gets its width, and stacks on the cards that were shown before it at
/// the top or the bottom. Show the dock first.
pub fn panel<R>(
    ctx: &Context,
    name: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    if !room::is_compact(ctx) {
        let place = ctx.content_rect().shrink(theme::EDGE).translate(offset);
        return floating(ctx, name, anchor, place, glass(), contents);
    }
    let (column, frame) = (card_column(ctx, anchor.x()), glass().inner_margin(CARD_MARGIN));
    let shown = floating(ctx, name, anchor, column, frame, |ui| {
        ui.set_width(column.width() - frame.total_margin().sum().x);
        contents(ui)
    });
    room::take_card(ctx, shown.response.rect);
    shown
}

/// The room that is left for a card at the left, the middle or the right.
pub fn card_column(ctx: &Context, side: Align) -> Rect {
    let open = room::beside_dock(ctx);
    let width = match room::shape(ctx) {
        _ if side == Align::Center => CENTRE_CARD_WIDTH,
        Shape::Lying => LYING_CARD_WIDTH.min((open.width() - room::GAP) / 2.0),
        _ if open.width() <= WIDEST_FULL_CARD => WIDEST_FULL_CARD,
        _ => UPRIGHT_CARD_WIDTH,
    };
    room::free_column(ctx, side.align_size_within_range(width.min(open.width()).max(0.0), open.x_range()))
}

/// Sets the width of a panel's contents in the wide layout. The compact one has set its own.
pub fn set_panel_width(ui: &mut Ui, width: f32) {
    if !room::is_compact(ui) {
        ui.set_width(width);
    }
}

/// A frame that lies against a side or corner of `place`.
pub(super) fn floating<R>(
    ctx: &Context,
    name: &str,
    anchor: Align2,
    place: Rect,
    frame: Frame,
    contents: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    let pivot = anchor.pos_in_rect(&place);
    let area = Area::new(Id::unique(("panel", name))).accessible_name(name);
    let mut shown = area.anchor(anchor, pivot - anchor.pos_in_rect(&ctx.content_rect())).show(ctx, |ui| {
        ui.set_clip_rect(ui.clip_rect().expand2(ctx.content_rect().size()));
        frame.show(ui, contents).inner
    });
    // An area is placed by the size that it had in the last frame, so one that grows would jump for a frame.
    let rect = shown.response.rect;
    let shift = (anchor.anchor_size(pivot, rect.size()).min - rect.min).round_to_pixels(ctx.pixels_per_point());
    if shift.length() > 1.0 {
        let transform = TSTransform::from_translation(shift);
        ctx.graphics_mut(|graphics| graphics.entry(shown.response.layer_id).transform(transform));
        shown.response.rect = rect.translate(shift);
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
