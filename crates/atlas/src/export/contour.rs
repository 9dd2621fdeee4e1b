//! The coast, and the edges of forests and hills, as polygons.

use terra_life::Grid;

use crate::chart::Chart;
use crate::field::{SIDES, extent, from_segment, grid_from_fn};
use crate::realms::Realm;
use crate::region::Regions;
use crate::task::Progress;

/// A closed line, in cells. Its last point is not its first.
pub(super) type Ring = Vec<(f32, f32)>;

const TOP: usize = 0;

/// For each island, its coast, clockwise, and then its lakes, anticlockwise. No two rings touch.
pub(super) async fn islands(chart: &Chart, progress: Progress) -> Vec<Vec<Ring>> {
    outlines(&chart.land, |x, y| chart.shore.at(x, y), progress).await
}

/// The same for each lake, and then its islands.
pub(super) async fn lakes(chart: &Chart, progress: Progress) -> Vec<Vec<Ring>> {
    let Some((cells, shore)) = &chart.lakes else { return Vec::new() };
    outlines(cells, |x, y| shore.at(x, y), progress).await
}

/// The same for the land on which `level` is above zero.
pub(super) async fn patches(chart: &Chart, level: impl Fn(i32, i32) -> f32, progress: Progress) -> Vec<Vec<Ring>> {
    let is_inside = |x, y| chart.land.get(x, y) && level(x, y) > 0.0;
    let inside = grid_from_fn(extent(&chart.land), progress.part(0.0, 0.5), is_inside).await;
    outlines(&inside, &level, progress.part(0.5, 1.0)).await
}

/// The same for a people's country, which ends at the coast.
pub(super) async fn realm(chart: &Chart, realm: &Realm, progress: Progress) -> Vec<Vec<Ring>> {
    let (left, top) = (realm.area.x, realm.area.y);
    let level = |x: i32, y: i32| {
        let (x, y) = (left + x, top + y);
        realm.depth(x as f32 + 0.5, y as f32 + 0.5).min(chart.shore.at(x, y))
    };
    let inside =
        grid_from_fn((realm.area.width, realm.area.height), progress.nth(0, 2), |x, y| level(x, y) > 0.0).await;
    let mut parts = outlines(&inside, level, progress.nth(1, 2)).await;
    parts.iter_mut().flatten().flatten().for_each(|(x, y)| (*x, *y) = (*x + left as f32, *y + top as f32));
    parts
}

/// A ring without the corners that lie within `tolerance` of a straight line between those that are kept.
pub(super) fn simplified(ring: &Ring, tolerance: f32) -> Ring {
    /// A longer straight line is cut in two, which bounds the work.
    const MOST_SKIPPED: usize = 64;
    let (mut kept, mut from) = (Ring::new(), 0);
    while from < ring.len() {
        let is_straight = |&to: &usize| {
            (from + 1..to).all(|between| from_segment(ring[between], ring[from], ring[to % ring.len()]).0 <= tolerance)
        };
        kept.push(ring[from]);
        from = (from + 1..=ring.len().min(from + MOST_SKIPPED)).take_while(is_straight).last().unwrap_or(from + 1);
    }
    if kept.len() < 3 { ring.clone() } else { kept }
}

async fn outlines(land: &Grid, level: impl Fn(i32, i32) -> f32, progress: Progress) -> Vec<Vec<Ring>> {
    let regions = Regions::find(land, true, progress.part(0.0, 0.3)).await;
    let mut islands = vec![Vec::new(); regions.cells.len()];
    // Every ring passes over the top of some cell, and the first that is met is the island's outer coast.
    let mut walked_over = Grid::new(land.width(), land.height());
    let progress = progress.part(0.3, 1.0);
    for (done, run) in regions.runs.iter().enumerate() {
        for x in run.columns.clone() {
            if !land.get(x, run.y - 1) && !walked_over.get(x, run.y) {
                islands[run.region as usize].push(walk(land, &level, (x, run.y), &mut walked_over));
            }
        }
        progress.now_and_then(done, regions.runs.len()).await;
    }
    islands
}

/// Follows the sides between land and sea from the top of a cell, with the land on the right.
fn walk(land: &Grid, level: &impl Fn(i32, i32) -> f32, start: (i32, i32), walked_over: &mut Grid) -> Ring {
    let step = |(x, y): (i32, i32), side: usize| (x + SIDES[side].0, y + SIDES[side].1);
    let is_land = |(x, y)| land.get(x, y);
    let (mut cell, mut side, mut ring) = (start, TOP, Ring::new());
    while ring.is_empty() || (cell, side) != (start, TOP) {
        if side == TOP {
            walked_over.set(cell.0, cell.1, true);
        }
        extend(&mut ring, crossing(land, level, cell, step(cell, side)));
        let forward = (side + 1) % SIDES.len();
        let ahead = step(cell, forward);
        (cell, side) = match (is_land(ahead), is_land(step(ahead, side))) {
            (false, _) => (cell, forward),
            (true, false) => (ahead, side),
            (true, true) => (step(ahead, side), (side + SIDES.len() - 1) % SIDES.len()),
        };
    }
    ring
}

/// Where the smooth coast, or the map's edge, lies between the centres of a land cell and the sea cell beside it.
fn crossing(map: &Grid, level: &impl Fn(i32, i32) -> f32, land: (i32, i32), sea: (i32, i32)) -> (f32, f32) {
    /// Keeps the coast clear of both centres after its numbers are rounded.
    const CLEARANCE: f32 = 0.1;
    let (inland, offshore) = (level(land.0, land.1), level(sea.0, sea.1));
    let share = if map.contains(sea.0, sea.1) { inland / (inland - offshore) } else { 0.5 };
    let along = |from: i32, to: i32| from as f32 + 0.5 + (to - from) as f32 * share.clamp(CLEARANCE, 1.0 - CLEARANCE);
    (along(land.0, sea.0), along(land.1, sea.1))
}

/// Adds a point, in place of the last if that lies on a level or upright line with it.
fn extend(ring: &mut Ring, point: (f32, f32)) {
    match &mut ring[..] {
        [.., before, last] if [before.0, last.0] == [point.0; 2] || [before.1, last.1] == [point.1; 2] => *last = point,
        _ => ring.push(point),
    }
}
