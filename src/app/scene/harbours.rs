//! Piers, and the boats that ply between them.

use std::f32::consts::TAU;

use eframe::egui::epaint::CubicBezierShape;
use eframe::egui::{Color32, Pos2, Stroke, Vec2, vec2};
use terra_world::{Rect, Ruleset, Settlement, Tier, World};

use super::art::{Plate, Sprite};
use super::camera::{cell_of, centre_of};
use super::canvas::{Canvas, key_of, luck};
use super::towns::{SPRITE_CELLS, sprite_side, stamp};
use crate::app::theme;

/// Lengths in cells.
const PIER_LENGTH: f32 = 4.0;
const LONGEST_VOYAGE: f32 = 44.0;
const BOAT_SPEED: f32 = 1.3;
/// The share of harbours that have a boat.
const SEAFARERS: f32 = 0.5;
const MAX_BOATS: usize = 24;
const PLANK: Color32 = Color32::from_rgb(0xCF, 0xA8, 0x76);
const PILE: Color32 = Color32::from_rgb(0x6B, 0x48, 0x30);

pub fn draw(canvas: &Canvas<'_>, world: &World, visible: &[&Settlement]) {
    let harbours: Vec<_> = visible.iter().filter_map(|settlement| Harbour::of(world, settlement)).collect();
    // A pier to the north would seem to stick out of the roofs.
    harbours.iter().filter(|harbour| harbour.seaward.y > -0.55).for_each(|harbour| harbour.draw_pier(canvas));
    if world.ruleset() == Ruleset::Peoples {
        // Its boats keep to the ferries.
        return;
    }
    // A boat plies between each of these and the nearest harbour to its north.
    let seafarers = harbours.iter().enumerate().filter(|(_, from)| luck(from.key, 3) < SEAFARERS);
    for (index, from) in seafarers.take(MAX_BOATS) {
        let distance = |to: &&Harbour| from.place.distance(to.place);
        let nearest = harbours[..index].iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        if let Some(to) = nearest.filter(|to| distance(to) < LONGEST_VOYAGE)
            && let Some(course) = from.course_to(to, world)
        {
            let round_trip = 2.0 * (distance(&to) + 2.0 * PIER_LENGTH + 8.0) / BOAT_SPEED;
            draw_boat(canvas, &course, round_trip, luck(from.key, 2));
        }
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
        let around = Rect::around(at, 3).cells().filter(|&cell| !world.tile(cell).land);
        let seaward = around.fold(Vec2::ZERO, |sum, cell| sum + (centre_of(cell) - place)).normalized();
        let harbour = Self { place, seaward, key: key_of(at) };
        (settlement.tier > Tier::Hamlet && is_afloat(world, harbour.mooring(0.0))).then_some(harbour)
    }

    /// The water off the pier's end, so many cells to its side.
    fn mooring(&self, aside: f32) -> Pos2 {
        self.place + self.seaward * (PIER_LENGTH + 1.0) + self.seaward.rot90() * aside
    }

    fn draw_pier(&self, canvas: &Canvas<'_>) {
        const PLANKS: u8 = 9;
        let (foot, side) = (canvas.camera.project(self.place), sprite_side(canvas));
        let along = self.seaward * side * PIER_LENGTH / SPRITE_CELLS;
        let (width, shadow) = (0.07 * side, vec2(0.02, 0.03) * side);
        let line = |ends, width, colour| canvas.painter.line_segment(ends, Stroke::new(width, colour));
        line([foot + shadow, foot + along + shadow], width, theme::INK.gamma_multiply(0.3));
        line([foot, foot + along], width, PLANK * canvas.sky.tint());
        for plank in PLANKS / 3..=PLANKS {
            let point = foot + along * f32::from(plank) / f32::from(PLANKS);
            let is_pile = (PLANKS - plank).is_multiple_of(2);
            let half = self.seaward.rot90() * width * if is_pile { 0.68 } else { 0.5 };
            line([point - half, point + half], 0.012 * side * (1.0 + f32::from(is_pile)), PILE.gamma_multiply(0.75));
        }
    }

    /// The tightest curve to another harbour that stays at sea. Boats leave from one side of a pier and call at the
    /// other.
    fn course_to(&self, other: &Self, world: &World) -> Option<CubicBezierShape> {
        const SOUNDINGS: u8 = 24;
        let curve = |sea_room: f32| {
            let (from, to) = (self.mooring(1.4), other.mooring(-1.4));
            let points = [from, from + self.seaward * sea_room, to + other.seaward * sea_room, to];
            CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE)
        };
        let is_clear = |curve: &CubicBezierShape| {
            (0..=SOUNDINGS).all(|step| is_afloat(world, curve.sample(f32::from(step) / f32::from(SOUNDINGS))))
        };
        [7.0, 14.0, 24.0].into_iter().map(curve).find(is_clear)
    }
}

fn is_afloat(world: &World, place: Pos2) -> bool {
    world.bounds().contains(cell_of(place)) && !world.tile(cell_of(place)).land
}

fn draw_boat(canvas: &Canvas<'_>, course: &CubicBezierShape, round_trip: f32, start: f32) {
    let point = |lag: f32| {
        let along = 0.5 - 0.5 * (TAU * (canvas.phase(round_trip, start) - lag / round_trip)).cos();
        canvas.camera.project(course.sample(along))
    };
    let side = 0.3 * sprite_side(canvas);
    let wake = [(0.0, 0.3), (0.8, 0.22), (1.6, 0.12), (2.4, 0.0)].map(|(lag, width)| (point(lag), width * side));
    canvas.ribbon(&wake, theme::TEXT.gamma_multiply(0.2));
    let boat = Sprite::Boat { westward: wake[0].0.x < wake[1].0.x };
    stamp(canvas, boat, Plate::Daylight, wake[0].0, side, canvas.sky.tint());
}
