//! The budget, the scheduler, and winning and losing.

use terra_world::generate::{self, EARTH_SIZE};
use terra_world::{
    Age, Bot, Command, Crisis, Difficulty, EventKind, Grid, Loss, Outcome, Power, Refusal, Scenario, Tier,
};
use terra_world::{Unplayable, World};

use crate::support::*;

fn game(seed: u64) -> World {
    Scenario::Island.start(seed, Difficulty::Normal).unwrap()
}

#[test]
fn powers_cost_energy_and_a_refused_one_costs_nothing_and_says_why() {
    let mut world = game(1);
    let wave = Command::cast(Power::Tsunami, at(10, 10));
    (0..3).for_each(|_| world.apply(&wave).unwrap());
    let (hash, _) = (world.hash(), world.take_events());
    let refusals = [
        (wave, Refusal::TooDear { cost: 30, energy: 10 }),
        (Command::cast(Power::Reef, at(-1, i32::MAX)), Refusal::OffMap),
        (Command::Found { at: at(96, 54) }, Refusal::SandboxOnly),
        (Command::Paint { at: at(10, 10), radius: Some(30) }, Refusal::SandboxOnly),
        (Command::Paint { at: at(10, 10), radius: None }, Refusal::NotCoast),
        (Command::Erase { at: at(96, 54), radius: None }, Refusal::NotCoast),
    ];
    for (command, why) in refusals {
        assert_eq!(world.apply(&command), Err(why));
        assert_eq!((world.take_events().remove(0).kind, world.hash()), (EventKind::Refused { why }, hash));
    }
    let income = world.income();
    run(&mut world, 20 * 60);
    assert!(world.income() > income && (35..50).contains(&world.energy().unwrap()));
    run(&mut world, 50 * 60);
    assert_eq!(world.energy(), Some(100));
}

#[test]
fn the_expert_wins_by_holding_5_cities_through_every_age_and_two_minutes_of_guns() {
    let mut world = game(1);
    let mut events = play(&mut world, Bot::Expert, |world| !world.guns().is_empty());
    assert!(world.count(Tier::City) >= 5);
    let beside_gun = Command::cast(Power::Reef, world.guns()[0].area().centre());
    assert_eq!(world.footprint(&beside_gun).refusal, Some(Refusal::NearGun));
    events.extend(play(&mut world, Bot::Expert, |_| false));
    assert_eq!(world.outcome(), Some(Outcome::Won));
    let ages = [Age::Strife, Age::Storms, Age::Finale]
        .map(|age| ticks_of(&events, |kind| *kind == EventKind::AgeBegan { age }));
    assert!(ages[0] < ages[1] && ages[1] < ages[2]);
    assert_eq!(ages[2].last().unwrap() + 7_200, world.now());
    assert!(Power::ALL.iter().all(|&power| events.iter().any(|event| event.kind == EventKind::Fired { power })));
    for outbreak in events.iter().filter(|event| matches!(event.kind, EventKind::Outbreak { .. })) {
        assert!(events.iter().any(|omen| matches!(omen.kind, EventKind::Omen { .. })
            && (omen.at, omen.tick + 300) == (outbreak.at, outbreak.tick)));
    }
    let first_name =
        events.iter().find_map(|event| if let EventKind::Founded { name } = &event.kind { Some(name) } else { None });
    assert!(world.chronicle()[0].text.contains(&**first_name.unwrap()) && world.score() > 2_000);
    let hash = world.hash();
    run(&mut world, 10);
    assert_eq!((world.apply(&beside_gun), world.hash()), (Err(Refusal::GameOver), hash));
}

#[test]
fn losing_the_fifth_city_breaks_the_finale_and_sinks_the_guns() {
    let mut world = game(1);
    play(&mut world, Bot::Expert, |world| !world.guns().is_empty());
    let events = play(&mut world, Bot::Idle, |world| world.age() != Some(Age::Finale));
    assert!(world.count(Tier::City) < 5 && world.guns().is_empty() && world.outcome().is_none());
    assert_eq!(ticks_of(&events, |kind| *kind == EventKind::FinaleBroken), [world.now()]);
}

#[test]
fn a_gun_outlasts_the_land_that_its_own_storms_raise() {
    // In these games an upheaval and an uplift go unanswered until the coast has come all the way up the lane.
    for seed in [7, 9] {
        let mut world = game(seed);
        let (mut standing, mut coast_came) = (0, false);
        play(&mut world, Bot::Novice, |world| {
            let guns = world.guns();
            assert!(guns.len() >= standing || world.age() != Some(Age::Finale), "seed {seed}, tick {}", world.now());
            standing = guns.len();
            coast_came |= guns.iter().any(|gun| gun.area().grown(3).cells().any(|cell| world.tile(cell).land));
            false
        });
        assert!(coast_came, "seed {seed}");
    }
}

