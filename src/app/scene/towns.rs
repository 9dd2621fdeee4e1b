//! Settlements and ruins, with their piers, smoke, lamps, damage rings and boats.

use std::f32::consts::TAU;

use eframe::egui::epaint::CubicBezierShape;
use eframe::egui::{Color32, Mesh, Pos2, Rect, Stroke, Vec2, lerp, vec2};
use terra_world::{Cell, Condition, Settlement, Tier, World};

use super::art::{FOOT, Plate, Sprite};
use super::camera::{cell_of, centre_of};
use super::canvas::{Canvas, Mote, key_of, luck, swell};
use super::gpu::Effect;
use crate::app::icons::{Icon, WHOLE};
use crate::app::theme;

/// The side of a sprite's square in cells, and the least and most that it may be in points.
const SPRITE_CELLS: f32 = 8.6;
const SPRITE_POINTS: (f32, f32) = (30.0, 170.0);
/// Below this zoom a settlement is only a dot.
const DOT_ZOOM: f32 = 2.2;
/// How much of its square each tier fills: half its width and its height above the foot.
const EXTENTS: [Vec2; 4] = [vec2(0.24, 0.26), vec2(0.32, 0.3), vec2(0.39, 0.48), vec2(0.47, 0.6)];
/// How far every sprite reaches below its foot, as a share of its square.
const SKIRT: f32 = 0.2;
/// Lengths in cells.
const PIER_LENGTH: f32 = 4.2;
const LONGEST_VOYAGE: i32 = 44;
const BOAT_SPEED: f32 = 1.3;
/// The share of harbours that have a boat.
const SEAFARERS: f32 = 0.65;
const MAX_BOATS: usize = 24;
const LAMPLIGHT: Color32 = Color32::from_rgb(255, 176, 80);

fn sprite_side(canvas: &Canvas<'_>) -> f32 {
    canvas.points(SPRITE_CELLS).clamp(SPRITE_POINTS.0, SPRITE_POINTS.1)
}

/// The part of the screen that a settlement covers.
pub fn outline(canvas: &Canvas<'_>, settlement: &Settlement) -> Rect {
    let (foot, extent) = (canvas.camera.to_screen(settlement.at), EXTENTS[settlement.tier as usize]);
    if canvas.camera.zoom() < DOT_ZOOM {
        return Rect::from_center_size(foot, Vec2::splat(5.0 + 1.5 * settlement.tier.rank() as f32));
    }
    let side = sprite_side(canvas);
    Rect::from_min_max(foot - extent * side, foot + vec2(extent.x, SKIRT) * side)
}

/// The radius of a ring round a settlement's outline.
pub fn ring_radius(outline: Rect) -> f32 {
    outline.size().max_elem() * 0.55 + 3.0
}

/// The settlements in view, from north to south.
pub fn visible<'a>(canvas: &Canvas<'_>, world: &'a World) -> Vec<&'a Settlement> {
    let mut visible: Vec<_> =
        world.settlements().iter().filter(|settlement| canvas.shows(centre_of(settlement.at), SPRITE_CELLS)).collect();
    visible.sort_by_key(|settlement| settlement.at);
    visible
}

pub fn draw(canvas: &mut Canvas<'_>, world: &World, visible: &[&Settlement]) {
    if canvas.camera.zoom() < DOT_ZOOM {
        return draw_dots(canvas, visible);
    }
    for ruin in world.ruins().iter().filter(|ruin| canvas.shows(centre_of(ruin.at), SPRITE_CELLS)) {
        let tint = if world.tile(ruin.at).land { canvas.sky.tint() } else { theme::AQUA.gamma_multiply(0.35) };
        stamp(canvas, Sprite::Ruin, Plate::Daylight, canvas.camera.to_screen(ruin.at), sprite_side(canvas), tint);
    }
    let harbours: Vec<_> = visible.iter().filter_map(|settlement| Harbour::of(world, settlement)).collect();
    harbours.iter().for_each(|harbour| harbour.draw_pier(canvas));
    draw_boats(canvas, world, &harbours);
    for settlement in visible {
        draw_buildings(canvas, settlement);
        draw_smoke(canvas, settlement);
    }
    canvas.flush();
}

