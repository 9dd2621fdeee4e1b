//! Steward by touch.

use eframe::egui::{TouchPhase, vec2};
use terra::Mode;
use terra_world::{Bot, Crisis, Outcome, Ruleset, TICKS_PER_SECOND, Tier, World};

use super::TOUCH_SCREENS;
use crate::steward::{AUTOSAVE, last_second, moment, moment_of};
use crate::support::Window;

/// Paused in this game, on a phone.
fn continuing(world: &World) -> Window {
    let mut window = Window::of_a_veteran(Some(world)).on_touch_screen(TOUCH_SCREENS[0]);
    window.tap("Continue");
    window
}

fn with_drought() -> World {
    let has_drought = |world: &World| world.outbreaks().iter().any(|outbreak| outbreak.crisis == Crisis::Drought);
    moment(Bot::Expert, |world| has_drought(world) && world.energy() >= Some(Crisis::Drought.cure().cost()))
}

#[test]
fn the_tutorial_is_finished_and_a_crisis_cured_by_touch_alone() {
    for size in TOUCH_SCREENS {
        let mut window = Window::open_on_touch_screen(Mode::Steward, size);
        window.tap_all(&["Choose the island and the game", "Classic", "Play"]);
        assert!(window.shows("Tap twice"));
        window.tap_all(&["Next", "Begin", "Speed 1×", "Speed 2×"]);
        while !window.shows("Show me") {
            window.run_for(0.5, 2);
        }
        window.settle();
        window.tap("Show me");
        window.run_for(2.0, 4);
        let outbreak = window.game().outbreaks().remove(0);
        let (place, energy) = (window.place_of(outbreak.centre), window.game().energy().unwrap());
        window.tap_at(place + vec2(40.0, 0.0));
        window.tap_at(place);
        assert_eq!(window.game().energy(), Some(energy), "a first tap only aims");
        window.tap_at(place);
        window.run_for(2.0, 2);
        assert!(window.game().outbreaks().iter().all(|other| other.crisis != outbreak.crisis), "at {size:?}");
    }
}

#[test]
fn a_first_tap_goes_closer_and_the_view_comes_back_after_the_cast() {
    let world = with_drought();
    let centre = world.outbreaks().iter().find(|outbreak| outbreak.crisis == Crisis::Drought).unwrap().centre;
    let mut window = continuing(&world);
    let cell_width = |window: &Window| window.place_of(centre.offset(1, 0)).x - window.place_of(centre).x;
    let (place, from_afar) = (window.place_of(centre), cell_width(&window));
    window.tap("Tsunami");
    assert_eq!(window.place_of(centre), place, "taking up a tool does not move the map");
    window.tap_at(place);
    window.run_for(2.0, 4);
    assert!(cell_width(&window) > 1.4 * from_afar && window.place_of(centre).distance(place) < 1.0);
    window.tap("Tsunami here");
    assert_eq!(window.game().active_powers().last().map(|power| power.at), Some(centre));
    window.run_for(6.0, 4);
    assert!((cell_width(&window) - from_afar).abs() < 0.01);
}

#[test]
fn a_tool_is_put_down_by_a_button_and_explained_to_a_resting_finger() {
    let world = with_drought();
    let mut window = continuing(&world);
    window.tap_containing("use Tsunami");
    window.tap("Put down");
    assert!(window.shows("Earthquake") && !window.shows("Tsunami here") && window.game().hash() == world.hash());

    let button = window.widget("Volcano").rect().center();
    window.touch(TouchPhase::Start, button);
    window.run_for(1.5, 10);
    assert!(window.shows("Ends famine under its lava"));
    window.touch(TouchPhase::End, button);
    window.settle();
    assert!(!window.shows("Put down"), "a long touch takes nothing up");
}

#[test]
fn the_start_screen_and_the_lessons_suit_phones() {
    let mut window = Window::of_a_veteran(Some(&with_drought())).on_touch_screen(TOUCH_SCREENS[0]);
    window.run_for(8.0, 2);
    window.assert_suits_phones("start");
    window.tap_all(&["Choose the island and the game", "Harsh", "Classic"]);
    assert!(window.shows("12345"));
    window.assert_suits_phones("start choices");
    window.tap_all(&["Peoples", "Play"]);
    window.tap_all(&["Discard"][..usize::from(window.shows("Unsaved work"))]);
    window.finish_storing();
    window.assert_suits_phones("lesson trade");
    window.tap_all(&["Skip", "Menu"]);
    window.assert_suits_phones("game menu");
    window.tap("How to play");
    for page in ["pairings", "glider", "gun"] {
        window.tap("Next");
        window.assert_suits_phones(&format!("lesson {page}"));
    }

    let before = moment(Bot::Idle, |world| world.omens().iter().any(|omen| omen.due < world.now() + TICKS_PER_SECOND));
    let mut window = Window::with_stored(AUTOSAVE, before.to_save()).on_touch_screen(TOUCH_SCREENS[0]);
    window.tap_all(&["Continue", "Resume"]);
    window.run_for(2.0, 2);
    window.assert_suits_phones("lesson crisis");
    window.tap_all(&["Got it", "Menu", "How to play", "Next"]);
    window.assert_suits_phones("lesson goal");
}

