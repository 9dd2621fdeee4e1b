//! Writing a PNG row by row.

use std::io::Write;

use png::{BitDepth, ColorType, PixelDimensions, Unit};

use crate::picture::Origin;

const IN_MEMORY: &str = "a PNG of a checked size can be written to memory";

/// A PNG file that is compressed as its rows come. Write them to [`Self::stream`]; dropping both ends the file.
pub(crate) struct PngRows<'a>(png::Writer<&'a mut Vec<u8>>);

pub(crate) struct RowStream<'a, 'b>(png::StreamWriter<'b, &'a mut Vec<u8>>);

impl<'a> PngRows<'a> {
    pub fn start(
        file: &'a mut Vec<u8>,
        size: (u32, u32),
        colour: ColorType,
        depth: BitDepth,
        origin: Option<Origin>,
    ) -> Self {
        Self(encoder(file, size, colour, depth, origin).write_header().expect(IN_MEMORY))
    }

    /// One in colour. `texts` are keywords with their values; an empty one is left out.
    pub fn start_picture(
        file: &'a mut Vec<u8>,
        size: (u32, u32),
        texts: &[(&str, &str)],
        origin: Origin,
        dpi: Option<u32>,
    ) -> Self {
        const INCHES_A_METRE: f32 = 1_000.0 / 25.4;
        let mut encoder = encoder(file, size, ColorType::Rgb, BitDepth::Eight, Some(origin));
        for (keyword, text) in texts.iter().filter(|(_, text)| !text.is_empty()) {
            encoder.add_itxt_chunk((*keyword).into(), (*text).into()).expect(IN_MEMORY);
        }
        let density = dpi.map(|dpi| (dpi as f32 * INCHES_A_METRE).round() as u32);
        encoder.set_pixel_dims(density.map(|density| PixelDimensions {
            xppu: density,
            yppu: density,
            unit: Unit::Meter,
        }));
        Self(encoder.write_header().expect(IN_MEMORY))
    }

    pub fn stream(&mut self) -> RowStream<'a, '_> {
        const CHUNK_BYTES: usize = 1 << 16;
        RowStream(self.0.stream_writer_with_size(CHUNK_BYTES).expect(IN_MEMORY))
    }
}

fn encoder(
    file: &mut Vec<u8>,
    size: (u32, u32),
    colour: ColorType,
    depth: BitDepth,
    origin: Option<Origin>,
) -> png::Encoder<'static, &mut Vec<u8>> {
    let mut encoder = png::Encoder::new(file, size.0, size.1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    if let Some(origin) = origin {
        encoder.add_text_chunk(Origin::KEYWORD.into(), origin.text().into()).expect(IN_MEMORY);
    }
    encoder
}

impl RowStream<'_, '_> {
    pub fn write(&mut self, samples: &[u8]) {
        self.0.write_all(samples).expect(IN_MEMORY);
    }
}
