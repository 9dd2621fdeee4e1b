//! The names of landmarks and of a history's peoples, each at its own slant, where it covers nothing else.

use std::sync::Arc;

use eframe::egui::emath::Rot2;
use eframe::egui::epaint::TextShape;
use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Color32, Pos2, Rect, Vec2, vec2};
use terra_atlas::Relief;
use terra_world::{Landmark, LandmarkKind, Nation, World};

use super::camera::centre_of;
use super::canvas::Canvas;
use crate::app::{emblems, theme};

const WATER: Color32 = Color32::from_rgb(0xBF, 0xE8, 0xF2);
const GROUND: Color32 = Color32::from_rgb(0xFB, 0xEF, 0xD0);
/// A name that is longer than this share of what it names waits until the view is closer.
const LONGEST: f32 = 1.25;

/// Where a name may go: its middle on the screen, and the way that it runs.
type Place = (Pos2, Vec2);

/// Returns where each name lies, in parts.
pub fn draw(canvas: &mut Canvas<'_>, world: &World, relief: Option<&Relief>) -> Vec<(Rect, Arc<str>)> {
    let mut targets = Vec::new();
    for nation in world.nations().iter().filter(|_| world.past().is_some()) {
        targets.extend(name_people(canvas, world, nation).into_iter().map(|part| (part, nation.name.clone())));
    }
    for landmark in relief.into_iter().flat_map(|relief| relief.landmarks(world)) {
        targets.extend(name_landmark(canvas, landmark).into_iter().map(|part| (part, landmark.name.clone())));
    }
    targets
}

fn name_people(canvas: &mut Canvas<'_>, world: &World, nation: &Nation) -> Vec<Rect> {
    let towns = world.settlements().iter().filter(|town| world.nation_of(town.id) == Some(nation));
    let seats: Vec<_> = towns.map(|town| canvas.camera.to_screen(town.at)).collect();
    let middle =
        (seats.iter().fold(Vec2::ZERO, |sum, seat| sum + seat.to_vec2()) / seats.len().max(1) as f32).to_pos2();
    // Between its settlements there is room, and it is their land.
    let gap = canvas.points(world.land_reach() as f32 / 3.0);
    let mut places: Vec<_> = seats.iter().flat_map(|&seat| [seat + Vec2::Y * gap, seat - Vec2::Y * gap]).collect();
    places.sort_by(|one, other| one.distance_sq(middle).total_cmp(&other.distance_sq(middle)));
    let colour = emblems::banner_colour(nation.banner).lerp_to_gamma(Color32::WHITE, 0.55);
    let format = TextFormat { extra_letter_spacing: 3.0, ..TextFormat::simple(theme::serif(14.0), colour) };
    write(canvas, &nation.name.to_uppercase(), format, f32::INFINITY, places.into_iter().map(|at| (at, Vec2::X)))
}

fn name_landmark(canvas: &mut Canvas<'_>, landmark: &Landmark) -> Vec<Rect> {
    let (size, spacing) = match landmark.kind {
        LandmarkKind::Sea => (17.0, 3.0),
        LandmarkKind::Range | LandmarkKind::Forest | LandmarkKind::Desert | LandmarkKind::Marsh => (12.5, 1.2),
        _ => (11.5, 0.3),
    };
    let colour = if landmark.kind.is_water() { WATER } else { GROUND };
    let format =
        TextFormat { extra_letter_spacing: spacing, italics: true, ..TextFormat::simple(theme::serif(size), colour) };
    let spine = &landmark.spine;
    let at = |share: f32| canvas.camera.project(centre_of(spine[(share * (spine.len() - 1) as f32) as usize]));
    let place = |share: f32, side: f32| {
        let along = Some(at(share + 0.2) - at(share - 0.2)).filter(|along| along.length() > 1.0).unwrap_or(Vec2::X);
        let along = along.normalized() * along.x.signum();
        (at(share) + along.rot90() * side * size, along)
    };
    let sides: &[f32] =
        if landmark.kind == LandmarkKind::River || spine.len() == 1 { &[0.9, -0.9] } else { &[0.0, 1.0, -1.0] };
    let places: Vec<Place> =
        sides.iter().flat_map(|&side| [0.5, 0.35, 0.65, 0.22, 0.78].map(|share| place(share, side))).collect();
    let extent = at(0.0).distance(at(1.0)).max(canvas.points(2.0 * landmark.breadth.max(12) as f32));
    write(canvas, &landmark.name, format, LONGEST * extent, places.into_iter())
}

fn write(
    canvas: &mut Canvas<'_>,
    text: &str,
    format: TextFormat,
    longest: f32,
    mut places: impl Iterator<Item = Place>,
) -> Vec<Rect> {
    let (colour, galley) = (format.color, canvas.painter.layout_job(LayoutJob::single_section(text.into(), format)));
    let (size, screen) = (galley.size(), canvas.camera.screen());
    // The squares that cover it overlap, or a click could fall between two.
    let count = (size.x / (0.5 * size.y)).ceil() as u32;
    let parts = |(middle, along): Place| {
        let offsets = (0..=count).map(move |part| (part as f32 / count as f32 - 0.5) * (size.x - 0.5 * size.y));
        offsets.map(move |offset| Rect::from_center_size(middle + along * offset, Vec2::splat(0.75 * size.y)))
    };
    let is_free = |part: Rect| screen.intersects(part) && !canvas.taken.iter().any(|taken| taken.intersects(part));
    let Some(place @ (middle, along)) = places.find(|&place| size.x <= longest && parts(place).all(is_free)) else {
        return Vec::new();
    };
    let corner = middle - Rot2::from_angle(along.angle()) * (size / 2.0);
    let halo = [vec2(-0.8, 0.0), vec2(0.8, 0.0), vec2(0.0, -0.8), vec2(0.0, 1.2)]
        .map(|shift| (shift, theme::INK.gamma_multiply(0.45)));
    for (shift, colour) in halo.into_iter().chain([(Vec2::ZERO, colour)]) {
        let shape = TextShape::new(corner + shift, galley.clone(), colour).with_override_text_color(colour);
        canvas.painter.add(shape.with_angle(along.angle()));
    }
    canvas.taken.extend(parts(place));
    parts(place).collect()
}
