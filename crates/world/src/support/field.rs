//! A value for each cell of a rectangle.

use std::ops::{Index, IndexMut};

use terra_life::Grid;

use super::task::Progress;

pub const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
pub const NEIGHBOURS: [(i32, i32); 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// A width and a height, signed so that they mix with coordinates.
pub type Extent = (i32, i32);

pub fn extent(grid: &Grid) -> Extent {
    (grid.width() as i32, grid.height() as i32)
}

/// [`Grid::from_fn`] with a pause after each row.
pub async fn grid_from_fn(size: Extent, progress: Progress, mut alive: impl FnMut(i32, i32) -> bool) -> Grid {
    let mut grid = Grid::new(size.0 as u32, size.1 as u32);
    let mut words = vec![0; (size.0 as usize).div_ceil(64)];
    for y in 0..size.1 {
        words.fill(0);
        (0..size.0).for_each(|x| words[x as usize / 64] |= u64::from(alive(x, y)) << (x % 64));
        grid.set_row(y as u32, &words);
        progress.at(y, size.1).await;
    }
    grid
}

/// Whether the nearest cell on the map is land: for drawing, a map goes on as its edge does.
#[inline]
pub fn land_near(land: &Grid, x: i32, y: i32) -> bool {
    land.get(x.clamp(0, land.width() as i32 - 1), y.clamp(0, land.height() as i32 - 1))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field<T> {
    pub width: i32,
    pub height: i32,
    pub values: Vec<T>,
}

impl<T: Copy> Field<T> {
    pub fn filled((width, height): Extent, value: T) -> Self {
        Self { width, height, values: vec![value; width as usize * height as usize] }
    }

    pub async fn from_fn((width, height): Extent, progress: Progress, mut value: impl FnMut(i32, i32) -> T) -> Self {
        let mut values = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
            progress.at(y, height).await;
        }
        Self { width, height, values }
    }

    pub fn extent(&self) -> Extent {
        (self.width, self.height)
    }

    #[inline]
    pub fn contains(&self, x: i32, y: i32) -> bool {
        x >= 0 && y >= 0 && x < self.width && y < self.height
    }

    pub fn on_edge(&self, x: i32, y: i32) -> bool {
        x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1
    }

    /// The value at the nearest cell inside.
    #[inline]
    pub fn near(&self, x: i32, y: i32) -> T {
        self[(x.max(0).min(self.width - 1), y.max(0).min(self.height - 1))]
    }
}

impl<T: Copy + Into<f32>> Field<T> {
    /// The value between cells, with cell (0, 0) at (0.0, 0.0).
    #[inline]
    pub fn between(&self, x: f32, y: f32) -> f32 {
        let ((column, across), (row, down)) = (split(x), split(y));
        let line = |row| mix(self.near(column, row).into(), self.near(column + 1, row).into(), across);
        mix(line(row), line(row + 1), down)
    }

    /// The mean of the nine cells around this one, weighted 1, 2, 1 each way.
    #[inline]
    pub fn blurred(&self, x: i32, y: i32) -> f32 {
        let line = |y| self.near(x - 1, y).into() + 2.0 * self.near(x, y).into() + self.near(x + 1, y).into();
        (line(y - 1) + 2.0 * line(y) + line(y + 1)) / 16.0
    }
}

impl<T> Index<(i32, i32)> for Field<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, y): (i32, i32)) -> &T {
        &self.values[(y * self.width + x) as usize]
    }
}

impl<T> IndexMut<(i32, i32)> for Field<T> {
    #[inline]
    fn index_mut(&mut self, (x, y): (i32, i32)) -> &mut T {
        &mut self.values[(y * self.width + x) as usize]
    }
}

/// A number's floor and what is left over. Plain x86-64 has no instruction for `f32::floor`.
#[inline]
pub fn split(value: f32) -> (i32, f32) {
    let whole = value as i32 - i32::from(value < value as i32 as f32);
    (whole, value - whole as f32)
}

#[inline]
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// 0 at `from` and 1 at `to`, with an eased ramp between. Either may be the larger.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

#[inline]
pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
