//! Heights and the paths of water, found together.
//!
//! A cell's height is the cheapest climb to it from the sea, where each cell has a steepness. So every cell has a lower
//! neighbour, there are no pits, and the paths of those climbs are the paths down which rain runs. Ground that carries
//! much water is then made gentler and the climb is found again, which draws streams together and cuts their valleys.

use terra_life::Grid;

use crate::support::field::{Field, NEIGHBOURS, SIDES, extent};
use crate::support::task::Progress;

const ROUNDS: usize = 4;
/// The cost of a step to each of [`NEIGHBOURS`], in proportion to its length.
pub(super) const STEP_LENGTHS: [u32; 8] = [5, 5, 5, 5, 7, 7, 7, 7];
/// More than the dearest step, so that the queue can be a ring of buckets.
const BUCKETS: usize = 2048;
/// In place of an index into [`NEIGHBOURS`], for the sea and for the edge of a filled lake.
pub(super) const NOWHERE: u8 = u8::MAX;

/// Where water leaves the land: the first of these that the land touches.
#[derive(Clone, Copy, PartialEq)]
enum Outflow {
    Sea,
    MapEdge,
    /// The land fills a lake, and its water gathers along the old shore.
    OlderLand,
}

impl Outflow {
    /// The side on which a land cell touches it, as an index into [`NEIGHBOURS`].
    fn side(self, x: i32, y: i32, land: &Grid, older: Option<&Grid>) -> Option<usize> {
        SIDES.iter().position(|(dx, dy)| {
            let (x, y) = (x + dx, y + dy);
            let is_older = || older.is_some_and(|older| older.get(x, y));
            match self {
                Self::Sea => !land.get(x, y) && land.contains(x, y) && !is_older(),
                Self::MapEdge => !land.contains(x, y),
                Self::OlderLand => is_older(),
            }
        })
    }
}

/// The land beside the outflow, row by row, each with the side that it drains to.
async fn find_shore(land: &Grid, older: Option<&Grid>, progress: Progress) -> (Outflow, Vec<((i32, i32), u8)>) {
    let (width, height) = extent(land);
    for outflow in [Outflow::Sea, Outflow::MapEdge, Outflow::OlderLand] {
        let mut shore = Vec::new();
        for y in 0..height {
            for x in (0..width).filter(|&x| land.get(x, y)) {
                shore.extend(outflow.side(x, y, land, older).map(|side| ((x, y), side as u8)));
            }
            progress.at(y, height).await;
        }
        if !shore.is_empty() {
            return (outflow, shore);
        }
    }
    (Outflow::Sea, Vec::new())
}

pub(super) struct Drainage {
    /// The cost of the climb, or for heights that were given, the level at which water stands; 0 at sea.
    pub climb: Field<u32>,
    /// Where water goes next, as an index into [`NEIGHBOURS`].
    pub outlet: Field<u8>,
    /// How many cells drain through this one, itself included.
    pub catchment: Field<u32>,
    /// The land cells from the lowest to the highest.
    pub ascending: Vec<(u16, u16)>,
}

impl Drainage {
    /// `older` is land that was there before, and `unit` the size of the map's features in cells.
    pub async fn new(land: &Grid, older: Option<&Grid>, steepness: &Field<u8>, unit: f32, progress: Progress) -> Self {
        let size = extent(land);
        let mut drainage = Self {
            climb: Field::filled(size, 0),
            outlet: Field::filled(size, NOWHERE),
            catchment: Field::filled(size, 0),
            ascending: Vec::with_capacity(land.population() as usize),
        };
        let (outflow, shore) = find_shore(land, older, progress.part(0.0, 0.04)).await;
        for round in 0..ROUNDS {
            let progress = progress.part(0.04, 1.0).nth(round, ROUNDS);
            let flats = match older {
                Some(older) if round == ROUNDS - 1 => drainage.flats(land, older, progress.part(0.0, 0.0)).await,
                _ => Vec::new(),
            };
            let worn = |x, y| {
                if land.get(x, y) { wear(steepness[(x, y)], drainage.catchment[(x, y)] as f32 / unit) } else { 0 }
            };
            let worn = Field::from_fn(size, progress.part(0.0, 0.1), worn).await;
            drainage.climb_from_the_sea(land, &shore, &flats, &worn, progress.part(0.1, 0.9)).await;
            drainage.gather_rain(progress.part(0.9, 1.0)).await;
        }
        if outflow == Outflow::OlderLand {
            shore.iter().for_each(|&(cell, _)| drainage.outlet[cell] = NOWHERE);
        }
        drainage
    }

