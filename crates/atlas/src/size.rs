//! The limits on pictures and maps.

/// A picture's longer side is brought down to this many cells, unless a size is asked for.
pub(crate) const PICTURE_MAP_SIDE: u32 = 1024;
/// The longest side of a picture that is read or written, in pixels.
pub(crate) const MAX_PICTURE_SIDE: u32 = 65_535;
/// The most pixels in a picture that is read. A browser's tab has less memory to decode it in.
pub(crate) const MAX_PICTURE_PIXELS: u64 = if cfg!(target_pointer_width = "64") { 256_000_000 } else { 64_000_000 };
/// The most pixels in a picture that is written: the largest map at 8 pixels a cell.
pub(crate) const MAX_PAINTED_PIXELS: u64 = 1 << 30;
/// The elements that an SVG's `<use>` may copy: this many, and that many more for each element in the file.
pub(crate) const MAX_SVG_COPIES: usize = 50_000;
pub(crate) const SVG_COPIES_AN_ELEMENT: usize = 20;
/// A Tiled tile's side, in pixels.
pub(crate) const TILE_SIZES: std::ops::RangeInclusive<u32> = 4..=512;

/// The same shape with no side over `longest`.
pub(crate) fn fitted((width, height): (u32, u32), longest: u32) -> (u32, u32) {
    let longer = u64::from(width.max(height).max(longest));
    let scaled = |side: u32| ((u64::from(side) * u64::from(longest) + longer / 2) / longer).max(1) as u32;
    (scaled(width), scaled(height))
}
