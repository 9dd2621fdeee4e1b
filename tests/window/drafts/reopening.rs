//! Terra reopens where the user was.

use eframe::egui::{Event, Key, Modifiers};
use terra::{Launch, Mode};
use terra_world::{Bot, Outcome};

use crate::lab::{self, GLIDER, GLIDER_CELLS, at, cells, universe};
use crate::sandbox::{self, AT_SEA, stroke, world};
use crate::steward::last_second;
use crate::support::Window;

const ENDINGS: [fn(Window) -> Window; 2] = [Window::relaunch, crash_a_little_later];

fn crash_a_little_later(mut window: Window) -> Window {
    window.wait_for_drafts();
    window.crash()
}

#[test]
fn the_lab_comes_back_with_its_drawing_its_rule_and_its_view() {
    for end in ENDINGS {
        let mut window = lab::with("#N Wisp\n#C Seen on a Tuesday\nx = 1, y = 1, rule = B36/S23:T400,300\no!");
        ["Zoom in"; 3].iter().for_each(|button| window.click(button));
        lab::drag(&mut window, (-9, -7), (-3, -7));
        let (before, place) = (universe(&window).clone(), at(&window, 0, 0));
        let window = end(window);
        let after = universe(&window);
        assert_eq!((after.cells(), after.rule(), after.topology()), (before.cells(), before.rule(), before.topology()));
        assert_eq!((window.app().mode(), at(&window, 0, 0)), (Mode::Lab, place));
        assert!(window.shows("Wisp") && window.shows("Seen on a Tuesday") && window.app().has_unsaved_work());
    }
}

#[test]
fn a_shared_pattern_comes_back_at_its_generation_and_can_still_go_back() {
    let mut window = Window::open(Mode::Steward);
    window.harness.event(Event::Paste("terra:#mode=lab&rle=bo$2bo$3o%21".into()));
    window.wait_for_text("Shared pattern");
    lab::go_to(&mut window, "400");
    lab::wait_for_generation(&mut window, 400);
    let mut window = window.relaunch();
    assert_eq!(cells(&window), GLIDER_CELLS.map(|(x, y)| (x + 100, y + 100)));
    lab::go_to(&mut window, "-4");
    lab::wait_for_generation(&mut window, 396);
    assert_eq!(cells(&window), GLIDER_CELLS.map(|(x, y)| (x + 99, y + 99)));
    window.click("Reset");
    assert_eq!(cells(&window), GLIDER_CELLS);
}

#[test]
fn what_floats_still_floats_and_an_empty_plane_is_still_empty() {
    let mut window = lab::with(GLIDER);
    window.press_with(Modifiers::COMMAND, Key::A);
    window.press(Key::ArrowRight);
    let mut window = window.relaunch();
    window.press(Key::ArrowRight);
    window.press(Key::Enter);
    assert_eq!(cells(&window), GLIDER_CELLS.map(|(x, y)| (x + 2, y)));
    assert_eq!(cells(&lab::empty().relaunch()), []);
}

#[test]
fn a_running_gate_runs_on_with_its_switches() {
    let mut window = lab::empty();
    ["Library", "Logic gates", "AND gate", "A is off"].iter().for_each(|button| window.click(button));
    let left_at = universe(&window).generation().clone();
    let mut window = window.relaunch();
    window.wait_until("more of the run", |window| *universe(window).generation() > &left_at + 2u8);
    assert!(window.shows("A is on") && window.shows("B is off"));
}

#[test]
fn no_way_to_another_pattern_drops_a_drawing_unasked() {
    let ways: [&[&str]; 5] = [
        &["New"],
        &["Soup", "New soup"],
        &["Library", "Glider"],
        &["Rules", "Show Conway"],
        &["Help", "Try a logic gate"],
    ];
    for way in ways {
        let mut window = lab::empty();
        window.click_at(at(&window, 2, 3));
        way.iter().for_each(|button| window.click(button));
        window.answer("Keep as a draft");
        assert_ne!(cells(&window), [(2, 3)]);
        let mut window = window.relaunch();
        window.open_draft("Your pattern");
        assert_eq!(cells(&window), [(2, 3)], "{way:?}");
    }
}

#[test]
fn a_drawing_that_has_died_out_is_still_work() {
    let mut window = lab::empty();
    window.click_at(at(&window, 2, 3));
    window.click("Step");
    lab::wait_for_generation(&mut window, 1);
    window.open_file("glider.rle", GLIDER);
    window.answer("Cancel");
    window.click("Reset");
    assert_eq!(cells(&window), [(2, 3)]);
}

