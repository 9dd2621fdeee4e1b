//! What grows in each biome: trees from above on a painted map, and signs in ink on parchment. Lengths here are in pens.

use super::Sheet;
use super::claims::Claims;
use super::marks::{Marks, Point, Stamp};
use super::parchment::{INK, LEAF, WATER_INK};
use super::scenery::{Site, has_room};
use crate::field::{mix, ramp};
use crate::noise::chance;
use crate::palette::{Colour, FOREST, blend, lit, rgb};
use crate::relief::{Biome, HILL_LINE};

const SHADOW: Colour = rgb(0x16382F);

/// A tree from above, with its shadow.
pub(super) fn tree_top(sheet: &Sheet<'_>, claims: &Claims, site: Site, marks: &mut Marks) {
    let (relief, (x, y)) = (&sheet.chart.relief, site.cell);
    let biome = relief.climatic_biome(x, y);
    let strays = match biome {
        None => 0.03 * ramp(0.35, 0.55, relief.moisture(x, y)),
        Some(Biome::Savanna) => 0.07,
        Some(Biome::Marsh) => 0.3,
        Some(_) => 0.0,
    };
    let density = 0.95 * relief.forest(x, y) + strays * ramp(0.4, 0.2, relief.apparent_height(x, y));
    if site.whim >= density || !has_room(sheet, claims, site, 3.0, 3.5) {
        return;
    }
    let variety = chance(0, site.at.0 as i32, site.at.1 as i32);
    let stamp = Stamp { at: site.at, size: sheet.pen * mix(2.3, 3.4, variety) };
    let leaves = |dark, pale| lit(blend(dark, pale, variety * variety), mix(1.0, relief.light(x, y), 0.8));
    match biome {
        Some(Biome::Jungle) => {
            let leaves = leaves(rgb(0x1C6A40), rgb(0x4FA843));
            round_crown(stamp.inner((-0.4, -0.2), 1.15), leaves, marks);
            round_crown(stamp.inner((0.6, 0.5), 0.7), lit(leaves, 1.12), marks);
        }
        Some(Biome::Taiga) => {
            let needles = leaves(rgb(0x27564A), rgb(0x40735A));
            marks.fill(stamp.polygon(&[(0.2, -0.5), (1.5, 1.1), (-0.6, 1.1)]), SHADOW, 0.3);
            marks.fill(stamp.polygon(&[(0.0, -1.5), (0.8, 0.8), (-0.8, 0.8)]), needles, 1.0);
            marks.fill(stamp.polygon(&[(0.0, -1.5), (0.0, 0.8), (-0.8, 0.8)]), lit(needles, 1.3), 1.0);
        }
        Some(Biome::Savanna) => {
            let flat = |down: f32| {
                [(-1.1, 0.0), (-0.6, -0.45), (0.6, -0.45), (1.1, 0.0), (0.0, 0.25)]
                    .map(|(x, y)| (x + down / 2.0, y + down))
            };
            marks.fill(stamp.polygon(&flat(1.1)), SHADOW, 0.22);
            marks.stroke(stamp.line(&[(0.0, 0.0), (0.1, 1.0)]), rgb(0x5B4830), 1.0, 0.6 * sheet.pen);
            marks.fill(stamp.polygon(&flat(0.0)), leaves(rgb(0x5F7F3A), rgb(0x7F943F)), 1.0);
        }
        Some(Biome::Marsh) => tuft(stamp.inner((0.0, 0.0), 0.3), rgb(0x3F6238), 0.85, 0.6 * sheet.pen, marks),
        _ => round_crown(stamp, leaves(FOREST, rgb(0x5C8F42)), marks),
    }
}

fn round_crown(stamp: Stamp, leaves: Colour, marks: &mut Marks) {
    marks.fill(stamp.disc((0.4, 0.45), 1.05), SHADOW, 0.4);
    marks.fill(stamp.disc((0.0, 0.0), 1.0), leaves, 1.0);
    marks.fill(stamp.disc((-0.27, -0.3), 0.55), lit(leaves, 1.25), 0.9);
}

fn tuft(stamp: Stamp, colour: Colour, opacity: f32, width: f32, marks: &mut Marks) {
    for lean in [-1.0, 0.0, 1.0] {
        marks.stroke(stamp.line(&[(1.3 * lean, 0.0), (2.5 * lean, lean * lean - 3.6)]), colour, opacity, width);
    }
}

