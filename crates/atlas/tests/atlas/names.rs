//! Name sets, and a user's own list.

use std::collections::BTreeSet;

use terra_atlas::{NameSet, Names, Source};
use terra_world::{LandmarkKind, NameListError, World};

use crate::support::{CONTINENTS, make};

fn island_named(names: Names) -> World {
    make(Source::Island, |recipe| (recipe.names, recipe.years) = (Some(names), 250)).into_world()
}

fn town_names(world: &World) -> BTreeSet<String> {
    let ruins = world.ruins().iter().map(|ruin| &ruin.name);
    world.settlements().iter().map(|town| &town.name).chain(ruins).map(|name| name.to_string()).collect()
}

#[test]
fn no_two_places_share_a_name_and_no_neighbours_are_near_twins() {
    let start = |name: &str| String::from_iter(name.chars().take(3));
    for world in &*CONTINENTS {
        assert_eq!(town_names(world).len(), world.settlements().len() + world.ruins().len());
        let peoples = BTreeSet::from_iter(world.nations().iter().map(|nation| start(&nation.name)));
        assert_eq!(peoples.len(), world.nations().len(), "{peoples:?}");
        for link in world.links() {
            let [one, other] = [link.from, link.to].map(|end| &world.settlement(end).unwrap().name);
            let differing = one.chars().zip(other.chars()).filter(|(one, other)| one != other).count();
            assert!(start(one) != start(other) && differing + one.len().abs_diff(other.len()) > 1, "{one} and {other}");
        }
    }
}

#[test]
fn rivers_ranges_forests_lakes_and_seas_have_names() {
    use LandmarkKind::{Forest, Lake, Range, River, Sea};
    let landmarks = Vec::from_iter(CONTINENTS.iter().flat_map(World::landmarks));
    for kind in [River, Range, Forest, Lake, Sea] {
        assert!(landmarks.iter().any(|landmark| landmark.kind == kind), "{kind:?}");
    }
}

#[test]
fn each_set_has_names_of_its_own_and_changes_nothing_else() {
    let worlds = Vec::from_iter(NameSet::ALL.iter().map(|&set| island_named(Names::Set(set))));
    let sites = |world: &World| Vec::from_iter(world.settlements().iter().map(|town| (town.at, town.tier)));
    assert!(worlds.len() >= 8 && worlds.iter().all(|world| sites(world) == sites(&worlds[0])));
    let names = Vec::from_iter(worlds.iter().flat_map(town_names));
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len());
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let clean = Names::from_list("Île Verte\nNew Hope\n龍\n".as_bytes()).unwrap();
    assert_eq!(Vec::from_iter(clean.listed().iter().map(|name| &**name)), ["Île Verte", "New Hope", "龍"]);
    let untidy = "\u{feff}\r\n Île Verte \r\n\r\n\t\r\nNew Hope\r\n龍\r\nNew Hope";
    let utf_16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [untidy.as_bytes(), "Île Verte\rNew Hope\r龍".as_bytes(), &utf_16] {
        assert_eq!(Names::from_list(file).as_ref(), Ok(&clean));
    }
}

#[test]
fn a_file_that_is_no_list_is_refused_with_its_cause() {
    assert_eq!(Names::from_list(b" \n\n"), Err(NameListError::Empty));
    assert_eq!(Names::from_list(b"Ash\r\n\r\nE\0m"), Err(NameListError::NotAName(3)));
    assert_eq!(Names::from_list(&[b'a'; 201]), Err(NameListError::NotAName(1)));
    assert_eq!(Names::from_list(&b"a\n".repeat(2_000_001)), Err(NameListError::TooLarge));
}

#[test]
fn a_list_is_used_up_before_any_name_is_made_up() {
    let short = town_names(&island_named(Names::from_list(b"Avalon\nBree\nCamelot").unwrap()));
    assert!(short.len() > 6 && ["Avalon", "Bree", "Camelot"].iter().all(|name| short.contains(*name)), "{short:?}");
    let list = String::from_iter((0..200).map(|number| format!("Fort {number}\n")));
    let long = town_names(&island_named(Names::from_list(list.as_bytes()).unwrap()));
    assert!(long.iter().all(|name| name.starts_with("Fort ")), "{long:?}");
}
