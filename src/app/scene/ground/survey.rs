//! The relief that the exported map also shows, as textures.

use std::collections::BTreeMap;

use eframe::egui::{Pos2, Vec2, pos2};
use terra_atlas::{Biome, Relief};
use terra_world::{Cell, Rect};

use super::bake::{share, signed, values_of};
use super::{Layer, RELIEF_RUN, RIVER_REACH, Texels, TileIndex};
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
    bounds: Rect,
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
        Self { relief, stretches, bounds }
    }

    /// Areas that cover every texel that differs from an older survey's.
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        let bounds = self.bounds;
        // A slope is read from the cells around.
        let slopes = self.relief.changed_since(&older.relief).into_iter().map(|area| area.grown(1));
        let rivers = TileIndex::over(bounds).filter(|tile| self.stretches.get(tile) != older.stretches.get(tile));
        slopes.chain(rivers.map(|tile| tile.area(bounds))).collect()
    }

    /// Areas that cover every cell that has become a lake or a lagoon, or is one no more.
    pub fn waters_changed_since(&self, older: Option<&Self>) -> Vec<Rect> {
        let (now, then) = (&self.relief, older.map(Self::surveyed));
        if now.has_lagoons() != then.is_some_and(Relief::has_lagoons) {
            return vec![self.bounds];
        }
        if !now.has_lakes() && !then.is_some_and(Relief::has_lakes) {
            return Vec::new();
        }
        let whole = || TileIndex::over(self.bounds).map(|tile| tile.area(self.bounds)).collect();
        let differs =
            |cell: &Cell| now.is_lake(cell.x, cell.y) != then.is_some_and(|then| then.is_lake(cell.x, cell.y));
        let areas: Vec<_> = then.map_or_else(whole, |then| now.changed_since(then));
        areas.iter().map(|area| Rect::bounding(area.cells().filter(differs))).filter(|area| area.area() > 0).collect()
    }

    /// A tile of one of [`Layer::SURVEYED`].
    pub fn bake(&self, tile: TileIndex, layer: Layer) -> Texels {
        let area = tile.area(self.bounds);
        match layer {
            Layer::Climate => self.climate(area),
            Layer::Relief => self.relief(area),
            _ => self.cover(tile, area),
        }
    }

    pub fn surveyed(&self) -> &Relief {
        &self.relief
    }

    /// The size of features, in cells.
    pub fn unit(&self) -> f32 {
        self.relief.unit()
    }

    /// The rise to the east and to the south, in full heights for each [`RELIEF_RUN`]; height; moisture, never 0.
    fn relief(&self, area: Rect) -> Texels {
        let (relief, window) = (&self.relief, area.grown(1));
        let levels = values_of(window, |cell| relief.surface(cell.x, cell.y));
        let level = |cell: Cell| levels[((cell.y - window.y) * window.width + cell.x - window.x) as usize];
        let texel = |cell: Cell| {
            let rise = |dx: i32, dy: i32| level(cell.offset(dx, dy)) - level(cell.offset(-dx, -dy));
            let sobel = [2.0 * rise(1, 0) + rise(1, 1) + rise(1, -1), 2.0 * rise(0, 1) + rise(1, 1) + rise(-1, 1)];
            let [east, south] = sobel.map(|sum| signed(sum / 8.0 * RELIEF_RUN * self.unit()));
            let (height, moisture) = (relief.apparent_height(cell.x, cell.y), relief.moisture(cell.x, cell.y));
            [east, south, share(height), share(moisture).max(1)]
        };
        values_of(area, texel)
    }

    /// Desert (+) or marsh (-); savanna (+) or tundra (-); jungle (+) or taiga (-); ice (+). No pair meets in nature.
    fn climate(&self, area: Rect) -> Texels {
        let texel = |cell: Cell| {
            let mut texel = [signed(0.0); 4];
            let (channel, sign) = match self.relief.climatic_biome(cell.x, cell.y) {
                Some(Biome::Desert) => (0, 1.0),
                Some(Biome::Marsh) => (0, -1.0),
                Some(Biome::Savanna) => (1, 1.0),
                Some(Biome::Tundra) => (1, -1.0),
                Some(Biome::Jungle) => (2, 1.0),
                Some(Biome::Taiga) => (2, -1.0),
                Some(Biome::Ice) => (3, 1.0),
                _ => return texel,
            };
            texel[channel] = signed(sign);
            texel
        };
        values_of(area, texel)
    }

    /// The offset to the nearest river and that river's width, in feature units; forest.
    fn cover(&self, tile: TileIndex, area: Rect) -> Texels {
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
            let forest = self.relief.forest(cell.x, cell.y);
            let width = if offset.length_sq() < RIVER_REACH * RIVER_REACH { width } else { 0.0 };
            [signed(offset.x / RIVER_REACH), signed(offset.y / RIVER_REACH), share(width), share(forest)]
        };
        area.cells().zip(nearest).map(texel).collect()
    }
}
