//! Each custom does what its card says: every test sets a world with the custom beside the same world without it.
//! `steward/tests.rs` has the three that draw a threat.

use terra_world::relief::Biome;
use terra_world::{Closure, Cover, Crisis, Custom, EventKind, LinkKind, Mark, Power, Siting, Tier};

use super::*;

/// A land on which all belong to some people, without and with a custom.
fn pair_on(land: &str, custom: Custom, rules: &str) -> [World; 2] {
    let mut plain = filled(land, 1, &format!("kinship.near = 200\nkinship.time = 60\nnormal.harvest = 99999\n{rules}"));
    let loners: Vec<_> =
        plain.settlements().iter().filter(|town| plain.nation_of(town.id).is_none()).map(|town| town.at).collect();
    loners.into_iter().for_each(|at| freely(&mut plain, Command::RemoveSettlement { at }));
    let mut world = plain.clone();
    for nation in plain.nations() {
        freely(&mut world, Command::Custom { people: nation.name.to_string(), custom });
    }
    assert!(world.settlements().len() >= 6 && world.settlements().iter().all(|town| town.custom == Some(custom)));
    [plain, world]
}

/// What `measure` finds on an island without a custom, and with it.
fn compare<T>(custom: Custom, rules: &str, measure: impl Fn(&mut World) -> T) -> [T; 2] {
    pair_on("island", custom, rules).map(|mut world| measure(&mut world))
}

fn first(world: &World) -> &Settlement {
    &world.settlements()[0]
}

fn strike(world: &mut World, crisis: Crisis, at: Cell) {
    freely(world, Command::Afflict { crisis, at, radius: Some(0) });
}

fn damage_from(crisis: Crisis) -> impl Fn(&mut World) -> u32 {
    move |world| {
        strike(world, crisis, first(world).at);
        run(world, SECOND);
        first(world).damage
    }
}

fn is_closed_by(crisis: Crisis) -> impl Fn(&mut World) -> bool {
    move |world| {
        let road = world.links().iter().position(|link| link.kind == LinkKind::Road).unwrap();
        strike(world, crisis, world.links()[road].middle());
        run(world, SECOND / 2);
        !world.links()[road].is_open()
    }
}

fn count_cells(world: &World, wanted: impl Fn(Cell) -> bool) -> usize {
    world.bounds().cells().filter(|&cell| wanted(cell)).count()
}

fn claimed_of(biome: Biome) -> impl Fn(&mut World) -> usize {
    move |world| {
        let relief = world.relief().finish();
        count_cells(world, |cell| relief.biome(cell.x, cell.y) == Some(biome) && world.owner(cell).is_some())
    }
}

fn growth(world: &mut World) -> u32 {
    let id = world.settlements().iter().find(|town| goods_within_one_link(world, town.id).len() > 1).unwrap().id;
    let before = world.rules().growth_percent(town(world, id));
    run(world, 20 * SECOND);
    world.rules().growth_percent(town(world, id)) - before
}

/// The ticks for which a village holds out once all its roads are closed.
fn patience(world: &mut World) -> u64 {
    let id = world.settlements().iter().find(|town| town.tier == Tier::Village).unwrap().id;
    let roads: Vec<_> =
        world.links().iter().filter(|link| link.beyond(id).is_some()).map(|link| link.middle()).collect();
    roads.into_iter().for_each(|at| freely(world, Command::Afflict { crisis: Crisis::Famine, at, radius: Some(0) }));
    let start = world.now().next_multiple_of(15) + 15;
    run(world, 3 * SECOND);
    world.holding(id).unwrap().falls_at.unwrap() - start
}

const GROWN: &str = "people.growth_time = [10, 99999, 99999]";

const FULL_INCOME: &str = "normal.income = 100";

fn tribute(world: &mut World) -> u32 {
    world.income() - world.rules().steward.base_income
}

#[test]
fn five_customs_each_give_up_a_good() {
    let given_up = [
        (Custom::DykeBuilders, Good::Fish),
        (Custom::FireKeepers, Good::Timber),
        (Custom::Foresters, Good::Grain),
        (Custom::Healers, Good::Wine),
        (Custom::CanalCutters, Good::Stone),
    ];
    for (custom, good) in given_up {
        assert_eq!(custom.price(), format!("They make no {}.", good.name()));
        let weights = Good::ALL.map(|other| if other == good { 1_000 } else { 1 });
        let makes = compare(custom, &format!("trade.weights = {weights:?}"), |world| {
            freely(world, Command::cast(Power::Volcano, in_the_land_of(world, first(world).id, 8)));
            run(world, 5 * SECOND);
            world.holdings().iter().any(|holding| holding.good == good)
        });
        assert_eq!(makes, [true, false], "{custom:?}");
    }
}

