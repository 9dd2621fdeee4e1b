//! What the crisis panel and the line of advice say is so.

use eframe::egui::{Id, Key};
use terra_world::{Bot, Crisis, Outcome, Siting, World};

use super::{FEWEST_FRAMES, last_second, moment};
use crate::support::Window;

fn with_only(crisis: Crisis) -> World {
    moment(Bot::Expert, |world| {
        matches!(&world.outbreaks()[..], [only] if only.crisis == crisis)
            && world.omens().is_empty()
            && world.energy() >= Some(2 * crisis.cure().cost())
    })
}

#[test]
fn a_cure_that_is_on_its_way_is_not_offered_again() {
    let mut window = Window::continuing(&with_only(Crisis::Drought));
    window.click_threat("use Tsunami");
    window.press(Key::Enter);
    let paid_once = window.game().energy();
    window.click_threat("a wave is on its way");
    window.press(Key::Enter);
    window.press(Key::N);
    window.press(Key::Enter);
    assert_eq!(window.game().energy(), paid_once);
    window.press(Key::Num2);
    assert!(window.shows("A wave is on its way") && !window.shows("Ends drought"));
    window.resume_for(2.0);
    assert!(window.shows("All is calm"));
}

#[test]
fn the_first_omen_says_to_wait_and_costs_nothing() {
    let world = moment(Bot::Idle, |world| !world.omens().is_empty());
    let mut window = Window::continuing(&world);
    window.press(Key::Num2);
    window.click_threat("wait until it begins");
    window.press(Key::Enter);
    assert_eq!(window.game().hash(), world.hash());
    window.press(Key::Num2);
    assert!(window.shows("Too early: wait for the drought to begin"));
}

#[test]
fn an_earthquake_protects_a_town_from_an_announced_plague() {
    let world = moment(Bot::Expert, |world| {
        matches!(world.omens(), [only] if only.crisis == Crisis::Plague)
            && world.outbreaks().is_empty()
            && world.energy() > Some(50)
    });
    let town = world.settlement_at(world.omens()[0].at).unwrap();
    let mut window = Window::continuing(&world);
    window.click_threat("use Earthquake");
    assert!(window.shows(&format!("Protects {}", town.name)) && !window.shows("No plague here"));
    window.press(Key::Enter);
    assert!(window.shows(&format!("{} is protected", town.name)) && !window.shows("use Earthquake"));
    window.resume_for(6.0);
    assert_eq!(window.game().settlement_at(town.at).unwrap().plague, None);
}

#[test]
fn a_harbour_that_is_mended_in_a_pause_is_no_longer_listed() {
    let cut_off = |world: &World| world.settlements().iter().find(|town| town.siting == Siting::Landlocked).cloned();
    let is_mended_by_one_dab = |world: &World| {
        let Some(town) = cut_off(world) else { return false };
        world.suggest_repair(&town).is_some_and(|dab| world.forecast(&dab).cured.contains(&town.at))
    };
    let world = moment(Bot::Novice, |world| world.energy() > Some(20) && is_mended_by_one_dab(world));
    let row = format!("at {}: use Sink land", cut_off(&world).unwrap().name);
    let mut window = Window::continuing(&world);
    window.click_threat(&row);
    window.press(Key::Enter);
    assert!(!window.shows(&row));
}

#[test]
fn the_mouse_can_reach_the_button_however_slowly() {
    for rest in [0.0, 1.0] {
        let world = with_only(Crisis::Famine);
        let mut window = Window::continuing(&world);
        window.click_threat("use Volcano");
        let from = window.widget("CRISES").rect().center();
        let to = window.widget("Volcano here (Enter)").rect().center();
        for step in 1..=10 {
            window.harness.hover_at(from.lerp(to, step as f32 / 10.0));
            window.settle();
            window.run_for(rest, FEWEST_FRAMES);
        }
        assert!(window.shows("Volcano here"));
        window.click_at(to);
        assert_eq!(window.game().active_powers().last().map(|power| power.at), Some(world.outbreaks()[0].centre));
    }
}

#[test]
fn the_advice_and_the_inspector_keep_clear_of_the_aim() {
    let mut window = Window::continuing(&with_only(Crisis::Drought));
    window.press(Key::Num2);
    window.harness.key_down(Key::E);
    window.run_for(2.0, 60);
    window.harness.key_up(Key::E);
    let place = |window: &Window, id| window.harness.ctx.memory(|memory| memory.area_rect(Id::unique(id))).unwrap();
    for panel in ["advice", "inspector"] {
        window.harness.hover_at(window.harness.ctx.content_rect().center());
        window.settle();
        let aim = place(&window, panel).center();
        window.harness.hover_at(aim);
        window.settle();
        assert!(window.shows("Inspector"));
        assert!(!place(&window, panel).contains(aim), "{panel} at {} covers {aim}", place(&window, panel));
    }
}

#[test]
fn a_game_that_is_over_looks_finished() {
    let mut window = Window::continuing(&last_second(Bot::Expert, |outcome| outcome == Outcome::Won));
    window.resume_for(2.0);
    window.click("Look around");
    for text in ["Hold out", "Crises", "Glider gun", "a second", "Tsunami"] {
        assert!(!window.shows(text), "{text}");
    }
    assert!(window.shows("Victory") && !window.shows("CHRONICLE"));
    window.click("Show the result");
    assert!(window.shows("CHRONICLE"));
}

#[test]
fn the_result_is_neither_covered_by_news_nor_swept_away_by_a_last_cast() {
    let mut window = Window::continuing(&last_second(Bot::Idle, |outcome| outcome != Outcome::Won));
    window.resume_for(1.5);
    window.press(Key::Enter);
    assert!(window.shows("The island is deserted") && !window.shows("is abandoned"));
    window.run_for(3.0, 2);
    window.press(Key::Enter);
    assert_eq!(window.game().outcome(), None);
}
