//! The settings dialog.

use std::ops::RangeInclusive;

use eframe::egui::{Button, Context, Event, Key, Label, RichText, ScrollArea, Slider, Ui, vec2};

use super::{SCALES, Settings};
use crate::app::keys::{self, Action, Bindings};
use crate::app::scene::Detail;
use crate::app::{hand, room, theme, widgets};
use crate::launch::Mode;

const WIDTH: f32 = 720.0;
const COLUMN_WIDTH: f32 = 300.0;
/// What the figure and the longest name take beside a slider.
const BESIDE_A_SLIDER: f32 = 185.0;
const KEY_LIST_HEIGHT: f32 = 340.0;
const KEY_BUTTON_WIDTH: f32 = 110.0;

#[derive(Default)]
pub struct Dialog {
    /// The action that gets the next key pressed.
    listening: Option<Action>,
    /// The scale while its slider is held: applying it at once would move the slider from under the pointer.
    dragged_scale: Option<f32>,
    /// What the last change of a key did to other actions.
    moved: String,
}

impl Dialog {
    /// Returns whether the dialog stays open. `modes` lists each mode's actions, the current mode's first.
    pub fn show(&mut self, ctx: &Context, settings: &mut Settings, modes: &[(Mode, &[Action])]) -> bool {
        self.listen(ctx, &mut settings.keys, modes);
        let dialog = widgets::modal(ctx, "Settings", WIDTH, |ui| {
            // A finger has no keys to bind.
            let has_keys = !hand::is_finger(ui);
            widgets::side_by_side(ui, 2, COLUMN_WIDTH, |ui, column| match (column, has_keys) {
                (0, true) => {
                    sound(ui, settings);
                    self.picture(ui, settings);
                }
                (_, true) => self.key_list(ui, &settings.keys, modes),
                (0, false) => sound(ui, settings),
                (_, false) => self.picture(ui, settings),
            });
            ui.separator();
            widgets::footer(ui, |ui| {
                if ui.add(widgets::primary_button("Done")).clicked() {
                    ui.close();
                }
                if ui.button("Restore defaults").clicked() {
                    *settings = Settings::default();
                    self.moved.clear();
                }
                self.key_news(ui, &settings.keys, modes);
            });
        });
        !dialog.should_close()
    }

    fn picture(&mut self, ui: &mut Ui, settings: &mut Settings) {
        section(ui, "Picture");
        let mut scale = self.dragged_scale.take().unwrap_or(settings.interface_scale);
        if ui.add(percent(&mut scale, SCALES, "Interface scale")).is_pointer_button_down_on() {
            self.dragged_scale = Some(scale);
        } else {
            settings.interface_scale = scale;
        }
        if settings.zoom(ui) < settings.interface_scale - f32::EPSILON {
            ui.weak(format!("This window has room for {:.0}%.", settings.zoom(ui) * 100.0));
        }
        ui.checkbox(&mut settings.full_screen, "Full screen");
        ui.checkbox(&mut settings.reduced_motion, "Reduced motion").on_hover_text("No shaking and no flashing");
        ui.checkbox(&mut settings.bare_cells, "Bare cells")
            .on_hover_text("The automaton's squares, not a smooth coast");
        ui.horizontal_wrapped(|ui| {
            ui.label("Map detail");
            for detail in Detail::ALL {
                ui.selectable_value(&mut settings.detail, detail, detail.label());
            }
        });
    }

    fn key_list(&mut self, ui: &mut Ui, bindings: &Bindings, modes: &[(Mode, &[Action])]) {
        section(ui, "Keys");
        let groups = modes.iter().map(|(mode, actions)| (mode.to_string(), *actions));
        let list = |ui: &mut Ui| {
            ui.take_available_width();
            for (title, actions) in [("Everywhere".to_owned(), keys::EVERYWHERE)].into_iter().chain(groups) {
                if !actions.is_empty() {
                    ui.weak(&title);
                }
                for &action in actions {
                    ui.horizontal(|ui| self.key_row(ui, bindings, &title, action));
                }
            }
        };
        if room::is_compact(ui) {
            list(ui);
        } else {
            ScrollArea::vertical().max_height(KEY_LIST_HEIGHT).min_scrolled_height(KEY_LIST_HEIGHT).show(ui, list);
        }
    }

