//! The edges of the compact layout: the top bar, and the dock, which holds either a toolbar or a sheet.

use eframe::egui::{Align, Align2, Context, CornerRadius, Frame, Label, Layout, Margin, ScrollArea, Ui, Vec2};

use super::buttons::{COMPACT_TOOL_SIZE, IconButton};
use super::panels::{floating, glass, panel};
use super::scrolling::scrolled;
use crate::app::icons::Icon;
use crate::app::room::{self, Shape};
use crate::app::theme;

const BAR_MARGIN: Margin = Margin::same(3);
const TOOLBAR_MARGIN: Margin = Margin::same(6);
const SHEET_MARGIN: Margin = Margin { left: 14, right: 14, top: 6, bottom: 8 };
const TOOL_GAP: f32 = 2.0;
/// Two tools with their names, or four icons.
const SIDE_TOOLBAR_WIDTH: f32 = 4.0 * theme::FINGER + 3.0 * TOOL_GAP;
const MOST_TOOL_ROWS: usize = 2;
const WIDEST_BOTTOM_SHEET: f32 = 560.0;
/// The share of an upright window that a sheet may take.
pub const USUAL_SHEET_SHARE: f32 = 0.55;
const TITLE_SIZE: f32 = 19.0;

/// The row at the top. `left` is laid out first, then `right` from the right end, and `middle` gets what remains.
/// Each is given `state`, since they would otherwise all borrow it.
pub fn top_bar<S>(
    ctx: &Context,
    state: &mut S,
    left: impl FnOnce(&mut Ui, &mut S),
    middle: impl FnOnce(&mut Ui, &mut S),
    right: impl FnOnce(&mut Ui, &mut S),
) {
    let (place, frame) = (room::take_bar(ctx), glass().inner_margin(BAR_MARGIN));
    floating(ctx, "Top bar", Align2::LEFT_TOP, place, frame, |ui| {
        ui.set_width(place.width() - frame.total_margin().sum().x);
        ui.spacing_mut().item_spacing.x = TOOL_GAP;
        ui.horizontal(|ui| {
            left(ui, state);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                right(ui, state);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| middle(ui, state));
            });
        });
    });
}

/// The tools: a panel at the bottom of the wide layout, and the dock of the compact one.
///
/// With `steady_height`, an upright dock is at least that high inside, and the map stays put if it grows.
pub fn toolbar<R>(ctx: &Context, name: &str, steady_height: Option<f32>, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = dock_frame(ctx).inner_margin(TOOLBAR_MARGIN);
    let (window, chrome) = (ctx.content_rect().size(), frame.total_margin().sum());
    match room::shape(ctx) {
        Shape::Wide => panel(ctx, name, Align2::CENTER_BOTTOM, Vec2::ZERO, contents).inner,
        Shape::Lying => dock(ctx, name, frame, SIDE_TOOLBAR_WIDTH + chrome.x, None, |ui| {
            scrolled(ui, window.y - chrome.y - 2.0 * room::GAP, contents)
        }),
        Shape::Upright => dock(ctx, name, frame, window.x, steady_height.map(|height| height + chrome.y), |ui| {
            ui.set_min_height(steady_height.unwrap_or(0.0));
            scrolled(ui, USUAL_SHEET_SHARE * window.y - chrome.y, contents)
        }),
    }
}

/// Contents that scroll in the dock, in place of the toolbar. Upright, they take up to `share` of the window's height.
pub fn plain_sheet<R>(ctx: &Context, name: &str, share: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    sheet_frame(ctx, name, share, |ui, height| scrolled(ui, height, contents))
}

/// The same under a title. Also says whether its Close button was pressed.
pub fn sheet<R>(ctx: &Context, title: &str, share: f32, contents: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
    sheet_frame(ctx, title, share, |ui, height| {
        let is_closed = title_row(ui, title);
        (scrolled(ui, height - theme::FINGER - ui.spacing().item_spacing.y, contents), is_closed)
    })
}

/// A title, with a Close button at the right. Says whether that was pressed.
pub fn title_row(ui: &mut Ui, title: &str) -> bool {
    closable_row(ui, "Close", |ui| _ = ui.add(Label::new(theme::title(title, TITLE_SIZE)).truncate()))
}

