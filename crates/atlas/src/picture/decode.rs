//! Bitmap files, with their size checked before any pixel is decoded.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::svg;
use crate::Error;
use crate::size::{MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE};

/// Whether a file begins as a picture does, be it whole or not.
pub fn is_picture(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok() || svg::looks_like_svg(bytes) || other_kind(bytes).is_some()
}

/// What phones, scanners and paint programs save by default. These cannot be read, but they can be named.
fn other_kind(bytes: &[u8]) -> Option<&'static str> {
    if matches!(bytes.get(4..12), Some(b"ftypheic" | b"ftypheix" | b"ftypmif1")) {
        return Some("HEIC");
    }
    let kinds = [("%PDF", "PDF"), ("8BPS", "Photoshop"), ("gimp xcf", "GIMP")];
    kinds.into_iter().find(|(start, _)| bytes.starts_with(start.as_bytes())).map(|(_, kind)| kind)
}

pub(super) fn check_size(width: u64, height: u64) -> Result<(), Error> {
    if width.max(height) > MAX_PICTURE_SIDE.into() || width * height > MAX_PICTURE_PIXELS {
        return Err(Error::PictureTooLarge(Some((width, height))));
    }
    if width == 0 || height == 0 {
        return Err(Error::DamagedPicture("it has no pixels".into()));
    }
    Ok(())
}

pub(super) fn bitmap(bytes: &[u8]) -> Result<DynamicImage, Error> {
    let format = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => format,
        Ok(format) => return Err(Error::UnsupportedPicture(format!("{format:?}").to_uppercase())),
        Err(_) => {
            return Err(other_kind(bytes).map_or(Error::UnknownFile, |kind| Error::UnsupportedPicture(kind.into())));
        }
    };
    let damaged = |error: ImageError| match error {
        ImageError::Limits(_) => Error::PictureTooLarge(None),
        error => Error::DamagedPicture(error.to_string().trim().to_owned()),
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_PICTURE_PIXELS * size_of::<[u16; 4]>() as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(Error::DamagedPicture("the JPEG data ends early".into()));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    pixels.apply_orientation(orientation);
    Ok(pixels)
}

/// The decoder fills a cut JPEG with grey and says nothing, so look for the end marker after the first scan.
/// The segments before it are skipped whole, since a thumbnail in one has an end marker of its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const MARKER: u8 = 0xFF;
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: u8 = 0xD9;
    let mut at = 2;
    loop {
        match bytes.get(at..) {
            Some([MARKER, START_OF_SCAN, scans @ ..]) => {
                return scans.windows(2).any(|pair| pair == [MARKER, END_OF_IMAGE]);
            }
            Some([MARKER, kind, high, low, ..]) if *kind != MARKER => {
                at += 2 + usize::from(u16::from_be_bytes([*high, *low]))
            }
            Some([_, ..]) => at += 1,
            _ => return false,
        }
    }
}
