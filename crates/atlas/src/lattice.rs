//! Where the squares or hexagons of a grid lie, and their numbers. Lengths here are in cells.

use crate::field::Extent;
use crate::paint::{GridShape, Painting, Theme};

/// Cells across a square or hexagon, for each unit of feature size, when none is chosen.
const USUAL_SIZE: f32 = 6.0;
/// A cave's narrowest passage is then two squares wide.
const CAVE_SIZE: u32 = 2;
/// The length of a hexagon's side for a width of 1.
pub(crate) const HEX_SIDE: f32 = 0.577_350_26;

#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    pub shape: GridShape,
    /// From the middle of one square or hexagon to the next.
    pub spacing: u32,
    map: Extent,
}

impl Lattice {
    /// The grid that was asked for, or else hexagons.
    pub fn new(painting: &Painting, map: Extent, unit: f32) -> Self {
        let usual = match (USUAL_SIZE * unit) as u32 {
            _ if painting.theme == Theme::Cave => CAVE_SIZE,
            // A round number is easier to count with at the table.
            usual @ 11.. => usual - usual % 5,
            usual => usual,
        };
        Self {
            shape: painting.grid.unwrap_or(GridShape::Hex),
            spacing: painting.grid_size.unwrap_or(usual).max(1),
            map,
        }
    }

    /// Flat-topped hexagons are pointed ones with across and down changed over.
    pub fn turned<T>(self, (across, down): (T, T)) -> (T, T) {
        if self.shape == GridShape::FlatHex { (down, across) } else { (across, down) }
    }

    /// From one row to the next, before it is turned, for a spacing of 1.
    fn pitch(self) -> f32 {
        if self.shape == GridShape::Square { 1.0 } else { 1.5 * HEX_SIDE }
    }

    /// How many columns and rows have their middles on the map, or near it.
    pub fn counts(self) -> (i32, i32) {
        let (width, height) = self.turned(self.map);
        let count = |side: i32, pitch: f32| (side as f32 / self.spacing as f32 / pitch) as i32 + 1;
        self.turned((count(width, 1.0), count(height, self.pitch())))
    }

    pub fn centre(self, place: (i32, i32)) -> (f32, f32) {
        let (column, row) = self.turned(place);
        let (x, y) = match self.shape {
            GridShape::Square => (column as f32 + 0.5, row as f32 + 0.5),
            _ => (column as f32 + 0.5 - 0.5 * row.rem_euclid(2) as f32, self.pitch() * row as f32 + HEX_SIDE),
        };
        self.turned((x * self.spacing as f32, y * self.spacing as f32))
    }

    /// The number of the square or hexagon that the middle of a cell is in.
    pub fn number_at(self, (x, y): (i32, i32)) -> String {
        let point = (x as f32 + 0.5, y as f32 + 0.5);
        let (across, down) = self.turned(point);
        let (column, row) = ((across / self.spacing as f32) as i32, (down / self.spacing as f32 / self.pitch()) as i32);
        let near = [(0, 0), (1, 0), (0, -1), (1, -1)].map(|(right, down)| self.turned((column + right, row + down)));
        let distance = |&place: &(i32, i32)| {
            let centre = self.centre(place);
            (centre.0 - point.0).powi(2) + (centre.1 - point.1).powi(2)
        };
        self.number(near.into_iter().min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(near[0]))
    }

    /// Its column and then its row, each counted from 1, such as 0712.
    pub fn number(self, (column, row): (i32, i32)) -> String {
        let (columns, rows) = self.counts();
        let digits = (columns.max(rows) + 1).to_string().len().max(2);
        format!("{:0digits$}{:0digits$}", column + 1, row + 1)
    }

    pub fn word(self) -> &'static str {
        if self.shape == GridShape::Square { "square" } else { "hex" }
    }
}
