//! Kinship, and the peoples that it makes.

use terra_world::{Bot, Crisis, Custom, EventKind, Outcome, Refusal, Tier};

use super::*;

fn peoples_of(world: &World) -> Vec<Option<u32>> {
    world.holdings().iter().map(|holding| holding.nation.map(|nation| nation.0)).collect()
}

#[test]
fn three_on_short_roads_become_a_people_and_two_or_far_ones_do_not() {
    let mut world = street(&[12, 24, 36, 62, 74, 100, 124, 148]);
    run(&mut world, 200 * SECOND);
    assert_eq!(peoples_of(&world), [Some(0), Some(0), Some(0), None, None, None, None, None]);
    let choices: BTreeSet<_> = world.nations()[0].choices.iter().collect();
    assert_eq!(choices.len(), 3);
}

#[test]
fn kinship_gathers_faster_on_a_short_link_and_under_shared_hardship_and_fades_on_a_closed_one() {
    let kinship_after = |columns: &[i32], is_sick: bool| {
        let mut world = street(columns);
        if is_sick {
            afflict(&mut world, Crisis::Plague, at(50, 26), 20);
        }
        run(&mut world, 10 * SECOND);
        world.kinship(&world.links()[0])
    };
    let (short, long) = (kinship_after(&[40, 52], false), kinship_after(&[40, 64], false));
    assert!(short > long && long > 0);
    assert!(kinship_after(&[40, 52], true) >= 5 * short);

    let mut world = street(&[40, 56]);
    run(&mut world, 60 * SECOND);
    let (before, middle) = (world.kinship(&world.links()[0]), world.links()[0].middle());
    afflict(&mut world, Crisis::Famine, middle, 0);
    run(&mut world, 5 * SECOND);
    assert!(world.kinship(&world.links()[0]) < before);
}

#[test]
fn peoples_that_meet_do_not_merge_and_one_that_is_cut_in_two_splits() {
    let mut world = street(&[12, 24, 36, 72, 84, 96]);
    run(&mut world, 150 * SECOND);
    [48, 60].into_iter().for_each(|x| found(&mut world, at(x, 26)));
    run(&mut world, 300 * SECOND);
    let kinships: Vec<_> = world.links().iter().map(|link| world.kinship(link)).collect();
    assert_eq!(kinships.iter().filter(|&&kinship| kinship >= 100).count(), 7, "{kinships:?}");
    assert_eq!((&peoples_of(&world)[..6], world.nations().len()), (&[0, 0, 0, 1, 1, 1].map(Some)[..], 2));

    let mut world = street(&[12, 24, 36, 48, 60, 72, 84, 96]);
    run(&mut world, 200 * SECOND);
    assert_eq!(world.nations().len(), 1);
    freely(&mut world, Command::RemoveSettlement { at: at(60, 26) });
    freely(&mut world, Command::Erase { at: at(60, 28), radius: Some(9) });
    let events = run(&mut world, 60 * SECOND);
    assert_eq!(peoples_of(&world), [0, 0, 0, 0, 1, 1, 1].map(Some));
    let parent = Some(world.nations()[0].name.clone());
    assert!(
        events.iter().any(|event| event.kind
            == EventKind::PeopleFormed { name: world.nations()[1].name.clone(), parent: parent.clone() })
    );
}

#[test]
fn a_border_town_goes_over_to_the_people_with_which_it_has_most_kinship() {
    let mut world = street(&[12, 24, 36, 50, 70, 82, 94]);
    run(&mut world, 200 * SECOND);
    assert_eq!(peoples_of(&world), [0, 0, 0, 0, 1, 1, 1].map(Some));
    found(&mut world, at(61, 26));
    run(&mut world, 200 * SECOND);
    assert_eq!(peoples_of(&world), [0, 0, 0, 1, 1, 1, 1, 1].map(Some));
    assert!(world.biography(SettlementId(4)).last().unwrap().text.starts_with("Left the"));
}

#[test]
fn a_custom_is_picked_once_from_its_choices_which_wait() {
    let mut world = filled("island", 1, "kinship.near = 200\nkinship.time = 60");
    run(&mut world, 60 * SECOND);
    let nation = world.nations()[0].clone();
    let pick = |custom| Command::Custom { people: nation.name.to_uppercase(), custom };
    let other = *Custom::ALL.iter().find(|custom| !nation.choices.contains(custom)).unwrap();
    assert_eq!(world.apply(&pick(other)), Err(Refusal::NotAChoice));
    assert_eq!(world.apply(&Command::Custom { people: "Nobody".into(), custom: other }), Err(Refusal::NoSuchPeople));
    world.apply(&pick(nation.choices[1])).unwrap();
    assert_eq!(world.apply(&pick(nation.choices[0])), Err(Refusal::NotAChoice));
    for settlement in world.settlements() {
        let is_member = world.nation_of(settlement.id).is_some_and(|own| own.id == nation.id);
        assert_eq!(settlement.custom, is_member.then_some(nation.choices[1]));
    }
}

#[test]
fn a_won_game_s_saga_names_its_own_peoples_and_cities() {
    let mut played = (1..9).map(game).map(|mut world| (play(&mut world, Bot::Expert, |_| false), world));
    let (events, world) = played.find(|(_, world)| world.outcome() == Some(Outcome::Won)).unwrap();
    let saga = world.saga();
    let first_city = events.iter().find_map(|event| match &event.kind {
        EventKind::Grew { name, tier: Tier::City } => Some(name),
        _ => None,
    });
    assert!((4..=9).contains(&saga.len()), "{saga:?}");
    assert!(saga.iter().any(|sentence| sentence.starts_with(&format!("{} was the first city", first_city.unwrap()))));
    assert!(saga.join(" ").contains(&*world.nations()[0].name));
    let mut cities = world.settlements().iter().filter(|town| town.tier == Tier::City).take(5);
    assert!(cities.all(|city| saga[saga.len() - 1].contains(&*city.name)));
}
