//! The signal's path: voices and ambience, each at its volume, into the hall, and through the limiter.

use std::mem::{Discriminant, discriminant};

use crate::ambience::{Ambience, Mood};
use crate::cue::Cue;
use crate::hall::{self, Hall};
use crate::key::Key;
use crate::limiter::Limiter;
use crate::signal::{BLOCK, Noise, Ramp, Rate, SILENCE, Stereo, unit};
use crate::voice::Voices;

/// The sample rates that the sounds are made for; others are brought into this range.
const SAMPLE_RATES: (u32, u32) = (8_000, 384_000);
/// The time in which the ambience comes or goes, and that in which a volume follows its slider.
const FADE_SECONDS: f32 = 1.2;
const VOLUME_SECONDS: f32 = 0.05;
/// Even what is at the very edge is heard a little in the other ear.
const WIDEST_PAN: f32 = 0.7;

/// How loud things are, each from 0 to 1, as on a slider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// Everything.
    pub master: f32,
    /// The sounds of events.
    pub effects: f32,
    /// The surf, the pad and the weather.
    pub ambience: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, ambience: 1.0 }
    }
}

/// What a [`Synth`] can be told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Message {
    /// Play a sound, somewhere from -1 (left) to 1 (right).
    Play(Cue, f32),
    /// Let the ambience follow this mood, or fade away.
    Mood(Option<Mood>),
    /// Play in the key of this seed.
    Key(u64),
    /// Set the volumes.
    Volumes(Volumes),
}

/// Messages in, stereo samples out. The same messages at the same frames give the same samples on every machine.
#[derive(Debug)]
pub struct Synth {
    rate: Rate,
    key: Key,
    volumes: Volumes,
    chance: Noise,
    voices: Voices,
    effects_gain: Ramp,
    /// The kinds of cue that were just played, and the seconds until each may be again.
    resting: Vec<(Discriminant<Cue>, f32)>,
    ambience: Ambience,
    ambience_gain: Ramp,
    mood: Mood,
    wants_ambience: bool,
    /// From 0 to 1 while the ambience fades in.
    presence: f32,
    hall: Hall,
    limiter: Limiter,
    quiet_seconds: f32,
    block: Stereo,
    /// How many frames of `block` have been handed out.
    taken: usize,
}

impl Synth {
    /// A synthesiser that is silent until it is told something.
    pub fn new(sample_rate: u32) -> Self {
        let rate = Rate(sample_rate.clamp(SAMPLE_RATES.0, SAMPLE_RATES.1) as f32);
        let mut chance = Noise::new(0);
        Self {
            rate,
            key: Key::of_seed(0),
            volumes: Volumes::default(),
            voices: Voices::new(chance.split()),
            effects_gain: Ramp::at(1.0),
            resting: Vec::new(),
            ambience: Ambience::new(&mut chance),
            ambience_gain: Ramp::default(),
            mood: Mood::default(),
            wants_ambience: false,
            presence: 0.0,
            chance,
            hall: Hall::new(rate),
            limiter: Limiter::new(rate),
            quiet_seconds: f32::INFINITY,
            block: SILENCE,
            taken: BLOCK,
        }
    }

    /// Acts on a message, within a few milliseconds of sound.
    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Play(cue, pan) => self.play(cue, pan),
            Message::Mood(mood) => (self.wants_ambience, self.mood) = (mood.is_some(), mood.unwrap_or(self.mood)),
            Message::Key(seed) => self.key = Key::of_seed(seed),
            Message::Volumes(volumes) => self.volumes = volumes,
        }
        if self.is_silent() {
            self.effects_gain = Ramp::at(self.gain(self.volumes.effects));
        }
    }

    /// Whether the last echo has died and nothing is due, so that an output may sleep until the next message.
    pub fn is_silent(&self) -> bool {
        self.quiet_seconds > 2.0 * hall::DECAY_SECONDS && !self.is_sounding()
    }

    /// Fills `frames` with the next sound, left and right. No sample reaches full scale.
    pub fn render(&mut self, mut frames: &mut [[f32; 2]]) {
        while !frames.is_empty() {
            if self.taken == BLOCK {
                (self.block, self.taken) = (self.next_block(), 0);
            }
            let (now, later) = frames.split_at_mut(frames.len().min(BLOCK - self.taken));
            now.copy_from_slice(&self.block[self.taken..][..now.len()]);
            self.taken += now.len();
            frames = later;
        }
    }

    fn play(&mut self, cue: Cue, pan: f32) {
        let kind = discriminant(&cue);
        if self.gain(self.volumes.effects) == 0.0 || self.resting.iter().any(|(resting, _)| *resting == kind) {
            return;
        }
        if cue.rest_seconds() > 0.0 {
            self.resting.push((kind, cue.rest_seconds()));
        }
        let pan = if pan.is_nan() { 0.0 } else { WIDEST_PAN * pan.clamp(-1.0, 1.0) };
        for note in cue.notes(self.key, &mut self.chance) {
            self.voices.start(note.shift(pan));
        }
    }

    /// Sliders are squared, which is nearer to how loudness is heard.
    fn gain(&self, volume: f32) -> f32 {
        let both = unit(self.volumes.master) * unit(volume);
        both * both
    }

    fn has_ambience(&self) -> bool {
        let is_due = self.wants_ambience && self.gain(self.volumes.ambience) > 0.0;
        is_due || self.ambience_gain.value() > 0.0
    }

    fn is_sounding(&self) -> bool {
        self.has_ambience() || !self.voices.is_empty()
    }

    fn next_block(&mut self) -> Stereo {
        let seconds = self.rate.block_seconds();
        self.resting.iter_mut().for_each(|(_, left)| *left -= seconds);
        self.resting.retain(|(_, left)| *left > 0.0);
        if self.is_silent() {
            return SILENCE;
        }
        self.quiet_seconds = if self.is_sounding() { 0.0 } else { self.quiet_seconds + seconds };

        let mut block = SILENCE;
        self.voices.add_to(&mut block, self.rate);
        self.effects_gain.scale(&mut block, self.follow(self.effects_gain, self.gain(self.volumes.effects)));
        if self.has_ambience() {
            let ambience = self.next_ambience();
            block.as_flattened_mut().iter_mut().zip(ambience.as_flattened()).for_each(|(sum, more)| *sum += more);
        }
        self.hall.add_echoes(&mut block);
        self.limiter.pass(&mut block);
        block
    }

    fn next_ambience(&mut self) -> Stereo {
        let fade = self.rate.block_seconds() / FADE_SECONDS;
        self.presence = unit(self.presence + if self.wants_ambience { fade } else { -fade });
        let gain = self.presence * self.presence * self.gain(self.volumes.ambience);
        let mut block = SILENCE;
        self.ambience.add_to(&mut block, self.rate, self.key, &self.mood);
        self.ambience_gain.scale(&mut block, self.follow(self.ambience_gain, gain));
        block
    }

    /// The next value of a gain on its way to `goal`.
    fn follow(&self, gain: Ramp, goal: f32) -> f32 {
        let most = self.rate.block_seconds() / VOLUME_SECONDS;
        goal.clamp(gain.value() - most, gain.value() + most)
    }
}

/// A sample as the 16 bits that files and sound servers take.
pub fn to_pcm(sample: f32) -> i16 {
    (sample * f32::from(i16::MAX)) as i16
}
