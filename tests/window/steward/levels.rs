//! A game that was started from a level of the player's own.

use terra_world::{Difficulty, Level};

use crate::support::Window;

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
