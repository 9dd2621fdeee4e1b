//! The sound of each thing that happens, written as notes.
//!
//! Pitches are degrees of the world's scale, so that everything is in tune with the pad. Good news rises and is
//! struck or plucked; bad news falls and is slow. Every sound has some part above 300 Hz, for small speakers.

use crate::key::{FIFTH, Key, OCTAVE};
use crate::signal::{Noise, interval, mix, unit};
use crate::voice::Source::{Crackle, Hiss, Rumble, Tone};
use crate::voice::{Note, Timbre};

const HARP: Timbre = [(1.0, 1.0, 1.0), (2.0, 0.4, 1.6), (3.0, 0.16, 2.4), (4.0, 0.06, 3.2)];
const CHIME: Timbre = [(1.0, 1.0, 1.0), (2.0, 0.12, 1.5), (3.0, 0.2, 2.2), (5.4, 0.05, 5.0)];
const WOOD: Timbre = [(1.0, 1.0, 1.0), (2.0, 0.06, 2.0), (3.93, 0.22, 3.5), (9.2, 0.03, 7.0)];
const FLUTE: Timbre = [(1.0, 1.0, 1.0), (2.0, 0.2, 1.1), (3.0, 0.1, 1.3), (4.0, 0.02, 1.6)];
const HORN: Timbre = [(1.0, 0.8, 1.0), (2.0, 0.6, 1.1), (3.0, 0.36, 1.3), (4.0, 0.18, 1.6)];
const REED: Timbre = [(1.0, 0.8, 1.0), (3.0, 0.5, 1.0), (5.0, 0.28, 1.2), (7.0, 0.12, 1.4)];
/// A church bell, with the minor third that makes it mournful.
const KNELL: Timbre = [(1.0, 0.8, 1.0), (1.19, 0.5, 1.3), (2.0, 0.45, 1.6), (2.51, 0.25, 2.4)];
const DRUM: Timbre = [(1.0, 1.0, 1.0), (1.59, 0.4, 1.8), (2.14, 0.3, 2.4), (3.6, 0.2, 3.0)];

/// A sound that is played once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// A settlement's tune: two notes for its founding, and one more for each tier.
    Settled {
        /// 0 for a hamlet, up to 3 for a city.
        tier: u8,
        /// Any number; the same one gives the same tune.
        tune: u32,
    },
    /// A settlement has lost a tier.
    Shrank,
    /// A settlement is gone.
    Abandoned,
    /// A plague is cured.
    Cured,
    /// A drought or famine is lifted from the land.
    Cleared,
    /// A swell of water.
    Tsunami {
        /// The player's energy, from 0 to 1, which sets the pitch.
        energy: f32,
    },
    /// A rumble, with cracks.
    Earthquake,
    /// A thump, then a long hiss.
    Volcano,
    /// A reef or an eater drops into the sea.
    Reef,
    /// A crisis is announced.
    Omen,
    /// A drought starts.
    Drought,
    /// A famine starts.
    Famine,
    /// A plague starts.
    Plague,
    /// A glider sets sail.
    Glider,
    /// A glider breaks on a reef.
    GliderStopped,
    /// A storm opens.
    Storm,
    /// A glider gun rises.
    Gun,
    /// A new age begins.
    Age,
    /// The finale is broken off.
    Setback,
    /// A command is refused.
    Refused,
    /// The game is won.
    Won,
    /// The game is lost.
    Lost,
    /// A soft pluck for cells that are born, lower and fuller for many.
    Births {
        /// How many.
        count: u32,
    },
    /// Settlers arrive, and offer their sites.
    Landing,
    /// A settlement moves to new shore.
    Moved,
    /// A ruin's survivors come back.
    Returned,
    /// A settlement turns to another good.
    NewGood,
    /// A settlement is short of goods.
    Wanting,
    /// A road or a ferry is made.
    Linked,
    /// A road or a ferry is lost.
    Unlinked,
    /// A link is closed.
    LinkClosed,
    /// A link is open again.
    LinkOpened,
    /// A pass is broken through mountains.
    Pass,
    /// A people forms.
    PeopleFormed,
    /// A people is no more.
    PeopleEnded,
    /// A settlement joins a people.
    Joined,
    /// A settlement leaves its people.
    Parted,
    /// A people asks for a custom. It follows their anthem.
    CustomsOffered,
    /// A people takes up a custom.
    CustomTaken,
}

