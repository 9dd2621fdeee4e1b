//! The terrain rule, its edge, its locks, and storms.

use terra_world::generate::{noise, smooth};
use terra_world::{Command, Grid, Rule, Scenario, StormKind, World};

use crate::support::*;

#[test]
fn the_land_steps_every_8_ticks_under_b5678_s45678_with_land_beyond_the_edge() {
    for (seed, (width, height)) in (0..).zip([(1, 1), (31, 33), (32, 64), (65, 40), (100, 7)]) {
        let mut expected = noise(width, height, 480_000, seed);
        let mut world = empty_of_people(&expected, seed);
        for _ in 0..12 {
            run(&mut world, 7);
            assert_eq!(world.land(), expected);
            run(&mut world, 1);
            expected = naive_step(&expected, true, |_| rule("B5678/S45678"));
            assert_eq!(world.land(), expected);
        }
    }
}

#[test]
fn an_empty_sea_grows_four_corner_islets() {
    let mut world = ocean(40, 0);
    run(&mut world, 80);
    assert_eq!(world.land().live_cells().collect::<Vec<_>>(), [(0, 0), (39, 0), (0, 39), (39, 39)]);
}

#[test]
fn a_settlement_keeps_its_cell_until_it_is_gone() {
    let mut world = ocean(40, 0);
    world.apply(&Command::Paint { at: at(20, 20), radius: Some(0) }).unwrap();
    found(&mut world, at(20, 20));
    world.apply(&Command::Erase { at: at(20, 20), radius: Some(5) }).unwrap();
    run(&mut world, 80);
    assert!(world.tile(at(20, 20)).land);
    world.apply(&Command::Remove { at: at(20, 20) }).unwrap();
    run(&mut world, 8);
    assert!(!world.tile(at(20, 20)).land);
}

#[test]
fn the_usual_brush_survives_the_rule_and_a_smaller_one_does_not() {
    for (radius, holds) in [(None, true), (Some(2), false)] {
        let mut world = ocean(64, 0);
        run(&mut world, 80);
        world.apply(&Command::Paint { at: at(32, 32), radius }).unwrap();
        run(&mut world, 80);
        assert_eq!(world.tile(at(32, 32)).land, holds);
    }
}

#[test]
fn a_sleeping_map_wakes_for_edits_laws_and_storms_as_if_it_never_slept() {
    let mut world = empty_of_people(&smooth(noise(90, 70, 500_000, 3), Rule::TERRAIN, 60), 3);
    let (law, storm) = (at(31, 32), at(62, 36));
    run(&mut world, 64);
    world.apply(&Command::Paint { at: at(64, 63), radius: Some(2) }).unwrap();
    world.apply(&Command::Law { rule: Some(rule("B3/S23")), at: law, radius: Some(9) }).unwrap();
    world.apply(&Command::Storm { rule: rule("B1357/S1357"), at: storm, radius: Some(12) }).unwrap();
    for _ in 0..60 {
        let stormy = !world.storms().is_empty();
        let expected = naive_step(&world.land(), true, |cell| match cell {
            _ if stormy && storm.within(12, cell) => rule("B1357/S1357"),
            _ if law.within(9, cell) => rule("B3/S23"),
            _ => rule("B5678/S45678"),
        });
        run(&mut world, 8);
        assert_eq!(world.land(), expected);
    }
    assert!(world.storms().is_empty());
}

#[test]
fn paused_erosion_leaves_the_land_until_it_is_stepped() {
    let rough = noise(50, 50, 500_000, 1);
    let mut world = empty_of_people(&rough, 1);
    world.apply(&Command::SetErosion(false)).unwrap();
    run(&mut world, 40);
    assert_eq!(world.land(), rough);
    world.apply(&Command::SetTerrainRule(rule("B36/S125"))).unwrap();
    world.apply(&Command::Erode).unwrap();
    assert_eq!(world.land(), naive_step(&rough, true, |_| rule("B36/S125")));
}

/// The land that a storm on an island's west coast drowns and raises, once the terrain rule has healed it.
fn lost_and_gained(kind: StormKind, land: &Grid) -> (usize, usize) {
    let shore = at((1..).find(|&x| land.get(x, 54)).unwrap(), 54);
    let mut world: World = empty_of_people(land, 0);
    world.apply(&Command::Storm { rule: kind.rule(), at: shore, radius: None }).unwrap();
    run(&mut world, 600);
    let changed =
        |to| cells_of(land).filter(|&cell| world.tile(cell).land == to && land.get(cell.x, cell.y) != to).count();
    (changed(false), changed(true))
}

#[test]
fn floods_drown_uplifts_raise_and_upheavals_do_both() {
    let islands: Vec<_> = (0..6).map(|seed| smooth(Scenario::Island.land(seed), Rule::TERRAIN, 30)).collect();
    let mean = |kind| {
        let sum = islands
            .iter()
            .map(|land| lost_and_gained(kind, land))
            .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        (sum.0 / islands.len(), sum.1 / islands.len())
    };
    assert!(matches!(mean(StormKind::Flood), (90.., 0..=3)), "{:?}", mean(StormKind::Flood));
    assert!(matches!(mean(StormKind::Uplift), (0..=3, 90..)), "{:?}", mean(StormKind::Uplift));
    assert!(matches!(mean(StormKind::Upheaval), (20.., 20..)), "{:?}", mean(StormKind::Upheaval));
    let rules = ["B3/S23", "B1357/S1357", "B0123478/S01234678"].map(rule);
    assert_eq!(rules.map(StormKind::of), StormKind::ALL);
    assert_eq!(StormKind::ALL.iter().map(|kind| kind.rule()).collect::<Vec<_>>(), rules);
}