#[test]
fn no_wave_salts_the_fields_of_dyke_builders_or_batters_their_harbours() {
    let [plain, dyked] = compare(Custom::DykeBuilders, "", |world| {
        freely(world, Command::Cast { power: Power::Tsunami, at: first(world).at, radius: Some(6) });
        run(world, SECOND);
        (
            first(world).damage,
            count_cells(world, |cell| world.tile(cell).mark == Some(Mark::Salted) && world.owner(cell).is_some()),
        )
    });
    assert!(plain.0 > 0 && plain.1 > 0 && dyked == (0, 0), "{plain:?} {dyked:?}");
}

#[test]
fn no_plague_spreads_to_wardens_whose_links_close_while_a_neighbour_is_sick() {
    let [plain, warded] = compare(Custom::Wardens, "trade.plague_chance = 100\ncrises.plague_damage = 0", |world| {
        let neighbour = neighbours(world, first(world).id)[0];
        strike(world, Crisis::Plague, first(world).at);
        run(world, 10 * SECOND);
        let mut links = world.links().iter().filter(|link| link.beyond(neighbour).is_some());
        let is_shut = links.all(|link| link.closed.is_some_and(|closed| closed.why == Closure::Quarantine));
        (world.settlements().iter().filter(|town| town.plague.is_some()).count(), is_shut)
    });
    assert!(plain.0 > 1 && !plain.1 && warded == (1, true), "{plain:?} {warded:?}");
}

#[test]
fn the_ferries_of_navigators_reach_twice_as_far_and_mountaineers_keep_none() {
    let longest_ferry = |world: World| {
        let ferries = world.links().iter().filter(|link| link.kind == LinkKind::Ferry);
        ferries.map(|ferry| ferry.cells[0].distance_squared(ferry.cells[ferry.cells.len() - 1]).isqrt()).max()
    };
    let [plain, far] = pair_on("archipelago", Custom::Navigators, "").map(longest_ferry);
    assert!(plain <= Some(21) && far > Some(25) && far <= Some(41), "{plain:?} {far:?}");
    assert_eq!(
        pair_on("archipelago", Custom::Mountaineers, "").map(longest_ferry).map(|ferry| ferry.is_some()),
        [true, false]
    );
}

#[test]
fn the_lands_of_mountaineers_cross_mountains_and_those_of_foresters_and_herders_reach_further() {
    let [plain, high] = compare(Custom::Mountaineers, "", claimed_of(Biome::Mountains));
    assert!(high > plain * 3 / 2, "{plain} {high}");
    let [plain, wooded] = compare(Custom::Foresters, "trade.reach = 10", claimed_of(Biome::Forest));
    assert!(wooded > plain * 5 / 4, "{plain} {wooded}");
    let [plain, wide] = compare(Custom::Herders, "trade.reach = 12", |world| {
        let reaches = world
            .holdings()
            .iter()
            .flat_map(|holding| holding.cells().map(|cell| town(world, holding.id).at.distance_squared(cell)));
        reaches.max().unwrap().isqrt()
    });
    assert!((10..=12).contains(&plain) && (14..=16).contains(&wide), "{plain} {wide}");
}

#[test]
fn traders_pass_goods_on_and_their_cities_need_one_more() {
    let [plain, world] = pair_on("island", Custom::Traders, "");
    for settlement in world.settlements() {
        let near = neighbours(&world, settlement.id).into_iter().chain([settlement.id]);
        assert_eq!(
            goods_of(&world, settlement.id),
            near.flat_map(|other| goods_within_one_link(&world, other)).collect()
        );
        assert_eq!(settlement.limit == Some(Tier::City), goods_of(&world, settlement.id).len() >= 5);
    }
    assert!(world.holdings().iter().zip(plain.holdings()).any(|(far, near)| far.goods.count() > near.goods.count()));
    assert_eq!([&plain, &world].map(|world| world.goods_needed(first(world), Tier::City)), [4, 5]);
}

#[test]
fn artisans_keep_a_second_good_and_grow_half_as_fast_and_builders_twice() {
    let [_, world] = pair_on("island", Custom::Artisans, "");
    let mut seconds = 0;
    for holding in world.holdings() {
        let own = holding.richness[holding.good as usize];
        let runner_up = Good::ALL
            .into_iter()
            .filter(|&good| good != holding.good)
            .max_by_key(|&good| holding.richness[good as usize]);
        let second = runner_up.filter(|&good| 2 * holding.richness[good as usize] >= own);
        assert_eq!(
            goods_of(&world, holding.id),
            goods_within_one_link(&world, holding.id).into_iter().chain(second).collect()
        );
        seconds += usize::from(second.is_some());
    }
    assert!(seconds > 0);
    let rules = "people.growth_time = [6000, 6000, 6000]";
    assert_eq!(compare(Custom::Artisans, rules, growth), [20, 10]);
    assert_eq!(compare(Custom::Builders, rules, growth), [20, 40]);
}

