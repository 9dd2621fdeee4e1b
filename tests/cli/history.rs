//! `terra map` and scripts, for histories and the files for a table. What these hold is tested in `crates/atlas`.

use serde_json::Value;

use crate::support::Folder;

fn json(folder: &Folder, name: &str) -> Value {
    serde_json::from_slice(&folder.read(name)).unwrap()
}

#[test]
fn years_are_counted_in_the_result_and_a_save_has_them_all() {
    let folder = Folder::new();
    let result = folder.json("map --seed 7 --years 300 -o late.terra -o late.json -o a.md -o a.csv --json").remove(0);
    assert_eq!(result["settlements"], json(&folder, "late.json")["settlements"].as_array().unwrap().len());
    folder.run("map --seed 7 --years 100 -o early.terra -o early.json");
    folder.run("map late.terra --as-of 100 -o rewound.json");
    folder.run("map early.terra --years 200 -o resumed.json");
    assert!(json(&folder, "rewound.json") == json(&folder, "early.json"));
    assert!(json(&folder, "resumed.json") == json(&folder, "late.json"));
    assert!(folder.fail(1, "map late.terra --as-of 301 --json").contains("ends in year 300"));
    assert!(folder.fail(2, "map --years 5001 --json").contains("5000"));
}

#[test]
fn names_come_from_a_set_or_a_file_which_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("mine.csv", "\u{feff}Avalon\r\n\r\n");
    folder.run("map --years 5 --names mine.csv -o a.json");
    assert_eq!(json(&folder, "a.json")["settlements"][0]["name"], "Avalon");
    folder.fail(2, "map --years 5 --names mine.csv -o mine.csv");
    folder.run("map --names Norse -o a.json");
    assert!(!json(&folder, "a.json")["landmarks"].as_array().unwrap().is_empty());
    folder.write("empty.txt", "\n");
    assert!(folder.fail(1, "map --names empty.txt --json").contains("empty.txt: it has no names"));
    assert!(folder.fail(2, "map --names klingon --json").contains("polynesian"));
}

#[test]
fn a_grid_s_pixels_are_printed_and_bad_paper_writes_nothing() {
    let folder = Folder::new();
    assert!(folder.fail(2, "map --paper A9 -o a.pdf").contains("A0 to A6"));
    assert!(folder.fail(1, "map --paper A6 --margin 60 -o a.pdf -o a.md").contains("margin"));
    assert_eq!(folder.names(), [""; 0]);
    assert_eq!(folder.json("map --grid hex-flat --grid-numbers --scale 2 -o a.png --json")[0]["grid_pixels"], 12.0);
    assert!(folder.run("map --grid square --scale 2 -o a.dd2vtt").contains("12 pixels"));
    folder.run("map --heightmap a.raw --heightmap a.r16");
    assert!(folder.read("a.raw") == folder.read("a.r16"));
}

#[test]
fn a_title_that_cannot_be_lettered_is_named_in_a_warning() {
    assert!(Folder::new().fail(0, "map --scale 2 --title A\u{378}B -o a.png").contains("A\u{378}B"));
}

#[test]
fn every_edit_of_a_history_can_be_scripted_and_recorded() {
    let folder = Folder::new();
    folder.run("map --seed 7 --years 300 -o before.terra -o before.json");
    let map = json(&folder, "before.json");
    let [first, second] = [0, 1].map(|index| &map["settlements"][index]).map(|town| (&town["x"], &town["y"]));
    let (road, people, sea) = (&map["links"][0]["cells"], &map["peoples"][0]["name"], &map["landmarks"][0]["name"]);
    let script = [
        serde_json::json!({ "do": "remove-road", "x": road[5][0], "y": road[5][1] }),
        serde_json::json!({ "do": "road", "x": first.0, "y": first.1, "through": [[second.0, second.1]] }),
        serde_json::json!({ "do": "tier", "x": first.0, "y": first.1, "tier": "city" }),
        serde_json::json!({ "do": "claim", "x": second.0, "y": second.1, "radius": 4, "people": people }),
        serde_json::json!({ "do": "form-people", "x": first.0, "y": first.1 }),
        serde_json::json!({ "do": "move", "x": first.0, "y": first.1, "through": [road[5]] }),
        serde_json::json!({ "do": "change-name", "name": sea, "text": "Deep" }),
        serde_json::json!({ "do": "remove-name", "name": "Deep" }),
        serde_json::json!({ "do": "name-landmarks" }),
    ];
    let script = script.map(|mut line| {
        line["tick"] = (300 * 120).into();
        line
    });
    folder.write("edits.jsonl", String::from_iter(script.iter().map(|line| format!("{line}\n"))));
    let events = folder.run("sim --map before.terra --script edits.jsonl --record again.jsonl --ticks 1 --events");
    assert!(!events.contains("refused"), "{events}");
    let recorded = String::from_utf8(folder.read("again.jsonl")).unwrap();
    assert_eq!(Vec::from_iter(recorded.lines().filter_map(|line| line.parse::<Value>().ok())), script);
}
