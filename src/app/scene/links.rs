//! Roads and ferries: those that stand, their breaks, and those that are only proposed.

use std::ops::Range;

use eframe::egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2};
use terra_world::{Closure, Link, LinkKind, Settlement, SettlementId, World};

use super::camera::centre_of;
use super::canvas::{Canvas, Mote};
use super::course::{Course, Route};
use super::crises::emblem;
use super::strips::Strips;
use super::towns::{SPRITE_CELLS, sprite_side};
use crate::app::icons::Icon;
use crate::app::{emblems, theme};

const TRACK: Color32 = Color32::from_rgb(0xEA, 0xD3, 0x9E);
const VERGE: Color32 = Color32::from_rgba_unmultiplied_const(0x4A, 0x30, 0x1C, 165);
const CLOSED: Color32 = Color32::from_rgb(0xE2, 0x6A, 0x56);
/// A road that is wider than this, in points, shows the strip between its ruts.
const RUTTED: f32 = 4.2;
/// In points: the gap on each side of a break, and the radius of its sign and of a good on its way.
const GAP: f32 = 10.0;
const SIGN: f32 = 7.5;
const TOKEN: f32 = 8.0;

/// Whether any of a link may be in view.
pub fn is_near_view(canvas: &Canvas<'_>, link: &Link) -> bool {
    canvas.shows(centre_of(link.middle()), link.cells.len() as f32 / 2.0 + 3.0)
}

fn road_width(canvas: &Canvas<'_>) -> f32 {
    canvas.points(0.36).clamp(1.2, 6.0)
}

/// The links that stand. Those of the `focus` are lit.
pub fn draw(canvas: &mut Canvas<'_>, world: &World, routes: &[Route<'_>], focus: Option<&Settlement>) {
    let (mut verges, mut tracks) = (Strips::new(&canvas.painter), Strips::new(&canvas.painter));
    for Route { link, course } in routes {
        let is_lit = focus.is_some_and(|town| link.beyond(town.id).is_some());
        let width = road_width(canvas) + if is_lit { 1.3 } else { 0.0 };
        let Some(closed) = link.closed else {
            let colour = if is_lit { Color32::WHITE } else { TRACK * canvas.sky.tint() };
            if link.kind == LinkKind::Road {
                let points = course.trace(canvas.camera, 0.0..course.length());
                verges.line(&points, 1.35 * width + 1.2, VERGE);
                tracks.line(&points, width, colour);
                if width > RUTTED {
                    tracks.line(&points, 0.28 * width, VERGE.gamma_multiply(0.3));
                }
            } else {
                let colour = if is_lit { colour } else { theme::TEXT.gamma_multiply(0.8) };
                dot(canvas, course, 0.0..course.length(), width, colour);
            }
            draw_contagion(canvas, world, link, course);
            continue;
        };
        let (at, gap) = (course.distance_to(closed.at), GAP / canvas.camera.zoom());
        for stretch in [0.0..at - gap, at + gap..course.length()] {
            if link.kind == LinkKind::Road {
                verges.line(&course.trace(canvas.camera, stretch.clone()), 1.35 * width + 1.2, VERGE);
                dash(canvas, &mut tracks, course, stretch, width, CLOSED);
            } else {
                dot(canvas, course, stretch, width, theme::BAD);
            }
        }
    }
    verges.paint(&canvas.painter);
    tracks.paint(&canvas.painter);
    canvas.flush();
}

/// Plague creeps along an open link toward whoever can catch it.
fn draw_contagion(canvas: &mut Canvas<'_>, world: &World, link: &Link, course: &Course) {
    const PITCH: f32 = 3.0;
    let (Some(from), Some(to)) = (world.settlement(link.from), world.settlement(link.to)) else { return };
    let infects = |one: &Settlement, other: &Settlement| one.plague.is_some() && other.can_catch_plague(world.now());
    if !infects(from, to) && !infects(to, from) {
        return;
    }
    for step in 0..(course.length() / PITCH) as u32 {
        let crept = (step as f32 + canvas.phase(1.1, 0.0)) * PITCH;
        let point = canvas.camera.project(course.at(if infects(from, to) { crept } else { course.length() - crept }));
        canvas.mote(Mote::Dot, point, road_width(canvas) + 1.8, theme::INK.gamma_multiply(0.7));
        canvas.mote(Mote::Dot, point, road_width(canvas) + 0.7, theme::PLAGUE);
    }
}

fn dot(canvas: &mut Canvas<'_>, course: &Course, stretch: Range<f32>, width: f32, colour: Color32) {
    let pitch = (2.2 * width + 2.5) / canvas.camera.zoom();
    for step in (stretch.start / pitch).ceil() as u32..(stretch.end / pitch).ceil() as u32 {
        let point = canvas.camera.project(course.at(step as f32 * pitch));
        canvas.mote(Mote::Dot, point, 0.55 * width + 1.4, theme::INK.gamma_multiply(0.4).gamma_multiply_u8(colour.a()));
        canvas.mote(Mote::Dot, point, 0.55 * width + 0.5, colour);
    }
}

