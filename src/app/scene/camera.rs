//! Which part of the map is in view. Map positions are in cells: cell (0, 0) has its centre at (0.5, 0.5).

use eframe::egui::{Pos2, Rect, Response, Vec2, pos2};
use serde::{Deserialize, Serialize};
use terra_world::Cell;

use crate::app::editor::view_input::pointer_move;

/// The most points that a cell can span.
const CLOSEST: f32 = 64.0;
/// How far back the view can go, as a share of the zoom at which the map just fits.
const FARTHEST: f32 = 0.6;
/// A glide covers all but 1/e of what is left this many times a second.
const GLIDE_RATE: f32 = 9.0;
/// The least zoom after gliding to a place, so that the place can be made out on a large map.
const GLIDE_ZOOM: f32 = 5.0;
/// The share of its distance from the middle of the home view that a place keeps when it is glided to.
const LEAN: f32 = 0.6;
/// The logarithm of the zoom for one point of scrolling.
const WHEEL_RATE: f32 = 0.004;

/// The centre of a cell, as a map position.
pub fn centre_of(cell: Cell) -> Pos2 {
    pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

/// The cell that holds a map position.
pub fn cell_of(place: Pos2) -> Cell {
    Cell::new(place.x.floor() as i32, place.y.floor() as i32)
}

/// The nearest point that is `margin` inside `area`. Where there is no such room, that is the middle.
pub fn held_in(area: Rect, margin: Vec2, point: Pos2) -> Pos2 {
    Rect::from_center_size(area.center(), (area.size() - 2.0 * margin).max(Vec2::ZERO)).clamp(point)
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    centre: Pos2,
    /// Points a cell.
    zoom: f32,
}

/// Where the user has moved the view, to be kept for the next launch.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Viewpoint {
    x: f32,
    y: f32,
    zoom: f32,
}

/// Follows its home view, through any resize, until the user moves it.
#[derive(Clone, Debug)]
pub struct Camera {
    pose: Pose,
    goal: Option<Pose>,
    home: Pose,
    at_home: bool,
    /// The place that has been glided to, until the user moves the view.
    visited: Option<Cell>,
    /// Only glides have moved the view since it was at home.
    is_on_errand: bool,
    subject: Option<Rect>,
    screen: Rect,
    clear: Rect,
    map: Rect,
    shake: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        let (pose, unit) = (Pose { centre: Pos2::ZERO, zoom: 1.0 }, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)));
        Self {
            pose,
            goal: None,
            home: pose,
            at_home: true,
            visited: None,
            is_on_errand: false,
            subject: None,
            screen: unit,
            clear: unit,
            map: unit,
            shake: Vec2::ZERO,
        }
    }
}

impl Camera {
    /// Moves the view by this many points: right and down are positive.
    pub fn pan(&mut self, points: Vec2) {
        if points != Vec2::ZERO {
            self.take_over(Pose { centre: self.pose.centre + points / self.pose.zoom, ..self.pose });
        }
    }

