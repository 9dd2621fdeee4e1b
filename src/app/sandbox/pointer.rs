//! What the mouse or a finger does to the map.

use eframe::egui::{CursorIcon, Stroke, Ui};
use terra_world::Cell;

use super::naming::Naming;
use super::tool::Tool;
use super::{Dialog, Sandbox};
use crate::app::editor::{Drag, is_uncovered, points_between};
use crate::app::scene::View;
use crate::app::theme;

/// Past this radius a true ghost is slow to work out, and a circle says as much.
const LARGEST_GHOST: u32 = 64;
/// Dabs lie this many to a radius along a stroke, so that its edge is straight.
const DABS_A_RADIUS: u32 = 4;

impl Sandbox {
    pub(super) fn follow_pointer(&mut self, ui: &Ui, view: &View) {
        let is_brush = self.tools.tool.is_brush();
        for drag in self.drags.read(ui, |point| is_brush && is_uncovered(ui, point)) {
            match drag {
                Drag::Press { at, .. } => {
                    self.document.history.begin_gesture();
                    self.stroke_to(self.scene.camera.cell_toward(at));
                }
                Drag::Move(at) if is_brush && self.last_dab.is_some() => {
                    self.stroke_to(self.scene.camera.cell_toward(at));
                }
                Drag::Move(_) | Drag::Release => self.end_stroke(),
                Drag::Cancel => {
                    self.last_dab = None;
                    self.document.history.cancel_gesture();
                }
            }
        }
        let Some(cell) = view.cell else { return };
        let named = self.named_at(view, cell);
        self.show_aim(ui, cell, named.is_some());
        if !is_brush && view.response.clicked() {
            self.click(ui, cell, named);
        }
    }

    fn stroke_to(&mut self, to: Cell) {
        let radius = self.tools.radius(self.document.world()).map_or(0, |(radius, _)| radius);
        let cells = match self.last_dab.replace(to) {
            Some(from) => {
                let [from, to] = [from, to].map(|cell| (cell.x.into(), cell.y.into()));
                let points = points_between(from, to, (radius / DABS_A_RADIUS).max(1));
                points.map(|(x, y)| Cell::new(x as i32, y as i32)).collect()
            }
            None => vec![to],
        };
        let bounds = self.document.world().bounds();
        for cell in cells.into_iter().filter(|&cell| bounds.contains(cell)) {
            if let Some(command) = self.tools.command(self.document.world(), cell) {
                self.apply(&command);
            }
        }
    }

    pub(super) fn end_stroke(&mut self) {
        self.last_dab = None;
        self.document.history.end_gesture();
    }

    /// What a click would rename: the thing whose name or picture is under the pointer, or else the nearest.
    fn named_at(&self, view: &View, cell: Cell) -> Option<Naming> {
        let (world, zoom) = (self.document.world(), self.scene.camera.zoom());
        let pointer = view.response.interact_pointer_pos().or(view.response.hover_pos())?;
        match self.tools.tool {
            Tool::Settle => Naming::settlement_near(world, self.scene.settlement_at(pointer).unwrap_or(cell), zoom),
            Tool::Label => Naming::label_near(world, self.scene.label_at(pointer).unwrap_or(cell), zoom),
            _ => None,
        }
    }

    fn click(&mut self, ui: &Ui, cell: Cell, named: Option<Naming>) {
        if let Some(naming) = named {
            self.dialog = Some(Dialog::Naming(naming));
        } else if self.tools.tool == Tool::Label {
            self.dialog = Some(Dialog::Naming(Naming::new_label(cell)));
        } else if let Some(command) = self.tools.command(self.document.world(), cell) {
            self.edit(ui.ctx(), command);
        }
    }

    fn show_aim(&mut self, ui: &Ui, cell: Cell, is_on_a_name: bool) {
        let (world, camera) = (self.document.world(), &self.scene.camera);
        let radius = self.tools.radius(world).map(|(radius, _)| radius);
        match (self.tools.tool, self.tools.command(world, cell), radius) {
            (Tool::Move, ..) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            _ if is_on_a_name => ui.ctx().set_cursor_icon(CursorIcon::PointingHand),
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
