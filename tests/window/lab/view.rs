//! Zooming, following, touch, flashing and the layout.

use eframe::egui::{
    Align2, Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Rect, Shape, TouchDeviceId,
    TouchId, TouchPhase, pos2, vec2,
};
use terra::Mode;

use super::{GLIDER, GLIDER_CELLS, at, cells, go_to, wait_for_generation, with};
use crate::support::Window;

/// What no panel covers at 1280×720.
fn middle() -> Rect {
    Align2::CENTER_CENTER
        .align_size_within_rect(vec2(1060.0, 590.0), Rect::from_min_max(Pos2::ZERO, pos2(1280.0, 720.0)))
}

fn cell_points(window: &Window) -> f32 {
    at(window, 1, 0).x - at(window, 0, 0).x
}

#[test]
fn the_wheel_zooms_about_the_pointer() {
    let mut window = with(GLIDER);
    let (pointer, before) = (at(&window, -9, 7), cell_points(&window));
    window.harness.hover_at(pointer);
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    let source = MouseWheelSource::Wheel;
    window.harness.event(Event::MouseWheel { unit, delta: vec2(0.0, -200.0), phase, modifiers, source });
    window.harness.run_steps(60);
    assert!(cell_points(&window) < before / 2.0);
    assert!(at(&window, -9, 7).distance(pointer) < 2.0);
}

#[test]
fn a_fit_shows_a_pattern_2_to_the_40_wide() {
    let far = 1 << 40;
    let mut window = with(&format!("2o{far}b2o$2o{far}b2o!"));
    window.click("Zoom in");
    window.click("Zoom in");
    assert!(!middle().contains(at(&window, far, 0)));
    window.click("Fit the pattern");
    let (left, right) = (at(&window, 0, 0), at(&window, far, 0));
    assert!(middle().contains(left) && middle().contains(right) && right.x - left.x > 400.0);
    window.click_at(left.lerp(right, 0.5));
    assert!(window.shows("Zoom in to draw") && cells(&window).len() == 8);
}

#[test]
fn following_keeps_a_glider_in_view() {
    let mut window = with(GLIDER);
    window.click("Follow the pattern");
    go_to(&mut window, "4e9");
    wait_for_generation(&mut window, 4_000_000_000);
    let [corner, next] = [1_000_000_000, 1_000_000_001].map(|far| at(&window, far, far));
    assert!(middle().contains(corner) && next.x - corner.x > 10.0);
}

#[test]
fn a_pinch_zooms_and_its_first_finger_leaves_no_mark() {
    let mut window = with(GLIDER);
    let (first, before) = (at(&window, -4, 4), cell_points(&window));
    let touch =
        |finger, phase, pos| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None };
    let press =
        Event::PointerButton { pos: first, button: PointerButton::Primary, pressed: true, modifiers: Modifiers::NONE };
    for event in [touch(0, TouchPhase::Start, first), Event::PointerMoved(first), press] {
        window.harness.event(event);
    }
    window.settle();
    assert_eq!(cells(&window).len(), 6);
    for (phase, distance) in [(TouchPhase::Start, 100.0), (TouchPhase::Move, 100.0), (TouchPhase::Move, 200.0)] {
        window.harness.event(touch(1, phase, first + vec2(distance, 0.0)));
        window.settle();
    }
    assert_eq!((cells(&window), cell_points(&window)), (GLIDER_CELLS.into(), 2.0 * before));
}

#[test]
fn a_b0_background_flashes_unless_motion_is_reduced() {
    let is_lit = |window: &Window| {
        let covers = |rect: Rect| rect.contains_rect(middle());
        let mut shapes = window.harness.output().shapes.iter();
        shapes.any(|clipped| matches!(&clipped.shape, Shape::Rect(shape) if covers(shape.rect) && shape.fill.g() > 128))
    };
    let mut window = with("x = 3, y = 3, rule = B03/S23\nb2o$2o$bo!");
    assert!(!is_lit(&window));
    window.click("Step");
    wait_for_generation(&mut window, 1);
    assert!(is_lit(&window));
    window.click("Settings");
    window.click("Reduced motion");
    window.press(Key::Escape);
    assert!(!is_lit(&window));
}

#[test]
fn no_panel_overlaps_another_or_leaves_the_window() {
    let mut window = Window::open(Mode::Lab);
    ["Library", "Logic gates", "OR gate", "Pause"].iter().for_each(|button| window.click(button));
    window.press_with(Modifiers::COMMAND, Key::A);
    for size in [vec2(1024.0, 600.0), vec2(3840.0, 2160.0)] {
        window.resize(size);
        for button in ["Library", "Rules", "Soup", "Identify", "Save", "Help"] {
            window.click(button);
            window.wait_for_text("Turn clockwise");
            window.assert_tidy();
        }
    }
}

#[test]
fn a_pattern_that_has_left_the_view_is_found_again() {
    let mut window = with(GLIDER);
    assert!(!window.shows("out of view"));
    go_to(&mut window, "4000");
    window.wait_for_text("out of view");
    wait_for_generation(&mut window, 4000);
    window.click("Find it");
    assert!(middle().contains(at(&window, 1000, 1000)) && !window.shows("out of view"));
}

#[test]
fn a_drawer_that_opens_leaves_the_pattern_in_sight() {
    let mut window = with("2o200b2o$2o200b2o!");
    window.click("Fit the pattern");
    window.click("Identify");
    let drawer = window.widget("Close").rect().right() - 310.0;
    let (left, right) = (at(&window, 0, 0), at(&window, 203, 0));
    assert!(260.0 < left.x && right.x < drawer, "{left} to {right}");
}
