//! What marks a crisis above the ground: drought's dust, famine's crows, plague's fog and tendrils, omens, and a badge for each.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Rect, Stroke, Vec2, lerp, vec2};
use terra_world::{Cell, Crisis, Outbreak, Ruleset, Settlement, World};

use super::camera::centre_of;
use super::canvas::{BADGE, Canvas, Mote, SMALL_BADGE, Threat, key_of, luck, swell};
use super::gpu::Effect;
use super::towns;
use crate::app::icons::Icon;
use crate::app::theme;

/// Outbreaks are looked for again after this long, and a second later for each so many stricken cells.
const REFRESH_SECONDS: f32 = 0.3;
const CELLS_A_SECOND: f32 = 10_000.0;
/// The most outbreaks that get a badge, and the most cells of each that shed dust.
const MAX_BLIGHTS: usize = 24;
const MAX_DUST: usize = 70;
/// The specks in a wisp of dust.
const GRAINS: u8 = 4;
/// The most sick settlements that get fog and tendrils.
const MAX_SICK: usize = 40;
/// In cells.
const MIASMA_RADIUS: f32 = 12.0;
const DUST_DRIFT: Vec2 = vec2(11.0, -4.0);
const OMEN_RADIUS: f32 = 5.0;
const DUST: Color32 = Color32::from_rgb(0xF3, 0xD3, 0x98);

/// A crisis's icon and colour.
pub fn emblem(crisis: Crisis) -> (Icon, Color32) {
    match crisis {
        Crisis::Drought => (Icon::Drought, theme::DROUGHT),
        Crisis::Famine => (Icon::Famine, theme::FAMINE),
        _ => (Icon::Plague, theme::PLAGUE),
    }
}

/// The droughts and famines, which take too long to group in every frame.
pub struct Blights {
    seen: World,
    outbreaks: Vec<Outbreak>,
    seconds_to_wait: f32,
}

impl Blights {
    pub fn new(world: &World) -> Self {
        let mut outbreaks = world.outbreaks();
        let cells: usize = outbreaks.iter().map(|outbreak| outbreak.cells.len()).sum();
        outbreaks.retain(|outbreak| outbreak.crisis != Crisis::Plague);
        outbreaks.truncate(MAX_BLIGHTS);
        for outbreak in outbreaks.iter_mut().filter(|outbreak| outbreak.cells.len() > MAX_DUST) {
            // The same cells stay chosen as the patch grows, so that their dust does not jump.
            outbreak.cells.select_nth_unstable_by_key(MAX_DUST, |&cell| luck(key_of(cell), 0).to_bits());
            outbreak.cells.truncate(MAX_DUST);
        }
        Self { seen: world.clone(), outbreaks, seconds_to_wait: REFRESH_SECONDS + cells as f32 / CELLS_A_SECOND }
    }

    /// Lets time pass, and says whether this is behind the world.
    pub fn update(&mut self, world: &World, seconds: f32) -> bool {
        self.seconds_to_wait -= seconds;
        let behind = !world.changed_since(&self.seen).is_empty();
        if behind && self.seconds_to_wait <= 0.0 {
            *self = Self::new(world);
        }
        behind
    }

    /// Dust blows off a drought, and crows wheel over a famine.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        for outbreak in &self.outbreaks {
            if outbreak.crisis == Crisis::Drought {
                outbreak.cells.iter().for_each(|&cell| draw_dust(canvas, cell));
            } else {
                draw_crows(canvas, outbreak);
            }
        }
        canvas.flush();
    }
}

