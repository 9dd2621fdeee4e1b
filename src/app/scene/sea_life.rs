//! The sea's Life layer: gliders with their lanes and landfalls, guns, reefs and debris.

use eframe::egui::{Color32, Pos2, Rect, Stroke, Vec2, vec2};
use terra_world::{Cell, Lane, Reef, StormKind, World};

use super::camera::centre_of;
use super::canvas::{BADGE, Canvas, Mote, SMALL_BADGE, Threat, swell};
use super::gpu::Effect;
use super::map_rect;
use crate::app::icons::Icon;
use crate::app::theme;
use crate::words::{capitalised, seconds};

/// Reefs and eaters.
const CORAL: Color32 = Color32::from_rgb(0xFF, 0xF0, 0xD2);
const DEBRIS: Color32 = Color32::from_rgb(0x9F, 0xC4, 0xD8);
/// The radius of the disc that a glider sails on, in cells.
const GLIDER_DISC: f32 = 2.7;
/// Between a lane's chevrons, in points.
const CHEVRON_PITCH: f32 = 15.0;
/// About the size of a landfall's countdown, in points.
const COUNTDOWN: Vec2 = vec2(100.0, 16.0);

/// The colour of a storm, and of the gliders that bring it.
pub fn storm_colour(kind: StormKind) -> Color32 {
    match kind {
        StormKind::Flood => theme::STORM,
        StormKind::Upheaval => Color32::from_rgb(0xFF, 0x84, 0xB4),
        _ => Color32::from_rgb(0xDA, 0xEC, 0x84),
    }
}

/// A gun's gliders all follow its lane, so only the foremost threat on each line is marked.
pub fn marked_lanes(world: &World) -> Vec<Lane> {
    let mut marked: Vec<Lane> = Vec::new();
    for lane in world.lanes() {
        match marked.iter_mut().find(|other| other.gun && (other.to, other.heading) == (lane.to, lane.heading)) {
            Some(gun) if !lane.guarded => (gun.ticks_left, gun.guarded) = (gun.ticks_left.min(lane.ticks_left), false),
            Some(_) => {}
            None => marked.push(lane),
        }
    }
    for lane in marked.iter_mut().filter(|lane| lane.guarded) {
        lane.to = guard_of(lane, world).unwrap_or(lane.to);
    }
    marked
}

/// Where a lane passes its first reef.
fn guard_of(lane: &Lane, world: &World) -> Option<Cell> {
    let is_near = |reef: &Reef, cell: Cell| reef.cells.iter().any(|&own| own.within(2, cell));
    course(lane).find(|&cell| world.reefs().iter().any(|reef| is_near(reef, cell)))
}

fn course(lane: &Lane) -> impl Iterator<Item = Cell> {
    let (dx, dy) = lane.heading.step();
    (0..=(lane.to.x - lane.from.x).abs()).map(move |step| lane.from.offset(step * dx, step * dy))
}

pub fn draw_lanes(canvas: &mut Canvas<'_>, world: &World, lanes: &[Lane]) {
    lanes.iter().for_each(|lane| draw_lane(canvas, world, lane));
}

pub fn draw(canvas: &mut Canvas<'_>, world: &World) {
    for gun in world.guns() {
        let area = map_rect(gun.area());
        canvas.decal(Effect::Upwelling, area.center(), 0.78 * area.width(), storm_colour(gun.storm), 1.0);
    }
    for glider in world.gliders() {
        let (centre, colour) = (centre_of(glider.centre()), storm_colour(glider.storm));
        canvas.decal(Effect::Glow, centre, 9.0, colour, 0.9);
        draw_disc(canvas, centre, canvas.points(GLIDER_DISC), colour);
    }
    for reef in world.reefs() {
        let area = map_rect(terra_world::Rect::bounding(reef.cells.iter().copied()));
        draw_disc(canvas, area.center(), canvas.points(0.6 * area.width() + 0.8), theme::GOOD);
    }
    for &cell in world.sea_life() {
        if canvas.shows(centre_of(cell), 1.0) {
            draw_cell(canvas, cell, colour_of(world, cell));
        }
    }
    canvas.flush();
}

/// A dark ground for a few live cells, which would be lost against the surf.
fn draw_disc(canvas: &mut Canvas<'_>, place: Pos2, radius: f32, rim: Color32) {
    let point = canvas.camera.project(place);
    canvas.painter.circle(point, radius, theme::INK.gamma_multiply(0.75), Stroke::new(1.5, rim.gamma_multiply(0.85)));
    canvas.taken.push(Rect::from_center_size(point, Vec2::splat(2.0 * radius)));
}

fn colour_of(world: &World, cell: Cell) -> Color32 {
    let mut near = world.gliders().iter().filter(|glider| glider.centre().within(3, cell));
    let glider = near.find(|glider| glider.cells().contains(&cell)).map(|glider| glider.storm);
    let gun = || world.guns().iter().find(|gun| gun.area().grown(1).contains(cell)).map(|gun| gun.storm);
    match glider.or_else(gun) {
        Some(storm) => storm_colour(storm),
        None if world.reefs().iter().any(|reef| reef.cells.contains(&cell)) => CORAL,
        None => DEBRIS,
    }
}

