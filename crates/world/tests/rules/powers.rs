//! Each power's shape, cure and price.

use terra_world::{Cell, Command, Crisis, EventKind, Harm, Mark, Power, Refusal, World};

use crate::support::*;

const MIDDLE: Cell = Cell::new(40, 40);

fn unweathered(mut world: World) -> World {
    world.apply(&Command::SetErosion(false)).unwrap();
    world
}

#[test]
fn an_earthquake_cracks_four_beams_at_0_6_cells_a_tick() {
    let mut world = unweathered(mainland(81, 0));
    cast(&mut world, Power::Earthquake, MIDDLE);
    for tick in 0..60 {
        let front = (tick * 6 / 10).min(28);
        let on_beam = |cell: Cell| (cell.x == 40 || cell.y == 40) && MIDDLE.within(front, cell);
        assert!(world.bounds().cells().all(|cell| world.tile(cell).land != on_beam(cell)), "at tick {tick}");
        run(&mut world, 1);
    }
}

#[test]
fn a_crack_heals_but_its_scar_stays() {
    let mut world = mainland(81, 0);
    cast(&mut world, Power::Earthquake, MIDDLE);
    run(&mut world, 47 + 30);
    assert_eq!(world.land().population(), 81 * 81);
    assert!([at(50, 39), at(50, 40), at(50, 41)].iter().all(|&cell| !world.tile(cell).is_fertile()));
    assert_eq!(world.tile(at(50, 42)).fertility, world.tile(at(50, 42)).natural_fertility);
}

#[test]
fn an_earthquake_cures_within_one_cell_of_a_beam_and_gives_600_ticks_of_immunity() {
    let towns = [(at(50, 41), true), (at(39, 11), true), (at(20, 40), true), (at(55, 42), false), (at(40, 70), false)];
    let mut world = mainland(81, 0);
    towns.iter().for_each(|&(cell, _)| found(&mut world, cell));
    afflict(&mut world, Crisis::Plague, MIDDLE, 99);
    let promised = world.forecast(&Command::cast(Power::Earthquake, MIDDLE)).cured;
    cast(&mut world, Power::Earthquake, MIDDLE);
    let cures = ticks_of(&run(&mut world, 60), |kind| matches!(kind, EventKind::Cured { .. }));
    assert_eq!(cures, [15, 32, 47]);
    for (cell, cured) in towns {
        assert_eq!((world.settlement_at(cell).unwrap().plague.is_none(), promised.contains(&cell)), (cured, cured));
    }
    let infect = Command::Afflict { crisis: Crisis::Plague, at: towns[0].0, radius: None };
    run(&mut world, 15 + 599 - 60);
    assert_eq!(world.apply(&infect), Err(Refusal::Immune));
    run(&mut world, 1);
    assert_eq!(world.apply(&infect), Ok(()));
}

#[test]
fn a_tsunami_is_an_expanding_ring_that_skips_no_cell() {
    for radius in [0, 1, 7, 22, 35] {
        let mut world = mainland(81, 0);
        afflict(&mut world, Crisis::Drought, MIDDLE, 99);
        world.apply(&Command::Cast { power: Power::Tsunami, at: MIDDLE, radius: Some(radius) }).unwrap();
        while !world.active_powers().is_empty() && world.now() < 2 * SPREAD - 1 {
            let nearest_dry =
                stricken(&world, Crisis::Drought).iter().map(|cell| cell.distance_squared(MIDDLE)).min().unwrap();
            let is_wet = |cell: &Cell| world.tile(*cell).crisis.is_none();
            assert!(world.bounds().cells().filter(is_wet).all(|cell| cell.distance_squared(MIDDLE) < nearest_dry));
            assert!(world.now() > 10 || nearest_dry < 36);
            run(&mut world, 1);
        }
        assert!(
            world.bounds().cells().all(|cell| world.tile(cell).crisis.is_none() == MIDDLE.within(radius as i32, cell))
        );
    }
}

#[test]
fn drought_cannot_slip_behind_the_ring_whenever_it_is_cast() {
    for wait in 0..SPREAD {
        let mut world = mainland(81, wait);
        afflict(&mut world, Crisis::Drought, MIDDLE.offset(6, 0), 9);
        run(&mut world, 2 * SPREAD + wait);
        cast(&mut world, Power::Tsunami, MIDDLE);
        run(&mut world, 70);
        assert_eq!(stricken(&world, Crisis::Drought), []);
    }
}

