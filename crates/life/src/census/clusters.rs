//! Cuts a pattern into clusters that have no effect on each other for some generations.

use super::groups::Groups;
use crate::analysis::{Cell, Moment, Stepper, cells_of};
use crate::cells::Run;
use crate::{CellsBuilder, StepError};

/// Most clusters of ash have no more cells than this.
const USUAL_CELLS: usize = 8;

/// Each cluster's cells, in reading order. For `generations`, no cell has neighbours in two of them.
pub(super) async fn clusters(
    stepper: &mut Stepper,
    moment: &Moment,
    generations: u64,
) -> Result<Vec<Vec<Cell>>, StepError> {
    let cells = cells_of(&moment.states);
    let mut visited = CellsBuilder::new();
    cells.iter().for_each(|cell| visited.add_bits(cell.x, cell.y, 1));
    stepper.restore(moment)?;
    for _ in 1..generations {
        stepper.advance(1).await?;
        stepper.add_occupied(&mut visited);
    }
    let runs: Vec<_> = visited.finish().runs().collect();
    Ok(cut(cells, &runs, 2 * stepper.automaton().range()))
}

/// The same for cells in any order, which in that time also come to the places `(y, x)`. Places that are at most
/// `distance` apart are in one cluster.
pub(super) fn clusters_of(mut cells: Vec<Cell>, mut places: Vec<(i64, i64)>, distance: i64) -> Vec<Vec<Cell>> {
    cells.sort_by_key(|cell| (cell.y, cell.x));
    places.extend(cells.iter().map(|cell| (cell.y, cell.x)));
    places.sort();
    // A run may have gaps that are no wider than those in a cluster.
    let mut runs = Vec::with_capacity(places.len());
    runs.extend(places.chunk_by(|a, b| a.0 == b.0 && b.1 - a.1 <= distance).map(|run| {
        let ((y, x), (_, last)) = (run[0], run[run.len() - 1]);
        Run { x, y, len: last.abs_diff(x) + 1 }
    }));
    cut(cells, &runs, distance)
}

/// The cells lie on the runs, and both are in reading order.
fn cut(cells: Vec<Cell>, runs: &[Run], distance: i64) -> Vec<Vec<Cell>> {
    let (numbers, count) = group(runs, distance).numbered();
    let mut clusters: Vec<_> = (0..count).map(|_| Vec::with_capacity(USUAL_CELLS)).collect();
    let mut run = 0;
    for cell in cells {
        while (runs[run].y, last_x(runs[run])) < (cell.y, cell.x) {
            run += 1;
        }
        clusters[numbers[run]].push(cell);
    }
    clusters
}

fn last_x(run: Run) -> i64 {
    run.x + run.len as i64 - 1
}

/// Joins the runs that are at most `distance` apart. They are in reading order.
fn group(runs: &[Run], distance: i64) -> Groups {
    let mut groups = Groups::new(runs.len());
    let is_near =
        |a: usize, b: usize| runs[a].x - last_x(runs[b]) <= distance && runs[b].x - last_x(runs[a]) <= distance;
    let mut rows: Vec<std::ops::Range<usize>> = Vec::with_capacity(runs.len());
    for row in runs.chunk_by(|a, b| a.y == b.y) {
        let first = rows.last().map_or(0, |above| above.end);
        let here = first..first + row.len();
        for run in (here.start + 1..here.end).filter(|&run| is_near(run - 1, run)) {
            groups.join(run - 1, run);
        }
        for above in rows.iter().rev().take_while(|above| row[0].y - runs[above.start].y <= distance) {
            let (mut upper, mut lower) = (above.start, here.start);
            while upper < above.end && lower < here.end {
                if is_near(upper, lower) {
                    groups.join(upper, lower);
                }
                if last_x(runs[upper]) < last_x(runs[lower]) {
                    upper += 1;
                } else {
                    lower += 1;
                }
            }
        }
        rows.push(here);
    }
    groups
}
