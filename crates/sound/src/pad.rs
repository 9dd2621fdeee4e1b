//! The quiet chord under everything, which tells how the people fare.
//!
//! Each singer swells and fades in a time of its own and takes a new note of the scale while it is silent. The times
//! share no factor, so the chord keeps turning and does not come round again within a game.

use crate::ambience::Mood;
use crate::key::Key;
use crate::signal::{BLOCK, Noise, Rate, Sine, Stereo, add_panned, ears, interval, mix, smoothstep, unit};

const LEVEL: f32 = 0.021;
/// How far apart a singer's two sines lie, in semitones: a slow shimmer in health, and sour in a plague.
const SPREAD: (f32, f32) = (0.03, 0.7);

#[derive(Debug)]
struct Part {
    degrees: &'static [i32],
    breath_seconds: f32,
    /// The level between two notes. A part that never falls silent has only one note.
    floor: f32,
    level: f32,
    /// How well fed the people must be for the part to join.
    joins_at: f32,
    outlasts_famine: bool,
    pan: f32,
}

#[rustfmt::skip]
static PARTS: [Part; 6] = [
    Part { degrees: &[0],          breath_seconds: 13.0, floor: 0.6, level: 0.8,  joins_at: -1.0, outlasts_famine: true,  pan: 0.0 },
    Part { degrees: &[-5, -5, -2], breath_seconds: 31.0, floor: 0.0, level: 1.2,  joins_at: -1.0, outlasts_famine: false, pan: 0.0 },
    Part { degrees: &[2, 3, 3],    breath_seconds: 19.0, floor: 0.0, level: 0.9,  joins_at: -1.0, outlasts_famine: false, pan: -0.4 },
    Part { degrees: &[4, 5, 6],    breath_seconds: 23.0, floor: 0.0, level: 0.7,  joins_at: 0.1,  outlasts_famine: false, pan: 0.4 },
    Part { degrees: &[6, 7, 8],    breath_seconds: 17.0, floor: 0.0, level: 0.5,  joins_at: 0.35, outlasts_famine: false, pan: -0.7 },
    Part { degrees: &[8, 10, 11],  breath_seconds: 11.0, floor: 0.0, level: 0.3,  joins_at: 0.6,  outlasts_famine: false, pan: 0.7 },
];
/// How much more food takes a part from joining to its full level.
const JOINING: f32 = 0.3;

#[derive(Debug)]
struct Singer {
    part: &'static Part,
    degree: i32,
    /// From 0 to 1 over one note.
    breath: f32,
    sines: [Sine; 3],
}

#[derive(Debug)]
pub struct Pad {
    singers: [Singer; PARTS.len()],
    chance: Noise,
}

impl Pad {
    pub fn new(mut chance: Noise) -> Self {
        let singer = |part: &'static Part| Singer {
            part,
            degree: chance.pick(part.degrees),
            breath: chance.between(0.2, 0.6),
            sines: Default::default(),
        };
        Self { singers: PARTS.each_ref().map(singer), chance }
    }

    pub fn add_to(&mut self, out: &mut Stereo, rate: Rate, key: Key, mood: &Mood) {
        for singer in &mut self.singers {
            singer.breath += rate.block_seconds() / singer.part.breath_seconds;
            if singer.breath >= 1.0 {
                singer.breath = 0.0;
                singer.degree = self.chance.pick(singer.part.degrees);
            }
            singer.add_to(out, rate, key, mood);
        }
    }
}

impl Singer {
    fn add_to(&mut self, out: &mut Stereo, rate: Rate, key: Key, mood: &Mood) {
        let part = self.part;
        let swell = mix(part.floor, 1.0, smoothstep(3.0 * self.breath.min(1.0 - self.breath)));
        let fed = unit((mood.plenty - part.joins_at) / JOINING);
        let starved = if part.outlasts_famine { 0.3 * mood.famine } else { mood.famine };
        let level = LEVEL * part.level * swell * fed * (1.0 - starved);
        let hertz = key.hertz(self.degree);
        let spread = mix(SPREAD.0, SPREAD.1, mood.plague);
        let warmth = 0.35 * mood.plenty * (1.0 - mood.famine);

        let mut sound = [0.0; BLOCK];
        self.sines[0].add(&mut sound, rate, hertz * interval(-spread * 0.7), level * 0.7);
        self.sines[1].add(&mut sound, rate, hertz * interval(spread * 0.3), level * mix(0.3, 0.6, mood.plague));
        self.sines[2].add(&mut sound, rate, hertz * 2.0, level * warmth);
        add_panned(out, &sound, ears(part.pan));
    }
}
