//! One frame's drawing surface, and the marks that everything on the map is made of.

use std::f32::consts::TAU;
use std::sync::Arc;

use eframe::egui::{Align2, Color32, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use terra_world::Cell;

use super::camera::{Camera, centre_of, held_in};
use super::gpu::{Decal, Effect};
use super::sky::Sky;
use super::strips::Strips;
use crate::app::icons::{Icon, raster};
use crate::app::{theme, widgets};

/// The radius of a badge, in points.
pub const BADGE: f32 = 14.0;
pub const SMALL_BADGE: f32 = 10.0;
/// How far a badge's arrow sticks out.
const POINTER: f32 = 11.0;
/// Motes past this many in a batch are left out.
const MAX_MOTES: usize = 6000;
/// What lies under a light line, so that it shows on sand and on sea alike.
const UNDERLINE: Color32 = Color32::from_rgba_premultiplied(5, 11, 18, 120);

/// The small shapes that come in numbers. They share a texture, so that any number of them is one mesh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mote {
    Puff,
    Star,
    Dot,
    Block,
    Cloud,
    BirdRising,
    BirdFalling,
}

/// The motes in rows of this many, each on a square of side 2 with a little room round it.
const MOTES_ACROSS: u8 = 3;
const MOTES: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 6" fill="#fff">
<radialGradient id="soft"><stop offset=".2" stop-color="#fff"/><stop offset="1" stop-color="#fff" stop-opacity="0"/>
</radialGradient>
<radialGradient id="lit" cx=".34" cy=".28" r=".8"><stop offset=".15" stop-color="#fff"/>
<stop offset="1" stop-color="#a3abc2"/></radialGradient>
<filter id="haze" x="-.2" y="-.2" width="1.4" height="1.4"><feGaussianBlur stdDeviation=".05"/></filter>
<circle cx="1" cy="1" r="1" fill="url(#soft)"/>
<path d="M3 .05Q3.1.9 3.95 1 3.1 1.1 3 1.95 2.9 1.1 2.05 1 2.9.9 3 .05z"/>
<circle cx="5" cy="1" r=".85"/><rect x=".12" y="2.12" width="1.76" height="1.76" rx=".28"/>
<g fill="url(#lit)" filter="url(#haze)"><circle cx="3.5" cy="3.15" r=".38"/><circle cx="3.05" cy="3.35" r=".46"/>
<circle cx="3.22" cy="2.75" r=".44"/><circle cx="2.52" cy="3.16" r=".38"/><circle cx="2.82" cy="2.84" r=".5"/></g>
<path d="M4.1 2.5Q4.8 2.5 5 3 5.2 2.5 5.9 2.5 5.4 2.8 5 3.45 4.6 2.8 4.1 2.5z"/>
<path d="M.05 5.2Q.5 4.55 1 4.95 1.5 4.55 1.95 5.2 1.4 5 1 5.4 .6 5 .05 5.2z"/></svg>"##;

/// A steady number in 0..1 for each pair of keys. The picture's luck never touches the game's.
pub fn luck(key: u32, purpose: u32) -> f32 {
    let mut bits = key.wrapping_mul(0x9E37_79B1) ^ purpose.wrapping_mul(0x85EB_CA77);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297A_2D39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A key for [`luck`] that differs from cell to cell.
pub fn key_of(cell: Cell) -> u32 {
    (cell.x as u32) << 16 ^ cell.y as u32
}

/// Rises from 0 to 1 and falls back, as `share` goes from 0 to 1.
pub fn swell(share: f32) -> f32 {
    4.0 * share * (1.0 - share)
}

/// What is only announced has a dark badge, and what has begun a bright one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Threat {
    Coming,
    Here,
}

pub struct Canvas<'a> {
    pub painter: Painter,
    pub camera: &'a Camera,
    /// The clock of all idle motion. It stops when the world does, and for reduced motion.
    pub seconds: f32,
    pub sky: Sky,
    pub decals: Vec<Decal>,
    /// Parts of the screen that names must keep off.
    pub taken: Vec<Rect>,
    /// The part of the map that is in view.
    shown: Rect,
    /// The middle of each alert.
    pub alerts: Vec<Pos2>,
    panels: Vec<Rect>,
    motes: Mesh,
}

impl<'a> Canvas<'a> {
    pub fn new(painter: Painter, camera: &'a Camera, seconds: f32, sky: Sky) -> Self {
        let motes = Mesh::with_texture(raster::texture(painter.ctx(), "motes", 192, || MOTES.into()));
        let shown = camera.shown_in(painter.clip_rect());
        let panels = widgets::panels_over(painter.ctx(), painter.layer_id());
        Self {
            painter,
            camera,
            seconds,
            sky,
            decals: Vec::new(),
            taken: Vec::new(),
            alerts: Vec::new(),
            panels,
            shown,
            motes,
        }
    }

    /// A length in cells, as points.
    pub fn points(&self, cells: f32) -> f32 {
        cells * self.camera.zoom()
    }

