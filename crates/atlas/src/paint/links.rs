//! Roads and ferries. Lengths here are in pens.

use terra_world::{Cell, LinkKind};

use super::Sheet;
use super::claims::{Area, Claims};
use super::marks::{Marks, Point, Stamp};

const ROAD_WIDTH: f32 = 1.1;
const VERGE_WIDTH: f32 = 2.8;
const FERRY_DOT: f32 = 1.0;

pub(super) fn draw(sheet: &Sheet<'_>, claims: &mut Claims) -> Marks {
    let mut marks = Marks::default();
    // A road is as long as on a small map, so it does not widen with the map's features.
    let pen = sheet.pen / sheet.chart.relief.unit();
    for link in sheet.chart.world.links() {
        let centre = |cell: &Cell| ((cell.x as f32 + 0.5) * sheet.scale, (cell.y as f32 + 0.5) * sheet.scale);
        let points: Vec<Point> = link.cells.iter().map(centre).collect();
        if link.kind == LinkKind::Road {
            let course = Stamp::SHEET.curve(&points);
            marks.stroke(course.clone(), sheet.paper(), 0.75, VERGE_WIDTH * pen);
            marks.stroke(course, sheet.ink(), 0.6, ROAD_WIDTH * pen);
            points.into_iter().for_each(|point| claims.take(Area::around(point, pen, pen)));
        } else {
            points
                .into_iter()
                .for_each(|point| marks.fill(Stamp::SHEET.disc(point, FERRY_DOT * pen), sheet.ink(), 0.7));
        }
    }
    marks
}
