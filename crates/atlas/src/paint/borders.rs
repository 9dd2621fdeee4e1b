//! Each people's colour, washed along the inside of its border. Lengths here are in pens.

use super::wash::Spot;
use super::{Sheet, Style};
use crate::field::ramp;
use crate::palette::{self, Colour, blend};

const BAND: f32 = 13.0;
const LINE: f32 = 1.5;

pub(super) fn tinted(sheet: &Sheet<'_>, spot: &Spot, mut ground: Colour) -> Colour {
    let dryness = (spot.inland.min(-spot.in_lake) - sheet.pen).min(1.0);
    if dryness <= 0.0 {
        return ground;
    }
    for realm in &sheet.chart.realms {
        let inside =
            realm.depth((spot.x as f32 + 0.5) / sheet.scale, (spot.y as f32 + 0.5) / sheet.scale) * sheet.scale;
        if inside < -0.5 {
            continue;
        }
        let (colour, all_over) = match sheet.style {
            Style::Parchment => (palette::banner_ink(realm.people.banner).0, 0.07),
            Style::Painted => (palette::banner(realm.people.banner).map(|channel| f32::from(channel) / 255.0), 0.0),
        };
        let band = all_over + 0.33 * ramp(BAND, -0.3 * BAND, inside / sheet.pen);
        let line = 0.85 * (LINE * sheet.pen - inside + 0.5).clamp(0.0, 1.0);
        ground = blend(ground, colour, band.max(line) * dryness * (inside + 0.5).min(1.0));
    }
    ground
}
