//! Sound from the window. A frame only posts messages; the output renders them in its own time.

use std::mem::discriminant;
use std::sync::mpsc::{self, Receiver, Sender};

use terra_sound::{Cue, Listener, Message, Synth, Volumes};
use terra_world::{Event, World};

use super::system;

/// The sample rate where Terra may choose it.
pub(super) const USUAL_RATE: u32 = 48_000;

/// The loudspeaker. Where there is none, everything works and nothing is heard.
pub struct Speaker {
    listener: Listener,
    /// `None` for a speaker that is silent on purpose.
    output: Option<Sender<Message>>,
    volumes: Option<Volumes>,
}

impl Speaker {
    pub(super) fn new() -> Self {
        let (output, messages) = mpsc::channel();
        system::play(Feed { messages, ..Feed::default() });
        Self { output: Some(output), ..Self::silent() }
    }

    pub(super) fn silent() -> Self {
        Self { listener: Listener::default(), output: None, volumes: None }
    }

    /// Plays a world's events and ambience. Call it in every frame that shows the world.
    pub fn follow(&mut self, world: &World, events: &[Event]) {
        self.listener.hear(world, events, |message| post(&self.output, message));
    }

    /// Lets the ambience fade, until a world is followed again.
    pub fn hush(&mut self) {
        self.listener.leave(|message| post(&self.output, message));
    }

    /// Plucks a note for cells born in the Lab, from -1 (left) to 1 (right). It may be called in every frame.
    pub fn births(&mut self, count: u32, pan: f32) {
        if count > 0 {
            post(&self.output, Message::Play(Cue::Births { count }, pan));
        }
    }

    /// It may be called in every frame.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        if self.volumes.replace(volumes) != Some(volumes) {
            post(&self.output, Message::Volumes(volumes));
        }
    }
}

fn post(output: &Option<Sender<Message>>, message: Message) {
    if let Some(output) = output {
        let _ = output.send(message);
    }
}

/// The output's end of a [`Speaker`].
pub(super) struct Feed {
    pub messages: Receiver<Message>,
    /// The last key, mood and volumes, for the next synthesiser.
    lasting: Vec<Message>,
    rate: u32,
    synth: Synth,
}

impl Default for Feed {
    /// A feed that no speaker posts to.
    fn default() -> Self {
        Self { messages: mpsc::channel().1, lasting: Vec::new(), rate: USUAL_RATE, synth: Synth::new(USUAL_RATE) }
    }
}

impl Feed {
    pub fn take(&mut self, message: Message) {
        if !matches!(message, Message::Play(..)) {
            self.lasting.retain(|older| discriminant(older) != discriminant(&message));
            self.lasting.push(message);
        }
        self.synth.receive(message);
    }

    fn take_waiting(&mut self) {
        while let Ok(message) = self.messages.try_recv() {
            self.take(message);
        }
    }

    /// Whether there is nothing to play until the next message.
    pub fn is_silent(&mut self) -> bool {
        self.take_waiting();
        self.synth.is_silent()
    }

    pub fn render(&mut self, rate: u32, frames: &mut [[f32; 2]]) {
        if std::mem::replace(&mut self.rate, rate) != rate {
            self.skip_backlog();
        }
        self.take_waiting();
        self.synth.render(frames);
    }

    /// Forgets the sounds that were missed while there was no output, so that they do not all come at once.
    pub fn skip_backlog(&mut self) {
        self.take_waiting();
        self.synth = Synth::new(self.rate);
        self.lasting.iter().for_each(|&message| self.synth.receive(message));
    }
}

#[cfg(test)]
mod tests {
    use terra_sound::Mood;

    use super::*;

    #[test]
    fn after_a_gap_the_ambience_returns_but_missed_sounds_do_not() {
        let mut feed = Feed::default();
        feed.take(Message::Play(Cue::Volcano, 0.0));
        assert!(!feed.is_silent());
        feed.skip_backlog();
        assert!(feed.is_silent());

        feed.take(Message::Mood(Some(Mood::default())));
        feed.skip_backlog();
        assert!(!feed.is_silent());

        feed.take(Message::Volumes(Volumes { master: 0.0, ..Volumes::default() }));
        feed.skip_backlog();
        assert!(feed.is_silent());
    }
}
