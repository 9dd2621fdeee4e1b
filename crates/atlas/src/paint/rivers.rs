//! Rivers, in short reaches that each have one width and colour. Lengths here are in pens.

use super::claims::{Area, Claims};
use super::marks::{Marks, Point, Stamp};
use super::parchment::WATER_INK;
use super::{Sheet, Style};
use crate::field::{mix, ramp};
use crate::palette::{self, Colour, RIVER, blend, lit, rgb};
use crate::relief::RiverPoint;
use crate::task::Progress;

const BANK: Colour = rgb(0x47806C);
/// This far from the sea, a painted river begins to widen and to take the colour of the shallows.
const ESTUARY: f32 = 44.0;
const BEACH: f32 = 5.0;

/// The banks, and the water that goes over them.
pub(super) async fn draw(sheet: &Sheet<'_>, claims: &mut Claims, progress: Progress) -> [Marks; 2] {
    let (mut banks, mut water) = (Marks::default(), Marks::default());
    let (rivers, cells_a_reach) = (sheet.chart.relief.rivers(), sheet.chart.relief.unit() as usize);
    for (done, river) in rivers.iter().enumerate() {
        let course = up_to_the_coast(sheet, river.course());
        let halfway = |index: usize| {
            let (from, to) = (course[index.saturating_sub(1)], course[index.min(course.len() - 1)]);
            (from.0.midpoint(to.0), from.1.midpoint(to.1))
        };
        for start in (0..course.len()).step_by(cells_a_reach) {
            let end = (start + cells_a_reach).min(course.len());
            let points = [&[halfway(start)], &course[start..end], &[halfway(end)]].concat();
            let (shape, mut width) = (Stamp::SHEET.curve(&points), river.course()[start].width * sheet.scale);
            if sheet.style == Style::Parchment {
                width = (0.75 * width).max(0.7 * sheet.pen);
                water.stroke(shape, WATER_INK, 1.0, width);
            } else {
                let inland = sheet.inland(course[start].0, course[start].1);
                let salt = ramp(ESTUARY, 0.0, inland);
                width = (1.2 * width).max(0.8 * sheet.pen) + 0.9 * salt * sheet.pen;
                let has_banks = sheet.pens_from_water(course[start].0, course[start].1) > BEACH;
                banks.stroke(shape.clone().filter(|_| has_banks), BANK, 1.0, (1.6 * width).min(width + sheet.pen));
                water.stroke(shape, blend(lit(RIVER, 0.97), palette::sea(0.0), salt), 1.0, width);
            }
            points.into_iter().for_each(|point| claims.take(Area::around(point, width / 2.0, width / 2.0)));
        }
        progress.at(done as i32, rivers.len() as i32).await;
    }
    [banks, water]
}

/// A course in pixels. An end that is in the sea or a lake is cut where it meets the drawn shore.
fn up_to_the_coast(sheet: &Sheet<'_>, course: &[RiverPoint]) -> Vec<Point> {
    let mut points: Vec<Point> = course.iter().map(|point| (point.x * sheet.scale, point.y * sheet.scale)).collect();
    for (end, inner) in [(0, 1), (points.len() - 1, points.len() - 2)] {
        let (wet, dry) = (points[end], points[inner]);
        let (before, after) = (sheet.pens_from_water(dry.0, dry.1), sheet.pens_from_water(wet.0, wet.1));
        if before > 0.0 && after < 0.0 {
            let share = before / (before - after);
            points[end] = (mix(dry.0, wet.0, share), mix(dry.1, wet.1, share));
        }
    }
    points
}
