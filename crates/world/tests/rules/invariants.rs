//! What must hold of every world: exactness, split randomness, and footprints that tell the truth.

use std::collections::BTreeMap;

use terra_world::{Bot, Command, Crisis, Difficulty, EventKind, Power, Scenario, World};

use crate::support::*;

#[test]
fn only_commands_and_ticks_change_a_world() {
    let start = || Scenario::StormCoast.start(5, Difficulty::Normal).unwrap();
    let (mut watched, mut replayed) = (start(), start());
    for _ in 0..6_000 {
        // All that a window does between ticks, which must leave no trace.
        if watched.now() % 50 == 0 {
            watched.forecast(&watched.snap(Command::cast(Power::Reef, at(40, 20))));
            watched = watched.clone();
            watched.take_events();
        }
        if let Some(command) = Bot::Expert.decide(&watched) {
            [&mut watched, &mut replayed].into_iter().for_each(|world| world.apply(&command).unwrap());
        }
        watched.tick();
        replayed.tick();
    }
    assert_eq!(watched.hash(), replayed.hash());
}

/// Retuning the balance changes these, and so does new state in the simulation. Anything else that does is a bug.
#[test]
fn games_have_pinned_hashes() {
    let hashes = [(Bot::Expert, 1), (Bot::Random, 2)].map(|(bot, seed)| {
        let mut world = Scenario::Island.start(seed, Difficulty::Normal).unwrap();
        play(&mut world, bot, |_| false);
        format!("{:016x}", world.hash())
    });
    assert_eq!(hashes, ["8d13ac05ae84b5bb", "ba0fe942b0a4cc65"]);
}

#[test]
fn one_use_of_chance_does_not_reshuffle_another() {
    let history = |with_volcano: bool| {
        let mut world = mainland(120, 8);
        afflict(&mut world, Crisis::Drought, at(20, 20), 2);
        if with_volcano {
            afflict(&mut world, Crisis::Famine, at(100, 20), 2);
            cast(&mut world, Power::Volcano, at(100, 100));
        }
        run(&mut world, 20 * SPREAD);
        found(&mut world, at(60, 60));
        (stricken(&world, Crisis::Drought), world.settlements()[0].name.clone())
    };
    assert_eq!(history(true), history(false));
    let spread = |seed| {
        let mut world = mainland(40, seed);
        afflict(&mut world, Crisis::Drought, at(20, 20), 4);
        run(&mut world, 2 * SPREAD).into_iter().find(|event| matches!(event.kind, EventKind::Spread { .. }))
    };
    assert_ne!(spread(1), spread(2));
}

#[test]
fn a_power_s_direct_effects_stay_inside_its_footprint_and_wait_for_it() {
    for (seed, &power) in (0..).zip(Power::ALL[..3].iter().cycle().take(9)) {
        let land = Scenario::Island.land(seed);
        let mut untouched: World = empty_of_people(&land, seed);
        untouched.apply(&Command::SetErosion(false)).unwrap();
        let shore = at((1..).find(|&x| land.get(x, 54)).unwrap() + seed as i32, 54);
        let mut world = untouched.clone();
        let command = Command::cast(power, shore);
        let reached: BTreeMap<_, _> =
            world.footprint(&command).touches.iter().map(|touch| (touch.cell, u64::from(touch.delay))).collect();
        world.apply(&command).unwrap();
        let mut changed = 0;
        for _ in 0..25 {
            for cell in world.changed_since(&untouched).into_iter().flat_map(|area| area.cells()) {
                if world.tile(cell) != untouched.tile(cell) {
                    assert!(reached.get(&cell).is_some_and(|&delay| delay <= world.now()), "{power:?} at {cell:?}");
                    changed += 1;
                }
            }
            run(&mut world, 8);
            run(&mut untouched, 8);
        }
        assert!(changed > 0);
    }
}
