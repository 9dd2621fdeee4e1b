//! A line of text as glyphs, set straight or along a curve.

use harfrust::{Buffer, Feature, ShapeOptions, ShaperFont, Tag};
use resvg::tiny_skia::{Path, PathBuilder, Transform};

use super::course::Course;
use super::marks::Point;
use crate::fonts::{Face, is_unseen};

/// The height of a capital letter, for a size of 1.
pub(super) const CAPITAL_HEIGHT: f32 = 0.73;

#[derive(Clone, Copy)]
pub(super) struct Lettering {
    /// In pixels.
    pub size: f32,
    /// Extra room between letters, for a size of 1.
    pub spacing: f32,
    pub italic: bool,
}

/// Lengths here are in ems.
#[derive(Clone)]
pub(super) struct Glyph {
    pub face: &'static Face,
    pub id: u32,
    /// The letters that it stands for; none if an earlier glyph stands for them too.
    pub letters: String,
    pub advance: f32,
    /// From the start of the line's baseline.
    pub offset: Point,
}

/// Text that has been set, and has yet to be put anywhere.
pub(super) struct Line {
    text: String,
    pub size: f32,
    pub glyphs: Vec<Glyph>,
    /// In pixels.
    pub width: f32,
}

/// Text in its place.
pub(super) struct Writing {
    pub text: String,
    pub size: f32,
    /// Each with the start of its baseline, and the way that the baseline runs.
    pub glyphs: Vec<(Glyph, Point, Point)>,
}

impl Lettering {
    pub fn width(self, text: &str) -> f32 {
        self.set(text).width
    }

    /// Lines no wider than `room`. A word that is wider by itself is cut.
    pub fn wrapped(self, text: &str, room: f32) -> Vec<String> {
        let (mut lines, mut left, space) = (Vec::<String>::new(), 0.0, self.width(" "));
        for word in text.split(' ').flat_map(|word| self.cut_to_fit(word, room)) {
            let width = self.width(word);
            match lines.last_mut().filter(|_| space + width <= left) {
                Some(line) => {
                    line.extend([" ", word]);
                    left -= space + width;
                }
                None if word.is_empty() => {}
                None => {
                    lines.push(word.into());
                    left = room - width;
                }
            }
        }
        lines
    }

    fn cut_to_fit(self, word: &str, room: f32) -> Vec<&str> {
        let ends = word.char_indices().skip(1).map(|(end, _)| end);
        let is_too_wide = word.len() as f32 * self.size > room && self.width(word) > room;
        match is_too_wide.then(|| ends.take_while(|&end| self.width(&word[..end]) <= room).last()).flatten() {
            Some(end) => [vec![&word[..end]], self.cut_to_fit(&word[end..], room)].concat(),
            None => vec![word],
        }
    }

    pub fn set(self, text: &str) -> Line {
        let text: String = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        let (mut glyphs, mut width, mut gap) = (Vec::new(), 0.0, 0.0);
        for (face, run) in runs(&text, self.italic) {
            // Room between the letters of a script that joins them would break its words.
            let spacing = if std::ptr::eq(face, Face::usual(self.italic)) { self.spacing } else { 0.0 };
            for glyph in shape(face, run) {
                width += if glyph.advance > 0.0 { std::mem::replace(&mut gap, spacing) } else { 0.0 };
                let offset = (width + glyph.offset.0, glyph.offset.1);
                width += glyph.advance;
                glyphs.push(Glyph { offset, ..glyph });
            }
        }
        Line { text, size: self.size, glyphs, width: width * self.size }
    }
}