    /// The cells that the older land's water crosses on its way out, from the highest down. They must lie flat.
    async fn flats(&self, land: &Grid, older: &Grid, progress: Progress) -> Vec<(i32, i32)> {
        let mut is_crossed = Grid::new(land.width(), land.height());
        let mut flats = Vec::new();
        for (done, &(x, y)) in self.ascending.iter().rev().enumerate() {
            let (x, y) = (x.into(), y.into());
            if is_crossed.get(x, y) || Outflow::OlderLand.side(x, y, land, Some(older)).is_some() {
                flats.push((x, y));
                if let Some((x, y)) = self.below((x, y)).filter(|&(x, y)| land.get(x, y)) {
                    is_crossed.set(x, y, true);
                }
            }
            progress.now_and_then(done, self.ascending.len()).await;
        }
        flats
    }

    /// The cell that this one drains into. It may be off the map.
    pub fn below(&self, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        NEIGHBOURS.get(usize::from(self.outlet[(x, y)])).map(|(dx, dy)| (x + dx, y + dy))
    }

    /// Dijkstra's search, with a bucket for each cost.
    async fn climb_from_the_sea(
        &mut self,
        land: &Grid,
        shore: &[((i32, i32), u8)],
        flats: &[(i32, i32)],
        steepness: &Field<u8>,
        progress: Progress,
    ) {
        self.forget_climb(land, progress.part(0.0, 0.1)).await;
        let mut buckets = vec![Vec::new(); BUCKETS];
        for &(cell, side) in shore {
            self.outlet[cell] = side;
            self.climb[cell] = u32::from(steepness[cell]) * STEP_LENGTHS[0];
            buckets[self.climb[cell] as usize].push(cell);
        }
        // They keep their outlets, and leave the bucket from the lowest up.
        for &cell in flats {
            self.climb[cell] = 1;
            buckets[1].push(cell);
        }
        let mut waiting = shore.len() + flats.len();
        let (progress, total) = (progress.part(0.1, 1.0), land.population() as usize);
        let mut level = 0;
        while waiting > 0 {
            let Some((x, y)) = buckets[level as usize % BUCKETS].pop() else {
                level += 1;
                self.fetch_ahead(&buckets[level as usize % BUCKETS], steepness);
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

    /// Brings the surroundings of these cells into the cache all together. On a large map the search would otherwise
    /// spend most of its time waiting for them one by one.
    fn fetch_ahead(&self, cells: &[(i32, i32)], steepness: &Field<u8>) {
        let mut sum = 0;
        for &(x, y) in cells {
            for y in [y - 1, y, y + 1] {
                sum ^= self.climb.near(x, y) ^ u32::from(steepness.near(x, y));
            }
        }
        std::hint::black_box(sum);
    }

    async fn forget_climb(&mut self, land: &Grid, progress: Progress) {
        let (width, height) = extent(land);
        self.ascending.clear();
        for y in 0..height {
            for x in (0..width).filter(|&x| land.get(x, y)) {
                self.climb[(x, y)] = u32::MAX;
                self.catchment[(x, y)] = 1;
            }
            progress.at(y, height).await;
        }
    }

    /// Counts each catchment again, with this much from each cell in place of 1.
    pub async fn gather_this_rain(&mut self, runoff: &Field<u8>, progress: Progress) {
        self.catchment.values.iter_mut().zip(&runoff.values).for_each(|(sum, &own)| *sum = own.into());
        self.gather_rain(progress).await;
    }

    pub async fn gather_rain(&mut self, progress: Progress) {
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
