//! Heights and the paths of water, found together.
//!
//! A cell's height is the cheapest climb to it from the sea, where each cell has a steepness. So every cell has a lower
//! neighbour, there are no pits, and the paths of those climbs are the paths down which rain runs. Ground that carries
//! much water is then made gentler and the climb is found again, which draws streams together and cuts their valleys.

use terra_life::Grid;

use crate::field::{Field, NEIGHBOURS, SIDES, extent};
use crate::task::Progress;

const ROUNDS: usize = 4;
/// The cost of a step to each of [`NEIGHBOURS`], in proportion to its length.
const STEP_LENGTHS: [u32; 8] = [5, 5, 5, 5, 7, 7, 7, 7];
/// More than the dearest step, so that the queue can be a ring of buckets.
const BUCKETS: usize = 2048;
/// In place of an index into [`NEIGHBOURS`], for the sea.
pub(super) const NOWHERE: u8 = u8::MAX;

pub(super) struct Drainage {
    /// The cost of the climb; 0 at sea.
    pub climb: Field<u32>,
    /// Where water goes next, as an index into [`NEIGHBOURS`].
    pub outlet: Field<u8>,
    /// How many cells drain through this one, itself included.
    pub catchment: Field<u32>,
    /// The land cells from the lowest to the highest.
    pub ascending: Vec<(u16, u16)>,
}

impl Drainage {
    /// `unit` is the size of the map's features, in cells.
    pub async fn new(land: &Grid, steepness: &Field<u8>, unit: f32, progress: Progress) -> Self {
        let size = extent(land);
        let mut drainage = Self {
            climb: Field::filled(size, 0),
            outlet: Field::filled(size, NOWHERE),
            catchment: Field::filled(size, 0),
            ascending: Vec::with_capacity(land.population() as usize),
        };
        for round in 0..ROUNDS {
            let progress = progress.nth(round, ROUNDS);
            let worn = |x, y| wear(steepness[(x, y)], drainage.catchment[(x, y)] as f32 / unit);
            let worn = Field::from_fn(size, progress.part(0.0, 0.1), worn).await;
            drainage.climb_from_the_sea(land, &worn, progress.part(0.1, 0.9)).await;
            drainage.gather_rain(progress.part(0.9, 1.0)).await;
        }
        drainage
    }

    /// The cell that this one drains into. It may be off the map.
    pub fn below(&self, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        NEIGHBOURS.get(usize::from(self.outlet[(x, y)])).map(|(dx, dy)| (x + dx, y + dy))
    }

    /// Dijkstra's search, with a bucket for each cost.
    async fn climb_from_the_sea(&mut self, land: &Grid, steepness: &Field<u8>, progress: Progress) {
        let mut buckets = vec![Vec::new(); BUCKETS];
        let mut waiting = 0;
        for (x, y) in self.start_at_the_shore(land, progress.part(0.0, 0.2)).await {
            self.climb[(x, y)] = u32::from(steepness[(x, y)]) * STEP_LENGTHS[0];
            buckets[self.climb[(x, y)] as usize].push((x, y));
            waiting += 1;
        }
        let (progress, total) = (progress.part(0.2, 1.0), land.population() as usize);
        let mut level = 0;
        while waiting > 0 {
            let Some((x, y)) = buckets[level as usize % BUCKETS].pop() else {
                level += 1;
                continue;
            };
            waiting -= 1;
            if self.climb[(x, y)] != level {
                continue;
            }
            self.ascending.push((x as u16, y as u16));
            for (way, (dx, dy)) in NEIGHBOURS.into_iter().enumerate() {
                let uphill = (x - dx, y - dy);
                if !self.climb.contains(uphill.0, uphill.1) {
                    continue;
                }
                let climb = level + u32::from(steepness[uphill]) * STEP_LENGTHS[way];
                if climb < self.climb[uphill] {
                    (self.climb[uphill], self.outlet[uphill]) = (climb, way as u8);
                    buckets[climb as usize % BUCKETS].push(uphill);
                    waiting += 1;
                }
            }
            progress.now_and_then(self.ascending.len(), total).await;
        }
    }

    /// Forgets the last climb, and lists the land beside the sea. A map with no sea drains over its edge.
    async fn start_at_the_shore(&mut self, land: &Grid, progress: Progress) -> Vec<(i32, i32)> {
        let (width, height) = extent(land);
        let no_sea = land.population() == width as u64 * height as u64;
        let mut shore = Vec::new();
        self.ascending.clear();
        for y in 0..height {
            for x in (0..width).filter(|&x| land.get(x, y)) {
                let is_water = |x, y| !land.get(x, y) && (no_sea || self.climb.contains(x, y));
                if let Some(way) = SIDES.iter().position(|(dx, dy)| is_water(x + dx, y + dy)) {
                    self.outlet[(x, y)] = way as u8;
                    shore.push((x, y));
                }
                (self.climb[(x, y)], self.catchment[(x, y)]) = (u32::MAX, 1);
            }
            progress.at(y, height).await;
        }
        shore
    }

    async fn gather_rain(&mut self, progress: Progress) {
        for (done, &(x, y)) in self.ascending.iter().rev().enumerate() {
            let cell = (x.into(), y.into());
            if let Some(below) = self.below(cell).filter(|&(x, y)| self.climb.contains(x, y) && self.climb[(x, y)] > 0)
            {
                self.catchment[below] += self.catchment[cell];
            }
            progress.now_and_then(done, self.ascending.len()).await;
        }
    }
}

/// A stream's slope falls with the square root of the area that it drains, down to a floor.
fn wear(steepness: u8, catchment: f32) -> u8 {
    const HILLSIDE_CELLS: f32 = 3.0;
    const FLOOR: f32 = 0.14;
    let share = FLOOR + (1.0 - FLOOR) / (catchment / HILLSIDE_CELLS).max(1.0).sqrt();
    ((f32::from(steepness) * share) as u8).max(1)
}
