//! The Lab's keys, and what they and their buttons do.

use eframe::egui::{Context, Event, Key, Modifiers};

use super::Lab;
use super::model::Reshape;
use super::panels::{Drawer, GoTo};
use super::pointer::Tool;
use crate::app::editor::Shortcut;
use crate::app::editor::view_input::key_slide;
use crate::app::keys::Action;
use crate::app::shell::Shell;

pub const RUN: Action = Action::new("lab.run", "Run or pause", Key::Space);
pub const STEP: Action = Action::new("lab.step", "Step", Key::Period);
pub const STEP_BACK: Action = Action::new("lab.step_back", "Step back", Key::Comma);
pub const RESET: Action = Action::new("lab.reset", "Reset", Key::R);
pub const GO_TO: Action = Action::new("lab.go_to", "Go to generation", Key::G);
pub const SLOWER: Action = Action::new("lab.slower", "Slower", Key::OpenBracket);
pub const FASTER: Action = Action::new("lab.faster", "Faster", Key::CloseBracket);
pub const DRAW: Action = Action::new("lab.draw", "Draw", Key::Num1);
pub const ERASE: Action = Action::new("lab.erase", "Erase", Key::Num2);
pub const SELECT: Action = Action::new("lab.select", "Select", Key::Num3);
pub const PAN: Action = Action::new("lab.pan", "Pan", Key::Num4);
pub const PREVIOUS_STATE: Action = Action::new("lab.previous_state", "Draw with the previous state", Key::Num5);
pub const NEXT_STATE: Action = Action::new("lab.next_state", "Draw with the next state", Key::Num6);
pub const TURN: Action = Action::new("lab.turn", "Turn clockwise", Key::T);
pub const FLIP_ACROSS: Action = Action::new("lab.flip_across", "Flip left and right", Key::X);
pub const FLIP_DOWN: Action = Action::new("lab.flip_down", "Flip top and bottom", Key::Y);
pub const DELETE: Action = Action::new("lab.delete", "Delete the selection", Key::Delete);
pub const DESELECT: Action = Action::new("lab.deselect", "Place and deselect", Key::Enter);
pub const LEFT: Action = Action::new("lab.left", "Move left", Key::ArrowLeft);
pub const RIGHT: Action = Action::new("lab.right", "Move right", Key::ArrowRight);
pub const UP: Action = Action::new("lab.up", "Move up", Key::ArrowUp);
pub const DOWN: Action = Action::new("lab.down", "Move down", Key::ArrowDown);
pub const ZOOM_IN: Action = Action::new("lab.zoom_in", "Zoom in", Key::E);
pub const ZOOM_OUT: Action = Action::new("lab.zoom_out", "Zoom out", Key::Q);
pub const FIT: Action = Action::new("lab.fit", "Fit the pattern", Key::Z);
pub const FOLLOW: Action = Action::new("lab.follow", "Follow the pattern", Key::F);
pub const AGES: Action = Action::new("lab.ages", "Colour by age", Key::C);
pub const LIBRARY: Action = Action::new("lab.library", "Library", Key::L);
pub const RULES: Action = Action::new("lab.rules", "Rules", Key::U);
pub const SOUP: Action = Action::new("lab.soup", "Soup", Key::S);
pub const IDENTIFY: Action = Action::new("lab.identify", "Identify", Key::I);
pub const EXPLORE: Action = Action::new("lab.explore", "Explore the rule", Key::W);
pub const SEARCH: Action = Action::new("lab.search", "Search soups", Key::D);
pub const STEP_SELECTION: Action = Action::new("lab.step_selection", "Advance only the selection", Key::V);
pub const NEW: Action = Action::new("lab.new", "New", Key::N);
pub const INPUT_A: Action = Action::new("lab.input_a", "Switch input A", Key::A);
pub const INPUT_B: Action = Action::new("lab.input_b", "Switch input B", Key::B);
pub const HELP: Action = Action::new("lab.help", "Help", Key::H);

#[rustfmt::skip]
pub const ALL: &[Action] = &[
    RUN, STEP, STEP_BACK, RESET, GO_TO, SLOWER, FASTER, DRAW, ERASE, SELECT, PAN, TURN, FLIP_ACROSS, FLIP_DOWN, DELETE,
    DESELECT, LEFT, RIGHT, UP, DOWN, ZOOM_IN, ZOOM_OUT, FIT, FOLLOW, AGES, LIBRARY, RULES, SOUP, IDENTIFY, NEW,
    PREVIOUS_STATE, NEXT_STATE, INPUT_A, INPUT_B, HELP, EXPLORE, SEARCH, STEP_SELECTION,
];

/// Held down, these go on: stepping after this many seconds, the arrows at once.
const REPEAT_DELAY: f64 = 0.35;
const ARROWS: [(Action, [i8; 2]); 4] = [(LEFT, [-1, 0]), (RIGHT, [1, 0]), (UP, [0, -1]), (DOWN, [0, 1])];

impl Lab {
    pub(super) fn take_keys(&mut self, ctx: &Context, shell: &mut Shell) {
        if ctx.input(|input| input.key_pressed(Key::Escape)) {
            self.escape(ctx, shell);
        }
        // What is typed before the new field has the focus is meant for it, and is no shortcut.
        if self.go_to.as_ref().is_some_and(GoTo::is_opening) {
            return;
        }
        for &action in ALL {
            if shell.pressed(ctx, action) {
                self.key_pressed_at = ctx.time();
                self.perform(action, ctx, shell);
                if action == GO_TO {
                    return;
                }
            }
        }
        self.take_held_keys(ctx, shell);
        self.take_shortcuts(ctx, shell);
    }

