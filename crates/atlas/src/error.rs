//! What can go wrong. Each message names the cause and what to try; the caller adds the file's name.

use terra_life::format::ReadError;
use terra_world::{MAX_SIDE, MAX_YEARS, SaveError};

use crate::size::{MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE, MAX_SVG_COPIES, SVG_COPIES_AN_ELEMENT, TILE_SIZES};

const FORMATS: &str = "PNG, JPEG, GIF, WebP, BMP or SVG";

/// Why a map could not be read, made or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is of no kind that holds a map.
    #[error("it is not a picture ({FORMATS}), a .terra save or a .cells grid")]
    UnknownFile,
    /// A picture in a format, named here, that is not read.
    #[error("it looks like a {0} picture, which Terra does not read; save it as {FORMATS}")]
    UnsupportedPicture(String),
    /// A picture that could not be decoded, and why.
    #[error("the picture is damaged or cut short ({0}); copy or export it again")]
    DamagedPicture(String),
    /// A picture past the limit, with its size if that could be read.
    #[error(
        "the picture is too large{}: the limit is {} million pixels, and {MAX_PICTURE_SIDE} a side; scale it down first",
        .0.map_or(String::new(), |(width, height)| format!(" at {width}x{height} pixels")),
        MAX_PICTURE_PIXELS / 1_000_000
    )]
    PictureTooLarge(Option<(u64, u64)>),
    /// An SVG whose `<use>` elements multiply its shapes past the limit.
    #[error(
        "the drawing's <use> elements make too many shapes: the limit is {MAX_SVG_COPIES} copies, and \
         {SVG_COPIES_AN_ELEMENT} more for each element in the file; export it as a PNG"
    )]
    TooManyCopies,
    /// Text that should have been a colour.
    #[error("a colour is written #rrggbb, such as '#3a7d44'")]
    NotAColour,
    /// Text that should have been a distance with its unit.
    #[error("a cell's size is a number from 0.001 to 1000000 and a unit, such as '2 km' or '0.5 leagues'")]
    NotACellSize,
    /// The file has no bytes.
    #[error("it is empty")]
    EmptyFile,
    /// A save that cannot be loaded.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// A `.cells` grid that cannot be read.
    #[error(transparent)]
    Grid(#[from] ReadError),
    /// A map with no cells, or too many.
    #[error("a map of {width}x{height} cells is past the limit: each side is from 1 to {MAX_SIDE}")]
    MapSize {
        /// The width that was asked for.
        width: u32,
        /// The height that was asked for.
        height: u32,
    },
    /// Raw heights whose length does not suit their size.
    #[error(
        "it has {bytes} bytes, but {width}x{height} heights of 16 bits take {}; give the size that it was written at",
        2 * u64::from(*.width) * u64::from(*.height)
    )]
    RawLength {
        /// The length of the file.
        bytes: u64,
        /// The width that was given.
        width: u32,
        /// The height that was given.
        height: u32,
    },
    /// Raw heights of no known size.
    #[error("raw heights do not say their width and height, and these {0} bytes are no square; give their size")]
    RawSizeUnknown(u64),
    /// The description beside a file of heights cannot be read, and why.
    #[error("its description is not one that Terra wrote ({0}); mend it or move it away")]
    BadDescription(String),
    /// A sea level that a file's samples cannot reach.
    #[error("the sea level is {level}, but the samples of these heights go from 0 to {highest}")]
    SeaLevel {
        /// The level that was asked for.
        level: u16,
        /// The greatest sample that the file can hold.
        highest: u16,
    },
    /// A key that fits neither the map nor the picture that the map is made from.
    #[error("the key is {}x{} pixels, but the map's source is {}x{}; make them the same size", .key.0, .key.1, .map.0, .map.1)]
    KeySize {
        /// The key's width and height.
        key: (u32, u32),
        /// Those that it should have.
        map: (u32, u32),
    },
    /// A latitude past a pole.
    #[error("a latitude is from 90 (the north pole) to -90 (the south pole)")]
    NotALatitude,
    /// A scale at which the picture would be too large.
    #[error("a picture at {scale} pixels a cell is past the limit; for this map, the scale is from 1 to {largest}")]
    ScaleTooLarge {
        /// The scale that was asked for.
        scale: u32,
        /// The largest for this map.
        largest: u32,
    },
    /// A history that would reach this year.
    #[error("the history would reach year {0}, and the limit is year {MAX_YEARS}; ask for fewer years")]
    TooManyYears(u32),
    /// A year that the history has not reached.
    #[error("there is no year {year} to show, since the history ends in year {last}")]
    YearNotReached {
        /// The year that was asked for.
        year: u32,
        /// The last that there is.
        last: u32,
    },
    /// Text that should have been a size of paper.
    #[error("paper is A0 to A6, letter, legal, tabloid, or a size from 50 to 5000 mm such as 600x900mm or 24x36in")]
    NotAPaper,
    /// Paper that cannot be printed on as asked, and why.
    #[error("{0}")]
    Paper(&'static str),
    /// A picture for a virtual table that is past the limit.
    #[error(
        "the picture for the virtual table is past the limit of {MAX_PICTURE_SIDE} pixels a side; use a smaller scale"
    )]
    TableTooLarge,
    /// A tile size past the limits.
    #[error("a tile is from {} to {} pixels across", TILE_SIZES.start(), TILE_SIZES.end())]
    TileSize,
}
