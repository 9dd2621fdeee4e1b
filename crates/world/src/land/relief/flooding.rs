//! The paths of water over heights that were given. The sea rises over the map, and each cell drains the way it came.

use std::collections::VecDeque;

use super::drainage::{Drainage, NOWHERE, STEP_LENGTHS};
use crate::support::field::{Field, NEIGHBOURS, SIDES};
use crate::support::noise::{chance, stream};
use crate::support::task::Progress;

const UNREACHED: u32 = u32::MAX;
/// The way back for each of [`NEIGHBOURS`].
const BACK: [u8; 8] = [2, 3, 0, 1, 6, 7, 4, 5];

/// What becomes of ground that has no way down.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hollows {
    /// It lies under water, which leaves at one place.
    Fill,
    /// A gorge is cut from it.
    Breach,
}

/// Cells in order of their level, and those of one level in order of their coming.
struct Queue {
    levels: Vec<VecDeque<(u16, u16)>>,
    lowest: usize,
    /// Cells under water. They come first, so that a hollow is taken whole from one side.
    submerged: VecDeque<(u16, u16)>,
}

impl Queue {
    fn push(&mut self, (x, y): (i32, i32), level: u32) {
        self.levels[level as usize].push_back((x as u16, y as u16));
        self.lowest = self.lowest.min(level as usize);
    }

    fn pop(&mut self) -> Option<(u16, u16)> {
        if let Some(cell) = self.submerged.pop_front() {
            return Some(cell);
        }
        while self.levels.get(self.lowest)?.is_empty() {
            self.levels[self.lowest] = VecDeque::new();
            self.lowest += 1;
        }
        self.levels[self.lowest].pop_front()
    }
}

/// Water leaves by the sea, where the height is 0, and over the map's edge.
pub(super) async fn drain(heights: &mut Field<u16>, hollows: Hollows, seed: u64, progress: Progress) -> Drainage {
    let size = heights.extent();
    let unreached = |x, y| if heights[(x, y)] == 0 { 0 } else { UNREACHED };
    let mut drainage = Drainage {
        climb: Field::from_fn(size, progress.part(0.0, 0.05), unreached).await,
        outlet: Field::filled(size, NOWHERE),
        catchment: Field::filled(size, 0),
        ascending: Vec::new(),
    };
    let mut queue = Queue { levels: vec![VecDeque::new(); 1 << u16::BITS], lowest: 0, submerged: VecDeque::new() };
    let mut land_cells = 0;
    for y in 0..size.1 {
        for x in (0..size.0).filter(|&x| heights[(x, y)] > 0) {
            land_cells += 1;
            let is_open = |&(dx, dy): &(i32, i32)| !heights.contains(x + dx, y + dy) || heights[(x + dx, y + dy)] == 0;
            if let Some(side) = SIDES.iter().position(is_open) {
                (drainage.climb[(x, y)], drainage.outlet[(x, y)]) = (heights[(x, y)].into(), side as u8);
                queue.push((x, y), heights[(x, y)].into());
            }
        }
        progress.part(0.05, 0.1).at(y, size.1).await;
    }
    let (rising, whims) = (progress.part(0.1, 0.9), stream(seed, "outlets"));
    while let Some((x, y)) = queue.pop() {
        drainage.ascending.push((x, y));
        let cell = (x.into(), y.into());
        if drainage.climb[cell] == u32::from(heights[cell]) {
            choose_outlet(&mut drainage, cell, whims);
        }
        drainage.catchment[cell] = 1;
        reach_neighbours(&mut drainage, &mut queue, heights, cell, hollows);
        rising.now_and_then(drainage.ascending.len(), land_cells).await;
    }
    if hollows == Hollows::Breach {
        cut_gorges(heights, &drainage, progress.part(0.9, 0.95)).await;
    }
    drainage.gather_rain(progress.part(0.95, 1.0)).await;
    drainage
}

fn reach_neighbours(
    drainage: &mut Drainage,
    queue: &mut Queue,
    heights: &Field<u16>,
    cell: (i32, i32),
    hollows: Hollows,
) {
    let level = drainage.climb[cell];
    for ((dx, dy), back) in NEIGHBOURS.into_iter().zip(BACK) {
        let next = (cell.0 + dx, cell.1 + dy);
        if !heights.contains(next.0, next.1) || drainage.climb[next] != UNREACHED {
            continue;
        }
        let height = u32::from(heights[next]);
        drainage.outlet[next] = back;
        if hollows == Hollows::Fill && height < level {
            drainage.climb[next] = level;
            queue.submerged.push_back((next.0 as u16, next.1 as u16));
        } else {
            drainage.climb[next] = height;
            queue.push(next, height);
        }
    }
}

/// The steepest way to a cell that is already drained, with some chance in it: on an even slope streams would never meet.
fn choose_outlet(drainage: &mut Drainage, (x, y): (i32, i32), whims: u32) {
    let level = drainage.climb[(x, y)];
    let mut steepest = 0.0;
    for (way, (dx, dy)) in NEIGHBOURS.into_iter().enumerate() {
        let next = (x + dx, y + dy);
        let is_drained = || drainage.climb[next] == 0 || drainage.catchment[next] > 0;
        if drainage.climb.contains(next.0, next.1) && drainage.climb[next] <= level && is_drained() {
            let drop = (level - drainage.climb[next]) as f32 + 0.1;
            let slope = drop / STEP_LENGTHS[way] as f32 * (1.0 + chance(whims.wrapping_add(way as u32), x, y));
            if slope > steepest {
                steepest = slope;
                drainage.outlet[(x, y)] = way as u8;
            }
        }
    }
}

async fn cut_gorges(heights: &mut Field<u16>, drainage: &Drainage, progress: Progress) {
    for (done, &(x, y)) in drainage.ascending.iter().rev().enumerate() {
        let cell = (x.into(), y.into());
        if let Some(below) = drainage.below(cell).filter(|&(x, y)| heights.contains(x, y)) {
            heights[below] = heights[below].min(heights[cell]);
        }
        progress.now_and_then(done, drainage.ascending.len()).await;
    }
}
