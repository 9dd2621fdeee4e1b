//! The gazetteer, checked against the events that the history has recorded.

use std::collections::{BTreeMap, BTreeSet};

use terra_atlas::{Gazetteer, GridShape, Painting, Sentence, Subject};
use terra_world::{Happening, NationId, Origin, Past, SettlementId, What, World};

use crate::support::{CONTINENTS, look, old_island};

fn gazetteer(world: &World, painting: Painting) -> Gazetteer {
    Gazetteer::of(world.clone(), painting).finish()
}

fn disaster_in(what: &What) -> Option<usize> {
    match *what {
        What::Began { disaster } | What::Passed { disaster } | What::Struck { disaster, .. } => Some(disaster),
        What::Shrank { disaster, .. } | What::Fell { disaster, .. } => disaster,
        _ => None,
    }
}

fn towns_in(what: &What, past: &Past) -> Vec<SettlementId> {
    let others = match *what {
        What::Founded { origin: Origin::Settlers(other) | Origin::Survivors(other), .. }
        | What::BuiltOver { by: other, .. }
        | What::Ferried { to: other, .. } => vec![other],
        What::Founded { origin: Origin::Road(one, other), .. } => vec![one, other],
        What::Grew { ref suppliers, .. } => suppliers.iter().map(|supplier| supplier.0).collect(),
        What::Began { disaster } | What::Passed { disaster } => vec![past.disasters()[disaster].near],
        _ => Vec::new(),
    };
    what.town().into_iter().chain(others).collect()
}

fn peoples_in(what: &What) -> Vec<NationId> {
    match *what {
        What::Sided { people, left, .. } => people.into_iter().chain(left).collect(),
        What::Formed { people, parent, .. } => parent.into_iter().chain([people]).collect(),
        What::Led { people, .. } | What::TookCustom { people, .. } | What::Ended { people } => vec![people],
        _ => Vec::new(),
    }
}

/// Each year, settlement and disaster that a sentence names must be one that its events hold.
fn assert_true(sentence: &Sentence, past: &Past) {
    let (text, events) = (&sentence.text, Vec::from_iter(sentence.events.iter().map(|&at| &past.happenings()[at])));
    assert!(!events.is_empty() && text.ends_with('.') && !text.contains(['{', '}']), "{text}");
    let words = Vec::from_iter(text.split(|letter: char| !letter.is_alphanumeric()));
    for year in words.iter().filter_map(|word| word.parse::<u32>().ok()).filter(|_| !text.contains(" more")) {
        assert!(events.iter().any(|event| event.year == year), "{text} {events:?}");
    }
    let involved = BTreeSet::from_iter(events.iter().flat_map(|event| towns_in(&event.what, past)));
    for id in past.happenings().iter().filter_map(|event| event.what.town()) {
        assert!(!words.contains(&&*past.town(id).unwrap().name) || involved.contains(&id), "{text} {events:?}");
    }
    for (index, disaster) in past.disasters().iter().enumerate() {
        let is_named = text.to_lowercase().contains(&format!("the {}", disaster.name.to_lowercase()));
        assert!(!is_named || events.iter().any(|event| disaster_in(&event.what) == Some(index)), "{text} {events:?}");
    }
}

#[test]
fn every_sentence_has_its_event() {
    for world in CONTINENTS.iter().chain([&old_island()]) {
        let (past, gazetteer) = (world.past().unwrap(), gazetteer(world, Painting::default()));
        for entry in gazetteer.entries() {
            let concerns_it = |Happening { what, .. }: &Happening| match entry.subject {
                Subject::Settlement(id) | Subject::Ruin(id) => towns_in(what, past).contains(&id),
                Subject::People(id) => {
                    let is_theirs = |town| past.town(town).unwrap().people == Some(id);
                    peoples_in(what).contains(&id) || what.town().is_some_and(is_theirs)
                }
                _ => true,
            };
            assert!(entry.subject == Subject::Landmark || !entry.story.is_empty(), "{}", entry.name);
            for sentence in &entry.story {
                assert_true(sentence, past);
                let mut events = sentence.events.iter().map(|&at| &past.happenings()[at]);
                assert!(events.any(concerns_it), "{}: {}", entry.name, sentence.text);
            }
        }
    }
}

