//! What brushes and powers do to the heights and the cover. All but [`smooth`] need no survey, and so cost the same on
//! any map.

use super::covering::PASS_HEIGHT;
use super::reading::{HILL_LINE, ROCK_LINE, Relief, SNOW_LINE};
use crate::land::map::Map;
use crate::land::retouch::Retouch;
use crate::model::{Biome, Cell, Rect};
use crate::support::field::{Field, from_segment, length, mix, ramp};
use crate::support::noise::{chance, rough, stream, swell};

const FULL: f32 = u16::MAX as f32;

/// The usual radius of a brush for the relief, in cells.
pub(crate) fn usual_radius(map: &Map) -> i32 {
    const UNITS: f32 = 6.0;
    (UNITS * map.unit()) as i32
}

/// How far out a cell of a disc lies: 0 at the centre, and 1 just outside.
fn outwardness(cell: Cell, centre: Cell, radius: i32) -> f32 {
    length((cell.x - centre.x) as f32, (cell.y - centre.y) as f32) / (radius + 1) as f32
}

fn land_of_disc(map: &Map, centre: Cell, radius: i32) -> Vec<Cell> {
    map.bounds().disc(centre, radius).filter(|&cell| map.is_land(cell)).collect()
}

fn lift(map: &mut Map, cell: Cell, share: f32) {
    map.edit_retouch(cell, |retouch| {
        retouch.add((share * FULL) as i32);
        retouch.is_regraded = true;
    });
}

/// Ridges and gullies about `spacing` cells apart, from 0 to 1.
fn ridges(seed: u64, cell: Cell, spacing: f32) -> f32 {
    let (seed, x, y) = (stream(seed, "spurs"), cell.x as f32 / spacing, cell.y as f32 / spacing);
    (1.0 - 1.7 * swell(seed, x, y).abs() - 0.8 * swell(!seed, 1.6 * x + 1.2 * y, 1.6 * y - 1.2 * x).abs()).max(0.0)
}

/// Raises a disc by a percentage of the full height at its middle, or lowers it.
pub(crate) fn heap(map: &mut Map, at: Cell, radius: i32, percent: i32) {
    for cell in land_of_disc(map, at, radius) {
        lift(map, cell, percent as f32 / 100.0 * ramp(1.0, 0.0, outwardness(cell, at, radius)));
    }
}

/// Moves each height toward the mean of those around it. `relief` is the map's own.
pub(crate) fn smooth(relief: &Relief, map: &mut Map, at: Cell, radius: i32) {
    let reach = (radius / 3).max(1);
    let area = Rect::around(at, radius + reach).intersection(map.bounds());
    let heights = Field::tabulated((area.width, area.height), |x, y| relief.height(area.x + x, area.y + y));
    let means = heights.averaged(reach);
    for cell in land_of_disc(map, at, radius) {
        let place = (cell.x - area.x, cell.y - area.y);
        let change = (means[place] - heights[place]) * ramp(1.0, 0.4, outwardness(cell, at, radius));
        map.edit_retouch(cell, |retouch| retouch.add((change * FULL) as i32));
    }
}

/// Raises a range along a path, with peaks up to a percentage of the full height.
pub(crate) fn range(map: &mut Map, path: &[Cell], radius: i32, percent: u8, seed: u64) {
    /// Springs lie this far out on the flanks, and about this many radii apart.
    const SPRING_LINE: f32 = 0.55;
    const SPRING_SPACING: f32 = 2.2;
    let (area, reach) =
        (Rect::bounding(path.iter().copied()).grown(radius).intersection(map.bounds()), radius as f32 + 1.0);
    let distances = distances_from(path, radius, area);
    let [peaks, bends, springs] = ["peaks", "bends", "springs"].map(|purpose| stream(seed, purpose));
    for (cell, &distance) in area.cells().zip(&distances.values) {
        if distance >= reach || !map.is_land(cell) {
            continue;
        }
        let (x, y) = (cell.x as f32 / reach, cell.y as f32 / reach);
        let out = (distance / reach * (1.0 + 0.7 * rough(bends, 2, x / 1.5, y / 1.5).abs())).min(1.0);
        let crest = f32::from(percent) / 100.0 * (0.9 + 0.35 * swell(peaks, x / 1.3, y / 1.3)).min(1.0);
        let spurs = mix(1.0, ridges(seed, cell, 0.9 * reach), 0.5 * ramp(0.0, 0.5, out));
        let height = crest * (1.0 - out) * mix(1.0, 1.0 - out, 0.25) * spurs;
        let is_spring =
            (out - SPRING_LINE).abs() * reach < 0.5 && chance(springs, cell.x, cell.y) * SPRING_SPACING * reach < 1.0;
        map.edit_retouch(cell, |retouch| {
            retouch.raise_to((height * FULL) as u16);
            retouch.is_regraded |= height > HILL_LINE;
            retouch.is_spring |= is_spring;
        });
    }
}

