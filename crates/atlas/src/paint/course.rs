//! A line that is measured along its length.

use super::marks::Point;
use crate::field::{length, mix};

#[derive(Clone)]
pub(super) struct Course {
    /// At least two, and no two in a row the same.
    pub points: Vec<Point>,
    distances: Vec<f32>,
}

impl Course {
    /// One that has no length runs level.
    pub fn through(mut points: Vec<Point>) -> Self {
        points.dedup();
        if let [(x, y)] = points[..] {
            points = vec![(x - 0.5, y), (x + 0.5, y)];
        }
        let mut distances = vec![0.0];
        for pair in points.windows(2) {
            distances.push(distances[distances.len() - 1] + length(pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
        }
        Self { points, distances }
    }

    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// Past either end it goes straight on.
    pub fn at(&self, distance: f32) -> Point {
        let next = self.distances.partition_point(|&along| along < distance).clamp(1, self.points.len() - 1);
        let (from, to) = (self.points[next - 1], self.points[next]);
        let share = (distance - self.distances[next - 1]) / (self.distances[next] - self.distances[next - 1]).max(1e-6);
        (mix(from.0, to.0, share), mix(from.1, to.1, share))
    }

    /// The way that it runs over a stretch of `span`, with a length of 1.
    pub fn heading(&self, distance: f32, span: f32) -> Point {
        let (from, to) = (self.at(distance - span / 2.0), self.at(distance + span / 2.0));
        let apart = length(to.0 - from.0, to.1 - from.1).max(1e-6);
        ((to.0 - from.0) / apart, (to.1 - from.1) / apart)
    }

    /// A gentle arc from left to right, `span` long, that follows the stretch of it around `middle`, moved `aside`.
    pub fn arc_beside(&self, middle: f32, span: f32, aside: f32) -> Self {
        const PIECES: u8 = 16;
        /// How far an arc may bulge, as a share of its length.
        const DEEPEST_BOW: f32 = 0.09;
        let mean = |around: f32| {
            let points = [-0.12, 0.0, 0.12].map(|share| self.at(middle + (around + share) * span));
            (
                points.iter().map(|point| point.0).sum::<f32>() / 3.0,
                points.iter().map(|point| point.1).sum::<f32>() / 3.0,
            )
        };
        let [first, centre, last] = [-0.4, 0.0, 0.4].map(mean);
        let chord = length(last.0 - first.0, last.1 - first.1).max(1e-6) * if last.0 < first.0 { -1.0 } else { 1.0 };
        let along = ((last.0 - first.0) / chord, (last.1 - first.1) / chord);
        let across = (-along.1, along.0);
        let bow = (first.0.midpoint(last.0) - centre.0) * across.0 + (first.1.midpoint(last.1) - centre.1) * across.1;
        let bow = (1.5 * bow).clamp(-DEEPEST_BOW * span, DEEPEST_BOW * span);
        let point = |piece: u8| {
            let share = f32::from(piece) / f32::from(PIECES) - 0.5;
            let (ahead, out) = (share * span, aside + 4.0 * bow * share * share);
            (centre.0 + ahead * along.0 + out * across.0, centre.1 + ahead * along.1 + out * across.1)
        };
        Self::through((0..=PIECES).map(point).collect())
    }
}
