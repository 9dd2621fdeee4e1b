//! `terra map` and scripts, for heights, keys, climate and brushes. What these do is tested in `crates/atlas`.

use serde_json::Value;

use crate::support::{Folder, fingerprint};

const WEST_PEAK: &[u8] = include_bytes!("../../crates/atlas/tests/atlas/land-pictures/height-west-peak.png");
const WISH: &[u8] = include_bytes!("../../crates/atlas/tests/atlas/land-pictures/wish.png");
const BRUSHES: &str = r#"{"tick":0,"do":"raise","x":96,"y":54,"radius":12,"amount":40}
{"tick":0,"do":"lower","x":96,"y":54,"radius":4,"amount":50}
{"tick":0,"do":"smooth","x":80,"y":50,"radius":5}
{"tick":0,"do":"range","x":70,"y":45,"radius":6,"amount":80,"through":[[80,40],[90,40]]}
{"tick":0,"do":"plant","x":110,"y":60,"radius":6,"biome":"jungle"}
{"tick":0,"do":"spring","x":75,"y":66}
{"tick":0,"do":"river","x":105,"y":45,"through":[[115,50]]}
{"tick":0,"do":"dry-up","x":75,"y":66,"radius":1}
"#;

/// The ids of an SVG's groups.
fn groups(folder: &Folder, arguments: &str) -> Vec<String> {
    folder.run(&format!("map {arguments} -o a.svg"));
    let svg = String::from_utf8(folder.read("a.svg")).unwrap();
    svg.split("<g id=\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

/// Never change these figures: they are the land and the heights of each command.
#[test]
fn a_shape_s_seed_keeps_its_map_for_ever() {
    let folder = Folder::new();
    let sources = ["continent", "world", "coast", "fjords", "inland-sea", "atoll", "isles", "earth --relief real"];
    let prints = sources.map(|source| {
        folder.run(&format!("map {source} --seed 7 --size 256x144 -o a.cells --heightmap a.r16"));
        fingerprint(&[folder.read("a.cells"), folder.read("a.r16")].concat())
    });
    assert_eq!(
        prints,
        [0xBE6FF2DA, 0x43C206BE, 0xA361EA0C, 0xC21A4D3B, 0x721DF41A, 0xFA7B60BC, 0x55FF2E31, 0xF6AEF503]
    );
}

#[test]
fn heights_come_back_unchanged_with_or_without_their_description() {
    let folder = Folder::new();
    folder.run("map --seed 7 --heightmap h.png --heightmap h.r16");
    folder.write("bare.png", folder.read("h.png"));
    folder.write("bare.RAW", folder.read("h.r16"));
    for source in
        ["h.png --land heights", "bare.png --land heights", "h.r16", "bare.RAW --size 192x108 --sea-level 16384"]
    {
        folder.run(&format!("map {source} --heightmap again.r16"));
        assert!(folder.read("again.r16") == folder.read("h.r16"), "{source}");
    }
    assert!(folder.fail(1, "map bare.RAW --size 100x100 --json").contains("41472 bytes, but 100x100 heights"));
    // They are just as many as a square has.
    assert!(folder.fail(0, "map bare.RAW --json").contains("read as 144x144; if"));
    folder.write("cut.raw", &folder.read("h.r16")[2..]);
    assert!(folder.fail(1, "map cut.raw --json").contains("give their size"));
}

#[test]
fn a_sea_level_is_in_the_file_s_own_range() {
    let folder = Folder::new();
    folder.write("peak.png", WEST_PEAK);
    let result = folder.json("map peak.png --land heights --sea-level 51 --json").remove(0);
    assert_eq!((result["land"].as_f64().unwrap() / 192.0).round(), 39.0);
    assert!(folder.fail(1, "map peak.png --land heights --sea-level 16384 --json").contains("0 to 255"));
    assert!(folder.fail(2, "map island --sea-level 3 --json").contains("--sea-level is for a file of heights"));
}

#[test]
fn a_key_draws_its_own_coast_or_plants_another_of_its_size() {
    let folder = Folder::new();
    folder.write("wish.png", WISH);
    for source in
        ["--key wish.png", "wish.png --land key", "wish.png --key wish.png", "island --size 240x160 --key wish.png"]
    {
        assert!(groups(&folder, source).contains(&"desert".into()), "{source}");
    }
    assert!(folder.fail(1, "map island --key wish.png --json").contains("the key is 240x160 pixels"));
    folder.fail(2, "map island --size 240x160 --key wish.png -o wish.png");
    assert_eq!(folder.read("wish.png"), WISH);
}

#[test]
fn a_latitude_gives_a_climate_which_a_save_keeps() {
    let folder = Folder::new();
    assert!(!groups(&folder, "island").contains(&"ice".into()));
    assert!(groups(&folder, "island --latitude -75,-85 --wind NW -o a.terra").contains(&"ice".into()));
    assert!(groups(&folder, "a.terra").contains(&"ice".into()));
    assert!(groups(&folder, "a.terra --latitude 5,-5").contains(&"jungle".into()));
    assert!(folder.fail(2, "map --latitude 100,0 --json").contains("from -90 to 90"));
    assert!(folder.fail(2, "map --wind up --json").contains("north-east"));
    assert!(folder.fail(2, "map island --relief real --json").contains("is for earth"));
}

#[test]
fn every_brush_can_be_scripted_and_recorded() {
    let folder = Folder::new();
    folder.write("brushes.jsonl", BRUSHES);
    folder.run("map --seed 7 -o before.terra");
    let events = folder.run(
        "sim --map before.terra --script brushes.jsonl --record again.jsonl --ticks 1 --events --save after.terra",
    );
    assert!(!events.contains("refused"), "{events}");
    let lines = |text: &[u8]| {
        Vec::from_iter(String::from_utf8_lossy(text).lines().filter_map(|line| line.parse::<Value>().ok()))
    };
    assert_eq!(lines(&folder.read("again.jsonl")), lines(BRUSHES.as_bytes()));
    let groups = groups(&folder, "after.terra");
    assert!(groups.contains(&"jungle".into()) && groups.contains(&"lakes".into()));
}