#[test]
fn a_file_at_launch_opens_at_once_and_the_last_drawing_waits_among_the_drafts() {
    let mut window = lab::empty();
    window.click_at(at(&window, 2, 3));
    window.click("Steward");
    let mut window = window.relaunch();
    window.open_file("glider.rle", GLIDER);
    window.wait_for_text("“Your pattern” is kept under Drafts");
    assert_eq!(cells(&window), GLIDER_CELLS);
    assert_eq!(window.other_drafts(), ["Your pattern"]);
}

#[test]
fn sandbox_comes_back_with_time_still_stopped() {
    for end in ENDINGS {
        let mut window = sandbox::paused();
        stroke(&mut window, &[AT_SEA]);
        let hash = world(&window).hash();
        let mut window = end(window);
        window.run_for(30.0, 2);
        assert_eq!((window.app().mode(), world(&window).hash()), (Mode::Sandbox, hash));
    }
}

#[test]
fn sandbox_that_was_running_runs_on() {
    let mut window = Window::open(Mode::Sandbox).relaunch();
    let left_at = world(&window).now();
    window.run_for(1.0, 4);
    assert!(world(&window).now() > left_at && world(&window).seed() == 1);
}

#[test]
fn a_seed_on_the_command_line_gives_its_island_and_costs_no_draft() {
    let mut window = sandbox::paused();
    stroke(&mut window, &[AT_SEA]);
    let launch = Launch { mode: Some(Mode::Sandbox), seed: Some(5), difficulty: None, game: None };
    let mut window = Window::launch(launch, window.close());
    assert_eq!(world(&window).seed(), 5);
    window.open_draft("Untitled");
    assert!(world(&window).seed() == 1 && world(&window).tile(AT_SEA).land);
}

#[test]
fn the_end_screen_comes_back_with_its_chronicle_and_time_lapse() {
    for end in ENDINGS {
        let mut window = Window::continuing(&last_second(Bot::Expert, |outcome| outcome == Outcome::Won));
        window.resume_for(2.0);
        let ended = window.game().clone();
        let mut window = end(window);
        assert_eq!(window.game().hash(), ended.hash());
        assert!(window.shows("Victory") && window.shows(&ended.chronicle().last().unwrap().text));
        window.wait_for_text("Play the time-lapse again");
    }
}

#[test]
fn a_draft_is_deleted_only_on_a_second_word() {
    let mut window = lab::empty();
    window.click_at(at(&window, 2, 3));
    window.click("New");
    window.answer("Keep as a draft");
    window.click("Drafts");
    window.assert_tidy();
    let delete = window.widget("Delete Your pattern").rect().center();
    (0..2).for_each(|_| window.click_at(delete));
    ["Delete Your pattern", "Delete for good", "Close"].iter().for_each(|button| window.click(button));
    assert_eq!(window.relaunch().other_drafts(), [""; 0]);
}

#[test]
fn a_run_that_is_further_out_than_any_file_comes_back_at_its_start() {
    let mut window = lab::with("bo2bo$o$o3bo$4o!");
    let ship = cells(&window);
    for leaps in 1..=3u8 {
        lab::go_to(&mut window, "+2^1023");
        window.wait_until("the leap", |window| universe(window).generation() >> 1023u32 == leaps.into());
    }
    let window = window.relaunch();
    assert!(window.shows("The pattern is back at its start"));
    assert_eq!(cells(&window), ship);
}

#[test]
fn a_change_of_rule_on_the_way_does_not_come_back_as_an_edit() {
    let mut window = lab::with(GLIDER);
    window.click("Step");
    lab::wait_for_generation(&mut window, 1);
    ["Rules", "Born with 6"].iter().for_each(|button| window.click(button));
    let mut window = window.relaunch();
    window.click("Reset");
    assert!(cells(&window) == GLIDER_CELLS && !window.shows("dropped your edit"));
}

/// Cmd+Q on a Mac: no close is requested, and the process ends with nothing dropped.
#[test]
fn quitting_with_no_question_has_stored_the_last_stroke_by_the_time_it_returns() {
    let mut window = lab::with(GLIDER);
    window.wait_for_drafts();
    let before = window.draft_files("lab");
    lab::drag(&mut window, (-9, -7), (-3, -7));
    eframe::App::on_exit(window.harness.state_mut());
    assert_ne!(window.draft_files("lab"), before);
    assert_eq!(cells(&window.another()), cells(&window));
}
