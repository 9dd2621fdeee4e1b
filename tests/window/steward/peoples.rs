//! Peoples, played through its widgets.

use std::fs;

use eframe::egui::{Key, Pos2};
use serde_json::Value;
use terra_world::{Bot, Difficulty, Outcome, Ruleset, Scenario, TICKS_PER_SECOND, Tier, World};

use super::{AUTOSAVE, FEWEST_FRAMES, moment_of};
use crate::sandbox::save_to;
use crate::support::Window;

const SCORES_2: &str = include_str!("../fixtures/scores-2.json");

fn moment(bot: Bot, wanted: impl Fn(&World) -> bool) -> World {
    moment_of(Ruleset::Peoples, bot, wanted)
}

/// Settlers have just come, to an island with a few settlements.
fn landing() -> World {
    moment(Bot::Expert, |world| {
        world.settlements().len() == 4 && world.offer().is_some_and(|offer| offer.sites.len() == 3)
    })
}

fn choice_of_custom() -> World {
    moment(Bot::Expert, |world| world.nations().iter().any(|nation| !nation.choices.is_empty()))
}

fn text_starting(window: &Window, start: &str) -> Vec<String> {
    window.texts().into_iter().filter(|text| text.starts_with(start)).collect()
}

#[test]
fn play_starts_peoples_and_classic_is_one_click_away() {
    let mut window = Window::of_a_veteran(None);
    window.click("Play");
    assert!(window.shows("The land decides"));
    window.assert_tidy();
    assert_eq!(window.game().ruleset(), Ruleset::Peoples);

    let mut window = Window::of_a_veteran(None);
    window.click("Classic");
    window.click("Play");
    assert_eq!(window.game().hash(), Scenario::Island.start(1, Difficulty::Calm).unwrap().hash());
}

#[test]
fn a_site_is_picked_by_its_marker_its_row_the_keys_or_two_taps() {
    let world = landing();
    let site = world.offer().unwrap().sites[1].at;
    let ways: [fn(&mut Window, Pos2); 4] = [
        |window, place| window.click_at(place),
        |window, _| window.click(&text_starting(window, "Settle near")[1]),
        |window, _| [Key::L, Key::L, Key::Enter].into_iter().for_each(|key| window.press(key)),
        |window, place| {
            window.tap_at(place);
            assert!(window.game().offer().is_some() && window.shows("Would make"));
            window.tap_at(place);
        },
    ];
    for pick in ways {
        let mut window = Window::continuing(&world);
        window.assert_tidy();
        let place = window.place_of(site);
        pick(&mut window, place);
        assert_eq!(window.game().settlements().last().unwrap().at, site);
        assert!(window.game().offer().is_none() && window.shows("Settlers come in"));
    }
}

#[test]
fn a_choice_of_custom_stays_open_while_the_clock_runs_and_is_made_by_mouse_or_keys() {
    let world = choice_of_custom();
    let choices = world.nations()[0].choices.clone();
    let mut window = Window::continuing(&world);
    window.resume_for(3.0);
    window.assert_tidy();
    assert!(window.game().now() >= world.now() + 2 * TICKS_PER_SECOND);
    window.click(&text_starting(&window, choices[2].title())[0]);
    assert_eq!(window.game().nations()[0].custom, Some(choices[2]));

    let mut window = Window::continuing(&world);
    [Key::C, Key::Tab, Key::Enter].into_iter().for_each(|key| window.press(key));
    assert_eq!(window.game().nations()[0].custom, Some(choices[1]));
}

#[test]
fn the_inspector_names_what_would_help_and_a_click_takes_it_in_hand() {
    let advised = |world: &World| {
        let short = world.settlements().iter().filter(|town| town.tier == Tier::Village);
        short
            .map(|town| (town.at, world.proven_counsel(town.id)))
            .find_map(|(at, counsel)| Some((at, counsel.filter(|counsel| counsel.command.is_some())?)))
    };
    let is_calm =
        |world: &World| world.offer().is_none() && world.active_powers().is_empty() && world.energy() > Some(50);
    let world = moment(Bot::Firefighter, |world| world.now() % 600 == 0 && is_calm(world) && advised(world).is_some());
    let (town, counsel) = advised(&world).unwrap();
    let mut window = Window::continuing(&world);
    window.harness.hover_at(window.place_of(town));
    window.settle();
    assert!(window.shows(&counsel.text) && window.shows("Founded"));
    window.click_at(window.place_of(town));
    let command = counsel.command.unwrap();
    let finding = world.outlook(&command).unwrap().finish().findings.remove(0);
    window.wait_for_text(finding.text.trim_end_matches('.'));
    window.press(Key::Enter);
    let mut expected = world.clone();
    expected.apply(&command).unwrap();
    assert_eq!(window.game().hash(), expected.hash());
}

#[test]
fn a_rule_is_taught_once_on_the_live_map() {
    const HINT: &str = "Settlers offer three sites";
    let mut window = Window::of_a_veteran(None);
    window.click("Play");
    window.click("Skip");
    window.run_for(7.0, 2 * FEWEST_FRAMES);
    assert!(window.shows(HINT) && window.game().now() > 6 * TICKS_PER_SECOND);
    window.run_for(18.0, FEWEST_FRAMES);
    assert!(window.game().offer().is_some() && !window.shows(HINT));
}

#[test]
fn a_game_ends_with_its_saga_which_is_saved_with_its_map_and_its_score_is_kept_apart() {
    let end = moment(Bot::Expert, |world| world.outcome() == Some(Outcome::Won));
    let world = moment(Bot::Expert, |world| (world.seed(), world.now() + TICKS_PER_SECOND) == (end.seed(), end.now()));
    let mut window =
        Window::with_all_stored(&[("data/scores.json", SCORES_2.as_bytes()), (AUTOSAVE, &world.to_save())]);
    window.click("Continue");
    window.resume_for(2.0);
    assert!(window.shows(&window.game().saga().join(" ")) && window.shows("New best! It was 5."));
    window.assert_tidy();

    window.click("Save it with its map");
    save_to(&mut window, "saga.png");
    window.wait_until("the picture", |window| window.path("saga.png").exists());
    let (width, height) = terra_atlas::Picture::decode(&fs::read(window.path("saga.png")).unwrap()).unwrap().size();
    assert!(height > width * 108 / 192 + 100, "the saga lies under the map");

    let scores: Value =
        serde_json::from_slice(&fs::read(window.close().path().join("data/scores.json")).unwrap()).unwrap();
    let games: Vec<_> =
        scores["scores"].as_array().unwrap().iter().map(|score| score["game"].as_str().unwrap()).collect();
    assert_eq!(games, ["classic", "peoples", "peoples"]);
}
