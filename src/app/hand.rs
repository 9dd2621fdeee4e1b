//! Whether the user points with a finger or a mouse, and the words that suit each.

use eframe::egui::{Context, Event, Id, InputOptions, Plugin, PointerButton, RawInput, TouchPhase};

/// How far a pointer may slip, in points, and still click: a finger, and a mouse.
const SLIPS: (f32, f32) = (12.0, 6.0);
const WORDS: [(&str, &str); 3] = [("Click", "Tap"), ("click", "tap"), ("Point at", "Tap")];

fn id() -> Id {
    Id::unique("hand")
}

#[derive(Clone, Copy)]
struct Hand {
    is_finger: bool,
    /// A mouse has clicked, and takes over in the next frame.
    has_clicked: bool,
}

/// Call this first in each frame. Until a mouse has clicked, a touch screen is taken to mean a finger.
///
/// A browser reports a finger's press a frame before its touch, so a press tells nothing. And the words must not change
/// under a click, or its button may be another by the time that it ends.
pub fn follow(ctx: &Context, is_touch_screen: bool) {
    let (is_touch, is_released) = ctx.input(|input| {
        let is_touch = input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        (is_touch, input.pointer.any_released())
    });
    let last: Option<Hand> = ctx.data(|data| data.get_temp(id()));
    let is_finger = is_touch || last.map_or(is_touch_screen, |last| last.is_finger && !last.has_clicked);
    ctx.data_mut(|data| data.insert_temp(id(), Hand { is_finger, has_clicked: is_released && !is_touch }));
    ctx.options_mut(|options| options.input_options.max_click_dist = if is_finger { SLIPS.0 } else { SLIPS.1 });
}

/// The last press came from a finger, which cannot hover and has no keys beside it.
pub fn is_finger(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(id())).is_some_and(|hand: Hand| hand.is_finger)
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

/// Mends how egui reads a finger.
#[derive(Default)]
pub struct TouchInput {
    is_down: bool,
}

impl Plugin for TouchInput {
    fn debug_name(&self) -> &'static str {
        "touch input"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let is_finger = is_finger(ctx) || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        let mut has_lifted = false;
        for event in std::mem::take(&mut input.events) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    // A browser reports each finger twice, as a pointer and as a touch. That would be two strokes.
                    if std::mem::replace(&mut self.is_down, pressed) == pressed && is_finger {
                        continue;
                    }
                    // egui shows no tooltip until the pointer has moved since its last click, and a finger just lands.
                    input.events.extend((is_finger && pressed).then_some(Event::PointerMoved(pos)));
                    has_lifted |= is_finger && !pressed;
                }
                Event::Touch { phase: TouchPhase::Cancel, .. } => self.is_down = false,
                _ => {}
            }
            input.events.push(event);
        }

        // egui times a press by its frames, so one slow frame would lose a tap. A touch that really was long has been
        // seen as such in an earlier frame.
        let longest_tap = if has_lifted { f64::INFINITY } else { InputOptions::default().max_click_duration };
        ctx.options_mut(|options| options.input_options.max_click_duration = longest_tap);
    }
}