impl Cue {
    /// One of each kind.
    pub const SAMPLER: &[Self] = &[
        Self::Settled { tier: 0, tune: 0 },
        Self::Shrank,
        Self::Abandoned,
        Self::Cured,
        Self::Cleared,
        Self::Tsunami { energy: 0.5 },
        Self::Earthquake,
        Self::Volcano,
        Self::Reef,
        Self::Omen,
        Self::Drought,
        Self::Famine,
        Self::Plague,
        Self::Glider,
        Self::GliderStopped,
        Self::Storm,
        Self::Gun,
        Self::Age,
        Self::Setback,
        Self::Refused,
        Self::Births { count: 20 },
        Self::Won,
        Self::Lost,
        Self::Landing,
        Self::Moved,
        Self::Returned,
        Self::NewGood,
        Self::Wanting,
        Self::Linked,
        Self::Unlinked,
        Self::LinkClosed,
        Self::LinkOpened,
        Self::Pass,
        Self::PeopleFormed,
        Self::PeopleEnded,
        Self::Joined,
        Self::Parted,
        Self::CustomsOffered,
        Self::CustomTaken,
    ];

    /// The least time between two of this kind. What can come in floods would otherwise become one blare.
    pub(crate) fn rest_seconds(self) -> f32 {
        match self {
            Self::Tsunami { .. } | Self::Earthquake | Self::Volcano | Self::Reef => 0.0,
            Self::Births { .. } => 0.12,
            Self::Omen | Self::Glider | Self::Cleared => 1.5,
            Self::Linked | Self::Unlinked | Self::LinkClosed | Self::LinkOpened => 3.0,
            Self::NewGood | Self::Wanting | Self::Joined | Self::Parted | Self::Pass => 2.0,
            _ => 0.25,
        }
    }

    pub(crate) fn notes(self, key: Key, chance: &mut Noise) -> Vec<Note> {
        let tone = |timbre, degree, level, decay| Note::new(Tone(timbre), key.hertz(degree), level, decay);
        match self {
            Self::Settled { tier, tune } => settled(key, tier, tune),
            Self::Shrank => phrase(&[5, 3], 0.26, |degree| tone(&WOOD, degree, 0.2, 0.9).glide(-0.6, 0.3)),
            Self::Abandoned => abandoned(key),
            Self::Cured => phrase(&[10, 12, 13, 15], 0.06, |degree| tone(&CHIME, degree, 0.085, 1.8).tremor(7.0, 0.4)),
            Self::Cleared => phrase(&[8, 10], 0.14, |degree| tone(&FLUTE, degree, 0.09, 1.2).swell(0.16, 0.1)),
            Self::Tsunami { energy } => tsunami(key, unit(energy)),
            Self::Earthquake => earthquake(chance),
            Self::Volcano => volcano(),
            Self::Reef => reef(key),
            Self::Omen => phrase(&[4, 4], 0.3, |degree| tone(&DRUM, degree, 0.2, 0.7).glide(-1.0, 0.08)),
            Self::Drought => drought(),
            Self::Famine => famine(key),
            Self::Plague => plague(key),
            Self::Glider => glider(key, chance),
            Self::GliderStopped => glider_stopped(key, chance),
            Self::Storm => storm(),
            Self::Gun => phrase(&[-5, -5, -4], 0.3, |degree| tone(&REED, degree, 0.17, 0.6).swell(0.04, 0.1)),
            Self::Age => phrase(&[-5, -2, 0], 0.45, |degree| tone(&HORN, degree, 0.13, 2.2).swell(0.3, 0.6)),
            Self::Setback => phrase(&[3, 0], 0.4, |degree| tone(&HORN, degree, 0.15, 1.2).swell(0.08, 0.25)),
            Self::Refused => phrase(&[1, 1], 0.1, |degree| tone(&REED, degree, 0.19, 0.16).swell(0.005, 0.02)),
            Self::Won => won(key),
            Self::Lost => lost(key),
            Self::Births { count } => births(key, count, chance),
            Self::Landing => landing(key),
            Self::Moved => phrase(&[2, 5, 3, 6, 4, 7], 0.19, |degree| tone(&WOOD, degree, 0.17, 0.45)),
            Self::Returned => returned(key),
            Self::NewGood => phrase(&[9, 7, 12], 0.13, |degree| tone(&HARP, degree, 0.11, 0.8)),
            Self::Wanting => phrase(&[7, 6, 7, 6], 0.28, |degree| tone(&REED, degree, 0.1, 0.3).swell(0.03, 0.08)),
            Self::Linked => phrase(&[6, 8, 6, 8, 11], 0.09, |degree| tone(&WOOD, degree, 0.15, 0.22)),
            Self::Unlinked => phrase(&[10, 6], 0.45, |degree| tone(&HARP, degree, 0.13, 1.0).glide(-6.0, 0.4)),
            Self::LinkClosed => link_closed(key),
            Self::LinkOpened => vec![tone(&FLUTE, 9, 0.09, 0.5).swell(0.05, 0.12).glide(5.0, 0.07)],
            Self::Pass => pass(key),
            Self::PeopleFormed => anthem(key),
            Self::PeopleEnded => phrase(&[8, 7, 5, 3], 0.5, |degree| tone(&FLUTE, degree, 0.1, 1.0).swell(0.2, 0.2)),
            Self::Joined => phrase(&[0, 5], 0.3, |degree| tone(&HORN, degree, 0.11, 0.8).swell(0.08, 0.2)),
            Self::Parted => phrase(&[9, 4], 0.3, |degree| tone(&HORN, degree, 0.1, 0.6).swell(0.1, 0.1)),
            Self::CustomsOffered => phrase(&[11, 13, 14], 0.2, |degree| tone(&CHIME, degree, 0.09, 1.0).after(1.7)),
            Self::CustomTaken => custom_taken(key),
        }
    }
}

