//! Whether the user points with a finger or a mouse, and the words that suit each.

use eframe::egui::{Context, Event, Id, InputOptions, Plugin, RawInput, TouchPhase};

/// How far a pointer may slip, in points, and still click: a finger, and a mouse.
const SLIPS: (f32, f32) = (12.0, 6.0);
const WORDS: [(&str, &str); 3] = [("Click", "Tap"), ("click", "tap"), ("Point at", "Tap")];

fn id() -> Id {
    Id::unique("hand")
}

/// Call this first in each frame. Until something is pressed, a touch screen is taken to mean a finger.
pub fn follow(ctx: &Context, is_touch_screen: bool) {
    let pressed_by_finger = ctx.input(|input| {
        let is_touch = input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        (is_touch || input.pointer.any_pressed()).then_some(is_touch)
    });
    let is_finger = pressed_by_finger.or(ctx.data(|data| data.get_temp(id()))).unwrap_or(is_touch_screen);
    ctx.data_mut(|data| data.insert_temp(id(), is_finger));
    ctx.options_mut(|options| options.input_options.max_click_dist = if is_finger { SLIPS.0 } else { SLIPS.1 });
}

/// The last press came from a finger, which cannot hover and has no keys beside it.
pub fn is_finger(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(id())).unwrap_or(false)
}

/// One of Terra's own sentences, with "tap" for "click" if that suits the hand.
pub fn words(ctx: &Context, text: &str) -> String {
    let changes = if is_finger(ctx) { &WORDS[..] } else { &[] };
    changes.iter().fold(text.to_owned(), |text, (mouse, finger)| text.replace(mouse, finger))
}

/// A name, followed by its key if the user has keys.
pub fn with_key(ctx: &Context, name: &str, key: &str) -> String {
    if is_finger(ctx) { name.to_owned() } else { format!("{name} ({key})") }
}

/// Mends two things in how egui reads a finger.
pub struct TouchInput;

impl Plugin for TouchInput {
    fn debug_name(&self) -> &'static str {
        "touch input"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let has =
            |wanted| input.events.iter().any(|event| matches!(event, Event::Touch { phase, .. } if *phase == wanted));
        let (has_landed, has_lifted) = (has(TouchPhase::Start), has(TouchPhase::End));

        // egui times a press by its frames, so one slow frame would lose a tap. A touch that really was long has been
        // seen as such in an earlier frame.
        let longest_tap = if has_lifted { f64::INFINITY } else { InputOptions::default().max_click_duration };
        ctx.options_mut(|options| options.input_options.max_click_duration = longest_tap);

        // egui shows no tooltip until the pointer has moved since its last click, and a finger lands without moving.
        let press = input.events.iter().enumerate().find_map(|(index, event)| match event {
            Event::PointerButton { pos, pressed: true, .. } => Some((index, *pos)),
            _ => None,
        });
        if let Some((index, pos)) = press.filter(|_| has_landed) {
            input.events.insert(index, Event::PointerMoved(pos));
        }
    }
}
