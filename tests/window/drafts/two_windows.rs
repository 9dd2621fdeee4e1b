//! Two windows on one store never undo each other's work.

use eframe::egui::{Event, Key};
use terra::{Launch, Mode};
use terra_world::{Bot, Outcome};

use crate::lab::{self, at, cells};
use crate::sandbox::{self, AT_SEA, save_to, stroke, world};
use crate::steward::last_second;
use crate::support::Window;

#[test]
fn an_older_window_keeps_the_scores_the_game_and_the_settings_of_a_newer_one() {
    let mut newer = Window::of_a_veteran(None);
    let mut older = newer.another();
    let almost_won = last_second(Bot::Expert, |outcome| outcome == Outcome::Won);
    newer.open_file("game.terra", almost_won.to_save());
    newer.wait_until("the game", |window| window.steward().world().is_some());
    newer.resume_for(2.0);
    let points = newer.game().score().to_string();
    ["Play a new island", "Skip", "Pause", "Sound off"].iter().for_each(|button| newer.click(button));
    newer.resume_for(3.0);
    let game = newer.game().hash();
    newer.close();

    ["Settings", "Bare cells", "Done", "Crater Lake"].iter().for_each(|button| older.click(button));
    older.begin();
    older.press(Key::Escape);
    older.click("Start screen");
    let mut window = older.relaunch();
    assert!(window.texts().contains(&points) && window.shows("Sound on"));
    let settings = std::fs::read_to_string(window.path("settings/settings.json")).unwrap();
    assert!(settings.contains("\"bare_cells\": true"));
    window.open_draft("The Island");
    assert_eq!(window.game().hash(), game);
}

#[test]
fn an_untouched_window_that_closes_last_does_not_bring_its_stale_map_back() {
    for lets_time_run in [false, true] {
        let mut edited = Window::open(Mode::Sandbox);
        if !lets_time_run {
            edited.click("Stop time");
        }
        stroke(&mut edited, &[AT_SEA]);
        edited.wait_for_drafts();
        let mut untouched = edited.another();
        stroke(&mut edited, &[AT_SEA.offset(0, 20)]);
        edited.close();
        untouched.run_for(8.0, 2);
        let mut window = untouched.relaunch();
        assert!(world(&window).tile(AT_SEA.offset(0, 20)).land);
        assert_eq!(window.other_drafts(), [""; 0]);
    }
}

#[test]
fn an_untouched_window_on_a_map_of_its_own_does_not_take_the_edited_one_s_place() {
    let mut edited = sandbox::paused();
    let untouched = edited.another();
    stroke(&mut edited, &[AT_SEA]);
    edited.close();
    let window = untouched.relaunch();
    assert!(world(&window).seed() == 1 && world(&window).tile(AT_SEA).land);
}

#[test]
fn two_windows_that_edit_one_drawing_keep_one_each() {
    let mut first = lab::empty();
    first.click_at(at(&first, 0, 0));
    first.wait_for_drafts();
    let mut second = first.another();
    for (window, x) in [(&mut first, 2), (&mut second, 4)] {
        window.click_at(at(window, x, 0));
        window.wait_for_drafts();
    }
    second.close();
    let mut window = first.relaunch();
    assert_eq!(cells(&window), [(0, 0), (2, 0)]);
    window.open_draft("Your pattern");
    assert_eq!(cells(&window), [(0, 0), (4, 0)]);
    assert_eq!(window.other_drafts(), ["Your pattern"]);
}

#[test]
fn work_that_another_window_erases_or_discards_stays_with_the_one_that_made_it() {
    for discards in [false, true] {
        let mut maker = lab::empty();
        maker.click_at(at(&maker, 0, 0));
        maker.wait_for_drafts();
        let mut other = maker.another();
        if discards {
            other.click("New");
            other.answer("Discard");
        } else {
            other.click_at(at(&other, 0, 0));
        }
        other.close();
        assert_eq!(cells(&maker.relaunch()), [(0, 0)]);
    }
}

#[test]
fn recent_files_from_both_windows_are_listed() {
    let first = sandbox::paused();
    let second = first.another();
    let mut folder = None;
    for (mut window, name) in [(first, "north"), (second, "south")] {
        window.click("Save the map");
        save_to(&mut window, name);
        window.wait_for_text("Saved ");
        folder = Some(window.close());
    }
    let mut window = Window::launch(Launch::default(), folder.unwrap());
    window.click("File menu");
    assert!(window.shows("north.terra") && window.shows("south.terra"));
}

