//! The frame, title, compass and scale bar, each in the emptiest corner left. Lengths here are in pens.

use std::f32::consts::FRAC_1_SQRT_2;

use super::claims::{Area, Claims};
use super::lettering::Lettering;
use super::marks::{Marks, Point, Stamp};
use super::parchment::RED_INK;
use super::{GridShape, Painting, Sheet, Style, grid};
use crate::palette::blend;

const FRAME_WIDTH: f32 = 20.0;
const CORNER_GAP: f32 = 22.0;
/// A sheet with a shorter side than this has no room for anything but the map.
const SMALLEST_FURNISHED: f32 = 150.0;

/// How many pixels of each edge the frame covers.
pub(super) fn margin(sheet: &Sheet<'_>) -> f32 {
    if is_furnished(sheet) { FRAME_WIDTH * sheet.lettering_pen() } else { 0.0 }
}

fn is_furnished(sheet: &Sheet<'_>) -> bool {
    sheet.style == Style::Parchment && sheet.width.min(sheet.height) >= SMALLEST_FURNISHED * sheet.lettering_pen()
}

pub(super) fn draw(sheet: &Sheet<'_>, painting: &Painting, claims: &mut Claims) -> Marks {
    let mut furnisher = Furnisher { sheet, claims, marks: Marks::default(), pen: sheet.lettering_pen() };
    if is_furnished(sheet) {
        furnisher.frame();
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
        let areas = corners.map(|(right, down)| {
            let centre = (along(right, half_width, sheet.width), along(down, half_height, sheet.height));
            Area::around(centre, half_width, half_height)
        });
        let area =
            areas.into_iter().filter(|&area| self.claims.is_free(area)).min_by_key(|area| area.land_under(sheet))?;
        self.claims.take(area);
        Some(Stamp { at: area.centre, size: self.pen })
    }

    /// A bare margin, and a chequered band between two rules.
    fn frame(&mut self) {
        const CHEQUER: f32 = 48.0;
        let (sheet, pen, inner) = (self.sheet, self.pen, margin(self.sheet));
        let outer = inner - 5.0 * pen;
        for (length, breadth, upright) in [(sheet.width, sheet.height, false), (sheet.height, sheet.width, true)] {
            let turned = |along: f32, across: f32| if upright { (across, along) } else { (along, across) };
            for (edge, inward) in [(0.0, 1.0), (breadth, -1.0)] {
                let (from, to) = (turned(0.0, edge), turned(length, edge + inward * inner));
                self.marks.fill(Stamp::SHEET.rectangle(from, to), blend(sheet.paper(), sheet.ink(), 0.05), 1.0);
                let (half_width, half_height) = turned(length / 2.0, inner / 2.0);
                self.claims.take(Area::around(
                    turned(length / 2.0, edge + inward * inner / 2.0),
                    half_width,
                    half_height,
                ));
                let count = ((length - 2.0 * inner) / (CHEQUER * pen)) as u32 | 1;
                let stop = |index: u32| inner + (length - 2.0 * inner) * index as f32 / count as f32;
                for index in (0..count).step_by(2) {
                    let (from, to) =
                        (turned(stop(index), edge + inward * outer), turned(stop(index + 1), edge + inward * inner));
                    self.marks.fill(Stamp::SHEET.rectangle(from, to), sheet.ink(), 0.85);
                }
            }
        }
        for (inset, width) in [(inner, 1.0), (outer, 1.0), (outer - 4.5 * pen, 2.2)] {
            let rule = Stamp::SHEET.rectangle((inset, inset), (sheet.width - inset, sheet.height - inset));
            self.marks.stroke(rule, sheet.ink(), 1.0, width * pen);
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
        self.marks.fill(lettering.shape(title, stamp.at), self.sheet.ink(), 1.0);
    }

    fn scale_bar(&mut self, painting: &Painting) {
        const PARTS: u32 = 4;
        const LONGEST: f32 = 280.0;
        let (sheet, size) = (self.sheet, &painting.cell_size);
        let pens_a_unit = f64::from(sheet.scale / self.pen) / size.amount;
        let part = round_down(f64::from(LONGEST.min(0.4 * sheet.width / self.pen)) / pens_a_unit / f64::from(PARTS));
        let part_length = (part * pens_a_unit) as f32;
        let half = part_length * PARTS as f32 / 2.0;
        let across = |shape| {
            format!(
                "{}, {} to a {shape}",
                size.units(),
                figure(f64::from(grid::spacing(sheet, painting)) * size.amount)
            )
        };
        let caption = match painting.grid {
            None => size.units(),
            Some(GridShape::Square) => across("square"),
            Some(GridShape::Hex) => across("hex"),
        };
        let lettering = Lettering { size: 13.0 * self.pen, spacing: 0.04, italic: true };
        let half_width = half.max(lettering.width(&caption) / self.pen / 2.0) + 12.0;
        let Some(stamp) = self.corner(half_width, 26.0, [BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT]) else {
            return;
        };
        let mut write = |text: &str, at| {
            self.marks.stroke(lettering.shape(text, stamp.place(at)), sheet.paper(), 0.5, 3.0 * self.pen);
            self.marks.fill(lettering.shape(text, stamp.place(at)), sheet.ink(), 1.0);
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
        self.marks.fill(north.shape("N", stamp.place((0.0, -radius))), ink, 1.0);
    }
}

/// The largest number up to `most` that is 1, 2 or 5 times a power of ten.
fn round_down(most: f64) -> f64 {
    let powers = std::iter::successors(Some(1e-6), |power| Some(power * 10.0));
    let candidates = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
    candidates.take_while(|&candidate| candidate <= most).last().unwrap_or(most)
}

/// A number without the noise in its last digits.
fn figure(number: f64) -> String {
    format!("{number:.6}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
