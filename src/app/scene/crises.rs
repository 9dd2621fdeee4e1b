//! What marks a crisis above the ground: drought's dust, plague's fog and tendrils, omens, and a badge for each.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Stroke, Vec2, lerp, vec2};
use terra_world::{BALANCE, Cell, Crisis, Outbreak, Settlement, World};

use super::camera::centre_of;
use super::canvas::{BADGE, Canvas, Mote, key_of, luck, swell};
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
/// The most sick settlements that get fog and tendrils.
const MAX_SICK: usize = 40;
/// In cells.
const MIASMA_RADIUS: f32 = 11.0;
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

    pub fn draw_dust(&self, canvas: &mut Canvas<'_>) {
        let droughts = self.outbreaks.iter().filter(|outbreak| outbreak.crisis == Crisis::Drought);
        for &cell in droughts.flat_map(|outbreak| &outbreak.cells) {
            let [start, veer] = [1, 2].map(|purpose| luck(key_of(cell), purpose));
            let share = canvas.phase(3.0 + 2.0 * veer, start);
            let eddy = Vec2::angled(TAU * (share + veer)) * 0.9;
            let point = canvas.camera.project(centre_of(cell) + DUST_DRIFT * share * (0.6 + 0.6 * veer) + eddy);
            let colour = (DUST * canvas.sky.tint()).gamma_multiply(swell(share));
            canvas.mote(Mote::Puff, point, canvas.points(lerp(0.8..=2.6, share)), colour.gamma_multiply(0.22));
            canvas.mote(Mote::Dot, point + eddy * canvas.points(1.0), canvas.points(0.17), colour);
        }
        canvas.flush();
    }
}

/// Fog round the sick, a ring that tolls outward, and tendrils to those who may be next.
pub fn draw_contagion(canvas: &mut Canvas<'_>, world: &World, visible: &[&Settlement]) {
    let reach = BALANCE.crises.plague_reach;
    for sick in visible.iter().filter(|settlement| settlement.plague.is_some()).take(MAX_SICK) {
        canvas.decal(Effect::Miasma, centre_of(sick.at), MIASMA_RADIUS, theme::PLAGUE, 1.0);
        for offset in [0.35, 0.45] {
            let toll = canvas.phase(2.4, offset);
            let radius = canvas.points(lerp(4.0..=reach as f32, toll.sqrt()));
            let stroke = Stroke::new(3.0 - 2.0 * toll, theme::PLAGUE.gamma_multiply(0.8 * (1.0 - toll) * (1.0 - toll)));
            canvas.painter.circle_stroke(canvas.camera.to_screen(sick.at), radius, stroke);
        }
        let is_at_risk = |other: &&&Settlement| {
            other.plague.is_none() && other.immune_until <= world.now() && sick.at.within(reach, other.at)
        };
        for other in visible.iter().filter(is_at_risk) {
            draw_tendril(canvas, sick.at, other.at);
        }
    }
    canvas.flush();
}

fn draw_tendril(canvas: &mut Canvas<'_>, from: Cell, to: Cell) {
    const BEADS: u8 = 36;
    let (start, along) = (centre_of(from), centre_of(to) - centre_of(from));
    let writhe = canvas.phase(2.2, luck(key_of(to), 3));
    let layers = [(1.9, Color32::from_rgba_premultiplied(40, 8, 62, 170)), (0.8, theme::PLAGUE)];
    for (thickness, colour) in layers {
        for share in (0..BEADS).map(|bead| f32::from(bead) / f32::from(BEADS)) {
            let wave = (TAU * (1.5 * share - writhe)).sin();
            let place = start + along * share + along.rot90() * 0.07 * wave * swell(share);
            let radius = canvas.points(lerp(0.75..=0.3, share) * thickness);
            canvas.mote(Mote::Puff, canvas.camera.project(place), radius, colour);
        }
    }
}

/// A badge on every outbreak, and a ring that closes where one is about to start.
pub fn draw_alerts(canvas: &mut Canvas<'_>, world: &World, blights: &Blights) {
    for outbreak in &blights.outbreaks {
        let (icon, colour) = emblem(outbreak.crisis);
        let point = beside_settlements(canvas, canvas.camera.to_screen(outbreak.centre) - Vec2::Y * 1.6 * BADGE);
        canvas.alert(point, icon, colour);
    }
    for sick in world.settlements().iter().filter(|settlement| settlement.plague.is_some()).take(MAX_SICK) {
        canvas.alert(towns::outline(canvas, sick).center_top() - Vec2::Y * BADGE, Icon::Plague, theme::PLAGUE);
    }
    for omen in world.omens() {
        let ((icon, colour), centre) = (emblem(omen.crisis), canvas.camera.to_screen(omen.at));
        let radius = canvas.points(OMEN_RADIUS).max(2.0 * BADGE);
        canvas.decal(Effect::Glow, centre_of(omen.at), 2.0 * OMEN_RADIUS, colour, 0.7);
        let closing = canvas.phase(1.2, 0.3);
        canvas.arc(centre, radius * (2.0 - closing), [0.0, 1.0], 1.5, colour.gamma_multiply(closing));
        canvas.dashed_ring(centre, radius, colour);
        let badge = canvas.alert(centre - Vec2::Y * (radius + 0.6 * BADGE), icon, colour);
        let left = omen.due.saturating_sub(world.now()) as f32 / BALANCE.steward.warning as f32;
        canvas.arc(badge, BADGE + 4.0, [0.0, left.min(1.0)], 2.5, theme::TEXT);
    }
}

/// Lifts a badge off whatever it would hide.
fn beside_settlements(canvas: &Canvas<'_>, point: Pos2) -> Pos2 {
    let hidden = canvas.taken.iter().find(|rect| rect.expand(0.5 * BADGE).contains(point));
    hidden.map_or(point, |rect| Pos2::new(point.x, rect.top() - BADGE))
}