#[test]
fn a_cramped_sea_gets_all_its_guns_and_an_eater_fits_on_each_lane() {
    // These archipelagos have no open water for a second gun, or even a first.
    for seed in [0, 29] {
        let mut world = Scenario::Archipelago.start(seed, Difficulty::Normal).unwrap();
        for count in 1..=3 {
            play(&mut world, Bot::Expert, |world| world.guns().len() == count);
            assert_eq!(world.guns().len(), count, "seed {seed}");
            let (gun, lane) = (world.guns()[count - 1], world.lanes().remove(count - 1));
            assert!(gun.area().cells().all(|cell| !world.tile(cell).land));
            assert!(world.settlements().iter().all(|town| world.tile(town.at).land));
            assert!(lane.landfall.is_some() && world.suggest_site(&lane).is_some(), "seed {seed}, gun {count}");
        }
    }
}

#[test]
fn a_game_is_lost_with_its_last_settlement_or_at_25_minutes() {
    let mut world = game(2);
    let events = play(&mut world, Bot::Idle, |_| false);
    assert_eq!((world.outcome(), world.settlements().len()), (Some(Outcome::Lost(Loss::Deserted)), 0));
    let first = events.iter().find(|event| matches!(event.kind, EventKind::Outbreak { .. })).unwrap();
    assert_eq!((first.tick, &first.kind), (30 * 60, &EventKind::Outbreak { crisis: Crisis::Drought }));

    let mut world = game(2);
    world.apply(&Command::SetSettlers(false)).unwrap();
    play(&mut world, Bot::Idle, |_| false);
    assert_eq!((world.outcome(), world.now()), (Some(Outcome::Lost(Loss::OutOfTime)), 25 * 60 * 60));
}

#[test]
fn the_expert_can_win_every_scenario() {
    for &scenario in &Scenario::ALL[1..] {
        let wins = |seed| {
            let mut world = scenario.start(seed, Difficulty::Normal).unwrap();
            play(&mut world, Bot::Expert, |_| false);
            world.outcome() == Some(Outcome::Won)
        };
        assert!((0..3).any(wins), "{scenario:?}");
    }
}

#[test]
fn a_large_map_keeps_its_size_and_its_people_and_troubles_keep_to_one_region() {
    let mut world = World::steward(&generate::earth(EARTH_SIZE.0, EARTH_SIZE.1), 3, Difficulty::Normal).unwrap();
    let events = play(&mut world, Bot::Expert, |world| world.now() == 12_000);
    assert_eq!((world.bounds().width, world.realm().width, world.realm().height), (720, 192, 108));
    let began: Vec<_> = events
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Founded { .. } | EventKind::Outbreak { .. }))
        .collect();
    assert!(began.len() > 12 && began.iter().all(|event| world.realm().contains(event.at.unwrap())));
    let sandbox = world.clone().into_sandbox();
    assert_eq!((sandbox.realm(), sandbox.land(), sandbox.energy()), (world.bounds(), world.land(), None));
}

#[test]
fn a_map_without_enough_coast_is_refused_with_the_reason() {
    for land in [
        Grid::new(192, 108),
        Grid::from_fn(700, 300, |_, _| true),
        Grid::new(1, 1),
        Grid::new(0, 0),
        Grid::new(4_000, 3),
    ] {
        let refusal = World::steward(&land, 0, Difficulty::Calm).err();
        assert!(matches!(refusal, Some(Unplayable::TooLittleCoast { room: 0..5, needed: 5 })), "{refusal:?}");
    }
    assert_eq!(World::steward(&Grid::new(4_097, 1), 0, Difficulty::Calm).err(), Some(Unplayable::TooLarge));
}

#[test]
fn the_chronicle_says_what_ended_each_settlement() {
    let mut world = mainland(90, 1);
    let places = [at(10, 10), at(80, 10), at(10, 80)];
    places.into_iter().for_each(|cell| found(&mut world, cell));
    let names: Vec<_> = world.settlements().iter().map(|town| town.name.clone()).collect();
    afflict(&mut world, Crisis::Drought, places[0], 1);
    afflict(&mut world, Crisis::Plague, places[1], 0);
    cast(&mut world, Power::Volcano, places[2]);
    run(&mut world, 1_100);
    let told: Vec<_> = world.chronicle().iter().map(|entry| entry.text.to_string()).collect();
    for sentence in [
        format!("Thirst drove the last people from {}.", names[0]),
        format!("Plague drove the last people from {}.", names[1]),
        format!("The hamlet of {} sank into the fire.", names[2]),
    ] {
        assert!(told.contains(&sentence), "{told:?}");
    }
}
