//! Pictures of a pattern: one generation as a PNG, several as an animated GIF.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Pattern;
use super::error::too_far;
use crate::{Automaton, BigInt, BigUint, Bounds, Cells, Neighbourhood, Universe};

/// Small patterns are enlarged up to about this many pixels a side.
const COMFORTABLE_SIDE: u32 = 768;
const MAX_CELL_PIXELS: u32 = 16;
/// From this size on, cells are drawn with lines between them.
const RULED_CELL_PIXELS: u32 = 6;
/// Past these sides a pixel stands for several cells.
const MAX_PNG_SIDE: u32 = 4096;
const MAX_GIF_SIDE: u32 = 1024;
const MARGIN_CELLS: u32 = 2;
const FRAME_CENTISECONDS: u16 = 8;

const LINE: [u8; 3] = [0x1a, 0x31, 0x4d];
const MAX_COLOURS: usize = 256;

/// The colour of each state, and then that of the lines between cells. Where there is no room for it, they are empty.
fn palette(automaton: &Automaton) -> Vec<u8> {
    automaton.colours().into_iter().chain([LINE]).take(MAX_COLOURS).flatten().collect()
}

/// The part of the plane that a picture shows.
struct Window {
    left: BigInt,
    top: BigInt,
    /// A square of the picture stands for 2^zoom cells a side.
    zoom: u32,
    columns: u32,
    rows: u32,
    square_pixels: u32,
    /// Each row lies half a cell to the left of the one above, and a cell is a hexagon.
    is_hexagonal: bool,
}

impl Window {
    /// The smallest window that shows all of these bounds.
    fn around(bounds: &[Bounds], like: &Universe, max_side: u32) -> Self {
        let grid = like.topology();
        let across = span(bounds.iter().map(|b| (&b.x, &b.width)), grid.left().zip(grid.width()), max_side);
        let down = span(bounds.iter().map(|b| (&b.y, &b.height)), grid.top().zip(grid.height()), max_side);
        let zoom = (((&across.1).max(&down.1) - 1u8) / max_side).bits() as u32;
        let squares = |length: BigUint| u32::try_from(((length - 1u8) >> zoom) + 1u8).unwrap_or(max_side);
        let (columns, rows) = (squares(across.1), squares(down.1));
        let is_hexagonal = like.automaton().neighbourhood() == Neighbourhood::Hexagonal;
        let widest = if is_hexagonal { columns + rows / 2 } else { columns };
        let square_pixels = (COMFORTABLE_SIDE / widest.max(rows)).clamp(1, MAX_CELL_PIXELS);
        Self { left: across.0, top: down.0, zoom, columns, rows, square_pixels, is_hexagonal }
    }

    fn size(&self) -> (u32, u32) {
        let (width, height) = (self.columns * self.square_pixels, self.rows * self.square_pixels);
        (if self.is_hexagonal { width + height / 2 } else { width }, height)
    }

    /// The column and row of the square that a pixel shows.
    fn square_at(&self, x: u32, y: u32) -> (i64, i64) {
        let side = self.square_pixels;
        if !self.is_hexagonal {
            return ((x / side).into(), (y / side).into());
        }
        let [x, y] = [x, y].map(|at| (f64::from(at) + 0.5) / f64::from(side));
        Neighbourhood::Hexagonal.cell_at([x + (y - f64::from(self.rows)) / 2.0, y])
    }

    /// Each pixel's place in the palette, in reading order.
    fn paint(&self, universe: &Universe) -> Vec<u8> {
        let states = universe.states().translated(-&self.left, -&self.top);
        let squares = states.raster(0, 0, self.zoom, self.columns, self.rows);
        let background = u8::from(universe.background());
        let line = u8::try_from(universe.automaton().states()).unwrap_or(0);
        let is_ruled = self.square_pixels >= RULED_CELL_PIXELS;
        let (columns, rows) = (i64::from(self.columns), i64::from(self.rows));
        let pixel = |x: u32, y: u32| match self.square_at(x, y) {
            (column, row) if !(0..columns).contains(&column) || !(0..rows).contains(&row) => background,
            square if is_ruled && (square != self.square_at(x + 1, y) || square != self.square_at(x, y + 1)) => line,
            (column, row) => squares[(row * columns + column) as usize] ^ background,
        };
        let (width, height) = self.size();
        (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect()
    }
}

/// The start and length along one axis: a small grid's whole side, else what the patterns cover and a margin.
fn span<'a>(
    patterns: impl Iterator<Item = (&'a BigInt, &'a BigUint)> + Clone,
    grid: Option<(i64, u32)>,
    max_side: u32,
) -> (BigInt, BigUint) {
    if let Some((start, length)) = grid.filter(|&(_, length)| length <= max_side) {
        return (start.into(), length.into());
    }
    let start = patterns.clone().map(|(start, _)| start.clone()).min().unwrap_or_default();
    let end = patterns.map(|(start, length)| start + BigInt::from(length.clone())).max().unwrap_or_default();
    let length = (end - &start).into_parts().1;
    // A margin must not cost a pattern that just fits its pixel for each cell.
    let margin = if &length + 2 * MARGIN_CELLS <= max_side.into() { MARGIN_CELLS } else { 0 };
    (start - margin, length + 2 * margin)
}

pub fn write_png(Pattern { universe, notes, .. }: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let window = Window::around(universe.states().bounds().as_slice(), universe, MAX_PNG_SIDE);
    let (width, height) = window.size();
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette(universe.automaton()));
    let texts = [("Title", &notes.name), ("Author", &notes.author), ("Comment", &notes.comments.join("\n"))];
    for (keyword, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        encoder.add_itxt_chunk(keyword.into(), text.clone())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&window.paint(universe))?;
    Ok(writer.finish()?)
}

/// Writes these generations as a looping GIF, all through one window that holds every one of them.
pub fn write_gif(frames: &[Universe], out: &mut dyn Write) -> io::Result<()> {
    let bounds: Vec<_> = frames.iter().filter_map(|frame| frame.states().bounds()).collect();
    let mut gif = GifWriter::new(&bounds, frames.first().unwrap_or(&Universe::default()), out)?;
    frames.iter().try_for_each(|frame| gif.add(frame))?;
    gif.finish()
}

/// Like [`write_gif`], a frame at a time.
pub struct GifWriter<'a> {
    window: Window,
    encoder: gif::Encoder<&'a mut dyn Write>,
}

impl<'a> GifWriter<'a> {
    /// Starts a GIF for frames with these bounds, under the rule and on the grid of `like`.
    pub fn new(bounds: &[Bounds], like: &Universe, out: &'a mut dyn Write) -> io::Result<Self> {
        let window = Window::around(bounds, like, MAX_GIF_SIDE);
        if window.left.bits().max(window.top.bits()) > Cells::MAX_BITS.into() {
            return Err(too_far());
        }
        let (width, height) = window.size();
        let mut encoder =
            gif::Encoder::new(out, width as u16, height as u16, &palette(like.automaton())).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        Ok(Self { window, encoder })
    }

    /// Draws the next frame.
    pub fn add(&mut self, universe: &Universe) -> io::Result<()> {
        let (width, height) = (self.window.size().0 as u16, self.window.size().1 as u16);
        let buffer = Cow::Owned(self.window.paint(universe));
        let frame = gif::Frame { width, height, delay: FRAME_CENTISECONDS, buffer, ..gif::Frame::default() };
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io_error)
    }
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