/// One note after another.
fn phrase(degrees: &[i32], beat_seconds: f32, note: impl Fn(i32) -> Note) -> Vec<Note> {
    degrees.iter().enumerate().map(|(beat, &degree)| note(degree).after(beat as f32 * beat_seconds)).collect()
}

/// A settlement keeps its tune and adds to it, so that one can hear who has grown.
fn settled(key: Key, tier: u8, tune: u32) -> Vec<Note> {
    let mut chance = Noise::new(tune.into());
    let mut degrees = vec![chance.pick(&[3, 4, 5, 6])];
    for index in 0..=usize::from(tier.min(3)) {
        degrees.push(degrees[index] + chance.pick(&[1, 1, 2]));
    }
    phrase(&degrees, 0.17, |degree| Note::new(Tone(&HARP), key.hertz(degree), 0.14, 1.9))
}

fn abandoned(key: Key) -> Vec<Note> {
    let mut notes = phrase(&[4, 2, -1], 0.38, |degree| Note::new(Tone(&HARP), key.hertz(degree), 0.17, 2.8));
    notes.push(Note::new(Hiss(1.5), 900.0, 0.06, 2.2).swell(0.5, 0.0).glide(-14.0, 1.2).after(0.3));
    notes
}

/// Two octaves lie between an empty pool and a full one.
fn tsunami(key: Key, energy: f32) -> Vec<Note> {
    let swell = |note: Note| note.swell(0.8, 0.15);
    let hertz = key.hertz(libm::roundf(mix(-FIFTH as f32, (2 * OCTAVE - FIFTH) as f32, energy)) as i32);
    let water = 350.0 * interval(18.0 * energy);
    vec![
        swell(Note::new(Tone(&FLUTE), hertz * interval(-2.0), 0.2, 2.4)).glide(2.0, 0.2),
        swell(Note::new(Hiss(0.9), water, 0.085, 2.0)).glide(12.0, 0.7).shift(-0.3),
        swell(Note::new(Hiss(0.9), water, 0.085, 2.0)).glide(12.0, 0.7).shift(0.3),
        Note::new(Hiss(0.6), 4.0 * water, 0.035, 2.2).swell(0.25, 0.0).after(0.75),
    ]
}

