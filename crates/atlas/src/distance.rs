//! Exact straight-line distances, and the smooth coast made from them.

use terra_life::Grid;
use terra_world::Cell;
use terra_world::corners::lone_corners;

use crate::field::{Extent, Field, SIDES, extent, land_near, length};
use crate::task::Progress;

/// Distances are kept in these parts of a cell.
pub(crate) const PARTS: f32 = 32.0;
/// Anything farther, in cells, counts as this far.
const FAR: i32 = 1000;
/// The sea falls away this much faster round a lone corner cell. Every seed's heights depend on it.
const ISLET_STEEPNESS: f32 = 16.0;

/// Each cell's distance to the nearest source cell, in [`PARTS`]: Meijster's two passes, columns and then rows.
pub(crate) async fn distances(size: Extent, progress: Progress, is_source: impl Fn(i32, i32) -> bool) -> Field<i16> {
    let mut above = vec![FAR as i16; size.0 as usize];
    let downward = |x: i32, y: i32| {
        let run = &mut above[x as usize];
        *run = if is_source(x, y) { 0 } else { (*run + 1).min(FAR as i16) };
        *run
    };
    let mut field = Field::from_fn(size, progress.part(0.0, 0.5), downward).await;
    let (mut below, rest) = (vec![FAR as i16; size.0 as usize], progress.part(0.5, 1.0));
    for (done, row) in field.values.chunks_mut(size.0 as usize).rev().enumerate() {
        below.iter_mut().zip(&*row).for_each(|(below, &above)| *below = above.min(*below + 1));
        nearest_in_row(&below, row);
        rest.at(done as i32, size.1).await;
    }
    field
}

/// Turns distances within each column into distances in the plane, through the lower envelope of their parabolas.
fn nearest_in_row(vertical: &[i16], row: &mut [i16]) {
    let squared = |x: i32, column: i32| (x - column).pow(2) + i32::from(vertical[column as usize]).pow(2);
    // A column, and the first x for which it is the nearest.
    let mut envelope: Vec<(i32, i32)> = Vec::new();
    for column in 0..row.len() as i32 {
        while envelope.last().is_some_and(|&(last, from)| squared(from, last) > squared(from, column)) {
            envelope.pop();
        }
        let overtakes = |&(last, _): &(i32, i32)| 1 + (squared(0, column) - squared(0, last)) / (2 * (column - last));
        let from = envelope.last().map_or(0, overtakes);
        if from < row.len() as i32 {
            envelope.push((column, from));
        }
    }
    let mut end = row.len() as i32;
    for &(column, from) in envelope.iter().rev() {
        (from..end).for_each(|x| row[x as usize] = ((squared(x, column) as f32).sqrt().min(FAR as f32) * PARTS) as i16);
        end = from;
    }
}

/// The distance to a smooth coast that crosses no cell's centre: above zero on land, below it at sea.
pub(crate) struct Shore(Field<i16>);

impl Shore {
    pub async fn new(land: &Grid, progress: Progress) -> Self {
        let size = extent(land);
        let islets = lone_corners(size, |x, y| land.get(x, y));
        let is_land = |x: i32, y: i32| {
            land_near(land, x, y) && !islets.contains(&Cell::new(x.clamp(0, size.0 - 1), y.clamp(0, size.1 - 1)))
        };
        let on_coast = |x, y| SIDES.iter().any(|(dx, dy)| is_land(x + dx, y + dy) != is_land(x, y));
        let side = |x, y| if land.get(x, y) { 1.0 } else { -1.0 };
        let mut field = distances(size, progress.part(0.0, 0.5), on_coast).await;
        let signed = |x: i32, y: i32| {
            let past_islet = |islet: &Cell| (length((x - islet.x) as f32, (y - islet.y) as f32) - 1.0).max(0.0);
            let nearest = islets
                .iter()
                .map(|islet| ISLET_STEEPNESS * PARTS * past_islet(islet))
                .fold(field[(x, y)].into(), f32::min);
            (side(x, y) * (nearest + PARTS / 2.0)) as i16
        };
        field = Field::from_fn(size, progress.part(0.5, 0.6), signed).await;
        field = Field::from_fn(size, progress.part(0.6, 0.8), |x, y| field.blurred(x, y) as i16).await;
        let smooth = |x, y| (side(x, y) * keep_side(side(x, y) * field.blurred(x, y) / PARTS) * PARTS) as i16;
        Self(Field::from_fn(size, progress.part(0.8, 1.0), smooth).await)
    }

    /// In cells, at a cell's centre.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> f32 {
        f32::from(self.0.near(x, y)) / PARTS
    }

    /// In cells, anywhere; cell (0, 0) has its centre at (0.5, 0.5).
    pub fn between(&self, x: f32, y: f32) -> f32 {
        self.0.between(x - 0.5, y - 0.5) / PARTS
    }
}

/// Blurring would sink an islet or close a channel. The more it would, the farther the coast is held off that cell.
fn keep_side(clearance: f32) -> f32 {
    const LEAST: f32 = 0.1;
    const MOST: f32 = 0.7;
    if clearance > 0.0 { clearance.max(LEAST) } else { (LEAST - clearance).min(MOST) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Task;
    use crate::noise::chance;

    #[test]
    fn distances_equal_a_search_of_every_source() {
        for seed in 0..20 {
            let size = (1 + 3 * seed as i32, 37);
            let is_source = move |x, y| chance(seed, x, y) < 0.02;
            let field = Task::new(|progress| distances(size, progress, is_source)).finish();
            let cells = || (0..size.1).flat_map(|y| (0..size.0).map(move |x| (x, y)));
            for (x, y) in cells() {
                let sources = cells().filter(|&(x, y)| is_source(x, y));
                let nearest = sources.map(|source| (source.0 - x).pow(2) + (source.1 - y).pow(2)).min();
                assert_eq!(field[(x, y)], ((nearest.unwrap_or(FAR * FAR) as f32).sqrt() * PARTS) as i16);
            }
        }
    }
}
