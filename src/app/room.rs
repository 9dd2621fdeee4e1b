//! Which layout the window has, and the room that the compact one leaves for the map.
//!
//! The compact layout has a bar at the top, a dock at the bottom or the right, and cards that stack over the map in
//! between. [`widgets`](super::widgets) draws them, and notes here where they went.

use eframe::egui::epaint::MarginF32;
use eframe::egui::{Context, Id, Rangef, Rect, Vec2, vec2};

use super::{SMALLEST_LAYOUT, theme};

/// The least that the compact layout needs, in points, when it stands upright.
pub const SMALLEST_COMPACT: Vec2 = vec2(320.0, 560.0);
/// Points between the parts of the compact layout.
pub const GAP: f32 = 6.0;
const BAR_HEIGHT: f32 = theme::FINGER + 8.0;
const WIDEST_LYING_BAR: f32 = 400.0;
const WIDEST_SIDE_SHEET: f32 = 360.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Panels in the corners, for a mouse in a large window.
    Wide,
    /// Compact, with the dock at the bottom.
    Upright,
    /// Compact, with the dock at the right.
    Lying,
}

impl Shape {
    fn of(window: Vec2, is_touch_screen: bool) -> Self {
        // The zoom is rounded, and so is a window's size in points.
        let is_large = (window - SMALLEST_LAYOUT).min_elem() > -1.0;
        if is_large && !is_touch_screen {
            Self::Wide
        } else if window.x > window.y && window.x >= SMALLEST_COMPACT.y {
            Self::Lying
        } else {
            Self::Upright
        }
    }
}

#[derive(Clone)]
struct Room {
    shape: Shape,
    window: Rect,
    /// What the map is framed for. It outlasts the frame, since a map is drawn before its dock.
    clear: Rect,
    /// What the dock has left in this frame, once there is one.
    beside_dock: Option<Rect>,
    has_bar: bool,
    cards: Vec<Rect>,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            shape: Shape::Wide,
            window: Rect::ZERO,
            clear: Rect::ZERO,
            beside_dock: None,
            has_bar: false,
            cards: Vec::new(),
        }
    }
}

impl Room {
    fn side_sheet_width(&self) -> f32 {
        (0.47 * self.window.width()).min(WIDEST_SIDE_SHEET).floor()
    }

    fn bar(&self) -> Rect {
        let width = match self.shape {
            Shape::Lying => (self.window.width() - self.side_sheet_width() - 2.0 * GAP).min(WIDEST_LYING_BAR),
            _ => self.window.width() - 2.0 * GAP,
        };
        Rect::from_min_size(self.window.min + Vec2::splat(GAP), vec2(width, BAR_HEIGHT))
    }

    /// Says whether that is news.
    fn frame_map_in(&mut self, area: Rect) -> bool {
        let clear = area.with_min_y(self.bar().bottom().min(area.bottom()));
        std::mem::replace(&mut self.clear, clear) != clear
    }
}

fn with<R>(ctx: &Context, act: impl FnOnce(&mut Room) -> R) -> R {
    ctx.data_mut(|data| act(data.get_temp_mut_or_default(Id::unique("room"))))
}

/// Call this first in each frame. It picks the layout, and gives the theme its sizes.
pub fn begin(ctx: &Context, is_touch_screen: bool) {
    let window = ctx.content_rect();
    with(ctx, |room| {
        (room.window, room.shape) = (window, Shape::of(window.size(), is_touch_screen));
        (room.beside_dock, room.has_bar) = (None, false);
        room.cards.clear();
    });
    theme::fit(ctx, is_compact(ctx));
}

/// Call this last in each frame.
pub fn finish(ctx: &Context) {
    if with(ctx, |room| room.beside_dock.is_none() && room.frame_map_in(room.window)) {
        ctx.request_repaint();
    }
}

pub fn shape(ctx: &Context) -> Shape {
    with(ctx, |room| room.shape)
}

pub fn is_compact(ctx: &Context) -> bool {
    shape(ctx) != Shape::Wide
}

/// In the compact layout, what the bar and the dock leave to the map. Cards come and go, and so do not count.
pub fn clear(ctx: &Context) -> Rect {
    with(ctx, |room| room.clear)
}

/// The same, as what is covered at each side of the window.
pub fn covered(ctx: &Context) -> MarginF32 {
    let (window, clear) = (ctx.content_rect(), clear(ctx));
    let (near, far) = (clear.min - window.min, window.max - clear.max);
    MarginF32 { left: near.x, top: near.y, right: far.x, bottom: far.y }
}

/// What the dock has left so far in this frame, without a gap at each side.
pub fn beside_dock(ctx: &Context) -> Rect {
    with(ctx, |room| room.beside_dock.unwrap_or(room.window)).shrink(GAP)
}

/// Between two verticals, the stretch that the bar, the dock and this frame's cards so far leave free.
pub fn free_column(ctx: &Context, across: Rangef) -> Rect {
    let mut free = Rect::from_x_y_ranges(across, beside_dock(ctx).y_range());
    with(ctx, |room| {
        for card in [room.bar()].iter().chain(&room.cards).filter(|card| card.x_range().intersects(across)) {
            if card.top() - free.top() < free.bottom() - card.bottom() {
                free.min.y = free.top().max(card.bottom() + GAP);
            } else {
                free.max.y = free.bottom().min(card.top() - GAP);
            }
        }
    });
    free
}

pub fn side_sheet_width(ctx: &Context) -> f32 {
    with(ctx, |room| room.side_sheet_width())
}

/// Whether the screen has drawn the top bar in this frame.
pub fn has_bar(ctx: &Context) -> bool {
    with(ctx, |room| room.has_bar)
}

/// Returns the top bar's place.
pub fn take_bar(ctx: &Context) -> Rect {
    with(ctx, |room| {
        room.has_bar = true;
        room.bar()
    })
}

/// Notes that the dock reaches so far in from its edge, and that the map is to be framed as if it reached `steady`.
pub fn take_dock(ctx: &Context, depth: f32, steady: f32) {
    let is_news = with(ctx, |room| {
        let (window, inward) = (room.window, if room.shape == Shape::Lying { Vec2::X } else { Vec2::Y });
        let left_by = |depth: f32| Rect::from_min_max(window.min, (window.max - inward * depth).max(window.min));
        room.beside_dock = Some(left_by(depth));
        room.frame_map_in(left_by(steady))
    });
    if is_news {
        ctx.request_repaint();
    }
}

pub fn take_card(ctx: &Context, place: Rect) {
    with(ctx, |room| room.cards.push(place));
}
