//! One note or one burst of noise, and the capped set of those that are sounding.

use crate::signal::{BLOCK, Filter, Mono, Noise, Ramp, Rate, Sine, Stereo, add_panned, ears, interval, smoothstep};

/// The most voices that sound at once. Past it, the quietest gives way.
const MAX_VOICES: usize = 64;
/// A voice's decay time is the time that it takes to fall to a thousandth, which is e to this power.
const DECAYED: f32 = -6.9;

/// The overtones of a note: for each, its pitch as a multiple of the note's, its level, and how much faster it dies.
pub type Timbre = [(f32, f32, f32); 4];

#[derive(Clone, Copy, Debug)]
pub enum Source {
    Tone(&'static Timbre),
    /// Noise below the pitch.
    Rumble,
    /// Noise around the pitch, in a band of this sharpness.
    Hiss(f32),
    /// This many clicks a second, each ringing near the pitch.
    Crackle(f32),
}

/// A description of one voice. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    source: Source,
    hertz: f32,
    level: f32,
    start: f32,
    attack: f32,
    hold: f32,
    decay: f32,
    /// Semitones that the pitch moves in all, and the time constant of that move.
    glide: (f32, f32),
    /// Beats a second, and their depth from 0 to 1.
    tremor: (f32, f32),
    pan: f32,
}

impl Note {
    /// A note that starts at once, without a click, and dies away over `decay`.
    pub fn new(source: Source, hertz: f32, level: f32, decay: f32) -> Self {
        let (glide, tremor) = ((0.0, 1.0), (0.0, 0.0));
        Self { source, hertz, level, start: 0.0, attack: 0.005, hold: 0.0, decay, glide, tremor, pan: 0.0 }
    }

    pub fn after(self, delay: f32) -> Self {
        Self { start: self.start + delay, ..self }
    }

    pub fn swell(self, attack: f32, hold: f32) -> Self {
        Self { attack, hold, ..self }
    }

    pub fn glide(self, semitones: f32, seconds: f32) -> Self {
        Self { glide: (semitones, seconds), ..self }
    }

    pub fn tremor(self, hertz: f32, depth: f32) -> Self {
        Self { tremor: (hertz, depth), ..self }
    }

    /// Moves the note to the left (negative) or right of where it is.
    pub fn shift(self, pan: f32) -> Self {
        Self { pan: self.pan + pan, ..self }
    }

    fn length(&self) -> f32 {
        self.attack + self.hold + self.decay
    }

    /// How far the decay has come at this age, as a power of e.
    fn fall(&self, age: f32) -> f32 {
        DECAYED * (age - self.attack - self.hold).max(0.0) / self.decay
    }

    /// The level at this age, apart from the decay.
    fn rise(&self, age: f32) -> f32 {
        let (hertz, depth) = self.tremor;
        let trough = libm::sinf(std::f32::consts::PI * hertz * age);
        self.level * smoothstep(age / self.attack) * (1.0 - depth * trough * trough)
    }

    fn pitch(&self, age: f32) -> f32 {
        let (semitones, seconds) = self.glide;
        self.hertz * interval(semitones * (1.0 - libm::expf(-age / seconds)))
    }
}

#[derive(Debug)]
struct Voice {
    note: Note,
    /// Negative until the note starts.
    age: f32,
    overtones: [Sine; 4],
    noise: Noise,
    filter: Filter,
    noise_level: Ramp,
}

impl Voice {
    fn is_over(&self) -> bool {
        self.age >= self.note.length()
    }

    fn loudness(&self) -> f32 {
        self.note.level * libm::expf(self.note.fall(self.age))
    }

    fn add_to(&mut self, out: &mut Stereo, rate: Rate) {
        self.age += rate.block_seconds();
        if self.age <= 0.0 {
            return;
        }
        let mut sound = [0.0; BLOCK];
        let level = if self.is_over() { 0.0 } else { self.note.rise(self.age) };
        self.add_source(&mut sound, rate, self.note.pitch(self.age), level, self.note.fall(self.age));
        add_panned(out, &sound, ears(self.note.pan));
    }

    fn add_source(&mut self, out: &mut Mono, rate: Rate, hertz: f32, level: f32, fall: f32) {
        const FLAT: f32 = 0.7;
        const CLICK_RING: f32 = 3.0;
        let Self { noise, filter, noise_level, .. } = self;
        // A filter passes noise in proportion to its width: make up for that, so that `level` means the same for all.
        let filtered = |sharpness: f32| level * libm::expf(fall) * libm::sqrtf(sharpness * rate.0 / hertz / 2.0);
        match self.note.source {
            Source::Tone(timbre) => {
                for (sine, &(multiple, share, haste)) in self.overtones.iter_mut().zip(timbre) {
                    let gain = if fall * haste > 2.0 * DECAYED { share * libm::expf(fall * haste) } else { 0.0 };
                    sine.add(out, rate, hertz * multiple, level * gain);
                }
            }
            Source::Rumble => {
                filter.tune(rate, hertz, FLAT);
                noise_level.add(out, filtered(1.0), || filter.low(noise.sample()));
            }
            Source::Hiss(sharpness) => {
                filter.tune(rate, hertz, sharpness);
                noise_level.add(out, filtered(sharpness), || filter.band(noise.sample()));
            }
            Source::Crackle(clicks) => {
                let ring = hertz * interval(6.0 * noise.sample());
                filter.tune(rate, ring, CLICK_RING);
                let peak = level * libm::expf(fall) * CLICK_RING * rate.0 / (std::f32::consts::TAU * hertz);
                noise_level.add(out, peak, || filter.band(noise.click(clicks / rate.0)));
            }
        }
    }
}

#[derive(Debug)]
pub struct Voices {
    sounding: Vec<Voice>,
    /// Voices that gave way, kept for the one block in which they fade.
    leaving: Vec<Voice>,
    noise: Noise,
}

impl Voices {
    pub fn new(noise: Noise) -> Self {
        Self { sounding: Vec::with_capacity(MAX_VOICES), leaving: Vec::new(), noise }
    }

    pub fn is_empty(&self) -> bool {
        self.sounding.is_empty()
    }

    pub fn start(&mut self, note: Note) {
        if self.sounding.len() == MAX_VOICES && !self.make_room_for(note.level) {
            return;
        }
        let (overtones, filter, noise_level) = Default::default();
        let noise = self.noise.split();
        self.sounding.push(Voice { note, age: -note.start, overtones, noise, filter, noise_level });
    }

    fn make_room_for(&mut self, level: f32) -> bool {
        let loudness = self.sounding.iter().map(Voice::loudness).enumerate();
        let quietest = loudness.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, loudness)| loudness < level);
        let Some((index, _)) = quietest else { return false };
        let mut voice = self.sounding.remove(index);
        if voice.age > 0.0 {
            voice.note.level = 0.0;
            self.leaving.push(voice);
        }
        true
    }

    pub fn add_to(&mut self, out: &mut Stereo, rate: Rate) {
        for voice in self.sounding.iter_mut().chain(&mut self.leaving) {
            voice.add_to(out, rate);
        }
        self.leaving.clear();
        self.sounding.retain(|voice| !voice.is_over());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_cap_the_quietest_voices_give_way() {
        let mut voices = Voices::new(Noise::new(0));
        for step in 0..1000 {
            voices.start(Note::new(Source::Rumble, 100.0, (step * 7 % 1000) as f32, 1.0));
        }
        assert_eq!(voices.sounding.len(), MAX_VOICES);
        assert!(voices.sounding.iter().all(|voice| voice.note.level >= (1000 - MAX_VOICES) as f32));
    }
}
