//! Where the map lies in its picture: all over it, inside a frame, or in the middle of a sheet of paper.

use super::paper::Paper;
use super::{Painting, Sheet, Theme, cave, furniture};
use crate::Error;
use crate::chart::Chart;
use crate::field::extent;
use crate::lattice::Lattice;
use crate::palette::Colour;
use crate::size::{MAX_PAINTED_PIXELS, MAX_PICTURE_SIDE};

/// A virtual table's squares have this many pixels, unless the picture would have a longer side than the second figure.
const SQUARE_PIXELS: u32 = 70;
const LONGEST_TABLE: u32 = 8_192;

/// A picture's size, and the pixel of it that is the map's top left corner.
pub(crate) struct Page<'a> {
    pub(super) sheet: Sheet<'a>,
    pub size: (u32, u32),
    pub(super) corner: (i32, i32),
    /// The colour of what is not the map.
    pub(super) blank: Colour,
    pub(super) dpi: Option<u32>,
}

impl<'a> Page<'a> {
    /// For a PNG.
    pub fn of(chart: &'a Chart, painting: &Painting) -> Result<Self, Error> {
        let Some(paper) = painting.paper else {
            return Ok(Self::at_scale(chart, painting, painting.scale_for((chart.land.width(), chart.land.height()))?));
        };
        let paper = Paper { sheets: (1, 1), ..paper };
        let (sheet, is_wide) = fitted(chart, painting, &paper)?;
        let [width, height] = <[f32; 2]>::from(paper.sheet(is_wide)).map(|side| paper.dots(side).round());
        let corner = (((width - sheet.width) / 2.0) as i32, ((height - sheet.height) / 2.0) as i32);
        Ok(Self { sheet, size: (width as u32, height as u32), corner, blank: [1.0; 3], dpi: Some(paper.dpi) })
    }

    pub fn at_scale(chart: &'a Chart, painting: &Painting, scale: u32) -> Self {
        let sheet = framed(chart, painting, scale as f32);
        let size = ((sheet.width + 2.0 * sheet.outset) as u32, (sheet.height + 2.0 * sheet.outset) as u32);
        Self { size, corner: (sheet.outset as i32, sheet.outset as i32), ..Self::bare(sheet) }
    }

    /// The map and nothing round it.
    pub(super) fn bare(sheet: Sheet<'a>) -> Self {
        Self { size: (sheet.width as u32, sheet.height as u32), corner: (0, 0), blank: sheet.paper(), dpi: None, sheet }
    }

    /// A whole number of squares each way, with no frame, and how many pixels a square has.
    pub fn in_squares(chart: &'a Chart, painting: &Painting) -> Result<(Self, u32), Error> {
        let spacing = Lattice::new(painting, extent(&chart.land), chart.relief.unit()).spacing;
        let squares = [chart.land.width(), chart.land.height()].map(|side| side.div_ceil(spacing));
        let usual = (LONGEST_TABLE / squares[0].max(squares[1])).clamp(1, SQUARE_PIXELS);
        let pixels = painting.scale.map_or(usual.into(), |scale| u64::from(scale) * u64::from(spacing));
        let [width, height] = squares.map(|count| u64::from(count).saturating_mul(pixels));
        if pixels == 0 || width.max(height) > MAX_PICTURE_SIDE.into() || width * height > MAX_PAINTED_PIXELS {
            return Err(Error::TableTooLarge);
        }
        let sheet = Sheet { has_furniture: false, ..Sheet::new(chart, painting, pixels as f32 / spacing as f32) };
        let blank = if painting.theme == Theme::Cave { cave::ROCK } else { sheet.paper() };
        Ok((Self { size: (width as u32, height as u32), blank, ..Self::bare(sheet) }, pixels as u32))
    }

    /// The pixels from the middle of one square or hexagon to the next, if it has a grid.
    pub fn grid_pixels(&self, painting: &Painting) -> Option<f32> {
        painting.grid.map(|_| super::grid::lattice(&self.sheet, painting).spacing as f32 * self.sheet.scale)
    }
}

/// The frame lies on the map's own edge if there is only sea there, and otherwise outside it.
fn framed<'a>(chart: &'a Chart, painting: &Painting, scale: f32) -> Sheet<'a> {
    let sheet = Sheet::new(chart, painting, scale);
    let (frame, (width, height)) = (furniture::frame_width(&sheet), extent(&chart.land));
    let cells = (frame / scale) as i32 + 2;
    let is_under = |(x, y): (i32, i32)| x.min(y).min(width - 1 - x).min(height - 1 - y) < cells;
    let mut covered = chart.land.live_cells().chain(chart.places.iter().map(|place| (place.x, place.y)));
    let hides_something = frame > 0.0 && (painting.theme == Theme::Cave || covered.any(is_under));
    Sheet { outset: if hides_something { frame.ceil() } else { 0.0 }, ..sheet }
}

/// The map as large as the paper takes, frame and all, and whether the sheets lie on their long side.
pub(super) fn fitted<'a>(chart: &'a Chart, painting: &Painting, paper: &Paper) -> Result<(Sheet<'a>, bool), Error> {
    paper.check()?;
    let cells = (chart.land.width() as f32, chart.land.height() as f32);
    let is_wide = paper.lies_wide_for(cells);
    let (width, height) = paper.room(is_wide);
    let within = |frame: f32| {
        let room = |side: f32| (paper.dots(side) - 2.0 * frame).floor().max(1.0);
        framed(chart, painting, (room(width) / cells.0).min(room(height) / cells.1))
    };
    // A smaller map has a narrower frame, so the second try fits.
    let first = within(0.0);
    let sheet = if first.outset > 0.0 { within(first.outset) } else { first };
    Ok((sheet, is_wide))
}