fn earthquake(chance: &mut Noise) -> Vec<Note> {
    let mut notes = vec![
        Note::new(Rumble, 75.0, 0.34, 2.0).swell(0.04, 0.6).tremor(9.0, 0.5),
        Note::new(Hiss(1.0), 240.0, 0.11, 1.6).swell(0.02, 0.5).tremor(13.0, 0.6),
        Note::new(Crackle(45.0), 1100.0, 0.22, 1.2).swell(0.01, 0.5),
    ];
    for (index, start) in [0.0, 0.13, 0.3, 0.52, 0.78].into_iter().enumerate() {
        let crack = Note::new(Hiss(1.2), chance.between(900.0, 2200.0), 0.3 - 0.04 * index as f32, 0.2);
        notes.push(crack.glide(-9.0, 0.05).shift(0.4 * chance.sample()).after(start));
    }
    notes
}

fn volcano() -> Vec<Note> {
    let hiss = Note::new(Hiss(1.1), 4400.0, 0.045, 2.4).swell(0.4, 2.0).glide(-7.0, 2.0).after(0.15);
    vec![
        Note::new(Tone(&DRUM), 130.0, 0.42, 1.0).glide(-17.0, 0.09),
        Note::new(Rumble, 700.0, 0.25, 0.7).glide(-24.0, 0.15),
        hiss.shift(-0.3),
        hiss.shift(0.3),
        Note::new(Crackle(14.0), 420.0, 0.16, 1.5).swell(0.3, 2.2).after(0.2),
    ]
}

/// A stone into water.
fn reef(key: Key) -> Vec<Note> {
    vec![
        Note::new(Tone(&FLUTE), key.hertz(FIFTH), 0.3, 0.4).glide(12.0, 0.05),
        Note::new(Hiss(1.0), 2400.0, 0.06, 0.5).swell(0.03, 0.0).after(0.04),
    ]
}

fn drought() -> Vec<Note> {
    vec![
        Note::new(Crackle(130.0), 3400.0, 0.42, 1.6).swell(0.15, 0.8),
        Note::new(Hiss(4.0), 1900.0, 0.06, 1.4).swell(0.5, 0.3).tremor(16.0, 0.7).glide(3.0, 0.8),
    ]
}

/// A hollow fifth that sinks.
fn famine(key: Key) -> Vec<Note> {
    let sigh = |degree| Note::new(Tone(&REED), key.hertz(degree), 0.1, 1.8).swell(0.35, 0.5).glide(-5.0, 1.1);
    phrase(&[0, FIFTH], 0.05, sigh)
}

/// Two bells that are out of tune with each other, tolled twice.
fn plague(key: Key) -> Vec<Note> {
    let bell = |semitones| Note::new(Tone(&KNELL), key.hertz(OCTAVE) * interval(semitones), 0.1, 2.6);
    [0.0, 0.85].into_iter().flat_map(|start| [bell(0.0).after(start), bell(0.35).after(start)]).collect()
}

/// A siege sends dozens, so their notes wander: the same one each time would nag.
fn glider(key: Key, chance: &mut Noise) -> Vec<Note> {
    let hertz = key.hertz(chance.pick(&[5, 6, 7, 8]));
    vec![Note::new(Tone(&FLUTE), hertz, 0.1, 0.9).swell(0.25, 0.3).tremor(7.5, 0.8).glide(-2.0, 2.5)]
}

fn glider_stopped(key: Key, chance: &mut Noise) -> Vec<Note> {
    let last = chance.pick(&[7, 8, 9, 10, 11]);
    let mut notes = phrase(&[last + 3, last], 0.08, |degree| Note::new(Tone(&WOOD), key.hertz(degree), 0.16, 0.5));
    notes.push(Note::new(Hiss(0.8), 3000.0, 0.04, 0.6));
    notes
}

/// Thunder that rolls from one side to the other.
fn storm() -> Vec<Note> {
    vec![
        Note::new(Rumble, 2600.0, 0.17, 1.6).swell(0.02, 0.05).glide(-30.0, 0.5).shift(-0.25),
        Note::new(Rumble, 260.0, 0.17, 3.0).swell(0.4, 0.4).tremor(3.3, 0.6).glide(-9.0, 1.5).shift(0.25).after(0.2),
        Note::new(Hiss(9.0), 520.0, 0.07, 2.2).swell(0.9, 0.3).glide(8.0, 0.9),
    ]
}

/// A ship's bell, struck in two pairs over a wash of water.
fn landing(key: Key) -> Vec<Note> {
    let bell = |start| Note::new(Tone(&CHIME), key.hertz(2 * OCTAVE + 1), 0.085, 1.0).after(start);
    let mut notes = Vec::from([0.0, 0.17, 0.62, 0.79].map(bell));
    notes.push(Note::new(Hiss(0.8), 1300.0, 0.035, 1.2).swell(0.35, 0.0));
    notes
}

