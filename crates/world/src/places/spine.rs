//! A line along the middle of a region, gentle enough to letter along.
#![expect(clippy::float_arithmetic, reason = "these operations give the same bits on every machine")]

use std::f32::consts::SQRT_2;

use crate::model::Cell;
use crate::support::field::Field;

type Point = (f32, f32);

/// The cosine and the sine of the most that the line turns in a step, which is 2°.
const BEND: Point = (0.999_390_8, 0.034_899_5);
/// Those of 15°.
const FIRST_HEADINGS_APART: Point = (0.965_925_8, 0.258_819);
const LOOKS_AHEAD: f32 = 5.0;

/// How far each place of a region is from its edge, or from the field's.
pub fn depths(is_inside: &Field<bool>) -> Field<f32> {
    let (width, height) = is_inside.extent();
    let mut depths = Field::tabulated((width, height), |x, y| if is_inside[(x, y)] { f32::MAX } else { 0.0 });
    for way in [1, -1] {
        for index in 0..width * height {
            let index = if way == 1 { index } else { width * height - 1 - index };
            let (x, y) = (index % width, index / width);
            for (dx, dy, step) in [(-1, 0, 1.0), (0, -1, 1.0), (-1, -1, SQRT_2), (1, -1, SQRT_2)] {
                let (near_x, near_y) = (x + way * dx, y + way * dy);
                let near = if depths.contains(near_x, near_y) { depths[(near_x, near_y)] } else { 0.0 };
                depths[(x, y)] = depths[(x, y)].min(near + step);
            }
        }
    }
    depths
}

fn turned((x, y): Point, (cosine, sine): Point) -> Point {
    (x * cosine - y * sine, x * sine + y * cosine)
}

/// The line through a place that stays deepest for longest, with a liking for the level of `levelness`. It has a point for each step.
pub fn through(start: Cell, depths: &Field<f32>, reach: i32, levelness: f32) -> Vec<Point> {
    let centre = (start.x as f32, start.y as f32);
    let shallowest = (0.35 * depths[(start.x, start.y)]).max(0.6);
    let line_with = |heading: Point| {
        let mut line = walk(centre, (-heading.0, -heading.1), depths, shallowest, reach);
        line.reverse();
        line.extend(walk(centre, heading, depths, shallowest, reach).into_iter().skip(1));
        let depth: f32 = line.iter().map(|&(x, y)| depths.between(x, y)).sum();
        (depth.sqrt() * (1.0 + 0.4 * levelness * heading.0.abs()), line)
    };
    let headings = std::iter::successors(Some((1.0, 0.0)), |&heading| Some(turned(heading, FIRST_HEADINGS_APART)));
    let lines = headings.take(12).map(line_with);
    lines.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(vec![centre], |(_, line)| line)
}

fn walk(mut at: Point, mut heading: Point, depths: &Field<f32>, shallowest: f32, reach: i32) -> Vec<Point> {
    let mut line = vec![at];
    for _ in 0..reach {
        let ahead = |way: Point| depths.between(at.0 + LOOKS_AHEAD * way.0, at.1 + LOOKS_AHEAD * way.1);
        let ways = [turned(heading, BEND), turned(heading, (BEND.0, -BEND.1)), heading];
        heading = ways.into_iter().max_by(|&one, &other| ahead(one).total_cmp(&ahead(other))).unwrap_or(heading);
        at = (at.0 + heading.0, at.1 + heading.1);
        if at.0.min(at.1) < 0.0 || !depths.contains(at.0 as i32, at.1 as i32) || depths.between(at.0, at.1) < shallowest
        {
            break;
        }
        line.push(at);
    }
    line
}
