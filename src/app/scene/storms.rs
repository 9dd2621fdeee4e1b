//! A storm: clouds that wheel round a clear eye, in which the rule can be seen at work on the land.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Vec2, lerp, vec2};
use terra_world::{Storm, World};

use super::camera::centre_of;
use super::canvas::{Canvas, Mote, key_of, luck, swell};
use super::gpu::Effect;
use super::powers::{MAX_DRAWN, presence};
use super::sea_life::storm_colour;

const ARMS: u32 = 4;
const CLOUDS_AN_ARM: u32 = 36;
/// The clouds lie between these multiples of the storm's radius.
const WALL: (f32, f32) = (1.2, 2.1);
const TURN_SECONDS: f32 = 11.0;
/// A bolt strikes this often, and shows for this share of the time.
const BOLT_SECONDS: f32 = 0.8;
const BOLT_SHARE: f32 = 0.45;
const THUNDERCLOUD: Color32 = Color32::from_rgb(0x46, 0x52, 0x6E);
const CLOUD_SHADOW: Color32 = Color32::from_rgb(0x14, 0x1E, 0x36);
const CLOUD_TOP: Color32 = Color32::from_rgb(0xE6, 0xEC, 0xF6);

/// With `calm`, nothing flashes: there is no lightning, and the cells under the rule are not lit.
pub fn draw(canvas: &mut Canvas<'_>, world: &World, calm: bool) {
    for storm in world.storms().iter().take(MAX_DRAWN) {
        let (centre, radius) = (centre_of(storm.at), storm.radius as f32 + 0.5);
        if !canvas.shows(centre, 2.0 * WALL.1 * radius) {
            continue;
        }
        // A storm that is cast while the world is paused must show at once.
        let presence = presence(world.now() + 8, storm.started, storm.ends + 8, 24.0);
        let reach = if calm { 0.0 } else { world.rules().storm_radius(storm, world.now()) as f32 + 0.4 };
        canvas.decal(Effect::Storm { reach }, centre, WALL.1 * radius + 2.0, storm_colour(storm.kind()), presence);
        if !calm {
            draw_bolt(canvas, storm, presence);
        }
        draw_clouds(canvas, storm, presence);
    }
}

/// Each arm winds inward, and its clouds grow and thicken toward the eye, whose glare they catch.
fn draw_clouds(canvas: &mut Canvas<'_>, storm: &Storm, presence: f32) {
    let radius = storm.radius as f32 + 0.5;
    for cloud in 0..ARMS * CLOUDS_AN_ARM {
        let [aside, size, shade] = [0, 1, 2].map(|purpose| luck(key_of(storm.at) ^ cloud << 8, purpose));
        let inward = (cloud / ARMS) as f32 / CLOUDS_AN_ARM as f32;
        let turn = (cloud % ARMS) as f32 / ARMS as f32 - 0.5 * inward - canvas.phase(TURN_SECONDS, 0.0);
        let reach = lerp(WALL.0..=WALL.1, (1.0 - inward).powf(1.4)) + 0.24 * (aside - 0.5) + 0.4 * (1.0 - presence);
        let point = canvas.camera.project(centre_of(storm.at) + Vec2::angled(TAU * turn) * reach * radius);
        let size = canvas.points(radius * lerp(0.08..=0.3, swell(0.8 * inward)) * (0.55 + 0.9 * size * size));
        let colour = THUNDERCLOUD.lerp_to_gamma(CLOUD_TOP, swell(0.85 * inward) * (0.5 + 0.5 * shade));
        let colour = colour.lerp_to_gamma(storm_colour(storm.kind()), 0.3 * inward.powi(4) * (1.0 - aside));
        let opacity = presence * (0.3 + 1.4 * inward).min(0.9);
        canvas.mote(
            Mote::Puff,
            point + vec2(0.25, 0.35) * size,
            1.6 * size,
            CLOUD_SHADOW.gamma_multiply(0.4 * opacity),
        );
        canvas.mote(Mote::Cloud, point, size, colour.gamma_multiply(opacity));
    }
    canvas.flush();
}

fn draw_bolt(canvas: &mut Canvas<'_>, storm: &Storm, presence: f32) {
    const KINKS: u32 = 9;
    let strikes = canvas.seconds / BOLT_SECONDS;
    let brightness = presence * (2.0 - 2.0 * strikes.fract() / BOLT_SHARE).clamp(0.0, 1.0);
    let (key, radius) = (key_of(storm.at) ^ (strikes as u32) << 8, storm.radius as f32 + 0.5);
    let heading = Vec2::angled(TAU * luck(key, 0));
    let knot = |kink: u32| -> (Pos2, f32) {
        let share = kink as f32 / KINKS as f32;
        let jag = heading.rot90() * 0.3 * (luck(key, 1 + kink) - 0.5);
        (canvas.camera.project(centre_of(storm.at) + (heading * (WALL.0 - share) + jag) * radius), 1.0 - 0.8 * share)
    };
    for (width, colour) in [(7.0, storm_colour(storm.kind()).gamma_multiply(0.4)), (2.8, Color32::WHITE)] {
        let knots: Vec<_> = (0..=KINKS).map(knot).map(|(point, share)| (point, width * share)).collect();
        canvas.ribbon(&knots, colour.gamma_multiply(brightness));
    }
}