/// The notes of an abandonment, rising. They follow the tune of the founding.
fn returned(key: Key) -> Vec<Note> {
    phrase(&[4, 7, 9], 0.3, |degree| Note::new(Tone(&FLUTE), key.hertz(degree), 0.1, 1.4).swell(0.1, 0.2).after(0.55))
}

/// A bar that drops across a gate.
fn link_closed(key: Key) -> Vec<Note> {
    let mut notes = phrase(&[6, 2], 0.11, |degree| Note::new(Tone(&DRUM), key.hertz(degree), 0.2, 0.25));
    notes.push(Note::new(Hiss(2.0), 1000.0, 0.12, 0.2).after(0.11));
    notes
}

/// Rubble, and then wind through the gap. It waits for the earthquake's first cracks.
fn pass(key: Key) -> Vec<Note> {
    vec![
        Note::new(Crackle(60.0), 700.0, 0.2, 0.8).swell(0.05, 0.2).after(0.5),
        Note::new(Tone(&FLUTE), key.hertz(OCTAVE + FIFTH), 0.1, 1.2).swell(0.4, 0.2).tremor(5.0, 0.3).after(1.0),
    ]
}

/// A horn call over two drum beats.
fn anthem(key: Key) -> Vec<Note> {
    let call = [(0.0, FIFTH, 0.08), (0.22, FIFTH, 0.05), (0.38, OCTAVE, 0.15), (0.72, 7, 0.05), (0.9, 8, 0.45)];
    let horn =
        |(start, degree, hold)| Note::new(Tone(&HORN), key.hertz(degree), 0.11, 0.9).swell(0.04, hold).after(start);
    let drum = |start| Note::new(Tone(&DRUM), key.hertz(-OCTAVE), 0.18, 0.6).glide(-2.0, 0.08).after(start);
    call.map(horn).into_iter().chain([0.0, 0.9].map(drum)).collect()
}

/// A strummed chord, sealed with a drum.
fn custom_taken(key: Key) -> Vec<Note> {
    let mut notes = phrase(&[0, 3, 5, 8, 10], 0.035, |degree| Note::new(Tone(&HARP), key.hertz(degree), 0.085, 2.4));
    notes.push(Note::new(Tone(&DRUM), key.hertz(-OCTAVE), 0.2, 0.7));
    notes
}

fn won(key: Key) -> Vec<Note> {
    let run = [0, 2, 3, 5, 7, 8, 10, 12, 13, 15];
    let mut notes = phrase(&run, 0.11, |degree| Note::new(Tone(&HARP), key.hertz(degree), 0.12, 2.6));
    let chord = |degree| Note::new(Tone(&HORN), key.hertz(degree), 0.075, 3.5).swell(0.3, 1.6).after(1.0);
    notes.extend(phrase(&[-OCTAVE, 0, FIFTH, OCTAVE, 7], 0.03, chord));
    notes.push(Note::new(Tone(&CHIME), key.hertz(2 * OCTAVE), 0.14, 4.5).after(1.2));
    notes
}

fn lost(key: Key) -> Vec<Note> {
    let horn = |degree| Note::new(Tone(&HORN), key.hertz(degree), 0.15, 1.6).swell(0.15, 0.35);
    let mut notes = phrase(&[2, 1, -1, -2], 0.6, horn);
    notes.push(Note::new(Tone(&KNELL), key.hertz(-OCTAVE), 0.24, 6.0).after(2.5));
    notes.push(Note::new(Tone(&KNELL), key.hertz(0), 0.1, 5.0).after(2.5));
    notes
}

fn births(key: Key, count: u32, chance: &mut Noise) -> Vec<Note> {
    let Some(doublings) = count.checked_ilog2() else { return Vec::new() };
    let crowd = unit(doublings as f32 / 12.0);
    let degree = mix(11.0, 3.0, crowd) as i32 + chance.pick(&[-2, -1, 0, 1, 2]);
    let level = mix(0.08, 0.11, crowd) * chance.between(0.7, 1.0);
    vec![Note::new(Tone(&HARP), key.hertz(degree), level, mix(0.6, 1.1, crowd))]
}
