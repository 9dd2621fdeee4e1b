//! Counts, sizes, shares and names read the same in every command, and what is quoted back stays text.

use crate::support::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("r.rle", "b2o$2o$bo!");
    folder
}

/// Each call, with `@` for a value, gives the same result for every spelling as for the first.
fn assert_alike(calls: &[&str], spellings: &[&str]) {
    let folder = folder();
    for call in calls {
        let results: Vec<_> = spellings.iter().map(|value| folder.run(&call.replace('@', value))).collect();
        assert!(results.iter().all(|result| *result == results[0]), "{call}: {results:?}");
    }
}

#[test]
fn a_count_is_written_the_same_everywhere() {
    let calls = [
        "sim --ticks @",
        "sim --seed @ --ticks 1",
        "map --size 40 --settle @ -o -",
        "map --size 40 --seed @ --smooth @ --grid hex --grid-size @",
        "life run r.rle --gens @ --memory @",
        "life identify r.rle --gens @",
        "life soup --size 9 --seed @ -o a.rle",
    ];
    assert_alike(&calls, &["1000", "1,000", "1e3", "10^3", "+1000"]);
    let calls = [
        "sim --games @ --ticks 1",
        "map --size 9 --scale @ -o a.png",
        "life run r.rle --gens 9 --threads @ --frames @ -o a.gif",
    ];
    assert_alike(&calls, &["2", "2^1", "0.2e1"]);
    assert_eq!(folder().json("sim --ticks 1,000 --json")[0]["ticks"], 1000);
    for call in ["sim --ticks 1,5", "map --settle 1.5", "life run r.rle --gens 1,5", "--seed 1e20"] {
        assert!(folder().fail(2, call).contains("whole number"), "{call}");
    }
}

#[test]
fn a_size_and_a_share_are_written_the_same_everywhere() {
    assert_alike(&["map --size @", "life soup --size @ -o a.rle"], &["100x100", "100", "1e2X100", "100×100"]);
    assert_alike(&["map noise --density @", "life soup --size 99 --density @ -o a.rle"], &["0.4", "40%", ".4"]);
    let result = folder().json("map --size 100 --json").remove(0);
    assert_eq!((&result["width"], &result["height"]), (&100.into(), &100.into()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_need_not_be_utf_8() {
    use std::ffi::OsString;
    use std::os::unix::ffi::OsStringExt;

    let folder = folder();
    let latin_1 = |extension: &str| OsString::from_vec([b"\xeele.", extension.as_bytes()].concat());
    for (call, extension) in [
        ("life run r.rle --gens 1 -o", "rle"),
        ("life soup --size 9 -o", "mc"),
        ("sim --ticks 1 --save", "terra"),
        ("map --size 9 --heightmap", "r16"),
        ("life identify --gens 9", "rle"),
        ("map", "terra"),
    ] {
        assert!(folder.command(call).arg(latin_1(extension)).output().unwrap().status.success(), "{call}");
        assert!(folder.path("").join(latin_1(extension)).exists(), "{call}");
    }
    assert!(folder.path("").join(latin_1("r16.json")).exists());
}

#[test]
fn terminal_codes_in_files_and_arguments_are_shown_as_text() {
    const CODES: &str = "\x1b[31mRED\x1b]0;title\x07\u{9b}";
    let folder = folder();
    folder.write("key.jsonl", r#"{"tick":0,"do":"found","x":1,"y":1,"\u001b[31mRED\u001b]0;title\u0007":1}"#);
    folder.write("rule.jsonl", r#"{"tick":0,"do":"law","x":1,"y":1,"rule":"\u001b[31mRED"}"#);
    folder.write("rule.rle", format!("x = 1, y = 1, rule = {CODES}\no!"));
    for call in [
        "sim --script key.jsonl",
        "sim --script rule.jsonl",
        "life run rule.rle --gens 1",
        "sim --map @",
        "sim --save @/a",
        "map @",
        "map -o @",
        "manual @",
        "life identify @",
        "life run r.rle --gens @",
        "life run r.rle --gens 1 --rule @",
        "sim --@",
    ] {
        // Without this, the parser would drop the codes from its own messages when they go to a pipe.
        let output = folder.command(&call.replace('@', CODES)).env("CLICOLOR_FORCE", "1").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && message.contains("[31mRED"), "{call}: {message:?}");
        assert!(!message.contains("\x1b[31mRED") && !message.contains(['\x07', '\u{9b}']), "{call}: {message:?}");
    }
}
