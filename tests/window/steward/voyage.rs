//! The Voyage: its chart, its progress, and how its puzzles are played.

use std::fs;

use eframe::egui::{Event, Key, Modifiers};
use terra::Launch;
use terra_world::{BuiltIn, Command, LevelKind, Outcome, TICKS_PER_SECOND, Tool, World};

use super::FEWEST_FRAMES;
use crate::support::{Window, clipboard};

pub const VOYAGE_1: &str = include_str!("../fixtures/voyage-1.json");
const PROGRESS: &str = "data/voyage.json";

pub fn nth(kind: LevelKind, index: usize) -> &'static BuiltIn {
    BuiltIn::of_kind(kind).nth(index).unwrap()
}

/// A level's solution, played up to a second before it wins.
pub fn nearly_won(level: &BuiltIn) -> World {
    let play = |until: u64| {
        let mut world = level.level.begin(None).unwrap();
        while world.outcome().is_none() && world.now() < until {
            let now = world.now();
            level.level.solution().filter(|step| step.0 == now).for_each(|step| world.apply(step.1).unwrap());
            world.tick();
        }
        world
    };
    let last_command = level.level.solution().map(|step| step.0 + 1).max().unwrap();
    play(last_command.max(play(u64::MAX).now() - TICKS_PER_SECOND))
}

pub fn button_of(command: &Command) -> &'static str {
    ["Earthquake", "Tsunami", "Volcano", "Reef", "Eater", "Raise land", "Sink land"]
        [Tool::of(command).unwrap() as usize]
}

impl Window {
    pub fn of_a_newcomer() -> Self {
        Self::launch(Launch::default(), tempfile::TempDir::new().unwrap())
    }

    pub fn follow_link(&mut self, fragment: &str) {
        self.harness.event(Event::Paste(format!("terra:#{fragment}")));
        self.settle();
        self.settle();
    }

    fn in_puzzle(level: &BuiltIn) -> Self {
        let mut window = Self::of_a_newcomer();
        window.follow_link(&format!("mode=steward&level={}", level.name));
        window
    }

    fn place_solution(&mut self, level: &BuiltIn) {
        for (_, command) in level.level.solution() {
            self.click(button_of(command));
            self.click_at(self.place_of(command.target().unwrap()));
            if self.game().hand().iter().any(|held| Tool::of(command) == Some(held.tool) && held.left > 0) {
                self.press(Key::Escape);
            }
        }
    }

    pub fn run_to_the_end(&mut self) {
        while self.game().outcome().is_none() {
            let before = self.game().now();
            self.run_for(2.0, FEWEST_FRAMES);
            assert!(self.game().now() > before, "time stands still: {:?}", self.texts());
        }
        self.settle();
    }

    fn left_in_hand(&self) -> u32 {
        self.game().hand().iter().map(|held| held.left).sum()
    }

    fn stored_progress(&mut self) -> serde_json::Value {
        self.finish_storing();
        serde_json::from_slice(&fs::read(self.path(PROGRESS)).unwrap()).unwrap()
    }
}

#[test]
fn a_newcomer_is_offered_the_first_island_and_is_taught_on_the_map() {
    let mut window = Window::of_a_newcomer();
    assert!(window.shows("Begin the Voyage") && window.shows("Play"));
    window.press(Key::Enter);
    let first = nth(LevelKind::Island, 0);
    assert_eq!(window.game().level_name(), Some(first.name));
    assert!(window.game().star_standings().iter().all(|star| window.shows(&star.words)));
    window.run_for(2.0, FEWEST_FRAMES);
    assert_eq!(window.game().now(), 0, "the clock waits for the goals to be read");
    window.click("Begin");
    window.run_for(2.0, FEWEST_FRAMES);
    assert!(window.shows(&window.game().lessons()[0].text), "{:?}", window.texts());
    window.run_for(9.0, FEWEST_FRAMES);
    assert!(!window.game().outbreaks().is_empty() && !window.shows("Show me"));
    let lesson = window.game().lessons()[1].text.clone();
    assert!(window.shows(&lesson));
    window.press(Key::N);
    window.press(Key::Enter);
    assert!(!window.shows(&lesson), "it has been acted on");
    window.press(Key::Num3);
    for town in 0..2 {
        window.harness.event(Event::PointerMoved(window.place_of(window.game().settlements()[town].at)));
        window.harness.run_steps(2);
    }
    assert!(!window.shows("Volcano here") && !window.shows("at the mark"), "the wave's mark is not the volcano's");
    window.finish_storing();
    let record = fs::read_to_string(window.path("data/scores.json")).unwrap();
    assert!(record.contains("\"drought\""), "free play will not teach drought again: {record}");
}

#[test]
fn a_win_opens_the_next_island_and_the_people_sails_on() {
    let first = nth(LevelKind::Island, 0);
    let mut window = Window::continuing(&nearly_won(first));
    window.press(Key::Space);
    window.run_to_the_end();
    let people = window.game().sailing_on().unwrap();
    assert!(window.shows("3 of 3 stars") && window.shows(&people.story[0].text), "{:?}", window.texts());
    assert_eq!(window.stored_progress()["stars"], serde_json::json!({ first.name: 3 }));

    window.click("Sail on");
    let mut window = Window::launch(Launch::default(), window.close());
    assert!(window.shows("3 of 75"));
    for island in BuiltIn::of_kind(LevelKind::Island).skip(1) {
        let state = if first.opens.contains(&island.name) { "0 of 3 stars" } else { "not yet open" };
        assert!(window.shows(&format!("{}: {state}", island.level.title())), "{:?}", window.texts());
    }
    window.click(&format!("{}: not yet open", nth(LevelKind::Island, 9).level.title()));
    assert!(window.shows("to sail here") && !window.shows("Set sail"));
    window.click(&format!("{}: 0 of 3 stars", nth(LevelKind::Island, 1).level.title()));
    window.click("Set sail");
    assert_eq!(window.game().level_name(), Some(first.opens[0]));
    assert_eq!(window.game().voyagers(), Some(&people));
}

