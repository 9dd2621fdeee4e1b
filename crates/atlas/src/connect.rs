//! Leaves one connected region of land or of sea.
//!
//! Pockets too small to matter are filled in. The other regions all grow outward at once; where two that are still apart
//! first meet, a passage is cut back to each. So the passages are the shortest that join everything.

use std::collections::VecDeque;

use terra_life::Grid;

use crate::field::{Extent, Field, SIDES, extent};
use crate::noise::{stream, swell};
use crate::region::{Regions, Sets};
use crate::task::Progress;

/// The smallest disc that the terrain rule leaves standing.
const SMALLEST_KEPT: u32 = 21;
/// A passage reaches this far to each side of its middle, which is wide enough for the terrain rule to leave open.
const PASSAGE_RADIUS: i32 = 2;
const UNCLAIMED: u32 = u32::MAX;

/// Land or sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// The live cells.
    Land,
    /// The dead cells: the floor of a cave, to a level designer.
    Sea,
}

pub(crate) async fn connect(mut grid: Grid, surface: Surface, progress: Progress) -> Grid {
    let kind = surface == Surface::Land;
    let regions = Regions::find(&grid, kind, progress.part(0.0, 0.2)).await;
    let least = regions.cells.iter().copied().max().unwrap_or(0).min(SMALLEST_KEPT);
    // Each claimed cell's region, and the cell from which it was reached.
    let mut claims = Field::filled(extent(&grid), (UNCLAIMED, None::<(i16, i16)>));
    let mut frontier = VecDeque::new();
    for (done, run) in regions.runs.iter().enumerate() {
        let is_kept = regions.cells[run.region as usize] >= least;
        for x in run.columns.clone() {
            if !is_kept {
                grid.set(x, run.y, !kind);
                continue;
            }
            claims[(x, run.y)].0 = run.region;
            if SIDES.iter().any(|(dx, dy)| grid.get(x + dx, run.y + dy) != kind) {
                frontier.push_back((x, run.y));
            }
        }
        progress.part(0.2, 0.3).now_and_then(done, regions.runs.len()).await;
    }
    let mut apart = regions.cells.iter().filter(|&&cells| cells >= least).count();
    let (mut joined, mut done, growing) = (Sets::singles(regions.cells.len()), 0, progress.part(0.3, 1.0));
    while let Some((x, y)) = frontier.pop_front().filter(|_| apart > 1) {
        let region = claims[(x, y)].0;
        for beside in SIDES.map(|(dx, dy)| (x + dx, y + dy)) {
            if !claims.contains(beside.0, beside.1) {
                continue;
            } else if claims[beside].0 == UNCLAIMED {
                claims[beside] = (region, Some((x as i16, y as i16)));
                frontier.push_back(beside);
            } else if joined.unite(region, claims[beside].0) {
                let way_back =
                    |from| std::iter::successors(Some(from), |&cell| claims[cell].1.map(|(x, y)| (x.into(), y.into())));
                let mut way: Vec<_> = way_back((x, y)).collect();
                way.reverse();
                way.extend(way_back(beside));
                winding(&way, extent(&grid)).for_each(|cell| cut(&mut grid, cell, kind));
                apart -= 1;
            }
        }
        done += 1;
        growing.now_and_then(done, claims.values.len()).await;
    }
    grid
}

/// A way bent to either side, so that it does not look ruled. Its ends stay, and no step is longer than a cut is wide.
fn winding(way: &[(i32, i32)], (width, height): Extent) -> impl Iterator<Item = (i32, i32)> {
    const BEND_CELLS: f32 = 8.0;
    const SWING_CELLS: usize = 6;
    let seed = stream(0, "passages");
    way.iter().enumerate().map(move |(index, &(x, y))| {
        let swing = index.min(way.len() - 1 - index).min(SWING_CELLS) as f32;
        let aside =
            |seed| (swing * swell(seed, x as f32 / BEND_CELLS + 0.3, y as f32 / BEND_CELLS + 0.3)).round() as i32;
        ((x + aside(seed)).clamp(0, width - 1), (y + aside(!seed)).clamp(0, height - 1))
    })
}

fn cut(grid: &mut Grid, (x, y): (i32, i32), kind: bool) {
    let (width, height) = extent(grid);
    for row in (y - PASSAGE_RADIUS).max(0)..(y + PASSAGE_RADIUS + 1).min(height) {
        for column in (x - PASSAGE_RADIUS).max(0)..(x + PASSAGE_RADIUS + 1).min(width) {
            if (column - x).pow(2) + (row - y).pow(2) <= PASSAGE_RADIUS * (PASSAGE_RADIUS + 1) {
                grid.set(column, row, kind);
            }
        }
    }
}