/// A biome's sign on parchment.
pub(super) fn plant(sheet: &Sheet<'_>, claims: &Claims, site: Site, marks: &mut Marks) {
    let (relief, (x, y)) = (&sheet.chart.relief, site.cell);
    let stamp = Stamp { at: site.at, size: sheet.pen * mix(0.9, 1.15, chance(0, site.at.0 as i32, site.at.1 as i32)) };
    let (line, whim, height) = (0.85 * sheet.pen, site.whim, relief.apparent_height(x, y));
    let Some(biome) = relief.biome(x, y).filter(|_| has_room(sheet, claims, site, 4.5, 10.0)) else { return };
    let is_wooded = relief.forest(x, y) > 0.5;
    match biome {
        Biome::Forest if whim < 0.9 => tree(stamp, height > 0.2, LEAF, line, marks),
        Biome::Taiga if whim < 0.75 && is_wooded => tree(stamp, true, rgb(0x9FB097), line, marks),
        Biome::Jungle if whim < 0.45 && is_wooded => palm(stamp, 8.0 * whim - 1.8, line, marks),
        Biome::Jungle if whim < 0.9 && is_wooded => {
            marks.outlined(stamp.inner((0.0, 2.0), 0.85).curve(&OAK), rgb(0x9DB27A), INK, line);
        }
        // The rest would be lost among hills.
        _ if height >= HILL_LINE && biome != Biome::Ice => {}
        Biome::Grassland if whim < 0.07 => tuft(stamp, INK, 0.55, 0.8 * line, marks),
        Biome::Scrub if whim < 0.5 => dots(stamp, whim, 0.5, marks),
        Biome::Desert if whim < 0.13 => {
            marks.stroke(
                stamp.curve(&[(-8.0, 0.0), (-3.0, -0.5), (1.0, -3.6), (3.5, -3.0), (8.0, 0.5)]),
                INK,
                0.65,
                0.9 * line,
            );
            marks.stroke(stamp.curve(&[(1.8, -3.0), (0.6, -1.2), (2.2, 0.6)]), INK, 0.45, 0.7 * line);
        }
        Biome::Desert if whim > 0.55 => dots(stamp, whim, 0.3, marks),
        Biome::Savanna if whim < 0.08 => {
            marks.stroke(
                stamp.line(&[(-2.4, -6.0), (0.0, -2.8), (0.0, 0.0), (0.0, -2.8), (2.4, -6.0)]),
                INK,
                1.0,
                line,
            );
            marks.outlined(stamp.polygon(&[(-6.0, -5.8), (-3.4, -8.2), (3.4, -8.2), (6.0, -5.8)]), LEAF, INK, line);
        }
        Biome::Savanna if whim > 0.84 => tuft(stamp.inner((0.0, 0.0), 0.8), INK, 0.5, 0.7 * line, marks),
        Biome::Marsh if whim < 0.6 => {
            tuft(stamp.inner((0.0, -1.0), 1.1), INK, 0.75, 0.8 * line, marks);
            marks.stroke(stamp.line(&[(-4.5, 0.0), (4.5, 0.0)]), WATER_INK, 0.8, 0.8 * line);
            marks.stroke(stamp.line(&[(-2.0, 1.8), (2.5, 1.8)]), WATER_INK, 0.6, 0.8 * line);
        }
        Biome::Tundra if whim < 0.28 => {
            marks.stroke(stamp.line(&[(-3.0, 0.0), (3.0, 0.0)]), INK, 0.45, 0.8 * line);
            dots(stamp.inner((-1.5, -1.4), 0.7), 0.0, 0.5, marks);
        }
        Biome::Ice if whim < 0.09 => {
            let crack = [(-7.0, 1.0), (-3.0, -1.5 + 20.0 * whim), (0.0, 0.5), (3.0, -2.5), (7.0, -1.0)];
            marks.stroke(stamp.line(&crack), WATER_INK, 0.55, 0.8 * line);
            marks.stroke(stamp.line(&[(0.0, 0.5), (1.5, 3.5)]), WATER_INK, 0.4, 0.7 * line);
        }
        _ => {}
    }
}

fn dots(stamp: Stamp, whim: f32, opacity: f32, marks: &mut Marks) {
    for dot in [(0.0, 0.0), (3.0 + 4.0 * whim, -2.5)] {
        marks.fill(stamp.disc(dot, 0.55), INK, opacity);
    }
}

fn tree(stamp: Stamp, is_fir: bool, leaves: Colour, line: f32, marks: &mut Marks) {
    marks.stroke(stamp.line(&[(0.0, 0.0), (0.0, -3.0)]), INK, 1.0, 1.2 * line);
    marks.outlined(if is_fir { stamp.polygon(&FIR) } else { stamp.curve(&OAK) }, leaves, INK, line);
    marks.stroke(stamp.line(&[(1.6, -6.2), (1.9, -4.0)]), INK, 0.35, 1.6 * line);
}

fn palm(stamp: Stamp, lean: f32, line: f32, marks: &mut Marks) {
    marks.stroke(stamp.curve(&[(0.0, 0.0), (0.0, -5.0), (lean, -9.0)]), INK, 1.0, 1.2 * line);
    let top = stamp.inner((lean, -9.0), 1.0);
    for (x, y) in [(-5.0, 2.2), (-4.2, -1.8), (0.6, -3.6), (4.4, -1.6), (5.0, 2.4)] {
        let frond = [(0.0, 0.0), (0.5 * x, 0.5 * y - 2.6), (x, y), (x, y), (0.5 * x + 0.3, 0.5 * y), (0.0, 0.0)];
        marks.outlined(top.curve(&frond), rgb(0x8FAA6E), INK, 0.7 * line);
    }
}

const FIR: [Point; 7] = [(0.0, -12.5), (2.7, -6.8), (1.6, -6.8), (4.0, -2.2), (-4.0, -2.2), (-1.6, -6.8), (-2.7, -6.8)];
const OAK: [Point; 9] = [
    (0.0, -2.5),
    (4.6, -2.3),
    (4.9, -6.8),
    (2.9, -7.8),
    (2.0, -11.2),
    (-2.9, -10.8),
    (-3.2, -7.4),
    (-6.2, -2.9),
    (0.0, -2.5),
];
