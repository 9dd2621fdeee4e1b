//! Land that has risen since the map was made. Each connected patch of one batch is surveyed by itself, so new land
//! changes no older height.

use std::collections::{BTreeMap, BTreeSet};

use terra_life::Grid;

use super::plane::Plane;
use super::reading::Relief;
use super::river::River;
use super::survey::{Patch, Setting, Survey};
use crate::land::batches::{Batches, first_batch};
use crate::land::map::{Map, chunk_area, chunks_over};
use crate::model::{AROUND, Cell, Rect};
use crate::support::field::grid_from_fn;
use crate::support::task::Progress;

/// The relief of all that has ever been land.
#[derive(Clone)]
pub(super) struct NewLand {
    /// The first survey, with the later patches laid over it.
    pub points: Plane,
    /// The rivers of the later patches, by their sources.
    pub rivers: BTreeMap<Cell, River>,
}

impl NewLand {
    pub fn none(first: &Relief) -> Self {
        Self { points: first.points.clone(), rivers: BTreeMap::new() }
    }

    /// Catches up with a map that differs in these chunks from the one `before`, or from the map as it was made.
    /// Returns the chunks that it has written to.
    pub async fn update(
        &mut self,
        map: &Map,
        before: Option<&Map>,
        chunks: &[Cell],
        first: &Relief,
        setting: &Setting,
        progress: Progress,
    ) -> BTreeSet<Cell> {
        let bounds = map.bounds();
        let batch_before = |cell| match before {
            Some(before) => before.batch(cell),
            None => first_batch(map.batch(cell) == Batches::FIRST),
        };
        let mut surveyed = Grid::new(bounds.width as u32, bounds.height as u32);
        let mut written = BTreeSet::new();
        for (index, &place) in chunks.iter().enumerate() {
            let progress = progress.nth(index, chunks.len());
            for cell in chunk_area(place).intersection(bounds).cells() {
                if map.batch(cell) == batch_before(cell) {
                    continue;
                }
                if map.batch(cell) == Batches::NEVER {
                    // An undo has taken it back.
                    self.points.set(cell, first.points.get(cell));
                    self.rivers.remove(&cell);
                }
                // A patch depends on its own cells and on those beside it.
                for start in Rect::around(cell, 1).cells() {
                    if !surveyed.get(start.x, start.y) && map.batch(start) > Batches::FIRST {
                        let cells = gather_patch(start, map, &mut surveyed, progress.part(0.0, 0.0)).await;
                        let area = self.survey_patch(&cells, map, setting, progress.clone()).await;
                        written.extend(chunks_over(area));
                    }
                }
            }
            progress.at(1, 1).await;
        }
        written
    }

    /// Surveys a patch afresh, and returns its rectangle.
    async fn survey_patch(&mut self, cells: &[Cell], map: &Map, setting: &Setting, progress: Progress) -> Rect {
        let area = Rect::bounding(cells.iter().copied()).grown(1).intersection(map.bounds());
        let corner = Cell::new(area.x, area.y);
        let mut land = Grid::new(area.width as u32, area.height as u32);
        cells.iter().for_each(|cell| land.set(cell.x - area.x, cell.y - area.y, true));
        let older_batches = Batches::FIRST..map.batch(cells[0]);
        let is_older = |x, y| older_batches.contains(&map.batch(corner.offset(x, y)));
        let older = grid_from_fn((area.width, area.height), progress.part(0.0, 0.05), is_older).await;
        let patch = Patch { corner, land, older: Some(older) };
        let survey = Survey::new(&patch, setting, progress.part(0.05, 0.95)).await;
        let writing = progress.part(0.95, 1.0);
        for (done, &cell) in cells.iter().enumerate() {
            self.points.set(cell, survey.point((cell.x - area.x, cell.y - area.y)));
            self.rivers.remove(&cell);
            writing.now_and_then(done, cells.len()).await;
        }
        self.rivers.extend(survey.rivers.into_iter().map(|river| (river.cell(0), river)));
        area
    }
}

/// The cells of one batch that are joined to `start`, if only by corners. They are marked as `seen`.
async fn gather_patch(start: Cell, map: &Map, seen: &mut Grid, progress: Progress) -> Vec<Cell> {
    let batch = map.batch(start);
    let mut cells = vec![start];
    seen.set(start.x, start.y, true);
    let mut visited = 0;
    while let Some(&cell) = cells.get(visited) {
        for next in AROUND.map(|(dx, dy)| cell.offset(dx, dy)) {
            if !seen.get(next.x, next.y) && map.batch(next) == batch {
                seen.set(next.x, next.y, true);
                cells.push(next);
            }
        }
        visited += 1;
        progress.now_and_then(visited, cells.len()).await;
    }
    cells
}
