//! Squares or hexagons over the map, and their numbers.

use resvg::tiny_skia::PathBuilder;

use super::claims::{Area, Claims};
use super::lettering::Lettering;
use super::marks::{Marks, Stamp};
use super::{GridShape, Painting, Sheet, Style, Theme};
use crate::field::extent;
use crate::lattice::{HEX_SIDE, Lattice};
use crate::palette::blend;
use crate::task::Progress;

/// A finer grid than this, in pixels, would only be a grey veil, and so would numbers in one finer than the second.
const FINEST: f32 = 4.0;
const FINEST_NUMBERED: f32 = 20.0;

pub(super) fn lattice(sheet: &Sheet<'_>, painting: &Painting) -> Lattice {
    let mut lattice = Lattice::new(painting, extent(&sheet.chart.land), sheet.chart.relief.unit());
    lattice.spacing = lattice.spacing.max((FINEST / sheet.scale).ceil() as u32);
    lattice
}

pub(super) async fn draw(sheet: &Sheet<'_>, painting: &Painting, claims: &Claims, progress: Progress) -> Marks {
    let (mut marks, lattice) = (Marks::default(), lattice(sheet, painting));
    let stamp = Stamp { at: (0.0, 0.0), size: lattice.spacing as f32 * sheet.scale };
    let (columns, rows) = lattice.turned((sheet.width / stamp.size, sheet.height / stamp.size));
    let is_on_dark = sheet.style == Style::Painted && sheet.theme == Theme::Land;
    let (colour, ground) = if is_on_dark { (sheet.paper(), sheet.ink()) } else { (sheet.ink(), sheet.paper()) };
    let mut rule =
        |shape| marks.stroke(shape, colour, 0.33, (0.8 * sheet.lettering_pen()).min(0.04 * stamp.size).max(0.56));
    match painting.grid {
        None => return marks,
        Some(GridShape::Square) => {
            (1..=columns as u32).for_each(|x| rule(stamp.line(&[(x as f32, 0.0), (x as f32, rows)])));
            (1..=rows as u32).for_each(|y| rule(stamp.line(&[(0.0, y as f32), (columns, y as f32)])));
        }
        Some(GridShape::Hex | GridShape::FlatHex) => {
            // The left side and the roof of each hexagon in a row. Its neighbours draw the rest.
            const CORNERS: [(f32, f32); 4] =
                [(0.0, 1.5 * HEX_SIDE), (0.0, 0.5 * HEX_SIDE), (0.5, 0.0), (1.0, 0.5 * HEX_SIDE)];
            for row in 0..=(rows / (1.5 * HEX_SIDE)) as u32 {
                let (left, top, mut path) = (-0.5 * (row % 2) as f32, 1.5 * HEX_SIDE * row as f32, PathBuilder::new());
                for column in 0..columns as u32 + 2 {
                    let corners = CORNERS.map(|(x, y)| lattice.turned((left + column as f32 + x, top + y)));
                    stamp.line(&corners).iter().for_each(|hexagon| path.push_path(hexagon));
                }
                rule(path.finish());
            }
        }
    }
    if painting.grid_numbers && stamp.size >= FINEST_NUMBERED {
        let lettering =
            Lettering { size: (0.18 * stamp.size).min(11.0 * sheet.lettering_pen()), spacing: 0.0, italic: false };
        let rise = if lattice.shape == GridShape::Hex { 0.38 } else { 0.47 } * stamp.size - 0.6 * lettering.size;
        let (columns, rows) = lattice.counts();
        for row in 0..rows {
            for column in 0..=columns {
                let (x, y) = lattice.centre((column, row));
                let at = (x * sheet.scale, y * sheet.scale - rise);
                // One that would lie under a name can be told from its neighbours.
                if at.0.min(at.1) > lettering.size
                    && claims.is_free(Area::around(at, 0.9 * lettering.size, 0.2 * lettering.size))
                {
                    let number = lettering.set(&lattice.number((column, row))).around(at);
                    // Painted land is of every tone, so a number needs a ground of its own there.
                    let has_halo = is_on_dark && sheet.inland(at.0, at.1) > -stamp.size;
                    if has_halo {
                        marks.stroke(number.shape(), ground, 0.55, 0.26 * lettering.size);
                    }
                    marks.write(number, blend(colour, ground, if has_halo { 0.05 } else { 0.3 }));
                }
            }
            progress.at(row, rows).await;
        }
    }
    marks
}