/// A row that ends in a cross with this name. Says whether that was pressed.
pub fn closable_row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut is_closed = false;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            is_closed = ui.add(IconButton::new(Icon::Close, name)).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), contents);
        });
    });
    is_closed
}

/// `contents` is told the height that it may take.
fn sheet_frame<R>(ctx: &Context, name: &str, share: f32, contents: impl FnOnce(&mut Ui, f32) -> R) -> R {
    let (window, frame) = (ctx.content_rect(), dock_frame(ctx).fill(theme::SOLID).inner_margin(SHEET_MARGIN));
    let under_bar = room::free_column(ctx, window.x_range()).height();
    let (width, height) = match room::shape(ctx) {
        Shape::Lying => (room::side_sheet_width(ctx), window.height() - 2.0 * room::GAP),
        _ => (window.width().min(WIDEST_BOTTOM_SHEET), (share * window.height()).min(under_bar)),
    };
    dock(ctx, name, frame, width, None, |ui| contents(ui, height - frame.total_margin().sum().y))
}

/// It is round only where it faces the map.
fn dock_frame(ctx: &Context) -> Frame {
    let corners = match room::shape(ctx) {
        Shape::Lying => CornerRadius { ne: 0, se: 0, ..theme::SHEET_RADIUS },
        _ => CornerRadius { sw: 0, se: 0, ..theme::SHEET_RADIUS },
    };
    glass().corner_radius(corners)
}

fn dock<R>(
    ctx: &Context,
    name: &str,
    frame: Frame,
    width: f32,
    steady_depth: Option<f32>,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let is_lying = room::shape(ctx) == Shape::Lying;
    let anchor = if is_lying { Align2::RIGHT_CENTER } else { Align2::CENTER_BOTTOM };
    let shown = floating(ctx, name, anchor, ctx.content_rect(), frame, |ui| {
        ui.set_width((width - frame.total_margin().sum().x).max(0.0));
        contents(ui)
    });
    let depth = if is_lying { width } else { shown.response.rect.height() };
    room::take_dock(ctx, depth, steady_depth.unwrap_or(depth));
    shown.inner
}

/// Tools side by side in a toolbar. In the compact layout they wrap, or scroll if that would take too many rows.
/// `tool` is given its index, and the width for [`ToolButton::within`](super::ToolButton::within).
pub fn tool_grid(ui: &mut Ui, count: usize, mut tool: impl FnMut(&mut Ui, usize, f32)) {
    let room = ui.available_width();
    ui.spacing_mut().item_spacing = Vec2::splat(TOOL_GAP);
    let mut row = |ui: &mut Ui, indices: std::ops::Range<usize>, width: f32| {
        ui.horizontal(|ui| indices.for_each(|index| tool(ui, index, width)));
    };
    if !room::is_compact(ui) {
        return row(ui, 0..count, f32::INFINITY);
    }
    let Some(rows) = tool_rows(ui, room, count) else {
        // Half a tool at the end shows that there are more.
        let shown = (room / COMPACT_TOOL_SIZE.x - 0.5).floor() + 0.5;
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().show(ui, |ui| row(ui, 0..count, room / shown - TOOL_GAP));
        return;
    };
    let columns = count.div_ceil(rows).max(1);
    for first in (0..count).step_by(columns) {
        row(ui, first..count.min(first + columns), (room + TOOL_GAP) / columns as f32 - TOOL_GAP);
    }
}

/// How high so many tools are in an upright toolbar.
pub fn tool_grid_height(ctx: &Context, count: usize) -> f32 {
    let room = ctx.content_rect().width() - glass().inner_margin(TOOLBAR_MARGIN).total_margin().sum().x;
    tool_rows(ctx, room, count).unwrap_or(1) as f32 * (COMPACT_TOOL_SIZE.y + TOOL_GAP) - TOOL_GAP
}

/// `None` if they scroll sideways.
fn tool_rows(ctx: &Context, room: f32, count: usize) -> Option<usize> {
    let rows = count.div_ceil(((room / COMPACT_TOOL_SIZE.x) as usize).max(1)).max(1);
    (rows <= MOST_TOOL_ROWS || room::shape(ctx) == Shape::Lying).then_some(rows)
}
