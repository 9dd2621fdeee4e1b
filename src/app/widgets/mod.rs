//! The controls that all three modes share.

mod buttons;
mod dialog_keys;
mod gauges;
mod panels;
mod rows;
mod seed;

pub use buttons::{
    ICON_BUTTON_SIDE, IconButton, PRIMARY_BUTTON_SIZE, ToolButton, paint_face, primary_button, segmented,
};
pub use dialog_keys::{closed_by_escape, default_button, take_press};
pub use gauges::{LineGraph, Meter};
pub use panels::{glass, modal, panel, panels_over};
pub use rows::{paint_row_words, row_button};
pub use seed::SeedField;
