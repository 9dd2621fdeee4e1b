//! The plane on the screen: the camera, the cells, and what is drawn over them.

mod camera;
mod circuit;
mod picture;

use eframe::egui::{
    self, Color32, ColorImage, Painter, Pos2, Shape, Stroke, StrokeKind, TextureHandle, TextureOptions, Vec2, pos2,
};
use terra_life::{Rect, Topology};

pub use self::camera::{Camera, Region, Viewpoint};
pub use self::circuit::{INPUT_NAMES, show_circuit, switch_places};
use self::picture::Picture;
pub use self::picture::{Births, Colouring};
use super::model::Document;
use crate::app::theme;

/// From this many pixels a cell, cells are drawn as separate tiles.
const TILED_PIXELS: u32 = 5;
const GRID_LINE: Color32 = Color32::from_rgb(0x15, 0x2B, 0x45);
const BEYOND_THE_GRID: Color32 = Color32::from_rgba_unmultiplied_const(2, 6, 12, 190);
/// How far past the window an outline that runs off it is drawn.
const OVERSHOOT: f32 = 8.0;

#[derive(Default)]
pub struct View {
    pub camera: Camera,
    picture: Picture,
    /// The frame around one cell, and its side in pixels.
    tile: Option<(u32, TextureHandle)>,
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
        if texels.zoom > 0 || texels.pixels < TILED_PIXELS {
            return;
        }
        self.tile.take_if(|(pixels, _)| *pixels != texels.pixels);
        let (_, tile) = self.tile.get_or_insert_with(|| {
            (
                texels.pixels,
                painter.ctx().load_texture("cell tile", tile(texels.pixels), TextureOptions::NEAREST_REPEAT),
            )
        });
        let repeats = egui::Rect::from_min_max(Pos2::ZERO, pos2(texels.area.width as f32, texels.area.height as f32));
        painter.image(tile.id(), self.camera.place_texels(texels.area), repeats, Color32::WHITE);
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
        let outer = self.camera.canvas().expand(OVERSHOOT);
        let between = outer.with_min_y(inner.top()).with_max_y(inner.bottom());
        let (above, below) = (outer.with_max_y(inner.top()), outer.with_min_y(inner.bottom()));
        for side in [above, below, between.with_max_x(inner.left()), between.with_min_x(inner.right())] {
            painter.rect_filled(side, 0.0, BEYOND_THE_GRID);
        }
        painter.rect_stroke(inner, 0.0, Stroke::new(1.5, theme::MUTED), StrokeKind::Outside);
    }

    fn paint_selection(&self, painter: &Painter, area: Rect) {
        let rect = self.outline(area.into()).expand(1.0);
        painter.rect_filled(rect, 0.0, theme::GOLD.gamma_multiply(0.07));
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        painter.extend(Shape::dashed_line(&corners, Stroke::new(1.5, theme::GOLD), 6.0, 4.0));
    }

    /// Marks the cell that a click would change.
    pub fn paint_cursor(&self, painter: &Painter, (x, y): (i64, i64)) {
        let rect = self.outline(Rect::new(x, y, 1, 1).into());
        painter.rect_stroke(rect, 2.0, Stroke::new(1.0, theme::TEXT.gamma_multiply(0.7)), StrokeKind::Outside);
    }

    /// Where a region lies on the screen, cut off just outside it.
    fn outline(&self, region: Region) -> egui::Rect {
        let (limit, rect) = (self.camera.canvas().expand(OVERSHOOT), self.camera.place(region));
        egui::Rect::from_min_max(limit.clamp(rect.min), limit.clamp(rect.max))
    }
}

/// A clear rounded square, in a frame that has a grid line on its right and lower edges.
fn tile(side: u32) -> ColorImage {
    let inner = (side - 1) as f32;
    let gap = (inner / 16.0).floor();
    let radius = if inner < 7.0 { 0.0 } else { inner * 0.2 };
    // Close lines are fainter, or they would tint the whole window.
    let line = theme::BACKDROP.lerp_to_gamma(GRID_LINE, (side as f32 / 14.0).min(1.0));
    let pixel = |x: u32, y: u32| {
        let from_middle = (Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - Vec2::splat(inner / 2.0)).abs();
        let past_corner = (from_middle - Vec2::splat(inner / 2.0 - gap - radius)).max(Vec2::ZERO);
        let cover = if radius > 0.0 { (past_corner.length() - radius + 0.5).clamp(0.0, 1.0) } else { 0.0 };
        if x.max(y) == side - 1 { line } else { theme::BACKDROP.gamma_multiply(cover) }
    };
    ColorImage::new([side as usize; 2], (0..side * side).map(|at| pixel(at % side, at / side)).collect())
}
