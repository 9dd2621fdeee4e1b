//! The controls that all three modes share.

mod buttons;
mod gauges;
mod panels;

pub use buttons::{ICON_BUTTON_SIDE, IconButton, ToolButton, primary_button, segmented};
pub use gauges::{LineGraph, Meter};
pub use panels::{glass, modal, panel, panels_over};