#[test]
fn every_place_has_an_entry_and_every_ruin_tells_its_fall() {
    let world = &CONTINENTS[0];
    let (happenings, gazetteer) = (world.past().unwrap().happenings(), gazetteer(world, Painting::default()));
    let entry = |subject| gazetteer.entries().find(|entry| entry.subject == subject).unwrap();
    for town in world.settlements() {
        let entry = entry(Subject::Settlement(town.id));
        assert_eq!((&*entry.name, entry.kind, entry.at), (&*town.name, town.tier.name(), Some(town.at)));
        assert_eq!(entry.people.as_deref(), world.nation_of(town.id).map(|nation| &*nation.name));
        assert!(entry.neighbours.contains(" miles"), "{}", entry.neighbours);
    }
    for ruin in world.ruins() {
        let is_its_fall = |event: &Happening| matches!(event.what, What::Fell { town, .. } if town == ruin.id);
        let (fall, entry) = (happenings.iter().position(is_its_fall).unwrap(), entry(Subject::Ruin(ruin.id)));
        assert_eq!(entry.fell, Some(happenings[fall].year));
        assert!(entry.story.iter().any(|sentence| sentence.events == [fall]), "{}", entry.name);
    }
}

#[test]
fn no_story_repeats_itself_and_no_opening_is_common() {
    let gazetteer = gazetteer(&CONTINENTS[1], Painting::default());
    let mut openings = BTreeMap::new();
    for entry in gazetteer.entries().filter(|entry| matches!(entry.subject, Subject::Settlement(_))) {
        assert_eq!(BTreeSet::from_iter(entry.story.iter().map(|sentence| &sentence.text)).len(), entry.story.len());
        *openings.entry(Vec::from_iter(entry.story[0].text.split(' ').take(2))).or_insert(0) += 1;
    }
    assert!(5 * openings.values().max().unwrap() < openings.values().sum(), "{openings:?}");
}

#[test]
fn a_place_s_number_is_that_of_the_square_or_hexagon_whose_middle_is_nearest() {
    const SPACING: f64 = 6.0;
    let world = old_island();
    for shape in [GridShape::Square, GridShape::Hex, GridShape::FlatHex] {
        // Every second row of hexagons, or column of flat ones, is set back by half.
        let hexagon = |along: i32, row: i32| {
            (f64::from(along) - 0.5 - 0.5 * f64::from((row - 1) % 2), (1.5 * f64::from(row) - 0.5) / 3_f64.sqrt())
        };
        let middle = |(column, row): (i32, i32)| match shape {
            GridShape::Square => (f64::from(column) - 0.5, f64::from(row) - 0.5),
            GridShape::Hex => hexagon(column, row),
            _ => (hexagon(row, column).1, hexagon(row, column).0),
        };
        let gazetteer = gazetteer(&world, look(|look| (look.grid, look.grid_size) = (Some(shape), Some(6))));
        for entry in gazetteer.entries().filter(|entry| matches!(entry.subject, Subject::Settlement(_))) {
            let (x, y) = entry.at.map(|at| (f64::from(at.x) + 0.5, f64::from(at.y) + 0.5)).unwrap();
            let distance = |place| (middle(place).0 - x / SPACING).hypot(middle(place).1 - y / SPACING);
            let nearest = (1..40).flat_map(|column| (1..40).map(move |row| (column, row))).map(distance);
            let named = distance((entry.hex[..2].parse().unwrap(), entry.hex[2..].parse().unwrap()));
            assert!(named < nearest.fold(f64::INFINITY, f64::min) + 1e-4, "{shape:?} {}", entry.hex);
        }
    }
}
