//! A map as a PDF, on one sheet or several. The ground is a picture; the rest is shapes, and its text is text.

mod book;
mod drawing;
mod fonts;
mod writer;

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use pdf_writer::{Filter, Finish, Name, Rect, Ref};
use resvg::tiny_skia::Pixmap;

use self::drawing::Drawing;
use self::writer::Writer;
use super::lettering::Lettering;
use super::marks::Marks;
use super::paper::INCH;
use super::{Layers, Page, Painting, Paper, opaque_rows, page, paint_bands, parchment};
use crate::Error;
use crate::chart::Chart;
use crate::gazetteer::Gazetteer;
use crate::task::Progress;

/// A millimetre in a PDF's own unit, the point.
const MILLIMETRE: f32 = 72.0 / INCH;
/// The ground is cut into pictures of about this many rows, so that a poster needs little memory. Each also has the last
/// few of the one above, or a seam would show.
const STRIP_ROWS: usize = 512;
const SHARED_ROWS: usize = 8;
const JPEG_QUALITY: u8 = 90;

pub(crate) async fn document(chart: &Chart, painting: &Painting, progress: Progress) -> Result<Vec<u8>, Error> {
    let paper = painting.paper.unwrap_or_default();
    let (sheet, is_wide) = page::fitted(chart, painting, &paper)?;
    let (page, mut writer) = (Page::bare(sheet), Writer::new());
    let map = draw_map(&mut writer, &page, painting, progress.part(0.0, 0.9)).await;
    for row in 0..paper.sheets.1 {
        (0..paper.sheets.0).for_each(|column| add_sheet(&mut writer, (map, &page), (&paper, is_wide), (column, row)));
    }
    if painting.gazetteer {
        let (width, height) = paper.size.for_reading(is_wide);
        let gazetteer = Gazetteer::new(&chart.world, &chart.relief, painting);
        book::add(&mut writer, &gazetteer, (width * MILLIMETRE, height * MILLIMETRE), progress.part(0.9, 1.0)).await;
    }
    Ok(writer.finish(painting.title.trim()))
}

/// Returns the drawing, which is measured in the map's pixels with y down.
async fn draw_map(writer: &mut Writer, page: &Page<'_>, painting: &Painting, progress: Progress) -> Ref {
    let (sheet, width) = (&page.sheet, page.size.0 as usize);
    let layers = Layers::new(sheet, painting, progress.part(0.0, 0.05)).await;
    let (mut strips, mut rows, mut done) = (Vec::new(), Vec::new(), 0);
    let take = |band: &Pixmap| {
        rows.extend(opaque_rows(band));
        done += band.height();
        if rows.len() >= STRIP_ROWS || done == page.size.1 {
            strips.push((add_picture(writer, &rows, width), done as f32, rows.len() as f32));
            rows.drain(..rows.len().saturating_sub(SHARED_ROWS));
        }
    };
    paint_bands(page, (&Vec::from_iter(&layers.ground), &Marks::default()), take, progress.part(0.05, 0.95)).await;

    let mut drawing = Drawing::new(writer);
    drawing.content.save_state().rect(0.0, 0.0, sheet.width, sheet.height).clip_nonzero().end_path();
    for (picture, bottom, height) in strips {
        drawing.place(picture, [sheet.width, 0.0, 0.0, -height, 0.0, bottom]);
    }
    for (done, marks) in (0..).zip(&layers.drawn) {
        drawing.marks(marks);
        progress.part(0.95, 1.0).at(done, layers.drawn.len() as i32).await;
    }
    drawing.restore();
    drawing.marks(&layers.furniture);
    let outset = sheet.outset;
    drawing.into_form(Rect::new(-outset, -outset, sheet.width + outset, sheet.height + outset))
}

fn add_picture(writer: &mut Writer, rows: &[Vec<[u8; 3]>], width: usize) -> Ref {
    let (mut jpeg, id) = (Vec::new(), writer.new_id());
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
        .encode(rows.concat().as_flattened(), width as u32, rows.len() as u32, ExtendedColorType::Rgb8)
        .expect("a picture of a checked size can be written to memory");
    let mut picture = writer.pdf.image_xobject(id, &jpeg);
    picture.filter(Filter::DctDecode);
    picture.width(width as i32).height(rows.len() as i32).bits_per_component(8).color_space_name(Name(b"DeviceRGB"));
    picture.finish();
    id
}

/// One sheet of the paper, with its part of the map.
fn add_sheet(
    writer: &mut Writer,
    (map, page): (Ref, &Page<'_>),
    (paper, is_wide): (&Paper, bool),
    (column, row): (u32, u32),
) {
    let in_points = |pair: (f32, f32)| (pair.0 * MILLIMETRE, pair.1 * MILLIMETRE);
    let [size, room, pitch] = [paper.sheet(is_wide), paper.room(is_wide), paper.pitch(is_wide)].map(in_points);
    let (margin, dot) = (paper.margin * MILLIMETRE, MILLIMETRE / paper.dots(1.0));
    let left = margin + (room.0 - page.sheet.width * dot) / 2.0 - column as f32 * pitch.0;
    let top = margin + (room.1 - page.sheet.height * dot) / 2.0 - row as f32 * pitch.1;

    let mut drawing = Drawing::on_page(writer, size);
    let content = drawing.content.save_state();
    content.rect(margin, margin, size.0 - 2.0 * margin, size.1 - 2.0 * margin).clip_nonzero().end_path();
    drawing.place(map, [dot, 0.0, 0.0, dot, left, top]);
    drawing.restore();
    if paper.sheets != (1, 1) {
        let words = format!("Row {} of {}, column {} of {}", row + 1, paper.sheets.1, column + 1, paper.sheets.0);
        let line = Lettering { size: 7.0, spacing: 0.0, italic: true }.set(&words);
        drawing.text(&line.around((size.0 / 2.0, size.1 - margin + 8.0)), parchment::INK);
    }
    drawing.into_page(size);
}
