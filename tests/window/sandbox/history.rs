//! Letting years pass, looking back over them, the gazetteer, and changing what the years have made.

use std::fs;

use eframe::egui::{Key, vec2};
use terra_atlas::{Format, Map};
use terra_world::{Settlement, Tier, World};

use super::{AWKWARD_NAME, enter, paused, save_to, stroke, use_tool, world};
use crate::support::Window;

fn year(window: &Window) -> Option<u32> {
    world(window).past().map(|past| past.year())
}

fn after_years(years: u32) -> Window {
    let mut window = paused();
    window.click("Let years pass");
    enter(&mut window, "Years", &years.to_string());
    window.assert_tidy();
    window.click("Let them pass");
    window.wait_until("the years", |window| year(window) == Some(years));
    window
}

fn look_at_year(window: &mut Window, wanted: u32) {
    enter(window, "Year", &wanted.to_string());
    window.wait_until("that year", |window| year(window) == Some(wanted));
}

fn first_town(window: &Window) -> Settlement {
    world(window).settlements()[0].clone()
}

#[test]
fn years_are_one_step_to_undo_and_outlast_a_restart() {
    let mut window = after_years(250);
    let hash = world(&window).hash();
    window.click("Undo");
    assert!(year(&window).is_none() && !window.shows("Year slider"));
    window.click("Redo");
    assert_eq!(world(&window).hash(), hash);
    assert_eq!(year(&window.relaunch()), Some(250));
}

#[test]
fn cancelled_years_leave_the_world_as_it_was() {
    let mut window = paused();
    let hash = world(&window).hash();
    window.click("Let years pass");
    enter(&mut window, "Years", "5000");
    window.click("Let them pass");
    window.wait_for_text("Progress");
    window.click("Cancel");
    assert!(window.shows("Cancelled") && world(&window).hash() == hash);
}

#[test]
fn an_earlier_year_is_shown_and_exported_but_not_changed_or_saved() {
    let mut window = after_years(250);
    let present = world(&window).clone();
    window.resize(vec2(1024.0, 600.0));
    look_at_year(&mut window, 100);
    window.assert_tidy();
    stroke(&mut window, &[super::AT_SEA]);
    assert_eq!(world(&window).hash(), present.in_year(100).hash());
    ["Export the map", "Gazetteer (text)", "Export"].iter().for_each(|button| window.click(button));
    save_to(&mut window, "old.md");
    window.wait_for_text("Exported old.md");
    let expected = Map::from(present.in_year(100)).export(vec![(Format::Markdown, "old.md".into())]).finish().unwrap();
    assert!(fs::read(window.path("old.md")).unwrap() == expected[0].main);
    window.click("Save the map");
    save_to(&mut window, "whole.terra");
    window.wait_for_text("Saved whole.terra");
    assert_eq!(World::from_save(&fs::read(window.path("whole.terra")).unwrap()).unwrap().hash(), present.hash());
    window.click("Back to year 250");
    assert_eq!(world(&window).hash(), present.hash());
}

#[test]
fn going_on_from_an_earlier_year_can_be_undone() {
    let mut window = after_years(250);
    look_at_year(&mut window, 100);
    window.click("Go on from here");
    assert!(year(&window) == Some(100) && !window.shows("Back to year"));
    window.click("Undo");
    assert_eq!(year(&window), Some(250));
}

#[test]
fn the_gazetteer_finds_a_place_and_follows_a_change_to_it() {
    let mut window = after_years(250);
    let town = first_town(&window);
    window.resize(vec2(1024.0, 600.0));
    window.press(Key::J);
    window.wait_for_text("Search the gazetteer");
    window.type_into("Search the gazetteer", &town.name.to_uppercase());
    window.assert_tidy();
    window.click(&town.name);
    assert!(window.shows("Lives by") && window.shows("By road: "));
    window.click("Change it");
    window.click("City");
    enter(&mut window, "Name", AWKWARD_NAME);
    window.wait_for_text(AWKWARD_NAME);
    window.assert_tidy();
    assert_eq!((&*first_town(&window).name, first_town(&window).tier), (AWKWARD_NAME, Tier::City));
    window.click("Undo");
    assert_eq!(first_town(&window), town);
}

#[test]
fn roads_borders_and_sites_are_changed_with_the_pointer() {
    let mut window = after_years(250);
    let road = world(&window).links().iter().max_by_key(|link| link.cells.len()).unwrap().clone();
    let has_road = |window: &Window| world(window).links().iter().any(|link| link.ends() == road.ends());
    let (start, end) = (road.cells[0], road.cells[road.cells.len() - 1]);
    window.click("Road");
    use_tool(&mut window, "Remove", road.middle());
    assert!(!has_road(&window));
    window.click("Draw");
    stroke(&mut window, &[start, road.middle(), end]);
    assert!(has_road(&window));

    ["Border", "Land goes to", "Nobody"].iter().for_each(|button| window.click(button));
    assert!(world(&window).nation_of(road.from).is_some());
    stroke(&mut window, &[start]);
    assert!(world(&window).nation_of(road.from).is_none());

    window.click("Settle");
    window.click("Move");
    stroke(&mut window, &[start, road.cells[2], road.cells[4]]);
    assert_eq!(world(&window).settlement(road.from).unwrap().at, road.cells[4]);
}

#[test]
fn a_new_world_can_have_a_history_and_the_user_s_names() {
    let mut window = paused();
    window.click("New world");
    enter(&mut window, "History", "30");
    window.click("Names");
    window.click("Your own list");
    window.type_into("List of names", "Avalon\n\nBree\nCamelot");
    window.assert_tidy();
    window.click("Create");
    window.wait_until("the new world", |window| year(window) == Some(30));
    assert!(["Avalon", "Bree", "Camelot"].contains(&&*first_town(&window).name));
}

#[test]
fn a_people_s_name_on_the_map_can_be_clicked_all_along() {
    let mut window = after_years(250);
    window.click("Label");
    let names = Vec::from_iter(world(&window).nations().iter().map(|nation| nation.name.to_uppercase()));
    let (_, rect) = window.painted_texts().into_iter().rfind(|(text, _)| names.contains(text)).unwrap();
    for along in (4..rect.width() as u16 - 4).step_by(3) {
        window.click_at(rect.left_center() + vec2(along.into(), 0.0));
        assert!(window.texts().contains(&"People".into()), "{along}");
        window.click("Cancel");
    }
}
