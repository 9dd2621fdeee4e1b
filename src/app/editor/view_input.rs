//! How the wheel, fingers and keys move a view. The world's camera and the Lab's each follow in their own way.

use eframe::egui::{Context, PointerButton, Pos2, Response, Vec2, vec2};

use crate::app::keys::Action;

const PAN_POINTS_A_SECOND: f32 = 700.0;
/// After a pause the time since the last frame is long, and nothing should jump by it.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

pub struct ViewMove {
    /// How far what is shown moves on the screen.
    pub slide: Vec2,
    /// Over 1 goes closer.
    pub zoom: f32,
    /// The point that stays where it is through the zoom.
    pub about: Pos2,
}

/// The wheel, pinches, and drags with the middle or right button; with `drag_pans`, the left one too. `wheel_rate` is
/// the logarithm of the zoom for one point of scrolling.
pub fn pointer_move(canvas: &Response, drag_pans: bool, wheel_rate: f32) -> ViewMove {
    let (touch, pinch, scroll) =
        canvas.ctx.input(|input| (input.multi_touch(), input.zoom_delta(), input.smooth_scroll_delta()));
    if let Some(touch) = touch
        && (canvas.contains_pointer() || canvas.dragged())
    {
        return ViewMove { slide: touch.translation_delta, zoom: pinch, about: touch.center_pos };
    }
    let mut wanted = match canvas.hover_pos() {
        Some(about) => ViewMove { slide: Vec2::X * scroll.x, zoom: pinch * (scroll.y * wheel_rate).exp(), about },
        None => ViewMove { slide: Vec2::ZERO, zoom: 1.0, about: canvas.rect.center() },
    };
    if canvas.dragged() && (drag_pans || !canvas.dragged_by(PointerButton::Primary)) {
        wanted.slide += canvas.drag_delta();
    }
    wanted
}

/// How far four keys slide what is shown in this frame: left, right, up and down, in that order.
pub fn key_slide(ctx: &Context, keys: [Action; 4], is_down: impl Fn(Action) -> bool) -> Vec2 {
    let toward = direction(keys, is_down);
    if toward != Vec2::ZERO {
        ctx.request_repaint();
    }
    -toward * PAN_POINTS_A_SECOND * frame_seconds(ctx)
}

/// Where four keys point: left, right, up and down, in that order.
pub fn direction(keys: [Action; 4], is_down: impl Fn(Action) -> bool) -> Vec2 {
    let [left, right, up, down] = keys.map(|key| f32::from(is_down(key)));
    vec2(right - left, down - up)
}

pub fn frame_seconds(ctx: &Context) -> f32 {
    ctx.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS)
}
