//! A rough drawing of a world in broad strokes, and a pen that wanders by chance.
#![expect(clippy::float_arithmetic, reason = "these operations give the same bits on every machine")]

use crate::support::field::{from_segment, length, mix};
use crate::support::noise::chance;

/// The sheet is this wide and 1 tall, and is stretched to the map.
pub(super) const WIDTH: f32 = 16.0 / 9.0;
pub(super) const CENTRE: Place = (WIDTH / 2.0, 0.5);
/// No place counts as farther than this from a coast.
pub(super) const FAR: f32 = 0.12;

pub(super) type Place = (f32, f32);

/// A place that a stroke passes, and how far it reaches to each side there.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub at: Place,
    pub reach: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    Land,
    Sea,
    Range,
    Upland,
    /// Shallow water within a closed stroke.
    Lagoon,
}

pub(super) struct Stroke {
    pub ink: Ink,
    pub knots: Vec<Knot>,
}

impl Stroke {
    /// Each straight part. A stroke of one knot is a dot.
    pub fn parts(&self) -> impl Iterator<Item = [Knot; 2]> {
        let last = self.knots.len() - 1;
        (0..last.max(1)).map(move |index| [self.knots[index], self.knots[(index + 1).min(last)]])
    }

    /// How far inside a closed stroke a place is; negative outside.
    pub fn enclosure(&self, (x, y): Place) -> f32 {
        let is_crossed_to_the_right = |[Knot { at: from, .. }, Knot { at: to, .. }]: &[Knot; 2]| {
            (from.1 > y) != (to.1 > y) && x < mix(from.0, to.0, (y - from.1) / (to.1 - from.1))
        };
        let distance = self.parts().map(|[from, to]| from_segment((x, y), from.at, to.at).0).fold(f32::MAX, f32::min);
        if self.parts().filter(is_crossed_to_the_right).count() % 2 == 1 { distance } else { -distance }
    }
}

/// How far inside a part of a stroke a place is, and the stroke's reach there.
pub(super) fn depth_in([from, to]: [Knot; 2], place: Place) -> (f32, f32) {
    let (distance, along) = from_segment(place, from.at, to.at);
    let reach = mix(from.reach, to.reach, along);
    (reach - distance, reach)
}

/// Later strokes cover earlier ones.
#[derive(Default)]
pub(super) struct Sketch(pub Vec<Stroke>);

impl Sketch {
    pub fn add(&mut self, ink: Ink, knots: Vec<Knot>) {
        self.0.push(Stroke { ink, knots });
    }

    pub fn dot(&mut self, ink: Ink, at: Place, reach: f32) {
        self.add(ink, vec![Knot { at, reach }]);
    }

    /// The least and the most of its land, along one axis.
    fn span(&self, along: fn(Place) -> f32) -> (f32, f32) {
        let knots = self.0.iter().filter(|stroke| stroke.ink == Ink::Land).flat_map(|stroke| &stroke.knots);
        let ends = knots.map(|knot| (along(knot.at) - knot.reach, along(knot.at) + knot.reach));
        ends.fold((f32::MAX, f32::MIN), |span, ends| (span.0.min(ends.0), span.1.max(ends.1)))
    }

    /// From the top of its land to the bottom.
    pub fn height(&self) -> f32 {
        let (top, bottom) = self.span(|at| at.1);
        bottom - top
    }

    /// Adds another, scaled and moved so that its land fills a box with this middle and these sides.
    pub fn place(&mut self, mut other: Self, middle: Place, sides: (f32, f32)) {
        const MOST_STRETCH: f32 = 1.35;
        let ((left, right), (top, bottom)) = (other.span(|at| at.0), other.span(|at| at.1));
        let (across, down) = (sides.0 / (right - left), sides.1 / (bottom - top));
        let (across, down) = (across.min(MOST_STRETCH * down), down.min(MOST_STRETCH * across));
        for knot in other.0.iter_mut().flat_map(|stroke| &mut stroke.knots) {
            let (x, y) = (knot.at.0 - left.midpoint(right), knot.at.1 - top.midpoint(bottom));
            *knot = Knot { at: (middle.0 + x * across, middle.1 + y * down), reach: knot.reach * across.min(down) };
        }
        self.0.append(&mut other.0);
    }