#[test]
fn stored_progress_opens_whole_and_a_worse_result_or_another_window_takes_nothing_from_it() {
    let mut window = Window::with_stored(PROGRESS, VOYAGE_1);
    window.click("The Voyage: 5 of 75 stars");
    window.click("The Kallians: their story");
    assert!(window.shows("The Kallians made Kallos a town"));
    window.click("Close");

    let mut other = window.another();
    for (window, index) in [(&mut window, 1), (&mut other, 2)] {
        let puzzle = nth(LevelKind::Puzzle, index);
        window.follow_link(&format!("mode=steward&level={}", puzzle.name));
        window.place_solution(puzzle);
        window.click("Run");
        window.run_to_the_end();
        window.finish_storing();
    }
    let mut expected: serde_json::Value = serde_json::from_str(VOYAGE_1).unwrap();
    (1..=2).for_each(|index| expected["stars"][nth(LevelKind::Puzzle, index).name] = 3.into());
    assert_eq!(other.stored_progress(), expected);
}

#[test]
fn every_puzzle_is_solved_with_the_mouse_and_leads_to_the_next() {
    let mut window = Window::in_puzzle(nth(LevelKind::Puzzle, 0));
    for puzzle in BuiltIn::of_kind(LevelKind::Puzzle) {
        assert_eq!(window.game().level_name(), Some(puzzle.name));
        window.assert_tidy();
        window.place_solution(puzzle);
        window.click("4×");
        assert_eq!(window.game().now(), 0);
        window.click("Run");
        window.run_to_the_end();
        assert!(window.shows("Solved") && window.shows("3 of 3 stars"), "{}: {:?}", puzzle.name, window.texts());
        window.click("Next puzzle");
    }
    assert!(window.shows("45 of 75"), "{:?}", window.texts());
}

#[test]
fn a_trial_run_says_why_it_fails_and_any_change_goes_back_to_the_start() {
    let puzzle = nth(LevelKind::Puzzle, 0);
    let mut window = Window::in_puzzle(puzzle);
    assert!(!window.shows("Energy") && !window.shows("Crises"));
    let (first, hand) = (window.game().hash(), window.left_in_hand());
    window.run_for(3.0, FEWEST_FRAMES);
    assert_eq!(window.game().hash(), first);

    window.press(Key::Space);
    window.run_to_the_end();
    assert!(window.shows(&format!("Not solved. {}", window.game().failure().unwrap())), "{:?}", window.texts());
    window.place_solution(puzzle);
    let placed = window.game().hash();
    assert!(window.game().now() == 0 && window.left_in_hand() < hand);

    window.click("Run");
    window.run_for(1.0, FEWEST_FRAMES);
    window.click("Rewind");
    assert_eq!(window.game().hash(), placed);
    puzzle.level.solution().for_each(|_| window.press_with(Modifiers::COMMAND, Key::Z));
    assert_eq!(window.game().hash(), first);
}

#[test]
fn a_placed_power_is_moved_by_a_click_and_outlasts_a_restart_with_its_hint() {
    let puzzle = nth(LevelKind::Puzzle, 0);
    let mut window = Window::in_puzzle(puzzle);
    let (hand, hint) = (window.left_in_hand(), window.game().hints()[0].clone());
    assert!(!window.shows(&hint));
    window.click("Hint");
    let command = puzzle.level.solution().next().unwrap().1;
    let (right, wrong) = (command.target().unwrap(), command.target().unwrap().offset(9, 9));
    window.click(button_of(command));
    window.click_at(window.place_of(wrong));

    let mut window = window.relaunch();
    assert!(window.shows(&hint));
    assert_eq!(window.left_in_hand(), hand - 1);
    window.click_at(window.place_of(wrong));
    assert_eq!(window.left_in_hand(), hand);
    window.click_at(window.place_of(right));
    window.click("Run");
    window.run_to_the_end();
    assert_eq!(window.game().outcome(), Some(Outcome::Won));
}

#[test]
fn the_daily_island_ends_with_a_line_to_share() {
    let mut world = terra_world::Scenario::Island.start(20_260_301, terra_world::Difficulty::Harsh).unwrap();
    let mut last = world.clone();
    while world.outcome().is_none() {
        last = world.clone();
        (0..TICKS_PER_SECOND).for_each(|_| world.tick());
    }
    let mut window = Window::continuing(&last);
    window.press(Key::Space);
    window.run_to_the_end();
    window.widget("Share the result").click_accesskit();
    let line = clipboard(&mut window);
    assert!(line.starts_with("Terra 2026-03-01 · Classic, harsh · ⬛⬛⬛⬛⬛ lost at "), "{line}");
    assert!(line.contains(&format!(" · {} points · ", world.score())) && line.contains("seed=20260301"), "{line}");
}

#[test]
fn the_clock_counts_towards_the_time_that_a_goal_names() {
    let mut window = Window::continuing(&nearly_won(BuiltIn::named("the-watch").unwrap()));
    window.settle();
    assert!(window.shows("3:59 of 4:00") && !window.shows("0:31 left"), "{:?}", window.texts());
}

#[test]
fn the_last_island_ends_the_voyage() {
    let mut window = Window::continuing(&nearly_won(nth(LevelKind::Island, 9)));
    window.press(Key::Space);
    window.run_to_the_end();
    assert!(window.shows("The Voyage is won") && window.shows("Hold 6 cities"), "{:?}", window.texts());
    window.click("The chart");
    assert!(window.shows("3 of 75"));
}
