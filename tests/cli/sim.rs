//! `terra sim`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Folder;

const EARTH: &[u8] = include_bytes!("../../crates/world/assets/earth.png");

/// A folder with `land.cells`: a square of land, 40 cells a side.
fn with_land() -> Folder {
    let folder = Folder::new();
    folder.write("land.cells", format!("{}\n", "O".repeat(40)).repeat(40));
    folder
}

const IN_SANDBOX: &str = "sim --mode sandbox --map land.cells --no-settlers --script script.jsonl --json";

#[test]
fn a_recorded_game_replays_to_the_same_result() {
    let folder = Folder::new();
    let played = folder.json("sim --seed 1 --bot expert --record game.jsonl --json");
    assert_eq!((&played[0]["seed"], &played[0]["outcome"]), (&json!(1), &json!("won")));
    assert!(played[0]["settlements"]["city"].as_u64() >= Some(5));
    assert_eq!(folder.json("sim --seed 1 --script game.jsonl --json"), played);
}

#[test]
fn a_save_goes_on_where_it_stopped_in_its_own_mode() {
    let folder = Folder::new();
    folder.run("sim --seed 4 --difficulty harsh --bot novice --ticks 2000 --save half.terra");
    let whole = folder.json("sim --seed 4 --difficulty harsh --bot novice --ticks 5000 --json");
    assert_eq!(folder.json("sim --map half.terra --mode sandbox --bot novice --ticks 3000 --json"), whole);
    assert_eq!((&whole[0]["ticks"], &whole[0]["outcome"]), (&json!(5000), &json!("running")));
}

#[test]
fn games_print_in_order_and_alike_on_any_number_of_threads() {
    let folder = Folder::new();
    let run = |threads| {
        let mut command = folder.command("sim --seed 5 --games 20 --ticks 400 --events --json");
        command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    };
    assert_eq!(run("1"), run("3"));
    let results = folder.json("sim --seed 5 --games 20 --ticks 400 --json");
    assert!(results.iter().map(|result| result["seed"].as_u64().unwrap()).eq(5..25));
    assert_eq!(results[2..3], folder.json("sim --seed 7 --ticks 400 --json"));
}

#[test]
fn a_picture_can_be_played() {
    let folder = Folder::new();
    folder.write("earth.jpg", EARTH);
    let result = folder.json("sim --map earth.jpg --ticks 900 --state state.json --json");
    assert!(result[0]["settlements"]["hamlet"].as_u64() > Some(0));
    let state: Value = serde_json::from_slice(&folder.read("state.json")).unwrap();
    assert_eq!((state["land"].as_array().unwrap().len(), state["land"][0].as_str().unwrap().len()), (512, 1024));
}

#[test]
fn events_and_state_tell_what_a_script_did() {
    let folder = with_land();
    let script = r#"{"tick":0,"do":"found","x":5,"y":6}
        {"tick":0,"do":"plague","x":5,"y":6}
        {"tick":3,"do":"earthquake","x":5,"y":6,"radius":2}
        {"tick":4,"do":"famine","x":30,"y":1,"radius":0}
        {"tick":5,"do":"found","x":99,"y":0}"#;
    folder.write("script.jsonl", script);
    let lines = folder.json(&format!("{IN_SANDBOX} --ticks 40 --events --state state.json"));
    let name = &lines[0]["name"];
    let expected = [
        json!({"tick": 0, "event": "founded", "x": 5, "y": 6, "name": name, "tier": "hamlet"}),
        json!({"tick": 0, "event": "crisis", "x": 5, "y": 6, "crisis": "plague"}),
        json!({"tick": 3, "event": "power", "x": 5, "y": 6, "power": "earthquake"}),
        json!({"tick": 3, "event": "cured", "x": 5, "y": 6, "name": name}),
        json!({"tick": 4, "event": "crisis", "x": 30, "y": 1, "crisis": "famine"}),
        json!({"tick": 5, "event": "refused", "x": 99, "y": 0, "why": "that is off the map"}),
    ];
    assert_eq!(lines[..lines.len() - 1], expected);
    let state: Value = serde_json::from_slice(&folder.read("state.json")).unwrap();
    assert_eq!((&state["tick"], &state["land"][6]), (&json!(40), &json!("O".repeat(40))));
    assert_eq!(state["crisis"][1], format!("{}f{}", ".".repeat(30), ".".repeat(9)));
    assert_eq!((&state["settlements"][0]["name"], &state["settlements"][0]["plague"]), (name, &json!(false)));
}

