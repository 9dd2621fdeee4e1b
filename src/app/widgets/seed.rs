//! The field for a seed.

use eframe::egui::{RichText, Ui};
use terra_life::parse_generations;

use super::text_field;
use crate::app::theme;

pub struct SeedField {
    text: String,
}

impl SeedField {
    pub fn new(seed: u64) -> Self {
        Self { text: seed.to_string() }
    }

    /// `None` while the text is no seed. It is read as `--seed` is.
    pub fn seed(&self) -> Option<u64> {
        let text = self.text.trim();
        parse_generations(text.strip_prefix('+').unwrap_or(text)).ok()?.try_into().ok()
    }

    pub fn show(&mut self, ui: &mut Ui, width: f32) {
        let colour = if self.seed().is_some() { theme::TEXT } else { theme::BAD };
        ui.add(text_field(&mut self.text).desired_width(width).text_color(colour)).accessible_name("Seed");
    }

    /// Says what is wrong, if anything is.
    pub fn show_complaint(&self, ui: &mut Ui) {
        if self.seed().is_none() {
            let complaint = format!("A seed is a whole number from 0 to {}.", u64::MAX);
            ui.label(RichText::new(complaint).small().color(theme::BAD));
        }
    }
}
