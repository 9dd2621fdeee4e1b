//! A run's sound as a WAV file.

use std::io::{self, Write};

use terra_world::{Event, TICKS_PER_SECOND, World};

use crate::listener::Listener;
use crate::synth::{Message, Synth, to_pcm};

const SAMPLE_RATE: u32 = 44_100;
const FRAMES_A_TICK: usize = SAMPLE_RATE as usize / TICKS_PER_SECOND as usize;
const BYTES_A_FRAME: u16 = 4;
/// A WAV file counts its bytes in 32 bits, which last for a little over six hours.
const MAX_TICKS: u64 = 6 * 60 * 60 * TICKS_PER_SECOND;
/// The fanfare of a finished game comes in its last tick, and needs this long to ring out.
const ENDING_TICKS: u64 = 7 * TICKS_PER_SECOND;

/// Listens to a world tick by tick. It keeps only what the synthesiser is to be told, never samples.
#[derive(Default)]
pub struct Recorder {
    listener: Listener,
    ticks: u64,
    messages: Vec<(u64, Message)>,
    game_has_ended: bool,
}

impl Recorder {
    /// The longest recording that can be written.
    #[doc(hidden)]
    pub const MAX_TICKS: u64 = MAX_TICKS;

    /// An empty recording.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sixtieth of a second. Call it after each tick, with the events that were taken since the last call.
    pub fn tick(&mut self, world: &World, events: &[Event]) {
        if self.ticks <= MAX_TICKS {
            self.listener.hear(world, events, |message| self.messages.push((self.ticks, message)));
        }
        self.ticks += 1;
        self.game_has_ended = world.outcome().is_some();
    }

    /// Renders the recording as 16-bit stereo at 44.1 kHz. It lasts as long as its ticks, and seven seconds more if
    /// the game has ended.
    ///
    /// # Errors
    /// If `out` fails, or the recording is longer than six hours.
    pub fn write_wav(&self, mut out: impl Write) -> io::Result<()> {
        if self.ticks > MAX_TICKS {
            let limit = format!("a WAV file holds six hours of sound, which is {MAX_TICKS} ticks");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, limit));
        }
        let ticks = self.ticks + if self.game_has_ended { ENDING_TICKS } else { 0 };
        out.write_all(&header(ticks as u32 * FRAMES_A_TICK as u32))?;
        let mut synth = Synth::new(SAMPLE_RATE);
        let mut messages = self.messages.iter().peekable();
        let mut frames = [[0.0; 2]; FRAMES_A_TICK];
        let mut bytes = [[0; 2]; 2 * FRAMES_A_TICK];
        for tick in 0..ticks {
            while let Some(&(_, message)) = messages.next_if(|(due, _)| *due == tick) {
                synth.receive(message);
            }
            if tick == self.ticks {
                synth.receive(Message::Mood(None));
            }
            synth.render(&mut frames);
            bytes.iter_mut().zip(frames.as_flattened()).for_each(|(to, from)| *to = to_pcm(*from).to_le_bytes());
            out.write_all(bytes.as_flattened())?;
        }
        Ok(())
    }
}

/// The length is known beforehand, so the file can be written front to back, which WAV libraries cannot do.
fn header(frames: u32) -> Vec<u8> {
    const FORMAT_BYTES: u32 = 16;
    const BYTES_BEFORE_DATA: u32 = 36;
    let (integer_samples, channels, bits_a_sample) = (1_u16, 2_u16, 16_u16);
    let data_bytes = frames * u32::from(BYTES_A_FRAME);
    let fields: [&[u8]; 12] = [
        b"RIFF",
        &(BYTES_BEFORE_DATA + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &FORMAT_BYTES.to_le_bytes(),
        &integer_samples.to_le_bytes(),
        &channels.to_le_bytes(),
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * u32::from(BYTES_A_FRAME)).to_le_bytes(),
        &BYTES_A_FRAME.to_le_bytes(),
        &bits_a_sample.to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ];
    fields.concat()
}
