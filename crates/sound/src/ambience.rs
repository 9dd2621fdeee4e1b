//! What is always there: the surf, the pad, and the weather of whatever crises are on.

use crate::key::Key;
use crate::pad::Pad;
use crate::signal::{BLOCK, Filter, Noise, Ramp, Rate, Stereo, add_panned, ears, interval, mix, smoothstep, unit};

/// How long the ambience takes to follow a change in the world.
const MOOD_SECONDS: f32 = 0.8;

/// The state of a world, as far as it can be heard. Each share runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mood {
    /// From hunger to a rich harvest: the pad gains voices and warmth.
    pub plenty: f32,
    /// A dry crackle.
    pub drought: f32,
    /// The pad thins out.
    pub famine: f32,
    /// The pad detunes.
    pub plague: f32,
    /// The surf rises, with wind.
    pub storm: f32,
}

impl Mood {
    fn approach(&mut self, goal: &Self, share: f32) {
        // Snapping at the end lets silent parts cost nothing.
        let ease = |now: f32, goal: f32| {
            if (now - unit(goal)).abs() < 1e-3 { unit(goal) } else { mix(now, unit(goal), share) }
        };
        *self = Self {
            plenty: ease(self.plenty, goal.plenty),
            drought: ease(self.drought, goal.drought),
            famine: ease(self.famine, goal.famine),
            plague: ease(self.plague, goal.plague),
            storm: ease(self.storm, goal.storm),
        };
    }
}

#[derive(Debug)]
pub struct Ambience {
    mood: Mood,
    pad: Pad,
    shores: [Shore; 2],
}

impl Ambience {
    pub fn new(noise: &mut Noise) -> Self {
        let shores = [(-0.8, 0.15), (0.8, 0.6)].map(|(pan, wave)| Shore::new(noise.split(), pan, wave));
        Self { mood: Mood::default(), pad: Pad::new(noise.split()), shores }
    }

    pub fn add_to(&mut self, out: &mut Stereo, rate: Rate, key: Key, mood: &Mood) {
        self.mood.approach(mood, rate.easing(MOOD_SECONDS));
        self.pad.add_to(out, rate, key, &self.mood);
        for shore in &mut self.shores {
            shore.add_to(out, rate, &self.mood);
        }
    }
}

/// The noises on one side of the listener.
#[derive(Debug)]
struct Shore {
    noise: Noise,
    pan: f32,
    /// From 0 to 1 over one wave.
    wave: f32,
    wave_seconds: f32,
    wave_size: f32,
    surf: (Filter, Ramp),
    wind: (Filter, Ramp),
    crackle: (Filter, Ramp),
}

impl Shore {
    const WAVE_SECONDS: (f32, f32) = (6.5, 11.0);
    /// The share of a wave before it breaks.
    const BREAKS_AT: f32 = 0.3;
    /// Each pair is the value between two waves and at the crest.
    const SURF_HERTZ: (f32, f32) = (330.0, 1500.0);
    const SURF_LEVEL: (f32, f32) = (0.045, 0.085);
    const WIND_HERTZ: (f32, f32) = (420.0, 900.0);
    const WIND_LEVEL: f32 = 0.45;
    const CRACKLE_HERTZ: f32 = 3600.0;
    const CRACKLE_LEVEL: f32 = 0.5;
    const CLICKS_A_SECOND: f32 = 26.0;

    fn new(noise: Noise, pan: f32, wave: f32) -> Self {
        let (surf, wind, crackle) = Default::default();
        Self { noise, pan, wave, wave_seconds: Self::WAVE_SECONDS.0, wave_size: 1.0, surf, wind, crackle }
    }

    /// A wave rises quickly and draws back slowly, and no two are alike.
    fn next_height(&mut self, rate: Rate) -> f32 {
        self.wave += rate.block_seconds() / self.wave_seconds;
        if self.wave >= 1.0 {
            self.wave = 0.0;
            self.wave_seconds = self.noise.between(Self::WAVE_SECONDS.0, Self::WAVE_SECONDS.1);
            self.wave_size = self.noise.between(0.55, 1.0);
        }
        let shape = smoothstep((self.wave / Self::BREAKS_AT).min((1.0 - self.wave) / (1.0 - Self::BREAKS_AT)));
        self.wave_size * shape * shape
    }

    fn add_to(&mut self, out: &mut Stereo, rate: Rate, mood: &Mood) {
        let height = self.next_height(rate);
        let at_height = |(trough, crest)| mix(trough, crest, height);
        let noise = &mut self.noise;
        let mut sound = [0.0; BLOCK];

        let (filter, level) = &mut self.surf;
        filter.tune(rate, at_height(Self::SURF_HERTZ), 0.55);
        level.add(&mut sound, at_height(Self::SURF_LEVEL) * (1.0 + mood.storm), || filter.low(noise.sample()));

        let (filter, level) = &mut self.wind;
        filter.tune(rate, at_height(Self::WIND_HERTZ), 7.0);
        level.add(&mut sound, Self::WIND_LEVEL * mood.storm, || filter.band(noise.sample()));

        let (filter, level) = &mut self.crackle;
        filter.tune(rate, Self::CRACKLE_HERTZ * interval(7.0 * noise.sample()), 2.5);
        let chance = Self::CLICKS_A_SECOND * mood.drought / rate.0;
        level.add(&mut sound, Self::CRACKLE_LEVEL * libm::sqrtf(mood.drought), || filter.band(noise.click(chance)));

        add_panned(out, &sound, ears(self.pan));
    }
}
