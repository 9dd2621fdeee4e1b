//! Shapes waiting to be drawn.
//!
//! They are kept to flat colours, lines and quadratic curves, which tiny-skia draws without the platform's trigonometry,
//! so that the pixels are the same on every machine.

use resvg::tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::lettering::Writing;
use crate::palette::{Colour, bytes};

pub(super) type Point = (f32, f32);

pub(super) struct Mark {
    pub path: Path,
    pub colour: [u8; 4],
    /// The width of the line, or none for a filled shape.
    pub width: Option<f32>,
    /// The text that it is the shape of, which a PDF keeps as text.
    pub writing: Option<Box<Writing>>,
}

#[derive(Default)]
pub(super) struct Marks(pub Vec<Mark>);

impl Marks {
    /// A shape that came out empty is none, and is left out.
    pub fn fill(&mut self, shape: Option<Path>, colour: Colour, opacity: f32) {
        self.add(shape, colour, opacity, None);
    }

    pub fn stroke(&mut self, shape: Option<Path>, colour: Colour, opacity: f32, width: f32) {
        self.add(shape, colour, opacity, Some(width));
    }

    pub fn outlined(&mut self, shape: Option<Path>, inside: Colour, line: Colour, width: f32) {
        self.fill(shape.clone(), inside, 1.0);
        self.stroke(shape, line, 1.0, width);
    }

    pub fn write(&mut self, writing: Writing, colour: Colour) {
        let [red, green, blue] = bytes(colour);
        let colour = [red, green, blue, u8::MAX];
        self.0.extend(writing.shape().map(|path| Mark { path, colour, width: None, writing: Some(Box::new(writing)) }));
    }

    fn add(&mut self, shape: Option<Path>, colour: Colour, opacity: f32, width: Option<f32>) {
        let [red, green, blue] = bytes(colour);
        let colour = [red, green, blue, (opacity * 255.0) as u8];
        self.0.extend(shape.map(|path| Mark { path, colour, width, writing: None }));
    }

    /// Draws what shows in a band whose top left corner is this pixel of the map.
    pub fn draw(&self, band: &mut Pixmap, (left, top): (i32, i32)) {
        let (top, bottom) = (top as f32, top as f32 + band.height() as f32);
        let shift = Transform::from_translate(-left as f32, -top);
        for Mark { path, colour: [red, green, blue, alpha], width, .. } in &self.0 {
            let reach = width.unwrap_or(0.0) + 1.0;
            if path.bounds().bottom() + reach < top || path.bounds().top() - reach > bottom {
                continue;
            }
            let mut paint = Paint::default();
            paint.set_color_rgba8(*red, *green, *blue, *alpha);
            let round =
                |width| Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            match *width {
                Some(width) => band.stroke_path(path, &paint, &round(width), shift, None),
                None => band.fill_path(path, &paint, FillRule::Winding, shift, None),
            }
        }
    }
}

/// Places a small drawing: its (0, 0) goes to the pixel `at`, and its 1 is `size` pixels.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub at: Point,
    pub size: f32,
}

impl Stamp {
    /// For drawing in pixels.
    pub const SHEET: Self = Self { at: (0.0, 0.0), size: 1.0 };

    pub fn place(self, (x, y): Point) -> Point {
        (self.at.0 + x * self.size, self.at.1 + y * self.size)
    }

    /// A stamp within this one.
    pub fn inner(self, at: Point, size: f32) -> Self {
        Self { at: self.place(at), size: self.size * size }
    }

    pub fn line(self, points: &[Point]) -> Option<Path> {
        self.through(points).finish()
    }

    pub fn polygon(self, corners: &[Point]) -> Option<Path> {
        let mut path = self.through(corners);
        path.close();
        path.finish()
    }

    pub fn rectangle(self, (left, top): Point, (right, bottom): Point) -> Option<Path> {
        self.polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)])
    }

    /// A smooth line from the first point to the last, drawn toward those between.
    pub fn curve(self, points: &[Point]) -> Option<Path> {
        let mut path = self.through(points.get(..1)?);
        for (index, pair) in points.windows(2).enumerate().skip(1) {
            let (toward, next) = (self.place(pair[0]), self.place(pair[1]));
            let is_last = index == points.len() - 2;
            let end = if is_last { next } else { (toward.0.midpoint(next.0), toward.1.midpoint(next.1)) };
            path.quad_to(toward.0, toward.1, end.0, end.1);
        }
        path.finish()
    }

    pub fn disc(self, centre: Point, radius: f32) -> Option<Path> {
        let (x, y) = self.place(centre);
        PathBuilder::from_circle(x, y, radius * self.size)
    }

    fn through(self, points: &[Point]) -> PathBuilder {
        let mut path = PathBuilder::new();
        for (x, y) in points.iter().map(|&point| self.place(point)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path
    }
}
