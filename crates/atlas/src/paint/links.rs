//! Roads and ferries. Lengths here are in pens.

use terra_world::{Cell, Link, LinkKind, Tier};

use super::claims::{Area, Claims};
use super::course::Course;
use super::marks::{Marks, Point, Stamp};
use super::{Sheet, Style};
use crate::palette::rgb;

/// Of a road between two places larger than a hamlet, and of any other.
const HIGHWAY_WIDTH: f32 = 1.5;
const TRACK_WIDTH: f32 = 1.0;
const VERGE: f32 = 1.7;
const DASH: f32 = 6.5;
const FERRY_DOT: f32 = 0.9;

/// The middles of a link's cells, with their steps evened out.
pub(crate) fn course_of(link: &Link) -> Vec<Point> {
    let mut points: Vec<Point> = link.cells.iter().map(|&Cell { x, y }| (x as f32 + 0.5, y as f32 + 0.5)).collect();
    let before = points.clone();
    for (point, around) in points[1..].iter_mut().zip(before.windows(3)) {
        *point = ((around[0].0 + point.0 + around[2].0) / 3.0, (around[0].1 + point.1 + around[2].1) / 3.0);
    }
    points
}

pub(super) fn draw(sheet: &Sheet<'_>, claims: &mut Claims) -> Marks {
    let (world, mut verges, mut roads) = (&sheet.chart.world, Marks::default(), Marks::default());
    // Without a history a road is as long as on a small map, so it does not widen with the map's features.
    let pen = if world.past().is_some() { sheet.pen } else { sheet.pen / sheet.chart.relief.unit() };
    let ink = if sheet.style == Style::Parchment { rgb(0x7A4428) } else { rgb(0x4A3524) };
    for link in world.links() {
        let course =
            Course::through(course_of(link).into_iter().map(|(x, y)| (x * sheet.scale, y * sheet.scale)).collect());
        let dashes = (0..(course.length() / (DASH * pen)) as u32).map(|dash| (dash as f32 + 0.5) * DASH * pen);
        if link.kind == LinkKind::Ferry {
            let ink = if sheet.style == Style::Parchment { ink } else { sheet.paper() };
            dashes.for_each(|along| roads.fill(Stamp::SHEET.disc(course.at(along), FERRY_DOT * pen), ink, 0.85));
            continue;
        }
        let is_large = |end| world.settlement(end).is_some_and(|town| town.tier > Tier::Hamlet);
        let is_highway = is_large(link.from) && is_large(link.to);
        let width = if is_highway { HIGHWAY_WIDTH } else { TRACK_WIDTH } * pen;
        verges.stroke(Stamp::SHEET.curve(&course.points), sheet.paper(), 0.7, width + VERGE * pen);
        if is_highway {
            roads.stroke(Stamp::SHEET.curve(&course.points), ink, 0.9, width);
        } else {
            let dash =
                |along: f32| Stamp::SHEET.line(&[-0.27, 0.27].map(|share| course.at(along + share * DASH * pen)));
            dashes.for_each(|along| roads.stroke(dash(along), ink, 0.9, width));
        }
        course.points.into_iter().for_each(|point| claims.take(Area::around(point, pen, pen)));
    }
    verges.0.append(&mut roads.0);
    verges
}
