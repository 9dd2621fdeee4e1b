//! Classic, pinned event by event. Only a retuning of its balance may change these figures.

use terra_world::Bot::{Expert, Novice, OnlyLand, OnlyVolcanoes, Random};
use terra_world::Difficulty::{Calm, Harsh, Normal};
use terra_world::Scenario::{Archipelago, CraterLake, Island, SpiceIslands, StormCoast};
use terra_world::{Bot, World};

use crate::support::*;

/// A checksum of every event from now to the game's end, and of the tiles and the score that it ends with.
fn checksum_of_the_rest(mut world: World, bot: Bot) -> String {
    let mut checksum = crc32fast::Hasher::new();
    for event in play(&mut world, bot, |_| false) {
        checksum.update(format!("{} {:?} {:?}\n", event.tick, event.at, event.kind).as_bytes());
    }
    for cell in world.bounds().cells() {
        // Classic leaves no cover, and the figures are older than that field.
        checksum.update(format!("{:?}\n", world.tile(cell)).replace(", cover: None", "").as_bytes());
    }
    checksum.update(&world.score().to_le_bytes());
    format!("{:08x}", checksum.finalize())
}

#[test]
fn a_seed_gives_the_same_events() {
    let games = [
        (Island, Normal, Expert, 1),
        (Island, Harsh, Novice, 7),
        (Island, Calm, Random, 2),
        (Island, Normal, OnlyLand, 3),
        (Archipelago, Normal, Expert, 29),
        (CraterLake, Calm, OnlyVolcanoes, 4),
        (SpiceIslands, Calm, Novice, 5),
        (StormCoast, Harsh, Expert, 6),
    ];
    let checksums = games
        .map(|(scenario, difficulty, bot, seed)| checksum_of_the_rest(scenario.start(seed, difficulty).unwrap(), bot));
    assert_eq!(
        checksums,
        ["28cbd94c", "add927d5", "6f27cb2f", "1526bf26", "74e03c44", "493d606d", "12439a31", "bd22e732"]
    );
}

#[test]
fn a_game_saved_in_format_1_goes_on_with_the_same_events() {
    let saves: [&[u8]; 2] = [
        include_bytes!("../fixtures/format-1-steward.terra"),
        include_bytes!("../fixtures/format-1-storm-coast.terra"),
    ];
    let checksums = saves.map(|save| checksum_of_the_rest(World::from_save(save).unwrap(), Expert));
    assert_eq!(checksums, ["3afe5c28", "e1dcd51b"]);
}