fn draw_dust(canvas: &mut Canvas<'_>, cell: Cell) {
    let [start, veer] = [1, 2].map(|purpose| luck(key_of(cell), purpose));
    let share = canvas.phase(3.0 + 2.0 * veer, start);
    let place = |share: f32| {
        centre_of(cell) + DUST_DRIFT * share * (0.6 + 0.6 * veer) + Vec2::angled(TAU * (share + veer)) * 0.9
    };
    let colour = (DUST * canvas.sky.tint()).gamma_multiply(swell(share));
    let cloud = canvas.points(lerp(1.2..=3.4, share));
    canvas.mote(Mote::Puff, canvas.camera.project(place(share)), cloud, colour.gamma_multiply(0.2 * share));
    for grain in 0..GRAINS {
        let lag = f32::from(grain) / f32::from(GRAINS);
        let point = canvas.camera.project(place(share - 0.08 * lag));
        canvas.mote(Mote::Dot, point, canvas.points(0.17 - 0.09 * lag), colour.gamma_multiply(1.0 - lag));
    }
}

fn draw_crows(canvas: &mut Canvas<'_>, famine: &Outbreak) {
    for crow in 0..(2 + famine.cells.len() / 12) as u32 {
        let [start, reach, flap] = [0, 1, 2].map(|purpose| luck(crow, purpose));
        let orbit = Vec2::angled(TAU * canvas.phase(7.0 + 5.0 * reach, start)) * (6.0 + 6.0 * reach) * vec2(1.0, 0.75);
        let point = canvas.camera.project(centre_of(famine.centre) + orbit);
        let wings = if canvas.phase(0.7, flap) < 0.4 { Mote::BirdRising } else { Mote::BirdFalling };
        canvas.mote(wings, point + vec2(0.0, 1.0), canvas.points(1.0), theme::FAMINE.gamma_multiply(0.6));
        canvas.mote(wings, point, canvas.points(1.0), Color32::BLACK);
    }
}

/// Fog round the sick, a ring that tolls outward, and tendrils to those who may be next.
pub fn draw_contagion(canvas: &mut Canvas<'_>, world: &World, visible: &[&Settlement]) {
    let reach = world.rules().crises.plague_reach;
    let sick = || visible.iter().filter(|settlement| settlement.plague.is_some()).take(MAX_SICK);
    // Many rings would bury the towns, so they share one's brightness.
    let brightness = (sick().count() as f32).sqrt().recip();
    for sick in sick() {
        canvas.decal(Effect::Miasma, centre_of(sick.at), MIASMA_RADIUS, theme::PLAGUE, 1.0);
        let toll = canvas.phase(2.4, 0.3);
        let radius = canvas.points(lerp(4.0..=reach as f32, toll.sqrt()));
        let stroke = Stroke::new(3.5 - 2.5 * toll, theme::PLAGUE.gamma_multiply(brightness * (1.0 - toll)));
        canvas.painter.circle_stroke(canvas.camera.to_screen(sick.at), radius, stroke);
        draw_spores(canvas, sick.at);
        let is_at_risk = |other: &&&Settlement| {
            other.plague.is_none() && other.immune_until <= world.now() && sick.at.within(reach, other.at)
        };
        for other in visible.iter().filter(is_at_risk) {
            draw_tendril(canvas, sick.at, other.at);
        }
    }
    canvas.flush();
}

fn draw_spores(canvas: &mut Canvas<'_>, at: Cell) {
    const SPORES: u32 = 16;
    for spore in 0..SPORES {
        let [turn, reach, start] = [0, 1, 2].map(|purpose| luck(key_of(at) ^ spore << 8, purpose));
        let share = canvas.phase(3.0 + 2.0 * reach, start);
        let place = centre_of(at) + Vec2::angled(TAU * turn - share) * (3.5 + 5.0 * reach) - Vec2::Y * 2.5 * share;
        let (point, light) = (canvas.camera.project(place), theme::PLAGUE.gamma_multiply(swell(share)).additive());
        canvas.mote(Mote::Puff, point, canvas.points(0.7), light.gamma_multiply(0.4));
        canvas.mote(Mote::Dot, point, canvas.points(0.18), light);
    }
}

