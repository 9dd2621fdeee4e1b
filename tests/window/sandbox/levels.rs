//! Making a level of the world.

use std::fs;

use eframe::egui::Key;
use terra::Mode;
use terra_world::{Goal, Level, Outcome, Power, Tool};

use super::{AWKWARD_NAME, INLAND, paused, use_tool, world};
use crate::support::{Window, clipboard};

fn open_dialog(window: &mut Window) {
    window.click("File menu");
    window.click("Make a level…");
}

#[test]
fn an_island_is_saved_with_its_land_goals_and_powers_and_its_words_stay_text() {
    let mut window = paused();
    open_dialog(&mut window);
    window.type_into("Title", AWKWARD_NAME);
    window.click("Volcano");
    window.click("goal 1");
    window.click("Last until");
    window.type_into("goal 1: time", "3:30");
    window.press(Key::Enter);
    window.click("Add a star");
    window.assert_tidy();

    let mut window = window.relaunch();
    open_dialog(&mut window);
    window.click("Save");
    window.wait_for_text("File name");
    window.type_into("File name", "mine.toml");
    window.press(Key::Enter);
    window.wait_for_text("Saved mine.toml");
    let level = Level::read(&fs::read(window.path("mine.toml")).unwrap()).unwrap();
    let game = level.begin(None).unwrap();
    assert_eq!(level.title(), AWKWARD_NAME);
    assert!(game.land() == world(&window).land());
    assert_eq!(game.goal_standings()[0].words, "Last until 3:30");
    assert_eq!(game.star_standings()[0].goal, Goal::NoRuin { name: None });
    let allowed = Tool::ALL.iter().filter(|tool| game.allows(&tool.at(INLAND)));
    assert_eq!(allowed.count(), Tool::ALL.len() - 1);
    assert!(!game.allows(&terra_world::Command::cast(Power::Volcano, INLAND)));
}

#[test]
fn a_puzzle_is_tried_at_once_and_its_link_gives_the_same_one() {
    let mut window = paused();
    use_tool(&mut window, "Crisis", INLAND);
    open_dialog(&mut window);
    window.click("Puzzle");
    window.widget("Copy a link").click_accesskit();
    let link = clipboard(&mut window);
    window.click("Try it");
    window.wait_until("the puzzle", |window| window.app().mode() == Mode::Steward && window.shows("Run"));
    let mut friend = Window::of_a_newcomer();
    friend.follow_link(link.split_once('#').unwrap().1);
    friend.wait_for_text("End every trouble");
    assert_eq!(friend.game().hash(), window.game().hash());

    window.click("Tsunami");
    window.click_at(window.steward().position_of(INLAND).unwrap());
    window.click("Run");
    window.run_to_the_end();
    assert_eq!(window.game().outcome(), Some(Outcome::Won));
}

#[test]
fn a_level_that_cannot_be_played_is_not_written() {
    let mut window = paused();
    open_dialog(&mut window);
    window.type_into("Title", " ");
    window.click("Save");
    window.wait_for_text("1 to 200 characters");
    assert!(window.shows("Make a level") && !window.shows("File name"));
}
