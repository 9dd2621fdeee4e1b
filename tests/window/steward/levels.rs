//! A game that was started from a level of the player's own.

use eframe::egui::Key;
use terra::Launch;
use terra_world::{Difficulty, Level};

use crate::support::{Window, clipboard};

#[test]
fn the_screen_shows_a_level_s_own_goals_powers_and_energy() {
    let text = "title = 'Short'\npowers = ['tsunami']\n[land]\nsource = 'island'\n[rules]\nsteward.energy_cap = 42\n\
                [[goal]]\nkind = 'survive'\nuntil = '0:03'";
    let mut world = Level::read(text.as_bytes()).unwrap().start(1, Difficulty::Normal).unwrap();
    world.tick();
    let mut window = Window::continuing(&world);
    assert!(["Last until 0:03", "Energy 42", "Tsunami"].iter().all(|text| window.shows(text)), "{:?}", window.texts());
    assert!(!window.shows("Volcano") && !window.shows("Grow 5 cities"));
    window.resume_for(4.0);
    assert!(window.shows("You have met every goal.") && window.shows("Level: Short"), "{:?}", window.texts());
}

#[test]
fn a_level_of_the_player_s_own_opens_without_classic_s_tutorial() {
    let text = "title = 'Short'\n[land]\nsource = 'island'\n[[goal]]\nkind = 'survive'\nuntil = '9:00'";
    let world = Level::read(text.as_bytes()).unwrap().start(1, Difficulty::Normal).unwrap();
    let mut window = Window::of_a_veteran(None);
    window.open_file("short.terra", world.to_save());
    window.wait_for_text("Last until 9:00");
    assert!(!window.shows("Three troubles"));
}

const OWN: &str = "title = '<b>\"A&B\"</b> Île'\nblurb = 'Click & wait.'\n[land]\nsource = 'island'\n\
                   [[goal]]\nkind = 'survive'\nuntil = '0:02'";

#[test]
fn a_level_opens_from_a_file_whatever_its_name_and_is_passed_on_as_a_link_even_after_a_restart() {
    let mut window = Window::of_a_veteran(None);
    window.open_file("mine.txt", OWN.replace('\n', "\r\n"));
    window.wait_for_text("Click & wait.");
    assert!(window.shows("<b>\"A&B\"</b> Île"));
    window.click("Begin");
    window.press(Key::Space);
    window.wait_for_drafts();

    let mut window = Window::launch(Launch::default(), window.close());
    window.click("Menu");
    window.widget("Share").click_accesskit();
    let link = clipboard(&mut window);
    let mut friend = Window::of_a_newcomer();
    friend.follow_link(link.split_once('#').unwrap().1);
    friend.wait_for_text("Click & wait.");
    friend.click("Begin");
    friend.run_to_the_end();
    friend.click("Play it again");
    assert!(friend.game().outcome().is_none() && friend.shows("Last until 0:02"));
}

#[test]
fn a_bad_level_is_named_with_its_line_and_the_game_goes_on() {
    let mut window = Window::continuing(&super::under_way());
    let before = window.game().hash();
    window.open_file("bad.toml", OWN.replace("survive", "thrive"));
    window.wait_for_text("Cannot open bad.toml: line ");
    window.open_file("Cargo.toml", "[package]\nname = 'other'");
    window.wait_for_text("Cannot open Cargo.toml: line 1");
    assert_eq!(window.game().hash(), before);
}
