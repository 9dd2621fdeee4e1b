//! Paper, and how a map is laid on it. Lengths here are in millimetres.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Error;
use crate::size::{MAX_PAINTED_PIXELS, MAX_PICTURE_SIDE};

pub(super) const INCH: f32 = 25.4;
/// What each sheet of a map on several shares with the next, to glue along.
const OVERLAP: f32 = 10.0;
const SIDES: RangeInclusive<f32> = 50.0..=5_000.0;
const NARROWEST_MAP: f32 = 20.0;

/// A size of paper, such as `A3`, `letter` or `600x900mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaperSize {
    short: f32,
    long: f32,
}

impl PaperSize {
    /// The sizes that have names.
    pub const NAMED: &[(&str, Self)] = &[
        ("A4", Self { short: 210.0, long: 297.0 }),
        ("A3", Self { short: 297.0, long: 420.0 }),
        ("A2", Self { short: 420.0, long: 594.0 }),
        ("A1", Self { short: 594.0, long: 841.0 }),
        ("A0", Self { short: 841.0, long: 1189.0 }),
        ("A5", Self { short: 148.0, long: 210.0 }),
        ("A6", Self { short: 105.0, long: 148.0 }),
        ("Letter", Self { short: 8.5 * INCH, long: 11.0 * INCH }),
        ("Legal", Self { short: 8.5 * INCH, long: 14.0 * INCH }),
        ("Tabloid", Self { short: 11.0 * INCH, long: 17.0 * INCH }),
    ];

    /// The width and the height of the pages of a gazetteer that follows a map on this paper.
    pub(super) fn for_reading(self, is_wide: bool) -> (f32, f32) {
        if (148.0..=300.0).contains(&self.short) && self.long <= 450.0 {
            self.turned(is_wide)
        } else {
            Self::default().turned(false)
        }
    }

    fn turned(self, is_wide: bool) -> (f32, f32) {
        if is_wide { (self.long, self.short) } else { (self.short, self.long) }
    }
}

/// A4.
impl Default for PaperSize {
    fn default() -> Self {
        Self::NAMED[0].1
    }
}

impl FromStr for PaperSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_lowercase();
        if let Some(&(_, size)) = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text)) {
            return Ok(size);
        }
        let mut units = [("mm", 1.0), ("cm", 10.0), ("in", INCH)].into_iter();
        let (sides, unit) =
            units.find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit))).ok_or(Error::NotAPaper)?;
        let side =
            |text: &str| text.trim().parse().ok().map(|side: f32| side * unit).filter(|side| SIDES.contains(side));
        let (one, other) =
            sides.split_once(['x', '×']).and_then(|(one, other)| side(one).zip(side(other))).ok_or(Error::NotAPaper)?;
        Ok(Self { short: one.min(other), long: one.max(other) })
    }
}

impl fmt::Display for PaperSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, size)| size == self) {
            Some((name, _)) => formatter.write_str(name),
            None => write!(formatter, "{}x{}mm", self.short, self.long),
        }
    }
}

/// What a map is printed on. It is turned to suit the map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Paper {
    /// The size of a sheet.
    pub size: PaperSize,
    /// Dots an inch, from 30 to 1200.
    pub dpi: u32,
    /// The blank edge of a sheet, in millimetres.
    pub margin: f32,
    /// How many sheets across and down a PDF spreads the map over, each from 1 to 20.
    pub sheets: (u32, u32),
}

/// One sheet of A4 at 300 dots an inch, with a margin of 10 mm.
impl Default for Paper {
    fn default() -> Self {
        Self { size: PaperSize::default(), dpi: 300, margin: 10.0, sheets: (1, 1) }
    }
}

impl Paper {
    /// The reason that it cannot be printed on, if there is one.
    pub fn check(&self) -> Result<(), Error> {
        let [wide, tall] = [true, false]
            .map(|is_wide| <[f32; 2]>::from(self.room(is_wide)).map(|side| self.dots(side + 2.0 * self.margin)));
        let is_too_large = |[width, height]: [f32; 2]| {
            width * height > MAX_PAINTED_PIXELS as f32 || width.max(height) > MAX_PICTURE_SIDE as f32
        };
        Err(Error::Paper(match () {
            () if !(30..=1200).contains(&self.dpi) => "paper takes from 30 to 1200 dots an inch",
            () if ![self.sheets.0, self.sheets.1].iter().all(|count| (1..=20).contains(count)) => {
                "a map is spread over 1 to 20 sheets each way"
            }
            () if !(0.0..=(self.size.short - NARROWEST_MAP) / 2.0).contains(&self.margin) => {
                "the margin must be 0 mm or more, and leave 20 mm of the paper for the map"
            }
            () if is_too_large(wide) || is_too_large(tall) => {
                "that is over 1,000 million dots, or 65,535 along a side; use fewer dots an inch, or less paper"
            }
            () => return Ok(()),
        }))
    }

    pub(super) fn dots(&self, length: f32) -> f32 {
        length / INCH * self.dpi as f32
    }

    /// The width and the height of a sheet.
    pub(super) fn sheet(&self, is_wide: bool) -> (f32, f32) {
        self.size.turned(is_wide)
    }

    /// From a place on one sheet to the same place on the next, across and down.
    pub(super) fn pitch(&self, is_wide: bool) -> (f32, f32) {
        <[f32; 2]>::from(self.sheet(is_wide)).map(|side| side - 2.0 * self.margin - OVERLAP).into()
    }

    /// What all the sheets have for the map.
    pub(super) fn room(&self, is_wide: bool) -> (f32, f32) {
        let (across, down) = self.pitch(is_wide);
        (across * self.sheets.0 as f32 + OVERLAP, down * self.sheets.1 as f32 + OVERLAP)
    }

    /// Whether a map of this width and height is larger on sheets that lie on their long side.
    pub(super) fn lies_wide_for(&self, (width, height): (f32, f32)) -> bool {
        let scale = |is_wide| (self.room(is_wide).0 / width).min(self.room(is_wide).1 / height);
        scale(true) > scale(false)
    }
}