/// The stretches of a text that are each in one font.
fn runs(text: &str, italic: bool) -> Vec<(&'static Face, &str)> {
    let usual = Face::usual(italic);
    let face_of = |letter| Face::with_letter(letter, italic).unwrap_or(usual);
    let mut starts: Vec<(&Face, usize)> = Vec::new();
    for (start, letter) in text.char_indices() {
        let current = starts.last().map_or(usual, |&(face, _)| face);
        // A space between two words of one script stays with them, so that they keep their order from right to left.
        let next = || text[start..].chars().find(|&letter| !is_unseen(letter)).map(face_of);
        let face = match is_unseen(letter) {
            true if letter != ' ' || current.has(' ') && next().is_some_and(|next| std::ptr::eq(next, current)) => {
                current
            }
            _ => face_of(letter),
        };
        if starts.is_empty() || !std::ptr::eq(face, current) {
            starts.push((face, start));
        }
    }
    let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([text.len()]);
    starts.iter().zip(ends).map(|(&(face, start), end)| (face, &text[start..end])).collect()
}

/// From left to right, each with its offset from where the last one ends.
fn shape(face: &'static Face, text: &str) -> Vec<Glyph> {
    let mut buffer = Buffer::new();
    buffer.push_str(text);
    buffer.guess_segment_properties();
    // Letters that are spaced out must not be tied in pairs.
    let features = [Feature::new(Tag::new(b"liga"), 0, ..)];
    if harfrust::shape(&ShaperFont::new(&face.shaper), &mut buffer, ShapeOptions::new().features(&features)).is_err() {
        return Vec::new();
    }
    let clusters: Vec<_> = buffer.glyph_infos().iter().map(|info| info.cluster as usize).collect();
    let letters = |index: usize| {
        let start = clusters[index];
        let end = clusters.iter().copied().filter(|&other| other > start).min().unwrap_or(text.len());
        if clusters[..index].last() == Some(&start) { "" } else { &text[start..end] }
    };
    let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).enumerate();
    let glyph = |(index, (info, place)): (usize, (&harfrust::GlyphInfo, &harfrust::GlyphPosition))| Glyph {
        face,
        id: info.glyph_id,
        letters: letters(index).into(),
        advance: place.x_advance as f32 / face.em,
        offset: (place.x_offset as f32 / face.em, -place.y_offset as f32 / face.em),
    };
    glyphs.map(glyph).collect()
}

impl Line {
    /// From the start of its baseline.
    pub fn from(&self, (x, y): Point) -> Writing {
        let place = |glyph: &Glyph| {
            (glyph.clone(), (x + glyph.offset.0 * self.size, y + glyph.offset.1 * self.size), (1.0, 0.0))
        };
        Writing { text: self.text.clone(), size: self.size, glyphs: self.glyphs.iter().map(place).collect() }
    }

    /// With its middle at a point.
    pub fn around(&self, (x, y): Point) -> Writing {
        self.from((x - self.width / 2.0, y + self.size * CAPITAL_HEIGHT / 2.0))
    }

    /// How far along it the middle of a glyph is, in pixels.
    pub fn middle_of(&self, glyph: &Glyph) -> f32 {
        (glyph.offset.0 + glyph.advance / 2.0) * self.size
    }

    /// With its middle line on a course that is as long as it is.
    pub fn along(&self, course: &Course) -> Writing {
        let place = |glyph: &Glyph| {
            let (middle, heading) =
                (course.at(self.middle_of(glyph)), course.heading(self.middle_of(glyph), self.size));
            let (back, down) = (glyph.advance / 2.0 * self.size, (CAPITAL_HEIGHT / 2.0 + glyph.offset.1) * self.size);
            let start =
                (middle.0 - back * heading.0 - down * heading.1, middle.1 - back * heading.1 + down * heading.0);
            (glyph.clone(), start, heading)
        };
        Writing { text: self.text.clone(), size: self.size, glyphs: self.glyphs.iter().map(place).collect() }
    }
}

impl Writing {
    pub fn shape(&self) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (glyph, (x, y), heading) in &self.glyphs {
            let (along, across) = (heading.0 * self.size, heading.1 * self.size);
            let placing = Transform::from_row(along, across, -across, along, *x, *y);
            glyph
                .face
                .outline(glyph.id)
                .and_then(|outline| outline.transform(placing))
                .iter()
                .for_each(|outline| path.push_path(outline));
        }
        path.finish()
    }
}
