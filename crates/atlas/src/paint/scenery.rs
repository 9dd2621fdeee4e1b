//! The little drawings: where they stand, and those of hills, mountains and waves. Lengths here are in pens.

use super::claims::{Area, Claims};
use super::marks::{Marks, Point, Stamp};
use super::parchment::{INK, PAPER, RED_INK, WATER_INK};
use super::plants::{plant, tree_top};
use super::{Sheet, Style};
use crate::field::{length, mix, ramp};
use crate::noise::{chance, stream};
use crate::palette::{blend, rgb};
use crate::relief::{Biome, HILL_LINE, ROCK_LINE};
use crate::task::Progress;

/// Below this width of pen, in pixels, the drawings would only be specks.
const FINEST_PEN: f32 = 0.45;

/// A place where something may stand, with a number from 0 to 1 to vary it by.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub at: Point,
    pub cell: (i32, i32),
    pub whim: f32,
}

type Drawing = fn(&Sheet<'_>, &Claims, Site, &mut Marks);

pub(super) async fn draw(sheet: &Sheet<'_>, claims: &Claims, progress: Progress) -> Marks {
    let kinds: &[(&str, Point, Drawing)] = match sheet.style {
        _ if sheet.pen < FINEST_PEN => &[],
        Style::Painted => &[("trees", (5.5, 4.5), tree_top)],
        Style::Parchment => {
            &[("waves", (90.0, 46.0), wave), ("plants", (10.0, 7.5), plant), ("peaks", (27.0, 14.0), high_ground)]
        }
    };
    let mut marks = Marks::default();
    for (index, &(purpose, spacing, drawing)) in kinds.iter().enumerate() {
        let (seed, progress) = (stream(sheet.chart.seed, purpose), progress.nth(index, kinds.len()));
        let (across, down) = (spacing.0 * sheet.pen, spacing.1 * sheet.pen);
        let rows = (sheet.height / down) as i32;
        // From the top down, so that what is nearer covers what is farther.
        for row in 0..=rows {
            for column in 0..=(sheet.width / across) as i32 {
                let [right, lower, whim] = [0, 1, 2].map(|draw| chance(seed.wrapping_add(draw), column, row));
                let at = (
                    (column as f32 + 0.5 * (row % 2) as f32 + 0.6 * right) * across,
                    (row as f32 + 0.7 * lower) * down,
                );
                let cell = ((at.0 / sheet.scale) as i32, (at.1 / sheet.scale) as i32);
                drawing(sheet, claims, Site { at, cell, whim }, &mut marks);
            }
            progress.at(row, rows).await;
        }
    }
    marks
}

/// Whether a drawing that stands at a site, this wide to each side and this tall, is on land and in nothing's way.
pub(super) fn has_room(sheet: &Sheet<'_>, claims: &Claims, site: Site, half_width: f32, height: f32) -> bool {
    let middle = (site.at.0, site.at.1 - height / 2.0 * sheet.pen);
    sheet.pens_from_water(middle.0, middle.1) > length(half_width, height / 2.0) + 1.5
        && claims.is_free(Area::around(middle, 0.6 * half_width * sheet.pen, 0.4 * height * sheet.pen))
}

fn high_ground(sheet: &Sheet<'_>, claims: &Claims, site: Site, marks: &mut Marks) {
    let (relief, (x, y)) = (&sheet.chart.relief, site.cell);
    let height = relief.apparent_height(x, y);
    let size = mix(13.0, 27.0, ramp(0.35, 1.0, height)) * mix(0.85, 1.15, site.whim);
    // An ice cap is high and smooth, with a peak only here and there.
    let share = if relief.biome(x, y) == Some(Biome::Ice) { 0.12 } else { 1.0 };
    match height {
        _ if site.whim >= share => {}
        ROCK_LINE.. if has_room(sheet, claims, site, 0.7 * size, 0.8 * size) => {
            mountain(Stamp { at: site.at, size: size * sheet.pen }, site.whim - 0.5, sheet.pen, marks);
        }
        HILL_LINE..ROCK_LINE
            if relief.forest(x, y) <= 0.5 && site.whim < 0.8 && has_room(sheet, claims, site, 10.0, 7.0) =>
        {
            hill(Stamp { at: site.at, size: 0.85 * size * sheet.pen }, sheet.pen, marks);
        }
        _ => {}
    }
}

/// Lit from the left, with a crooked ridge down from the peak and hatching on the far side.
fn mountain(stamp: Stamp, lean: f32, pen: f32, marks: &mut Marks) {
    let peak = (0.3 * lean, -1.15);
    let west = [(-1.0, 0.05), (-0.62, -0.38 + 0.2 * lean), (-0.45, -0.48 + 0.3 * lean), (peak.0 - 0.17, -0.95), peak];
    let east = [peak, (peak.0 + 0.25, -0.78), (0.45, -0.66 - 0.3 * lean), (0.66, -0.3), (1.0, 0.05)];
    let ridge = [peak, (peak.0 + 0.05, -0.82), (-0.1 - 0.1 * lean, -0.6), (0.12, -0.32), (0.02 + 0.3 * lean, 0.08)];
    let skyline = [west, east].concat();
    let shaded: Vec<Point> = east.into_iter().chain(ridge.into_iter().rev()).collect();
    marks.fill(stamp.polygon(&skyline), blend(PAPER, INK, 0.04), 1.0);
    marks.fill(stamp.polygon(&shaded), rgb(0x8C6C45), 0.45);
    for (from, to) in ridge[1..].iter().zip(&east[1..]) {
        let hatch = [(mix(from.0, to.0, 0.35), from.1 - 0.1), (mix(from.0, to.0, 0.75), from.1 + 0.12)];
        marks.stroke(stamp.line(&hatch), INK, 0.6, 0.7 * pen);
    }
    marks.stroke(stamp.line(&ridge), INK, 0.85, 0.8 * pen);
    marks.stroke(stamp.line(&skyline), INK, 1.0, 1.3 * pen);
}

/// A cone with a notch at its top and a thread of smoke.
pub(super) fn volcano(stamp: Stamp, pen: f32, marks: &mut Marks) {
    let west = [(-1.0, 0.35), (-0.55, 0.0), (-0.2, -0.62)];
    let east = [(0.2, -0.62), (0.55, 0.0), (1.0, 0.35)];
    let skyline = [&west[..], &[(-0.08, -0.54), (0.08, -0.56)], &east[..]].concat();
    marks.fill(stamp.polygon(&skyline), blend(PAPER, INK, 0.1), 1.0);
    marks.fill(stamp.polygon(&[&east[..], &[(0.25, 0.4), (0.08, -0.56)]].concat()), rgb(0x8C6C45), 0.5);
    for flow in [[(-0.1, -0.52), (-0.16, -0.2), (-0.38, 0.16)], [(0.02, -0.54), (0.06, -0.1), (-0.04, 0.26)]] {
        marks.stroke(stamp.curve(&flow), RED_INK, 0.9, 1.1 * pen);
    }
    marks.stroke(stamp.line(&skyline), INK, 1.0, 1.3 * pen);
    marks.stroke(
        stamp.curve(&[(0.0, -0.7), (-0.16, -0.86), (0.2, -0.96), (0.08, -1.12), (0.42, -1.2)]),
        INK,
        0.55,
        pen,
    );
}

fn hill(stamp: Stamp, pen: f32, marks: &mut Marks) {
    let skyline = stamp.curve(&[(-1.0, 0.0), (-0.45, -0.62), (0.25, -0.68), (1.0, 0.0)]);
    marks.fill(skyline.clone(), blend(PAPER, INK, 0.06), 0.9);
    marks.fill(stamp.curve(&[(0.05, -0.62), (0.45, -0.5), (1.0, 0.0), (0.3, 0.0)]), rgb(0x8C6C45), 0.3);
    marks.stroke(skyline, INK, 0.85, pen);
}

fn wave(sheet: &Sheet<'_>, claims: &Claims, site: Site, marks: &mut Marks) {
    const OPEN_SEA: f32 = -65.0;
    let is_clear = claims.is_free(Area::around(site.at, 16.0 * sheet.pen, 8.0 * sheet.pen));
    if site.whim < 0.4 && sheet.inland(site.at.0, site.at.1) < OPEN_SEA && is_clear {
        for crest in
            [(-9.0, 0.0), (0.0, 0.0), (9.0, 0.0), (3.0, 6.0), (-6.0, 6.0)].iter().take(3 + (site.whim * 7.0) as usize)
        {
            let stamp = Stamp { at: site.at, size: sheet.pen }.inner(*crest, 4.5);
            marks.stroke(stamp.curve(&[(-1.0, -0.3), (0.0, 0.7), (1.0, -0.3)]), WATER_INK, 0.4, 0.8 * sheet.pen);
        }
    }
}
