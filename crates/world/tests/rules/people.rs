//! Founding, food, growth and damage.

use terra_world::{Command, Condition, Crisis, EventKind, Grid, Power, Scenario, SettlementId, Tier, World};

use crate::support::*;

#[test]
fn hamlets_are_founded_only_on_fertile_untroubled_spaced_shores_with_food_to_spare() {
    let mut founded = 0;
    for seed in 0..4 {
        let mut world = World::sandbox(&Scenario::Island.land(seed), seed);
        afflict(&mut world, Crisis::Famine, at(70, 54), 20);
        for _ in 0..24_000 {
            let food_before = world.food_percent();
            for event in run(&mut world, 1).into_iter().filter(|event| matches!(event.kind, EventKind::Founded { .. }))
            {
                let (site, tile) = (event.at.unwrap(), world.tile(event.at.unwrap()));
                assert!(tile.land && f64::from(tile.fertility) / 255.0 > 0.25 && tile.crisis.is_none());
                assert!(
                    [(0, 1), (1, 0), (0, -1), (-1, 0)].iter().any(|&(dx, dy)| !world.tile(site.offset(dx, dy)).land)
                );
                assert!(
                    world.settlements().iter().all(|other| other.at == site || other.at.distance_squared(site) >= 81)
                );
                assert!(food_before >= 114);
                founded += 1;
            }
        }
    }
    assert!(founded > 60);
}

#[test]
fn nobody_settles_the_corner_islets_or_founds_without_food() {
    let mut world = World::sandbox(&Grid::from_fn(60, 60, |x, y| at(30, 30).within(3, at(x, y))), 0);
    world.apply(&Command::Fertilise { at: at(30, 30), radius: Some(99), fertility: 255 }).unwrap();
    run(&mut world, 12_000);
    assert!(world.tile(at(0, 0)).is_fertile() && world.food_percent() < 115);
    assert!(world.settlements().is_empty() && world.ruins().is_empty());
    world.apply(&Command::Paint { at: at(30, 30), radius: Some(6) }).unwrap();
    run(&mut world, 12_000);
    assert!(!world.settlements().is_empty());
    assert!(world.settlements().iter().all(|town| town.at.within(7, at(30, 30))));
}

#[test]
fn the_food_ratio_is_fertile_unstricken_output_over_need() {
    let mut world = mainland(60, 4);
    [at(5, 5), at(50, 50)].into_iter().for_each(|cell| found(&mut world, cell));
    afflict(&mut world, Crisis::Famine, at(30, 30), 10);
    for _ in 0..10 {
        let tiles = world.bounds().cells().map(|cell| world.tile(cell));
        let output: f64 = tiles
            .filter(|tile| tile.crisis.is_none())
            .map(|tile| f64::from(tile.fertility) / 255.0)
            .filter(|&soil| soil > 0.25)
            .sum();
        let need: u32 =
            world.settlements().iter().map(|town| terra_world::BALANCE.people.need[town.tier as usize]).sum();
        assert_eq!(world.food_percent(), (100.0 * output / f64::from(need)) as u32);
        run(&mut world, 500);
    }
}

fn city() -> World {
    let mut world = mainland(48, 2);
    found(&mut world, at(24, 24));
    let tiers: Vec<_> = run(&mut world, 30_000)
        .into_iter()
        .filter_map(|event| if let EventKind::Grew { tier, .. } = event.kind { Some(tier) } else { None })
        .collect();
    assert_eq!(tiers, [Tier::Village, Tier::Town, Tier::City]);
    world
}

#[test]
fn every_30_damage_costs_a_tier_and_a_hamlet_leaves_a_ruin() {
    let mut world = city();
    afflict(&mut world, Crisis::Drought, at(24, 24), 0);
    let events = run(&mut world, 3_100);
    assert_eq!(ticks_of(&events, |kind| matches!(kind, EventKind::Shrank { .. })), [30_750, 31_500, 32_250]);
    assert_eq!(ticks_of(&events, |kind| matches!(kind, EventKind::Abandoned { .. })), [33_000]);
    assert_eq!((world.settlements().len(), world.ruins()[0].at), (0, at(24, 24)));
}

#[test]
fn hunger_damages_and_damage_fades_in_good_times() {
    let mut world = city();
    let soil = |fertility| Command::Fertilise { at: at(24, 24), radius: Some(99), fertility };
    world.apply(&soil(10)).unwrap();
    run(&mut world, 600);
    assert_eq!(world.condition(&world.settlements()[0]), Condition::Hungry);
    assert!(world.settlements()[0].damage > 0);
    world.apply(&soil(200)).unwrap();
    run(&mut world, 1_200);
    assert_eq!((world.settlements()[0].damage, world.settlements()[0].tier), (0, Tier::City));
}

#[test]
fn a_settlement_suffers_without_land_around_it_and_a_harbour_without_sea() {
    let (harbour, inland) = (at(30, 30), at(52, 30));
    let conditions = |command: Command| {
        let mut world = coast(64, 30, 0);
        [harbour, inland].into_iter().for_each(|cell| found(&mut world, cell));
        world.apply(&command).unwrap();
        run(&mut world, 2 * SPREAD);
        assert!(world.settlements()[0].damage > 0 && world.settlements()[1].damage == 0);
        world.condition(&world.settlements()[0])
    };
    assert_eq!(conditions(Command::Paint { at: harbour, radius: Some(9) }), Condition::Landlocked);
    assert_eq!(conditions(Command::Erase { at: harbour, radius: Some(6) }), Condition::Stranded);
}

#[test]
fn soil_is_mostly_middling_and_new_land_takes_about_a_minute_to_match_it() {
    let mut world = ocean(160, 6);
    world.apply(&Command::Paint { at: at(80, 80), radius: Some(999) }).unwrap();
    let share = |world: &World, low, high| {
        world.bounds().cells().filter(|&cell| (low..=high).contains(&world.tile(cell).fertility)).count() * 100
            / (160 * 160)
    };
    assert_eq!(share(&world, 0, 0), 100);
    run(&mut world, 90 * 60);
    assert!(share(&world, 77, 178) > 80 && (1..8).contains(&share(&world, 0, 63)));
}

#[test]
fn names_are_never_repeated() {
    let mut world = mainland(40, 1);
    world.bounds().cells().for_each(|cell| found(&mut world, cell));
    let names: std::collections::BTreeSet<_> = world.settlements().iter().map(|town| &town.name).collect();
    assert_eq!(names.len(), 1_600);
}

#[test]
fn a_settlement_keeps_its_id_to_its_ruin_and_no_other_gets_it() {
    let mut world = mainland(60, 0);
    [at(10, 10), at(50, 50)].into_iter().for_each(|cell| found(&mut world, cell));
    world.apply(&Command::Rename { at: at(50, 50), name: "Kyme".into() }).unwrap();
    cast(&mut world, Power::Volcano, at(10, 10));
    found(&mut world, at(50, 10));
    let told: Vec<_> = world.take_events().iter().filter_map(|event| event.settlement).collect();
    assert_eq!(told, [1, 2, 1, 3].map(SettlementId));
    assert_eq!((world.ruins()[0].id, world.settlement(SettlementId(1))), (SettlementId(1), None));
    assert_eq!(&*world.settlement(SettlementId(2)).unwrap().name, "Kyme");
    assert_eq!(world.settlement(SettlementId(3)).unwrap().at, at(50, 10));
}
