//! Turns the time between frames into whole steps, so that the pace is the same at any frame rate.

/// A longer gap between frames is a stall (a hidden window, a sleeping laptop): the world does not race to catch up.
const LONGEST_GAP_SECONDS: f64 = 0.5;
/// Keeps rounding in the clock from holding back a step that is exactly due.
const ROUNDING: f64 = 1e-6;

#[derive(Default)]
pub struct Pacer {
    last_frame: Option<f64>,
    /// The part of a step that has already passed.
    owed: f64,
}

impl Pacer {
    /// How many steps to run in the frame at time `now` (`ui.time()`). While paused, call it with a rate of 0.
    pub fn due(&mut self, now: f64, steps_per_second: f64) -> u32 {
        let gap = self.last_frame.map_or(0.0, |last| (now - last).clamp(0.0, LONGEST_GAP_SECONDS));
        self.last_frame = (steps_per_second > 0.0).then_some(now);
        self.owed += gap * steps_per_second;
        let steps = (self.owed + ROUNDING).floor();
        self.owed -= steps;
        steps as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_600_steps_at_any_frame_rate() {
        for rate in [2, 7, 24, 60, 144, 1000] {
            let mut pacer = Pacer::default();
            let steps: u32 = (0..=10 * rate).map(|frame| pacer.due(f64::from(frame) / f64::from(rate), 60.0)).sum();
            assert_eq!(steps, 600, "at {rate} frames a second");
        }
    }

    #[test]
    fn neither_a_pause_nor_a_stall_is_caught_up() {
        let mut pacer = Pacer::default();
        let frames = [(0.0, 60.0), (0.1, 60.0), (0.2, 0.0), (90.0, 60.0), (90.1, 60.0), (500.0, 60.0)];
        assert_eq!(frames.map(|(now, rate)| pacer.due(now, rate)), [0, 6, 0, 0, 6, 30]);
    }
}
