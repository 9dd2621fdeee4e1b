//! Plays every sound in turn over the ambience, into a WAV file: `cargo run -p terra-sound --example sampler -- OUT.wav`

use std::error::Error;

use terra_sound::{Cue, Message, Mood, Synth, to_pcm};

const RATE: u32 = 44_100;
const SECONDS_EACH: u32 = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the WAV file to write")?;
    let spec =
        hound::WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut file = hound::WavWriter::create(path, spec)?;
    let mut synth = Synth::new(RATE);
    let mut mood = Mood::default();
    mood.plenty = 0.8;
    synth.receive(Message::Mood(Some(mood)));

    let mut frames = vec![[0.0; 2]; (RATE * SECONDS_EACH) as usize];
    for (start, &cue) in (0..).step_by(SECONDS_EACH as usize).zip(Cue::SAMPLER) {
        println!("{}:{:02}  {cue:?}", start / 60, start % 60);
        synth.receive(Message::Play(cue, 0.0));
        synth.render(&mut frames);
        frames.as_flattened().iter().try_for_each(|&sample| file.write_sample(to_pcm(sample)))?;
    }
    Ok(file.finalize()?)
}
