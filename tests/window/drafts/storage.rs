//! Drafts of every format version open, and a store that fails is owned up to.

use std::fs;

use terra::{Launch, Mode};
use terra_world::World;

use crate::lab::{self, at, cells};
use crate::sandbox::{self, AT_SEA, size, stroke, world};
use crate::support::Window;

const MAP_1: &[u8] = include_bytes!("../../../crates/world/tests/fixtures/format-1-sandbox.terra");
const GAME_1: &[u8] = include_bytes!("../../../crates/world/tests/fixtures/format-1-steward.terra");

/// Puts a file where the folder of drafts is, so that none can be written. Calling it again mends that.
fn toggle_blockage(folder: &std::path::Path) {
    let (drafts, aside) = (folder.join("data/drafts"), folder.join("data/aside"));
    if aside.exists() {
        fs::remove_file(&drafts).unwrap();
        fs::rename(aside, drafts).unwrap();
    } else {
        fs::rename(&drafts, aside).unwrap();
        fs::write(drafts, "").unwrap();
    }
}

#[test]
fn the_map_and_the_games_of_release_1_are_carried_over_whole() {
    let described = include_str!("../fixtures/sandbox-1.json").replace("\"unsaved\": false", "\"unsaved\": true");
    let files =
        [("data/sandbox.terra", MAP_1), ("data/sandbox.json", described.as_bytes()), ("data/autosave-2.terra", GAME_1)];
    let mut window = Window::with_all_stored(&files).relaunch();
    window.click("Continue");
    assert_eq!(window.game().hash(), World::from_save(GAME_1).unwrap().hash());
    window.click("Sandbox");
    assert_eq!(world(&window).hash(), World::from_save(MAP_1).unwrap().hash());
    assert!(window.shows("old isle") && window.shows("unsaved"));
    assert_eq!(window.other_drafts(), [""; 0]);
}

#[test]
fn drafts_and_the_session_of_version_1_still_open() {
    let mut window = Window::with_all_stored(&[
        ("data/session.json", include_bytes!("../fixtures/session-1.json")),
        ("data/drafts/lab-1.draft", include_bytes!("../fixtures/lab-1.draft")),
        ("data/drafts/sandbox-1.draft", include_bytes!("../fixtures/sandbox-1.draft")),
        ("data/drafts/steward-1.draft", include_bytes!("../fixtures/steward-1.draft")),
    ]);
    assert_eq!(cells(&window), lab::GLIDER_CELLS.map(|(x, y)| (x + 2, y + 2)));
    assert!(window.shows("Wisp") && window.shows("B36/S23"));
    window.click("Reset");
    assert_eq!(cells(&window), lab::GLIDER_CELLS);
    window.click("Sandbox");
    assert!(window.shows("Ansgarde") && window.shows("Let time run") && world(&window).tile(AT_SEA).land);
    window.click("Steward");
    assert_eq!((window.game().seed(), window.game().now()), (1, 4200));
}

#[test]
fn a_damaged_draft_is_reported_once_and_kept() {
    type Damage = fn(&[u8]) -> Vec<u8>;
    let damages: [Damage; 3] = [|bytes| bytes[..bytes.len() - 9].to_vec(), |bytes| bytes[1..].to_vec(), |_| Vec::new()];
    for damage in damages {
        let mut window = sandbox::paused();
        stroke(&mut window, &[AT_SEA]);
        window.wait_for_drafts();
        let path = window.draft_files("sandbox").remove(0);
        let folder = window.close();
        let damaged = damage(&fs::read(&path).unwrap());
        fs::write(&path, &damaged).unwrap();
        let window = Window::launch(Launch::default(), folder);
        assert!(window.shows("could not be brought back") && window.shows("The file is kept"));
        let window = window.relaunch();
        assert!(!window.shows("could not"));
        assert_eq!(fs::read(&window.draft_files("damaged-sandbox")[0]).unwrap(), damaged);
    }
}

