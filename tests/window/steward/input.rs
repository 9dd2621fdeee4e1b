//! Playing with the mouse, the keyboard and a finger.

use eframe::egui::{Key, Modifiers, vec2};
use terra_world::{Bot, Cell, Crisis, Difficulty, Outcome, Power, Scenario, Siting, TICKS_PER_SECOND, World};

use super::{FEWEST_FRAMES, moment, under_way};
use crate::support::Window;

fn can_pay(world: &World, power: Power) -> bool {
    world.energy() >= Some(power.cost())
}

fn outbreak_of(world: &World, crisis: Crisis) -> Option<Cell> {
    world.outbreaks().iter().find(|outbreak| outbreak.crisis == crisis).map(|outbreak| outbreak.centre)
}

fn with_outbreak(crisis: Crisis) -> (World, Cell) {
    let world = moment(Bot::Expert, |world| outbreak_of(world, crisis).is_some() && can_pay(world, crisis.cure()));
    let centre = outbreak_of(&world, crisis).unwrap();
    (world, centre)
}

#[test]
fn the_crisis_panel_names_each_cure_and_two_clicks_apply_it() {
    for (crisis, cure) in [(Crisis::Drought, "Tsunami"), (Crisis::Famine, "Volcano"), (Crisis::Plague, "Earthquake")] {
        let (world, centre) = with_outbreak(crisis);
        let mut window = Window::continuing(&world);
        let off_centre = |window: &Window| window.place_of(centre).distance(window.harness.ctx.content_rect().center());
        let before = off_centre(&window);
        window.click_threat(&format!("use {cure}"));
        assert!(off_centre(&window) < 0.75 * before, "the view moves there");
        window.click_at(window.place_of(centre));
        assert_eq!(window.game().energy(), world.energy().map(|energy| energy - crisis.cure().cost()));
        window.resume_for(4.0);
        assert_eq!(outbreak_of(window.game(), crisis), None, "{crisis:?}");
    }
}

#[test]
fn a_reef_clicked_beside_the_lane_snaps_to_it_and_stops_the_glider() {
    let world = moment(Bot::Expert, |world| !world.gliders().is_empty() && can_pay(world, Power::Reef));
    let lane = &world.lanes()[0];
    let mut window = Window::continuing(&world);
    window.click_threat("use Reef");
    window.click_at(window.place_of(world.suggest_site(lane).unwrap().offset(3, 0)));
    assert!(window.shows("your reef will stop it"));
    window.resume_for((lane.ticks_left / TICKS_PER_SECOND + 1) as f64);
    assert!(window.game().storms().iter().all(|storm| Some(storm.at) != lane.landfall));
    assert!(window.game().reefs().is_empty(), "the hit has used it up");
}

#[test]
fn an_eater_is_placed_from_the_keyboard() {
    let is_open = |world: &World| world.lanes().iter().any(|lane| lane.gun && !lane.guarded);
    let mut window = Window::continuing(&moment(Bot::Expert, |world| is_open(world) && can_pay(world, Power::Eater)));
    window.press(Key::N);
    assert!(window.shows("Swallows every glider on this lane"));
    window.press(Key::Enter);
    assert!(!is_open(window.game()));
}

#[test]
fn the_crisis_panel_leads_the_brush_to_a_lost_harbour() {
    let cut_off = |world: &World| world.settlements().iter().find(|town| town.siting == Siting::Landlocked).cloned();
    let world = moment(Bot::Novice, |world| {
        cut_off(world).is_some()
            && world.storms().is_empty()
            && world.active_powers().is_empty()
            && world.energy() > Some(40)
    });
    let mut window = Window::continuing(&world);
    let name = cut_off(&world).unwrap().name;
    for _ in 0..5 {
        if window.shows(&format!("at {name}: use Sink land")) {
            window.click_threat(&format!("at {name}: use Sink land"));
            window.press(Key::Enter);
            window.resume_for(1.0);
        }
    }
    let town = window.game().settlements().iter().find(|town| town.name == name).unwrap();
    assert_eq!(town.siting, Siting::Sound);
}

#[test]
fn a_refusal_says_why_and_costs_nothing() {
    let (world, inland) = with_outbreak(Crisis::Drought);
    let mut window = Window::continuing(&world);
    window.click("Reef");
    window.click_at(window.place_of(inland));
    assert!(window.shows("That needs open sea"));
    assert_eq!(window.game().hash(), world.hash());
}

