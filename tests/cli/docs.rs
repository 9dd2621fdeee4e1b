//! The manual: its commands run, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Folder;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root, &root.join("docs")].map(|folder| fs::read_dir(folder).unwrap()).into_iter().flatten();
    let pages = files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n"))).collect()
}

/// The arguments of each `terra` command in a page's `sh` blocks. What needs a display goes in a `console` block.
fn commands(page: &str) -> Vec<Vec<String>> {
    let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap().replace("\\\n", " "));
    let lines: Vec<String> = blocks.flat_map(|block| block.lines().map(String::from).collect::<Vec<_>>()).collect();
    lines.iter().filter_map(|line| line.strip_prefix("terra ")).map(|line| shlex::split(line).unwrap()).collect()
}

#[test]
fn every_command_in_the_manual_runs() {
    let mut count = 0;
    for (path, page) in pages() {
        let folder = Folder::new();
        for arguments in commands(&page) {
            let output = folder.command("").args(&arguments).output().unwrap();
            let complaint = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{}: terra {}: {complaint}", path.display(), arguments.join(" "));
            count += 1;
        }
    }
    assert!(count >= 10, "only {count} commands were found");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(path.with_file_name(target).exists(), "{} links to {target}", path.display());
        }
    }
}
