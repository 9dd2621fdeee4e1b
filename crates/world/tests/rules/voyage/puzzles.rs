//! A puzzle's hand, and how it is judged.

use terra_world::{Bot, Command, Level, LevelKind, Loss, Outcome, Power, Refusal, Tool, World};

use super::play::Game;
use crate::levels::{quiet_level, start};
use crate::support::*;

fn left(world: &World) -> Vec<(Tool, u32)> {
    world.hand().iter().map(|held| (held.tool, held.left)).collect()
}

const ISLET: &str = "[hand]\npaint = 2\ntsunami = 1\n[[goal]]\nkind = 'land'\nx = 6\ny = 6\n";

#[test]
fn a_hand_is_placed_for_nothing_before_the_first_tick() {
    let mut world = start(&quiet_level("", ISLET));
    let (energy, wave) = (world.energy(), Tool::Tsunami.at(at(30, 30)));
    world.apply(&wave).unwrap();
    assert_eq!(world.apply(&wave), Err(Refusal::NoneLeft));
    assert_eq!(world.apply(&Command::cast(Power::Reef, at(3, 3))), Err(Refusal::NotInLevel));
    assert_eq!(world.apply(&Tool::Paint.at(at(30, 30))), Err(Refusal::NoChange));
    world.apply(&Tool::Paint.at(at(6, 6))).unwrap();
    assert_eq!((left(&world), world.energy()), (vec![(Tool::Tsunami, 0), (Tool::Paint, 1)], energy));
    let mut saved = World::from_save(&world.to_save()).unwrap();
    assert_eq!((left(&saved), saved.hash()), (left(&world), world.hash()));
    saved.tick();
    assert_eq!(saved.apply(&Tool::Paint.at(at(6, 50))), Err(Refusal::PuzzleHasRun));
}

#[test]
fn a_puzzle_is_judged_only_when_it_has_run() {
    let outcome = |rules: &str| {
        let world = start(&quiet_level("", &format!("{rules}{ISLET}")));
        let end = Game::placing(&world, &[Tool::Paint.at(at(6, 6))]).end;
        (end.outcome().unwrap(), end.now(), end.failure())
    };
    assert_eq!(outcome(""), (Outcome::Won, 600, None));
    // So small a dab is land at first, and then dissolves.
    let lost = (Outcome::Lost(Loss::GoalMissed), 600, Some("There is sea at the mark.".into()));
    assert_eq!(outcome("[rules]\nsteward.brush_radius = 1\n"), lost);
}

#[test]
fn a_failure_names_its_mark_in_the_level_s_own_words() {
    let world = start(&quiet_level("", &format!("{ISLET}text = 'Raise the north isle'")));
    assert_eq!(Game::by_bot(&world, Bot::Idle).end.failure().unwrap(), "This is not met: “Raise the north isle”.");
}

#[test]
fn a_puzzle_shows_its_omens_at_once_and_nobody_settles_in_it() {
    let text = "title = 'T'\n[land]\nsource = 'island'\n[hand]\nreef = 1\n[[goal]]\nkind = 'calm'\n\
                [[wave]]\ntick = 200\ndo = 'famine'\nx = 96\ny = 54\n";
    let level = Level::read(text.as_bytes()).unwrap();
    let world = level.begin(None).unwrap();
    assert_eq!((level.kind(), world.omens().len()), (LevelKind::Puzzle, 1));
    assert!(Game::by_bot(&world, Bot::Idle).end.settlements().is_empty());
}

#[test]
fn a_random_try_places_the_whole_hand_within_the_view() {
    let world = start(&quiet_level("view = [0, 0, 12, 20]", ISLET));
    let [one, other] = [1, 2].map(|attempt| Game::at_random(&world, attempt).moves);
    assert!(one.len() == 3 && one != other);
    assert!(
        one.iter().all(|(tick, command)| *tick == 0 && world.level_view().unwrap().contains(command.target().unwrap()))
    );
}

#[test]
fn a_gun_that_is_not_made_to_last_is_buried_by_land() {
    let guns_left = |lasts: bool| {
        let text = format!(
            "title = 'T'\n[land]\nsource = 'sea'\n[hand]\nreef = 1\n[rules]\nstorms.guns_last = {lasts}\n\
             [[life]]\nkind = 'gun'\nx = 60\ny = 40\n[[place]]\ndo = 'paint'\nx = 52\ny = 34\n[[goal]]\nkind = 'no-guns'"
        );
        Game::by_bot(&start(&text), Bot::Idle).end.guns().len()
    };
    assert_eq!([true, false].map(guns_left), [1, 0]);
}
