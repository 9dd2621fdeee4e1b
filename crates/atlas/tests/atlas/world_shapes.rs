//! The shapes of world.

use terra_atlas::{Shape, Source};
use terra_life::Grid;

use crate::support::{cells, differences, make, regions, samples, share};

const SIZE: (u32, u32) = (192, 108);

fn land(shape: Shape, seed: u64, size: (u32, u32)) -> Grid {
    make(Source::Shape(shape), |recipe| (recipe.seed, recipe.size) = (Some(seed), Some(size))).land().clone()
}

fn ten(shape: Shape) -> Vec<Grid> {
    (0..10).map(|seed| land(shape, seed, SIZE)).collect()
}

fn border() -> impl Iterator<Item = (i32, i32)> {
    cells(&Grid::new(SIZE.0, SIZE.1)).filter(|&(x, y)| [0, 191].contains(&x) || [0, 107].contains(&y))
}

/// The cells of each region, from the largest down.
fn sizes(grid: &Grid, is_land: bool) -> Vec<usize> {
    let mut sizes: Vec<_> = regions(grid, is_land).iter().map(Vec::len).collect();
    sizes.sort_by(|one, other| other.cmp(one));
    sizes
}

#[test]
fn each_shape_is_what_its_name_says_and_no_two_seeds_are_alike() {
    for &shape in Shape::ALL {
        let lands = ten(shape);
        for (seed, land) in lands.iter().enumerate() {
            let (islands, total) = (sizes(land, true), land.population() as usize);
            let on_the_border = share(border(), |(x, y)| land.get(x, y));
            let is_true = match shape {
                Shape::Continent => on_the_border == 0.0 && 10 * islands[0] > 7 * total,
                Shape::World => on_the_border == 0.0 && islands[1] > 200,
                Shape::Coast | Shape::Fjords => (0.15..0.85).contains(&on_the_border),
                Shape::InlandSea => on_the_border > 0.9 && sizes(land, false)[0] > 2_000,
                Shape::Atoll => on_the_border == 0.0 && islands.len() >= 4 && total < 5_000,
                _ => on_the_border == 0.0 && islands.len() >= 10 && 10 * islands[0] < 6 * total,
            };
            assert!(is_true, "{shape:?} {seed}: {on_the_border} of the border, and {islands:?}");
            let least = total.min((SIZE.0 * SIZE.1) as usize - total) / 5;
            assert!(lands[..seed].iter().all(|other| differences(land, other) > least), "{shape:?} {seed}");
        }
    }
}

#[test]
fn a_larger_map_is_the_same_place_with_a_longer_coast() {
    let coast = |land: &Grid| cells(land).filter(|&(x, y)| land.get(x, y) != land.get(x + 1, y)).count() as f64;
    let (small, large) = (land(Shape::Continent, 1, SIZE), land(Shape::Continent, 1, (5 * SIZE.0, 5 * SIZE.1)));
    assert!(share(cells(&small), |(x, y)| small.get(x, y) == large.get(5 * x + 2, 5 * y + 2)) > 0.98);
    assert!(coast(&large) > 1.15 * 5.0 * coast(&small), "{} and {}", coast(&small), coast(&large));
}

#[test]
fn a_lagoon_is_shallower_than_the_sea_outside() {
    let atoll = make(Source::Shape(Shape::Atoll), |recipe| (recipe.seed, recipe.size) = (Some(1), Some(SIZE)));
    let bare = make(Source::Grid(atoll.land().clone()), |_| {});
    let [with, without] = [&atoll, &bare].map(samples);
    let (inside, corner) = (65 * 192 + 100, 193);
    assert!(with[inside] > without[inside] + 3_000 && with[corner] == without[corner]);
}
