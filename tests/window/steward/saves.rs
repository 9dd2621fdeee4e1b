//! Autosaves, save files, links and maps of the player's own.

use std::fs;

use eframe::egui::{Event, Key, Modifiers, OutputCommand};
use terra::Mode;
use terra_world::{Difficulty, Ruleset, Scenario, TICKS_PER_SECOND};

use super::{AUTOSAVE, FEWEST_FRAMES, under_way};
use crate::support::Window;

/// A save's format number follows its eight magic bytes.
const VERSION_AT: usize = 8;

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
    window.run_for(1.0, FEWEST_FRAMES);
    assert_eq!(window.game().hash(), hash, "it is back, and paused");
}

#[test]
fn a_crash_at_the_highest_speed_costs_under_30_seconds_of_the_game() {
    let mut window = Window::of_a_veteran(None);
    window.begin();
    window.click("4×");
    for _ in 0..4 {
        for _ in 0..10 {
            window.run_for(0.5, FEWEST_FRAMES);
            window.finish_storing();
        }
        let oldest_allowed = window.game().now().saturating_sub(30 * TICKS_PER_SECOND);
        let after_a_crash = window.another();
        assert!(after_a_crash.game().now() >= oldest_allowed);
        after_a_crash.close();
    }
}

#[test]
fn an_unreadable_autosave_is_explained_once_and_never_overwritten() {
    for (bytes, cause) in bad_saves() {
        let mut window = Window::with_stored(AUTOSAVE, &bytes);
        assert!(window.shows("Cannot continue from autosave.terra") && window.shows(cause), "{:?}", window.texts());
        window.begin();
        let hash = window.game().hash();
        let window = window.relaunch();
        assert!(!window.shows("Cannot continue"));
        assert_eq!(fs::read(window.path("data/damaged-autosave.terra")).unwrap(), bytes);
        assert_eq!(window.game().hash(), hash);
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
    window.answer("Cancel");
    let mut window = window.relaunch();
    window.click("Continue");
    assert_eq!(window.game().hash(), world.hash());
    window.press(Key::Escape);
    window.click("Start screen");
    window.click("Play");
    window.answer("Discard");
    assert_eq!(window.game().now(), 0);
    assert_eq!(window.relaunch().other_drafts(), [""; 0]);
}

#[test]
fn a_link_is_the_first_offer_outlasts_a_reload_and_costs_no_game() {
    let world = under_way();
    let mut window = Window::continuing(&world);
    window.harness.event(Event::Paste("terra:#mode=steward&seed=4242&difficulty=harsh&scenario=crater-lake".into()));
    window.wait_for_text("TERRA");
    let mut window = window.relaunch();
    assert!(window.widget("Play").rect().top() < window.widget("Continue").rect().top());
    window.press(Key::Enter);
    window.answer("Keep as a draft");
    assert_eq!(window.game().hash(), Scenario::CraterLake.start(4242, Difficulty::Harsh).unwrap().hash());
    window.click("Skip");
    window.open_draft("The Island");
    assert_eq!(window.game().hash(), world.hash());
}

#[test]
fn enter_after_typing_a_seed_plays_that_island_and_not_the_old_game() {
    let mut window = Window::with_stored(AUTOSAVE, under_way().to_save());
    window.type_into("Seed", "4242");
    window.press(Key::Enter);
    window.answer("Discard");
    assert_eq!(window.game().seed(), 4242);
}

#[test]
fn a_seed_in_error_gives_no_link_and_its_limit_is_told_truly() {
    let mut window = Window::of_a_veteran(None);
    window.type_into("Seed", "99");
    window.type_into("Seed", "99bottles");
    window.widget("Share").click();
    window.settle();
    assert!(!window.shows("Link copied"));
    window.type_into("Seed", "18446744073709551616");
    assert!(window.shows("from 0 to 18446744073709551615"));
    window.type_into("Seed", "18446744073709551615");
    assert!(!window.shows("A seed is"));
}

#[test]
fn the_save_shortcut_saves_a_game_which_may_then_be_replaced_unasked() {
    let mut window = Window::continuing(&under_way());
    window.press_with(Modifiers::COMMAND, Key::S);
    window.click("Save");
    window.wait_for_text("Saved island-1.terra");
    assert!(!window.app().has_unsaved_work());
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
    assert_eq!(
        other.game().hash(),
        Scenario::CraterLake.level().under(Ruleset::Peoples).start(4242, Difficulty::Harsh).unwrap().hash()
    );
}