    fn take_held_keys(&mut self, ctx: &Context, shell: &mut Shell) {
        for action in [STEP, STEP_BACK] {
            if shell.held(ctx, action) {
                ctx.request_repaint();
                if ctx.time() - self.key_pressed_at > REPEAT_DELAY && self.document.leap().is_none() {
                    self.perform(action, ctx, shell);
                }
            }
        }
        if self.document.selected_area().is_none() {
            self.pan(key_slide(ctx, [LEFT, RIGHT, UP, DOWN], |action| shell.held(ctx, action)));
        }
    }

    /// The keys that are the same in every program.
    fn take_shortcuts(&mut self, ctx: &Context, shell: &mut Shell) {
        use Shortcut::{CloseTab, Export, New, NewTab, NextTab, PreviousTab, Redo, Save, SaveAs, SelectAll, Undo};
        let wanted = [New, Save, SaveAs, Export, Undo, Redo, SelectAll, NewTab, CloseTab, NextTab, PreviousTab];
        match Shortcut::take(ctx, shell, &wanted) {
            Some(NewTab) => self.add_empty_tab(shell),
            Some(CloseTab) => self.close_tab(self.own_tab, shell),
            Some(NextTab) => self.turn_to_tab(1, shell),
            Some(PreviousTab) => self.turn_to_tab(-1, shell),
            Some(New) => self.clear(shell),
            Some(Undo) => self.document.undo(),
            Some(Redo) => self.document.redo(),
            Some(SelectAll) => self.document.select_all(),
            Some(_) => self.drawer = Some(Drawer::Save),
            None => {}
        }
        if ctx.text_edit_focused() {
            return;
        }
        if ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Backspace)) {
            self.document.delete_selection();
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Copy => self.copy(ctx, shell),
                Event::Cut => self.cut(ctx, shell),
                Event::Paste(text) => self.paste(ctx, text, shell),
                _ => {}
            }
        }
    }

    /// Backs out of one thing: what the strip shows first.
    fn escape(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.go_to.take().is_some() || self.cancel_work(ctx, shell) {
            return;
        }
        if self.document.selected_area().is_some() {
            self.document.select(None);
        } else {
            (self.drawer, self.shows_facts) = (None, false);
        }
    }

    pub(super) fn perform(&mut self, action: Action, ctx: &Context, shell: &mut Shell) {
        if let Err(why) = self.try_to_perform(action, shell) {
            shell.warn(why);
        }
        ctx.request_repaint();
    }

    fn try_to_perform(&mut self, action: Action, shell: &mut Shell) -> Result<(), String> {
        let (document, camera) = (&mut self.document, &mut self.view.camera);
        match action {
            RUN if document.is_running() => document.stop(),
            RUN => document.run(),
            STEP => document.step()?,
            STEP_BACK => document.step_back()?,
            RESET => document.reset(),
            GO_TO => self.go_to = self.go_to.is_none().then(Default::default),
            SLOWER => document.speed = document.speed.shifted(-1),
            FASTER => document.speed = document.speed.shifted(1),
            DRAW => self.tool = Tool::Draw,
            ERASE => self.tool = Tool::Erase,
            SELECT => self.tool = Tool::Select,
            PAN => self.tool = Tool::Pan,
            PREVIOUS_STATE => self.shift_state(-1),
            NEXT_STATE => self.shift_state(1),
            TURN => document.reshape_selection(Reshape::TurnClockwise)?,
            FLIP_ACROSS => document.reshape_selection(Reshape::FlipAcross)?,
            FLIP_DOWN => document.reshape_selection(Reshape::FlipDown)?,
            DELETE => document.delete_selection(),
            DESELECT => document.select(None),
            ZOOM_IN => camera.zoom_about(camera.free().center(), 2.0),
            ZOOM_OUT => camera.zoom_about(camera.free().center(), 0.5),
            FIT => self.fit_margin = Some(0.0),
            FOLLOW => self.follows ^= true,
            AGES => self.by_age ^= true,
            IDENTIFY => self.identify(),
            NEW => self.clear(shell),
            INPUT_A => document.switch(0),
            INPUT_B => document.switch(1),
            LIBRARY => self.toggle(Drawer::Library),
            RULES => self.toggle(Drawer::Rules),
            SOUP => self.toggle(Drawer::Soup),
            EXPLORE => self.toggle(Drawer::Explorer),
            SEARCH => self.toggle(Drawer::Search),
            STEP_SELECTION => document.step_selection()?,
            HELP => self.toggle(Drawer::Help),
            arrow => self.nudge_selection(arrow),
        }
        Ok(())
    }

    /// Asks afresh, about the present generation.
    fn identify(&mut self) {
        self.identification = None;
        self.drawer = Some(Drawer::Identity);
        if self.document.selected_area().is_none() {
            self.tool = Tool::Select;
        }
    }

    fn nudge_selection(&mut self, arrow: Action) {
        let direction = ARROWS.into_iter().find(|&(action, _)| action == arrow);
        if let Some((_, [dx, dy])) = direction.filter(|_| self.document.selected_area().is_some()) {
            self.document.begin_step();
            self.document.move_selection(dx.into(), dy.into());
        }
    }
}