#[test]
fn a_busy_game_of_classic_suits_phones() {
    let busy = moment(Bot::Novice, |world| !world.guns().is_empty() && world.outbreaks().len() > 1);
    let mut window = continuing(&busy);
    window.assert_suits_phones("classic");
    window.tap("Volcano");
    window.assert_suits_phones("tool in hand");
    window.tap_containing("use ");
    window.assert_suits_phones("aiming");
    window.tap_containing("Goal: ");
    window.assert_suits_phones("classic details");
}

#[test]
fn a_landing_a_settlement_and_a_custom_suit_phones_and_answer_a_finger() {
    let is_lively = |world: &World| {
        world.offer().is_some_and(|offer| offer.sites.len() == 3 && offer.mover.is_none())
            && world.nations().iter().any(|nation| !nation.choices.is_empty())
    };
    let world = moment_of(Ruleset::Peoples, Bot::Firefighter, is_lively);
    let mut window = continuing(&world);
    window.assert_suits_phones("peoples");

    let site = world.offer().unwrap().sites[0].at;
    window.tap_at(window.place_of(site));
    window.assert_suits_phones("site");
    window.tap("Settle here");
    assert!(window.game().settlement_at(site).is_some());

    window.tap_containing("Goal: ");
    window.assert_suits_phones("custom");
    let custom = world.nations().iter().find_map(|nation| nation.choices.first()).unwrap();
    window.tap_containing(custom.gift());
    assert!(window.game().nations().iter().any(|nation| nation.custom == Some(*custom)));
}

#[test]
fn a_tapped_settlement_says_what_would_help_and_leads_there() {
    let advised = |world: &World| {
        let mut villages = world.settlements().iter().filter(|town| town.tier == Tier::Village);
        villages.find_map(|town| Some((town.at, world.proven_counsel(town.id)?.command?)))
    };
    let is_calm = |world: &World| world.offer().is_none() && world.energy() > Some(50);
    let is_wanted = |world: &World| world.now().is_multiple_of(600) && is_calm(world) && advised(world).is_some();
    let world = moment_of(Ruleset::Peoples, Bot::Firefighter, is_wanted);
    let (town, command) = advised(&world).unwrap();
    let mut window = continuing(&world);
    window.tap_containing("Goal: ");
    window.assert_suits_phones("peoples details");
    window.tap("Close");
    window.tap_at(window.place_of(world.realm().centre()));
    window.assert_suits_phones("place");
    window.tap_at(window.place_of(town));
    window.assert_suits_phones("settlement");
    window.tap("Show me where");
    let finding = world.outlook(&command).unwrap().finish().findings.remove(0);
    window.wait_for_text(finding.text.trim_end_matches('.'));
    window.assert_suits_phones("counsel");
    window.tap("Volcano here");
    let mut expected = world.clone();
    expected.apply(&command).unwrap();
    assert_eq!(window.game().hash(), expected.hash());
}

#[test]
fn a_first_landing_with_its_hint_suits_phones() {
    let mut window = Window::of_a_veteran(None).on_touch_screen(TOUCH_SCREENS[0]);
    window.tap_all(&["Play", "Skip"]);
    while !window.shows("Settlers offer three sites") {
        window.run_for(0.5, 2);
    }
    window.assert_suits_phones("hint");
}

#[test]
fn the_end_of_a_game_suits_phones() {
    let mut window = continuing(&last_second(Bot::Idle, |outcome| outcome != Outcome::Won));
    window.tap("Resume");
    window.run_for(2.0, 2);
    window.wait_for_text("Play the time-lapse again");
    window.assert_suits_phones("defeat");
    window.tap("Look around");
    window.assert_suits_phones("looking around");

    let ended = moment_of(Ruleset::Peoples, Bot::Idle, |world| world.outcome().is_some());
    let mut window = Window::open_on_touch_screen(Mode::Steward, TOUCH_SCREENS[0]);
    window.tap("Menu");
    window.open_file("ended.terra", ended.to_save());
    window.wait_for_text("Save it with its map");
    window.assert_suits_phones("saga");
}
