//! The mouse and fingers on the plane: drawing, selecting, moving, panning and zooming.

use eframe::egui::{CursorIcon, Pos2, Response, Ui};
use serde::{Deserialize, Serialize};
use terra_life::{Cells, Rect, States};

use super::{Lab, view};
use crate::app::editor::view_input::pointer_move;
use crate::app::editor::{Drag, is_uncovered, points_between};
use crate::app::shell::Shell;

/// The wheel doubles the scale in a hundred points of scrolling.
const WHEEL_RATE: f32 = std::f32::consts::LN_2 / 100.0;

type Cell = (i64, i64);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Select,
    Pan,
}

/// What a held button or finger is doing.
#[derive(Clone, Copy)]
pub enum Gesture {
    Stroke { last: Cell, state: u8 },
    Marquee { anchor: Cell },
    Carry { last: Cell },
    Pan,
}

impl Lab {
    pub(super) fn take_pointer(&mut self, ui: &Ui, canvas: &Response, shell: &mut Shell) {
        let camera = &self.view.camera;
        let switches: Vec<_> =
            self.document.circuit().iter().flat_map(|it| view::switch_places(ui, it, camera)).collect();
        let is_on_plane = |point| is_uncovered(ui, point) && !switches.iter().any(|switch| switch.contains(point));
        for drag in self.drags.read(ui, is_on_plane) {
            match drag {
                Drag::Press { at, with_shift } => self.begin(if with_shift { Tool::Select } else { self.tool }, at),
                Drag::Move(at) => self.continue_to(at),
                Drag::Release => self.finish(),
                Drag::Cancel => {
                    self.gesture = None;
                    self.document.cancel_gesture();
                }
            }
        }
        if canvas.clicked() && self.is_too_far_to_draw() {
            shell.toast("Zoom in to draw");
        }
        let wanted = pointer_move(canvas, matches!(self.gesture, Some(Gesture::Pan)), WHEEL_RATE);
        self.pan(wanted.slide);
        if wanted.zoom != 1.0 {
            self.view.camera.zoom_about(wanted.about, wanted.zoom);
        }
        if let Some(position) = canvas.hover_pos() {
            ui.set_cursor_icon(self.cursor_at(position));
        }
    }

    /// A drag then pans.
    fn is_too_far_to_draw(&self) -> bool {
        matches!(self.tool, Tool::Draw | Tool::Erase) && !self.view.camera.shows_cells()
    }

    /// Whether pressing here would pick the selection up.
    fn grabs_selection(&self, tool: Tool, (x, y): Cell) -> bool {
        let can_grab = tool == Tool::Select || tool != Tool::Pan && self.document.floating().is_some();
        can_grab && self.document.selected_area().is_some_and(|area| area.contains(x, y))
    }

    fn cursor_at(&self, position: Pos2) -> CursorIcon {
        match (self.gesture, self.tool) {
            (Some(Gesture::Pan), _) => CursorIcon::Grabbing,
            (None, tool) if self.grabs_selection(tool, self.view.camera.cell_at(position)) => CursorIcon::Move,
            (Some(Gesture::Carry { .. }), _) => CursorIcon::Move,
            (None, tool) if tool == Tool::Pan || self.is_too_far_to_draw() => CursorIcon::Grab,
            _ => CursorIcon::Crosshair,
        }
    }

    fn begin(&mut self, tool: Tool, position: Pos2) {
        let cell = self.view.camera.cell_at(position);
        self.document.begin_gesture();
        self.gesture = match tool {
            _ if self.grabs_selection(tool, cell) => Some(Gesture::Carry { last: cell }),
            Tool::Pan => Some(Gesture::Pan),
            Tool::Select => {
                self.document.select(None);
                Some(Gesture::Marquee { anchor: cell })
            }
            Tool::Draw | Tool::Erase if self.document.floating().is_some() => {
                self.document.select(None);
                None
            }
            Tool::Draw | Tool::Erase if !self.view.camera.shows_cells() => Some(Gesture::Pan),
            Tool::Draw | Tool::Erase => {
                // A stroke that starts on its own state erases, but not in a running pattern, where that is chance.
                let is_on_own = self.universe().states().get(cell.0, cell.1) == self.drawing_state();
                let erases = tool == Tool::Erase || is_on_own && !self.document.is_running();
                let state = if erases { 0 } else { self.drawing_state() };
                self.document.begin_step();
                self.draw(cell, cell, state);
                Some(Gesture::Stroke { last: cell, state })
            }
        };
    }

    fn continue_to(&mut self, position: Pos2) {
        let cell = self.view.camera.cell_at(position);
        match self.gesture {
            Some(Gesture::Stroke { last, state }) if last != cell && self.view.camera.shows_cells() => {
                self.draw(last, cell, state);
                self.gesture = Some(Gesture::Stroke { last: cell, state });
            }
            Some(Gesture::Marquee { anchor }) if anchor != cell || self.document.selected_area().is_some() => {
                let (width, height) = (anchor.0.abs_diff(cell.0) + 1, anchor.1.abs_diff(cell.1) + 1);
                self.document.select(Some(Rect::new(anchor.0.min(cell.0), anchor.1.min(cell.1), width, height)));
            }
            Some(Gesture::Carry { last }) if last != cell => {
                self.document.begin_step();
                self.document.move_selection(cell.0 - last.0, cell.1 - last.1);
                self.gesture = Some(Gesture::Carry { last: cell });
            }
            _ => {}
        }
    }

    fn finish(&mut self) {
        if let Some(Gesture::Marquee { anchor }) = self.gesture
            && self.document.selected_area().is_none()
        {
            self.document.select_object_at(anchor);
        }
        self.end_gesture();
    }

    pub(super) fn end_gesture(&mut self) {
        self.gesture = None;
        self.document.end_gesture();
    }

    fn draw(&mut self, from: Cell, to: Cell, state: u8) {
        let line = line(from, to);
        self.document.edit_cells(|cells| cells.without(&line).overlaid(&States::uniform(&line, state)));
    }
}

/// The cells from one to the other without a gap. If the view has jumped in between, only the last.
fn line(from: Cell, to: Cell) -> Cells {
    const LONGEST: u64 = 1 << 14;
    if from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) > LONGEST {
        return Cells::from_iter([to]);
    }
    points_between(from, to, 1).chain([from]).collect()
}
