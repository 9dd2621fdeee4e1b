//! How settlers come.

use terra_world::{Bot, EventKind, Power, Rect, Refusal, Tier};

use super::*;

fn until_offer(world: &mut World) {
    let end = world.now() + 120 * SECOND;
    play(world, Bot::Idle, |world| world.offer().is_some() || world.now() == end);
}

fn dig_a_lake(world: &mut World) -> Cell {
    let is_fit = |&cell: &Cell| {
        Rect::around(cell, 6).cells().all(|near| world.rules().is_fertile(world.tile(near)))
            && world.settlements().iter().all(|town| !town.at.within(15, cell))
    };
    let neighbours = |&cell: &Cell| world.settlements().iter().filter(|town| town.at.within(28, cell)).count();
    let lake = world.bounds().cells().filter(is_fit).max_by_key(neighbours).unwrap();
    freely(world, Command::Erase { at: lake, radius: None });
    lake
}

#[test]
fn the_first_come_at_five_seconds_offer_three_sites_and_pick_for_themselves_after_ten() {
    let mut world = game(1);
    let events = run(&mut world, 16 * SECOND);
    let EventKind::Offer { sites } = &events[0].kind else { panic!("{events:?}") };
    assert_eq!((events[0].tick, sites.len()), (5 * SECOND, 3));
    assert_eq!(ticks_of(&events, |kind| matches!(kind, EventKind::Founded { .. })), [15 * SECOND]);
    assert!(sites.contains(&world.settlements()[0].at));
}

#[test]
fn every_site_obeys_the_founding_rule_and_gives_just_what_it_shows() {
    let mut world = peaceful("island", 4, "landings.wait = 0\nlandings.wait_each = 0\nkinship.near = 1");
    for round in 0..18 {
        until_offer(&mut world);
        for site in world.offer().unwrap().sites.clone() {
            let is_sea = |(dx, dy)| !world.tile(site.at.offset(dx, dy)).land;
            assert!(
                world.rules().is_fertile(world.tile(site.at))
                    && [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().any(is_sea)
            );
            assert!(world.settlements().iter().all(|town| town.at.distance_squared(site.at) >= 144));
            let mut after = world.clone();
            after.apply(&Command::Land { at: site.at }).unwrap();
            let holding = after.holding(after.settlement_at(site.at).unwrap().id).unwrap();
            assert_eq!((holding.id, holding.good, holding.goods), (site.id, site.good, site.goods));
            assert!(after.links().iter().filter(|link| link.beyond(site.id).is_some()).eq(&site.links));
            for old in world.holdings() {
                let shown = site.changes.iter().find(|change| change.id == old.id);
                let (good, goods) = shown.map_or((old.good, old.goods), |change| (change.good.1, change.goods.1));
                assert_eq!((good_of(&after, old.id), after.holding(old.id).unwrap().goods), (good, goods));
            }
        }
        let sites = &world.offer().unwrap().sites;
        world.apply(&Command::Land { at: sites[round % sites.len()].at }).unwrap();
    }
    until_offer(&mut world);
    assert_eq!((world.settlements().len(), world.offer(), world.next_landing()), (18, None, None));
}

#[test]
fn only_an_offered_site_can_be_picked_and_only_once() {
    let mut world = game(1);
    assert_eq!(world.apply(&Command::Land { at: at(90, 50) }), Err(Refusal::NotOffered));
    until_offer(&mut world);
    let site = world.offer().unwrap().sites[1].at;
    assert_eq!(world.apply(&Command::Land { at: site.offset(3, 0) }), Err(Refusal::NotOffered));
    world.apply(&Command::Land { at: site.offset(1, 1) }).unwrap();
    assert_eq!(world.apply(&Command::Land { at: site }), Err(Refusal::NotOffered));
    assert_eq!(world.settlements()[0].at, site);
}

#[test]
fn one_site_is_on_the_lake_or_the_volcanic_island_that_was_made_last() {
    let mut world = peaceful("island", 1, "");
    let lake = dig_a_lake(&mut world);
    until_offer(&mut world);
    assert!(world.offer().unwrap().sites.iter().any(|site| site.is_on_new_shore && site.at.within(5, lake)));

    let mut world = peaceful("island", 1, "landings.first = '3:00'");
    freely(&mut world, Command::cast(Power::Volcano, at(170, 80)));
    run(&mut world, 170 * SECOND);
    until_offer(&mut world);
    let site = world.offer().unwrap().sites.iter().find(|site| site.is_on_new_shore).unwrap();
    assert_eq!((site.at.within(10, at(170, 80)), site.good), (true, Good::Wine));
}

#[test]
fn on_a_full_island_new_shore_draws_the_poorest_which_moves_only_if_the_player_agrees() {
    let mut world = filled("island", 1, "landings.most = 14");
    world.apply(&Command::SetSettlers(true)).unwrap();
    let lake = dig_a_lake(&mut world);
    until_offer(&mut world);
    let offer = world.offer().unwrap().clone();
    let (mover, home) = offer.mover.map(|id| (id, town(&world, id).at)).unwrap();
    assert_eq!(Some(goods_of(&world, mover).len()), world.holdings().iter().map(|holding| holding.goods.count()).min());
    let mut unasked = world.clone();
    run(&mut unasked, 30 * SECOND);
    assert_eq!((town(&unasked, mover).at, unasked.offer()), (home, None));
    world.apply(&Command::Land { at: offer.sites[0].at }).unwrap();
    assert!(town(&world, mover).at.within(5, lake) && town(&world, mover).tier == Tier::Hamlet);
    assert_eq!((world.settlements().len(), world.ruins().len()), (14, 0));
}

#[test]
fn a_ruin_s_survivors_come_back_under_its_name_and_their_life_says_so() {
    let mut world = filled("island", 1, "");
    let lost = world.settlements()[3].clone();
    freely(&mut world, Command::cast(Power::Volcano, lost.at));
    world.apply(&Command::SetSettlers(true)).unwrap();
    run(&mut world, 10 * SECOND);
    let heirs = world.settlements().iter().find(|town| town.name == lost.name).unwrap();
    assert_eq!(*world.ruins()[0].name, format!("Old {}", lost.name));
    assert_eq!(&*world.biography(lost.id).last().unwrap().text, "Sank into the fire.");
    assert!(world.biography(heirs.id).iter().any(|entry| entry.text.contains("survivors")));
    assert!(world.saga().iter().any(|sentence| sentence.starts_with(&format!("{} fell, but", lost.name))));
}
