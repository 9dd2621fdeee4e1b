//! The keys that move the view of a world, the same in Steward and in Sandbox.

use eframe::egui::{Context, Key};

use super::editor::view_input::{frame_seconds, key_slide};
use super::keys::Action;
use super::scene::Camera;
use super::shell::Shell;

/// The logarithm of the zoom after a second.
const ZOOM_RATE: f32 = 1.6;

pub const PAN_LEFT: Action = Action::new("view.left", "View left", Key::A);
pub const PAN_RIGHT: Action = Action::new("view.right", "View right", Key::D);
pub const PAN_UP: Action = Action::new("view.up", "View up", Key::W);
pub const PAN_DOWN: Action = Action::new("view.down", "View down", Key::S);
pub const ZOOM_IN: Action = Action::new("view.zoom_in", "Zoom in", Key::E);
pub const ZOOM_OUT: Action = Action::new("view.zoom_out", "Zoom out", Key::Q);
pub const FIT: Action = Action::new("view.fit", "Show everything", Key::Z);

pub fn steer(ctx: &Context, shell: &Shell, camera: &mut Camera) {
    let is_down = |key| shell.held(ctx, key) || shell.pressed(ctx, key);
    camera.pan(-key_slide(ctx, [PAN_LEFT, PAN_RIGHT, PAN_UP, PAN_DOWN], is_down));
    let zoom = f32::from(is_down(ZOOM_IN)) - f32::from(is_down(ZOOM_OUT));
    if zoom != 0.0 {
        camera.zoom_by((zoom * ZOOM_RATE * frame_seconds(ctx)).exp());
        ctx.request_repaint();
    }
    if shell.pressed(ctx, FIT) {
        camera.fit();
    }
}
