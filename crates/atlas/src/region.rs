//! The connected regions of a grid, found run by run so that memory follows the coast and not the area.

use std::ops::Range;

use terra_life::Grid;

use crate::field::{Extent, extent};
use crate::task::Progress;

/// Cells side by side in one row.
pub(crate) struct Run {
    pub y: i32,
    pub columns: Range<i32>,
    pub region: u32,
}

/// Cells belong together when they share a side; touching corners are not enough.
pub(crate) struct Regions {
    size: Extent,
    pub runs: Vec<Run>,
    /// How many cells each region has.
    pub cells: Vec<u32>,
}

impl Regions {
    /// The regions of the cells that equal `kind`.
    pub async fn find(grid: &Grid, kind: bool, progress: Progress) -> Self {
        let size = extent(grid);
        let (mut runs, mut joined) = (Vec::<Run>::new(), Sets::default());
        let mut above = 0..0;
        for y in 0..size.1 {
            let first = runs.len();
            for columns in runs_in_row(grid, y, kind) {
                let region = joined.add();
                above.start += runs[above.clone()].iter().take_while(|run| run.columns.end <= columns.start).count();
                for run in runs[above.clone()].iter().take_while(|run| run.columns.start < columns.end) {
                    joined.unite(run.region, region);
                }
                runs.push(Run { y, columns, region });
            }
            above = first..runs.len();
            progress.at(y, size.1).await;
        }
        // A set goes by its first run, which is therefore numbered before the others look it up.
        let mut cells = Vec::new();
        for index in 0..runs.len() {
            let first = joined.first(index as u32) as usize;
            runs[index].region = if first == index { cells.len() as u32 } else { runs[first].region };
            cells.resize(cells.len() + usize::from(first == index), 0);
            cells[runs[index].region as usize] += runs[index].columns.len() as u32;
        }
        Self { size, runs, cells }
    }

    /// The cells of the regions whose size passes a test.
    pub fn keeping(&self, keep: impl Fn(u32) -> bool) -> Grid {
        let mut grid = Grid::new(self.size.0 as u32, self.size.1 as u32);
        for run in self.runs.iter().filter(|run| keep(self.cells[run.region as usize])) {
            run.columns.clone().for_each(|x| grid.set(x, run.y, true));
        }
        grid
    }
}

fn runs_in_row(grid: &Grid, y: i32, kind: bool) -> impl Iterator<Item = Range<i32>> {
    let (width, mut x) = (grid.width() as i32, 0);
    std::iter::from_fn(move || {
        let start = (x..width).find(|&x| grid.get(x, y) == kind)?;
        x = (start..width).find(|&x| grid.get(x, y) != kind).unwrap_or(width);
        Some(start..x)
    })
}

/// Disjoint sets of numbers, each known by its smallest member.
#[derive(Default)]
pub(crate) struct Sets(Vec<u32>);

impl Sets {
    pub fn singles(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn add(&mut self) -> u32 {
        self.0.push(self.0.len() as u32);
        self.0.len() as u32 - 1
    }

    fn first(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Joins two members' sets, and says whether they were apart.
    pub fn unite(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other) as usize] = one.min(other);
        one != other
    }
}
