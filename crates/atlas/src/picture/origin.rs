//! The mark by which Terra knows a picture of its own when it is brought back.

use std::io::Cursor;

/// What Terra wrote a PNG as.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Painting,
    Heights,
}

impl Origin {
    /// The keyword of the PNG's text that holds it.
    pub const KEYWORD: &str = "Software";

    pub fn text(self) -> &'static str {
        match self {
            Self::Painting => "Terra (map)",
            Self::Heights => "Terra (heights)",
        }
    }

    pub(super) fn of(file: &[u8]) -> Option<Self> {
        let reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
        let software = reader.info().uncompressed_latin1_text.iter().find(|text| text.keyword == Self::KEYWORD)?;
        [Self::Painting, Self::Heights].into_iter().find(|origin| origin.text() == software.text)
    }
}
