//! From a recipe to a map: smoothing, connecting, history and saves.

use terra_atlas::{Error, Format, Recipe, Source, Surface};
use terra_life::{Grid, Rule};
use terra_world::{Tier, World};

use crate::support::{AWKWARD_NAME, LABEL, differences, export, inhabited, island, make, ragged, regions};

/// One step, with land beyond the edge.
fn step(land: &Grid, births: &[usize], survivals: &[usize]) -> Grid {
    Grid::from_fn(land.width(), land.height(), |x, y| {
        let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))).filter(|&step| step != (0, 0));
        let count = around.filter(|(dx, dy)| land.get(x + dx, y + dy) || !land.contains(x + dx, y + dy)).count();
        if land.get(x, y) { survivals } else { births }.contains(&count)
    })
}

#[test]
fn smoothing_is_so_many_steps_of_the_rule() {
    let rules: [(&str, &[usize], &[usize]); 2] =
        [("B5678/S45678", &[5, 6, 7, 8], &[4, 5, 6, 7, 8]), ("B3/S23", &[3], &[2, 3])];
    for (rule, births, survivals) in rules {
        let after = |steps| {
            let set = |recipe: &mut Recipe| {
                (recipe.size, recipe.smooth, recipe.rule) = (Some((70, 30)), Some(steps), rule.parse().ok());
            };
            make(Source::Noise(0.5), set).land().clone()
        };
        let mut expected = after(0);
        for steps in 1..40 {
            expected = step(&expected, births, survivals);
            assert_eq!(differences(&after(steps), &expected), 0, "{rule} after {steps}");
        }
    }
}

#[test]
fn connecting_leaves_one_region_and_drops_only_tiny_pockets() {
    for seed in 0..40 {
        let (density, smooth) = (0.4 + 0.05 * (seed % 5) as f64, seed as u32 % 4 * 2);
        let with = |connect| {
            make(Source::Noise(density), |recipe| {
                (recipe.seed, recipe.size) = (Some(seed), Some((60 + seed as u32, 50)));
                (recipe.smooth, recipe.connect) = (Some(smooth), connect);
            })
        };
        for surface in [Surface::Land, Surface::Sea] {
            let map = with(Some(surface));
            assert_eq!(regions(map.land(), surface == Surface::Land).len(), 1, "seed {seed}, {surface:?}");
            let kept =
                regions(with(None).land(), surface == Surface::Land).into_iter().filter(|region| region.len() > 20);
            assert!(kept.flatten().all(|(x, y)| map.land().get(x, y) == (surface == Surface::Land)), "seed {seed}");
        }
    }
}

#[test]
fn connecting_joins_islands_rather_than_dropping_them() {
    let apart = make(Source::Archipelago, |recipe| recipe.seed = Some(3));
    let joined = make(Source::Archipelago, |recipe| (recipe.seed, recipe.connect) = (Some(3), Some(Surface::Land)));
    assert!(regions(apart.land(), true).len() > 6);
    assert!(joined.land().population() > apart.land().population());
    assert_eq!(make(Source::Sea, |recipe| recipe.connect = Some(Surface::Land)).land().population(), 0);
}

#[test]
fn history_brings_named_towns_and_ruins_and_leaves_the_coast() {
    for seed in 0..4 {
        let map = make(Source::Island, |recipe| (recipe.seed, recipe.settle) = (Some(seed), 30_000));
        assert_eq!(map.land(), island(seed).land());
        let world = map.into_world();
        assert!(world.settlements().iter().any(|settlement| settlement.tier == Tier::City), "seed {seed}");
        assert!(!world.ruins().is_empty(), "seed {seed}");
        assert!(world.settlements().iter().all(|settlement| !settlement.name.is_empty()));
    }
}

#[test]
fn history_spreads_its_towns_farther_apart_on_a_large_map() {
    let world = make(Source::Island, |recipe| (recipe.size, recipe.settle) = (Some((900, 600)), 10_000)).into_world();
    let towns = world.settlements();
    assert!(towns.len() > 20);
    assert!(towns.iter().all(|one| towns.iter().filter(|other| one.at.within(25, other.at)).count() == 1));
}

#[test]
fn a_save_keeps_its_names_through_smoothing_and_resizing() {
    let save = export(&inhabited().0, Format::Save).main;
    let changes: [fn(&mut Recipe); 4] = [
        |_| {},
        |recipe| (recipe.rule, recipe.smooth) = (Some(Rule::CONWAY), Some(9)),
        |recipe| recipe.size = Some((400, 50)),
        |recipe| recipe.seed = Some(1),
    ];
    for change in changes {
        let world: World = make(Source::open(&save).unwrap(), change).into_world();
        assert_eq!((&*world.settlements()[0].name, &*world.labels()[0].text), (AWKWARD_NAME, LABEL));
        assert!(world.tile(world.settlements()[0].at).land);
    }
}

#[test]
fn the_grid_the_mask_and_the_save_read_back() {
    for map in [ragged(1), island(2), make(Source::Sea, |recipe| recipe.size = Some((3, 2)))] {
        for format in [Format::Cells, Format::Mask, Format::Save] {
            let again = make(Source::open(&export(&map, format.clone()).main).unwrap(), |_| {});
            assert_eq!(again.land(), map.land(), "{format:?}");
        }
    }
}

#[test]
fn a_size_past_the_limit_is_refused() {
    for size in [(0, 5), (4097, 5), (u32::MAX, u32::MAX)] {
        let mut recipe = Recipe::new(Source::Island);
        recipe.size = Some(size);
        assert!(matches!(recipe.make().finish(), Err(Error::MapSize { .. })));
    }
}

#[test]
fn an_export_comes_in_small_steps_of_rising_progress() {
    let files = vec![(Format::Png(Default::default()), String::new()), (Format::Tmx, String::new())];
    let (mut task, mut done) = (island(1).export(files), 0.0);
    while task.step().is_none() {
        assert!((done..done + 0.05).contains(&task.fraction()), "from {done} to {}", task.fraction());
        done = task.fraction();
    }
    assert!(done > 0.95);
}
