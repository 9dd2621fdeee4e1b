//! The strip over the time bar. It shows one thing: the generation to go to, long work, the selection's buttons,
//! or the way back to a pattern that is out of view.

use eframe::egui::{Align2, Context, Key, Label, Ui, vec2};
use terra_life::{BigUint, Rect, parse_generations};

use super::bars::{bar, clipboard_button};
use super::{STRIP_ROOM, note};
use crate::app::editor::has_lasted;
use crate::app::icons::Icon;
use crate::app::lab::model::PasteMode;
use crate::app::lab::{Lab, actions, figures};
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton, Meter};
use crate::app::{hand, room, theme};

const FIELD_WIDTH: f32 = 170.0;
const METER_WIDTH: f32 = 90.0;
const MOST_LABEL_WIDTH: f32 = 300.0;

/// The field for a generation.
#[derive(Default)]
pub struct GoTo {
    text: String,
    has_had_focus: bool,
}

impl GoTo {
    /// It has yet to take the keyboard.
    pub fn is_opening(&self) -> bool {
        !self.has_had_focus
    }
}

impl Lab {
    pub(super) fn show_strip(&mut self, ctx: &Context, shell: &mut Shell) {
        let (anchor, offset) = (Align2::CENTER_BOTTOM, vec2(0.0, -STRIP_ROOM));
        if self.go_to.is_some() {
            bar(ctx, "Jump", anchor, offset, |ui| self.show_go_to(ui, shell));
        } else if let Some((label, share)) = self.long_work(ctx, shell) {
            bar(ctx, "Progress", anchor, offset, |ui| self.show_progress(ui, label, share, shell));
        } else if let Some(area) = self.document.selected_area() {
            bar(ctx, "Selection", anchor, offset, |ui| self.show_selection(ui, area, shell));
        } else if self.view.shows_nothing() && !self.universe().states().is_empty() {
            bar(ctx, "Out of view", anchor, offset, |ui| self.show_way_back(ui, shell));
        }
    }

    /// In the order in which [`Lab::cancel_work`] ends them.
    fn long_work(&self, ctx: &Context, shell: &Shell) -> Option<(String, f32)> {
        let reading = || self.reading.as_ref()?.progress(ctx);
        let identifying = || self.identification.as_ref()?.task.as_ref()?.progress(ctx);
        let opening = || self.opening.as_ref()?.task.as_ref()?.progress(ctx);
        let leaping = || {
            let (target, share) = self.document.leap()?;
            has_lasted(ctx, self.idle_at).then(|| (format!("Going to generation {}", figures::count(target)), share))
        };
        shell.saves.progress(ctx).or_else(reading).or_else(opening).or_else(identifying).or_else(leaping)
    }

    fn show_progress(&mut self, ui: &mut Ui, label: String, share: f32, shell: &mut Shell) {
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.scope(|ui| {
            ui.set_max_width(MOST_LABEL_WIDTH.min(if room::is_compact(ui) {
                ui.max_rect().width()
            } else {
                f32::INFINITY
            }));
            ui.add(Label::new(label).truncate());
        });
        ui.add(Meter::new("Share done", share, theme::AQUA).width(METER_WIDTH));
        if ui.button("Cancel").on_hover_text(hand::with_key(ui, "Cancel", "Escape")).clicked() {
            self.cancel_work(ui, shell);
        }
    }

    fn show_go_to(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(form) = &mut self.go_to else { return };
        ui.spacing_mut().item_spacing.x = 8.0;
        let label = ui.label("Generation to go to");
        widgets::keep_together(ui, FIELD_WIDTH + 3.0 * theme::FINGER);
        let field = widgets::text_field(&mut form.text).hint_text("1103, 1e6, 2^40 or +50").desired_width(FIELD_WIDTH);
        let field = ui.add(field).labelled_by(label.id);
        // A new panel is first laid out unseen, when nothing can take the focus.
        form.has_had_focus |= field.has_focus();
        if !form.has_had_focus {
            field.request_focus();
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.button("Go").clicked() || entered {
            form.has_had_focus = false;
            let generation = generation_meant(&form.text, self.document.universe().generation());
            match generation.and_then(|generation| self.document.go_to(generation)) {
                Ok(()) => self.go_to = None,
                Err(why) => shell.warn(why),
            }
        }
        if room::is_compact(ui) && ui.add(IconButton::new(Icon::Close, "Cancel")).clicked() {
            self.go_to = None;
        }
    }

    fn show_way_back(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.label("The pattern is out of view.");
        if ui.button("Find it").clicked() {
            self.perform(actions::FIT, ui.ctx(), shell);
        }
    }

    fn show_selection(&mut self, ui: &mut Ui, area: Rect, shell: &mut Shell) {
        let [width, height] = [area.width, area.height].map(|side| figures::count(&side.into()));
        // On a phone the seven buttons fill the line.
        if !room::is_compact(ui) || ui.max_rect().width() > 10.0 * theme::FINGER {
            note(ui, format!("{width} × {height}"));
            ui.add_space(8.0);
        }
        self.action_button(ui, shell, Icon::Turn, actions::TURN, None);
        self.action_button(ui, shell, Icon::FlipAcross, actions::FLIP_ACROSS, None);
        self.action_button(ui, shell, Icon::FlipDown, actions::FLIP_DOWN, None);
        self.action_button(ui, shell, Icon::Step, actions::STEP_SELECTION, None);
        if clipboard_button(ui, Icon::Copy, "Copy", 'C', true) {
            self.copy(ui.ctx(), shell);
        }
        self.action_button(ui, shell, Icon::Trash, actions::DELETE, None);
        if !room::is_compact(ui) {
            ui.separator();
        }
        if self.document.floating().is_some() {
            let modes =
                [(PasteMode::Or, "Or"), (PasteMode::Xor, "Xor"), (PasteMode::And, "And"), (PasteMode::Copy, "Replace")];
            widgets::segmented(ui, &mut self.document.paste_mode, &modes);
        }
        self.action_button(ui, shell, Icon::Check, actions::DESELECT, Some(self.document.floating().is_some()));
    }
}

/// With a sign, the number counts from `now`.
fn generation_meant(text: &str, now: &BigUint) -> Result<BigUint, String> {
    let number = |text| parse_generations(text).map_err(|error| format!("That is no generation: {error}."));
    match text.trim().split_at_checked(1) {
        Some(("+", ahead)) => Ok(now + number(ahead)?),
        Some(("-", back)) => Ok(now - number(back)?.min(now.clone())),
        _ => number(text),
    }
}