/// Damage rings, and a badge for any trouble that the map does not already show.
pub fn draw_states(canvas: &mut Canvas<'_>, world: &World, visible: &[&Settlement]) {
    for settlement in visible {
        let outline = outline(canvas, settlement);
        canvas.taken.push(outline);
        if canvas.camera.zoom() < DOT_ZOOM {
            continue;
        }
        let (middle, radius) = (outline.center(), ring_radius(outline));
        let damage = settlement.damage_percent() as f32 / 100.0;
        if damage > 0.0 {
            canvas.painter.circle_stroke(middle, radius - 1.0, Stroke::new(2.0, theme::INK.gamma_multiply(0.35)));
            canvas.arc(
                middle,
                radius,
                [0.0, damage],
                3.0,
                theme::GOLD.lerp_to_gamma(theme::BAD, (2.0 * damage).min(1.0)),
            );
        }
        let trouble = if damage > 0.0 { Some(world.condition(settlement)) } else { None };
        let (icon, colour) = match trouble {
            Some(Condition::Stranded) => (Icon::Raise, theme::BAD),
            Some(Condition::Landlocked) => (Icon::Sink, theme::BAD),
            Some(Condition::Hungry) => (Icon::Food, theme::BAD),
            _ if settlement.immune_until > world.now() => (Icon::Shield, theme::GOOD),
            _ => continue,
        };
        canvas.badge(middle + radius * vec2(-0.75, -0.66), 9.0, icon, colour);
    }
}

fn draw_dots(canvas: &mut Canvas<'_>, visible: &[&Settlement]) {
    for settlement in visible {
        let dot = outline(canvas, settlement);
        let mote = if settlement.tier >= Tier::Town { Mote::Block } else { Mote::Dot };
        canvas.mote(mote, dot.center(), dot.width() / 2.0 + 1.0, theme::INK);
        canvas.mote(mote, dot.center(), dot.width() / 2.0 - 0.5, theme::TEXT);
    }
    canvas.flush();
}

/// A negative `side` mirrors the sprite.
fn stamp(canvas: &Canvas<'_>, sprite: Sprite, plate: Plate, foot: Pos2, side: f32, tint: Color32) {
    let texture = sprite.texture(canvas.painter.ctx(), plate, side.abs() * canvas.painter.pixels_per_point());
    let rect = Rect::from_min_size(foot - FOOT * side.abs(), Vec2::splat(side.abs()));
    let uv = if side < 0.0 { Rect::from_min_max(WHOLE.right_top(), WHOLE.left_bottom()) } else { WHOLE };
    canvas.painter.image(texture, rect, uv, tint);
}

fn draw_buildings(canvas: &mut Canvas<'_>, settlement: &Settlement) {
    let sprite = [Sprite::Hamlet, Sprite::Village, Sprite::Town, Sprite::City][settlement.tier as usize];
    let (foot, side, lamps) = (canvas.camera.to_screen(settlement.at), sprite_side(canvas), canvas.sky.lamps);
    stamp(canvas, sprite, Plate::Daylight, foot, side, canvas.sky.tint());
    if lamps > 0.0 {
        stamp(canvas, sprite, Plate::Lamps, foot, side, Color32::WHITE.gamma_multiply(lamps).additive());
        let reach = 4.0 + 1.6 * settlement.tier.rank() as f32;
        canvas.decal(Effect::Glow, centre_of(settlement.at), reach, LAMPLIGHT, 0.6 * lamps);
        if settlement.tier == Tier::City {
            let heading = Vec2::angled(TAU * canvas.phase(9.0, luck(key_of(settlement.at), 0)));
            draw_beam(canvas, foot + Sprite::BEACON * side, heading * side * 1.9);
        }
    }
}

fn draw_beam(canvas: &mut Canvas<'_>, lamp: Pos2, along: Vec2) {
    let light = theme::GOLD.gamma_multiply(0.5 * canvas.sky.lamps).additive();
    let mut beam = Mesh::default();
    beam.colored_vertex(lamp, light);
    for side in [-1.0, 1.0] {
        beam.colored_vertex(lamp + along + 0.16 * side * along.rot90(), Color32::TRANSPARENT);
    }
    beam.add_triangle(0, 1, 2);
    canvas.painter.add(beam);
    canvas.mote(Mote::Puff, lamp, 0.06 * along.length(), light);
}

