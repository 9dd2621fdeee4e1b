//! A line of text as a shape.

use ab_glyph::{Font, FontRef, OutlineCurve};
use resvg::tiny_skia::{Path, PathBuilder};

use super::marks::{Point, Stamp};

/// The height of a capital letter, for a size of 1.
const CAPITAL_HEIGHT: f32 = 0.73;

#[derive(Clone, Copy)]
pub(super) struct Lettering {
    /// In pixels.
    pub size: f32,
    /// Extra room between letters, for a size of 1.
    pub spacing: f32,
    pub italic: bool,
}

impl Lettering {
    pub fn width(self, text: &str) -> f32 {
        self.lay_out(text, |_, _| {})
    }

    /// The text with its middle at `centre`.
    pub fn shape(self, text: &str, centre: Point) -> Option<Path> {
        let font = self.font();
        let (left, baseline) = (centre.0 - self.width(text) / 2.0, centre.1 + self.size * CAPITAL_HEIGHT / 2.0);
        let mut path = PathBuilder::new();
        self.lay_out(text, |glyph, offset| {
            let stamp = Stamp { at: (left + offset, baseline), size: self.pixels_a_font_unit(&font) };
            font.outline(glyph)
                .iter()
                .flat_map(|outline| &outline.curves)
                .for_each(|curve| trace(&mut path, stamp, curve));
        });
        path.finish()
    }

    /// Calls `place` with each glyph and its offset from the left, and returns the whole width.
    fn lay_out(self, text: &str, mut place: impl FnMut(ab_glyph::GlyphId, f32)) -> f32 {
        let font = self.font();
        let scale = self.pixels_a_font_unit(&font);
        let (mut offset, mut last) = (0.0, None);
        for glyph in text.chars().map(|letter| font.glyph_id(if letter.is_control() { ' ' } else { letter })) {
            offset += last.map_or(0.0, |last| font.kern_unscaled(last, glyph) * scale + self.spacing * self.size);
            place(glyph, offset);
            (offset, last) = (offset + font.h_advance_unscaled(glyph) * scale, Some(glyph));
        }
        offset
    }

    fn pixels_a_font_unit(self, font: &FontRef<'_>) -> f32 {
        self.size / font.units_per_em().expect("the built-in font has a size")
    }

    fn font(self) -> FontRef<'static> {
        let file = if self.italic { dejavu::serif_condensed::italic() } else { dejavu::serif_condensed::regular() };
        FontRef::try_from_slice(file).expect("the built-in font is whole")
    }
}

fn trace(path: &mut PathBuilder, stamp: Stamp, curve: &OutlineCurve) {
    let place = |point: &ab_glyph::Point| stamp.place((point.x, -point.y));
    // A TrueType font has no cubic curves, so the last arm is never more than a fallback.
    let (start, toward, end) = match curve {
        OutlineCurve::Line(start, end) => (place(start), None, place(end)),
        OutlineCurve::Quad(start, toward, end) | OutlineCurve::Cubic(start, toward, _, end) => {
            (place(start), Some(place(toward)), place(end))
        }
    };
    if path.last_point().is_none_or(|last| (last.x, last.y) != start) {
        path.move_to(start.0, start.1);
    }
    match toward {
        Some(toward) => path.quad_to(toward.0, toward.1, end.0, end.1),
        None => path.line_to(end.0, end.1),
    }
}
