//! Earthquakes, tsunamis, volcanoes and storms while they last. Each is timed by the world's own clock.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Stroke, Vec2, lerp, vec2};
use terra_world::{ActivePower, BALANCE, Power, Storm, World};

use super::camera::centre_of;
use super::canvas::{Canvas, Mote, key_of, luck, swell};
use super::gpu::Effect;
use super::sea_life::storm_colour;
use crate::app::theme;

/// The most of each that are drawn.
const MAX_DRAWN: usize = 30;
const FIRE: Color32 = Color32::from_rgb(255, 140, 40);
const EMBER: Color32 = Color32::from_rgb(255, 226, 140);
const ASH: Color32 = Color32::from_rgb(66, 60, 66);
const RUBBLE: Color32 = Color32::from_rgb(0xC9, 0xB0, 0x88);

/// 0 at either end of a span of ticks, and 1 once `ease` ticks inside it.
fn presence(now: u64, started: u64, ends: u64, ease: f32) -> f32 {
    (now.saturating_sub(started).min(ends.saturating_sub(now)) as f32 / ease).min(1.0)
}

pub fn draw(canvas: &mut Canvas<'_>, world: &World) {
    for active in world.active_powers().iter().take(MAX_DRAWN) {
        let elapsed = world.now().saturating_sub(active.started) as f32;
        let front = |speed: i32| (elapsed * speed as f32 / 100.0).min(active.radius as f32 + 0.5);
        let presence = |ease| presence(world.now(), active.started, active.ends + 1, ease);
        match active.power {
            Power::Earthquake => draw_quake(canvas, active, front(BALANCE.earthquake.speed), presence(5.0)),
            Power::Tsunami => draw_wave(canvas, active, front(BALANCE.tsunami.speed), presence(8.0)),
            Power::Volcano => draw_eruption(canvas, active, presence(20.0)),
            _ => {}
        }
    }
    canvas.flush();
    for storm in world.storms().iter().take(MAX_DRAWN) {
        draw_storm(canvas, storm, world.now());
    }
}

fn draw_quake(canvas: &mut Canvas<'_>, quake: &ActivePower, front: f32, presence: f32) {
    const MOST_KINKS: f32 = 60.0;
    let (centre, stride) = (centre_of(quake.at), (quake.radius as f32 / MOST_KINKS).max(1.3));
    for (beam, heading) in (0..).zip([Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]) {
        let kink = |step: u32| {
            let aside = if step == 0 { 0.0 } else { luck(key_of(quake.at) ^ step, beam) - 0.5 };
            centre + heading * (step as f32 * stride).min(front) + heading.rot90() * 1.5 * aside
        };
        let places: Vec<Pos2> = (0..=(front / stride).ceil() as u32).map(kink).collect();
        let points: Vec<Pos2> = places.iter().map(|&place| canvas.camera.project(place)).collect();
        for (width, colour) in [(1.2, theme::INK), (0.6, FIRE), (0.22, EMBER)] {
            canvas
                .painter
                .line(points.clone(), Stroke::new(canvas.points(width).max(1.0), colour.gamma_multiply(presence)));
        }
        canvas.decal(Effect::Glow, centre + heading * front, 5.0, FIRE, 0.8 * presence);
        for (step, place) in (0..).zip(places) {
            let age = ((front - step as f32 * stride) / 14.0).clamp(0.0, 1.0);
            let thrown = heading.rot90() * (luck(step, beam + 4) - 0.5) * 7.0 * age.sqrt() - Vec2::Y * age;
            let colour = RUBBLE.gamma_multiply(0.6 * swell(age) * presence);
            canvas.mote(Mote::Puff, canvas.camera.project(place + thrown), canvas.points(1.0 + 1.6 * age), colour);
        }
    }
}

fn draw_wave(canvas: &mut Canvas<'_>, wave: &ActivePower, crest: f32, presence: f32) {
    const DROPS: u32 = 260;
    let centre = centre_of(wave.at);
    canvas.decal(Effect::Wave { crest }, centre, crest + 3.0, Color32::WHITE, presence);
    for drop in 0..DROPS {
        let [turn, start, size] = [0, 1, 2].map(|purpose| luck(drop, purpose));
        let flight = (crest / 7.0 + start).fract();
        let place =
            centre + Vec2::angled(TAU * turn) * (crest + 1.8 * flight - 0.6) - Vec2::Y * 1.6 * size * swell(flight);
        let (mote, radius) = if drop % 4 == 0 { (Mote::Puff, 1.3) } else { (Mote::Dot, 0.1 + 0.16 * size) };
        let colour = Color32::WHITE.gamma_multiply(0.85 * presence * (1.0 - flight));
        canvas.mote(mote, canvas.camera.project(place), canvas.points(radius), colour);
    }
}

fn draw_eruption(canvas: &mut Canvas<'_>, volcano: &ActivePower, presence: f32) {
    const PUFFS: u32 = 44;
    const BOMBS: u32 = 60;
    let (centre, radius) = (centre_of(volcano.at), volcano.radius as f32 + 0.5);
    canvas.decal(Effect::Glow, centre, 2.0 * radius, FIRE, 0.5 * presence);
    canvas.decal(Effect::Cone { crater: 0.24 * radius }, centre, 1.1 * radius, Color32::WHITE, presence);
    for puff in 0..PUFFS {
        let share = canvas.phase(2.6, puff as f32 / PUFFS as f32);
        let drift = vec2(0.9 * share * share + 0.5 * share * (luck(puff, 0) - 0.5), -0.15 - 1.7 * share);
        let colour =
            FIRE.lerp_to_gamma(ASH, (5.0 * share).min(1.0)).lerp_to_gamma(theme::FAMINE, share * luck(puff, 1));
        let opacity = presence * (6.0 * share).min(1.0 - share * share) * 0.75;
        let size = canvas.points(radius * lerp(0.14..=0.52, share));
        canvas.mote(Mote::Puff, canvas.camera.project(centre + drift * radius), size, colour.gamma_multiply(opacity));
    }
    for bomb in 0..BOMBS {
        let [turn, reach, start] = [2, 3, 4].map(|purpose| luck(bomb, purpose));
        let share = canvas.phase(0.9 + 0.6 * reach, start);
        let flight = Vec2::angled(TAU * turn) * reach * share - Vec2::Y * swell(share) * (1.1 - 0.6 * reach);
        let colour = EMBER.lerp_to_gamma(FIRE, share).gamma_multiply(presence);
        canvas.mote(
            Mote::Dot,
            canvas.camera.project(centre + flight * radius),
            canvas.points(0.32 - 0.16 * share),
            colour,
        );
    }
}

fn draw_storm(canvas: &mut Canvas<'_>, storm: &Storm, now: u64) {
    const CLOUD_WIDTH: f32 = 1.65;
    let (eye, colour) = (storm.radius as f32 + 0.5, storm_colour(storm.kind()));
    // A storm that is cast while the world is paused must show at once.
    let presence = presence(now + 8, storm.started, storm.ends + 8, 24.0);
    canvas.decal(Effect::Storm { eye }, centre_of(storm.at), CLOUD_WIDTH * eye + 2.0, colour, presence);
    let reach = canvas.points(storm.radius_at(now) as f32 + 0.5);
    canvas.dashed_ring(canvas.camera.to_screen(storm.at), reach, colour.gamma_multiply(presence));
}
