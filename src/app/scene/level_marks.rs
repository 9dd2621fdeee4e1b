//! What a level adds to the map: the places that its goals are about, a puzzle's placed powers, and the chart's mist.

use eframe::egui::{Color32, Pos2, Rect, Vec2, vec2};
use terra_world::{Cell, Command, Spot, World};

use super::camera::{Camera, centre_of};
use super::canvas::{BADGE, Canvas, Mote, SMALL_BADGE, luck};
use super::region::Region;
use super::towns;
use crate::app::icons::Icon;
use crate::app::theme;

/// How near its badge, in points, a click picks a placed power up.
const REACH: f32 = 22.0;
const PUFFS: u32 = 26;

/// A power that has been placed, and waits for time to run.
pub struct Imprint {
    at: Cell,
    cells: Region,
    icon: Icon,
    colour: Color32,
    /// What it places is small, and the badge must stand aside.
    is_small: bool,
}

impl Imprint {
    /// Made before the command is applied. `None` if it has no place.
    pub fn new(world: &World, command: &Command, icon: Icon, colour: Color32) -> Option<Self> {
        let footprint = world.footprint(command);
        let (at, cells) = (command.target()?, Region::new(footprint.touches.iter().map(|touch| touch.cell)));
        Some(Self { at, cells, icon, colour, is_small: footprint.touches.len() < 12 })
    }

    fn badge_place(&self, camera: &Camera) -> Pos2 {
        let aside = if self.is_small { 2.5 * camera.zoom() + BADGE } else { 0.0 };
        camera.to_screen(self.at) + aside * vec2(0.75, -0.75)
    }

    pub(super) fn is_at(&self, point: Pos2, camera: &Camera) -> bool {
        [self.badge_place(camera), camera.to_screen(self.at)].iter().any(|place| place.distance(point) <= REACH)
    }

    /// Once time runs, only the badge stays, so that the power itself can be watched.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, has_run: bool) {
        if !has_run && !self.is_small {
            canvas.painter.add(self.cells.fill(canvas, self.colour.gamma_multiply(0.1)));
            canvas.painter.add(self.cells.trace(canvas, self.colour.gamma_multiply(0.85)));
        }
        let radius = if has_run { SMALL_BADGE } else { BADGE - 2.0 };
        canvas.badge(self.badge_place(canvas.camera), radius, self.icon, theme::TEXT);
    }
}

/// A flag for what wins, and a star for what earns one. Each turns green while it holds.
pub fn draw_goals(canvas: &mut Canvas<'_>, world: &World) {
    let wins = world.goal_standings().into_iter().map(|standing| (standing, Icon::Goal));
    let stars = world.star_standings().into_iter().map(|standing| (standing, Icon::Star));
    let mut marked = Vec::new();
    for (standing, icon) in wins.chain(stars).filter(|(standing, _)| standing.holds || !standing.is_a_limit) {
        let is_judged = !world.is_puzzle() || world.outcome().is_some();
        let colour = if standing.holds && !standing.is_a_limit && is_judged { theme::GOOD } else { theme::GOLD };
        for spot in standing.spots {
            if !marked.contains(&spot) {
                draw_spot(canvas, world, spot, icon, colour);
                marked.push(spot);
            }
        }
    }
}

fn draw_spot(canvas: &mut Canvas<'_>, world: &World, spot: Spot, icon: Icon, colour: Color32) {
    const SIZE: f32 = SMALL_BADGE - 1.0;
    if let Some(town) = world.settlement_at(spot.at).filter(|_| spot.radius == 0) {
        let outline: Rect = towns::outline(canvas, town);
        return canvas.badge(outline.left_top() + vec2(-0.8 * SIZE, 2.0), SIZE, icon, colour);
    }
    let (middle, radius) = (canvas.camera.to_screen(spot.at), canvas.points(spot.radius as f32 + 0.5).max(6.0));
    canvas.dashed_ring(middle, radius, colour);
    canvas.badge(middle - Vec2::Y * (radius + SIZE + 2.0), SIZE, icon, colour);
}

/// `reach` is in cells.
pub fn draw_mist(canvas: &mut Canvas<'_>, middle: Cell, reach: Vec2) {
    let key = super::canvas::key_of(middle);
    for puff in 0..PUFFS {
        let chance = |purpose| luck(key + puff * 977, purpose);
        let outward = (puff as f32 / PUFFS as f32).sqrt() * Vec2::angled(2.4 * puff as f32);
        let drift = 2.0 * (std::f32::consts::TAU * canvas.phase(14.0, chance(0))).sin();
        let place = centre_of(middle) + 0.9 * outward * reach + Vec2::X * drift;
        let grey =
            Color32::from_rgb(0x2C, 0x48, 0x68).lerp_to_gamma(Color32::from_rgb(0x8F, 0xA6, 0xBD), chance(1).powi(2));
        let radius = canvas.points(reach.y * (0.55 + 0.3 * chance(2)));
        canvas.mote(Mote::Puff, canvas.camera.project(place), radius, grey.gamma_multiply(0.55));
    }
    canvas.flush();
}
