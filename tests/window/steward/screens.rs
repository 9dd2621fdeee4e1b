//! The start screen, the lessons, the end screens and the layout.

use std::fs;
use std::time::Duration;

use eframe::egui::{Key, Vec2, ViewportId, vec2};
use terra::Mode;
use terra_world::{Age, BALANCE, Bot, Outcome, TICKS_PER_SECOND};

use super::{AUTOSAVE, FEWEST_FRAMES, last_second, moment};
use crate::support::Window;

/// Those with the wide layout.
const SIZES: [Vec2; 3] = [vec2(1024.0, 600.0), vec2(1366.0, 768.0), vec2(3840.0, 2160.0)];
const PAIRINGS: &str = "Three troubles, three powers";

#[test]
fn the_tutorial_shows_once_a_launch_holds_the_game_and_can_be_reopened() {
    const FIRST_PAGE: &str = "The land decides";
    let mut window = Window::open(Mode::Steward);
    window.click("Play");
    window.run_for(1.0, FEWEST_FRAMES);
    assert!(window.shows(FIRST_PAGE));
    assert_eq!(window.game().now(), 0);
    window.click("Skip");
    window.click("Menu");
    window.click("Start screen");
    window.click("Play");
    assert!(!window.shows(FIRST_PAGE) && window.shows(Age::Dawn.blurb()));
    window.click("How to play");
    assert!(window.shows(FIRST_PAGE));
    window.click("Next");
    assert!(window.shows(PAIRINGS));
}

#[test]
fn a_new_threat_is_taught_once_and_time_waits_for_the_first_try() {
    let before = moment(Bot::Idle, |world| !world.omens().is_empty());
    let reach_the_drought = |window: &mut Window| {
        window.click("Continue");
        assert!(window.shows("Drought in 5 s"), "the omen is listed");
        window.press(Key::Space);
        window.run_for((BALANCE.steward.warning / TICKS_PER_SECOND + 1) as f64, FEWEST_FRAMES);
        window.settle();
    };
    let mut window = Window::with_stored(AUTOSAVE, before.to_save());
    reach_the_drought(&mut window);
    window.click("Show me");
    let waiting_since = window.game().now();
    window.run_for(2.0, FEWEST_FRAMES);
    assert_eq!(window.game().now(), waiting_since);
    window.click("Tsunami here (Enter)");
    window.run_for(2.0, FEWEST_FRAMES);
    assert!(window.game().outbreaks().is_empty());

    let mut window = window.relaunch();
    window.open_file("before.terra", before.to_save());
    window.answer("Discard");
    window.wait_for_text("Drought in 5 s");
    window.resume_for(6.0);
    assert!(window.shows("use Tsunami") && !window.shows("Show me"));
}

#[test]
fn the_start_screen_has_the_daily_island_and_the_best_scores_and_checks_the_seed() {
    let mut window = Window::of_a_veteran(None);
    for choice in ["Harsh", "Classic"] {
        assert!(!window.shows("12345"), "scores are kept apart for each game and difficulty");
        window.click(choice);
    }
    assert!(window.shows("12345") && window.shows("won in 12:05"));
    window.type_into("Seed", "seven");
    window.click("Play");
    assert!(window.shows("A seed is a whole number") && window.steward().world().is_none());
    window.click("Daily island");
    window.click("Play");
    assert_eq!(window.game().seed(), terra::platform::today().seed());
}

#[test]
fn a_lost_game_is_scored_told_and_no_longer_offered() {
    let mut window = Window::continuing(&last_second(Bot::Idle, |outcome| outcome != Outcome::Won));
    window.resume_for(2.0);
    let world = window.game().clone();
    for text in [&format!("{} points", world.score()), &format!("seed {}", world.seed()), "The game's history"] {
        assert!(window.shows(text), "{text}");
    }
    assert!(window.shows(&world.chronicle().last().unwrap().text));
    window.click("Start screen");
    let window = window.relaunch();
    assert!(window.shows("lost in") && !window.shows("Continue"));
}

#[test]
fn a_won_game_gives_its_time_lapse_and_can_be_played_again() {
    let mut window = Window::continuing(&last_second(Bot::Expert, |outcome| outcome == Outcome::Won));
    window.resume_for(2.0);
    let world = window.game().clone();
    window.wait_for_text("Play the time-lapse again");
    assert_fits(&mut window, "Start screen");
    window.click("Save the time-lapse");
    window.click("Save");
    window.wait_for_text("Saved island-");
    assert!(fs::read(window.path(&format!("island-{}.gif", world.seed()))).unwrap().starts_with(b"GIF89a"));
    window.click("Play this one again");
    assert_eq!((window.game().seed(), window.game().outcome()), (world.seed(), None));
}

/// At every size the panels keep apart, and the screen's last button is in sight without scrolling.
#[track_caller]
fn assert_fits(window: &mut Window, last_button: &str) {
    for size in SIZES {
        window.resize(size);
        window.assert_tidy();
        let button = window.widget(last_button).rect();
        let reachable = window.harness.ctx.interactive_rects_last_pass();
        assert!(
            reachable
                .iter()
                .any(|rect| rect.expand(1.0).contains_rect(button) && rect.height() < 2.0 * button.height()),
            "{last_button} is cut off at {size}"
        );
    }
}

#[test]
fn nothing_overlaps_or_is_cut_off_from_a_small_window_to_4k() {
    let busy = moment(Bot::Novice, |world| !world.guns().is_empty() && world.outbreaks().len() > 1);
    let mut window = Window::of_a_veteran(Some(&busy));
    assert_fits(&mut window, "Play");
    window.click("Continue");
    window.press(Key::Num2);
    window.press(Key::T);
    assert_fits(&mut window, "Sink land");
    window.click("How to play");
    for _ in 0..3 {
        assert_fits(&mut window, "Next");
        window.click("Next");
    }
    assert_fits(&mut window, "Begin");
    window.click("Begin");
    window.click("Settings");
    assert_fits(&mut window, "Done");
}

#[test]
fn a_paused_game_asks_for_no_frames() {
    let mut window = Window::continuing(&moment(Bot::Idle, |world| !world.outbreaks().is_empty()));
    let wait = |window: &Window| window.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    window.press(Key::N);
    window.run_for(12.0, 4);
    window.wait_until("rest", |window| wait(window) == Duration::MAX);
    assert_eq!(wait(&window), Duration::MAX);
    window.press(Key::Space);
    assert_eq!(wait(&window), Duration::ZERO);
}
