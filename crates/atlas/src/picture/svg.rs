//! SVG drawings. Only their shapes count: text and linked or embedded pictures are not drawn.

use std::sync::Arc;

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};
use terra_life::format::decode_text;
use terra_world::MAX_SIDE;

use super::Picture;
use super::decode::check_size;
use crate::Error;
use crate::size::fitted;

/// How far into a file to look for the `svg` element, past comments and a document type.
const OPENING_BYTES: usize = 1 << 16;

pub(super) fn looks_like_svg(bytes: &[u8]) -> bool {
    let opening = decode_text(&bytes[..bytes.len().min(OPENING_BYTES)]);
    opening.trim_start().starts_with('<') && (opening.contains("<svg") || opening.contains(":svg"))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Error> {
    // The default would read whatever file a drawing names.
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let shapes = Tree::from_str(decode_text(bytes).trim_start(), &Options::default(), &Resolvers { image_href })
        .map_err(|error| Error::DamagedPicture(error.to_string()))?;
    let size = shapes.size().to_int_size();
    check_size(size.width().into(), size.height().into())?;
    let pixels = draw(&shapes, fitted(size.dimensions(), MAX_SIDE));
    Ok(Picture { pixels: Arc::new(pixels), shapes: Some(Arc::new(shapes)), origin: None })
}

pub(super) fn draw(shapes: &Tree, (width, height): (u32, u32)) -> DynamicImage {
    let mut canvas = Pixmap::new(width, height).expect("a map has at least one cell");
    let stretch = Transform::from_scale(width as f32 / shapes.size().width(), height as f32 / shapes.size().height());
    resvg::render(shapes, stretch, &mut canvas.as_mut());
    RgbaImage::from_raw(width, height, canvas.take_demultiplied()).expect("four bytes a pixel").into()
}
