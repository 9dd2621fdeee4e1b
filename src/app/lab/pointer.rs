//! The mouse and fingers on the plane: drawing, selecting, moving, panning and zooming.

use eframe::egui::{Context, CursorIcon, Event, InputState, PointerButton, Pos2, Response, Ui};
use terra_life::{Cells, Rect};

use super::panels::Drawer;
use super::{Lab, view};
use crate::app::shell::Shell;

/// The wheel doubles the scale in this many points of scrolling.
const SCROLL_A_DOUBLING: f32 = 100.0;

type Cell = (i64, i64);

#[derive(Clone, Copy, Default, PartialEq)]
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
    Stroke { last: Cell, alive: bool },
    Marquee { anchor: Cell },
    Carry { last: Cell, has_moved: bool },
    Pan { last: Pos2 },
}

impl Lab {
    /// Goes through the raw events, so that a fast stroke keeps every point of its path.
    pub(super) fn take_pointer(&mut self, ui: &Ui, canvas: &Response, shell: &mut Shell) {
        if let Some(touch) = ui.input(InputState::multi_touch) {
            // The first of two fingers was not meant to draw.
            if let Some(Gesture::Stroke { .. } | Gesture::Carry { has_moved: true, .. }) = self.gesture.take() {
                self.bench.abandon_step();
            }
            if self.is_on_plane(ui, touch.start_pos) {
                self.pan(touch.translation_delta);
                self.view.camera.zoom_about(touch.center_pos, touch.zoom_delta);
            }
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers } if self.is_on_plane(ui, pos) => {
                    let tool = if modifiers.shift { Tool::Select } else { self.tool };
                    self.begin(if button == PointerButton::Primary { tool } else { Tool::Pan }, pos);
                }
                Event::PointerMoved(position) => self.continue_to(position),
                Event::PointerButton { pressed: false, .. } | Event::PointerGone => self.finish(ui.ctx()),
                _ => {}
            }
        }
        if canvas.clicked() && self.is_too_far_to_draw() {
            shell.toast("Zoom in to draw");
        }
        if let Some(position) = canvas.hover_pos() {
            let (pinch, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
            let factor = pinch * (scroll.y / SCROLL_A_DOUBLING).exp2();
            if factor != 1.0 {
                self.view.camera.zoom_about(position, factor);
            }
            self.pan(eframe::egui::vec2(scroll.x, 0.0));
            ui.set_cursor_icon(self.cursor_at(position));
        }
    }

    fn is_on_plane(&self, ui: &Ui, position: Pos2) -> bool {
        let (camera, circuit) = (&self.view.camera, self.bench.document.circuit.as_deref());
        let is_on_switch =
            circuit.is_some_and(|circuit| view::switch_places(circuit, camera).any(|at| at.contains(position)));
        !is_on_switch && ui.layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
    }

    /// A drag then pans.
    fn is_too_far_to_draw(&self) -> bool {
        matches!(self.tool, Tool::Draw | Tool::Erase) && !self.view.camera.shows_cells()
    }

    /// Whether pressing here would pick the selection up.
    fn grabs_selection(&self, tool: Tool, (x, y): Cell) -> bool {
        let can_grab = tool == Tool::Select || tool != Tool::Pan && self.bench.floating().is_some();
        can_grab && self.bench.selected_area().is_some_and(|area| area.contains(x, y))
    }

    fn cursor_at(&self, position: Pos2) -> CursorIcon {
        match (self.gesture, self.tool) {
            (Some(Gesture::Pan { .. }), _) => CursorIcon::Grabbing,
            (None, tool) if self.grabs_selection(tool, self.view.camera.cell_at(position)) => CursorIcon::Move,
            (Some(Gesture::Carry { .. }), _) => CursorIcon::Move,
            (None, tool) if tool == Tool::Pan || self.is_too_far_to_draw() => CursorIcon::Grab,
            _ => CursorIcon::Crosshair,
        }
    }

    fn begin(&mut self, tool: Tool, position: Pos2) {
        let cell = self.view.camera.cell_at(position);
        self.gesture = match tool {
            _ if self.grabs_selection(tool, cell) => Some(Gesture::Carry { last: cell, has_moved: false }),
            Tool::Pan => Some(Gesture::Pan { last: position }),
            Tool::Select => {
                self.bench.select(None);
                Some(Gesture::Marquee { anchor: cell })
            }
            Tool::Draw | Tool::Erase if self.bench.floating().is_some() => {
                self.bench.select(None);
                None
            }
            Tool::Draw | Tool::Erase if !self.view.camera.shows_cells() => Some(Gesture::Pan { last: position }),
            Tool::Draw | Tool::Erase => {
                // A stroke that starts on a live cell erases, but not in a running pattern, where that is chance.
                let is_on_live = !self.bench.is_running() && self.bench.universe().cells().get(cell.0, cell.1);
                let alive = tool == Tool::Draw && !is_on_live;
                self.bench.remember();
                self.draw(cell, cell, alive);
                Some(Gesture::Stroke { last: cell, alive })
            }
        };
    }

    fn continue_to(&mut self, position: Pos2) {
        let cell = self.view.camera.cell_at(position);
        match self.gesture {
            Some(Gesture::Stroke { last, alive }) if last != cell && self.view.camera.shows_cells() => {
                self.draw(last, cell, alive);
                self.gesture = Some(Gesture::Stroke { last: cell, alive });
            }
            Some(Gesture::Marquee { anchor }) if anchor != cell || self.bench.selected_area().is_some() => {
                let (width, height) = (anchor.0.abs_diff(cell.0) + 1, anchor.1.abs_diff(cell.1) + 1);
                self.bench.select(Some(Rect::new(anchor.0.min(cell.0), anchor.1.min(cell.1), width, height)));
            }
            Some(Gesture::Carry { last, has_moved }) if last != cell => {
                if !has_moved {
                    self.bench.remember();
                }
                self.bench.move_selection(cell.0 - last.0, cell.1 - last.1);
                self.gesture = Some(Gesture::Carry { last: cell, has_moved: true });
            }
            Some(Gesture::Pan { last }) => {
                self.pan(position - last);
                self.gesture = Some(Gesture::Pan { last: position });
            }
            _ => {}
        }
    }

    fn finish(&mut self, ctx: &Context) {
        let Some(Gesture::Marquee { anchor }) = self.gesture.take() else { return };
        if self.bench.selected_area().is_none() {
            self.bench.select_object_at(anchor);
        }
        if self.drawer == Some(Drawer::Identity) && self.bench.selected_area().is_some() {
            self.identify(ctx);
        }
    }

    fn draw(&mut self, from: Cell, to: Cell, alive: bool) {
        let line = line(from, to);
        self.bench.edit_cells(|cells| if alive { cells.union(&line) } else { cells.without(&line) });
    }
}

/// The cells from one to the other without a gap. If the view has jumped in between, only the last.
fn line(from: Cell, to: Cell) -> Cells {
    const LONGEST: i64 = 1 << 14;
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = dx.abs().max(dy.abs());
    if steps == 0 || steps > LONGEST {
        return Cells::from_iter([to]);
    }
    let along = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    (0..=steps).map(|step| (from.0 + along(dx, step), from.1 + along(dy, step))).collect()
}