#[test]
fn keys_that_are_changed_in_both_windows_are_all_kept() {
    let first = Window::open(Mode::Steward);
    let second = first.another();
    let mut folder = None;
    for (mut window, action, key) in [(first, "Mute: M", Key::F2), (second, "Full screen: F11", Key::F3)] {
        window.click("Settings");
        window.click(&format!("Everywhere key for {action}"));
        window.press(key);
        folder = Some(window.close());
    }
    let mut window = Window::launch(Launch::default(), folder.unwrap());
    window.click("Settings");
    assert!(window.shows("Mute: F2") && window.shows("Full screen: F3"));
}

/// A window with one cell drawn and stored, and a second that has opened on it.
fn maker_and_onlooker() -> (Window, Window) {
    let mut maker = lab::empty();
    maker.click_at(at(&maker, 0, 0));
    maker.wait_for_drafts();
    let onlooker = maker.another();
    (maker, onlooker)
}

#[test]
fn a_window_stores_its_work_again_as_soon_as_the_user_is_back_from_discarding_it_elsewhere() {
    let (mut maker, mut other) = maker_and_onlooker();
    other.click("New");
    other.answer("Discard");
    other.close();
    maker.harness.event(Event::WindowFocused(true));
    maker.settle();
    maker.wait_for_drafts();
    let mut window = maker.crash();
    window.open_draft("Your pattern");
    assert_eq!(cells(&window), [(0, 0)]);
}

#[test]
fn an_untouched_window_does_not_bring_back_what_its_maker_has_discarded() {
    let (mut maker, onlooker) = maker_and_onlooker();
    maker.click("New");
    maker.answer("Discard");
    maker.close();
    let mut window = onlooker.relaunch();
    assert_eq!(cells(&window), []);
    assert_eq!(window.other_drafts(), [""; 0]);
}

#[test]
fn a_version_that_is_kept_as_a_draft_outlasts_its_maker_s_later_edits() {
    let (mut maker, mut other) = maker_and_onlooker();
    other.click("New");
    other.answer("Keep as a draft");
    other.close();
    maker.click_at(at(&maker, 2, 0));
    let mut window = maker.relaunch();
    window.open_draft("Your pattern");
    assert_eq!(cells(&window), [(0, 0)]);
}

#[test]
fn years_that_the_user_runs_in_a_second_window_are_kept() {
    let mut maker = sandbox::paused();
    stroke(&mut maker, &[AT_SEA]);
    maker.wait_for_drafts();
    let mut other = maker.another();
    other.click("Let time run");
    other.run_for(3.0, 4);
    other.click("Stop time");
    let run = world(&other).hash();
    assert_ne!(run, world(&maker).hash());
    other.close();
    let mut window = maker.relaunch();
    if world(&window).hash() != run {
        window.open_draft("Untitled");
    }
    assert_eq!(world(&window).hash(), run);
}

#[test]
fn a_listed_draft_opens_and_is_deleted_though_its_window_has_stored_it_anew() {
    for deletes in [false, true] {
        let mut other = Window::open(Mode::Steward);
        let mut maker = other.another();
        ["Lab", "Close", "New"].iter().for_each(|button| maker.click(button));
        maker.click_at(at(&maker, 0, 0));
        maker.wait_for_drafts();
        other.click("Drafts");
        maker.click_at(at(&maker, 2, 0));
        maker.close();
        if deletes {
            ["Delete Your pattern", "Delete for good", "Close"].iter().for_each(|button| other.click(button));
            assert_eq!(other.other_drafts(), [""; 0]);
        } else {
            other.click("Open Your pattern");
            assert_eq!(cells(&other), [(0, 0), (2, 0)]);
            assert!(!other.shows("Cannot open"));
        }
    }
}

#[test]
fn good_starts_on_a_later_edition_than_the_bookmark_s_are_not_counted_as_failed() {
    let (mut window, _) = maker_and_onlooker();
    let session = window.path("data/session.json");
    let stale = std::fs::read(&session).unwrap();
    window.click_at(at(&window, 2, 0));
    let folder = window.close();
    std::fs::write(session, stale).unwrap();
    let window = Window::launch(Launch::default(), folder).relaunch().relaunch();
    assert!(!window.shows("stopped twice"));
    assert_eq!(cells(&window), [(0, 0), (2, 0)]);
}
