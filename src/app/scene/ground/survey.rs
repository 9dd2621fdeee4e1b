//! The relief that the exported map also shows, as textures.

use std::collections::BTreeMap;

use eframe::egui::{Pos2, Vec2, pos2, remap_clamp};
use terra_atlas::Relief;
use terra_world::{Cell, Rect};

use super::bake::{share, signed};
use super::{RIVER_REACH, Texels, TileIndex};
use crate::app::scene::camera::{cell_of, centre_of};

/// Crags show between these heights.
const CRAG_HEIGHTS: std::ops::RangeInclusive<f32> = 0.08..=0.6;

#[derive(Clone, Copy)]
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

    /// The size of features, in cells.
    pub fn unit(&self) -> f32 {
        self.relief.unit()
    }

    /// The unlit colour; half the light.
    pub fn relief(&self, area: Rect) -> Texels {
        let texel = |cell: Cell| {
            let ground = self.relief.ground(cell.x, cell.y);
            let [red, green, blue] = ground.colour;
            [red, green, blue, share(ground.light / 2.0)]
        };
        area.cells().map(texel).collect()
    }

    /// The offset to the nearest river and that river's width,
    /// in feature units; forest (+) or crags (-).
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
            let ground = self.relief.ground(cell.x, cell.y);
            let crags = remap_clamp(ground.height, CRAG_HEIGHTS, 0.0..=1.0);
            let width = if offset.length() < RIVER_REACH { width } else { 0.0 };
            let growth = ground.forest - crags * (1.0 - ground.forest);
            [signed(offset.x / RIVER_REACH), signed(offset.y / RIVER_REACH), share(width), signed(growth)]
        };
        area.cells().zip(nearest).map(texel).collect()
    }
}
