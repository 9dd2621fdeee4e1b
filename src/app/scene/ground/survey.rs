//! The relief that the exported map also shows, as textures.

use std::collections::BTreeMap;

use eframe::egui::{Pos2, Vec2, pos2};
use terra_atlas::Relief;
use terra_world::{Cell, Rect};

use super::bake::{share, signed};
use super::{RELIEF_RUN, RIVER_REACH, Texels, TileIndex};
use crate::app::scene::camera::{cell_of, centre_of};

#[derive(Clone, Copy, PartialEq)]
struct Stretch {
    from: Pos2,
    to: Pos2,
    width: f32,
}

impl Stretch {
    /// From a place to the nearest point of the stretch.
    fn offset(self, place: Pos2) -> Vec2 {
        let along = self.to - self.from;
        let share = (place - self.from).dot(along) / along.length_sq().max(f32::EPSILON);
        self.from + share.clamp(0.0, 1.0) * along - place
    }

    fn surroundings(self, unit: f32) -> Rect {
        Rect::bounding([cell_of(self.from), cell_of(self.to)]).grown((RIVER_REACH * unit) as i32)
    }
}

/// A relief, with its rivers sorted into the tiles that they touch.
pub struct Survey {
    relief: Relief,
    stretches: BTreeMap<TileIndex, Vec<Stretch>>,
}

impl Survey {
    pub fn new(relief: Relief, bounds: Rect) -> Self {
        let mut stretches = BTreeMap::<_, Vec<_>>::new();
        for river in relief.rivers() {
            let course = river.course();
            let points: Vec<_> = course.iter().step_by(relief.unit() as usize).chain(course.last()).collect();
            for pair in points.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|point| pos2(point.x, point.y));
                let stretch = Stretch { from, to, width: pair[0].width };
                for tile in TileIndex::over(stretch.surroundings(relief.unit()).intersection(bounds)) {
                    stretches.entry(tile).or_default().push(stretch);
                }
            }
        }
        Self { relief, stretches }
    }

    /// Areas that cover every texel that differs from an older survey's.
    pub fn changed_since(&self, older: &Self, bounds: Rect) -> Vec<Rect> {
        // A slope is read from the cells around.
        let slopes = self.relief.changed_since(&older.relief).into_iter().map(|area| area.grown(1));
        let rivers = TileIndex::over(bounds).filter(|tile| self.stretches.get(tile) != older.stretches.get(tile));
        slopes.chain(rivers.map(|tile| tile.area(bounds))).collect()
    }

    pub fn surveyed(&self) -> &Relief {
        &self.relief
    }

    /// The size of features, in cells.
    pub fn unit(&self) -> f32 {
        self.relief.unit()
    }

    /// The rise to the east and to the south, in full heights for each [`RELIEF_RUN`]; height; moisture, never 0.
    pub fn relief(&self, area: Rect) -> Texels {
        let window = area.grown(1);
        let grounds: Vec<_> = window.cells().map(|cell| self.relief.ground(cell.x, cell.y)).collect();
        let ground = |cell: Cell| &grounds[((cell.y - window.y) * window.width + cell.x - window.x) as usize];
        let texel = |cell: Cell| {
            let rise = |dx: i32, dy: i32| ground(cell.offset(dx, dy)).height - ground(cell.offset(-dx, -dy)).height;
            let sobel = [2.0 * rise(1, 0) + rise(1, 1) + rise(1, -1), 2.0 * rise(0, 1) + rise(1, 1) + rise(-1, 1)];
            let [east, south] = sobel.map(|sum| signed(sum / 8.0 * RELIEF_RUN * self.unit()));
            [east, south, share(ground(cell).height), share(ground(cell).moisture).max(1)]
        };
        area.cells().map(texel).collect()
    }

    /// The offset to the nearest river and that river's width, in feature units; forest.
    pub fn cover(&self, tile: TileIndex, area: Rect) -> Texels {
        let unit = self.unit();
        let mut nearest = vec![(Vec2::INFINITY, 0.0); area.area() as usize];
        for stretch in self.stretches.get(&tile).into_iter().flatten() {
            for cell in stretch.surroundings(unit).intersection(area).cells() {
                let offset = stretch.offset(centre_of(cell)) / unit;
                let best = &mut nearest[((cell.y - area.y) * area.width + cell.x - area.x) as usize];
                if offset.length_sq() < best.0.length_sq() {
                    *best = (offset, stretch.width / unit);
                }
            }
        }
        let texel = |(cell, (offset, width)): (Cell, (Vec2, f32))| {
            let forest = self.relief.ground(cell.x, cell.y).forest;
            let width = if offset.length() < RIVER_REACH { width } else { 0.0 };

            [signed(offset.x / RIVER_REACH), signed(offset.y / RIVER_REACH), share(width), share(forest)]
        };
        area.cells().zip(nearest).map(texel).collect()
    }
}
