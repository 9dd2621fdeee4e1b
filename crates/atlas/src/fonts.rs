//! The fonts that text is set in: two that are built in, and the system's for any letter that those lack.

use std::sync::LazyLock;

use resvg::tiny_skia::{Path, PathBuilder};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

pub(crate) struct Face {
    file: &'static [u8],
    index: u32,
    font: FontRef<'static>,
    pub shaper: harfrust::Font,
    /// The font's units in an em.
    pub em: f32,
}

static REGULAR: LazyLock<Face> = LazyLock::new(|| Face::built_in(dejavu::serif_condensed::regular()));
static ITALIC: LazyLock<Face> = LazyLock::new(|| Face::built_in(dejavu::serif_condensed::italic()));

impl Face {
    fn built_in(file: &'static [u8]) -> Self {
        Self::new(file, 0).expect("a built-in font is whole")
    }

    fn new(file: &'static [u8], index: u32) -> Option<Self> {
        let font = FontRef::from_index(file, index).ok()?;
        let em = f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em.max(1));
        Some(Self { file, index, font, shaper: harfrust::Font::new(file, index)?, em })
    }

    pub fn usual(italic: bool) -> &'static Self {
        if italic { &ITALIC } else { &REGULAR }
    }

    /// The first that has a letter.
    pub fn with_letter(letter: char, italic: bool) -> Option<&'static Self> {
        let built_in = [Self::usual(italic), Self::usual(!italic)].into_iter().find(|face| face.has(letter));
        built_in.or_else(|| system::face_with(letter))
    }

    pub fn has(&self, letter: char) -> bool {
        self.font.charmap().map(letter).is_some()
    }

    /// In ems, with y down. A space has none.
    pub fn outline(&self, glyph: u32) -> Option<Path> {
        let mut pen = Pen { path: PathBuilder::new(), scale: 1.0 / self.em };
        let outline = self.font.outline_glyphs().get(GlyphId::new(glyph))?;
        outline.draw(Size::unscaled(), &mut pen).ok()?;
        pen.path.finish()
    }
}

/// Whether there is a font for each letter of a text.
pub(crate) fn can_letter(text: &str) -> bool {
    text.chars().all(|letter| is_unseen(letter) || Face::with_letter(letter, false).is_some())
}

/// Whether a letter needs no glyph of its own, as a space or a joiner does not.
pub(crate) fn is_unseen(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
}

/// The file of a font of the system's that has this letter, and the font's place in it.
pub fn system_font(letter: char) -> Option<(&'static [u8], u32)> {
    system::face_with(letter).map(|face| (face.file, face.index))
}

struct Pen {
    path: PathBuilder,
    scale: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x * self.scale, -y * self.scale);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x * self.scale, -y * self.scale);
    }

    fn quad_to(&mut self, toward_x: f32, toward_y: f32, x: f32, y: f32) {
        let scale = self.scale;
        self.path.quad_to(toward_x * scale, -toward_y * scale, x * scale, -y * scale);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let scale = self.scale;
        self.path.cubic_to(
            first_x * scale,
            -first_y * scale,
            second_x * scale,
            -second_y * scale,
            x * scale,
            -y * scale,
        );
    }

    fn close(&mut self) {
        self.path.close();
    }
}

#[cfg(target_arch = "wasm32")]
mod system {
    /// A page cannot read the system's fonts.
    pub fn face_with(_: char) -> Option<&'static super::Face> {
        None
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod system {
    use std::collections::BTreeSet;
    use std::sync::{LazyLock, Mutex, PoisonError};

    use fontdb::{Database, FaceInfo, Style, Weight};
    use skrifa::{FontRef, MetadataProvider};

    use super::Face;

    struct System {
        installed: Database,
        /// Each is kept for as long as the program runs.
        loaded: Vec<&'static Face>,
        missing: BTreeSet<char>,
    }

    static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(|| {
        let mut installed = Database::new();
        installed.load_system_fonts();
        Mutex::new(System { installed, loaded: Vec::new(), missing: BTreeSet::new() })
    });

    pub fn face_with(letter: char) -> Option<&'static Face> {
        let mut system = SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
        let loaded = system.loaded.iter().copied().find(|face| face.has(letter));
        if loaded.is_some() || system.missing.contains(&letter) {
            return loaded;
        }
        let found = load(&system.installed, letter);
        match found {
            Some(face) => system.loaded.push(face),
            None => _ = system.missing.insert(letter),
        }
        found
    }

    /// The one that is most like the built-in font.
    fn load(installed: &Database, letter: char) -> Option<&'static Face> {
        let mut faces: Vec<&FaceInfo> = installed.faces().collect();
        faces.sort_by_key(|face| {
            let name = &face.post_script_name;
            (face.style != Style::Normal, face.weight.0.abs_diff(Weight::NORMAL.0), !name.contains("Serif"), name)
        });
        let read = |file: &[u8], index: u32| {
            let font = FontRef::from_index(file, index).ok()?;
            // A font of coloured pictures has the letter, but no outline of it.
            font.outline_glyphs().get(font.charmap().map(letter)?)?;
            Face::new(Vec::leak(file.to_vec()), index)
        };
        let face = faces.into_iter().find_map(|face| installed.with_face_data(face.id, read)?)?;
        Some(Box::leak(Box::new(face)))
    }
}
