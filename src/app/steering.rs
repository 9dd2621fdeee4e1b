//! The keys that move the view of a world, the same in Steward and in Sandbox.

use eframe::egui::{Context, Key, Vec2, vec2};

use super::keys::Action;
use super::scene::Camera;
use super::shell::Shell;

const PAN_POINTS_A_SECOND: f32 = 700.0;
/// The logarithm of the zoom after a second.
const ZOOM_RATE: f32 = 1.6;
const LONGEST_FRAME_SECONDS: f32 = 0.1;

pub const PAN_LEFT: Action = Action::new("view.left", "View left", Key::A);
pub const PAN_RIGHT: Action = Action::new("view.right", "View right", Key::D);
pub const PAN_UP: Action = Action::new("view.up", "View up", Key::W);
pub const PAN_DOWN: Action = Action::new("view.down", "View down", Key::S);
pub const ZOOM_IN: Action = Action::new("view.zoom_in", "Zoom in", Key::E);
pub const ZOOM_OUT: Action = Action::new("view.zoom_out", "Zoom out", Key::Q);
pub const FIT: Action = Action::new("view.fit", "Show everything", Key::Z);

pub fn steer(ctx: &Context, shell: &Shell, camera: &mut Camera) {
    let is_down = |key| shell.held(ctx, key) || shell.pressed(ctx, key);
    let pan = direction([PAN_LEFT, PAN_RIGHT, PAN_UP, PAN_DOWN], is_down);
    let zoom = f32::from(is_down(ZOOM_IN)) - f32::from(is_down(ZOOM_OUT));
    if pan != Vec2::ZERO || zoom != 0.0 {
        let seconds = ctx.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS);
        camera.pan(pan * PAN_POINTS_A_SECOND * seconds);
        camera.zoom_by((zoom * ZOOM_RATE * seconds).exp());
        ctx.request_repaint();
    }
    if shell.pressed(ctx, FIT) {
        camera.fit();
    }
}

/// Where four keys point: left, right, up and down, in that order.
pub fn direction(keys: [Action; 4], is_down: impl Fn(Action) -> bool) -> Vec2 {
    let [left, right, up, down] = keys.map(|key| f32::from(is_down(key)));
    vec2(right - left, down - up)
}