#[test]
fn every_sandbox_command_is_recorded_as_it_was_written() {
    let folder = with_land();
    let rests = [
        r#""found","x":9,"y":9"#,
        r#""rename","x":9,"y":9,"text":"\"A&B\" Île""#,
        r#""label","x":1,"y":1,"text":"North""#,
        r#""remove","x":1,"y":1"#,
        r#""drought","x":9,"y":9,"radius":3"#,
        r#""erase","x":25,"y":25,"radius":10"#,
        r#""eater","x":24,"y":24"#,
        r#""fill","x":25,"y":25"#,
        r#""paint","x":2,"y":2"#,
        r#""storm","x":20,"y":20,"rule":"B3/S23""#,
        r#""law","x":30,"y":5,"radius":4,"rule":"B36/S125""#,
        r#""fertilise","x":5,"y":30,"radius":2,"fertility":200"#,
        r#""label","x":9,"y":9,"text":"South""#,
        r#""remove-label","x":9,"y":9"#,
        r#""remove-settlement","x":9,"y":9"#,
        r#""erosion","on":false"#,
        r#""erode""#,
        r#""terrain-rule","rule":"B678/S345678""#,
        r#""settlers","on":true"#,
        r#""survey""#,
        r#""erase","x":20,"y":20,"radius":40"#,
        r#""gun","x":24,"y":11,"heading":"south-east","storm":"uplift""#,
        r#""glider","x":5,"y":34,"heading":"north-west","storm":"flood""#,
    ];
    let script: String = rests.iter().map(|rest| format!("{{\"tick\":2,\"do\":{rest}}}\n")).collect();
    folder.write("script.jsonl", &script);
    folder.run(&format!("{IN_SANDBOX} --ticks 9 --record again.jsonl"));
    assert_eq!(String::from_utf8(folder.read("again.jsonl")).unwrap(), script);
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let folder = with_land();
    let result = |script: &[u8]| {
        folder.write("script.jsonl", script);
        folder.json(&format!("{IN_SANDBOX} --ticks 20"))
    };
    let (first, second) = (r#"{"tick":1,"do":"found","x":5,"y":6}"#, r#"{"tick":9,"do":"volcano","x":20,"y":6}"#);
    let clean = format!("{first}\n{second}\n");
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        format!("\u{feff}# notes\r\n{second} \r\n\r\n{first}"),
        clean.replace('\n', "\r"),
        clean.replace(":6", ":6.0"),
    ];
    assert_ne!(result(clean.as_bytes()), result(b""));
    for form in forms.iter().map(String::as_bytes).chain([&utf16[..]]) {
        assert_eq!(result(form), result(clean.as_bytes()));
    }
}

