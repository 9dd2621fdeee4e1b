//! The Voyage, and the making of a level, on a phone.

use terra::Mode;
use terra_world::{BuiltIn, LevelKind};

use super::TOUCH_SCREENS;
use crate::steward::voyage::{VOYAGE_1, button_of, nearly_won, nth};
use crate::support::Window;

#[test]
fn the_chart_and_its_cards_suit_phones() {
    let mut window = Window::of_a_newcomer().on_touch_screen(TOUCH_SCREENS[0]);
    window.assert_suits_phones("newcomer");
    window.tap("Begin the Voyage");
    window.assert_suits_phones("briefing");
    window.tap("Begin");
    window.run_for(9.0, 2);
    window.assert_suits_phones("island lesson");

    let mut window = Window::with_stored("data/voyage.json", VOYAGE_1).on_touch_screen(TOUCH_SCREENS[0]);
    window.tap("The Voyage: 5 of 75 stars");
    window.assert_suits_phones("chart");
    window.tap("The Kallians: their story");
    window.assert_suits_phones("log");
    window.tap("Close");
    window.tap(&format!("{}: not yet open", nth(LevelKind::Island, 9).level.title()));
    window.assert_suits_phones("chart, closed island");
    window.tap("Puzzles");
    window.assert_suits_phones("puzzles");
}

#[test]
fn a_puzzle_is_solved_by_touch_alone() {
    let puzzle = nth(LevelKind::Puzzle, 0);
    for size in TOUCH_SCREENS {
        let mut window = Window::of_a_newcomer().on_touch_screen(size);
        window.follow_link(&format!("mode=steward&level={}", puzzle.name));
        for (_, command) in puzzle.level.solution() {
            window.tap(button_of(command));
            window.tap_at(window.steward().position_of(command.target().unwrap()).unwrap());
            window.tap(&format!("{} here", button_of(command)));
        }
        window.tap("Run");
        window.run_to_the_end();
        assert!(window.shows("Solved"), "{size}: {:?}", window.texts());
    }
}

#[test]
fn each_screen_of_a_level_suits_phones() {
    let mut window = Window::of_a_newcomer().on_touch_screen(TOUCH_SCREENS[0]);
    for puzzle in BuiltIn::of_kind(LevelKind::Puzzle) {
        window.follow_link(&format!("mode=steward&level={}", puzzle.name));
        window.tap("Hint");
        window.assert_suits_phones(&format!("puzzle {}", puzzle.name));
    }
    window.tap_containing("its goals and stars");
    window.assert_suits_phones("puzzle details");
    window.tap_all(&["Close", "Run"]);
    window.run_to_the_end();
    window.assert_suits_phones("puzzle failed");
    window.tap("Menu");
    window.assert_suits_phones("puzzle menu");

    let mut window =
        Window::of_a_veteran(Some(&nearly_won(nth(LevelKind::Island, 0)))).on_touch_screen(TOUCH_SCREENS[0]);
    window.tap_all(&["Continue", "Resume"]);
    window.run_to_the_end();
    window.assert_suits_phones("island won");
}

#[test]
fn the_dialog_for_a_level_suits_phones() {
    let mut window = Window::open(Mode::Sandbox).on_touch_screen(TOUCH_SCREENS[0]);
    window.tap_all(&["Menu", "Make a level…"]);
    window.assert_suits_phones("make a level");
    window.tap_all(&["Puzzle", "Add a star", "goal 1", "Have land at"]);
    window.assert_suits_phones("make a puzzle");
}
