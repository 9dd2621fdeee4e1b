//! The plane on the screen: the camera, the cells, and what is drawn over them.

mod camera;
mod circuit;
mod hexagons;
mod picture;

use eframe::egui::{
    self, Color32, ColorImage, Painter, Pos2, Shape, Stroke, StrokeKind, TextureHandle, TextureOptions, Vec2, vec2,
};
use terra_life::{Object, Rect, Topology};

pub use self::camera::{Camera, Region, Viewpoint};
pub use self::circuit::{INPUT_NAMES, show_circuit, switch_places};
use self::picture::Picture;
pub use self::picture::{Births, Colouring, colours, has_own_colours};
use super::model::Document;
use crate::app::theme;

/// From this many pixels a cell, cells are drawn as separate tiles.
const TILED_PIXELS: u32 = 5;
const GRID_LINE: Color32 = Color32::from_rgb(0x15, 0x2B, 0x45);
const BEYOND_THE_GRID: Color32 = Color32::from_rgba_unmultiplied_const(2, 6, 12, 190);
/// How far past the window an outline that runs off it is drawn.
const OVERSHOOT: f32 = 8.0;
/// Points between an object and its frame.
const OBJECT_MARGIN: f64 = 2.0;
/// More frames than this would only tint the window, and slow it.
const MOST_OUTLINES: usize = 5000;

#[derive(Default)]
pub struct View {
    pub camera: Camera,
    picture: Picture,
    /// The frame around one cell, for its width in pixels and whether it is a hexagon.
    tile: Option<((u32, bool), TextureHandle)>,
}

impl View {
    /// Paints the plane. Returns the births that have just come into view, if the picture is new.
    pub fn paint(&mut self, painter: &Painter, document: &Document, colouring: Colouring) -> Option<Births> {
        let births = self.picture.paint(painter, &self.camera, document, colouring);
        self.paint_tiles(painter);
        self.paint_edges(painter, document.universe().topology());
        if let Some(area) = document.selected_area() {
            self.paint_selection(painter, area);
        }
        births
    }

    pub fn shows_nothing(&self) -> bool {
        self.picture.shows_nothing
    }

    /// One small texture, repeated over the whole window, rounds every cell and rules the grid.
    fn paint_tiles(&mut self, painter: &Painter) {
        let texels = self.camera.texels();
        if texels.zoom > 0 || texels.pixels < TILED_PIXELS || self.camera.is_hexagonal != self.camera.shows_hexagons() {
            return;
        }
        let wanted = (texels.pixels, self.camera.is_hexagonal);
        self.tile.take_if(|(made_for, _)| *made_for != wanted);
        let (_, tile) = self.tile.get_or_insert_with(|| {
            // Close lines are fainter, or they would tint the whole window.
            let line = theme::BACKDROP.lerp_to_gamma(GRID_LINE, (texels.pixels as f32 / 14.0).min(1.0));
            let (image, options) = match self.camera.is_hexagonal {
                true => (hexagons::tile(texels.pixels, line), TextureOptions::LINEAR_REPEAT),
                false => (square_tile(texels.pixels, line), TextureOptions::NEAREST_REPEAT),
            };
            (wanted, painter.ctx().load_texture("cell tile", image, options))
        });
        let repeats = vec2(texels.area.width as f32, texels.area.height as f32);
        painter.add(self.camera.textured(texels.area, tile.id(), repeats));
    }

    fn paint_edges(&self, painter: &Painter, grid: Topology) {
        if !grid.is_bounded() {
            return;
        }
        let span = |start: Option<i64>, length: Option<u32>| {
            start
                .zip(length)
                .map_or([f64::MIN, f64::MAX], |(start, length)| [start as f64, start as f64 + f64::from(length)])
        };
        let ([left, right], [top, bottom]) = (span(grid.left(), grid.width()), span(grid.top(), grid.height()));
        let inner = self.outline(Region { min: [left, top], max: [right, bottom] });
        let outer = self.outline(Region { min: [f64::MIN; 2], max: [f64::MAX; 2] });
        let mut beyond = egui::Mesh::default();
        inner.into_iter().chain(outer).for_each(|corner| beyond.colored_vertex(corner, BEYOND_THE_GRID));
        for (corner, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            beyond.indices.extend([corner, next, next + 4, corner, next + 4, corner + 4]);
        }
        painter.add(beyond);
        painter.add(Shape::closed_line(widened(inner).into(), Stroke::new(1.5, theme::MUTED)));
    }

