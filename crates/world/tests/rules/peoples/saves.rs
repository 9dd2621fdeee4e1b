//! A save of Peoples goes on exactly.

use terra_world::{Bot, Custom, Power};

use super::*;

#[test]
fn a_game_saved_at_any_moment_goes_on_exactly() {
    let mut world = game(3);
    let moments: [fn(&World) -> bool; 5] = [
        |world| world.offer().is_some(),
        |world| world.active_powers().iter().any(|power| world.now() == power.started + 40),
        |world| world.nations().iter().any(|nation| !nation.choices.is_empty()),
        |world| world.links().iter().any(|link| !link.is_open()),
        |world| world.now() % 4_001 == 4_000,
    ];
    for is_due in moments.into_iter().cycle().take(12) {
        let latest = world.now() + 90 * SECOND;
        play(&mut world, Bot::Expert, |world| is_due(world) || world.now() == latest);
        let (mut loaded, end) = (World::from_save(&world.to_save()).unwrap(), world.now() + 15 * SECOND);
        assert_eq!(loaded.hash(), world.hash());
        let [events, again] =
            [&mut world, &mut loaded].map(|world| play(world, Bot::Expert, |world| world.now() == end));
        assert_eq!((again, loaded.to_save()), (events, world.to_save()));
    }
    assert!(world.now() > 300 * SECOND);
}

#[test]
fn an_older_copy_goes_on_as_it_would_have_whatever_the_newer_has_done() {
    let mut world = street(&[40, 60, 80]);
    let (mut older, mut loaded) = (world.clone(), World::from_save(&world.to_save()).unwrap());
    cast(&mut world, Power::Volcano, at(50, 36));
    run(&mut world, 5 * SECOND);
    for copy in [&mut older, &mut loaded] {
        freely(copy, Command::Paint { at: at(70, 24), radius: Some(5) });
        run(copy, 2 * SECOND);
    }
    assert_eq!(older.hash(), loaded.hash());
}

#[test]
fn format_2_opens_whole() {
    let mut world = World::from_save(include_bytes!("../../fixtures/format-2-peoples.terra")).unwrap();
    assert_eq!((world.ruleset(), world.seed(), world.now()), (Ruleset::Peoples, 1, 20_000));
    assert!(world.links().len() > 15 && world.holdings().len() > 12 && world.claimed() > 2_000);
    assert!(world.nations()[0].custom.is_some_and(|custom| Custom::ALL.contains(&custom)));
    assert!(world.biography(SettlementId(1))[0].text.starts_with("Founded by the first boats"));
    assert!(world.bounds().cells().any(|cell| world.tile(cell).cover.is_some()));
    assert!(!play(&mut world, Bot::Expert, |world| world.now() == 22_000).is_empty());
}

#[test]
fn what_release_1_saved_is_classic() {
    for save in [
        &include_bytes!("../../fixtures/format-1-sandbox.terra")[..],
        include_bytes!("../../fixtures/format-1-steward.terra"),
    ] {
        let mut world = World::from_save(save).unwrap();
        run(&mut world, SECOND);
        assert_eq!((world.ruleset(), world.links().len()), (Ruleset::Classic, 0));
    }
}
