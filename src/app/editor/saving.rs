//! Saving to a file of the user's: ask where, write in the background, and say how it went.

use std::any::Any;
use std::collections::VecDeque;

use anyhow::Result;
use eframe::egui::Context;

use super::Task;
use crate::app::shell::Shell;
use crate::launch::Mode;
use crate::platform::{Destination, Filter, Job, Pending, Platform, Slice, Step};

pub const TERRA_FILES: Filter = Filter { name: "Terra saves", extensions: &["terra"] };

/// Makes the file's bytes, a slice at a time, given the name that the user chose.
type Encoder = Box<dyn FnMut(&str, &Slice) -> Result<Step<Vec<u8>>> + Send>;
type Receipt = Box<dyn FnOnce(&mut dyn Any, &Destination, &mut Shell)>;

/// A file to be written. It holds its own copy of the work, so the user can go on meanwhile.
pub struct Save {
    name: String,
    filter: Filter,
    encode: Encoder,
    destination: Option<Destination>,
    receipt: Option<(Mode, Receipt)>,
}

impl Save {
    /// `name` is suggested to the user.
    pub fn new(name: String, filter: Filter, bytes: impl Fn() -> Vec<u8> + Send + 'static) -> Self {
        Self::in_slices(name, filter, move |_, _| Ok(Step::Done(bytes())))
    }

    pub fn in_slices(
        name: String,
        filter: Filter,
        encode: impl FnMut(&str, &Slice) -> Result<Step<Vec<u8>>> + Send + 'static,
    ) -> Self {
        Self { name, filter, encode: Box::new(encode), destination: None, receipt: None }
    }

    /// Writes there without asking, if there is such a place.
    pub fn to(self, destination: Option<Destination>) -> Self {
        Self { destination, ..self }
    }

    /// Tells the mode's screen once the file is written.
    pub fn then<S: Any>(self, mode: Mode, tell: impl FnOnce(&mut S, &Destination, &mut Shell) + 'static) -> Self {
        let receipt: Receipt = Box::new(|screen, destination, shell| {
            tell(screen.downcast_mut().expect("a mode has one kind of screen"), destination, shell);
        });
        Self { receipt: Some((mode, receipt)), ..self }
    }
}

/// A save that has ended well.
pub struct Saved {
    pub destination: Destination,
    pub receipt: Option<(Mode, Receipt)>,
}

/// The saves that are under way. They are written one at a time, so that the last one asked for is the one that stays.
#[derive(Default)]
pub struct Saves {
    choosing: Option<(Save, Pending<Option<Destination>>)>,
    queue: VecDeque<(Save, Destination)>,
    writing: Option<Task<Result<Destination, String>>>,
    receipt: Option<(Mode, Receipt)>,
}

impl Saves {
    pub fn start(&mut self, mut save: Save, platform: &mut Platform) {
        if let Some(destination) = save.destination.take() {
            self.queue.push_back((save, destination));
        } else if self.choosing.is_none() {
            let answer = platform.choose_destination(&save.name, &[save.filter]);
            self.choosing = Some((save, answer));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.choosing.is_some() || self.is_writing()
    }

    pub fn is_writing(&self) -> bool {
        !self.queue.is_empty() || self.writing.is_some()
    }

    /// See [`Task::progress`].
    pub fn progress(&self, ctx: &Context) -> Option<(String, f32)> {
        self.writing.as_ref()?.progress(ctx)
    }

    /// Gives up the save that is being written.
    pub fn cancel(&mut self) {
        self.writing = None;
    }

    /// Call in every frame. Returns the save that has just ended, or a sentence on why it failed.
    pub fn poll(&mut self, ctx: &Context) -> Option<Result<Saved, String>> {
        if let Some(answer) = self.choosing.as_mut().and_then(|(_, answer)| answer.poll())
            && let Some((save, _)) = self.choosing.take()
            && let Some(destination) = answer
        {
            self.queue.push_back((save, destination));
        }
        let written = Task::take_result(&mut self.writing);
        let ended = written.map(|result| result.map(|destination| Saved { destination, receipt: self.receipt.take() }));
        if self.writing.is_none()
            && let Some((save, destination)) = self.queue.pop_front()
        {
            self.receipt = save.receipt;
            self.writing = Some(write(ctx, save.encode, destination));
        }
        ended
    }
}

fn write(ctx: &Context, mut encode: Encoder, destination: Destination) -> Task<Result<Destination, String>> {
    let name = destination.name();
    let label = format!("Saving {name}");
    let job = Job::start(ctx, move |slice| {
        let written = match encode(&name, slice) {
            Ok(Step::Working(share)) => return Step::Working(share),
            Ok(Step::Done(bytes)) => destination.write(&bytes),
            Err(error) => Err(error),
        };
        Step::Done(match written {
            Ok(()) => Ok(destination.clone()),
            Err(error) => Err(format!("Cannot save {name}: {error:#}.")),
        })
    });
    Task::new(ctx, label, job)
}