    fn paint_selection(&self, painter: &Painter, area: Rect) {
        let corners = widened(self.outline(area.into()));
        painter.add(Shape::convex_polygon(corners.into(), theme::GOLD.gamma_multiply(0.07), Stroke::NONE));
        let around = [&corners[..], &corners[..1]].concat();
        painter.extend(Shape::dashed_line(&around, Stroke::new(1.5, theme::GOLD), 6.0, 4.0));
    }

    /// Frames each object in the colour of its kind, more boldly if it is singled out.
    pub fn paint_objects<'a>(&self, painter: &Painter, objects: impl Iterator<Item = (&'a Object, Rect, bool)>) {
        let seen = self.camera.seen(OVERSHOOT);
        // Zoomed out, a frame stays large enough to be seen around its object.
        let margin = (OBJECT_MARGIN / self.camera.points_a_cell()).max(0.3);
        let regions =
            objects.map(|(object, area, is_singled_out)| (object, Region::from(area).grown(margin), is_singled_out));
        let is_seen =
            |region: &Region| (0..2).all(|axis| region.max[axis] > seen.min[axis] && region.min[axis] < seen.max[axis]);
        for (object, region, is_singled_out) in regions.filter(|(_, region, _)| is_seen(region)).take(MOST_OUTLINES) {
            let stroke = match is_singled_out {
                true => Stroke::new(2.5, theme::TEXT),
                false => Stroke::new(1.0, kind_colour(object.apgcode()).gamma_multiply(0.8)),
            };
            painter.add(Shape::closed_line(self.outline(region).into(), stroke));
        }
    }

    /// Marks the cell that a click would change.
    pub fn paint_cursor(&self, painter: &Painter, (x, y): (i64, i64)) {
        let rect = self.camera.place(Rect::new(x, y, 1, 1).into());
        let stroke = Stroke::new(1.0, theme::TEXT.gamma_multiply(0.7));
        if self.camera.is_hexagonal {
            let corners = hexagons::corners().map(|corner| rect.center() + corner * self.camera.points_a_cell() as f32);
            painter.add(Shape::closed_line(corners.into(), stroke));
        } else {
            painter.rect_stroke(rect, 2.0, stroke, StrokeKind::Outside);
        }
    }

    /// The corners of a region on the screen, cut off a little outside it.
    fn outline(&self, region: Region) -> [Pos2; 4] {
        let limit = self.camera.seen(OVERSHOOT);
        let within = |point: [f64; 2]| [0, 1].map(|axis| point[axis].clamp(limit.min[axis], limit.max[axis]));
        self.camera.corners(Region { min: within(region.min), max: within(region.max) })
    }
}

/// Still lifes, oscillators and spaceships each have one.
pub fn kind_colour(apgcode: &str) -> Color32 {
    match apgcode.trim_start_matches("ov_").trim_start_matches('x').chars().next() {
        Some('s') => theme::MUTED,
        Some('p') => theme::GOOD,
        _ => theme::PLAGUE,
    }
}

/// An outline a point further out, so that it covers no cell.
fn widened(corners: [Pos2; 4]) -> [Pos2; 4] {
    let outwards = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    std::array::from_fn(|corner| corners[corner] + outwards[corner])
}

/// A clear rounded square, in a frame that has a grid line on its right and lower edges.
fn square_tile(side: u32, line: Color32) -> ColorImage {
    let inner = (side - 1) as f32;
    let gap = (inner / 16.0).floor();
    let radius = if inner < 7.0 { 0.0 } else { inner * 0.2 };
    let pixel = |x: u32, y: u32| {
        let from_middle = (Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - Vec2::splat(inner / 2.0)).abs();
        let past_corner = (from_middle - Vec2::splat(inner / 2.0 - gap - radius)).max(Vec2::ZERO);
        let cover = if radius > 0.0 { (past_corner.length() - radius + 0.5).clamp(0.0, 1.0) } else { 0.0 };
        if x.max(y) == side - 1 { line } else { theme::BACKDROP.gamma_multiply(cover) }
    };
    ColorImage::new([side as usize; 2], (0..side * side).map(|at| pixel(at % side, at / side)).collect())
}
