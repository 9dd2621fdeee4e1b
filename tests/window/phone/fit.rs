//! The check that a screen suits a phone.

use std::collections::BTreeSet;

use eframe::egui::accesskit::Role;
use eframe::egui::{Id, LayerId, Order, Plugin, Rect, Shape, Ui, Vec2, vec2};
use egui_kittest::kittest::NodeT;

use super::TOUCH_SCREENS;
use super::finger::is_same;
use crate::support::Window;

const LEAST_TEXT: f32 = 14.0;
const LEAST_TARGET: f32 = 44.0;
/// A laptop's 1366×657 at a scale of 200%.
const DOUBLED_LAPTOP: Vec2 = vec2(683.0, 328.0);
/// Nothing scrolls in so tall a window, so all text is painted.
const ENDLESS: Vec2 = vec2(360.0, 4000.0);
const WORDS_FOR_A_MOUSE: [&str; 9] =
    ["click", "hover", "point at", "right button", "press space", "ctrl+", "(enter)", "esc ", "number key"];
/// For rounding to pixels.
const SLACK: f32 = 0.6;

#[derive(Clone)]
struct Text {
    words: String,
    size: f32,
    /// Its ink, as far as that is not clipped.
    seen: Rect,
    layer: LayerId,
}

/// Notes each text that is painted. The frame's output no longer says on which layer it was.
struct TextRecorder;

impl Plugin for TextRecorder {
    fn debug_name(&self) -> &'static str {
        "text recorder"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let mut texts = Vec::new();
        for layer in ui.memory(|memory| Vec::from_iter(memory.layer_ids().chain([LayerId::background()]))) {
            ui.graphics(|graphics| {
                for clipped in graphics.get(layer).into_iter().flat_map(|shapes| shapes.all_entries()) {
                    record(&clipped.shape, clipped.clip_rect, layer, &mut texts);
                }
            });
        }
        ui.data_mut(|data| data.insert_temp(Id::unique("texts"), texts));
    }
}

fn record(shape: &Shape, clip: Rect, layer: LayerId, texts: &mut Vec<Text>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| record(shape, clip, layer, texts)),
        Shape::Text(text) if !text.galley.text().trim().is_empty() => {
            let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size);
            let (size, seen) = (sizes.fold(f32::INFINITY, f32::min), text.visual_bounding_rect().intersect(clip));
            texts.push(Text { words: text.galley.text().into(), size, seen, layer });
        }
        _ => {}
    }
}

impl Window {
    /// Checks what is shown at each size of phone and tablet: no text under 14 points, no target under 44, nothing off
    /// the screen or over another panel, and no word that takes a mouse or a keyboard for granted.
    ///
    /// The window must be [on a touch screen](Window::on_touch_screen), and gets its size back.
    #[track_caller]
    pub fn assert_suits_phones(&mut self, screen: &str) {
        let before = self.harness.ctx.content_rect().size();
        self.harness.ctx.add_plugin(TextRecorder);
        let mut faults = Vec::new();
        for size in TOUCH_SCREENS.into_iter().chain([DOUBLED_LAPTOP, ENDLESS]) {
            self.harness.set_size(size);
            // Long enough for a panel to fade in and the view to glide.
            self.run_for(1.25, 4);
            if size != ENDLESS {
                self.photograph(screen);
            }
            faults.extend(self.faults().into_iter().map(|fault| format!("{size:?}: {fault}")));
        }
        self.harness.set_size(before);
        self.run_for(1.25, 4);
        self.harness.check_accessibility();
        assert!(faults.is_empty(), "{screen} does not suit a phone: {faults:#?}");
    }

    fn faults(&self) -> BTreeSet<String> {
        let texts: Vec<Text> = self.harness.ctx.data(|data| data.get_temp(Id::unique("texts"))).unwrap();
        assert!(!texts.is_empty(), "no text has been painted");
        let faults = [self.untidiness(), self.text_faults(&texts), self.small_targets(), self.unsuited_words(&texts)];
        faults.into_iter().flatten().collect()
    }

    fn text_faults(&self, texts: &[Text]) -> Vec<String> {
        let mut faults = Vec::new();
        for (index, Text { words, size, seen, layer }) in texts.iter().enumerate() {
            if *size < LEAST_TEXT {
                faults.push(format!("{words:?} is {size} points high"));
            }
            // What is written on the map goes off the screen with it.
            if layer.order == Order::Background || !seen.is_positive() {
                continue;
            }
            let panel = self.harness.ctx.memory(|memory| memory.area_rect(layer.id)).unwrap();
            if !panel.expand(SLACK).contains_rect(*seen) {
                faults.push(format!("{words:?} sticks out of its panel"));
            }
            let is_hit = |other: &&Text| other.layer == *layer && other.seen.intersect(seen.shrink(1.0)).is_positive();
            faults.extend(
                texts[..index].iter().filter(is_hit).map(|other| format!("{words:?} covers {:?}", other.words)),
            );
        }
        faults
    }

    /// A scroll bar is no target, since a finger drags the list itself.
    fn small_targets(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().filter(|node| node.accesskit_node().has_bounds());
        let nodes: Vec<_> = nodes.map(|node| (node.rect(), node.accesskit_node())).collect();
        let mut faults = Vec::new();
        for widget in self.widgets().iter().filter(|widget| widget.sense.interactive() && widget.visible) {
            if widget.rect.size().min_elem() < LEAST_TARGET - SLACK {
                let mut alike = nodes.iter().filter(|(rect, _)| is_same(*rect, widget.rect)).map(|(_, node)| node);
                let name = alike.clone().find_map(|node| node.label().or(node.value())).unwrap_or_default();
                if !alike.any(|node| node.role() == Role::ScrollBar) {
                    faults.push(format!("{name:?} is {:?}, at {:?}", widget.rect.size(), widget.rect.min));
                }
            }
        }
        faults
    }

    fn unsuited_words(&self, painted: &[Text]) -> Vec<String> {
        let all = self.texts().into_iter().chain(painted.iter().map(|text| text.words.clone()));
        let unsuited = all.filter(|text| WORDS_FOR_A_MOUSE.iter().any(|word| text.to_lowercase().contains(word)));
        unsuited.map(|text| format!("{text:?} is not for a finger")).collect()
    }
}
