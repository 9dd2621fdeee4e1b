//! Lands, goods, links and growth.

use std::collections::BTreeMap;

use terra_world::relief::Biome;
use terra_world::{Bot, Closure, Cover, Crisis, EventKind, LinkKind, Power, Rect, Tier};

use super::*;

fn assert_links_are_sound(world: &World) {
    for link in world.links() {
        let (cells, context) = (&link.cells, format!("seed {}, tick {}: {link:?}", world.seed(), world.now()));
        assert_eq!(
            [cells[0], cells[cells.len() - 1]],
            [link.from, link.to].map(|end| town(world, end).at),
            "{context}"
        );
        assert!(
            cells.windows(2).all(|pair| Rect::around(pair[0], 1).contains(pair[1]) && pair[0] != pair[1]),
            "{context}"
        );
        let is_on_its_ground = |&cell: &Cell| world.tile(cell).land == (link.kind == LinkKind::Road);
        assert!(!link.is_open() || cells[1..cells.len() - 1].iter().all(is_on_its_ground), "{context}");
    }
}

#[test]
fn at_every_tick_an_open_road_lies_on_land_and_an_open_ferry_on_water() {
    let mut kinds = BTreeSet::new();
    for scenario in [Scenario::Island, Scenario::Archipelago] {
        let mut world = scenario.level().under(Ruleset::Peoples).start(2, Difficulty::Harsh).unwrap();
        play(&mut world, Bot::Expert, |world| {
            assert_links_are_sound(world);
            kinds.extend(world.links().iter().map(|link| link.kind.name()));
            for settlement in world.settlements().iter().filter(|town| town.custom.is_none()) {
                assert_eq!(goods_of(world, settlement.id), goods_within_one_link(world, settlement.id));
            }
            world.now() == 420 * SECOND
        });
    }
    assert_eq!(kinds.len(), 2);
}

#[test]
fn lands_do_not_overlap_and_two_have_a_road_just_if_they_touch_off_the_mountains() {
    for seed in 0..6 {
        let world = filled("island", seed, "");
        let relief = world.relief().finish();
        let mut owners = BTreeMap::new();
        for holding in world.holdings() {
            for cell in holding.cells() {
                assert!(world.tile(cell).land && town(&world, holding.id).at.within(world.rules().trade.reach, cell));
                assert_eq!(owners.insert(cell, holding.id), None);
            }
        }
        assert_eq!(owners.len(), world.claimed() as usize);
        let is_open = |cell: Cell| !matches!(relief.biome(cell.x, cell.y), Some(Biome::Mountains | Biome::Snow));
        let mut touching = BTreeSet::new();
        for (&cell, &owner) in owners.iter().filter(|(cell, _)| is_open(**cell)) {
            let beside = [cell.offset(1, 0), cell.offset(0, 1)].into_iter().filter(|&side| is_open(side));
            let others = beside.filter_map(|side| owners.get(&side)).filter(|&&other| other != owner);
            touching.extend(others.map(|&other| (owner.min(other), owner.max(other))));
        }
        let roads: Vec<_> = world.links().iter().filter(|link| link.kind == LinkKind::Road).collect();
        assert_eq!(roads.iter().map(|road| road.ends()).collect::<BTreeSet<_>>(), touching);
        assert!(roads.iter().all(|road| road.cells.iter().all(|&cell| is_open(cell))));
    }
}

#[test]
fn no_good_of_the_untouched_land_is_rare_or_everywhere() {
    let worlds: Vec<_> = (0..8).map(|seed| filled("island", seed, "")).collect();
    let made: Vec<Good> = worlds.iter().flat_map(|world| world.holdings().iter().map(|holding| holding.good)).collect();
    for good in [Good::Grain, Good::Timber, Good::Stone, Good::Wool] {
        let percent = 100 * made.iter().filter(|&&other| other == good).count() / made.len();
        assert!((8..=45).contains(&percent), "{good:?}: {percent}%");
    }
    assert!(!made.contains(&Good::Wine));
}

#[test]
fn wine_country_outlasts_the_volcano_s_fertility_and_any_wave_that_is_not_aimed_at_it() {
    let mut world = street(&[40]);
    let (id, crater) = (world.settlements()[0].id, at(44, 29));
    cast(&mut world, Power::Volcano, crater);
    run(&mut world, 240 * SECOND);
    let vines =
        |world: &World| world.bounds().cells().filter(|&cell| world.tile(cell).cover == Some(Cover::Vines)).count();
    assert_eq!(good_of(&world, id), Good::Wine);
    assert!(world.bounds().cells().all(|cell| world.tile(cell).mark.is_none()));
    let before = vines(&world);
    cast(&mut world, Power::Tsunami, crater.offset(14, 0));
    run(&mut world, 3 * SECOND);
    assert_eq!(vines(&world), before);
    cast(&mut world, Power::Tsunami, crater);
    run(&mut world, 3 * SECOND);
    assert!(vines(&world) < before / 2);
}