    /// Whether anything within `reach` cells of a place is in view.
    pub fn shows(&self, place: Pos2, reach: f32) -> bool {
        self.shown.expand(reach).contains(place)
    }

    pub fn shows_cell(&self, cell: Cell) -> bool {
        self.shows(centre_of(cell), 0.0)
    }

    /// How far along its cycle of `period` seconds something is, from 0 to 1.
    pub fn phase(&self, period: f32, offset: f32) -> f32 {
        (self.seconds / period + offset).fract()
    }

    pub fn decal(&mut self, effect: Effect, place: Pos2, radius: f32, colour: Color32, opacity: f32) {
        if opacity > 0.0 && self.shows(place, radius) {
            self.decals.push(Decal::new(effect, place, radius, colour, opacity));
        }
    }

    /// Adds a mote to the batch that [`Self::flush`] draws.
    pub fn mote(&mut self, mote: Mote, point: Pos2, radius: f32, colour: Color32) {
        if self.motes.vertices.len() < 4 * MAX_MOTES {
            let side = 1.0 / f32::from(MOTES_ACROSS);
            let corner = pos2(f32::from(mote as u8 % MOTES_ACROSS), f32::from(mote as u8 / MOTES_ACROSS)) * side;
            let square = Rect::from_min_size(corner, Vec2::splat(side));
            self.motes.add_rect_with_uv(Rect::from_center_size(point, Vec2::splat(2.0 * radius)), square, colour);
        }
    }

    pub fn flush(&mut self) {
        let motes = self.take_motes();
        self.painter.add(motes);
    }

    pub fn take_motes(&mut self) -> Shape {
        let empty = Mesh::with_texture(self.motes.texture_id);
        std::mem::replace(&mut self.motes, empty).into()
    }

    /// A ribbon through points of the screen, each with its own width.
    pub fn ribbon(&self, knots: &[(Pos2, f32)], colour: Color32) {
        let mut strips = Strips::new(&self.painter);
        strips.ribbon(knots, colour);
        strips.paint(&self.painter);
    }

    /// A line with a dark edge.
    pub fn line(&self, points: Vec<Pos2>, width: f32, colour: Color32) {
        self.painter.line(points.clone(), Stroke::new(width + 2.0, UNDERLINE.gamma_multiply_u8(colour.a())));
        self.painter.line(points, Stroke::new(width, colour));
    }

    /// Part of a circle, clockwise from the top; both ends are in turns.
    pub fn arc(&self, centre: Pos2, radius: f32, [from, to]: [f32; 2], width: f32, colour: Color32) {
        let steps = ((to - from) * 8.0 * radius.sqrt()).ceil().clamp(2.0, 128.0);
        let point =
            |step: u8| centre + radius * Vec2::angled(TAU * (from + (to - from) * f32::from(step) / steps - 0.25));
        self.line((0..=steps as u8).map(point).collect(), width, colour);
    }

    /// A slowly turning circle of dashes, for what has not happened yet.
    pub fn dashed_ring(&self, centre: Pos2, radius: f32, colour: Color32) {
        let dashes = (radius / 3.0).clamp(8.0, 36.0).round();
        for dash in 0..dashes as u8 {
            let from = (f32::from(dash) + self.phase(2.0, 0.0)) / dashes;
            self.arc(centre, radius, [from, from + 0.55 / dashes], 2.0, colour);
        }
    }

    /// A dark icon on a disc of colour.
    pub fn badge(&mut self, point: Pos2, radius: f32, icon: Icon, colour: Color32) {
        self.disc(point, radius, icon, [colour, theme::INK]);
    }

    fn disc(&mut self, point: Pos2, radius: f32, icon: Icon, [fill, ink]: [Color32; 2]) {
        let rect = Rect::from_center_size(point, Vec2::splat(2.0 * radius));
        self.painter.circle_filled(point + vec2(1.0, 2.0), radius + 2.5, UNDERLINE.gamma_multiply(0.6));
        self.painter.circle(point, radius, fill, Stroke::new(1.5, ink));
        icon.paint(&self.painter, rect.shrink(radius * 0.24), ink);
        self.taken.push(rect);
    }

    /// A badge for a threat, which moves aside for others. When its place is out of view or under a panel, it waits
    /// in the open and points the way. Returns where it went.
    pub fn alert(&mut self, point: Pos2, radius: f32, icon: Icon, colour: Color32, stage: Threat) -> Pos2 {
        let colours = if stage == Threat::Coming { [theme::SOLID, colour] } else { [colour, theme::INK] };
        let is_in_view = self.in_the_open(point, Vec2::splat(0.5 * radius)) == point;
        let open = if is_in_view { point } else { self.in_the_open(point, Vec2::splat(radius + POINTER + 2.0)) };
        let held = self.beside_alerts(open, radius);
        if !is_in_view {
            let toward = (point - held).normalized();
            self.arrowhead(held + toward * (radius + POINTER), toward * (POINTER + 2.0), colour);
        }
        self.disc(held, radius, icon, colours);
        self.alerts.push(held);
        held
    }

