//! What a release offered is still there: its flags, its JSON fields, and the land and heights of its seeds.
//!
//! Each fixture lists what was seen of a release's own binary, a fact a line. To record one for a new release:
//! `TERRA_RELEASE=path/to/terra RECORD_TO=FILE cargo test --test cli record_a_release -- --ignored`

use std::collections::BTreeSet;
use std::{env, fs};

use serde_json::Value;

use crate::support::Folder;

const RELEASE_1: &str = include_str!("fixtures/release-1.txt");

const MAPS: [&str; 12] = [
    "island",
    "island --seed 7",
    "island --seed 18446744073709551615 --size 64x64",
    "island --seed 3 --size 513x300 --smooth 9",
    "archipelago --seed 1",
    "archipelago --seed 2 --size 97x131 --connect land",
    "noise --seed 4",
    "noise --seed 5 --density 0.55 --size 120x80 --connect sea",
    "noise --seed 6 --density 0.5 --rule B678/S345678 --smooth 10",
    "noise --seed 8 --smooth 0 --size 33x31",
    "earth",
    "earth --seed 9 --size 240x120",
];

/// Calls whose results, a JSON object a line, show every field between them.
const CALLS: [&str; 13] = [
    "sim --seed 5 --bot novice --all-events --json",
    "sim --seed 7 --bot expert --all-events --json --state game.json",
    "sim --seed 1 --bot random --difficulty harsh --all-events --json",
    "sim --seed 2 --script moves.jsonl --ticks 3000 --events --json",
    "sim --mode sandbox --ticks 60 --json",
    "map --seed 7 --settle 6000 -o map.geojson -o map.tmj --heightmap heights.r16 --json",
    "life soup --size 16 -o soup.rle --json",
    "life run soup.rle --gens 10 --json",
    "life identify glider.rle --json",
    "life identify blinker.rle --json",
    "life identify block.rle --json",
    "life identify cell.rle --json",
    "life rules --json",
];
const JSON_FILES: [&str; 4] = ["game.json", "map.geojson", "map.tmj", "heights.r16.json"];

type Facts = BTreeSet<String>;

/// Every subcommand, flag and listed value under this command.
fn flags(folder: &Folder, command: &str, facts: &mut Facts) {
    let help = folder.run(&format!("{command} -h"));
    let subcommands = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for name in subcommands.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help") {
        flags(folder, format!("{command} {name}").trim(), facts);
    }
    let mut flag = "";
    for line in help.lines() {
        let names = line.split_whitespace().take_while(|word| word.starts_with('-'));
        for name in names.map(|name| name.trim_end_matches(',')) {
            facts.insert(format!("flag: terra {command} {name}"));
            flag = name;
        }
        if let Some((_, rest)) = line.split_once("[possible values: ") {
            let values = rest.split(']').next().unwrap().split(", ");
            facts.extend(values.map(|value| format!("flag: terra {command} {flag} {value}")));
        }
    }
}

/// The path and the type of every value within.
fn fields(path: &str, value: &Value, facts: &mut Facts) {
    let kind = match value {
        Value::Object(object) => {
            return object.iter().for_each(|(key, value)| fields(&format!("{path}.{key}"), value, facts));
        }
        Value::Array(items) => return items.iter().for_each(|item| fields(&format!("{path}[]"), item, facts)),
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    facts.insert(format!("field: {path} {kind}"));
}

fn all_flags(folder: &Folder) -> Facts {
    let mut facts = Facts::new();
    flags(folder, "", &mut facts);
    facts
}

fn all_fields(folder: &Folder) -> Facts {
    for (name, cells) in [("glider", "bo$2bo$3o!"), ("blinker", "3o!"), ("block", "2o$2o!"), ("cell", "o!")] {
        folder.write(&format!("{name}.rle"), cells);
    }
    folder.write("moves.jsonl", "{\"tick\":0,\"do\":\"fill\",\"x\":9,\"y\":9}");
    let mut facts = Facts::new();
    for call in CALLS {
        let command = call.split(' ').take_while(|word| word.chars().all(char::is_alphabetic));
        let command = Vec::from_iter(command).join(" ");
        for result in folder.json(call) {
            let event = result["event"].as_str().map_or(String::new(), |event| format!(" {event}"));
            fields(&format!("{command}{event} "), &result, &mut facts);
        }
    }
    for name in JSON_FILES {
        fields(&format!("{name} "), &serde_json::from_slice(&folder.read(name)).unwrap(), &mut facts);
    }
    facts
}

fn all_maps(folder: &Folder) -> Facts {
    let mut facts = Facts::new();
    for map in MAPS {
        let result = folder.json(&format!("map {map} -o land.cells --heightmap heights.r16 --json")).remove(0);
        let text = String::from_utf8(folder.read("land.cells")).unwrap();
        let rows = Vec::from_iter(text.lines().filter(|line| !line.starts_with('!'))).join("\n");
        facts.insert(format!("map: {map} has land {:08x}", crc32fast::hash(rows.as_bytes())));

        // Release 1 gave a lone cell in a corner the height of land, which was a fault.
        let mut heights = folder.read("heights.r16");
        let row = 2 * result["width"].as_u64().unwrap() as usize;
        for corner in [0, row - 2, heights.len() - row, heights.len() - 2] {
            heights[corner..corner + 2].fill(0);
        }
        facts.insert(format!("map: {map} has heights {:08x}", crc32fast::hash(&heights)));
    }
    facts
}

#[track_caller]
fn assert_kept(kind: &str, today: &Facts) {
    let released = Vec::from_iter(RELEASE_1.lines().filter(|line| line.starts_with(kind)));
    assert!(released.len() >= 2 * MAPS.len(), "the fixture is short of {kind}");
    let lost = Vec::from_iter(released.into_iter().filter(|fact| !today.contains(*fact)));
    assert!(lost.is_empty(), "release 1 had {lost:#?}");
}

#[test]
fn every_released_flag_is_there() {
    assert_kept("flag:", &all_flags(&Folder::new()));
}

#[test]
fn every_released_json_field_is_there_with_its_type() {
    assert_kept("field:", &all_fields(&Folder::new()));
}

#[test]
fn released_seeds_keep_their_land_and_their_heights() {
    assert_kept("map:", &all_maps(&Folder::new()));
}

#[test]
#[ignore = "needs a release's binary"]
fn record_a_release() {
    let folder = Folder::for_program(env::var_os("TERRA_RELEASE").unwrap().into());
    let facts = [all_flags, all_fields, all_maps].map(|observe| observe(&folder));
    assert!(facts.iter().all(|facts| !facts.is_empty()));
    let lines = facts.iter().flatten().map(|fact| format!("{fact}\n"));
    fs::write(env::var_os("RECORD_TO").unwrap(), String::from_iter(lines)).unwrap();
}
