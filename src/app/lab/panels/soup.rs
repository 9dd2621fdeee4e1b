//! The soup's drawer.

use eframe::egui::{Slider, Ui};
use terra_life::format::{Notes, Pattern};
use terra_life::{Rect, Universe, soup_under};

use super::note;
use crate::app::lab::Lab;
use crate::app::shell::Shell;
use crate::app::widgets::primary_button;
use crate::platform::fresh_seed;

const MAX_SIDE: u32 = 4096;

pub struct Form {
    side: u32,
    percent: u8,
}

impl Default for Form {
    fn default() -> Self {
        Self { side: 64, percent: 50 }
    }
}

impl Lab {
    pub(super) fn show_soup(&mut self, ui: &mut Ui, shell: &mut Shell) {
        note(ui, "Random cells. Most of Life's objects were first seen in what a soup leaves behind.");
        let (form, selected) = (&mut self.forms.soup, self.document.selected_area());
        ui.add(Slider::new(&mut form.percent, 1..=100).suffix("%").text("Density"));
        ui.add(Slider::new(&mut form.side, 4..=MAX_SIDE).logarithmic(true).text("Side"));
        let (side, density) = (form.side, f64::from(form.percent) / 100.0);
        ui.horizontal(|ui| {
            if ui.add(primary_button("New soup")).clicked() {
                self.offer_soup(side, density, shell);
            }
            let fill = ui.add_enabled(selected.is_some(), eframe::egui::Button::new("Fill the selection"));
            match selected.filter(|_| fill.clicked()) {
                Some(area) if area.width.max(area.height) > MAX_SIDE.into() => {
                    shell.warn(format!("A soup has at most {MAX_SIDE} cells a side. Select less."));
                }
                Some(area) => {
                    self.document.fill(area, &soup_under(self.universe().automaton(), area, density, fresh_seed()))
                }
                None => {}
            }
        });
    }

    /// The same soup as `terra life soup` makes from the figures in its comment.
    fn offer_soup(&self, side: u32, density: f64, shell: &mut Shell) {
        let (rule, grid, seed) = (self.universe().automaton(), self.universe().topology(), fresh_seed());
        let [width, height] = [grid.width(), grid.height()].map(|limit| side.min(limit.unwrap_or(side)));
        let area = Rect::new(-i64::from(width / 2), -i64::from(height / 2), width.into(), height.into());
        let mut notes = Notes::named("Soup");
        notes.comments.push(format!("{width}x{height}, density {density}, seed {seed}"));
        let pattern =
            Pattern::new(Universe::of_states(soup_under(rule, area, density, seed), rule.clone(), grid), notes);
        Self::offer(pattern, f64::from(side) / 4.0, shell, |_| {});
    }
}
