//! How a picture of the map should look.

use std::fmt;
use std::str::FromStr;

use super::furniture::figure;
use super::paper::Paper;
use crate::Error;
use crate::size::{MAX_PAINTED_PIXELS, MAX_PICTURE_SIDE};

/// With no scale given, a picture is made about this wide or tall, which on parchment fills A4 or Letter paper at 300 dots
/// an inch. Its cells are no larger than the usual scale of its style.
const USUAL_SIDE: u32 = 3072;
const PAINTED_SCALE: u32 = 8;
const PARCHMENT_SCALE: u32 = 32;

/// The manner of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// In colour, as the window shows it.
    #[default]
    Painted,
    /// Ink on parchment, with a frame, a compass and a scale bar, for print.
    Parchment,
}

/// The shape of a grid laid over the map, for play at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridShape {
    /// Squares.
    Square,
    /// Hexagons with a point at the top, in rows.
    Hex,
    /// Hexagons with a flat top, in columns.
    FlatHex,
}

/// What a map's land and sea stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Land and sea.
    #[default]
    Land,
    /// The land is rock and the sea is floor, with no rivers or trees.
    Cave,
}

impl Theme {
    /// A mile, or in a cave what makes its usual square five feet.
    pub fn usual_cell_size(self) -> CellSize {
        match self {
            Self::Land => CellSize::default(),
            Self::Cave => CellSize { amount: 2.5, unit: "feet".into() },
        }
    }
}

/// How far it is across a cell, such as `2 km` or `0.5 leagues`.
#[derive(Clone, Debug, PartialEq)]
pub struct CellSize {
    pub(super) amount: f64,
    pub(super) unit: String,
}

impl Default for CellSize {
    fn default() -> Self {
        Self { amount: 1.0, unit: "mile".into() }
    }
}

impl CellSize {
    /// So many cells as a distance, such as `14 miles`.
    pub(crate) fn distance(&self, cells: f64) -> String {
        let amount = cells * self.amount;
        let parts = [1.0, 10.0, 100.0].into_iter().find(|parts| amount * parts >= 3.0).unwrap_or(1e3);
        let amount = (amount * parts).round() / parts;
        format!("{} {}", figure(amount), if amount == 1.0 { self.unit.clone() } else { self.units() })
    }

    /// The unit as a scale bar names it.
    pub(super) fn units(&self) -> String {
        const REGULAR: [&str; 9] = ["mile", "league", "metre", "meter", "yard", "furlong", "pace", "hour", "day"];
        match self.unit.as_str() {
            "foot" => "feet".into(),
            unit if REGULAR.iter().any(|word| unit.ends_with(word)) => format!("{unit}s"),
            unit => unit.into(),
        }
    }
}

impl FromStr for CellSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let (amount, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
        match amount.parse() {
            Ok(amount @ 0.001..=1e6)
                if unit.trim().starts_with(char::is_alphabetic) && !unit.contains(char::is_numeric) =>
            {
                Ok(Self { amount, unit: unit.trim().into() })
            }
            _ => Err(Error::NotACellSize),
        }
    }
}

impl fmt::Display for CellSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.amount, self.unit)
    }
}

/// Everything that can be chosen about how a map is shown, in a picture or any other file. Start from the default and change what you need.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Painting {
    /// Painted or parchment.
    pub style: Style,
    /// Pixels a cell. Left out, it suits the map's size.
    pub scale: Option<u32>,
    /// Leaves the names out, as for the players' copy.
    pub unnamed: bool,
    /// A grid over the map.
    pub grid: Option<GridShape>,
    /// Cells across a square or hexagon of the grid. Left out, it suits the map's size.
    pub grid_size: Option<u32>,
    /// Written in a corner, unless it is empty.
    pub title: String,
    /// Written on a strip under the map, unless it is empty.
    pub story: String,
    /// What the scale bar and the gazetteer measure in.
    pub cell_size: CellSize,
    /// Writes each square's or hexagon's column and row in it.
    pub grid_numbers: bool,
    /// Land and sea, or a cave.
    pub theme: Theme,
    /// The paper that a PNG or a PDF is fitted to, in place of a scale. Left out, a PDF is A4.
    pub paper: Option<Paper>,
    /// Puts the gazetteer after the map in a PDF.
    pub gazetteer: bool,
    /// The side of a Tiled tile in pixels. Left out, it is 16.
    pub tile_size: Option<u32>,
}

impl Painting {
    /// Pixels a cell for a map of this size, or an error if the picture would be past the limit.
    pub fn scale_for(&self, (width, height): (u32, u32)) -> Result<u32, Error> {
        let longer = width.max(height);
        let largest = ((MAX_PAINTED_PIXELS / (u64::from(width) * u64::from(height))).isqrt() as u32)
            .min(MAX_PICTURE_SIDE / longer);
        match self.scale {
            None if self.style == Style::Parchment || self.theme == Theme::Cave => {
                Ok(USUAL_SIDE.div_ceil(longer).min(PARCHMENT_SCALE))
            }
            None => Ok((USUAL_SIDE / longer).clamp(1, PAINTED_SCALE)),
            Some(scale) if (1..=largest).contains(&scale) => Ok(scale),
            Some(scale) => Err(Error::ScaleTooLarge { scale, largest }),
        }
    }

    /// The same grid and scale bar on a map that was shrunk, so that each of its cells stands for several.
    pub(crate) fn for_cells_grown_by(mut self, factor: f64) -> Self {
        let chosen = self.grid_size.map(f64::from);
        let shrunk = chosen.map(|cells| (cells / factor).round().max(1.0));
        self.grid_size = shrunk.map(|cells| cells as u32);
        self.cell_size.amount *= chosen.zip(shrunk).map_or(factor, |(chosen, shrunk)| chosen / shrunk);
        self
    }
}
