//! The three bars along the bottom: tools, time and view.

use eframe::egui::{Align2, Context, Label, Modifiers, RichText, Slider, Ui, Vec2, ViewportCommand, vec2};

use super::Drawer;
use crate::app::editor::Shortcut;
use crate::app::icons::Icon;
use crate::app::lab::model::Speed;
use crate::app::lab::pointer::Tool;
use crate::app::lab::{Lab, actions, view};
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton};
use crate::app::{hand, room, theme};

/// Fixed, so that the bars keep their width as the figures change.
const SPEED_NAME_SIZE: Vec2 = vec2(88.0, 28.0);
const SCALE_NAME_SIZE: Vec2 = vec2(50.0, 28.0);
const RUN_BUTTON_SIZE: Vec2 = vec2(48.0, 32.0);
const SLIDER_WIDTH: f32 = 96.0;
const SLIDER_HEIGHT: f32 = 22.0;

/// A row of buttons in a panel.
pub fn bar(ctx: &Context, name: &str, anchor: Align2, offset: Vec2, contents: impl FnOnce(&mut Ui)) {
    widgets::panel(ctx, name, anchor, offset, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().interact_size.y = theme::target(ui, RUN_BUTTON_SIZE.y);
        widgets::flow(ui, contents);
    });
}

/// An icon button for a key of the clipboard's, which is held with Ctrl, or on a Mac with Cmd.
pub fn clipboard_button(ui: &mut Ui, icon: Icon, name: &str, key: char, enabled: bool) -> bool {
    let key = format!("{}+{key}", ui.format_modifiers(Modifiers::COMMAND));
    ui.add_enabled(enabled, IconButton::new(icon, name).key(&key)).clicked()
}

fn figure(ui: &mut Ui, size: Vec2, text: String) {
    ui.add_sized(size, Label::new(RichText::new(text).font(theme::regular(12.5)).color(theme::MUTED)).extend());
}

impl Lab {
    pub(super) fn show_bars(&mut self, ctx: &Context, shell: &mut Shell) {
        bar(ctx, "Tools", Align2::LEFT_BOTTOM, Vec2::ZERO, |ui| {
            self.show_tools(ui, shell);
            ui.separator();
            self.show_undo_and_redo(ui);
            self.show_paste_button(ui, shell);
        });
        bar(ctx, "Time", Align2::CENTER_BOTTOM, Vec2::ZERO, |ui| {
            self.show_steps(ui, shell);
            self.action_button(ui, shell, Icon::Goal, actions::GO_TO, Some(self.go_to.is_some()));
            ui.add_space(8.0);
            self.show_speed(ui, shell);
        });
        bar(ctx, "View", Align2::RIGHT_BOTTOM, Vec2::ZERO, |ui| self.show_view(ui, shell));
    }

    pub(super) fn show_tools(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let tools = [
            (Icon::Pencil, actions::DRAW, Tool::Draw),
            (Icon::Eraser, actions::ERASE, Tool::Erase),
            (Icon::Select, actions::SELECT, Tool::Select),
            (Icon::Move, actions::PAN, Tool::Pan),
        ];
        for (icon, action, tool) in tools {
            self.action_button(ui, shell, icon, action, Some(self.tool == tool));
        }
    }

    pub(super) fn show_undo_and_redo(&mut self, ui: &mut Ui) {
        widgets::keep_together(ui, theme::FINGER);
        if Shortcut::Undo.button(ui, Icon::Undo, "Undo", self.document.can_undo()) {
            self.document.undo();
        }
        if Shortcut::Redo.button(ui, Icon::Redo, "Redo", self.document.can_redo()) {
            self.document.redo();
        }
    }

    fn show_paste_button(&mut self, ui: &mut Ui, shell: &mut Shell) {
        // A page may not read the clipboard for a button, so there it pastes what the Lab copied last.
        let is_page = cfg!(target_arch = "wasm32");
        if clipboard_button(ui, Icon::Paste, "Paste", 'V', !is_page || !self.copied.is_empty()) {
            match is_page {
                true => self.paste(ui.ctx(), self.copied.clone(), shell),
                false => ui.send_viewport_cmd(ViewportCommand::RequestPaste),
            }
        }
    }

    pub(super) fn show_steps(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.add_enabled_ui(self.document.can_step_back(), |ui| {
            self.action_button(ui, shell, Icon::Reset, actions::RESET, None);
            self.action_button(ui, shell, Icon::StepBack, actions::STEP_BACK, None);
        });
        self.show_run_button(ui, shell);
        self.action_button(ui, shell, Icon::Step, actions::STEP, None);
    }

    pub(super) fn show_run_button(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (icon, name) = if self.document.is_running() { (Icon::Pause, "Pause") } else { (Icon::Play, "Run") };
        let (size, margin) =
            if room::is_compact(ui) { (Vec2::splat(theme::FINGER), 10.0) } else { (RUN_BUTTON_SIZE, 6.0) };
        let run = ui.add(widgets::primary_button("").min_size(size)).accessible_name(name);
        icon.paint(ui.painter(), run.rect.shrink(margin), theme::INK);
        if run.on_hover_text(hand::with_key(ui, name, shell.key_name(actions::RUN))).clicked() {
            self.perform(actions::RUN, ui.ctx(), shell);
        }
    }

    pub(super) fn show_speed(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if room::is_compact(ui) {
            widgets::keep_together(ui, 3.0 * theme::FINGER);
            return self.show_speed_steps(ui, shell);
        }
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        ui.spacing_mut().interact_size.y = SLIDER_HEIGHT;
        let keys = [actions::SLOWER, actions::FASTER].map(|action| shell.key_name(action));
        let slider = Slider::new(&mut self.document.speed.0, 0..=Speed::DOUBLING.0).show_value(false);
        ui.add(slider).accessible_name("Speed").on_hover_text(hand::with_key(ui, "Speed", &keys.join(" and ")));
        figure(ui, SPEED_NAME_SIZE, self.document.speed.name());
    }

    /// A slider has too many stops for a finger, so each end of the line is a button for one stop.
    fn show_speed_steps(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let width = ui.available_size_before_wrap().x - 2.0 * (theme::FINGER + ui.spacing().item_spacing.x) - 1.0;
        self.action_button(ui, shell, Icon::Minus, actions::SLOWER, None);
        let name = RichText::new(self.document.speed.name()).color(theme::MUTED);
        ui.add_sized(vec2(width.min(SPEED_NAME_SIZE.x + theme::FINGER), theme::FINGER), Label::new(name).wrap());
        self.action_button(ui, shell, Icon::Plus, actions::FASTER, None);
    }

    fn show_view(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.action_button(ui, shell, Icon::Minus, actions::ZOOM_OUT, None);
        figure(ui, SCALE_NAME_SIZE, self.view.camera.scale_name());
        self.action_button(ui, shell, Icon::Plus, actions::ZOOM_IN, None);
        self.action_button(ui, shell, Icon::Fit, actions::FIT, None);
        self.action_button(ui, shell, Icon::Follow, actions::FOLLOW, Some(self.follows));
        let has_ages = !view::has_own_colours(self.universe().automaton());
        ui.add_enabled_ui(has_ages, |ui| {
            self.action_button(ui, shell, Icon::Clock, actions::AGES, Some(self.by_age && has_ages));
        });
        self.action_button(ui, shell, Icon::Help, actions::HELP, Some(self.drawer == Some(Drawer::Help)));
    }
}
