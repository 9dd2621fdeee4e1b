//! Earthquakes, tsunamis and volcanoes while they last. Each is timed by the world's own clock.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Vec2, lerp, vec2};
use terra_world::{ActivePower, Power, World};

use super::camera::centre_of;
use super::canvas::{Canvas, Mote, key_of, luck, swell};
use super::gpu::Effect;

use crate::app::theme;

/// The most of each that are drawn.
pub const MAX_DRAWN: usize = 30;
const FIRE: Color32 = Color32::from_rgb(255, 140, 40);
const EMBER: Color32 = Color32::from_rgb(255, 226, 140);
const SCORCHED: Color32 = Color32::from_rgb(42, 24, 22);
const ASH: Color32 = Color32::from_rgb(104, 94, 98);
const RUBBLE: Color32 = Color32::from_rgb(0xC9, 0xB0, 0x88);

/// 0 at either end of a span of ticks, and 1 once `ease` ticks inside it.
pub fn presence(now: u64, started: u64, ends: u64, ease: f32) -> f32 {
    (now.saturating_sub(started).min(ends.saturating_sub(now)) as f32 / ease).min(1.0)
}

/// How far a front of this speed, in cells for each 100 ticks, has come.
fn front(active: &ActivePower, now: u64, speed: i32) -> f32 {
    (now.saturating_sub(active.started) as f32 * speed as f32 / 100.0).min(active.radius as f32 + 0.5)
}

/// Cracks lie under the settlements, unlike the rest.
pub fn draw_quakes(canvas: &mut Canvas<'_>, world: &World) {
    for quake in world.active_powers().iter().filter(|active| active.power == Power::Earthquake).take(MAX_DRAWN) {
        let front = front(quake, world.now(), world.rules().earthquake.speed);
        for (beam, heading) in (0..).zip([Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]) {
            let crack = Crack { start: centre_of(quake.at), heading, length: front, key: key_of(quake.at) ^ beam << 8 };
            crack.draw(canvas, presence(world.now() + 5, quake.started, quake.ends + 6, 7.0));
        }
    }
}

pub fn draw(canvas: &mut Canvas<'_>, world: &World) {
    for active in world.active_powers().iter().take(MAX_DRAWN) {
        // Each shows from its first tick, since it may be cast while the world is paused.
        let presence = |ease: f32| presence(world.now() + 4, active.started, active.ends + 5, ease);
        match active.power {
            Power::Tsunami => {
                draw_wave(canvas, active, front(active, world.now(), world.rules().tsunami.speed), presence(8.0))
            }
            Power::Volcano => draw_eruption(canvas, active, presence(20.0)),
            _ => {}
        }
    }
    canvas.flush();
}

struct Crack {
    start: Pos2,
    heading: Vec2,
    length: f32,
    key: u32,
}

impl Crack {
    fn kinks(&self) -> Vec<Pos2> {
        const MOST_KINKS: f32 = 60.0;
        let stride = (self.length / MOST_KINKS).max(1.0);
        let kink = |step: u32| {
            let [along, aside] = [0, 1].map(|axis| luck(self.key ^ step, axis) - 0.5);
            let along = ((step as f32 + 0.8 * along) * stride).clamp(0.0, self.length);
            self.start + self.heading * along + self.heading.rot90() * aside * along.min(1.3)
        };
        (0..=(self.length / stride).ceil() as u32).map(kink).collect()
    }

    /// A fissure that narrows to its tip, with fire in its depths.
    fn draw_fissure(&self, canvas: &Canvas<'_>, width: f32, presence: f32) {
        const TAPER: f32 = 7.0;
        let kinks = self.kinks();
        for (share, colour) in [(1.0, SCORCHED), (0.4, FIRE), (0.15, EMBER)] {
            let knot = |(step, &place): (u32, &Pos2)| {
                let taper = ((kinks.len() as f32 - 1.0 - step as f32) / TAPER).min(1.0).sqrt();
                let width = width * share * taper * (0.6 + 0.8 * luck(self.key ^ step, 2));
                (canvas.camera.project(place), canvas.points(width))
            };
            canvas.ribbon(&(0..).zip(&kinks).map(knot).collect::<Vec<_>>(), colour.gamma_multiply(presence));
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, presence: f32) {
        canvas.decal(Effect::Glow, self.start + self.heading * self.length, 5.0, FIRE, 0.7 * presence);
        for (step, place) in (0..).zip(self.kinks()) {
            let [side, reach] = [3, 4].map(|purpose| luck(self.key ^ step, purpose));
            let (aside, behind) = (self.heading.rot90() * (side - 0.5), self.length - place.distance(self.start));
            if step % 3 == 2 {
                let (heading, length) =
                    ((self.heading + 1.2 * aside.normalized()).normalized(), behind.min(2.0 + 3.0 * reach));
                Self { start: place, heading, length: length.max(0.0), key: self.key ^ step << 12 }
                    .draw_fissure(canvas, 0.8, presence);
            }
            let age = (behind / 16.0).clamp(0.0, 1.0);
            let point = canvas.camera.project(place + aside * 8.0 * age.sqrt() - Vec2::Y * 1.5 * age);
            canvas.mote(
                Mote::Puff,
                point,
                canvas.points(1.2 + 1.8 * age),
                RUBBLE.gamma_multiply(0.5 * swell(age) * presence),
            );
        }
        self.draw_fissure(canvas, 1.5, presence);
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
        let (mote, radius) =
            if drop % 3 == 0 { (Mote::Puff, 0.6 + 0.9 * size) } else { (Mote::Dot, 0.1 + 0.16 * size) };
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
    // The highest puffs go on last, so that the plume rises toward the viewer.
    let risen = canvas.seconds / 3.0 * PUFFS as f32;
    for rank in 0..PUFFS {
        let (puff, share) = ((risen as u32).wrapping_sub(rank), (rank as f32 + risen.fract()) / PUFFS as f32);
        let drift = vec2(1.3 * share * share + 0.9 * share * (luck(puff, 0) - 0.5), -0.22 - 2.0 * share);
        let colour =
            FIRE.lerp_to_gamma(ASH, (4.0 * share).min(1.0)).lerp_to_gamma(theme::FAMINE, share * luck(puff, 1));
        let opacity = presence * (10.0 * share).min(2.2 * (1.0 - share)).min(1.0);
        let size = canvas.points(radius * lerp(0.1..=0.5, share) * (0.6 + 0.6 * luck(puff, 5)));
        canvas.mote(Mote::Cloud, canvas.camera.project(centre + drift * radius), size, colour.gamma_multiply(opacity));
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
