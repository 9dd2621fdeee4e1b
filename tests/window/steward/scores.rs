//! How a finished game is filed.

use std::fs;

use serde_json::{Value, json};
use terra_world::{Difficulty, Scenario, TICKS_PER_SECOND, World};

use super::AUTOSAVE;
use crate::support::Window;

const SCORES: &str = "data/scores.json";

/// A second before an untended island is lost.
fn about_to_be_lost(seed: u64, difficulty: Difficulty) -> World {
    let mut world = Scenario::Island.start(seed, difficulty).unwrap();
    loop {
        let before = world.clone();
        (0..TICKS_PER_SECOND).for_each(|_| world.tick());
        world.take_events();
        if world.outcome().is_some() {
            return before;
        }
    }
}

fn stored_scores(window: Window) -> Vec<Value> {
    let text = fs::read(window.close().path().join(SCORES)).unwrap();
    serde_json::from_slice::<Value>(&text).unwrap()["scores"].as_array().unwrap().clone()
}

#[test]
fn the_daily_island_is_filed_as_such_on_a_later_day() {
    let mut window = Window::continuing(&about_to_be_lost(20_260_301, Difficulty::Harsh));
    window.resume_for(2.0);
    assert_eq!(stored_scores(window).last().unwrap()["map"], "Daily island");
}

#[test]
fn a_score_is_compared_only_with_those_of_its_difficulty() {
    let score = |points, difficulty| json!({"points": points, "won": true, "map": "The Island", "difficulty": difficulty, "seed": 2, "ticks": 9, "date": ""});
    let learnt = ["drought", "famine", "glider", "gun", "plague"];
    let scores =
        json!({"version": 1, "scores": [score(9000, "harsh"), score(8000, "calm")], "learnt": learnt}).to_string();
    let game = about_to_be_lost(1, Difficulty::Calm).to_save();
    let mut window = Window::with_all_stored(&[(SCORES, scores.as_bytes()), (AUTOSAVE, &game)]);
    window.click("Continue");
    window.resume_for(2.0);
    assert!(window.shows("Your best is 8000."));
}

#[test]
fn a_save_that_is_played_to_its_end_twice_is_filed_once() {
    let world = about_to_be_lost(1, Difficulty::Harsh);
    let mut window = Window::continuing(&world);
    window.resume_for(2.0);
    window.click("Look around");
    window.open_file("again.terra", world.to_save());
    window.wait_until("the game", |window| window.game().outcome().is_none());
    window.resume_for(2.0);
    assert!(window.game().outcome().is_some() && !window.shows("Your best is"));
    assert_eq!(stored_scores(window).iter().filter(|score| score["seed"] == 1).count(), 1);
}
