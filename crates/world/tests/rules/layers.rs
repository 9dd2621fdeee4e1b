//! The crate's imports run one way.

use std::fs;
use std::path::{Path, PathBuf};

/// Each line of code under a folder or in a file, with its file. Comments may link anywhere.
fn code_in(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//") && !path.ends_with("tests.rs"));
    code.map(|line| (path.to_path_buf(), line.to_string())).collect()
}

/// The modules that `lib.rs` declares, in its order, each with its code.
fn modules() -> Vec<(String, Vec<(PathBuf, String)>)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let declared = |(_, line): (_, String)| Some(line.split_once("mod ")?.1.strip_suffix(';')?.to_string());
    let with_code = |name: String| {
        let folder = source.join(&name);
        (name, code_in(&if folder.is_dir() { folder } else { folder.with_extension("rs") }))
    };
    code_in(&source.join("lib.rs")).into_iter().filter_map(declared).map(with_code).collect()
}

/// The modules named by a path that follows `crate::`: one, or several in braces.
fn first_names(path: &str) -> Vec<&str> {
    match path.strip_prefix('{') {
        Some(list) => list.trim_end_matches(['}', ';']).split(", ").collect(),
        None => path.split(|letter: char| !letter.is_alphanumeric()).take(1).collect(),
    }
}

#[test]
fn a_module_imports_only_from_those_declared_before_it() {
    let modules = modules();
    assert_eq!(modules[0].0, "model");
    let mut imports = 0;
    for (index, (_, code)) in modules.iter().enumerate() {
        for (file, line) in code {
            for name in line.split("crate::").skip(1).flat_map(first_names) {
                assert!(modules[..=index].iter().any(|(earlier, _)| earlier == name), "{}: {line}", file.display());
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}

#[test]
fn no_part_reads_classic_s_figures_in_place_of_its_world_s() {
    for (name, code) in modules().into_iter().filter(|(name, _)| name != "rules" && name != "shorthand") {
        for (file, line) in code {
            let words = ["BALANCE", ".cost()", ".radius()", ".is_fertile()", ".keep_out()", ".radius_at("];
            assert!(!words.iter().any(|word| line.contains(word)), "{name}: {}: {line}", file.display());
        }
    }
}
