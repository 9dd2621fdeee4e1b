//! Rivers on changed ground. A river keeps its course wherever the water still runs that way. Where it does not, the
//! river is cut, and its upper part follows the ground to the nearest water or river.

use std::collections::BTreeMap;

use super::plane::{Plane, Point};
use super::river::{River, RiverPoint, smooth};
use crate::model::Cell;
use crate::support::task::Progress;

/// A shorter part of a river that has been cut dries up.
const SHORTEST_PART: usize = 4;

/// For each cell of a river's bed: which river, and its point there.
type Beds = BTreeMap<Cell, (usize, RiverPoint)>;

/// The `surveyed` rivers as they run over `points`, whose river widths are brought into line with them.
pub(super) async fn route(surveyed: &[River], points: &mut Plane, unit: f32, progress: Progress) -> Vec<River> {
    let mut rivers = Vec::new();
    let mut is_cut = Vec::new();
    for (index, river) in surveyed.iter().enumerate() {
        let whole = (0..river.cells().len() - 1).all(|step| still_flows(river, step, points));
        for part in if whole { vec![river.clone()] } else { cut(river, points, unit) } {
            is_cut.push(part.mouth() != river.mouth());
            rivers.push(part);
        }
        progress.nth(0, 2).at(index as i32, surveyed.len() as i32).await;
    }
    let mut beds = Beds::new();
    for (index, river) in rivers.iter().enumerate() {
        beds.extend(river.bed().map(|(cell, point)| (cell, (index, point))));
        progress.nth(1, 2).at(index as i32, rivers.len() as i32).await;
    }
    for (index, river) in rivers.iter_mut().enumerate() {
        if is_cut[index] || way_on(river.mouth(), points).is_some() {
            *river = lead_on(river, points, &beds, unit);
            beds.extend(river.bed().map(|(cell, point)| (cell, (index, point))));
        }
    }
    main_rivers_first(&rivers, &beds)
}

fn still_flows(river: &River, step: usize, points: &Plane) -> bool {
    points.below(river.cell(step)) == Some(river.cell(step + 1))
}

fn set_width(points: &mut Plane, cell: Cell, river: u8) {
    points.set(cell, Point { river, ..points.get(cell) });
}

/// The parts of a river that still flow.
fn cut(river: &River, points: &mut Plane, unit: f32) -> Vec<River> {
    let mouth = river.cells().len() - 1;
    let mut parts = Vec::new();
    let mut first = 0;
    for last in (0..mouth).filter(|&step| !still_flows(river, step, points)).chain([mouth]) {
        if last - first + 1 >= SHORTEST_PART {
            parts.push(River::new(&river.cells()[first..=last], &river.course()[first..=last]));
        }
        first = last + 1;
    }
    river.bed().for_each(|(cell, _)| set_width(points, cell, 0));
    for (cell, point) in parts.iter().flat_map(River::bed) {
        set_width(points, cell, point.stored_width(unit));
    }
    parts
}

/// Where a river goes from a cell, if that is land with no river on it.
fn way_on(cell: Cell, points: &Plane) -> Option<Cell> {
    points.below(cell).filter(|_| points.get(cell).river == 0)
}

/// The river, taken on from its end to water or to another river.
fn lead_on(river: &River, points: &mut Plane, beds: &Beds, unit: f32) -> River {
    let (mut cells, mut course) = (river.cells().to_vec(), river.course().to_vec());
    let old_end = cells.len() - 1;
    let width = course[old_end].width;
    let mut mouth = river.mouth();
    while let Some(next) = way_on(mouth, points) {
        set_width(points, mouth, course[old_end].stored_width(unit));
        cells.push((next.x, next.y));
        course.push(RiverPoint::at(next, width));
        mouth = next;
    }
    let end = beds.get(&mouth).map_or(RiverPoint::at(mouth, width), |&(_, point)| RiverPoint { width, ..point });
    course[cells.len() - 1] = end;
    smooth(&mut course[old_end - 1..], unit);
    River::new(&cells, &course)
}

/// Puts each river after the one that it joins.
fn main_rivers_first(rivers: &[River], beds: &Beds) -> Vec<River> {
    let joined = |&index: &usize| beds.get(&rivers[index].mouth()).map(|&(other, _)| other);
    let mut order: Vec<_> = (0..rivers.len()).collect();
    order.sort_by_cached_key(|&index| std::iter::successors(Some(index), joined).count());
    order.into_iter().map(|index| rivers[index].clone()).collect()
}
