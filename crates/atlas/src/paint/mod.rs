//! Pictures of a map. The ground is washed in pixel by pixel and the marks are drawn over it, a band of rows at a time,
//! so that a poster needs little more memory than its file.

mod borders;
pub(crate) mod cave;
mod claims;
mod course;
mod emblems;
mod furniture;
mod grid;
mod lettering;
mod links;
mod marks;
mod names;
mod options;
mod page;
mod painted;
mod paper;
mod parchment;
mod pdf;
mod plants;
mod regions;
mod rivers;
mod scenery;
mod story;
mod wash;

use resvg::tiny_skia::Pixmap;

use self::claims::Claims;
pub(crate) use self::links::course_of;
use self::marks::Marks;
use self::names::Name;
pub use self::options::{CellSize, GridShape, Painting, Style, Theme};
pub(crate) use self::page::Page;
pub use self::paper::{Paper, PaperSize};
pub(crate) use self::pdf::document;
use self::regions::RegionName;
use self::wash::Wash;
use crate::chart::Chart;
use crate::palette::{self, Colour, rgb};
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
    theme: Theme,
    /// Whether parchment has its frame, compass and scale bar.
    has_furniture: bool,
    /// How many pixels the frame reaches past each edge of the map.
    outset: f32,
    /// Pixels a cell.
    scale: f32,
    /// Pixels a pen.
    pen: f32,
    width: f32,
    height: f32,
}