#[test]
fn well_diggers_and_foragers_each_shrug_off_one_blight_and_suffer_the_other_twice() {
    for (custom, harmless, worse) in
        [(Custom::WellDiggers, Crisis::Drought, Crisis::Famine), (Custom::Foragers, Crisis::Famine, Crisis::Drought)]
    {
        assert_eq!(compare(custom, "", damage_from(harmless)).map(|damage| damage > 0), [true, false]);
        assert_eq!(compare(custom, "", is_closed_by(harmless)), [true, false]);
        let [plain, double] = compare(custom, "", damage_from(worse));
        assert!(plain > 0 && double == 2 * plain);
    }
}

#[test]
fn hoarders_hold_out_five_minutes_and_builders_fifteen_seconds() {
    let seconds = |ticks: u64| (ticks + SECOND / 2) / SECOND;
    assert_eq!(compare(Custom::Hoarders, GROWN, patience).map(seconds), [60, 300]);
    assert_eq!(compare(Custom::Builders, GROWN, patience).map(seconds), [60, 15]);
}

#[test]
fn hoarders_give_no_energy_and_pilgrims_twice() {
    let [plain, double] = compare(Custom::Pilgrims, FULL_INCOME, tribute);
    assert!(plain > 0 && double == 2 * plain);
    assert_eq!(compare(Custom::Hoarders, FULL_INCOME, tribute), [plain, 0]);
}

#[test]
fn no_earthquake_cuts_the_roads_of_masons_scars_their_fields_or_makes_them_immune() {
    let effects = compare(Custom::Masons, "", |world| {
        let road = world.links().iter().find(|link| link.kind == LinkKind::Road).unwrap().clone();
        for at in [road.middle(), road.cells[0]] {
            freely(world, Command::Cast { power: Power::Earthquake, at, radius: Some(3) });
        }
        run(world, 2 * SECOND);
        let is_scarred = |cell| world.tile(cell).mark == Some(Mark::Cracked) && world.owner(cell).is_some();
        [
            world.links().iter().any(|link| !link.is_open()),
            count_cells(world, is_scarred) > 0,
            town(world, road.from).immune_until > 0,
        ]
    });
    assert_eq!(effects, [[true; 3], [false; 3]]);
}

#[test]
fn a_volcano_costs_half_among_fire_keepers_and_the_brush_among_canal_cutters() {
    type Tool = fn(Cell) -> Command;
    let tools: [(Custom, Tool); 2] = [
        (Custom::FireKeepers, |at| Command::cast(Power::Volcano, at)),
        (Custom::CanalCutters, |at| Command::Erase { at, radius: None }),
    ];
    for (custom, tool) in tools {
        let costs = |world: &mut World| {
            [in_the_land_of(world, first(world).id, 8), at(5, 5)].map(|at| world.footprint(&tool(at)).cost)
        };
        let [[usual, _], cheap] = compare(custom, "", costs);
        assert_eq!(cheap, [usual / 2, usual]);
    }
}

#[test]
fn no_wave_fells_the_forest_of_foresters() {
    let felled = compare(Custom::Foresters, "", |world| {
        let woodcutters =
            world.holdings().iter().max_by_key(|holding| holding.richness[Good::Timber as usize]).unwrap();
        freely(world, Command::Cast { power: Power::Tsunami, at: town(world, woodcutters.id).at, radius: Some(6) });
        run(world, SECOND);
        count_cells(world, |cell| world.tile(cell).cover == Some(Cover::Fields)) > 0
    });
    assert_eq!(felled, [true, false]);
}

#[test]
fn stilt_dwellers_live_on_however_the_shore_shifts_and_plague_harms_them_twice_as_fast() {
    let sitings = compare(Custom::StiltDwellers, "", |world| {
        let [drowned, buried] = [0, 1].map(|index| world.settlements()[index].at);
        freely(world, Command::Erase { at: drowned, radius: Some(5) });
        freely(world, Command::Paint { at: buried, radius: Some(9) });
        run(world, 2 * SECOND);
        [0, 1].map(|index| world.settlements()[index].siting)
    });
    assert_eq!(sitings, [[Siting::Stranded, Siting::Landlocked], [Siting::Sound; 2]]);
    let [plain, double] = compare(Custom::StiltDwellers, "", damage_from(Crisis::Plague));
    assert!(plain > 0 && double == 2 * plain);
}

#[test]
fn plague_leaves_healers_by_itself_after_twelve_seconds() {
    let recoveries = compare(Custom::Healers, "crises.plague_chance = 0\ntrade.plague_chance = 0", |world| {
        strike(world, Crisis::Plague, first(world).at);
        let (start, events) = (world.now(), run(world, 14 * SECOND));
        Vec::from_iter(
            ticks_of(&events, |kind| matches!(kind, EventKind::Recovered { .. }))
                .iter()
                .map(|tick| (tick - start).div_ceil(SECOND)),
        )
    });
    assert_eq!(recoveries, [vec![], vec![12]]);
}
