//! Pictures that people bring, and the ways to find the land in them.

mod decode;
mod misreading;
mod origin;
mod outline;
mod paper;
mod svg;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use image::{DynamicImage, GenericImageView, RgbaImage};
use terra_life::Grid;

pub use self::decode::is_picture;
pub(crate) use self::misreading::misreading;
pub(crate) use self::origin::Origin;
use crate::Error;
use crate::field::{Extent, grid_from_fn};
use crate::task::Progress;

/// The image rule: a pixel shows when its alpha is over this, and is dark when its red is under that.
pub(crate) const OPAQUE_OVER: u8 = 128;
const DARK_UNDER: u8 = 80;
/// When only one colour is given, a pixel matches it up to this distance, or halfway to the picture's other colours.
const LONE_COLOUR_REACH: i32 = 160;

/// A colour in sRGB, written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub(crate) fn squared_distance(self, [red, green, blue, _]: [u8; 4]) -> i32 {
        let gap = |index: usize, channel: u8| (i32::from(self.0[index]) - i32::from(channel)).pow(2);
        gap(0, red) + gap(1, green) + gap(2, blue)
    }
}

impl FromStr for Rgb {
    type Err = Error;

    /// Takes `#rrggbb` or `#rgb`, with or without the `#`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let digits =
            text.trim().trim_start_matches('#').chars().map(|digit| digit.to_digit(16).map(|value| value as u8));
        match digits.collect::<Option<Vec<u8>>>().as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|digit| digit * 17))),
            Some(digits @ [_, _, _, _, _, _]) => Ok(Self([0, 2, 4].map(|at| digits[at] * 16 + digits[at + 1]))),
            _ => Err(Error::NotAColour),
        }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Which pixels are land. Transparent ones never are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LandMode {
    /// Those with red under 80: a black silhouette.
    #[default]
    Dark,
    /// Those with red over 175: a white-on-black mask.
    Light,
    /// Those that stand out from the tone that fills the border, however unevenly it is lit: a scan or a photograph.
    Auto,
    /// Those nearer to the land's colour than to the sea's.
    Between {
        /// The colour of land.
        land: Rgb,
        /// The colour of the sea.
        sea: Rgb,
    },
    /// Those near this colour.
    Land(Rgb),
    /// Those far from this colour.
    Sea(Rgb),
    /// The picture is a key in the [`KEY_COLOURS`](crate::KEY_COLOURS): all is land but its wide water.
    Key,
}

/// How to find the land in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tracing {
    /// Which pixels are land.
    pub mode: LandMode,
    /// Whether what they enclose is land too, even through small gaps.
    pub fill: bool,
}

/// A decoded picture, upright. Cloning it is cheap.
#[derive(Clone)]
pub struct Picture {
    pixels: Arc<DynamicImage>,
    /// An SVG's shapes, kept so that it can be drawn larger without steps.
    shapes: Option<Arc<resvg::usvg::Tree>>,
    origin: Option<Origin>,
}

