//! `terra levels`, and `terra sim` on a level.

use serde_json::{Value, json};

use crate::support::Folder;

/// A folder with `dry.toml` and `neck.toml`: the examples in the manual.
fn with_levels() -> Folder {
    let page = include_str!("../../docs/levels.md").replace("\r\n", "\n");
    let folder = Folder::new();
    for (name, rest) in ["dry.toml", "neck.toml"].into_iter().zip(page.split("```toml\n").skip(1)) {
        folder.write(name, rest.split("```").next().unwrap());
    }
    folder
}

#[test]
fn the_manual_s_level_is_won_by_one_wave_between_its_droughts() {
    let folder = with_levels();
    let stars = |tick: u32, x: u32| {
        folder.write("moves.jsonl", json!({"tick": tick, "do": "tsunami", "x": x, "y": 54}).to_string());
        folder.json("sim --level dry.toml --script moves.jsonl --json").remove(0)["stars"].take()
    };
    assert_eq!([stars(610, 96), stars(610, 84), stars(490, 96)], [3, 0, 0]);
    folder.run("sim --level dry.toml --ticks 0 --save dry.terra");
    assert_eq!(folder.json("sim --map dry.terra --json"), folder.json("sim --level dry.toml --json"));
}

#[test]
fn a_level_is_a_name_or_a_file_and_a_bad_one_names_its_line() {
    let folder = with_levels();
    assert_eq!(folder.run("sim --level crater-lake --ticks 99"), folder.run("sim --scenario crater-lake --ticks 99"));
    assert!(folder.fail(1, "sim --level atlantis").contains("no file atlantis, nor such a built-in level"));
    folder.fail(2, "sim --level dry.toml --scenario island");
    let level = folder.read("dry.toml");
    assert!(!folder.command("sim --level dry.toml --state dry.toml").output().unwrap().status.success());
    assert_eq!(folder.read("dry.toml"), level);
    folder.write("dry.toml", String::from_utf8(level).unwrap().replace("cap = 30", "cap = 0"));
    let message = folder.fail(1, "sim --level dry.toml");
    assert!(include_str!("../../docs/levels.md").contains(message.trim()), "{message}");
}

#[test]
fn the_manual_s_puzzle_runs_after_its_last_command_and_always_ends() {
    let folder = with_levels();
    let result = |flags: &str| folder.json(&format!("sim --level neck.toml --json {flags}")).remove(0);
    let (solved, idle) = (result("--solution --record found.jsonl"), result(""));
    assert_eq!((&solved["outcome"], &solved["stars"], &solved["ticks"]), (&json!("won"), &json!(1), &json!(480)));
    assert_eq!(
        (&idle["outcome"], &idle["stars"], &idle["why"]),
        (&json!("lost"), &json!(0), &json!("Lato was harmed."))
    );
    folder.write("late.jsonl", json!({"tick": 9000, "do": "erase", "x": 39, "y": 20}).to_string());
    assert_eq!([result("--script late.jsonl"), result("--script found.jsonl")], [solved.clone(), solved]);
    assert_ne!(result("--bot random")["hash"], idle["hash"]);

    folder.write(
        "twice.jsonl",
        [39, 10].map(|x| json!({"tick": 0, "do": "erase", "x": x, "y": 20}).to_string()).join("\n"),
    );
    let events = folder.json("sim --level neck.toml --script twice.jsonl --events --json");
    let refused = events.iter().filter(|event| event["event"] == "refused");
    assert_eq!(Vec::from_iter(refused.map(|event| &event["x"])), [10]);
}

#[test]
fn every_listed_level_can_be_named_and_its_text_is_the_same_level() {
    let folder = Folder::new();
    let (listed, in_words) = (folder.json("levels --json"), folder.run("levels"));
    assert_eq!(listed[0], json!({"name": "landfall", "title": "Landfall", "kind": "island"}));
    assert_eq!(in_words.lines().count(), listed.len());
    let of_kind = |kind: &'static str| listed.iter().filter(move |level| level["kind"] == kind);
    for level in of_kind("island").take(1).chain(of_kind("puzzle")) {
        let name = level["name"].as_str().unwrap();
        folder.write("copy.toml", folder.run(&format!("levels --text {name}")));
        let solved =
            |level: &str| -> Value { folder.json(&format!("sim --level {level} --solution --json")).remove(0) };
        let own = solved(name);
        assert_eq!((&own["stars"], &own), (&json!(3), &solved("copy.toml")), "{name}");
    }
    assert!(folder.fail(2, "levels --text atlantis").contains("no such level"));
}

#[test]
fn a_solution_needs_a_level_that_has_one() {
    let folder = with_levels();
    assert!(folder.fail(1, "sim --level dry.toml --solution").contains("has no [solution]"));
    assert!(folder.fail(1, "sim --level island --solution").contains("has no [solution]"));
    folder.fail(2, "sim --solution");
    folder.fail(2, "sim --level neck.toml --solution --bot expert");
    assert_eq!(folder.json("sim --level island --ticks 1 --json")[0]["stars"], 0);
    assert!(folder.json("sim --ticks 1 --json")[0].get("stars").is_none());
}