/// For each cell of an area that is within `radius` of a path, its distance from it.
fn distances_from(path: &[Cell], radius: i32, area: Rect) -> Field<f32> {
    let mut distances = Field::filled((area.width, area.height), f32::INFINITY);
    let (stride, point) = ((radius as usize / 3).max(1), |cell: Cell| (cell.x as f32, cell.y as f32));
    for first in (0..path.len()).step_by(stride) {
        let ends = [path[first], path[(first + stride).min(path.len() - 1)]];
        for cell in Rect::bounding(ends).grown(radius).intersection(area).cells() {
            let nearest = &mut distances[(cell.x - area.x, cell.y - area.y)];
            *nearest = nearest.min(from_segment(point(cell), point(ends[0]), point(ends[1])).0);
        }
    }
    distances
}

/// Gives the land of a disc a biome, and the soil that goes with it.
pub(crate) fn plant(map: &mut Map, at: Cell, radius: i32, biome: Biome, seed: u64) {
    let (lowest, highest) = match biome {
        Biome::Hills => (HILL_LINE - 0.08, ROCK_LINE - 0.04),
        Biome::Mountains => (ROCK_LINE - 0.1, SNOW_LINE - 0.02),
        Biome::Snow => (SNOW_LINE - 0.15, 1.0),
        _ => (0.0, 0.0),
    };
    let spacing = 7.0 * map.unit();
    for cell in land_of_disc(map, at, radius) {
        let height = mix(lowest, highest, ridges(seed, cell, spacing)) * ramp(1.3, 0.3, outwardness(cell, at, radius));
        map.edit_retouch(cell, |retouch| {
            (retouch.planted, retouch.is_regraded) = (Some(biome), false);
            retouch.raise_to((height * FULL) as u16);
        });
        map.edit(cell, |tile| tile.limit_soil(biome.soil()));
    }
}

/// Builds one of the equal `stages` of a volcano's cone, on land and under the sea alike.
pub(crate) fn cone(map: &mut Map, at: Cell, radius: i32, crater: i32, stages: u64, seed: u64) {
    const RIM_HEIGHT: f32 = 0.6;
    /// The cone's foot spreads past the lava.
    const SPREAD: f32 = 1.4;
    let (foot, rim) = ((SPREAD * radius as f32) as i32, crater as f32 + 1.5);
    for cell in map.bounds().disc(at, foot) {
        let distance = outwardness(cell, at, foot) * (foot + 1) as f32;
        let down = ((distance - rim) / (foot as f32 + 1.0 - rim)).clamp(0.0, 1.0);
        let gullies = mix(1.0, ridges(seed, cell, 0.5 * radius as f32 + 1.0), 0.3 * down);
        let bowl = mix(0.6, 1.0, ramp(0.0, rim, distance));
        lift(map, cell, RIM_HEIGHT * (1.0 - down) * mix(1.0, 1.0 - down, 0.6) * gullies * bowl / stages as f32);
        map.edit_retouch(cell, |retouch| retouch.is_crater |= distance <= rim);
    }
}

/// Keeps what was drawn or planted on a cell from standing in a pass that has been broken through it.
pub(crate) fn clear_pass(map: &mut Map, cell: Cell) {
    if map.retouch(cell) != Retouch::NONE {
        map.edit_retouch(cell, |retouch| {
            retouch.lower_to(PASS_HEIGHT);
            retouch.is_regraded = true;
        });
    }
}

/// Where an earthquake cracks a cell: high ground falls to a pass, and the side that is one step `across` rises.
pub(crate) fn fault(map: &mut Map, cell: Cell, (dx, dy): (i32, i32)) {
    const SCARP_HEIGHT: f32 = 0.09;
    const SCARP_CELLS: i32 = 6;
    /// How much the sides of a pass climb in a cell.
    const PASS_WALL: u16 = u16::MAX / 8;
    for out in 1..=SCARP_CELLS {
        let share = SCARP_HEIGHT * (SCARP_CELLS + 1 - out) as f32 / SCARP_CELLS as f32;
        map.edit_retouch(cell.offset(out * dx, out * dy), |retouch| retouch.add((share * FULL) as i32));
    }
    for out in -SCARP_CELLS..=SCARP_CELLS {
        let ceiling = PASS_HEIGHT.saturating_add(out.unsigned_abs().saturating_sub(1) as u16 * PASS_WALL);
        map.edit_retouch(cell.offset(out * dx, out * dy), |retouch| retouch.lower_to(ceiling));
    }
}
