//! What every command does with its outputs. A call here that asks for endless work would hang if it were begun.

use std::fs::{self, File};
use std::io;

use serde_json::Value;

use crate::support::Folder;

const ENDLESS_SIM: &str = "sim --mode sandbox --ticks 1e15";
const ENDLESS_MAP: &str = "map --size 2000 --settle 1e7";
const ENDLESS_LIFE: &str = "life run r.rle --rule B34/S34:T999,999 --gens 1e15";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("r.rle", "b2o$2o$bo!");
    folder
}

/// Runs with nobody reading standard output, and returns the exit code and standard error.
fn into_closed_pipe(folder: &Folder, arguments: &str) -> (Option<i32>, String) {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let output = folder.command(arguments).stdout(writer).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_costs_no_file() {
    for (call, name) in [
        ("sim --seed 7 --bot expert --ticks 20000 --events --save", "a.terra"),
        ("sim --ticks 60 --audio - --state", "a.json"),
        ("map -o - -o", "a.terra"),
        ("life run r.rle --gens 1000 -o - -o", "a.mc"),
    ] {
        let [piped, read] = [folder(), folder()];
        let call = format!("{call} {name}");
        let (code, message) = into_closed_pipe(&piped, &call);
        assert!(code == Some(0) && !message.contains("error"), "{call}: {message}");
        read.fail(0, &call);
        assert_eq!(piped.read(name), read.read(name), "{call}");
    }
}

#[test]
fn a_closed_pipe_does_not_hide_that_a_run_stopped_short() {
    let folder = folder();
    folder.run("life soup --size 64 --rule B2/S -o seeds.rle");
    let (code, message) = into_closed_pipe(&folder, "life run seeds.rle --gens 1e6 --memory 1 -o a.png");
    let kept = folder.names().remove(0);
    assert!(code == Some(1) && kept.starts_with("a.gen") && kept.ends_with(".mc"), "{kept}: {message}");
    assert!(message.contains(&kept), "{message}");
}

#[test]
fn an_output_that_cannot_hold_the_pattern_costs_neither_the_others_nor_the_run() {
    let folder = folder();
    folder.run("life run r.rle --gens 1e6 -o right.mc");
    assert!(folder.fail(1, "life run r.rle --gens 1e6 -o ash.cells -o ash.mc").contains("cannot write ash.cells"));
    assert_eq!(folder.names(), ["ash.mc", "r.rle", "right.mc"]);
    assert_eq!(folder.read("ash.mc"), folder.read("right.mc"));

    for kept in ["ash.gen1000000.mc", "ash.gen1000000-2.mc"] {
        assert!(folder.fail(1, "life run r.rle --gens 1e6 -o ash.cells").contains(kept));
        assert_eq!(folder.read(kept), folder.read("right.mc"));
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let folder = folder();
    fs::create_dir(folder.path("folder.gif")).unwrap();
    fs::create_dir(folder.path("folder.png")).unwrap();
    for name in ["locked.gif", "locked.png"] {
        folder.write(name, "old");
        let mut permissions = fs::metadata(folder.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path(name), permissions).unwrap();
    }
    let before = folder.names();
    let too_long = "n".repeat(300);
    let places = [("lost/a", "no folder lost"), ("folder", "regular file"), ("locked", "read-only"), (&too_long, "")];
    let calls = [
        (ENDLESS_SIM, "--save", "gif"),
        (ENDLESS_SIM, "--record", "gif"),
        (ENDLESS_SIM, "--state", "gif"),
        (ENDLESS_SIM, "--timelapse", "gif"),
        (ENDLESS_MAP, "-o", "png"),
        (ENDLESS_MAP, "--mask", "png"),
        (ENDLESS_MAP, "--heightmap", "png"),
        (ENDLESS_LIFE, "-o", "gif"),
        ("life soup --size 32768", "-o", "png"),
    ];
    for (call, flag, extension) in calls {
        for (name, cause) in places {
            let message = folder.fail(1, &format!("{call} {flag} {name}.{extension}"));
            assert!(message.contains(&format!("cannot write {name}")) && message.contains(cause), "{message}");
        }
    }
    assert_eq!(folder.names(), before);
}

#[test]
fn a_limit_on_an_output_is_met_before_the_work() {
    let folder = folder();
    assert!(folder.fail(1, &format!("{ENDLESS_MAP} --scale 17 -o a.png")).contains("from 1 to 16"));
    assert!(folder.fail(1, &format!("{ENDLESS_SIM} --audio a.wav")).contains("1296000 ticks"));
    assert_eq!(folder.names(), ["r.rle"]);
}

#[test]
fn an_input_is_replaced_only_by_a_later_version_of_itself() {
    let folder = folder();
    folder.run("sim --ticks 10 --save g.terra");
    folder.run("map -o land.cells --mask a-tiles.png");
    folder.write("moves.jsonl", "# nothing\n");
    folder.write("pattern.png", "3o!");
    let contents = || folder.names().iter().map(|name| folder.read(name)).collect::<Vec<_>>();
    let before = contents();
    for call in [
        "sim --ticks 1 --map g.terra --state g.terra",
        "sim --ticks 1 --map g.terra --record ./g.terra",
        "sim --ticks 1 --map land.cells --save land.cells",
        "sim --ticks 1 --script moves.jsonl --save moves.jsonl",
        "map a-tiles.png -o a-tiles.png",
        "map a-tiles.png --heightmap a-tiles.png",
        "map a-tiles.png -o a.tmx",
        "life run pattern.png --gens 1 -o pattern.png",
    ] {
        assert!(folder.fail(2, call).contains("is also an input"), "{call}");
    }
    let mut redirected = folder.command("sim --ticks 1 --map - --state g.terra");
    assert_eq!(redirected.stdin(File::open(folder.path("g.terra")).unwrap()).output().unwrap().status.code(), Some(2));
    assert_eq!(contents(), before);

    folder.run("sim --ticks 5 --map g.terra --save g.terra --script moves.jsonl --record moves.jsonl");
    assert_eq!(folder.json("sim --map g.terra --ticks 0 --json")[0]["ticks"], 15);
    folder.run("map land.cells --size 20 -o land.cells");
    assert_eq!(folder.json("map land.cells --json")[0]["width"], 20);
    folder.run("life run r.rle --gens 1 -o r.rle -o ./r.rle");
    assert_eq!(folder.json("life run r.rle --gens 0 --json")[0]["population"], "6");
}

#[test]
fn two_outputs_cannot_share_a_place_however_it_is_spelled() {
    let folder = folder();
    fs::create_dir(folder.path("sub")).unwrap();
    let mut calls = vec![
        "sim --ticks 1 --save a.terra --state ./a.terra",
        "sim --ticks 1 --save a.terra --record sub/../a.terra",
        "sim --ticks 1 --save - --state -",
        "map -o a.png --mask sub/../a.png",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.rle", folder.path("link.png")).unwrap();
        calls.extend(["sim --ticks 1 --save a.rle --state link.png", "life run r.rle --gens 1 -o a.rle -o link.png"]);
    }
    let before = folder.names();
    for call in calls {
        assert!(folder.fail(2, call).contains("two outputs"), "{call}");
    }
    assert_eq!(folder.names(), before);
}

#[test]
fn a_dash_is_standard_output_and_moves_the_result_to_standard_error() {
    for (call, name) in [
        ("sim --ticks 200 --json --state", "a.json"),
        ("sim --ticks 200 --json --save", "a.terra"),
        ("sim --ticks 20 --json --audio", "a.wav"),
        ("map --json -o", "a.cells"),
        ("map --json --mask", "a.png"),
        ("life run r.rle --gens 9 --json -o", "a.rle"),
        ("life soup --size 9 --json -o", "a.rle"),
    ] {
        let folder = folder();
        let piped = folder.command(&format!("{call} -")).output().unwrap();
        assert_eq!(folder.names(), ["r.rle"], "{call}");
        let result = folder.json(&format!("{call} {name}")).remove(0);
        assert!(piped.status.success() && piped.stdout == folder.read(name), "{call}");
        assert_eq!(serde_json::from_slice::<Value>(&piped.stderr).unwrap(), result);
    }
    assert!(folder().fail(2, "map --heightmap -").contains("two files"));
    assert!(folder().fail(2, "sim --map - --script -").contains("standard input"));
}