    /// Land for sea and sea for land, without its high ground.
    pub fn inverted(mut self) -> Self {
        self.0.retain(|stroke| matches!(stroke.ink, Ink::Land | Ink::Sea));
        self.0.iter_mut().for_each(|stroke| stroke.ink = if stroke.ink == Ink::Land { Ink::Sea } else { Ink::Land });
        self
    }
}

/// A direction, of length 1.
#[derive(Clone, Copy)]
pub(super) struct Way(pub f32, pub f32);

impl Way {
    pub fn between(from: Place, to: Place) -> Self {
        let distance = length(to.0 - from.0, to.1 - from.1);
        if distance > 0.0 { Self((to.0 - from.0) / distance, (to.1 - from.1) / distance) } else { Self(1.0, 0.0) }
    }

    /// Turned clockwise. `bend` is the tangent of half the angle: 1 is a right angle.
    pub fn turned(self, bend: f32) -> Self {
        let (cosine, sine) = ((1.0 - bend * bend) / (1.0 + bend * bend), 2.0 * bend / (1.0 + bend * bend));
        Self(self.0 * cosine - self.1 * sine, self.0 * sine + self.1 * cosine)
    }

    pub fn back(self) -> Self {
        Self(-self.0, -self.1)
    }

    pub fn beyond(self, place: Place, distance: f32) -> Place {
        (place.0 + self.0 * distance, place.1 + self.1 * distance)
    }
}

pub(super) struct Pen {
    seed: u32,
    draws: i32,
}

impl Pen {
    pub fn new(seed: u32) -> Self {
        Self { seed, draws: 0 }
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        self.draws += 1;
        mix(least, most, chance(self.seed, self.draws, 0))
    }

    /// From `least` to `most`, both included.
    pub fn count(&mut self, least: usize, most: usize) -> usize {
        (self.between(least as f32, most as f32 + 1.0) as usize).min(most)
    }

    pub fn happens(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    /// 1 or -1.
    pub fn side(&mut self) -> f32 {
        if self.happens(0.5) { 1.0 } else { -1.0 }
    }

    pub fn way(&mut self) -> Way {
        let bend = self.between(-1.0, 1.0);
        Way(1.0, 0.0).turned(bend).turned(bend)
    }

    /// A stroke that curves to one side and wavers, by about `bend` at each step. Its reach goes from one to the other.
    pub fn wander(&mut self, from: Place, mut way: Way, distance: f32, reaches: (f32, f32), bend: f32) -> Vec<Knot> {
        const STEPS: usize = 6;
        let (mut at, curve) = (from, self.between(-bend, bend) * 0.6);
        let knot = |step: usize| {
            let reach = mix(reaches.0, reaches.1, step as f32 / STEPS as f32) * self.between(0.7, 1.3);
            let knot = Knot { at, reach };
            way = way.turned(curve + self.between(-bend, bend));
            at = way.beyond(at, distance / STEPS as f32);
            knot
        };
        (0..=STEPS).map(knot).collect()
    }

    /// Some knot of a stroke of two or more, and the way that the stroke goes there.
    pub fn along(&mut self, knots: &[Knot]) -> (Knot, Way) {
        let (index, share) = (self.count(0, knots.len() - 2), self.between(0.0, 1.0));
        let (from, to) = (knots[index], knots[index + 1]);
        let at = (mix(from.at.0, to.at.0, share), mix(from.at.1, to.at.1, share));
        (Knot { at, reach: mix(from.reach, to.reach, share) }, Way::between(from.at, to.at))
    }
}
