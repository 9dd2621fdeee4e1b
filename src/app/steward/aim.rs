//! Where the player points, by mouse, finger or keys, and how the keys move the view.

use eframe::egui::{Context, Rect, Ui, Vec2};
use terra_world::{Cell, Tool, World};

use super::actions;
use super::tool::ToolDetails;
use crate::app::editor::view_input::direction;
use crate::app::editor::{Drag, Drags, is_uncovered};
use crate::app::hand;
use crate::app::keys::Action;
use crate::app::pacing::Pacer;
use crate::app::scene::{Camera, View};
use crate::app::shell::Shell;

/// A held cursor key starts to repeat after this long.
const REPEAT_AFTER_SECONDS: f64 = 0.2;
const REPEATS_A_SECOND: f64 = 35.0;
/// Cells that the cursor jumps with Shift held.
const LONG_STEP: i32 = 8;
/// How close to the first tap, in points, the second must be to count as "yes, here".
const FINGER_WIDTH: f32 = 28.0;
/// A mouse that stops on the world for this long is aiming. Until then it may be on its way to a button.
const SETTLING_SECONDS: f64 = 0.3;

const CURSOR_KEYS: [Action; 4] =
    [actions::CURSOR_LEFT, actions::CURSOR_RIGHT, actions::CURSOR_UP, actions::CURSOR_DOWN];

#[derive(Default)]
pub struct Aim {
    /// A place marked by keys, a tap or the crisis panel. While a tool is in hand, the mouse does not remove it.
    pinned: Option<Cell>,
    /// A power has been cast at the mark. The keys go on from there, but the next tool is not meant for it.
    is_spent: bool,
    hovered: Option<Cell>,
    /// When the mouse last moved over the world, since the mark was set.
    mouse_moved_at: Option<f64>,
    /// The mouse aims, in spite of the mark.
    follows_mouse: bool,
    drags: Drags,
    last_dab: Option<Cell>,
    cursor_key_since: f64,
    repeats: Pacer,
}

impl Aim {
    pub fn cell(&self) -> Option<Cell> {
        if self.follows_mouse { self.hovered.or(self.pinned) } else { self.pinned.or(self.hovered) }
    }

    pub fn pinned(&self) -> Option<Cell> {
        self.pinned
    }

    pub fn pin(&mut self, cell: Cell) {
        (self.pinned, self.is_spent) = (Some(cell), false);
        self.return_to_mark();
    }

    pub fn spend_mark(&mut self) {
        self.is_spent = true;
    }

    pub fn unpin(&mut self) {
        self.pinned = None;
    }

    pub fn return_to_mark(&mut self) {
        self.mouse_moved_at = None;
        self.follows_mouse = false;
    }

    /// Follows the pointer, and says whether it asks to use the tool. A finger aims with one tap and confirms with
    /// another; a brush also works while it is dragged.
    pub fn follow_pointer(&mut self, ui: &Ui, view: &View, camera: &Camera, tool: Option<Tool>, world: &World) -> bool {
        let has_brush = tool.is_some_and(|tool| tool.is_dragged(world));
        // A finger that pans the map is not aiming.
        self.hovered = view.cell.filter(|_| has_brush || !hand::is_finger(ui));
        let drags = self.drags.read(ui, |point| has_brush && is_uncovered(ui, point));
        if drags.iter().any(|drag| matches!(drag, Drag::Press { .. })) {
            self.last_dab = None;
        }
        let Some(cell) = view.cell else {
            self.return_to_mark();
            return false;
        };
        // A dab costs energy and cannot be taken back, so a press makes none until it is surely a drag.
        if view.response.dragged() && drags.iter().any(|drag| matches!(drag, Drag::Move(_))) {
            return self.drag_brush_to(cell, world);
        }
        if !view.response.clicked() {
            self.follow_mouse(ui, tool.is_some());
            return false;
        }
        if !hand::is_finger(ui) {
            self.pinned = None;
            return true;
        }
        let is_near = |pinned: Cell| camera.to_screen(pinned).distance(camera.to_screen(cell)) <= FINGER_WIDTH;
        let confirms = self.pinned.is_some_and(is_near);
        if !confirms {
            self.pin(cell);
        }
        confirms
    }

    /// Says whether the brush is far enough from its last dab to make another.
    fn drag_brush_to(&mut self, cell: Cell, world: &World) -> bool {
        self.pinned = None;
        if self.last_dab.is_some_and(|last| last.within(world.rules().steward.brush_radius - 1, cell)) {
            return false;
        }
        self.last_dab = Some(cell);
        true
    }

    fn follow_mouse(&mut self, ctx: &Context, has_tool: bool) {
        if hand::is_finger(ctx) || self.pinned.is_none() {
            return;
        }
        if ctx.input(|input| input.pointer.delta() != Vec2::ZERO) {
            self.mouse_moved_at = Some(ctx.time());
        }
        let Some(moved_at) = self.mouse_moved_at else { return };
        let early = moved_at + SETTLING_SECONDS - ctx.time();
        if !has_tool || self.is_spent {
            self.pinned = None;
        } else if early <= 0.0 {
            self.follows_mouse = true;
        } else {
            ctx.request_repaint_after_secs(early as f32);
        }
    }

    /// Moves the cursor, and pans to keep it inside `clear`.
    pub fn follow_keys(&mut self, ctx: &Context, shell: &Shell, world: &World, camera: &mut Camera, clear: Rect) {
        let step = self.cursor_step(ctx, shell);
        if step == Vec2::ZERO {
            return;
        }
        let (from, map) = (self.cell().unwrap_or_else(|| camera.cell_toward(clear.center())), world.bounds());
        let to = from.offset(step.x as i32, step.y as i32);
        let to = Cell::new(to.x.clamp(0, map.width - 1), to.y.clamp(0, map.height - 1));
        self.pin(to);
        // Not `clamp`, which panics when a tiny window leaves no room.
        let point = camera.to_screen(to);
        camera.pan(point - point.min(clear.max).max(clear.min));
    }

    fn cursor_step(&mut self, ctx: &Context, shell: &Shell) -> Vec2 {
        let (pressed, held) =
            (direction(CURSOR_KEYS, |key| shell.pressed(ctx, key)), direction(CURSOR_KEYS, |key| shell.held(ctx, key)));
        if pressed != Vec2::ZERO {
            self.cursor_key_since = ctx.time();
        }
        if held != Vec2::ZERO {
            ctx.request_repaint();
        }
        let is_repeating = held != Vec2::ZERO && ctx.time() - self.cursor_key_since > REPEAT_AFTER_SECONDS;
        let repeats = self.repeats.due(ctx.time(), if is_repeating { REPEATS_A_SECOND } else { 0.0 });
        let stride = if ctx.input(|input| input.modifiers.shift) { LONG_STEP } else { 1 };
        pressed * stride as f32 + held * repeats as f32
    }
}
