//! Where the map is kept: the user's own file, the recent ones, and a draft that outlasts a crash or a reload.

use std::path::{Path, PathBuf};

use eframe::egui::Context;
use serde::{Deserialize, Serialize};
use terra_world::World;

use super::document::{Document, Revision};
use crate::app::shell::Shell;
use crate::app::stored::{Stored, keep_aside};
use crate::platform::{Destination, Filter, Job, Pending, Shelf};

const DRAFT: &str = "sandbox.terra";
/// How long after an edit the draft is written.
const DRAFT_DELAY_SECONDS: f64 = 4.0;
const MOST_RECENT: usize = 8;
const UNTITLED: &str = "Untitled";
const SAVES: &[Filter] = &[Filter { name: "Terra saves", extensions: &["terra"] }];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Memory {
    recent: Vec<PathBuf>,
    /// The draft's name without an extension, its file if it has one, and whether it holds work that the file lacks.
    title: Option<String>,
    path: Option<PathBuf>,
    unsaved: bool,
}

impl Stored for Memory {
    const SHELF: Shelf = Shelf::Data;
    const FILE: &'static str = "sandbox.json";
    const VERSION: u32 = 1;
    const TITLE: &'static str = "recent files";
}

enum Saving {
    Choosing(Pending<Option<Destination>>),
    Writing(Job<anyhow::Result<Destination>>, Revision),
}

pub struct Keeper {
    memory: Memory,
    saving: Option<Saving>,
    /// The revision and the tick that the draft holds, or is about to.
    drafted: Option<(Revision, u64)>,
    draft_due: Option<f64>,
    packing: Option<Job<Vec<u8>>>,
    /// The revision that the user has chosen to close without.
    discarded: Option<Revision>,
}

impl Keeper {
    /// Also returns the map that was open last time.
    pub fn open(shell: &mut Shell) -> (Self, Option<Document>) {
        // With no record of it, a draft may be the only copy of the work.
        let memory = Memory::load(&shell.platform).map_err(|complaint| shell.warn(complaint));
        let memory = memory.unwrap_or(Memory { unsaved: true, ..Memory::default() });
        let bytes = shell.platform.store.load(Shelf::Data, DRAFT);
        let world = bytes.and_then(|bytes| Ok(bytes.map(|bytes| World::from_save(&bytes)).transpose()?));
        let world = world.unwrap_or_else(|error| {
            let kept = keep_aside(&shell.platform, Shelf::Data, DRAFT).unwrap_or_else(|failure| failure);
            shell.warn(format!("Your last map could not be brought back: {error:#}. {kept}"));
            None
        });
        let document = world.map(|world| Document::new(world.into_sandbox(), memory.unsaved));
        let drafted = document.as_ref().map(moment);
        (Self { memory, saving: None, drafted, draft_due: None, packing: None, discarded: None }, document)
    }

    pub fn title(&self) -> &str {
        self.memory.title.as_deref().unwrap_or(UNTITLED)
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.memory.recent
    }

    /// Another map is open now. `path` is given only for a save, which is then where Save writes.
    pub fn start_over(&mut self, name: Option<&str>, path: Option<&Path>) {
        (self.saving, self.drafted, self.packing, self.discarded) = (None, None, None, None);
        self.name(name, path);
    }

    fn name(&mut self, name: Option<&str>, path: Option<&Path>) {
        let memory = &mut self.memory;
        memory.title = name.and_then(|name| Path::new(name).file_stem()).map(|stem| stem.to_string_lossy().into());
        memory.path = path.map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into()));
        if let Some(path) = &memory.path {
            memory.recent.retain(|other| other != path);
            memory.recent.insert(0, path.clone());
            memory.recent.truncate(MOST_RECENT);
        }
    }

    pub fn save(&mut self, ctx: &Context, document: &Document, shell: &mut Shell) {
        match self.memory.path.clone() {
            _ if matches!(self.saving, Some(Saving::Writing(..))) => shell.toast("Still saving"),
            Some(path) => self.write(ctx, document, Destination::from_path(path)),
            None => self.save_as(shell),
        }
    }

    pub fn save_as(&mut self, shell: &mut Shell) {
        self.saving =
            Some(Saving::Choosing(shell.platform.choose_destination(&format!("{}.terra", self.title()), SAVES)));
    }

    fn write(&mut self, ctx: &Context, document: &Document, destination: Destination) {
        let world = document.world().clone();
        let job = Job::once(ctx, move || destination.write(&world.to_save()).map(|()| destination));
        self.saving = Some(Saving::Writing(job, document.revision()));
    }

    /// Call in every frame.
    pub fn update(&mut self, ctx: &Context, document: &mut Document, shell: &mut Shell) {
        self.follow_saving(ctx, document, shell);
        self.keep_draft(ctx, document, shell);
    }

    fn follow_saving(&mut self, ctx: &Context, document: &mut Document, shell: &mut Shell) {
        match &mut self.saving {
            Some(Saving::Choosing(answer)) => match answer.poll() {
                Some(Some(destination)) => self.write(ctx, document, destination),
                Some(None) => self.saving = None,
                None => {}
            },
            Some(Saving::Writing(job, revision)) => {
                let Some(result) = job.poll() else { return };
                match result {
                    Ok(destination) => {
                        document.mark_saved(*revision);
                        self.name(Some(&destination.name()), destination.path());
                        (self.drafted, self.discarded) = (None, None);
                        shell.toast(format!("Saved {}", destination.name()));
                    }
                    Err(error) => shell.warn(format!("The map is not saved: {error:#}")),
                }
                self.saving = None;
            }
            None => {}
        }
    }

    fn keep_draft(&mut self, ctx: &Context, document: &Document, shell: &Shell) {
        if let Some(bytes) = self.packing.as_mut().and_then(Job::poll) {
            self.packing = None;
            self.store(bytes, document, shell);
        }
        if self.packing.is_some() || self.drafted.is_some_and(|(revision, _)| revision == document.revision()) {
            return;
        }
        let wait = *self.draft_due.get_or_insert(ctx.time() + DRAFT_DELAY_SECONDS) - ctx.time();
        if wait > 0.0 {
            return ctx.request_repaint_after_secs(wait as f32);
        }
        let world = document.world().clone();
        (self.drafted, self.draft_due) = (Some(moment(document)), None);
        self.packing = Some(Job::once(ctx, move || world.to_save()));
    }

    /// Stores at once whatever is not yet stored.
    pub fn flush(&mut self, document: &Document, shell: &Shell) {
        let is_stale =
            self.packing.take().is_some() | (self.drafted.replace(moment(document)) != Some(moment(document)));
        if self.discarded == Some(document.revision()) {
            shell.platform.store.remove(Shelf::Data, DRAFT);
        } else if is_stale {
            self.store(document.world().to_save(), document, shell);
        }
    }

    /// The window is closing, and the user does not want this map back.
    pub fn discard(&mut self, document: &Document) {
        self.discarded = Some(document.revision());
    }

    fn store(&mut self, draft: Vec<u8>, document: &Document, shell: &Shell) {
        self.memory.unsaved = document.is_unsaved();
        shell.platform.store.save(Shelf::Data, DRAFT, draft);
        self.memory.store(&shell.platform);
    }
}

fn moment(document: &Document) -> (Revision, u64) {
    (document.revision(), document.world().now())
}