/// Two strands that twine toward a settlement, and thin as they near it.
fn draw_tendril(canvas: &Canvas<'_>, from: Cell, to: Cell) {
    const KNOTS: u8 = 20;
    let (start, along) = (centre_of(from), centre_of(to) - centre_of(from));
    let writhe = canvas.phase(2.2, luck(key_of(to), 3));
    for (thickness, colour) in [(1.0, Color32::from_rgba_premultiplied(40, 8, 62, 190)), (0.4, theme::PLAGUE)] {
        for strand in [0.0, 0.42] {
            let knot = |index: u8| {
                let share = f32::from(index) / f32::from(KNOTS);
                let wave = (TAU * (1.4 * share - writhe + strand)).sin();
                let place = start + along * share + along.rot90() * 0.08 * wave * swell(share);
                (canvas.camera.project(place), canvas.points(thickness * (1.3 - strand) * (1.0 - 0.75 * share)))
            };
            canvas.ribbon(&(0..=KNOTS).map(knot).collect::<Vec<_>>(), colour);
        }
    }
}

/// A badge on every outbreak, and a ring that closes where one is about to start.
pub fn draw_alerts(canvas: &mut Canvas<'_>, world: &World, blights: &Blights) {
    for outbreak in &blights.outbreaks {
        let (icon, colour) = emblem(outbreak.crisis);
        // Above a small patch, which it would hide, and within a large one.
        let centre = canvas.camera.to_screen(outbreak.centre);
        let top = outbreak.cells.iter().map(|cell| cell.y).min().unwrap_or(outbreak.centre.y);
        let lift = (canvas.points((outbreak.centre.y - top) as f32) + BADGE).min(3.0 * BADGE);
        let mut point = beside_settlements(canvas, centre - Vec2::Y * lift);
        if world.ruleset() == Ruleset::Peoples {
            // Above one settlement may lie the goods of another.
            let places = [point, centre, centre + Vec2::LEFT * 2.0 * BADGE, centre + Vec2::RIGHT * 2.0 * BADGE];
            let hidden =
                |place: &Pos2| canvas.hidden_by(Rect::from_center_size(*place, Vec2::splat(1.6 * BADGE))) as u32;
            point = places.into_iter().min_by_key(hidden).unwrap_or(point);
        }
        canvas.alert(point, BADGE, icon, colour, Threat::Here);
    }
    for sick in world.settlements().iter().filter(|settlement| settlement.plague.is_some()).take(MAX_SICK) {
        let point = towns::outline(canvas, sick).center_top() - Vec2::Y * 0.7 * SMALL_BADGE;
        canvas.alert(point, SMALL_BADGE + 1.0, Icon::Plague, theme::PLAGUE, Threat::Here);
    }
    for omen in world.omens() {
        let ((icon, colour), centre) = (emblem(omen.crisis), canvas.camera.to_screen(omen.at));
        let radius = canvas.points(OMEN_RADIUS).max(2.0 * BADGE);
        canvas.decal(Effect::Shade, centre_of(omen.at), 1.7 * OMEN_RADIUS, colour.lerp_to_gamma(theme::INK, 0.7), 0.7);
        let closing = canvas.phase(1.2, 0.3);
        canvas.arc(centre, radius * (2.0 - closing), [0.0, 1.0], 1.5, colour.gamma_multiply(closing));
        canvas.dashed_ring(centre, radius, colour);
        let badge = canvas.alert(centre - Vec2::Y * (radius + 0.6 * BADGE), BADGE - 2.0, icon, colour, Threat::Coming);
        let left = omen.due.saturating_sub(world.now()) as f32 / world.rules().steward.warning as f32;
        canvas.arc(badge, BADGE + 2.0, [0.0, left.min(1.0)], 2.5, theme::TEXT);
    }
}

/// Lifts a badge off whatever it would hide.
fn beside_settlements(canvas: &Canvas<'_>, point: Pos2) -> Pos2 {
    let hidden = canvas.taken.iter().find(|rect| rect.expand(0.5 * BADGE).contains(point));
    hidden.map_or(point, |rect| Pos2::new(point.x, rect.top() - BADGE))
}
