//! `terra life`.

use std::fs::File;

use serde_json::json;

use crate::support::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("r.rle", "#N R-pentomino\nx = 3, y = 3\nb2o$2o$bo!");
    folder.write("glider.rle", "bo$2bo$3o!");
    folder
}

#[test]
fn run_reports_the_same_on_every_engine() {
    let bounds = json!({"x": -240, "y": -258, "width": 501, "height": 525});
    let expected =
        json!({"rule": "B3/S23", "generation": "1103", "population": "116", "background": "dead", "bounds": bounds});
    for options in ["", "--engine tiles --threads 2", "--engine hashlife --memory 64"] {
        assert_eq!(folder().json(&format!("life run r.rle --gens 1103 --json {options}"))[0], expected);
    }
    let words = "B3/S23, generation 0: population 5, background dead, bounds 3x3 from (0, 0)\n";
    assert_eq!(folder().run("life run r.rle --gens 0"), words);
}

#[test]
fn generations_and_bounds_go_past_64_bits() {
    let result = folder().run("life run glider.rle --gens 2^100 --json");
    assert!(result.contains(&format!(r#""generation":"{}""#, 1u128 << 100)), "{result}");
    assert!(result.contains(&format!(r#""x":{}"#, 1u128 << 98)), "{result}");
}

#[test]
fn the_limit_of_2_to_the_1024_is_stated_wherever_it_is_met() {
    let folder = folder();
    let chain: String = (4..=1025).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    folder.write("vast.mc", format!("[M2]\n***$\n{chain}"));
    for (code, call) in [
        (1, "glider.rle --gens 2^1024"),
        (1, "glider.rle --gens 2^1025 -o a.gif"),
        (2, "glider.rle --gens 2^40000"),
        (1, "vast.mc --gens 0"),
    ] {
        assert!(folder.fail(code, &format!("life run {call}")).contains("2^1024"), "{call}");
    }
    let edge = terra_life::BigUint::from(2_u8).pow(1023) - 1_u8;
    folder.write("edge.rle", format!("#CXRLE Pos={edge},0\nbo$2bo$3o!"));
    for name in ["a.png", "a.rle", "a.mc"] {
        assert!(folder.fail(1, &format!("life run edge.rle --gens 0 -o {name}")).contains("limit of 2^1023 cells"));
    }
    for name in ["far.rle", "far.mc"] {
        let result = folder.run(&format!("life run glider.rle --gens 2^1023 -o {name}"));
        assert_eq!(folder.run(&format!("life run {name} --gens 0")), result);
    }
}

#[test]
fn the_rule_flag_takes_names_grids_and_b0() {
    let run = |options: &str| folder().json(&format!("life run r.rle --json {options}")).remove(0);
    assert_eq!(run("--gens 0 --rule copy")["rule"], "B1357/S1357");
    assert_eq!(run("--gens 0 --rule 23/3:T8,6")["bounds"], json!({"x": -1, "y": -1, "width": 3, "height": 3}));
    let strobing = run("--gens 1 --rule B03/S23");
    assert_eq!((&strobing["population"], &strobing["background"]), (&json!("15"), &json!("alive")));
    assert_eq!(run("--gens 1e3 --rule B/S")["bounds"], json!(null));
}

#[test]
fn a_run_goes_on_from_every_output_and_from_standard_input() {
    let folder = folder();
    for name in ["a.rle", "a.cells", "a.mc", "a.rle.gz", "a.cells.gz", "A.MC.GZ"] {
        folder.run(&format!("life run r.rle --gens 100 -o {name}"));
        assert_eq!(folder.read(name).starts_with(&[0x1f, 0x8b]), name.to_lowercase().ends_with(".gz"));
        let mut command = folder.command("life run - --gens 1003 -o b.rle");
        assert!(command.stdin(File::open(folder.path(name)).unwrap()).output().unwrap().status.success());
        assert_eq!(folder.json("life run b.rle --gens 0 --json")[0]["population"], "116");
        assert!(String::from_utf8(folder.read("b.rle")).unwrap().contains("#N R-pentomino\n"));
    }
}

#[test]
fn every_family_is_reported_in_its_canonical_spelling() {
    let folder = folder();
    for (rule, canonical, population) in [
        ("b3s2-i34q", "B3/S2-i34q", "5"),
        ("B3/S23/C3", "23/3/3", "7"),
        ("1,3,3,3,4", "R1,C0,M1,S3..4,B3..3,NM", "5"),
        ("LifeSuper", "LifeSuper", "7"),
        ("B3/S23History", "LifeHistory", "5"),
    ] {
        let result = folder.json(&format!("life run glider.rle --gens 1 --json --rule {rule} -o a.gif")).remove(0);
        assert_eq!((&result["rule"], &result["population"]), (&json!(canonical), &json!(population)));
    }
}

#[test]
fn life_history_keeps_its_marks_and_is_identified_by_its_live_cells() {
    let folder = folder();
    folder.write("marked.rle", "x = 0, y = 0, rule = LifeHistory\n.C3.D$2.A$3A!");
    assert!(folder.run("life run marked.rle --gens 0 -o -").ends_with("LifeHistory\n.C3.D$2.A$3A!\n"));
    assert!(folder.run("life run marked.rle --gens 0 --rule Life -o -").ends_with("B3/S23\nbo$2bo$3o!\n"));
    assert_eq!(folder.json("life identify marked.rle --json")[0]["name"], "glider");
    assert!(folder.fail(0, "life run marked.rle --gens 0 -o a.cells").contains("without their marks"));
}

#[test]
fn a_rule_file_is_found_beside_the_pattern_or_in_a_named_folder() {
    let folder = folder();
    let rule = "@RULE Ripen\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n";
    std::fs::create_dir(folder.path("rules")).unwrap();
    folder.write("rules/Ripen.rule", rule);
    for name in ["seed.rle", "rules/seed.rle"] {
        folder.write(name, "x = 1, y = 1, rule = Ripen\nA!");
    }
    for call in ["rules/seed.rle", "seed.rle --rule-dir rules"] {
        assert!(folder.run(&format!("life run {call} --gens 1 -o -")).ends_with("rule = Ripen\nB!\n"));
    }
    assert!(folder.run("life soup --size 9 --rule Ripen --rule-dir rules -o -").contains("AB"));
    assert!(
        folder.fail(1, "life run seed.rle --gens 1").contains("no Ripen.rule in the text after the pattern, nor in")
    );
    assert!(folder.fail(2, "life run seed.rle --gens 1 --rule rules/Ripen").contains("no rule of that name"));
    folder.write("Ripen.rule", rule.replace("1002", "1003"));
    assert!(folder.fail(1, "life run seed.rle --gens 1").contains("Ripen.rule: line 6: `3` is neither"));
}

#[test]
fn a_probable_misread_gives_the_same_cells_and_a_warning() {
    let folder = folder();
    for (text, population, cause) in [
        ("x = 36, y = 9, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo", "11", "cut short"),
        ("x = 3, y = 3\nb0$2b0$30!\n", "0", "line 2: a zero"),
        ("x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n", "3", "line 3: a second pattern"),
    ] {
        folder.write("odd.rle", text);
        assert_eq!(folder.json("life run odd.rle --gens 0 --json")[0]["population"], population);
        for call in ["life run odd.rle --gens 0", "life identify odd.rle --gens 9"] {
            let warning = folder.fail(0, call);
            assert!(warning.starts_with("warning: odd.rle: ") && warning.contains(cause), "{warning}");
        }
    }
    assert_eq!(folder.fail(0, "life run r.rle --gens 0"), "");
}

#[test]
fn pictures_are_written() {
    let folder = folder();
    folder.run("life run glider.rle --gens 12 --frames 7 -o a.gif -o a.png");
    assert!(folder.read("a.png").starts_with(b"\x89PNG"));
    let frame_marks = folder.read("a.gif").windows(3).filter(|bytes| bytes == &[0x21, 0xf9, 0x04]).count();
    assert_eq!(frame_marks, 7);
}

#[test]
fn identify_names_an_object() {
    let answer = folder().json("life identify glider.rle --json").remove(0);
    let fields = ["kind", "period", "dx", "dy", "apgcode", "name"].map(|field| answer[field].clone());
    assert_eq!(json!(fields), json!(["spaceship", 4, 1, 1, "xq4_153", "glider"]));
    assert_eq!(folder().json("life identify r.rle --gens 50 --json")[0]["kind"], "unknown");
    assert!(folder().run("life identify glider.rle --rule B/S012345678").starts_with("still life: xs5_"));
}

#[test]
fn a_soup_depends_only_on_its_arguments() {
    let folder = folder();
    for (seed, name) in [(1, "a.rle"), (1, "b.rle"), (2, "c.rle")] {
        folder.run(&format!("life soup --size 100x60 --density 0.25 --seed {seed} --rule Terrain:T100,60 -o {name}"));
    }
    assert_eq!(folder.read("a.rle"), folder.read("b.rle"));
    let [a, c] = ["a", "c"].map(|name| folder.json(&format!("life run {name}.rle --gens 0 --json")).remove(0));
    assert_eq!(a["rule"], "B5678/S45678:T100,60");
    assert_eq!(a["bounds"], json!({"x": -50, "y": -30, "width": 100, "height": 60}));
    assert_eq!((&a["population"], &c["population"]), (&json!("1476"), &json!("1475")), "a seed keeps its soup");
}

#[test]
fn rules_lists_the_thirteen_worlds() {
    let worlds = folder().json("life rules --json");
    assert_eq!((worlds.len(), &worlds[3]["name"], &worlds[3]["rule"]), (13, &json!("13/3"), &json!("B3/S13")));
}

#[test]
fn a_wrong_call_exits_2() {
    let calls = [
        ("run r.rle --gens 1.5", "2^20"),
        ("run r.rle --gens -1", "2^20"),
        ("identify r.rle --gens 0", "at least 1"),
        ("run r.rle --gens 1 --rule B1a/S12", "only the letters ce"),
        ("run r.rle --gens 1 -o a.txt", ".rle"),
        ("run r.rle --gens 1 --frames 3 -o a.png", ".gif"),
        ("soup --size 0x5 -o a.rle", "256x128"),
        ("soup --size 99999x99999 -o a.rle", "at most"),
        ("soup --size 5x5 --density 50 -o a.rle", "0 to 1"),
        ("soup --size 9x9 --rule Life:T8 -o a.rle", "does not fit"),
    ];
    for (call, hint) in calls {
        assert!(folder().fail(2, &format!("life {call}")).contains(hint), "{call}");
    }
}

#[test]
fn a_bad_file_or_a_limit_exits_1_and_leaves_the_output_alone() {
    let folder = folder();
    folder.write("old.cells", "OOO");
    folder.write("bad.rle", "#C fine\nx = 1, y = 1, rule = JvN29\nA!");
    assert!(folder.fail(1, "life run bad.rle --gens 1 -o old.cells").contains("bad.rle: line 2: cannot run the rule"));
    assert!(folder.fail(1, "life run r.rle --gens 1e6 -o old.cells").contains("macrocell"));
    folder.run("life soup --size 64x64 --rule B2/S -o seeds.rle");
    let message = folder.fail(1, "life run seeds.rle --gens 1e6 --memory 1 -o old.cells");
    assert!(message.contains("stopped at generation") && message.contains("memory"), "{message}");
    assert_eq!(folder.read("old.cells"), b"OOO");
    assert!(folder.fail(1, "life run seeds.rle --gens 1e12 -o lost/a.rle").contains("there is no folder lost"));
}

#[test]
fn a_run_that_reaches_the_memory_cap_keeps_its_last_generation_beside_the_output() {
    let folder = folder();
    folder.run("life soup --size 64x64 --rule B2/S -o seeds.rle");
    let message = folder.fail(1, "life run seeds.rle --gens 1e6 --memory 1 -o a.png -o a.rle.gz");
    let generation = message.split([' ', ',']).find(|word| word.parse::<u32>().is_ok()).unwrap();
    let kept = format!("a.gen{generation}.rle.gz");
    assert!(message.contains(&kept), "{message}");
    folder.run(&format!("life run seeds.rle --gens {generation} -o b.rle.gz"));
    assert_eq!(folder.read(&kept), folder.read("b.rle.gz"));
}
