//! One frame's drawing surface, and the marks that everything on the map is made of.

use std::f32::consts::TAU;
use std::sync::Arc;

use eframe::egui::{Color32, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use terra_world::Cell;

use super::camera::Camera;
use super::gpu::{Decal, Effect};
use super::sky::Sky;
use crate::app::icons::{Icon, raster};
use crate::app::theme;

/// The radius of a badge, in points.
pub const BADGE: f32 = 13.0;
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
}

const MOTES: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4" fill="#fff">
<radialGradient id="soft"><stop offset=".2" stop-color="#fff"/><stop offset="1" stop-color="#fff" stop-opacity="0"/></radialGradient>
<circle cx="1" cy="1" r="1" fill="url(#soft)"/><path d="M3 .05Q3.1.9 3.95 1 3.1 1.1 3 1.95 2.9 1.1 2.05 1 2.9.9 3 .05z"/>
<circle cx="1" cy="3" r=".85"/><rect x="2.12" y="2.12" width="1.76" height="1.76" rx=".4"/></svg>"##;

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
    motes: Mesh,
}

impl<'a> Canvas<'a> {
    pub fn new(painter: Painter, camera: &'a Camera, seconds: f32, sky: Sky) -> Self {
        let motes = Mesh::with_texture(raster::texture(painter.ctx(), "motes", 64, || MOTES.into()));
        let shown = camera.shown_in(painter.clip_rect());
        Self { painter, camera, seconds, sky, decals: Vec::new(), taken: Vec::new(), shown, motes }
    }

    /// A length in cells, as points.
    pub fn points(&self, cells: f32) -> f32 {
        cells * self.camera.zoom()
    }

    /// Whether anything within `reach` cells of a place is in view.
    pub fn shows(&self, place: Pos2, reach: f32) -> bool {
        self.shown.expand(reach).contains(place)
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
            let corner = pos2(f32::from(mote as u8 % 2), f32::from(mote as u8 / 2)) * 0.5;
            let quarter = Rect::from_min_size(corner, Vec2::splat(0.5));
            self.motes.add_rect_with_uv(Rect::from_center_size(point, Vec2::splat(2.0 * radius)), quarter, colour);
        }
    }

    pub fn flush(&mut self) {
        let empty = Mesh::with_texture(self.motes.texture_id);
        self.painter.add(std::mem::replace(&mut self.motes, empty));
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

    /// An icon on a dark disc.
    pub fn badge(&mut self, point: Pos2, radius: f32, icon: Icon, colour: Color32) {
        let rect = Rect::from_center_size(point, Vec2::splat(2.0 * radius));
        self.painter.circle_filled(point + vec2(0.5, 1.5), radius + 2.5, UNDERLINE.gamma_multiply(0.6));
        self.painter.circle(point, radius, theme::SOLID, Stroke::new(1.5, colour));
        icon.paint(&self.painter, rect.shrink(radius * 0.3), colour);
        self.taken.push(rect);
    }

    /// A badge that, when its place is out of view, waits at the edge and points the way.
    pub fn alert(&mut self, point: Pos2, icon: Icon, colour: Color32) -> Pos2 {
        let held = self.camera.clear_area().shrink(BADGE + 14.0).clamp(point);
        if self.painter.clip_rect().shrink(BADGE).contains(point) {
            self.badge(point, BADGE, icon, colour);
            return point;
        }
        let toward = (point - held).normalized();
        self.arrowhead(held + toward * (BADGE + 11.0), toward * 13.0, colour);
        self.badge(held, BADGE, icon, colour);
        held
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

    /// A few words on a dark pill, kept in view.
    pub fn tag(&mut self, point: Pos2, text: &str, colour: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), theme::bold(12.0), colour);
        let size = galley.size() + vec2(16.0, 6.0);
        let pill = Rect::from_center_size(self.painter.clip_rect().shrink2(size / 2.0).clamp(point), size);
        self.painter.rect_filled(pill, size.y / 2.0, theme::GLASS);
        self.painter.galley(pill.center() - galley.size() / 2.0, galley, colour);
        self.taken.push(pill);
    }
}