#[test]
fn a_bad_script_names_its_file_line_and_cause_and_writes_nothing() {
    let folder = with_land();
    folder.write("old.terra", "kept");
    let cases = [
        (r#"{"tick":0,"do":"meteor","x":1,"y":1}"#, "no command \"meteor\""),
        (r#"{"tick":0,"do":"paint","x":1}"#, "missing field `y`"),
        (r#"{"tick":-1,"do":"paint","x":1,"y":1}"#, r#""tick" is -1"#),
        (r#"{"tick":0,"do":"paint","x":"n/a","y":1}"#, r#""x" is "n/a""#),
        (r#"{"tick":0,"do":"paint","x":1,"y":1.5}"#, r#""y" is 1.5"#),
        (r#"{"tick":0,"do":"paint","x":1,"y":1,"raduis":2}"#, "raduis"),
        (r#"{"tick":0,"do":"storm","x":1,"y":1}"#, "needs a \"rule\""),
        (r#"{"tick":0,"do":"storm","x":1,"y":1,"rule":"B39/S23"}"#, "B39/S23"),
        (r#"{"do":"erode"}"#, "missing field `tick`"),
        (r#"{"tick":0,"do":"erosion"}"#, "true or false"),
        (r#"{"tick":0,"do":"fertilise","x":1,"y":1,"fertility":300}"#, "from 0 to 255"),
        (r#"{"tick":0,"do":"gun","x":1,"y":1,"heading":"up","storm":"flood"}"#, "not one of south-east"),
        (r#"{"tick":0,"do":"#, "a line is like"),
    ];
    for (line, cause) in cases {
        folder.write("script.jsonl", format!("\n{line}\n"));
        let message = folder.fail(1, &format!("{IN_SANDBOX} --ticks 9 --save old.terra"));
        assert!(message.contains("script.jsonl: line 2") && message.contains(cause), "{message}");
    }
    assert_eq!(folder.read("old.terra"), b"kept");
}

#[test]
fn wrong_calls_exit_2_and_bad_files_exit_1() {
    let folder = with_land();
    let wrong = [
        "--mode sandbox",
        "--bot nobody",
        "--games 0",
        "--games 2 --save a.terra",
        "--audio a.mp3",
        "--save a --state a",
    ];
    wrong.iter().for_each(|flags| drop(folder.fail(2, &format!("sim {flags}"))));
    assert!(folder.fail(2, "sim --seed 18446744073709551615 --games 2").contains("last seed"));
    assert!(folder.fail(1, "sim --map land.cells").contains("cannot be played on land.cells"));
    folder.run("sim --ticks 1 --save whole.terra");
    folder.write("cut.terra", &folder.read("whole.terra")[..500]);
    assert!(folder.fail(1, "sim --map cut.terra").contains("cut short"));
    assert!(folder.fail(1, "sim --ticks 1 --save nowhere/a.terra").contains("nowhere/a.terra"));
}

#[test]
fn a_run_renders_its_sound_and_its_history() {
    let folder = Folder::new();
    folder.run("sim --ticks 300 --audio run.wav --timelapse run.gif");
    let (sound, animation) = (folder.read("run.wav"), folder.read("run.gif"));
    assert!(sound.starts_with(b"RIFF") && sound.len() > 5 * 44_100 * 2);
    assert!(animation.starts_with(b"GIF89a"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    let mut child =
        folder.command("sim --events --games 1000").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_game_of_peoples_is_recorded_with_its_events_and_its_state_joins_up() {
    let folder = Folder::new();
    let flags = "sim --game peoples --seed 1 --ticks 20000 --events --json";
    let played = folder.json(&format!("{flags} --bot expert --record game.jsonl --state state.json"));
    assert_eq!(folder.json(&format!("{flags} --script game.jsonl")), played);
    let promised = [
        ("offer", &["sites"][..]),
        ("linked", &["from", "to"]),
        ("people", &["name"]),
        ("joined", &["name", "people"]),
        ("customs", &["people", "choices"]),
        ("custom", &["people", "custom"]),
    ];
    for (name, fields) in promised {
        let event = played.iter().find(|event| event["event"] == name).unwrap_or_else(|| panic!("no {name}"));
        assert!(fields.iter().all(|&field| !event[field].is_null()), "{event}");
    }
    let state: Value = serde_json::from_slice(&folder.read("state.json")).unwrap();
    let [towns, links, peoples] = ["settlements", "links", "peoples"].map(|list| state[list].as_array().unwrap());
    let place = |id: &Value| towns.iter().find(|town| town["id"] == *id).map(|town| json!([town["x"], town["y"]]));
    for link in links {
        let cells = link["cells"].as_array().unwrap();
        assert_eq!((cells.first().cloned(), cells.last().cloned()), (place(&link["from"]), place(&link["to"])));
        assert!(link["open"].is_boolean() && (link["kind"] == "road" || link["kind"] == "ferry"));
    }
    let is_known = |name: &Value| name.is_null() || peoples.iter().any(|people| people["name"] == *name);
    assert!(towns.iter().all(|town| town["good"].is_string() && is_known(&town["people"])));
    assert!(!links.is_empty() && peoples[0]["custom"].is_string() && state["claimed"].as_u64() > Some(1_000));
}

#[test]
fn classic_is_played_unless_peoples_is_asked_for_and_a_save_keeps_its_own_game() {
    let folder = Folder::new();
    let has_links = |flags: &str| {
        folder.run(&format!("sim {flags} --ticks 60 --state state.json --save game.terra"));
        serde_json::from_slice::<Value>(&folder.read("state.json")).unwrap()["links"].is_array()
    };
    assert!(!has_links("--seed 1") && !has_links("--map game.terra --game peoples"));
    assert!(has_links("--game peoples --mode sandbox --scenario archipelago") && has_links("--map game.terra"));
}