#[test]
fn a_tsunami_washes_shore_away_salts_the_fields_and_batters_harbours() {
    let mut world = unweathered(coast(81, 40, 0));
    [MIDDLE, at(55, 40)].into_iter().for_each(|cell| found(&mut world, cell));
    let before = world.land().population();
    assert_eq!(world.forecast(&Command::cast(Power::Tsunami, MIDDLE)).harmed, [(MIDDLE, Harm::Battered)]);
    cast(&mut world, Power::Tsunami, MIDDLE);
    run(&mut world, 61);
    assert!((5..30).contains(&(before - world.land().population())));
    assert_eq!([at(42, 30), at(43, 30)].map(|cell| world.tile(cell).mark), [Some(Mark::Salted), None]);
    assert!(world.settlements()[0].damage > 0 && world.settlements()[1].damage == 0);
}

#[test]
fn lava_hardens_at_6_percent_a_tick_for_180_ticks() {
    let mut world = ocean(161, 3);
    world.apply(&Command::Cast { power: Power::Volcano, at: at(80, 80), radius: Some(70) }).unwrap();
    let outer: Vec<_> =
        world.bounds().cells().filter(|&cell| at(80, 80).within(70, cell) && !at(80, 80).within(10, cell)).collect();
    for tick in 1..=7 {
        run(&mut world, 1);
        let hardened = outer.iter().filter(|&&cell| world.tile(cell).land && world.tile(cell).fertility == 255).count();
        assert!((hardened as f64 / outer.len() as f64 - (1.0 - 0.94_f64.powi(tick))).abs() < 0.012, "at tick {tick}");
    }
    run(&mut world, 172);
    assert_eq!(world.active_powers().len(), 1);
    run(&mut world, 1);
    assert!(world.active_powers().is_empty());
}

#[test]
fn a_volcano_ends_famine_in_its_radius_and_sinks_a_lasting_crater_with_its_settlement() {
    let mut world = mainland(81, 0);
    [at(41, 42), at(46, 40)].into_iter().for_each(|cell| found(&mut world, cell));
    afflict(&mut world, Crisis::Famine, MIDDLE, 99);
    let ghost = world.forecast(&Command::cast(Power::Volcano, MIDDLE));
    assert_eq!((ghost.harmed, ghost.cured), (vec![(at(41, 42), Harm::Destroyed)], vec![at(46, 40)]));
    cast(&mut world, Power::Volcano, MIDDLE);
    run(&mut world, 180);
    assert!(world.bounds().cells().all(|cell| world.tile(cell).crisis.is_none() == MIDDLE.within(9, cell)));
    assert!(world.bounds().cells().all(|cell| world.tile(cell).land != MIDDLE.within(3, cell)));
    run(&mut world, 100);
    assert!(!world.tile(MIDDLE).land);
    assert_eq!((world.settlements().len(), world.ruins()[0].at), (1, at(41, 42)));
}

#[test]
fn land_that_a_volcano_raises_wears_down_to_bare_rock() {
    let mut world = ocean(81, 0);
    cast(&mut world, Power::Volcano, MIDDLE);
    run(&mut world, 600);
    assert!(world.tile(at(46, 40)).fertility > 230);
    run(&mut world, 4 * 3_600);
    assert!(world.tile(at(46, 40)).land && !world.tile(at(46, 40)).is_fertile());
}

#[test]
fn each_power_ends_exactly_one_crisis() {
    for (&power, &crisis) in
        Power::ALL[..3].iter().flat_map(|power| Crisis::ALL.iter().map(move |crisis| (power, crisis)))
    {
        let mut world = mainland(81, 0);
        found(&mut world, at(46, 40));
        afflict(&mut world, crisis, at(46, 40), 0);
        cast(&mut world, power, MIDDLE);
        run(&mut world, 80);
        let pairs =
            [(Power::Tsunami, Crisis::Drought), (Power::Volcano, Crisis::Famine), (Power::Earthquake, Crisis::Plague)];
        assert_eq!(world.outbreaks().is_empty(), pairs.contains(&(power, crisis)), "{power:?} on {crisis:?}");
    }
}