    /// The nearest place at which something that reaches so far is wholly in view, and under no panel.
    pub fn in_the_open(&self, point: Pos2, reach: Vec2) -> Pos2 {
        let held = held_in(self.painter.clip_rect(), reach, point);
        let covers = || self.panels.iter().map(|panel| panel.expand2(reach));
        let is_open = |place: &Pos2| {
            held_in(self.painter.clip_rect(), reach, *place) == *place
                && !covers().any(|cover| cover.shrink(0.5).contains(*place))
        };
        let exits = |cover: Rect| {
            [
                pos2(cover.left(), held.y),
                pos2(cover.right(), held.y),
                pos2(held.x, cover.top()),
                pos2(held.x, cover.bottom()),
            ]
        };
        let places = covers().flat_map(exits).chain([held]).filter(is_open);
        places.min_by(|one, other| one.distance_sq(held).total_cmp(&other.distance_sq(held))).unwrap_or(held)
    }

    /// Whether something here would hide any of an alert's badge or ring.
    pub fn covers_an_alert(&self, area: Rect) -> bool {
        self.alerts.iter().any(|&alert| area.distance_to_pos(alert) < BADGE + 4.0)
    }

    fn beside_alerts(&self, point: Pos2, radius: f32) -> Pos2 {
        let room = radius + BADGE + 2.0;
        let mut places = [Vec2::ZERO, Vec2::LEFT, Vec2::RIGHT, Vec2::UP].into_iter().map(|step| point + step * room);
        places.find(|place| self.alerts.iter().all(|other| other.distance(*place) > room - 4.0)).unwrap_or(point)
    }

    /// A triangle whose length and direction are those of `along`.
    pub fn arrowhead(&self, tip: Pos2, along: Vec2, colour: Color32) {
        let corners = vec![tip, tip - along - 0.6 * along.rot90(), tip - along + 0.6 * along.rot90()];
        self.painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }

    /// Text with a dark halo. The galley is laid out in [`Color32::PLACEHOLDER`].
    pub fn lettering(&self, corner: Pos2, galley: Arc<Galley>, colour: Color32) {
        const HALO: [(f32, f32); 8] =
            [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 2.0), (-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let halo = theme::INK.gamma_multiply(0.5).gamma_multiply_u8(colour.a());
        self.painter.extend(HALO.map(|(x, y)| Shape::galley(corner + vec2(x, y), galley.clone(), halo)));
        self.painter.galley(corner, galley, colour);
    }

    /// Small words on a dark pill, on whichever side of their `owner` they hide least, and never on an alert.
    pub fn caption(&mut self, owner: Rect, text: &str, colour: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), theme::bold(11.5), Color32::PLACEHOLDER);
        let size = galley.size() + vec2(12.0, 3.0);
        if let Some(pill) = self.beside(owner, size) {
            self.painter.rect_filled(pill, size.y / 2.0, theme::GLASS);
            self.painter.galley(pill.center() - galley.size() / 2.0, galley, colour);
            self.taken.push(pill);
        }
    }

    /// Room in the open on the side of `owner` where something of `size` hides least, unless each side has an alert.
    pub fn beside(&self, owner: Rect, size: Vec2) -> Option<Rect> {
        let sides = [
            Align2::CENTER_BOTTOM.anchor_size(owner.center_top() + Vec2::UP, size),
            Align2::LEFT_CENTER.anchor_size(owner.right_center() + Vec2::RIGHT, size),
            Align2::RIGHT_CENTER.anchor_size(owner.left_center() + Vec2::LEFT, size),
            Align2::CENTER_TOP.anchor_size(owner.center_bottom() + Vec2::DOWN, size),
        ];
        let open = sides.map(|side| Rect::from_center_size(self.in_the_open(side.center(), size / 2.0), size));
        let hides_alert = |room: &Rect| self.alerts.iter().any(|&alert| room.distance_to_pos(alert) < BADGE);
        open.into_iter().filter(|room| !hides_alert(room)).min_by_key(|&room| self.hidden_by(room) as u32)
    }

    /// How much of what has been drawn something here would hide, in square points.
    pub fn hidden_by(&self, area: Rect) -> f32 {
        self.taken.iter().map(|other| other.intersect(area)).filter(Rect::is_positive).map(|both| both.area()).sum()
    }

    /// A few words on a dark pill, kept in the open. The pill fades with the words.
    pub fn tag(&mut self, point: Pos2, text: &str, colour: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), theme::bold(12.5), Color32::PLACEHOLDER);
        let size = galley.size() + vec2(16.0, 6.0);
        let pill = Rect::from_center_size(self.in_the_open(point, size / 2.0 + Vec2::splat(2.0)), size);
        self.painter.rect_filled(pill, size.y / 2.0, theme::GLASS.gamma_multiply_u8(colour.a()));
        self.painter.galley(pill.center() - galley.size() / 2.0, galley, colour);
        self.taken.push(pill);
    }
}