#[test]
fn a_draft_of_a_newer_terra_is_left_for_it() {
    let newer = b"{\"version\":2}\nwho knows";
    let mut window = Window::with_stored("data/drafts/lab-1.draft", newer);
    window.click("Lab");
    assert_eq!(fs::read(window.close().path().join("data/drafts/lab-1.draft")).unwrap(), newer);
}

#[test]
fn edits_that_could_not_be_stored_are_said_to_be_missing() {
    let mut window = sandbox::paused();
    stroke(&mut window, &[AT_SEA]);
    window.wait_for_drafts();
    toggle_blockage(&window.path(""));
    stroke(&mut window, &[AT_SEA.offset(0, 20)]);
    window.wait_for_drafts();
    assert!(window.shows("No draft of your work in Sandbox is kept") && window.shows("your work is not being kept"));
    let folder = window.close();
    toggle_blockage(folder.path());
    let window = Window::launch(Launch::default(), folder);
    assert!(window.shows("Your last changes to “Untitled” could not be stored"));
    assert!(world(&window).tile(AT_SEA).land && !world(&window).tile(AT_SEA.offset(0, 20)).land);
    assert!(!window.relaunch().shows("could not"));
}

#[test]
fn a_map_that_could_not_be_stored_does_not_lend_its_name_to_an_older_one() {
    let mut window = sandbox::paused();
    window.wait_for_drafts();
    toggle_blockage(&window.path(""));
    window.open_file("rock.cells", "....\n.OO.\n....\n");
    window.wait_until("the rock", |window| size(window) == (4, 3));
    let folder = window.close();
    toggle_blockage(folder.path());
    let window = Window::launch(Launch::default(), folder);
    assert!(window.shows("“rock” could not be brought back") && !window.texts().contains(&"rock".into()));
}

#[test]
fn work_that_cannot_be_kept_as_a_draft_is_not_replaced() {
    let mut window = lab::empty();
    window.wait_for_drafts();
    toggle_blockage(&window.path(""));
    window.click_at(at(&window, 0, 0));
    window.click("New");
    window.answer("Keep as a draft");
    assert!(window.shows("A draft cannot be kept") && !window.shows("Keep as a draft"));
    window.answer("Cancel");
    assert_eq!(cells(&window), [(0, 0)]);
}

#[test]
fn a_draft_that_stops_terra_twice_is_not_opened_a_third_time() {
    let mut window = sandbox::paused();
    stroke(&mut window, &[AT_SEA]);
    let window = window.relaunch().crash();
    assert_eq!(world(&window).seed(), 1);
    let mut window = window.crash();
    assert!(window.shows("Terra has stopped twice while opening “Untitled”") && !window.app().has_unsaved_work());
    window.open_draft("Untitled");
    assert!(world(&window).seed() == 1 && world(&window).tile(AT_SEA).land);
}

#[test]
fn drafts_do_not_pile_up() {
    let mut window = Window::open(Mode::Sandbox);
    for x in 0..4 {
        stroke(&mut window, &[AT_SEA.offset(x, 0)]);
        window.wait_for_drafts();
        window = window.relaunch();
    }
    assert_eq!(window.draft_files("sandbox").len(), 1);
}

#[test]
fn a_damaged_game_is_reported_once() {
    let mut window = Window::of_a_veteran(None);
    window.begin();
    window.wait_for_drafts();
    let folder = window.close();
    let path = fs::read_dir(folder.path().join("data/drafts")).unwrap().next().unwrap().unwrap().path();
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - 9]).unwrap();
    let window = Window::launch(Launch::default(), folder);
    assert!(window.shows("could not be brought back"));
    assert!(!window.relaunch().shows("could not"));
}

#[test]
fn a_map_of_release_1_that_cannot_become_a_draft_is_left_and_mentioned() {
    let window = Window::with_all_stored(&[("data/sandbox.terra", MAP_1), ("data/drafts", b"")]);
    assert!(window.shows("cannot be brought back yet") && window.shows("It stays in sandbox.terra"));
    assert_eq!(fs::read(window.close().path().join("data/sandbox.terra")).unwrap(), MAP_1);
}
