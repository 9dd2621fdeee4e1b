//! The controls that all three modes share.

mod buttons;
mod dialog;
mod dialog_keys;
mod docks;
mod field;
mod gauges;
mod panels;
mod rows;
mod scrolling;
mod seed;
mod segmented;

pub use buttons::{
    ICON_BUTTON_SIDE, IconButton, PRIMARY_BUTTON_SIZE, ToolButton, icon_button_side, link, paint_face, primary_button,
};
pub use dialog::{grid, has_room_for_columns, modal, side_by_side};
pub use dialog_keys::{closed_by_escape, default_button, take_press};
pub use docks::{
    USUAL_SHEET_SHARE, closable_row, plain_sheet, sheet, title_row, tool_grid, tool_grid_height, toolbar, top_bar,
};
pub use field::text_field;
pub use gauges::{LineGraph, Meter};
pub use panels::{card_column, glass, panel, panels_over, set_panel_width};
pub use rows::{bar_title, menu_grid, paint_line, paint_row_words, row_button, row_size};
pub use scrolling::{chips, flow, footer, keep_together, lone_footer};
pub use seed::SeedField;
pub use segmented::segmented;
