use std::collections::BTreeSet;

use terra_sound::{Cue, Message};

use crate::ear::{Sound, Spectrum, decibels, mood, on_piano, synth};

pub fn every_cue() -> impl Iterator<Item = Cue> {
    Cue::SAMPLER.iter().copied()
}

fn alone(cue: Cue, seed: u64) -> Sound {
    Sound::of(&[Message::Key(seed), Message::Play(cue, 0.0)], 2.5)
}

/// Heard means twice the energy of the fullest ambience at the crest of a wave, in what a laptop speaker can play.
#[test]
fn every_event_is_heard_above_the_ambience() {
    let loudest = |sound: Sound| sound.spectra().iter().map(|it| it.energy(300.0..12_000.0)).fold(0.0, f32::max);
    let ambience = loudest(Sound::of(&[mood(|_| {})], 25.0));
    let margins: Vec<_> = every_cue().map(|cue| (cue, decibels(loudest(alone(cue, 0)) / ambience))).collect();
    assert!(margins.iter().all(|&(_, margin)| margin > 3.0), "{margins:?}");
}

#[test]
fn no_event_startles() {
    for cue in every_cue() {
        assert!(alone(cue, 0).peak() < 0.85, "{cue:?} needs the limiter all by itself");
    }
}

/// A fingerprint is the level in each band at each moment, whatever the overall loudness.
#[test]
fn every_event_differs_from_the_others() {
    let fingerprint = |cue| {
        let energies: Vec<f32> = alone(cue, 0).spectra().iter().flat_map(Spectrum::bands).collect();
        let total: f32 = energies.iter().sum();
        (cue, energies.iter().map(|energy| (energy / total).sqrt()).collect::<Vec<_>>())
    };
    let fingerprints: Vec<_> = every_cue().map(fingerprint).collect();
    for (index, (cue, print)) in fingerprints.iter().enumerate() {
        for (other, other_print) in &fingerprints[..index] {
            let likeness: f32 = print.iter().zip(other_print).map(|(a, b)| a * b).sum();
            assert!(likeness < 0.8, "{cue:?} and {other:?} are {likeness} alike");
        }
    }
}

#[test]
fn the_tsunami_rises_two_octaves_with_energy() {
    for seed in 0..3 {
        let pitch =
            |tenths| alone(Cue::Tsunami { energy: tenths as f32 / 10.0 }, seed).part(0.8..1.6).spectrum().pitch();
        let pitches: Vec<_> = (0..=10).map(pitch).collect();
        assert!(pitches.windows(2).all(|pair| pair[1] > pair[0] * 1.1), "{pitches:?}");
        assert!((pitches[10] / pitches[0] - 4.0).abs() < 0.05, "{pitches:?}");
    }
}

#[test]
fn a_founding_has_two_notes_and_each_tier_one_more() {
    for tier in 0..4 {
        let notes = alone(Cue::Settled { tier, tune: 5 }, 1).spectrum().tones(7.0);
        assert_eq!(notes.len(), 2 + usize::from(tier), "{notes:?}");
    }
}

#[test]
fn the_seed_chooses_a_scale_of_five_notes() {
    let scale = |seed| -> BTreeSet<i32> {
        let tunes = (0..6).flat_map(|tune| alone(Cue::Settled { tier: 3, tune }, seed).spectrum().tones(7.0));
        tunes.map(on_piano).inspect(|&(off_key, _)| assert!(off_key < 0.1)).map(|(_, note)| note).collect()
    };
    let scales: BTreeSet<_> = (0..4).map(scale).collect();
    assert!(scales.len() > 1 && scales.iter().all(|scale| scale.len() == 5), "{scales:?}");
}

#[test]
fn the_earthquake_rumbles_low_and_the_volcano_thumps_then_hisses() {
    let share = |sound: Sound, hertz| sound.spectrum().energy(hertz) / sound.spectrum().energy(10.0..20_000.0);
    assert!(share(alone(Cue::Earthquake, 0), 10.0..200.0) > 0.5);
    assert!(share(alone(Cue::Volcano, 0).part(0.0..0.3), 10.0..300.0) > 0.7);
    assert!(share(alone(Cue::Volcano, 0).part(1.5..2.5), 2_000.0..20_000.0) > 0.6);
}

#[test]
fn the_gliders_of_a_siege_do_not_harp_on_one_note() {
    for cue in [Cue::Glider, Cue::GliderStopped] {
        let mut synth = synth(&[]);
        let next_note = |_| {
            synth.receive(Message::Play(cue, 0.0));
            on_piano(Sound::next(&mut synth, 2.0).spectrum().pitch()).1
        };
        let notes: BTreeSet<_> = (0..12).map(next_note).collect();
        assert!(notes.len() >= 3, "{cue:?}: {notes:?}");
    }
}

#[test]
fn a_pluck_comes_from_where_the_cells_are_born() {
    let balance = |pan| {
        let [left, right] = Sound::of(&[Message::Play(Cue::Births { count: 9 }, pan)], 0.5).sides();
        decibels(right / left)
    };
    assert!(balance(-1.0) < -5.0 && balance(0.0).abs() < 2.5 && balance(1.0) > 5.0);
}

#[test]
fn births_in_every_frame_stay_soft() {
    let mut synth = synth(&[]);
    for _ in 0..120 {
        synth.receive(Message::Play(Cue::Births { count: u32::MAX }, 0.0));
        assert!(Sound::next(&mut synth, 1.0 / 60.0).peak() < 0.35);
    }
}
