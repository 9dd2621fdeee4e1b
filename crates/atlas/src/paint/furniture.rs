//! The frame, title, compass and scale bar, each in the emptiest corner left. Lengths here are in pens.

use std::f32::consts::FRAC_1_SQRT_2;

use super::claims::{Area, Claims};
use super::lettering::Lettering;
use super::marks::{Marks, Point, Stamp};
use super::parchment::RED_INK;
use super::{Painting, Sheet, Style, Theme, grid};
use crate::palette::blend;

const FRAME_WIDTH: f32 = 20.0;
const CORNER_GAP: f32 = 22.0;
/// In a cave, the places across and down that are tried beside the corners.
const STEPS_IN_A_CAVE: u8 = 16;
/// A sheet with a shorter side than this has no room for anything but the map.
const SMALLEST_FURNISHED: f32 = 150.0;

/// How many pixels of each edge of the map the frame covers.
pub(super) fn margin(sheet: &Sheet<'_>) -> f32 {
    (frame_width(sheet) - sheet.outset).max(0.0)
}

pub(super) fn frame_width(sheet: &Sheet<'_>) -> f32 {
    if is_furnished(sheet) { FRAME_WIDTH * sheet.lettering_pen() } else { 0.0 }
}

fn is_furnished(sheet: &Sheet<'_>) -> bool {
    let is_large_enough = sheet.width.min(sheet.height) >= SMALLEST_FURNISHED * sheet.lettering_pen();
    sheet.style == Style::Parchment && sheet.has_furniture && is_large_enough
}

pub(super) fn draw(sheet: &Sheet<'_>, painting: &Painting, claims: &mut Claims) -> Marks {
    let mut furnisher = Furnisher { sheet, claims, marks: Marks::default(), pen: sheet.lettering_pen() };
    if is_furnished(sheet) {
        furnisher.frame();
    }
    // A cave has no open sea, only the rock between its passages.
    if sheet.theme == Theme::Cave {
        furnisher.pen /= 2.0;
    }
    furnisher.title(painting.title.trim());
    if is_furnished(sheet) {
        furnisher.scale_bar(painting);
        furnisher.compass();
    }
    furnisher.marks
}

struct Furnisher<'a> {
    sheet: &'a Sheet<'a>,
    claims: &'a mut Claims,
    marks: Marks,
    pen: f32,
}

/// Corners as shares of the width and height.
const TOP_LEFT: Point = (0.0, 0.0);
const TOP_RIGHT: Point = (1.0, 0.0);
const BOTTOM_LEFT: Point = (0.0, 1.0);
const BOTTOM_RIGHT: Point = (1.0, 1.0);

