//! Settlements and ruins, with their smoke, lamps and damage rings.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Mesh, Pos2, Rect, Stroke, Vec2, lerp, vec2};
use terra_world::{Condition, Ruin, Settlement, Tier, World};

use super::art::{FOOT, Plan, Plate, Sprite};
use super::camera::centre_of;
use super::canvas::{Canvas, Mote, SMALL_BADGE, key_of, luck};
use super::gpu::Effect;
use super::harbours;
use crate::app::icons::{Icon, WHOLE};
use crate::app::theme;

/// The side of a sprite's square in cells, and the least and most that it may be in points.
pub const SPRITE_CELLS: f32 = 8.4;
const SPRITE_POINTS: (f32, f32) = (30.0, 140.0);
/// Below this zoom a settlement is only a dot.
pub const DOT_ZOOM: f32 = 2.2;
/// With more settlements than this in view, their lands, links and goods are left out.
pub const CROWD: usize = 120;
/// How much of its square each tier fills: half its width and its height above the foot.
const EXTENTS: [Vec2; 4] = [vec2(0.24, 0.26), vec2(0.32, 0.3), vec2(0.39, 0.48), vec2(0.47, 0.6)];
/// How far every sprite reaches below its foot, as a share of its square.
const SKIRT: f32 = 0.2;
/// As shares of what costs a tier.
const NOTABLE_DAMAGE: f32 = 0.03;
const GRAVE_DAMAGE: f32 = 0.6;
const LAMPLIGHT: Color32 = Color32::from_rgb(255, 176, 80);

pub fn sprite_side(canvas: &Canvas<'_>) -> f32 {
    canvas.points(SPRITE_CELLS).clamp(SPRITE_POINTS.0, SPRITE_POINTS.1)
}

/// The part of the screen that a settlement covers.
pub fn outline(canvas: &Canvas<'_>, settlement: &Settlement) -> Rect {
    let (foot, extent) = (canvas.camera.to_screen(settlement.at), EXTENTS[settlement.tier as usize]);
    if canvas.camera.zoom() < DOT_ZOOM {
        return Rect::from_center_size(foot, Vec2::splat(5.0 + 1.5 * settlement.tier.rank() as f32));
    }
    sprite_outline(canvas, foot, extent)
}

/// The part of the screen that a ruin covers, if it is drawn.
pub fn ruin_outline(canvas: &Canvas<'_>, ruin: &Ruin) -> Option<Rect> {
    if canvas.camera.zoom() < DOT_ZOOM || !canvas.shows(centre_of(ruin.at), SPRITE_CELLS) {
        return None;
    }
    Some(sprite_outline(canvas, canvas.camera.to_screen(ruin.at), EXTENTS[0]))
}

fn sprite_outline(canvas: &Canvas<'_>, foot: Pos2, extent: Vec2) -> Rect {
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
    harbours::draw(canvas, world, visible);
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
        let damage = world.rules().damage_percent(settlement) as f32 / 100.0;
        // What is left from a history's last years would else ring its settlements for good.
        let is_at_rest = world.past().is_some() && !matches!(world.condition(settlement), Condition::Stricken(_));
        if is_at_rest {
            continue;
        }
        if damage > NOTABLE_DAMAGE {
            canvas.painter.circle_stroke(middle, radius - 1.0, Stroke::new(2.0, theme::INK.gamma_multiply(0.25)));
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
            // Hunger strikes all at once, so only those about to shrink are marked.
            Some(Condition::Hungry) if damage > GRAVE_DAMAGE => (Icon::Food, theme::BAD),
            _ if settlement.immune_until > world.now() => (Icon::Shield, theme::GOOD),
            _ => continue,
        };
        canvas.badge(middle + radius * vec2(-0.75, -0.66), SMALL_BADGE - 1.0, icon, colour);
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

pub fn stamp(canvas: &Canvas<'_>, sprite: Sprite, plate: Plate, foot: Pos2, side: f32, tint: Color32) {
    if let Some(texture) = sprite.texture(canvas.painter.ctx(), plate, side * canvas.painter.pixels_per_point()) {
        canvas.painter.image(texture, Rect::from_min_size(foot - FOOT * side, Vec2::splat(side)), WHOLE, tint);
    }
}

fn draw_buildings(canvas: &mut Canvas<'_>, settlement: &Settlement) {
    let plan = Plan::pick(luck(key_of(settlement.at), 4));
    let sprite = [Sprite::Hamlet, Sprite::Village, Sprite::Town, Sprite::City][settlement.tier as usize](plan);
    let (foot, side, lamps) = (canvas.camera.to_screen(settlement.at), sprite_side(canvas), canvas.sky.lamps);
    stamp(canvas, sprite, Plate::Daylight, foot, side, canvas.sky.tint());
    if lamps > 0.0 {
        stamp(canvas, sprite, Plate::Lamps, foot, side, Color32::WHITE.gamma_multiply(lamps).additive());
        let reach = 4.5 + 1.6 * settlement.tier.rank() as f32;
        canvas.decal(Effect::Glow, centre_of(settlement.at), reach, LAMPLIGHT, 0.6 * lamps);
        if settlement.tier == Tier::City {
            let heading = Vec2::angled(TAU * canvas.phase(9.0, luck(key_of(settlement.at), 0)));
            draw_beam(canvas, foot + plan.beacon() * side, heading * side * 2.2);
        }
    }
}

/// A fan of light that fades at its end and at both sides.
fn draw_beam(canvas: &mut Canvas<'_>, lamp: Pos2, along: Vec2) {
    let light = theme::GOLD.gamma_multiply(0.55 * canvas.sky.lamps).additive();
    let mut beam = Mesh::default();
    beam.colored_vertex(lamp, light);
    beam.colored_vertex(lamp + 0.4 * along, light.gamma_multiply(0.7));
    for (ahead, aside) in [(0.15, -0.035), (0.95, -0.19), (1.0, 0.0), (0.95, 0.19), (0.15, 0.035)] {
        beam.colored_vertex(lamp + ahead * along + aside * along.rot90(), Color32::TRANSPARENT);
    }
    for (from, to) in [(0, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 0)] {
        beam.add_triangle(1, from, to);
    }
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
