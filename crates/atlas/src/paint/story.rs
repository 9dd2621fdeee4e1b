//! A few sentences on a strip of parchment, to go under a map.

use resvg::tiny_skia::{Color, Pixmap};

use super::lettering::Lettering;
use super::marks::Marks;
use super::parchment::{INK, PAPER};
use crate::palette::bytes;

/// The size of the letters and of the margin, as shares of the strip's width.
const LETTER_SIZE: f32 = 1.0 / 56.0;
const MARGIN: f32 = 1.0 / 28.0;
const LINE_SPACING: f32 = 1.45;

/// `None` if there is nothing to tell.
pub(super) fn strip(story: &str, width: u32) -> Option<Pixmap> {
    let (room, margin) = (width as f32, width as f32 * MARGIN);
    let lettering = Lettering { size: room * LETTER_SIZE, spacing: 0.0, italic: false };
    let lines = lettering.wrapped(story, room - 4.0 * margin);
    let pitch = lettering.size * LINE_SPACING;
    let height = 2.0 * margin + pitch * lines.len().checked_sub(1)? as f32 + lettering.size;
    let mut marks = Marks::default();
    for (index, line) in lines.iter().enumerate() {
        let middle = (room / 2.0, margin + lettering.size / 2.0 + pitch * index as f32);
        marks.write(lettering.set(line).around(middle), INK);
    }
    let mut strip = Pixmap::new(width, height as u32)?;
    let [red, green, blue] = bytes(PAPER);
    strip.fill(Color::from_rgba8(red, green, blue, u8::MAX));
    marks.draw(&mut strip, (0, 0));
    Some(strip)
}
