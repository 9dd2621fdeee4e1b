//! Cells as hexagons. The camera slants the plane; this gives each cell its six sides.

use eframe::egui::{Color32, ColorImage, Mesh, Pos2, Shape, Vec2, pos2, vec2};
use terra_life::{Neighbourhood, Rect};

use super::Camera;
use super::camera::HEXAGON_ROW;
use crate::app::theme;

/// The corners of a hexagon that is one wide, clockwise from the top.
pub fn corners() -> [Vec2; 6] {
    let radius = 0.5 / HEXAGON_ROW as f32;
    [(0.0, -1.0), (0.5, -0.5), (0.5, 0.5), (0.0, 1.0), (-0.5, 0.5), (-0.5, -0.5)].map(|(x, y)| vec2(x, y * radius))
}

/// A hexagon in each colour of a picture of the cells in `area`.
pub fn cells(camera: &Camera, area: Rect, image: &ColorImage) -> Shape {
    let (mut mesh, side) = (Mesh::default(), camera.points_a_cell() as f32);
    let (origin, corners) = (camera.texel_corners(area)[0], corners());
    let shown = camera.canvas().expand(side);
    for (at, &colour) in image.pixels().iter().enumerate().filter(|(_, colour)| colour.a() > 0) {
        let (x, y) = ((at % image.width()) as f32 + 0.5, (at / image.width()) as f32 + 0.5);
        let middle = origin + vec2(x - y / 2.0, y * HEXAGON_ROW as f32) * side;
        if shown.contains(middle) {
            let first = mesh.vertices.len() as u32;
            corners.iter().for_each(|&corner| mesh.colored_vertex(middle + corner * side, colour));
            (1..5).for_each(|corner| mesh.add_triangle(first, first + corner, first + corner + 1));
        }
    }
    mesh.into()
}

/// The gaps between hexagons that are `pixels` wide, over one cell of the slanted plane. It hides their hard edges.
pub fn tile(pixels: u32, line: Color32) -> ColorImage {
    let side = 2 * pixels as usize;
    let gap = 0.5 + pixels as f32 / 24.0;
    let texel = |at: usize| {
        let point = [at % side, at / side].map(|at| (at as f64 + 0.5) / side as f64);
        let (column, row) = Neighbourhood::Hexagonal.cell_at(point);
        let Pos2 { x, y } = pos2((point[0] - 0.5 - column as f64) as f32, (point[1] - 0.5 - row as f64) as f32);
        // How far it is from the middle towards each pair of sides.
        let furthest =
            [x - y / 2.0, y - x / 2.0, (x + y) / 2.0].into_iter().fold(0.0, |most, along| along.abs().max(most));
        let from_side = (0.5 - furthest) * pixels as f32;
        let colour = line.lerp_to_gamma(theme::BACKDROP, (from_side - 0.3).clamp(0.0, 1.0));
        colour.gamma_multiply((gap + 0.5 - from_side).clamp(0.0, 1.0))
    };
    ColorImage::new([side; 2], (0..side * side).map(texel).collect())
}