impl Furnisher<'_> {
    /// Takes the free corner that hides least land, the earliest among equals, and gives a stamp at the middle of it.
    fn corner(&mut self, half_width: f32, half_height: f32, corners: [Point; 4]) -> Option<Stamp> {
        let (sheet, inset) = (self.sheet, margin(self.sheet) + CORNER_GAP * self.pen);
        let (half_width, half_height) = (half_width * self.pen, half_height * self.pen);
        let along = |share: f32, half: f32, side: f32| inset + half + share * (side - 2.0 * (inset + half));
        let steps = || (0..=STEPS_IN_A_CAVE).map(|step| f32::from(step) / f32::from(STEPS_IN_A_CAVE));
        let anywhere = steps().flat_map(|down| steps().map(move |right| (right, down)));
        let areas = corners.into_iter().chain(anywhere.filter(|_| sheet.theme == Theme::Cave)).map(|(right, down)| {
            let centre = (along(right, half_width, sheet.width), along(down, half_height, sheet.height));
            Area::around(centre, half_width, half_height)
        });
        let area = areas.filter(|&area| self.claims.is_free(area)).min_by_key(|area| area.land_under(sheet))?;
        self.claims.take(area);
        Some(Stamp { at: area.centre, size: self.pen })
    }

    /// A bare margin, and a chequered band between two rules.
    fn frame(&mut self) {
        const CHEQUER: f32 = 48.0;
        let (sheet, pen, inner) = (self.sheet, self.pen, frame_width(self.sheet).max(self.sheet.outset));
        let (outer, stamp) = (inner - 5.0 * pen, Stamp { at: (-sheet.outset, -sheet.outset), size: 1.0 });
        let (width, height) = (sheet.width + 2.0 * sheet.outset, sheet.height + 2.0 * sheet.outset);
        for (length, breadth, upright) in [(width, height, false), (height, width, true)] {
            let turned = |along: f32, across: f32| if upright { (across, along) } else { (along, across) };
            for (edge, inward) in [(0.0, 1.0), (breadth, -1.0)] {
                let (from, to) = (turned(0.0, edge), turned(length, edge + inward * inner));
                self.marks.fill(stamp.rectangle(from, to), blend(sheet.paper(), sheet.ink(), 0.05), 1.0);
                let (half_width, half_height) = turned(length / 2.0, inner / 2.0);
                let middle = stamp.place(turned(length / 2.0, edge + inward * inner / 2.0));
                self.claims.take(Area::around(middle, half_width, half_height));
            }
        }
        for (length, breadth, upright) in [(width, height, false), (height, width, true)] {
            let turned = |along: f32, across: f32| if upright { (across, along) } else { (along, across) };
            let count = ((length - 2.0 * inner) / (CHEQUER * pen)) as u32 | 1;
            let stop = |index: u32| inner + (length - 2.0 * inner) * index as f32 / count as f32;
            for index in (0..count).step_by(2) {
                for (from, to) in [(outer, inner), (breadth - outer, breadth - inner)] {
                    let chequer = stamp.rectangle(turned(stop(index), from), turned(stop(index + 1), to));
                    self.marks.fill(chequer, sheet.ink(), 0.85);
                }
            }
        }
        for (inset, line) in [(inner, 1.0), (outer, 1.0), (outer - 4.5 * pen, 2.2)] {
            let rule = stamp.rectangle((inset, inset), (width - inset, height - inset));
            self.marks.stroke(rule, sheet.ink(), 1.0, line * pen);
        }
    }

    fn title(&mut self, title: &str) {
        const PADDING: f32 = 26.0;
        if title.is_empty() {
            return;
        }
        let mut lettering = Lettering { size: 34.0 * self.pen, spacing: 0.08, italic: false };
        lettering.size *= (0.45 * self.sheet.width / lettering.width(title)).min(1.0);
        let (half_width, half_height) = (lettering.width(title) / self.pen / 2.0 + PADDING, lettering.size / self.pen);
        let Some(stamp) = self.corner(half_width, half_height, [TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT]) else {
            return;
        };
        let plaque = |inset: f32| {
            let (x, y, cut) = (half_width - inset, half_height - inset, 9.0 - 0.6 * inset);
            let right = [(x - cut, -y), (x, cut - y), (x, y - cut), (x - cut, y)];
            stamp.polygon(&[right, right.map(|(x, y)| (-x, -y))].concat())
        };
        self.marks.outlined(plaque(0.0), self.sheet.paper(), self.sheet.ink(), 1.8 * self.pen);
        self.marks.stroke(plaque(4.5), RED_INK, 0.9, 0.8 * self.pen);
        self.marks.write(lettering.set(title).around(stamp.at), self.sheet.ink());
    }

    fn scale_bar(&mut self, painting: &Painting) {
        const PARTS: u32 = 4;
        const LONGEST: f32 = 280.0;
        let (sheet, size) = (self.sheet, &painting.cell_size);
        let pens_a_unit = f64::from(sheet.scale / self.pen) / size.amount;
        let part = round_down(f64::from(LONGEST.min(0.4 * sheet.width / self.pen)) / pens_a_unit / f64::from(PARTS));
        let part_length = (part * pens_a_unit) as f32;
        let half = part_length * PARTS as f32 / 2.0;
        let lattice = grid::lattice(sheet, painting);
        let across = figure(f64::from(lattice.spacing) * size.amount);
        let caption = match painting.grid {
            None => size.units(),
            Some(_) => format!("{}, {across} to a {}", size.units(), lattice.word()),
        };
        let lettering = Lettering { size: 13.0 * self.pen, spacing: 0.04, italic: true };
        let half_width = half.max(lettering.width(&caption) / self.pen / 2.0) + 12.0;
        let Some(stamp) = self.corner(half_width, 26.0, [BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT]) else {
            return;
        };
        let mut write = |text: &str, at| {
            let writing = lettering.set(text).around(stamp.place(at));
            self.marks.stroke(writing.shape(), sheet.paper(), 0.5, 3.0 * self.pen);
            self.marks.write(writing, sheet.ink());
        };
        write(&caption, (0.0, 16.0));
        for index in (0..=PARTS).step_by(if part_length < 40.0 { 2 } else { 1 }) {
            write(&figure(part * f64::from(index)), (index as f32 * part_length - half, -14.0));
        }
        for index in 0..PARTS {
            let left = index as f32 * part_length - half;
            let inside = if index % 2 == 0 { sheet.ink() } else { sheet.paper() };
            self.marks.outlined(
                stamp.rectangle((left, -3.0), (left + part_length, 3.0)),
                inside,
                sheet.ink(),
                self.pen,
            );
        }
    }

    fn compass(&mut self) {
        let (paper, ink) = (self.sheet.paper(), self.sheet.ink());
        let radius = (0.09 * self.sheet.width.min(self.sheet.height) / self.pen).min(72.0);
        let Some(stamp) = self.corner(radius, radius + 12.0, [BOTTOM_RIGHT, TOP_RIGHT, BOTTOM_LEFT, TOP_LEFT]) else {
            return;
        };
        let rose = stamp.inner((0.0, 12.0), radius);
        self.marks.fill(rose.disc((0.0, 0.0), 0.7), paper, 0.6);
        for (ring, width) in [(0.7, 1.3), (0.64, 0.7), (0.36, 0.7)] {
            self.marks.stroke(rose.disc((0.0, 0.0), ring), ink, 0.9, width * self.pen);
        }
        let diagonal = 0.62 * FRAC_1_SQRT_2;
        for (mut tip, dark) in [((diagonal, -diagonal), RED_INK), ((0.0, -1.0), ink)] {
            for _ in 0..4 {
                let shoulder = |side: f32| (0.14 * (tip.0 - side * tip.1), 0.14 * (tip.1 + side * tip.0));
                self.marks.outlined(rose.polygon(&[(0.0, 0.0), shoulder(1.0), tip]), dark, ink, 0.8 * self.pen);
                self.marks.outlined(rose.polygon(&[(0.0, 0.0), shoulder(-1.0), tip]), paper, ink, 0.8 * self.pen);
                tip = (-tip.1, tip.0);
            }
        }
        let north = Lettering { size: 19.0 * self.pen, spacing: 0.0, italic: false };
        self.marks.write(north.set("N").around(stamp.place((0.0, -radius))), ink);
    }
}

/// The largest number up to `most` that is 1, 2 or 5 times a power of ten.
fn round_down(most: f64) -> f64 {
    let powers = std::iter::successors(Some(1e-6), |power| Some(power * 10.0));
    let candidates = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
    candidates.take_while(|&candidate| candidate <= most).last().unwrap_or(most)
}

/// A number without the noise in its last digits.
pub(super) fn figure(number: f64) -> String {
    format!("{number:.6}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
