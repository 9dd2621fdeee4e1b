//! How many pixels the ground is painted with. Its shaders are nearly all of the GPU's work, so a weak GPU keeps its
//! pace by painting fewer. Names, buildings and panels always get every pixel.

use serde::{Deserialize, Serialize};

/// Painted pixels for each of the screen's, along a side. Each step halves the work.
const STEPS: [f32; 5] = [1.0, 0.7, 0.5, 0.35, 0.25];
/// Below this many pixels for each point, the map is too blurred to read.
const FEWEST_FOR_A_POINT: f32 = 0.5;
/// A phone that saves its battery draws 30 frames a second whatever it is given, which must not count as slow.
const SLOW_FRAME: f32 = 1.0 / 26.0;
/// Frames are judged by their median, once there are this many and they have taken this long.
const FEWEST_FRAMES: usize = 5;
const FEWEST_SECONDS: f32 = 0.75;
/// Frames that keep this share of their time with the fewest pixels are slow for another reason.
const NO_GAIN: f32 = 0.85;
/// Seconds before a choice is tried against another. They double with each step down, so that the picture comes to rest.
const FIRST_PATIENCE: f32 = 10.0;

/// The user's choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    Full,
    Light,
    /// Full while frames keep their pace, and lighter where they do not.
    #[default]
    #[serde(other)]
    Automatic,
}

impl Detail {
    pub const ALL: [Self; 3] = [Self::Automatic, Self::Full, Self::Light];

    pub fn label(self) -> &'static str {
        match self {
            Self::Automatic => "Automatic",
            Self::Full => "Full",
            Self::Light => "Light",
        }
    }
}

/// Finds the finest picture that keeps its pace, from the times between frames.
pub struct Governor {
    step: usize,
    frames: Vec<f32>,
    /// What a frame took when the picture was last full.
    full_frame: f32,
    /// Seconds since the step changed.
    age: f32,
    patience: f32,
    /// Fewer pixels were tried, and did not help.
    is_in_vain: bool,
}

impl Default for Governor {
    fn default() -> Self {
        Self { step: 0, frames: Vec::new(), full_frame: 0.0, age: 0.0, patience: FIRST_PATIENCE, is_in_vain: false }
    }
}

impl Governor {
    /// Painted pixels for each of the screen's, along a side.
    pub fn scale(&self, detail: Detail, pixels_per_point: f32) -> f32 {
        match detail {
            Detail::Full => 1.0,
            Detail::Light => pixels_per_point.recip().min(0.5),
            Detail::Automatic => STEPS[self.step.min(last_step(pixels_per_point))],
        }
    }

    /// Takes the time between two frames, of which the first asked for the second.
    pub fn observe(&mut self, seconds: f32, pixels_per_point: f32) {
        self.frames.push(seconds);
        if self.frames.len() < FEWEST_FRAMES || self.frames.iter().sum::<f32>() < FEWEST_SECONDS {
            return;
        }
        self.frames.sort_by(f32::total_cmp);
        let median = self.frames[self.frames.len() / 2];
        self.age += median * self.frames.len() as f32;
        self.frames.clear();
        self.judge(median, last_step(pixels_per_point));
    }

    fn judge(&mut self, frame: f32, last_step: usize) {
        let has_waited = self.age > self.patience;
        if self.step == 0 {
            self.full_frame = frame;
        }
        if frame <= SLOW_FRAME {
            if self.step > 0 && has_waited {
                self.go_to(self.step - 1);
            }
        } else if self.step < last_step {
            if !self.is_in_vain || has_waited {
                let halvings = (frame / SLOW_FRAME).log2().ceil() as usize;
                self.patience *= 2.0;
                self.go_to(last_step.min(self.step + halvings));
            }
        } else if frame > NO_GAIN * self.full_frame && self.age < FIRST_PATIENCE {
            self.go_to(0);
            self.is_in_vain = true;
        }
    }

    fn go_to(&mut self, step: usize) {
        (self.step, self.age, self.is_in_vain) = (step, 0.0, false);
    }
}

fn last_step(pixels_per_point: f32) -> usize {
    STEPS.iter().rposition(|scale| scale * pixels_per_point >= FEWEST_FOR_A_POINT).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays for so many seconds on a 60 Hz screen at 3×. `cost` gives a frame's seconds from the time and the share of
    /// pixels. Returns each frame's time and scale.
    fn play(seconds: f32, cost: impl Fn(f32, f32) -> f32) -> Vec<(f32, f32)> {
        let (mut governor, mut now, mut frames) = (Governor::default(), 0.0, Vec::new());
        while now < seconds {
            let scale = governor.scale(Detail::Automatic, 3.0);
            let frame = (cost(now, scale * scale) * 60.0).ceil() / 60.0;
            governor.observe(frame, 3.0);
            now += frame;
            frames.push((frame, scale));
        }
        frames
    }

    fn seconds_where(frames: &[(f32, f32)], holds: impl Fn(f32, f32) -> bool) -> f32 {
        frames.iter().filter(|(frame, scale)| holds(*frame, *scale)).map(|(frame, _)| frame).sum()
    }

    #[test]
    fn a_weak_gpu_soon_keeps_its_pace_with_no_fewer_pixels_than_it_must() {
        for (full_frame, finest) in [(0.05, 0.7), (0.1, 0.5), (0.2, 0.35), (0.4, 0.25)] {
            let frames = play(600.0, |_, share| 0.004 + full_frame * share);
            assert!(seconds_where(&frames, |frame, _| frame > 0.04) < 8.0, "{full_frame}");
            assert!(seconds_where(&frames, |_, scale| scale == finest) > 570.0, "{full_frame}");
        }
    }

    #[test]
    fn neither_a_limit_of_30_frames_nor_a_stall_costs_a_pixel() {
        let limited = play(60.0, |_, _| 0.033);
        let stalling = play(60.0, |now, _| if now % 5.0 < 0.02 { 2.0 } else { 0.01 });
        assert!(limited.iter().chain(&stalling).all(|(_, scale)| *scale == 1.0));
    }

    #[test]
    fn a_slow_processor_keeps_the_full_picture() {
        assert!(seconds_where(&play(600.0, |_, _| 0.06), |_, scale| scale < 1.0) < 15.0);
    }

    #[test]
    fn the_full_picture_returns_when_the_load_has_passed() {
        let frames = play(120.0, |now, share| if now < 10.0 { 0.1 * share } else { 0.01 });
        assert!(frames.iter().any(|(_, scale)| *scale < 1.0));
        assert_eq!(frames.last().unwrap().1, 1.0);
    }
}
