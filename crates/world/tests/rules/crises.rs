//! How crises spread, harm and burn out.

use terra_world::{Cell, Command, Crisis, EventKind, Power, Rect};

use crate::support::*;

/// How often each of the 24 cells around a lone stricken cell is reached on its first try, in percent.
fn first_spread(crisis: Crisis) -> impl Fn(i32, i32) -> usize {
    let mut reached: Vec<Cell> = Vec::new();
    let sources: Vec<_> = Rect::new(0, 0, 20, 20).cells().map(|cell| at(cell.x * 5 + 2, cell.y * 5 + 2)).collect();
    for seed in 0..10 {
        let mut world = mainland(100, seed);
        sources.iter().for_each(|&cell| afflict(&mut world, crisis, cell, 0));
        run(&mut world, 2 * SPREAD - 1);
        assert_eq!(stricken(&world, crisis), sources, "a cell of age 1 does not spread");
        let events = run(&mut world, 1);
        let new: Vec<_> = stricken(&world, crisis).into_iter().filter(|cell| !sources.contains(cell)).collect();
        assert!(new.iter().all(|&cell| world.tile(cell).crisis_age == 0));
        assert!(sources.iter().all(|&cell| world.tile(cell).crisis_age == 2));
        let EventKind::Spread { mut cells, .. } = events[0].kind.clone() else { panic!("{events:?}") };
        cells.sort();
        assert_eq!(cells, new);
        reached.extend(new);
    }
    move |dx, dy| {
        (reached.iter().filter(|cell| (cell.x % 5 - 2, cell.y % 5 - 2) == (dx, dy)).count() * 100).div_ceil(4_000)
    }
}

fn assert_spreads(crisis: Crisis, percent: usize, is_neighbour: fn(Cell) -> bool) {
    let rate = first_spread(crisis);
    for way in Rect::around(at(0, 0), 2).cells().filter(|&way| way != at(0, 0)) {
        let (measured, allowed) =
            (rate(way.x, way.y), if is_neighbour(way) { percent - 2..=percent + 2 } else { 0..=0 });
        assert!(allowed.contains(&measured), "{measured}% toward {way:?}");
    }
}

#[test]
fn drought_tries_8_neighbours_at_25_percent_from_age_2() {
    assert_spreads(Crisis::Drought, 25, |way| way.x.abs().max(way.y.abs()) == 1);
}

#[test]
fn famine_tries_4_neighbours_at_20_percent_from_age_2() {
    assert_spreads(Crisis::Famine, 20, |way| way.x.abs() + way.y.abs() == 1);
}

#[test]
fn a_crisis_takes_neither_sea_nor_another_crisis_s_land() {
    let mut world = coast(60, 20, 0);
    afflict(&mut world, Crisis::Famine, at(30, 30), 3);
    let famine = stricken(&world, Crisis::Famine);
    afflict(&mut world, Crisis::Drought, at(25, 30), 8);
    run(&mut world, 30 * SPREAD);
    assert!(stricken(&world, Crisis::Drought).iter().all(|&cell| world.tile(cell).land && !famine.contains(&cell)));
}

#[test]
fn a_healthy_hamlet_lasts_750_ticks_of_drought_600_of_famine_and_1000_of_plague() {
    for (crisis, lasts) in [(Crisis::Drought, 750), (Crisis::Famine, 600), (Crisis::Plague, 1_000)] {
        let mut world = mainland(40, 0);
        found(&mut world, at(20, 20));
        afflict(&mut world, crisis, at(20, 20), 99);
        assert_eq!(ticks_of(&run(&mut world, 1_200), |kind| matches!(kind, EventKind::Abandoned { .. })), [lasts]);
    }
}

#[test]
fn plague_jumps_16_cells_even_over_sea_but_no_further() {
    let mut caught = 0;
    for seed in 0..20 {
        let mut world = mainland(64, seed);
        [at(30, 30), at(46, 30), at(13, 30)].into_iter().for_each(|cell| found(&mut world, cell));
        world.apply(&Command::Erase { at: at(38, 30), radius: Some(4) }).unwrap();
        afflict(&mut world, Crisis::Plague, at(30, 30), 0);
        run(&mut world, 990);
        caught += usize::from(world.settlements()[1].plague.is_some());
        assert!(world.settlements()[2].plague.is_none());
    }
    assert!(caught >= 10, "{caught} of 20");
}

#[test]
fn plague_never_reaches_an_immune_settlement() {
    for seed in 0..10 {
        let mut world = mainland(64, seed);
        let ring = [at(24, 24), at(36, 24), at(24, 36), at(36, 36)];
        [at(30, 30)].into_iter().chain(ring).for_each(|cell| found(&mut world, cell));
        ring.into_iter().for_each(|cell| afflict(&mut world, Crisis::Plague, cell, 0));
        run(&mut world, 300);
        cast(&mut world, Power::Earthquake, at(30, 30));
        for _ in 0..599 {
            run(&mut world, 1);
            assert!(world.settlements()[0].plague.is_none());
        }
    }
}

#[test]
fn sinking_is_no_cure() {
    let mut world = mainland(40, 0);
    afflict(&mut world, Crisis::Famine, at(20, 20), 2);
    world.apply(&Command::Erase { at: at(20, 20), radius: Some(6) }).unwrap();
    run(&mut world, 200 * SPREAD);
    assert!(world.outbreaks().is_empty());
    world.apply(&Command::Paint { at: at(20, 20), radius: Some(6) }).unwrap();
    assert_eq!(world.outbreaks()[0].cells.len(), 13);
}

#[test]
fn stricken_land_burns_out_into_poor_soil_and_the_crisis_ends() {
    for crisis in [Crisis::Drought, Crisis::Famine] {
        let mut world = mainland(40, 1);
        afflict(&mut world, crisis, at(20, 20), 2);
        run(&mut world, 30 * 60);
        assert_eq!(world.tile(at(20, 20)).crisis, Some(crisis));
        run(&mut world, 35 * 60);
        assert!(world.tile(at(20, 20)).crisis.is_none() && !world.tile(at(20, 20)).is_fertile());
        run(&mut world, 240 * 60);
        assert_eq!(stricken(&world, crisis), []);
    }
}

#[test]
fn outbreaks_are_grouped_by_kind_and_place() {
    let mut world = mainland(90, 0);
    afflict(&mut world, Crisis::Drought, at(10, 10), 2);
    run(&mut world, SPREAD);
    afflict(&mut world, Crisis::Drought, at(60, 10), 1);
    afflict(&mut world, Crisis::Famine, at(63, 10), 1);
    [at(10, 70), at(20, 70), at(80, 70)].into_iter().for_each(|cell| found(&mut world, cell));
    afflict(&mut world, Crisis::Plague, at(45, 70), 45);
    let seen: Vec<_> =
        world.outbreaks().iter().map(|outbreak| (outbreak.crisis.name(), outbreak.cells.len())).collect();
    assert_eq!(seen, [("drought", 13), ("drought", 5), ("famine", 5), ("plague", 1), ("plague", 2)]);
}
