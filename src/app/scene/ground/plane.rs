//! A small rectangle of numbers, one a cell, and the filters that turn cells into smooth fields.

use std::f32::consts::SQRT_2;

#[derive(Clone)]
pub struct Plane {
    width: usize,
    values: Vec<f32>,
}

impl Plane {
    pub fn from_fn(width: usize, height: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, values }
    }

    pub fn get(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.width + x]
    }

    fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn is_uniform(&self) -> bool {
        self.values.iter().all(|&value| value == self.values[0])
    }

    /// Without `margin` cells on every side.
    pub fn trimmed(&self, margin: usize) -> Self {
        let rows = self.values.chunks_exact(self.width).take(self.height() - margin).skip(margin);
        Self {
            width: self.width - 2 * margin,
            values: rows.map(|row| &row[margin..self.width - margin]).collect::<Vec<_>>().concat(),
        }
    }

    /// A tent-shaped blur over `reach` cells, which is even. The result lacks that many on every side.
    pub fn blurred(&self, reach: usize) -> Self {
        let down = |plane: &Self| plane.averaged_down(reach + 1).averaged_down(reach + 1).transposed();
        down(&down(self))
    }

    fn averaged_down(&self, count: usize) -> Self {
        let rows = || self.values.chunks_exact(self.width);
        let mut sums = vec![0.0; self.width];
        let mut values = Vec::with_capacity(self.values.len());
        let add = |sums: &mut [f32], row: &[f32], weight: f32| {
            sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += weight * value);
        };
        let weight = 1.0 / count as f32;
        rows().take(count - 1).for_each(|row| add(&mut sums, row, weight));
        for (leaving, entering) in rows().zip(rows().skip(count - 1)) {
            add(&mut sums, entering, weight);
            values.extend_from_slice(&sums);
            add(&mut sums, leaving, -weight);
        }
        Self { width: self.width, values }
    }

    fn transposed(&self) -> Self {
        Self::from_fn(self.height(), self.width, |x, y| self.get(y, x))
    }

    /// For a plane of ones and zeros: the distance to the line between them, up to `reach`; negative among the zeros.
    pub fn signed_distance(&self, reach: f32) -> Self {
        let from = |kind: f32| {
            let seeds = self.values.iter().map(|&value| if value == kind { 0.0 } else { reach + 0.5 });
            let mut plane = Self { width: self.width, values: seeds.collect() };
            for _ in 0..2 {
                plane.sweep();
                plane.values.reverse();
            }
            plane.values
        };
        let signed = |(inland, offshore): (f32, f32)| if inland > 0.0 { inland - 0.5 } else { 0.5 - offshore };
        Self { width: self.width, values: from(0.0).into_iter().zip(from(1.0)).map(signed).collect() }
    }

    /// Half of a chamfer distance transform: carries distances down and to the right.
    fn sweep(&mut self) {
        let least = |a: f32, b: f32| if a < b { a } else { b };
        let mut above = vec![f32::MAX; self.width + 2];
        for row in self.values.chunks_exact_mut(self.width) {
            let mut left = f32::MAX;
            for (value, above) in row.iter_mut().zip(above.windows(3)) {
                let from_above = least(above[1] + 1.0, least(above[0], above[2]) + SQRT_2);
                left = least(least(*value, from_above), left + 1.0);
                *value = left;
            }
            above[1..=self.width].copy_from_slice(row);
        }
    }
}
