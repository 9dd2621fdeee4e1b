//! `terra life identify`, `census`, `search`, `merge` and `explore`, and patterns through pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Folder;

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("r.rle", "b2o$2o$bo!");
    folder.write("gun.rle", GUN);
    folder
}

fn fields(answer: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| answer[name].clone()).collect()
}

#[test]
fn identify_and_census_answer_for_each_file_and_apgcode() {
    let answers = folder().json("life identify r.rle gun.rle xp2_7 --json");
    let names =
        ["file", "kind", "behaviour", "lifespan", "emits", "emit_period", "heat", "volatility", "mod", "min_rule"];
    let found: Vec<_> = answers.iter().map(|answer| fields(answer, &names)).collect();
    let expected = [
        json!(["r.rle", "unknown", "settles", "1103", null, null, null, null, null, null]),
        json!(["gun.rle", "unknown", "gun", null, ["xq4_153"], 30, null, null, null, null]),
        json!(["xp2_7", "oscillator", null, null, null, null, 4.0, 0.8, 1, "B3i/S2i"]),
    ];
    assert_eq!(found, expected);
    let censuses = folder().json("life census r.rle gun.rle --json");
    assert_eq!(fields(&censuses[0], &["settled", "lifespan"]), json!([true, "1103"]));
    assert_eq!(censuses[0]["objects"][0], json!({"apgcode": "xs4_33", "name": "block", "count": 8}));
    assert_eq!(fields(&censuses[1], &["settled", "lifespan", "behaviour"]), json!([false, null, "gun"]));
}

#[test]
fn a_bad_input_among_several_does_not_cost_the_others() {
    let output = folder().command("life identify xs4_33 missing.rle xs4_252").output().unwrap();
    let (answers, errors) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(answers.contains("(block)") && answers.contains("(tub)"), "{answers}");
    assert!(errors.contains("cannot read missing.rle") && errors.contains("1 of 3"), "{errors}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn each_finds_every_pattern_in_a_text_however_it_was_saved() {
    let text = "#N First\nx = 3, y = 1\n3o!\nSome prose.\n[code]x = 2, y = 2, rule = B36/S23\n2o$\n2o![/code]\n\n\
        xq4_153\nxs4_252\n!Name: Beehive\n.OO.\nO..O\n.OO.\n!Name: Boat\nOO.\nO.O\n.O.\n#Life 1.06\n0 0\n1 0\n2 0\n";
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let expected = ["xp2_7", "xs4_33", "xq4_153", "xs4_252", "xs6_696", "xs5_253", "xp2_7"];
    for bytes in [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16] {
        let folder = Folder::new();
        folder.write("all.txt", bytes);
        for source in ["all.txt", "-"] {
            let mut command = folder.command(&format!("life identify --each --json {source}"));
            let output = command.stdin(std::fs::File::open(folder.path("all.txt")).unwrap()).output().unwrap();
            let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap);
            assert_eq!(answers.map(|answer| answer["apgcode"].clone()).collect::<Vec<_>>(), expected);
            assert!(String::from_utf8(output.stderr).unwrap().contains("line 4 is no part of a pattern"));
        }
    }
}