impl Picture {
    /// Reads a PNG, JPEG, GIF, WebP, BMP or SVG file, known by its content.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        if svg::looks_like_svg(bytes) {
            return svg::decode(bytes);
        }
        let picture = Self::from_pixels(decode::bitmap(bytes)?);
        Ok(Self { origin: Origin::of(bytes), ..picture })
    }

    fn from_pixels(pixels: DynamicImage) -> Self {
        Self { pixels: Arc::new(pixels), shapes: None, origin: None }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.pixels.dimensions()
    }

    /// Red, green, blue and alpha of the nearest pixel inside.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        let (width, height) = self.extent();
        let (x, y) = (x.max(0).min(width - 1) as u32, y.max(0).min(height - 1) as u32);
        self.pixels.get_pixel(x, y).0
    }

    /// A copy with no side over `longest`, for a quick preview.
    pub fn reduced(&self, longest: u32) -> Self {
        let (width, height) = self.size();
        if width.max(height) <= longest {
            return self.clone();
        }
        let (width, height) = crate::size::fitted((width, height), longest);
        let pixels = RgbaImage::from(self.pixels.thumbnail_exact(width, height));
        Self { origin: self.origin, ..Self::from_pixels(pixels.into()) }
    }

    /// The grey of each pixel in 16 bits, row by row, and how many bits the file has for it. A clear pixel is black.
    pub(crate) fn greys(&self) -> (Vec<u16>, u32) {
        let colour = self.pixels.color();
        let bits = u32::from(colour.bits_per_pixel()) / u32::from(colour.channel_count());
        if !colour.has_alpha() {
            return (self.pixels.to_luma16().into_raw(), bits);
        }
        let shown = |&[grey, alpha]: &[u16; 2]| if (alpha >> u8::BITS) as u8 > OPAQUE_OVER { grey } else { 0 };
        (self.pixels.to_luma_alpha16().as_chunks().0.iter().map(shown).collect(), bits)
    }

    pub(crate) fn is_heights_by_terra(&self) -> bool {
        self.origin == Some(Origin::Heights)
    }

    /// The land at the best resolution for a map of size `wanted`, which the caller then resamples to.
    pub(crate) async fn land(&self, tracing: Tracing, wanted: (u32, u32), progress: Progress) -> Grid {
        let (width, height) = self.size();
        let redrawn = self.shapes.as_ref().filter(|_| wanted.0 > width || wanted.1 > height);
        let picture = redrawn.map_or_else(|| self.clone(), |shapes| Self::from_pixels(svg::draw(shapes, wanted)));
        if !tracing.fill {
            return picture.marks(tracing.mode, progress).await;
        }
        let ink = picture.marks(tracing.mode, progress.part(0.0, 0.4)).await;
        outline::fill(ink, progress.part(0.4, 1.0)).await
    }

    async fn marks(&self, mode: LandMode, progress: Progress) -> Grid {
        match mode {
            LandMode::Dark => self.pick(progress, |[red, ..]| red < DARK_UNDER).await,
            LandMode::Light => self.pick(progress, |[red, ..]| red > u8::MAX - DARK_UNDER).await,
            LandMode::Auto if self.border_is_clear() => self.pick(progress, |_| true).await,
            LandMode::Key => self.pick(progress, |pixel| !crate::key::is_water(pixel)).await,
            LandMode::Auto => paper::marks(self, progress).await,
            LandMode::Between { land, sea } => {
                self.pick(progress, |pixel| land.squared_distance(pixel) < sea.squared_distance(pixel)).await
            }
            LandMode::Land(land) => {
                let reach = self.squared_reach(land);
                self.pick(progress, |pixel| land.squared_distance(pixel) <= reach).await
            }
            LandMode::Sea(sea) => {
                let reach = self.squared_reach(sea);
                self.pick(progress, |pixel| sea.squared_distance(pixel) > reach).await
            }
        }
    }

    async fn pick(&self, progress: Progress, is_land: impl Fn([u8; 4]) -> bool) -> Grid {
        let shows_land = |pixel: [u8; 4]| pixel[3] > OPAQUE_OVER && is_land(pixel);
        grid_from_fn(self.extent(), progress, |x, y| shows_land(self.pixel(x, y))).await
    }

    /// Where the pixels like a colour end and those unlike it begin, as a squared distance.
    fn squared_reach(&self, colour: Rgb) -> i32 {
        /// Closer than this, two pixels are the same colour but for noise.
        const SAME: usize = 20;
        let mut counts = [0; 256];
        for pixel in self.samples().filter(|pixel| pixel[3] > OPAQUE_OVER) {
            counts[(colour.squared_distance(pixel).isqrt() as usize).min(255)] += 1;
        }
        let one_colour = counts.iter().filter(|&&count| count > 0).count() < 2;
        let reach = if one_colour { SAME } else { paper::split_in_two(&counts).max(SAME) };
        (reach as i32).min(LONE_COLOUR_REACH).pow(2)
    }

    /// Up to about a quarter of a million pixels, evenly spread.
    fn samples(&self) -> impl Iterator<Item = [u8; 4]> {
        const A_SIDE: usize = 512;
        let along = |side: i32| (0..side).step_by((side as usize).div_ceil(A_SIDE));
        let (width, height) = self.extent();
        along(height).flat_map(move |y| along(width).map(move |x| self.pixel(x, y)))
    }

    fn border_is_clear(&self) -> bool {
        let (width, height) = self.extent();
        let across = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
        let border = across.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
        border.filter(|&(x, y)| self.pixel(x, y)[3] <= OPAQUE_OVER).count() as i32 >= width + height
    }

    #[inline]
    pub(crate) fn extent(&self) -> Extent {
        (self.pixels.width() as i32, self.pixels.height() as i32)
    }
}
