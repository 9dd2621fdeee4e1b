//! Measurements of rendered sound.

use std::f32::consts::PI;
use std::ops::Range;

use terra_sound::{Message, Mood, Synth};

pub const RATE: usize = 44_100;
const WINDOW: usize = 8192;
const BIN_HERTZ: f32 = RATE as f32 / WINDOW as f32;

#[derive(Clone, PartialEq)]
pub struct Sound(pub Vec<[f32; 2]>);

pub fn synth(messages: &[Message]) -> Synth {
    let mut synth = Synth::new(RATE as u32);
    messages.iter().for_each(|&message| synth.receive(message));
    synth
}

pub fn mood(change: impl FnOnce(&mut Mood)) -> Message {
    let mut mood = Mood::default();
    mood.plenty = 1.0;
    change(&mut mood);
    Message::Mood(Some(mood))
}

pub fn decibels(ratio_of_energies: f32) -> f32 {
    10.0 * ratio_of_energies.log10()
}

fn frame_at(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

impl Sound {
    pub fn next(synth: &mut Synth, seconds: f32) -> Self {
        let mut frames = vec![[0.0; 2]; frame_at(seconds)];
        synth.render(&mut frames);
        Self(frames)
    }

    pub fn of(messages: &[Message], seconds: f32) -> Self {
        Self::next(&mut synth(messages), seconds)
    }

    pub fn part(&self, seconds: Range<f32>) -> Self {
        Self(self.0[frame_at(seconds.start)..frame_at(seconds.end)].to_vec())
    }

    pub fn peak(&self) -> f32 {
        self.0.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// The mean square of the left and of the right channel.
    pub fn sides(&self) -> [f32; 2] {
        [0, 1].map(|side| self.0.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / self.0.len() as f32)
    }

    pub fn energy(&self) -> f32 {
        self.sides().iter().sum()
    }

    /// A spectrum for about every tenth of a second.
    pub fn spectra(&self) -> Vec<Spectrum> {
        self.0.windows(WINDOW).step_by(WINDOW / 2).map(Spectrum::of).collect()
    }

    pub fn spectrum(&self) -> Spectrum {
        let add = |a: Spectrum, b: Spectrum| Spectrum(a.0.iter().zip(&b.0).map(|(a, b)| a + b).collect());
        self.spectra().into_iter().reduce(add).unwrap()
    }
}

/// The energy at each frequency.
pub struct Spectrum(Vec<f32>);

impl Spectrum {
    fn of(frames: &[[f32; 2]]) -> Self {
        let hann = |index: usize| (PI * index as f32 / WINDOW as f32).sin().powi(2);
        let mut samples: [f32; WINDOW] =
            std::array::from_fn(|index| (frames[index][0] + frames[index][1]) * hann(index));
        Self(microfft::real::rfft_8192(&mut samples).iter().map(|bin| bin.norm_sqr()).collect())
    }

    pub fn energy(&self, hertz: Range<f32>) -> f32 {
        self.0[(hertz.start / BIN_HERTZ).round() as usize..(hertz.end / BIN_HERTZ).round() as usize].iter().sum()
    }

    /// The energy in each third of an octave from 63 Hz to 16 kHz: about what the ear tells apart.
    pub fn bands(&self) -> impl Iterator<Item = f32> {
        let edge = |band: i32| 62.5 * (band as f32 / 3.0).exp2();
        (0..24).map(move |band| self.energy(edge(band)..edge(band + 1)))
    }

    /// The loudest frequency.
    pub fn pitch(&self) -> f32 {
        let loudest = (1..self.0.len() - 1).max_by(|&a, &b| self.0[a].total_cmp(&self.0[b])).unwrap();
        self.refine(loudest)
    }

    /// The frequencies that stand out, down to `depth` decibels under the loudest, from low to high.
    pub fn tones(&self, depth: f32) -> Vec<f32> {
        let loudest = self.0.iter().copied().fold(0.0, f32::max);
        let is_tone = |&bin: &usize| {
            self.0[bin - 2..=bin + 2].iter().all(|&near| near <= self.0[bin]) && decibels(loudest / self.0[bin]) < depth
        };
        (2..self.0.len() - 2).filter(is_tone).map(|bin| self.refine(bin)).collect()
    }

    /// The top of a parabola through a bin and its neighbours.
    fn refine(&self, bin: usize) -> f32 {
        let [below, at, above] = [bin - 1, bin, bin + 1].map(|bin| self.0[bin].ln());
        (bin as f32 + 0.5 * (below - above) / (below - 2.0 * at + above)) * BIN_HERTZ
    }
}

/// How far a frequency lies from the nearest key of a piano, in semitones, and that key's place in the octave.
pub fn on_piano(hertz: f32) -> (f32, i32) {
    let semitones = 12.0 * (hertz / 440.0).log2();
    ((semitones - semitones.round()).abs(), (semitones.round() as i32).rem_euclid(12))
}