#[test]
fn an_earthquake_breaks_a_pass_that_lands_then_cross() {
    let mut world = filled("island", 1, "");
    let is_mountain = |world: &World, cell: Cell| {
        matches!(world.relief().finish().biome(cell.x, cell.y), Some(Biome::Mountains | Biome::Snow))
    };
    let relief = world.relief().finish();
    let is_foot = |&cell: &Cell| relief.biome(cell.x, cell.y) == Some(Biome::Mountains) && world.owner(cell).is_some();
    let foot = world
        .bounds()
        .cells()
        .filter(is_foot)
        .min_by_key(|&cell| world.owner(cell).unwrap().at.distance_squared(cell))
        .unwrap();
    let unclaimed: Vec<_> = Rect::around(foot, 8)
        .cells()
        .filter(|&cell| is_mountain(&world, cell) && world.owner(cell).is_none())
        .collect();
    freely(&mut world, Command::cast(Power::Earthquake, foot));
    let events = run(&mut world, 4 * SECOND);
    assert_eq!(ticks_of(&events, |kind| *kind == EventKind::PassBroken).len(), 1);
    assert!(!is_mountain(&world, foot));
    assert!(unclaimed.iter().any(|&cell| world.owner(cell).is_some()));
}

#[test]
fn a_blight_closes_a_road_until_it_is_cured_and_an_earthquake_until_it_heals() {
    let mut world = street(&[40, 60]);
    let why = |world: &World| world.links()[0].closed.map(|closed| closed.why);
    let middle = world.links()[0].middle();
    afflict(&mut world, Crisis::Drought, middle, 1);
    run(&mut world, SECOND / 4);
    assert_eq!(why(&world), Some(Closure::Blight(Crisis::Drought)));
    freely(&mut world, Command::Cast { power: Power::Tsunami, at: middle, radius: Some(4) });
    run(&mut world, 2 * SECOND);
    assert_eq!(why(&world), None);

    freely(&mut world, Command::Cast { power: Power::Earthquake, at: at(50, 31), radius: Some(6) });
    let healing = world.rules().trade.road_healing;
    run(&mut world, healing - SECOND);
    assert_eq!(why(&world), Some(Closure::Quake));
    let events = run(&mut world, 2 * SECOND);
    assert_eq!((why(&world), ticks_of(&events, |kind| matches!(kind, EventKind::LinkOpened { .. })).len()), (None, 1));
}

#[test]
fn plague_travels_along_open_links() {
    let mut world =
        filled("island", 1, "crises.plague_chance = 0\ntrade.plague_chance = 100\ncrises.plague_damage = 0");
    let source = world.links()[0].from;
    let command = Command::Afflict { crisis: Crisis::Plague, at: town(&world, source).at, radius: None };
    freely(&mut world, command);
    let incubation = u64::from(world.rules().crises.plague_incubation);
    run(&mut world, (incubation + 1) * SPREAD);
    let sick: BTreeSet<_> =
        world.settlements().iter().filter(|town| town.plague.is_some()).map(|town| town.id).collect();
    assert_eq!(sick, neighbours(&world, source).into_iter().chain([source]).collect());
}

#[test]
fn a_village_needs_two_goods_a_town_three_and_a_city_four() {
    let mut seen = BTreeSet::new();
    for seed in 0..8 {
        let mut world = filled("island", seed, "people.growth_time = [120, 10, 10]\nnormal.harvest = 99999");
        run(&mut world, 3 * SECOND);
        for settlement in world.settlements() {
            assert_eq!(settlement.tier, Tier::ALL[goods_within_one_link(&world, settlement.id).len().min(4) - 1]);
            seen.insert(settlement.tier);
        }
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn one_that_lacks_its_goods_is_warned_and_falls_a_tier_after_a_minute() {
    let mut world = filled("island", 1, "people.growth_time = [10, 10, 10]\nnormal.harvest = 99999");
    let id = world.settlements().iter().find(|town| town.tier == Tier::Village).unwrap().id;
    // With everyone else gone, it has its own good alone.
    let others: Vec<_> = world.settlements().iter().filter(|town| town.id != id).map(|town| town.at).collect();
    others.into_iter().for_each(|at| freely(&mut world, Command::RemoveSettlement { at }));
    let (start, events) = (world.now(), run(&mut world, 70 * SECOND));
    let of_it: Vec<_> = events.into_iter().filter(|event| event.settlement == Some(id) && event.tick > start).collect();
    assert_eq!(ticks_of(&of_it, |kind| matches!(kind, EventKind::Wanting { .. })), [start + 2 * SECOND]);
    assert_eq!(ticks_of(&of_it, |kind| matches!(kind, EventKind::Shrank { .. })), [start + 60 * SECOND]);
}

#[test]
fn in_sandbox_peoples_can_be_switched_on_and_off_and_what_stood_does_not_fall() {
    let mut world = World::sandbox(&Scenario::Island.land(1), 1);
    run(&mut world, 300 * SECOND);
    assert!(world.links().is_empty() && world.holdings().is_empty());
    world.apply(&Command::SetPeoples(true)).unwrap();
    assert!(world.settlements().iter().any(|town| town.limit < Some(town.tier)) && !world.links().is_empty());
    let events = run(&mut world, 70 * SECOND);
    assert_eq!(ticks_of(&events, |kind| matches!(kind, EventKind::Wanting { .. })), [0; 0]);
    world.apply(&Command::SetPeoples(false)).unwrap();
    assert!(world.links().is_empty() && world.settlements().iter().all(|town| town.limit.is_none()));
    assert!(game(1).apply(&Command::SetPeoples(false)).is_err());
}
