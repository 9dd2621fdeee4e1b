//! Squares or hexagons over the map.

use super::marks::{Marks, Stamp};
use super::{GridShape, Painting, Sheet, Style};

/// Cells across a square or hexagon, for each unit of feature size, when none is chosen.
const USUAL_SIZE: f32 = 6.0;
/// A finer grid than this, in pixels, would only be a grey veil.
const FINEST: f32 = 4.0;
/// The length of a hexagon's side for a width of 1.
const HEX_SIDE: f32 = 0.577_350_26;

/// Cells from the middle of one square or hexagon to the next.
pub(super) fn spacing(sheet: &Sheet<'_>, painting: &Painting) -> u32 {
    let usual = (USUAL_SIZE * sheet.chart.relief.unit()) as u32;
    // A round number is easier to count with at the table.
    let chosen = painting.grid_size.unwrap_or(if usual > 10 { usual - usual % 5 } else { usual });
    chosen.max((FINEST / sheet.scale).ceil() as u32)
}

pub(super) fn draw(sheet: &Sheet<'_>, painting: &Painting) -> Marks {
    let mut marks = Marks::default();
    let stamp = Stamp { at: (0.0, 0.0), size: spacing(sheet, painting) as f32 * sheet.scale };
    let (columns, rows) = (sheet.width / stamp.size, sheet.height / stamp.size);
    let colour = if sheet.style == Style::Painted { sheet.paper() } else { sheet.ink() };
    let mut rule = |shape| marks.stroke(shape, colour, 0.33, 0.8 * sheet.lettering_pen());
    match painting.grid {
        None => {}
        Some(GridShape::Square) => {
            (1..=columns as u32).for_each(|x| rule(stamp.line(&[(x as f32, 0.0), (x as f32, rows)])));
            (1..=rows as u32).for_each(|y| rule(stamp.line(&[(0.0, y as f32), (columns, y as f32)])));
        }
        Some(GridShape::Hex) => {
            for row in 0..=(rows / (1.5 * HEX_SIDE)) as u32 {
                rule(hex_row(
                    stamp.inner((-0.5 * (row % 2) as f32, 1.5 * HEX_SIDE * row as f32), 1.0),
                    columns as u32 + 2,
                ));
            }
        }
    }
    marks
}

/// The left side and the roof of each hexagon in a row. Its neighbours draw the rest.
fn hex_row(stamp: Stamp, count: u32) -> Option<resvg::tiny_skia::Path> {
    let corners = [(0.0, 1.5 * HEX_SIDE), (0.0, 0.5 * HEX_SIDE), (0.5, 0.0), (1.0, 0.5 * HEX_SIDE)];
    let mut row = resvg::tiny_skia::PathBuilder::new();
    (0..count)
        .filter_map(|x| stamp.inner((x as f32, 0.0), 1.0).line(&corners))
        .for_each(|hexagon| row.push_path(&hexagon));
    row.finish()
}
