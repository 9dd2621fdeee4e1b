//! A set of cells, filled or outlined.

use eframe::egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use terra_world::{Cell, Grid};

use super::canvas::Canvas;
use crate::app::theme;

/// A set of cells, as shapes in map positions.
#[derive(Default)]
pub struct Region {
    pub runs: Vec<Rect>,
    outline: Vec<[Pos2; 2]>,
}

impl Region {
    pub fn new(cells: impl Iterator<Item = Cell> + Clone) -> Self {
        let area = terra_world::Rect::bounding(cells.clone());
        let mut grid = Grid::new(area.width as u32, area.height as u32);
        cells.for_each(|cell| grid.set(cell.x - area.x, cell.y - area.y, true));
        let mut region = Self::default();
        for cell in terra_world::Rect::new(area.x, area.y, area.width + 1, area.height + 1).cells() {
            // The four cells round this one's top left corner, clockwise from itself.
            let around = [(0, 0), (-1, 0), (-1, -1), (0, -1)]
                .map(|(dx, dy)| grid.get(cell.x - area.x + dx, cell.y - area.y + dy));
            region.add_corner(pos2(cell.x as f32, cell.y as f32), around);
        }
        region
    }

    fn add_corner(&mut self, corner: Pos2, around: [bool; 4]) {
        const SIDES: [Vec2; 4] = [vec2(0.0, 0.5), vec2(-0.5, 0.0), vec2(0.0, -0.5), vec2(0.5, 0.0)];
        match (around, self.runs.last_mut()) {
            ([true, true, ..], Some(run)) => run.max.x += 1.0,
            ([true, ..], _) => self.runs.push(Rect::from_min_size(corner, Vec2::splat(1.0))),
            _ => {}
        }
        let mut crossings =
            (0..4).filter(|&side| around[side] != around[(side + 1) % 4]).map(|side| corner + SIDES[side]);
        while let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
            self.outline.push([from, to]);
        }
    }

    pub fn fill(&self, canvas: &Canvas<'_>, colour: Color32) -> Shape {
        let mut mesh = Mesh::default();
        for run in &self.runs {
            mesh.add_colored_rect(
                Rect { min: canvas.camera.project(run.min), max: canvas.camera.project(run.max) },
                colour,
            );
        }
        mesh.into()
    }

    /// A bold outline.
    pub fn trace(&self, canvas: &Canvas<'_>, colour: Color32) -> Shape {
        self.stroked(canvas, &edged(colour))
    }

    /// A fine one.
    pub fn shore(&self, canvas: &Canvas<'_>, colour: Color32) -> Shape {
        self.stroked(canvas, &[Stroke::new(1.5, colour)])
    }

    fn stroked(&self, canvas: &Canvas<'_>, strokes: &[Stroke]) -> Shape {
        let segments = |stroke| {
            let shown = self.outline.iter().filter(|segment| canvas.shows(segment[0], 1.0));
            shown.map(move |segment| Shape::line_segment(segment.map(|end| canvas.camera.project(end)), stroke))
        };
        Shape::Vec(strokes.iter().copied().flat_map(segments).collect())
    }
}

/// A dark line, and the bright one that goes on it.
pub fn edged(colour: Color32) -> [Stroke; 2] {
    [Stroke::new(4.6, theme::INK.gamma_multiply(0.55)), Stroke::new(2.0, colour)]
}
