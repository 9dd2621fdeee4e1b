//! How goods and peoples are shown, on the map and in the panels alike.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use terra_world::{Banner, Good, Goods};

use super::icons::Icon;
use super::theme;

/// A pip of this radius or more shows its good's icon.
pub const LEAST_PIP_WITH_ICON: f32 = 6.5;
/// The distance between the middles of two pips, in radii, and the most room between them, in points.
const PIP_PITCH: f32 = 2.6;
const WIDEST_GAP: f32 = 2.0;

/// A good's icon and colour.
pub fn of_good(good: Good) -> (Icon, Color32) {
    match good {
        Good::Grain => (Icon::Grain, Color32::from_rgb(0xF5, 0xD5, 0x62)),
        Good::Timber => (Icon::Timber, Color32::from_rgb(0x6F, 0xCB, 0x7A)),
        Good::Stone => (Icon::Stone, Color32::from_rgb(0xC4, 0x8B, 0x5F)),
        Good::Wool => (Icon::Wool, Color32::from_rgb(0xFB, 0xF3, 0xE6)),
        Good::Fish => (Icon::Fish, Color32::from_rgb(0x62, 0xBE, 0xF5)),
        Good::Wine => (Icon::Wine, Color32::from_rgb(0xF0, 0x7C, 0xA8)),
    }
}

/// A good's icon on a disc of its colour.
pub fn paint_good(painter: &Painter, centre: Pos2, radius: f32, good: Good) {
    let (icon, colour) = of_good(good);
    painter.circle(centre, radius, colour, Stroke::new(1.0, theme::INK));
    icon.paint(painter, Rect::from_center_size(centre, Vec2::splat(1.5 * radius)), theme::INK);
}

fn pip_pitch(radius: f32) -> f32 {
    (PIP_PITCH * radius).min(2.0 * radius + WIDEST_GAP)
}

/// The room that so many pips take.
pub fn pips_width(radius: f32, count: usize) -> f32 {
    2.0 * radius + count.saturating_sub(1) as f32 * pip_pitch(radius)
}

/// A pip for each good that a settlement has, and an empty one for each that it lacks of those `needed`.
pub fn paint_pips(painter: &Painter, first: Pos2, radius: f32, goods: Goods, needed: usize) {
    let pips = goods.iter().map(Some).chain(std::iter::repeat(None)).take(needed.max(goods.count()));
    for (place, good) in pips.enumerate() {
        let centre = first + vec2(place as f32 * pip_pitch(radius), 0.0);
        match good {
            Some(good) if radius >= LEAST_PIP_WITH_ICON => paint_good(painter, centre, radius, good),
            Some(good) => _ = painter.circle_filled(centre, radius, of_good(good).1),
            None => {
                _ = painter.circle_stroke(
                    centre,
                    0.8 * radius - 0.2,
                    Stroke::new(1.0, theme::MUTED.gamma_multiply(0.7)),
                )
            }
        }
    }
}

/// The colour of a people's banner and border.
pub fn banner_colour(banner: Banner) -> Color32 {
    let [red, green, blue] = terra_atlas::palette::banner(banner);
    Color32::from_rgb(red, green, blue)
}

/// A people's banner, hanging in a rectangle that is a little taller than it is wide.
pub fn paint_banner(painter: &Painter, rect: Rect, banner: Banner) {
    let at = |(x, y): (f32, f32)| rect.lerp_inside(vec2(x, y));
    let polygon = |corners: &[(f32, f32)], fill, stroke| {
        painter.add(Shape::convex_polygon(corners.iter().copied().map(at).collect(), fill, stroke))
    };
    let shaded: &[(f32, f32)] = match banner.pattern {
        0 => &[(0.0, 0.0), (0.5, 0.0), (0.5, 1.0), (0.0, 0.75)],
        1 => &[(0.0, 0.0), (1.0, 0.0), (1.0, 0.2), (0.0, 0.2)],
        2 => &[(0.0, 0.0), (1.0, 0.75), (0.5, 1.0), (0.0, 0.75)],
        3 => &[(0.0, 0.0), (1.0, 0.0), (0.5, 0.55)],
        4 => &[(0.0, 0.75), (1.0, 0.75), (0.5, 1.0)],
        _ => &[(0.3, 0.0), (0.7, 0.0), (0.7, 0.9), (0.5, 1.0), (0.3, 0.9)],
    };
    let cloth = [(0.0, 0.0), (1.0, 0.0), (1.0, 0.75), (0.5, 1.0), (0.0, 0.75)];
    polygon(&cloth, banner_colour(banner), Stroke::new(1.0, theme::INK));
    polygon(shaded, Color32::from_black_alpha(60), Stroke::NONE);
    let emblem = Rect::from_center_size(at((0.5, 0.44)), Vec2::splat(0.72 * rect.width()));
    of_good(banner.emblem).0.paint(painter, emblem, theme::INK);
}
