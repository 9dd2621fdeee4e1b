//! Pictures of a pattern: one generation as a PNG, several as an animated GIF.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Pattern;
use super::error::too_far;
use crate::{BigInt, BigUint, Bounds, Cells, Topology, Universe};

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

/// A dead cell, a live cell and the line between cells, in that order.
const PALETTE: [u8; 9] = [0x0b, 0x1d, 0x33, 0xf4, 0xee, 0xdf, 0x1a, 0x31, 0x4d];
const LINE: u8 = 2;

/// The part of the plane that a picture shows.
struct Window {
    left: BigInt,
    top: BigInt,
    /// A square of the picture stands for 2^zoom cells a side.
    zoom: u32,
    columns: u32,
    rows: u32,
    square_pixels: u32,
}

impl Window {
    /// The smallest window that shows all of these bounds.
    fn around(bounds: &[Bounds], grid: Topology, max_side: u32) -> Self {
        let across = span(bounds.iter().map(|b| (&b.x, &b.width)), grid.left().zip(grid.width()), max_side);
        let down = span(bounds.iter().map(|b| (&b.y, &b.height)), grid.top().zip(grid.height()), max_side);
        let zoom = (((&across.1).max(&down.1) - 1u8) / max_side).bits() as u32;
        let squares = |length: BigUint| u32::try_from(((length - 1u8) >> zoom) + 1u8).unwrap_or(max_side);
        let (columns, rows) = (squares(across.1), squares(down.1));
        let square_pixels = (COMFORTABLE_SIDE / columns.max(rows)).clamp(1, MAX_CELL_PIXELS);
        Self { left: across.0, top: down.0, zoom, columns, rows, square_pixels }
    }

    fn size(&self) -> (u32, u32) {
        (self.columns * self.square_pixels, self.rows * self.square_pixels)
    }

    /// Each pixel's place in the palette, in reading order.
    fn paint(&self, universe: &Universe) -> Vec<u8> {
        let cells = universe.cells().translated(-&self.left, -&self.top);
        let squares = cells.raster(0, 0, self.zoom, self.columns, self.rows);
        let (background, side) = (universe.background(), self.square_pixels);
        let on_line = |at: u32| side >= RULED_CELL_PIXELS && at % side == side - 1;
        let pixel = |x: u32, y: u32| match on_line(x) || on_line(y) {
            true => LINE,
            false => u8::from(squares.get((x / side) as i32, (y / side) as i32) != background),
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
    let window = Window::around(universe.bounds().as_slice(), universe.topology(), MAX_PNG_SIDE);
    let (width, height) = window.size();
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&PALETTE[..]);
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
    let bounds: Vec<_> = frames.iter().filter_map(Universe::bounds).collect();
    let grid = frames.first().map(Universe::topology).unwrap_or_default();
    let mut gif = GifWriter::new(&bounds, grid, out)?;
    frames.iter().try_for_each(|frame| gif.add(frame))?;
    gif.finish()
}

/// Like [`write_gif`], a frame at a time.
pub struct GifWriter<'a> {
    window: Window,
    encoder: gif::Encoder<&'a mut dyn Write>,
}

impl<'a> GifWriter<'a> {
    /// Starts a GIF for frames with these bounds.
    pub fn new(bounds: &[Bounds], grid: Topology, out: &'a mut dyn Write) -> io::Result<Self> {
        let window = Window::around(bounds, grid, MAX_GIF_SIDE);
        if window.left.bits().max(window.top.bits()) > Cells::MAX_BITS.into() {
            return Err(too_far());
        }
        let (width, height) = window.size();
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &PALETTE).map_err(io_error)?;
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