/// One live cell, as a lit tile.
pub fn draw_cell(canvas: &mut Canvas<'_>, cell: Cell, colour: Color32) {
    let (point, radius) = (canvas.camera.to_screen(cell), canvas.points(0.53).max(1.0));
    canvas.mote(Mote::Puff, point, 2.8 * radius, colour.gamma_multiply(0.1).additive());
    canvas.mote(Mote::Block, point, radius, colour);
    canvas.mote(
        Mote::Puff,
        point - Vec2::splat(0.15 * radius),
        0.8 * radius,
        Color32::from_white_alpha(colour.a() / 2),
    );
}

/// Chevrons that march from a glider to the end of its voyage, and the reach of the storm there.
fn draw_lane(canvas: &mut Canvas<'_>, world: &World, lane: &Lane) {
    const MOST_CHEVRONS: f32 = 200.0;
    let threatens = lane.landfall.is_some() && !lane.guarded;
    let colour = storm_colour(lane.storm).gamma_multiply(if threatens { 1.0 } else { 0.5 });
    let [from, to] = [lane.from, lane.to].map(|cell| canvas.camera.to_screen(cell));
    let (heading, length) = ((to - from).normalized(), from.distance(to));
    let band =
        storm_colour(lane.storm).lerp_to_gamma(theme::INK, 0.75).gamma_multiply(0.65).gamma_multiply_u8(colour.a());
    canvas.ribbon(&[(from, canvas.points(2.6)), (to, canvas.points(3.4))], band);
    let pitch = CHEVRON_PITCH.max(length / MOST_CHEVRONS);
    // Counted from the far end, which holds still as the glider moves.
    for step in 0..(length / pitch) as u16 {
        let back = (f32::from(step) + 1.0 - canvas.phase(1.1, 0.0)) * pitch;
        let opacity = ((length - back - canvas.points(2.5)).min(back) / pitch).clamp(0.0, 1.0);
        let tip = to - heading * back;
        let arms = [1.0, -1.0].map(|side| tip - 5.5 * (heading + side * heading.rot90()));
        canvas.line(vec![arms[0], tip, arms[1]], 2.2, colour.gamma_multiply(opacity));
    }
    if let Some(landfall) = lane.landfall.filter(|_| threatens) {
        let (point, reach) =
            (canvas.camera.to_screen(landfall), canvas.points(world.rules().storms.radius as f32 + 0.5));
        let gloom = colour.lerp_to_gamma(theme::INK, 0.55).gamma_multiply(0.3 + 0.1 * swell(canvas.phase(1.6, 0.0)));
        canvas.painter.circle_filled(point, reach, gloom);
        canvas.dashed_ring(point, reach, colour);
        canvas.arc(point, 6.0, [0.0, 1.0], 2.0, colour);
        canvas.painter.circle_filled(point, 2.0, colour);
    }
}

/// Says what each lane brings and how soon, or that it is guarded.
pub fn draw_alerts(canvas: &mut Canvas<'_>, world: &World, lanes: &[Lane]) {
    for lane in lanes {
        let Some(landfall) = lane.landfall else { continue };
        let (dx, dy) = lane.heading.step();
        // Abeam and a little ahead, where it hides neither the lane nor the body of a gun.
        let abeam = canvas.camera.to_screen(lane.from)
            + vec2(-dx as f32, dy as f32) * 0.75 * (canvas.points(GLIDER_DISC) + BADGE + 3.0);
        if lane.guarded {
            canvas.badge(
                canvas.in_the_open(abeam, Vec2::splat(SMALL_BADGE + 2.0)),
                SMALL_BADGE,
                Icon::Shield,
                theme::GOOD,
            );
            continue;
        }
        let colour = storm_colour(lane.storm);
        // A glider in view needs no badge. What is hidden has one where the lane comes into the open.
        let is_open = |point: &Pos2| canvas.in_the_open(*point, Vec2::splat(BADGE)) == *point;
        let emerges = course(lane).map(|cell| canvas.camera.to_screen(cell)).find(is_open);
        let is_hidden = emerges != Some(canvas.camera.to_screen(lane.from));
        if lane.gun || is_hidden {
            let point = emerges.filter(|_| is_hidden).unwrap_or(abeam);
            canvas.alert(point, BADGE, if lane.gun { Icon::Gun } else { Icon::Glider }, colour, Threat::Here);
        }
        if canvas.shows(centre_of(landfall), 0.0) {
            let (centre, reach) =
                (canvas.camera.to_screen(landfall), canvas.points(world.rules().storms.radius as f32));
            let (x, y) = (dx as f32, dy as f32);
            let rims = [vec2(0.0, y), vec2(x, 0.0), vec2(0.0, -y)].map(|side| centre + side * reach);
            let is_free = |rim: &Pos2| !canvas.taken.iter().any(|taken| taken.expand2(COUNTDOWN / 2.0).contains(*rim));
            let rim = rims.into_iter().find(is_free).unwrap_or(rims[0]);
            canvas.tag(rim, &format!("{} in {}", capitalised(lane.storm.name()), seconds(lane.ticks_left)), colour);
        }
    }
}
