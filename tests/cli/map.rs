//! `terra map`. The formats' contents are tested in `crates/atlas`.

use std::fs::{self, File};

use serde_json::json;

use crate::support::{Folder, fingerprint};

const SKETCH: &[u8] = include_bytes!("../../docs/images/map-sketch.jpg");
const EVERY_OUTPUT: &str = "-o a.png -o a.cells -o a.terra -o a.tmx -o a.tmj -o a.svg -o a.geojson --mask mask.png \
                            --heightmap h.png --heightmap h.r16";

fn land(folder: &Folder, arguments: &str) -> u64 {
    folder.json(&format!("map {arguments} --json"))[0]["land"].as_u64().unwrap()
}

fn warnings(folder: &Folder, arguments: &str) -> String {
    folder.fail(0, &format!("map {arguments} --json"))
}

#[test]
fn the_result_describes_the_grid() {
    let folder = Folder::new();
    let result = folder.json("map --seed 7 -o a.cells --json");
    let grid = String::from_utf8(folder.read("a.cells")).unwrap();
    let land = grid.matches('O').count();
    assert_eq!(result, [json!({"width": 192, "height": 108, "land": land, "seed": 7, "settlements": 0})]);
    assert!(grid.lines().count() == 108 && grid.lines().all(|row| row.len() == 192));
    assert!(folder.run("map --seed 7").contains(&format!("192x108 cells, {land} of them land")));
}

#[test]
fn each_source_has_its_usual_size_and_smoothing() {
    let folder = Folder::new();
    folder.write("sketch", SKETCH);
    folder.write("thin.txt", ".....\n.OOO.\n.....\n");
    for (short, spelled_out) in [
        ("", "island --seed 0 --size 192x108 --smooth 4 --rule B5678/S45678"),
        ("archipelago", "archipelago --size 192x108 --smooth 4"),
        ("noise", "noise --density 0.5 --size 192x108 --smooth 4"),
        ("earth", "earth --size 720x360 --smooth 0"),
        ("sketch", "sketch --size 960x640 --smooth 0 --land dark"),
        ("thin.txt", "thin.txt --size 5x3 --smooth 0"),
    ] {
        assert_eq!(folder.json(&format!("map {short} --json")), folder.json(&format!("map {spelled_out} --json")));
    }
}

/// People share maps by their seeds. Never change these figures: they are the land and the heights of each command.
/// The heights were taken while lone corners stood above the sea, so those samples are put back first.
#[test]
fn a_seed_keeps_its_map_for_ever() {
    let folder = Folder::new();
    let pinned: [(&str, (u32, u32), &[u16]); 6] = [
        ("island", (0x38FCBA27, 0xC972E773), &[26014, 20713, 24068, 17892]),
        ("island --seed 7", (0xEA1CFDF1, 0xC6BDD1C4), &[19685, 27709, 17755, 22021]),
        ("island --seed 18446744073709551615 --size 500x300", (0x2668AAF5, 0x1A7B775E), &[19741, 20527, 18956, 17846]),
        ("archipelago --seed 3", (0x643D425E, 0xD93402C1), &[19154, 20350, 17706, 20791]),
        ("noise --seed 5 --density 0.55 --connect sea", (0xB1B7B4BC, 0x3B931801), &[]),
        ("earth", (0x15C3AFF2, 0xDFD3F754), &[]),
    ];
    for (arguments, expected, lone_corners) in pinned {
        let result = folder.json(&format!("map {arguments} -o a.cells --heightmap a.r16 --json")).remove(0);
        let [width, height] = ["width", "height"].map(|side| result[side].as_u64().unwrap() as usize);
        let mut heights = folder.read("a.r16");
        for (index, earlier) in [0, width - 1, width * (height - 1), width * height - 1].into_iter().zip(lone_corners) {
            let sample = &mut heights.as_chunks_mut().0[index];
            assert!(u16::from_le_bytes(*sample) < 16_384, "{arguments}: a corner is above the sea");
            *sample = earlier.to_le_bytes();
        }
        assert_eq!((fingerprint(&folder.read("a.cells")), fingerprint(&heights)), expected, "{arguments}");
    }
}

