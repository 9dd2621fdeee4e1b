//! Drawing, selecting and undo.

use eframe::egui::{Event, Key, Modifiers};

use super::{GLIDER, GLIDER_CELLS, at, cells, clipboard, drag, empty, universe, wait_for_generation, with};

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step_to_undo() {
    let mut window = empty();
    drag(&mut window, (-6, -3), (6, 3));
    let stroke = cells(&window);
    assert_eq!((stroke.len(), stroke[0], stroke[12]), (13, (-6, -3), (6, 3)));
    assert!(stroke.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1 && pair[1].1 - pair[0].1 <= 1));
    window.click("Undo");
    assert_eq!(cells(&window), []);
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(cells(&window), stroke);
}

#[test]
fn a_stroke_from_a_live_cell_and_the_eraser_both_erase() {
    let mut window = with("5o!");
    drag(&mut window, (0, 0), (1, 0));
    window.click("Erase");
    drag(&mut window, (4, -2), (4, 2));
    assert_eq!(cells(&window), [(2, 0), (3, 0)]);
}

#[test]
fn drawing_works_while_it_runs() {
    let mut window = with("x = 1, y = 1, rule = B/S012345678\no!");
    window.click("Run");
    window.wait_until("a run", |window| *universe(window).generation() > 2u8.into());
    drag(&mut window, (0, 2), (2, 2));
    let drawn_at = universe(&window).generation().clone();
    window.wait_until("more of the run", |window| *universe(window).generation() > &drawn_at + 2u8);
    assert_eq!(cells(&window), [(0, 0), (0, 2), (1, 2), (2, 2)]);
}

#[test]
fn a_selection_is_carried_over_other_cells_without_harm() {
    let mut window = with("2o2bo!");
    window.click("Select");
    drag(&mut window, (0, 0), (1, 1));
    drag(&mut window, (0, 0), (4, 0));
    drag(&mut window, (4, 0), (6, 2));
    window.press(Key::ArrowUp);
    window.click("Place and deselect");
    assert_eq!(cells(&window), [(4, 0), (6, 1), (7, 1)]);
}

#[test]
fn a_selection_turns_flips_and_is_deleted() {
    let reshaped = |buttons: &[&str]| {
        let mut window = with("3o$o!");
        window.press_with(Modifiers::COMMAND, Key::A);
        buttons.iter().chain(&["Place and deselect"]).for_each(|button| window.click(button));
        cells(&window)
    };
    assert_eq!(reshaped(&["Turn clockwise"]), [(0, 0), (1, 0), (1, 1), (1, 2)]);
    assert_eq!(reshaped(&["Turn clockwise"; 4]), [(0, 0), (1, 0), (2, 0), (0, 1)]);
    assert_eq!(reshaped(&["Flip left and right", "Flip top and bottom"]), [(2, 0), (0, 1), (1, 1), (2, 1)]);
    assert_eq!(reshaped(&["Delete the selection"]), []);
}

#[test]
fn cut_puts_rle_on_the_clipboard_and_paste_floats_it_at_the_pointer() {
    let mut window = with(GLIDER);
    window.press_with(Modifiers::COMMAND, Key::A);
    window.harness.event(Event::Cut);
    let text = clipboard(&mut window);
    assert!(text.ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"), "{text}");
    assert_eq!(cells(&window), []);
    window.press(Key::Escape);
    window.harness.hover_at(at(&window, 8, 1));
    window.harness.event(Event::Paste(text));
    window.wait_for_text("3 × 3");
    window.press(Key::Enter);
    assert_eq!(cells(&window), GLIDER_CELLS.map(|(x, y)| (x + 7, y)));
}

#[test]
fn a_paste_that_is_no_pattern_or_for_another_rule_says_so() {
    let mut window = with(GLIDER);
    window.harness.event(Event::Paste("Dear Bob".into()));
    window.wait_for_text("is not the start of a Life pattern");
    window.harness.event(Event::Paste("x = 1, y = 1, rule = B36/S23\no!".into()));
    window.wait_for_text("That pattern is for B36/S23");
}

#[test]
fn a_soup_is_new_or_fills_the_selection() {
    let mut window = empty();
    window.click("Select");
    drag(&mut window, (-5, -5), (4, 4));
    window.click("Soup");
    window.click("Fill the selection");
    assert!(cells(&window).len() > 10 && cells(&window).iter().all(|&(x, y)| x.max(y) < 5 && x.min(y) >= -5));
    window.click("New soup");
    window.answer("Discard");
    assert!((1700..2400).contains(&cells(&window).len()));
}

#[test]
fn undo_takes_back_time_and_an_opened_pattern_too() {
    let mut window = with(GLIDER);
    window.click("Step");
    window.click("Step");
    wait_for_generation(&mut window, 2);
    window.click("New");
    window.click("Undo");
    wait_for_generation(&mut window, 2);
    window.click("Undo");
    assert_eq!(cells(&window), GLIDER_CELLS);
}

#[test]
fn cells_that_a_grid_has_no_room_for_are_counted_and_can_be_got_back() {
    let mut window = with("12o!");
    window.click("Rules");
    window.type_into("RULE AND GRID", "B3/S23:T10,10");
    window.press(Key::Enter);
    assert!(window.shows("7 cells outside the grid were dropped") && cells(&window).len() == 5);
    window.click("Undo");
    assert_eq!(cells(&window).len(), 12);

    let mut window = with("x = 1, y = 1, rule = B3/S23:T10,10\no!");
    window.harness.hover_at(at(&window, 0, 2));
    window.harness.event(Event::Paste("14o!".into()));
    window.wait_for_text("14 × 1");
    window.press(Key::Enter);
    assert!(window.shows("4 cells outside the grid were dropped"));
}

#[test]
fn the_advice_to_paste_after_new_works_for_the_lab_s_own_copy() {
    let mut window = with(&format!("x = 3, y = 3, rule = B36/S23\n{GLIDER}"));
    window.harness.event(Event::Copy);
    let text = clipboard(&mut window);
    ["Rules", "Born with 6"].iter().for_each(|button| window.click(button));
    window.harness.event(Event::Paste(text.clone()));
    window.wait_for_text("Paste after New");
    window.click("New");
    window.answer("Discard");
    window.harness.event(Event::Paste(text));
    window.wait_until("the glider", |window| cells(window) == GLIDER_CELLS);
    assert_eq!(universe(&window).rule().to_string(), "B36/S23");
}

#[test]
fn a_cut_or_a_copy_of_nothing_says_so_and_leaves_the_clipboard_alone() {
    for (mut window, event, message) in
        [(with(GLIDER), Event::Cut, "Nothing is cut"), (empty(), Event::Copy, "There are no live cells")]
    {
        window.harness.event(event);
        window.harness.step();
        assert_eq!(window.harness.output().platform_output.commands, []);
        window.settle();
        assert!(window.shows(message) && !window.shows("Copied"));
    }
}
