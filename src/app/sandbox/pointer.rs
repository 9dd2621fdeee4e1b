//! What the mouse or a finger does to the map.

use eframe::egui::{CursorIcon, Event, InputState, PointerButton, Pos2, Stroke, Ui};
use terra_world::Cell;

use super::naming::Naming;
use super::tool::Tool;
use super::{Dialog, Sandbox};
use crate::app::scene::View;
use crate::app::theme;

/// Past this radius a true ghost is slow to work out, and a circle says as much.
const LARGEST_GHOST: u32 = 64;
/// Dabs lie this many to a radius along a stroke, so that its edge is straight.
const DABS_A_RADIUS: u32 = 4;

impl Sandbox {
    pub(super) fn follow_pointer(&mut self, ui: &Ui, view: &View) {
        if self.kit.tool.is_brush() {
            self.follow_stroke(ui, view);
        } else {
            self.end_stroke();
            if let Some(cell) = view.cell.filter(|_| view.response.clicked()) {
                self.click(ui, cell);
            }
        }
        if let Some(cell) = view.cell {
            self.show_aim(ui, cell);
        }
    }

    fn follow_stroke(&mut self, ui: &Ui, view: &View) {
        // The first finger of a pinch is down before the second, and has painted by then.
        if ui.input(|input| input.multi_touch().is_some()) {
            self.last_dab = None;
            return self.document.cancel_gesture();
        }
        let response = &view.response;
        let is_on_map = response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        let (path, is_down) =
            ui.input(|input| (held_path(input, self.last_dab.is_some()), input.pointer.primary_down()));
        if is_on_map || self.last_dab.is_some() {
            for point in path {
                self.stroke_to(self.scene.camera.cell_toward(point));
            }
        }
        if !is_down {
            self.end_stroke();
        }
    }

    fn stroke_to(&mut self, to: Cell) {
        self.document.begin_gesture();
        let radius = self.kit.radius(self.document.world()).map_or(0, |(radius, _)| radius);
        let cells = self.last_dab.replace(to).map_or(vec![to], |from| dabs(from, to, (radius / DABS_A_RADIUS).max(1)));
        let bounds = self.document.world().bounds();
        for cell in cells.into_iter().filter(|&cell| bounds.contains(cell)) {
            if let Some(command) = self.kit.command(self.document.world(), cell) {
                self.apply(&command);
            }
        }
    }

    pub(super) fn end_stroke(&mut self) {
        self.last_dab = None;
        self.document.end_gesture();
    }

    fn click(&mut self, ui: &Ui, cell: Cell) {
        let world = self.document.world();
        let naming = match self.kit.tool {
            Tool::Settle => Naming::settlement_near(world, cell, self.scene.camera.zoom()),
            Tool::Label => Some(Naming::label_near(world, cell, self.scene.camera.zoom())),
            _ => None,
        };
        if let Some(naming) = naming {
            self.dialog = Some(Dialog::Naming(naming));
        } else if let Some(command) = self.kit.command(world, cell) {
            self.edit(ui.ctx(), command);
        }
    }

    fn show_aim(&mut self, ui: &Ui, cell: Cell) {
        let (world, camera) = (self.document.world(), &self.scene.camera);
        let radius = self.kit.radius(world).map(|(radius, _)| radius);
        match (self.kit.tool, self.kit.command(world, cell), radius) {
            (Tool::Move, ..) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            (Tool::Settle, ..) if Naming::settlement_near(world, cell, camera.zoom()).is_some() => {
                ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            }
            (tool, _, Some(radius)) if tool.is_brush() || radius > LARGEST_GHOST => {
                let (centre, reach) = (camera.to_screen(cell), (radius as f32).max(0.5) * camera.zoom());
                for stroke in [Stroke::new(3.5, theme::INK.gamma_multiply(0.4)), Stroke::new(1.5, tool.card().tint)] {
                    ui.painter().circle_stroke(centre, reach, stroke);
                }
            }
            (Tool::SeaLife, Some(command), _) | (_, Some(command), Some(_)) => self.scene.ghost(ui, world, &command),
            _ => self.scene.cursor(ui, cell),
        }
    }
}

/// Every place that the pointer passed in this frame with its first button down. A fast stroke has several.
fn held_path(input: &InputState, mut is_down: bool) -> Vec<Pos2> {
    let held_at = |event: &Event| match *event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
            (std::mem::replace(&mut is_down, pressed) || pressed).then_some(pos)
        }
        Event::PointerMoved(pos) => is_down.then_some(pos),
        _ => None,
    };
    input.events.iter().filter_map(held_at).collect()
}

/// Cells along a line, at most `spacing` apart, from just after `from` up to `to`.
fn dabs(from: Cell, to: Cell, spacing: u32) -> Vec<Cell> {
    let (across, down) = (to.x - from.x, to.y - from.y);
    let count = across.unsigned_abs().max(down.unsigned_abs()).div_ceil(spacing);
    let along = |whole: i32, index: u32| (whole as f32 * index as f32 / count as f32).round() as i32;
    (1..=count).map(|index| from.offset(along(across, index), along(down, index))).collect()
}
