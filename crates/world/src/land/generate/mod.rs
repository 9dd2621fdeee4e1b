//! Land to start a world from. A seed keeps its map in every release.
//!
//! The generators return land before any terrain step; [`smooth`] it by [`USUAL_STEPS`] for the finished map.

mod picture;
mod shape;
mod sketch;
mod sketching;

use terra_life::{Edge, Grid, Rule};

pub(crate) use picture::EARTH;
pub use picture::{EARTH_SIZE, earth, resample};
pub(crate) use shape::Uplift;
pub use shape::{SHAPE_SIZE, Shape};

use crate::chance::{Dice, Noise, ONE, Purpose};
use crate::model::{Cell, Rect};

/// The width and height of a generated Steward world.
pub const USUAL_SIZE: (u32, u32) = (192, 108);
/// The terrain steps that finish a generated map.
pub const USUAL_STEPS: u32 = 4;

/// One island: land where 0.7 × radial + 0.5 × Perlin > 0.55.
pub fn island(width: u32, height: u32, seed: u64) -> Grid {
    let whole = Rect::new(0, 0, width as i32, height as i32);
    let noise = coast_noise(seed, whole, 5);
    Grid::from_fn(width, height, |x, y| rises(radial(whole, Cell::new(x, y)), &noise, x, y))
}

/// Six islands of different sizes, each made like [`island`].
pub fn archipelago(width: u32, height: u32, seed: u64) -> Grid {
    let whole = Rect::new(0, 0, width as i32, height as i32);
    let noise = coast_noise(seed, whole, 9);
    let mut dice = Dice::new(seed, Purpose::Isles, 0);
    // In thousandths of the map, so that a preview shows the same islands as the full size.
    let isles = [(260, 320), (500, 290), (740, 320), (260, 690), (500, 720), (740, 690)].map(|(x, y)| {
        let (x, y) = (x + dice.between(-45, 45), y + dice.between(-60, 60));
        let (across, down) = (dice.between(260, 400), dice.between(400, 600));
        let [left, across] = [x - across / 2, across].map(|share| share * whole.width / 1000);
        let [top, down] = [y - down / 2, down].map(|share| share * whole.height / 1000);
        Rect::new(left, top, across.max(1), down.max(1))
    });
    Grid::from_fn(width, height, |x, y| {
        let cell = Cell::new(x, y);
        let nearest = isles.iter().filter(|isle| isle.contains(cell)).map(|&isle| radial(isle, cell)).max();
        nearest.is_some_and(|radial| rises(radial, &noise, x, y))
    })
}

/// A ring of land around a great lake.
pub(crate) fn crater_lake(width: u32, height: u32, seed: u64) -> Grid {
    const RIM: i64 = ONE * 53 / 100;
    let whole = Rect::new(0, 0, width as i32, height as i32);
    let noise = coast_noise(seed, whole, 7);
    Grid::from_fn(width, height, |x, y| {
        let from_rim = (radial(whole, Cell::new(x, y)) - RIM).abs();
        rises(ONE * 78 / 100 - from_rim * 2, &noise, x, y)
    })
}

/// Each cell is land with a chance of `per_million` in a million. Smoothed, 400,000 gives islands and 550,000 caves.
pub fn noise(width: u32, height: u32, per_million: u32, seed: u64) -> Grid {
    let mut dice = Dice::new(seed, Purpose::Static, 0);
    let mut land = Grid::new(width, height);
    for cell in Rect::new(0, 0, width as i32, height as i32).cells() {
        land.set(cell.x, cell.y, dice.below(1_000_000) < per_million);
    }
    land
}

/// Runs `steps` steps of `rule`, with land beyond the edge. Land that has settled, or flickers, costs no more steps.
pub fn smooth(mut land: Grid, rule: Rule, steps: u32) -> Grid {
    for _ in 0..steps / 2 {
        let before = land.clone();
        land.step(rule, Edge::Alive);
        land.step(rule, Edge::Alive);
        if land == before {
            break;
        }
    }
    if steps % 2 == 1 {
        land.step(rule, Edge::Alive);
    }
    land
}

/// Noise with `features` large bays across the map, and more octaves on a larger map so that its coast stays ragged.
fn coast_noise(seed: u64, whole: Rect, features: u32) -> Noise {
    let wavelength = (whole.width.max(whole.height) as u32 / features).max(4);
    Noise::new(Purpose::Coast.seed(seed), wavelength, wavelength.ilog2().saturating_sub(1).max(2))
}

/// 1 at the centre of `area` and 0 at the middle of each edge.
fn radial(area: Rect, cell: Cell) -> i64 {
    let from_centre =
        |along: i32, start: i32, length: i32| i64::from(2 * (along - start) + 1 - length) * ONE / i64::from(length);
    let (dx, dy) = (from_centre(cell.x, area.x, area.width), from_centre(cell.y, area.y, area.height));
    ONE - (dx * dx + dy * dy).isqrt()
}

fn rises(radial: i64, noise: &Noise, x: i32, y: i32) -> bool {
    noise.passes(x, y, |perlin| 70 * radial + 50 * perlin > 55 * ONE)
}
