//! The census, the search and the rule explorer.

use eframe::egui::{Key, Modifiers};
use terra::Mode;
use terra_life::identify;

use super::{GLIDER, R_PENTOMINO, cells, drag, empty, universe, wait_for_generation, with};
use crate::support::Window;

fn soups_shown(window: &Window) -> u64 {
    let count = |text: &String| text.split_once(" soups, ")?.0.replace(',', "").parse().ok();
    window.texts().iter().find_map(count).unwrap_or(0)
}

fn selected_object(window: &Window) -> Option<&'static str> {
    let mut selected = universe(window).clone();
    selected.set_cells(selected.cells().clipped(super::lab(window).selected_area()?));
    identify(&selected, 1).unwrap().name
}

fn start_search(window: &mut Window) {
    window.press(Key::D);
    window.type_into("ROOT", "test");
    window.click("Start");
    window.wait_until("some soups", |window| soups_shown(window) > 0);
}

#[test]
fn a_methuselah_has_a_lifespan_and_a_census() {
    let mut window = with(R_PENTOMINO);
    window.click("Identify");
    window.wait_for_text("Methuselah");
    assert!(["1,103", "8 × block", "6 × glider"].iter().all(|text| window.shows(text)));
    window.click("Show the ash");
    wait_for_generation(&mut window, 1103);
    assert!(window.shows("Methuselah") && window.shows("8 × block"));
}

#[test]
fn a_small_pattern_is_waited_for_longer() {
    let mut window = with("bo$3bo$2o2b3o!");
    window.click("Identify");
    window.wait_for_text("5,206");
}

#[test]
fn a_gun_shows_what_it_makes() {
    let mut window = Window::open(Mode::Lab);
    window.click("Identify");
    window.wait_for_text("1 × glider");
    assert!(window.shows("Gun") && window.shows("30"));
}

#[test]
fn a_line_that_lengthens_is_said_to_grow() {
    let mut window = with("x = 1, y = 1, rule = W16\no!");
    window.click("Identify");
    window.wait_for_text("Linear growth");
}

#[test]
fn a_find_opens_at_its_soup_while_the_search_goes_on() {
    let mut window = empty();
    start_search(&mut window);
    let finds = window.texts();
    let place = |name: &str| finds.iter().position(|text| text == name).unwrap();
    assert!(place("Open Loaf") < place("Open Block"));
    window.widget("Open Pond").scroll_to_me();
    window.run_for(0.5, 30);
    window.click("Open Pond");
    window.wait_for_text("of test, C1");
    window.wait_until("the pond", |window| selected_object(window) == Some("pond"));
    let before = soups_shown(&window);
    window.wait_until("more soups", |window| soups_shown(window) > before);
}

#[test]
fn finds_open_in_one_tab_beside_the_pattern() {
    let mut window = with(R_PENTOMINO);
    let before = cells(&window);
    start_search(&mut window);
    window.click("Stop");
    for (button, name) in [("Open Pond", "pond"), ("Open Loaf", "loaf")] {
        window.widget(button).scroll_to_me();
        window.run_for(0.5, 30);
        window.click(button);
        window.wait_until(name, |window| selected_object(window) == Some(name));
    }
    assert!(window.shows("Tab 2: Soup") && !window.shows("Tab 3"));
    window.press_with(Modifiers::CTRL, Key::Tab);
    assert_eq!(cells(&window), before);
}

#[test]
fn a_stopped_search_is_there_at_the_next_start() {
    let mut window = empty();
    start_search(&mut window);
    window.click("Stop");
    let done = soups_shown(&window);
    window.finish_storing();
    let mut window = window.relaunch();
    if !window.shows("Soup search") {
        window.press(Key::D);
    }
    assert_eq!(soups_shown(&window), done);
    window.click("Go on");
    window.wait_until("more soups", |window| soups_shown(window) > done);
}

#[test]
fn the_first_format_of_kept_searches_still_opens() {
    let mut window = Window::with_stored("data/hauls.json", include_bytes!("../fixtures/hauls-1.json"));
    window.click("Lab");
    window.press(Key::D);
    assert_eq!(soups_shown(&window), 20);
}

#[test]
fn a_search_of_an_explosive_rule_ends_in_a_message() {
    let mut window = with("x = 2, y = 1, rule = B2/S\n2o!");
    window.press(Key::D);
    window.click("Start");
    window.wait_for_text("B2/S is explosive");
    assert!(window.shows("Start"));
}

#[test]
fn the_explorer_tells_whether_the_pattern_survives_a_switch() {
    let mut window = with(GLIDER);
    window.press(Key::W);
    window.wait_for_text("glider, period 4");
    window.click("Born with 2n");
    window.wait_for_text("The pattern is unchanged.");
    window.click("Born with 2n");
    window.click("Born with 3i");
    window.wait_for_text("Now: ");
    window.wait_for_text("before, 0 after");
    assert_eq!(universe(&window).automaton().to_string(), "B3/S23");
    window.click("Use it");
    assert_eq!(universe(&window).automaton().to_string(), "B3-i/S23");
}

#[test]
fn only_the_selection_advances() {
    let mut window = with("3o3b3o!");
    window.click("Select");
    drag(&mut window, (0, 0), (3, 0));
    window.click("Advance only the selection");
    window.press(Key::Enter);
    assert_eq!(cells(&window), [(1, -1), (1, 0), (6, 0), (7, 0), (8, 0), (1, 1)]);
}

#[test]
fn floating_cells_are_placed_by_the_mode() {
    let cases: [(&str, &[i64]); 4] =
        [("Or", &[0, 1, 2, 3]), ("Xor", &[1, 2, 3]), ("And", &[0, 3]), ("Replace", &[0, 2, 3])];
    for (mode, expected) in cases {
        let mut window = with("2obo2$obo!");
        window.click("Select");
        drag(&mut window, (0, 2), (2, 2));
        window.press(Key::ArrowUp);
        window.press(Key::ArrowUp);
        window.click(mode);
        window.press(Key::Enter);
        assert_eq!(cells(&window), expected.iter().map(|&x| (x, 0)).collect::<Vec<_>>(), "{mode}");
    }
}
