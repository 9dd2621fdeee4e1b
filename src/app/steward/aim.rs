//! Where the player points, by mouse, finger or keys, and how the keys move the view.

use eframe::egui::{Context, Event, PointerButton, Rect, Vec2};
use terra_world::{BALANCE, Cell, World};

use super::actions;
use crate::app::keys::Action;
use crate::app::pacing::Pacer;
use crate::app::scene::{Camera, View};
use crate::app::shell::Shell;
use crate::app::steering::direction;

/// A held cursor key starts to repeat after this long.
const REPEAT_AFTER_SECONDS: f64 = 0.2;
const REPEATS_A_SECOND: f64 = 35.0;
/// Cells that the cursor jumps with Shift held.
const LONG_STEP: i32 = 8;
/// How close to the first tap, in points, the second must be to count as "yes, here".
const FINGER_WIDTH: f32 = 28.0;

const CURSOR_KEYS: [Action; 4] =
    [actions::CURSOR_LEFT, actions::CURSOR_RIGHT, actions::CURSOR_UP, actions::CURSOR_DOWN];

#[derive(Default)]
pub struct Aim {
    /// A place chosen by keys, a tap or the crisis panel. It holds until the mouse moves over the world.
    pinned: Option<Cell>,
    hovered: Option<Cell>,
    /// The last input came from a finger, which cannot hover.
    by_touch: bool,
    last_dab: Option<Cell>,
    cursor_key_since: f64,
    repeats: Pacer,
}

impl Aim {
    pub fn cell(&self) -> Option<Cell> {
        self.pinned.or(self.hovered)
    }

    pub fn pinned(&self) -> Option<Cell> {
        self.pinned
    }

    pub fn pin(&mut self, cell: Cell) {
        self.pinned = Some(cell);
    }

    /// Follows the pointer, and says whether it asks to use the tool. A finger aims with one tap and confirms with
    /// another; a brush also works while it is dragged.
    pub fn follow_pointer(&mut self, view: &View, camera: &Camera, has_brush: bool) -> bool {
        let response = &view.response;
        response.ctx.input(|input| {
            let is_touch = input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
            if is_touch || input.pointer.any_pressed() {
                self.by_touch = is_touch;
            }
        });
        let (has_moved, is_pinch) =
            response.ctx.input(|input| (input.pointer.delta() != Vec2::ZERO, input.multi_touch().is_some()));
        self.hovered = view.cell;
        let Some(cell) = view.cell.filter(|_| !is_pinch) else { return false };
        if has_brush && response.dragged_by(PointerButton::Primary) {
            self.pinned = None;
            let is_fresh = self.last_dab.is_none_or(|last| !last.within(BALANCE.steward.brush_radius - 1, cell));
            self.last_dab = if is_fresh { Some(cell) } else { self.last_dab };
            return is_fresh;
        }
        self.last_dab = None;
        if self.by_touch && response.clicked() {
            let is_near = |pinned: Cell| camera.to_screen(pinned).distance(camera.to_screen(cell)) <= FINGER_WIDTH;
            let confirms = self.pinned.is_some_and(is_near);
            self.pinned = if confirms { self.pinned } else { Some(cell) };
            return confirms;
        }
        if !self.by_touch && (has_moved || response.clicked()) {
            self.pinned = None;
        }
        response.clicked()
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
        self.pinned = Some(to);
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
