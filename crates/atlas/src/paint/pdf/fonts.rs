//! The glyphs that a PDF uses, as fonts of its own making. So any font of the system's can go in, and only as much of it as is needed.

use std::collections::BTreeMap;

use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Rect, Ref, Str};
use resvg::tiny_skia::Transform;

use super::drawing::trace;
use super::writer::{Writer, name};
use crate::fonts::Face;
use crate::paint::lettering::Glyph;

/// A glyph is drawn this many units to the em.
pub(super) const EM: f32 = 1_000.0;
const GLYPHS_A_FONT: usize = 256;

#[derive(Default)]
pub(super) struct Fonts {
    fonts: Vec<Vec<Glyph>>,
    /// For the address of a face, a glyph of it and its letters: the font, and the code in that.
    codes: BTreeMap<(usize, u32, String), (usize, u8)>,
}

impl Fonts {
    /// The font and the code of a glyph, and its advance as that font has it.
    pub fn code(&mut self, glyph: &Glyph) -> (usize, u8, f32) {
        let key = (std::ptr::from_ref::<Face>(glyph.face).addr(), glyph.id, glyph.letters.clone());
        let (font, code) = *self.codes.entry(key).or_insert_with(|| {
            let has_room = |font: &Vec<Glyph>| font.len() < GLYPHS_A_FONT && std::ptr::eq(font[0].face, glyph.face);
            let font = self.fonts.iter().position(has_room).unwrap_or(self.fonts.len());
            self.fonts.resize_with(self.fonts.len().max(font + 1), Vec::new);
            self.fonts[font].push(glyph.clone());
            (font, (self.fonts[font].len() - 1) as u8)
        });
        (font, code, self.fonts[font][usize::from(code)].advance)
    }

    pub fn write(self, writer: &mut Writer) -> Vec<Ref> {
        self.fonts.iter().map(|glyphs| write_font(glyphs, writer)).collect()
    }
}

fn write_font(glyphs: &[Glyph], writer: &mut Writer) -> Ref {
    let (id, letters) = (writer.new_id(), writer.new_id());
    let drawings: Vec<_> = glyphs.iter().map(|glyph| write_glyph(glyph, writer)).collect();
    let names: Vec<_> = (0..glyphs.len()).map(|code| name('g', code)).collect();

    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
    let mut map = UnicodeCmap::<u8>::new(Name(b"Letters"), system);
    for (code, glyph) in (0..=u8::MAX).zip(glyphs).filter(|(_, glyph)| !glyph.letters.is_empty()) {
        map.pair_with_multiple(code, glyph.letters.chars());
    }
    writer.pdf.cmap(letters, &map.finish());

    let mut font = writer.pdf.type3_font(id);
    font.bbox(Rect::new(-EM, -EM / 2.0, 2.0 * EM, 1.5 * EM))
        .matrix([1.0 / EM, 0.0, 0.0, 1.0 / EM, 0.0, 0.0])
        .to_unicode(letters);
    font.first_char(0).last_char((glyphs.len() - 1) as u8).widths(glyphs.iter().map(|glyph| glyph.advance * EM));
    font.encoding_custom().differences().consecutive(0, names.iter().map(|name| Name(name)));
    font.char_procs().pairs(names.iter().map(|name| Name(name)).zip(drawings));
    font.finish();
    id
}

fn write_glyph(glyph: &Glyph, writer: &mut Writer) -> Ref {
    let outline = glyph.face.outline(glyph.id).and_then(|outline| outline.transform(Transform::from_scale(EM, -EM)));
    let bounds = outline.as_ref().map(|outline| outline.bounds());
    let [left, low, right, high] = bounds.map_or([0.0; 4], |it| [it.left(), it.top(), it.right(), it.bottom()]);
    let mut content = Content::new();
    content.start_shape_glyph(glyph.advance * EM, left.floor(), low.floor(), right.ceil(), high.ceil());
    if let Some(outline) = outline {
        trace(&mut content, &outline);
        content.fill_nonzero();
    }
    let id = writer.new_id();
    writer.pdf.stream(id, &content.finish());
    id
}