fn dash(canvas: &Canvas<'_>, strips: &mut Strips, course: &Course, stretch: Range<f32>, width: f32, colour: Color32) {
    let pitch = (2.0 * width + 5.0) / canvas.camera.zoom();
    for step in 0..((stretch.end - stretch.start) / pitch).ceil() as u32 {
        let from = stretch.start + step as f32 * pitch;
        strips.line(&course.trace(canvas.camera, from..(from + 0.62 * pitch).min(stretch.end)), width, colour);
    }
}

/// Links that might be, or might cease to be: a road in dashes, and a ferry in dots.
pub fn proposed(canvas: &mut Canvas<'_>, routes: &[Route<'_>], is_strong: bool, colour: Color32) -> Shape {
    let (width, strength) = if is_strong { (road_width(canvas) + 1.2, 1.0) } else { (road_width(canvas), 0.7) };
    let (mut under, mut over) = (Strips::new(&canvas.painter), Strips::new(&canvas.painter));
    for Route { link, course } in routes {
        let whole = 0.0..course.length();
        let points = course.trace(canvas.camera, whole.clone());
        under.line(&points, width + 2.2, theme::INK.gamma_multiply(if is_strong { 0.55 } else { 0.2 }));
        if is_strong && link.kind == LinkKind::Road {
            under.line(&points, width, colour.lerp_to_gamma(theme::INK, 0.35));
        }
        if link.kind == LinkKind::Road {
            dash(canvas, &mut over, course, whole, width, colour.gamma_multiply(strength));
        } else {
            dot(canvas, course, whole, width, colour.gamma_multiply(strength));
        }
    }
    Shape::Vec(vec![under.into_shape(), over.into_shape(), canvas.take_motes()])
}

/// A sign at each break, which says why. Those of the `focus` say it in words too.
pub fn draw_breaks(canvas: &mut Canvas<'_>, routes: &[Route<'_>], focus: Option<&Settlement>) {
    let mut told = Vec::new();
    for Route { link, course } in routes {
        let Some(closed) = link.closed else { continue };
        let point = in_the_clear(canvas, course, course.distance_to(closed.at));
        let (icon, colour) = match closed.why {
            Closure::Blight(crisis) => emblem(crisis),
            Closure::Quake => (Icon::Earthquake, theme::TEXT),
            Closure::Quarantine => (Icon::Shield, theme::PLAGUE),
            _ => (Icon::Sink, theme::AQUA),
        };
        draw_sign(canvas, point, icon, [theme::BAD, colour]);
        if focus.is_some_and(|town| link.beyond(town.id).is_some()) && told.iter().all(|&(why, _)| why != closed.why) {
            told.push((closed.why, point));
        }
    }
    for (why, point) in told {
        canvas.caption(
            Rect::from_center_size(point, Vec2::splat(2.0 * SIGN + 4.0)),
            &format!("Closed by {}", why.name()),
            theme::BAD,
        );
    }
}

/// An icon in a ring, like a road sign.
pub fn draw_sign(canvas: &mut Canvas<'_>, point: Pos2, icon: Icon, [rim, ink]: [Color32; 2]) {
    let rect = Rect::from_center_size(point, Vec2::splat(2.0 * SIGN));
    canvas.painter.circle(point, SIGN, theme::SOLID, Stroke::new(1.8, rim));
    icon.paint(&canvas.painter, rect.shrink(1.8), ink);
    canvas.taken.push(rect);
}

/// The point of a course that is so far along, or else one nearby that hides less.
pub fn in_the_clear(canvas: &Canvas<'_>, course: &Course, distance: f32) -> Pos2 {
    let doorstep =
        (0.3 * SPRITE_CELLS).min(0.3 * sprite_side(canvas) / canvas.camera.zoom()).min(course.length() / 2.0);
    let point = |shift: f32| {
        let along = (distance + shift / canvas.camera.zoom()).max(doorstep).min(course.length() - doorstep);
        canvas.camera.project(course.at(along))
    };
    let hidden = |point: &Pos2| canvas.hidden_by(Rect::from_center_size(*point, Vec2::splat(2.0 * SIGN))) as u32;
    let shifts = (0..=6_u8).flat_map(|step| [8.0, -8.0].map(|way| way * f32::from(step)));
    shifts.map(point).min_by_key(hidden).unwrap_or_else(|| point(0.0))
}

/// On each open link to `end`, the good that comes along it.
pub fn draw_imports(canvas: &mut Canvas<'_>, world: &World, routes: &[Route<'_>], end: SettlementId) {
    for Route { link, course } in routes.iter().filter(|route| route.link.is_open()) {
        let Some(supplier) = link.beyond(end).and_then(|far| world.holding(far)) else { continue };
        let point = in_the_clear(canvas, course, course.length() / 2.0);
        let along = course.distance_to(canvas.camera.cell_toward(point));
        let toward = course.heading(along) * if link.to == end { 1.0 } else { -1.0 };
        canvas.arrowhead(point + toward * (TOKEN + 9.5), toward * 12.5, theme::INK);
        canvas.arrowhead(point + toward * (TOKEN + 7.0), toward * 9.0, emblems::of_good(supplier.good).1);
        emblems::paint_good(&canvas.painter, point, TOKEN, supplier.good);
        canvas.taken.push(Rect::from_center_size(point, Vec2::splat(2.0 * TOKEN)));
    }
}
