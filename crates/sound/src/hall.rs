//! Reverberation: a feedback delay network.
//!
//! Eight delay lines of unrelated lengths feed each other through a reflection, which keeps their energy and scatters
//! it. Each line loses a little on every pass, and more of the high notes, as air does.

use crate::signal::{FLOOR, Rate, Stereo};

const LINE_SECONDS: [f32; 8] = [0.0297, 0.0371, 0.0411, 0.0537, 0.0613, 0.0719, 0.0833, 0.0971];
/// The time in which an echo falls to a thousandth.
pub const DECAY_SECONDS: f32 = 2.4;
const DULL_ABOVE_HERTZ: f32 = 4200.0;
const WET: f32 = 0.09;

#[derive(Debug)]
struct Line {
    samples: Vec<f32>,
    position: usize,
    gain: f32,
    dulled: f32,
}

#[derive(Debug)]
pub struct Hall {
    lines: [Line; LINE_SECONDS.len()],
    dulling: f32,
}

impl Hall {
    pub fn new(rate: Rate) -> Self {
        let line = |seconds: f32| Line {
            samples: vec![0.0; (seconds * rate.0) as usize | 1],
            position: 0,
            gain: libm::powf(0.001, seconds / DECAY_SECONDS),
            dulled: 0.0,
        };
        let dulling = 1.0 - libm::expf(-std::f32::consts::TAU * DULL_ABOVE_HERTZ / rate.0);
        Self { lines: LINE_SECONDS.map(line), dulling }
    }

    /// Even lines belong to the left ear and odd ones to the right.
    pub fn add_echoes(&mut self, block: &mut Stereo) {
        for frame in block {
            let mut echoes = [0.0; 2];
            for (index, line) in self.lines.iter_mut().enumerate() {
                line.dulled += self.dulling * (line.samples[line.position] * line.gain + FLOOR - line.dulled);
                echoes[index % 2] += line.dulled;
            }
            let reflection = (echoes[0] + echoes[1]) * 2.0 / LINE_SECONDS.len() as f32;
            for (index, line) in self.lines.iter_mut().enumerate() {
                line.samples[line.position] = frame[index % 2] + line.dulled - reflection;
                line.position = if line.position == 0 { line.samples.len() - 1 } else { line.position - 1 };
            }
            *frame = [frame[0] + WET * echoes[0], frame[1] + WET * echoes[1]];
        }
    }
}
