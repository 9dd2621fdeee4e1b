//! Identification, and the library's claims.

use terra_life::library::{Entry, Shelf, World};
use terra_life::{Cells, Identity, Kind, Universe, identify};

use crate::read;

fn identity(text: &str) -> Identity {
    identify(&read(text).universe, 300).unwrap()
}

fn entry(name: &str) -> Universe {
    Entry::ALL.iter().find(|entry| entry.name == name).unwrap().pattern().universe
}

fn population_at(mut universe: Universe, generation: u32) -> u32 {
    universe.advance(generation).unwrap();
    universe.population().try_into().unwrap()
}

#[test]
fn each_kind_is_told_in_a_sentence() {
    let cases = [
        ("x = 0, y = 0\n!", "empty"),
        ("o!", "after 1 generation, empty"),
        ("2o$2o!", "still life: xs4_33 (block)"),
        ("2o$o!", "after 1 generation, still life: xs4_33 (block)"),
        ("o$o$o!", "oscillator of period 2: xp2_7 (blinker)"),
        ("bo$2bo$3o!", "spaceship of period 4, moving (1, 1) at c/4 diagonal: xq4_153 (glider)"),
        (
            "bo2bo$o$o3bo$4o!",
            "spaceship of period 4, moving (-2, 0) at c/2 orthogonal: xq4_6frc (lightweight spaceship)",
        ),
        ("x = 0, y = 0, rule = B2/S\nbo$o$o$bo!", "spaceship of period 1, moving (-1, 0) at c orthogonal: xq1_69"),
        ("b2o$2o$bo!", "unknown: no repeat within 300 generations"),
        ("x = 0, y = 0, rule = Anti-Conway\n3o!", "oscillator of period 2: xp2_7"),
        ("x = 3, y = 3, rule = Life:T8,8\nbo$2bo$3o!", "oscillator of period 32: xp32_153"),
        ("2o43b2o$2o43b2o!", "still life: xs8_33yzy033"),
        ("2o5000b2o$2o5000b2o!", "still life: ov_s8"),
        ("9000000o!", "unknown: no repeat within 300 generations"),
        ("#CXRLE Pos=1000000000000000000000000,0\n2o$2o!", "still life: xs4_33 (block)"),
    ];
    for (text, sentence) in cases {
        assert_eq!(identity(text).to_string(), sentence);
    }
}

#[test]
fn a_code_is_the_same_in_every_phase_and_orientation() {
    let mut loafer = entry("Loafer");
    for turn in 0..16 {
        let turned = |(x, y): (i64, i64)| if turn % 2 == 0 { (y, x) } else { (x, -y) };
        loafer.set_cells(loafer.cells().live_cells().map(turned).collect());
        loafer.advance(1u32).unwrap();
        assert_eq!(identify(&loafer, 7).unwrap().apgcode.unwrap(), "xq7_3nw17862z6952");
    }
}

#[test]
fn the_library_s_objects_are_what_they_are_called() {
    for entry in Entry::ALL {
        let identity = identify(&entry.pattern().universe, 40).unwrap();
        let kind = match entry.shelf {
            Shelf::StillLife => Kind::StillLife,
            Shelf::Oscillator => Kind::Oscillator,
            Shelf::Spaceship => Kind::Spaceship,
            _ => Kind::Unknown,
        };
        assert_eq!(identity.kind, kind, "{}", entry.name);
        if kind != Kind::Unknown {
            assert_eq!((identity.name, identity.after), (Some(&*entry.name.to_lowercase()), 0));
        }
        assert!(kind != Kind::Oscillator || entry.about.ends_with(&format!("Period {}.", identity.period.unwrap())));
    }
}

#[test]
fn the_methuselahs_end_as_the_books_say() {
    assert_eq!(population_at(entry("R-pentomino"), 1103), 116);
    assert_eq!(population_at(entry("Acorn"), 5206), 633);
    assert_eq!(population_at(entry("Rabbits"), 17331), 1744);
    assert_eq!(identify(&entry("Diehard"), 200).unwrap().to_string(), "after 130 generations, empty");
}

#[test]
fn guns_fire_and_the_eater_eats() {
    for (name, period) in [("Gosper glider gun", 30), ("Simkin glider gun", 120)] {
        assert_eq!(population_at(entry(name), 11 * period), population_at(entry(name), period) + 10 * 5, "{name}");
    }
    assert_eq!(identify(&entry("Gun and eater"), 300).unwrap().period, Some(30));
    assert!(population_at(entry("Five by five"), 20_000) > population_at(entry("Five by five"), 10_000) + 1000);
}

#[test]
fn copy_world_makes_eight_copies() {
    let worlds = World::all().filter(|world| world.name.contains("Copy")).map(|world| world.pattern().universe);
    for mut universe in worlds.chain([entry("Copy World")]) {
        let places = (0..9).filter(|&place| place != 4).map(|place| (place % 3 * 32 - 32, place / 3 * 32 - 32));
        let copies = places.fold(Cells::new(), |all, (x, y)| all.union(&universe.cells().translated(x, y)));
        universe.advance(32u32).unwrap();
        assert_eq!(*universe.cells(), copies);
    }
}

#[test]
fn every_world_shows_something_that_lasts() {
    assert_eq!(World::all().count(), 13);
    assert!(World::all().all(|world| population_at(world.pattern().universe, 100) > 0));
}
