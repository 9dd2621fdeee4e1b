//! Soft-edged lines through points of the screen. Any number of them is one mesh.

use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Vec2};

pub struct Strips {
    mesh: Mesh,
    /// A pixel, in points.
    feather: f32,
}

impl Strips {
    pub fn new(painter: &Painter) -> Self {
        Self { mesh: Mesh::default(), feather: 1.0 / painter.pixels_per_point() }
    }

    pub fn paint(self, painter: &Painter) {
        if !self.mesh.is_empty() {
            painter.add(self.mesh);
        }
    }

    pub fn into_shape(self) -> Shape {
        self.mesh.into()
    }

    /// A line whose points each have their own width.
    pub fn ribbon(&mut self, knots: &[(Pos2, f32)], colour: Color32) {
        let feather = self.feather;
        self.add(knots.len(), |index| knots[index].0, |index| section(knots[index].1, feather, colour));
    }

    pub fn line(&mut self, points: &[Pos2], width: f32, colour: Color32) {
        let section = section(width, self.feather, colour);
        self.add(points.len(), |index| points[index], |_| section);
    }

    /// A line along the right of the points, with a wash that fades out further to the right.
    pub fn edging(&mut self, points: &[Pos2], (width, colour): (f32, Color32), (depth, wash): (f32, Color32)) {
        let (clear, feather) = (Color32::TRANSPARENT, self.feather);
        let section =
            [(0.0, clear), (feather, colour), (width, colour), (width + feather, wash), (width + depth, clear)];
        self.add(points.len(), |index| points[index], |_| section);
    }

    /// `section` gives the colours across the strip, by their distance to the right of the point.
    fn add<const ACROSS: usize>(
        &mut self,
        count: usize,
        point: impl Fn(usize) -> Pos2,
        section: impl Fn(usize) -> [(f32, Color32); ACROSS],
    ) {
        if count < 2 {
            return;
        }
        let across = ACROSS as u32;
        for index in 0..count {
            let along = (point((index + 1).min(count - 1)) - point(index.saturating_sub(1))).normalized();
            let (middle, right) = (point(index), Vec2::new(-along.y, along.x));
            let first = self.mesh.vertices.len() as u32;
            for (reach, colour) in section(index) {
                self.mesh.colored_vertex(middle + right * reach, colour);
            }
            for corner in (first..first + across - 1).filter(|_| index > 0) {
                let behind = corner - across;
                self.mesh.indices.extend([behind, behind + 1, corner, behind + 1, corner + 1, corner]);
            }
        }
    }
}

/// A line thinner than a pixel is fainter instead.
fn section(width: f32, feather: f32, colour: Color32) -> [(f32, Color32); 4] {
    let (core, colour) = (0.5 * (width - feather).max(0.0), colour.gamma_multiply((width / feather).min(1.0)));
    [(-core - feather, Color32::TRANSPARENT), (-core, colour), (core, colour), (core + feather, Color32::TRANSPARENT)]
}