    fn key_news(&self, ui: &mut Ui, bindings: &Bindings, modes: &[(Mode, &[Action])]) {
        let (text, colour) = match bindings.clash(&action_lists(modes)) {
            Some((one, other)) => (
                format!("{} is the key of both “{}” and “{}”.", bindings.name(one), one.label, other.label),
                theme::BAD,
            ),
            None => (self.moved.clone(), theme::GOLD),
        };
        if !text.is_empty() {
            ui.add(Label::new(RichText::new(text).small().color(colour)).wrap());
        }
    }

    fn key_row(&mut self, ui: &mut Ui, bindings: &Bindings, group: &str, action: Action) {
        let is_listening = self.listening == Some(action);
        let key = if is_listening { "Press a key" } else { bindings.name(action) };
        let button = ui.add(Button::new(key).selected(is_listening).min_size(vec2(KEY_BUTTON_WIDTH, 0.0)));
        let button = button.accessible_name(format!("{group} key for {}: {key}", action.label));
        if button.gained_focus() {
            button.scroll_to_me(None);
        }
        if button.clicked() {
            self.listening = (!is_listening).then_some(action);
        }
        ui.add(Label::new(action.label).wrap());
    }

    fn listen(&mut self, ctx: &Context, bindings: &mut Bindings, modes: &[(Mode, &[Action])]) {
        let Some(action) = self.listening else { return };
        let Some(key) = take_key_press(ctx) else { return };
        if keys::can_be_bound(key) {
            let displaced = bindings.bind(action, key, &action_lists(modes));
            let moves =
                displaced.iter().map(|&rival| format!("“{}” has moved to {}.", rival.label, bindings.name(rival)));
            self.moved = moves.collect::<Vec<_>>().join(" ");
            self.listening = None;
        } else if key == Key::Escape {
            self.listening = None;
        }
    }
}

fn action_lists<'a>(modes: &[(Mode, &'a [Action])]) -> Vec<&'a [Action]> {
    modes.iter().map(|(_, actions)| *actions).collect()
}

/// Takes a key press out of the input, so that it does nothing else.
fn take_key_press(ctx: &Context) -> Option<Key> {
    ctx.input_mut(|input| {
        let (key, modifiers) = input.events.iter().find_map(|event| match event {
            Event::Key { key, modifiers, pressed: true, repeat: false, .. } => Some((*key, *modifiers)),
            _ => None,
        })?;
        input.consume_key(modifiers, key);
        Some(key)
    })
}

fn sound(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "Sound");
    ui.add(percent(&mut settings.master_volume, 0.0..=1.0, "Volume"));
    ui.add(percent(&mut settings.effects_volume, 0.0..=1.0, "Effects"));
    ui.add(percent(&mut settings.ambience_volume, 0.0..=1.0, "Ambience"));
    ui.checkbox(&mut settings.muted, "Mute");
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(ui.spacing().item_spacing.y);
    ui.label(theme::caption(title));
    if room::is_compact(ui) {
        ui.spacing_mut().slider_width = (ui.available_width() - BESIDE_A_SLIDER).max(theme::FINGER);
    }
}

fn percent<'a>(value: &'a mut f32, range: RangeInclusive<f32>, label: &str) -> Slider<'a> {
    Slider::new(value, range)
        .step_by(0.05)
        .text(label)
        .custom_formatter(|share, _| format!("{:.0}%", share * 100.0))
        .custom_parser(|text| Some(text.trim().trim_end_matches('%').parse::<f64>().ok()? / 100.0))
}
