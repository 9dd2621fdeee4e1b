//! Gliders, reefs, eaters and guns.

use terra_world::{Cell, Command, EventKind, Grid, Heading, Power, ReefOutcome, Refusal, StormKind, World};

use crate::support::*;

const MIDDLE: Cell = Cell::new(60, 60);

fn along(heading: Heading, cells: i32) -> Cell {
    MIDDLE.offset(heading.step().0 * cells, heading.step().1 * cells)
}

/// Open sea, with a glider 14 cells short of the middle.
fn voyage(heading: Heading) -> World {
    let mut world = ocean(121, 0);
    world.apply(&Command::Glider { at: along(heading, -14), heading, storm: StormKind::Flood }).unwrap();
    world
}

fn sea_grid(world: &World) -> Grid {
    let mut grid = Grid::new(121, 121);
    world.sea_life().iter().for_each(|cell| grid.set(cell.x, cell.y, true));
    grid
}

#[test]
fn the_sea_is_true_b3_s23_with_land_dead() {
    let mut world = ocean(121, 0);
    world.apply(&Command::Paint { at: at(80, 66), radius: Some(4) }).unwrap();
    world.apply(&Command::Gun { at: at(50, 50), heading: Heading::SouthEast, storm: StormKind::Flood }).unwrap();
    let messy = (-8..8).map(|aside| Command::cast(Power::Reef, at(66 + aside, 66)));
    let messy = messy.into_iter().find(|reef| matches!(world.forecast(reef).reef, Some(ReefOutcome::Mess { .. })));
    world.apply(&messy.unwrap()).unwrap();
    let mut most = 0;
    for generation in 0..200 {
        let (naive, mut lab) = (naive_step(&sea_grid(&world), false, |_| rule("B3/S23")), sea_grid(&world));
        lab.step(rule("B3/S23"), terra_life::Edge::Dead);
        assert_eq!(lab, naive);
        run(&mut world, 8);
        let afloat = Grid::from_fn(121, 121, |x, y| naive.get(x, y) && !world.tile(at(x, y)).land);
        assert_eq!(sea_grid(&world), afloat, "generation {generation}");
        most = most.max(world.sea_life().len());
    }
    assert!(most > 90, "there was a mess to compare");
}

#[test]
fn a_glider_sails_a_cell_every_32_ticks_and_is_removed_at_the_edge() {
    for heading in Heading::ALL {
        let mut world = ocean(121, 0);
        world
            .apply(&Command::Glider { at: along(heading, -14).offset(9, 0), heading, storm: StormKind::Flood })
            .unwrap();
        run(&mut world, 14 * 32);
        assert_eq!(world.gliders()[0].centre(), MIDDLE.offset(9, 0));
        assert_eq!(world.lanes()[0].landfall, None);
        run(&mut world, 62 * 32);
        assert!(world.sea_life().is_empty() && world.gliders().is_empty() && world.storms().is_empty());
    }
}

#[test]
fn a_glider_opens_its_storm_where_and_when_its_lane_says() {
    let mut world = coast(121, 70, 0);
    world.apply(&Command::Glider { at: at(40, 30), heading: Heading::SouthEast, storm: StormKind::Uplift }).unwrap();
    let lane = world.lanes().remove(0);
    run(&mut world, lane.ticks_left - 1);
    assert!(world.storms().is_empty());
    run(&mut world, 1);
    let storm = &world.storms()[0];
    assert_eq!((Some(storm.at), storm.rule), (lane.landfall, rule("B0123478/S01234678")));
    assert!(storm.at.x == 70 && world.sea_life().is_empty());
}

