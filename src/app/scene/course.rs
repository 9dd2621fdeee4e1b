//! The curve that a road or a ferry takes through its cells.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use eframe::egui::{Pos2, Vec2};
use terra_world::{Cell, Link, LinkKind, Rect, World};

use super::camera::{Camera, cell_of, centre_of};

/// How far a road swings to each side, and the length of a whole swing, in cells.
const SWING: f32 = 1.2;
const SWING_LENGTH: f32 = 12.0;
/// How far a road keeps from the water if it can, and a ferry from the land.
const BERTH: i32 = 2;
const SMOOTHING_PASSES: usize = 5;
/// About how far apart the points of a drawn curve are, in points.
const DRAWN_STEP: f32 = 6.0;

/// It depends on the place alone, so that roads through the same cells run as one.
fn swing(place: Pos2) -> Vec2 {
    let wave = |along: f32, across: f32| (TAU * (along + 0.3 * across) / SWING_LENGTH).sin();
    SWING * Vec2::new(wave(place.y, place.x), wave(place.x, -place.y))
}

fn can_pass(link: &Link, cell: Cell, world: &World) -> bool {
    world.tile(cell).land == (link.kind == LinkKind::Road) || link.cells.contains(&cell)
}

/// Map positions from one end to the other, each with its distance from the first.
pub struct Course(Vec<(Pos2, f32)>);

impl Course {
    /// It strays from the link's cells only onto ground of its own kind.
    pub fn new(link: &Link, world: &World) -> Self {
        let is_road = link.kind == LinkKind::Road;
        let is_fit = |cell: Cell| can_pass(link, cell, world);
        let mut places: Vec<_> = link.cells.iter().copied().map(centre_of).collect();
        let last = places.len() - 1;
        for (place, &cell) in places.iter_mut().zip(&*link.cells).take(last).skip(1) {
            let unfit = Rect::around(cell, BERTH).cells().filter(|&near| !is_fit(near));
            let away = unfit.fold(Vec2::ZERO, |sum, near| sum + (centre_of(cell) - centre_of(near)));
            let berth = away.normalized() * (0.15 * away.length()).min(BERTH as f32) * if is_road { 0.6 } else { 1.0 };
            let wanted = *place + berth + if is_road { swing(*place) } else { Vec2::ZERO };
            let ways = [wanted, wanted.lerp(*place, 0.5)];
            *place = ways.into_iter().find(|&way| is_fit(cell_of(way))).unwrap_or(*place);
        }
        smooth(&mut places, SMOOTHING_PASSES, |place| is_fit(cell_of(place)));
        Self::through(&places)
    }

    pub fn through(places: &[Pos2]) -> Self {
        let measured = places.iter().scan((places[0], 0.0), |last, &place| {
            *last = (place, last.1 + last.0.distance(place));
            Some(*last)
        });
        Self(measured.collect())
    }

    /// In cells.
    pub fn length(&self) -> f32 {
        self.0[self.0.len() - 1].1
    }

    /// The place that is so far along.
    pub fn at(&self, distance: f32) -> Pos2 {
        let next = self.0.partition_point(|&(_, along)| along < distance).min(self.0.len() - 1);
        let (from, to) = (self.0[next.saturating_sub(1)], self.0[next]);
        from.0.lerp(to.0, ((distance - from.1) / (to.1 - from.1).max(f32::EPSILON)).clamp(0.0, 1.0))
    }

    /// The way that it runs there.
    pub fn heading(&self, distance: f32) -> Vec2 {
        (self.at(distance + 0.7) - self.at(distance - 0.7)).normalized()
    }

    /// How far along it comes nearest to a cell.
    pub fn distance_to(&self, cell: Cell) -> f32 {
        let gap = |(place, _): &&(Pos2, f32)| place.distance_sq(centre_of(cell));
        self.0.iter().min_by(|one, other| gap(one).total_cmp(&gap(other))).map_or(0.0, |&(_, along)| along)
    }

    /// A stretch of it on the screen; nothing if the stretch is empty.
    pub fn trace(&self, camera: &Camera, stretch: Range<f32>) -> Vec<Pos2> {
        if stretch.is_empty() {
            return Vec::new();
        }
        let cells = stretch.end - stretch.start;
        let steps = (cells * (camera.zoom() / DRAWN_STEP).min(1.0)).ceil();
        (0..=steps as u32).map(|step| camera.project(self.at(stretch.start + cells * step as f32 / steps))).collect()
    }
}

/// Rounds a line's corners. Its ends stay, and no point moves to a place that is not `allowed`.
pub fn smooth(places: &mut [Pos2], passes: usize, allowed: impl Fn(Pos2) -> bool) {
    for _ in 0..passes {
        let mut before = places[0];
        for index in 1..places.len() - 1 {
            let rounded = places[index].lerp(before.lerp(places[index + 1], 0.5), 0.5);
            before = places[index];
            if allowed(rounded) {
                places[index] = rounded;
            }
        }
    }
}

/// A link, and its course.
pub struct Route<'a> {
    pub link: &'a Link,
    pub course: Arc<Course>,
}

/// By the address of a link's cells, which are held so that no others can take that address.
type Known = BTreeMap<usize, (Arc<[Cell]>, Arc<Course>)>;

/// The courses that were drawn in this frame or the last.
#[derive(Default)]
pub struct Courses {
    this_frame: Known,
    last_frame: Known,
}

impl Courses {
    pub fn begin_frame(&mut self) {
        self.last_frame = std::mem::take(&mut self.this_frame);
    }

    pub fn route<'a>(&mut self, link: &'a Link, world: &World) -> Route<'a> {
        let key = link.cells.as_ptr().addr();
        let make = || (link.cells.clone(), Arc::new(Course::new(link, world)));
        let (_, course) =
            self.this_frame.entry(key).or_insert_with(|| self.last_frame.remove(&key).unwrap_or_else(make));
        // The shore may have moved beside the link's own cells.
        if !course.0.iter().all(|&(place, _)| can_pass(link, cell_of(place), world)) {
            *course = Arc::new(Course::new(link, world));
        }
        Route { link, course: course.clone() }
    }
}
