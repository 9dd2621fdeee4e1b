use terra_sound::{Cue, Message, Synth, Volumes, to_pcm};

use crate::cues::every_cue;
use crate::ear::{Sound, decibels, mood, synth};

fn everything() -> Vec<Message> {
    let worst = mood(|mood| (mood.drought, mood.famine, mood.plague, mood.storm) = (1.0, 0.5, 1.0, 1.0));
    [Message::Key(7), worst].into_iter().chain(every_cue().map(|cue| Message::Play(cue, 0.3))).collect()
}

/// Under full scale, and without the flat tops that merely cutting the samples off would leave.
pub fn assert_unclipped(sound: &Sound) {
    let peak = sound.peak();
    assert!((0.8..0.9).contains(&peak), "the peak is {peak}");
    assert!(!sound.0.windows(3).any(|run| run.iter().all(|frame| frame[0].abs() == peak)));
}

#[test]
fn thirty_of_one_power_at_once_do_not_clip() {
    for cue in [Cue::Earthquake, Cue::Tsunami { energy: 1.0 }, Cue::Volcano, Cue::Reef] {
        assert_unclipped(&Sound::of(&[Message::Play(cue, 0.0); 30], 1.5));
    }
}

#[test]
fn everything_at_once_does_not_clip_at_any_sample_rate() {
    for rate in [0, 8_000, 22_050, 48_000, 192_000] {
        let mut synth = Synth::new(rate);
        everything().into_iter().for_each(|message| synth.receive(message));
        let sound = Sound::next(&mut synth, 1.0);
        assert!(sound.0.as_flattened().iter().all(|sample| sample.abs() < 0.9), "at {rate} Hz");
    }
}

#[test]
fn nonsense_for_a_number_spoils_nothing() {
    for nonsense in [f32::NAN, f32::INFINITY, -1e30] {
        let sound = Sound::of(
            &[
                mood(|mood| (mood.plenty, mood.drought) = (nonsense, nonsense)),
                Message::Volumes(Volumes { ambience: nonsense, ..Volumes::default() }),
                Message::Play(Cue::Tsunami { energy: nonsense }, nonsense),
            ],
            0.5,
        );
        assert!(sound.peak() > 0.01 && sound.0.as_flattened().iter().all(|sample| sample.abs() < 0.9));
    }
}

#[test]
fn each_volume_governs_its_own_part() {
    let with = |master, effects, ambience, message| {
        Sound::of(&[Message::Volumes(Volumes { master, effects, ambience }), message], 1.0).energy()
    };
    let (event, surf) = (Message::Play(Cue::Cured, 0.0), mood(|_| {}));
    assert_eq!([with(0.0, 1.0, 1.0, event), with(0.0, 1.0, 1.0, surf)], [0.0; 2]);
    assert_eq!([with(1.0, 0.0, 1.0, event), with(1.0, 1.0, 0.0, surf)], [0.0; 2]);
    assert!((decibels(with(0.5, 1.0, 0.0, event) / with(1.0, 1.0, 1.0, event)) + 12.0).abs() < 0.1);
    assert_eq!(with(1.0, 0.0, 1.0, surf), with(1.0, 1.0, 1.0, surf));
}

#[test]
fn the_samples_do_not_depend_on_how_they_are_asked_for() {
    let whole = Sound::of(&everything(), 0.5);
    let (mut synth, mut pieces) = (synth(&everything()), vec![[0.0; 2]; whole.0.len()]);
    pieces.chunks_mut(77).for_each(|piece| synth.render(piece));
    assert!(whole.0 == pieces);
}

/// CI runs this on every system. When a sound is changed on purpose, so is the number.
#[test]
fn the_samples_are_the_same_on_every_machine() {
    let sound = Sound::of(&everything(), 1.0);
    let mix_in = |sum: u32, &sample| sum.wrapping_mul(31).wrapping_add_signed(to_pcm(sample).into());
    assert_eq!(sound.0.as_flattened().iter().fold(0, mix_in), 1_430_274_076);
}
