//! The controls that all three modes share.

mod buttons;
mod gauges;
mod panels;

pub use buttons::{IconButton, ToolButton, primary_button, segmented};
pub use gauges::{LineGraph, Meter};
pub use panels::{glass, modal, panel};
