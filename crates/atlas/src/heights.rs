//! Heights that people bring: a grey picture, or raw samples.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use terra_world::MAX_SIDE;
use terra_world::relief::SEA_LEVEL;

use crate::field::{Extent, Field};
use crate::task::Progress;
use crate::{Error, Picture};

/// A sample of 8 bits is this many of 16.
const WIDENING: u16 = 257;

/// A sample for each point of a map, and the level of its sea. Cloning it is cheap.
#[derive(Clone)]
pub struct Heights {
    /// In 16 bits, whatever the file had.
    samples: Arc<Field<u16>>,
    /// One step of the file's own range.
    step: u16,
    /// In the file's own range.
    sea_level: u16,
}

/// What is read of the file that Terra writes beside its heights.
#[derive(Default, Deserialize)]
struct Description {
    width: Option<u32>,
    height: Option<u32>,
    sea_level: Option<u16>,
}

impl Description {
    fn read(text: Option<&[u8]>) -> Result<Self, Error> {
        let Some(text) = text else { return Ok(Self::default()) };
        let text = terra_life::format::decode_text(text);
        serde_json::from_str(&text).map_err(|error| Error::BadDescription(error.to_string()))
    }
}

impl Heights {
    /// Whether a file of this name holds raw heights. They have no header, so nothing else tells.
    pub fn is_raw_file(path: &Path) -> bool {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("r16") || end.eq_ignore_ascii_case("raw"))
    }

    /// The greys of a picture: black is lowest. `description` is the JSON file beside it, if there is one.
    pub fn of_picture(picture: &Picture, description: Option<&[u8]>) -> Result<Self, Error> {
        let ((values, bits), (width, height)) = (picture.greys(), picture.extent());
        let step = if bits > u8::BITS { 1 } else { WIDENING };
        let own = picture.is_heights_by_terra().then_some(SEA_LEVEL);
        // A description is in 16 bits, even if its picture has since been saved in 8.
        let sea_level = Description::read(description)?.sea_level.or(own).map(|level| level / step);
        Ok(Self::new(Field { width, height, values }, step, sea_level))
    }

    /// Little-endian samples of 16 bits, row by row from the north. Without a `size` it is the description's, or
    /// else a square.
    pub fn of_raw(bytes: &[u8], size: Option<(u32, u32)>, description: Option<&[u8]>) -> Result<Self, Error> {
        let (description, length) = (Description::read(description)?, bytes.len() as u64);
        if bytes.is_empty() {
            return Err(Error::EmptyFile);
        }
        let side = (length / 2).isqrt();
        let square = (2 * side * side == length).then_some((side as u32, side as u32));
        let size = size.or(description.width.zip(description.height)).or(square);
        let (width, height) = size.ok_or(Error::RawSizeUnknown(length))?;
        if width.max(height) > 4 * MAX_SIDE {
            return Err(Error::MapSize { width, height });
        }
        if 2 * u64::from(width) * u64::from(height) != length {
            return Err(Error::RawLength { bytes: length, width, height });
        }
        let values = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
        Ok(Self::new(Field { width: width as i32, height: height as i32, values }, 1, description.sea_level))
    }

    fn new(samples: Field<u16>, step: u16, sea_level: Option<u16>) -> Self {
        let sea_level = sea_level.unwrap_or_else(|| along_the_border(&samples) / step);
        Self { samples: Arc::new(samples), step, sea_level }
    }

    /// Samples across and down.
    pub fn size(&self) -> (u32, u32) {
        (self.samples.width as u32, self.samples.height as u32)
    }

    /// The greatest sample that its file can hold: 255 or 65535.
    pub fn highest(&self) -> u16 {
        u16::MAX / self.step
    }

    /// Samples over this are land. Unless it is set, it is the description's, or else the value along the border.
    pub fn sea_level(&self) -> u16 {
        self.sea_level
    }

    /// The same with another sea level, in the file's own range.
    pub fn with_sea_level(self, level: u16) -> Result<Self, Error> {
        let highest = self.highest();
        if level > highest { Err(Error::SeaLevel { level, highest }) } else { Ok(Self { sea_level: level, ..self }) }
    }

    /// The samples for a map of this size, on the scale of the heights that Terra writes.
    pub(crate) async fn fitted(&self, size: Extent, progress: Progress) -> Field<u16> {
        let (level, own_level) = (u32::from(self.sea_level * self.step), u32::from(SEA_LEVEL));
        let above = |level: u32| (u32::from(u16::MAX) - level).saturating_sub(1).max(1);
        let rescaled = |x, y| match (self.samples.stretched(size, x, y) + 0.5) as u32 {
            sample if sample > level => own_level + 1 + (sample - level - 1) * above(own_level) / above(level),
            // A sea that lies at its own level has no known depth.
            sample if sample == level => own_level,
            sample => sample * own_level / level,
        } as u16;
        Field::from_fn(size, progress, rescaled).await
    }
}

/// The level of a flat sea along most of the border, or else one that only a twentieth of the border is over.
fn along_the_border(samples: &Field<u16>) -> u16 {
    let (width, height) = samples.extent();
    let across = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let border = across.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    let mut border: Vec<u16> = border.map(|place| samples[place]).collect();
    border.sort_unstable();
    let flat = border.chunk_by(u16::eq).find(|same| 4 * same.len() >= border.len());
    flat.map_or(border[border.len() * 19 / 20], |same| same[0])
}
