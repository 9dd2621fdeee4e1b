use terra_sound::{Message, Mood};

use crate::ear::{RATE, Sound, Spectrum, decibels, mood, on_piano, synth};

/// The ambience once it has settled. The waves are the same in every mood.
fn settled(change: impl FnOnce(&mut Mood)) -> Sound {
    Sound::of(&[mood(change)], 12.0).part(5.0..12.0)
}

fn pad_notes(sound: &Sound) -> Vec<f32> {
    let spectrum: Spectrum = sound.spectrum();
    let stands_out =
        |hertz: &f32| spectrum.energy(hertz - 8.0..hertz + 8.0) > 4.0 * spectrum.energy(hertz + 22.0..hertz + 38.0);
    spectrum.tones(25.0).into_iter().filter(|&hertz| hertz > 60.0).filter(stands_out).collect()
}

#[test]
fn the_pad_fills_out_with_food_and_thins_out_in_a_famine() {
    let notes = |change: fn(&mut Mood)| pad_notes(&settled(change)).len();
    let (famine, hungry, fed) = (notes(|mood| mood.famine = 1.0), notes(|mood| mood.plenty = 0.0), notes(|_| {}));
    assert!(famine == 1 && famine < hungry && hungry < fed, "{famine}, {hungry}, {fed}");
}

#[test]
fn the_pad_detunes_in_a_plague() {
    let off_key = |sound: Sound| {
        let notes = pad_notes(&sound);
        notes.iter().map(|&hertz| on_piano(hertz).0).sum::<f32>() / notes.len() as f32
    };
    let (healthy, sick) = (off_key(settled(|_| {})), off_key(settled(|mood| mood.plague = 1.0)));
    assert!(healthy < 0.08 && sick > 0.2, "{healthy}, {sick}");
}

#[test]
fn a_drought_crackles() {
    let clicks = |sound: Sound| {
        let has_jump = |frames: &&[[f32; 2]]| frames.windows(2).any(|pair| (pair[1][0] - pair[0][0]).abs() > 0.02);
        sound.0.chunks(RATE / 100).filter(has_jump).count()
    };
    assert_eq!(clicks(settled(|_| {})), 0);
    assert!(clicks(settled(|mood| mood.drought = 1.0)) > 30);
}

#[test]
fn the_surf_comes_in_waves() {
    let hiss: Vec<f32> = settled(|_| {}).spectra().iter().map(|it| it.energy(1_500.0..6_000.0)).collect();
    let (trough, crest) = (hiss.iter().copied().fold(f32::MAX, f32::min), hiss.iter().copied().fold(0.0, f32::max));
    assert!(decibels(crest / trough) > 6.0);
}

#[test]
fn the_ambience_fades_to_true_silence() {
    let mut synth = synth(&[mood(|_| {})]);
    assert!(Sound::next(&mut synth, 2.0).peak() > 0.01);
    synth.receive(Message::Mood(None));
    assert!(Sound::next(&mut synth, 7.0).part(5.0..7.0).peak() < 1e-4);
    assert!(synth.is_silent());
    assert_eq!(Sound::next(&mut synth, 0.1).peak(), 0.0);
}
