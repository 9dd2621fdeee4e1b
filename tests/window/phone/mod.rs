//! The compact layout on touch screens: that every screen fits, and that a finger alone can do the work.

mod finger;
mod fit;
mod lab;
pub mod pictures;
mod sandbox;
mod shell;
mod steward;
mod voyage;

use eframe::egui::{Vec2, vec2};

/// A phone, a small one, one that lies down, and a tablet.
pub const TOUCH_SCREENS: [Vec2; 4] = [vec2(390.0, 844.0), vec2(360.0, 640.0), vec2(844.0, 390.0), vec2(820.0, 1180.0)];
