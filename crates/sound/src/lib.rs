//! Terra's synthesiser: a world's events in, samples out. No sound is stored; each is computed.
//!
//! A [`Listener`] turns what a world does into [`Message`]s, and a [`Synth`] turns those into samples. They are apart
//! so that the synthesiser can live on an audio thread. A [`Recorder`] joins the two and writes a WAV file.
//!
//! ```
//! use terra_sound::{Cue, Message, Synth};
//!
//! let mut synth = Synth::new(48_000);
//! synth.receive(Message::Play(Cue::Volcano, 0.0));
//! let mut frames = vec![[0.0; 2]; 4_800];
//! synth.render(&mut frames);
//! assert!(frames.iter().any(|[left, _]| left.abs() > 0.1));
//! ```
#![warn(missing_docs)]

mod ambience;
mod cue;
mod hall;
mod key;
mod limiter;
mod listener;
mod pad;
mod recorder;
mod signal;
mod synth;
mod voice;

pub use ambience::Mood;
pub use cue::Cue;
pub use listener::Listener;
pub use recorder::Recorder;
pub use synth::{Message, Synth, Volumes, to_pcm};