#[test]
fn a_stream_is_answered_before_it_ends() {
    let folder = Folder::new();
    let mut child =
        folder.command("life census --each - --json").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for index in 0..2 {
        let soup = folder.run(&format!("life soup --root a --index {index} --symmetry D2_+1"));
        input.write_all(soup.as_bytes()).unwrap();
        let census: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        let counts = census["objects"].as_array().unwrap().iter();
        let counts: Value = counts.map(|each| (each["apgcode"].as_str().unwrap(), each["count"].clone())).collect();
        let search = folder.json(&format!("life search --root a --first {index} --soups 1 --symmetry D2_+1 --json"));
        assert_eq!(counts, search[0]["census"]);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn run_prints_a_series_and_runs_to_a_generation() {
    let folder = folder();
    let series = |call: &str| -> Vec<_> {
        folder.json(call).iter().map(|line| fields(line, &["generation", "population"])).collect()
    };
    let expected = [json!(["0", "5"]), json!(["2", "7"]), json!(["4", "8"]), json!(["5", "9"])];
    assert_eq!(series("life run r.rle --gens 5 --every 2 --json -o five.rle -o five.gif --frames 4"), expected);
    assert_eq!(series("life run r.rle --gens 4 --every 2 --json"), expected[..3]);
    assert_eq!(series("life run five.rle --to 1103 --json"), [json!(["1103", "116"])]);
    assert!(folder.fail(1, "life run five.rle --to 4").contains("at generation 5 already"));
    folder.fail(2, "life run r.rle --to 4 --gens 4");
    folder.fail(2, "life run r.rle --gens 4 --every 0");
}

#[test]
fn a_search_is_the_same_however_it_is_shared_out() {
    let folder = Folder::new();
    let search = "life search --root terra_shared_ --json";
    let whole = folder.run(&format!("{search} --soups 128 --threads 1 --haul whole.json"));
    // As apgsearch 5.2 counts them.
    let result: Value = serde_json::from_str(&whole).unwrap();
    assert_eq!(fields(&result["census"], &["xs4_33", "xp2_7", "xq4_153"]), json!([1009, 921, 286]));
    assert_eq!(fields(&result, &["soups", "unsettled"]), json!([128, []]));
    assert_eq!(folder.run(&format!("{search} --soups 128 --threads 3")), whole);

    folder.write("a.json", "");
    folder.run(&format!("{search} --soups 50 --haul a.json"));
    folder.run(&format!("{search} --soups 78 --first 50 --haul b.json"));
    assert_eq!(folder.run("life merge b.json a.json -o sum.json --json"), whole);
    assert_eq!(folder.run("life search --soups 128 --haul a.json --json"), whole);
    assert!(folder.read("sum.json") == folder.read("whole.json") && folder.read("a.json") == folder.read("whole.json"));
}

#[test]
fn what_cannot_be_searched_or_merged_is_refused_and_no_haul_is_harmed() {
    let folder = folder();
    folder.run("life search --soups 3 --haul a.json");
    folder.run("life search --soups 3 --first 3 --rule HighLife --haul b.json");
    let before = (folder.read("a.json"), folder.read("r.rle"), folder.names());
    let cases = [
        (1, "life merge a.json a.json -o c.json", "both have soup 0"),
        (1, "life merge a.json b.json -o a.json", "the rule `B3/S23`, and the other `B36/S23`"),
        (1, "life search --soups 9 --root other --haul a.json", "another search"),
        (1, "life search --soups 9 --haul r.rle", "r.rle is not a haul"),
        (1, "life search --soups 1e9 --rule Seeds --haul c.json", "B2/S is explosive"),
        (2, "life search --soups 9 --symmetry C5", "the symmetries are C1, C2_1"),
        (2, "life search --soups 9 --rule Life:T9,9", "unbounded plane"),
        (2, "life search --soups 2^63 --first 2^63", "less than 2^64"),
    ];
    for (code, call, complaint) in cases {
        let message = folder.fail(code, call);
        assert!(message.contains(complaint), "{call}: {message}");
    }
    assert!((folder.read("a.json"), folder.read("r.rle"), folder.names()) == before);
}

#[test]
fn explore_switches_a_transition() {
    let folder = Folder::new();
    let blinker = folder.json("life explore xp2_7 --json").remove(0);
    assert_eq!(blinker["needs"], json!(["B3i", "S2i"]));
    let switched = |transition: &str| {
        folder.json(&format!("life explore xp2_7 --soups 60 --json --switch {transition}")).remove(0)["switched"]
            .clone()
    };
    assert_eq!(fields(&switched("s8"), &["rule", "unchanged"]), json!(["B3/S238", true]));
    let without = switched("S2i");
    assert_eq!((&without["unchanged"], &without["pattern"]["kind"]), (&json!(false), &json!("empty")));
    let blinkers = without["census"].as_array().unwrap().iter().find(|change| change["name"] == "blinker").unwrap();
    assert!(blinkers["before"].as_f64().unwrap() > 3.0 && blinkers["after"] == 0.0);
    assert!(folder.fail(2, "life explore xp2_7 --switch B2").contains("B2a, B2c"));
}
