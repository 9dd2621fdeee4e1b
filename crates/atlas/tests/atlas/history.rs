//! Years of history: what they leave on the map, and one world at two dates.

use std::collections::BTreeSet;

use terra_atlas::{Biome, Error, Recipe, Source, Warning};
use terra_world::{LinkKind, MAX_YEARS, Rect, Settlement, Tier, World};

use crate::support::{CONTINENTS, continent, differences, disc, island, json, make, old_island, relief};

#[test]
fn after_500_years_a_continent_is_settled_through_and_has_its_ruins() {
    for world in &*CONTINENTS {
        let (seed, towns, land) = (world.seed(), world.settlements(), world.land());
        let is_inland = |town: &&Settlement| disc(town.at, 8).all(|cell| land.get(cell.x, cell.y));
        let inland = towns.iter().filter(is_inland).count();
        assert!(towns.len() >= 30 && 3 * inland >= towns.len(), "seed {seed}: {inland} of {}", towns.len());
        let [hamlets, villages, larger, cities] = Tier::ALL.map(|tier| world.count(tier));
        assert!((2..=9).contains(&cities) && cities <= larger && larger < villages && hamlets > 0, "seed {seed}");
        assert!(world.nations().len() >= 3, "seed {seed}");
        let map = json(world);
        let causes = BTreeSet::from_iter(map["ruins"].as_array().unwrap().iter().map(|ruin| ruin["cause"].as_str()));
        assert!(causes.len() >= 3 && !causes.contains(&None), "seed {seed}: {causes:?}");
    }
}

#[test]
fn disasters_change_the_land() {
    let world = &CONTINENTS[0];
    assert!(differences(&world.land(), &continent(world.seed(), 0).land()) > 20);
}

#[test]
fn roads_keep_off_water_and_mountains_and_ferries_off_land() {
    for world in CONTINENTS.iter().flat_map(|world| [world.clone(), world.in_year(250)]) {
        let relief = relief(&world);
        assert!(world.links().iter().filter(|link| link.kind == LinkKind::Road).count() > 10);
        for link in world.links() {
            for cell in &link.cells[1..link.cells.len() - 1] {
                let biome = relief.biome(cell.x, cell.y).filter(|_| !relief.is_lake(cell.x, cell.y));
                let is_near_an_end =
                    [link.cells[0], link.cells[link.cells.len() - 1]].iter().any(|end| end.within(4, *cell));
                let is_fit = match link.kind {
                    LinkKind::Road => !matches!(biome, None | Some(Biome::Mountains | Biome::Snow)),
                    _ => biome.is_none() || is_near_an_end,
                };
                assert!(is_fit, "seed {}: a {:?} on {biome:?} at {cell:?}", world.seed(), link.kind);
            }
        }
    }
}

#[test]
fn nobody_settles_on_ice() {
    let cold = |recipe: &mut Recipe| (recipe.latitudes, recipe.years) = (Some((85.0, 50.0)), 300);
    let world = make(Source::Island, cold).into_world();
    let relief = relief(&world);
    let is_ice = |cell: terra_world::Cell| relief.biome(cell.x, cell.y) == Some(Biome::Ice);
    assert!(Rect::cells(world.bounds()).filter(|&cell| is_ice(cell)).count() > 200 && !world.settlements().is_empty());
    assert!(!world.settlements().iter().any(|town| is_ice(town.at)));
}

#[test]
fn the_history_to_year_200_is_the_start_of_the_history_to_year_500() {
    let long = &CONTINENTS[0];
    let short = continent(long.seed(), 200);
    let [early, all] = [&short, long].map(|world| world.past().unwrap().happenings());
    assert!(early.len() > 50 && all.starts_with(early) && all[early.len()].year > 200);
    let [early, all] = [&short, long].map(|world| json(world)["chronicle"].as_array().unwrap().clone());
    assert!(early.len() > 5 && all.starts_with(&early));
}

#[test]
fn looking_back_shows_the_world_that_a_shorter_history_ends_with() {
    for (long, year) in CONTINENTS.iter().zip([200, 333, 450]) {
        let [rewound, short] = [long.in_year(year), continent(long.seed(), year)].map(|world| json(&world));
        for field in ["year", "biome", "settlements", "ruins", "links", "peoples", "chronicle"] {
            assert!(rewound[field] == short[field], "{field} of seed {}", long.seed());
        }
    }
}

#[test]
fn a_saved_history_goes_on_as_if_it_had_never_stopped() {
    let saved = island(7).into_world().after_years(130).finish().to_save();
    let resumed = World::from_save(&saved).unwrap().after_years(170).finish();
    assert!(resumed.to_save() == old_island().to_save());
}

#[test]
fn a_history_at_another_size_keeps_its_places_and_its_story() {
    let world = old_island();
    let larger = make(Source::open(&world.to_save()).unwrap(), |recipe| recipe.size = Some((384, 216))).into_world();
    let places = |world: &World| Vec::from_iter(world.settlements().iter().map(|town| (town.name.clone(), town.tier)));
    assert_eq!(places(&larger), places(&world));
    assert_eq!(json(&larger)["chronicle"], json(&world)["chronicle"]);
}

#[test]
fn years_past_the_limit_and_a_year_not_reached_are_refused() {
    let refusal = |source, years, as_of| {
        let mut recipe = Recipe::new(source);
        (recipe.years, recipe.as_of) = (years, as_of);
        recipe.make().finish().err()
    };
    assert!(matches!(refusal(Source::Island, MAX_YEARS + 1, None), Some(Error::TooManyYears(5_001))));
    let saved = || Source::open(&old_island().to_save()).unwrap();
    assert!(matches!(refusal(saved(), 4_701, None), Some(Error::TooManyYears(5_001))));
    assert!(matches!(refusal(saved(), 0, Some(301)), Some(Error::YearNotReached { year: 301, last: 300 })));
}

#[test]
fn years_pass_on_any_map_and_one_with_no_land_says_so() {
    assert_eq!(make(Source::Sea, |recipe| recipe.years = 50).warnings(), [Warning::NoLandToLiveOn]);
    for size in [(1, 1), (3, 200), (16, 16)] {
        let map = make(Source::Noise(1.0), |recipe| (recipe.size, recipe.years) = (Some(size), 100));
        assert_eq!(json(&map.into_world())["year"], 100);
    }
    assert!(make(Source::Noise(1.0), |recipe| recipe.years = 200).settlements() > 5);
}
