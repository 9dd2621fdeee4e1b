//! A finger, which reaches the window as it does in a browser.

use eframe::egui::{
    Event, Modifiers, PointerButton, Pos2, Rect, Sense, TouchDeviceId, TouchId, TouchPhase, Vec2, WidgetRect,
};

use crate::support::Window;

const MOST_SWIPES: usize = 40;
/// Long enough that two taps are no double tap, and that a swipe ends at rest.
const PAUSE_SECONDS: f64 = 0.7;

impl Window {
    pub fn touch(&mut self, phase: TouchPhase, pos: Pos2) {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        // The browser's pointer event comes first, and gets a frame to itself.
        if matches!(phase, TouchPhase::Start | TouchPhase::End) {
            self.harness.input_mut().events.push(button(phase == TouchPhase::Start));
            let time = self.harness.input().time;
            self.harness.step();
            self.harness.input_mut().time = time;
        }
        let events = &mut self.harness.input_mut().events;
        match phase {
            TouchPhase::Start => events.push(button(true)),
            TouchPhase::Move => events.push(Event::PointerMoved(pos)),
            _ => events.extend([button(false), Event::PointerGone]),
        }
        events.push(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None });
        self.harness.step();
    }

    pub fn tap_at(&mut self, pos: Pos2) {
        self.swipe(&[pos]);
    }

    /// Touches the first point, moves through the others a frame at a time, and lifts at the last.
    pub fn swipe(&mut self, path: &[Pos2]) {
        self.touch(TouchPhase::Start, path[0]);
        path[1..].iter().for_each(|&point| self.touch(TouchPhase::Move, point));
        if path.len() > 1 {
            self.pause();
        }
        self.touch(TouchPhase::End, path[path.len() - 1]);
        self.settle();
        self.pause();
    }

    fn pause(&mut self) {
        self.harness.input_mut().time = Some(self.harness.ctx.time() + PAUSE_SECONDS);
        self.harness.step();
        self.harness.input_mut().time = None;
    }

    /// Taps the widget with this name, after swiping it into sight if need be.
    #[track_caller]
    pub fn tap(&mut self, name: &str) {
        for _ in 0..MOST_SWIPES {
            let place = self.widget(name).rect();
            let widgets = self.widgets();
            let is_it = |widget: &&WidgetRect| widget.sense.interactive() && is_same(widget.rect, place);
            let widget = widgets.iter().rfind(is_it).unwrap_or_else(|| panic!("{name:?} cannot be pressed"));
            if widget.interact_rect.shrink(4.0).contains(place.center()) {
                return self.tap_at(place.center());
            }
            let is_sideways = widget.interact_rect.y_range().shrink(4.0).contains(place.center().y);
            let lists = widgets.iter().filter(|list| list.sense == Sense::DRAG && list.layer_id == widget.layer_id);
            let mut lists = lists.map(|list| list.interact_rect).filter(Rect::is_positive);
            let is_level = |list: &Rect| list.y_range().shrink(4.0).contains(place.center().y);
            // A row that scrolls sideways is the innermost list around it.
            let list = if is_sideways { lists.rfind(is_level) } else { lists.find(|list| !is_level(list)) };
            let list = list.unwrap_or_else(|| panic!("{name:?} is out of reach at {place}"));
            let way = ((list.center() - place.center()) * if is_sideways { Vec2::X } else { Vec2::Y })
                .clamp(-0.45 * list.size(), 0.45 * list.size());
            // At the right edge there is seldom a slider to catch the finger.
            let from = if is_sideways { list.center() } else { list.right_center() - Vec2::X * 14.0 };
            self.swipe(&[from, from + way / 3.0, from + way / 1.5, from + way]);
        }
        panic!("no swipe brings {name:?} into sight");
    }

    #[track_caller]
    pub fn tap_all(&mut self, names: &[&str]) {
        for name in names {
            self.tap(name);
        }
    }

    /// Taps the first widget whose name holds this text.
    #[track_caller]
    pub fn tap_containing(&mut self, text: &str) {
        let name = self.texts().into_iter().find(|name| name.contains(text));
        self.tap(&name.unwrap_or_else(|| panic!("nothing says {text:?}; the window shows {:#?}", self.texts())));
    }

    /// Those of the last frame, in the order in which each layer has drawn them.
    pub(super) fn widgets(&self) -> Vec<WidgetRect> {
        self.harness.ctx.viewport(|viewport| {
            viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets.iter().copied()).collect()
        })
    }
}

pub(super) fn is_same(one: Rect, other: Rect) -> bool {
    one.min.distance(other.min) + one.max.distance(other.max) < 0.5
}