impl<'a> Sheet<'a> {
    fn new(chart: &'a Chart, &Painting { style, theme, .. }: &Painting, scale: f32) -> Self {
        let [width, height] =
            [chart.land.width(), chart.land.height()].map(|side| (side as f32 * scale).round().max(1.0));
        let pen = scale * chart.relief.unit() / PIXELS_A_PEN;
        Self { chart, style, theme, has_furniture: true, outset: 0.0, scale, pen, width, height }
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

/// The PNG file.
pub(crate) async fn picture(page: &Page<'_>, painting: &Painting, progress: Progress) -> Vec<u8> {
    let layers = Layers::new(&page.sheet, painting, progress.part(0.0, 0.05)).await;
    let names: Vec<&str> = page.sheet.chart.names().filter(|_| !painting.unnamed).collect();
    let mut file = Vec::new();
    let texts = [("Title", painting.title.as_str()), ("Description", &names.join("\n")), ("Comment", &painting.story)];
    let story = story::strip(&painting.story, page.size.0);
    let size = (page.size.0, page.size.1 + story.as_ref().map_or(0, Pixmap::height));
    let mut rows = PngRows::start_picture(&mut file, size, &texts, Origin::Painting, page.dpi);
    let mut stream = rows.stream();
    let mut write = |band: &Pixmap| opaque_rows(band).for_each(|row| stream.write(row.as_flattened()));
    let on_map: Vec<_> = layers.ground.iter().chain(&layers.drawn).collect();
    paint_bands(page, (&on_map, &layers.furniture), &mut write, progress.part(0.05, 1.0)).await;
    story.iter().for_each(write);
    drop(stream);
    drop(rows);
    file
}

/// Hands over a page from the top down. Of its marks, only the second kind may lie outside the map.
async fn paint_bands(
    page: &Page<'_>,
    (on_map, over_all): (&[&Marks], &Marks),
    mut take: impl FnMut(&Pixmap),
    progress: Progress,
) {
    let (sheet, (width, height), (left, first_row)) = (&page.sheet, page.size, page.corner);
    let columns = left as usize..(left as usize + sheet.width as usize).min(width as usize);
    let is_on_map = |y: &i32| (0..sheet.height as i32).contains(y);
    let (mut wash, [red, green, blue]) = (Wash::new(sheet), palette::bytes(page.blank));
    let blank = [red, green, blue, u8::MAX];
    for top in (0..height as i32).step_by(BAND_ROWS as usize) {
        let mut band = Pixmap::new(width, BAND_ROWS.min(height as i32 - top) as u32).expect("the band has pixels");
        let corner = (-left, top - first_row);
        for (y, row) in rows_of(&mut band, corner.1).filter(|(y, _)| is_on_map(y)) {
            wash.row(y, &mut row[columns.clone()]);
            progress.at(y + first_row, height as i32).await;
        }
        on_map.iter().for_each(|marks| marks.draw(&mut band, corner));
        for (y, row) in rows_of(&mut band, corner.1) {
            let kept = if is_on_map(&y) { columns.clone() } else { 0..0 };
            row[..kept.start].fill(blank);
            row[kept.end..].fill(blank);
        }
        over_all.draw(&mut band, corner);
        take(&band);
        progress.at(top, height as i32).await;
    }
}

fn rows_of(band: &mut Pixmap, first: i32) -> impl Iterator<Item = (i32, &mut [[u8; 4]])> {
    let width = band.width() as usize;
    (first..).zip(band.data_mut().as_chunks_mut().0.chunks_mut(width))
}

fn opaque_rows(pixels: &Pixmap) -> impl Iterator<Item = Vec<[u8; 3]>> {
    let rows = pixels.data().chunks(4 * pixels.width() as usize);
    rows.map(|row| row.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect())
}

/// The marks from the bottom up.
struct Layers {
    /// Those that a PDF holds as pixels, with the ground.
    ground: Vec<Marks>,
    drawn: Vec<Marks>,
    furniture: Marks,
}

impl Layers {
    /// They are laid out from the top down, so that each keeps clear of what matters more.
    async fn new(sheet: &Sheet<'_>, painting: &Painting, progress: Progress) -> Self {
        let mut claims = Claims::new(sheet);
        let furniture = furniture::draw(sheet, painting, &mut claims);
        let emblems = emblems::draw(sheet, &mut claims);
        let names = if painting.unnamed {
            Marks::default()
        } else {
            names::draw(sheet, &mut claims, progress.part(0.0, 0.3)).await
        };
        let grid = grid::draw(sheet, painting, &claims, progress.part(0.3, 0.35)).await;
        if sheet.theme == Theme::Cave {
            return Self { ground: Vec::new(), drawn: vec![grid, emblems, names], furniture };
        }
        let [banks, rivers] = rivers::draw(sheet, &mut claims, progress.part(0.35, 0.4)).await;
        let links = links::draw(sheet, &mut claims);
        let scenery = scenery::draw(sheet, &claims, progress.part(0.4, 1.0)).await;
        Self { ground: vec![banks, rivers, scenery], drawn: vec![links, grid, emblems, names], furniture }
    }
}

/// Where a painted map would write a place's name, and how, in cells.
pub(crate) struct Caption {
    pub middle: (f32, f32),
    pub size: f32,
    pub italic: bool,
}

/// The same for the name of a people or a landmark.
pub(crate) struct CurvedCaption {
    pub text: String,
    /// `people`, or a landmark's kind.
    pub kind: &'static str,
    /// Through the middle of its letters.
    pub line: Vec<(f32, f32)>,
    pub size: f32,
    /// The extra room between its letters.
    pub spacing: f32,
    pub italic: bool,
    pub colour: Colour,
}

/// A caption for each of the chart's places, and for each people and landmark that has room.
pub(crate) async fn captions(chart: &Chart, progress: Progress) -> (Vec<Caption>, Vec<CurvedCaption>) {
    let sheet = Sheet::new(chart, &Painting::default(), PIXELS_A_PEN / chart.relief.unit());
    let mut claims = Claims::new(&sheet);
    emblems::draw(&sheet, &mut claims);
    let in_cells = |(x, y): (f32, f32)| (x / sheet.scale, y / sheet.scale);
    let caption = |Name { lettering, area, .. }| Caption {
        middle: in_cells(area.centre),
        size: lettering.size / sheet.scale,
        italic: lettering.italic,
    };
    let curved = |RegionName { text, kind, lettering, course, colours }| CurvedCaption {
        text,
        kind,
        line: course.points.into_iter().map(in_cells).collect(),
        size: lettering.size / sheet.scale,
        spacing: lettering.spacing * lettering.size / sheet.scale,
        italic: lettering.italic,
        colour: colours[0],
    };
    let (places, regions) = names::lay_out(&sheet, &mut claims, progress).await;
    (places.into_iter().map(caption).collect(), regions.into_iter().map(curved).collect())
}
