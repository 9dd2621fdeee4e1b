//! What the mouse or a finger does to the map.

use eframe::egui::{CursorIcon, Pos2, Shape, Stroke, Ui};
use terra_world::{Cell, Command};

use super::naming::{self, Naming};
use super::tool::{Grip, Tool};
use super::{Dialog, Sandbox};
use crate::app::editor::{Drag, is_uncovered, points_between};
use crate::app::scene::View;
use crate::app::theme;

/// Past this radius a true ghost is slow to work out, and a circle says as much.
const LARGEST_GHOST: u32 = 64;
/// Dabs lie this many to a radius along a stroke, so that its edge is straight.
const DABS_A_RADIUS: u32 = 4;
/// A height brush that is held still dabs this often.
const SECONDS_A_DAB: f64 = 0.1;
/// The corners of a line lie at least this far apart on the screen, which keeps a shaking hand out of it.
const CORNER_SPACING: f32 = 6.0;

/// The drag in hand.
pub enum Gesture {
    /// Where the brush last acted, and when.
    Stroke {
        at: Cell,
        time: f64,
    },
    Line(Vec<Cell>),
}

impl Sandbox {
    pub(super) fn follow_pointer(&mut self, ui: &Ui, view: &View) {
        let (grip, now) = (self.tools.grip(), ui.time());
        for drag in self.drags.read(ui, |point| grip != Grip::Click && is_uncovered(ui, point)) {
            match (drag, grip, &self.gesture) {
                (Drag::Press { at, .. }, Grip::Line, _) if self.tools.tool == Tool::Settle => {
                    self.line_to(self.place_near(at).unwrap_or(self.scene.camera.cell_toward(at)));
                }
                (Drag::Press { at, .. }, Grip::Line, _) | (Drag::Move(at), Grip::Line, Some(Gesture::Line(_))) => {
                    self.line_to(self.scene.camera.cell_toward(at));
                }
                (Drag::Press { at, .. }, ..) => {
                    self.document.history.begin_gesture();
                    self.stroke_to(self.scene.camera.cell_toward(at), now);
                }
                (Drag::Move(at), Grip::Brush, Some(Gesture::Stroke { .. })) => {
                    self.stroke_to(self.scene.camera.cell_toward(at), now);
                }
                (Drag::Release, Grip::Line, Some(Gesture::Line(corners))) => {
                    let command = self.tools.command_along(self.document.world(), corners);
                    self.end_stroke();
                    command.into_iter().for_each(|command| self.edit(ui.ctx(), command));
                }
                (Drag::Move(_) | Drag::Release, ..) => self.end_stroke(),
                (Drag::Cancel, ..) => {
                    self.gesture = None;
                    self.document.history.cancel_gesture();
                }
            }
        }
        self.follow_gesture(ui);
        let Some(cell) = view.cell else { return };
        let named = self.named_at(view, cell);
        self.show_aim(ui, cell, named.is_some());
        if grip == Grip::Click && view.response.clicked() {
            self.click(ui, cell, named);
        }
    }

    fn follow_gesture(&mut self, ui: &Ui) {
        match self.gesture {
            Some(Gesture::Stroke { at, time }) if self.tools.tool == Tool::Height => {
                if ui.time() >= time + SECONDS_A_DAB {
                    self.dab(at, ui.time());
                }
                ui.ctx().request_repaint();
            }
            Some(Gesture::Line(ref corners)) => {
                let points: Vec<_> = corners.iter().map(|&corner| self.scene.camera.to_screen(corner)).collect();
                let tint = if self.tools.tool == Tool::River { theme::AQUA } else { theme::TEXT };
                for stroke in [Stroke::new(5.0, theme::INK.gamma_multiply(0.4)), Stroke::new(2.5, tint)] {
                    ui.painter().add(Shape::line(points.clone(), stroke));
                }
            }
            _ => {}
        }
    }

    fn line_to(&mut self, to: Cell) {
        let bounds = self.document.world().bounds();
        let to = Cell::new(to.x.clamp(0, bounds.width - 1), to.y.clamp(0, bounds.height - 1));
        let Some(Gesture::Line(corners)) = &mut self.gesture else {
            self.gesture = Some(Gesture::Line(vec![to]));
            return;
        };
        let place = |cell| self.scene.camera.to_screen(cell);
        if corners.last().is_some_and(|&last| place(last).distance(place(to)) >= CORNER_SPACING) {
            corners.push(to);
        }
    }

    fn stroke_to(&mut self, to: Cell, now: f64) {
        let Some(Gesture::Stroke { at: from, .. }) = self.gesture else { return self.dab(to, now) };
        let radius = self.tools.radius(self.document.world()).map_or(0, |(radius, _)| radius);
        let spacing = (radius / DABS_A_RADIUS).max(1);
        // Height dabs add up, so their number must not depend on how often the pointer reports.
        if self.tools.tool == Tool::Height && from.distance_squared(to) < i64::from(spacing).pow(2) {
            return;
        }
        let [from, to] = [from, to].map(|cell| (cell.x.into(), cell.y.into()));
        points_between(from, to, spacing).for_each(|(x, y)| self.dab(Cell::new(x as i32, y as i32), now));
    }

    fn dab(&mut self, at: Cell, time: f64) {
        self.gesture = Some(Gesture::Stroke { at, time });
        let world = self.document.world();
        // Smoothing would hold the window up until a large map's hills are in.
        let must_wait = |command: &Command| matches!(command, Command::Smooth { .. }) && !world.is_relief_at_hand();
        if let Some(command) =
            self.tools.command(world, at).filter(|command| world.bounds().contains(at) && !must_wait(command))
        {
            self.apply(&command);
        }
    }

    pub(super) fn end_stroke(&mut self) {
        self.gesture = None;
        self.document.history.end_gesture();
    }

    /// What a click would rename: the thing whose name or picture is under the pointer, or else the nearest.
    fn named_at(&self, view: &View, cell: Cell) -> Option<Naming> {
        let (world, zoom) = (self.document.world(), self.scene.camera.zoom());
        let pointer = view.response.interact_pointer_pos().or(view.response.hover_pos())?;
        match self.tools.tool {
            Tool::Settle => Naming::place(world, self.place_near(pointer)?),
            Tool::Label => {
                let label = Naming::label_near(world, self.scene.label_at(pointer).unwrap_or(cell), zoom);
                label.or_else(|| Some(Naming::by_name(world, self.scene.region_at(pointer)?)))
            }
            _ => None,
        }
    }

    /// The cell of the settlement or ruin at a point of the screen.
    fn place_near(&self, point: Pos2) -> Option<Cell> {
        let cell = self.scene.settlement_at(point).unwrap_or(self.scene.camera.cell_toward(point));
        naming::place_near(self.document.world(), cell, self.scene.camera.zoom())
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
            (tool, _, Some(radius)) if self.tools.grip() != Grip::Click || radius > LARGEST_GHOST => {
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
