//! The part of the New world dialog that gives a map its climate.

use eframe::egui::{Checkbox, ComboBox, DragValue, Ui};
use terra_atlas::Wind;

use super::form;
use crate::app::widgets;
use crate::words::capitalised;

/// What the checkbox starts with: from tundra down to jungle.
const FIRST_LATITUDES: (f64, f64) = (62.0, 8.0);
const WIND_WIDTH: f32 = 175.0;
const NATURAL_WINDS: &str = "As on Earth";

/// What the user has chosen in place of the source's own.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Climate {
    pub latitudes: Option<(f64, f64)>,
    pub wind: Option<Wind>,
}

impl Climate {
    /// `usual` are the source's own latitudes. One that has any always has a climate.
    pub fn controls(&mut self, ui: &mut Ui, usual: Option<(f64, f64)>) {
        form::row(ui, "Climate", |ui| {
            let mut is_on = self.latitudes.or(usual).is_some();
            let switch = ui.add_enabled(usual.is_none(), Checkbox::without_text(&mut is_on)).accessible_name("Climate");
            if switch.changed() {
                *self = Self { latitudes: is_on.then_some(FIRST_LATITUDES), wind: None };
            }
            let Some((mut top, mut bottom)) = self.latitudes.or(usual) else {
                return form::note(ui, "for deserts, jungles and ice");
            };
            let has_moved = latitude(ui, "Latitude of the top", &mut top);
            ui.label("to");
            if has_moved | latitude(ui, "Latitude of the bottom", &mut bottom) {
                self.latitudes = Some((top, bottom));
            }
            self.wind_picker(ui);
        });
    }

    fn wind_picker(&mut self, ui: &mut Ui) {
        let name = |wind: Option<Wind>| wind.map_or(NATURAL_WINDS.into(), |wind| capitalised(wind.name()));
        widgets::keep_together(ui, WIND_WIDTH);
        ui.label("wind");
        let list = ComboBox::from_id_salt("Wind").height(form::list_height(ui));
        let list = list.selected_text(name(self.wind)).show_ui(ui, |ui| {
            for wind in [None].into_iter().chain(Wind::ALL.map(Some)) {
                ui.selectable_value(&mut self.wind, wind, name(wind));
            }
        });
        list.response.accessible_name("Wind").on_hover_text("Where it comes from. Land behind a range is dry.");
    }
}

fn latitude(ui: &mut Ui, name: &str, degrees: &mut f64) -> bool {
    let field = DragValue::new(degrees).range(-90..=90).speed(0.5).max_decimals(0).suffix("°");
    ui.add(field).accessible_name(name).on_hover_text(format!("{name}, in degrees north. South is negative.")).changed()
}
