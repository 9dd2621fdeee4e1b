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

/// The weights of four evenly spaced values, for the Catmull-Rom curve between the middle two.
#[inline]
pub fn spline_weights(share: f32) -> [f32; 4] {
    let (rest, bend) = (1.0 - share, 0.5 * share * (1.0 - share));
    [-bend * rest, rest + bend * (2.0 - 3.0 * share), share + bend * (3.0 * share - 1.0), -bend * share]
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

    /// The same all at once, for a small field.
    pub fn tabulated((width, height): Extent, mut value: impl FnMut(i32, i32) -> T) -> Self {
        Self { width, height, values: (0..width * height).map(|index| value(index % width, index / width)).collect() }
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

    /// The same on a curve, which has no creases and keeps its peaks. It stays between the four cells around.
    fn curving_between(&self, x: f32, y: f32) -> f32 {
        let ((column, across), (row, down)) = (split(x), split(y));
        let value = |dx: i32, dy: i32| -> f32 { self.near(column + dx, row + dy).into() };
        let line = |dy| (-1..).zip(spline_weights(across)).map(|(dx, weight)| weight * value(dx, dy)).sum::<f32>();
        let curved: f32 = (-1..).zip(spline_weights(down)).map(|(dy, weight)| weight * line(dy)).sum();
        let around = [value(0, 0), value(1, 0), value(0, 1), value(1, 1)];
        curved.clamp(around.into_iter().fold(f32::MAX, f32::min), around.into_iter().fold(f32::MIN, f32::max))
    }

    /// The value of a cell once the field is stretched to another size. A larger cell has the mean of what it covers.
    pub fn stretched(&self, size: Extent, x: i32, y: i32) -> f32 {
        const MOST_SAMPLES: i32 = 4;
        if size == self.extent() {
            return self[(x, y)].into();
        }
        let ratios = (self.width as f32 / size.0 as f32, self.height as f32 / size.1 as f32);
        if ratios.0.max(ratios.1) <= 1.0 {
            return self.curving_between((x as f32 + 0.5) * ratios.0 - 0.5, (y as f32 + 0.5) * ratios.1 - 0.5);
        }
        let samples = (ratios.0.max(ratios.1) as i32).clamp(2, MOST_SAMPLES);
        let place = |cell: i32, sample: i32, ratio: f32| {
            (cell as f32 + 0.5) * ratio - 0.5 + ((sample as f32 + 0.5) / samples as f32 - 0.5) * ratio
        };
        let sample =
            |index: i32| self.between(place(x, index % samples, ratios.0), place(y, index / samples, ratios.1));
        (0..samples * samples).map(sample).sum::<f32>() / (samples * samples) as f32
    }

    /// The mean of the nine cells around this one, weighted 1, 2, 1 each way.
    #[inline]
    pub fn blurred(&self, x: i32, y: i32) -> f32 {
        let line = |y| self.near(x - 1, y).into() + 2.0 * self.near(x, y).into() + self.near(x + 1, y).into();
        (line(y - 1) + 2.0 * line(y) + line(y + 1)) / 16.0
    }
}

impl Field<f32> {
    /// The mean of the square around each cell that reaches this far each way.
    pub fn averaged(&self, reach: i32) -> Self {
        self.averaged_along_rows_and_turned(reach).averaged_along_rows_and_turned(reach)
    }

    fn averaged_along_rows_and_turned(&self, reach: i32) -> Self {
        let mut turned = Self::filled((self.height, self.width), 0.0);
        for y in 0..self.height {
            let mut sum: f32 = (-reach..reach).map(|x| self.near(x, y)).sum();
            for x in 0..self.width {
                sum += self.near(x + reach, y);
                turned[(y, x)] = sum / (2 * reach + 1) as f32;
                sum -= self.near(x - reach, y);
            }
        }
        turned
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

/// A point's distance from a straight line between two others, and how far along the line it lies, from 0 to 1.
#[inline]
pub fn from_segment((x, y): (f32, f32), from: (f32, f32), to: (f32, f32)) -> (f32, f32) {
    let ((x, y), (dx, dy)) = ((x - from.0, y - from.1), (to.0 - from.0, to.1 - from.1));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    (length(x - along * dx, y - along * dy), along)
}

/// Straight lines through some points, which are in order of their first number. Beyond them it is level.
pub fn curve(points: &[(f32, f32)], at: f32) -> f32 {
    let next = points.partition_point(|point| point.0 < at).clamp(1, points.len() - 1);
    let (from, to) = (points[next - 1], points[next]);
    mix(from.1, to.1, ((at - from.0) / (to.0 - from.0)).clamp(0.0, 1.0))
}
