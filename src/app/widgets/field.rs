//! The field for a line of text.

use eframe::egui::{Align2, TextEdit};

/// Its text keeps to the middle of a field that is as high as a finger.
pub fn text_field(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).align(Align2::LEFT_CENTER)
}
