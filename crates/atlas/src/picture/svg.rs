//! SVG drawings. Only their shapes count: text and linked or embedded pictures are not drawn.

use std::collections::HashMap;
use std::sync::Arc;

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};
use terra_life::format::decode_text;
use terra_world::MAX_SIDE;

use super::Picture;
use super::decode::check_size;
use crate::Error;
use crate::size::{MAX_SVG_COPIES, SVG_COPIES_AN_ELEMENT, fitted};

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
    let text = decode_text(bytes);
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| Error::DamagedPicture(error.to_string()))?;
    check_copies(&document)?;
    let shapes = Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href })
        .map_err(|error| Error::DamagedPicture(error.to_string()))?;
    let size = shapes.size().to_int_size();
    check_size(size.width().into(), size.height().into())?;
    let pixels = draw(&shapes, fitted(size.dimensions(), MAX_SIDE));
    Ok(Picture { pixels: Arc::new(pixels), shapes: Some(Arc::new(shapes)), origin: None })
}

/// Counts what `<use>` would copy, without copying it. Nested, a few lines can ask for millions of shapes.
fn check_copies(document: &Document) -> Result<(), Error> {
    let elements = || document.descendants().filter(Node::is_element);
    let by_id: HashMap<_, _> = elements().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let original = |node: Node| {
        let link = node.attributes().find(|attribute| node.tag_name().name() == "use" && attribute.name() == "href")?;
        by_id.get(link.value().trim().strip_prefix('#')?).copied()
    };
    let mut copies_left = MAX_SVG_COPIES + SVG_COPIES_AN_ELEMENT * elements().count();
    // Each element still to be copied, with the number of copies that it lies inside.
    let mut waiting: Vec<_> = elements().filter_map(original).map(|node| (node, 0)).collect();
    let mut inside = Vec::new();
    while let Some((copied, depth)) = waiting.pop() {
        inside.truncate(depth);
        // A copy inside itself is not drawn.
        if inside.contains(&copied) {
            continue;
        }
        inside.push(copied);
        for node in copied.descendants().filter(Node::is_element) {
            copies_left = copies_left.checked_sub(1).ok_or(Error::TooManyCopies)?;
            waiting.extend(original(node).map(|node| (node, depth + 1)));
        }
    }
    Ok(())
}

pub(super) fn draw(shapes: &Tree, (width, height): (u32, u32)) -> DynamicImage {
    let mut canvas = Pixmap::new(width, height).expect("a map has at least one cell");
    let stretch = Transform::from_scale(width as f32 / shapes.size().width(), height as f32 / shapes.size().height());
    resvg::render(shapes, stretch, &mut canvas.as_mut());
    RgbaImage::from_raw(width, height, canvas.take_demultiplied()).expect("four bytes a pixel").into()
}