#[test]
fn a_double_click_casts_once() {
    let (world, centre) = with_outbreak(Crisis::Drought);
    let mut window = Window::continuing(&world);
    window.click("Tsunami");
    window.run_for(1.0, FEWEST_FRAMES);
    (0..2).for_each(|_| window.click_at(window.place_of(centre)));
    assert_eq!(window.game().active_powers().len(), world.active_powers().len() + 1);
}

#[test]
fn the_brush_raises_the_coast_along_a_drag() {
    let world = moment(Bot::Idle, |world| world.settlements().len() > 1);
    let shore = world.settlements()[0].at;
    let mut window = Window::continuing(&world);
    window.click("Raise land");
    window.drag(&[0, 2, 4, 6].map(|step| window.place_of(shore.offset(step - 3, 0))));
    assert!(window.game().land().population() > world.land().population());
    assert_eq!(window.place_of(shore), Window::continuing(&world).place_of(shore), "the view stays put");
}

#[test]
fn the_inspector_says_why_a_settlement_is_not_growing() {
    let (world, sick) = with_outbreak(Crisis::Plague);
    let mut window = Window::continuing(&world);
    window.harness.hover_at(window.place_of(sick));
    window.settle();
    assert!(window.shows("Not growing: plague. The earthquake ends it."));
}

#[test]
fn a_finger_aims_with_one_tap_and_casts_with_a_second() {
    let (world, centre) = with_outbreak(Crisis::Drought);
    let mut window = Window::continuing(&world);
    let (tool, target) = (window.widget("Tsunami").rect().center(), window.place_of(centre));
    window.tap_at(tool);
    window.tap_at(target);
    assert!(window.shows("Ends drought on"));
    assert_eq!(window.game().hash(), world.hash());
    window.tap_at(target + vec2(9.0, 9.0));
    assert_eq!(window.game().active_powers().last().map(|power| power.at), Some(centre));
}

#[test]
fn the_arrows_move_the_cursor_a_cell_and_with_shift_eight() {
    let (world, centre) = with_outbreak(Crisis::Drought);
    let mut window = Window::continuing(&world);
    [Key::N, Key::ArrowLeft, Key::ArrowLeft].into_iter().for_each(|key| window.press(key));
    window.press_with(Modifiers::SHIFT, Key::ArrowDown);
    window.press(Key::Enter);
    assert_eq!(window.game().active_powers().last().map(|power| power.at), Some(centre.offset(-2, 8)));
}

#[test]
fn a_calm_game_is_won_from_the_keyboard_alone() {
    let mut window = Window::of_a_veteran(None);
    window.click("Classic");
    // Play, the tutorial's two pages, and four times the speed.
    [Key::Enter, Key::Enter, Key::Enter, Key::F, Key::F].into_iter().for_each(|key| window.press(key));
    while window.game().outcome().is_none() {
        window.run_for(0.5, FEWEST_FRAMES);
        let world = window.game();
        let is_sailing = world.lanes().iter().any(|lane| !lane.guarded && lane.landfall.is_some());
        if (is_sailing || !world.outbreaks().is_empty()) && world.active_powers().is_empty() {
            window.press(Key::N);
            if window.game().outcome().is_none()
                && ["Ends ", "Saves ", "Stops ", "Swallows "].iter().any(|gain| window.shows(gain))
            {
                window.press(Key::Enter);
            }
        }
    }
    window.settle();
    assert_eq!(window.game().outcome(), Some(Outcome::Won));
    assert!(window.shows("Victory"));
}

#[test]
fn the_pace_and_the_world_are_the_same_at_any_frame_rate() {
    const SECONDS: u64 = 3;
    for (frames_a_second, speed) in [(3, 1), (25, 1), (144, 1), (7, 4)] {
        let mut window = Window::of_a_veteran(None);
        window.begin();
        window.click(&format!("{speed}×"));
        let due = window.game().now() + SECONDS * speed * TICKS_PER_SECOND;
        window.run_for(SECONDS as f64, frames_a_second);
        let mut unseen = Scenario::Island.start(1, Difficulty::Calm).unwrap();
        (0..due).for_each(|_| unseen.tick());
        assert_eq!(window.game().hash(), unseen.hash(), "at {frames_a_second} frames a second");
    }
}

#[test]
fn the_speed_that_is_already_chosen_ends_a_pause() {
    let mut window = Window::continuing(&under_way());
    window.click("1×");
    window.run_for(1.0, FEWEST_FRAMES);
    assert!(window.game().now() > under_way().now());
}
