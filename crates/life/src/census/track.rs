//! Where a periodic thing will be: a box that moves steadily, and holds it in every generation.

use crate::Rect;
use crate::analysis::{Shift, greatest_common_divisor};

/// Rounding must never hide a meeting.
const SLACK: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Track {
    pub period: u64,
    pub shift: Shift,
    /// The first and the last column and row, at time 0.
    low: [f64; 2],
    high: [f64; 2],
}

impl Track {
    /// One that holds nothing yet.
    pub(super) fn new(period: u64, shift: Shift) -> Self {
        Self { period, shift, low: [f64::MAX; 2], high: [f64::MIN; 2] }
    }

    /// Widens it to hold `area` at a time.
    pub(super) fn cover(&mut self, area: Rect, time: u64) {
        let spans = [(area.x, area.width), (area.y, area.height)];
        for (axis, (first, length)) in spans.into_iter().enumerate() {
            let first = first as f64 - self.velocity()[axis] * time as f64;
            self.low[axis] = self.low[axis].min(first);
            self.high[axis] = self.high[axis].max(first + length as f64 - 1.0);
        }
    }

    /// Widens it to hold another of the same velocity.
    pub(super) fn include(&mut self, other: &Self) {
        self.low = [0, 1].map(|axis| self.low[axis].min(other.low[axis]));
        self.high = [0, 1].map(|axis| self.high[axis].max(other.high[axis]));
    }

    pub(super) fn moved(self, (right, down): Shift) -> Self {
        let by = |[x, y]: [f64; 2]| [x + right as f64, y + down as f64];
        Self { low: by(self.low), high: by(self.high), ..self }
    }

    /// The same, with its time counted from so much later.
    pub(super) fn later(self, time: f64) -> Self {
        let by = |place: [f64; 2]| [0, 1].map(|axis| place[axis] + self.velocity()[axis] * time);
        Self { low: by(self.low), high: by(self.high), ..self }
    }

    fn velocity(&self) -> [f64; 2] {
        [self.shift.0, self.shift.1].map(|distance| distance as f64 / self.period as f64)
    }

    /// Its shift and period in lowest terms, which things of one velocity share.
    pub(super) fn heading(&self) -> (Shift, u64) {
        let (right, down) = self.shift;
        let common = [right, down].map(i64::unsigned_abs).into_iter().fold(self.period, greatest_common_divisor);
        ((right / common as i64, down / common as i64), self.period / common)
    }

    /// The cells of the box at a time, which may be before 0.
    pub(super) fn area_at(&self, time: f64) -> Rect {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let travelled = self.velocity()[axis] * time;
            let first = (self.low[axis] + travelled - SLACK).ceil();
            let last = (self.high[axis] + travelled + SLACK).floor();
            (first as i64, (last - first + 1.0) as u64)
        });
        Rect::new(x, y, width, height)
    }

    /// The time at which the two are last within `distance` of each other, unless they never are from time 0 on.
    pub(super) fn parting(&self, other: &Self, distance: i64) -> Option<f64> {
        let (mut start, mut end) = (0.0_f64, f64::MAX);
        for axis in 0..2 {
            // They are near while this one has gained between so much and so much on the other.
            let least = other.low[axis] - self.high[axis] - distance as f64 - SLACK;
            let most = other.high[axis] - self.low[axis] + distance as f64 + SLACK;
            let gain = self.velocity()[axis] - other.velocity()[axis];
            if gain != 0.0 {
                start = start.max((least / gain).min(most / gain));
                end = end.min((least / gain).max(most / gain));
            } else if least > 0.0 || most < 0.0 {
                return None;
            }
        }
        (start <= end).then_some(end)
    }
}
