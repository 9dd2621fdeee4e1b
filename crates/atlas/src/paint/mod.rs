//! Pictures of a map. The ground is washed in pixel by pixel and the marks are drawn over it, a band of rows at a time,
//! so that a poster needs little more memory than its file.

mod claims;
mod emblems;
mod furniture;
mod grid;
mod lettering;
mod links;
mod marks;
mod names;
mod options;
mod painted;
mod parchment;
mod plants;
mod rivers;
mod scenery;
mod story;
mod wash;

use resvg::tiny_skia::Pixmap;

use self::claims::Claims;
use self::marks::Marks;
use self::names::Name;
pub use self::options::{CellSize, GridShape, Painting, Style};
use self::wash::Wash;
use crate::chart::Chart;
use crate::palette::{Colour, rgb};
use crate::picture::Origin;
use crate::png_rows::PngRows;
use crate::task::Progress;

const BAND_ROWS: i32 = 64;
/// The pen is one pixel wide when a unit of feature size is this many pixels.
const PIXELS_A_PEN: f32 = 8.0;
/// The least width of the pen at which lettering can be read.
const LEGIBLE_PEN: f32 = 0.7;

/// The surface that is drawn on. Marks are measured in pens, so that a map looks the same at any scale.
struct Sheet<'a> {
    chart: &'a Chart,
    style: Style,
    /// Pixels a cell.
    scale: f32,
    /// Pixels a pen.
    pen: f32,
    width: f32,
    height: f32,
}

impl<'a> Sheet<'a> {
    fn new(chart: &'a Chart, style: Style, scale: f32) -> Self {
        let (width, height) = (chart.land.width() as f32 * scale, chart.land.height() as f32 * scale);
        Self { chart, style, scale, pen: scale * chart.relief.unit() / PIXELS_A_PEN, width, height }
    }

    fn ink(&self) -> Colour {
        match self.style {
            Style::Painted => rgb(0x2A2620),
            Style::Parchment => parchment::INK,
        }
    }

    fn paper(&self) -> Colour {
        match self.style {
            Style::Painted => rgb(0xFBF6E6),
            Style::Parchment => parchment::PAPER,
        }
    }

    /// Pixels a pen for lettering and what goes with it, which never shrink past reading.
    fn lettering_pen(&self) -> f32 {
        self.pen.max(LEGIBLE_PEN)
    }

    /// How many pens a pixel is inland; negative at sea.
    fn inland(&self, x: f32, y: f32) -> f32 {
        self.chart.shore.between(x / self.scale, y / self.scale) * self.scale / self.pen
    }

    /// How many pens a pixel is from the sea or a lake; negative in either.
    fn pens_from_water(&self, x: f32, y: f32) -> f32 {
        self.inland(x, y).min(-self.chart.in_lake(x / self.scale, y / self.scale) * self.scale / self.pen)
    }
}

/// The PNG file. `scale` comes from [`Painting::scale_for`].
pub(crate) async fn picture(chart: &Chart, painting: &Painting, scale: u32, progress: Progress) -> Vec<u8> {
    let (width, height) = (chart.land.width() * scale, chart.land.height() * scale);
    let sheet = Sheet::new(chart, painting.style, scale as f32);
    let layers = draw_marks(&sheet, painting, progress.part(0.0, 0.05)).await;
    let names: Vec<&str> = chart.places.iter().filter(|_| !painting.unnamed).map(|place| place.name.as_str()).collect();
    let mut file = Vec::new();
    let texts = [("Title", painting.title.as_str()), ("Description", &names.join("\n")), ("Comment", &painting.story)];
    let story = story::strip(&painting.story, width);
    let mut rows = PngRows::start(
        &mut file,
        (width, height + story.as_ref().map_or(0, Pixmap::height)),
        png::ColorType::Rgb,
        png::BitDepth::Eight,
        &texts,
        Some(Origin::Painting),
    );
    let mut stream = rows.stream();
    let (mut wash, progress) = (Wash::new(&sheet), progress.part(0.05, 1.0));
    for top in (0..height as i32).step_by(BAND_ROWS as usize) {
        let mut band = Pixmap::new(width, BAND_ROWS.min(height as i32 - top) as u32).expect("the band has pixels");
        for (y, row) in (top..).zip(band.data_mut().chunks_mut(4 * width as usize)) {
            wash.row(y, row.as_chunks_mut().0);
            progress.at(y, height as i32).await;
        }
        layers.iter().for_each(|marks| marks.draw(&mut band, top));
        for row in opaque_rows(&band) {
            stream.write(row.as_flattened());
            progress.at(top, height as i32).await;
        }
    }
    story.iter().flat_map(opaque_rows).for_each(|row| stream.write(row.as_flattened()));
    drop(stream);
    drop(rows);
    file
}

fn opaque_rows(pixels: &Pixmap) -> impl Iterator<Item = Vec<[u8; 3]>> {
    let rows = pixels.data().chunks(4 * pixels.width() as usize);
    rows.map(|row| row.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect())
}

/// The layers from the bottom up. They are laid out from the top down, so that each keeps clear of what matters more.
async fn draw_marks(sheet: &Sheet<'_>, painting: &Painting, progress: Progress) -> [Marks; 8] {
    let mut claims = Claims::new(sheet);
    let furniture = furniture::draw(sheet, painting, &mut claims);
    let emblems = emblems::draw(sheet, &mut claims);
    let names = if painting.unnamed {
        Marks::default()
    } else {
        names::draw(sheet, &mut claims, progress.part(0.0, 0.3)).await
    };
    let [banks, rivers] = rivers::draw(sheet, &mut claims, progress.part(0.3, 0.4)).await;
    let links = links::draw(sheet, &mut claims);
    let scenery = scenery::draw(sheet, &claims, progress.part(0.4, 1.0)).await;
    [banks, rivers, links, scenery, grid::draw(sheet, painting), emblems, names, furniture]
}

/// Where a painted map would write a name, and how, in cells.
pub(crate) struct Caption {
    pub middle: (f32, f32),
    pub size: f32,
    pub italic: bool,
}

/// A caption for each of the chart's places.
pub(crate) async fn captions(chart: &Chart, progress: Progress) -> Vec<Caption> {
    let sheet = Sheet::new(chart, Style::Painted, PIXELS_A_PEN / chart.relief.unit());
    let mut claims = Claims::new(&sheet);
    emblems::draw(&sheet, &mut claims);
    let caption = |Name { lettering, area, .. }| Caption {
        middle: (area.centre.0 / sheet.scale, area.centre.1 / sheet.scale),
        size: lettering.size / sheet.scale,
        italic: lettering.italic,
    };
    names::lay_out(&sheet, &mut claims, progress).await.into_iter().map(caption).collect()
}
