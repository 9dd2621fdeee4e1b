//! Which part of the plane is on the screen.
//!
//! The cells are drawn as a picture of texels. Close up a texel is a cell; far out it stands for a square of 2^zoom
//! cells a side. A texel is always a whole number of pixels wide, so that all cells look alike.

use std::array;

use eframe::egui::{self, Color32, Mesh, Pos2, TextureId, Vec2, pos2, vec2};
use eframe::epaint::Vertex;
use serde::{Deserialize, Serialize};
use terra_life::{Bounds, Neighbourhood, Rect};

use crate::app::lab::figures::approximately;

const MOST_POINTS_A_CELL: f64 = 64.0;
/// A fit leaves a small pattern some surroundings.
const MOST_POINTS_A_FITTED_CELL: f64 = 22.0;
/// Smaller ones are drawn as a slanted picture, since they could not be told from rhombuses.
const LEAST_POINTS_A_HEXAGON: f64 = 6.0;
const FIT_SHARE: f64 = 0.95;
/// Zooming out by hand stops here, where the window is about 2^64 cells wide. A fit goes further.
const LEAST_POINTS_A_CELL: f64 = 1.0 / (1u64 << 54) as f64;
/// The centre is an `f64`. It stays within this many points of the origin, where it is exact to half a point.
const EXACT_POINTS: f64 = (1u64 << 51) as f64;
/// A wider window gets larger texels, to bound the work of a frame.
const MOST_TEXELS_ACROSS: f32 = 2048.0;
/// The share of the way that following makes up in a second, and the lag in points that it never exceeds.
const FOLLOW_RATE: f64 = 4.0;
const FOLLOW_SLACK: f64 = 80.0;
/// Cells that can be edited are within this distance of the origin.
const REACH: f64 = (1u64 << 60) as f64;

/// The distance between rows of hexagons that are one wide.
pub const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;

/// A rectangle of the plane, however far or large.
#[derive(Clone, Copy)]
pub struct Region {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        let min = [rect.x as f64, rect.y as f64];
        Self { min, max: [min[0] + rect.width as f64, min[1] + rect.height as f64] }
    }
}

impl From<Bounds> for Region {
    fn from(bounds: Bounds) -> Self {
        let min = [approximately(&bounds.x), approximately(&bounds.y)];
        Self { min, max: [min[0] + approximately(&bounds.width), min[1] + approximately(&bounds.height)] }
    }
}

impl Region {
    /// With this many more cells on every side.
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min.map(|at| at - margin), max: self.max.map(|at| at + margin) }
    }
}

/// The texels that cover the window.
#[derive(Clone, Copy, PartialEq)]
pub struct Texels {
    pub zoom: u32,
    /// A texel's side on the screen.
    pub pixels: u32,
    /// Counted in texels from the origin.
    pub area: Rect,
}

impl Texels {
    /// Those that this region touches, unless there are none.
    pub fn within(self, region: Region) -> Option<Rect> {
        let cells = f64::from(self.zoom).exp2();
        let Region { min, max } = self.area.into();
        let first: [f64; 2] = array::from_fn(|axis| (region.min[axis] / cells).floor().max(min[axis]));
        // One more, since a far region's small size is lost in rounding.
        let end: [f64; 2] = array::from_fn(|axis| ((region.max[axis] / cells).floor() + 1.0).min(max[axis]));
        let [width, height] = array::from_fn(|axis| (end[axis] - first[axis]) as u64);
        (width > 0 && height > 0).then_some(Rect::new(first[0] as i64, first[1] as i64, width, height))
    }
}

/// Where the view is, to be kept for the next launch.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Viewpoint {
    centre: [f64; 2],
    points_a_cell: f64,
}

