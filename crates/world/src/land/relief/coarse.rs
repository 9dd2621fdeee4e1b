//! Smooth fields that are cheap on a large map.

use crate::model::Cell;
use crate::support::field::{Extent, Field};
use crate::support::task::Progress;

/// A smooth function of position in units. It is worked out once a unit and blended between, to suit large maps.
pub(super) struct Coarse {
    samples: Field<f32>,
    step: f32,
    /// The column and row of the first sample, among those that the whole map would have.
    first: Cell,
}

impl Coarse {
    pub async fn new(
        corner: Cell,
        size: Extent,
        unit: f32,
        progress: Progress,
        value: impl Fn(f32, f32) -> f32,
    ) -> Self {
        let step = unit as i32;
        let first = Cell::new(corner.x / step, corner.y / step);
        let count = ((corner.x + size.0) / step + 2 - first.x, (corner.y + size.1) / step + 2 - first.y);
        let sample = |x, y| value(((first.x + x) * step) as f32 / unit, ((first.y + y) * step) as f32 / unit);
        Self { samples: Field::from_fn(count, progress, sample).await, step: step as f32, first }
    }

    pub fn at(&self, cell: Cell) -> f32 {
        let (x, y) = (cell.x as f32 / self.step, cell.y as f32 / self.step);
        self.samples.between(x - self.first.x as f32, y - self.first.y as f32)
    }
}