#[test]
fn one_call_writes_every_format_and_the_same_bytes_each_time() {
    let folders = [Folder::new(), Folder::new()];
    for folder in &folders {
        folder.run(&format!("map --size 96x54 --seed 2 --settle 2000 --scale 3 {EVERY_OUTPUT}"));
    }
    let expected =
        "a-tiles.png a.cells a.geojson a.png a.svg a.terra a.tmj a.tmx h.png h.png.json h.r16 h.r16.json mask.png";
    assert_eq!(folders[0].names().join(" "), expected);
    assert!(expected.split(' ').all(|name| folders[0].read(name) == folders[1].read(name)));
    assert_eq!(folders[0].read("a.png")[16..24], *[288_u32.to_be_bytes(), 162_u32.to_be_bytes()].as_flattened());
}

#[test]
fn a_file_is_known_by_its_content_and_may_come_on_standard_input() {
    let folder = Folder::new();
    folder.run("map noise --size 50x40 --seed 9 -o a.cells -o a.terra --mask a.png");
    for name in ["a.cells", "a.terra", "a.png"] {
        folder.write("misnamed.jpg", folder.read(name));
        folder.run("map misnamed.jpg -o b.cells");
        let piped = folder.command("map - -o c.cells").stdin(File::open(folder.path(name)).unwrap()).output().unwrap();
        assert!(piped.status.success());
        assert_eq!([folder.read("b.cells"), folder.read("c.cells")], [folder.read("a.cells"), folder.read("a.cells")]);
    }
    assert_eq!(folder.json("map a.terra --json")[0]["seed"], 9);
}

#[test]
fn a_sketch_read_the_wrong_way_gets_a_warning_that_names_the_right_one() {
    let folder = Folder::new();
    folder.write("sketch.jpg", SKETCH);
    let warning = warnings(&folder, "sketch.jpg --land auto");
    for part in ["less than 2% of sketch.jpg", "--land light", "--land auto", "--land '#", "--sea '#", "--fill"] {
        assert!(warning.contains(part), "{warning}");
    }
    assert_eq!(warnings(&folder, "sketch.jpg --land auto --fill"), "");
    assert!((30..40).contains(&(land(&folder, "sketch.jpg --land auto --fill") * 100 / (960 * 640))));
}

#[test]
fn terras_own_pictures_and_coloured_maps_are_not_misread_in_silence() {
    let folder = Folder::new();
    let with_corners = land(&folder, "--seed 7 --scale 2 -o painted.png --heightmap heights.png");
    assert!(warnings(&folder, "painted.png").contains("painted.png: Terra painted this picture"));

    let advice = warnings(&folder, "heights.png");
    assert!(advice.contains("looks like heights") && advice.contains("--land '#404040' --sea '#3f3f3f'"), "{advice}");
    assert_eq!(land(&folder, "heights.png --land #404040 --sea #3f3f3f"), with_corners - 4);
    assert_eq!(warnings(&folder, "heights.png --land #404040 --sea #3f3f3f"), "");
    assert!(folder.fail(0, "sim --map heights.png --mode sandbox --ticks 1").contains("looks like heights"));

    let drawing = r##"<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10">
        <path d="M0 0h10v10h-10z" fill="#2050c0"/><path d="M2 2h6v5h-6z" fill="#308040"/></svg>"##;
    folder.write("a.svg", drawing);
    let advice = warnings(&folder, "a.svg");
    assert!(advice.contains("is coloured") && advice.contains("--land '#308040' --sea '#2050c0'"), "{advice}");
}

#[test]
fn a_history_in_which_nobody_settles_gets_a_warning() {
    let folder = Folder::new();
    folder.write("land.cells", format!("{}\n", "O".repeat(60)).repeat(50));
    assert!(
        warnings(&folder, "land.cells --settle 30000").contains("nobody settled, because people settle on a coast")
    );
    assert_eq!(warnings(&folder, "island --settle 300"), "");
}