pub struct Camera {
    /// The plane is slanted: each row lies half a cell to the left of the one above.
    pub is_hexagonal: bool,
    /// The point of the plane in the middle of the canvas.
    centre: [f64; 2],
    /// The scale asked for. The one in use is the next smaller that gives whole pixels.
    wanted_points: f64,
    canvas: egui::Rect,
    /// The part of the canvas that no panel covers.
    free: egui::Rect,
    pixels_per_point: f32,
}

impl Default for Camera {
    fn default() -> Self {
        let canvas = egui::Rect::from_min_size(Pos2::ZERO, crate::app::SMALLEST_LAYOUT);
        Self {
            is_hexagonal: false,
            centre: [0.0; 2],
            wanted_points: MOST_POINTS_A_FITTED_CELL,
            canvas,
            free: canvas,
            pixels_per_point: 1.0,
        }
    }
}

impl Camera {
    pub fn set_screen(&mut self, canvas: egui::Rect, free: egui::Rect, pixels_per_point: f32) {
        (self.canvas, self.free, self.pixels_per_point) = (canvas, free, pixels_per_point);
    }

    pub fn canvas(&self) -> egui::Rect {
        self.canvas
    }

    pub fn free(&self) -> egui::Rect {
        self.free
    }

    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint { centre: self.centre, points_a_cell: self.wanted_points }
    }

    pub fn return_to(&mut self, Viewpoint { centre, points_a_cell }: Viewpoint) {
        self.pin(centre, self.canvas.center(), points_a_cell.max(f64::MIN_POSITIVE));
    }

    /// The zoom, and a texel's side in pixels.
    fn grain(&self) -> (u32, u32) {
        let finest = f64::from((self.canvas.width() * self.pixels_per_point / MOST_TEXELS_ACROSS).ceil().max(1.0));
        let wanted = self.wanted_points * f64::from(self.pixels_per_point);
        if wanted >= finest {
            return (0, wanted as u32);
        }
        ((finest / wanted).log2().ceil() as u32, finest as u32)
    }

    pub fn points_a_cell(&self) -> f64 {
        let (zoom, pixels) = self.grain();
        f64::from(pixels) / f64::from(self.pixels_per_point) / f64::from(zoom).exp2()
    }

    /// Whether single cells can be told apart.
    pub fn shows_cells(&self) -> bool {
        self.grain().0 == 0
    }

    /// Whether cells are large enough to be drawn with six sides.
    pub fn shows_hexagons(&self) -> bool {
        self.is_hexagonal && self.points_a_cell() >= LEAST_POINTS_A_HEXAGON
    }

    /// Pixels to cells, as in `8:1` or `1:2^30`.
    pub fn scale_name(&self) -> String {
        let (zoom, pixels) = self.grain();
        match zoom.saturating_sub(pixels.ilog2()) {
            _ if zoom == 0 => format!("{pixels}:1"),
            power @ ..10 => format!("1:{}", 1 << power),
            power => format!("1:2^{power}"),
        }
    }

    pub fn texels(&self) -> Texels {
        let (zoom, pixels) = self.grain();
        let cells = f64::from(zoom).exp2();
        let [left, top] = self.point_at(self.canvas.min).map(|at| (at / cells).floor() as i64);
        let [across, down] = self.unslanted([self.canvas.width(), self.canvas.height()].map(f64::from));
        let count = |points: f64| (points as f32 * self.pixels_per_point) as u64 / u64::from(pixels) + 2;
        // A hexagon reaches past its square.
        let spare = u64::from(self.is_hexagonal);
        let area =
            Rect::new(left - spare as i64, top - spare as i64, count(across) + 2 * spare, count(down) + 2 * spare);
        Texels { zoom, pixels, area }
    }

    /// The part of the plane that the canvas shows, with this many points to spare.
    pub fn seen(&self, margin: f32) -> Region {
        let canvas = self.canvas.expand(margin);
        Region { min: self.point_at(canvas.min), max: self.point_at(canvas.max) }
    }

    /// A step on the plane as it looks on the screen.
    fn slanted(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        if self.is_hexagonal { [x - y / 2.0, y * HEXAGON_ROW] } else { [x, y] }
    }

    fn unslanted(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        if self.is_hexagonal { [x + y / HEXAGON_ROW / 2.0, y / HEXAGON_ROW] } else { [x, y] }
    }

    fn point_at(&self, position: Pos2) -> [f64; 2] {
        let (offset, points) = (position - self.canvas.center(), self.points_a_cell());
        let offset = self.unslanted([offset.x.into(), offset.y.into()]);
        array::from_fn(|axis| self.centre[axis] + offset[axis] / points)
    }

    pub fn cell_at(&self, position: Pos2) -> (i64, i64) {
        let lattice = if self.is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
        lattice.cell_at(self.point_at(position).map(|at| at.clamp(-REACH, REACH)))
    }

    /// Where a point of the plane lies, on a pixel's corner.
    fn position_of(&self, point: [f64; 2]) -> Pos2 {
        let (scale, points) = (f64::from(self.pixels_per_point), self.points_a_cell());
        let offset = self.slanted(array::from_fn(|axis| point[axis] - self.centre[axis]));
        let [x, y] = array::from_fn(|axis| {
            let exact = f64::from(self.canvas.center()[axis]) + offset[axis] * points;
            // Not `round`, which takes halves on either side of zero different ways.
            ((exact * scale + 0.501).floor() / scale) as f32
        });
        pos2(x, y)
    }

    /// The upright box around a region.
    pub fn place(&self, region: Region) -> egui::Rect {
        egui::Rect::from_points(&self.corners(region))
    }

    /// Clockwise from the top left.
    pub fn corners(&self, Region { min, max }: Region) -> [Pos2; 4] {
        [min, [max[0], min[1]], max, [min[0], max[1]]].map(|corner| self.position_of(corner))
    }

    /// The same for texels, which are all the same size however far out they are.
    pub fn texel_corners(&self, area: Rect) -> [Pos2; 4] {
        let (zoom, pixels) = self.grain();
        let first = self.position_of([area.x, area.y].map(|at| at as f64 * f64::from(zoom).exp2()));
        let (width, height) = (area.width as f64, area.height as f64);
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|corner| {
            let [x, y] = self.slanted(corner);
            first + vec2(x as f32, y as f32) * pixels as f32 / self.pixels_per_point
        })
    }

    /// A texture over some texels, repeated this often each way.
    pub fn textured(&self, area: Rect, texture: TextureId, repeats: Vec2) -> Mesh {
        let mut mesh = Mesh::with_texture(texture);
        let places = [Pos2::ZERO, pos2(repeats.x, 0.0), repeats.to_pos2(), pos2(0.0, repeats.y)];
        for (pos, uv) in self.texel_corners(area).into_iter().zip(places) {
            mesh.vertices.push(Vertex { pos, uv, color: Color32::WHITE });
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        mesh
    }

    /// Moves the plane by this many points.
    pub fn pan(&mut self, by: Vec2) {
        self.centre = self.point_at(self.canvas.center() - by);
    }

    /// Zooms, and keeps what is at `position` there.
    pub fn zoom_about(&mut self, position: Pos2, factor: f32) {
        let least = LEAST_POINTS_A_CELL.min(self.wanted_points);
        self.pin(self.point_at(position), position, (self.wanted_points * f64::from(factor)).max(least));
    }

    pub fn fit(&mut self, region: Region) {
        self.pin(middle(region), self.free.center(), self.points_to_fit(region).min(MOST_POINTS_A_FITTED_CELL));
    }

    /// Moves a region out from under a panel that has just opened on the right. `before` is what was free until then.
    pub fn uncover(&mut self, region: Region, before: egui::Rect) {
        let whole = self.place(region);
        let seen = whole.intersect(before);
        if seen.is_negative() || seen.right() <= self.free.right() {
            return;
        }
        let fitting = if seen == whole { self.points_to_fit(region) } else { f64::INFINITY };
        let position = pos2(self.free.center().x, seen.center().y);
        self.pin(self.point_at(seen.center()), position, self.wanted_points.min(fitting));
    }

    /// Like [`Self::set_screen`], but what was in the middle of the free part stays there, and so does a region that
    /// was in view.
    pub fn change_screen(&mut self, canvas: egui::Rect, free: egui::Rect, pixels_per_point: f32, region: Region) {
        let (was_in_view, centre) = (self.free.contains_rect(self.place(region)), self.point_at(self.free.center()));
        self.set_screen(canvas, free, pixels_per_point);
        self.pin(centre, free.center(), self.wanted_points);
        if was_in_view && !free.contains_rect(self.place(region)) {
            self.pin(middle(region), free.center(), self.wanted_points.min(self.points_to_fit(region)));
        }
    }

    /// Glides after a region, and zooms out when it outgrows the view. Says whether there is still some way to go.
    pub fn follow(&mut self, region: Region, seconds: f32) -> bool {
        let (target, anchor) = (middle(region), self.free.center());
        let (here, points) = (self.point_at(anchor), self.points_a_cell());
        let lag = self.slanted(array::from_fn(|axis| (here[axis] - target[axis]) * points));
        let lag =
            lag.map(|lag| (lag * (1.0 - FOLLOW_RATE * f64::from(seconds)).max(0.0)).clamp(-FOLLOW_SLACK, FOLLOW_SLACK));
        let position = anchor - vec2(lag[0] as f32, lag[1] as f32);
        self.pin(target, position, self.wanted_points.min(self.points_to_fit(region)));
        position.distance(anchor) > 1.0
    }

    fn points_to_fit(&self, region: Region) -> f64 {
        // The diagonal from the bottom left is the one that a slant stretches.
        let size = self.slanted([region.max[0] - region.min[0], region.min[1] - region.max[1]]).map(f64::abs);
        let room = |axis: usize| f64::from(self.free.size()[axis].max(1.0)) / size[axis].max(1.0);
        (FIT_SHARE * room(0).min(room(1))).max(f64::MIN_POSITIVE)
    }

    /// Puts a point of the plane at a position, at a new scale.
    fn pin(&mut self, point: [f64; 2], position: Pos2, points_a_cell: f64) {
        let exact = EXACT_POINTS / point[0].abs().max(point[1].abs());
        self.wanted_points = points_a_cell.min(exact).min(MOST_POINTS_A_CELL);
        self.centre = point;
        self.pan(position - self.canvas.center());
    }
}

fn middle(region: Region) -> [f64; 2] {
    array::from_fn(|axis| region.min[axis].midpoint(region.max[axis]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_out_to_2_to_the_45_and_back() {
        let mut camera = Camera::default();
        let pointer = pos2(200.3, 411.3);
        let cell = camera.cell_at(pointer);
        (0..80).for_each(|_| camera.zoom_about(pointer, 0.7));
        assert!(f64::from(camera.canvas.width()) / camera.points_a_cell() > 45f64.exp2());
        (0..80).for_each(|_| camera.zoom_about(pointer, 1.0 / 0.7));
        assert_eq!(camera.cell_at(pointer), cell);
    }

    #[test]
    fn a_fit_shows_all_of_a_region_of_any_size_and_not_much_more() {
        for power in [6, 9, 10, 40, 200] {
            let (mut camera, side) = (Camera::default(), f64::from(power).exp2());
            let region = Region { min: [-3.0 * side, side], max: [-2.0 * side, 2.0 * side] };
            camera.fit(region);
            let placed = camera.place(region);
            assert!(camera.free.contains_rect(placed) && placed.height() > 0.4 * camera.free.height(), "2^{power}");
            assert!(camera.texels().within(region).is_some());
        }
    }
}
