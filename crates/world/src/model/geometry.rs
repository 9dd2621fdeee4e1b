//! Places on the map.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// A place on the map: (0, 0) is top left. Cells sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// Columns from the left.
    pub x: i32,
    /// Rows from the top.
    pub y: i32,
}

pub(crate) const SIDES: [(i32, i32); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
pub(crate) const AROUND: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` down.
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The square of the straight distance to `other`.
    pub fn distance_squared(self, other: Self) -> i64 {
        let (dx, dy) = (i64::from(self.x) - i64::from(other.x), i64::from(self.y) - i64::from(other.y));
        dx.saturating_mul(dx).saturating_add(dy.saturating_mul(dy))
    }

    /// Whether `other` lies in the disc of this radius.
    pub fn within(self, radius: i32, other: Self) -> bool {
        self.distance_squared(other) <= i64::from(radius).pow(2)
    }

    /// The distance in a king's moves.
    pub(crate) fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// Where it lies once its map is stretched from one width and height to another.
    #[doc(hidden)]
    pub fn resized(self, from: (i32, i32), to: (i32, i32)) -> Self {
        Self::new((2 * self.x + 1) * to.0 / (2 * from.0), (2 * self.y + 1) * to.1 / (2 * from.1))
    }

    /// The cells of a straight line to `other`, each touching the last, without this one.
    pub(crate) fn line_to(self, other: Self) -> impl Iterator<Item = Self> {
        let steps = self.steps_to(other);
        let along = move |span: i32, step: i32| (2 * span * step + steps).div_euclid(2 * steps);
        (1..=steps).map(move |step| self.offset(along(other.x - self.x, step), along(other.y - self.y, step)))
    }

    pub(crate) fn midpoint(self, other: Self) -> Self {
        Self::new(self.x.midpoint(other.x), self.y.midpoint(other.y))
    }

    /// A number that differs for every cell, to key random draws with.
    pub(crate) fn key(self) -> u64 {
        (u64::from(self.x as u32) << 32) | u64::from(self.y as u32)
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Every cell of the straight lines through some corners.
pub(crate) fn path_through(corners: &[Cell]) -> Vec<Cell> {
    let rest = corners.windows(2).flat_map(|pair| pair[0].line_to(pair[1]));
    corners.first().copied().into_iter().chain(rest).collect()
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// How many columns.
    pub width: i32,
    /// How many rows.
    pub height: i32,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The square that reaches `reach` cells from `centre` each way.
    pub const fn around(centre: Cell, reach: i32) -> Self {
        Self::new(centre.x, centre.y, 1, 1).grown(reach)
    }

    /// The smallest rectangle that holds all of `cells`; empty if there are none.
    pub fn bounding(cells: impl IntoIterator<Item = Cell>) -> Self {
        let corners = cells.into_iter().map(|cell| (cell, cell)).reduce(|(low, high), (cell, _)| {
            (Cell::new(low.x.min(cell.x), low.y.min(cell.y)), Cell::new(high.x.max(cell.x), high.y.max(cell.y)))
        });
        corners
            .map_or_else(Self::default, |(low, high)| Self::new(low.x, low.y, high.x - low.x + 1, high.y - low.y + 1))
    }

    /// This rectangle with `margin` more cells on every side.
    pub const fn grown(self, margin: i32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)
    }

    /// The part that is also in `other`.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = (self.x + self.width).min(other.x + other.width);
        let bottom = (self.y + self.height).min(other.y + other.height);
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// Whether any cell is in both.
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).area() > 0
    }

    /// Whether `cell` is inside.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x >= self.x && cell.y >= self.y && cell.x < self.x + self.width && cell.y < self.y + self.height
    }

    /// Whether another has a cell or more, and all of them are inside.
    pub(crate) fn encloses(self, inner: Self) -> bool {
        let room = |start: i32, length: i32, from: i32| start + length - from;
        self.contains(Cell::new(inner.x, inner.y))
            && (1..=room(self.x, self.width, inner.x)).contains(&inner.width)
            && (1..=room(self.y, self.height, inner.y)).contains(&inner.height)
    }

    /// The middle cell.
    pub const fn centre(self) -> Cell {
        Cell::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// How many cells it holds.
    pub const fn area(self) -> i64 {
        self.width as i64 * self.height as i64
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.y..self.y + self.height).flat_map(move |y| (self.x..self.x + self.width).map(move |x| Cell::new(x, y)))
    }

    /// The cells of a disc that lie inside this rectangle.
    pub(crate) fn disc(self, centre: Cell, radius: i32) -> impl Iterator<Item = Cell> {
        self.intersection(Self::around(centre, radius)).cells().filter(move |&cell| centre.within(radius, cell))
    }
}