#[test]
fn the_land_flags_pick_the_land() {
    let folder = Folder::new();
    let flag = r##"<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10">
        <path d="M0 0h10v10h-10z" fill="#2050c0"/><path d="M2 2h6v5h-6z" fill="#308040"/><path d="M4 4h2v1h-2z" fill="#fff"/></svg>"##;
    folder.write("a.svg", flag);
    for (flags, expected) in [("", 98), ("--land light", 2), ("--land auto", 30), ("--land #308040 --sea #2050c0", 28)]
    {
        assert_eq!(land(&folder, &format!("a.svg {flags}")), expected, "{flags}");
    }
    assert_eq!(land(&folder, "a.svg --land #308040"), 28);
    assert_eq!(land(&folder, "a.svg --sea #2050c0"), 30);
}

#[test]
fn a_flag_that_does_nothing_gets_a_warning() {
    let folder = Folder::new();
    assert!(warnings(&folder, "--fill").contains("for pictures"));
    assert!(warnings(&folder, "earth --rule B3/S23").contains("--smooth"));
    assert!(warnings(&folder, "--style parchment -o a.svg").contains("-o NAME.png"));
}

#[test]
fn a_bad_file_or_a_limit_exits_1_and_writes_nothing() {
    let folder = Folder::new();
    folder.run("map -o whole.terra");
    folder.write("cut.terra", &folder.read("whole.terra")[..200]);
    folder.write("cut.jpg", &SKETCH[..SKETCH.len() / 2]);
    folder.write("letter.png", "Dear Ann,\n");
    folder.write("typo.cells", "....\n.OO.\n.OO.\n.OO.\n.O7.\n");
    folder.write("vast.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="90000" height="90000"/>"#);
    for (arguments, cause) in [
        ("cut.terra", "cut.terra"),
        ("cut.jpg", "cut.jpg: the picture is damaged or cut short"),
        ("letter.png", "letter.png: it is not a picture"),
        ("typo.cells", "line 5"),
        ("vast.svg", "256 million pixels"),
        ("absent.png", "absent.png"),
        ("iland", "island, archipelago"),
        ("--size 4097x10", "4096"),
        ("--scale 999", "from 1 to 227"),
    ] {
        let message = folder.fail(1, &format!("map {arguments} -o out.png"));
        assert!(message.contains(cause), "{message}");
        assert!(!folder.path("out.png").exists());
    }
}

#[test]
fn a_wrong_call_exits_2() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("-o a.jpg", ".png, .cells"),
        ("--mask a.bmp", ".png"),
        ("--heightmap a.tmx", ".r16"),
        ("-o a.png --mask ./a.png", "two outputs"),
        ("-o a-tiles.png -o a.tmx", "two outputs"),
        ("--size 0x10", "192x108"),
        ("--size 100x", "192x108"),
        ("noise --density 45", "0.45"),
        ("noise --density NaN", "0.45"),
        ("--density 0.4", "noise"),
        ("--scale 0", "--scale"),
        ("--rule B9", "--rule"),
        ("--land green", "dark, light, auto"),
        ("--land auto --sea #fff", "--sea"),
        ("--settle 10000001", "10000000"),
    ] {
        let message = folder.fail(2, &format!("map {arguments}"));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn an_output_that_cannot_be_written_leaves_every_old_file() {
    let folder = Folder::new();
    for name in ["a.tmx", "a.cells", "locked.svg"] {
        folder.write(name, "old");
    }
    fs::create_dir(folder.path("a-tiles.png")).unwrap();
    let mut permissions = fs::metadata(folder.path("locked.svg")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.svg"), permissions).unwrap();
    for (output, culprit) in [("a.tmx", "a-tiles.png"), ("locked.svg", "locked.svg"), ("no/such.svg", "no/such.svg")] {
        let message = folder.fail(1, &format!("map -o a.cells -o {output} --mask new.png"));
        assert!(message.contains(&format!("cannot write {culprit}")), "{message}");
        assert_eq!(folder.names(), ["a-tiles.png", "a.cells", "a.tmx", "locked.svg"]);
        assert!(["a.tmx", "a.cells", "locked.svg"].iter().all(|name| folder.read(name) == b"old"));
    }
}