fn draw_smoke(canvas: &mut Canvas<'_>, settlement: &Settlement) {
    const PUFFS: u8 = 5;
    let side = sprite_side(canvas);
    let chimney = canvas.camera.to_screen(settlement.at) - vec2(0.03, 0.26) * side;
    for puff in (0..PUFFS).filter(|_| settlement.tier < Tier::Town) {
        let share = canvas.phase(5.0, f32::from(puff) / f32::from(PUFFS) + luck(key_of(settlement.at), 1));
        let point = chimney + vec2(0.22 * share * share, -0.34 * share) * side;
        let colour = canvas.sky.tint().gamma_multiply(0.6 * (1.0 - share));
        canvas.mote(Mote::Puff, point, lerp(0.03..=0.1, share) * side, colour);
    }
}

struct Harbour {
    place: Pos2,
    seaward: Vec2,
    key: u32,
}

impl Harbour {
    /// Any settlement above a hamlet that has open water before it.
    fn of(world: &World, settlement: &Settlement) -> Option<Self> {
        let (at, place) = (settlement.at, centre_of(settlement.at));
        let around = terra_world::Rect::around(at, 3).cells().filter(|&cell| !world.tile(cell).land);
        let seaward = around.fold(Vec2::ZERO, |sum, cell| sum + (centre_of(cell) - place)).normalized();
        let harbour = Self { place, seaward, key: key_of(at) };
        (settlement.tier > Tier::Hamlet && is_afloat(world, harbour.mooring())).then_some(harbour)
    }

    fn mooring(&self) -> Pos2 {
        self.place + self.seaward * PIER_LENGTH
    }

    fn draw_pier(&self, canvas: &Canvas<'_>) {
        let (foot, side) = (canvas.camera.project(self.place), sprite_side(canvas));
        let end = foot + self.seaward * side * PIER_LENGTH / SPRITE_CELLS;
        let (head, timber) =
            (self.seaward.rot90() * side * 0.07, Color32::from_rgb(0xB9, 0x8A, 0x58) * canvas.sky.tint());
        canvas.line(vec![foot, end], side * 0.045, timber);
        canvas.line(vec![end - head, end + head], side * 0.045, timber);
    }

    /// The tightest curve to another harbour that stays at sea.
    fn course_to(&self, other: &Self, world: &World) -> Option<CubicBezierShape> {
        const SOUNDINGS: u8 = 24;
        let curve = |sea_room: f32| {
            let [from, to] = [self, other].map(Self::mooring);
            let points = [from, from + self.seaward * sea_room, to + other.seaward * sea_room, to];
            CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE)
        };
        let is_clear = |curve: &CubicBezierShape| {
            (1..SOUNDINGS).all(|step| is_afloat(world, curve.sample(f32::from(step) / f32::from(SOUNDINGS))))
        };
        [7.0, 14.0, 24.0].into_iter().map(curve).find(is_clear)
    }
}

fn is_afloat(world: &World, place: Pos2) -> bool {
    let cell: Cell = cell_of(place);
    world.bounds().contains(cell) && !world.tile(cell).land
}

/// A boat plies between each harbour and the nearest to its north.
fn draw_boats(canvas: &mut Canvas<'_>, world: &World, harbours: &[Harbour]) {
    for (index, from) in harbours.iter().enumerate().filter(|(_, from)| luck(from.key, 3) < SEAFARERS).take(MAX_BOATS) {
        let distance = |to: &&Harbour| from.place.distance(to.place) as i32;
        let Some(to) = harbours[..index].iter().min_by_key(distance).filter(|to| distance(to) < LONGEST_VOYAGE) else {
            continue;
        };
        let Some(course) = from.course_to(to, world) else { continue };
        let round_trip = 2.0 * (distance(&to) as f32 + 2.0 * PIER_LENGTH + 8.0) / BOAT_SPEED;
        let along =
            |lag: f32| 0.5 - 0.5 * (TAU * (canvas.phase(round_trip, luck(from.key, 2)) - lag / round_trip)).cos();
        let [point, astern, wake] = [0.0, 0.9, 1.8].map(|lag| canvas.camera.project(course.sample(along(lag))));
        let side = 0.27 * sprite_side(canvas);
        let opacity = (8.0 * swell(along(0.0))).min(1.0);
        canvas
            .painter
            .line(vec![point, astern, wake], Stroke::new(0.1 * side, theme::TEXT.gamma_multiply(0.2 * opacity)));
        let facing = (point.x - astern.x).signum();
        stamp(canvas, Sprite::Boat, Plate::Daylight, point, side * facing, canvas.sky.tint().gamma_multiply(opacity));
    }
}
