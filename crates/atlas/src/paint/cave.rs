//! A cave, in which the land is rock and the sea is floor. Lengths here are in pens.

use super::wash::Spot;
use super::{Sheet, Style, parchment};
use crate::field::{ramp, split};
use crate::noise::{chance, rough, swell};
use crate::palette::{Colour, blend, lit, rgb};

pub(crate) const ROCK: Colour = rgb(0x3A3531);
pub(crate) const FLOOR: Colour = rgb(0xB5A48A);

pub(super) fn shade(sheet: &Sheet<'_>, spot: &Spot) -> Colour {
    let (in_rock, seed) = (spot.inland / sheet.pen, spot.seed);
    // The line is drawn on the rock, so that it closes no narrow passage.
    let wall = ((1.0 - (in_rock - 1.0).abs()) * sheet.pen + 0.5).clamp(0.0, 1.0);
    let grain = 0.03 * (chance(seed, spot.x / 2, spot.y / 2) - 0.5);
    if sheet.style == Style::Parchment {
        // Patches of hatching, each at its own slant, fade out into the rock.
        let slant = if swell(seed, spot.across / 9.0, spot.down / 9.0) > 0.0 { 1.0 } else { -1.0 };
        let hatch = ramp(0.22, 0.1, (split((spot.across + slant * spot.down) / 3.4).1 - 0.5).abs());
        let depth = in_rock + 8.0 * swell(!seed, spot.across / 7.0, spot.down / 7.0);
        let rock =
            blend(blend(parchment::PAPER, parchment::INK, 0.17), parchment::INK, 0.6 * hatch * ramp(11.0, 6.0, depth));
        return blend(lit(if in_rock > 0.0 { rock } else { parchment::PAPER }, 1.0 + grain), parchment::INK, wall);
    }
    let lumps = |shift: f32| rough(seed, 3, (spot.across + shift) / 16.0, (spot.down + shift) / 16.0);
    let relief = lumps(0.0) - lumps(0.7);
    let colour = if in_rock > 0.0 {
        lit(ROCK, 0.75 + 0.75 * ramp(9.0, 0.0, in_rock) + 4.0 * relief + grain)
    } else {
        let pebbles =
            ramp(0.36, 0.42, swell(seed ^ 3, spot.across / 2.6, spot.down / 2.6)) * ramp(-14.0, -2.0, in_rock);
        let damp = 0.14 * swell(seed ^ 5, spot.across / 40.0, spot.down / 40.0);
        lit(FLOOR, 1.0 - 0.45 * ramp(-8.0, 2.0, in_rock) - 0.22 * pebbles + 1.3 * relief + damp + grain)
    };
    blend(colour, lit(ROCK, 0.45), 0.9 * wall)
}