    /// Zooms about the middle of the view; a factor over 1 goes closer.
    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom_about(self.screen.center(), factor);
    }

    /// Leans toward a cell: it comes near the middle, and as much else as can stays in view.
    pub fn glide_to(&mut self, cell: Cell) {
        let (place, zoom) = (centre_of(cell), self.pose.zoom.max(GLIDE_ZOOM));
        let leant = self.screen.center() + (place - self.home.centre) * self.home.zoom * LEAN;
        let point = held_in(self.clear, self.clear.size() * (1.0 - LEAN) / 2.0, leant);
        self.glide_until(place, point, zoom);
        self.visited = Some(cell);
    }

    /// Goes close enough to aim at a cell, which stays where it is on the screen.
    pub fn close_in_on(&mut self, cell: Cell) {
        if self.pose.zoom < GLIDE_ZOOM && self.goal.is_none() {
            self.glide_until(centre_of(cell), self.to_screen(cell), GLIDE_ZOOM);
            self.visited = None;
        }
    }

    fn glide_until(&mut self, place: Pos2, point: Pos2, zoom: f32) {
        self.is_on_errand |= std::mem::take(&mut self.at_home);
        self.goal = Some(self.limited(Pose { centre: place - (point - self.screen.center()) / zoom, zoom }));
    }

    /// Goes back home if only glides have led away from there.
    pub fn end_errand(&mut self) {
        if self.is_on_errand {
            self.fit();
        }
    }

    /// Moves smoothly back to the home view.
    pub fn fit(&mut self) {
        (self.at_home, self.goal) = (true, Some(self.home));
        (self.visited, self.is_on_errand) = (None, false);
    }

    /// `None` in the home view.
    pub fn viewpoint(&self) -> Option<Viewpoint> {
        let Pose { centre, zoom } = self.goal.unwrap_or(self.pose);
        if self.at_home { None } else { Some(Viewpoint { x: centre.x, y: centre.y, zoom }) }
    }

    /// For a camera that has not yet been shown.
    pub fn return_to(&mut self, viewpoint: Option<Viewpoint>) {
        if let Some(Viewpoint { x, y, zoom }) = viewpoint {
            self.pose = Pose { centre: pos2(x, y), zoom };
            self.at_home = false;
        }
    }

    /// Where a cell's centre is on the screen.
    pub fn to_screen(&self, cell: Cell) -> Pos2 {
        self.project(centre_of(cell))
    }

    /// The cell under a screen position, if that is on the map.
    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        let place = self.unproject(point);
        let on_map = self.map.contains(place) && place.x < self.map.right() && place.y < self.map.bottom();
        on_map.then(|| cell_of(place))
    }

    /// Like [`Self::cell_at`], but goes on past the map's edge.
    pub fn cell_toward(&self, point: Pos2) -> Cell {
        cell_of(self.unproject(point))
    }

    /// The points that a cell spans.
    pub fn zoom(&self) -> f32 {
        self.pose.zoom
    }

    pub(super) fn project(&self, place: Pos2) -> Pos2 {
        self.screen.center() + (place - self.pose.centre) * self.pose.zoom + self.shake
    }

    fn unproject(&self, point: Pos2) -> Pos2 {
        self.pose.centre + (point - self.screen.center()) / self.pose.zoom
    }

    pub(super) fn screen(&self) -> Rect {
        self.screen
    }

    /// The part of the plane that a part of the screen shows.
    pub(super) fn shown_in(&self, screen: Rect) -> Rect {
        Rect::from_min_max(self.unproject(screen.min - self.shake), self.unproject(screen.max - self.shake))
    }

    /// Sets the room that there is. At home, `subject` fills `clear`, the part of `screen` that no panel covers.
    pub(super) fn arrange(&mut self, screen: Rect, clear: Rect, map: Vec2, subject: Rect) {
        let (same_map, same_room) = (self.map.size() == map, self.clear == clear);
        (self.screen, self.clear, self.map) = (screen, clear, Rect::from_min_size(Pos2::ZERO, map));
        let zoom = (clear.size().max(Vec2::splat(1.0)) / subject.size()).min_elem().min(CLOSEST);
        self.home = Pose { centre: subject.center() + (screen.center() - clear.center()) / zoom, zoom };
        if self.at_home {
            // A new subject is glided to, but a new size of window is followed at once.
            if self.subject.replace(subject).is_some_and(|old| old != subject && same_map) {
                self.goal = Some(self.home);
            }
            *self.goal.as_mut().unwrap_or(&mut self.pose) = self.home;
        } else if !same_map {
            self.pose = self.limited(self.pose);
        } else if let Some(cell) = self.visited.filter(|_| !same_room) {
            self.glide_to(cell);
        }
    }

    /// Applies the wheel, pinches, and drags with the middle or right button; with `drag_pans`, the left one too.
    pub(super) fn steer(&mut self, response: &Response, drag_pans: bool) {
        let wanted = pointer_move(response, drag_pans, WHEEL_RATE);
        self.pan(-wanted.slide);
        self.zoom_about(wanted.about, wanted.zoom);
    }

    /// Lets time pass, and says whether a glide is still under way.
    pub(super) fn advance(&mut self, seconds: f32, shake: Vec2) -> bool {
        self.shake = shake;
        let Some(goal) = self.goal else { return false };
        let share = 1.0 - (-GLIDE_RATE * seconds).exp();
        self.pose.centre = self.pose.centre.lerp(goal.centre, share);
        self.pose.zoom *= (goal.zoom / self.pose.zoom).powf(share);
        let points_left = self.pose.centre.distance(goal.centre) * goal.zoom
            + (self.pose.zoom / goal.zoom - 1.0).abs() * self.screen.width();
        if points_left < 0.5 {
            (self.pose, self.goal) = (goal, None);
        }
        self.goal.is_some()
    }

    fn zoom_about(&mut self, point: Pos2, factor: f32) {
        if factor != 1.0 {
            let zoom = self.limited(Pose { zoom: self.pose.zoom * factor, ..self.pose }).zoom;
            self.take_over(Pose { centre: self.unproject(point) - (point - self.screen.center()) / zoom, zoom });
        }
    }

    fn take_over(&mut self, pose: Pose) {
        (self.pose, self.goal, self.at_home) = (self.limited(pose), None, false);
        (self.visited, self.is_on_errand) = (None, false);
    }

    /// The nearest pose from which the map cannot be lost.
    fn limited(&self, pose: Pose) -> Pose {
        let farthest = FARTHEST * (self.screen.size() / self.map.size()).min_elem();
        Pose { centre: self.map.clamp(pose.centre), zoom: pose.zoom.max(farthest.min(self.home.zoom)).min(CLOSEST) }
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::vec2;

    use super::*;

    const MAP: Vec2 = vec2(192.0, 108.0);

    fn arrange(camera: &mut Camera, width: f32) -> Rect {
        let screen = Rect::from_min_size(pos2(20.0, 10.0), vec2(width, 720.0));
        let clear = screen.with_min_x(300.0).with_max_y(600.0);
        camera.arrange(screen, clear, MAP, Rect::from_min_size(Pos2::ZERO, MAP));
        clear
    }

    fn arranged() -> Camera {
        let mut camera = Camera::default();
        arrange(&mut camera, 1280.0);
        camera
    }

    #[test]
    fn at_home_the_map_fills_what_the_panels_leave_at_any_size() {
        let mut camera = Camera::default();
        for width in [800.0, 1280.0, 3840.0] {
            let clear = arrange(&mut camera, width);
            let shown = Rect::from_min_max(camera.project(Pos2::ZERO), camera.project(MAP.to_pos2()));
            assert!(clear.expand(0.01).contains_rect(shown));
            assert!((clear.size() - shown.size()).min_elem() < 0.01);
        }
    }

    #[test]
    fn the_cell_under_the_pointer_stays_there_through_a_zoom_and_at_its_limit() {
        let mut camera = arranged();
        let cell = Cell::new(130, 40);
        let pointer = camera.to_screen(cell);
        for _ in 0..20 {
            camera.zoom_about(pointer, 1.5);
            assert_eq!(camera.cell_at(pointer), Some(cell));
        }
        assert_eq!(camera.zoom(), CLOSEST);
    }

    #[test]
    fn the_map_cannot_be_panned_out_of_sight() {
        let mut camera = arranged();
        camera.pan(vec2(-1e6, -1e6));
        assert_eq!(camera.cell_at(camera.screen.center()), Some(Cell::new(0, 0)));
        assert_eq!(camera.cell_at(camera.screen.center() - vec2(1.0, 0.0)), None);
    }

    #[test]
    fn a_glide_arrives_in_the_same_time_at_any_frame_rate() {
        let seconds_at = |rate: f32| {
            let mut camera = arranged();
            camera.glide_to(Cell::new(10, 90));
            let frames = std::iter::repeat_n((), 1000).take_while(|()| camera.advance(1.0 / rate, Vec2::ZERO)).count();
            let middle = camera.clear.scale_from_center(LEAN).expand(0.01);
            assert!(middle.contains(camera.to_screen(Cell::new(10, 90))));
            assert!(camera.screen.contains(camera.to_screen(Cell::new(140, 20))));
            frames as f32 / rate
        };
        assert!((seconds_at(30.0) - seconds_at(240.0)).abs() < 0.05);
    }
}
