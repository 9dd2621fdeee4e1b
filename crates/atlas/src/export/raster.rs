//! Files with a sample for each cell: the mask and the heights.

use png::{BitDepth, ColorType};
use serde_json::json;
use terra_life::Grid;
use terra_world::Cell;
use terra_world::relief::{SEA_LEVEL, sample_of};

use crate::chart::Chart;
use crate::distance::Shore;
use crate::field::extent;
use crate::picture::Origin;
use crate::png_rows::PngRows;
use crate::task::Progress;

/// The sea reaches half of its full depth this many units of feature size from the shore.
const HALF_DEPTH_UNITS: f32 = 14.0;

async fn grey_png(
    land: &Grid,
    depth: BitDepth,
    origin: Option<Origin>,
    progress: Progress,
    row: impl Fn(i32) -> Vec<u8>,
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut rows = PngRows::start(&mut file, (land.width(), land.height()), ColorType::Grayscale, depth, origin);
    let mut stream = rows.stream();
    for y in 0..land.height() as i32 {
        stream.write(&row(y));
        progress.at(y, land.height() as i32).await;
    }
    drop(stream);
    drop(rows);
    file
}

pub(super) async fn mask(land: &Grid, progress: Progress) -> Vec<u8> {
    let row = |y| (0..land.width() as i32).map(|x| if land.get(x, y) { 0 } else { u8::MAX }).collect();
    grey_png(land, BitDepth::Eight, None, progress, row).await
}

/// A sample for each cell.
struct Heights<'a> {
    chart: &'a Chart,
    corners: Vec<Cell>,
    /// A seed keeps its heights, and so the sea still shoals toward the hidden corners.
    shore_with_corners: Option<Shore>,
}

impl<'a> Heights<'a> {
    async fn new(chart: &'a Chart, progress: Progress) -> Self {
        let corners = chart.world.hidden_corners();
        let shore_with_corners =
            if corners.is_empty() { None } else { Some(Shore::new(&chart.world.land(), progress).await) };
        Self { chart, corners, shore_with_corners }
    }

    fn row(&self, y: i32) -> impl Iterator<Item = u16> {
        (0..self.chart.land.width() as i32).map(move |x| self.at(x, y))
    }

    fn at(&self, x: i32, y: i32) -> u16 {
        let chart = self.chart;
        if chart.land.get(x, y) {
            return sample_of(chart.relief.height(x, y));
        }
        if let Some(given) =
            chart.world.basis().samples.as_ref().map(|given| given[(x, y)]).filter(|&given| given < SEA_LEVEL)
        {
            return given;
        }
        let shore = self.shore_with_corners.as_ref().unwrap_or(&chart.shore);
        // A hidden corner is as deep as the cell beside it.
        let x = if self.corners.contains(&Cell::new(x, y)) { (x - 1).abs() } else { x };
        let offshore = chart.relief.sea_depth(x, y, -shore.at(x, y) / chart.relief.unit());
        (f32::from(SEA_LEVEL - 1) * HALF_DEPTH_UNITS / (HALF_DEPTH_UNITS + offshore)) as u16
    }
}

pub(super) async fn height_png(chart: &Chart, progress: Progress) -> Vec<u8> {
    let heights = Heights::new(chart, progress.nth(0, 2)).await;
    let row = |y| heights.row(y).flat_map(u16::to_be_bytes).collect();
    grey_png(&chart.land, BitDepth::Sixteen, Some(Origin::Heights), progress.nth(1, 2), row).await
}

pub(super) async fn height_raw(chart: &Chart, progress: Progress) -> Vec<u8> {
    let heights = Heights::new(chart, progress.nth(0, 2)).await;
    let (width, height) = extent(&chart.land);
    let mut file = Vec::with_capacity((width * height) as usize * size_of::<u16>());
    for y in 0..height {
        file.extend(heights.row(y).flat_map(u16::to_le_bytes));
        progress.nth(1, 2).at(y, height).await;
    }
    file
}

/// What a game engine asks for when it imports raw heights.
pub(super) fn height_description(chart: &Chart) -> String {
    let (width, height) = extent(&chart.land);
    let description = json!({
        "width": width,
        "height": height,
        "bits": u16::BITS,
        "raw_byte_order": "little-endian",
        "first_row": "north",
        "min": u16::MIN,
        "max": u16::MAX,
        "sea_level": SEA_LEVEL,
        "seed": chart.seed,
    });
    format!("{description:#}\n")
}
