//! Autosaves, save files, links and maps of the player's own.

use std::fs;

use eframe::egui::{Event, Key, OutputCommand};
use terra::Mode;
use terra_world::{Bot, Difficulty, Scenario, TICKS_PER_SECOND, World};

use super::{AUTOSAVE, FEWEST_FRAMES, moment};
use crate::support::Window;

/// A save's format number follows its eight magic bytes.
const VERSION_AT: usize = 8;

fn under_way() -> World {
    moment(Bot::Expert, |world| world.now() == 70 * TICKS_PER_SECOND)
}

/// Saves that cannot be opened, each with a word of its message.
fn bad_saves() -> [(Vec<u8>, &'static str); 3] {
    let good = under_way().to_save();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let mut newer = good.clone();
    newer[VERSION_AT] += 1;
    [(flipped, "damaged"), (good[..good.len() / 2].to_vec(), "cut"), (newer, "newer")]
}

#[test]
fn closing_costs_nothing() {
    let mut window = Window::of_a_veteran(None);
    window.begin();
    window.run_for(3.0, FEWEST_FRAMES);
    let hash = window.game().hash();
    let mut window = window.relaunch();
    window.click("Continue");
    assert_eq!(window.game().hash(), hash);
}

#[test]
fn a_crash_at_the_highest_speed_costs_under_30_seconds_of_the_game() {
    let mut window = Window::of_a_veteran(None);
    window.begin();
    window.click("4×");
    for _ in 0..4 {
        window.run_for(5.0, FEWEST_FRAMES);
        let oldest_allowed = window.game().now().saturating_sub(30 * TICKS_PER_SECOND);
        let stored = |window: &Window| {
            fs::read(window.path(AUTOSAVE)).map_or(0, |bytes| World::from_save(&bytes).unwrap().now())
        };
        // The clock stands still while the disk catches up.
        window.harness.input_mut().time = Some(window.harness.ctx.time());
        window.wait_until("the autosave", |window| stored(window) >= oldest_allowed);
    }
}

#[test]
fn an_unreadable_autosave_is_explained_and_never_overwritten() {
    for (bytes, cause) in bad_saves() {
        let mut window = Window::with_stored(AUTOSAVE, &bytes);
        assert!(window.shows("Cannot continue from autosave.terra") && window.shows(cause), "{:?}", window.texts());
        window.begin();
        let hash = window.game().hash();
        let mut window = window.relaunch();
        assert_eq!(fs::read(window.path(AUTOSAVE)).unwrap(), bytes);
        window.click("Continue");
        assert_eq!(window.game().hash(), hash, "the new game is kept under another name");
    }
}

#[test]
fn a_bad_file_is_explained_and_the_game_goes_on() {
    let world = under_way();
    let mut window = Window::continuing(&world);
    for (bytes, cause) in bad_saves().into_iter().chain([(b"Dear Sir".to_vec(), "not a Terra save")]) {
        window.open_file("game.terra", &bytes);
        window.wait_for_text(cause);
        assert_eq!(window.game().hash(), world.hash());
    }
}

#[test]
fn a_game_saved_to_a_file_opens_in_steward_from_any_mode() {
    let world = under_way();
    let mut window = Window::continuing(&world);
    window.press(Key::Escape);
    window.click("Save to a file");
    window.click("Save");
    window.wait_for_text("Saved island-1.terra");
    let mut other = Window::open(Mode::Lab);
    other.open_file("game.txt", fs::read(window.path("island-1.terra")).unwrap());
    other.wait_until("Steward", |other| other.app().mode() == Mode::Steward);
    assert_eq!(other.game().hash(), world.hash());
}

#[test]
fn a_new_game_asks_before_it_replaces_one_under_way() {
    let world = under_way();
    let mut window = Window::of_a_veteran(Some(&world));
    window.click("Play");
    window.click("Keep it");
    let mut window = window.relaunch();
    assert_eq!(fs::read(window.path(AUTOSAVE)).unwrap(), world.to_save());
    window.click("Play");
    window.click("Give it up");
    assert_eq!(window.game().now(), 0);
}

#[test]
fn a_shared_link_leads_to_the_same_game() {
    let mut window = Window::of_a_veteran(None);
    window.click("Crater Lake");
    window.click("Harsh");
    window.type_into("Seed", "4242");
    window.widget("Share").click();
    window.harness.step();
    let commands = &window.harness.output().platform_output.commands;
    let [OutputCommand::CopyText(link)] = &commands[..] else { panic!("{commands:?}") };

    let mut other = Window::open(Mode::Lab);
    other.harness.event(Event::Paste(link.clone()));
    other.wait_until("Steward", |other| other.app().mode() == Mode::Steward);
    other.click("Play");
    assert_eq!(other.game().hash(), Scenario::CraterLake.start(4242, Difficulty::Harsh).unwrap().hash());
}
