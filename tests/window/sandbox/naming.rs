//! What the user names and places: the map, settlements, ruins and labels.

use eframe::egui::{Rect, vec2};
use terra_world::Cell;

use super::{AT_SEA, INLAND, enter, paused, save_to, size, stroke, use_tool, world};
use crate::support::Window;

const ISLE: Cell = Cell::new(96, 54);

/// A hamlet called Hope on new land, which is too bare to feed it.
fn hope_on_a_bare_isle() -> Window {
    let mut window = paused();
    ["New world", "Empty sea", "Create"].iter().for_each(|button| window.click(button));
    window.wait_until("the sea", |window| world(window).land().population() == 0);
    window.click("Settlers");
    stroke(&mut window, &[ISLE, ISLE.offset(4, 0)]);
    use_tool(&mut window, "Settle", ISLE);
    stroke(&mut window, &[ISLE]);
    enter(&mut window, "Name", "Hope");
    window
}

fn painted(window: &Window, text: &str) -> Option<Rect> {
    window.painted_texts().into_iter().find(|(painted, _)| painted == text).map(|(_, rect)| rect)
}

fn let_ticks_pass(window: &mut Window, ticks: u64) {
    window.click("16×");
    while world(window).now() < ticks {
        window.run_for(0.5, 2);
    }
}

#[test]
fn a_named_hamlet_does_not_starve_unasked() {
    let mut window = hope_on_a_bare_isle();
    let_ticks_pass(&mut window, 3600);
    assert_eq!((&*world(&window).settlements()[0].name, world(&window).ruins()), ("Hope", &[][..]));
}

#[test]
fn with_hardship_it_starves_and_its_ruin_shows_its_name() {
    let mut window = hope_on_a_bare_isle();
    window.click("Hardship");
    let mut window = window.relaunch();
    let_ticks_pass(&mut window, 3600);
    window.run_for(5.0, 4);
    assert_eq!(&*world(&window).ruins()[0].name, "Hope");
    assert!(painted(&window, "Hope").is_some());
}

#[test]
fn a_label_and_a_hamlet_on_one_cell_are_removed_apart() {
    for (tool, left) in [("Label", (1, 0)), ("Settle", (0, 1))] {
        let mut window = paused();
        use_tool(&mut window, "Label", INLAND);
        enter(&mut window, "Name", "The Wold");
        use_tool(&mut window, "Settle", INLAND);
        use_tool(&mut window, tool, INLAND);
        window.click("Remove");
        assert_eq!((world(&window).settlements().len(), world(&window).labels().len()), left);
    }
}

#[test]
fn a_long_label_can_be_clicked_at_its_end() {
    const LONG: &str = "The Sea of a Thousand Sorrows";
    let mut window = paused();
    use_tool(&mut window, "Label", AT_SEA.offset(30, 0));
    enter(&mut window, "Name", LONG);
    window.click_at(painted(&window, LONG).unwrap().right_center() - vec2(5.0, 0.0));
    window.click("Remove");
    assert_eq!(world(&window).labels(), []);
}

#[test]
fn a_map_is_named_without_a_file_dialog_and_its_files_follow() {
    let mut window = paused();
    window.click("File menu");
    window.click("Rename…");
    enter(&mut window, "Name", "St. Ives: North/South");
    let mut window = window.relaunch();
    window.click("Save the map");
    window.click("Save");
    window.wait_for_text("Saved St. Ives- North-South.terra");
    window.click("St. Ives: North/South");
    enter(&mut window, "Name", "Second");
    window.click("Save the map");
    save_to(&mut window, "third");
    window.wait_for_text("Saved third.terra");
    assert!(window.texts().contains(&"third".into()) && size(&window) == (192, 108));
}
