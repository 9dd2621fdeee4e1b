//! Pieces that Sandbox's dialogs and panels share.

use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::{
    Align, Color32, ComboBox, DragValue, Id, Layout, ModalResponse, RichText, Slider, TextStyle, Ui, vec2,
};
use terra_life::Rule;

use crate::app::{room, theme, widgets};

/// In the compact layout, narrower columns go one under the other.
pub const LEAST_COLUMN: f32 = 310.0;
const CAPTION_WIDTH: f32 = 84.0;
/// As tall as an icon button, so that all in a row shares one middle.
const ROW_HEIGHT: f32 = 32.0;
const ROW_GAP: f32 = 3.0;
const LONGEST_LINEAR_RANGE: f64 = 100.0;
const RULE_NAME_WIDTH: f32 = 108.0;
const RULE_TEXT_WIDTH: f32 = 126.0;
pub const RULE_PICKER_WIDTH: f32 = RULE_NAME_WIDTH + RULE_TEXT_WIDTH + 10.0;

/// How a dialog stands after a frame.
pub enum Outcome<T> {
    Open,
    Cancelled,
    Done(T),
}

impl<T> Outcome<T> {
    /// Escape, or a click beside the dialog, cancels it.
    pub fn of(dialog: ModalResponse<Self>) -> Self {
        if matches!(dialog.inner, Self::Open) && dialog.should_close() { Self::Cancelled } else { dialog.inner }
    }

    /// Hands over the result if there is one, and says whether the dialog is still open.
    pub fn then(self, take: impl FnOnce(T)) -> bool {
        match self {
            Self::Open => return true,
            Self::Cancelled => {}
            Self::Done(result) => take(result),
        }
        false
    }

    /// The row of buttons that ends a dialog. `result` is none while the main one cannot be used.
    pub fn ask(ui: &mut Ui, action: &str, result: Option<impl FnOnce() -> T>) -> Self {
        ui.add_space(ui.spacing().item_spacing.y);
        let (main, cancel) = widgets::footer(ui, |ui| {
            (ui.add_enabled(result.is_some(), widgets::primary_button(action)), ui.button("Cancel"))
        });
        match result {
            Some(result) if main.clicked() => Self::Done(result()),
            _ if cancel.clicked() => Self::Cancelled,
            _ => Self::Open,
        }
    }
}

/// Controls with a caption at their left.
pub fn row<R>(ui: &mut Ui, caption: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    ui.spacing_mut().item_spacing.y = if room::is_compact(ui) { 2.0 * ROW_GAP } else { ROW_GAP };
    widgets::flow(ui, |ui| {
        // A narrow line has no room for an indent alone.
        if !caption.is_empty() || !room::is_compact(ui) {
            let size = vec2(CAPTION_WIDTH, ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                ui.label(theme::caption(caption));
            });
        }
        controls(ui)
    })
}

/// For a drop-down list that should not scroll, where the window allows.
pub fn list_height(ui: &Ui) -> f32 {
    ui.content_rect().height() * if room::is_compact(ui) { 0.45 } else { 1.0 }
}

/// A slider and a field for the same number, each with a name for a screen reader. A long range is logarithmic.
pub fn number<T: Numeric>(ui: &mut Ui, name: &str, value: &mut T, range: RangeInclusive<T>, unit: &str) -> bool {
    let is_long = range.end().to_f64() > LONGEST_LINEAR_RANGE;
    let slider = Slider::new(value, range.clone()).logarithmic(is_long).show_value(false).trailing_fill(true);
    let slid = ui.add(slider).accessible_name(format!("{name} slider")).changed();
    slid | ui.add(DragValue::new(value).range(range).suffix(unit)).accessible_name(name).changed()
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    let text = text.into();
    if ui.layout().main_wrap {
        let galley = ui.painter().layout_no_wrap(text.clone(), TextStyle::Small.resolve(ui.style()), theme::MUTED);
        widgets::keep_together(ui, galley.size().x);
        if ui.cursor().left() <= ui.max_rect().left() {
            ui.set_row_height(galley.size().y);
        }
    }
    ui.label(RichText::new(text).small().weak());
}

/// A list of the named worlds, and a field for any other rule. Says whether the user chose another.
pub fn rule_picker(ui: &mut Ui, name: &str, rule: &mut Rule) -> bool {
    let before = *rule;
    widgets::keep_together(ui, RULE_PICKER_WIDTH);
    let known = Rule::NAMED.iter().find(|(_, named)| named == rule).map_or("Your own", |(name, _)| name);
    let list = ComboBox::from_id_salt(name).width(RULE_NAME_WIDTH).height(ui.content_rect().height() * 0.45);
    let list = list.truncate().selected_text(known).show_ui(ui, |ui| {
        for &(name, named) in Rule::NAMED {
            ui.selectable_value(rule, named, name).on_hover_text(named.to_string());
        }
    });
    list.response.accessible_name(format!("{name} by name"));

    // Half-typed text is kept here until the field is left, since most of it is no rule yet.
    let id = Id::unique(("rule being typed", name));
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| rule.to_string());
    let colour = if text.parse::<Rule>().is_ok() { theme::TEXT } else { theme::BAD };
    let field =
        ui.add(widgets::text_field(&mut text).desired_width(RULE_TEXT_WIDTH).text_color(colour)).accessible_name(name);
    match text.parse() {
        Ok(typed) if field.lost_focus() => *rule = typed,
        Err(error) => field.show_tooltip_text(error.to_string()),
        Ok(_) => {}
    }
    let is_typing = field.has_focus();
    ui.data_mut(|data| if is_typing { _ = data.insert_temp(id, text) } else { data.remove::<String>(id) });
    *rule != before
}

/// A patch of colour that can stand in a line of text.
pub fn swatch(colour: Color32) -> RichText {
    RichText::new("    ").background_color(colour)
}