#[test]
fn the_reef_s_ghost_tells_the_truth_on_every_lane() {
    for heading in Heading::ALL {
        let (mut clean, mut messy) = (0, 0);
        for aside in -10..=10 {
            let (mut world, reef) = (voyage(heading), Command::cast(Power::Reef, MIDDLE.offset(aside, 0)));
            let ghost = world.forecast(&reef).reef.unwrap();
            world.apply(&reef).unwrap();
            let guarded = world.lanes()[0].guarded;
            // The independent answer: plain Life, long after the hit.
            let later = (0..150).fold(sea_grid(&world), |mut grid, _| {
                grid.step(rule("B3/S23"), terra_life::Edge::Dead);
                grid
            });
            run(&mut world, 150 * 8);
            assert_eq!(sea_grid(&world), later);
            match (&ghost, later.population()) {
                (ReefOutcome::Miss, 9) => assert!(!guarded && world.gliders().len() == 1),
                (ReefOutcome::Stops, 0 | 4) => clean += i32::from(guarded),
                (ReefOutcome::Mess { .. }, 20..) => messy += i32::from(!guarded),
                other => panic!("{heading:?}, {aside} aside: {other:?}"),
            }
        }
        assert_eq!((clean, messy), (8, 4), "{heading:?}");
    }
}

#[test]
fn a_reef_snaps_to_a_clean_lane_from_either_side() {
    for heading in Heading::ALL {
        for aside in -9..=9 {
            let mut world = voyage(heading);
            world.apply(&world.snap(Command::cast(Power::Reef, MIDDLE.offset(aside, 0)))).unwrap();
            let (reef, (dx, dy)) = (world.reefs()[0].at, heading.step());
            assert!(((reef.x - MIDDLE.x) * dx - (reef.y - MIDDLE.y) * dy).abs() <= 3, "it lies on the marked lane");
            run(&mut world, 150 * 8);
            assert!(world.gliders().is_empty() && world.sea_life().len() <= 4, "{heading:?}, {aside} aside");
        }
    }
}

#[test]
fn a_gun_fires_every_4_seconds_and_a_snapped_eater_swallows_the_whole_lane() {
    for heading in Heading::ALL {
        let mut world = ocean(121, 0);
        world.apply(&Command::Gun { at: along(heading, -20), heading, storm: StormKind::Flood }).unwrap();
        let eater = world.snap(Command::cast(Power::Eater, MIDDLE.offset(4, 0)));
        assert_eq!(world.forecast(&eater).reef, Some(ReefOutcome::Swallows));
        world.apply(&eater).unwrap();
        let events = run(&mut world, 40 * 60);
        let shots = ticks_of(&events, |kind| matches!(kind, EventKind::GliderSailed { .. }));
        assert_eq!(shots, (1..=10).map(|shot| shot * 240).collect::<Vec<_>>());
        let eaten = ticks_of(&events, |kind| *kind == EventKind::GliderStopped).len();
        assert!(eaten >= 7 && eaten + world.gliders().len() == 10);
        assert!(world.reefs().len() == 1 && world.lanes().iter().all(|lane| lane.guarded));
    }
}

#[test]
fn the_tide_takes_debris_away() {
    let mut world = voyage(Heading::SouthEast);
    let mut reefs = (-10..10).map(|aside| Command::cast(Power::Reef, MIDDLE.offset(aside, 0)));
    let messy = reefs.find(|reef| matches!(world.forecast(reef).reef, Some(ReefOutcome::Mess { .. }))).unwrap();
    world.apply(&messy).unwrap();
    run(&mut world, 18 * 60);
    assert!(world.sea_life().len() > 10);
    run(&mut world, 30 * 60);
    assert_eq!(world.sea_life(), []);
}

#[test]
fn a_reef_needs_open_quiet_sea() {
    let mut world = coast(121, 70, 0);
    for edge_or_land in [at(69, 10), at(5, 120)] {
        assert_eq!(world.apply(&Command::cast(Power::Reef, edge_or_land)), Err(Refusal::NeedsOpenSea));
    }
    cast(&mut world, Power::Reef, at(30, 30));
    assert_eq!(world.apply(&Command::cast(Power::Reef, at(33, 30))), Err(Refusal::SeaIsBusy));
}
